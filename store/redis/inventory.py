"""All that Redis holds of games, found by scanning its keys. For checks and backups, which cannot trust an index."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from store.redis.connections import Database
from store.redis.keys import GAME_PARTS, bucket_key, bucket_of, game_key
from store.redis.listings import LISTINGS
from store.redis.scripts import script

_KEY = re.compile(r"spades:\{g\d+\}:(?P<name>(?P<part>[^:]*):?(?P<id>.*))", re.DOTALL)
_INDEX_TYPES = dict.fromkeys(("touched", "due", "app-games", "webhooks", *LISTINGS), "zset") | {"active": "set"}
_PAGE = 1000


class RawGame(NamedTuple):
    """A game's keys at one moment, whatever state they are in."""

    exists: bool
    snapshot: bytes | None
    log: list[str]
    scheduled: bool
    archived: bool = False  # it has left Redis, and this is the archive's copy


class Trace(NamedTuple):
    """A member of an index, or with an empty `member` a whole key."""

    key: str
    member: bytes


class Survey(NamedTuple):
    games: list[str]  # the ids that have a log or a snapshot
    leftovers: dict[str, list[Trace]]  # of ids that had neither
    broken_indexes: list[str]  # keys of the wrong type


class Inventory:
    def __init__(self, database: Database) -> None:
        self._database = database

    def survey(self) -> Survey:
        """Play may go on meanwhile, so confirm a leftover with `count_leftovers`."""
        games, parts, indexes, broken = set(), set(), {}, []
        with self._database.client() as redis:
            for raw_key in redis.scan_iter(match="spades:{g*}:*", count=_PAGE):
                if not (key := _KEY.fullmatch(raw_key.decode(errors="replace"))):
                    continue
                if key["part"] in ("log", "now"):
                    games.add(key["id"])
                elif key["part"] in GAME_PARTS:
                    parts.add((key["id"], key[0]))
                elif kind := _INDEX_TYPES.get(key["name"]) or _INDEX_TYPES.get(key["part"]):
                    indexes[key[0]] = kind
            leftovers = defaultdict(list)
            for game_id, part in parts:
                if game_id not in games:
                    leftovers[game_id].append(Trace(part, b""))
            for index, kind in indexes.items():
                if redis.type(index).decode() not in (kind, "none"):
                    broken.append(index)
                    continue
                for member in _members(redis, index, kind):
                    if (game_id := _game_in(member)) not in games:
                        leftovers[game_id].append(Trace(index, member))
        return Survey(sorted(games), dict(leftovers), sorted(broken))

    def read(self, game_id: str) -> RawGame:
        keys = [game_key(game_id, "now"), game_key(game_id, "log"), bucket_key(bucket_of(game_id), "due")]
        count, snapshot, log, due = self._database.run(script("games/read_raw"), keys, [game_id])
        # What is not UTF-8 is blanked, so that it cannot pass for a name with an odd letter in it.
        return RawGame(count > 0, snapshot, [_text_or_blank(entry) for entry in log], due is not None)

    def count_leftovers(self, game_id: str, traces: list[Trace], *, remove: bool = False) -> int:
        """How many of the traces are still there with no game. A key that will expire by itself is not counted."""
        count = 0
        own = [game_key(game_id, "log"), game_key(game_id, "now")]
        for key, member in traces:
            # One at a time, since a garbled member can name a game of another bucket, and so of another node.
            keys = [_in_bucket_of(key, name) for name in own]
            count += self._database.run(script("games/leftover"), [*keys, key], [int(remove), member])
        return count

    def remove(self, key: str) -> None:
        with self._database.client() as redis:
            redis.delete(key)


def _members(redis: Any, key: str, kind: str) -> Iterator[bytes]:
    if kind == "set":
        yield from redis.sscan_iter(key, count=_PAGE)
    else:
        yield from (member for member, _ in redis.zscan_iter(key, count=_PAGE))


def _game_in(member: bytes) -> str:
    """A webhook is a JSON array that starts with the id. Every other member ends with it."""
    text = member.decode(errors="replace")
    return text.split('"')[1] if text.startswith('["') else text.rpartition(".")[2]


def _in_bucket_of(model: str, key: str) -> str:
    return model.partition("}")[0] + "}" + key.partition("}")[2]


def _text_or_blank(entry: bytes) -> str:
    try:
        return entry.decode()
    except UnicodeDecodeError:
        return ""
