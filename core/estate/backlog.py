"""Holding reads back while many rows wait for a slow reader, or behind a slow table."""

import threading

from ..errors import Cancelled

MAX_WAITING_ROWS = 500_000


class Backlog:
    """The read whose rows are wanted next is always let through."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._rows, self._next, self._closed = 0, 0, False

    def admit(self, number: int) -> None:
        with self._changed:
            self._changed.wait_for(
                lambda: self._closed or number == self._next or self._rows < MAX_WAITING_ROWS
            )
            if self._closed:
                raise Cancelled

    def add(self, rows: int) -> None:
        with self._changed:
            self._rows += rows

    def take(self, rows: int) -> None:
        with self._changed:
            self._rows, self._next = self._rows - rows, self._next + 1
            self._changed.notify_all()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()
