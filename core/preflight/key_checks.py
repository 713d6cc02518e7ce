"""`check`: key suggestions against the data, with the counts kept beside each row."""

from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any, NamedTuple

from ..changes import CHANGES
from ..model.flags import NO_FLAGS, Flag, Status
from ..progress import Progress, silent
from ..review.file import Review
from ..review.findings import Annotation, annotate
from ..review.query import EVERYTHING, Query
from ..review.rows import KIND_CODES, Row
from ..review.select import select_rows
from ..warehouse.base import Refused, Uncertain, Warehouse
from ..warehouse.reasons import reason_for
from .key_counts import ForeignCounts, PrimaryCounts, count_foreign_key, count_primary_key

TOPIC = "key check"
JOBS = 4


class KeyCheck(NamedTuple):
    row: Row
    counts: PrimaryCounts | ForeignCounts | None
    error: str | None = None

    @property
    def flags(self) -> Flag:
        if isinstance(self.counts, PrimaryCounts):
            return Flag.INVALID if self.counts.problem else NO_FLAGS
        return Flag.ORPHANS if self.counts and self.counts.orphans else NO_FLAGS

    @property
    def passed(self) -> bool:
        repeats = isinstance(self.counts, ForeignCounts) and self.counts.parent_duplicates
        return self.counts is not None and not (self.flags or repeats)

    @property
    def text(self) -> str:
        if self.counts is None:
            return f"Not checked: {self.error}"
        problem = isinstance(self.counts, PrimaryCounts) and self.counts.problem
        return problem or f"In the data: {self.counts.text}"

    def as_json(self) -> dict[str, Any]:
        row = self.row
        found = self.counts._asdict() if self.counts else {"error": self.error}
        head = {"id": row.id, "kind": row.kind, "table": row.table, "value": row.value}
        return head | {"passed": self.passed} | found


def check_keys(
    review: Review, warehouse: Warehouse, query: Query = EVERYTHING, progress: Progress = silent
) -> list[KeyCheck]:
    """In list order; rejected keys only if asked for. If cancelled, finished checks are kept."""
    keys = query.where(f"st.kind IN ({KIND_CODES['pk']}, {KIND_CODES['fk']})")
    if not query.statuses and query.single_id is None:
        keys = keys.where(f"st.status != {Status.REJECTED:d}")
    pool = ThreadPoolExecutor(JOBS)
    futures = [pool.submit(_check, warehouse, row) for row in select_rows(review, keys)]
    try:
        while unfinished := wait(futures, 0.1).not_done:
            progress("Checking keys", len(futures) - len(unfinished), len(futures))
    except BaseException:
        pool.shutdown(wait=False, cancel_futures=True)
        warehouse.cancel()
        raise
    finally:
        pool.shutdown(wait=False)
        done = (f for f in futures if f.done() and not f.cancelled() and not f.exception())
        found = [future.result() for future in done if future.result().counts]
        if found:
            annotations = (Annotation(each.row, each.text, each.flags) for each in found)
            annotate(review, TOPIC, annotations, of_value=True)
    return [future.result() for future in futures]


def _check(warehouse: Warehouse, row: Row) -> KeyCheck:
    if Flag.MISSING in row.flags or CHANGES[row.kind].refusal(row):
        return KeyCheck(row, None, row.note)
    key = row.value
    try:
        if row.kind == "pk":
            return KeyCheck(row, count_primary_key(warehouse, row.table, key["columns"]))
        parent = key["ref_table"], key["ref_columns"]
        return KeyCheck(row, count_foreign_key(warehouse, row.table, key["columns"], *parent))
    except (Refused, Uncertain) as error:
        return KeyCheck(row, None, reason_for(error))
