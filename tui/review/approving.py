"""Approving the row at the cursor, or the marked rows."""

from ...core.decide.approve import approve
from ...core.errors import LakevetError
from ...core.review.query import Query
from .moving import move_on
from .view import ReviewView


async def do_approve(screen: ReviewView) -> None:
    rows = screen.rows
    if screen.active is not rows:
        raise LakevetError("Approve rows in the list: the one at the cursor, or those marked.")
    rows.end_range()
    if rows.marks:
        query, shown = (
            Query(f"{len(rows.marks):,} marked rows").only(rows.marks),
            screen.shown_clock,
        )
    else:
        row = screen.current()
        query, shown = Query(f"id:{row.id}").only([row.id]), row.stamp
    who, reason = screen.bench.user, screen.next_reason
    outcome = await screen.work(
        "Approving", lambda _: approve(screen.review, query, who, reason, shown)
    )
    if outcome.approved:
        screen.take_reason()
        if not rows.marks:
            await move_on(screen, to_pending=False)
        rows.clear_marks()
    await screen.after_decision()
    screen.tell(outcome.sentence(), "good" if outcome.approved and outcome.is_whole else "warning")
