"""A run's frozen plan: its rows, and what became of each."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import NamedTuple

import msgspec

from ..kinds import KINDS_BY_CODE
from ..model.flags import WRITABLE, Status
from ..model.run import Conclusion, RowOutcome, RowResult
from ..model.target import Target
from .awaiting import unmet
from .file import Review, among, to_json
from .log import Action
from .query import Query
from .rows import steps

FrozenRow = tuple[int, int, int | None, str | None, RowOutcome | None, str | None]
"""Object id, row id, decision, the writes to take back as JSON, and any outcome and note."""


class OpenRow(NamedTuple):
    """A row of the frozen plan that has no outcome yet."""

    id: int
    kind: str
    target: Target
    decision: int | None
    reverts: list[int]
    note: str | None


def add_rows(review: Review, run: int, rows: Iterable[FrozenRow]) -> None:
    sql = f"INSERT INTO run_rows VALUES ({run:d}, ?, ?, ?, ?, ?, ?, NULL)"
    added = review.db.executemany(sql, rows).rowcount
    review.db.execute("UPDATE runs SET rows = rows + ? WHERE id = ?", (max(added, 0), run))


def open_objects(review: Review, run: int) -> list[int]:
    sql = "SELECT DISTINCT object_id FROM run_rows WHERE run = ? AND outcome IS NULL"
    return [id_ for (id_,) in review.db.execute(sql, (run,))]


def open_rows(review: Review, run: int, object_id: int) -> list[OpenRow]:
    sql = """SELECT r.id, st.kind, s.column, s.field, r.decision, r.reverts, r.note
        FROM run_rows r CROSS JOIN states st ON st.id = r.id CROSS JOIN suggestions s ON s.id = r.id
        WHERE r.run = ? AND r.object_id = ? AND r.outcome IS NULL"""
    whole, found = review.object_at(object_id), []
    for id_, code, column, field, decision, listed, note in review.db.execute(
        sql, (run, object_id)
    ):
        target = Target(whole.name, column, steps(field), whole.object)
        reverts = msgspec.json.decode(listed) if listed else []
        found.append(OpenRow(id_, KINDS_BY_CODE[code].name, target, decision, reverts, note))
    return found


def is_open(review: Review, run: int, object_id: int, row: int) -> bool:
    sql = "SELECT outcome IS NULL FROM run_rows WHERE run = ? AND object_id = ? AND id = ?"
    return bool(review.scalar(sql, run, object_id, row))


def has_open_row(review: Review, run: int, target: Target, kind: int) -> bool:
    """Whether a row on this object, of the kind with this code, is still to come."""
    sql = """SELECT 1 FROM objects o CROSS JOIN states st ON st.object_id = o.id AND st.kind = ?
        CROSS JOIN run_rows r ON r.run = ? AND r.object_id = o.id AND r.id = st.id
        WHERE o.name = ? AND o.object = ? AND r.outcome IS NULL"""
    return bool(review.scalar(sql, kind, run, target.name, target.object))


def still_approved(review: Review, run: int, object_id: int, rows: list[int]) -> set[int]:
    """Those whose decision is still the one that the plan was confirmed with, and is enough."""
    sql = f"""SELECT r.id FROM run_rows r JOIN states st ON st.id = r.id
        WHERE r.run = ? AND r.object_id = ? AND r.id IN (SELECT value FROM json_each(?))
            AND st.decision = r.decision AND st.status IN {among(WRITABLE)}"""
    standing = {id_ for (id_,) in review.db.execute(sql, (run, object_id, to_json(rows)))}
    return standing - unmet(review, standing).keys()


def conclude(
    action: Action,
    run: int,
    object_id: int,
    conclusions: Mapping[int, Conclusion],
    also_log: Collection[int] = (),
) -> None:
    if not (logged := {*also_log, *conclusions}):
        return
    db = action.review.db
    db.executemany(
        "UPDATE run_rows SET outcome = ?, note = ?, action = ?"
        " WHERE run = ? AND object_id = ? AND id = ?",
        [(*each, action.id, run, object_id, id_) for id_, each in conclusions.items()],
    )
    # A row that fails twice, or is left alone, keeps its status, and still belongs in the log.
    db.execute(
        """INSERT OR IGNORE INTO transitions
        SELECT ?, id, flags, status, decision, edit, seen, successor, status_if_restored,
            status, decision, edit, seen, NULL, NULL
        FROM states WHERE id IN (SELECT value FROM json_each(?))""",
        (action.id, to_json(logged)),
    )


def rows_touched(review: Review, runs: list[int], query: Query) -> dict[int, dict[int, int]]:
    """By object, each matching row that these runs applied or wrote, with its last decision."""
    source, parameters = query.with_superseded().sql()  # a superseded row's write is still there
    sql = f"""SELECT r.object_id, r.id, r.decision FROM run_rows r
        WHERE r.run IN {among(runs)} AND +r.id IN (SELECT st.id {source}) AND (r.outcome = ?
            OR EXISTS (SELECT 1 FROM writes w WHERE w.object_id = r.object_id AND w.row = r.id))
        ORDER BY r.run"""
    found = defaultdict(dict)
    for object_id, id_, decision in review.db.execute(sql, (*parameters, RowOutcome.APPLIED)):
        found[object_id][id_] = decision
    return found


def decision_in(review: Review, run: int, object_id: int, row: int) -> int | None:
    sql = "SELECT decision FROM run_rows WHERE run = ? AND object_id = ? AND id = ?"
    return review.scalar(sql, run, object_id, row)


def is_applied(review: Review, row: int, decision: int) -> bool:
    """Whether the row counts as applied by that decision, even beneath a rival."""
    sql = f"SELECT decision = ? AND {Status.APPLIED:d} IN (status, status_if_restored) FROM states"
    return bool(review.scalar(f"{sql} WHERE id = ?", decision, row))


def exceptions(review: Review, run_id: int, limit: int = -1) -> Iterator[RowResult]:
    """The rows that the run did not apply or restore, with the reason."""
    sql = """SELECT r.id, o.name, s.column, s.field, r.outcome, r.note FROM run_rows r
        JOIN objects o ON o.id = r.object_id JOIN suggestions s ON s.id = r.id
        WHERE r.run = ? AND r.outcome NOT IN (?, ?) ORDER BY r.object_id, r.id LIMIT ?"""
    records = review.db.execute(sql, (run_id, RowOutcome.APPLIED, RowOutcome.RESTORED, limit))
    for id_, name, column, field, outcome, note in records.fetchall():
        yield RowResult(id_, Target(name, column, steps(field)).label, RowOutcome(outcome), note)
