"""`check`: rows against the data, with what was found kept beside each."""

from functools import partial
from typing import Any, NamedTuple

from .. import kinds
from ..kinds import KINDS
from ..kinds.base import Evidence
from ..model.flags import Flag, Status
from ..model.row import Row
from ..parallel import in_parallel
from ..progress import Progress, silent
from ..review.file import Review
from ..review.findings import keep_evidence, reconsidering
from ..review.query import EVERYTHING, Query
from ..review.select import select_rows
from ..warehouse.base import Refused, Uncertain, Warehouse
from ..warehouse.reasons import reason_for
from ..warehouse.restrictions import Restriction, read_restrictions

JOBS = 4


class Checked(NamedTuple):
    row: Row
    evidence: Evidence | None
    error: str | None = None

    @property
    def passed(self) -> bool:
        return bool(self.evidence and self.evidence.passed)

    @property
    def text(self) -> str:
        return self.evidence.text if self.evidence else f"Not checked: {self.error}"

    def as_json(self) -> dict[str, Any]:
        row = self.row
        found = self.evidence.counts if self.evidence else {"error": self.error}
        head = {"id": row.id, "kind": row.kind, **row.target.as_json(), "value": row.value}
        return head | {"passed": self.passed} | found


def check_rows(
    review: Review, warehouse: Warehouse, query: Query = EVERYTHING, progress: Progress = silent
) -> list[Checked]:
    """In list order; rejected rows only if asked for. If cancelled, finished checks are kept."""
    tested = query.of_kinds(*(name for name, kind in KINDS.items() if kind.is_tested))
    if not query.statuses and query.single_id is None:
        tested = tested.having_status(*set(Status) - {Status.REJECTED})
    rows, done = list(select_rows(review, tested)), []
    restrictions = read_restrictions(warehouse, {each.name for each in kinds.objects_named(rows)})
    check = partial(_check, warehouse, restrictions, done)
    try:
        return list(in_parallel(check, rows, JOBS, "Checking keys", progress, warehouse.cancel))
    finally:
        with reconsidering(review, [row for row, _ in done]):
            for row, evidence in done:
                keep_evidence(review, row, evidence)


def _check(
    warehouse: Warehouse,
    restrictions: dict[str, Restriction],
    done: list[tuple[Row, Evidence]],
    row: Row,
) -> Checked:
    if Flag.MISSING in row.flags or kinds.refusal(row):
        return Checked(row, None, row.note)
    try:
        evidence = KINDS[row.kind].test(row, warehouse.query, restrictions)
    except (Refused, Uncertain) as error:
        return Checked(row, None, reason_for(error))
    done.append((row, evidence))
    return Checked(row, evidence)
