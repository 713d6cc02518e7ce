"""What feeds a table or a column, what it feeds, and how much tables are read."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..clock import now
from ..decide.inheritance import Approved
from ..errors import LakevetError
from ..kinds import summary
from ..model.lineage import Column, Step
from ..model.live import Absent, Unread
from ..model.names import table_name
from ..progress import Progress, silent
from ..review.learn_lineage import learn_lineage
from ..review.lineage import keep_reads, reads_counted_at
from ..targets.edges import KnownEdges, known_edges
from ..warehouse.base import Refused, Uncertain
from ..warehouse.lineage import TABLE_LINEAGE, read_counts
from ..warehouse.reasons import reason_for
from ..workbench import Workbench
from . import browse

UPSTREAM, DOWNSTREAM = "upstream", "downstream"
FIELDS = ("direction", "depth", "source_table", "source_column", "target_table", "target_column")
FIELDS += ("how", "sensitivity")
_MAX_INDENT = 6


class Line(NamedTuple):
    direction: str
    step: Step
    column: Column
    """The end of the edge that is further from where the walk began."""
    sensitivity: str | None

    @property
    def lead(self) -> str:
        """What stands before the name. Past some depth, a number takes the indent's place."""
        indent = "  " * (min(self.step.depth, _MAX_INDENT) - 1)
        arrow = "←" if self.direction == UPSTREAM else "→"
        depth = f"{self.step.depth}: " if self.step.depth > _MAX_INDENT else ""
        return f"{indent}{arrow} {depth}"

    def as_json(self) -> dict[str, Any]:
        source, target, how = self.step.edge
        values = (self.direction, self.step.depth, *source, *target, how.value, self.sensitivity)
        return dict(zip(FIELDS, values, strict=True))


@dataclass
class Followed:
    known: KnownEdges
    approved: Approved
    columns: list[Column]
    """The column that was asked about, or all of the table's."""

    def lines(self, column: Column) -> Iterator[Line]:
        """Upstream and then downstream, each as a tree."""
        for step in self.known.graph.upstream(column):
            yield Line(UPSTREAM, step, step.edge.source, self.sensitivity(step.edge.source))
        for step in self.known.graph.downstream(column):
            yield Line(DOWNSTREAM, step, step.edge.target, self.sensitivity(step.edge.target))

    def records(self) -> Iterator[dict[str, Any]]:
        """Each edge once in each direction."""
        lines = (line for column in self.columns for line in self.lines(column))
        first: dict[object, Line] = {}
        for line in lines:
            first.setdefault((line.direction, line.step.edge), line)
        return (line.as_json() for line in first.values())

    def sensitivity(self, column: Column) -> str | None:
        traits = self.approved.on(column).values()
        return ", ".join(summary(t.kind, t.value) for t in traits if t.is_sensitive) or None

    def remark(self, line: Line) -> str:
        state = self.approved.state(line.column.table)
        is_gone = isinstance(self.known.live.get(line.column.table), Absent)
        if is_gone or (state and not state.column(line.column.column)):
            return "gone, or hidden from you"
        return "as above" if line.step.is_repeat else ""


def split_name(name: str) -> tuple[str, str | None]:
    """A table, and any column after it, which can hold dots itself."""
    parts = name.split(".", 3)
    column = parts[3].strip() if parts[3:] else None
    if column and len(column) > 1 and column[0] == column[-1] == "`":
        column = column[1:-1].replace("``", "`")
    return table_name(".".join(parts[:3])), column


def follow(
    bench: Workbench,
    table: str,
    column: str | None = None,
    progress: Progress = silent,
    *,
    all_views: bool = False,
) -> Followed:
    """Reads from the warehouse. A review that can be written keeps what was found."""
    warehouse = bench.warehouse(progress)
    state = browse.require(browse.table(warehouse, table))
    if column is not None and not state.column(column):
        raise LakevetError(f"{table} has no column {column[:300]!r}.")
    known = known_edges(warehouse, [table], progress, all_views=all_views)
    review = bench.review if bench.has_review else None
    if review and not review.read_only:
        learn_lineage(review, warehouse, known)
    approved = Approved(review, bench.settings.tags, lambda t: known.live.get(t.name) or Unread(t))
    names = state.columns if column is None else [column.lower()]
    return Followed(known, approved, [Column(table, name) for name in names])


def count_reads(bench: Workbench, progress: Progress = silent) -> None:
    """Make sure that the review can be sorted by reads. They are counted at most once a day."""
    review = bench.review
    counted_at = reads_counted_at(review)
    if counted_at and (counted_at[:10] == now()[:10] or review.read_only or not bench.address):
        return
    progress("Counting reads", 0, None)
    try:
        keep_reads(review, read_counts(bench.warehouse(progress)))
    except (Refused, Uncertain) as error:
        if not counted_at:
            raise LakevetError(
                f"Reads cannot be counted, because {TABLE_LINEAGE} is not readable. "
                f"{reason_for(error)}"
            ) from error
