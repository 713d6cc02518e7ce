"""What the list shows: one line for each column, and the rows that would change nothing."""

from ...core.decide.verdicts import Verdict, decide_rows
from ...core.errors import LakevetError
from ...core.model.flags import HELD, Status
from ...core.review.log import Action
from ...core.review.query import EVERYTHING
from ...core.review.select import changes_only
from .moving import move_on
from .view import ReviewView


async def do_by_column(screen: ReviewView) -> None:
    by_column = not screen.listing.by_column
    screen.showing = screen.showing._replace(by_column=by_column)
    order = "table" if by_column else None
    await screen.select(screen.listing.query, order, at=screen.rows.id_at_cursor)
    await screen.work("Saving", lambda _: screen.review.remember(screen.view_key, by_column))


async def do_unchanging(screen: ReviewView) -> None:
    listing, place = screen.listing, screen.rows.place
    screen.showing = screen.showing._replace(unchanging=not screen.showing.unchanging)
    at = screen.rows.id_at_cursor
    if not screen.showing.unchanging:
        staying = changes_only(EVERYTHING)
        at = await screen.work(
            "Looking", lambda _: listing.find(place, 1, staying) or listing.find(place, -1, staying)
        )
    await screen.select(listing.query, at=at)


async def accept_line(screen: ReviewView) -> None:
    """Both rows as they were shown, as one action. `screen.accepted_with` is never a held row."""
    rows = [row for row in (screen.current(), screen.accepted_with()) if row]
    action = Action(screen.review, screen.bench.user, "accept", screen.next_reason)
    verdicts = [Verdict(row.id, Status.ACCEPTED, None, row.stamp) for row in rows]

    def accept(_: object) -> None:
        with screen.review.transaction():
            for id_, why in decide_rows(action, verdicts, allow=HELD).skipped.items():
                raise LakevetError(f"Row {id_} {why}".rstrip(".") + ". The line is as it was.")

    try:
        await screen.work("Saving", accept)
    except LakevetError:
        screen.reread()
        raise
    screen.take_reason()
    await move_on(screen, to_pending=True)
    await screen.after_decision()
