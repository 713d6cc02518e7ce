"""The worker's side of `sql --write`, a run that cannot be rolled back.

Its statements come in, and its rows go out, through pipes. Only masked text is put on record.
"""

import os
import pickle
import sqlite3
import sys
import threading
from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from ..errors import LakevetError
from ..model.run import RowOutcome, RunState, StatementState
from ..parallel import Workers
from ..review.file import Review
from ..review.journal import add_statement, update_statement
from ..review.runs import Run, is_stop_requested, note
from ..warehouse.base import Refused, Result, Unavailable, Warehouse, WarehouseError
from ..warehouse.connect import identity_of

Ending = tuple[RunState, str | None]
_UNAVAILABLE = "The sign-in expired, or the warehouse or local catalog could no longer be used."


class Order(NamedTuple):
    """What the caller sends."""

    scripts: list[tuple[str, list[tuple[str, str]]]]
    """Each table with its statements, as they are sent and as they are recorded."""
    most_rows: int


Answers = dict[str, Result | str]
"""What the caller gets: for each table that was begun, its last result or why it failed."""


class AdhocRun:
    def __init__(self, review: Review, warehouse: Warehouse, id_: int) -> None:
        self.review, self.warehouse, self.id = review, warehouse, id_
        self.unrecorded: sqlite3.Error | None = None
        """What kept a statement that was sent, or its reply, out of the review."""
        self._counts: Counter[RowOutcome] = Counter()
        self._counting = threading.Lock()

    def execute(self, table: str, sql: str, masked: str, *, begun: bool = False) -> Result:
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
            return self.warehouse.execute(sql)
        try:
            result = self.warehouse.execute(sql)
        except WarehouseError as error:
            # The message of a statement on rows can quote them, so only its class is kept.
            if isinstance(error, Refused):
                state, reason = StatementState.REFUSED, error.error_class or "Refused."
            else:
                state, reason = StatementState.UNCERTAIN, "No clear answer came."
            self._record(id_, state, error.query_id, reason)
            raise
        self._record(id_, StatementState.SENT, result.query_id, None)
        return result

    def _record(
        self, id_: int, state: StatementState, query_id: str | None, error: str | None
    ) -> None:
        try:
            with self._counting, self.review.transaction():
                update_statement(self.review, id_, state, query_id, error)
                self._counts[RowOutcome.FAILED if error else RowOutcome.APPLIED] += 1
                note(self.review, self.id, counts=self._counts)
        except sqlite3.OperationalError as failure:
            self.unrecorded = failure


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
        try:
            self._order: Order | None = pickle.load(sys.stdin.buffer)
        except (EOFError, pickle.UnpicklingError):
            self._order = None

    def carry_out(self, warehouse: Warehouse, run: Run) -> Ending:
        if (order := self._order) is None:
            raise LakevetError("The command ended before it had handed over its statements.")
        note(self._review, run.id, identity=identity_of(warehouse), activity="Writing")
        adhoc = AdhocRun(self._review, warehouse, run.id)

        def write(script: tuple[str, list[tuple[str, str]]]) -> None:
            try:
                halted = self._halted.is_set() or adhoc.unrecorded
                if not (halted or is_stop_requested(self._review, run.id)):
                    self._answers[script[0]] = self._write(adhoc, *script, order.most_rows)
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
        self, run: AdhocRun, table: str, statements: list[tuple[str, str]], most_rows: int
    ) -> Result | str:
        result = Result([], [])
        for number, (sql, masked) in enumerate(statements):
            try:
                result = run.execute(table, sql, masked, begun=number > 0)
            except WarehouseError as error:
                if isinstance(error, Unavailable):
                    self._error = _UNAVAILABLE  # its own words can quote the statement
                    self._halted.set()
                doubt = "" if isinstance(error, Refused) else " It may have run."
                after = f" It came after {number} that ran." if number else ""
                return f"{error}{doubt}{after}"
        return Result(list(result.columns), list(map(tuple, result.rows[:most_rows])))

    def answer(self) -> None:
        """Only at the end, so that a caller who is suspended or gone holds nothing up."""
        with suppress(BrokenPipeError), open(self._caller, "wb") as caller:
            pickle.dump(self._answers, caller)
