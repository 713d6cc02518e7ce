"""Work on a thread of its own, with progress and a way to stop it."""

import asyncio
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Generic, TypeVar

from ..core.errors import Cancelled
from ..core.progress import Progress, hearing_waits, is_wait, waits_first
from ..core.review.file import Review

T = TypeVar("T")


class Job(Generic[T]):
    """Its thread is a daemon, so that a stuck connection never keeps lakevet from quitting."""

    def __init__(
        self,
        review: Review,
        label: str,
        work: Callable[[Progress], T],
        on_cancel: Callable[[], None] = lambda: None,
    ) -> None:
        self._review, self._work, self._on_cancel = review, work, on_cancel
        self._step: tuple[str, int, int | None] = (label, 0, None)
        self._show = waits_first(self._set_step)
        self._show(*self._step)
        self._ended = False
        self._interrupt: Callable[[], None] = lambda: None
        self._started = time.monotonic()
        self.cancelled = False
        outcome: Future[T] = Future()
        self.result = asyncio.wrap_future(outcome)
        # Nobody may be waiting by the time it fails, and asyncio would print that on the terminal.
        self.result.add_done_callback(lambda done: done.cancelled() or done.exception())
        threading.Thread(target=self._run, args=(outcome,), daemon=True).start()

    def _run(self, outcome: Future[T]) -> None:
        if not outcome.set_running_or_notify_cancel():
            return
        try:
            self._interrupt = self._review.interrupter()
            try:
                with hearing_waits(self._report):
                    result = self._work(self._report)
            finally:
                self._ended = True
            outcome.set_result(result)
        except Exception as error:
            outcome.set_exception(Cancelled() if self.cancelled else error)
        finally:
            self._review.close()

    def _report(self, label: str, done: int, total: int | None) -> None:
        # The connection keeps the progress of the job that made it, which must not stop others.
        if self._ended:
            return
        if self.cancelled:
            raise Cancelled
        self._show(label, done, total)

    def _set_step(self, label: str, done: int, total: int | None) -> None:
        self._step = (label, done, total)

    def cancel(self) -> None:
        self.cancelled = True
        self._on_cancel()
        self._interrupt()

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._started

    def describe(self) -> str:
        label, done, total = self._step
        if self.cancelled:
            return "Stopping…"
        if is_wait(label):
            return f"{label}… {done} s"
        if total:
            return f"{label} {min(100, 100 * done // total)}%"
        return f"{label}… {done:,}" if done else f"{label}… {self.seconds:.0f} s"
