"""The host's powers, seats that are given up, and invites at a table with a host."""

import pytest

from tests.hosted import FRIENDS, HUMANS, ONE_HAND, Table, refused, skip_ahead, types

THREE_OPEN = dict.fromkeys("NEW", "open")


@pytest.fixture
def table(client):
    """The host South and a guest North, with two seats still open."""
    table = Table(client, seats=THREE_OPEN, public=True, **FRIENDS)
    table.join("N", name="Bo")
    return table


def check(table, invite=None):
    offer = table.post("invites/check", **({"invite": invite} if invite else {})).expect()
    return offer["state"], offer["seat"]


def listed(table, query=""):
    return [game["id"] for game in table.api.get(f"/v1/games?status=waiting{query}").expect()["games"]]


@pytest.mark.parametrize(
    ("options", "field"),
    [
        ({"host": "N"}, "host"),
        ({"host": "N", "seats": {"N": "open"}}, "host"),
        ({"host": "S", "reserved": ["E"], "seats": {"N": "open"}}, "reserved"),
        ({"patience_seconds": 0}, "patience_seconds"),
        ({"animation_seconds": 6}, "animation_seconds"),
        ({"names": {"S": "\u200b\u3164 \u2800"}}, "names.S"),
    ],
)
def test_an_option_that_cannot_hold_is_refused_by_name(client, options, field):
    assert list(client.post("/v1/games", json=options).json["errors"]) == [field]


def test_only_the_host_starts_invites_and_changes_other_seats(table):
    before = table.game()
    for answer in (table.post("start", "N"), table.post("invites", "N"), table.put("E", "N", kind="cpu")):
        assert "host" in refused(answer, 403, "forbidden")["detail"]
    refused(table.put("S", "N", kind="open"), 403, "forbidden")
    assert table.game() == before
    assert set(table.post("invites", "S").expect()["invites"]) == {"E", "W"}
    assert table.post("start", "S").expect()["view"]["status"] == "active"


def test_after_the_deal_the_host_changes_only_cpu_and_away_seats(table):
    table.post("start", "S").expect()
    refused(table.put("N", "S", kind="cpu"), 403, "forbidden")
    refused(table.put("E", "S", kind="open"), 409, "game_started")
    assert table.put("E", "S", kind="cpu", level="regular").expect()["view"]["seats"]["E"]["level"] == "regular"
    assert table.put("E", "S", kind="cpu").expect()["events"] == []
    table.post("leave", "N").expect()
    seat = table.put("N", "S", kind="cpu").expect()["view"]["seats"]["N"]
    assert seat == {"kind": "cpu", "name": None, "level": "casual", "away": False}
    refused(table.post("return", "N"), 401, "unauthorized")


def test_without_a_host_a_seat_changes_only_itself(client):
    table = Table(client, seats={"N": "human", "S": "human"})
    refused(table.put("E", "S", kind="cpu", level="casual"), 403, "forbidden")
    view = table.put("S", "S", kind="cpu").expect()["view"]
    assert (view["seat"], view["position"]["hands"], view["host"]) == (None, {}, None)


def test_a_bad_seat_change_names_its_fault(table):
    refused(table.put("X", "S", kind="cpu"), 404, "not_found")
    assert "level" in refused(table.put("E", "S", kind="open", level="casual"), 422, "invalid_request")["errors"]
    assert "kind" in refused(table.put("E", "S", kind="human"), 422, "invalid_request")["errors"]
    assert table.put("east", "S", kind="CPU").expect()["view"]["seats"]["E"]["kind"] == "cpu"


def test_the_role_moves_on_when_the_host_goes_and_does_not_come_back(table):
    assert table.post("leave", "S").expect()["view"]["host"] == "N"
    assert table.post("return", "S").expect()["view"]["host"] == "N"
    assert table.put("N", "N", kind="open").expect()["view"]["host"] == "S"


def test_a_seat_that_is_given_up_opens_and_the_last_to_go_abandons_the_table(table):
    assert table.put("N", "N", kind="open").expect()["view"]["seats"]["N"]["name"] is None
    refused(table.post("join", invite=table.invites["N"]), 409, "seat_taken")
    alone = Table(table.client, seats={"N": "open"}, **FRIENDS)
    assert alone.put("S", "S", kind="cpu").expect()["view"]["status"] == "abandoned"
    assert check(alone, alone.invites["N"]) == ("over", "N")


def test_cpus_play_out_a_game_whose_last_person_gave_up_the_seat(client):
    table = Table(client, rules=ONE_HAND, level="casual")
    table.post("leave", "S").expect()
    assert table.put("S", "S", kind="cpu").expect()["view"]["status"] == "active"
    table.finish()
    assert len(table.replay()["hands"]) == 1


def test_a_seat_that_the_host_opens_comes_with_an_invite_and_filling_the_last_deals(table):
    invite = table.put("N", "S", kind="open").expect()["invites"]["N"]
    refused(table.post("join", invite=table.invites["N"]), 403, "forbidden")
    assert check(table, table.invites["E"]) == ("open", "E")
    table.post("join", invite=invite).expect()
    table.put("E", "S", kind="cpu").expect()
    assert check(table, table.invites["E"]) == ("withdrawn", None)
    assert types(table.put("W", "S", kind="cpu").expect()["events"]) == ["seat_changed", "status_changed", "dealt"]


def test_nobody_can_undo_once_a_second_person_has_joined_a_solo_table(client):
    table = Table(client, seats={"S": "human"}, **FRIENDS)
    game = table.game()
    assert game.solo_seat == 2
    assert game._replace(seats=(game.seats[2], *game.seats[1:])).solo_seat is None


@pytest.mark.parametrize("how", [{"reserved": ["N"]}, {"names": {"N": "Bo"}}])
@pytest.mark.parametrize("host", [None, "S"])
def test_a_reserved_seat_is_kept_for_its_invite(client, how, host):
    table = Table(client, seats={"N": "open", "E": "open"}, public=True, host=host, **how)
    assert (table.view()["reserved"], check(table)) == (["N"], ("open", "E"))
    assert "invited" in refused(table.post("join", seat="N"), 409, "seat_taken")["detail"]
    assert table.post("join").expect()["seat"] == "E"
    assert "invited" in refused(table.post("join"), 409, "seat_taken")["detail"]
    assert (check(table), listed(table, "&joinable=true")) == (("full", None), [])
    assert table.join("N")["seat"] == "N"


@pytest.mark.parametrize("host", [None, "S"])
def test_a_released_seat_goes_to_a_stranger_and_its_name_goes_with_its_invite(client, host):
    table = Table(client, seats={"N": "open", "E": "open"}, names={"N": "Bo"}, public=True, host=host)
    assert table.put("N", "S", kind="open").expect()["view"]["reserved"] == []
    assert table.post("join", seat="N").expect()["view"]["seats"]["N"]["name"] is None
    assert table.join("N")["view"]["seats"]["E"]["name"] == "Bo"


@pytest.mark.parametrize("how", [{"reserved": ["N"]}, {"names": {"N": "Bo"}}, {}])
@pytest.mark.parametrize("leaver", ["N", "S"])
def test_a_seat_stays_kept_when_its_guest_goes_and_gets_a_new_invite_alone(client, how, leaver):
    table = Table(client, seats=THREE_OPEN, public=True, host="S", **how)
    table.join("N")
    assert table.put("N", leaver, kind="open").expect()["view"]["reserved"] == ["N"]
    assert check(table, table.invites["N"])[0] == ("used" if leaver == "N" else "withdrawn")
    refused(table.post("invites", "S", seats=["N", "S"]), 409, "seat_taken")
    ((seat, invite),) = table.post("invites", "S", seats=["north"]).expect()["invites"].items()
    assert (seat, check(table, invite), check(table, table.invites["E"])) == ("N", ("open", "N"), ("open", "E"))
    refused(table.post("join", seat="N"), 409, "seat_taken")


def test_strangers_get_the_hosts_partner_last_and_a_displaced_friend_gets_another_seat(client):
    table = Table(client, seats=THREE_OPEN, public=True, **FRIENDS)
    assert table.post("join").expect()["seat"] == "E"
    assert check(table, table.invites["E"]) == ("open", "W")
    assert table.post("join", invite=table.invites["E"]).expect()["seat"] == "W"
    assert check(table, table.invites["E"]) == ("used", "E")
    refused(table.post("join", invite=table.invites["E"]), 409, "seat_taken")
    table.join("N")
    assert check(table, table.invites["W"]) == ("full", "W")


@pytest.mark.parametrize(("opened", "kept"), [("NEW", "N"), ("NE", "N"), ("EW", "W")])
@pytest.mark.parametrize("invited", [0, 1])
def test_strangers_leave_a_seat_for_an_invite_by_default(client, opened, kept, invited):
    table = Table(client, seats=dict.fromkeys(opened, "open"), public=True, host="S")
    assert table.view()["reserved"] == [kept]
    assert "invited" in refused(table.post("join", seat=kept), 409, "seat_taken")["detail"]
    assert [table.post("join").expect()["seat"] for _ in opened[1:]] == list(opened.replace(kept, ""))
    assert "invited" in refused(table.post("join"), 409, "seat_taken")["detail"]
    joined = table.join(opened[invited])
    assert (joined["seat"], joined["view"]["status"], joined["view"]["reserved"]) == (kept, "active", [])


@pytest.mark.parametrize("how", [{"host": "S", "reserved": []}, {}])
def test_strangers_can_fill_a_table_that_keeps_no_seat(client, how):
    table = Table(client, seats=THREE_OPEN, public=True, **how)
    if "reserved" in how:
        table.post("invites", "S").expect()
    assert {table.post("join").expect()["seat"] for _ in THREE_OPEN} == set(THREE_OPEN)


def test_a_seat_that_the_host_makes_an_invite_for_is_kept_until_it_is_released(client):
    table = Table(client, seats={"N": "open"}, public=True, host="S")
    assert check(table) == ("open", "N")
    invite = table.post("invites", "S").expect()["invites"]["N"]
    assert (check(table), check(table, invite)) == (("full", None), ("open", "N"))
    assert table.put("N", "S", kind="open").expect()["view"]["reserved"] == []
    assert table.post("join").expect()["seat"] == "N"


def test_new_invites_withdraw_every_unused_one(table):
    table.post("join", seat="E").expect()
    table.post("invites", "S").expect()
    assert [check(table, table.invites[seat])[0] for seat in "NEW"] == ["used", "withdrawn", "withdrawn"]


def test_checking_an_invite_shows_the_offer_and_takes_nothing(client):
    table = Table(client, seats={"N": "open", "E": "open"}, rules=ONE_HAND, turn_seconds=30)
    before = table.game()
    offer = table.post("invites/check", invite=table.invites["N"].upper()).expect()
    assert (offer["state"], offer["seat"], offer["game"]["turn_seconds"]) == ("open", "N", 30)
    assert offer["game"]["rules"]["max_hands"] == 1
    assert table.game() == before
    refused(table.post("invites/check"), 403, "forbidden")
    table.join("N")
    table.post("start", "S").expect()
    assert [check(table, code) for code in (*table.invites.values(), "x")] == [
        ("used", "N"),
        ("full", "E"),
        ("withdrawn", None),
    ]


def test_a_table_is_listed_only_while_someone_is_waiting(table, monkeypatch):
    for seat in "SN":
        assert listed(table) == listed(table, "&joinable=true") == [table.id]
        table.post("leave", seat).expect()
    assert listed(table) == listed(table, "&joinable=true") == []
    table.post("return", "S").expect()
    skip_ahead(monkeypatch, 61)  # the host's tab is closed
    assert (listed(table), listed(table, "&joinable=true")) == ([table.id], [])
    assert table.post("return", "S").expect()["events"] == []
    assert listed(table, "&joinable=true") == [table.id]


def test_deserted_tables_hide_no_live_one_from_the_pages(client):
    live = []
    for number in range(30):
        table = Table(client, seats={"N": "open"}, public=True, **FRIENDS)
        live.append(table.id) if number % 7 == 0 else table.post("leave", "S").expect()
    Table(client, seats=HUMANS, public=True)
    pages, cursor = [], ""
    while cursor is not None:
        page = table.api.get(f"/v1/games?joinable=true&limit=2{cursor and f'&cursor={cursor}'}").expect()
        pages.append([game["id"] for game in page["games"]])
        cursor = page["next_cursor"]
    assert list(map(len, pages)) == [2, 2, 1]
    assert sorted(game for page in pages for game in page) == sorted(live)
