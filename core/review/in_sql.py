"""Changing very many rows without loading them. These are shortcuts for what `Revision` does.

Each leaves to a revision the objects where more follows, and a property test holds them to it.
OR FAIL spares SQLite a journal for each statement; a failure rolls the transaction back anyway.
"""

from ..kinds import KINDS
from ..model.flags import Status
from .file import Review, among, to_json
from .log import Action
from .object_rows import ObjectRows
from .query import Query
from .revise import Revision, follow_up

_MANY_ROWS = 20_000
_FOLLOWED = "t.decision IS t.was_decision"
"""The action did not decide this row: it is a rival, or follows other rows."""
_ROWS_OF = "FROM transitions t CROSS JOIN states st ON st.id = t.id WHERE t.action = ?"


def decide_lone_rows(action: Action, query: Query, status: Status) -> list[int]:
    """Decide the matching rows that affect no others. Returns the ids of the rest."""
    review, id_ = action.review, action.id
    db, stamp = review.db, review.clock()
    source, parameters = query.where("st.affects_other_rows").sql()
    rest = [row for (row,) in db.execute(f"SELECT st.id {source}", parameters)]
    query = query.where("NOT st.affects_other_rows")
    source, parameters = query.sql()
    count = db.execute(
        f"""INSERT OR FAIL INTO transitions (action, id, flags, was_status, was_decision, was_edit,
            was_seen, status, decision, edit, seen)
        SELECT {id_}, st.id, st.flags, st.status, st.decision, st.edit, st.seen, {status:d}, {id_},
            st.edit, st.snapshot {source}""",
        parameters,
    ).rowcount
    # Testing the narrow table again is quicker than following the log; searching text is not.
    logged = (f"id IN (SELECT id FROM transitions WHERE action = {id_})", ())
    condition, parameters = logged if query.reads_suggestions else query.condition()
    db.execute(
        f"""UPDATE OR FAIL states AS st SET status = {status:d}, decision = {id_}, stamp = {stamp},
            seen = snapshot, error = NULL WHERE {condition}""",
        parameters,
    )
    _stamp_objects(review, id_, count)
    return rest


def _as_left() -> str:
    """A row is still as the action left it. So is an accept that has since failed or gone stale,
    and a pending row that was withdrawn by rule.
    """
    offered = among(kind.code for kind in KINDS.values() if kind.is_offered)
    return f"""st.decision IS t.decision AND (st.status = t.status
        OR t.status = {Status.ACCEPTED:d} AND st.status IN {among([Status.FAILED, Status.STALE])}
        OR t.status = {Status.PENDING:d} AND st.status = {Status.SUPERSEDED:d}
            AND st.successor IS NULL AND st.kind IN {offered})"""


def changed_since(review: Review, action: int) -> list[int]:
    """The rows that an action decided, and that are no longer as it left them."""
    sql = f"""SELECT t.id {_ROWS_OF} AND NOT ({_as_left()})
        AND NOT ({_FOLLOWED} AND st.decision IS t.decision)"""
    return [id_ for (id_,) in review.db.execute(sql, (action,))]


def restore(revision: Revision, action: Action, left: list[int]) -> tuple[int, int | None]:
    """Put rows back as they were before the action that this one reverts, but for those `left`.

    Returns how many decisions that took back, and the first such row.
    """
    review, id_ = action.review, action.id
    db, stamp = review.db, review.clock()
    count = db.execute(
        f"""INSERT OR FAIL INTO transitions
        SELECT {id_}, t.id, st.flags, st.status, st.decision,
            st.edit, st.seen, st.successor, st.status_if_restored,
            t.was_status, t.was_decision, t.was_edit, t.was_seen, NULL, NULL
        {_ROWS_OF} AND {_as_left()} AND (st.successor IS NULL
            OR st.successor NOT IN (SELECT value FROM json_each(?)))""",
        (action.reverts, to_json(left)),
    ).rowcount
    db.execute(
        f"""UPDATE OR FAIL states SET stamp = {stamp}, error = NULL,
            (status, decision, edit, seen, successor, status_if_restored) = (
                SELECT was_status, was_decision, was_edit, was_seen, was_successor,
                    was_status_if_restored
                FROM transitions WHERE action = ? AND id = states.id)
        WHERE id IN (SELECT id FROM transitions WHERE action = ?)""",
        (action.reverts, id_),
    )
    _stamp_objects(review, id_, count)
    count -= review.scalar(
        f"""SELECT count(*) FROM states st INDEXED BY states_affecting
        CROSS JOIN transitions t ON t.action = ? AND t.id = st.id
        WHERE st.affects_other_rows AND {_FOLLOWED}""",
        id_,
    )
    # More follows where a row has rivals, got another value back, or rests on older live state.
    sql = f"""SELECT DISTINCT st.object_id {_ROWS_OF}
        AND (st.affects_other_rows OR t.edit IS NOT t.was_edit
            OR st.status IN {among([Status.ACCEPTED, Status.FAILED])}
                AND st.seen IS NOT st.snapshot)"""
    for (object_id,) in db.execute(sql, (id_,)).fetchall():
        with revision.rows(object_id) as rows:
            if _has_moved_on(rows, action):
                follow_up(rows, regardless=True)
    sql = "SELECT id FROM transitions WHERE action = ? AND decision IS NOT was_decision LIMIT 1"
    return count, review.scalar(sql, id_)


def _has_moved_on(rows: ObjectRows, action: Action) -> bool:
    """Whether a row that others follow was put back beside one that is applied or another person's.

    The followers are then not as they were before the action, and are worked out again.
    """
    present = [KINDS[name] for name in {row.kind for row in rows.rows}]
    led = [row for row in rows.rows if any(kind.follows(row) for kind in present)]
    if not led:
        return False
    followers = among(kind.code for kind in present if any(map(kind.follows, led)))
    ids = among(row.id for row in led)
    sql = f"""SELECT EXISTS (SELECT 1 FROM states st CROSS JOIN transitions t
            ON t.action = ? AND t.id = st.id WHERE st.object_id = ?
                AND (st.id IN {ids} OR st.kind IN {followers} AND {_FOLLOWED}))
        AND EXISTS (SELECT 1 FROM states st CROSS JOIN actions a ON a.id = st.decision
            WHERE st.id IN {ids} AND (a.who != ? OR st.status = {Status.APPLIED:d}))"""
    return bool(rows.review.scalar(sql, action.id, rows.id, action.who))


def _stamp_objects(review: Review, action: int, rows: int) -> None:
    """Note which objects an action changed, so that their progress is counted again."""
    if rows > _MANY_ROWS:
        review.remember("all tables", review.clock())
        return
    sql = f"UPDATE objects SET stamp = ? WHERE id IN (SELECT st.object_id {_ROWS_OF})"
    review.db.execute(sql, (review.clock(), action))
