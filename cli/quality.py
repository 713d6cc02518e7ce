"""`quality`: a score for each table, with the findings behind it."""

import click

from ..core.display import counted, some
from ..core.errors import LakevetError
from ..core.estate.quality import measure_quality
from ..core.estate.selection import Selection
from ..core.profile.options import PROFILE_JOBS, SAMPLE_ROWS, ProfileOptions
from ..core.quality.freshness import FRESH_DAYS
from ..core.quality.score import Quality
from ..core.workbench import Workbench
from .options import json_option, with_bench
from .output import PARTLY, progress_bar, say, show, show_json, show_table
from .selecting import selection_options, status_of

_HEADER = ["table", "score", "complete", "unique", "keys", "fresh", "consistent", "docs"]


@click.command()
@selection_options
@click.option("--min", "least", type=float, metavar="SCORE", help="Exit 1 unless all reach it.")
@click.option("--fresh-days", default=FRESH_DAYS, help="How old the newest row may be.")
@click.option("--sample-rows", default=SAMPLE_ROWS, help="Rows to profile in each table.")
@click.option("--jobs", default=PROFILE_JOBS, help="Tables at a time.")
@click.option("--force", is_flag=True, help="Profile again what has not changed.")
@json_option
@with_bench()
def quality(
    bench: Workbench,
    selection: Selection,
    least: float | None,
    fresh_days: int,
    sample_rows: int,
    jobs: int,
    force: bool,
    as_json: bool,
) -> int:
    """Score tables from 0 to 100, and say what lowers each score."""
    if least is not None and not 0 <= least <= 100:
        raise LakevetError("--min takes a score from 0 to 100.")
    options = ProfileOptions(sample_rows=sample_rows, jobs=jobs, force=force)
    with progress_bar() as progress:
        tables, failures = measure_quality(bench, selection, options, fresh_days, progress)
    if as_json:
        for table in tables:
            show_json(table.as_json())
    else:
        _show(tables)
    unscored = [each.table for each in tables if each.score is None]
    say(f"Scored {len(tables) - len(unscored):,} of {counted(len(tables), 'table')}.")
    status = status_of(failures, "Not measured in full")
    if least is None:
        return status
    if low := [each.table for each in tables if each.score is not None and each.score < least]:
        say(f"Below {least:g}: {some(low)}.")
    if unscored:
        say(f"With no score, so not shown to reach {least:g}: {some(unscored)}.")
    return PARTLY if low or unscored else status


def _show(tables: list[Quality]) -> None:
    show_table(_HEADER, map(Quality.cells, tables))
    for table in (each for each in tables if each.issues or each.unknown):
        show(f"\n{table.table}")
        for issue in table.issues:
            show(f"  {issue.dimension.replace('_', ' ')}: {issue.text}")
        unknown: dict[str, list[str]] = {}
        for each in table.unknown:
            unknown.setdefault(each.text, []).append(each.dimension.replace("_", " "))
        for why, dimensions in unknown.items():
            show(f"  {', '.join(dimensions)} unknown: {why}")
