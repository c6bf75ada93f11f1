"""Playing a finished game's table again."""

from engine.cards import seat_after
from engine.hosted.game import Access, Game, new_game, replace_at
from engine.hosted.host import choose_host
from engine.hosted.records import Occupant, Rematch
from engine.hosted.runs import Run
from engine.hosted.table import was_called_off
from services.errors import Forbidden, GameNotFinished
from services.hosting.drafts import Draft, also_change, change
from services.hosting.linked_runs import add_links
from services.hosting.moves import require_room_in_log
from services.hosting.tables import opening
from services.hosting.tokens import holds_seat, new_code, seat_of
from services.runtime.wiring import Services
from store.redis.keys import bucket_of

MAX_HOLDERS_ON_RECORD = 1000  # every request to a game of the run reads its renewals and departures


def rematch(services: Services, game_id: str, token: str | None, *, with_cpu_moves: bool = False) -> tuple[Game, int]:
    """The next game, and the caller's seat. Asking for it also accepts it."""

    def ask(draft: Draft) -> tuple[Draft, int]:
        old = draft.game
        seat = seat_of(old, token)
        if not old.setup.rematch:
            raise Forbidden("This game allows no rematch.")
        if old.status != "finished":
            raise GameNotFinished(f"Only a finished game has a rematch, and this one is {old.status}.")
        offered = also_change(services, draft, old.rematch_id) if old.rematch_id else None
        if offered is None or was_called_off(offered.game):
            return _offer(services, draft, seat, with_cpu_moves), seat
        if not holds_seat(offered.game, token):
            raise Forbidden("You no longer have a seat in this game's rematch.")
        if not offered.game.over:
            offered.set_away(seat, False)
        return offered, seat

    following, seat = change(services, game_id, ask)[1]
    return following.game, seat


def _offer(services: Services, draft: Draft, caller: int, with_cpu_moves: bool) -> Draft:
    """Drafts the new game, which is saved in the same step as the old game's event."""
    require_room_in_log(draft.game)
    new_id = _id_beside(draft.game.id)
    if draft.game.access.linked:
        add_links(draft, {new_id})
    else:
        _extend_run(services, draft, new_id)
    draft.add(Rematch(new_id))
    draft.others[new_id] = opening(_next_game(draft.game, new_id, caller), with_cpu_moves=with_cpu_moves)
    return draft.others[new_id]


def _id_beside(game_id: str) -> str:
    """A new id in the same bucket, since one script can change only one bucket on Redis Cluster."""
    return next(code for code in iter(new_code, None) if bucket_of(code) == bucket_of(game_id))


def _extend_run(services: Services, draft: Draft, new_id: str) -> None:
    old = draft.game
    run = old.run or Run()
    if len(run.renewals) + len(run.departures) >= MAX_HOLDERS_ON_RECORD:
        raise Forbidden("Too many people have come and gone in these rematches. Create a new game.")
    # There are others only if a game was deleted from the middle of the run, and its rematch is still in play.
    others = [game.id for game in services.games.load_many(run.unfinished) if not game.over]
    access = old.access._replace(run=old.access.run or old.id)
    draft.game = old._replace(access=access, run=run.with_new_game((*others, new_id)))


def _next_game(old: Game, new_id: str, caller: int) -> Game:
    """Whoever had left is still away. A seat that was given up after the end goes to a CPU."""
    seats = replace_at(old.seats, caller, old.seats[caller]._replace(away=False))
    app_data, tokens = old.app_data, old.access.tokens
    for seat in old.seated:
        if old.tokens[seat] is None:
            seats, tokens = (
                replace_at(seats, seat, Occupant("cpu", level=old.setup.level)),
                replace_at(tokens, seat, None),
            )
            app_data = app_data.seated(seat, old.version + 1, None)
    setup = old.setup._replace(
        created=old.updated, seats=seats, dealer=seat_after(old.hand.dealer), seed=None, start=None, reserved=()
    )
    awaited = tuple(seat for seat in old.seated if seat != caller and seats[seat].kind == "human")
    host = None if setup.host is None else choose_host(seats, old.host, awaited)
    setup = setup._replace(host=host, awaited=awaited, previous_id=old.id, arrival_seconds=0)
    number = old.run.latest if old.run else old.access.number + 1
    access = Access(new_code(), tokens, run=old.access.run, number=number)
    if old.access.linked:
        access = access._replace(linked=True, holders=old.access.holders)
    return new_game(new_id, setup, access)._replace(app_data=app_data.for_rematch(), run=old.run)
