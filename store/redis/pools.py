"""The pools that each app has used lately. They are counted in Redis, so that play never waits for the archive."""

from engine.hosted.clock import now
from store.redis.connections import Database
from store.redis.scripts import script


def use_pool(database: Database, app: str, pool: str, most: int, within_seconds: int) -> bool:
    """False if the app has used `most` other pools within that time."""
    args: list[str | int] = [pool, now(), now() - 1000 * within_seconds, most]
    return bool(database.run(script("use_pool"), [f"spades:pools:{app}"], args))
