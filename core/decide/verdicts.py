"""Decisions on rows named one by one, each with its own value or reason if need be."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from ..changes import CHANGES
from ..errors import LakevetError
from ..model.flags import BLOCKING, HELD, Flag, Status, flag_names
from ..model.suggestion import Value
from ..progress import Progress, silent
from ..review.assess import judge_edit
from ..review.file import Review, to_json
from ..review.log import Action
from ..review.revise import Revision, revise
from ..review.rows import Row
from ..review.table import TableRows
from .outcome import VERBS, Outcome, withheld

CHANGED = "changed since it was shown"
APPLIED = "is applied, and changes only through a rollback"


class Verdict(NamedTuple):
    id: int
    status: Status
    value: Value = None
    """An edit; None keeps the row's value."""
    as_of: int | None = None
    """The review's clock when the row was shown; a row that has changed since is left alone."""
    reason: str | None = None
    author: str | None = None
    """Whose decision it is, if not that of the person who records it."""


def decide_row(
    review: Review,
    row: Row,
    status: Status,
    who: str,
    value: Value = None,
    reason: str | None = None,
) -> Outcome:
    """The reviewer's call on one row as it was shown: held flags do not stop it."""
    if value is not None:
        value = CHANGES[row.kind].normalise(value)
    action = Action(review, who, VERBS[status] if value is None else "edit", reason)
    outcome = decide_rows(action, [Verdict(row.id, status, value, row.stamp)], allow=HELD)
    if why := outcome.skipped.get(row.id):
        raise LakevetError(f"Row {row.id} {why}".rstrip(".") + ".")
    return outcome


def decide_rows(
    action: Action, verdicts: Iterable[Verdict], allow: Flag, progress: Progress = silent
) -> Outcome:
    """One undoable action. Rows held by flags beyond `allow`, after any edit, are skipped."""
    outcome = Outcome()
    with revise(action) as revision:
        carry_out(revision, verdicts, allow, outcome, progress)
    return outcome


def carry_out(
    revision: Revision,
    verdicts: Iterable[Verdict],
    allow: Flag,
    outcome: Outcome,
    progress: Progress,
) -> None:
    by_id = {verdict.id: verdict for verdict in verdicts}
    by_table = defaultdict(list)
    sql = "SELECT id, table_id FROM states WHERE id IN (SELECT value FROM json_each(?))"
    for id_, table_id in revision.review.db.execute(sql, (to_json(list(by_id)),)):
        by_table[table_id].append(by_id.pop(id_))
    outcome.skipped |= dict.fromkeys(by_id, "is no longer in the review")
    for done, (table_id, group) in enumerate(by_table.items()):
        progress("Deciding", done, len(by_table))
        with revision.table(table_id) as table:
            # Every row is judged before any changes, so that the order of verdicts is no matter.
            for verdict in admitted(table, group, allow, outcome):
                row = table.by_id[verdict.id]
                credit = {"author": verdict.author, "reason": verdict.reason}
                table.decide(row, verdict.status, verdict.value, **credit)
                outcome.done[verdict.status] += 1
                outcome.kinds[row.kind] += 1
        for row in map(table.by_id.__getitem__, table.decided):
            if row.successor is not None:
                outcome.lose(row.kind)


def admitted(
    table: TableRows, verdicts: list[Verdict], allow: Flag, outcome: Outcome
) -> list[Verdict]:
    """The verdicts that may be carried out; the rest are counted in `outcome`."""
    passed = []
    for verdict in verdicts:
        row = table.by_id[verdict.id]
        value = row.value if verdict.value in (None, row.value) else verdict.value
        status = Status.ACCEPTED if row.status is Status.FAILED else row.status
        if verdict.as_of is not None and row.stamp > verdict.as_of:
            outcome.changed_meanwhile += 1
            outcome.skipped[row.id] = CHANGED
        elif status is verdict.status and value is row.value and not verdict.reason:
            outcome.not_eligible += 1
        elif row.status is Status.APPLIED or (
            row.resumes == Status.APPLIED and verdict.status is not Status.ACCEPTED
        ):
            outcome.not_eligible += 1
            outcome.skipped[row.id] = APPLIED
        elif verdict.status is not Status.ACCEPTED:
            passed.append(verdict)
        else:
            flags, reason = judge_edit(table, row, value)
            if held := withheld(flags, allow):
                outcome.hold(held)
                why = f"is held by {', '.join(flag_names(held))}"
                outcome.skipped[row.id] = (
                    f"cannot be accepted: {reason}" if held & BLOCKING else why
                )
            else:
                passed.append(verdict)
    return passed
