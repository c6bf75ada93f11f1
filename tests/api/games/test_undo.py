import pytest

from services.hosting import turns
from tests.hosted import CPUS, ONE_HAND, SEATS, Table, refused, skip_ahead, types


def table_of(view):
    return {name: view[name] for name in ("position", "turn", "legal_actions", "trick", "last_trick", "tricks_won")}


@pytest.mark.parametrize("seat", SEATS)
def test_undo_steps_back_through_each_decision_of_the_hand(client, seat):
    table, decisions = Table(client, seats=CPUS | {seat: "human"}), []
    for _ in range(4):
        table.play_to_step(0)
        decisions.append(table.view(seat))
        table.step()
    table.play_to_step(0)
    for earlier in reversed(decisions):
        before = table.view(seat)
        assert before["can_undo"]
        answer = table.undo(seat).expect()
        assert table_of(answer["view"]) == table_of(earlier)
        (event,) = answer["events"]
        assert (event["type"], event["seat"], event["to_seq"]) == ("undone", seat, earlier["version"])
        assert event["seq"] == before["version"] + 1
    assert not table.view(seat)["can_undo"]
    refused(table.undo(seat), 409, "cannot_undo")


def test_repeating_an_undo_or_the_move_that_it_took_back_changes_nothing(client):
    table = Table(client)
    table.play_to_step(4)
    _, move, _ = table.step()
    version = table.view()["version"]
    undone = table.post("undo", "S", version=version).expect()
    assert table.post("undo", "S", version=version).expect()["events"] == undone["events"]
    assert table_of(table.post("actions", "S", **move).expect()["view"]) == table_of(undone["view"])
    refused(table.post("undo", "S", version=move["version"]), 409, "stale_version")
    assert table.view()["version"] == version + 1


def test_the_job_for_a_move_that_was_undone_does_nothing(client):
    table = Table(client)
    table.step()
    revision = table.game().revision
    table.undo().expect()
    turns.advance(table.services, table.id, revision)
    assert types(table.events()) == ["dealt", "bid", "undone"]


def test_undo_stops_at_the_start_of_the_hand_and_at_the_end_of_the_game(client):
    table = Table(client, rules={"max_hands": 2})
    table.play_until(lambda game: game.history)
    refused(table.undo(), 409, "cannot_undo")
    table.finish()
    refused(table.undo(), 409, "cannot_undo")


def test_a_table_made_for_two_has_no_undo_even_if_the_second_never_came(client):
    table = Table(client, seats={"N": "open"})
    table.post("start", "S").expect()
    table.play_to_step(4)
    assert not table.view("S")["can_undo"]
    refused(table.undo(), 409, "cannot_undo")


def test_undo_takes_back_a_stand_ins_move_and_its_mark(client, monkeypatch):
    table = Table(client, turn_seconds=10, rules=ONE_HAND)
    for _ in range(2):
        skip_ahead(monkeypatch, 11)
        table.work()
    view = table.undo().expect()["view"]
    assert (view["position"]["plays"], len(view["position"]["bids"])) == ([], 4)
    table.finish()
    assert table.replay()["hands"][0]["marks"] == [{"step": 0, "type": "stand_in"}, {"step": 4, "type": "undo"}]


def test_a_log_cannot_be_grown_without_end(client, monkeypatch):
    for module in ("services.hosting.moves", "schemas.views"):
        monkeypatch.setattr(f"{module}.MAX_EVENTS", 2)
    table = Table(client, rules=ONE_HAND)
    table.step()
    assert not table.view("S")["can_undo"]
    refused(table.undo(), 409, "cannot_undo")
    refused(table.post("leave", "S"), 403, "forbidden")
    table.finish()


def test_a_table_can_forbid_it_and_so_does_its_rematch(client):
    table = Table(client, undo=False)
    table.step()
    assert (table.view("S")["can_undo"], table.view("S")["undo"]) == (False, False)
    assert "undo: false" in refused(table.undo(), 409, "cannot_undo")["detail"]
    table.post("resign", "S").expect()
    assert table.rematch("S").view()["undo"] is False
