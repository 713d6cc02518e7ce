"""The whole of `import`: open each source, add its rows, then read their tables' live state."""

import sqlite3
import tempfile
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import msgspec

from .display import counted
from .errors import LakevetError
from .model.flags import BLOCKING
from .progress import Progress, silent
from .readers.options import ReadOptions
from .readers.sources import open_sources
from .review.intake import Intake, add_source
from .review.query import EVERYTHING
from .review.refresh import refresh
from .review.select import select_rows
from .workbench import Workbench

MAX_LISTED = 1_000


class ImportReport(msgspec.Struct):
    intakes: list[Intake] = []
    failures: list[str] = []
    """One sentence for each source that could not be read at all."""
    tables_read: int = 0
    unread: list[str] = []
    """One sentence for each reason why live state is missing."""
    blocked: list[str] = []
    """From a dry run: new rows that are missing or invalid."""

    @property
    def complete(self) -> bool:
        unreadable = any(intake.unreadable for intake in self.intakes)
        return not (self.failures or self.unread or self.blocked or unreadable)

    def lines(self) -> list[str]:
        """What was done; `complaints` has what was not."""
        lines = []
        for intake in self.intakes:
            counts = [f"{counted(intake.added, 'suggestion')} added"]
            counts += [f"{intake.known:,} already there"] if intake.known else []
            counts += [f"{count:,} skipped ({why})" for why, count in intake.skipped.items()]
            counts += [f"{intake.unreadable:,} unreadable"] if intake.unreadable else []
            lines.append(" ".join([f"{intake.source}: {', '.join(counts)}.", *intake.remarks]))
        if self.tables_read:
            lines.append(f"Read the live state of {counted(self.tables_read, 'table')}.")
        return lines

    def complaints(self) -> list[str]:
        rows = [f"{place}: {why}" for intake in self.intakes for place, why in intake.problems]
        return [*rows, *self.blocked, *self.failures, *self.unread]


def rehearse_import(
    bench: Workbench, specs: Sequence[str], options: ReadOptions, progress: Progress = silent
) -> ImportReport:
    """The same import into a copy of the review, which is then thrown away."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "rehearsal.db"
        if bench.has_review:
            with closing(sqlite3.connect(path)) as copy:
                bench.review.db.backup(copy)
        with bench.on(path) as rehearsal:
            review = rehearsal.review
            last_old = review.scalar("SELECT max(id) FROM states") or 0
            report = import_sources(rehearsal, specs, options, progress)
            blocked = EVERYTHING.where("st.id > ? AND st.flags & ?", last_old, BLOCKING.value)
            rows = zip(range(MAX_LISTED), select_rows(review, blocked), strict=False)
            report.blocked = [f"{row.name} ({row.kind}): {row.note}" for _, row in rows]
    return report


def import_sources(
    bench: Workbench, specs: Sequence[str], options: ReadOptions, progress: Progress = silent
) -> ImportReport:
    report = ImportReport()
    if bench.address and bench.address.local:
        bench.warehouse()  # a mistyped path should stop the import before it changes anything
    for spec in specs:
        try:
            for source in open_sources(spec, options, bench):
                try:
                    report.intakes.append(add_source(bench.review, source, bench.user, progress))
                except LakevetError as error:
                    report.failures.append(str(error))
        except LakevetError as error:
            report.failures.append(str(error))
    tables = {table for intake in report.intakes for table in intake.tables}
    if bench.address and tables:
        _read_live_state(bench, tables, report, progress)
    return report


def _read_live_state(
    bench: Workbench, tables: set[str], report: ImportReport, progress: Progress
) -> None:
    """A failure is noted in the report: the suggestions can be reviewed all the same."""
    try:
        refreshed = refresh(bench.review, bench.warehouse(progress), tables, progress)
    except LakevetError as error:
        report.unread.append(f"Live state was not read. {error}")
    else:
        report.tables_read, report.unread = refreshed.read, refreshed.complaints()
