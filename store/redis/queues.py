"""The RQ queues. What needs doing is stored elsewhere, so a job may be lost: a sweeper replaces it.

A job's id is its label, a dash, a tag for its caller, and random digits. So the ids alone say what is waiting.
"""

import secrets
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import TypeVar
from zlib import crc32

from rq import Queue
from rq.serializers import JSONSerializer

from store.errors import AtCapacity, StorageUnavailable
from store.redis.connections import connect, reporting_failures
from store.redis.keys import bucket_of

_T = TypeVar("_T")

TURNS = "turns"
EXHIBITIONS = "exhibitions"  # games of four CPUs, which a worker plays only while no person is waiting for it
SEARCHES = "searches"
EXHIBITION_SEARCHES = "exhibition-searches"
REVIEWS = "reviews"  # a person is waiting for these, so a batch worker takes them before simulations
BATCH = "batch"
WEBHOOKS = "webhooks"
QUEUES = (TURNS, EXHIBITIONS, SEARCHES, EXHIBITION_SEARCHES, REVIEWS, BATCH, WEBHOOKS)

SEARCH_QUEUE_OF = {TURNS: SEARCHES, EXHIBITIONS: EXHIBITION_SEARCHES}

_JOB_LIFE_SECONDS = 24 * 3600  # clears away the job that a killed worker had taken
_ALIVE_KEYS = {"turns": "spades:worker-alive", "search": "spades:search-worker-alive"}
_ALIVE_SECONDS = 4
_PASSED_OVER_SECONDS = 5
_TAG_LENGTH = 8


def has_room(held: Counter[str], caller: str, limit: int) -> bool:
    """When others have filled the limit, a caller still gets an even share. The total never exceeds twice the limit."""
    share = max(1, limit // len({*held, caller}))
    return held.total() < limit or (held.total() < 2 * limit and held[caller] < share)


def _tag_of(caller: str) -> str:
    return f"{crc32(caller.encode()):0{_TAG_LENGTH}x}"


def _label_in(job_id: str) -> str:
    return job_id.rpartition("-")[0]


def _tag_in(job_id: str) -> str:
    return job_id.rpartition("-")[2][:_TAG_LENGTH]


def _first_of_next_round(waiting: list[str], tag: str) -> str | None:
    """Each round has one job of each caller. A new job ends the first round that has none of its caller's."""
    tags = [_tag_in(job_id) for job_id in waiting]
    own_round, seen = tags.count(tag), Counter[str]()
    for job_id, other in zip(waiting, tags, strict=True):
        if seen[other] > own_round:
            return job_id
        seen[other] += 1
    return None


class _Server:
    def __init__(self, url: str) -> None:
        self.redis = connect(url)
        self.queues = {name: Queue(name, connection=self.redis, serializer=JSONSerializer) for name in QUEUES}
        self.passed_over_until = 0.0

    def ask(self, command: Callable[["_Server"], _T]) -> _T:
        try:
            with reporting_failures():
                return command(self)
        except StorageUnavailable:
            self.passed_over_until = time.monotonic() + _PASSED_OVER_SECONDS
            raise

    def add(
        self, name: str, function: str, args: Sequence[object], label: str, caller: str, timeout: int, in_turn: bool
    ) -> None:
        queue, tag = self.queues[name], _tag_of(caller)
        waiting = queue.get_job_ids() if in_turn else []
        if label in map(_label_in, waiting):
            return
        job_id = f"{label}-{tag}{secrets.token_hex(6)}"
        job = queue.create_job(
            function, tuple(args), job_id=job_id, description=function, timeout=timeout, meta={"caller": caller}
        )
        with self.redis.pipeline(transaction=False) as pipeline:
            job.save(pipeline)
            pipeline.expire(job.key, _JOB_LIFE_SECONDS)
            pipeline.sadd(queue.redis_queues_keys, queue.key)
            if follower := _first_of_next_round(waiting, tag):
                pipeline.linsert(queue.key, "BEFORE", follower, job_id)
            else:
                queue.push_job_id(job_id, pipeline)
            length = pipeline.execute()[-1]
        if length <= 0:  # a worker has taken the follower meanwhile
            queue.push_job_id(job_id, at_front=True)


class Queues:
    """Every queue is on every server. A job goes to its bucket's server, or while that is down, to the next."""

    def __init__(self, urls: list[str], max_jobs: int) -> None:
        self._servers = [_Server(url) for url in urls]
        self._max_jobs = max_jobs

    def enqueue(
        self, queue: str, function: str, *args: object, label: str = "job", caller: str = "", timeout: int = 600
    ) -> None:
        """`function` is a dotted name. `label`, of letters, digits, `-` and `_`, is what `waiting` reports."""
        self._ask_one(label, lambda server: server.add(queue, function, args, label, caller, timeout, in_turn=False))

    def enqueue_in_turn(
        self, queue: str, function: str, *args: object, label: str, caller: str, timeout: int = 600
    ) -> None:
        """Puts the job behind as many of each other caller's as its own has waiting, unless its label is waiting."""
        self._ask_one(label, lambda server: server.add(queue, function, args, label, caller, timeout, in_turn=True))

    def depth(self, queue: str) -> int:
        return sum(self._ask_all(lambda server: server.queues[queue].count))

    def room(self, queue: str) -> int:
        return max(self._max_jobs - self.depth(queue), 0)

    def require_room(self, queue: str, *, caller: str = "") -> None:
        """A game that waits for a search counts toward the limit of the queue that it came from."""
        counted = (queue, SEARCH_QUEUE_OF[queue]) if queue in SEARCH_QUEUE_OF else (queue,)
        if sum(map(self.depth, counted)) < self._max_jobs:
            return
        held = Counter(_tag_in(job_id) for name in counted for job_id in self._job_ids(name))
        if not has_room(held, _tag_of(caller), self._max_jobs):
            raise AtCapacity(f"Too much work is waiting: the limit is {self._max_jobs} queued jobs. Try again shortly.")

    def waiting(self, *queues: str) -> set[str]:
        """The labels of the jobs that no worker has taken yet."""
        return {_label_in(job_id) for queue in queues for job_id in self._job_ids(queue)}

    def announce_worker(self, kind: str = "turns") -> None:
        """Says, for the next few seconds, that a warmed worker of the kind `turns` or `search` is taking jobs."""
        self._ask_all(lambda server: server.redis.set(_ALIVE_KEYS[kind], 1, ex=_ALIVE_SECONDS))

    def worker_alive(self, kind: str = "turns") -> bool:
        return any(self._ask_all(lambda server: server.redis.exists(_ALIVE_KEYS[kind])))

    def unreachable(self) -> int:
        """How many of the servers have failed within the last few seconds, or fail now."""
        with suppress(StorageUnavailable):
            return len(self._servers) - len(self._ask_all(lambda server: server.redis.ping()))
        return len(self._servers)

    def _job_ids(self, queue: str) -> Iterator[str]:
        for job_ids in self._ask_all(lambda server: server.queues[queue].get_job_ids()):
            yield from job_ids

    def _ask_one(self, label: str, command: Callable[[_Server], None]) -> None:
        *preferred, last = self._worth_asking(first=bucket_of(label) % len(self._servers))
        for server in preferred:
            with suppress(StorageUnavailable):
                return server.ask(command)
        return last.ask(command)

    def _ask_all(self, command: Callable[[_Server], _T]) -> list[_T]:
        """The answers of those that are up. It fails only if none is."""
        answers, failures = [], []
        for server in self._worth_asking():
            try:
                answers.append(server.ask(command))
            except StorageUnavailable as error:
                failures.append(error)
        if not answers:
            raise failures[0]
        return answers

    def _worth_asking(self, first: int = 0) -> list[_Server]:
        """Skips a server that has just failed, unless all have, since asking it may take a whole timeout."""
        servers = self._servers[first:] + self._servers[:first]
        return [server for server in servers if server.passed_over_until <= time.monotonic()] or servers
