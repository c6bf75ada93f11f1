"""Contests with their secrets, who has entered each, and the scores of the entries that are over."""

from collections.abc import Collection, Mapping, Sequence

import orjson
from sqlalchemy import BigInteger, Boolean, Column, Connection, Index, SmallInteger, Table, Text, func, select

from engine.ranking.contests import Contest, Score
from store.archive.schema import EXPORTED, Name, metadata
from store.fields import dumps, read

contests = Table(
    "contests",
    metadata,
    Column("id", Name, primary_key=True),
    Column("app", Name, nullable=False),
    Column("closes_at", BigInteger, nullable=False),
    Column("fields", Text, nullable=False),  # the whole Contest, as `store.fields` writes it
    Index("ix_contests_open", "app", "closes_at"),
    info=EXPORTED,
)

# A row outlives its game, since whoever has seen the deals must not enter again. Only erasing the player removes it.
entrants = Table(
    "contest_entrants",
    metadata,
    Column("contest", Name, primary_key=True),
    Column("player", Name, primary_key=True),
    Column("app", Name, nullable=False),
    Column("game_id", Name, nullable=False, index=True),
    Column("seat", SmallInteger, nullable=False),
    Index("ix_contest_entrants_player", "app", "player"),
    info=EXPORTED,
)

scores = Table(
    "contest_scores",
    metadata,
    Column("game_id", Name, primary_key=True),
    Column("side", SmallInteger, primary_key=True),
    Column("contest", Name, nullable=False, index=True),
    Column("margins", Text, nullable=False),  # a JSON array
    Column("quit", Boolean, nullable=False),
    info=EXPORTED,
)


def add(db: Connection, contest: Contest) -> None:
    row = {"id": contest.id, "app": contest.app, "closes_at": contest.closes_at, "fields": dumps(contest).decode()}
    db.execute(contests.insert(), row)


def find(db: Connection, app: str, contest_id: str) -> Contest | None:
    fields = db.scalar(select(contests.c.fields).where(contests.c.id == contest_id, contests.c.app == app))
    return None if fields is None else read(Contest, orjson.loads(fields))


def count_open(db: Connection, app: str, at: int) -> int:
    return db.scalar(select(func.count()).where(contests.c.app == app, contests.c.closes_at > at)) or 0


def count_entrants(db: Connection, contest_id: str) -> int:
    return db.scalar(select(func.count()).where(entrants.c.contest == contest_id)) or 0


def entries_of(db: Connection, contest_id: str, players: Collection[str]) -> dict[str, str]:
    """The id of each one's game, for those of the players who have entered."""
    theirs = (entrants.c.contest == contest_id) & entrants.c.player.in_(players)
    return {row.player: row.game_id for row in db.execute(select(entrants).where(theirs))}


def entries_among(db: Connection, contest_id: str, game_ids: Collection[str]) -> list[str]:
    among = (entrants.c.contest == contest_id) & entrants.c.game_id.in_(game_ids)
    return list(db.scalars(select(entrants.c.game_id).where(among).distinct()))


def set_entrants(db: Connection, app: str, contest_id: str, game_id: str, players: Mapping[int, str]) -> None:
    """`players` is by seat, and replaces any that the game had."""
    db.execute(entrants.delete().where(entrants.c.game_id == game_id))
    entry = {"contest": contest_id, "app": app, "game_id": game_id}
    if players:
        db.execute(entrants.insert(), [entry | {"seat": seat, "player": player} for seat, player in players.items()])


def players_by_seat(db: Connection, contest_id: str) -> dict[tuple[str, int], str]:
    """By game id and seat."""
    rows = db.execute(
        select(entrants.c.game_id, entrants.c.seat, entrants.c.player).where(entrants.c.contest == contest_id)
    )
    return {(game_id, seat): player for game_id, seat, player in rows}


def erase_player(db: Connection, app: str, player: str) -> None:
    db.execute(entrants.delete().where(entrants.c.app == app, entrants.c.player == player))


def is_scored(db: Connection, game_id: str) -> bool:
    return db.scalar(select(scores.c.side).where(scores.c.game_id == game_id).limit(1)) is not None


def add_scores(db: Connection, contest_id: str, added: Sequence[Score]) -> None:
    for score in added:
        row = score._asdict() | {"contest": contest_id, "margins": orjson.dumps(score.margins).decode()}
        db.execute(scores.insert(), row)


def scores_in(db: Connection, contest_id: str) -> list[Score]:
    rows = db.execute(select(*(scores.c[name] for name in Score._fields)).where(scores.c.contest == contest_id))
    return [Score(game_id, side, orjson.loads(margins), quit) for game_id, side, margins, quit in rows]


def remove_scores(db: Connection, game_ids: Sequence[str]) -> None:
    db.execute(scores.delete().where(scores.c.game_id.in_(game_ids)))
