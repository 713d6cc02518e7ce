"""A rollback's rules: what is restored, and what is left alone."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable

from ..changes import CHANGES
from ..changes.keys import column_set
from ..model.flags import APPROVED, Status
from ..model.live import Live, TableState
from ..model.names import schema_of
from ..plan.writes import Task, Write, decode_write
from ..review.file import Review
from ..review.rows import KIND_CODES, Row
from ..review.table import TableRows
from ..warehouse.base import Warehouse
from .job import Item, Job, Visit
from .journal import Entry, entries, set_fate
from .outcomes import CHANGED_SINCE_APPLY, IN_EFFECT, Conclusion, Fate, Outcome
from .reading import dependants

REVERSIBLE = (*IN_EFFECT, Fate.OVERTAKEN)
RESTORED = Conclusion(Outcome.RESTORED)


def full_name(table: str, write: Write) -> str:
    """Of the constraint that a write adds or drops."""
    return f"{schema_of(table)}.{write.name}"


def is_primary(write: Write) -> bool:
    return write.key is not None and write.key.ref_table is None


def later_writes(own: list[Entry], table: Iterable[Entry]) -> list[Entry]:
    """The writes in effect that later runs made over these."""
    last_run = {entry.write.slot: entry.run for entry in own}
    return [
        other
        for other in table
        if other.run > last_run.get(other.write.slot, other.run) and other.fate in IN_EFFECT
    ]


def reversal(
    own: list[Entry], later: list[Entry], live: Live, going_first: Collection[int] = ()
) -> list[Write] | Conclusion:
    """The writes that take one row's back. If any part has changed since, all of it is left.

    `going_first` has the ids of the later writes that the same rollback takes back before.
    """
    if not isinstance(live, TableState):
        return Conclusion(Outcome.CHANGED, "The table is no longer in the catalog.")
    if staying := [other for other in later if other.id not in going_first]:
        why = f"Run {staying[0].run} has written it since. Roll that back first."
        return Conclusion(Outcome.BLOCKED, why)
    steps, covered = defaultdict(list), {other.write.slot for other in later}
    for entry in own:
        steps[entry.write.slot].append(entry)
    writes = []
    for slot, chain in steps.items():
        if slot not in covered and chain[0].write.finds(live, chain[0].write.before):
            continue
        reached = [
            n
            for n, each in enumerate(chain)
            if slot in covered or each.write.finds(live, each.write.after)
        ]
        if not reached:
            return CHANGED_SINCE_APPLY
        writes += (each.write.reversed(each.id) for each in chain[reached[-1] :: -1])
    return _needed_by_a_key(writes, live) or writes


def _needed_by_a_key(writes: list[Write], state: TableState) -> Conclusion | None:
    key = state.primary_key
    if key is None or any(write.name == key.name for write in writes):
        return None
    for write in writes:
        if write.what == "nullable" and (write.column or "").lower() in column_set(key.columns):
            return Conclusion(Outcome.BLOCKED, f"The primary key {key.name} needs its NOT NULL.")
    return None


def held_up(foreign_keys: Collection[str], is_ours: Callable[[str], bool]) -> Conclusion | None:
    """For a primary key that these reference."""
    theirs = sorted(name for name in foreign_keys if not is_ours(name))
    if not theirs:
        return None
    return Conclusion(Outcome.BLOCKED, f"It is referenced by {', '.join(theirs[:5])}.")


def reopen(table: TableRows, row: Row) -> None:
    """Back to pending, with its edit."""
    if row.status is not Status.SUPERSEDED:
        table.move(row, Status.PENDING)
    elif row.resumes in APPROVED:
        # Without its decision, undoing the rival's accept cannot bring it back as applied either.
        row.resumes, row.decision = Status.PENDING.value, None
    row.rolled_back = True


def claims_to_be_applied(row: Row) -> bool:
    return Status.APPLIED in (row.status, row.resumes)


class Reverting(Job):
    def __init__(self, review: Review, run: int, failures: dict[Task, Conclusion]) -> None:
        super().__init__(review, run, failures)
        self._dependants: dict[str, set[str]] = {}
        self._keys: dict[str, tuple[int, int]] = {}
        """The table id and row of each constraint that this run drops."""
        sql = f"""SELECT t.name, r.table_id, w.write FROM run_rows r
            JOIN states st ON st.id = r.id JOIN tables t ON t.id = r.table_id
            JOIN json_each(r.reverts) listed JOIN writes w ON w.id = listed.value
            WHERE r.run = ? AND st.kind IN ({KIND_CODES["pk"]}, {KIND_CODES["fk"]})"""
        for table, table_id, stored in review.db.execute(sql, (run,)):
            if (write := decode_write(stored)).key:
                self._keys[full_name(table, write)] = table_id, write.row

    def look_further(self, warehouse: Warehouse, visits: list[Visit]) -> None:
        states = (self.states[visit.name] for visit in visits)
        keys = {
            f"{schema_of(state.name)}.{state.primary_key.name}"
            for state in states
            if isinstance(state, TableState) and state.primary_key
        }
        self._dependants = dependants(warehouse, keys & self._keys.keys())

    def weigh(self, visit: Visit, table: TableRows) -> None:
        standing = {entry.id: entry for entry in entries(self.review, table.id, REVERSIBLE)}
        by_slot = defaultdict(list)
        for entry in standing.values():
            by_slot[entry.write.slot].append(entry)
        scheduled = {id_ for item in visit.items for id_ in item.reverts}
        for item in visit.items:
            own = [standing[id_] for id_ in item.reverts if id_ in standing]
            rivals = [other for entry in own for other in by_slot[entry.write.slot]]
            later = later_writes(own, rivals)
            if not item.note and any(other.id in scheduled for other in later):
                visit.deferred = True
                continue
            found = reversal(own, later, table.live) if own else []
            conclusion = found if isinstance(found, Conclusion) else self._go(visit, item, found)
            if conclusion:
                visit.conclusions[item.id] = conclusion
                self._conclude(table, item, own, conclusion.outcome)

    def _go(self, visit: Visit, item: Item, writes: list[Write]) -> Conclusion | None:
        if item.note and (writes or not item.reverts):  # the preview said it would be left alone
            return Conclusion(Outcome.BLOCKED, item.note)
        if not writes:
            return RESTORED
        if failure := self.failures.get(Task(item.id, True)):
            return failure
        for write in filter(is_primary, writes):
            if children := self._dependants.get(full_name(visit.name, write)):
                conclusion = held_up(children, self._is_being_dropped)
                visit.deferred |= conclusion is None
                return conclusion
        visit.writes += writes
        return None

    def _is_being_dropped(self, key: str) -> bool:
        return key in self._keys and self.is_outstanding(*self._keys[key])

    def _conclude(self, table: TableRows, item: Item, own: list[Entry], outcome: Outcome) -> None:
        ids, row = [entry.id for entry in own], table.by_id[item.id]
        if outcome is Outcome.CHANGED:
            set_fate(self.review, ids, Fate.OVERTAKEN)
        elif outcome is Outcome.RESTORED:
            set_fate(self.review, ids, Fate.UNDONE)
            gone = claims_to_be_applied(row) and not CHANGES[row.kind].holds(row, row.live)
            if gone or row.decision == item.decision:
                reopen(table, row)
