"""A hosted game and its events as JSON, with only what the viewer may see. A spectator is None."""

from datetime import UTC, datetime, timedelta
from functools import lru_cache

import orjson

from engine.cards import SEATS
from engine.hosted.clock import now
from engine.hosted.game import MAX_EVENTS, Game
from engine.hosted.records import Fact, Moved, Record, Rematch, ResignVote, Scored, SeatChanged, StatusChanged, Undone
from engine.hosted.shorthand import decode_summary
from engine.hosted.table import abandons_at, overdue_at, reserved_seats, waiting_for
from engine.scoring import Standing, score_hand
from engine.view import visible_event, visible_state
from schemas.base import Json
from schemas.events import event_json
from schemas.rules import rules_json
from schemas.scores import bids_json, by_seat, result_json, seats_json
from schemas.sides import (
    by_side,
    places_json,
    side_json,
)
from schemas.states import table_json, trick_json

_EPOCH = datetime.fromtimestamp(0, UTC)


@lru_cache(maxsize=64)
def time_json(milliseconds: int) -> str:
    moment = _EPOCH + timedelta(milliseconds=milliseconds)
    return moment.isoformat(timespec="milliseconds").removesuffix("+00:00") + "Z"


def _time_or_null(milliseconds: int | None) -> str | None:
    return None if milliseconds is None else time_json(milliseconds)


def view_json(game: Game, viewer: int | None, abandon_seconds: int | None = None) -> Json:
    """`abandon_seconds` is the service's grace period."""
    shown = table_json(visible_state(game.hand, viewer))
    if game.turn is None:
        shown["turn"] = None
    if viewer is None or viewer != game.turn:
        shown["legal_actions"] = []
    if game.resigned is not None:
        shown |= {"phase": "game_over", "trick": None, **ending_json(game)}
        shown.pop("passes_left", None)
    waited_for = waiting_for(game)
    can_undo = viewer is not None and bool(game.undo_points) and not game.over and game.version < MAX_EVENTS
    return {
        **_summary_json(game),
        "version": game.version,
        "seat": None if viewer is None else SEATS[viewer],
        **shown,
        "bags": by_side(game.standing.bags),
        "history": _history_json(game.setup.standing, game.history),
        "deadline": _time_or_null(game.deadline),
        "server_time": time_json(now()),
        "rematch_id": game.rematch_id,
        "previous_id": game.previous_id,
        "can_undo": can_undo,
        "awaited": seats_json(game.awaited),
        "resigning": seats_json(game.resigning),
        "waiting_for": seats_json(waited_for),
        "waiting_since": time_json(game.since) if waited_for else None,
        "overdue_at": _time_or_null(overdue_at(game)),
        "abandons_at": _time_or_null(abandons_at(game, abandon_seconds)) if abandon_seconds else None,
    }


def ending_json(game: Game) -> Json:
    """`winner` and `end_reason`, which are null until the game has finished, and then `places` in cutthroat."""
    outcome = game.outcome
    if outcome is None:
        return {"winner": None, "end_reason": None}
    winner = side_json(outcome.winner, game.hand.sides)
    return {"winner": winner, "end_reason": outcome.end_reason, **places_json(outcome.places)}


def listing_json(game: Game) -> Json:
    return _summary_json(game) | {"rules": rules_json(game.setup.rules), "hand_number": game.hand.standing.hand_number}


def _summary_json(game: Game) -> Json:
    setup = game.setup
    return {
        "id": game.id,
        "status": game.status,
        "seats": by_seat(seat._asdict() for seat in game.seats),
        "scores": by_side(game.standing.scores),
        "level": setup.level,
        "turn_seconds": setup.turn_seconds,
        "patience_seconds": setup.patience_seconds,
        "animation_seconds": setup.animation_seconds,
        "hints": setup.hints,
        "undo": setup.undo,
        "rematch": setup.rematch,
        "host": None if game.host is None else SEATS[game.host],
        "reserved": seats_json(reserved_seats(game)),
        "public": setup.public,
        "seeded": setup.seeded,
        "deal_commitment": setup.deal_commitment,
        "created_at": time_json(setup.created),
    }


# Every view lists every finished hand. Writing them once a hand keeps a late move as cheap as an early one.
@lru_cache(maxsize=512)
def _history_json(standing: Standing, history: str) -> orjson.Fragment:
    hands = []
    for bids, tricks, last_trick, blind in map(decode_summary, history.split()):
        result = score_hand(standing, bids, tricks, blind)
        hands.append(
            {
                "bids": bids_json(bids),
                **({"blind": seats_json(blind)} if blind else {}),
                "tricks": by_seat(tricks),
                "result": result_json(result),
                "last_trick": trick_json(last_trick),
            }
        )
        standing = result.after
    return orjson.Fragment(orjson.dumps(hands))


def events_json(records: list[Record], viewer: int | None) -> list[Json]:
    return [{"seq": seq, "at": time_json(at), **_fact_json(fact, viewer)} for seq, at, fact in records]


def _fact_json(fact: Fact, viewer: int | None) -> Json:
    match fact:
        case Moved(move, stand_in, fallback):
            marks = {"stand_in": stand_in, "fallback": fallback}
            return event_json(visible_event(move, viewer)) | {name: mark for name, mark in marks.items() if mark}
        case Scored(hand_number, lines):
            result = by_side([side._asdict() for side in lines])
            return {"type": "hand_scored", "hand_number": hand_number, "result": result}
        case SeatChanged(seat, occupant):
            return {"type": "seat_changed", "seat": SEATS[seat], **occupant._asdict()}
        case StatusChanged(status):
            return {"type": "status_changed", "status": status}
        case Undone(seat, to_seq):
            return {"type": "undone", "seat": SEATS[seat], "to_seq": to_seq}
        case ResignVote(seat, resigning):
            return {"type": "resign_vote", "seat": SEATS[seat], "resigning": resigning}
        case Rematch(None):
            return {"type": "rematch_withdrawn"}
        case Rematch(rematch_id):
            return {"type": "rematch", "rematch_id": rematch_id}
    return event_json(visible_event(fact, viewer))
