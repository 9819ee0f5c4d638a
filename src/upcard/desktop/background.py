"""Slow work, done one job at a time on another thread, which never touches Qt or saved play."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QTimer

from upcard.errors import UpcardError

Answer = TypeVar("Answer")
_POLL_MS = 12


@dataclass(frozen=True)
class _Job:
    work: Callable[[], Any]
    done: Callable[[Any], object]
    failed: Callable[[str], object]
    vital: bool


class Background(QObject):
    """Jobs by name. A new job replaces its namesake, whose answer is then never given.

    None begins before ``start``, nor until ``gate`` returns true.
    """

    def __init__(self, parent: QObject, gate: Callable[[], bool]) -> None:
        super().__init__(parent)
        self._gate = gate
        self._jobs: dict[str, _Job] = {}
        self._running: tuple[str, _Job, Future[Any]] | None = None
        self._pool = ThreadPoolExecutor(1, "upcard-window")
        self._started = self._closed = False
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._poll)

    @property
    def idle(self) -> bool:
        """Whether every job has been answered."""
        return not self._jobs

    def start(self) -> None:
        """Let the jobs begin."""
        self._started = not self._closed
        self._wake()

    def run(
        self,
        name: str,
        work: Callable[[], Answer],
        done: Callable[[Answer], object],
        failed: Callable[[str], object],
        *,
        vital: bool = False,
    ) -> None:
        """Call ``work`` on the other thread, then ``done`` or ``failed`` on this one.

        A ``vital`` job, such as saving a file, is done even if the window closes first.
        """
        self._jobs[name] = _Job(work, done, failed, vital)
        self._wake()

    def drop(self, name: str) -> None:
        """Forget a job."""
        self._jobs.pop(name, None)

    def close(self) -> None:
        """Finish the job in hand and the vital ones, and end the thread."""
        self._timer.stop()
        self._started, self._closed = False, True
        for job in self._jobs.values():
            if job.vital and not (self._running and self._running[1] is job):
                self._pool.submit(job.work)
        self._jobs.clear()
        self._pool.shutdown()

    def _wake(self) -> None:
        if self._started and not self._timer.isActive():
            self._timer.start()

    def _poll(self) -> None:
        if self._running and self._running[2].done():
            (name, job, future), self._running = self._running, None
            if self._jobs.get(name) is job:
                del self._jobs[name]
                try:
                    answer = future.result()
                except UpcardError as error:
                    job.failed(str(error))
                else:
                    job.done(answer)
        if self._running or not self._gate():
            return
        if self._jobs:
            name, job = next(iter(self._jobs.items()))
            self._running = name, job, self._pool.submit(job.work)
        else:
            self._timer.stop()
