"""Moving about the list and the tree."""

from ...core.review.query import EVERYTHING, Query, parse_query
from ...core.review.select import first_id
from ..text.targets import filter_on, filter_within
from .view import ReviewView


async def _seek(screen: ReviewView, start: int, step: int, wanted: Query) -> bool:
    found = await screen.work("Looking", lambda _: screen.listing.find(start, step, wanted))
    return screen.go_to(found)


async def move_on(screen: ReviewView, *, to_pending: bool) -> None:
    """After a decision: to the next pending row, or just down when going over decided ones."""
    rows = screen.rows
    line = screen.listing.places(rows.cursor)
    # The line's other row may still wait, and the decided one is passed over as such.
    start = line.start if len(line) > 1 else line.stop
    if not (to_pending and await _seek(screen, start, 1, screen.PENDING)):
        rows.step(1)


async def _pending(screen: ReviewView, step: int) -> None:
    screen.activate(screen.rows)
    if await _seek(screen, screen.rows.place + step, step, screen.PENDING):
        return
    if await _seek(screen, 0 if step > 0 else len(screen.listing) - 1, step, screen.PENDING):
        screen.tell(f"Went round to the {'first' if step > 0 else 'last'} pending row.", "faint")
    else:
        screen.tell(f"Nothing is pending here. {screen.key_for('plan')} shows the plan.", "good")


async def do_next_pending(screen: ReviewView) -> None:
    await _pending(screen, 1)


async def do_previous_pending(screen: ReviewView) -> None:
    await _pending(screen, -1)


def _elsewhere(screen: ReviewView) -> Query:
    return EVERYTHING.not_beside(screen.current())


async def do_next_table(screen: ReviewView) -> None:
    await _seek(screen, screen.rows.place, 1, _elsewhere(screen))


async def do_previous_table(screen: ReviewView) -> None:
    """To the first row of the table before this one."""
    if await _seek(screen, screen.rows.place, -1, _elsewhere(screen)):
        before = await _seek(screen, screen.rows.place, -1, _elsewhere(screen))
        screen.rows.move_to(screen.rows.cursor + 1 if before else 0)
    else:
        screen.rows.move_to(0)


def do_switch_pane(screen: ReviewView) -> None:
    screen.activate(screen.rows if screen.active is screen.tables else screen.tables)


def tree_query(screen: ReviewView, query: Query | None = None) -> Query:
    """The filter's rows that the line at the tree's cursor counts."""
    query = query or screen.listed()
    if screen.tables.selection is None:
        return query
    target, holds = screen.tables.selection
    terms = filter_within(target) if holds else filter_on(target)
    # A star in a name is a wildcard in the terms, but not here.
    clauses = query.within(target.name).clauses + parse_query(terms).clauses
    text = terms if query.text == EVERYTHING.text else f"{query.text} {terms}"
    return Query(text, clauses, query.statuses)


async def follow_tree(screen: ReviewView) -> None:
    """Bring the list to the table at the tree's cursor."""
    if screen.active is screen.tables:
        query = tree_query(screen)
        screen.go_to(await screen.work("Looking", lambda _: first_id(screen.review, query)))


async def do_open(screen: ReviewView) -> None:
    if screen.active is screen.tables:
        if not screen.tables.fold():
            screen.activate(screen.rows)
        return
    from ..dialogs.page import Page
    from .details import whole_row

    row = screen.current()
    keymap, seen = screen.host.keymap, screen.glances.of(row)
    text = await screen.work("Reading", lambda _: whole_row(screen.review, row, keymap, seen))
    await screen.ask(Page(f"{row.name} · {row.kind} · row {row.id}", text))
