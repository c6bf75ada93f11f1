"""Pages of archived games, in the same orders as Redis's indexes. Each status is one range of an index."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from sqlalchemy import BigInteger, CompoundSelect, Connection, Select, bindparam, select, union_all

from store.archive.games import STATUS_CODES, game_players, games, player_key
from store.redis.app_games import LAST_PLACE, Place


def of_app(
    db: Connection, app: str, player: str | None, statuses: Sequence[str], limit: int, since: int, before: Place | None
) -> list[Place]:
    """Most recently changed first, back to the millisecond `since`. A player's are all that hold their id."""
    stamp, game_id = before or LAST_PLACE
    whose = player_key(app, player) if player else app
    values = {"whose": whose, "since": since * 1000, "stamp": stamp, "id": game_id, "limit": limit}
    rows = db.execute(_app_query(player is not None, tuple(statuses)), values).all()
    return sorted(map(Place._make, rows), reverse=True)[:limit]


def public(db: Connection, kinds: Sequence[str], statuses: Sequence[str], before: str | None, limit: int) -> list[str]:
    """The listings that follow `before`, newest first."""
    newest_first = select(games.c.listing).order_by(games.c.listing.desc()).limit(limit)
    if before is not None:
        newest_first = newest_first.where(games.c.listing < before)
    ranges = [newest_first.filter_by(public_kind=kind, status=status) for kind in kinds for status in statuses]
    return sorted(db.scalars(_together(ranges)).all(), reverse=True)[:limit]


@cache
def _app_query(of_a_player: bool, statuses: tuple[str, ...]) -> CompoundSelect[Any]:
    index = game_players if of_a_player else games
    stamp, last_stamp = index.c.stamp, bindparam("stamp", type_=BigInteger)
    query = select(stamp, games.c.id).where(
        (game_players.c.player if of_a_player else games.c.app) == bindparam("whose"),
        stamp.between(bindparam("since", type_=BigInteger), last_stamp),
        (stamp < last_stamp) | (games.c.id < bindparam("id")),
    )
    if of_a_player:
        query = query.where(games.c.number == game_players.c.game)
    query = query.order_by(stamp.desc(), games.c.id.desc()).limit(bindparam("limit"))
    stored = [STATUS_CODES[status] if of_a_player else status for status in statuses]
    return _together([query.where(index.c.status == status) for status in stored])


def _together(queries: Sequence[Select[*tuple[Any, ...]]]) -> CompoundSelect[Any]:
    return union_all(*(select(query.subquery()) for query in queries))
