"""Reads a stored game without trusting it: replays its log, and compares the result with its snapshot."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from engine.hosted.app_data import NO_APP_DATA, AppData
from engine.hosted.game import Access, Game, new_game
from engine.hosted.records import Record
from services.hosting.drafts import due_at
from services.hosting.tokens import new_code
from services.replays.audit import audit
from services.replays.export_lines import is_exportable
from services.runtime.wiring import Services
from store.codec import FORMAT_VERSION, decode_records, decode_setup, in_current_format
from store.errors import DamagedGame
from store.old_formats import lacks_attendance
from store.redis.inventory import Inventory, RawGame
from store.snapshot import decode_snapshot, encode_snapshot

_SNAPSHOT_HEAD = re.compile(rb"\[[1-9]\d{0,15},(?P<format>\d{1,3}),")  # the same in every format


class Replayed(NamedTuple):
    game: Game
    records: list[Record]


class StoredGame(NamedTuple):
    raw: RawGame
    snapshot: Game | None  # None if it cannot be read
    replayed: Replayed | None  # None unless the log is whole and sound
    damage: str | None
    too_new: bool = False  # it may be sound, but only a later release can tell


def replay_log(game_id: str, log: Sequence[str], access: Access, app_data: AppData) -> Replayed:
    """Raises DamagedGame unless this service could have written the log."""
    if not log:
        raise DamagedGame("The log is missing.")
    setup = decode_setup(log[0])
    records = decode_records(log[1:], 1, setup)
    blank = new_game(game_id, setup, access)._replace(app_data=app_data if setup.app else NO_APP_DATA)
    try:
        return Replayed(audit(blank, records), records)
    except (ValueError, TypeError, LookupError, AttributeError):
        raise DamagedGame("The log has a value of the wrong kind.") from None


def read_stored(services: Services, game_id: str) -> StoredGame:
    """Where the snapshot is lost, `replayed` has a new secret and no tokens."""
    raw = Inventory(services.redis).read(game_id)
    return _judged(services, game_id, raw) if raw.exists else _read_archived(services, game_id)


def _read_archived(services: Services, game_id: str) -> StoredGame:
    """The archive's copy, whether or not Redis has one too."""
    copy = services.games.archived.copy_of(game_id)
    raw = RawGame(True, copy.snapshot, copy.entries, False, archived=True) if copy else RawGame(False, None, [], False)
    return _judged(services, game_id, raw)


def newer_in_the_archive(services: Services, stored: StoredGame) -> Replayed | None:
    """There is one only if Redis has been restored from an older backup, or has lost the game's snapshot."""
    ours = stored.snapshot
    if ours is None and stored.replayed and not services.handover.owed_among([stored.replayed.game.id]):
        ours = stored.replayed.game
    if stored.raw.archived or ours is None or not (theirs := _archived_snapshot(services, ours.id)):
        return None
    if theirs.revision > ours.revision and theirs.version >= ours.version:
        archived = _read_archived(services, ours.id)
        return None if archived.damage else archived.replayed
    return None


def _archived_snapshot(services: Services, game_id: str) -> Game | None:
    with suppress(DamagedGame):
        if copy := services.games.archived.copy_of(game_id):
            return decode_snapshot(game_id, copy.snapshot)
    return None


def every_id(services: Services, in_redis: Sequence[str]) -> Iterator[str]:
    """The games that Redis had, then the archive's others. So one that moves meanwhile comes once."""
    yield from in_redis
    seen = set(in_redis)
    yield from (game_id for game_id in services.games.archived.ids() if game_id not in seen)


def _judged(services: Services, game_id: str, raw: RawGame) -> StoredGame:
    raw = raw._replace(log=in_current_format(raw.log))
    head = _SNAPSHOT_HEAD.match(raw.snapshot or b"")
    if head and int(head["format"]) > FORMAT_VERSION:
        return StoredGame(raw, None, None, f"The snapshot has format {int(head['format'])}, of a later release.", True)
    snapshot = _readable(services, game_id, raw.snapshot) if head and raw.snapshot else None
    access = snapshot.access if snapshot else Access(new_code())
    try:
        replayed = replay_log(game_id, raw.log, access, snapshot.app_data if snapshot else _copy(services, game_id))
    except DamagedGame as error:
        return StoredGame(raw, snapshot, None, str(error))
    if snapshot is None:
        return StoredGame(raw, None, replayed, f"The snapshot is {'missing' if raw.snapshot is None else 'garbled'}.")
    game = replayed.game
    if lacks_attendance(snapshot):
        snapshot = snapshot._replace(attendance=game.attendance)
    if agrees(snapshot, game):
        return StoredGame(raw, snapshot, replayed._replace(game=snapshot), None)
    if snapshot.version > game.version and not agrees(snapshot._replace(version=game.version), game):
        return StoredGame(raw, snapshot, None, f"The log ends at entry {game.version} of {snapshot.version}.")
    return StoredGame(raw, snapshot, replayed, "The snapshot does not match the log.")


def agrees(snapshot: Game, replayed: Game) -> bool:
    """Leaves out what can change with no entry in the log."""
    unlogged = {name: getattr(snapshot, name) for name in ("revision", "access", "since", "cuts")}
    return decode_snapshot(snapshot.id, encode_snapshot(replayed._replace(**unlogged))) == snapshot._replace(run=None)


def overwrite(services: Services, stored: StoredGame, replayed: Replayed) -> bool:
    """Stores the log, snapshot and indexes afresh. False if the game has been saved since it was read."""
    last = stored.snapshot
    if last is None and stored.raw.exists:
        # Its revision was lost too. With a lower one than the archive's, its changes would never be written there.
        archived = _archived_snapshot(services, replayed.game.id)
        last = archived if archived and archived.version <= replayed.game.version else None
    last_revision = max(replayed.game.revision, last.revision if last else 0)
    game = replayed.game._replace(revision=last_revision + 1)
    return services.games.restore(game, replayed.records, due_at(services, game), stored.raw.snapshot)


def _readable(services: Services, game_id: str, data: bytes) -> Game | None:
    try:
        game = services.games.with_run(decode_snapshot(game_id, data))
    except DamagedGame:
        return None
    return game if is_exportable(game) and type(game.version) is type(game.since) is int else None


def _copy(services: Services, game_id: str) -> AppData:
    try:
        return services.app_games.saved_app_data(game_id) or NO_APP_DATA
    except DamagedGame:
        return NO_APP_DATA
