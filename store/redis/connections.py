"""Redis clients for one server, Sentinel or Cluster, which fail fast and never repeat a command."""

import queue
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from hashlib import sha1
from typing import Any

from redis import BlockingConnectionPool, ConnectionPool, Redis, RedisCluster
from redis.backoff import NoBackoff
from redis.cluster import ClusterNode
from redis.exceptions import NoScriptError, RedisClusterException, RedisError, ResponseError
from redis.retry import Retry

from store.errors import DamagedGame, StorageRefused, StorageUnavailable
from store.redis.permissions import guarded
from store.redis.redis_urls import check_options, parse_group
from store.redis.replicas import ReplicaRule, Replication, master_of
from store.redis.sentinels import FollowingPool, MasterTracker

REDIS_FAILURES = (RedisError, RedisClusterException)

# A request gives up at its first failure, so the pool's wait and one timeout stay within two seconds.
_TIMEOUT = 1.0
_POOL_WAIT = 0.5
_POOL_SIZE = 64
_REPLICA_WAIT_MS = 500
_SENTINEL_TIMEOUT = 0.3
_UNBOUNDED = 1 << 20


def _options(timeout: float) -> dict[str, Any]:
    # A retry could apply a write twice, since one that timed out may have landed.
    return {
        "socket_timeout": timeout,
        "socket_connect_timeout": min(timeout, _TIMEOUT),
        "retry": Retry(NoBackoff(), 0),
        "protocol": 2,
    }


def connect(url: str, timeout: float = _TIMEOUT) -> Redis:
    """A client for one server, or for the master that Sentinel names. It connects on first use."""
    check_options(url)
    group = parse_group(url)
    if group is None:
        # The queue class is looked up here, after gevent has patched it. The unpatched one yields at every use.
        pool = BlockingConnectionPool.from_url(
            url, max_connections=_POOL_SIZE, timeout=_POOL_WAIT, queue_class=queue.LifoQueue, **_options(timeout)
        )
        return Redis(connection_pool=pool)
    if group.kind == "cluster":
        raise ValueError("The job queue cannot run on Redis Cluster. Give it a Redis of its own with SPADES_QUEUE_URL.")
    options = {"max_connections": _UNBOUNDED} | _options(timeout) | group.options
    return Redis(connection_pool=FollowingPool(group.master, _tracker(url), **options))  # type: ignore[no-untyped-call]


@cache
def _tracker(url: str) -> MasterTracker:
    """All of a process's clients for this URL share one tracker."""
    group = parse_group(url)
    assert group
    options: dict[str, Any] = _options(_SENTINEL_TIMEOUT) | group.tls_options | {"decode_responses": True}
    return MasterTracker([Redis(host, port, **options) for host, port in group.nodes], group.master)


@contextmanager
def reporting_failures() -> Iterator[None]:
    try:
        yield
    except REDIS_FAILURES as error:
        raise _as_storage_error(error) from error


def _as_storage_error(error: Exception) -> StorageUnavailable:
    kind = StorageRefused if isinstance(error, ResponseError) else StorageUnavailable
    return kind(f"{type(error).__name__}: {error}")


@cache
def _prepared(script: str) -> tuple[str, str]:
    """The text that is sent for a script, and the digest by which Redis remembers it."""
    text = guarded(script)
    return text, sha1(text.encode(), usedforsecurity=False).hexdigest()


class Database:
    """The Redis that holds games and results. Nothing connects until it is used.

    `replicas` is how many must have a change before it is acknowledged. None is the default rule of replicas.py.
    """

    def __init__(self, url: str, replicas: int | None = None) -> None:
        check_options(url)
        self._url = url
        self._replica_rule = ReplicaRule(replicas)
        self._client: Any = None

    @contextmanager
    def client(self) -> Iterator[Any]:
        """A Redis or a RedisCluster. Any failure of it within the block becomes StorageUnavailable."""
        try:
            if self._client is None:
                self._client = self._open()
            yield self._client
        except REDIS_FAILURES as error:
            if isinstance(error, ResponseError) and "WRONGTYPE" in str(error):
                raise DamagedGame("A key in Redis holds the wrong type of value.") from error
            raise _as_storage_error(error) from error

    def run(self, script: str, keys: Sequence[str], args: Sequence[str | bytes | float]) -> Any:
        """Runs a Lua script. Its keys must share a hash tag."""
        text, digest = _prepared(script)
        with self.client() as redis:
            try:
                return redis.evalsha(digest, len(keys), *keys, *args)
            except NoScriptError:
                return redis.eval(text, len(keys), *keys, *args)

    def run_each(self, script: str, calls: Sequence[tuple[Sequence[str], Sequence[str | bytes | float]]]) -> list[Any]:
        """Runs a script for each pair of keys and arguments. They go together, so that they share syncs to disk."""
        with self.client() as redis, redis.pipeline(transaction=False) as pipeline:
            for keys, args in calls:
                pipeline.execute_command("EVALSHA", _prepared(script)[1], len(keys), *keys, *args)
            answers = zip(calls, pipeline.execute(raise_on_error=False), strict=True)
        # `run` sends the script to a server that lacks it, and reports any other error.
        return [self.run(script, *call) if isinstance(answer, Exception) else answer for call, answer in answers]

    def commit(self, script: str, keys: Sequence[str], args: Sequence[str | bytes | float]) -> Any:
        """Runs a script whose writes a caller will be told of, and waits until enough replicas have them."""
        if not (required := self._required_replicas(keys[0])):
            return self.run(script, keys, args)
        text, digest = _prepared(script)
        with self.client() as redis:
            try:
                return _replicated(redis, keys[0], required, "EVALSHA", digest, len(keys), *keys, *args)
            except NoScriptError:
                return _replicated(redis, keys[0], required, "EVAL", text, len(keys), *keys, *args)

    def await_replicas(self, key: str) -> None:
        """Waits until enough replicas have all that the key's master has.

        A repeated request needs this: the change that it finds may be one that was refused for want of a replica.
        """
        if required := self._required_replicas(key):
            with self.client() as redis:
                _replicated(redis, key, required, "PING")

    def replication(self, master: Redis) -> Replication:
        """Asks one of `servers()` about its replicas. That also records that it has them, for the other processes."""
        with self.client() as redis:
            return self._replica_rule.check(redis, master)

    def _required_replicas(self, key: str) -> int:
        """Raises StorageRefused if fewer are connected, so that nothing is written in vain."""
        rule = self._replica_rule
        with self.client() as redis:
            replication = rule.recent(master_of(redis, key)) or rule.check(redis, _current_master_of(redis, key))
        if replication.shortfall:
            raise StorageRefused(replication.shortfall)
        return replication.required

    def servers(self) -> list[Redis]:
        """The one server, or each master of a cluster."""
        with self.client() as redis:
            return [redis] if isinstance(redis, Redis) else list(map(redis.get_redis_connection, redis.get_primaries()))

    def subscriber_pool(self) -> ConnectionPool:
        """Where to listen for published messages. A cluster sends them to every node."""
        with self.client() as redis:
            node = redis if isinstance(redis, Redis) else redis.get_redis_connection(redis.get_random_node())
            pool: ConnectionPool = node.connection_pool
            return pool

    def _open(self) -> Redis | RedisCluster:
        group = parse_group(self._url)
        if group is None or group.kind != "cluster":
            return connect(self._url)
        options: dict[str, Any] = {"max_connections": _UNBOUNDED, **_options(_TIMEOUT), **group.options}
        return RedisCluster(
            startup_nodes=[ClusterNode(host, port) for host, port in group.nodes],  # type: ignore[no-untyped-call]
            require_full_coverage=False,
            **options,
        )


def _current_master_of(redis: Any, key: str) -> Any:
    if not isinstance(redis, Redis):
        redis.exists(key)  # makes a cluster's client follow the key's slot, if it has moved
    return master_of(redis, key)


def _replicated(redis: Any, key: str, required: int, *command: object) -> Any:
    """The command's result, once enough replicas have everything up to it."""
    # WAIT covers only what came before its own connection's last write, and the command may write nothing.
    marker = "spades:{" + (key.partition("{")[2].partition("}")[0] or key) + "}:wait-marker"
    with _current_master_of(redis, key).pipeline(transaction=False) as pipeline:
        pipeline.execute_command(*command).set(marker, "").delete(marker).wait(required, _REPLICA_WAIT_MS)
        result, *_, copies = pipeline.execute(raise_on_error=False)
    for answer in (result, copies):
        if isinstance(answer, Exception):
            raise answer
    if copies < required:
        raise StorageUnavailable(f"A write reached {copies} replicas, and must reach {required}.")
    return result
