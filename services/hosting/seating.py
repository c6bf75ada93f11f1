"""Who sits where: joining, inviting, starting without those who never came, leaving and returning."""

from engine.cards import SEAT_NAMES
from engine.hosted.game import MAX_EVENTS, Game
from engine.hosted.records import Occupant, SeatChanged
from services.errors import Forbidden, SeatTaken
from services.hosting.drafts import Draft, change
from services.hosting.moves import Outcome, require_unfinished
from services.hosting.tokens import derived_code, issue_codes, new_code, seat_of, seat_with, with_codes
from services.runtime.wiring import Services


def join(
    services: Services, game_id: str, invite: str | None, wanted: int | None, name: str | None, repeat_key: str | None
) -> tuple[Game, int, str]:
    """The game, the caller's seat and its token."""

    def sit_down(draft: Draft) -> tuple[int, str]:
        game = draft.game
        # A repeated request derives the same token, and so finds the seat that it was given.
        token = derived_code(game.access, "join", repeat_key, invite or (name, wanted)) if repeat_key else new_code()
        if (seat := seat_with(game.access.tokens, token)) is not None:
            return seat, token
        seat = _free_seat(game, invite, wanted)
        require_unfinished(game)
        draft.game = game._replace(access=game.access._replace(tokens=with_codes(game.access.tokens, {seat: token})))
        draft.add(SeatChanged(seat, Occupant("human", name or game.seats[seat].name)))
        draft.start_if_full()
        return seat, token

    draft, (seat, token) = change(services, game_id, sit_down)
    return draft.game, seat, token


def _free_seat(game: Game, invite: str | None, wanted: int | None) -> int:
    if invite is not None:
        invited = seat_with(game.access.invites, invite.lower())
        if invited is None:
            raise Forbidden("That invite is not for this game, or a newer one has replaced it.")
        if wanted not in (None, invited):
            raise Forbidden(f"That invite is for {SEAT_NAMES[invited]}. Leave out `seat`.")
        wanted = invited
    elif not game.setup.public:
        raise Forbidden("This game is not public, so joining it needs an `invite`.")
    free = game.open_seats
    if wanted is None and not free:
        raise SeatTaken("Every seat is taken.")
    if wanted is not None and wanted not in free:
        raise SeatTaken(f"The {SEAT_NAMES[wanted]} seat is taken.")
    return free[0] if wanted is None else wanted


def renew_invites(services: Services, game_id: str, token: str | None) -> dict[int, str]:
    """The new codes replace the old, so this also withdraws an invite that went astray."""

    def renew(draft: Draft) -> dict[int, str]:
        game = draft.game
        seat_of(game, token)
        require_unfinished(game)
        if codes := issue_codes(game.open_seats):
            draft.game = game._replace(access=game.access._replace(invites=with_codes(game.access.invites, codes)))
        return codes

    return change(services, game_id, renew)[1]


def start(services: Services, game_id: str, token: str | None) -> Outcome:
    """Gives the seats that are still open to CPUs of the table's level."""

    def fill(draft: Draft) -> int:
        caller = seat_of(draft.game, token)
        require_unfinished(draft.game)
        if free := draft.game.open_seats:
            draft.set_away(caller, False)
            draft.add(*(SeatChanged(seat, Occupant("cpu", level=draft.game.setup.level)) for seat in free))
            draft.start_if_full()
        return caller

    draft, seat = change(services, game_id, fill)
    return Outcome(draft.game, seat, draft.records)


def set_away(services: Services, game_id: str, token: str | None, away: bool) -> Outcome:
    def go(draft: Draft) -> int:
        seat = seat_of(draft.game, token)
        require_unfinished(draft.game)
        if away and draft.game.version >= MAX_EVENTS:
            raise Forbidden(f"This game has reached its limit of {MAX_EVENTS} events, and takes only moves.")
        draft.set_away(seat, away)
        return seat

    draft, seat = change(services, game_id, go)
    return Outcome(draft.game, seat, draft.records)
