"""Creating and listing hosted games."""

from collections.abc import Callable
from functools import reduce
from typing import NamedTuple

from engine.hosted.clock import now
from engine.hosted.fair_deals import new_chain
from engine.hosted.game import Access, Game, evolve, new_game
from engine.hosted.hands import start_from
from engine.hosted.records import Occupant, Setup, Status
from engine.hosted.table import is_deserted, is_joinable, is_ready_to_deal
from engine.rules import DEFAULT_RULES
from schemas.base import Json
from services.apps import powers
from services.hosting.drafts import Draft, save
from services.hosting.invites import admits_strangers, keeping_invited_seats
from services.hosting.repeats import Codes, RepeatKey, store_once
from services.hosting.tokens import new_code, with_codes
from services.hosting.turns import play_quick_turns
from services.ranking.pools import require_pool
from services.runtime.wiring import Services
from store.redis.listings import listing_of

_TAKEN_AS_GIVEN = (
    *("dealer", "level", "seed", "turn_seconds", "hints", "public"),
    *("undo", "host", "patience_seconds", "animation_seconds", "reserved", "rematch", "pool"),
)
_READS_A_PAGE = 5  # a page of the list costs at most this many reads, however many games are passed over
_LISTINGS_A_READ = 100


class Created(NamedTuple):
    game: Game
    tokens: dict[int, str]
    invites: dict[int, str]


def create_game(
    services: Services,
    options: Json,
    app: str | None = None,
    key: RepeatKey | None = None,
    opener: Callable[..., Game | None] | None = None,
) -> Created:
    """`options` is a loaded `schemas.new_games.NewGameRequest`. An `opener` is called in place of `open_table`."""
    setup, app_data = _setup(options, app), powers.new_app_data(app, options)
    if setup.pool:
        require_pool(services, app, setup.pool)

    def codes_for(kind: str, codes: Codes) -> dict[int, str]:
        return {seat: codes.code(kind, seat) for seat, occupant in enumerate(setup.seats) if occupant.kind == kind}

    def store(codes: Codes) -> Game | None:
        tokens, invites = (with_codes((None,) * 4, codes_for(kind, codes)) for kind in ("human", "open"))
        game = new_game(codes.game_id, setup, Access(new_code(), tokens, invites))._replace(app_data=app_data)
        if options["keeps_invited"]:
            game = keeping_invited_seats(game)
        return (opener or open_table)(services, game, with_cpu_moves=bool(options["wait"]))

    game, codes, repeated = store_once(services, key, options | {"wait": None}, store)
    if repeated and not options["wait"]:
        game = _as_created(services, game)
    return Created(game, codes_for("human", codes), codes_for("open", codes))


def _setup(options: Json, app: str | None) -> Setup:
    seats = tuple(
        Occupant(choice, name) if choice in ("human", "open") else Occupant("cpu", name, choice)
        for choice, name in zip(options["seats"], map(options["names"].get, range(4)), strict=True)
    )
    start = start_from(options["position"]) if "position" in options else None
    chosen = {name: options[name] for name in _TAKEN_AS_GIVEN}
    return Setup(now(), options.get("rules", DEFAULT_RULES), seats, start=start, app=app, **chosen)


def opening(new: Game, *, with_cpu_moves: bool = False) -> Draft:
    """The first save of a new game. It fixes the game's shuffles, and deals if nobody is missing."""
    if new.setup.contest is None:  # an entry has its contest's deals
        new = new._replace(setup=new.setup._replace(deals=None if new.setup.seeded else new_chain()))
    draft = _dealt_if_full(new)
    if with_cpu_moves:
        play_quick_turns(draft)
    return draft


def _dealt_if_full(new: Game) -> Draft:
    draft = Draft(new)
    if is_ready_to_deal(new):
        draft.deal()
    return draft


def open_table(services: Services, game: Game, *, with_cpu_moves: bool = False) -> Game | None:
    """Stores a new game. Stores nothing, and returns None, if the id is taken."""
    draft = opening(game, with_cpu_moves=with_cpu_moves)
    return draft.game if save(services, draft) else None


def _as_created(services: Services, game: Game) -> Game:
    blank = new_game(game.id, game.setup, game.access)._replace(run=game.run)
    return reduce(evolve, services.games.records(game, 0, len(_dealt_if_full(blank).records)), blank)


def list_games(
    services: Services,
    status: Status | None,
    cursor: str | None,
    limit: int,
    variants: bool = False,
    joinable: bool = False,
    app: str | None = None,
) -> tuple[list[Game], str | None]:
    """A page of public games, newest first, and the cursor of the next page if there may be one."""
    status = status or ("waiting" if joinable else None)
    page: list[Game] = []
    wanted = limit + 1
    for _ in range(_READS_A_PAGE):
        listings = services.games.public(status, cursor, wanted, variants)
        for game in services.games.load_listed(listings):
            shown = is_joinable(game, now()) and admits_strangers(game, app) if joinable else not is_deserted(game)
            if shown and status in (None, game.status):  # a game may have moved on between the two reads
                page.append(game)
        if len(page) > limit:
            return page[:limit], listing_of(page[limit - 1])
        if len(listings) < wanted:
            return page, None
        cursor, wanted = listings[-1], _LISTINGS_A_READ
    return page, cursor
