"""How much the games' Redis holds."""

from redis import Redis

from store.redis.connections import Database


def used_bytes(database: Database) -> int:
    """Of a cluster, the sum over its primaries."""
    with database.client() as redis:
        if isinstance(redis, Redis):
            return int(redis.info("memory")["used_memory"])
        return sum(redis.info("memory", target_nodes=node)["used_memory"] for node in redis.get_primaries())
