"""RQ's in-process worker, without its record of each job.

RQ records each job's start, end and result in some fifteen writes, and a durable Redis syncs every one to disk.
A lost job is replaced by a sweeper here, so a job costs two writes: taking it and deleting it.
"""

import logging
import math
import os
import signal
import socket
import time
from collections.abc import Callable
from contextlib import suppress
from types import FrameType

from redis.exceptions import RedisError
from rq import Queue, SimpleWorker
from rq.exceptions import DequeueTimeout
from rq.job import Job
from rq.serializers import JSONSerializer
from rq.timeouts import JobTimeoutException, UnixSignalDeathPenalty
from rq.worker_registration import clean_worker_registry

from services.runtime.callers import caller
from store.errors import StorageUnavailable
from store.redis.connections import connect

_logger = logging.getLogger(__name__)

_WAIT_SECONDS = 1  # for a job, between looks at whether to stop
_SOCKET_SECONDS = 3
_RECONNECT_SECONDS = 0.25
_HEARTBEAT_SECONDS = 30


class _RepeatingTimeout(UnixSignalDeathPenalty):
    """A turn outlives a bot's timeout, by asking a simpler bot, so its next move needs a timeout too."""

    def setup_death_penalty(self) -> None:
        super().setup_death_penalty()  # type: ignore[no-untyped-call]
        seconds_left, _ = signal.getitimer(signal.ITIMER_REAL)
        signal.setitimer(signal.ITIMER_REAL, seconds_left, seconds_left)

    def cancel_death_penalty(self) -> None:
        signal.setitimer(signal.ITIMER_REAL, 0)


def perform(job: Job) -> None:
    """Only a failure of Redis is raised. Any other is logged."""
    caller.set(job.meta.get("caller", ""))
    try:
        with _RepeatingTimeout(job.timeout or Queue.DEFAULT_TIMEOUT, JobTimeoutException):  # type: ignore[no-untyped-call]
            job.perform()
    except StorageUnavailable:
        raise
    except Exception:
        _logger.exception("A job failed.", extra={"job": job.description})


class LeanWorker(SimpleWorker):
    """Takes jobs from one server, and outlasts any failure of it, until it is asked to stop.

    Earlier queues go first. With `streak`, the last goes first once whenever so many jobs in a row came from others.
    """

    def __init__(
        self, url: str, queues: list[str], do_job: Callable[[Job], None] = perform, *, streak: float = math.inf
    ) -> None:
        super().__init__(
            queues,
            connection=connect(url, _SOCKET_SECONDS),
            serializer=JSONSerializer,
            worker_ttl=_HEARTBEAT_SECONDS,
            prepare_for_work=False,  # that would need Redis to be up already
        )
        self.hostname, self.pid = socket.gethostname(), os.getpid()
        self._do_job, self._streak = do_job, streak
        self._jobs_ahead_of_last = 0
        # Given one queue, RQ would keep a list of the taken jobs, which this worker would not clear.
        self._in_order = list(self.queues) if len(queues) > 1 else 2 * self.queues
        self._leaving = False
        self._next_heartbeat = 0.0

    @property
    def connection_timeout(self) -> int:
        return _SOCKET_SECONDS

    def request_stop(self, signum: int, frame: FrameType | None) -> None:
        self._leaving = True

    def run(self) -> None:
        failing = False
        while not self._leaving:
            try:
                self._work_once()
                failing = False
            except (RedisError, StorageUnavailable) as error:
                if not failing:
                    _logger.warning("Redis is unavailable, and the worker is waiting for it: %s", error)
                failing, self._next_heartbeat = True, 0.0
                time.sleep(_RECONNECT_SECONDS)
        with suppress(RedisError):
            self.register_death()  # type: ignore[no-untyped-call]

    def _work_once(self) -> None:
        if time.monotonic() >= self._next_heartbeat:
            self._show_to_rq_tools()
        queues = self._in_order[::-1] if self._jobs_ahead_of_last >= self._streak else self._in_order
        with suppress(DequeueTimeout):
            taken = Queue.dequeue_any(queues, _WAIT_SECONDS, self.connection, serializer=self.serializer)
            if taken:
                self.execute_job(*taken)

    def _show_to_rq_tools(self) -> None:
        if self.connection.exists(self.key):
            self.heartbeat()
        else:  # the first time, or Redis has restarted empty
            self.register_birth()  # type: ignore[no-untyped-call]
        for queue in self.queues:
            clean_worker_registry(queue)
        self._next_heartbeat = time.monotonic() + _HEARTBEAT_SECONDS

    def execute_job(self, job: Job, queue: Queue) -> None:
        owed = self._jobs_ahead_of_last >= self._streak  # and now it has had its chance
        self._jobs_ahead_of_last = 0 if owed or queue == self.queues[-1] else self._jobs_ahead_of_last + 1
        try:
            self._do_job(job)
        finally:
            self.connection.delete(job.key)
