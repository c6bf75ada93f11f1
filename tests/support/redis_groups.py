"""A real Redis Cluster, and a master and replica under Sentinel."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from tests.support.redis_server import DURABLE, RedisServer, free_port
from tests.support.waiting import wait_for

StartRedis = Callable[..., RedisServer]

_SLOTS = 16384


class Watched(NamedTuple):
    master: RedisServer
    replica: RedisServer
    sentinel: RedisServer
    url: str  # names a Sentinel that is down before the one that is up


def start_cluster(start: StartRedis, size: int, tls: Path | None = None) -> tuple[list[RedisServer], str]:
    """Its nodes and its URL."""
    buses = [free_port() for _ in range(size)]
    nodes = [start(*DURABLE, tcp=True, tls=tls, config=f"cluster-enabled yes\ncluster-port {bus}") for bus in buses]
    clients: list[Any] = [node.client() for node in nodes]
    for index, client in enumerate(clients):
        client.execute_command("CLUSTER", "ADDSLOTS", *range(index * _SLOTS // size, (index + 1) * _SLOTS // size))
        client.execute_command("CLUSTER", "MEET", "127.0.0.1", nodes[0].port, buses[0])
    wait_for(lambda: all(b"cluster_state:ok" in client.execute_command("CLUSTER", "INFO") for client in clients))
    return nodes, _url("cluster", [node.port for node in nodes], "", tls)


def start_watched(start: StartRedis, tls: Path | None = None) -> Watched:
    at_once = ("--repl-diskless-sync-delay", "0")
    master = start(*at_once, tcp=True, tls=tls)
    replica = start(*at_once, "--replicaof", "127.0.0.1", str(master.port), tcp=True, tls=tls)
    wait_for(lambda: replica.replication("master_link_status") == "up")
    watching = f"sentinel monitor games 127.0.0.1 {master.port} 1\nsentinel down-after-milliseconds games 2000"
    sentinel = start("--sentinel", tcp=True, tls=tls, config=watching)
    client: Any = sentinel.client()
    wait_for(lambda: any(found["master-link-status"] == "ok" for found in client.sentinel_slaves("games")))
    return Watched(master, replica, sentinel, _url("sentinel", [free_port(), sentinel.port], "/games", tls))


def _url(kind: str, ports: list[int], path: str, tls: Path | None) -> str:
    addresses = ",".join(f"127.0.0.1:{port}" for port in ports)
    return (
        f"rediss+{kind}://{addresses}{path}?ssl_ca_certs={tls}/cert.pem" if tls else f"redis+{kind}://{addresses}{path}"
    )
