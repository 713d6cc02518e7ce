"""Work on several threads, with progress and cancelling kept on the caller's thread."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextvars import copy_context
from itertools import islice
from typing import Any, TypeVar

from .errors import LakevetError
from .progress import Progress

T = TypeVar("T")
R = TypeVar("R")

JOBS = 16
MAX_JOBS = 64
_POLL_SECONDS = 0.1
_QUEUED_PER_JOB = 8


def require_jobs(jobs: int) -> None:
    if not 1 <= jobs <= MAX_JOBS:
        raise LakevetError(f"--jobs takes a number from 1 to {MAX_JOBS}.")


class Workers(ThreadPoolExecutor):
    """The pool that all work on threads uses. Its tasks tell the submitter's progress of waits."""

    def __init__(self, jobs: int) -> None:
        require_jobs(jobs)
        super().__init__(jobs)

    def submit(self, work: Callable[..., R], /, *arguments: Any, **named: Any) -> Future[R]:
        return super().submit(copy_context().run, work, *arguments, **named)


def in_parallel(
    work: Callable[[T], R],
    items: Sequence[T],
    jobs: int,
    label: str,
    progress: Progress,
    abandon: Callable[[], None] = lambda: None,
) -> Iterator[R]:
    """The results in the items' order. `abandon` is called if work is left in flight."""
    pool, waiting = Workers(jobs), iter(items)
    queued: deque[Future[R]] = deque()
    try:
        for done in range(len(items)):
            room = jobs * _QUEUED_PER_JOB - len(queued)
            queued.extend(pool.submit(work, item) for item in islice(waiting, room))
            progress(label, done, len(items))
            while not wait([queued[0]], _POLL_SECONDS).done:
                progress(label, done, len(items))
            yield queued.popleft().result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        # A worker may be between two reads, so one call to `abandon` can miss it.
        while running := [future for future in queued if future.running()]:
            abandon()
            wait(running, _POLL_SECONDS)


def batches(
    items: Sequence[T], most: int, weigh: Callable[[T], int], room: int
) -> Iterator[list[T]]:
    """Each has no more items than `most` and weighs no more than `room`, or is one item."""
    batch, weight = [], 0
    for item, more in zip(items, map(weigh, items), strict=True):
        if batch and (len(batch) >= most or weight + more > room):
            yield batch
            batch, weight = [], 0
        batch.append(item)
        weight += more
    if batch:
        yield batch
