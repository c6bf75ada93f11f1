"""Players' ratings in each pool, and what each rated game did to them."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from sqlalchemy import Column, Connection, Double, Index, Integer, SmallInteger, Table, func, select, tuple_

from engine.ranking.ratings import Change, Ranked, Rating, Record
from store.archive.schema import EXPORTED, Name, metadata, upsert

ratings = Table(
    "ratings",
    metadata,
    Column("app", Name, primary_key=True),
    Column("player", Name, primary_key=True),
    Column("pool", Name, primary_key=True),
    Column("mean", Double, nullable=False),
    Column("deviation", Double, nullable=False),
    Column("games", Integer, nullable=False),
    Column("wins", Integer, nullable=False),
    Column("sort_key", Integer, nullable=False),  # the leaderboard's score, negated so that the best come first
    Index("ix_ratings_leaderboard", "app", "pool", "sort_key", "player"),
    sqlite_with_rowid=False,
    info=EXPORTED | {"grows": "games"},
)

# How many players have each sort key. A rank is a sum over a few thousand of these, however many players there are.
rating_counts = Table(
    "rating_counts",
    metadata,
    Column("app", Name, primary_key=True),
    Column("pool", Name, primary_key=True),
    Column("sort_key", Integer, primary_key=True),
    Column("players", Integer, nullable=False),
    sqlite_with_rowid=False,
)

# A game that has rows here has been rated. They name no player, so an erasure leaves them alone.
# They also outlive a deleted game, so that it is not rated again if an import brings it back.
rating_changes = Table(
    "rating_changes",
    metadata,
    Column("game_id", Name, primary_key=True),
    Column("seat", SmallInteger, primary_key=True),
    Column("rating", Integer, nullable=False),
    Column("change", Integer, nullable=False),
    sqlite_with_rowid=False,
    info=EXPORTED,
)


def records_of(db: Connection, app: str, pool: str, players: Collection[str]) -> dict[str, Record]:
    """Of those players who have played in the pool."""
    query = select(ratings).where(ratings.c.app == app, ratings.c.pool == pool, ratings.c.player.in_(players))
    return {row.player: _record(row) for row in db.execute(query)}


def save_records(db: Connection, app: str, pool: str, old: Mapping[str, Record], new: Mapping[str, Record]) -> None:
    """`old` is what `records_of` gave for the same players, in the same transaction."""
    rows = [
        {"app": app, "pool": pool, "player": player, "games": games, "wins": wins, "sort_key": -rating.score}
        | rating._asdict()
        for player, (rating, games, wins) in new.items()
    ]
    insert = upsert(db, ratings)
    others = {column.name: insert.excluded[column.name] for column in ratings.c if not column.primary_key}
    db.execute(insert.on_conflict_do_update(index_elements=ratings.primary_key, set_=others), rows)
    moves = Counter(-record.rating.score for record in new.values())
    moves.subtract(-record.rating.score for record in old.values())
    _add_to_counts(db, [(app, pool, sort_key, players) for sort_key, players in moves.items()])


def erase_player(db: Connection, app: str, player: str) -> None:
    theirs = ratings.delete().where(ratings.c.app == app, ratings.c.player == player)
    if erased := db.execute(theirs.returning(ratings.c.pool, ratings.c.sort_key)).all():
        _add_to_counts(db, [(app, pool, sort_key, -1) for pool, sort_key in erased])


def _add_to_counts(db: Connection, rows: Sequence[tuple[str, str, int, int]]) -> None:
    insert = upsert(db, rating_counts)
    added = {"players": rating_counts.c.players + insert.excluded.players}
    statement = insert.on_conflict_do_update(index_elements=rating_counts.primary_key, set_=added)
    db.execute(statement, [dict(zip(rating_counts.c.keys(), row, strict=True)) for row in rows])


def recount(db: Connection) -> None:
    """For after rows have been put into `ratings` directly, as an import does."""
    keys = (ratings.c.app, ratings.c.pool, ratings.c.sort_key)
    db.execute(rating_counts.delete())
    db.execute(rating_counts.insert().from_select(rating_counts.c.keys(), select(*keys, func.count()).group_by(*keys)))


def leaderboard(db: Connection, app: str, pool: str, after: tuple[int, str] | None, limit: int) -> list[Ranked]:
    """Best first. `after` is the score and the player of the last row of the page before."""
    query = select(ratings).where(ratings.c.app == app, ratings.c.pool == pool)
    if after:
        query = query.where(tuple_(ratings.c.sort_key, ratings.c.player) > (-after[0], after[1]))
    rows = db.execute(query.order_by(ratings.c.sort_key, ratings.c.player).limit(limit)).all()
    if not rows:
        return []
    # A page can start in the middle of a tie. Past that tie, each rank follows from the row's position.
    keys = [row.sort_key for row in rows]
    first, past_the_tie, tied = _rank(db, app, pool, keys[0]), _rank(db, app, pool, keys[0] + 1), keys.count(keys[0])
    ranks = [first] * tied + [past_the_tie + keys.index(key) - tied for key in keys[tied:]]
    return [Ranked(row.player, pool, rank, _record(row)) for row, rank in zip(rows, ranks, strict=True)]


def ranks_of(db: Connection, app: str, player: str, pool: str | None) -> list[Ranked]:
    query = select(ratings).where(ratings.c.app == app, ratings.c.player == player)
    rows = db.execute(query.where(ratings.c.pool == pool) if pool else query.order_by(ratings.c.pool)).all()
    return [Ranked(player, row.pool, _rank(db, app, row.pool, row.sort_key), _record(row)) for row in rows]


def _rank(db: Connection, app: str, pool: str, sort_key: int) -> int:
    counts = rating_counts.c
    ahead = select(func.sum(counts.players)).where(counts.app == app, counts.pool == pool, counts.sort_key < sort_key)
    return 1 + (db.scalar(ahead) or 0)


def _record(row: Any) -> Record:
    return Record(Rating(row.mean, row.deviation), row.games, row.wins)


def changes_in(db: Connection, game_ids: Collection[str]) -> dict[str, dict[int, Change]]:
    """By game and seat, for those games that have been rated."""
    found: dict[str, dict[int, Change]] = {}
    for row in db.execute(select(rating_changes).where(rating_changes.c.game_id.in_(game_ids))):
        found.setdefault(row.game_id, {})[row.seat] = Change(row.rating, row.change)
    return found


def save_changes(db: Connection, game_id: str, changes: Mapping[int, Change]) -> None:
    rows = [{"game_id": game_id, "seat": seat, **change._asdict()} for seat, change in changes.items()]
    db.execute(rating_changes.insert(), rows)
