"""What a format's `write` is given: the rows or tables to write, and where to put them."""

from collections.abc import Iterator
from dataclasses import dataclass

from ..display import counted
from ..errors import LakevetError
from ..kinds import KINDS
from ..model.flags import APPROVED, BLOCKING
from ..model.live import Absent, ObjectState
from ..model.row import Row
from ..model.target import TABLE, Target
from ..progress import Progress
from ..review.file import Review
from ..review.query import Query
from ..review.rows import rows_by_id
from ..review.select import ids_by_object, objects_with_rows, select_rows, tally
from ..review.snapshots import known_state
from .described import Described, describe
from .output import Output
from .report import ExportReport

_ROWS_PER_REPORT = 500
_UNREAD = "Live state was not read, so these have only their reviewed columns"
_UNREAD_TYPED = f"{_UNREAD}, all as text"


@dataclass
class Job:
    review: Review
    query: Query
    output: Output
    report: ExportReport
    unchecked: bool
    progress: Progress

    def spare_answers(self) -> None:
        """Refuse before the work, and say why, if the path is a sheet that is not imported yet."""
        from ..imports.merge.sheet import refuse_to_lose_answers

        if not self.output.guard.force:
            refuse_to_lose_answers(self.review, self.output.path)

    def count(self) -> int:
        return tally(self.review, self.query).total()

    def rows(self) -> Iterator[Row]:
        """Every matching row, decided or not."""
        total = self.count()
        for done, row in enumerate(select_rows(self.review, self.query)):
            if done % _ROWS_PER_REPORT == 0:
                self.progress("Exporting", done, total)
            yield row

    def table_names(self) -> list[str]:
        """The tables that have a matching row."""
        objects = objects_with_rows(self.review, self.query)
        return sorted(each.name for each in objects if each.object == TABLE)

    def approved_by_table(self) -> Iterator[tuple[str, list[Row]]]:
        """Each table, with its matching rows that a person accepted and the catalog can take."""
        ids = ids_by_object(self.review, self.query.having_status(*APPROVED))
        names = self.table_names()
        if not ids:
            self.report.note("None of these rows has been accepted")
        if others := [each.name for each in ids if each.object != TABLE]:
            self.report.note("Left out, as this format describes only tables", *others)
        for done, name in enumerate(names):
            self.progress("Exporting", done, len(names))
            rows = list(rows_by_id(self.review, ids.get(Target(name), ())))
            rows.sort(key=lambda row: (row.position, KINDS[row.kind].code, row.id))
            if nested := [row.name for row in rows if row.target.field]:
                self.report.note("Left out, as this format has no nested fields", *nested)
                rows = [row for row in rows if not row.target.field]
            if blocked := [row.name for row in rows if row.flags & BLOCKING]:
                self.report.fall_short("Left out as missing or invalid", *blocked)
            yield name, [row for row in rows if not row.flags & BLOCKING]

    def tables(self, *, typed: bool = False) -> Iterator[Described]:
        """Live state with the approved values over it. A `typed` format needs it to be read."""
        written, unread = 0, []
        for name, rows in self.approved_by_table():
            live = known_state(self.review, Target(name))
            if isinstance(live, Absent):
                self.report.note("Left out, as the catalog does not have them", name)
            elif not isinstance(live, ObjectState) and typed and not self.unchecked:
                unread.append(name)
            else:
                if not isinstance(live, ObjectState):
                    self.report.note(_UNREAD_TYPED if typed else _UNREAD, name)
                written += 1
                yield describe(self.review, live, rows)
        if unread and not written:
            raise LakevetError(
                f"{self.report.format} needs the columns' types, and live state has not been read. "
                "Run `lakevet refresh`, or add --unchecked to write every column as text."
            )
        if unread:
            self.report.fall_short("Left out until `lakevet refresh` has read them", *unread)
        self.report.holds = counted(written, "table")
