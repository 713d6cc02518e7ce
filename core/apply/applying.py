"""An apply's rules: what is written, what is already there, and what has gone stale."""

from functools import partial

from .. import changes
from ..changes.keys import column_set, referenced_key
from ..model.flags import Flag, Status
from ..model.live import TableState
from ..plan.build import WRITABLE, awaits_parent_key
from ..plan.writes import Task, writes_for
from ..preflight.key_checks import KeyCheck, check_key, keep_check, tables_of
from ..review.file import Review
from ..review.rows import KIND_CODES, Row, rows_by_id, seen_value
from ..review.table import TableRows
from ..warehouse.base import Warehouse
from ..warehouse.restrictions import Restriction, read_restrictions
from .job import Item, Job, Visit
from .journal import entries, set_fate
from .outcomes import CHANGED_SINCE_DECISION, Conclusion, Fate, Outcome

_STATUSES = {
    Outcome.APPLIED: Status.APPLIED,
    Outcome.FAILED: Status.FAILED,
    Outcome.STALE: Status.STALE,
}


class Applying(Job):
    def __init__(self, review: Review, run: int, failures: dict[Task, Conclusion]) -> None:
        super().__init__(review, run, failures)
        self._restrictions: dict[str, Restriction] = {}
        self._checks: dict[int, KeyCheck] = {}
        """By row, those that are not on record yet."""

    def related_tables(self, visits: list[Visit]) -> set[str]:
        return tables_of(self._keys(visits))

    def look_further(self, warehouse: Warehouse, visits: list[Visit]) -> None:
        unknown = self.related_tables(visits) - self._restrictions.keys()
        self._restrictions.update(read_restrictions(warehouse, unknown))

    def _keys(self, visits: list[Visit]) -> list[Row]:
        kinds = f"{KIND_CODES['pk']}, {KIND_CODES['fk']}"
        sql = f"SELECT id FROM states WHERE table_id = ? AND kind IN ({kinds})"
        keys = []
        for visit in visits:
            in_hand = {item.id for item in visit.items}
            keys += in_hand & {id_ for (id_,) in self.review.db.execute(sql, (visit.table_id,))}
        return list(rows_by_id(self.review, keys))

    def weigh(self, visit: Visit, table: TableRows) -> None:
        for item in visit.items:
            row = table.by_id[item.id]
            if check := self._checks.pop(row.id, None):
                keep_check(self.review, check)
            conclusion = self._conclusion(item, row) or self._write(visit, table, row)
            if conclusion:
                visit.conclusions[row.id] = conclusion
                if status := _STATUSES.get(conclusion.outcome):
                    table.move(row, status, conclusion.note if status is Status.FAILED else None)
                    row.rolled_back = row.rolled_back and status is not Status.APPLIED
        self._undo_loose_not_nulls(visit, table)

    def _conclusion(self, item: Item, row: Row) -> Conclusion | None:
        undisturbed = row.status in (*WRITABLE, Status.STALE, Status.APPLIED)
        if row.decision != item.decision or not undisturbed:
            return Conclusion(Outcome.DROPPED, "Its decision changed after the plan was confirmed.")
        flags, reason = changes.check(row, self.lookup, self.review.settings.tags)
        if Flag.SAME in flags or row.status is Status.APPLIED:
            return Conclusion(Outcome.APPLIED)
        if Flag.MISSING in flags:
            return Conclusion(Outcome.STALE, reason)
        seen = seen_value(self.review, row)
        unchanged = changes.CHANGES[row.kind].unchanged(row.kind, seen, row.live)
        if row.status is Status.STALE or not unchanged:
            return CHANGED_SINCE_DECISION
        if Flag.INVALID in flags:
            return Conclusion(Outcome.FAILED, reason)
        if Flag.UNREAD in flags:
            return Conclusion(Outcome.UNREAD, "Its parent table could not be read.")
        return self.failures.get(Task(row.id))

    def _write(self, visit: Visit, table: TableRows, row: Row) -> Conclusion | None:
        assert table.state
        if row.kind == "fk":
            name, columns = row.value["ref_table"], row.value["ref_columns"]
            parent = self.lookup(name)
            if not (isinstance(parent, TableState) and referenced_key(parent, columns)):
                if not self._primary_key_is_coming(name):
                    return Conclusion(Outcome.WAITING, awaits_parent_key(name, columns))
                visit.deferred = True
                return None
        writes = writes_for(row.id, row, table.state, self.lookup)
        if row.kind == "pk":
            needed = [write.column or "" for write in writes if write.what == "nullable"]
            if column := self._unseen_not_null(table, row, needed):
                return Conclusion(Outcome.STALE, f"{column} became nullable after the decision.")
        if row.kind in ("pk", "fk"):
            visit.tests[row.id] = partial(self._test, row, self._waived(row))
        visit.writes += writes
        return None

    def _waived(self, row: Row) -> Flag:
        """The flags that the row had when it was accepted."""
        sql = "SELECT flags FROM transitions WHERE action = ? AND id = ?"
        return Flag(self.review.scalar(sql, row.decision, row.id) or 0)

    def _test(
        self, row: Row, waived: Flag, warehouse: Warehouse, seconds: float
    ) -> Conclusion | None:
        check = check_key(warehouse, row, self._restrictions, seconds)
        if check.error:
            why = f"The key could not be checked against the data: {check.error}"
            return Conclusion(Outcome.FAILED, why)
        if Flag.INVALID in check.flags:
            return Conclusion(Outcome.FAILED, check.text)
        self._checks[row.id] = check
        return Conclusion(Outcome.STALE, check.text) if check.flags & ~waived else None

    def _primary_key_is_coming(self, parent: str) -> bool:
        sql = f"""SELECT 1 FROM tables t JOIN run_rows r ON r.run = ? AND r.table_id = t.id
            JOIN states st ON st.id = r.id
            WHERE t.name = ? AND r.outcome IS NULL AND st.kind = {KIND_CODES["pk"]}"""
        return bool(self.review.scalar(sql, self.run, parent))

    def _unseen_not_null(self, table: TableRows, row: Row, needed: list[str]) -> str | None:
        """A column that needs SET NOT NULL although the reviewer was shown that it did not."""
        seen = self.review.snapshot(row.seen) if row.seen else None
        unseen = [
            name for name in needed if seen and (was := seen.column(name)) and not was.nullable
        ]
        return next(iter(unseen), None)

    def _undo_loose_not_nulls(self, visit: Visit, table: TableRows) -> None:
        """NOT NULL is enforced, so one whose key did not follow is taken off again."""
        state = table.state
        key = column_set(state.primary_key.columns if state and state.primary_key else [])
        wanted = {
            name.lower()
            for row in table.rows
            if row.kind == "pk" and (row.status is Status.ACCEPTED or row.id in visit.tests)
            for name in row.value["columns"]
        }
        for entry in entries(self.review, table.id, [Fate.LOOSE]):
            write, column = entry.write, (entry.write.column or "").lower()
            if not write.finds(table.live, False):
                set_fate(self.review, [entry.id], Fate.UNDONE)
            elif column in key:
                set_fate(self.review, [entry.id], Fate.LANDED)
            elif column not in wanted and Task(write.row, True) not in self.failures:
                visit.writes.append(write.reversed(entry.id))
