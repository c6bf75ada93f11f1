"""An app's games, a page at a time or as a stream of replays."""

import logging
from collections.abc import Iterator
from typing import NamedTuple

from engine.hosted.finished import FinishedHand, hands_in
from engine.hosted.game import Game
from engine.hosted.results import player_at_first_deal, quitters
from schemas.apps import Cursor
from services.apps import index
from services.runtime.fairness import give_way
from services.runtime.wiring import Services
from store.errors import DamagedGame
from store.redis.app_games import Place

_logger = logging.getLogger(__name__)

_STREAMED_PAGE = 50
_READS_A_PAGE = 10  # a page costs at most this many reads, however many games are passed over
_PLACES_A_READ = 101
_WITH_A_TURN = ("active", "paused")


class Filters(NamedTuple):
    app: str
    player: str | None = None
    status: str | None = None
    updated_since: int = 0
    former: bool = False
    turn: str | None = None  # a player

    @property
    def search(self) -> index.Search:
        """It finds every game that `admit` would, and may find others."""
        statuses = (self.status,) if self.status else _WITH_A_TURN if self.turn else ()
        return index.Search(self.app, self.turn or self.player, statuses, self.updated_since)

    def admit(self, game: Game) -> bool:
        to_move = self.turn is None or (game.turn is not None and game.app_data.players.get(game.turn) == self.turn)
        return game.setup.app == self.app and self.status in (None, game.status) and to_move and self._has_player(game)

    def _has_player(self, game: Game) -> bool:
        found = game.app_data.everyone if self.former else game.app_data.players.values()
        if self.player is None or self.player in found:
            return True
        return any(player_at_first_deal(game, seat) == self.player for seat in quitters(game))


class Page(NamedTuple):
    games: list[Game]
    next_cursor: Cursor | None
    as_of: int


def page_of_games(services: Services, filters: Filters, limit: int, cursor: Cursor | None = None) -> Page:
    """A game that changes goes to the front, so later pages never repeat one. `as_of` finds those that they skip."""
    as_of = cursor.as_of if cursor else services.app_games.clock()
    before = Place(cursor.stamp, cursor.game_id) if cursor else None
    found: dict[str, tuple[Place, Game]] = {}
    wanted = limit + 1  # one more than is shown, to tell whether another page follows
    for _ in range(_READS_A_PAGE):
        places = index.places(services, filters.search, wanted, before)
        place_of = {place.game_id: place for place in index.current(services, places)}
        for game in filter(filters.admit, services.games.load_many(list(place_of))):
            found.setdefault(game.id, (place_of[game.id], game))
        before = places[-1] if len(places) == wanted else None
        if before is None or len(found) > limit:
            break
        wanted = _PLACES_A_READ
        give_way()
    shown = list(found.values())[:limit]
    last = shown[-1][0] if len(found) > limit else before
    return Page([game for _, game in shown], Cursor(as_of, *last) if last else None, as_of)


def replays(services: Services, filters: Filters) -> Iterator[tuple[Game, list[FinishedHand]]]:
    """Each game once, with its finished hands. The first page is read at once, so that an outage fails the request."""
    return _with_hands(services, _every_game(services, filters, page_of_games(services, filters, _STREAMED_PAGE)))


def _every_game(services: Services, filters: Filters, page: Page) -> Iterator[Game]:
    """Goes round again for the games that went to the front before they were reached."""
    started, seen, seen_before_round = page.as_of, set[str](), -1
    while True:
        for game in page.games:
            # Games created since the start are left out of later rounds, or a busy app's stream would never end.
            if game.id not in seen and (seen_before_round < 0 or game.setup.created <= started):
                seen.add(game.id)
                yield game
        if page.next_cursor is None:
            if len(seen) == seen_before_round:
                return
            filters = filters._replace(updated_since=max(page.as_of, filters.updated_since))
            seen_before_round = len(seen)
        give_way()
        page = page_of_games(services, filters, _STREAMED_PAGE, page.next_cursor)


def _with_hands(services: Services, games: Iterator[Game]) -> Iterator[tuple[Game, list[FinishedHand]]]:
    for listed in games:
        try:
            # Read again, since a slow reader may have held the page while the game was deleted or a player erased.
            if game := services.games.load(listed.id):
                hands = []
                for hand in hands_in(game, services.games.all_records(game)):
                    hands.append(hand)
                    give_way()
                if len(hands) == game.hands_finished:
                    yield game, hands
        except DamagedGame as error:
            _logger.error("A damaged game is left out of an app's replays: %s", error, extra={"game": listed.id})
