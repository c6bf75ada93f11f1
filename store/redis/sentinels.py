"""Follows the master of a Sentinel group.

After a planned failover the old master takes writes for ten seconds more, and they are then thrown away. The Redis
client would keep its connections to it for that long, so each process listens to the Sentinels for itself.
"""

import threading
import time
from typing import Any, NamedTuple

from redis import Redis, RedisError
from redis.sentinel import MasterNotFoundError, SentinelConnectionPool

Address = tuple[str, int]

# A Sentinel announces the first of these a tenth of a second or more before it promotes a replica.
_CHANGING_STATES = ("select_slave", "send_slaveof_noone", "wait_promotion")
_EVENTS = ("+failover-state-*", "-failover-abort-*", "+switch-master")
_LOOK_SECONDS = 1.0
_PATIENCE_SECONDS = 1.0
_TRUSTED_SECONDS = 10.0  # for how long a Sentinel that has gone silent can overrule the others


class _Report(NamedTuple):
    """What one Sentinel last said. Each failover raises the epoch."""

    epoch: int
    master: Address
    changing: bool
    heard: float


class MasterTracker:
    """Starts listening when it is first asked, with a thread for each Sentinel."""

    def __init__(self, sentinels: list[Redis], name: str) -> None:
        self._sentinels = sentinels
        self._name = name
        self._reports: dict[int, _Report] = {}
        self._failures: dict[int, str] = {}
        self._news = threading.Condition()
        self._listening = False

    def discover_master(self, _name: str) -> Address:
        """Waits briefly for a failover to end, rather than name a master that is about to be replaced."""
        with self._news:
            if not self._listening:
                self._listening = True
                for index in range(len(self._sentinels)):
                    threading.Thread(target=self._listen, args=(index,), name="sentinel", daemon=True).start()
            if not self._news.wait_for(self._settled, _PATIENCE_SECONDS):
                raise MasterNotFoundError(f"Sentinel is changing the master of {self._name}, or is slow to name it.")
            if master := self.latest():
                return master
            raise MasterNotFoundError(f"No Sentinel names a master for {self._name}: {self._failures[0]}")

    def latest(self) -> Address | None:
        """While no Sentinel answers, this is the last master that any named."""
        with self._news:
            newest = max((report.heard for report in self._reports.values()), default=0)
            recent = [report for report in self._reports.values() if newest - report.heard < _TRUSTED_SECONDS]
        return max(recent).master if recent else None

    def _settled(self) -> bool:
        all_asked = len(self._reports.keys() | self._failures.keys()) == len(self._sentinels)
        return all_asked and not any(report.changing for report in self._reports.values())

    def _listen(self, index: int) -> None:
        sentinel = self._sentinels[index]
        while True:
            try:
                with sentinel.pubsub() as events:
                    events.psubscribe(*_EVENTS)
                    while True:
                        report = self._ask(sentinel)
                        with self._news:
                            self._reports[index] = report
                            self._news.notify_all()
                        events.get_message(timeout=_LOOK_SECONDS)  # the first confirms the subscription
            except RedisError as error:
                with self._news:
                    self._failures[index] = str(error)
                    if index in self._reports:
                        self._reports[index] = self._reports[index]._replace(changing=False)
                    self._news.notify_all()
                time.sleep(_LOOK_SECONDS / 4)

    def _ask(self, sentinel: Any) -> _Report:
        state = sentinel.execute_command("SENTINEL MASTER", self._name)
        # The state names the old master until every replica has followed. This names the new one from its promotion.
        host, port = sentinel.execute_command("SENTINEL GET-MASTER-ADDR-BY-NAME", self._name) or ("", 0)
        changing = state.get("failover-state") in _CHANGING_STATES
        return _Report(int(state["config-epoch"]), (host, int(port)), changing, time.monotonic())


class FollowingPool(SentinelConnectionPool):
    """Checks the master each time that it lends a connection. Its `sentinel_manager` is a MasterTracker."""

    def get_connection(self, *args: Any, **options: Any) -> Any:
        self.get_master_address()  # type: ignore[no-untyped-call]  # closes the idle connections if it has changed
        return super().get_connection(*args, **options)

    def owns_connection(self, connection: Any) -> bool:
        current = self.sentinel_manager.latest() == (connection.host, connection.port)
        return current and bool(super().owns_connection(connection))  # type: ignore[no-untyped-call]
