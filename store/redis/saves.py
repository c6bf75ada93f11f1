"""One save of a game, and what the script `games/save` needs in order to make it."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import orjson

from engine.hosted.game import Game
from engine.hosted.records import Record
from store.codec import encode_record, encode_setup
from store.redis.game_keys import all_keys, app_move_keys, move_keys
from store.redis.index_changes import app_index_changes, listing_changes, owed_changes, run_changes
from store.redis.keys import game_channel
from store.redis.listings import listings_with
from store.redis.outbox import Announcement, recording
from store.snapshot import encode_snapshot

# Given an app's game before and after a save, the webhook that the save causes.
Announcer = Callable[[Game, Game], Announcement | None]


class Save(NamedTuple):
    before: Game  # as it was read. One that was never saved creates the game
    after: Game
    records: Sequence[Record]
    due: int | None  # when a worker should next look at the game
    rewritten: Mapping[int, str] | None = None  # replaces earlier entries of the log, by seq, and ends the streams


def keys_and_arguments(
    save: Save, announcer: Announcer | None, *, has_archive: bool
) -> tuple[list[str], list[str | bytes | float]]:
    before, after, records, due, rewritten = save
    game_id, app, new = after.id, after.setup.app, before.revision == 0
    changes = _app_changes(app, before, after, announcer) if app else {}
    if rewritten is not None:
        changes["rewritten"] = rewritten
    if after.run is not before.run or new:
        changes |= run_changes(after)
    owed = after.over or rewritten is not None
    if owed and has_archive:
        changes |= owed_changes(after)
    relisted = before.status != after.status or listings_with(before) != listings_with(after)
    if new or owed or relisted or "run" in changes:
        keys, changes = all_keys(game_id, app), changes | listing_changes(after)
    else:
        keys = app_move_keys(game_id, app) if changes else move_keys(game_id)
    args: list[str | bytes | float] = [
        game_id,
        game_channel(game_id),
        before.revision,
        0 if new else before.version + 1,
        (before.updated - before.setup.created) // 10,  # as the log's last entry has it
        encode_snapshot(after),
        "" if due is None else due,
        after.updated,
        orjson.dumps(changes, option=orjson.OPT_NON_STR_KEYS) if changes else "",
        *([encode_setup(after.setup)] if new else []),
        *(encode_record(record, after.setup) for record in records),
    ]
    return keys, args


def _app_changes(app: str, before: Game, after: Game, announcer: Announcer | None) -> dict[str, object]:
    new_data = before.revision == 0 or before.app_data != after.app_data
    if before.version == after.version and not new_data:
        return {}
    changes = app_index_changes(after, with_data=new_data)
    if announcer and (announcement := announcer(before, after)):
        changes["webhook"] = recording(app, announcement)
    return changes
