"""Who sits where: joining, starting without those who never came, leaving, returning, and changing a seat."""

from engine.cards import SEAT_NAMES
from engine.hosted.game import Game
from engine.hosted.records import Occupant, SeatChanged
from engine.hosted.table import has_unused_invite, reserved_seats
from services.apps import powers
from services.errors import Forbidden, GameStarted
from services.hosting.drafts import Draft, change
from services.hosting.invites import claim_seat, invited_seat, set_invite, set_kept
from services.hosting.moves import Outcome, require_room_in_log, require_unfinished
from services.hosting.revoking import vacate
from services.hosting.tokens import derived_code, host_or_app, new_code, seat_of, seat_or_app, seat_with, with_codes
from services.runtime.wiring import Services


def join(
    services: Services,
    game_id: str,
    invite: str | None,
    wanted: int | None,
    name: str | None,
    repeat_key: str | None,
    *,
    app: str | None = None,
    player: str | None = None,
) -> tuple[Game, int, str]:
    """The game, the caller's seat and its token."""

    def token_for(game: Game, seat: int | None) -> str:
        # Once a token has been revoked, the same request must lead to another.
        revoked = game.access.revoked
        salt = (seat, revoked[seat]) if seat is not None and any(revoked) else ()
        return derived_code(game.access, "join", repeat_key, invite or (name, wanted), *salt)

    def sit_down(draft: Draft) -> tuple[int, str]:
        game = draft.game
        if player is not None:
            powers.require_own(game, app)
        # A repeated request derives the same token, and so finds the seat that it was given.
        for token in [token_for(game, seat) for seat in (None, *game.seated)] if repeat_key else ():
            if (seat := seat_with(game.access.tokens, token)) is not None:
                return seat, token
        seat = claim_seat(draft, invite, wanted)
        token = token_for(game, seat) if repeat_key else new_code()
        access = draft.game.access._replace(tokens=with_codes(game.access.tokens, {seat: token}))
        invited = invite is not None and invited_seat(game, invite) == seat
        draft.game = powers.seat_player(game._replace(access=access), app, seat, player, invited=invited)
        draft.add(SeatChanged(seat, Occupant("human", name or game.seats[seat].name)))
        draft.settle()
        return seat, token

    draft, (seat, token) = change(services, game_id, sit_down)
    return draft.game, seat, token


def start(services: Services, game_id: str, token: str | None, app: str | None = None) -> Outcome:
    """Gives the open seats to CPUs of the table's level. Those who have not accepted a rematch are set away."""

    def fill(draft: Draft) -> int | None:
        caller = host_or_app(draft.game, token, app, "start the game")
        require_unfinished(draft.game)
        if draft.game.status == "waiting":
            if caller is not None:
                draft.set_away(caller, False)
            for seat in draft.game.awaited:
                draft.set_away(seat, True)
            draft.add(
                *(SeatChanged(seat, Occupant("cpu", level=draft.game.setup.level)) for seat in draft.game.open_seats)
            )
            draft.settle()
        return caller

    draft, seat = change(services, game_id, fill)
    return Outcome(draft.game, seat, draft.records)


def set_away(services: Services, game_id: str, token: str | None, away: bool) -> Outcome:
    """A host who returns to a waiting table without having left shows that they are still there."""

    def go(draft: Draft) -> int:
        seat = seat_of(draft.game, token)
        require_unfinished(draft.game)
        if away:
            require_room_in_log(draft.game)
        draft.set_away(seat, away)
        if not away and draft.game.status == "waiting" and seat == draft.game.host:
            draft.game = draft.game._replace(since=draft.at)
        return seat

    draft, seat = change(services, game_id, go)
    return Outcome(draft.game, seat, draft.records)


def change_seat(
    services: Services, game_id: str, token: str | None, app: str | None, seat: int, kind: str, level: str | None
) -> tuple[Outcome, dict[int, str]]:
    """Makes the seat `open` or a `cpu`'s. Also gives the invite to a seat that was opened by someone else."""

    def put(draft: Draft) -> tuple[int | None, dict[int, str]]:
        game, before = draft.game, draft.game.seats[seat]
        caller = seat_or_app(game, token, app)
        _require_power_over(game, caller, seat)
        if game.status != "finished" or before.kind != "human":
            require_unfinished(game)
        if kind == "open" and game.status != "waiting":
            raise GameStarted("A seat can be opened only before the first deal. Give it to a `cpu` instead.")
        if kind == "open" or before.kind == "cpu":
            require_room_in_log(game)
        name = before.name if before.kind == kind else None
        after = Occupant(kind, name, (level or before.level or game.setup.level) if kind == "cpu" else None)
        invites = _change_invite(draft, seat, kind, by_another=caller != seat)
        if before.kind == "human":
            vacate(services, draft, seat, after)
        elif after != before or seat in reserved_seats(game):
            set_kept(draft, seat, False)
            draft.add(SeatChanged(seat, after))
            draft.settle()
        return None if caller == seat else caller, invites

    draft, (viewer, invites) = change(services, game_id, put)
    return Outcome(draft.game, viewer, draft.records), invites


def _require_power_over(game: Game, caller: int | None, seat: int) -> None:
    """The caller is None for the game's app."""
    if caller in (None, seat):
        return
    if caller != game.host:
        who = "the seat itself" if game.setup.host is None else "the seat itself or the host"
        raise Forbidden(f"Only {who} can change the {SEAT_NAMES[seat]} seat.")
    require_unfinished(game)
    if game.status != "waiting" and game.seats[seat].present:
        raise Forbidden(f"{SEAT_NAMES[seat]} is at the table. After the deal the host changes only CPU and away seats.")


def _change_invite(draft: Draft, seat: int, kind: str, *, by_another: bool) -> dict[int, str]:
    """Whoever loses a seat must not get it back with their old invite. One that nobody has used stays good."""
    game, before = draft.game, draft.game.seats[seat].kind
    if before == kind or (kind == "open" and before == "human" and has_unused_invite(game, seat)):
        return {}
    if kind == "open" and by_another:
        set_invite(draft, seat, code := new_code())
        return {seat: code}
    if seat not in game.access.used:
        set_invite(draft, seat, None)
    return {}
