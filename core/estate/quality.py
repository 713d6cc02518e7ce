"""The quality of the tables of a selection. It only reads."""

from ..errors import LakevetError
from ..profile.options import ProfileOptions
from ..progress import Progress, silent
from ..quality.measure import score_tables
from ..quality.score import Quality
from ..targets.read import COLUMNS, KEYS
from ..workbench import Workbench
from .failure import Failure
from .selection import Selection, select_tables


def measure_quality(
    bench: Workbench,
    selection: Selection,
    options: ProfileOptions,
    fresh_days: int,
    progress: Progress = silent,
) -> tuple[list[Quality], list[Failure]]:
    if fresh_days < 0:
        raise LakevetError("--fresh-days takes a number from 0.")
    states, unread = select_tables(bench.warehouse(progress), selection, (COLUMNS, KEYS), progress)
    scored = score_tables(bench, states, options, fresh_days, progress)
    scored += [Quality(table, [], error=error) for table, error in unread]
    return scored, [Failure(each.table, each.error) for each in scored if each.error]
