"""Completes a snapshot in an old format from its log, and stores it again so that this happens only once."""

from contextlib import suppress

from engine.errors import IllegalAction
from engine.hosted.game import Game
from store.codec import decode_records
from store.errors import DamagedGame, StorageRefused
from store.old_formats import lacks_attendance, with_attendance
from store.redis.connections import Database
from store.redis.keys import game_key
from store.redis.scripts import script
from store.snapshot import decode_snapshot, encode_snapshot


def decode_whole(database: Database, game_id: str, data: bytes) -> Game:
    """`data` is the snapshot as Redis has it. Only an app's game in an old format costs more than decoding it."""
    game = decode_snapshot(game_id, data)
    if not lacks_attendance(game):
        return game
    with database.client() as redis:
        entries = [entry.decode(errors="replace") for entry in redis.lrange(game_key(game_id, "log"), 1, game.version)]
    if len(entries) < game.version:
        raise DamagedGame(f"The log of game {game_id} is shorter than its snapshot says.")
    try:
        game = with_attendance(game, decode_records(entries, 1, game.setup))
    except IllegalAction:
        raise DamagedGame(f"The log of game {game_id} has an illegal move.") from None
    with suppress(StorageRefused):  # a full Redis can still be read
        database.run(script("games/upgrade_snapshot"), [game_key(game_id, "now")], [data, encode_snapshot(game)])
    return game
