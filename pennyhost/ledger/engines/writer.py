"""One thread that makes every write, so that no request waits on a lock or a disk by itself.

Work that arrives together is committed together, under a savepoint each: a rush shares one sync.
Nobody gets a result until it is on the disk.
"""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from queue import SimpleQueue
from typing import Any, TypeVar

from pennyhost.ledger.transaction import BusyError, Engine, LedgerError, Transaction

T = TypeVar("T")
PATIENCE_SECONDS = 2.0
LARGEST_BATCH = 64


@dataclass(slots=True)
class _Job:
    work: Callable[[Transaction], Any]
    future: Future[Any]
    deadline: float


class Writer:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._queue: SimpleQueue[_Job | None] = SimpleQueue()
        self._closed = False
        self._thread = threading.Thread(target=self._serve, name="ledger", daemon=True)
        self._thread.start()

    def submit(
        self, work: Callable[[Transaction], T], patience: float = PATIENCE_SECONDS
    ) -> Future[T]:
        """Run `work` in a transaction, unless the lock can't be had within `patience` seconds."""
        if self._closed:
            raise LedgerError("The book is closed.")
        future: Future[T] = Future()
        self._queue.put(_Job(work, future, time.monotonic() + patience))
        return future

    def close(self) -> None:
        """Finish the work already submitted, then stop."""
        self._closed = True
        self._queue.put(None)
        self._thread.join()

    def _serve(self) -> None:
        waiting: list[_Job] = []
        while waiting or not (self._closed and self._queue.empty()):
            while not waiting or (not self._queue.empty() and len(waiting) < LARGEST_BATCH):
                if (job := self._queue.get()) is None:
                    break
                waiting.append(job)
            waiting = self._commit(waiting) if waiting else []

    def _commit(self, jobs: list[_Job]) -> list[_Job]:
        """Settle the jobs, and return those that should wait longer for the lock."""
        results: list[tuple[_Job, Any]] = []
        try:
            with self._engine.writing() as tx:
                if len(jobs) > 1:
                    tx.run("SAVEPOINT job")
                for job in jobs:
                    # Work that its caller has given up on must not happen behind their back.
                    if not job.future.set_running_or_notify_cancel():
                        continue
                    if len(jobs) == 1:
                        results.append((job, job.work(tx)))
                        continue
                    try:
                        results.append((job, job.work(tx)))
                    except Exception as error:
                        tx.run("ROLLBACK TO job")
                        job.future.set_exception(error)
                    tx.run_script("RELEASE job; SAVEPOINT job")
        except Exception as error:
            return [job for job in jobs if _waits_on(job, error)]
        for job, result in results:
            job.future.set_result(result)
        return []


def _waits_on(job: _Job, error: Exception) -> bool:
    """Tell the job of the error, unless it has not begun and can still wait for the lock."""
    if job.future.done():
        return False
    if not job.future.running():
        if isinstance(error, BusyError) and time.monotonic() < job.deadline:
            return True
        if not job.future.set_running_or_notify_cancel():
            return False
    job.future.set_exception(error)
    return False
