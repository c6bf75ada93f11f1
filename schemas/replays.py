"""The replay format, as it is written and as it is read back."""

from engine.cards import PRINTED_NAMES, SEATS
from engine.hosted.finished import FinishedHand
from engine.hosted.game import Game
from engine.hosted.records import Start
from engine.scoring import ScoreLines
from engine.state import MAX_STEPS
from schemas.app_fields import Metadata, Players
from schemas.base import Answer, Json, Strict
from schemas.cuts import Cut, DealCommitment, Digest, cuts_json
from schemas.fields import Choice, Flag, Items, Object, Text, Whole
from schemas.games import SEAT_KINDS, PlayerAnswer
from schemas.rules import HouseRules, rules_json
from schemas.scores import MAX_HANDS, HandResultAnswer, bids_json, by_seat, result_json, seats_json
from schemas.sides import (
    BySide,
    Places,
    Side,
    SideNumbers,
    by_side,
)
from schemas.states import hands_json, passes_json
from schemas.views import ending_json
from schemas.words import MAX_NAME_CHARACTERS, BidNumber, BySeat, Cards, EndReason, Hands, Level, Seat, Seats

FORMAT = "spades-replay"
FORMAT_VERSION = 1  # for a classic game that began at its first deal and was not resigned
LATEST_FORMAT_VERSION = 2
MARK_TYPES = ("undo", "stand_in", "fallback")
FIRST_LEGAL = "first_legal"  # the fallback when even Casual has failed
FALLBACKS = ("regular", "casual", FIRST_LEGAL)


class ReplayQuery(Strict):
    format = Choice(("json", "text"), doc="By default JSON, unless the Accept header prefers text/plain.")


class StepQuery(Strict):
    step = Whole(
        0,
        MAX_STEPS,
        load_default=0,
        doc="How many actions have been made: the looks and bids, any passes, then 52 cards.",
    )


class _MarkAnswer(Answer):
    step = Whole(0, MAX_STEPS - 1, doc="The number of actions before the marked one.")
    type = Choice(MARK_TYPES, name="MarkType", doc="`undo`: play was taken back to here.")
    level = Choice(FALLBACKS, optional=True, doc="For a `fallback`, the simpler bot that moved.")


class _ReplayHandAnswer(Answer):
    dealer = Seat()
    deal = Hands(complete=True, doc="As dealt, before any pass.")
    secret = Digest(allow_none=True, doc="With `cuts`, it gives the deal. Null in a game with no `deal_commitment`.")
    cuts = BySeat(Cut())
    bids = BySeat(BidNumber(), doc="Of all four seats, unless the hand bid itself.")
    blind = Seats(optional=True, doc="Present where a Nil was blind.")
    looked = Seats(optional=True, doc="Present where a seat declined Blind Nil. Each look is a step.")
    passes = Cards(optional=True, doc="In order. Present under variant rules.")
    plays = Cards()
    tricks = BySeat(Whole(0, 13), complete=True)
    marks = Items(Object(_MarkAnswer))
    result = Object(HandResultAnswer)


class _ReplayStartAnswer(Answer):
    """Where a game that was created from a position stood."""

    scores = SideNumbers()
    bags = SideNumbers()
    hand_number = Whole(1, MAX_HANDS, doc="Of the first of `hands`.")
    step = Whole(0, MAX_STEPS, doc="How many of that hand's actions came with the position.")


class ReplayAnswer(Answer):
    """A game's finished hands, with every card."""

    format = Choice([FORMAT])
    format_version = Whole(FORMAT_VERSION, LATEST_FORMAT_VERSION)
    id = Text()
    rules = HouseRules()
    seats = BySeat(Object(PlayerAnswer), complete=True)
    fixed_length = Flag(optional=True, doc="Present for an entry in a contest: only `max_hands` could end the game.")
    deal_commitment = DealCommitment()
    start = Object(_ReplayStartAnswer, optional=True)
    hands = Items(Object(_ReplayHandAnswer))
    scores = SideNumbers()
    winner = Side(allow_none=True, doc="Null for a draw, and for a game that has not finished.")
    end_reason = EndReason(allow_none=True, doc="Null for a game that has not finished.")
    places = Places()


class ImportedAnswer(Answer):
    id = Text()


class _PlayerInput(Strict):
    kind = Choice(SEAT_KINDS, load_default="human")
    name = Text(MAX_NAME_CHARACTERS, load_default=None)  # not a Name, which refuses older games' invisible names
    level = Level(load_default=None)
    away = Flag(doc="Ignored, so that a view's seats may be used.")


class _MarkInput(Strict):
    step = Whole(0, MAX_STEPS - 1, required=True)
    type = Choice(MARK_TYPES, required=True)
    level = Choice(FALLBACKS, load_default=FIRST_LEGAL)


_ScoreLinesInput = Strict.from_dict({line: Whole() for line in ScoreLines._fields}, name="ScoreLinesInput")


class _ReplayHandInput(Strict):
    dealer = Seat(required=True)
    deal = Hands(required=True, complete=True)
    secret = Digest(allow_none=True, doc="Checked against the deal, the other secrets and `deal_commitment`.")
    cuts = BySeat(Cut(allow_none=True), load_default=dict, doc="Ignored without `secret`.")
    bids = BySeat(BidNumber(), required=True, doc="Empty where the hand bid itself.")
    blind = Seats(load_default=list)
    looked = Seats(doc="Ignored: it follows from the rules, the bids and `blind`.")
    passes = Cards(load_default=list)
    plays = Cards(required=True)
    tricks = BySeat(Whole(0, 13), load_default=dict, doc="Checked, as far as it is given.")
    marks = Items(Object(_MarkInput), len(MARK_TYPES) * MAX_STEPS, load_default=list)
    result = BySide(Object(_ScoreLinesInput), load_default=dict, doc="Checked, as far as it is given.")


class _ReplayStartInput(Strict):
    scores = BySide(Whole())
    bags = BySide(Whole(0))
    hand_number = Whole(1, MAX_HANDS, load_default=1)
    step = Whole(0, MAX_STEPS - 1, load_default=0)


class ReplayFields(Strict):
    format = Choice([FORMAT], required=True)
    format_version = Whole(FORMAT_VERSION, LATEST_FORMAT_VERSION, required=True)
    id = Text(100, allow_none=True, doc="Ignored: the stored game has an id of its own.")
    rules = HouseRules()
    seats = BySeat(Object(_PlayerInput), load_default=dict)
    fixed_length = Flag(doc="True if only `max_hands` could end the game, as in a contest.")
    deal_commitment = DealCommitment()
    start = Object(_ReplayStartInput)
    hands = Items(Object(_ReplayHandInput), MAX_HANDS, required=True)
    scores = BySide(Whole(), load_default=dict)
    winner = Side(allow_none=True)
    end_reason = EndReason(allow_none=True)
    places = Places()
    players = Players()
    metadata = Metadata()


def replay_json(game: Game, hands: list[FinishedHand]) -> Json:
    start, rules = game.setup.start, game.setup.rules
    needs_latest = start or rules.is_variant or rules.fixed_length or game.resigned is not None
    return {
        "format": FORMAT,
        "format_version": LATEST_FORMAT_VERSION if needs_latest else FORMAT_VERSION,
        "id": game.id,
        "rules": rules_json(rules),
        **({"fixed_length": True} if rules.fixed_length else {}),
        "seats": by_seat({"kind": seat.kind, "name": seat.name, "level": seat.level} for seat in game.seats),
        "deal_commitment": game.setup.deal_commitment,
        **({"start": _start_json(start)} if start else {}),
        "hands": [_hand_json(hand, game.setup.secret_of(hand.state.standing.hand_number)) for hand in hands],
        "scores": by_side(game.standing.scores),
        **ending_json(game),
    }


def _start_json(start: Start) -> Json:
    scores, bags = by_side(start.scores), by_side(start.bags)
    return {"scores": scores, "bags": bags, "hand_number": start.hand_number, "step": len(start.moves)}


def _hand_json(hand: FinishedHand, secret: str | None) -> Json:
    state = hand.state
    assert state.result
    return {
        "dealer": SEATS[state.dealer],
        "deal": hands_json(tuple(map(state.dealt, range(4)))),
        "secret": secret,
        "cuts": cuts_json(hand.cuts),
        "bids": bids_json(state.bids),
        **({"blind": seats_json(state.blind)} if state.blind else {}),
        **({"looked": seats_json(state.looked)} if state.looked else {}),
        **({"passes": passes_json(state)} if state.standing.rules.is_variant else {}),
        "plays": [PRINTED_NAMES[card] for card in state.plays],
        "tricks": by_seat(state.tricks_won),
        "marks": [{name: value for name, value in mark._asdict().items() if value is not None} for mark in hand.marks],
        "result": result_json(state.result),
    }
