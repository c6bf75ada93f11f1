"""What an app has on record of each person, and what a seat's token cannot do to it."""

import pytest

from services.hosting import turns
from tests.api.contract import CheckedClient, problem
from tests.hosted import ONE_HAND, Table, refused, skip_ahead

CUTTHROAT = {"preset": "cutthroat", "max_hands": 1}
DAY = 24 * 3600


@pytest.fixture
def studio(app, client_of):
    return client_of(app, "studio", CheckedClient)


@pytest.fixture
def seated(studio):
    """A Casual table of people whose ids are their seats in lower case."""

    def create(people="S", **options):
        seats = dict.fromkeys(people, "human") | options.pop("seats", {})
        players = {seat: seat.lower() for seat in people}
        return Table(studio, seats=seats, players=players, **{"rules": ONE_HAND, "level": "casual"} | options)

    return create


def listed(table):
    return next(game for game in table.api.get("/v1/app/games").expect()["games"] if game["id"] == table.id)


def outcomes(table):
    """By player. A quitter's outcome is in capitals."""
    results = listed(table)["results"].values()
    return {each["player"]: each["outcome"].upper() if each["quit"] else each["outcome"] for each in results}


def winning_deal(post, rules):
    """South's side wins this game of one hand, whatever anyone does."""
    position = post("deal", seed=1, rules=rules).json["position"]
    return position | {"scores": {"NS": 450, "EW": 0} if rules == ONE_HAND else {"S": 290, "E": -100, "N": -150}}


@pytest.fixture
def post(studio):
    return lambda route, **body: studio.post(f"/v1/{route}", json=body)


def test_giving_up_with_one_card_left_is_a_loss_and_the_partner_keeps_the_win(seated, post):
    table = seated("NES", position=winning_deal(post, ONE_HAND))
    table.play_until(lambda game: len(game.hand.plays) >= 48)
    table.put("S", "S", kind="cpu").expect()
    assert "results" not in listed(table)
    table.finish()
    assert (listed(table)["end_reason"] is not None, outcomes(table)) == (True, {"n": "win", "e": "loss", "s": "LOSS"})
    table.put("N", "N", kind="cpu").expect()
    assert outcomes(table)["n"] == "win"


@pytest.mark.parametrize(("missed", "outcome"), [(7, "win"), (8, "LOSS")])
def test_stand_ins_for_over_half_of_the_moves_is_quitting_however_much_is_undone(
    seated, post, monkeypatch, missed, outcome
):
    table = seated(position=winning_deal(post, ONE_HAND), turn_seconds=5)
    table.play_to_step(0)
    for _ in range(5):
        table.step()
        table.undo().expect()
    for _ in range(missed + 1):
        table.post("return", "S").expect()
        skip_ahead(monkeypatch, 5)
        table.work()
        table.post("return", "S").expect()
        table.play_to_step(0)
    table.undo().expect()
    table.finish()
    assert (listed(table)["results"]["S"]["stand_in_moves"], outcomes(table)) == (missed, {"s": outcome})


def test_being_away_when_the_game_is_abandoned_is_quitting_but_not_before_the_deal(seated, monkeypatch):
    dealt, waiting = seated(), seated(seats={"N": "open"})
    for table in (dealt, waiting):
        table.post("leave", "S").expect()
    skip_ahead(monkeypatch, DAY)
    for table in (dealt, waiting):
        turns.advance(table.services, table.id, None)
    assert (outcomes(dealt), outcomes(waiting)) == ({"s": "LOSS"}, {})


def test_only_the_app_deletes(seated):
    table = seated()
    refused(table.delete(seat="S"), 403, "forbidden")
    assert table.delete().status == 204


def test_no_token_chooses_the_opposition(seated, studio):
    table = seated("NS", host="S", seats={"E": "sharp", "W": "open"})
    for change in ({"kind": "cpu", "level": "casual"}, {"kind": "open"}):
        refused(table.put("E", "S", **change), 403, "forbidden")
    assert table.put("W", "S", kind="cpu", level="sharp").expect()["view"]["seats"]["W"]["level"] == "casual"
    table.post("leave", "N").expect()
    refused(table.put("N", "S", kind="cpu"), 403, "forbidden")
    assert table.put("S", "S", kind="cpu", level="sharp").expect()["view"]["seats"]["S"]["level"] == "casual"
    by_app = studio.put(f"{table.path}/seats/N", json={"kind": "cpu", "level": "regular"})
    assert by_app.json["view"]["seats"]["N"]["level"] == "regular"


@pytest.mark.parametrize("host", [{}, {"host": "S"}])
def test_a_rematch_binds_only_those_who_accept_it(seated, host):
    table = seated("NES", **host)
    table.post("resign", "E").expect()
    again = table.rematch("S")
    assert (again.view()["awaited"], listed(again)["previous_id"]) == (["N", "E"], table.id)
    again.post("start", "S").expect()
    again.post("return", "E").expect()
    again.post("resign", "S").expect()
    assert outcomes(again) == {"s": "loss", "e": "win"}


def test_a_table_can_forbid_a_rematch(seated):
    table = seated(rematch=False)
    version = table.post("resign", "S").expect()["view"]["version"]
    refused(table.post("rematch", "S"), 403, "forbidden")
    assert table.player("S").get(f"/stream?after={version}").status == 204


def test_strangers_come_through_the_app(seated, client, rival):
    table = seated(public=True, seats={"N": "open"})
    for stranger in (client, rival):
        for route in ("join", "invites/check"):
            problem(stranger.post(f"{table.path}/{route}"), 403, "forbidden")
        assert stranger.get("/v1/games?joinable=true").json["games"] == []
    assert len(table.api.get("/v1/games?joinable=true").expect()["games"]) == 1
    assert table.post("join", player="n").expect()["seat"] == "N"


@pytest.mark.parametrize("host", [{}, {"host": "S"}])
def test_no_token_gets_the_invite_of_another_player(studio, host):
    table = Table(studio, seats={"N": "open", "E": "open"}, players={"S": "s", "E": "e"}, **host)
    refused(table.post("invites", "S", seats=["E"]), 403, "forbidden")
    assert list(table.post("invites", "S").expect()["invites"]) == ["N"]
    assert table.post("invites/check", invite=table.invites["E"]).expect()["state"] == "open"
    table.invites = table.post("invites").expect()["invites"]
    table.join("E")
    assert listed(table)["players"] == {"E": "e", "S": "s"}


def test_a_seat_that_the_host_opens_again_does_not_lead_to_its_first_player(studio):
    table = Table(studio, seats={"N": "open", "E": "open"}, players={"S": "s", "E": "e"}, host="S", public=True)
    table.put("E", "S", kind="cpu").expect()
    table.invites = table.put("E", "S", kind="open").expect()["invites"]
    table.post("join", seat="E", player="stranger").expect()
    assert table.join("E")["seat"] == "N"
    assert listed(table)["players"] == {"E": "stranger", "S": "s"}


def test_the_app_forfeits_a_side_and_nobody_else_can(seated, rival, client):
    table = seated("ES")
    for caller, status, code in ((rival, 403, "forbidden"), (client, 401, "unauthorized")):
        problem(caller.post(f"{table.path}/resign", json={"side": "EW"}), status, code)
    refused(table.post("resign", "S", side="EW"), 403, "forbidden")
    for body in ({}, {"side": "E"}):
        assert list(refused(table.post("resign", **body), 422, "invalid_request")["errors"]) == ["side"]
    for _ in range(2):
        assert table.post("resign", side="EW").expect()["view"]["winner"] == "NS"
    refused(table.post("resign", side="NS"), 409, "game_over")
    assert (listed(table)["end_reason"], outcomes(table)) == ("resigned", {"e": "loss", "s": "win"})


def test_in_cutthroat_whoever_resigns_or_is_forfeited_comes_last_and_the_others_play_on(seated, post):
    table = seated("NESW", rules=CUTTHROAT, position=winning_deal(post, CUTTHROAT))
    view = table.post("resign", "S").expect()["view"]
    assert (view["status"], view["seat"], view["seats"]["S"]["level"]) == ("active", None, "casual")
    refused(table.post("resign", "S"), 401, "unauthorized")
    assert [len(table.post("resign", side="N").expect()["events"]) for _ in range(2)] == [1, 0]
    table.finish()
    assert (listed(table)["winner"], outcomes(table)) == ("S", {"n": "LOSS", "e": "loss", "s": "LOSS", "w": "win"})


def test_in_cutthroat_the_last_person_ends_the_game_and_keeps_the_seat(seated, post):
    table = seated(rules=CUTTHROAT, position=winning_deal(post, CUTTHROAT))
    assert "CPU" in refused(table.post("resign", side="N"), 422, "invalid_request")["detail"]
    view = table.post("resign", "S").expect()["view"]
    assert (view["seat"], view["end_reason"], view["winner"]) == ("S", "resigned", "W")
    assert (view["places"], outcomes(table)) == ({"W": 1, "E": 2, "N": 3, "S": 4}, {"s": "LOSS"})
    assert table.events()[-1]["winner"] == "W"
    assert table.rematch("S").post("resign", "S").expect()["view"]["winner"] is None  # the others are level
