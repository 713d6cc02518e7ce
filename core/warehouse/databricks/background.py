"""Network calls cannot be interrupted, so they run aside while the caller stays free to give up."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import TypeVar

T = TypeVar("T")
Tick = Callable[[], None]
"""Called often during a wait; it raises to end the wait."""

_TICK_SECONDS = 0.05


def start(work: Callable[[], T]) -> Future[T]:
    """On a daemon thread, unlike an executor's: a hung call must not keep the process alive."""
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future


def finish(future: Future[T], tick: Tick, timeout: float = float("inf")) -> None:
    deadline = time.monotonic() + timeout
    while not wait([future], _TICK_SECONDS).done:
        tick()
        if time.monotonic() > deadline:
            raise TimeoutError


def outcome(future: Future[T], tick: Tick, timeout: float = float("inf")) -> T:
    finish(future, tick, timeout)
    return future.result()


def pause(seconds: float, tick: Tick) -> None:
    deadline = time.monotonic() + seconds
    while (remaining := deadline - time.monotonic()) > 0:
        tick()
        time.sleep(min(remaining, _TICK_SECONDS))
