"""RQ's in-process worker, cut down for jobs that are only hints.

RQ records each job's start, end and result in some fifteen writes, and a durable Redis syncs every one to disk.
A lost job is replaced by a sweeper here, so a job costs two writes: taking it and deleting it.
"""

import logging
import os
import signal
import socket
import time
from contextlib import suppress
from types import FrameType

from redis.exceptions import RedisError
from rq import Queue, SimpleWorker, worker_registration
from rq.exceptions import DequeueTimeout
from rq.job import Job
from rq.serializers import JSONSerializer
from rq.timeouts import JobTimeoutException, UnixSignalDeathPenalty
from rq.utils import now

from store.connections import connect
from store.errors import StorageUnavailable

_logger = logging.getLogger(__name__)

_WAIT_SECONDS = 1  # for a job, between looks at whether to stop
_SOCKET_SECONDS = 3
_RECONNECT_SECONDS = 0.25
_HEARTBEAT_SECONDS = 30


class _RepeatingTimeout(UnixSignalDeathPenalty):
    """A turn outlives a bot's timeout, by asking a simpler bot, so its next move needs a timeout too."""

    def setup_death_penalty(self) -> None:
        signal.signal(signal.SIGALRM, self.handle_death_penalty)
        signal.setitimer(signal.ITIMER_REAL, self._timeout, self._timeout)

    def cancel_death_penalty(self) -> None:
        signal.setitimer(signal.ITIMER_REAL, 0)


class LeanWorker(SimpleWorker):
    """Takes jobs from `queues`, earlier ones first, and outlasts any failure of Redis, until it is asked to stop.

    Give it two queues or more. With one, RQ keeps a list of the taken jobs, which this worker would not clear.
    """

    death_penalty_class = _RepeatingTimeout

    def __init__(self, url: str, queues: list[str]) -> None:
        connection = connect(url, _SOCKET_SECONDS)
        # RQ's own preparation would need Redis to be up already.
        super().__init__(queues, connection=connection, serializer=JSONSerializer, prepare_for_work=False)
        self.hostname, self.pid, self.birth_date = socket.gethostname(), os.getpid(), now()
        self._next_heartbeat = 0.0

    @property
    def connection_timeout(self) -> int:
        return _SOCKET_SECONDS

    def request_stop(self, signum: int, frame: FrameType | None) -> None:
        self._stop_requested = True

    def run(self) -> None:
        failing = False
        while not self._stop_requested:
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
            self._register()
        with suppress(DequeueTimeout):
            taken = Queue.dequeue_any(self.queues, _WAIT_SECONDS, self.connection, serializer=self.serializer)
            if taken:
                self.execute_job(*taken)

    def _register(self) -> None:
        """Shows the worker to RQ's tools. It is written whole each time, since Redis may have restarted empty."""
        self.last_heartbeat = now()
        with self.connection.pipeline() as pipeline:
            pipeline.hset(self.key, mapping=self.serialize())
            pipeline.expire(self.key, 3 * _HEARTBEAT_SECONDS)
            worker_registration.register(self, pipeline)
            pipeline.execute()
        for queue in self.queues:
            worker_registration.clean_worker_registry(queue)
        self._next_heartbeat = time.monotonic() + _HEARTBEAT_SECONDS

    def execute_job(self, job: Job, queue: Queue) -> None:
        seconds = job.timeout or Queue.DEFAULT_TIMEOUT
        try:
            with self.death_penalty_class(seconds, JobTimeoutException):  # type: ignore[no-untyped-call]
                job.perform()
        except StorageUnavailable:
            raise
        except Exception:
            _logger.exception("A job failed.", extra={"job": job.description})
        finally:
            self.connection.delete(job.key)
