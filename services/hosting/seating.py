"""Who sits where: joining, starting without those who never came, leaving, returning, and changing a seat."""

from engine.cards import SEAT_NAMES
from engine.hosted.game import Game
from engine.hosted.records import Occupant, SeatChanged
from engine.hosted.table import has_unused_invite, reserved_seats
from schemas.base import Json
from services.apps import powers
from services.errors import Forbidden, GameStarted
from services.hosting.drafts import Draft, change
from services.hosting.invites import claim_seat, set_invite, set_kept
from services.hosting.moves import Outcome, require_room_in_log, require_unfinished
from services.hosting.repeats import RepeatKey, codes_for
from services.hosting.revoking import set_token, vacate
from services.hosting.tokens import holds_seat, host_or_app, new_code, seat_of, seat_or_app, with_codes
from services.ranking.pools import require_own_player
from services.runtime.wiring import Services


def join(
    services: Services, game_id: str, request: Json, app: str | None, key: RepeatKey | None
) -> tuple[Game, int, str]:
    """The game, the caller's seat and its token. `request` is a loaded `schemas.games.JoinRequest`."""
    codes = codes_for(services, key, request)

    def token_for(game: Game, seat: int) -> str:
        # Once a token has been revoked, the same request must lead to another.
        return codes.code("join", seat, game.access.revoked[seat])

    def sit_down(draft: Draft) -> tuple[int, str]:
        game = draft.game
        if request["player"] is not None:
            powers.require_own(game, app)
        for seat in game.seated:  # a repeated request finds the seat that it was given
            if holds_seat(game, token := token_for(game, seat)):
                return seat, token
        seat, invited = claim_seat(draft, request, app)
        name, player = _guest(game, invited, request["player"])
        if game.setup.contest and (player is None or player != game.app_data.player_at(seat, 0)):
            raise Forbidden("In a contest, a seat is only for the player that it was created for.")
        token = token_for(game, seat)
        draft.set_access(tokens=with_codes(game.access.tokens, {seat: token}))
        draft.game = draft.game._replace(app_data=game.app_data.seated(seat, game.version + 1, player))
        if game.setup.pool:
            require_own_player(draft.game, seat)
        draft.add(SeatChanged(seat, Occupant("human", request["name"] or name)))
        draft.settle()
        return seat, token

    draft, (seat, token) = change(services, game_id, sit_down)
    return draft.game, seat, token


def _guest(game: Game, seat: int | None, player: str | None) -> tuple[str | None, str | None]:
    """The default name and the player id of someone who joins. `seat` is the one that they were invited to."""
    if seat is not None and seat in game.open_seats:
        name, invited_player = game.seats[seat].name, game.app_data.players.get(seat)
    elif seat is not None and not game.access.revoked[seat]:  # a stranger was the first to take the invite's seat
        name, invited_player = game.setup.seats[seat].name, game.app_data.player_at(seat, 0)
    else:
        return None, player
    if player and invited_player and player != invited_player:
        return None, player
    return name, player or invited_player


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
    """A host can return to a waiting table without having left it. That restarts the time that they have."""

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
        _require_power_over(game, caller, seat, kind)
        if game.status != "finished" or before.kind != "human":
            require_unfinished(game)
        if kind == "open" and game.status != "waiting":
            raise GameStarted("A seat can be opened only before the first deal. Give it to a `cpu` instead.")
        if kind == "open" or before.kind == "cpu":
            require_room_in_log(game)
        after = _successor(game, seat, kind, level, by_app=caller is None)
        invites = _change_invite(draft, seat, kind, by_another=caller != seat)
        if before.kind == "human":
            vacate(services, draft, seat, after)
        elif after != before or seat in reserved_seats(game):
            draft.add(SeatChanged(seat, after))
            draft.settle()
        return None if caller == seat else caller, invites

    draft, (viewer, invites) = change(services, game_id, put)
    return Outcome(draft.game, viewer, draft.records), invites


def _require_power_over(game: Game, caller: int | None, seat: int, kind: str) -> None:
    """The caller is None for the game's app."""
    releasing = kind == game.seats[seat].kind == "open"
    if caller in (None, seat) or (releasing and game.host is None):  # with no host, every seat manages the invites
        return
    if caller != game.host:
        who = "the seat itself" if game.setup.host is None else "the seat itself or the host"
        raise Forbidden(f"Only {who} can change the {SEAT_NAMES[seat]} seat.")
    require_unfinished(game)
    if game.dealt and seat in game.seated and game.setup.app:
        raise Forbidden(f"After the deal, only {SEAT_NAMES[seat]} or the game's app can give that seat away.")
    if game.dealt and seat in game.present:
        raise Forbidden(f"{SEAT_NAMES[seat]} is at the table. After the deal the host changes only CPU and away seats.")


def _successor(game: Game, seat: int, kind: str, level: str | None, *, by_app: bool) -> Occupant:
    """Who is to have the seat. In an app's game no token chooses a level, even by opening a seat and filling it."""
    before = game.seats[seat]
    if game.setup.contest or (game.setup.app and not by_app):
        next_level = game.setup.level if kind == "open" else level or before.level
        if before.kind == "cpu" and next_level != before.level:
            who = "In a contest, nobody" if game.setup.contest else "Only the game's app"
            raise Forbidden(f"{who} can change the level of the CPU in the {SEAT_NAMES[seat]} seat.")
        level = None
    name = before.name if before.kind == kind else None
    return Occupant(kind, name, (level or before.level or game.setup.level) if kind == "cpu" else None)


def _change_invite(draft: Draft, seat: int, kind: str, *, by_another: bool) -> dict[int, str]:
    """Whoever loses a seat must not get it back with their old invite. One that nobody has used stays good."""
    game, before = draft.game, draft.game.seats[seat].kind
    if kind == "cpu" or before == "open":
        set_kept(draft, seat, False)
    if kind == "cpu" and before == "open":
        set_token(draft, seat, None)  # it counts as revoked, so no later invite leads to the seat's first guest
    if before == kind or (kind == "open" and before == "human" and has_unused_invite(game, seat)):
        return {}
    if kind == "open" and by_another:
        set_invite(draft, seat, code := new_code())
        return {seat: code}
    if seat not in game.access.used:
        set_invite(draft, seat, None)
    return {}
