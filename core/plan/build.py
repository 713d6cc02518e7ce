"""Making the plan: accepted decisions, minus the live state that the review last read."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache

from .. import kinds
from ..display import counted
from ..kinds import FACETS, KINDS
from ..kinds.statements import put, statements_for
from ..model.flags import BLOCKING, Flag, Status
from ..model.live import Live, ObjectState, state_or_blank
from ..model.target import Target
from ..model.write import Write
from ..progress import Progress, silent
from ..review.approved import Approved, approved_by_object
from ..review.awaiting import unmet
from ..review.file import Review
from ..review.findings import is_tested
from ..review.journal import unconfirmed_objects
from ..review.policy import restore_policy, weakenings
from ..review.query import EVERYTHING, Query
from ..review.select import count_rows, object_count
from ..review.snapshots import known_state
from ..targets import OBJECT_TYPES
from .plan import CALLED_OUT, Plan, Waiting
from .read_back import wrongly_stale

_BLOCKING, _SAME, _CALLED_OUT = BLOCKING.value, Flag.SAME.value, sum(CALLED_OUT)
_AWAITING = Flag.AWAITING.value


def build_plan(review: Review, query: Query = EVERYTHING, progress: Progress = silent) -> Plan:
    """Reads the review only. Rows that depend on other objects come last."""
    plan = Plan(query, review.path)
    planner = _Planner(review, plan)
    unapplied = {name for name, kind in KINDS.items() if not kind.is_applied}
    restore_policy(review)
    with review.consistent():
        resumed = wrongly_stale(review)
        resumed = sorted(set(resumed) - unmet(review, resumed).keys())
        plan.stale = count_rows(review, query.having_status(Status.STALE).without(resumed))
        plan.unconfirmed = len(unconfirmed_objects(review))
        total, last = object_count(review), []
        for object_id, rows in approved_by_object(review, query, resumed):
            progress("Planning", object_id, total)
            first, dependent = [], []
            for row in rows:
                if row.kind not in unapplied:
                    (dependent if KINDS[row.kind].depends_on(row.value) else first).append(row)
            last += [(object_id, dependent)] if dependent else []
            if first:
                planner.add(object_id, first)
        for object_id, rows in last:
            planner.add(object_id, rows)
        notes = weakenings(review, plan.members[1::3])
    if planner.awaiting:
        notes.append(f"Awaiting approval, among those waiting: {counted(planner.awaiting, 'row')}.")
    plan.cautions = dict.fromkeys(notes) | plan.cautions
    return plan


@cache
def _called_out(flags: int) -> tuple[Flag, ...]:
    return tuple(Flag(flags & _CALLED_OUT))


class _Planner:
    def __init__(self, review: Review, plan: Plan) -> None:
        self.review, self.plan = review, plan
        self.awaiting = 0
        self._carrying: dict[Target, list[Write]] = defaultdict(list)
        """The planned writes that rows of other objects can rest on."""
        self._as_planned: dict[Target, Live] = {}

    def add(self, object_id: int, rows: list[Approved]) -> None:
        plan, target = self.plan, rows[0].target.whole
        live = self._lookup(target)
        state = state_or_blank(live)
        facets = {facet for name in {row.kind for row in rows} for facet in KINDS[name].facets}
        rooms = {facet.name: room for facet in facets if (room := facet.room(state))}

        def lookup(other: Target) -> Live:
            is_own = other.name == target.name and other.object == target.object
            return live if is_own else self._lookup(other.whole)

        short = unmet(self.review, [row.id for row in rows if row.flags & _AWAITING])
        self.awaiting += len(short)
        writes, idle = [], []
        # A tested row comes after the others, with whose writes it may clash.
        for row in sorted(rows, key=lambda row: KINDS[row.kind].is_tested):
            why = short[row.id].sentence() if row.id in short else self._obstacle(row, lookup)
            own = [] if why else kinds.writes_for(row, lookup, row.id)
            if own and own[0].facet in rooms:
                why = rooms[own[0].facet](own)
            elif own and KINDS[row.kind].is_tested:
                why = KINDS[row.kind].clash(row, state, writes)
            if why:
                plan.waiting.append(Waiting(row.id, row.target.label, why, object_id))
                continue
            plan.members.extend((object_id, row.id, row.decision))
            if own:
                writes += own
                plan.kinds[row.kind] += 1
                if KINDS[row.kind].is_tested and not is_tested(self.review, row.id, row):
                    plan.untested[row.kind] += 1
            else:
                idle.append((row.id, row.value))
                plan.same += live is state
            for flag in _called_out(row.flags):
                plan.flagged[flag].append(row.id)
        if idle:  # a run writes these too, should the catalog go back to what the reviewer saw
            plan.statements.cover(idle)
        if writes:
            self._add_statements(object_id, state, writes)

    def _add_statements(self, object_id: int, state: ObjectState, writes: list[Write]) -> None:
        self.plan.objects[object_id] = OBJECT_TYPES[state.object].noun_for(state.name)
        self.plan.statements.extend(statements_for(state, writes))
        for write in writes:
            facet = FACETS[write.facet]
            if caution := facet.caution(write):
                self.plan.cautions[caution] = None
            if facet.can_carry(write):
                self._carrying[state.target].append(write)

    def _lookup(self, target: Target) -> Live:
        """An object's state, with what the plan has added so far for others to rest on."""
        live = self._as_planned.get(target) or known_state(self.review, target)
        if isinstance(live, ObjectState) and (writes := self._carrying.pop(target, None)):
            live = self._as_planned[target] = live.copy()
            put(live, writes)
        return live

    def _obstacle(self, row: Approved, lookup: Callable[[Target], Live]) -> str | None:
        if row.flags & _BLOCKING:
            return row.note or "Unity Catalog would refuse it."
        wait = None if row.flags & _SAME else KINDS[row.kind].waits_for(row, lookup)
        return wait and wait.why
