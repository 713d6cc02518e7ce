"""Comparing the journal with the catalog. Reading back and recovering from a kill are both this."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

from ..kinds import FACETS, KINDS
from ..kinds.statements import finds
from ..model.flags import WRITABLE, Status
from ..model.live import Live
from ..model.row import Row
from ..model.run import IN_EFFECT, Fate, StatementState
from ..model.target import place_of
from ..review.file import Review
from ..review.journal import JournalEntry, entries, unconfirmed_objects
from ..review.rows import rows_on, seen_value
from ..review.snapshots import known_state


def is_unseen(entry: JournalEntry, live: Live) -> bool:
    """Whether the warehouse said yes, yet the old value is still there."""
    return entry.reply is StatementState.SENT and finds(entry.write, live, entry.write.before)


def read_back(
    journal: list[JournalEntry], live: Live, in_hand: Collection[int]
) -> list[JournalEntry]:
    """The entries whose fate the live state decides, each with that fate.

    A missed write is looked for again only while its row is `in_hand`, being worked on.
    """
    decided, credited = [], set()
    # A slot can take two writes. If it still holds what either was to replace, neither is there.
    unmoved = {e.write.slot for e in journal if e.fate is Fate.OPEN and is_unseen(e, live)}
    for entry in reversed(journal):
        write = entry.write
        found = finds(write, live, write.after)
        if entry.fate is Fate.OPEN:
            fate = _fate(entry, found, write.slot in unmoved)
        elif entry.fate is Fate.MISSED and found and write.row in in_hand:
            fate = Fate.LANDED
        else:
            continue
        if fate is Fate.LANDED and found:  # of several attempts, the last takes the credit
            fate = Fate.VOID if (write.row, write.slot) in credited else fate
            credited.add((write.row, write.slot))
        if fate is Fate.LANDED and write.reverts is None and FACETS[write.facet].is_provisional:
            fate = Fate.PROVISIONAL
        decided.append(entry._replace(fate=fate))
    return decided[::-1]


def _fate(entry: JournalEntry, found: bool, is_unmoved: bool) -> Fate:
    if entry.reply is StatementState.REFUSED:
        return Fate.VOID
    if found or (entry.reply is StatementState.SENT and not is_unmoved):
        return Fate.LANDED  # even if somebody has changed it since
    return Fate.MISSED


def partly_written(
    review: Review, rows: Iterable[Row], journal: list[JournalEntry]
) -> Iterator[Row]:
    """The rows whose live value is what the reviewer saw, but for part of what they accepted.

    A row can take several statements, and what our own first one changed does not make it stale.
    """
    landed = defaultdict(list)
    for entry in journal:
        if entry.fate in IN_EFFECT:
            landed[place_of(entry.write.column, entry.write.field)].append(entry.write)
    for row in rows:
        if row.status in (*WRITABLE, Status.STALE) and (writes := landed.get(row.target.place)):
            kind = KINDS[row.kind]
            if not kind.holds(row, row.live) and kind.is_partly_written(
                row, seen_value(review, row), writes
            ):
                yield row


def wrongly_stale(review: Review) -> list[int]:
    """The partly written rows of a killed run, which a refresh took for somebody else's work."""
    found = []
    for object_id in unconfirmed_objects(review):
        target = review.object_at(object_id)
        if rows := [row for row in rows_on(review, target) if row.status is Status.STALE]:
            journal = read_back(
                entries(review, object_id, [Fate.OPEN]), known_state(review, target), ()
            )
            found += (row.id for row in partly_written(review, rows, journal))
    return found
