"""The RQ queues. What needs doing is stored elsewhere, so a job may be lost: a sweeper replaces it."""

import secrets

from rq import Queue
from rq.serializers import JSONSerializer

from store.connections import connect, reporting_failures
from store.errors import AtCapacity

TURNS = "turns"
EXHIBITIONS = "exhibitions"  # games of four CPUs, which a worker plays only while no person is waiting for it
REVIEWS = "reviews"  # a person is waiting for these, so a batch worker takes them before simulations
BATCH = "batch"
QUEUES = (TURNS, EXHIBITIONS, REVIEWS, BATCH)

_JOB_LIFE_SECONDS = 24 * 3600  # clears away the job that a killed worker had taken
_WORKER_ALIVE = "spades:worker-alive"
_WORKER_ALIVE_SECONDS = 4


class Queues:
    def __init__(self, url: str, max_jobs: int) -> None:
        self.url = url
        self._redis = connect(url)
        self._max_jobs = max_jobs
        self._queues = {name: Queue(name, connection=self._redis, serializer=JSONSerializer) for name in QUEUES}

    def enqueue(self, queue: str, function: str, *args: object, label: str = "job", timeout: int = 600) -> None:
        """`function` is a dotted name. `label`, of letters, digits, `-` and `_`, is what `waiting` reports."""
        with reporting_failures(), self._redis.pipeline() as pipeline:
            self._queues[queue].enqueue_call(
                function,
                args,
                job_id=f"{label}-{secrets.token_hex(6)}",
                description=function,
                timeout=timeout,
                ttl=_JOB_LIFE_SECONDS,
                result_ttl=0,
                pipeline=pipeline,
            )
            pipeline.execute()

    def depth(self, queue: str) -> int:
        with reporting_failures():
            return self._queues[queue].count

    def room(self, queue: str) -> int:
        return max(self._max_jobs - self.depth(queue), 0)

    def require_room(self, queue: str, jobs: int = 1) -> None:
        if self.room(queue) < jobs:
            raise AtCapacity(f"Too much work is waiting: the limit is {self._max_jobs} queued jobs. Try again shortly.")

    def waiting(self, queue: str) -> set[str]:
        """The labels of the jobs that no worker has taken yet."""
        with reporting_failures():
            return {job_id.rpartition("-")[0] for job_id in self._queues[queue].get_job_ids()}

    def announce_worker(self) -> None:
        """Says, for the next few seconds, that a warmed worker is playing turns."""
        with reporting_failures():
            self._redis.set(_WORKER_ALIVE, 1, ex=_WORKER_ALIVE_SECONDS)

    def worker_alive(self) -> bool:
        with reporting_failures():
            return bool(self._redis.exists(_WORKER_ALIVE))
