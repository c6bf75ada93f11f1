"""Invites: which seat one leads to, what has become of it, and making new ones."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.cards import SEAT_NAMES
from engine.hosted.game import Game, replace_at, without
from engine.hosted.table import has_unused_invite, is_invite_used, reserved_seats, unreserved_seats
from schemas.base import Json
from services.apps.powers import is_own
from services.errors import Forbidden, SeatTaken
from services.hosting.drafts import Draft, change
from services.hosting.moves import require_unfinished
from services.hosting.tokens import hash_code, host_or_app, new_code, seat_with
from services.runtime.wiring import Services


class Offer(NamedTuple):
    state: str  # one of `schemas.seats.INVITE_STATES`
    seat: int | None  # the one that joining would give if the state is `open`, and otherwise the invite's own


def invited_seat(game: Game, invite: str) -> int | None:
    return seat_with(game.access.invites, invite.lower())


def admits_strangers(game: Game, app: str | None) -> bool:
    """Whether a caller with no invite may join. An app decides who plays at its own tables."""
    return game.setup.public and (game.setup.app is None or is_own(game, app))


def offer_for(game: Game, invite: str | None, app: str | None) -> Offer:
    """What a person with this invite, or with none, would find."""
    free = unreserved_seats(game)
    if invite is None:
        if not admits_strangers(game, app):
            needed = "an `invite`, or the key of its app" if game.setup.public else "an `invite`, as it is not public"
            raise Forbidden(f"Joining this game needs {needed}.")
        return Offer("over", None) if game.over else Offer("open", free[0]) if free else Offer("full", None)
    seat = invited_seat(game, invite)
    if game.over or seat is None:
        return Offer("over" if game.over else "withdrawn", seat)
    if is_invite_used(game, seat):
        return Offer("used", seat)
    if seat in game.open_seats:
        return Offer("open", seat)
    # If a stranger has the invite's seat, it gives another, but none that was reserved for somebody else.
    spare = free or [other for other in game.open_seats if other not in game.setup.reserved]
    return Offer("open", spare[0]) if seat in game.seated and spare else Offer("full", seat)


def claim_seat(draft: Draft, request: Json, app: str | None) -> tuple[int, int | None]:
    """The seat for a person who is joining, and the seat that they were invited to. Their invite is used up."""
    game, invite, wanted = draft.game, request["invite"], request["seat"]
    state, seat = offer_for(game, invite, app)
    invited = _seat_kept_for(game, request["player"], wanted) if invite is None else invited_seat(game, invite)
    if invite is not None and invited is None:
        raise Forbidden("That invite is not for this game, or it has been withdrawn.")
    if invited is not None and wanted not in (None, invited):
        raise Forbidden(f"That invite is for {SEAT_NAMES[invited]}. Leave out `seat`.")
    if invite is None and invited is not None:
        seat = invited
    elif invite is None and wanted is not None:
        if wanted not in unreserved_seats(game):
            why = "kept for an invited player" if wanted in reserved_seats(game) else "taken"
            raise SeatTaken(f"The {SEAT_NAMES[wanted]} seat is {why}.")
        seat = wanted
    elif state == "over" and (game.open_seats if invited is None else invited in game.open_seats):
        require_unfinished(game)
    elif state != "open":
        raise SeatTaken(_why_not(game, state, seat))
    require_unfinished(game)
    assert seat is not None
    if invited is not None:
        draft.set_access(used=(*game.access.used, invited))
        if seat in reserved_seats(game):
            set_kept(draft, seat, True)  # in case the guest leaves again
    return seat, invited


def _seat_kept_for(game: Game, player: str | None, wanted: int | None) -> int | None:
    """An app needs no invite to seat the player whose id it put on an open seat."""
    theirs = (seat for seat, each in game.app_data.players.items() if each == player and seat in game.open_seats)
    return next((seat for seat in theirs if wanted in (None, seat)), None)


def _why_not(game: Game, state: str, seat: int | None) -> str:
    if seat is None:
        return "Every open seat is kept for an invited player." if game.open_seats else "Every seat is taken."
    return "That invite has been used." if state == "used" else f"The {SEAT_NAMES[seat]} seat is taken."


def set_invite(draft: Draft, seat: int, code: str | None) -> None:
    access = draft.game.access
    draft.set_access(
        invites=replace_at(access.invites, seat, code and hash_code(code)), used=without(access.used, seat)
    )


def set_kept(draft: Draft, seat: int, kept: bool) -> None:
    seats = draft.game.access.kept
    if kept != (seat in seats):
        draft.set_access(kept=(*seats, seat) if kept else without(seats, seat))


def keeping_invited_seats(game: Game) -> Game:
    """For a new public table that was not given `reserved`.

    A host who named no guest may still send an invite, so one seat is kept for it. The only open seat is never kept.
    """
    free = unreserved_seats(game)
    kept = (free[-1],) if game.host is not None and len(free) > 1 and not game.reserved else ()
    return game._replace(access=game.access._replace(kept=kept, keeps_invited=True))


def renew_invites(
    services: Services, game_id: str, token: str | None, app: str | None, seats: Sequence[int] | None = None
) -> dict[int, str]:
    """New codes for those seats, or for every open one. They replace the old, so this also withdraws an invite.

    A token gets none for a seat that has an app's player: its holder could join as that player, and lose for them.
    """

    def renew(draft: Draft) -> dict[int, str]:
        game = draft.game
        caller = host_or_app(game, token, app, "make invites")
        require_unfinished(game)
        allowed = [seat for seat in game.open_seats if caller is None or seat not in game.app_data.players]
        codes = {seat: new_code() for seat in (allowed if seats is None else sorted(seats))}
        for seat, code in codes.items():
            if seat not in game.open_seats:
                raise SeatTaken(f"The {SEAT_NAMES[seat]} seat is taken. Only an open seat can have an invite.")
            if seat not in allowed:
                raise Forbidden(f"The {SEAT_NAMES[seat]} seat has a player, whom only the game's app can invite.")
            set_invite(draft, seat, code)
            if game.setup.public and (game.access.keeps_invited or seats):
                set_kept(draft, seat, True)
        if codes and seats is None:
            for seat in game.seated:
                if has_unused_invite(game, seat):  # it could still lead to one of the open seats
                    set_invite(draft, seat, None)
        return codes

    return change(services, game_id, renew)[1]
