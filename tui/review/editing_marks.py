"""One edit for the marked rows, as one action."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ...core.decide.classifying import count_sensitivities, sensitivity_words
from ...core.decide.edits import count_edits
from ...core.decide.fixes import obvious_fix
from ...core.display import counted
from ...core.errors import LakevetError
from ...core.model.flags import HELD, NO_FLAGS, Flag, Status
from ...core.model.row import Row
from ...core.model.suggestion import Value
from ...core.review.query import Query
from ...core.review.rows import get_row
from ...core.review.select import select_ids, select_rows
from ..consent import carry_out
from ..dialogs.pick import Menu
from ..widgets.choices import Choice
from . import bulk
from .view import ReviewView

_EDITABLE = frozenset(Status)


def _query(ids: set[int]) -> Query:
    return Query(counted(len(ids), "marked row"), statuses=_EDITABLE).only(ids)


def _marks(screen: ReviewView) -> set[int]:
    screen.rows.end_range()
    return screen.rows.marks


async def _alike(screen: ReviewView) -> list[int] | None:
    """The marked rows that can share a value. If there are several sorts, the user picks one."""
    from ..editors import editor_class

    marked = _query(_marks(screen))

    def sort_out(_: object) -> dict[str, list[int]]:
        sorts = defaultdict(list)
        for row in select_rows(screen.review, marked):
            sorts[editor_class(row.kind).sort_of(row)].append(row.id)
        return sorts

    sorts = await screen.work("Looking", sort_out)
    if not sorts:
        raise LakevetError("The marked rows are no longer in the review.")
    if len(sorts) == 1:
        return next(iter(sorts.values()))
    choices = [Choice(name, counted(len(ids), "row"), ids) for name, ids in sorts.items()]
    choice = await screen.ask(Menu("edit which of the marked rows?", choices))
    return choice and choice.value


async def edit(screen: ReviewView, *, externally: bool = False) -> None:
    """Starts from the row at the cursor if that is one of them, else from the first."""
    from ..editors import editor_class, editor_for
    from ..editors.as_text import edit_externally

    review, shown = screen.review, screen.shown_clock
    if not (ids := await _alike(screen)):
        return
    at = screen.rows.id_at_cursor
    first = get_row(review, at if at is not None and at in ids else ids[0])
    typed = edit_externally(screen.app, first) if externally else None
    # Also after $EDITOR: here the value is judged, and it is said how many rows will get it.
    title = f"one {first.kind} for {len(ids):,} marked rows, such as {first.name}"
    title = title if len(ids) > 1 else first.name
    if (edited := await screen.ask(editor_for(review, first, title, typed=typed))) is None:
        return
    carried_over = partial(editor_class(first.kind).carried_over, first.value, edited)

    def new_value(row: Row) -> Value:
        return edited if row.id == first.id else carried_over(row.value, review.settings)

    await _save(screen, set(ids), new_value, f"one {first.kind} for the marked rows", shown)


async def fix(screen: ReviewView) -> None:
    def fixed(row: Row) -> Value:
        return (found := obvious_fix(row)) and found.value

    await _save(screen, _marks(screen), fixed, "the obvious fixes", screen.shown_clock)


async def classify(screen: ReviewView, type_: str) -> None:
    """Give a sensitivity type to the target of the row at the cursor, or of each marked row."""
    if screen.active is screen.tables:
        raise LakevetError("A sensitivity is set on a row, or on the marked rows.")
    review, shown, marked = screen.review, screen.shown_clock, set(_marks(screen))
    ids, words = marked or {screen.current().id}, sensitivity_words(type_)
    batch = await screen.work(
        "Counting", lambda progress: count_sensitivities(review, ids, type_, shown, progress)
    )
    # One row is the reviewer's call, as an edit is. No editor has shown that it lowers, though.
    if batch.forecast().held if marked else batch.forecast(HELD & ~Flag.LOWERS).held:
        if not await bulk.confirm(screen, f"set to {words}, and accept", batch):
            return
    else:
        outcome = await carry_out(screen, batch, screen.next_reason, NO_FLAGS if marked else HELD)
        await bulk.finish(screen, outcome)
        if outcome.count and not marked:
            said = f"{screen.current().target.short_label} is {words}."
            said += f" {outcome.disagreement()}" if outcome.disagreeing else ""
            style = "warning" if outcome.disagreeing else "good"
            screen.tell(f"{said} {screen.key_for('undo')} undoes it.", style)
    screen.rows.clear_marks()
    if not marked:
        screen.rows.step(1)
    if any(sort.status in (Status.APPLIED, Status.SUPERSEDED) for sort in batch.counts):
        await list_again(screen)
    screen.show_titles()


async def list_again(screen: ReviewView) -> None:
    """After rows came or went. The cursor and the marks stay."""
    marks, place = set(screen.rows.marks), screen.rows.cursor
    at = screen.rows.id_at_cursor
    await screen.select(screen.listing.query, at=at)
    if not screen.go_to(at):
        screen.rows.move_to(place)
    screen.rows.marks = marks


async def _save(
    screen: ReviewView,
    ids: set[int],
    new_value: Callable[[Row], Value],
    description: str,
    shown: int,
) -> None:
    """At once, unless a row would be held. Rows that it is not about stay marked."""
    batch = await screen.work(
        "Counting",
        lambda progress: count_edits(
            screen.review, _query(ids), new_value, description, progress, amends=True
        ),
    )
    if not batch.values:
        raise LakevetError(f"None of the marked rows can be given {description}.")
    batch = replace(batch, as_of=shown)
    if batch.forecast().held:
        if not await bulk.confirm(screen, f"{description}, and accept", batch):
            return
    else:
        await bulk.finish(screen, await carry_out(screen, batch, screen.next_reason))
    taken = _query(set(batch.values)).having_status(Status.ACCEPTED, Status.SUPERSEDED)
    screen.rows.marks -= await screen.work(
        "Saving", lambda _: set().union(*select_ids(screen.review, taken))
    )
    if any(sort.status is Status.APPLIED for sort in batch.counts):
        await list_again(screen)
    screen.rows.refresh()
    screen.show_titles()
