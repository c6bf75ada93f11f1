"""What each game that is over added to each of its players' figures. A player's figures are the sum of their rows."""

from collections.abc import Mapping, Sequence

from sqlalchemy import BigInteger, Column, Connection, Integer, LargeBinary, SmallInteger, Table, func, select, tuple_

from engine.arena import Tally
from engine.hosted.figures import Figures, OwnCounts
from engine.hosted.game import Game
from store.archive.games import game_players, games, player_key
from store.archive.schema import Name, metadata, upsert

_OF_THE_SIDE = (
    *("games", "wins", "hands", "lone_hands", "points", "bags"),
    *("contracts", "contracts_made", "nils", "nils_made"),
)
_OWN = tuple(f"own_{name}" for name in OwnCounts._fields)
_COUNTS = (*_OF_THE_SIDE, *_OWN, "quits")

# Numbers come before text, or PostgreSQL would pad each row. A null would lengthen its header.
results = Table(
    "results",
    metadata,
    Column("ended", BigInteger, nullable=False),
    *(Column(name, Integer if name == "points" else SmallInteger, nullable=False) for name in _COUNTS),
    Column("player", LargeBinary, primary_key=True),  # as `player_key` gives it
    Column("game_id", Name, primary_key=True),
    Column("pool", Name, nullable=False),  # empty for a game that is not rated
    sqlite_with_rowid=False,
)

_SUMS = select(*(func.coalesce(func.sum(results.c[name]), 0) for name in _COUNTS))


def rows_of(game: Game, ended: int, figures: Mapping[str, Figures]) -> list[dict[str, object]]:
    app, pool = game.setup.app or "", game.setup.pool or ""
    return [
        {"player": player_key(app, player), "game_id": game.id, "pool": pool, "ended": ended}
        | dict(zip(_COUNTS, (*(getattr(side, name) for name in _OF_THE_SIDE), *own, quits), strict=True))
        for player, (side, own, quits) in figures.items()
    ]


def add(db: Connection, rows: Sequence[dict[str, object]]) -> None:
    """A game that expired, and has been imported again, has its rows already."""
    if rows:
        db.execute(upsert(db, results).on_conflict_do_nothing(), rows)


def remove(db: Connection, game_ids: Sequence[str]) -> None:
    """Call it while the games are still stored, since their rows are found through their players."""
    keys = select(game_players.c.player, games.c.id).where(games.c.number == game_players.c.game)
    key = tuple_(results.c.player, results.c.game_id)
    db.execute(results.delete().where(key.in_(keys.where(games.c.id.in_(game_ids)))))


def erase_player(db: Connection, app: str, player: str) -> None:
    db.execute(results.delete().filter_by(player=player_key(app, player)))


def total(db: Connection, app: str, player: str, pool: str | None, since: int | None) -> Figures:
    query = _SUMS.where(results.c.player == player_key(app, player))
    if pool is not None:
        query = query.where(results.c.pool == pool)
    if since is not None:
        query = query.where(results.c.ended >= since)
    sums = dict(zip(_COUNTS, db.execute(query).one(), strict=True))
    side = Tally(**{name: sums[name] for name in _OF_THE_SIDE})
    return Figures(side, OwnCounts(*(sums[name] for name in _OWN)), sums["quits"])
