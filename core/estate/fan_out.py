"""One piece of work for each table, several at a time."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from ..errors import LakevetError
from ..parallel import in_parallel
from ..progress import Progress

JOBS = 16
MAX_JOBS = 64
T = TypeVar("T")
R = TypeVar("R")


def require_jobs(jobs: int) -> None:
    if not 1 <= jobs <= MAX_JOBS:
        raise LakevetError(f"The number of jobs is from 1 to {MAX_JOBS}.")


def fan_out(
    work: Callable[[T], R],
    items: Sequence[T],
    jobs: int,
    label: str,
    progress: Progress,
    abandon: Callable[[], None],
) -> Iterator[R]:
    """In the items' order. `abandon` is called if the caller stops with work in flight."""
    require_jobs(jobs)
    return in_parallel(work, items, jobs, label, progress, abandon)
