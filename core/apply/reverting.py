"""A rollback's rules: what is restored, and what is left alone."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

import msgspec

from ..kinds import FACETS, KINDS
from ..kinds.statements import finds, put
from ..model.flags import APPROVED, Status
from ..model.live import Live, ObjectState
from ..model.row import Row
from ..model.run import CHANGED_SINCE_APPLY, IN_EFFECT, Conclusion, Fate, RowOutcome
from ..model.target import Target
from ..model.write import Task, Write
from ..review.file import Review
from ..review.journal import JournalEntry, entries, set_fate, writes_to_revert
from ..review.object_rows import ObjectRows
from ..review.run_rows import OpenRow, is_open
from ..warehouse.base import Warehouse
from .direction import Direction, Visit

REVERSIBLE = (*IN_EFFECT, Fate.OVERTAKEN)


class Handle(NamedTuple):
    """Names a value that can rest on another object's, or carry one, as keys do."""

    facet: str
    name: str


def handles(target: Target, writes: Iterable[Write], *, carriers: bool = False) -> list[Handle]:
    """Those of the writes that have one; with `carriers`, only those that others can rest on."""
    chosen = (w for w in writes if not carriers or FACETS[w.facet].can_carry(w))
    named = ((w.facet, FACETS[w.facet].handle(target, w)) for w in chosen)
    return [Handle(facet, name) for facet, name in named if name]


def resting_on(warehouse: Warehouse, carriers: Collection[Handle]) -> dict[Handle, set[Handle]]:
    found = {}
    for facet in {each.facet for each in carriers}:
        names = {each.name for each in carriers if each.facet == facet}
        for name, others in FACETS[facet].resting_on(warehouse, names).items():
            found[Handle(facet, name)] = {Handle(facet, other) for other in others}
    return found


def held_up(resting: Collection[Handle], is_going: Callable[[Handle], bool]) -> Conclusion | None:
    """Return BLOCKED if any of the values that rest on ours is going to stay."""
    staying = sorted(each.name for each in resting if not is_going(each))
    if not staying:
        return None
    return Conclusion(RowOutcome.BLOCKED, f"It is referenced by {', '.join(staying[:5])}.")


class Standing:
    """One object's writes that a rollback could take back."""

    def __init__(self, journal: Iterable[JournalEntry]) -> None:
        self.by_id = {entry.id: entry for entry in journal}
        self._by_slot = defaultdict(list)
        for entry in self.by_id.values():
            self._by_slot[entry.write.slot].append(entry)

    def beside(self, own: list[JournalEntry]) -> list[JournalEntry]:
        """All that are in the same slots as these."""
        return [other for entry in own for other in self._by_slot[entry.write.slot]]

    def over(self, own: list[JournalEntry]) -> list[JournalEntry]:
        """Those in effect that later runs made over these."""
        last_run = {entry.write.slot: entry.run for entry in own}
        later = (other for other in self.beside(own) if other.run > last_run[other.write.slot])
        return [other for other in later if other.fate in IN_EFFECT]


def reversal(
    own: list[JournalEntry],
    later: list[JournalEntry],
    live: Live,
    going_first: Collection[int] = (),
) -> list[Write] | Conclusion:
    """The writes that take one row's back. If any part has changed since, all of it is left.

    `going_first` has the ids of the later writes that the same rollback takes back before.
    """
    if not isinstance(live, ObjectState):
        return Conclusion(
            RowOutcome.CHANGED, f"The {live.target.object} is no longer in the catalog."
        )
    if staying := [other for other in later if other.id not in going_first]:
        why = f"Run {staying[0].run} has written it since. Roll that back first."
        return Conclusion(RowOutcome.BLOCKED, why)
    steps, covered = defaultdict(list), {other.write.slot for other in later}
    for entry in own:
        if not FACETS[entry.write.facet].stays:
            steps[entry.write.slot].append(entry)
    writes = []
    for slot, chain in steps.items():
        if slot not in covered and finds(chain[0].write, live, chain[0].write.before):
            continue
        reached = [
            n
            for n, each in enumerate(chain)
            if slot in covered or finds(each.write, live, each.write.after)
        ]
        if not reached:
            return CHANGED_SINCE_APPLY
        writes += (each.write.reversed(each.id) for each in chain[reached[-1] :: -1])
    return _anchored(writes, live) or writes


def _anchored(writes: list[Write], state: ObjectState) -> Conclusion | None:
    """Return BLOCKED if something that stays still needs a provisional write among these."""
    if not (provisional := [write for write in writes if FACETS[write.facet].is_provisional]):
        return None
    after = state.copy()
    put(after, writes)
    why = next(filter(None, (FACETS[w.facet].anchor(after, w) for w in provisional)), None)
    return Conclusion(RowOutcome.BLOCKED, why) if why else None


def reopen(rows: ObjectRows, row: Row) -> None:
    """Send a row back to pending, with its edit."""
    if row.status is not Status.SUPERSEDED:
        rows.move(row, Status.PENDING)
    elif row.status_if_restored in APPROVED:
        # Without its decision, undoing the rival's accept cannot bring it back as applied either.
        row.status_if_restored, row.decision = Status.PENDING.value, None
    row.rolled_back = True


def claims_to_be_applied(row: Row) -> bool:
    return Status.APPLIED in (row.status, row.status_if_restored)


class Reverting(Direction):
    def __init__(self, review: Review, run: int, failures: dict[Task, Conclusion]) -> None:
        super().__init__(review, run, failures)
        self._resting: dict[Handle, set[Handle]] = {}
        self._rows: dict[Handle, tuple[int, int]] = {}
        """The object id and the row of each handle that this run takes back."""
        self._carriers: dict[int, list[Handle]] = defaultdict(list)
        for object_id, write in writes_to_revert(review, run):
            target = review.object_at(object_id)
            self._rows |= dict.fromkeys(handles(target, [write]), (object_id, write.row))
            self._carriers[object_id] += handles(target, [write], carriers=True)

    def look_further(self, warehouse: Warehouse, visits: list[Visit]) -> None:
        open_ = (visit.object_id for visit in visits if visit.rows)
        self._resting = resting_on(warehouse, {h for id_ in open_ for h in self._carriers[id_]})

    def compare(self, visit: Visit, rows: ObjectRows) -> None:
        standing = Standing(entries(self.review, rows.id, REVERSIBLE))
        scheduled = {id_ for frozen in visit.rows for id_ in frozen.reverts}
        for frozen in visit.rows:
            own = [standing.by_id[id_] for id_ in frozen.reverts if id_ in standing.by_id]
            later = standing.over(own)
            if not frozen.note and any(other.id in scheduled for other in later):
                visit.deferred = True
                continue
            found = reversal(own, later, rows.live) if own else []
            conclusion = (
                found if isinstance(found, Conclusion) else self._write(visit, frozen, found)
            )
            if conclusion:
                visit.conclusions[frozen.id] = conclusion
                self._conclude(rows, frozen, own, conclusion.outcome)
                if conclusion.outcome is RowOutcome.FAILED:
                    visit.writes += self._made_again(rows, frozen, own)

    def _made_again(
        self, rows: ObjectRows, frozen: OpenRow, own: list[JournalEntry]
    ) -> list[Write]:
        """A row that fails must not leave the catalog with neither the old value nor the new."""
        row = rows.by_id[frozen.id]
        emptied = {
            write.slot
            for write in (entry.write for entry in own)
            if KINDS[row.kind].is_interim(row, write) and finds(write, rows.live, write.after)
        }
        undone = entries(self.review, rows.id, [Fate.UNDONE]) if emptied else []
        return [
            msgspec.structs.replace(entry.write, restores=entry.id)
            for entry in undone
            if entry.id in frozen.reverts and entry.write.slot in emptied
        ]

    def _write(self, visit: Visit, frozen: OpenRow, writes: list[Write]) -> Conclusion | None:
        if frozen.note and (writes or not frozen.reverts):  # the preview said it would stay
            return Conclusion(RowOutcome.BLOCKED, frozen.note)
        if not writes:
            return Conclusion(RowOutcome.RESTORED)
        if failure := self.failures.get(Task(frozen.id, True)):
            return failure
        for carrier in handles(visit.target, writes, carriers=True):
            if resting := self._resting.get(carrier):
                conclusion = held_up(resting, self._is_going)
                visit.deferred |= conclusion is None
                return conclusion
        visit.writes += writes
        return None

    def _is_going(self, handle: Handle) -> bool:
        return handle in self._rows and is_open(self.review, self.run, *self._rows[handle])

    def _conclude(
        self, rows: ObjectRows, frozen: OpenRow, own: list[JournalEntry], outcome: RowOutcome
    ) -> None:
        ids, row = [entry.id for entry in own], rows.by_id[frozen.id]
        if outcome is RowOutcome.CHANGED:
            set_fate(self.review, ids, Fate.OVERTAKEN)
        elif outcome is RowOutcome.RESTORED:
            set_fate(self.review, ids, Fate.UNDONE)
            gone = claims_to_be_applied(row) and not KINDS[row.kind].holds(row, row.live)
            if gone or row.decision == frozen.decision:
                reopen(rows, row)
