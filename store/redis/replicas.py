"""How many replicas must have a change before it is acknowledged.

Redis answers a write before its replicas have it, so a failover can lose a change that a caller was told of. By
default we therefore wait for one replica, if the master has heard from one in the last 30 seconds. A master that has
been alone for longer, or that has just been promoted, takes changes by itself.
"""

import time
from contextlib import suppress
from typing import Any, NamedTuple

from redis import Redis
from redis.exceptions import ResponseError

from store.redis.keys import BUCKETS, bucket_key

GRACE_SECONDS = 30

_CACHE_SECONDS = 1
_RECORD_EVERY_SECONDS = 2


class Replication(NamedTuple):
    required: int
    connected: int | None  # None if Redis refuses INFO

    @property
    def shortfall(self) -> str | None:
        if self.connected is None or self.connected >= self.required:
            return None
        return f"Redis has {self.connected} replicas, and each change waits for {self.required}."


class ReplicaRule:
    """`configured` is the operator's fixed number of replicas, or None for the default rule."""

    def __init__(self, configured: int | None) -> None:
        self._configured = configured
        self._cached: dict[Redis, tuple[Replication, float]] = {}

    def recent(self, master: Redis) -> Replication | None:
        """The result of the last `check`, unless it is out of date."""
        if self._configured == 0:
            return Replication(0, None)
        found, until = self._cached.get(master, (None, 0.0))
        return found if time.monotonic() < until else None

    def check(self, client: Any, master: Redis) -> Replication:
        """`client` is the master itself, or the cluster that it belongs to."""
        try:
            info: Any = master.info("server", "replication")
        except ResponseError:
            found = Replication(self._configured or 0, None)
        else:
            replicas = [info.get(f"slave{number}", {}) for number in range(info.get("connected_slaves", 0))]
            lags = [replica["lag"] for replica in replicas if replica.get("state") == "online"]
            required = self._configured
            if required is None:
                required = int(time.time() - _last_heard(client, master, info, lags) < GRACE_SECONDS)
            found = Replication(required, len(lags))
        self._cached[master] = (found, time.monotonic() + (0 if found.shortfall else _CACHE_SECONDS))
        return found


def master_of(client: Any, key: str) -> Any:
    """As far as the client knows: a cluster's client learns of a failover only from a command that goes astray."""
    return client if isinstance(client, Redis) else client.get_redis_connection(client.get_node_from_key(key))


def _last_heard(client: Any, master: Redis, info: dict[str, Any], lags: list[int]) -> float:
    """When the master last heard from a replica. Redis forgets that once the replica has gone, so we record it there.

    The record is under the server's run id, so that a promoted replica does not take its old master's for its own.
    """
    if not (lags or info.get("repl_backlog_active")):
        return 0
    keys = [bucket_key(bucket, "replica-heard") for bucket in BUCKETS]
    key = next((key for key in keys if master_of(client, key) is master), keys[0])
    recorded = float(client.hget(key, info["run_id"]) or 0)
    heard = time.time() - min(lags) if lags else 0
    if heard > recorded + _RECORD_EVERY_SECONDS:
        with suppress(ResponseError):  # a full Redis must still allow deletions
            client.hset(key, info["run_id"], heard)
    return max(heard, recorded)
