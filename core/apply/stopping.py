"""A stop waits for what is in flight, but not for ever."""

import threading
import time
from collections.abc import Callable
from typing import Self

from ..warehouse.base import Warehouse

_TICK_SECONDS = 0.1


class Patience:
    """Once the run is ending, each step has `seconds` before its statements are cancelled."""

    def __init__(self, warehouse: Warehouse, is_ending: Callable[[], bool], seconds: float) -> None:
        self._warehouse, self._is_ending, self._seconds = warehouse, is_ending, seconds
        self._over = threading.Event()
        self._watcher = threading.Thread(target=self._watch, daemon=True)
        self.renew()

    def renew(self) -> None:
        """A step begins."""
        self._deadline = time.monotonic() + self._seconds

    def _watch(self) -> None:
        while not self._over.wait(_TICK_SECONDS):
            if not self._is_ending():
                self.renew()
            elif time.monotonic() > self._deadline:
                self._warehouse.abandon()

    def __enter__(self) -> Self:
        self._watcher.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._over.set()
        self._watcher.join()
