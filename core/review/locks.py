"""The apply lock. It is taken before a run exists and handed to the worker, dying with it."""

import os
import stat
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from ..errors import LakevetError
from ..model.run import RunState
from .crash_log import log_path
from .sharing import share_side_files

_BUSY = (
    "Another apply is running on this review. Follow it with `lakevet runs --follow`, "
    "or stop it with `lakevet runs --stop`."
)
_ATTEMPTS = 25
_ENDING_SECONDS = 15
_PAUSE_SECONDS = 0.02
_PID_BYTES, _WORDS_BYTES = 20, 1000


@contextmanager
def apply_lock(review: Path) -> Iterator[int]:
    """Its descriptor. A process that inherits that keeps the lock after this one lets go."""
    with _opened(review, os.O_CREAT | os.O_RDWR) as descriptor:
        share_side_files(review)
        # Whoever asks whether a worker is alive holds the lock for an instant.
        for _ in range(_ATTEMPTS):
            if _take(descriptor, shared=False):
                break
            time.sleep(_PAUSE_SECONDS)
        else:
            raise LakevetError(_BUSY)
        name_holder(descriptor, os.getpid())
        yield descriptor


@contextmanager
def upgrade_lock(review: Path) -> Iterator[None]:
    """The apply lock, which the worker of an older lakevet holds in the same way."""
    with ExitStack() as held:
        try:
            if os.name == "posix":  # elsewhere there are no workers
                held.enter_context(apply_lock(review))
        except LakevetError as error:
            pid = holder(review)
            stop = f"`kill {pid}`, or " if pid else ""
            raise LakevetError(
                f"{review} cannot be upgraded yet, because an older lakevet is applying it. Wait "
                f"for that to end, or stop it cleanly with {stop}that version's `lakevet runs "
                "--stop`. Then try again: `lakevet apply` finishes what is left."
            ) from error
        yield


def name_holder(descriptor: int, pid: int) -> None:
    os.pwrite(descriptor, f"{pid}\n".encode().rjust(_PID_BYTES), 0)


def require_idle(review: Path, is_running: Callable[[], object]) -> None:
    """A worker whose run has ended holds the lock while it closes its sessions, so that waits."""
    deadline = time.monotonic() + _ENDING_SECONDS
    while holder(review) is not None:
        if is_running() or time.monotonic() > deadline:
            raise LakevetError(_BUSY)
        time.sleep(_PAUSE_SECONDS)


def let_go(descriptor: int) -> None:
    """For every process that shares the descriptor."""
    import fcntl

    fcntl.flock(descriptor, fcntl.LOCK_UN)


def holder(review: Path) -> int | None:
    """The id of the process that holds the lock; None if it is free."""
    if not _path(review).exists():
        return None
    with _opened(review, os.O_RDONLY) as descriptor:
        return None if _take(descriptor, shared=True) else int(os.read(descriptor, _PID_BYTES) or 0)


def leave_last_words(review: Path, run: int, error: str) -> None:
    """Why a run ended, where the review cannot take it: this file has room on a full disk."""
    with suppress(OSError), _opened(review, os.O_RDWR) as descriptor:
        words = f"{run} {error}".encode(errors="replace")[:_WORDS_BYTES]
        os.pwrite(descriptor, words, _PID_BYTES)


def ending_of_dead(review: Path, run: int) -> tuple[RunState, str | None]:
    """For a run whose worker is gone, and did not put its end in the review."""
    if words := _last_words(review, run):
        return RunState.ABORTED, words
    with suppress(OSError):
        if (log := log_path(review, run)).stat().st_size:
            return RunState.ABORTED, f"lakevet failed. The details are in {log}."
    return RunState.KILLED, None


def _last_words(review: Path, run: int) -> str | None:
    with suppress(OSError), _opened(review, os.O_RDONLY) as descriptor:
        words = os.pread(descriptor, _WORDS_BYTES, _PID_BYTES).decode(errors="replace")
        whose, _, error = words.partition(" ")
        if whose == str(run):
            return error
    return None


def forget_last_words(descriptor: int) -> None:
    os.ftruncate(descriptor, _PID_BYTES)


def _path(review: Path) -> Path:
    return Path(f"{review}-apply.lock")


@contextmanager
def _opened(review: Path, flags: int) -> Iterator[int]:
    if os.name != "posix":
        raise LakevetError("Applying needs Linux or macOS. On Windows, run lakevet in WSL.")
    descriptor = os.open(_path(review), flags, stat.S_IMODE(review.stat().st_mode))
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
