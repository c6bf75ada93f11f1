"""Whether a Redis server that somebody else set up can do the job: its version, permissions and eviction policy."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from redis.exceptions import AskError, AuthenticationError, ResponseError

from store.redis.keys import bucket_key, game_channel
from store.redis.scripts import script

MINIMUM_VERSION = (6, 2)

_KEY, _CHANNEL, _QUEUE_KEY = bucket_key(0, "probe"), game_channel("probe"), "rq:probe"


def _samples(commands: str, arguments: str) -> list[str]:
    return [f"{command} {arguments}" for command in commands.split()]


# Commands that the service sends, each with arguments that Redis can check a user's permissions against.
GAME_COMMANDS = (
    *_samples("GET EXISTS DEL LLEN ZCARD SCARD SMEMBERS HGETALL PTTL", _KEY),
    *_samples("SET RPUSH LINDEX ZREM ZSCORE ZSCAN HGET HMGET HDEL SADD SREM EXPIRE", f"{_KEY} 0"),
    *_samples("GETRANGE LRANGE LSET HSET HINCRBY ZADD ZCOUNT ZLEXCOUNT ZREMRANGEBYRANK", f"{_KEY} 0 0"),
    *_samples("ZRANGE ZRANGEBYSCORE ZRANGEBYLEX ZREVRANGEBYLEX", f"{_KEY} 0 0"),
    f"EVALSHA 0 1 {_KEY}",
    f"PUBLISH {_CHANNEL} 0",
    f"SUBSCRIBE {_CHANNEL}",
    "TIME",
)
QUEUE_COMMANDS = (
    *_samples("LLEN HGETALL DEL", _QUEUE_KEY),
    *_samples("RPUSH LPUSH BLPOP SADD EXPIRE", f"{_QUEUE_KEY} 0"),
    *_samples("LRANGE HSET", f"{_QUEUE_KEY} 0 0"),
    f"LINSERT {_QUEUE_KEY} BEFORE 0 0",
    "SET spades:probe 0",
    "EXISTS spades:probe",
)
WAIT_COMMAND = "WAIT 0 0"

_NAMES_SHOWN = 6


def missing_permissions(server: Any, commands: Sequence[str]) -> str | None:
    """A sentence that names them, and says what to grant."""
    denied = [name.decode() for name in server.eval(script("denied_commands"), 0, *commands)]
    if not denied:
        return None
    named = ", ".join(denied[:_NAMES_SHOWN]) + (" and more" if denied[_NAMES_SHOWN:] else "")
    if set(denied) <= {"PUBLISH", "SUBSCRIBE"}:
        return f"The Redis user has no permission for {named} on the channels spades:*. Grant it &spades:* +@pubsub."
    return f"The Redis user has no permission for {named}. Grant it ~spades:* ~rq:* &spades:* +@all -@dangerous +info."


def examine(
    server: Any, commands: Sequence[str], *, holds_games: bool, replicas: int = 0
) -> tuple[str | None, str | None]:
    """What keeps the service from using this server, and what its operator should be warned of."""
    warning: str | None
    try:
        info = server.info()
    except AuthenticationError as error:
        return f"Redis refuses the user name or password in its URL: {error}", None
    except ResponseError:
        info, warning = {}, "Redis refuses INFO, so its version and eviction policy are unchecked. Grant +info."
    else:
        warning = _evicts_games(info) if holds_games else None
    try:
        fault = _old_version(info) or _too_few_replicas(info, replicas) or missing_permissions(server, commands)
        if holds_games and not fault:
            with suppress(AskError):  # another node of the cluster has the key
                server.set(_KEY, "", xx=True)  # a write that changes nothing, and so costs no disk sync
    except ResponseError as error:
        fault = f"Redis refuses writes: {error}"
    return fault, warning


def _old_version(info: dict[str, Any]) -> str | None:
    version = info.get("redis_version")
    if version is None or tuple(map(int, str(version).split(".")[:2])) >= MINIMUM_VERSION:
        return None
    return f"Redis {version} is too old: the service needs {'.'.join(map(str, MINIMUM_VERSION))} or later."


def _too_few_replicas(info: dict[str, Any], wanted: int) -> str | None:
    connected = info.get("connected_slaves", wanted)
    return None if connected >= wanted else f"Redis has {connected} replicas, and each move waits for {wanted}."


def _evicts_games(info: dict[str, Any]) -> str | None:
    policy = info.get("maxmemory_policy", "")
    if not policy.startswith("allkeys"):
        return None
    return f"Redis has maxmemory-policy {policy}, so it DELETES GAMES when its memory is full. Set it to noeviction."
