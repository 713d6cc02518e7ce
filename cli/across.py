"""`sql`, `tag` and `search`: work across many tables."""

import shlex
from typing import TYPE_CHECKING

import click

from ..core.display import counted, some
from ..core.estate.selection import Selection
from ..core.estate.union import MAX_ROWS_PER_TABLE, Union
from ..core.workbench import Workbench
from .options import json_option, with_bench, yes_option
from .output import (
    DONE,
    INTERRUPTED,
    PARTLY,
    confirm_number,
    progress_bar,
    say,
    show,
    show_json,
    show_script,
)
from .results import FORMATS, print_results, print_union
from .selecting import (
    TEXT_SETTINGS,
    given_text,
    jobs_option,
    selection_options,
    status_of,
    text_argument,
)

if TYPE_CHECKING:
    from ..core.estate.sql import Sweep

format_option = click.option(
    "--format", "format_", type=click.Choice(FORMATS), default="table", help="json is JSON Lines."
)
max_rows_option = click.option(
    "--max-rows", default=MAX_ROWS_PER_TABLE, type=click.IntRange(1), help="For each table."
)


@click.command()
@selection_options
@click.argument("template")
@click.option("--explain", is_flag=True, help="Print the statements, and run none.")
@click.option("--write", is_flag=True, help="Allow a template that is not certainly read-only.")
@yes_option
@max_rows_option
@jobs_option
@format_option
@json_option
@with_bench(create=True)
def sql(
    bench: Workbench,
    selection: Selection,
    template: str,
    explain: bool,
    write: bool,
    yes: bool,
    max_rows: int,
    jobs: int,
    format_: str,
    as_json: bool,
) -> int:
    """Run a SQL template on every table, and print the union.

    PATTERN is catalog.schema.table, where * is any text. TEMPLATE can hold {full_table_name},
    {table_catalog}, {table_schema}, {table_name}, {stack_string_columns} and
    {stack_all_columns_as_string}.
    """
    from ..core.estate.sql import Sweep, run_reads

    job, format_ = Sweep(template, max_rows), "json" if as_json else format_
    if not (write or explain):
        job.require_read_only()
    with progress_bar() as progress:
        job.select(bench, selection, progress)
    if job.skipped:
        say(f"Skipped, with no column to stack: {some(job.skipped)}.")
    if explain:
        _explain(job, format_)
    elif job.may_write and job.scripts:
        return _write(bench, job, yes, jobs, format_)
    else:
        warehouse = bench.warehouse()
        print_results(lambda bar: run_reads(warehouse, job, jobs, bar), format_)
    return status_of(job.failures, "Not complete")


def _explain(job: "Sweep", format_: str) -> None:
    if format_ == "table":
        show_script(f"{statement};" for statement in job.statements)
    else:
        rows = [(table, each) for table, statements in job.scripts for each in statements]
        print_union(Union(["table", "sql"], rows), format_)
    if job.may_write:
        say(f"To run, this needs --write: {job.may_write}.")


def _write(bench: Workbench, job: "Sweep", yes: bool, jobs: int, format_: str) -> int:
    from ..core.estate.writing import Writing
    from .following import watch_run

    say(*(f"{statement};" for statement in job.statements))
    if job.failures:
        say(f"Left out: {some([failure.table for failure in job.failures])}.")
    tables = len(job.scripts)
    say(
        f"This sends {counted(len(job.statements), 'statement')} for {counted(tables, 'table')} "
        f"to {bench.require_address().label}, and cannot be rolled back."
    )
    if not yes:
        confirm_number(tables, "tables")
    writing = Writing(bench, job, jobs)
    run, interrupted = watch_run(bench, writing.start)
    finished, rows = writing.outcome(run)
    say(f"Run {run.id} finished {finished:,} of {counted(tables, 'table')}.")
    if run.error:
        say(run.error)
    print_union(rows, format_)
    status = status_of(job.failures, "Not complete") or (PARTLY if run.error else DONE)
    return INTERRUPTED if interrupted else status


@click.command()
@selection_options
@click.argument("pair", metavar="KEY=VALUE")
@click.option("--column", metavar="GLOB", help="Tag these columns, not the tables.")
@json_option
@with_bench(create=True)
def tag(
    bench: Workbench, selection: Selection, pair: str, column: str | None, as_json: bool
) -> int:
    """Suggest one tag for many tables or columns.

    The suggestions are pending: accept and apply them like any others. KEY alone is a tag with
    no value.
    """
    from ..core.estate.tagging import suggest_tag

    key, _, value = pair.partition("=")
    with progress_bar() as progress:
        tagged = suggest_tag(bench, selection, key, value, column, progress)
    if as_json:
        show_json(tagged._asdict() | {"failures": dict(tagged.failures)})
    else:
        show(tagged.sentence())
    if tagged.added:
        say(f"To see them: lakevet list {shlex.quote(tagged.query)}")
    return status_of(tagged.failures, "Left out")


@click.command(context_settings=TEXT_SETTINGS)
@selection_options
@text_argument
@click.option("--class", "class_", metavar="NAME", help="Only columns of a class, such as email.")
@click.option("--rows", is_flag=True, help="Print the rows themselves.")
@max_rows_option
@jobs_option
@format_option
@json_option
@with_bench()
def search(
    bench: Workbench,
    selection: Selection,
    words: tuple[str, ...],
    class_: str | None,
    rows: bool,
    max_rows: int,
    jobs: int,
    format_: str,
    as_json: bool,
) -> int:
    """Count the rows that hold a text, in any column of text.

    lakevet stores TEXT nowhere. Give - to read it from standard input, which also keeps it out
    of your shell's history.
    """
    from ..core.estate.search import Search
    from ..core.estate.search import search as find

    text, format_ = given_text(words, alone=rows), "json" if as_json else format_
    if rows:
        with progress_bar() as progress:
            looking = Search(bench, selection, text, class_, progress)
        print_results(lambda bar: looking.rows(max_rows, jobs, bar), format_)
        say(*looking.gaps)
        say(f"Found {counted(looking.matches.total(), 'row')}.")
        if within := looking.matches["within"]:
            say(f"In {within:,}, the text is within a longer value, which may be someone else's.")
        return status_of(looking.failures, "Not fully searched")
    with progress_bar() as progress:
        found = find(bench, selection, text, class_, jobs, progress)
    print_union(found.union(), format_)
    say(*found.gaps)
    say(f"{found.summary()}.")
    return status_of(found.failures, "Not fully searched")
