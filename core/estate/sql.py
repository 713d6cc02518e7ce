"""One template on many tables."""

from collections.abc import Generator, Iterable, Iterator
from typing import NamedTuple

from ..errors import LakevetError
from ..model.live import ObjectState
from ..parallel import JOBS, in_parallel
from ..progress import Progress, silent
from ..sql.read_only import limited, why_not_read_only
from ..targets.read import COLUMNS
from ..warehouse.base import Refused, Result, Uncertain, Warehouse
from ..workbench import Workbench
from .backlog import Backlog
from .failure import Failure
from .selection import Selection, select_tables
from .template import NoColumns, Template
from .union import MAX_ROWS_PER_TABLE, TableResult


class Script(NamedTuple):
    table: str
    statements: list[str]


class Sweep:
    """A template, and exactly what will be sent for each table that has been added."""

    def __init__(self, text: str, max_rows: int = MAX_ROWS_PER_TABLE) -> None:
        if max_rows < 1:
            raise LakevetError("--max-rows takes a number from 1 up.")
        self.template, self.max_rows = Template(text), max_rows
        self.may_write = why_not_read_only(self.template.example)
        """Why the template is not certainly read-only."""
        self._limit = None if self.may_write else limited(self.template.example)
        self.scripts: list[Script] = []
        self.skipped: list[str] = []
        """Tables with no column to stack."""
        self.failures: list[Failure] = []
        """Tables whose state could not be read, or whose names cannot be quoted."""

    def select(self, bench: Workbench, selection: Selection, progress: Progress = silent) -> None:
        """Add the selected tables. This reads only `information_schema`."""
        parts = (COLUMNS,) if self.template.needs_columns else ()
        states, failures = select_tables(bench.warehouse(progress), selection, parts, progress)
        self.failures += failures
        for state in states:
            self.add(state)

    def add(self, state: ObjectState) -> None:
        try:
            statements = self.template.render(state)
        except NoColumns:
            self.skipped.append(state.name)
        except LakevetError as error:
            self.failures.append(Failure(state.name, str(error)))
        else:
            if self._limit:  # one row more than is kept tells a cut result from one that fits
                statements = [self._limit(statements[0], self.max_rows + 1)]
            self.scripts.append(Script(state.name, statements))

    @property
    def statements(self) -> list[str]:
        return [sql for script in self.scripts for sql in script.statements]

    def kept(self, table: str, result: Result) -> TableResult:
        cut = len(result.rows) > self.max_rows
        return TableResult(table, result.columns, result.rows[: self.max_rows], cut)

    def require_read_only(self, way_out: str = "--write") -> None:
        if self.may_write:
            raise LakevetError(
                f"The template is not certainly read-only: {self.may_write}. "
                f"With {way_out} it runs, and cannot be rolled back."
            )


def run_reads(
    warehouse: Warehouse, job: Sweep, jobs: int = JOBS, progress: Progress = silent
) -> Generator[TableResult, None, None]:
    """The `results`, in order of name, as they arrive. Close it if you stop before its end."""
    if job.scripts:
        job.require_read_only()
    backlog = Backlog()

    def read(number: int) -> TableResult | Failure:
        table, [sql] = job.scripts[number]
        backlog.admit(number)
        try:
            result = job.kept(table, warehouse.query(sql))
        except (Refused, Uncertain) as error:
            return Failure(table, str(error))
        backlog.add(len(result.rows))
        return result

    def abandon() -> None:
        backlog.close()
        warehouse.cancel()

    for outcome in in_parallel(read, range(len(job.scripts)), jobs, "Running", progress, abandon):
        yield from results([outcome], job)
        backlog.take(0 if isinstance(outcome, Failure) else len(outcome.rows))


def results(outcomes: Iterable[TableResult | Failure], job: Sweep) -> Iterator[TableResult]:
    """Those with rows to show. The others, and those that were cut, join the job's failures."""
    for outcome in outcomes:
        if isinstance(outcome, Failure):
            job.failures.append(outcome)
            continue
        if outcome.cut:
            why = f"Only the first {job.max_rows:,} rows are given; --max-rows raises that."
            job.failures.append(Failure(outcome.table, why))
        yield outcome
