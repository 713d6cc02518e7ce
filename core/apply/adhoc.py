"""Recording the statements of `sql --write` as a run, which cannot be rolled back."""

import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from ..errors import Cancelled
from ..review.file import Review, to_json
from ..warehouse.base import Refused, Result, Unavailable, Warehouse, WarehouseError
from ..warehouse.connect import identity_of
from ..workbench import Workbench
from .journal import add_statement, update_statement
from .launch import close_run, open_run
from .lock import apply_lock
from .outcomes import Outcome, RunState, StatementState
from .runs import is_stop_requested, note


class AdhocRun:
    def __init__(self, review: Review, warehouse: Warehouse, id_: int) -> None:
        self.review, self.warehouse, self.id = review, warehouse, id_
        self._counts: Counter[Outcome] = Counter()
        self._counting = threading.Lock()

    def execute(self, table: str, sql: str) -> Result:
        """As `Warehouse.execute`, from any thread, but on record before it is sent."""
        if is_stop_requested(self.review, self.id):
            raise Cancelled
        with self.review.transaction():
            id_ = add_statement(self.review, self.id, table, sql, None)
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
        with self._counting, self.review.transaction():
            update_statement(self.review, id_, state, query_id, error)
            self._counts[Outcome.FAILED if error else Outcome.APPLIED] += 1
            note(self.review, self.id, counts=to_json(dict(self._counts)))


@contextmanager
def adhoc_run(bench: Workbench, description: str, planned: int) -> Iterator[AdhocRun]:
    """Holds the apply lock while `planned` statements are sent through `AdhocRun.execute`."""
    review, warehouse = bench.review, bench.warehouse()
    identity = identity_of(warehouse)
    with apply_lock(review):
        with review.transaction():
            run = open_run(review, "sql", bench.user, bench.require_address(), description, planned)
            note(review, run, identity=identity, rows=planned, activity="Writing")
        try:
            yield AdhocRun(review, warehouse, run)
        except (Cancelled, KeyboardInterrupt):
            close_run(review, run, RunState.STOPPED)
            raise
        except Exception as error:
            reason = str(error) if isinstance(error, Unavailable) else type(error).__name__
            close_run(review, run, RunState.ABORTED, reason)
            raise
        close_run(review, run, RunState.FINISHED)
