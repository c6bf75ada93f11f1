"""Stored games for the archive's benchmarks, made much faster than they could be played."""

import random
import sqlite3
import uuid
from contextlib import closing
from pathlib import Path

from engine.hosted.app_data import AppData, Seating
from engine.hosted.clock import now
from engine.hosted.fair_deals import new_chain
from engine.hosted.game import Access, Game, new_game
from engine.hosted.records import Occupant, Record, Setup
from engine.rules import Rules
from services.hosting.drafts import Draft
from services.hosting.tokens import hash_code, new_code
from services.runtime.wiring import Services
from store.archive.games import STATUS_CODES
from store.archive.results import results

APP = "studio"
DAY_MS = 86_400_000

_THINKING_MS = range(400, 6000, 10)
_GAMES_A_PLAYER = 40
_SCATTER = 2_654_435_761  # spreads the players' keys, as their digests would be


def played_game(hands: int, days_ago: float, seed: int = 0) -> tuple[Game, list[Record]]:
    """Four named people bid 3 and play random cards. They take uneven times, since those are much of a log's size."""
    chance = random.Random(seed)
    seats = tuple(Occupant("human", name) for name in ("Ada", "Bartholomew", "Chidi", "Dolores"))
    created = (now() - int(days_ago * DAY_MS)) // 10 * 10
    setup = Setup(created, Rules(target_score=5000, max_hands=hands), seats, 0, app=APP, deals=new_chain())
    draft = Draft(new_game(new_code(), setup, Access(new_code(), tuple(hash_code(new_code()) for _ in seats))))
    draft.at = created
    draft.deal()
    while not draft.game.over:
        draft.at += chance.choice(_THINKING_MS)
        actions = draft.game.hand.legal_actions() or []
        draft.move(actions[3] if draft.game.hand.bidding else chance.choice(actions))
        draft.deal_if_needed()
    return draft.game._replace(revision=1), draft.records


def store_copy(services: Services, model: tuple[Game, list[Record]], players: list[str] | None = None) -> str:
    """Puts it in Redis under a new id, which it returns. Unless players are given, each is a new UUID."""
    game, records = model
    seatings = (Seating(seat, 0, player) for seat, player in enumerate(players or [str(uuid.uuid4()) for _ in "NESW"]))
    game = game._replace(id=new_code(), app_data=AppData(tuple(seatings)))
    services.games.restore(game, records, None, None)
    return game.id


def add_filler(file: Path, count: int, first: int, last: int) -> None:
    """Adds four-player games of the app to an SQLite archive, with times spread from `first` to `last`.

    They have every row and index entry that a real game has, but no log.
    """
    counts = [column.name for column in results.c if column.name not in ("player", "game_id", "pool", "ended")]
    tables = max(count // _GAMES_A_PLAYER, 1)
    with closing(sqlite3.connect(file, isolation_level=None)) as db:
        ours = "tbl_name IN ('games', 'game_players', 'results')"
        query = f"SELECT name, sql FROM sqlite_master WHERE type = 'index' AND sql != '' AND {ours}"
        indexes = dict(db.execute(query))
        db.executescript(f"""
            PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -200000;
            {"".join(f"DROP INDEX {name};" for name in indexes)}

            WITH RECURSIVE each(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM each WHERE n + 1 < {count}),
                timed AS (SELECT n, {first} + n * {last - first} / {count} AS at FROM each)
            INSERT INTO games (id, status, updated, app, stamp, content, content_end)
            SELECT printf('filler%018d', n), 'finished', at, '{APP}', 1000 * at, x'', x'' FROM timed;

            CREATE TEMP VIEW seats AS
            SELECT games.*,
                CAST(printf('%012x', (4 * (number % {tables}) + column1) * {_SCATTER} % (1 << 48)) AS BLOB) AS player
            FROM games CROSS JOIN (VALUES (0), (1), (2), (3)) WHERE content_end = x'' AND content = x'';

            INSERT INTO game_players (game, player, status, stamp)
            SELECT number, player, {STATUS_CODES["finished"]}, stamp FROM seats;

            INSERT INTO results (game_id, player, pool, ended, {", ".join(counts)})
            SELECT id, player, '', updated, {", ".join("1" for _ in counts)} FROM seats ORDER BY player, id;

            {";".join(indexes.values())};
            PRAGMA journal_mode = WAL;
        """)
