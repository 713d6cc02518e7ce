"""Sending statements: objects in parallel, one statement at a time on each."""

import re
import threading
import time
from collections import Counter, deque
from collections.abc import Callable, Hashable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass, field

from ..errors import Cancelled
from ..kinds.privileges import is_denied, remedy
from ..kinds.statements import Statement, finds
from ..model.live import ObjectState, Unread
from ..model.run import CHANGED_SINCE_APPLY, CHANGED_SINCE_DECISION, Conclusion, RowOutcome
from ..model.run import StatementState as State
from ..model.write import Task
from ..parallel import Workers
from ..warehouse.base import (
    NotSent,
    Overdue,
    Refused,
    Result,
    Unavailable,
    Uncertain,
    Warehouse,
    WarehouseError,
)
from .direction import DataTest
from .freshness import Freshness
from .pace import Pace
from .scribe import Scribe

MAX_ATTEMPTS = 4
MAX_READS_PER_STATEMENT = 3
MAX_ERROR_LENGTH = 1000
SCAN_FACTOR = 12
"""How much longer than other statements one may take that goes through the table's rows."""
ABANDONED = "No answer came after the stop, so it was cancelled. It may have run."
_TICK_SECONDS = 0.2
_PASSING = (
    "TABLE_OR_VIEW_NOT_FOUND",
    "SCHEMA_NOT_FOUND",
    "DELTA_METADATA_CHANGED",
    "DELTA_CONCURRENT",
    "DELTA_PROTOCOL_CHANGED",
    "RESOURCE_EXHAUSTED",
    "ABORTED",
    "RESOURCE_CONFLICT",
)
"""Refusals that reading again and retrying can cure."""


@dataclass
class Lane:
    """One object's statements for one round."""

    object_id: int
    state: ObjectState
    """What the statements were made from."""
    statements: list[Statement]
    read_at: float
    """When the read of that state began."""
    tests: dict[int, DataTest] = field(default_factory=dict)
    """By row, what must pass before its first statement."""
    started: bool = False
    answered: bool = False
    """The warehouse gave a final yes or no to something."""
    stumbled: bool = False
    """It ended on something worth trying again."""
    abandoned: bool = False
    """A statement got no answer while the run was ending, and may yet take effect."""
    withdrawn: set[int] = field(default_factory=set)
    """Rows whose decision was taken back meanwhile."""
    written: set[Hashable] = field(default_factory=set)
    """The slots that it has sent a write to."""


class Sender:
    def __init__(
        self,
        warehouse: Warehouse,
        scribe: Scribe,
        jobs: int,
        pace: Pace,
        is_stopping: Callable[[], bool],
    ) -> None:
        self.warehouse, self.scribe, self.jobs, self.pace = warehouse, scribe, jobs, pace
        self.identity = ""
        """Who is named in the GRANT that a denied statement asks for."""
        self.failures: dict[Task, Conclusion] = {}
        """Why nothing more is sent for each."""
        self.last_error: str | None = None
        self.fatal: str | None = None
        self.running: dict[Future[None], Lane] = {}
        self._is_stopping = is_stopping
        self._limit = scribe.review.settings.statement_timeout_seconds
        self._freshness = Freshness(warehouse, pace.clock, pace.fresh_seconds)
        self._attempts: Counter[Task] = Counter()
        self._tested: set[int] = set()
        self._broken = threading.Event()
        self._pool = Workers(jobs)

    def send(self, lanes: list[Lane], *, more_to_do: bool) -> list[Lane]:
        """Start these lanes, and return the lanes that have ended, of this call or an earlier.

        A lane that is slow to end is left running, if the caller has anything else to do.
        """
        awaited: dict[Future[None], None] = {}
        for lane in sorted(lanes, key=lambda lane: -len(lane.statements)):
            self._freshness.expect(lane.state, lane.statements, lane.read_at)
            future = self._pool.submit(self._guarded, lane)
            self.running[future], awaited[future] = lane, None
        ended: list[Lane] = []
        last_end = time.monotonic()
        while self.running:
            has_room = more_to_do and len(self.running) < self.jobs and self._may_send()
            is_quiet = time.monotonic() - last_end > self.pace.linger_seconds
            if (ended or has_room) and (is_quiet or not awaited):
                break
            # All the awaited must end, so watching the one that starts last is enough.
            watched = [next(reversed(awaited))] if awaited else self.running
            wait(watched, _TICK_SECONDS, FIRST_COMPLETED)
            for future in [future for future in self.running if future.done()]:
                future.result()
                awaited.pop(future, None)
                ended.append(self.running.pop(future))
                last_end = time.monotonic()
            self.scribe.flush()
            if self.running and self._is_stopping():
                self.warehouse.cancel()  # a key's test can take minutes; writes get some patience
        return ended

    def close(self) -> None:
        """Wait for the statements in flight, and send no more."""
        self._broken.set()
        self._pool.shutdown()
        self.scribe.flush()

    def _may_send(self) -> bool:
        return not (self.fatal or self._broken.is_set() or self._is_stopping())

    def _guarded(self, lane: Lane) -> None:
        try:
            todo = deque(lane.statements)
            while todo and not lane.stumbled and self._may_send():
                lane.started = True
                todo.extendleft(reversed(self._take(lane, todo.popleft())))
        except Cancelled:
            pass
        except Unavailable as error:
            self.fatal = str(error)
        except BaseException:
            self._broken.set()
            raise
        finally:
            self._freshness.forget(lane.state.target)

    def _take(self, lane: Lane, statement: Statement) -> list[Statement]:
        """Send a statement at most once, and return what to send in its place."""
        for row in statement.rows:
            if row in lane.tests and row not in self._tested:
                if conclusion := lane.tests.pop(row)(self.warehouse, self._limit * SCAN_FACTOR):
                    self.failures[Task(row)] = conclusion
                else:
                    self._tested.add(row)
                lane.answered = True
        scans = statement.facet.scans_rows(statement.writes[0])
        for reads_left in reversed(range(MAX_READS_PER_STATEMENT)):
            if not (statement := self._wanted(lane, statement)).writes:
                break
            self._compare(lane, statement)
            if lane.stumbled or not (statement := self._wanted(lane, statement)).writes:
                break

            # Opening a session, or waiting for the review's lock, can outlast any read.
            def is_due(statement: Statement = statement, at_any_age: bool = not reads_left) -> bool:
                return self._may_send() and (at_any_age or self._freshness.is_fresh(statement))

            with self.warehouse.reserve(self._limit * (SCAN_FACTOR if scans else 1)) as send:
                entered = self.scribe.announce(lane.object_id, statement, is_due)
                lane.withdrawn |= set(statement.rows) - set(entered.statement.rows)
                if entered.id is not None:
                    return self._execute(lane, send, entered.id, entered.statement)
            if not self._may_send():
                break
        return []

    def _wanted(self, lane: Lane, statement: Statement) -> Statement:
        rows = {write.row for write in statement.writes if write.task not in self.failures}
        return statement.serving(rows - lane.withdrawn)

    def _compare(self, lane: Lane, statement: Statement) -> None:
        """Take out the rows whose value has changed since the statement was made."""
        try:
            live = self._freshness.live(statement)
        except (Refused, Uncertain) as error:
            self._stumble(lane, statement, _message(error))
            return
        if isinstance(live, Unread):
            self._stumble(lane, statement, live.error or "")
            return
        for write in statement.writes if live is not lane.state else ():
            if write.slot in lane.written or finds(write, live, write.before):
                continue
            if finds(write, live, write.after):
                self._stumble(lane, statement.serving({write.row}), "Two reads of it disagree.")
            else:
                lane.answered = True
                changed = CHANGED_SINCE_APPLY if write.task.backwards else CHANGED_SINCE_DECISION
                self.failures[write.task] = changed

    def _execute(
        self, lane: Lane, send: Callable[[str], Result], id_: int, statement: Statement
    ) -> list[Statement]:
        try:
            query_id = None
            if isinstance(request := statement.request, str):
                query_id = send(request).query_id
            else:
                self.warehouse.call(request)
        except Cancelled:
            lane.abandoned = True
            self.scribe.reply(id_, State.UNCERTAIN, None, ABANDONED)
            raise
        except WarehouseError as error:
            state = State.REFUSED if isinstance(error, Refused) else State.UNCERTAIN
            self.scribe.reply(id_, state, error.query_id, _message(error))
            if isinstance(error, Unavailable):
                raise
            return self._recover(lane, statement, error)
        self.scribe.reply(id_, State.SENT, query_id)
        lane.answered = True
        lane.written.update(write.slot for write in statement.writes)
        return []

    def _recover(self, lane: Lane, statement: Statement, error: WarehouseError) -> list[Statement]:
        message = _message(error)
        if _may_pass(error):
            self._stumble(lane, statement, message)
            return []
        lane.answered = True
        if isinstance(error, Refused):
            denied = is_denied(error)
            if (statement.facet.is_denied_singly or not denied) and statement.halves():
                return statement.halves()
            if denied:
                message = f"{message} {remedy(statement, self.identity, message)}"
        self._fail({write.task for write in statement.writes}, message)
        return []

    def _stumble(self, lane: Lane, statement: Statement, message: str) -> None:
        """End the lane, so that its table is read again before anything else is sent to it."""
        lane.stumbled, self.last_error = True, message
        tasks = {write.task for write in statement.writes}
        self._attempts.update(tasks)
        self._fail({task for task in tasks if self._attempts[task] >= MAX_ATTEMPTS}, message)

    def _fail(self, tasks: set[Task], message: str) -> None:
        self.failures.update(dict.fromkeys(tasks, Conclusion(RowOutcome.FAILED, message)))


def _may_pass(error: WarehouseError) -> bool:
    if isinstance(error, Refused):
        return isinstance(error, NotSent) or (error.error_class or "").startswith(_PASSING)
    # Somebody, or a time limit, ended it on purpose; the next apply tries again.
    return not (isinstance(error, Overdue) or re.search(r"(?i)cancel|timed.out", str(error)))


def _message(error: WarehouseError) -> str:
    return str(error)[:MAX_ERROR_LENGTH]
