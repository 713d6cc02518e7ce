"""An apply's rules: what is written, what is already there, and what has gone stale."""

from .. import changes
from ..changes.keys import column_set, referenced_key
from ..model.flags import Flag, Status
from ..model.live import TableState
from ..plan.build import WRITABLE, awaits_parent_key
from ..plan.writes import Task, writes_for
from ..review.rows import KIND_CODES, Row, rows_by_id, seen_value
from ..review.table import TableRows
from .job import Item, Job, Visit
from .journal import entries, set_fate
from .outcomes import Conclusion, Fate, Outcome

_STATUSES = {
    Outcome.APPLIED: Status.APPLIED,
    Outcome.FAILED: Status.FAILED,
    Outcome.STALE: Status.STALE,
}
_CHANGED = "The catalog's value changed after the decision."


class Applying(Job):
    def related_tables(self, visits: list[Visit]) -> set[str]:
        sql = f"SELECT id FROM states WHERE table_id = ? AND kind = {KIND_CODES['fk']}"
        keys = []
        for visit in visits:
            in_hand = {item.id for item in visit.items}
            keys += in_hand & {id_ for (id_,) in self.review.db.execute(sql, (visit.table_id,))}
        return {row.value["ref_table"] for row in rows_by_id(self.review, keys)}

    def weigh(self, visit: Visit, table: TableRows) -> None:
        for item in visit.items:
            row = table.by_id[item.id]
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
            return Conclusion(Outcome.STALE, _CHANGED)
        if Flag.INVALID in flags:
            return Conclusion(Outcome.FAILED, reason)
        if Flag.UNREAD in flags:
            return Conclusion(Outcome.UNREAD, "Its parent table could not be read.")
        failure = self.failures.get(Task(row.id))
        return Conclusion(Outcome.FAILED, failure) if failure else None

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
            visit.primary_keys[row.id] = list(map(table.state.spelling, row.value["columns"]))
        visit.writes += writes
        return None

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
            if row.kind == "pk" and (row.status is Status.ACCEPTED or row.id in visit.primary_keys)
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
