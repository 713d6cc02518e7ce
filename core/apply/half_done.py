"""Tags can take two statements. What our own first one changed does not make a row stale."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from ..changes import CHANGES
from ..model.flags import Status
from ..review.file import Review
from ..review.rows import Row, rows_where, seen_value
from ..review.snapshots import known_state
from .journal import Entry, entries, unsettled_tables
from .outcomes import IN_EFFECT, Fate
from .settle import settle


def half_done(review: Review, rows: Iterable[Row], settled: list[Entry]) -> Iterator[Row]:
    """Those whose live value is what the reviewer saw, but for part of what they accepted."""
    by_column = defaultdict(list)
    for entry in settled:
        write = entry.write
        if write.what == "tag" and write.reverts is None and entry.fate in IN_EFFECT:
            by_column[write.column and write.column.lower()].append(write)
    for row in rows:
        unfinished = row.status in (Status.ACCEPTED, Status.FAILED, Status.STALE)
        if not (unfinished and row.kind in ("pii", "domain", "tag")):
            continue
        change = CHANGES[row.kind]
        ours = {
            write.name: write.after
            for write in by_column.get(row.column and row.column.lower(), ())
            if write.name in row.value
            and (write.row == row.id or row.value[write.name] == write.after)
        }
        if ours and not change.holds(row, row.live):
            expected = (seen_value(review, row) or {}) | ours
            if change.unchanged(row.kind, expected, row.live):
                yield row


def wrongly_stale(review: Review) -> list[int]:
    """Half-done rows of a killed run that a refresh has since taken for somebody else's work."""
    found = []
    for table_id in unsettled_tables(review):
        rows = rows_where(review, "st.table_id = ? AND st.status = ?", (table_id, Status.STALE))
        if rows:
            unconfirmed = entries(review, table_id, [Fate.OPEN])
            settled = settle(unconfirmed, known_state(review, rows[0].table), ())
            found += (row.id for row in half_done(review, rows, settled))
    return found
