"""`check`: key suggestions against the data, with the counts kept beside each row."""

from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from typing import Any, NamedTuple

from ..changes import CHANGES
from ..model.flags import NO_FLAGS, Flag, Status
from ..progress import Progress, silent
from ..review.file import Review
from ..review.findings import Annotation, annotate
from ..review.query import EVERYTHING, Query
from ..review.rows import KIND_CODES, Row, encode_value
from ..review.select import select_rows
from ..warehouse.base import Refused, Uncertain, Warehouse
from ..warehouse.reasons import reason_for
from ..warehouse.restrictions import Restriction, read_restrictions
from .key_counts import ForeignCounts, PrimaryCounts, count_foreign_key, count_primary_key

TOPIC = "key check"
JOBS = 4


class KeyCheck(NamedTuple):
    row: Row
    counts: PrimaryCounts | ForeignCounts | None
    error: str | None = None
    hidden: str | None = None
    """Why the counts prove nothing."""
    doubt: str | None = None
    """Why it is not known whether they saw every row."""

    @property
    def flags(self) -> Flag:
        if self.hidden:
            return Flag.INCONCLUSIVE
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
        if self.hidden:
            return f"Inconclusive: {self.hidden}. In what can be seen: {self.counts.text}"
        problem = isinstance(self.counts, PrimaryCounts) and self.counts.problem
        doubt = f" Row filters and masks could not be read: {self.doubt}" if self.doubt else ""
        return problem or f"In the data: {self.counts.text}{doubt}"

    def as_json(self) -> dict[str, Any]:
        row = self.row
        found = self.counts._asdict() if self.counts else {"error": self.error}
        head = {"id": row.id, "kind": row.kind, "table": row.table, "value": row.value}
        hidden = {"inconclusive": self.hidden} if self.hidden else {}
        return head | {"passed": self.passed} | found | hidden


def tables_of(keys: Iterable[Row]) -> set[str]:
    return {name for key in keys for name in (key.table, key.value.get("ref_table", key.table))}


def keep_check(review: Review, check: KeyCheck) -> None:
    """Store it beside its row, inside a revision of that row's table."""
    row = check.row
    values = (row.id, TOPIC, check.text, check.flags.value, encode_value(row.kind, row.value))
    review.db.execute("INSERT OR REPLACE INTO findings VALUES (?, ?, ?, ?, ?)", values)


def check_keys(
    review: Review, warehouse: Warehouse, query: Query = EVERYTHING, progress: Progress = silent
) -> list[KeyCheck]:
    """In list order; rejected keys only if asked for. If cancelled, finished checks are kept."""
    keys = query.where(f"st.kind IN ({KIND_CODES['pk']}, {KIND_CODES['fk']})")
    if not query.statuses and query.single_id is None:
        keys = keys.where(f"st.status != {Status.REJECTED:d}")
    pool = ThreadPoolExecutor(JOBS)
    rows = list(select_rows(review, keys))
    restrictions = read_restrictions(warehouse, tables_of(rows))
    futures = [pool.submit(check_key, warehouse, row, restrictions) for row in rows]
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


def check_key(
    warehouse: Warehouse,
    row: Row,
    restrictions: Mapping[str, Restriction],
    seconds: float | None = None,
) -> KeyCheck:
    if Flag.MISSING in row.flags or CHANGES[row.kind].refusal(row):
        return KeyCheck(row, None, row.note)
    key, query = row.value, partial(warehouse.query_within, seconds) if seconds else warehouse.query
    sides = [(row.table, key["columns"])]
    try:
        if row.kind == "pk":
            counts = count_primary_key(query, *sides[0])
        else:
            sides.append((key["ref_table"], key["ref_columns"]))
            counts = count_foreign_key(query, *sides[0], *sides[1])
    except (Refused, Uncertain) as error:
        return KeyCheck(row, None, reason_for(error))
    check, own = KeyCheck(row, counts), restrictions[row.table]
    if own.unknown:
        return check._replace(doubt=own.unknown)
    for place, (table, columns) in enumerate(sides):
        restriction = restrictions[table]
        if check.flags and not place:  # the rows that its own filter hides cannot mend a fault
            restriction = restriction._replace(filtered=False)
        if why := restriction.hides(columns):
            return check._replace(hidden=f"{table} {why}")
    return check
