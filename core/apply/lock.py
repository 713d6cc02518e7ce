"""The apply lock. It is taken before a run exists and handed to the worker, dying with it."""

import os
import stat
import time
from collections.abc import Iterator
from contextlib import contextmanager

from ..errors import LakevetError
from ..review.file import Review

_ATTEMPTS = 25
_PAUSE_SECONDS = 0.02


@contextmanager
def apply_lock(review: Review) -> Iterator[int]:
    """Its descriptor. A process that inherits that keeps the lock after this one lets go."""
    with _opened(review) as descriptor:
        # Whoever asks whether a worker is alive holds the lock for an instant.
        for _ in range(_ATTEMPTS):
            if _take(descriptor, shared=False):
                break
            time.sleep(_PAUSE_SECONDS)
        else:
            raise LakevetError(
                "Another apply is running on this review. Follow it with `lakevet runs --follow`, "
                "or stop it with `lakevet runs --stop`."
            )
        name_holder(descriptor, os.getpid())
        yield descriptor


def name_holder(descriptor: int, pid: int) -> None:
    os.pwrite(descriptor, f"{pid:<19}\n".encode(), 0)


def require_idle(review: Review) -> None:
    """Refuse before the user has been asked anything."""
    with apply_lock(review):
        pass


def holder(review: Review) -> int | None:
    """The id of the process that holds the lock; None if it is free."""
    with _opened(review) as descriptor:
        return None if _take(descriptor, shared=True) else int(os.read(descriptor, 20) or 0)


@contextmanager
def _opened(review: Review) -> Iterator[int]:
    if os.name != "posix":
        raise LakevetError("Applying needs Linux or macOS. On Windows, run lakevet in WSL.")
    mode = stat.S_IMODE(review.path.stat().st_mode)
    descriptor = os.open(f"{review.path}-apply.lock", os.O_CREAT | os.O_RDWR, mode)
    try:
        yield descriptor
    finally:
        os.close(descriptor)


def _take(descriptor: int, *, shared: bool) -> bool:
    import fcntl

    try:
        fcntl.flock(descriptor, (fcntl.LOCK_SH if shared else fcntl.LOCK_EX) | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
