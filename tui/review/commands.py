"""Commands of the command line that the palette has under the same names."""

from collections import Counter
from pathlib import Path

from rich.text import Text

from ...core.display import counted
from ...core.errors import LakevetError
from ...core.model.flags import UNDECIDED, Flag, Status, flag_names
from ...core.progress import Progress
from ...core.review.query import EVERYTHING, Query, parse_query
from ...core.review.refresh import Refreshed, refresh
from ...core.review.select import count_rows, objects_with_rows, tally
from ..dialogs.page import Page, Question
from ..jobs import Job
from ..text.safe import lines, safe
from ..widgets.choices import Choice
from . import filtering, navigation
from .view import ReviewView

PATHS_OFFERED = 200
_DRIFTED = parse_query("is:drifted")

do_apply = navigation.do_plan
do_runs = do_log = navigation.do_history
do_list = filtering.do_filter


def _paths(typed: str) -> list[Choice]:
    folder, slash, start = typed.rpartition("/")
    try:
        found = sorted(
            f"{folder}{slash}{each.name}{'/' * each.is_dir()}"
            for each in Path(folder + slash).expanduser().iterdir()
            if each.name.startswith(start) and not each.name.startswith(".")
        )
    except (OSError, RuntimeError, ValueError):
        return []
    return [Choice(path) for path in found[:PATHS_OFFERED]]


async def do_import(screen: ReviewView) -> None:
    from ...core.imports.process import ImportProcess
    from ...core.imports.readers.options import ReadOptions
    from ..dialogs.form import InputLine, Prompt

    line = InputLine(choices=_paths, placeholder="a file, a folder, a /Volumes path or a table")
    if not (source := await screen.ask(Prompt("import", line, parse=str.strip))):
        return

    def start() -> Job:
        process = ImportProcess(screen.bench, [source], ReadOptions())
        return Job(screen.review, "Importing", process.follow, process.interrupt)

    screen.host.in_background(start, screen.tell_report)


async def do_rollback(screen: ReviewView) -> None:
    """Preview the rollback of an apply that the user picks."""
    from ...core.apply.policy import plan_rollback
    from ...core.review.runs import list_runs
    from ..apply.rollback import RollbackScreen
    from ..apply.run import RunScreen
    from ..dialogs.pick import Menu
    from ..text.log import moment

    runs = await screen.work("Reading", lambda _: list_runs(screen.review))
    choices = [
        Choice(f"run {run.id}, {moment(run.started_at)}", f"{run.who}: {run.tally()}", run.id)
        for run in runs
        if run.kind == "apply"
    ]
    if not choices:
        raise LakevetError("Nothing has been applied yet.")
    if not (choice := await screen.ask(Menu("preview the rollback of", choices))):
        return
    rollback = await screen.work(
        "Comparing",
        lambda progress: plan_rollback(
            screen.bench, choice.value, EVERYTHING, progress, with_earlier_parts=True
        ),
        remote=True,
    )
    if started := await screen.ask(RollbackScreen(rollback)):
        rows = await screen.ask(RunScreen(started))
        await screen.select(rows or screen.listing.query, at=screen.rows.id_at_cursor)
        screen.reread()


async def do_drift(screen: ReviewView, rows: Query = EVERYTHING) -> None:
    """Read live state first, since only that flags a row as drifted."""
    bench, applied = screen.bench, rows.having_status(Status.APPLIED)

    def compare(progress: Progress) -> tuple[Refreshed, int, int]:
        objects = objects_with_rows(bench.review, applied)
        read = refresh(bench.review, bench.warehouse(progress), objects, progress)
        drifted = count_rows(bench.review, rows.with_flags(Flag.DRIFTED))
        return read, drifted, count_rows(bench.review, applied)

    read, drifted, compared = await screen.work("Comparing", compare, remote=True)
    if drifted:
        await screen.select(_DRIFTED)
    screen.reread()
    said = [f"{drifted:,} of {counted(compared, 'applied row')} drifted.", *read.complaints()]
    screen.tell("\n".join(said), "warning" if drifted or read.unread else "good")


async def do_doctor(screen: ReviewView) -> None:
    from ...core.check.doctor import preflight
    from ...core.kinds.base import Check
    from ...core.plan.build import build_plan

    def examine(progress: Progress) -> list[Check]:
        return preflight(screen.bench, build_plan(screen.review, EVERYTHING, progress), progress)

    checks = await screen.work("Checking", examine, remote=True)
    styles = {"ok": "good", "warning": "warning"}
    said = [
        safe(f"{check.level:<8} ", styles.get(check.level, "bad"))
        + safe(f"{check.topic:<11} {check.text}")
        for check in checks
    ]
    if grants := dict.fromkeys(sql for check in checks for sql in check.grants):
        said += [Text(), safe("For an owner or an admin to run:", "key"), *map(safe, grants)]
    await screen.ask(Page("doctor", lines(said)))


async def do_status(screen: ReviewView) -> None:
    counts = await screen.work("Counting", lambda _: tally(screen.review))
    cells, flags = Counter[tuple[str, Status]](), Counter[str]()
    for sort, count in counts.items():
        cells[sort.kind, sort.status] += count
        if sort.status in UNDECIDED:
            flags.update(dict.fromkeys(flag_names(sort.flags), count))
    statuses = sorted({status for _, status in cells})
    said = [safe(" " * 10 + "".join(f"{status.label:>10}" for status in statuses), "key")]
    said += [
        safe(f"{kind:<10}" + "".join(f"{cells[kind, status]:>10,}" for status in statuses))
        for kind in sorted({kind for kind, _ in cells})
    ]
    if flags:
        said += [Text(), safe("Flags on undecided rows", "key")]
        said += [safe(f"{count:>9,} {name}") for name, count in flags.most_common()]
    await screen.ask(Page("status", lines(said)))


async def do_rules(screen: ReviewView) -> None:
    """Say what the rules would do, and ask."""
    from ...core.decide.rules import run_rules

    if not (rules := screen.bench.settings.rules):
        raise LakevetError("The settings have no rules. Add them under `rules:` in lakevet.yaml.")

    async def run(*, dry_run: bool) -> Text:
        outcomes = await screen.work(
            "Running the rules",
            lambda progress: run_rules(
                screen.review, rules, screen.bench.user, dry_run=dry_run, progress=progress
            ),
        )
        return lines(
            safe(f"{rule.decision} {rule.query}: {outcome.sentence(done=not dry_run)}")
            for rule, outcome in zip(rules, outcomes, strict=True)
        )

    if await screen.ask(Question("run the rules?", await run(dry_run=True), "run them")):
        done = await run(dry_run=False)
        await screen.after_decision()
        await screen.ask(Page("rules", done))
