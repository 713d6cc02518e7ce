"""Deciding many rows: marks, the tree, the filter, groups, a spot-check, find and replace."""

from dataclasses import replace

from rich.text import Text

from ...core.decide.bulk import Batch, count_batch
from ...core.decide.outcome import VERBS, Outcome
from ...core.errors import LakevetError
from ...core.model.flags import Status
from ...core.review.query import Query
from ...core.review.rows import rows_by_id
from ...core.review.select import select_ids
from ..consent import ask_and_carry_out, carry_out, tell_outcome
from .moving import move_on, tree_query
from .view import ReviewView


def do_mark(screen: ReviewView) -> None:
    if screen.active is screen.tables:
        screen.tables.fold()
        return
    screen.rows.end_range()
    line = {row.id for row in (screen.current(), screen.rows.partner) if row}
    marks = screen.rows.marks
    (marks.difference_update if line & marks else marks.update)(line)
    screen.rows.refresh()
    screen.rows.step(1)
    screen.show_titles()


def do_mark_range(screen: ReviewView) -> None:
    rows = screen.rows
    if rows.range_start is None:
        screen.current()
        rows.range_start = rows.place
    else:
        rows.end_range()
    rows.refresh()
    screen.show_titles()


async def _count(screen: ReviewView, query: Query, status: Status) -> Batch:
    return await screen.work(
        "Counting", lambda progress: count_batch(screen.review, query, status, progress)
    )


async def confirm(
    screen: ReviewView, title: str, batch: Batch, preface: Text | None = None
) -> bool:
    """Whether anything was decided."""
    if not batch.counts:
        raise LakevetError("There is no row here to decide.")
    answer = await ask_and_carry_out(screen, title, batch, screen.next_reason, preface)
    if isinstance(answer, Query):
        screen.activate(screen.rows)
        await screen.select(answer)
    elif answer is not None:
        await finish(screen, answer)
    return isinstance(answer, Outcome)


async def finish(screen: ReviewView, outcome: Outcome, more: str = "") -> None:
    screen.take_reason()
    await screen.after_decision()
    tell_outcome(screen, outcome, more)


async def _decide_query(screen: ReviewView, query: Query, status: Status) -> None:
    what = "everything" if query.text == "all" else query.text
    await confirm(screen, f"{VERBS[status]} {what}", await _count(screen, query, status))


async def do_accept_all(screen: ReviewView) -> None:
    await _decide_query(screen, screen.listed(), Status.ACCEPTED)


async def do_reject_all(screen: ReviewView) -> None:
    await _decide_query(screen, screen.listed(), Status.REJECTED)


async def decide_tree(screen: ReviewView, status: Status) -> None:
    await _decide_query(screen, tree_query(screen), status)


async def decide_marks(screen: ReviewView, status: Status) -> None:
    """At once. Held rows stay marked, and the same key then opens the dialog for them."""
    rows = screen.rows
    rows.end_range()
    marked = Query(f"{len(rows.marks):,} marked rows", statuses=screen.listing.query.statuses)
    marked = marked.only(rows.marks)
    batch = replace(await _count(screen, marked, status), as_of=screen.shown_clock)
    forecast = batch.forecast()
    if forecast.held and not forecast.count:
        if await confirm(screen, f"{VERBS[status]} {marked.text}", batch):
            rows.clear_marks()
        return
    outcome = await carry_out(screen, batch, screen.next_reason)
    left = marked.work() if outcome.held else marked.only([])
    rows.marks = await screen.work(
        "Saving", lambda _: set().union(*select_ids(screen.review, left))
    )
    at_cursor = rows_by_id(screen.review, filter(None, [rows.id_at_cursor]))
    if rows.id_at_cursor not in rows.marks and not any(row.is_work for row in at_cursor):
        await move_on(screen, to_pending=True)
    again = f" The held rows stay marked: {screen.key_for('accept')} again asks about them."
    await finish(screen, outcome, again if rows.marks else "")


async def do_replace(screen: ReviewView) -> None:
    from ...core.decide.edits import count_replacements
    from ..dialogs.form import InputLine, Prompt

    lines = InputLine("find", placeholder="text, or /regex/"), InputLine("replace with")
    prompt = Prompt("replace in the filter's comments", *lines, parse=lambda *texts: texts)
    if (answer := await screen.ask(prompt)) is None:
        return
    find, replacement = answer
    regex = len(find) > 2 and find[0] == find[-1] == "/"
    review, query, pattern = screen.review, screen.listed(), find[1:-1] if regex else find
    batch = await screen.work(
        "Finding",
        lambda progress: count_replacements(
            review, query, pattern, replacement, regex=regex, progress=progress
        ),
    )
    if not batch.values:
        raise LakevetError(f"No pending comment here holds {find!r}.")
    await confirm(screen, f"replace {batch.description}, and accept", batch)


async def do_groups(screen: ReviewView) -> None:
    from ..groups.screen import GroupScreen

    # With the hidden rows, since a "not sensitive" among its like is a dissent worth seeing.
    members = await screen.ask(GroupScreen(screen.listing.query))
    screen.reread()
    if members is not None:
        await screen.select(members)
