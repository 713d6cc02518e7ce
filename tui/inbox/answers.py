"""Pinning and putting right, for a row, the marks or a whole group."""

from typing import Any

from ...core.decide.put_right import put_right
from ...core.review.pins import set_pins
from ...core.review.query import Query
from ..view import View


async def pin(view: View[Any], query: Query, pinned: bool, reason: str | None = None) -> str:
    review, who = view.review, view.bench.user
    done = await view.work(
        "Saving",
        lambda progress: set_pins(
            review, query, who, pinned=pinned, reason=reason, progress=progress
        ),
    )
    return done.sentence()


async def mend(
    view: View[Any], query: Query, as_of: int, keep: bool = False, reason: str | None = None
) -> tuple[str, str]:
    """Gives what to say, and its style."""
    review, who = view.review, view.bench.user
    done = await view.work(
        "Saving",
        lambda progress: put_right(
            review, query, who, keep=keep, reason=reason, as_of=as_of, progress=progress
        ),
    )
    plan = f" {view.key_for('plan')} shows the plan." if done.counts["restored"] else ""
    return done.sentence() + plan, "good" if done.complete else "warning"
