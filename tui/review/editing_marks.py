"""One edit for the marked rows, as one action."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ...core.decide.edits import count_edits
from ...core.decide.fixes import obvious_fix
from ...core.display import counted
from ...core.errors import LakevetError
from ...core.model.flags import Status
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

_EDITABLE = frozenset(Status) - {Status.APPLIED}


def _query(ids: set[int]) -> Query:
    return Query(counted(len(ids), "marked row"), statuses=_EDITABLE).only(ids)


def _marks(screen: ReviewView) -> set[int]:
    screen.rows.end_range()
    return screen.rows.marks


async def _alike(screen: ReviewView) -> list[int] | None:
    """The marked rows that can share a value. If there are several sorts, the user picks one."""
    from ..editors import editor_class

    marked = _query(_marks(screen)).having_status(*_EDITABLE)

    def sort_out(_: object) -> dict[str, list[int]]:
        sorts = defaultdict(list)
        for row in select_rows(screen.review, marked):
            sorts[editor_class(row.kind).sort_of(row)].append(row.id)
        return sorts

    sorts = await screen.work("Looking", sort_out)
    if not sorts:
        raise LakevetError("The marked rows are applied, and change only through a rollback.")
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
        lambda progress: count_edits(screen.review, _query(ids), new_value, description, progress),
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
    screen.rows.refresh()
    screen.show_titles()
