"""What an app's key allows, what it does not, and who can see what the app attached."""

import re

import pytest

from tests.api.contract import problem
from tests.hosted import ONE_HAND, Table

PRIVATE = {"players": {"S": "user-7731"}, "metadata": {"league": "hush-hush"}}
RATES = ("default", "create", "search")
APP_ROUTES = [("GET", "games"), ("GET", "replays"), ("GET", "players/a"), ("DELETE", "players/a")]


def listed(client, **query):
    return client.get("/v1/app/games", query_string=query).json["games"]


def test_an_apps_key_passes_as_a_service_key_but_a_service_key_gains_no_powers(app_with_apps, client_of):
    app = app_with_apps(api_keys=("in-a-browser",))
    table, client, service_key = Table(client_of(app, "studio")), app.test_client(), {"X-API-Key": "in-a-browser"}
    routes = [(method, f"/v1/app/{path}") for method, path in APP_ROUTES] + [("POST", f"{table.path}/seats/S/token")]
    for method, path in routes:
        problem(client.open(path, method=method, headers=service_key), 403, "forbidden")
        problem(client.open(path, method=method), 401, "unauthorized")
        problem(client.open(path, method=method, headers={"X-API-Key": "key-of-nobody"}), 401, "unauthorized")
    for name, value in PRIVATE.items():
        problem(client.post("/v1/games", json={name: value}, headers=service_key), 403, "forbidden")


def test_an_apps_file_does_not_close_an_open_service(client):
    assert client.post("/v1/games").status_code == 201


def test_an_app_has_no_power_over_a_game_that_it_did_not_create(client, studio, rival):
    for creator in (studio, client):
        table = Table(creator, seats={"N": "open"}, **(PRIVATE if creator is studio else {}))
        attempts = [
            rival.post(f"{table.path}/seats/S/token"),
            rival.put(f"{table.path}/seats/S", json={"kind": "cpu"}),
            rival.post(f"{table.path}/join", json={"invite": table.invites["N"], "player": "spy"}),
            rival.delete(table.path),
        ]
        assert [(answer.status_code, answer.json["code"]) for answer in attempts] == [(403, "forbidden")] * 4
        assert table.view("S")["version"] == 0
    assert listed(rival) == listed(rival, player="user-7731") == []
    assert rival.get("/v1/app/replays").data == b""
    assert rival.delete("/v1/app/players/user-7731").json == {"games": 0}
    assert [game["players"] for game in listed(studio)] == [PRIVATE["players"]]


def test_ids_and_metadata_reach_no_view_event_replay_or_log(app_with_apps, client_of, capsys):
    studio = client_of(app_with_apps(log_level="debug"), "studio")
    table = Table(studio, rules=ONE_HAND, public=True, **PRIVATE)
    answers = [table.created, table.finish(), table.view("S"), table.view(), table.events("S"), table.replay()]
    answers += [studio.get(path).text for path in ("/v1/games", f"{table.path}/replay?format=text", "/metrics")]
    answers.append(table.post("rematch", "S").json)
    assert studio.get("/v1/app/players/user-7731").json["games"] == 1
    assert len(listed(studio, player="user-7731")) == 2
    assert studio.delete("/v1/app/players/user-7731").json == {"games": 2}
    log = capsys.readouterr().err
    assert "/v1/app/players/<path:player>" in log
    for secret in ("user-7731", "hush-hush", "key-of-studio"):
        assert secret not in repr(answers) + log


def test_a_rematch_keeps_players_and_metadata(studio):
    table = Table(studio, rules=ONE_HAND, **PRIVATE)
    table.finish()
    rematch_id = table.post("rematch", "S").expect(201)["id"]
    (rematch,) = listed(studio, status="active")
    assert (rematch["id"], rematch["players"], rematch["metadata"]) == (rematch_id, *PRIVATE.values())


def test_a_seat_has_the_id_that_it_was_kept_for_or_joined_with(client, studio):
    seats = {"N": "open", "E": "open", "W": "open"}
    table = Table(studio, seats=seats, public=True, players={"N": "invited", "E": "never-came", "S": None})
    client.post(f"{table.path}/join", json={"invite": table.invites["N"]})
    table.put("E", "S", kind="open").expect()
    table.post("join", seat="E").expect()
    table.join("W", player=42)
    assert listed(studio)[0]["players"] == {"N": "invited", "W": "42"}
    assert studio.put(f"{table.path}/seats/W", json={"kind": "cpu"}).status_code == 200
    assert (listed(studio)[0]["players"], len(listed(studio, player="42"))) == ({"N": "invited"}, 1)  # which they quit


def test_each_of_an_apps_players_needs_a_key_of_their_own_to_join_but_no_invite(studio):
    table = Table(studio, seats={"N": "open", "E": "open"}, public=True, players={"E": "bo"}, names={"E": "Bo"})
    joins = [
        studio.post(f"{table.path}/join", json={"player": who}, headers={"Idempotency-Key": "k"})
        for who in ("bo", "cy")
    ]
    assert (joins[0].json["seat"], joins[0].json["view"]["seats"]["E"]["name"]) == ("E", "Bo")
    problem(joins[1], 422, "idempotency_key_reused")


def test_a_new_token_revokes_the_old(studio):
    table = Table(studio, seats={"N": "open"})
    old = table.tokens["S"]
    table.tokens["S"] = studio.post(f"{table.path}/seats/south/token").json["token"]
    assert table.view("S")["seat"] == "S"
    assert table.api.get(table.path, old).status == 401
    assert "is open" in problem(studio.post(f"{table.path}/seats/N/token"), 422, "invalid_request")["detail"]
    assert "is a CPU" in problem(studio.post(f"{table.path}/seats/E/token"), 422, "invalid_request")["detail"]


@pytest.mark.parametrize(
    ("options", "fault"),
    [
        ({"players": {"S": "x" * 129}}, "players.S: Must be at most 128 characters"),
        ({"players": {"S": "two\nlines"}}, "players.S: Must be one line"),
        ({"players": {"S": "/rooted"}}, "players.S: Must be usable in a URL's path"),
        ({"players": {"S": ".."}}, "players.S: Must be usable in a URL's path"),
        ({"players": {"S": True}}, "players.S: Must be text"),
        ({"players": {"N": "ada"}}, "players.N: North is a CPU"),
        ({"metadata": {"a": "é" * 1021}}, "metadata: Must be at most 2048 bytes as compact JSON, not 2050"),
        ({"metadata": {"a": float("nan")}}, "metadata: Must not hold NaN"),
        ({"metadata": ["a"]}, "metadata: Must be an object"),
    ],
)
def test_bad_ids_and_metadata_are_refused_by_name(studio, options, fault):
    assert fault in problem(studio.post("/v1/games", json=options), 422, "invalid_request")["detail"]


def test_ids_and_metadata_come_back_as_they_were_given(studio):
    metadata = {"big": 2**70, "text": 'é "\\ \u0000 😀', "nested": {"list": [1.5, None, True, {}, []]}}
    for player in ("auth0|5f7c", "org/42/ada", "zoë+1@example.com", "a b%2F?#", "*", "x" * 128):
        table = Table(studio, players={"S": player}, metadata=metadata)
        assert [(game["id"], game["metadata"]) for game in listed(studio, player=player)] == [(table.id, metadata)]
        path = "/v1/app/players/" + "".join(f"%{byte:02X}" for byte in player.encode())
        assert studio.delete(path).json == {"games": 1}


def test_an_apps_requests_count_against_it_and_not_against_its_address(app_with_apps, client_of):
    limits = {"rate_limit": True, "rate_limit_default": "1/hour", "rate_limit_create": "1/hour"}
    app = app_with_apps({"rate_limit": "4/hour"}, {"rate_limit_create": "2/hour"}, **limits)
    studio, rival, anyone = client_of(app, "studio"), client_of(app, "rival"), app.test_client()

    def statuses(client, *paths):
        addresses = ({"REMOTE_ADDR": f"127.0.0.{number + 1}"} for number in range(len(paths)))
        return [client.post(path, environ_overrides=next(addresses)).status_code for path in paths]

    assert statuses(studio, "/v1/games", "/v1/games", "/v1/deal", "/v1/deal", "/v1/games") == [201, 201, 200, 200, 429]
    assert statuses(rival, "/v1/games", "/v1/games", "/v1/games", "/v1/deal") == [201, 201, 429, 200]
    assert statuses(anyone, "/v1/deal") + statuses(anyone, "/v1/deal") == [200, 429]


def test_metrics_count_each_request_of_an_app_once(studio):
    def counts():
        text = studio.get("/metrics").text
        found = (re.search(rf'app_requests_total{{app="studio",rate="{rate}"}} (.*)', text) for rate in RATES)
        return [float(match[1]) if match else 0 for match in found]

    before = counts()
    Table(studio).view()
    assert [now - then for now, then in zip(counts(), before, strict=True)] == [2, 1, 0]


def test_an_apps_streams_count_against_it(app_with_apps, client_of):
    app = app_with_apps({"max_streams": 2}, rate_limit=True, max_streams=5)
    table = Table(client_of(app, "studio"))
    with table.stream() as first, table.stream() as second, table.stream() as third:
        assert [stream.status_code for stream in (first, second, third)] == [200, 200, 429]
        assert app.test_client().get(f"{table.path}/events?after=1&wait=0.01").status_code == 200
    with table.stream() as later:
        assert later.status_code == 200
