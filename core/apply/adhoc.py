"""The worker's side of `sql --write` and `erase`, runs that cannot be rolled back.

Its statements come in, and its rows go out, through pipes. Only masked text is put on record.
"""

import os
import pickle
import sqlite3
import sys
import threading
from collections import Counter
from contextlib import suppress
from typing import Any, NamedTuple

from ..errors import LakevetError
from ..model.run import RowOutcome, RunState, StatementState
from ..parallel import Workers
from ..review.file import Review
from ..review.journal import add_statement, update_statement
from ..review.log import record
from ..review.runs import Run, is_stop_requested, note
from ..warehouse.base import Refused, Result, Unavailable, Warehouse, WarehouseError
from ..warehouse.connect import identity_of
from ..warehouse.withheld import without

Ending = tuple[RunState, str | None]
ERASE = "erase"
"""The log's action for how many rows a table lost, or has left."""
_UNAVAILABLE = "The sign-in expired, or the warehouse or local catalog could no longer be used."


class Order(NamedTuple):
    """What the caller sends."""

    scripts: list[tuple[str, list[tuple[str, str]]]]
    """Each table with its statements, as they are sent and as they are recorded."""
    most_rows: int
    text: str | None = None
    """Bound to `:text`, and kept out of every record and error."""
    tallies: tuple[str, ...] = ()
    """The log's name for the number that each of a table's statements gives."""


Answers = dict[str, Result | str]
"""What the caller gets: for each table that was begun, its last result or why it failed."""


class AdhocRun:
    def __init__(self, review: Review, warehouse: Warehouse, run: Run, text: str | None) -> None:
        self.review, self.warehouse, self.id = review, warehouse, run.id
        self._who, self._text = run.who, text
        self.unrecorded: sqlite3.Error | None = None
        """What kept a statement that was sent, or its reply, out of the review."""
        self._counts: Counter[RowOutcome] = Counter()
        self._counting = threading.Lock()

    def execute(
        self, table: str, sql: str, masked: str, *, begun: bool = False, tally: str | None = None
    ) -> Result:
        """As `Warehouse.execute`, from any thread, but on record before it is sent.

        Once a table is `begun`, a full disk does not keep its INSERT from following its DELETE.
        """
        try:
            with self.review.transaction():
                id_ = add_statement(self.review, self.id, table, masked, None)
        except sqlite3.OperationalError as error:
            if not begun:
                raise
            self.unrecorded = error
            return self._send(sql)
        try:
            result = self._send(sql)
        except WarehouseError as error:
            # The message of a statement on rows can quote them, so only its class is kept.
            if isinstance(error, Refused):
                state, reason = StatementState.REFUSED, error.error_class or "Refused."
            else:
                state, reason = StatementState.UNCERTAIN, "No clear answer came."
            self._record(id_, state, error.query_id, reason)
            raise
        numbers = {"table": table, tally: _number(result)} if tally else None
        self._record(id_, StatementState.SENT, result.query_id, None, numbers)
        return result

    def _send(self, sql: str) -> Result:
        if self._text is None:
            return self.warehouse.execute(sql)
        try:
            return self.warehouse.execute(sql, {"text": self._text})
        except WarehouseError as error:
            raise without(self._text, error) from None

    def _record(
        self,
        id_: int,
        state: StatementState,
        query_id: str | None,
        error: str | None,
        numbers: dict[str, Any] | None = None,
    ) -> None:
        try:
            with self._counting, self.review.transaction():
                update_statement(self.review, id_, state, query_id, error)
                if numbers:
                    record(self.review, self._who, ERASE, run=self.id, **numbers)
                self._counts[RowOutcome.FAILED if error else RowOutcome.APPLIED] += 1
                note(self.review, self.id, counts=self._counts)
        except sqlite3.OperationalError as failure:
            self.unrecorded = failure


def _number(result: Result) -> int | None:
    """None where the warehouse gives none, or -1."""
    first = str(result.rows[0][0]) if result.rows else ""
    return int(first) if first.isdecimal() else None


class Scripts:
    """A table's statements go in order, each at most once, until one fails.

    A stop, or trouble on another table, only keeps further tables from being begun.
    """

    def __init__(self, review: Review, jobs: int) -> None:
        self._review, self._jobs = review, jobs
        self._answers: Answers = {}
        self._halted = threading.Event()
        self._error: str | None = None
        self._caller = os.dup(1)
        os.dup2(2, 1)  # nothing that is printed may reach the caller's pipe
        import resource  # Windows has none, and no worker

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a dump would hold the order's values
        try:
            self._order: Order | None = pickle.load(sys.stdin.buffer)
        except (EOFError, pickle.UnpicklingError):
            self._order = None

    def carry_out(self, warehouse: Warehouse, run: Run) -> Ending:
        if (order := self._order) is None:
            raise LakevetError("The command ended before it had handed over its statements.")
        note(self._review, run.id, identity=identity_of(warehouse), activity="Writing")
        adhoc = AdhocRun(self._review, warehouse, run, order.text)

        def write(script: tuple[str, list[tuple[str, str]]]) -> None:
            try:
                halted = self._halted.is_set() or adhoc.unrecorded
                if not (halted or is_stop_requested(self._review, run.id)):
                    self._answers[script[0]] = self._write(adhoc, *script, order)
            except BaseException:
                self._halted.set()
                raise

        with Workers(self._jobs) as pool:
            list(pool.map(write, order.scripts))
        if adhoc.unrecorded:
            raise adhoc.unrecorded
        if self._error:
            return RunState.ABORTED, self._error
        whole = len(self._answers) == len(order.scripts)
        return RunState.FINISHED if whole else RunState.STOPPED, None

    def _write(
        self, run: AdhocRun, table: str, statements: list[tuple[str, str]], order: Order
    ) -> Result | str:
        result = Result([], [])
        for number, (sql, masked) in enumerate(statements):
            tally = order.tallies[number] if order.tallies else None
            try:
                result = run.execute(table, sql, masked, begun=number > 0, tally=tally)
            except WarehouseError as error:
                if isinstance(error, Unavailable):
                    self._error = _UNAVAILABLE  # its own words can quote the statement
                    self._halted.set()
                doubt = "" if isinstance(error, Refused) else " It may have run."
                after = f" It came after {number} that ran." if number else ""
                return f"{error}{doubt}{after}"
        return Result(list(result.columns), list(map(tuple, result.rows[: order.most_rows])))

    def answer(self) -> None:
        """Only at the end, so that a caller who is suspended or gone holds nothing up."""
        with suppress(BrokenPipeError), open(self._caller, "wb") as caller:
            pickle.dump(self._answers, caller)
