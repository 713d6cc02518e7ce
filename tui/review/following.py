"""Following the row at the cursor to its sources and its copies."""

from ...core.decide.copies import accept_with_copies
from ...core.errors import LakevetError
from ...core.model.flags import APPROVED, BLOCKING, HELD, NO_FLAGS, flag_names
from ...core.model.target import TABLE
from ...core.review.query import Query, parse_query, quote
from ...core.review.select import first_id
from ..consent import tell_outcome
from .view import ReviewView


async def do_lineage(screen: ReviewView) -> None:
    from ..lineage.screen import LineageScreen

    screen.bench.require_address()
    target = screen.current().target
    if target.object != TABLE:
        raise LakevetError("Only tables and their columns have lineage.")
    wanted = await screen.ask(LineageScreen(target))
    screen.reread()
    if wanted:
        query = parse_query(f"table:{quote(wanted.name)} column:{quote(wanted.column or '')}")
        if await screen.work("Filtering", lambda _: first_id(screen.review, query)) is None:
            raise LakevetError(f"The review has no row on {wanted.label}.")
        await screen.select(query)


async def do_accept_with_copies(screen: ReviewView) -> None:
    """For the row at the cursor, or the marked rows."""
    rows = screen.rows
    if screen.active is not rows:
        raise LakevetError("This is for the row at the cursor in the list, or those marked.")
    rows.end_range()
    if rows.marks:
        query = Query(f"{len(rows.marks):,} marked rows").only(rows.marks)
        shown = screen.shown_clock
    else:
        row = screen.current()
        if row.status not in APPROVED and row.flags & HELD and not row.flags & BLOCKING:
            raise LakevetError(
                f"It is held by {', '.join(flag_names(row.flags & HELD))}. Accept it with "
                f"{screen.key_for('accept')} first, and this key then passes it on."
            )
        query, shown = parse_query(f"id:{row.id}"), row.stamp
    who, reason = screen.bench.user, screen.next_reason
    try:
        outcome = await screen.work(
            "Saving",
            lambda progress: accept_with_copies(
                screen.review, query, who, NO_FLAGS, reason, progress, as_of=shown
            ),
        )
    except LakevetError:
        screen.reread()
        raise
    screen.take_reason()
    await screen.select(screen.listing.query, at=rows.id_at_cursor)  # the copies can be new rows
    await screen.after_decision()
    tell_outcome(screen, outcome)
