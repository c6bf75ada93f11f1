"""The replay format, as it is written and as it is read back."""

from engine.cards import CARD_NAMES, SEATS
from engine.hosted.finished import FinishedHand
from engine.hosted.game import Game
from engine.scoring import ScoreLines
from schemas.base import Answer, Json, Strict
from schemas.fields import Choice, Flag, Items, Object, Text, Whole
from schemas.games import SEAT_KINDS, PlayerAnswer
from schemas.rules import HouseRules, rules_json
from schemas.scores import MAX_HANDS, HandResultAnswer, TeamNumbers, by_seat, by_team, result_json, team_json
from schemas.states import hands_json
from schemas.words import BidNumber, BySeat, ByTeam, Cards, EndReason, Hands, Level, Name, Seat, Team

FORMAT = "spades-replay"
FORMAT_VERSION = 1
STEPS_A_HAND = 56
MARK_TYPES = ("undo", "stand_in", "fallback")
FIRST_LEGAL = "first_legal"  # the fallback when even Casual has failed
FALLBACKS = ("regular", "casual", FIRST_LEGAL)


class ReplayQuery(Strict):
    format = Choice(("json", "text"), doc="By default JSON, unless the Accept header prefers text/plain.")


class StepQuery(Strict):
    step = Whole(0, STEPS_A_HAND, load_default=0, doc="How many actions have been made: 4 bids, then 52 cards.")


class _MarkAnswer(Answer):
    step = Whole(0, STEPS_A_HAND - 1, doc="The number of actions before the marked one.")
    type = Choice(MARK_TYPES, name="MarkType", doc="`undo`: play was taken back to here.")
    level = Choice(FALLBACKS, optional=True, doc="For a `fallback`, the simpler bot that moved.")


class _ReplayHandAnswer(Answer):
    dealer = Seat()
    deal = Hands(complete=True)
    bids = BySeat(BidNumber(), complete=True)
    plays = Cards()
    marks = Items(Object(_MarkAnswer))
    result = Object(HandResultAnswer)


class ReplayAnswer(Answer):
    """A game's finished hands, with every card."""

    format = Choice([FORMAT])
    format_version = Whole(FORMAT_VERSION, FORMAT_VERSION)
    id = Text()
    rules = HouseRules()
    seats = BySeat(Object(PlayerAnswer), complete=True)
    hands = Items(Object(_ReplayHandAnswer))
    scores = TeamNumbers()
    winner = Team(allow_none=True, doc="Null for a draw, and for a game that has not finished.")
    end_reason = EndReason(allow_none=True, doc="Null for a game that has not finished.")


class ImportedAnswer(Answer):
    id = Text()


class _PlayerInput(Strict):
    kind = Choice(SEAT_KINDS, load_default="human")
    name = Name(load_default=None)
    level = Level(load_default=None)
    away = Flag(doc="Ignored, so that a view's seats may be used.")


class _MarkInput(Strict):
    step = Whole(0, STEPS_A_HAND - 1, required=True)
    type = Choice(MARK_TYPES, required=True)
    level = Choice(FALLBACKS, load_default=FIRST_LEGAL)


_ScoreLinesInput = Strict.from_dict({line: Whole() for line in ScoreLines._fields}, name="ScoreLinesInput")


class _ReplayHandInput(Strict):
    dealer = Seat(required=True)
    deal = Hands(required=True, complete=True)
    bids = BySeat(BidNumber(), required=True, complete=True)
    plays = Cards(required=True)
    marks = Items(Object(_MarkInput), len(MARK_TYPES) * STEPS_A_HAND, load_default=list)
    result = ByTeam(Object(_ScoreLinesInput), load_default=dict, doc="Checked, as far as it is given.")


class ReplayFields(Strict):
    format = Choice([FORMAT], required=True)
    format_version = Whole(FORMAT_VERSION, FORMAT_VERSION, required=True)
    id = Text(100, allow_none=True, doc="Ignored: the stored game has an id of its own.")
    rules = HouseRules()
    seats = BySeat(Object(_PlayerInput), load_default=dict)
    hands = Items(Object(_ReplayHandInput), MAX_HANDS, required=True)
    scores = ByTeam(Whole(), load_default=dict)
    winner = Team(allow_none=True)
    end_reason = EndReason(allow_none=True)


def replay_json(game: Game, hands: list[FinishedHand]) -> Json:
    result = game.hand.result
    return {
        "format": FORMAT,
        "format_version": FORMAT_VERSION,
        "id": game.id,
        "rules": rules_json(game.setup.rules),
        "seats": by_seat({"kind": seat.kind, "name": seat.name, "level": seat.level} for seat in game.seats),
        "hands": [_hand_json(hand) for hand in hands],
        "scores": by_team(game.standing.scores),
        "winner": team_json(result.winner) if result else None,
        "end_reason": result.end_reason if result else None,
    }


def _hand_json(hand: FinishedHand) -> Json:
    state = hand.state
    assert state.result
    return {
        "dealer": SEATS[state.dealer],
        "deal": hands_json(state.played),
        "bids": by_seat(state.bids),
        "plays": [CARD_NAMES[card] for card in state.plays],
        "marks": [{name: value for name, value in mark._asdict().items() if value is not None} for mark in hand.marks],
        "result": result_json(state.result),
    }
