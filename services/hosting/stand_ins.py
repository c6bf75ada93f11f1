"""Calling a stand-in for a person who keeps the table waiting."""

import math

from engine.cards import SEAT_NAMES
from engine.hosted.game import Game
from engine.hosted.table import overdue_at, patience, waiting_for
from schemas.views import view_json
from services.errors import Forbidden, NotOverdue
from services.hosting.drafts import Draft, change
from services.hosting.moves import Outcome, require_unfinished
from services.hosting.outages import allow_for_outage
from services.hosting.tokens import seat_of
from services.runtime.wiring import Services


def call_stand_in(services: Services, game_id: str, token: str | None, seat: int) -> Outcome:
    """Sets the person away. The caller, who is plainly at the table, is no longer away."""

    def call(draft: Draft) -> tuple[int, bool]:
        game = draft.game
        caller = seat_of(game, token)
        require_unfinished(game)
        if caller == seat:
            raise Forbidden("A stand-in is called for another person. To have one yourself, leave.")
        if game.seats[seat].away and seat not in game.awaited:
            return caller, True
        seconds, overdue = patience(game), overdue_at(game)
        if seconds is None:
            raise Forbidden("This table was created without `patience_seconds`, so it calls no stand-ins.")
        if seat not in waiting_for(game) or overdue is None or draft.at < overdue:
            return caller, False
        if allow_for_outage(services, draft, seconds):
            return caller, False
        draft.set_away(caller, False)
        draft.set_away(seat, True)
        return caller, True

    draft, (caller, is_away) = change(services, game_id, call)
    if not is_away:
        view = view_json(draft.game, caller, services.settings.abandon_seconds)
        raise NotOverdue(_why_not(draft.game, seat, draft.at), view=view)
    return Outcome(draft.game, caller, draft.records)


def _why_not(game: Game, seat: int, now: int) -> str:
    overdue = overdue_at(game)
    if overdue is None or seat not in waiting_for(game):
        return f"The table is not waiting for a person in the {SEAT_NAMES[seat]} seat."
    return f"{SEAT_NAMES[seat]} has {math.ceil((overdue - now) / 1000)} s left."
