"""`check`."""

from textwrap import shorten

import click

from ..core import kinds
from ..core.check.data import Checked, check_edits, check_rows, summary
from ..core.display import counted
from ..core.errors import LakevetError
from ..core.review.query import Query
from ..core.workbench import Workbench
from .options import json_option, query_argument, with_bench
from .output import DONE, PARTLY, progress_bar, say, show_json, show_table

VALUE_WIDTH = 80


@click.command()
@query_argument()
@click.option("--with-model", is_flag=True, help="Let the model find claims too, in any language.")
@json_option
@with_bench()
def check(bench: Workbench, query: Query, with_model: bool, as_json: bool) -> int:
    """Test suggestions against the data.

    It lists every key, and the other rows that did not pass. --json gives all the rows.
    """
    with progress_bar() as progress:
        extra, screened = None, 0
        if with_model:
            from ..core.suggest.llm.claims import model_claims

            extra, screened = model_claims(bench, query, progress)
        checks = check_rows(bench.review, bench.warehouse(progress), query, progress, extra)
    if as_json:
        for each in checks:
            show_json(each.as_json())
    elif listed := [each for each in checks if each.evidence or not each.passed]:
        show_table(["id", "", "kind", "target", "value", "found"], map(_line, listed))
    if screened:
        say(f"Possible names and values were kept from the model in {counted(screened, 'row')}.")
    say(summary(checks))
    return DONE if all(each.passed for each in checks) else PARTLY


def _line(check: Checked) -> tuple[object, ...]:
    row = check.row
    value = shorten(kinds.summary(row.kind, row.value), VALUE_WIDTH, placeholder="…")
    return row.id, "ok" if check.passed else "FAIL", row.kind, row.name, value, check.text


def check_again(bench: Workbench, query: Query) -> int:
    """After an edit, which stands whether or not the warehouse can be reached."""
    try:
        with progress_bar() as progress:
            checks = check_edits(bench, query, progress)
    except LakevetError as error:
        say(f"The edit is kept, but was not checked again. {error}")
        return PARTLY
    failed = [each for each in checks if not each.passed]
    for each in failed:
        say(f"Row {each.row.id}, {each.row.name}: {each.text}")
    return PARTLY if failed else DONE
