"""Sending statements: tables in parallel, one statement at a time on each."""

import re
import threading
import time
from collections import Counter, deque
from collections.abc import Callable, Hashable
from concurrent.futures import ALL_COMPLETED, FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field

from ..errors import Cancelled
from ..plan.statements import Statement
from ..plan.writes import Task, is_same
from ..preflight.privileges import is_denied, remedy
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
from .freshness import Freshness
from .journal import Journal
from .outcomes import CHANGED_SINCE_APPLY, CHANGED_SINCE_DECISION, Conclusion, Outcome
from .outcomes import StatementState as State
from .pace import Pace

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
)
"""Refusals that reading again and retrying can cure."""

DataTest = Callable[[Warehouse, float], Conclusion | None]
"""Tests a row against the data within so many seconds. A conclusion keeps it from being written."""


@dataclass
class Lane:
    """One table's statements for one round."""

    table_id: int
    statements: list[Statement]
    read_at: float
    """When the read began that they were made from."""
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
        journal: Journal,
        jobs: int,
        pace: Pace,
        is_stopping: Callable[[], bool],
    ) -> None:
        self.warehouse, self.journal, self.jobs, self.pace = warehouse, journal, jobs, pace
        self.identity = ""
        """Who is named in the GRANT that a denied statement asks for."""
        self.failures: dict[Task, Conclusion] = {}
        """Why nothing more is sent for each."""
        self.last_error: str | None = None
        self.fatal: str | None = None
        self.running: dict[Future[None], Lane] = {}
        self._is_stopping = is_stopping
        self._limit = journal.review.settings.statement_timeout_seconds
        self._freshness = Freshness(warehouse, pace.clock, pace.fresh_seconds)
        self._attempts: Counter[Task] = Counter()
        self._tested: set[int] = set()
        self._broken = threading.Event()
        self._pool = ThreadPoolExecutor(jobs)

    def send(self, lanes: list[Lane], *, more_to_do: bool) -> list[Lane]:
        """Start these lanes, and return the lanes that have ended, of this call or an earlier.

        A lane that is slow to end is left running, if the caller has anything else to do.
        """
        awaited = set()
        for lane in sorted(lanes, key=lambda lane: -len(lane.statements)):
            self._freshness.expect(lane.statements[0].table, lane.statements, lane.read_at)
            awaited.add(future := self._pool.submit(self._guarded, lane))
            self.running[future] = lane
        ended: list[Lane] = []
        last_end = time.monotonic()
        while self.running:
            has_room = more_to_do and len(self.running) < self.jobs and self._may_send()
            is_quiet = time.monotonic() - last_end > self.pace.linger_seconds
            if (ended or has_room) and (is_quiet or not awaited):
                break
            wait(
                awaited or self.running,
                _TICK_SECONDS,
                ALL_COMPLETED if awaited else FIRST_COMPLETED,
            )
            for future in [future for future in self.running if future.done()]:
                future.result()
                awaited.discard(future)
                ended.append(self.running.pop(future))
                last_end = time.monotonic()
            self.journal.flush()
            if self.running and self._is_stopping():
                self.warehouse.cancel()  # a key's test can take minutes; writes get some patience
        return ended

    def close(self) -> None:
        """Wait for the statements in flight, and send no more."""
        self._broken.set()
        self._pool.shutdown()
        self.journal.flush()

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
            self._freshness.forget(lane.statements[0].table)

    def _take(self, lane: Lane, statement: Statement) -> list[Statement]:
        """Send a statement at most once, and return what to send in its place."""
        for row in statement.rows:
            if row in lane.tests and row not in self._tested:
                if conclusion := lane.tests.pop(row)(self.warehouse, self._limit * SCAN_FACTOR):
                    self.failures[Task(row)] = conclusion
                else:
                    self._tested.add(row)
                lane.answered = True
        scans = statement.writes[0].what == "nullable"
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
                ticket = self.journal.announce(lane.table_id, statement, is_due)
                lane.withdrawn |= set(statement.rows) - set(ticket.statement.rows)
                if ticket.id is not None:
                    return self._execute(lane, send, ticket.id, ticket.statement)
            if not self._may_send():
                break
        return []

    def _wanted(self, lane: Lane, statement: Statement) -> Statement:
        rows = {write.row for write in statement.writes if write.task not in self.failures}
        return statement.serving(rows - lane.withdrawn)

    def _compare(self, lane: Lane, statement: Statement) -> None:
        """Take out the rows whose value has changed since the statement was made."""
        try:
            values = self._freshness.values(statement)
        except (Refused, Uncertain) as error:
            self._stumble(lane, statement, _message(error))
            return
        for write in statement.writes if values is not None else ():
            held = (values or {}).get(write.slot)
            if write.slot in lane.written or is_same(held, write.before):
                continue
            if is_same(held, write.after):
                self._stumble(lane, statement.serving({write.row}), "Two reads of it disagree.")
            else:
                lane.answered = True
                changed = CHANGED_SINCE_APPLY if write.task.backwards else CHANGED_SINCE_DECISION
                self.failures[write.task] = changed

    def _execute(
        self, lane: Lane, send: Callable[[str], Result], id_: int, statement: Statement
    ) -> list[Statement]:
        try:
            result = send(statement.sql)
        except Cancelled:
            lane.abandoned = True
            self.journal.reply(id_, State.UNCERTAIN, None, ABANDONED)
            raise
        except WarehouseError as error:
            state = State.REFUSED if isinstance(error, Refused) else State.UNCERTAIN
            self.journal.reply(id_, state, error.query_id, _message(error))
            if isinstance(error, Unavailable):
                raise
            return self._recover(lane, statement, error)
        self.journal.reply(id_, State.SENT, result.query_id)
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
            # One tag can be denied alone; a comment's privilege holds for the whole table.
            denied = is_denied(error)
            if (statement.writes[0].what == "tag" or not denied) and statement.halves():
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
        self.failures.update(dict.fromkeys(tasks, Conclusion(Outcome.FAILED, message)))


def _may_pass(error: WarehouseError) -> bool:
    if isinstance(error, Refused):
        return isinstance(error, NotSent) or (error.error_class or "").startswith(_PASSING)
    # Somebody, or a time limit, ended it on purpose; the next apply tries again.
    return not (isinstance(error, Overdue) or re.search(r"(?i)cancel|timed.out", str(error)))


def _message(error: WarehouseError) -> str:
    return str(error)[:MAX_ERROR_LENGTH]
