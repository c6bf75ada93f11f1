"""Every stored game to and from JSON Lines, one game in memory at a time. docs/formats.md gives the format."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import orjson

from engine.hosted.app_data import NO_APP_DATA
from engine.hosted.game import Access, Game, replace_at
from engine.hosted.records import SeatChanged
from services.replays import stored_reviews
from services.replays.export_lines import BadExport, export_json, read_game
from services.replays.stored_games import (
    Replayed,
    StoredGame,
    agrees,
    every_id,
    newer_in_the_archive,
    overwrite,
    read_stored,
    replay_log,
)
from services.runtime.wiring import Services
from store.codec import decode_records, decode_setup
from store.errors import DamagedGame
from store.redis.inventory import Inventory

_ATTEMPTS = 25
_DIFFERENT = "Under this id is a different game, or another course of it"
_MOVED_ON = "The stored game is damaged, and may have moves that the file lacks"


def export_games(services: Services, *, with_reviews: bool = True) -> Iterator[bytes]:
    """One line for each game. A damaged game does not keep the others out: BadExport names it after them."""
    inventory = Inventory(services.redis)
    survey = inventory.survey()
    left_out = [
        f"Game {game_id}: The log and the snapshot are both gone."
        for game_id, traces in survey.leftovers.items()
        if inventory.count_leftovers(game_id, [trace for trace in traces if trace.key.endswith(":touched")])
        and services.games.archived.copy_of(game_id) is None
    ]
    for game_id in every_id(services, survey.games):
        stored = read_stored(services, game_id)
        if stored.snapshot and not stored.damage:
            reviewed = with_reviews and stored.snapshot.status == "finished"
            review = stored_reviews.finished(services, game_id) if reviewed else None
            yield orjson.dumps(export_json(stored.snapshot, stored.raw.log, review), option=orjson.OPT_APPEND_NEWLINE)
        elif stored.raw.exists:
            left_out.append(f"Game {game_id}: {stored.damage}")
    if left_out:
        raise BadExport("\n".join([f"Left out {len(left_out)} as damaged; run `spades check`.", *left_out]))


def import_parsed_game(services: Services, parsed: object, *, replace: bool) -> bool:
    """Whether anything was stored. Without `replace`, no move that is stored under the id is ever lost."""
    exported = read_game(parsed)
    game_id, review = exported["id"], exported.get("review")
    try:
        changed = _import_log(services, exported, replace)
    except DamagedGame as error:
        raise BadExport(f"Game {game_id}: {error}") from None
    stored_review = stored_reviews.finished(services, game_id) if review else None
    if review is None or stored_review == review or (stored_review and not replace):
        return changed
    if not stored_reviews.restore(services, game_id, review):
        raise BadExport(f"Game {game_id}: The game is stored, but not its review, which is garbled.")
    return True


def _import_log(services: Services, exported: Any, replace: bool) -> bool:
    game_id, log = exported["id"], exported["log"]
    incoming = replay_log(game_id, log, exported["access"], exported["app_data"])
    incoming = incoming._replace(game=incoming.game._replace(run=exported["run"]))
    if "cuts" in exported:  # they may be newer than the log's last deal
        incoming = incoming._replace(game=incoming.game._replace(cuts=tuple(map(exported["cuts"].get, range(4)))))
    if "review" in exported and len(exported["review"]["parts"]) != incoming.game.hands_finished:
        raise DamagedGame("The review does not have one part for each hand.")
    for _ in range(_ATTEMPTS):
        stored = read_stored(services, game_id)
        if not stored.raw.exists:
            wanted: Replayed | None = incoming
        elif replace:
            wanted = None if _is_copy(stored, incoming, log) else incoming
        else:
            wanted = _combined(stored, incoming, log)
            archived = newer_in_the_archive(services, stored) if stored.snapshot is None else None
            if wanted and archived and archived.game.version >= wanted.game.version:
                wanted = archived  # its tokens may have been renewed since the export
        if wanted is None:
            return False
        if wanted.game.run is None and wanted.game.access.run == incoming.game.access.run:
            wanted = wanted._replace(game=wanted.game._replace(run=incoming.game.run))
        if overwrite(services, stored, wanted):
            if replace and stored.raw.log != log:
                stored_reviews.remove(services, game_id)  # it may grade moves that are no longer the game's
            return True
    raise DamagedGame("It is being played too fast to be imported. Try again.")


def _is_copy(stored: StoredGame, incoming: Replayed, log: list[str]) -> bool:
    sound = stored.snapshot if not stored.damage else None
    return sound is not None and export_json(sound, stored.raw.log) == export_json(incoming.game, log)


def _combined(stored: StoredGame, incoming: Replayed, log: list[str]) -> Replayed | None:
    """The game that has all that the file and the store have. None if the store has it already."""
    game, kept = incoming.game, stored.snapshot
    if stored.too_new:
        raise _refusal("The stored game is of a later release")
    if kept and kept.access.secret != game.access.secret:
        if _has_codes(kept.access) or not _has_codes(game.access):
            raise _refusal(_DIFFERENT)
        kept = None  # a repair rebuilt it without its tokens
    if kept and stored.damage and (current := _leading_to(kept, log)):
        return current
    differing = [seq for seq, (ours, theirs) in enumerate(zip(stored.raw.log, log, strict=False)) if ours != theirs]
    if any(_is_readable(stored, incoming, seq) for seq in differing):
        raise _refusal(_MOVED_ON if stored.damage else _DIFFERENT)
    if len(stored.raw.log) < len(log) and not (kept and kept.version >= game.version):
        return incoming
    if kept and not stored.damage:
        return None
    whole_log = log + stored.raw.log[len(log) :]
    if kept is None:
        copy = stored.replayed.game.app_data if stored.replayed else NO_APP_DATA  # newer than the file's
        with suppress(DamagedGame):
            combined = replay_log(game.id, whole_log, game.access, game.app_data if copy == NO_APP_DATA else copy)
            return _without_lapsed_tokens(combined, game.version)
    elif mended := stored.replayed or _leading_to(kept, whole_log):
        return mended
    raise _refusal(_MOVED_ON)


def _leading_to(snapshot: Game, log: list[str]) -> Replayed | None:
    """The log's game with the snapshot's tokens, if the log is sound and ends where the snapshot stands."""
    with suppress(DamagedGame):
        replayed = replay_log(snapshot.id, log, snapshot.access, snapshot.app_data)
        if agrees(snapshot, replayed.game):
            return replayed
    return None


def _refusal(cause: str) -> DamagedGame:
    return DamagedGame(f"{cause}. To overwrite it with the file's, use --replace.")


def _has_codes(access: Access) -> bool:
    return any(access.tokens) or any(access.invites)


def _is_readable(stored: StoredGame, incoming: Replayed, seq: int) -> bool:
    entry = stored.raw.log[seq]
    try:
        return bool(decode_records([entry], seq, incoming.game.setup) if seq else decode_setup(entry))
    except DamagedGame:
        return False


def _without_lapsed_tokens(replayed: Replayed, exported_at: int) -> Replayed:
    """The file's tokens are older than the log, in which a seat may since have been given up."""
    game = replayed.game
    for record in replayed.records[exported_at:]:
        if isinstance(fact := record.fact, SeatChanged) and fact.occupant.kind != "human":
            access = game.access
            game = game._replace(
                access=access._replace(
                    tokens=replace_at(access.tokens, fact.seat, None),
                    invites=replace_at(access.invites, fact.seat, None),
                    revoked=replace_at(access.revoked, fact.seat, access.revoked[fact.seat] + 1),
                )
            )
    return replayed._replace(game=game)
