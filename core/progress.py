"""How long work reports on itself, and how it is stopped."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar

from .errors import Cancelled

Progress = Callable[[str, int, int | None], None]
"""Called with a label, the amount done and the total, if known. It raises `Cancelled` to stop."""


def silent(label: str, done: int, total: int | None) -> None:
    """The `Progress` for callers that show none."""


_WAITING, _WAIT_OVER = "Waiting out ", "Carrying on"
_WAIT_HELD_SECONDS = 1
_listener: ContextVar[Progress] = ContextVar("listener", default=silent)


def is_wait(label: str) -> bool:
    """Whether the label tells of a server's limit. It may have come from another process."""
    return _WAITING in label


@contextmanager
def hearing_waits(progress: Progress) -> Iterator[None]:
    """Tell `progress` of the waits in this block, however far down they happen."""
    token = _listener.set(_listener.get() if progress is silent else progress)
    try:
        yield
    finally:
        _listener.reset(token)


@contextmanager
def waiting_out(limit: str, also: Progress = silent) -> Iterator[Callable[[], None]]:
    """A function to call often during the wait. It raises `Cancelled` to end it."""
    listeners, began = (also, _listener.get()), time.monotonic()

    def tick() -> None:
        for progress in listeners:
            progress(f"{_WAITING}{limit}", int(time.monotonic() - began), None)

    try:
        yield tick
    finally:
        for progress in listeners:
            with suppress(Cancelled):
                progress(_WAIT_OVER, 0, None)


def waits_first(show: Progress) -> Progress:
    """For one line that several threads report to: a wait stays on it while it lasts."""
    step: tuple[str, int, int | None] = (_WAIT_OVER, 0, None)
    held_until = 0.0

    def report(label: str, done: int, total: int | None) -> None:
        nonlocal step, held_until
        if is_wait(label):
            held_until = time.monotonic() + _WAIT_HELD_SECONDS
            show(label, done, total)
            return
        if label == _WAIT_OVER:
            held_until = 0
        else:
            step = (label, done, total)
        if time.monotonic() >= held_until:
            show(*step)

    return report
