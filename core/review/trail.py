"""The log as an audit asks of it: who stands behind a row, and what was let through on the way."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from ..kinds import KINDS
from ..model.flags import HELD, Flag, Status
from ..model.row import Row
from ..model.suggestion import Value
from .file import Review


class Signature(NamedTuple):
    """One person's part in a decision. `who` is only the name that was given."""

    who: str
    at: str
    reason: str | None
    account: str | None
    identity: str | None
    file: str | None
    """Set if the decision was read from a file. The account and identity are then `importer`'s."""
    importer: str


class Accept(NamedTuple):
    """An accept of a row, whether or not it still stands."""

    action: int
    waived: Flag
    value: Value
    seen: Value
    """What the catalog held, as far as the review knew then."""


class Trail:
    def __init__(self, review: Review) -> None:
        self._review = review
        self._signature = lru_cache(maxsize=1024)(self._read_signature)
        self._waivers: dict[int, list[int]] = defaultdict(list)
        self._rollbacks: dict[int, list[int]] = defaultdict(list)
        # The log has no index by row, so it is gone through once.
        sql = f"""SELECT id, action, status = {Status.ACCEPTED:d} AND decision = action
            FROM transitions
            WHERE status = {Status.ACCEPTED:d} AND decision = action AND flags & {HELD:d}
                OR was_status = {Status.APPLIED:d} AND status != was_status
                AND action IN (SELECT id FROM actions WHERE kind = 'rollback')
            ORDER BY action"""
        for id_, action, is_accept in review.db.execute(sql):
            (self._waivers if is_accept else self._rollbacks)[id_].append(action)

    def _read_signature(self, action: int) -> Signature:
        sql = """SELECT who, at, reason, account, identity,
                iif(kind = 'merge', coalesce(json_extract(detail, '$.source'), 'a file'), NULL),
                coalesce(json_extract(detail, '$.imported_by'), who)
            FROM actions WHERE id = ?"""
        return Signature(*self._review.db.execute(sql, (action,)).fetchone())

    def signatures(self, row: Row, action: int | None) -> list[Signature]:
        """Whoever took that action on the row, then each who approved it."""
        if action is None:
            return []
        db, first, place = self._review.db, self._signature(action), (row.id, action)
        sql = "SELECT author, reason FROM transitions WHERE id = ? AND action = ?"
        author, reason = db.execute(sql, place).fetchone() or (None, None)
        if author or reason:
            first = first._replace(who=author or first.who, reason=reason or first.reason)
        sql = "SELECT action FROM approvals WHERE id = ? AND decision = ? ORDER BY action"
        return [first, *(self._signature(each) for (each,) in db.execute(sql, place).fetchall())]

    def waivers(self, row: Row) -> list[Accept]:
        """Each accept of the row that let a hold through."""
        return [self.accept(row, action) for action in self._waivers.get(row.id, ())]

    def rollbacks(self, row: Row) -> list[tuple[int, Accept]]:
        """Each rollback that took the row out of the catalog, with the accept that it undid."""
        sql = "SELECT was_decision FROM transitions WHERE action = ? AND id = ?"
        return [
            (action, self.accept(row, self._review.scalar(sql, action, row.id)))
            for action in self._rollbacks.get(row.id, ())
        ]

    def accept(self, row: Row, action: int) -> Accept:
        sql = """SELECT flags, seen, (SELECT value FROM edits WHERE id = edit)
            FROM transitions WHERE action = ? AND id = ?"""
        found = self._review.db.execute(sql, (action, row.id)).fetchone()
        if found is None:
            return Accept(action, Flag(0), row.value, None)
        flags, seen, edit = found
        kind, state = KINDS[row.kind], seen and self._review.snapshot(seen)
        value = row.suggested if edit is None else kind.decode(edit)
        held = kind.live(row.with_value(value), state) if state else None
        return Accept(action, Flag(flags & HELD.value), value, held)


def read_times(review: Review) -> dict[tuple[str, str], str]:
    """When each object, by name and type, was last read into the review."""
    sql = "SELECT name, object, read_at FROM objects WHERE read_at IS NOT NULL"
    return {(name, object_): at for name, object_, at in review.db.execute(sql)}
