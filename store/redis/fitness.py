"""Whether a Redis server can do the job: its version, permissions, eviction policy and replicas."""

from contextlib import suppress
from typing import Any

from redis.exceptions import AskError, AuthenticationError, ResponseError

from store.redis import permissions
from store.redis.keys import bucket_key
from store.redis.replicas import Replication

# The first in which a script can ask for its permissions, and obeys `min-replicas-to-write`.
MINIMUM_VERSION = (7, 0)
MINIMUM_VERSION_TEXT = ".".join(map(str, MINIMUM_VERSION))


def faults_for_games(server: Any, replication: Replication) -> list[str]:
    """Sentences that say what keeps the service from storing games on this server."""
    info = _info(server)
    if too_old := _too_old(info):
        return [too_old]
    try:
        fault = replication.shortfall or permissions.missing_for_games(
            server, waits_for_replicas=replication.required > 0
        )
        if not fault:
            with suppress(AskError):  # another node of the cluster has the key
                server.set(bucket_key(0, "probe"), "", xx=True)  # changes nothing, and so costs no disk sync
    except ResponseError as error:
        fault = f"Redis refuses writes: {error}"
    return [found for found in (fault, eviction_fault(info)) if found]


def faults_for_queues(server: Any) -> list[str]:
    try:
        fault = _too_old(_info(server)) or permissions.missing_for_queues(server)
    except ResponseError as error:
        fault = f"Redis refuses writes: {error}"
    return [fault] if fault else []


def login_fault(server: Any) -> str | None:
    try:
        with suppress(ResponseError):
            server.ping()
    except AuthenticationError as error:
        return f"Redis refuses the user name or password in its URL: {error}"
    return None


def eviction_fault(info: dict[str, Any]) -> str | None:
    policy = info.get("maxmemory_policy", "")
    if not policy.startswith("allkeys"):
        return None
    return (
        f"Redis has maxmemory-policy {policy}, which deletes games when its memory is full, so no new game is stored. "
        "Set it to noeviction."
    )


def _info(server: Any) -> dict[str, Any]:
    try:
        return dict(server.info())
    except ResponseError:
        return {}


def _too_old(info: dict[str, Any]) -> str | None:
    version = info.get("redis_version")
    if version is None or tuple(map(int, str(version).split(".")[:2])) >= MINIMUM_VERSION:
        return None
    return f"Redis {version} is too old: the service needs {MINIMUM_VERSION_TEXT} or later."
