"""Hosted games from which the examples in the OpenAPI file are written."""

from dataclasses import replace
from typing import cast

import orjson

from api.examples import DEALT_HAND, FINISHED_HAND, MID_HAND
from engine.events import Dealt
from engine.hosted.finished import FinishedHand, hands_in
from engine.hosted.game import Access, Game, new_game
from engine.hosted.records import Occupant, ResignVote, SeatChanged, Setup, Undone
from schemas.base import Json
from schemas.views import events_json, time_json, view_json
from services.hosting.drafts import Draft

GAME_ID = "m4qz7xw2c6hkr5tnb3vje2ya"
CODE = "d7fk2sp5wq3zxa6mhu4c7rbe"
SEAT = 2

_CREATED = 1_767_268_800_000
_GRACE_SECONDS = 24 * 3600
_CPU = Occupant("cpu", level="regular")
_SOLO = Setup(_CREATED, DEALT_HAND.standing.rules, (_CPU, _CPU, Occupant("human", "Ada"), _CPU), DEALT_HAND.dealer)


def _draft(game: Game) -> Draft:
    draft = Draft(game)
    draft.at = _CREATED
    return draft


def played(steps: int, setup: Setup = _SOLO) -> Draft:
    draft = _draft(new_game(GAME_ID, setup, Access("")))
    draft.add(Dealt(1, DEALT_HAND.dealer, DEALT_HAND.hands))
    for action in FINISHED_HAND.actions()[:steps]:
        draft.move(action)
    return draft


def view(game: Game) -> Json:
    return cast(Json, orjson.loads(orjson.dumps(view_json(game, SEAT, _GRACE_SECONDS)))) | {
        "server_time": time_json(_CREATED)
    }


def _outcome(draft: Draft) -> Json:
    return {"view": view(draft.game), "events": events_json(draft.records, SEAT)}


def after_move() -> Json:
    draft = _draft(played(0).game)
    for action in FINISHED_HAND.actions()[:4]:
        draft.move(action)
    return _outcome(draft)


def after_undo() -> Json:
    draft = _draft(played(MID_HAND.step).game)
    step, to_seq = draft.game.undo_points[-1]
    draft.add(Undone(SEAT, to_seq, step))
    return _outcome(draft)


def after_going(away: bool) -> Json:
    draft = _draft(played(0).game)
    draft.set_away(SEAT, not away)
    draft = _draft(draft.game)
    draft.set_away(SEAT, away)
    return _outcome(draft)


def waiting() -> Draft:
    setup = _SOLO._replace(seats=(Occupant("open"), *_SOLO.seats[1:]), seed=0, host=SEAT, patience_seconds=60)
    return _draft(new_game(GAME_ID, setup, Access("")))


def _with_a_friend() -> Draft:
    draft = waiting()
    draft.add(SeatChanged(0, Occupant("human", "Bo")))
    draft.settle()
    return _draft(draft.game)


def after_seat_change() -> Json:
    draft = _with_a_friend()
    draft.add(SeatChanged(1, Occupant("cpu", level="casual")))
    return _outcome(draft)


def after_stand_in() -> Json:
    draft = _with_a_friend()
    draft.set_away(0, True)
    return _outcome(draft)


def after_vote(resigning: bool) -> Json:
    draft = _with_a_friend()
    draft.add(ResignVote(SEAT, resigning))
    return _outcome(draft)


def after_start() -> Json:
    draft = waiting()
    draft.add(SeatChanged(0, _CPU))
    draft.start_if_full()
    return _outcome(draft)


def one_hand() -> tuple[Game, list[FinishedHand]]:
    """A whole game, so that it can be reviewed once it is imported."""
    draft = played(FINISHED_HAND.step, _SOLO._replace(rules=replace(_SOLO.rules, max_hands=1)))
    return draft.game, list(hands_in(draft.game, draft.records))
