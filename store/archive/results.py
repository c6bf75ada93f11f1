"""Each player's result in each game that is over, from which their figures are summed."""

from sqlalchemy import BigInteger, Column, Index, SmallInteger, Table

from store.archive.schema import Name, metadata

results = Table(
    "results",
    metadata,
    Column("game_id", Name, primary_key=True),
    Column("seat", SmallInteger, primary_key=True),
    Column("app", Name, nullable=False),
    Column("player", Name, nullable=False),
    Column("pool", Name),
    Column("ended", BigInteger, nullable=False),
    Index("ix_results_player", "app", "player", "ended"),
    sqlite_with_rowid=False,
)
