"""Whole games, and the columns by which they are listed."""

from sqlalchemy import BigInteger, Column, Index, Integer, LargeBinary, Table, text

from store.archive.schema import Name, metadata

games = Table(
    "games",
    metadata,
    Column("number", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),  # shorter than the id
    Column("id", Name, nullable=False, unique=True),
    Column("status", Name, nullable=False),
    Column("updated", BigInteger, nullable=False, index=True),  # the time of its last event
    Column("app", Name),
    Column("stamp", BigInteger),  # its place in its app's listing
    Column("public_kind", Name),  # which of the public listings it is in, if any
    Column("listing", Name),  # its place there
    Column("content", LargeBinary, nullable=False),  # its snapshot and its log
    Column("review", LargeBinary),
)
for _name, _columns in {"app": ("app", "stamp"), "public": ("public_kind", "listing")}.items():
    _listed = dict.fromkeys(("sqlite_where", "postgresql_where"), text(f"{_columns[0]} IS NOT NULL"))
    Index(f"ix_games_{_name}", games.c[_columns[0]], games.c.status, games.c[_columns[1]], **_listed)  # type: ignore[arg-type]

# Every player whose id a game holds.
game_players = Table(
    "game_players",
    metadata,
    Column("game", BigInteger, primary_key=True),
    Column("player", Name, primary_key=True),
    Column("app", Name, nullable=False),
    Column("status", Name, nullable=False),
    Column("stamp", BigInteger, nullable=False),
    Index("ix_game_players_player", "app", "player", "status", "stamp"),
    sqlite_with_rowid=False,
)
