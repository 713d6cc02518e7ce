"""Comparing the journal with the catalog. Reading back and recovering from a kill are both this."""

from collections import defaultdict
from collections.abc import Collection

from ..model.live import Live
from ..review.log import Action
from .journal import Entry, set_fate, update_statement
from .outcomes import IN_EFFECT, Fate, StatementState

NOT_STORED = "The warehouse accepted the statement, but the catalog does not hold the value."
NOT_FOUND = "The catalog does not show it."


def is_unseen(entry: Entry, live: Live) -> bool:
    """Whether the warehouse said yes, yet the old value is still there."""
    write = entry.write
    return entry.reply is StatementState.SENT and write.finds(live, write.before)


def settle(entries: list[Entry], live: Live, in_hand: Collection[int]) -> list[Entry]:
    """The entries whose fate the live state decides, each with that fate.

    A missed write is looked for again only while its row is `in_hand`, being worked on.
    """
    settled, credited = [], set()
    for entry in reversed(entries):
        write = entry.write
        found = write.finds(live, write.after)
        if entry.fate is Fate.OPEN:
            fate = _fate(entry, live, found)
        elif entry.fate is Fate.MISSED and found and write.row in in_hand:
            fate = Fate.LANDED
        else:
            continue
        if fate is Fate.LANDED and found:  # of several attempts, the last takes the credit
            fate = Fate.VOID if (write.row, write.slot) in credited else fate
            credited.add((write.row, write.slot))
        if fate is Fate.LANDED and write.what == "nullable" and write.reverts is None:
            fate = Fate.LOOSE
        settled.append(entry._replace(fate=fate))
    return settled[::-1]


def _fate(entry: Entry, live: Live, found: bool) -> Fate:
    if entry.reply is StatementState.REFUSED:
        return Fate.VOID
    if found or (entry.reply is StatementState.SENT and not is_unseen(entry, live)):
        return Fate.LANDED  # even if somebody has changed it since
    return Fate.MISSED


def record_settled(action: Action, settled: list[Entry], live: Live) -> None:
    review = action.review
    # Taking a write back leaves nothing that could itself be rolled back.
    review.db.executemany(
        "UPDATE writes SET fate = ?, action = ? WHERE id = ?",
        [(Fate.VOID if _took_back(each) else each.fate, action.id, each.id) for each in settled],
    )
    set_fate(review, [each.write.reverts or 0 for each in settled if _took_back(each)], Fate.UNDONE)
    by_statement = defaultdict(list)
    for entry in settled:
        if entry.reply is not StatementState.REFUSED and entry.fate is not Fate.VOID:
            by_statement[entry.statement].append(entry)
    for id_, group in by_statement.items():
        if all(each.fate in IN_EFFECT for each in group):
            update_statement(review, id_, StatementState.APPLIED)
        else:
            error = NOT_STORED if any(is_unseen(each, live) for each in group) else NOT_FOUND
            update_statement(review, id_, StatementState.FAILED, error=error)


def _took_back(entry: Entry) -> bool:
    return entry.write.reverts is not None and entry.fate in IN_EFFECT
