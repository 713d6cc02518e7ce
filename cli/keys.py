"""`check`."""

import click

from ..core import kinds
from ..core.check.data import check_rows
from ..core.display import counted
from ..core.review.query import Query
from ..core.workbench import Workbench
from .options import json_option, query_argument, with_bench
from .output import DONE, PARTLY, progress_bar, say, show_json, show_table


@click.command()
@query_argument()
@json_option
@with_bench()
def check(bench: Workbench, query: Query, as_json: bool) -> int:
    """Test key suggestions against the data: duplicates, nulls, orphans."""
    with progress_bar() as progress:
        checks = check_rows(bench.review, bench.warehouse(progress), query, progress)
    if as_json:
        for each in checks:
            show_json(each.as_json())
    elif checks:
        lines = (
            (
                *(each.row.id, "ok" if each.passed else "FAIL", each.row.kind, each.row.name),
                *(kinds.summary(each.row.kind, each.row.value), each.text),
            )
            for each in checks
        )
        show_table(["id", "", "kind", "table", "key", "found"], lines)
    failed = sum(not each.passed for each in checks)
    say(f"Checked {counted(len(checks), 'key')}; {failed:,} did not pass.")
    return PARTLY if failed else DONE
