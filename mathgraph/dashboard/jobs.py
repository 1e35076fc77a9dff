"""Work that may outlast a request. A host cuts requests at 30 s, so slow work is polled."""

import secrets
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Any

from mathgraph.core.errors import InputError
from mathgraph.core.progress import Cancelled, reporting_to

MOST_RUNNING = 200
FORGOTTEN_AFTER_SECONDS = 120
# Threads that compute side by side all finish late, so quick jobs take turns.
TURN_SECONDS = 0.1


class Job:
    def __init__(self, work: Callable[[], Any], token: str) -> None:
        self.token = token
        self.outcome: Future[Any] = Future()
        self.step = "Working"
        self.share: float | None = None
        self.cancelled = False
        self.last_seen = time.monotonic()
        # A daemon, so that stopping the server never waits for an analysis.
        threading.Thread(target=self._run, args=(work,), daemon=True).start()

    def _run(self, work: Callable[[], Any]) -> None:
        try:
            with reporting_to(self._hear):
                self.outcome.set_result(work())
        except Exception as error:
            self.outcome.set_exception(error)

    def _hear(self, step: str, share: float | None) -> None:
        if self.cancelled:
            raise Cancelled
        self.step, self.share = step, share


class Jobs:
    """Jobs by a secret token, so that nobody can collect or cancel another person's."""

    def __init__(self) -> None:
        self._jobs: dict[str, Job] = {}
        self._lock = threading.Lock()
        self._turn = threading.Lock()

    def resume(self, token: str, work: Callable[[], Any]) -> Job:
        """The job with this token, or a new one: another instance may have started the first."""
        if token:
            return self._find_or_start(token, work)
        with self._turn:
            job = self._find_or_start(secrets.token_urlsafe(12), work)
            wait([job.outcome], TURN_SECONDS)
            return job

    def _find_or_start(self, token: str, work: Callable[[], Any]) -> Job:
        with self._lock:
            now = time.monotonic()
            self._jobs = {
                key: job
                for key, job in self._jobs.items()
                if not job.outcome.done() or now - job.last_seen < FORGOTTEN_AFTER_SECONDS
            }
            if job := self._jobs.get(token):
                job.last_seen = now
                return job
            if sum(not job.outcome.done() for job in self._jobs.values()) >= MOST_RUNNING:
                raise InputError("The server is busy. Try again in a minute.")
            job = Job(work, token)
            self._jobs[job.token] = job
            return job

    def forget(self, job: Job) -> None:
        with self._lock:
            self._jobs.pop(job.token, None)

    def cancel(self, token: str) -> None:
        if job := self._jobs.get(token):
            job.cancelled = True
