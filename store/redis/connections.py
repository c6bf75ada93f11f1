"""Redis clients for one server, Sentinel or Cluster, which fail fast and never repeat a command."""

import queue
import re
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
from store.redis import fitness
from store.redis.redis_urls import parse_group
from store.redis.sentinels import FollowingPool, MasterTracker

REDIS_FAILURES = (RedisError, RedisClusterException)

# A request gives up at its first failure, so the pool's wait and one timeout stay within two seconds.
_TIMEOUT = 1.0
_POOL_WAIT = 0.5
_POOL_SIZE = 64
_REPLICA_WAIT_MS = 500
_SENTINEL_TIMEOUT = 0.3
_UNBOUNDED = 1 << 20
_DENIAL = re.compile(r"(?i)permission|user executing the script")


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
    group = parse_group(url)
    if group is None:
        # Looked up now, by when gevent has put in its own. Under gevent, Python's yields at every get and put.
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
    """One for all of a process's clients."""
    group = parse_group(url)
    assert group
    options: dict[str, Any] = _options(_SENTINEL_TIMEOUT) | group.tls_options | {"decode_responses": True}
    return MasterTracker([Redis(host, port, **options) for host, port in group.nodes], group.master)


@contextmanager
def reporting_failures() -> Iterator[None]:
    try:
        yield
    except ResponseError as error:
        raise StorageRefused(f"{type(error).__name__}: {error}") from error
    except REDIS_FAILURES as error:
        raise StorageUnavailable(f"{type(error).__name__}: {error}") from error


@cache
def _digest(script: str) -> str:
    return sha1(script.encode(), usedforsecurity=False).hexdigest()


class Database:
    """The Redis that holds games and results. Nothing connects until it is used."""

    def __init__(self, url: str, replicas: int = 0) -> None:
        self._url = url
        self._replicas = replicas
        self._client: Any = None
        self._permitted = False

    @property
    def commands(self) -> tuple[str, ...]:
        """Samples of what its user must be allowed to send."""
        return (*fitness.GAME_COMMANDS, fitness.WAIT_COMMAND) if self._replicas else fitness.GAME_COMMANDS

    @contextmanager
    def client(self) -> Iterator[Any]:
        """A Redis or a RedisCluster. Any failure of it within the block becomes StorageUnavailable."""
        with reporting_failures():
            if self._client is None:
                self._client = self._open()
            try:
                yield self._client
            except ResponseError as error:
                if "WRONGTYPE" in str(error):
                    raise DamagedGame("A key in Redis holds the wrong type of value.") from error
                raise

    def run(self, script: str, keys: Sequence[str], args: Sequence[str | bytes | float]) -> Any:
        """Runs a Lua script. Its keys must share a hash tag."""
        with self.client() as redis:
            try:
                return redis.evalsha(_digest(script), len(keys), *keys, *args)
            except NoScriptError:
                return redis.eval(script, len(keys), *keys, *args)

    def commit(self, script: str, keys: Sequence[str], args: Sequence[str | bytes | float]) -> Any:
        """Runs a script whose writes will be acknowledged, and waits until enough replicas have them."""
        # Redis does not undo a script that is denied a command half-way, so the permissions are checked first.
        if not self._permitted:
            with self.client() as redis:
                if missing := fitness.missing_permissions(_server_of(redis, keys[0]), self.commands):
                    raise StorageRefused(missing)
            self._permitted = True
        try:
            return self._run_replicated(script, keys, args) if self._replicas else self.run(script, keys, args)
        except StorageRefused as refusal:
            self._permitted = not _DENIAL.search(str(refusal))
            raise

    def _run_replicated(self, script: str, keys: Sequence[str], args: Sequence[str | bytes | float]) -> Any:
        # WAIT speaks only for the writes of its own connection.
        with self.client() as redis, _server_of(redis, keys[0]).pipeline(transaction=False) as pipeline:
            pipeline.eval(script, len(keys), *keys, *args)
            pipeline.wait(self._replicas, _REPLICA_WAIT_MS)
            result, copies = pipeline.execute()
        if copies < self._replicas:
            raise StorageUnavailable(f"A write reached {copies} replicas, and must reach {self._replicas}.")
        return result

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


def _server_of(redis: Any, key: str) -> Any:
    if isinstance(redis, Redis):
        return redis
    redis.exists(key)  # follows the slot, if it has moved
    return redis.get_redis_connection(redis.get_node_from_key(key))
