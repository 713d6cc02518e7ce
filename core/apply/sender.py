"""Sending statements: tables in parallel, one statement at a time on each."""

import re
import threading
from collections import Counter, deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass, field

from ..errors import Cancelled
from ..plan.statements import Statement
from ..plan.writes import Task
from ..preflight.key_counts import count_primary_key
from ..preflight.privileges import is_denied, remedy
from ..warehouse.base import Refused, Unavailable, Uncertain, Warehouse, WarehouseError
from ..warehouse.reasons import reason_for
from .journal import Journal
from .outcomes import StatementState

MAX_ATTEMPTS = 4
MAX_ERROR_LENGTH = 1000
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


@dataclass
class Lane:
    """One table's statements for one round."""

    table_id: int
    statements: list[Statement]
    primary_keys: dict[int, list[str]] = field(default_factory=dict)
    """By row, the columns to test for duplicates and nulls before its first statement."""
    started: bool = False
    answered: bool = False
    """The warehouse gave a final yes or no to something."""
    stumbled: bool = False
    """It ended on something worth trying again."""
    abandoned: bool = False
    """A statement got no answer while the run was ending, and may yet take effect."""


class Sender:
    def __init__(self, warehouse: Warehouse, journal: Journal, jobs: int) -> None:
        self.warehouse, self.journal = warehouse, journal
        self.identity = ""
        """Who is named in the GRANT that a denied statement asks for."""
        self.failures: dict[Task, str] = {}
        """Why nothing more is sent for each."""
        self.last_error: str | None = None
        self.fatal: str | None = None
        self._attempts: Counter[Task] = Counter()
        self._sound_keys: set[int] = set()
        self._broken = threading.Event()
        self._pool = ThreadPoolExecutor(jobs)

    def send(
        self, lanes: list[Lane], is_fresh: Callable[[], bool], is_stopping: Callable[[], bool]
    ) -> None:
        """Returns when every lane has ended, or may no longer send."""

        def may_send() -> bool:
            return not (self.fatal or self._broken.is_set() or is_stopping()) and is_fresh()

        longest_first = sorted(lanes, key=lambda lane: -len(lane.statements))
        futures = [self._pool.submit(self._guarded, lane, may_send) for lane in longest_first]
        while wait(futures, _TICK_SECONDS).not_done:
            self.journal.flush()
            if is_stopping():
                self.warehouse.cancel()  # a key check can take minutes; writes get some patience
        self.journal.flush()
        for future in futures:
            future.result()

    def close(self) -> None:
        self._broken.set()
        self._pool.shutdown()

    def _guarded(self, lane: Lane, may_send: Callable[[], bool]) -> None:
        try:
            self._run(lane, may_send)
        except Cancelled:
            pass
        except Unavailable as error:
            self.fatal = str(error)
        except BaseException:
            self._broken.set()
            raise

    def _run(self, lane: Lane, may_send: Callable[[], bool]) -> None:
        todo, withdrawn = deque(lane.statements), set()
        while todo and not lane.stumbled and may_send():
            lane.started = True
            statement = todo.popleft()
            for row in statement.rows:
                if row in lane.primary_keys and row not in self._sound_keys:
                    self._check_key(lane, statement.table, row)
            rows = {w.row for w in statement.writes if w.task not in self.failures} - withdrawn
            if not rows:
                continue
            ticket = self.journal.announce(lane.table_id, statement.serving(rows), may_send)
            if ticket.id is None and ticket.statement.writes:
                return
            withdrawn |= rows - set(ticket.statement.rows)
            if ticket.id is not None:
                todo.extendleft(reversed(self._execute(lane, ticket.id, ticket.statement)))

    def _check_key(self, lane: Lane, table: str, row: int) -> None:
        try:
            problem = count_primary_key(self.warehouse, table, lane.primary_keys.pop(row)).problem
        except (Refused, Uncertain) as error:
            problem = f"The key could not be checked against the data: {reason_for(error)}"
        lane.answered = True
        if problem:
            self.failures[Task(row)] = problem
        else:
            self._sound_keys.add(row)

    def _execute(self, lane: Lane, id_: int, statement: Statement) -> list[Statement]:
        """Sends it once, and returns what to send in its place."""
        try:
            result = self.warehouse.execute(statement.sql)
        except Cancelled:
            lane.abandoned = True
            self.journal.reply(id_, StatementState.UNCERTAIN, None, ABANDONED)
            raise
        except WarehouseError as error:
            state = StatementState.REFUSED if isinstance(error, Refused) else None
            message = self.last_error = _message(error)
            self.journal.reply(id_, state or StatementState.UNCERTAIN, error.query_id, message)
            if isinstance(error, Unavailable):
                raise
            return self._recover(lane, statement, error)
        self.journal.reply(id_, StatementState.SENT, result.query_id)
        lane.answered = True
        return []

    def _recover(self, lane: Lane, statement: Statement, error: WarehouseError) -> list[Statement]:
        tasks = {write.task for write in statement.writes}
        message = _message(error)
        if _may_pass(error):
            # The lane ends here, so the table is read again before anything else is sent to it.
            lane.stumbled = True
            self._attempts.update(tasks)
            tasks = {task for task in tasks if self._attempts[task] >= MAX_ATTEMPTS}
        else:
            lane.answered = True
        if isinstance(error, Refused) and not lane.stumbled:
            # One tag can be denied alone; a comment's privilege holds for the whole table.
            denied = is_denied(error)
            if (statement.writes[0].what == "tag" or not denied) and statement.halves():
                return statement.halves()
            if denied:
                message = f"{message} {remedy(statement, self.identity, message)}"
        self.failures.update(dict.fromkeys(tasks, message))
        return []


def _may_pass(error: WarehouseError) -> bool:
    if isinstance(error, Refused):
        return (error.error_class or "").startswith(_PASSING)
    # Somebody, or a time limit, ended it on purpose; the next apply tries again.
    return not re.search(r"cancel|timed.out", str(error), re.IGNORECASE)


def _message(error: WarehouseError) -> str:
    return str(error)[:MAX_ERROR_LENGTH]
