"""The list of suggestions, with its marks."""

from rich.text import Text

from ...core.model.row import Row
from ..text.rows import heading_width, row_line
from ..widgets.line_list import LineList
from .listing import Listing


class RowList(LineList):
    def __init__(self, listing: Listing) -> None:
        super().__init__(title="suggestions", classes="framed active")
        self.listing = listing
        self.marks: set[int] = set()
        self.range_start: int | None = None
        """The place where a range of marks starts, while it is being drawn."""

    @property
    def row(self) -> Row | None:
        return self.listing.row(self.cursor)

    @property
    def id_at_cursor(self) -> int | None:
        return self.listing.ids[self.cursor] if self.count else None

    def show(self, listing: Listing, cursor: int) -> None:
        if self.range_start is not None:
            self.range_start = listing.place_of(self.listing.ids[self.range_start])
        self.listing = listing
        self.set_count(len(listing), cursor)

    def move_to(self, index: int) -> None:
        super().move_to(index)
        if self.range_start is not None:
            self.refresh()

    def _range(self) -> range:
        if self.range_start is None:
            return range(0)
        return range(min(self.range_start, self.cursor), max(self.range_start, self.cursor) + 1)

    @property
    def marked_count(self) -> int:
        ids = self.listing.ids
        span = self._range()
        overlap = len(self.marks.intersection(ids[span.start : span.stop])) if self.marks else 0
        return len(self.marks) + len(span) - overlap

    def end_range(self) -> None:
        span = self._range()
        self.marks.update(self.listing.ids[span.start : span.stop])
        self.range_start = None

    def clear_marks(self) -> None:
        self.marks, self.range_start = set(), None
        self.refresh()

    def cursor_width(self, width: int) -> int:
        return heading_width(width) - 1

    def line(self, index: int, width: int) -> Text:
        row = self.listing.row(index)
        if row is None:
            return Text()
        marked = row.id in self.marks or index in self._range()
        return row_line(row, width, current=index == self.cursor, marked=marked)
