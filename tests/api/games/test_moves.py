import pytest

from engine.cards import suit_mask
from store.errors import StorageUnavailable
from store.redis.games import GameStore
from tests.hosted import HUMANS, ONE_HAND, SEATS, Table, app_with, refused, types
from tests.support.player import Api

BID = {"type": "bid", "bid": 3}
every_seat = pytest.mark.parametrize("seat", SEATS)


def before(seat):
    """The dealer for whom `seat` bids and leads first."""
    return SEATS[SEATS.index(seat) - 1]


@every_seat
def test_a_move_needs_the_token_of_the_seat_on_turn(client, seat):
    table, stranger = Table(client, seats=HUMANS, dealer=before(seat)), Table(client)
    refused(table.post("actions", action=BID, version=1), 401, "unauthorized")
    foreign = table.api.post(f"{table.path}/actions", {"action": BID, "version": 1}, stranger.tokens["S"])
    refused(foreign, 401, "unauthorized")
    for other in set(SEATS) - {seat}:
        refused(table.post("actions", other, action=BID, version=1), 409, "not_your_turn")
        assert table.view(other)["legal_actions"] == []
    assert table.view()["version"] == 1
    assert table.post("actions", seat, action=BID, version=1).expect()["view"]["version"] == 2


def test_a_wrong_token_is_not_taken_for_a_spectator(client):
    table = Table(client)
    for route in ("", "/events", "/stream"):
        refused(table.api.get(table.path + route, "wrong"), 401, "unauthorized")


@every_seat
def test_a_second_tap_after_winning_a_trick_is_stale(client, monkeypatch, seat):
    index = SEATS.index(seat)  # is dealt all the spades, and plays last
    suits = tuple(suit_mask((other - index + 3) % 4) for other in range(4))
    monkeypatch.setattr("services.hosting.drafts.hands_from", lambda *_: suits)
    table = Table(client, seats=HUMANS, dealer=seat)
    table.play_to_step(7)
    version = table.view()["version"]

    won = table.post("actions", seat, action={"type": "play", "card": "2S"}, version=version).expect()
    assert won["view"]["turn"] == seat
    second = table.post("actions", seat, action={"type": "play", "card": "3S"}, version=version)
    view = refused(second, 409, "stale_version")["view"]
    assert (view["version"], len(view["position"]["hands"][seat])) == (won["view"]["version"], 12)


@pytest.mark.parametrize("bid", ["NaN", "2.5", "true", "null", "-1", "14"])
def test_a_bid_that_is_no_bid_changes_nothing(client, bid):
    table = Table(client)
    body = f'{{"version": 1, "action": {{"type": "bid", "bid": {bid}}}}}'.encode()
    answer = table.api.post(f"{table.path}/actions", body, table.tokens["S"])
    assert answer.status in (400, 422)
    assert "bid" in answer.json["detail"]
    assert table.view()["version"] == 1


def test_illegal_moves_are_refused_with_the_engines_codes(client):
    table = Table(client, seats=HUMANS, seed=7, rules={"nil_allowed": False})
    refused(table.post("actions", "S", action={"type": "bid", "bid": "nil"}, version=1), 422, "illegal_bid")
    table.play_to_step(4)

    def attempt(seat, holder):
        view = table.view(seat)
        legal = {action["card"] for action in view["legal_actions"]}
        card = next(card for card in table.view(holder)["position"]["hands"][holder] if card not in legal)
        return table.post("actions", seat, action={"type": "play", "card": card}, version=view["version"])

    refused(attempt("S", "S"), 422, "spades_not_broken")
    refused(attempt("S", "N"), 422, "card_not_held")
    table.step()
    refused(attempt("W", "W"), 422, "must_follow_suit")
    assert table.view()["version"] == 6


def test_a_card_that_is_not_held_is_refused_alike_wherever_it_is(client):
    table = Table(client, seats=HUMANS, seed=7)
    table.play_to_step(4)
    details = set()
    for holder in "NEW":
        card = table.view(holder)["position"]["hands"][holder][0]
        answer = table.post("actions", "S", action={"type": "play", "card": card}, version=5)
        details.add(refused(answer, 422, "card_not_held")["detail"].replace(card, "?"))
    assert len(details) == 1


@every_seat
def test_the_last_trick_ends_the_game_and_stays_in_view(client, seat):
    table = Table(client, seats=HUMANS, dealer=seat, rules=ONE_HAND)
    mover, _, answer = table.finish()
    view, events = answer["view"], answer["events"]
    assert types(events) == ["played", "trick_won", "hand_scored", "game_over"]
    assert events == table.events(mover)[-4:]
    assert (view["status"], view["phase"], view["end_reason"]) == ("finished", "game_over", "max_hands")
    assert view["last_trick"]["cards"] == events[1]["cards"] == view["history"][0]["last_trick"]["cards"]
    assert view["scores"] == events[3]["scores"] == {team: lines["score"] for team, lines in view["result"].items()}
    assert "next_deal" not in view
    refused(table.post("actions", mover, action=BID, version=view["version"]), 409, "game_over")


def test_a_team_that_sinks_to_the_losing_score_loses(client):
    table = Table(client, seats=HUMANS, seed=1, rules={"losing_score": -200})
    for version, (seat, bid) in enumerate(zip("SWNE", (13, 1, 13, 1), strict=True), 1):
        table.post("actions", seat, action={"type": "bid", "bid": bid}, version=version).expect()
    table.finish()
    view = table.view()
    assert (view["scores"]["NS"], view["winner"], view["end_reason"]) == (-260, "EW", "losing_score")


def test_the_next_hand_is_dealt_at_once_and_history_keeps_the_last(client):
    table = Table(client, seats=HUMANS)
    mover, _, answer = table.play_until(lambda game: game.history)
    view, (_, trick, scored, dealt) = answer["view"], answer["events"]
    assert (dealt["hand_number"], dealt["dealer"], dealt["hands"]) == (2, "S", view["position"]["hands"])
    assert list(dealt["hands"]) == [mover]
    (hand,) = view["history"]
    assert (hand["bids"], sum(hand["tricks"].values())) == (dict.fromkeys(SEATS, 3), 13)
    assert (hand["result"], hand["last_trick"]["winner"]) == (scored["result"], trick["seat"])
    assert view["scores"] == view["position"]["scores"]


def test_every_request_can_be_repeated_after_the_game_has_ended(client):
    table, made = Table(client, rules={"max_hands": 2}), []
    while not table.game().over:
        made.append(table.step())
    final = table.view()["version"]
    for seat, request, first in filter(None, made):
        again = table.post("actions", seat, **request).expect()
        assert (again["events"], again["view"]["version"]) == (first["events"], final)


def test_any_other_version_is_stale(client):
    table = Table(client, seats=HUMANS)
    table.step()
    refused(table.post("actions", "W", action=BID, version=1), 409, "stale_version")  # South's request, not West's
    for version in (0, 3, 2**53 - 1):
        refused(table.post("actions", "W", action=BID, version=version), 409, "stale_version")


def test_a_version_that_only_a_seat_change_has_outdated_is_stale_too(client):
    table = Table(client, seats=HUMANS)
    table.post("leave", "N").expect()
    view = refused(table.post("actions", "S", action=BID, version=1), 409, "stale_version")["view"]
    table.post("actions", "S", action=BID, version=view["version"]).expect()
    refused(table.post("actions", "S", action=BID, version=1), 409, "stale_version")


def test_a_write_that_landed_unacknowledged_is_not_applied_twice(client, monkeypatch):
    table, save = Table(client), GameStore.save

    def land_and_time_out(*arguments):
        save(*arguments)
        raise StorageUnavailable("timed out")

    with monkeypatch.context() as patch:
        patch.setattr(GameStore, "save", land_and_time_out)
        refused(table.post("actions", "S", action=BID, version=1), 503, "storage_unavailable")
    assert types(table.post("actions", "S", action=BID, version=1).expect()["events"]) == ["bid"]
    assert types(table.events()) == ["dealt", "bid"]


def test_a_move_is_acknowledged_even_if_its_job_cannot_be_queued(settings, tmp_path):
    table = Table(app_with(settings).test_client())
    table.api = Api(app_with(settings, queue_url=f"unix://{tmp_path}/none.sock").test_client())
    assert table.post("actions", "S", action=BID, version=1).expect()["view"]["turn"] == "W"


def test_cpu_moves_come_together_in_order_on_every_fetch(client):
    table = Table(client)
    table.play_to_step(4)
    version = table.step()[2]["view"]["version"]
    table.work()
    events = table.events("S", version)
    assert [(event["type"], event["seat"]) for event in events[:3]] == [("played", seat) for seat in "WNE"]
    assert len({event["at"] for event in events}) == 1
    assert set(events[0]) == {"seq", "at", "type", "seat", "card"}
    for after in range(version, version + len(events)):
        page = table.player().get(f"/events?after={after}").expect()["events"]
        assert [event["seq"] for event in page] == list(range(after + 1, version + len(events) + 1))


def test_a_seats_position_is_valid_stateless_input_and_gives_its_hint(client):
    table = Table(client, level="casual")
    table.play_to_step(20)
    view = table.view("S")
    stateless = table.api.post("/v1/legal-moves", {"position": view["position"]}).expect()
    assert stateless["legal_actions"] == view["legal_actions"]
    expected = table.api.post("/v1/bot-move", {"position": view["position"], "level": "casual"}).expect()
    assert table.player("S").get("/hint").expect() == expected | {"actions": [expected["action"]]}
    assert table.view()["version"] == view["version"]


def test_hints_are_for_the_mover_at_tables_that_allow_them(client):
    refused(Table(client, hints=False).player("S").get("/hint"), 403, "hints_disabled")
    refused(Table(client).player().get("/hint"), 401, "unauthorized")
    refused(Table(client, seats=HUMANS).player("N").get("/hint"), 409, "not_your_turn")
    refused(Table(client, seats={"N": "open"}).player("S").get("/hint"), 409, "game_not_started")


def test_play_never_reads_the_log(client, monkeypatch):
    monkeypatch.delattr(GameStore, "_entries")
    table = Table(client, rules={"max_hands": 2})
    table.play_to_step(9)
    table.undo().expect()
    table.finish()
    assert len(table.view()["history"]) == 2
