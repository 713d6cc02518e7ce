"""Putting one table's round on record: the journal, the rows, and the log."""

from ..changes import CHANGES
from ..model.flags import Status
from ..model.live import Live
from ..plan.build import WRITABLE
from ..review.file import to_json
from ..review.revise import Revision
from ..review.table import TableRows
from .half_done import half_done
from .job import Job, Visit
from .journal import Entry
from .outcomes import IN_EFFECT, Conclusion, Fate, Outcome
from .reverting import claims_to_be_applied, reopen
from .settle import NOT_STORED, is_unseen, record_settled, settle


def record_visit(revision: Revision, job: Job, visit: Visit, live: Live) -> None:
    settled = settle(visit.unconfirmed, live, {item.id for item in visit.items})
    if settled:
        record_settled(revision.action, settled, live)
    for entry in settled:
        if entry.run == job.run and entry.fate is Fate.MISSED and is_unseen(entry, live):
            job.failures.setdefault(entry.write.task, Conclusion(Outcome.FAILED, NOT_STORED))
    with revision.table(visit.table_id, live) as table:
        _follow_writes(table, [entry for entry in settled if entry.fate in IN_EFFECT], visit)
        job.weigh(visit, table)
    record_conclusions(revision, job.run, visit, {entry.write.row for entry in settled})


def record_conclusions(revision: Revision, run: int, visit: Visit, also_log: set[int]) -> None:
    db = revision.review.db
    logged = also_log | visit.conclusions.keys()
    if not logged:
        return
    action = revision.action.id
    db.executemany(
        "UPDATE run_rows SET outcome = ?, note = ?, action = ?"
        " WHERE run = ? AND table_id = ? AND id = ?",
        [(*each, action, run, visit.table_id, id_) for id_, each in visit.conclusions.items()],
    )
    # A row that fails twice, or is left alone, keeps its status, and still belongs in the log.
    db.execute(
        """INSERT OR IGNORE INTO transitions
        SELECT ?, id, flags, status, decision, edit, seen, successor, resumes,
            status, decision, edit, seen, NULL, NULL
        FROM states WHERE id IN (SELECT value FROM json_each(?))""",
        (action, to_json(list(logged))),
    )


def _follow_writes(table: TableRows, landed: list[Entry], visit: Visit) -> None:
    """Bring rows in line with writes just confirmed, whichever run sent them."""
    in_hand = {item.id for item in visit.items}
    for entry in landed:
        row = table.by_id[entry.write.row]
        holds = CHANGES[row.kind].holds(row, row.live)
        if entry.write.reverts is not None:
            if claims_to_be_applied(row) and not holds:
                reopen(table, row)
        elif holds and row.id not in in_hand and row.status in (*WRITABLE, Status.STALE):
            table.move(row, Status.APPLIED)
            row.rolled_back = False
    for row in half_done(table.review, table.rows, landed):
        row.seen = table.snapshot
        if row.status is Status.STALE:
            table.move(row, Status.ACCEPTED)
