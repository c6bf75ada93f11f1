"""What each game that is over added to each of its players' figures. A player's figures are the sum of their rows."""

from collections.abc import Mapping, Sequence

from sqlalchemy import BigInteger, Column, Connection, Index, Integer, Table, func, select

from engine.arena import Tally
from engine.hosted.figures import Figures, OwnCounts
from engine.hosted.game import Game
from store.archive.schema import Name, metadata

_OF_THE_SIDE = (
    *("games", "wins", "hands", "lone_hands", "points", "bags"),
    *("contracts", "contracts_made", "nils", "nils_made"),
)
_OWN = tuple(f"own_{name}" for name in OwnCounts._fields)
_COUNTS = (*_OF_THE_SIDE, *_OWN, "quits")

results = Table(
    "results",
    metadata,
    Column("game_id", Name, primary_key=True),
    Column("player", Name, primary_key=True),
    Column("app", Name, nullable=False),
    Column("pool", Name),
    Column("ended", BigInteger, nullable=False),
    *(Column(name, Integer, nullable=False) for name in _COUNTS),
    Index("ix_results_player", "app", "player"),
    sqlite_with_rowid=False,
)

_SUMS = select(*(func.coalesce(func.sum(results.c[name]), 0) for name in _COUNTS))


def rows_of(game: Game, ended: int, figures: Mapping[str, Figures]) -> list[dict[str, object]]:
    return [
        {"game_id": game.id, "player": player, "app": game.setup.app, "pool": game.setup.pool, "ended": ended}
        | dict(zip(_COUNTS, (*(getattr(side, name) for name in _OF_THE_SIDE), *own, quits), strict=True))
        for player, (side, own, quits) in figures.items()
    ]


def replace(db: Connection, game_ids: Sequence[str], rows: Sequence[dict[str, object]] = ()) -> None:
    """Afterwards, those games have these rows and no others."""
    db.execute(results.delete().where(results.c.game_id.in_(game_ids)))
    if rows:
        db.execute(results.insert(), rows)


def erase_player(db: Connection, app: str, player: str) -> None:
    db.execute(results.delete().filter_by(app=app, player=player))


def total(db: Connection, app: str, player: str, pool: str | None, since: int | None) -> Figures:
    query = _SUMS.where(results.c.app == app, results.c.player == player)
    if pool is not None:
        query = query.where(results.c.pool == pool)
    if since is not None:
        query = query.where(results.c.ended >= since)
    sums = dict(zip(_COUNTS, db.execute(query).one(), strict=True))
    side = Tally(**{name: sums[name] for name in _OF_THE_SIDE})
    return Figures(side, OwnCounts(*(sums[name] for name in _OWN)), sums["quits"])
