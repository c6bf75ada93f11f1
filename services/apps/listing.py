"""An app's games, a page at a time or as a stream of replays."""

import logging
from collections.abc import Iterator
from typing import NamedTuple

from engine.hosted.finished import FinishedHand, hands_in
from engine.hosted.game import Game
from schemas.apps import Cursor
from services.runtime.fairness import give_way
from services.runtime.wiring import Services
from store.errors import DamagedGame
from store.redis.app_games import ALL, Place

_logger = logging.getLogger(__name__)

_STREAMED_PAGE = 50


class Filters(NamedTuple):
    app: str
    player: str | None = None
    status: str | None = None
    updated_since: int = 0

    def admit(self, game: Game) -> bool:
        """A game can move on between the reading of the index and its own."""
        seated = self.player is None or self.player in game.app_data.players.values()
        return game.setup.app == self.app and self.status in (None, game.status) and seated


class Page(NamedTuple):
    games: list[Game]
    next_cursor: Cursor | None
    as_of: int


def page_of_games(services: Services, filters: Filters, limit: int, cursor: Cursor | None = None) -> Page:
    """A game that changes goes to the front, so later pages never repeat one. `as_of` finds those that they skip."""
    index = services.app_games
    as_of = cursor.as_of if cursor else index.clock()
    before = Place(cursor.stamp, cursor.game_id) if cursor else None
    places = index.page(filters.app, filters.player, filters.status or ALL, limit + 1, filters.updated_since, before)
    games = services.games.load_many([place.game_id for place in places[:limit]])
    following = Cursor(as_of, *places[limit - 1]) if places[limit:] else None
    return Page(list(filter(filters.admit, games)), following, as_of)


def replays(services: Services, filters: Filters) -> Iterator[tuple[Game, list[FinishedHand]]]:
    """Each game once, with its finished hands. Redis is asked at once, so that an outage fails the request."""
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
