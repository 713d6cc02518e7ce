"""Journalling for many threads at once, in shared commits."""

import threading
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from ..kinds.statements import Statement
from ..model.run import StatementState
from ..review.file import Review
from ..review.journal import add_writes, update_statement
from ..review.run_rows import still_approved


@dataclass
class Announcement:
    object_id: int
    statement: Statement
    """Once handled, less the rows whose decision was taken back."""
    may_send: Callable[[], bool]
    handled: bool = False
    id: int | None = None
    """The statement's in the journal; None unless it is to be sent."""


class Scribe:
    """Whichever thread gets the turn writes for all who are waiting."""

    def __init__(self, review: Review, run: int) -> None:
        self.review, self.run = review, run
        self._turn = threading.Lock()
        self._waiting: deque[Announcement] = deque()
        self._replies: deque[tuple[int, StatementState, str | None, str | None]] = deque()

    def announce(
        self, object_id: int, statement: Statement, may_send: Callable[[], bool]
    ) -> Announcement:
        announcement = Announcement(object_id, statement, may_send)
        self._waiting.append(announcement)
        with self._turn:
            if not announcement.handled:
                self._commit()
        return announcement

    def reply(
        self, id_: int, state: StatementState, query_id: str | None, error: str | None = None
    ) -> None:
        """It goes with the next commit. If that never comes, the statement counts as uncertain."""
        self._replies.append((id_, state, query_id, error))

    def flush(self) -> None:
        with self._turn:
            if self._replies:
                self._commit()

    def _commit(self) -> None:
        with self.review.transaction():
            taken = [self._waiting.popleft() for _ in range(len(self._waiting))]
            while self._replies:
                update_statement(self.review, *self._replies.popleft())
            ids = list(map(self._enter, taken))
        for announcement, id_ in zip(taken, ids, strict=True):
            announcement.id, announcement.handled = id_, True

    def _enter(self, announcement: Announcement) -> int | None:
        # Asked under the review's write lock, so no decision or stop can slip in between.
        if not announcement.may_send():
            return None
        place, statement = (self.review, self.run, announcement.object_id), announcement.statement
        first = statement.writes[0]
        if first.reverts is None and first.restores is None:
            statement = statement.serving(still_approved(*place, statement.rows))
        announcement.statement = statement
        return add_writes(*place, statement) if statement.writes else None
