"""The rows that a filter matched: their ids in order, with only those in sight read in full."""

from array import array
from collections.abc import Callable
from contextlib import suppress

from ...core.model.row import Row
from ...core.progress import Progress
from ...core.review.file import Review
from ...core.review.query import EVERYTHING, Query
from ...core.review.rows import newest_id, rows_by_id
from ...core.review.select import Order, first_among, select_ids

PAGE = 64
PAGES_KEPT = 8


class Listing:
    """A decided row keeps its place, even if it no longer matches, until the list is made again."""

    def __init__(self, review: Review, query: Query, order: Order = "table") -> None:
        self.review, self.query = review, query
        self.order: Order = order
        self.ids = array("I")
        self.complete = False
        self.newest_id = 0
        self._pages: dict[int, dict[int, Row]] = {}

    def load(
        self,
        progress: Progress,
        keeping: int | None = None,
        on_first_pending: Callable[[int], object] | None = None,
    ) -> "Listing":
        """Find the ids. `on_first_pending` gets that row's place as soon as it is known."""
        self.newest_id = newest_id(self.review)
        query = self.query if keeping is None else self.query.keeping(keeping)
        for piece in select_ids(self.review, query, self.order):
            start = len(self.ids)
            self.ids.extend(piece)
            progress("Filtering", len(self.ids), None)
            if (
                on_first_pending
                and (at := first_among(self.review, piece, EVERYTHING.work())) is not None
            ):
                on_first_pending(start + at)
                on_first_pending = None
        self.complete = True
        return self

    def __len__(self) -> int:
        return len(self.ids)

    def row(self, index: int) -> Row | None:
        """None past the end, and for a row that a failed import took out again."""
        if not 0 <= index < len(self.ids):
            return None
        page, id_ = index // PAGE, self.ids[index]
        if id_ not in self._pages.get(page, ()):
            if len(self._pages) >= PAGES_KEPT:
                del self._pages[next(iter(self._pages))]
            ids = self.ids[page * PAGE : (page + 1) * PAGE]
            self._pages[page] = {row.id: row for row in rows_by_id(self.review, ids)}
        return self._pages[page].get(id_)

    def forget_rows(self) -> None:
        self._pages.clear()

    def place_of(self, id_: int | None) -> int | None:
        with suppress(ValueError):
            return None if id_ is None else self.ids.index(id_)
        return None

    def find(self, start: int, step: int, wanted: Query) -> int | None:
        """The id of the nearest row from `start` on, forwards or backwards, that matches."""
        ids = self.ids[start::step] if start >= 0 else self.ids[:0]
        at = first_among(self.review, ids, wanted)
        return None if at is None else ids[at]
