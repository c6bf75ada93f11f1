"""Asks Redis which commands its ACL denies to our user, without running them."""

import re
from collections.abc import Iterable
from functools import cache
from typing import Any

from store.redis.scripts import all_scripts, script

# Commands that are sent directly. Those that only scripts use are read from the scripts.
_GAME_COMMANDS = """
    GET SET EXISTS DEL LRANGE HGET HMGET HGETALL HSET SCARD SMEMBERS SISMEMBER
    ZADD ZCARD ZCOUNT ZLEXCOUNT ZSCAN ZSCORE ZRANGE ZRANGEBYSCORE ZRANGEBYLEX ZREVRANGEBYLEX SUBSCRIBE
"""
_QUEUE_COMMANDS = "LLEN LRANGE LINSERT LPUSH RPUSH BLPOP HGETALL HSET SADD DEL EXPIRE SET EXISTS"

# Redis checks a permission only for a call with a valid number of arguments. Every other command can take three.
_ARGUMENT_COUNTS = {
    0: "TIME",
    1: "GET GETDEL INCR DECR STRLEN TYPE TTL PTTL PERSIST LLEN LPOP RPOP HLEN HKEYS HVALS HGETALL SCARD SMEMBERS ZCARD",
    2: "INCRBY DECRBY APPEND SETNX RENAME LINDEX HGET HEXISTS HSTRLEN SISMEMBER ZSCORE ZRANK ZREVRANK PUBLISH WAIT",
    4: "LINSERT",
}
_COUNT_OF = {name: count for count, names in _ARGUMENT_COUNTS.items() for name in names.split()}
_CALL = re.compile(r"""redis\.p?call\(\s*['"](\w+)['"]""")
_NAMES_SHOWN = 6


def guarded(lua: str) -> str:
    """The script, made to refuse to start unless its user may send every command in it."""
    return f"do\nlocal wanted = {_lua_table(_CALL.findall(lua))}\n{script('require_permissions')}\nend\n{lua}"


def missing_for_games(server: Any, *, waits_for_replicas: bool) -> str | None:
    """A sentence that names the missing permissions, and says what to grant."""
    return _missing(server, [*_game_commands(), *["WAIT"] * waits_for_replicas], "spades:probe")


def missing_for_queues(server: Any) -> str | None:
    return _missing(server, _QUEUE_COMMANDS.split(), "rq:probe") or _missing(server, ["SET"], "spades:probe")


@cache
def _game_commands() -> list[str]:
    return [*_GAME_COMMANDS.split(), *(name for lua in all_scripts() for name in _CALL.findall(lua))]


def _missing(server: Any, commands: Iterable[str], key: str) -> str | None:
    asking = f"{script('denied_commands')}\nreturn denied_commands({_lua_table(commands)}, ARGV[1])"
    denied = sorted(name.decode() for name in server.eval(asking, 0, key))
    if not denied:
        return None
    named = ", ".join(denied[:_NAMES_SHOWN]) + (" and more" if denied[_NAMES_SHOWN:] else "")
    if set(denied) <= {"PUBLISH", "SUBSCRIBE"}:
        return f"The Redis user has no permission for {named} on the channels spades:*. Grant it &spades:* +@pubsub."
    return f"The Redis user has no permission for {named}. Grant it ~spades:* ~rq:* &spades:* +@all -@dangerous +info."


def _lua_table(commands: Iterable[str]) -> str:
    return "{" + ",".join(f"{name}={_COUNT_OF.get(name, 3)}" for name in sorted(set(map(str.upper, commands)))) + "}"
