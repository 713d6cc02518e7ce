"""Undo and redo, each person's own. Neither touches the catalog, and both are logged."""

from typing import NamedTuple

from ..display import counted
from ..model.flags import Status
from ..review.file import Review, to_json
from ..review.log import Action, consequence, stamp_tables
from ..review.revise import revise
from ..review.rivals import resolve_rivals
from ..review.roll_up import roll_up
from ..review.rows import KIND_CODES, rows_by_id
from ..review.table import TableRows

DECISIONS = ("accept", "reject", "reset", "edit", "merge")
"""The kinds of action that can be undone."""
NAMES_SHOWN = 10

# A row is still as the action left it. So is an accept that has since failed or gone stale, and a
# pending row that was withdrawn by rule.
_AS_LEFT = f"""st.decision IS t.decision AND (st.status = t.status
    OR t.status = {Status.ACCEPTED:d} AND st.status IN ({Status.FAILED:d}, {Status.STALE:d})
    OR t.status = {Status.PENDING:d} AND st.status = {Status.SUPERSEDED:d}
        AND st.successor IS NULL AND st.kind = {KIND_CODES["pk"]})"""
_FOLLOWED = "t.decision IS t.was_decision"
"""The action did not decide this row: it is a rival, or a table's type."""
_ROWS_OF = "FROM transitions t CROSS JOIN states st ON st.id = t.id WHERE t.action = ?"


class Reversal(NamedTuple):
    verb: str
    rows: int
    first_id: int | None
    skipped: int
    skipped_names: list[str]

    def sentence(self) -> str:
        done = f"{'Undid' if self.verb == 'undo' else 'Redid'} {counted(self.rows, 'row')}."
        if not self.skipped:
            return done
        more = ", …" if self.skipped > len(self.skipped_names) else ""
        return f"{done} Left {self.skipped:,} alone: {', '.join(self.skipped_names)}{more}."


def undo(review: Review, who: str) -> Reversal | None:
    """Take back this person's last action; None if there is none."""
    return _reverse(review, who, "undo")


def redo(review: Review, who: str) -> Reversal | None:
    return _reverse(review, who, "redo")


def _target(review: Review, who: str, verb: str) -> int | None:
    """Walk back through the person's actions to the last that can still be reversed this way."""
    reversible = (*DECISIONS, "redo") if verb == "undo" else ("undo",)
    reversed_already = set()
    # A merge is both its decider's and its importer's, so the other one may have undone it.
    sql = """SELECT id, kind, reverts,
            who = :who OR kind = 'merge' AND json_extract(detail, '$.imported_by') IS :who AS own
        FROM actions WHERE own OR kind = 'undo' ORDER BY id DESC"""
    for id_, kind, reverts, own in review.db.execute(sql, {"who": who}):
        if own and kind in reversible and id_ not in reversed_already:
            return id_
        if kind == verb:
            reversed_already.add(reverts)
        elif verb == "redo" and kind in DECISIONS:
            break
    return None


def _reverse(review: Review, who: str, verb: str) -> Reversal | None:
    with revise(consequence(review)) as revision:
        target = _target(review, who, verb)
        if target is None:
            return None
        db, stamp = review.db, review.clock()
        sql = f"""SELECT t.id {_ROWS_OF} AND NOT ({_AS_LEFT})
            AND NOT ({_FOLLOWED} AND st.decision IS t.decision)"""
        left = [id_ for (id_,) in db.execute(sql, (target,))]
        action = Action(review, who, verb, detail={"skipped": len(left)}, reverts=target).id
        count = db.execute(
            f"""INSERT OR FAIL INTO transitions
            SELECT {action}, t.id, st.flags, st.status, st.decision,
                st.edit, st.seen, st.successor, st.resumes,
                t.was_status, t.was_decision, t.was_edit, t.was_seen, NULL, NULL
            {_ROWS_OF} AND {_AS_LEFT} AND (st.successor IS NULL
                OR st.successor NOT IN (SELECT value FROM json_each(?)))""",
            (target, to_json(left)),
        ).rowcount
        db.execute(
            f"""UPDATE OR FAIL states SET stamp = {stamp}, error = NULL,
                (status, decision, edit, seen, successor, resumes) = (
                    SELECT was_status, was_decision, was_edit, was_seen, was_successor, was_resumes
                    FROM transitions WHERE action = ? AND id = states.id)
            WHERE id IN (SELECT id FROM transitions WHERE action = ?)""",
            (target, action),
        )
        stamp_tables(review, action, count)
        count -= review.scalar(
            f"""SELECT count(*) FROM states st INDEXED BY states_entangled
            CROSS JOIN transitions t ON t.action = ? AND t.id = st.id
            WHERE st.entangled AND {_FOLLOWED}""",
            action,
        )
        for table_id in _tables_to_reconsider(review, action):
            with revision.table(table_id) as table:
                if _has_moved_on(table, who, action):
                    resolve_rivals(table)
                    roll_up(table, regardless=True)
        first = review.scalar(
            "SELECT id FROM transitions WHERE action = ? AND decision IS NOT was_decision LIMIT 1",
            action,
        )
    names = [
        f"{row.name} ({'applied' if row.status is Status.APPLIED else 'changed since'})"
        for row in rows_by_id(review, left[:NAMES_SHOWN])
    ]
    return Reversal(verb, count, first, len(left), names)


def _has_moved_on(table: TableRows, who: str, action: int) -> bool:
    """Whether sensitivity was taken back beside a column that is applied or another person's.

    The table's type is then not the one from before the action, and is worked out again.
    """
    if not any(row.kind == "pii" for row in table.rows):
        return False
    of_tags = f"st.table_id = ? AND st.kind IN ({KIND_CODES['pii']}, {KIND_CODES['tag']})"
    sql = f"""SELECT EXISTS (SELECT 1 FROM states st CROSS JOIN transitions t
            ON t.action = ? AND t.id = st.id WHERE {of_tags} AND (st.position OR {_FOLLOWED}))
        AND EXISTS (SELECT 1 FROM states st CROSS JOIN actions a ON a.id = st.decision
            WHERE {of_tags} AND st.position AND (a.who != ? OR st.status = {Status.APPLIED:d}))"""
    return bool(table.review.scalar(sql, action, table.id, table.id, who))


def _tables_to_reconsider(review: Review, action: int) -> list[int]:
    """Those where a row has rivals, got another value back, or is accepted against old state."""
    sql = f"""SELECT DISTINCT st.table_id {_ROWS_OF} AND (st.entangled OR t.edit IS NOT t.was_edit
        OR st.status IN ({Status.ACCEPTED:d}, {Status.FAILED:d})
            AND st.seen IS NOT st.snapshot)"""
    return [table_id for (table_id,) in review.db.execute(sql, (action,))]
