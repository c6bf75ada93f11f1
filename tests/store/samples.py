"""The games in tests/fixtures, which each format left in Redis and in an export. Never write those files again."""

import json
from pathlib import Path

from tests.support.backups import import_game

FIXTURES = Path(__file__).parents[1] / "fixtures"


def read(folder, name):
    return json.loads((FIXTURES / folder / f"{name}.json").read_bytes())


def import_games(services, folder):
    lines = (FIXTURES / folder / "export.jsonl").read_bytes().splitlines()
    assert all(import_game(services, line) for line in lines)
    assert not any(import_game(services, line) for line in lines)


def fill_redis(services, folder):
    """The file gives each key its `type` and `value`, or only the value of a string or a list."""
    with services.redis.client() as redis:
        write = {
            "string": redis.set,
            "list": lambda key, items: redis.rpush(key, *items),
            "set": lambda key, members: redis.sadd(key, *members),
            "zset": redis.zadd,
            "hash": lambda key, fields: redis.hset(key, mapping=fields),
        }
        for key, stored in read(folder, "redis").items():
            if isinstance(stored, dict):
                write[stored["type"]](key, stored["value"])
            else:
                write["list" if isinstance(stored, list) else "string"](key, stored)


def includes(found, expected):
    """Later releases may add fields."""
    if isinstance(expected, dict):
        return all(includes(found[name], value) for name, value in expected.items())
    if isinstance(expected, list):
        return len(found) == len(expected) and all(map(includes, found, expected))
    return found == expected
