"""One worker process for several queue servers."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from queue import Empty, SimpleQueue
from types import FrameType

from rq.job import Job

from workers.worker import LeanWorker, perform

_WAIT_SECONDS = 0.25  # for a job, between looks at whether to stop


class WorkerOfSeveralServers:
    """A thread waits on each server, so one that is down delays no other, and holds one job at a time.

    The jobs run on the main thread, since only there can a signal end one that takes too long.
    """

    def __init__(self, urls: list[str], make_worker: Callable[[str, Callable[[Job], None]], LeanWorker]) -> None:
        self._taken: SimpleQueue[tuple[Job, Future[None]]] = SimpleQueue()
        self._listeners = [make_worker(url, self._hand_over) for url in urls]

    def request_stop(self, signum: int, frame: FrameType | None) -> None:
        for listener in self._listeners:
            listener.request_stop(signum, frame)

    def run(self) -> None:
        with ThreadPoolExecutor(len(self._listeners)) as threads:
            listening = [threads.submit(listener.run) for listener in self._listeners]
            while not all(each.done() for each in listening):
                if any(each.done() for each in listening):  # if it has failed, the process must end and be replaced
                    self.request_stop(0, None)
                with suppress(Empty):
                    self._perform(*self._taken.get(timeout=_WAIT_SECONDS))
        for each in listening:
            each.result()

    def _hand_over(self, job: Job) -> None:
        done: Future[None] = Future()
        self._taken.put((job, done))
        done.result()

    def _perform(self, job: Job, done: Future[None]) -> None:
        try:
            perform(job)
        except Exception as error:
            done.set_exception(error)
        else:
            done.set_result(None)
