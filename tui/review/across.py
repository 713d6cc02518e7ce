"""The palette's commands that work across many tables: `sql`, `search`, `tag` and `quality`."""

from contextlib import closing

from ...core.display import counted, some
from ...core.errors import LakevetError
from ...core.estate.failure import complaints
from ...core.estate.quality import measure_quality
from ...core.estate.search import search
from ...core.estate.selection import Selection
from ...core.estate.sql import Sweep, run_reads
from ...core.estate.tagging import suggest_tag
from ...core.estate.union import Union, union
from ...core.profile.options import ProfileOptions
from ...core.progress import Progress
from ...core.quality.freshness import FRESH_DAYS
from ...core.quality.score import DIMENSIONS, Quality
from ...core.review.query import parse_query
from ..dialogs.form import InputLine, Prompt
from ..estate.grid import Results
from .navigation import tables_at_cursor
from .view import ReviewView


async def _ask(
    screen: ReviewView, title: str, *lines: InputLine
) -> tuple[Selection, list[str]] | None:
    """What is typed in `lines`, and the tables, which start as those at the cursor."""
    screen.bench.require_address()
    tables = InputLine("tables", tables_at_cursor(screen) or "", placeholder="catalog.schema.*")

    def parse(*texts: str) -> tuple[Selection, list[str]]:
        for place in (0, -1):
            if not texts[place].strip():
                raise LakevetError(f"Fill in the {(*lines, tables)[place].label}.")
        return Selection(texts[-1].strip()), list(texts[:-1])

    return await screen.ask(Prompt(title, *lines, tables, parse=parse))


async def do_sql(screen: ReviewView) -> None:
    line = InputLine("template", placeholder="SELECT count(*) FROM {full_table_name}")
    if not (asked := await _ask(screen, "read with SQL", line)):
        return
    selection, [template] = asked
    job = Sweep(template)
    job.require_read_only("lakevet sql --write")

    def run(progress: Progress) -> Union:
        job.select(screen.bench, selection, progress)
        with closing(run_reads(screen.bench.warehouse(), job, progress=progress)) as results:
            return union(results)

    found = await screen.work("Running", run, remote=True)
    said = complaints(job.failures, "Not complete")
    said += [f"Skipped, with no column to stack: {some(job.skipped)}."] if job.skipped else []
    title = f"{counted(len(found.rows), 'row')} from {counted(len(job.scripts), 'table')}"
    await screen.ask(Results(title, found, said))


async def do_search(screen: ReviewView) -> None:
    if not (asked := await _ask(screen, "count the rows that hold", InputLine("text"))):
        return
    selection, [text] = asked
    found = await screen.work(
        "Searching",
        lambda progress: search(screen.bench, selection, text, progress=progress),
        remote=True,
    )
    said = [*found.gaps, *complaints(found.failures, "Not fully searched")]
    await screen.ask(Results(found.summary(), found.union(), said))


async def do_tag(screen: ReviewView) -> None:
    pair = InputLine("tag", placeholder="key=value")
    columns = InputLine("columns", placeholder="a glob, or nothing for the tables themselves")
    if not (asked := await _ask(screen, "suggest a tag", pair, columns)):
        return
    selection, [typed, glob] = asked
    key, _, value = typed.strip().partition("=")
    tagged = await screen.work(
        "Tagging",
        lambda bar: suggest_tag(screen.bench, selection, key, value, glob.strip() or None, bar),
        remote=True,
    )
    if tagged.added:
        await screen.select(parse_query(tagged.query))
    screen.reread()
    said = complaints(tagged.failures, "Left out")
    screen.tell("\n".join([tagged.sentence(), *said]), "warning" if said else "good")


async def do_quality(screen: ReviewView) -> None:
    if not (asked := await _ask(screen, "score the quality of")):
        return
    tables, failures = await screen.work(
        "Scoring",
        lambda bar: measure_quality(screen.bench, asked[0], ProfileOptions(), FRESH_DAYS, bar),
        remote=True,
    )
    scores = Union(["table", "score", *DIMENSIONS, "findings"], list(map(_scores, tables)))
    title = f"The quality of {counted(len(tables), 'table')}"
    said = complaints(failures, "Not measured in full")
    await screen.ask(Results(title, scores, said))


def _scores(table: Quality) -> tuple[str, ...]:
    return *table.cells(), "; ".join(issue.text for issue in table.issues)
