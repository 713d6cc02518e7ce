"""Putting one object's round on record: the journal, the rows, and the log."""

from collections import defaultdict

from ..kinds import KINDS
from ..model.flags import WRITABLE, Status
from ..model.live import Live
from ..model.run import IN_EFFECT, Conclusion, Fate, RowOutcome, StatementState
from ..model.write import Write
from ..plan.read_back import is_unseen, partly_written, read_back
from ..review.journal import JournalEntry, set_fate, update_statement
from ..review.log import Action
from ..review.object_rows import ObjectRows
from ..review.revise import Revision
from ..review.run_rows import conclude
from .direction import Direction, Visit
from .reverting import claims_to_be_applied, reopen

NOT_STORED = "The warehouse accepted the statement, but the catalog does not hold the value."
NOT_FOUND = "The catalog does not show it."


def record_visit(revision: Revision, direction: Direction, visit: Visit, live: Live) -> None:
    in_hand = {row.id for row in visit.rows}
    if decided := read_back(visit.unconfirmed, live, in_hand):
        _record_fates(revision.action, decided, live)
    for entry in decided:
        if entry.run == direction.run and entry.fate is Fate.MISSED and is_unseen(entry, live):
            direction.failures.setdefault(
                entry.write.task, Conclusion(RowOutcome.FAILED, NOT_STORED)
            )
    with revision.rows(visit.object_id, live) as rows:
        _follow_writes(rows, [entry for entry in decided if entry.fate in IN_EFFECT], in_hand)
        direction.compare(visit, rows)
    written = {entry.write.row for entry in decided}
    conclude(revision.action, direction.run, visit.object_id, visit.conclusions, written)


def _record_fates(action: Action, decided: list[JournalEntry], live: Live) -> None:
    review, by_fate, by_statement = action.review, defaultdict(list), defaultdict(list)
    for entry in decided:
        if entry.write.reverts is not None and entry.fate in IN_EFFECT:
            # Taking a write back leaves nothing that could itself be rolled back.
            by_fate[Fate.VOID, action.id].append(entry.id)
            by_fate[Fate.UNDONE, None].append(entry.write.reverts)
        elif entry.write.restores is not None and entry.fate in IN_EFFECT:
            by_fate[Fate.VOID, action.id].append(entry.id)
            by_fate[Fate.LANDED, None].append(entry.write.restores)
        else:
            by_fate[entry.fate, action.id].append(entry.id)
        if entry.reply is not StatementState.REFUSED and entry.fate is not Fate.VOID:
            by_statement[entry.statement].append(entry)
    for fate, by in sorted(by_fate, key=lambda key: key[0] is Fate.UNDONE):
        set_fate(review, by_fate[fate, by], fate, by)
    for id_, group in by_statement.items():
        if all(each.fate in IN_EFFECT for each in group):
            update_statement(review, id_, StatementState.APPLIED)
        else:
            error = NOT_STORED if any(is_unseen(each, live) for each in group) else NOT_FOUND
            update_statement(review, id_, StatementState.FAILED, error=error)


def _applied_from(write: Write) -> tuple[Status, ...]:
    return (*WRITABLE, Status.STALE) if write.restores is None else (Status.PENDING,)


def _follow_writes(rows: ObjectRows, landed: list[JournalEntry], in_hand: set[int]) -> None:
    """Bring rows in line with writes just confirmed, whichever run sent them."""
    for entry in landed:
        row = rows.by_id[entry.write.row]
        holds = KINDS[row.kind].holds(row, row.live)
        if entry.write.reverts is not None:
            if claims_to_be_applied(row) and not holds:
                reopen(rows, row)
        elif holds and row.id not in in_hand and row.status in _applied_from(entry.write):
            rows.move(row, Status.APPLIED)
            row.rolled_back = False
    for row in partly_written(rows.review, rows.rows, landed):
        row.seen = rows.snapshot
        if row.status is Status.STALE:
            rows.move(row, Status.ACCEPTED)
