"""Changing very many rows without loading them. These are shortcuts for what `Revision` does.

Each leaves to a revision the objects where more follows, and a property test holds them to it.
OR FAIL spares SQLite a journal for each statement; a failure rolls the transaction back anyway.
"""

import msgspec

from ..kinds import KINDS, KINDS_BY_CODE
from ..model.flags import APPROVED, HELD, UNDECIDED, WRITABLE, Flag, Status
from ..model.row import UNLESS_ACCEPTED
from .file import Review, among, to_json
from .log import Action
from .object_rows import ObjectRows
from .query import Query
from .revise import Revision, follow_up

_MANY_ROWS = 20_000
_FOLLOWED = "(t.decision IS t.was_decision)"
"""The action did not decide this row: it is a rival, or follows other rows."""
_ROWS_OF = "FROM transitions t CROSS JOIN states st ON st.id = t.id WHERE t.action = ?"


def decide_lone_rows(
    action: Action,
    query: Query,
    status: Status,
    credits: dict[int, tuple[str, str | None]] | None = None,
) -> dict[int, str]:
    """Decide the matching rows that affect no others. Returns the kinds of the rest, by id.

    `credits` has each row's author and reason, where those are not the action's.
    """
    review, id_ = action.review, action.id
    db, stamp = review.db, review.clock()
    linked = query.where("st.affects_other_rows")
    quiet = f"st.affects_other_rows = {UNLESS_ACCEPTED} AND st.status = {Status.PENDING:d}"
    source, parameters = (
        linked.where(f"NOT ({quiet})") if status is Status.ACCEPTED else linked
    ).sql()
    # Where one row needs a revision, so do those that it may move.
    objects = review.scalar(f"SELECT json_group_array(DISTINCT st.object_id) {source}", *parameters)
    rest: dict[int, str] = {}
    if objects != "[]":
        is_revised = "st.object_id IN (SELECT value FROM json_each(?))"
        source, parameters = linked.where(is_revised, objects).sql()
        found = db.execute(f"SELECT st.id, st.kind {source}", parameters)
        rest = {row: KINDS_BY_CODE[code].name for row, code in found}
        query = query.where(f"NOT (st.affects_other_rows AND {is_revised})", objects)
    source, parameters = query.sql()
    if credits:
        db.create_function("credit", 2, lambda row, part: credits[row][part])
    credit = "credit(st.id, 0), credit(st.id, 1)" if credits else "NULL, NULL"
    count = db.execute(
        f"""INSERT OR FAIL INTO transitions (action, id, flags, was_status, was_decision, was_edit,
            was_seen, status, decision, edit, seen, author, reason)
        SELECT {id_}, st.id, st.flags, st.status, st.decision, st.edit, st.seen, {status:d}, {id_},
            st.edit, st.snapshot, {credit} {source}""",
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
    _note_changes(review, id_, count)
    return rest


def _offered_kinds() -> str:
    return among(kind.code for kind in KINDS.values() if kind.is_offered)


def _as_left() -> str:
    """A row is still as the action left it. So is an accept that has since failed or gone stale,
    and a pending row that was withdrawn by rule.
    """
    return f"""st.decision IS t.decision AND (st.status = t.status
        OR t.status = {Status.ACCEPTED:d} AND st.status IN {among([Status.FAILED, Status.STALE])}
        OR t.status = {Status.PENDING:d} AND st.status = {Status.SUPERSEDED:d}
            AND st.successor IS NULL AND st.kind IN {_offered_kinds()})"""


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
    _note_changes(review, id_, count)
    sql = f"""SELECT d.object_id FROM dependencies d CROSS JOIN transitions t
            ON t.action = ?1 AND t.id = d.id WHERE t.edit IS NOT t.was_edit
        UNION SELECT st.object_id FROM states st INDEXED BY states_affecting
            CROSS JOIN transitions t ON t.action = ?1 AND t.id = st.id
            WHERE st.affects_other_rows AND st.kind IN {_offered_kinds()}"""
    revision.renew_offers(object_id for (object_id,) in db.execute(sql, (id_,)))
    # More follows where a row has rivals, got another value back, or is accepted again on
    # older live state or against a finding, or is applied again and so may have drifted.
    sql = f"""SELECT st.object_id, json_group_array(st.id) {_ROWS_OF}
        AND (st.affects_other_rows OR t.edit IS NOT t.was_edit
            OR st.status = {Status.APPLIED:d}
            OR st.status IN {among(WRITABLE)} AND (st.seen IS NOT st.snapshot
                OR st.flags & {HELD:d} AND EXISTS (SELECT 1 FROM findings WHERE id = st.id)))
        GROUP BY 1"""
    objects = db.execute(sql, (id_,)).fetchall()
    disturbed = _changed_by_others(action) if objects else set()
    for object_id, ids in objects:
        near = msgspec.json.decode(ids)
        with revision.rows(object_id) if disturbed else revision.rows_near(object_id, near) as rows:
            if _has_moved_on(rows, action, disturbed):
                follow_up(rows, regardless=True)
    sql = f"SELECT count(*), min(id) FROM transitions t WHERE action = ? AND NOT {_FOLLOWED}"
    return db.execute(sql, (id_,)).fetchone()


def _changed_by_others(action: Action) -> set[int]:
    """The linked rows that a run or somebody else changed after the action being reverted."""
    sql = f"""SELECT t.id FROM transitions t CROSS JOIN states st ON st.id = t.id
        CROSS JOIN actions a ON a.id = t.action
        WHERE t.action > ? AND t.action < ? AND st.affects_other_rows
            AND (a.who != ? OR {Status.APPLIED:d} IN (t.status, t.was_status))"""
    return {
        id_ for (id_,) in action.review.db.execute(sql, (action.reverts, action.id, action.who))
    }


def _has_moved_on(rows: ObjectRows, action: Action, disturbed: set[int]) -> bool:
    """Whether rows that lead or follow others were put back beside `disturbed` ones.

    The followers are then not as they were before the action, and are worked out again.
    """
    present = [KINDS[name] for name in {row.kind for row in rows.rows}]
    leading = {row.id for row in rows.rows if any(kind.follows(row) for kind in present)}
    followers = {kind.name for kind in present if any(map(kind.follows, rows.rows))}
    linked = leading | {row.id for row in rows.rows if row.kind in followers}
    if disturbed.isdisjoint(linked):
        return False
    sql = f"""SELECT 1 FROM transitions t WHERE t.action = ? AND t.id IN {among(linked)}
        AND (t.id IN {among(leading)} OR {_FOLLOWED})"""
    return bool(rows.review.scalar(sql, action.id))


def _note_changes(review: Review, action: int, rows: int) -> None:
    """Stamp the objects, and flag the older texts that a lone text replaced by its new status."""
    _stamp_objects(review, action, rows)
    stamp, rivalry = review.clock(), Flag.CONFLICT | Flag.REVISIT
    texts = among(kind.code for kind in KINDS.values() if kind.is_text)
    replaced = f"affects_other_rows AND status = {Status.SUPERSEDED:d} AND kind IN {texts}"
    if rows <= _MANY_ROWS:
        replaced += f" AND object_id IN (SELECT id FROM objects WHERE stamp = {stamp})"
    # The lone text is looked for once a target, which can have thousands of older ones.
    review.db.execute(
        f"""UPDATE OR FAIL states SET flags = flags & ~{rivalry:d} | lone.flag, stamp = {stamp}
        FROM (
            SELECT old.id, flag FROM (
                SELECT object_id, position, kind, (
                    SELECT CASE WHEN st.status IN {among(UNDECIDED)} THEN {Flag.CONFLICT:d}
                        WHEN st.status IN {among(APPROVED)} THEN {Flag.REVISIT:d} ELSE 0 END
                    FROM states st WHERE (st.object_id, st.position, st.kind)
                        = (o.object_id, o.position, o.kind) AND NOT st.affects_other_rows
                ) AS flag FROM states o WHERE {replaced} GROUP BY +object_id, position, kind
            ) CROSS JOIN states old USING (object_id, position, kind)
            WHERE affects_other_rows AND status = {Status.SUPERSEDED:d}
        ) lone WHERE states.id = lone.id AND lone.flag != flags & {rivalry:d}"""
    )


def _stamp_objects(review: Review, action: int, rows: int) -> None:
    """Note which objects an action changed, so that their progress is counted again."""
    if rows > _MANY_ROWS:
        review.stamp_all()
        return
    sql = f"UPDATE objects SET stamp = ? WHERE id IN (SELECT st.object_id {_ROWS_OF})"
    review.db.execute(sql, (review.clock(), action))
