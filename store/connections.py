"""Redis clients for one server, Sentinel or Cluster, which fail fast and never repeat a command."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from hashlib import sha1
from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit

from redis import BlockingConnectionPool, ConnectionPool, Redis, RedisCluster, Sentinel
from redis.backoff import NoBackoff
from redis.cluster import ClusterNode
from redis.exceptions import NoScriptError, RedisClusterException, RedisError
from redis.retry import Retry

from store.errors import StorageUnavailable

REDIS_FAILURES = (RedisError, RedisClusterException)

# A request gives up at its first failure, so the pool's wait and one timeout stay within two seconds.
_TIMEOUT = 1.0
_POOL_WAIT = 0.5
_POOL_SIZE = 64
_REPLICA_WAIT_MS = 500
_SENTINEL_TIMEOUT = 0.3
_UNBOUNDED = 1 << 20
_DEFAULT_PORTS = {"cluster": 6379, "sentinel": 26379}


class _Group(NamedTuple):
    """What a Cluster or Sentinel URL says."""

    kind: str
    nodes: list[tuple[str, int]]
    master: str
    options: dict[str, Any]


def _parse_group(url: str) -> _Group | None:
    scheme, _, rest = url.partition("://")
    transport, _, kind = scheme.partition("+")
    if not kind:
        return None
    if transport not in ("redis", "rediss") or kind not in _DEFAULT_PORTS:
        raise ValueError("A Redis URL starts with redis://, rediss://, unix://, redis+cluster:// or redis+sentinel://.")
    authority, _, path = rest.partition("/")
    login, _, hosts = authority.rpartition("@")
    username, _, password = login.partition(":")
    addresses = [urlsplit(f"//{host}") for host in hosts.split(",")]
    nodes = [(address.hostname or "localhost", address.port or _DEFAULT_PORTS[kind]) for address in addresses]
    options: dict[str, Any] = {"username": unquote(username) or None, "password": unquote(password) or None}
    if transport == "rediss":
        options["ssl"] = True
    master, _, database = path.partition("/")
    if kind == "sentinel":
        if not master or not (database or "0").isdecimal():
            raise ValueError("Write a Sentinel URL as redis+sentinel://host:port,host:port/master_name/0.")
        options["db"] = int(database or 0)
    return _Group(kind, nodes, unquote(master), options)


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
    group = _parse_group(url)
    if group is None:
        pool = BlockingConnectionPool.from_url(url, max_connections=_POOL_SIZE, timeout=_POOL_WAIT, **_options(timeout))
        return Redis(connection_pool=pool)
    if group.kind == "cluster":
        raise ValueError("The job queue cannot run on Redis Cluster. Give it a Redis of its own with SPADES_QUEUE_URL.")
    watchers = _options(_SENTINEL_TIMEOUT) | {"ssl": "ssl" in group.options}
    sentinel = Sentinel(group.nodes, sentinel_kwargs=watchers)
    master: Redis = sentinel.master_for(group.master, max_connections=_UNBOUNDED, **group.options, **_options(timeout))
    return master


@contextmanager
def reporting_failures() -> Iterator[None]:
    try:
        yield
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

    @contextmanager
    def client(self) -> Iterator[Any]:
        """A Redis or a RedisCluster. Any failure of it within the block becomes StorageUnavailable."""
        with reporting_failures():
            if self._client is None:
                self._client = self._open()
            yield self._client

    def run(self, script: str, keys: Sequence[str], args: Sequence[str | bytes | float]) -> Any:
        """Runs a Lua script. Its keys must share a hash tag."""
        with self.client() as redis:
            try:
                return redis.evalsha(_digest(script), len(keys), *keys, *args)
            except NoScriptError:
                return redis.eval(script, len(keys), *keys, *args)

    def commit(self, script: str, keys: Sequence[str], args: Sequence[str | bytes | float]) -> Any:
        """Runs a script whose writes will be acknowledged, and waits until enough replicas have them."""
        if not self._replicas:
            return self.run(script, keys, args)
        with self.client() as redis:
            if not isinstance(redis, Redis):
                redis.exists(keys[0])  # follows the slot, if it has moved
                redis = redis.get_redis_connection(redis.get_node_from_key(keys[0]))
            # WAIT speaks only for the writes of its own connection.
            with redis.pipeline(transaction=False) as pipeline:
                pipeline.eval(script, len(keys), *keys, *args)
                pipeline.wait(self._replicas, _REPLICA_WAIT_MS)
                result, copies = pipeline.execute()
        if copies < self._replicas:
            raise StorageUnavailable(f"A write reached {copies} replicas, and must reach {self._replicas}.")
        return result

    def subscriber_pool(self) -> ConnectionPool:
        """Where to listen for published messages. A cluster sends them to every node."""
        with self.client() as redis:
            node = redis if isinstance(redis, Redis) else redis.get_redis_connection(redis.get_random_node())
            pool: ConnectionPool = node.connection_pool
            return pool

    def _open(self) -> Redis | RedisCluster:
        group = _parse_group(self._url)
        if group is None or group.kind != "cluster":
            return connect(self._url)
        return RedisCluster(
            startup_nodes=[ClusterNode(host, port) for host, port in group.nodes],  # type: ignore[no-untyped-call]
            require_full_coverage=False,
            max_connections=_UNBOUNDED,
            **group.options,
            **_options(_TIMEOUT),
        )
