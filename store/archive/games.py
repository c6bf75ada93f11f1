"""Whole games, with the columns by which they are listed."""

import zlib
from base64 import b64decode, b64encode
from collections.abc import Sequence
from hashlib import sha256
from typing import Any, NamedTuple

import orjson
from sqlalchemy import (
    BigInteger,
    Column,
    Connection,
    Index,
    Integer,
    LargeBinary,
    SmallInteger,
    Table,
    bindparam,
    null,
    select,
    text,
)

from engine.hosted.game import Game
from store.archive import runs
from store.archive.packing import pack, unpack
from store.archive.schema import Name, metadata
from store.game_copy import GameCopy
from store.redis.listings import LISTED_KINDS, listing_of

# A status goes into `game_players` as its place here, so new ones go at the end.
STATUS_CODES = {status: code for code, status in enumerate(("active", "finished", "abandoned", "waiting", "paused"))}

# PostgreSQL stores a long value in chunks of this size, four to a page. A shorter last chunk would leave no room for
# a fourth, and waste up to a quarter of each page, so the bytes past the last whole chunk have a column of their own.
_TOAST_CHUNK = 1996


def _only_where(column: str) -> dict[str, Any]:
    return dict.fromkeys(("sqlite_where", "postgresql_where"), text(f"{column} IS NOT NULL"))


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
    Column("run", Name),  # the id of its run of rematches
    Column("content", LargeBinary, nullable=False),  # its snapshot and its log, as `pack` gives them
    Column("content_end", LargeBinary, nullable=False),  # the rest of those bytes: see _TOAST_CHUNK
    Column("review", LargeBinary),
    Index("ix_games_app", "app", "status", "stamp", **_only_where("app")),
    Index("ix_games_run", "run", **_only_where("run")),
    Index("ix_games_public", "public_kind", "status", "listing", **_only_where("public_kind")),
)

# Every player whose id a game holds. The game's columns are repeated, so that a page is one range of the index.
# It has no primary key, since an index of the game alone is a third of the size: PostgreSQL stores each value once.
game_players = Table(
    "game_players",
    metadata,
    Column("game", BigInteger, nullable=False, index=True),
    Column("stamp", BigInteger, nullable=False),
    Column("status", SmallInteger, nullable=False),  # one of STATUS_CODES
    Column("player", LargeBinary, nullable=False),  # as `player_key` gives it
    Index("ix_game_players_player", "player", "status", "stamp"),
)

_GIVEN = games.c.id.in_(bindparam("ids", expanding=True))
_COPIES = {
    with_review: select(games.c.id, games.c.stamp, games.c.content, games.c.content_end, review).where(_GIVEN)
    for with_review, review in ((True, games.c.review), (False, null()))
}


class Written(NamedTuple):
    game: Game
    copy: GameCopy


def player_key(app: str, player: str) -> bytes:
    """A game has a dozen index entries for its players, and this is a third as long as a typical id."""
    return sha256(f"{app} {player}".encode()).digest()[:12]


def copies(db: Connection, ids: Sequence[str], *, with_review: bool) -> dict[str, GameCopy]:
    """A row that cannot be unpacked gives a copy with nothing in it, which readers take for a damaged game."""
    rows = db.execute(_COPIES[with_review], {"ids": ids}).all() if ids else []
    return {game_id: _unpacked(stamp, content + end, review) for game_id, stamp, content, end, review in rows}


def write(db: Connection, batch: Sequence[Written]) -> None:
    """Stores these games, in place of any earlier copies."""
    ids = [each.game.id for each in batch]
    _remove_rows(db, ids)
    db.execute(games.insert(), list(map(_row, batch)))
    numbered = db.execute(select(games.c.id, games.c.number, games.c.stamp).where(_GIVEN), {"ids": ids})
    stored = {game_id: {"game": number, "stamp": stamp} for game_id, number, stamp in numbered.all()}
    players = [
        stored[game.id] | {"player": player_key(game.setup.app or "", player), "status": STATUS_CODES[game.status]}
        for game, _ in batch
        for player in game.app_data.everyone
    ]
    if players:
        db.execute(game_players.insert(), players)


def remove(db: Connection, ids: Sequence[str]) -> None:
    run_ids = set(db.scalars(select(games.c.run).where(_GIVEN, games.c.run.is_not(None)), {"ids": ids}))
    _remove_rows(db, ids)
    runs.remove_unused(db, run_ids)


def _remove_rows(db: Connection, ids: Sequence[str]) -> None:
    db.execute(game_players.delete().where(game_players.c.game.in_(select(games.c.number).where(_GIVEN))), {"ids": ids})
    db.execute(games.delete().where(_GIVEN), {"ids": ids})


def ids_after(db: Connection, last: str, limit: int) -> Sequence[str]:
    return db.scalars(select(games.c.id).where(games.c.id > last).order_by(games.c.id).limit(limit)).all()


def untouched(db: Connection, since: int, skip: int, limit: int) -> Sequence[str]:
    oldest_first = select(games.c.id).where(games.c.updated <= since).order_by(games.c.updated)
    return db.scalars(oldest_first.offset(skip).limit(limit)).all()


def _row(written: Written) -> dict[str, object]:
    game, copy = written
    setup = game.setup
    review = {name.decode(): b64encode(value).decode() for name, value in copy.review.items()}
    content = pack(copy.snapshot, copy.log)
    whole_chunks = len(content) - len(content) % _TOAST_CHUNK
    return {
        "id": game.id,
        "status": game.status,
        "updated": game.updated,
        "app": setup.app,
        "stamp": (copy.stamp or game.updated * 1000) if setup.app else None,
        "public_kind": LISTED_KINDS[setup.rules.is_variant] if setup.public else None,
        "listing": listing_of(game) if setup.public else None,
        "run": game.access.run,
        "content": content[:whole_chunks],
        "content_end": content[whole_chunks:],
        "review": zlib.compress(orjson.dumps(review)) if review else None,
    }


def _unpacked(stamp: int | None, content: bytes, packed_review: bytes | None) -> GameCopy:
    snapshot, log = unpack(content)
    try:
        review = orjson.loads(zlib.decompress(packed_review)) if packed_review else {}
    except zlib.error:  # it can be asked for again
        review = {}
    return GameCopy(snapshot, log, stamp, {name.encode(): b64decode(value) for name, value in review.items()})
