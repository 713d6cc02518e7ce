"""Copying each commit from the -wal into the review file, so that the file alone holds it."""

import atexit
import logging
import os
import sqlite3
import threading
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from .read_only import remove_copies, why_read_only

DELAY_SECONDS = 0.3
"""Lets a burst of keys share one checkpoint."""
RETRY_SECONDS = 0.05
PATIENCE_SECONDS = 2.0
"""How long a process that is leaving waits for readers of an earlier moment."""

_committing = threading.RLock()
_behind: set["Checkpoints"] = set()


class Checkpoints:
    """They run on a thread of their own and are passive, so no writer ever waits for one."""

    def __init__(self, path: Path, connect: Callable[[], sqlite3.Connection]) -> None:
        self._path, self._connect = path, connect
        self._asked, self._given_up_at = 0, -1
        self._timer: threading.Timer | None = None
        self._copying = threading.RLock()
        self._failure: sqlite3.Error | None = None

    def commit(self, db: sqlite3.Connection) -> None:
        with _committing:
            _behind.add(self)  # a signal's handler can run before the next line has returned
            db.commit()
            self._ask()

    def soon(self) -> None:
        """Also for what another process wrote, which may have been killed since."""
        if not why_read_only(self._path):
            self._ask()

    def _ask(self) -> None:
        with _committing:
            self._asked += 1
            _behind.add(self)
            self._schedule(DELAY_SECONDS)

    def now(self) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while self._asked != self._given_up_at and not self._catch_up():
            if self._failure or time.monotonic() > deadline:
                self._given_up_at = self._asked
                logging.getLogger(__name__).warning(
                    "%s could not be brought up to date: %s. Nothing is lost, but copy it only "
                    "together with its -wal file.",
                    self._path,
                    self._failure or "another program is in the middle of reading it",
                )
                break
            time.sleep(RETRY_SECONDS)
        with _committing:
            if self._timer and self not in _behind:
                self._timer.cancel()
                self._timer = None

    def _schedule(self, seconds: float) -> None:
        if self._timer is None:
            self._timer = threading.Timer(seconds, self._run)
            self._timer.daemon = True
            self._timer.start()

    def _run(self) -> None:
        with _committing:
            self._timer = None
        if not self._catch_up():
            with _committing:
                self._schedule(DELAY_SECONDS if self._failure else RETRY_SECONDS)

    def _catch_up(self) -> bool:
        """Whether the file now holds all that was committed before the call."""
        with self._copying:
            asked, self._failure = self._asked, None
            if self in _behind and os.path.exists(f"{self._path}-wal"):
                try:
                    with closing(self._connect()) as db:
                        busy, logged, copied = db.execute("PRAGMA wal_checkpoint").fetchone()
                except sqlite3.Error as error:
                    self._failure = error
                    return False
                if busy or copied < logged:
                    return False
        with _committing:
            if asked == self._asked:
                _behind.discard(self)
        return True


def before_dying() -> None:
    """For a process that is about to end at once. No other thread commits after this."""
    _committing.acquire()
    _catch_up_all()
    remove_copies()


@atexit.register
def _catch_up_all() -> None:
    for checkpoints in list(_behind):
        checkpoints.now()
