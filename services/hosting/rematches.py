"""Playing a finished game's table again."""

from engine.cards import seat_after
from engine.hosted.clock import now
from engine.hosted.game import Access, Game, new_game, replace_at
from engine.hosted.host import choose_host
from engine.hosted.records import Occupant, Rematch
from services.errors import Forbidden, GameNotFinished
from services.hosting.drafts import Draft, change
from services.hosting.tables import open_table
from services.hosting.tokens import derived_code, new_code, seat_of
from services.runtime.wiring import Services


def rematch(services: Services, game_id: str, token: str | None, *, with_cpu_moves: bool = False) -> tuple[Game, int]:
    """The next game, and the caller's seat. Asking for it also accepts it."""
    unannounced: set[str] = set()

    def announce(draft: Draft) -> str:
        old = draft.game
        new_id = old.rematch_id or _next_id(old)
        while unannounced - {new_id}:  # the last attempt copied a token or a player that has since gone
            services.games.delete(unannounced.pop())
        seat = seat_of(old, token)
        if not old.setup.rematch:
            raise Forbidden("This game allows no rematch.")
        if old.status != "finished":
            raise GameNotFinished(f"Only a finished game has a rematch, and this one is {old.status}.")
        if old.rematch_id is None:
            unannounced.add(new_id)
            open_table(services, _next_game(old, new_id, seat), with_cpu_moves=with_cpu_moves)
            draft.add(Rematch(new_id))
        return new_id

    def sit_down(draft: Draft) -> int:
        seat = seat_of(draft.game, token)
        if not draft.game.over:
            draft.set_away(seat, False)
        return seat

    draft, seat = change(services, change(services, game_id, announce)[1], sit_down)
    return draft.game, seat


def _next_id(old: Game) -> str:
    """Callers who race, or retry after a fault, all make the same game, unless a token or a player goes in between."""
    revoked = old.access.revoked
    return derived_code(old.access, "rematch", *(revoked if any(revoked) else ()), *old.app_data.players.values())


def _next_game(old: Game, new_id: str, caller: int) -> Game:
    """Whoever had left is still away. A seat that was given up after the end goes to a CPU."""
    seats = replace_at(old.seats, caller, old.seats[caller]._replace(away=False))
    app_data = old.app_data
    for seat in old.seated:
        if old.access.tokens[seat] is None:
            seats = replace_at(seats, seat, Occupant("cpu", level=old.setup.level))
            app_data = app_data.seated(seat, old.version + 1, None)
    setup = old.setup._replace(
        created=now(), seats=seats, dealer=seat_after(old.hand.dealer), seed=None, start=None, reserved=()
    )
    awaited = tuple(seat for seat in old.seated if seat != caller and seats[seat].kind == "human")
    host = None if setup.host is None else choose_host(seats, old.host, awaited)
    setup = setup._replace(host=host, awaited=awaited, previous_id=old.id, arrival_seconds=0)
    access = Access(new_code(), old.access.tokens)
    return new_game(new_id, setup, access)._replace(app_data=app_data.for_rematch())
