"""Files, sizes and maintenance across tables. It only reads."""

from datetime import UTC, datetime
from typing import Any, NamedTuple

from ..display import some
from ..errors import LakevetError
from ..model.live import PLAIN_TABLE_TYPES, ObjectState
from ..parallel import JOBS, in_parallel
from ..progress import Progress, silent
from ..warehouse.base import Unavailable
from ..warehouse.files import Commit, Files, read_files
from ..workbench import Workbench
from .failure import Failure
from .selection import Selection, select_tables
from .upkeep import advise, optimizes, vacuums

FIELDS = ("table", "files", "bytes", "mean_file_bytes", "partitioned_by", "clustered_by")
FIELDS += ("predictive_optimization", "optimized_at", "vacuumed_at", "advice")
_LOCAL = "A local catalog is one DuckDB file, so it has no Delta files to advise on."


class Housekeeping(NamedTuple):
    tables: list[dict[str, Any]]
    """Each has the `FIELDS`."""
    notes: list[str]
    """What has no files to advise on."""
    failures: list[Failure]


def survey_files(
    bench: Workbench, selection: Selection, jobs: int = JOBS, progress: Progress = silent
) -> Housekeeping:
    warehouse, now = bench.warehouse(progress), datetime.now(UTC)
    states, failures = select_tables(warehouse, selection, (), progress)
    if bench.require_address().local:
        return Housekeeping([], [_LOCAL], failures)

    def read(state: ObjectState) -> dict[str, Any] | Failure | None:
        if state.type not in PLAIN_TABLE_TYPES:
            return None
        try:
            files = read_files(warehouse, state)
            return _record(state.name, files, now) if files.format == "delta" else None
        except Unavailable:
            raise
        except LakevetError as error:
            return Failure(state.name, str(error))

    tables, skipped = [], []
    outcomes = in_parallel(read, states, jobs, "Reading files", progress, warehouse.cancel)
    for state, outcome in zip(states, outcomes, strict=True):
        if outcome is None:
            skipped.append(state.name)
        elif isinstance(outcome, Failure):
            failures.append(outcome)
        else:
            tables.append(outcome)
    note = f"Skipped, as a view, a pipeline's table or not Delta: {some(skipped)}."
    return Housekeeping(tables, [note] if skipped else [], failures)


def _record(table: str, files: Files, now: datetime) -> dict[str, Any]:
    mean = (files.bytes or 0) // files.number if files.number else None
    values = (
        *(table, files.number, files.bytes, mean, files.partitioned_by, files.clustered_by),
        *(files.is_predictive, _last(optimizes(files)), _last(vacuums(files))),
        [each._asdict() for each in advise(table, files, now)],
    )
    return dict(zip(FIELDS, values, strict=True))


def _last(runs: list[Commit]) -> str | None:
    return f"{runs[0].at:%Y-%m-%dT%H:%M:%SZ}" if runs else None
