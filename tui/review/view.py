"""The review screen's layout and state, which its actions and watchers work on."""

import asyncio
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.timer import Timer

from ...core.display import counted
from ...core.errors import LakevetError
from ...core.model.row import Row
from ...core.review.query import EVERYTHING, Query
from ...core.review.select import Order
from ...core.review.snapshots import lookup
from ..full_screen import FullScreen
from ..text.notes import row_notes
from ..text.targets import with_type
from ..widgets.comparison import Comparison
from ..widgets.pane import Pane, entitle
from .details import in_the_data
from .glances import Glances
from .header import Header
from .listing import Listing
from .row_list import RowList
from .tree import TableTree

PANES_WAIT_SECONDS = 0.06
"""While a key repeats only the cursor is drawn, which keeps a slow link responsive."""


class ReviewView(FullScreen[None]):
    CONTEXT = "review"
    PENDING = EVERYTHING.work()
    """The rows that moving on stops at."""

    def __init__(self, query: Query = EVERYTHING) -> None:
        super().__init__()
        self.rows = self.active = RowList(Listing(self.review, query))
        self.tables = TableTree(self.review)
        self.comparison = Comparison()
        self.glances = Glances(self.bench)
        self.header = Header(self.bench.address and self.bench.address.label)
        self.shown_clock = self.review.clock()
        """The review's clock when the rows in sight were read."""
        self.recount = asyncio.Event()
        """Set to have the watcher look now."""
        self.warehouse_changed = asyncio.Event()
        self.next_reason: str | None = None
        self._top = Pane(classes="bar")
        self.panes_due: Timer | None = None
        self.rows.on_move = self._show_panes_soon

    def compose(self) -> ComposeResult:
        yield self._top
        if self.app.size.width < 110:
            # The tree comes and goes on a narrow screen, so the panes keep the whole width.
            yield Horizontal(self.tables, self.rows)
            yield self.comparison
        else:
            yield Horizontal(self.tables, Vertical(self.rows, self.comparison))
        yield from self.footer()

    @property
    def listing(self) -> Listing:
        return self.rows.listing

    def current(self) -> Row:
        """The row at the cursor, as it is shown."""
        if (row := self.rows.row) is None:
            raise LakevetError("There is no row here.")
        return row

    def listed(self) -> Query:
        return self.listing.query

    def take_reason(self) -> str | None:
        reason, self.next_reason = self.next_reason, None
        return reason

    async def select(self, query: Query, order: Order | None = None, at: int | None = None) -> None:
        """List another query, with the cursor on row `at` or else on the first pending one."""
        old, listing = self.listing, Listing(self.review, query, order or self.listing.order)
        was_at, loop = self.rows.cursor, asyncio.get_running_loop()
        self.rows.clear_marks()

        def show_early(place: int) -> None:
            loop.call_soon_threadsafe(self._show, listing, place)

        try:
            await self.work("Filtering", partial(listing.load, on_first_pending=show_early))
        except Exception:
            self._show(old, was_at)
            raise
        place = listing.place_of(at)
        first_pending = self.rows.cursor if self.listing is listing else 0
        self._show(listing, first_pending if place is None else place)

    def _show(self, listing: Listing, cursor: int) -> None:
        self.rows.empty = (
            "No row matches the filter." if listing.query.text != "all" else self._why_empty()
        )
        self.rows.show(listing, cursor)
        self.show_panes()

    def _why_empty(self) -> str:
        key = self.key_for("catalog")
        return f"Nothing to review yet. Run `lakevet review FILE`, or press {key} to browse."

    def go_to(self, id_: int | None) -> bool:
        if (place := self.listing.place_of(id_)) is not None:
            self.rows.move_to(place)
        return place is not None

    def reread(self) -> None:
        """Show the rows as they are now."""
        self.shown_clock = self.review.clock()
        self.listing.forget_rows()
        self.rows.refresh()
        self.show_panes()
        self.recount.set()

    async def relist(self, at: int | None) -> None:
        """Go to a row that may have come back into the filter."""
        if not self.go_to(at):
            await self.select(self.listing.query, at=at or self.rows.id_at_cursor)
        await self.after_decision()

    async def after_decision(self) -> None:
        self.reread()

    def _show_panes_soon(self) -> None:
        def show() -> None:
            if self.panes_due is timer:
                self.panes_due = None
                self.show_panes()

        if self.panes_due:
            self.panes_due.stop()
        timer = self.panes_due = self.set_timer(PANES_WAIT_SECONDS, show)

    def show_panes(self) -> None:
        row = self.rows.row
        self.show_titles()
        if row is None:
            entitle(self.comparison.suggested, "suggested")
            self.comparison.clear()
            return
        notes = row_notes(self.review, row, self.host.keymap)
        self.comparison.show(row, row.flags, notes, lookup(self.review), row.claims or ())
        seen = self.glances.of(row)
        self.comparison.show_data(*in_the_data(self.review, row, seen, self.key_for("check")))
        title = "suggested" if row.edit is None else "edited"
        entitle(self.comparison.suggested, f"{title} · {row.status.label}", row.source)
        entitle(self.comparison.live, "in the catalog", with_type(row.target, row.target.name))
        if self.active is self.rows:
            self.tables.follow(row.target.name, row.object_id)

    def list_title(self) -> str:
        query, order = self.listing.query, self.listing.order
        title = "suggestions" if query.text == "all" else f"filter: {query.text}"
        return title if order == "table" else f"{title} · by {order}"

    def show_titles(self) -> None:
        count, marked = len(self.listing), self.rows.marked_count
        place = f"{self.rows.cursor + 1:,} of {counted(count, 'row')}" if count else "0 rows"
        parts = [
            f"reason: {self.next_reason}" if self.next_reason else "",
            f"{marked:,} marked" if marked else "",
            place if self.listing.complete else "",
        ]
        entitle(self.rows, self.list_title(), " · ".join(filter(None, parts)))

    def show_header(self) -> None:
        self._top.show(self.header.line(self.size.width))

    def on_resize(self) -> None:
        self.show_header()

    def on_screen_resume(self) -> None:
        self.recount.set()
