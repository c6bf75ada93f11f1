"""Wakes the streams and long polls of a process when their games change, over one Redis connection."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from store.errors import AtCapacity, StorageUnavailable
from store.redis.connections import REDIS_FAILURES, Database
from store.redis.keys import END_STREAMS, game_channel

_logger = logging.getLogger(__name__)

_QUIET_SECONDS = 1.5  # after this long without a message the server is pinged, and after as long again, given up
_RECONNECT_SECONDS = 0.25
_READERS_AT_ONCE = 16
_READERS_PATIENCE_SECONDS = 5


class Watch:
    """One reader's interest in one game. A wake-up means only that the log is worth reading again."""

    def __init__(self, watcher: "Watcher", channel: bytes) -> None:
        self._watcher = watcher
        self.channel = channel
        self.changed = threading.Event()
        self.timed_out = False
        self.ended = False  # the game was deleted or rewritten, so what the reader knows of it is void

    def wait(self, seconds: float) -> None:
        """Returns at once if there has been a wake-up since the last wait."""
        self.timed_out = not self.changed.wait(seconds)
        self.changed.clear()

    def close(self) -> None:
        self._watcher.forget(self)


class Watcher:
    """The confirmation of a subscription is a wake-up too, which covers the time before it and any reconnection."""

    def __init__(self, database: Database, limit: int) -> None:
        self.closed = False
        self._database = database
        self._limit = limit
        self._count = 0
        self._watches: dict[bytes, set[Watch]] = {}
        self._lock = threading.RLock()
        self._readers = threading.Semaphore(_READERS_AT_ONCE)
        self._listening = False
        self._connection: Any = None

    def watch(self, game_id: str) -> Watch:
        """The first wake-up comes as soon as no change can be missed. Close the watch when done."""
        watch = Watch(self, game_channel(game_id).encode())
        with self._lock:
            if self._count >= self._limit:
                raise AtCapacity(f"This server has its limit of {self._limit} open streams and long polls.")
            self._count += 1
            if watch.channel in self._watches:
                watch.changed.set()
            else:
                self._watches[watch.channel] = set()
                self._send("SUBSCRIBE", watch.channel)
            self._watches[watch.channel].add(watch)
            if not self._listening:
                self._listening = True
                threading.Thread(target=self._listen, name="watcher", daemon=True).start()
        return watch

    @contextmanager
    def turn_to_read(self) -> Iterator[None]:
        """One move can wake thousands of readers. They queue here, and leave most connections free for moves."""
        if not self._readers.acquire(timeout=_READERS_PATIENCE_SECONDS):
            raise AtCapacity("Too many readers are waiting for events. Send the same request again.")
        try:
            yield
        finally:
            self._readers.release()

    def forget(self, watch: Watch) -> None:
        with self._lock:
            watches = self._watches.get(watch.channel, set())
            if watch in watches:
                watches.remove(watch)
                self._count -= 1
                if not watches:
                    del self._watches[watch.channel]
                    self._send("UNSUBSCRIBE", watch.channel)

    def close(self) -> None:
        """Asks every reader to finish."""
        self.closed = True
        self._wake(*list(self._watches))

    def _send(self, *command: str | bytes) -> None:
        with self._lock:
            if self._connection is not None:
                try:
                    self._connection.send_command(*command, check_health=False)  # it would read a message
                except REDIS_FAILURES:
                    self._connection = None  # the listener finds it closed, and subscribes afresh

    def _wake(self, *channels: bytes, ending: bool = False) -> None:
        with self._lock:
            for channel in channels:
                for watch in self._watches.get(channel, ()):
                    watch.ended |= ending
                    watch.changed.set()

    def _listen(self) -> None:
        while not self.closed:
            try:
                self._listen_until_failure()
            except Exception as error:
                if not isinstance(error, (StorageUnavailable, *REDIS_FAILURES)):
                    _logger.exception("The subscriber failed, and will reconnect.")
                time.sleep(_RECONNECT_SECONDS)

    def _listen_until_failure(self) -> None:
        pool = self._database.subscriber_pool()
        connection: Any = pool.get_connection()
        try:
            with self._lock:
                self._connection = connection
                if self._watches:
                    self._send("SUBSCRIBE", *self._watches)
            pinged = False
            while self._connection is connection and pool.owns_connection(connection) and not self.closed:
                if connection.can_read(_QUIET_SECONDS):
                    pinged = False
                    reply = connection.read_response()
                    if reply[0] in (b"message", b"subscribe"):
                        self._wake(reply[1], ending=reply[0] == b"message" and reply[2] == END_STREAMS)
                elif pinged:
                    return
                else:
                    pinged = True
                    self._send("PING")
        finally:
            with self._lock:
                self._connection = None
            with suppress(*REDIS_FAILURES):
                connection.disconnect()
            pool.release(connection)
            self._wake(*list(self._watches))
