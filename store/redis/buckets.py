"""Asks every bucket the same thing, in one round trip to each server."""

from collections.abc import Callable
from typing import Any

from store.redis.connections import Database
from store.redis.keys import BUCKETS


def in_each_bucket(database: Database, command: Callable[[Any, int], object]) -> list[Any]:
    """The answers, by bucket. `command` is given a pipeline and a bucket, and adds one command to the pipeline."""
    with database.client() as redis, redis.pipeline(transaction=False) as pipeline:
        for bucket in BUCKETS:
            command(pipeline, bucket)
        return list(pipeline.execute())
