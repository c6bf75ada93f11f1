"""Invites: which seat one leads to, what has become of it, and making new ones."""

from typing import NamedTuple

from engine.cards import SEAT_NAMES
from engine.hosted.game import Game, replace_at, without
from engine.hosted.table import has_unused_invite, reserved_seats, unreserved_seats
from services.errors import Forbidden, SeatTaken
from services.hosting.drafts import Draft, change
from services.hosting.moves import require_unfinished
from services.hosting.tokens import hash_code, host_or_app, issue_codes, seat_with
from services.runtime.wiring import Services


class Offer(NamedTuple):
    state: str  # one of `schemas.seats.INVITE_STATES`
    seat: int | None  # the one that joining would give if the state is `open`, and otherwise the invite's own


def invited_seat(game: Game, invite: str) -> int | None:
    return seat_with(game.access.invites, invite.lower())


def offer_for(game: Game, invite: str | None) -> Offer:
    """What a person with this invite, or with none, would find."""
    free = unreserved_seats(game)
    if invite is None:
        if not game.setup.public:
            raise Forbidden("This game is not public, so joining it needs an `invite`.")
        return Offer("over", None) if game.over else Offer("open", free[0]) if free else Offer("full", None)
    seat = invited_seat(game, invite)
    if game.over or seat is None:
        return Offer("over" if game.over else "withdrawn", seat)
    kind, has_host = game.seats[seat].kind, game.setup.host is not None
    if seat in game.access.used or (kind == "human" and not has_host):
        return Offer("used", seat)
    if kind == "open":
        return Offer("open", seat)
    spare = free or [other for other in game.open_seats if other not in game.reserved]
    return Offer("open", spare[0]) if kind == "human" and spare else Offer("full", seat)


def claim_seat(draft: Draft, invite: str | None, wanted: int | None) -> int:
    """The seat for a person who is joining. Their invite is used up."""
    game = draft.game
    invited = None if invite is None else invited_seat(game, invite)
    if invite is not None and invited is None:
        raise Forbidden("That invite is not for this game, or it has been withdrawn.")
    if invited is not None and wanted not in (None, invited):
        raise Forbidden(f"That invite is for {SEAT_NAMES[invited]}. Leave out `seat`.")
    state, seat = offer_for(game, invite)
    if invite is None and wanted is not None:
        if wanted not in unreserved_seats(game):
            why = "kept for an invited player" if wanted in reserved_seats(game) else "taken"
            raise SeatTaken(f"The {SEAT_NAMES[wanted]} seat is {why}.")
        seat = wanted
    elif state == "over" and (game.open_seats if invited is None else invited in game.open_seats):
        require_unfinished(game)
    elif state != "open":
        raise SeatTaken(_why_not(game, state, seat))
    require_unfinished(game)
    if invited is not None and game.setup.host is not None:
        draft.game = game._replace(access=game.access._replace(used=(*game.access.used, invited)))
    assert seat is not None
    return seat


def _why_not(game: Game, state: str, seat: int | None) -> str:
    if seat is None:
        return "Every open seat is kept for an invited player." if game.open_seats else "Every seat is taken."
    used = state == "used" and game.setup.host is not None
    return "That invite has been used." if used else f"The {SEAT_NAMES[seat]} seat is taken."


def set_invite(draft: Draft, seat: int, code: str | None) -> None:
    access = draft.game.access
    invites = replace_at(access.invites, seat, code and hash_code(code))
    draft.game = draft.game._replace(access=access._replace(invites=invites, used=without(access.used, seat)))
    set_kept(draft, seat, False)


def keep_a_seat(game: Game) -> Game:
    """For a new public table whose host did not say who is invited, although every open seat comes with an invite.

    Strangers may have all but the last, so that a friend finds a seat. A table's only open seat is why it is public.
    """
    free = unreserved_seats(game)
    kept = (free[-1],) if len(free) > 1 and not game.reserved else ()
    return game._replace(access=game.access._replace(kept=kept))


def set_kept(draft: Draft, seat: int, kept: bool) -> None:
    """It does nothing at a table that was created with `reserved`, or that has no strangers or no host."""
    access = draft.game.access
    if access.kept is not None and kept != (seat in access.kept):
        seats = (*access.kept, seat) if kept else without(access.kept, seat)
        draft.game = draft.game._replace(access=access._replace(kept=seats))


def renew_invites(services: Services, game_id: str, token: str | None, app: str | None = None) -> dict[int, str]:
    """The new codes replace the old, so this also withdraws an invite that went astray."""

    def renew(draft: Draft) -> dict[int, str]:
        game = draft.game
        host_or_app(game, token, app, "make invites")
        require_unfinished(game)
        codes = issue_codes(game.open_seats)
        for seat in range(4):
            if seat in codes or (codes and has_unused_invite(game, seat)):
                set_invite(draft, seat, codes.get(seat))
                set_kept(draft, seat, seat in codes)
        return codes

    return change(services, game_id, renew)[1]
