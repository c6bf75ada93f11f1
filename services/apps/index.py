"""Finds an app's games in both stores, in the order of their latest changes."""

from typing import NamedTuple

from services.runtime.wiring import Services
from store.archive import listings
from store.archived_games import ARCHIVED_STATUSES
from store.redis.app_games import ALL, FORMER, LAST_PLACE, Place


class Search(NamedTuple):
    app: str
    player: str | None = None
    statuses: tuple[str, ...] = ()  # none means all
    since: int = 0  # in milliseconds


def places(services: Services, search: Search, limit: int, before: Place | None) -> list[Place]:
    """The next games after `before`. A player's include those that they left, whatever their status.

    The archive may give a game at a place from which it has since moved to the front: see `current`. Redis is asked
    first, so a game that leaves it meanwhile is found in one store or the other.
    """
    app, player, statuses, since = search
    since = min(max(since, 0), LAST_PLACE.stamp // 1000)
    found = set()
    for section in (*(statuses or [ALL]), *([FORMER] if player else [])):
        found.update(services.app_games.page(app, player, section, limit, since, before))
    if archived := [status for status in ARCHIVED_STATUSES if status in (statuses or ARCHIVED_STATUSES)]:
        with services.archive.reading() as db:
            found.update(listings.of_app(db, app, player, archived, limit, since, before))
    return sorted(found, reverse=True)[:limit]


def current(services: Services, found: list[Place]) -> list[Place]:
    """Leaves out the places that games no longer have, and so gives no game twice."""
    in_redis = services.app_games.stamps([place.game_id for place in found])
    newest = {game_id: stamp for stamp, game_id in reversed(found)} | in_redis
    return [place for place in found if newest[place.game_id] == place.stamp]
