"""Whose a row is, and what was said about it: the SQL for queries, and for loading rows."""

from collections import defaultdict
from typing import Any

from ..model.flags import Status
from ..model.note import Note
from ..model.row import Row
from .file import Review, to_json

ANY_KIND = -1
"""An assignment with this kind holds for those of the target's kinds that have none."""
ASSIGNED = f"""(SELECT nullif(a.owner, '') FROM assignments a
    WHERE a.object_id = st.object_id AND a.position = st.position
        AND (+a.kind = st.kind OR +a.kind = {ANY_KIND}) ORDER BY a.kind DESC LIMIT 1)"""
OBJECT_OWNER = "coalesce(iif(has_named_owners(), named_owner(name), NULL), nullif(owner, ''))"
"""For SQL over `objects`: the owner in the settings, or else the catalog's."""
HAS_ASSIGNMENTS = "EXISTS (SELECT 1 FROM assignments WHERE object_id = objects.id)"
LISTED = "IN (SELECT value FROM json_each(?))"
IS_OPEN = "n.is_question AND NOT EXISTS (SELECT 1 FROM notes WHERE id = n.answer AND NOT undone)"
THREADS = f"""notes n CROSS JOIN states origin ON origin.id = n.row AND NOT n.undone
    CROSS JOIN states shown ON shown.id = origin.id OR origin.status = {Status.SUPERSEDED:d}
        AND (shown.object_id, shown.position, shown.kind)
            = (origin.object_id, origin.position, origin.kind)"""
"""Each note `n` with the rows that show it. A superseded row's passes to those in its place."""
IS_QUESTION = f"st.id IN (SELECT shown.id FROM {THREADS} WHERE {IS_OPEN})"


def owned_by(operator: str, pattern: str) -> tuple[str, tuple[Any, ...]]:
    objects = f"SELECT id FROM objects WHERE {OBJECT_OWNER} {operator}"
    return f"coalesce({ASSIGNED} {operator}, +st.object_id IN ({objects}))", (pattern,) * 2


def show_team(review: Review, rows: list[Row]) -> None:
    """Fill in `owner` and `notes`."""
    sql = f"""SELECT id, {OBJECT_OWNER}, {HAS_ASSIGNMENTS},
        EXISTS (SELECT 1 FROM notes WHERE object_id = objects.id) FROM objects WHERE id {LISTED}"""
    objects = review.db.execute(sql, (to_json({row.object_id for row in rows}),)).fetchall()
    owners, assigned = {id_: owner for id_, owner, *_ in objects}, {}
    if any(has_assignments for _, _, has_assignments, _ in objects):
        sql = f"SELECT id, {ASSIGNED} FROM states st WHERE id {LISTED}"
        assigned = dict(review.db.execute(sql, (to_json([row.id for row in rows]),)))
    noted = [id_ for id_, *_, has_notes in objects if has_notes]
    threads = threads_on(review, noted) if noted else {}
    for row in rows:
        row.owner = assigned.get(row.id) or owners[row.object_id]
        row.notes = threads.get(row.id, ())


def threads_on(review: Review, objects: list[int]) -> dict[int, list[Note]]:
    """The notes on these objects by row, oldest first."""
    sql = f"""SELECT shown.id, n.id, n.who, n.at, n.text, n.is_question, {IS_OPEN}
        FROM {THREADS} WHERE n.object_id {LISTED} ORDER BY n.at, n.id"""
    threads = defaultdict(list)
    for row, id_, who, at, text, asks, is_open in review.db.execute(sql, (to_json(objects),)):
        threads[row].append(Note(id_, who, at, text, bool(asks), bool(is_open)))
    return threads


def stamp_rows(review: Review, ids: list[int]) -> None:
    """So that open screens, and the inbox's counts, look at these rows again."""
    values = (review.clock(), to_json(ids))
    review.db.execute(f"UPDATE states SET stamp = ? WHERE id {LISTED}", values)
    objects = f"SELECT object_id FROM states WHERE id {LISTED}"
    review.db.execute(f"UPDATE objects SET stamp = ? WHERE id IN ({objects})", values)
