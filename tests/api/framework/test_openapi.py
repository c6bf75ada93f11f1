import re
from pathlib import Path

import pytest
import yaml

from api.framework.openapi import PATH, as_yaml
from schemas.problems import CODES
from tests.api.contract import OPERATIONS, SPEC, CheckedClient, check, resolved
from tests.hosted import ONE_HAND, Table, app_with
from tests.support.player import Api, Player, plain_move
from tests.support.waiting import wait_for

USUALLY_SENT_EMPTY = ("resignGame", "renewInvites")


def test_the_file_is_current():
    current = PATH.read_text(encoding="utf-8") == as_yaml()
    assert current, "openapi.yaml is stale: run `make openapi`."


def test_every_route_but_the_pages_is_described(app):
    routed = {
        (method, re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", rule.rule))
        for rule in app.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
        if not rule.endpoint.startswith("pages.")
    }
    assert routed == set(OPERATIONS)
    assert len({operation["operationId"] for operation in OPERATIONS.values()}) == len(OPERATIONS)


@pytest.mark.parametrize("operation", OPERATIONS.values(), ids=lambda operation: operation["operationId"])
def test_each_operation_has_a_summary_its_errors_and_examples_that_fit(operation):
    assert operation["summary"]
    assert list(resolved(operation["responses"]["500"])["content"]) == ["application/problem+json"]
    for part in (operation.get("requestBody", {}), *map(resolved, operation["responses"].values())):
        for media_type, content in part.get("content", {}).items():
            assert content["example"] or operation["operationId"] in USUALLY_SENT_EMPTY
            if media_type.endswith("json"):
                check(content["schema"], content["example"])


@pytest.mark.parametrize("name", ["Action", "ActionInput", "HandEvent", "GameEvent"])
def test_actions_and_events_are_discriminated_unions(name):
    schemas = SPEC["components"]["schemas"]
    mapping = schemas[name]["discriminator"]["mapping"]
    assert [member["$ref"] for member in schemas[name]["oneOf"]] == list(mapping.values())
    for word, reference in mapping.items():
        member = schemas[reference.rpartition("/")[2]]
        assert member["properties"]["type"]["enum"] == [word]
        assert "type" in member["required"]


def test_the_manual_lists_every_error_code_with_its_status():
    manual = (PATH.parent / "docs" / "api.md").read_text(encoding="utf-8")
    listed = {code: int(status) for status, code in re.findall(r"^\| (\d{3}) \| `(\w+)` \|", manual, re.MULTILINE)}
    assert listed == {code: about.status for code, about in CODES.items()}


def test_every_operation_answers_as_described(live_client, live_settings, tmp_path):
    apps = tmp_path / "apps.toml"
    apps.write_text(f'[apps.studio]\nkeys = ["{"k" * 32}"]\n')
    client = CheckedClient(app_with(live_settings, apps=apps))
    client.environ_base["HTTP_X_API_KEY"] = "k" * 32
    api = Api(client)
    for (method, path), operation in OPERATIONS.items():
        if "{" not in path and path != "/v1/simulations":
            example = operation.get("requestBody", {}).get("content", {}).get("application/json", {}).get("example")
            assert client.open(path, method=method, json=example).status_code < 300

    table = Table(client, seats={"N": "open", "E": "open"}, public=True, turn_seconds=3600, patience_seconds=1)
    table.invites = table.post("invites", "S").expect()["invites"]
    table.post("invites/check", invite=table.invites["N"]).expect()
    table.join("N", name="Ada", player="ada")
    for route in ("start", "leave", "return"):
        table.post(route, "S").expect()
    table.post("cut", "S", text="mine").expect()
    assert api.get("/v1/games").expect()["games"]
    table.player().events()
    with table.stream():
        pass
    wait_for(
        lambda: (
            table.post(f"seats/{table.view()['turn']}/stand-in", "N" if table.view()["turn"] == "S" else "S").status
            == 200
        )
    )
    table.tokens["N"] = table.post("seats/N/token").expect()["token"]
    table.post("return", "N").expect()
    table.post("return", "S").expect()
    table.post("resign", "S").expect()
    api.request("DELETE", f"{table.path}/resign", token=table.tokens["S"]).expect()
    api.request("PUT", f"{table.path}/seats/W", b'{"kind": "cpu", "level": "casual"}').expect()
    ticket = api.post("/v1/tickets", {"player": "ada", "pool": "ranked"}).expect(201)
    api.get("/v1/app/pools/ranked/players").expect()
    contest = api.post("/v1/app/contests", {"hands": 1, "closes_at": "2100-01-01T00:00:00Z"}).expect(201)
    api.get(f"/v1/app/contests/{contest['id']}/standings").expect()
    for method in ("GET", "DELETE"):
        assert api.request(method, f"/v1/tickets/{ticket['id']}").status < 300
        api.request(method, "/v1/app/players/ada").expect()
    assert api.request("DELETE", table.path).status == 204

    player = Player.create(client, level="casual", rules=ONE_HAND)
    view = player.wait_for_turn()
    player.get("/hint").expect()
    player.move(view)
    api.post(f"{player.path}/undo", {"version": player.wait_for_turn()["version"]}, player.token).expect()
    assert player.act(plain_move(view), 0).expect(409)["view"]
    player.play_to_end()
    api.post(f"{player.path}/rematch", token=player.token).expect(201)
    player.events()
    for route in ("/replay", "/replay?format=text", "/replay/text", "/replay/hands/1?step=56"):
        assert player.get(route).status == 200
    api.post(f"{player.path}/review").expect(202)

    started = api.post("/v1/simulations", {"teams": {"NS": "casual", "EW": "casual"}, "games": 2}).expect(202)
    simulation = f"/v1/simulations/{started['id']}"
    for path in (f"{player.path}/review", simulation):
        wait_for(lambda path=path: api.get(path).expect()["status"] == "finished", 300, path)
    api.request("DELETE", simulation).expect()

    assert client.succeeded == {operation["operationId"] for operation in OPERATIONS.values()}


def test_the_released_operation_ids_and_component_names_stay():
    released = yaml.safe_load((Path(__file__).parents[2] / "fixtures/released-openapi-names.yaml").read_bytes())
    for route, operation_id in released["operations"].items():
        assert OPERATIONS[tuple(route.split())]["operationId"] == operation_id
    for kind, components in released["components"].items():
        assert set(components) - SPEC["components"][kind].keys() == set()
