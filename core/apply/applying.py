"""An apply's rules: what is written, what is already there, and what has gone stale."""

from functools import partial

from .. import kinds
from ..kinds import FACETS, KINDS
from ..kinds.base import Evidence
from ..kinds.statements import finds
from ..model.flags import BLOCKING, HELD, NO_FLAGS, WRITABLE, Flag, Status, flag_names
from ..model.row import Row
from ..model.run import CHANGED_SINCE_DECISION, Conclusion, Fate, RowOutcome
from ..model.write import Task
from ..review.awaiting import Shortfall, unmet
from ..review.exposure import exposure
from ..review.file import Review
from ..review.findings import keep_evidence
from ..review.journal import entries, set_fate
from ..review.log import credit
from ..review.object_rows import ObjectRows
from ..review.rows import rows_by_id, seen_value
from ..review.run_rows import OpenRow, has_open_row
from ..targets.view_restrictions import restrictions_of
from ..warehouse.base import Refused, Uncertain, Warehouse
from ..warehouse.reasons import reason_for
from ..warehouse.restrictions import Restriction
from .direction import Direction, Visit
from .receipting import ReceiptCheck

_STATUSES = {
    RowOutcome.APPLIED: Status.APPLIED,
    RowOutcome.FAILED: Status.FAILED,
    RowOutcome.STALE: Status.STALE,
}


class Applying(Direction):
    def __init__(self, review: Review, run: int, failures: dict[Task, Conclusion]) -> None:
        super().__init__(review, run, failures)
        self._restrictions: dict[str, Restriction] = {}
        self._evidence: dict[int, tuple[Row, Evidence]] = {}
        """By row, what is not on record yet."""
        self._receipts = ReceiptCheck(review)

    def look_further(self, warehouse: Warehouse, visits: list[Visit]) -> None:
        self._receipts.read(warehouse, visits)
        tested = (row.id for visit in visits for row in visit.rows if KINDS[row.kind].is_tested)
        tables = kinds.objects_named(rows_by_id(self.review, tested))
        unknown = {table.name for table in tables} - self._restrictions.keys()
        self._restrictions.update(restrictions_of(warehouse, unknown, self.lookup))

    def compare(self, visit: Visit, rows: ObjectRows) -> None:
        short = unmet(self.review, [frozen.id for frozen in visit.rows])
        for frozen in sorted(visit.rows, key=lambda each: KINDS[each.kind].is_tested):
            row = rows.by_id[frozen.id]
            if found := self._evidence.pop(row.id, None):
                keep_evidence(self.review, *found)
            conclusion = self._conclusion(frozen, row, short.get(row.id))
            if conclusion := conclusion or self._write(visit, rows, row):
                visit.conclusions[row.id] = conclusion
                if status := _STATUSES.get(conclusion.outcome):
                    rows.move(row, status, conclusion.note if status is Status.FAILED else None)
                    row.rolled_back = row.rolled_back and status is not Status.APPLIED
        self._put_back_interim_writes(visit, rows)
        self._review_provisional_writes(visit, rows)

    def _conclusion(self, frozen: OpenRow, row: Row, short: Shortfall | None) -> Conclusion | None:
        undisturbed = row.status in (*WRITABLE, Status.STALE, Status.APPLIED)
        if row.decision != frozen.decision or not undisturbed:
            return Conclusion(
                RowOutcome.DROPPED, "Its decision changed after the plan was confirmed."
            )
        flags, reason = kinds.check(row, self.lookup, self.review.settings)
        if Flag.SAME in flags or row.status is Status.APPLIED:
            return Conclusion(RowOutcome.APPLIED)
        if Flag.MISSING in flags:
            return Conclusion(RowOutcome.STALE, reason)
        unchanged = KINDS[row.kind].unchanged(seen_value(self.review, row), row.live)
        if row.status is Status.STALE and (held := row.flags & HELD & ~self._waived(row)):
            why = f"It has been flagged {', '.join(flag_names(held))} since the decision."
            return Conclusion(RowOutcome.STALE, why) if unchanged else CHANGED_SINCE_DECISION
        if row.status is Status.STALE or not unchanged:
            return CHANGED_SINCE_DECISION
        if Flag.INVALID in flags:
            return Conclusion(RowOutcome.FAILED, reason)
        if Flag.UNREAD in flags:
            return Conclusion(RowOutcome.UNREAD, "What it depends on could not be read.")
        if objection := self._receipts.objection(row):
            return objection
        if short:
            return Conclusion(RowOutcome.DROPPED, short.sentence())
        return self.failures.get(Task(row.id))

    def _write(self, visit: Visit, rows: ObjectRows, row: Row) -> Conclusion | None:
        kind, seen = KINDS[row.kind], row.seen and self.review.snapshot(row.seen)
        if wait := kind.waits_for(row, self.lookup):
            if not has_open_row(self.review, self.run, wait.target, KINDS[wait.kind].code):
                return Conclusion(RowOutcome.WAITING, wait.why)
            visit.deferred = True
            return None
        if seen and rows.state and (why := kind.surprise(row, seen, rows.state)):
            return Conclusion(RowOutcome.STALE, why)
        is_guarded = kind.shows_data and Flag.LEAK not in self._waived(row)
        if is_guarded and (why := exposure(self.review, row, self.lookup)):
            return Conclusion(RowOutcome.STALE, why)
        if kind.is_tested:
            if rows.state and (why := kind.clash(row, rows.state, visit.writes)):
                return Conclusion(RowOutcome.WAITING, why)
            visit.tests[row.id] = partial(self._test, row, self._waived(row))
        visit.writes += kinds.writes_for(row, self.lookup, row.id)
        return None

    def _waived(self, row: Row) -> Flag:
        decision = credit(self.review, row)
        return decision.flags if decision else NO_FLAGS

    def _test(
        self, row: Row, waived: Flag, warehouse: Warehouse, seconds: float
    ) -> Conclusion | None:
        kind = KINDS[row.kind]
        try:
            evidence = kind.test(row, partial(warehouse.query_within, seconds), self._restrictions)
        except (Refused, Uncertain) as error:
            why = f"The {kind.noun} could not be checked against the data: {reason_for(error)}"
            return Conclusion(RowOutcome.FAILED, why)
        if evidence.flags & BLOCKING:  # not kept, so that the next apply tries again
            return Conclusion(RowOutcome.FAILED, evidence.text)
        self._evidence[row.id] = row, evidence
        return Conclusion(RowOutcome.STALE, evidence.text) if evidence.flags & ~waived else None

    def _put_back_interim_writes(self, visit: Visit, rows: ObjectRows) -> None:
        """A row that is given up must not leave the catalog with neither value, old or new."""
        given_up = (RowOutcome.FAILED, RowOutcome.DROPPED)
        failed = {id_ for id_, each in visit.conclusions.items() if each.outcome in given_up}
        landed = entries(self.review, rows.id, [Fate.LANDED]) if failed else []
        for entry in {each.write.slot: each for each in landed}.values():
            write, row = entry.write, rows.by_id[entry.write.row]
            is_interim = row.id in failed and KINDS[row.kind].is_interim(row, write)
            if is_interim and finds(write, rows.live, write.after):
                visit.writes.append(write.reversed(entry.id))

    def _review_provisional_writes(self, visit: Visit, rows: ObjectRows) -> None:
        """Take back each one whose purpose did not follow, and that no accepted row relies on."""
        if not (provisional := entries(self.review, rows.id, [Fate.PROVISIONAL])):
            return
        writing = {write.row for write in visit.writes}
        coming = (
            row
            for row in rows.rows
            if row.id in writing
            or (row.status is Status.ACCEPTED and Flag.AWAITING not in row.flags)
        )
        wanted = {slot for row in coming for slot in KINDS[row.kind].prepares(row)}
        for entry in provisional:
            write = entry.write
            if not (rows.state and finds(write, rows.state, write.after)):
                set_fate(self.review, [entry.id], Fate.UNDONE)
            elif FACETS[write.facet].anchor(rows.state, write):
                set_fate(self.review, [entry.id], Fate.LANDED)
            elif write.slot not in wanted and Task(write.row, True) not in self.failures:
                visit.writes.append(write.reversed(entry.id))
