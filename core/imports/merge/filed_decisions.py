"""Carrying the decisions of YAML files over to the review's rows, against its own live state."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from ...decide.outcome import withheld
from ...decide.verdicts import Verdict, count_losers
from ...display import counted
from ...filed.digests import replaced, value_digest
from ...filed.document import Decision, Entry
from ...filed.entries import OF_ONE_REVIEW
from ...filed.imported import FORMAT, entry_key, rejections, remember
from ...filed.receipts import CHANGED, Receipts
from ...kinds import KINDS
from ...model.flags import APPROVED, FLAGS_BY_NAME, HELD, NO_FLAGS, Flag, Status
from ...model.live import ObjectState
from ...model.row import Row
from ...model.suggestion import Proposal
from ...model.target import STEP, Target
from ...review.filed import light_rows, merge_actions
from ...review.findings import Finding, keep_finding
from ...review.in_sql import decide_lone_rows
from ...review.log import Action
from ...review.object_rows import ObjectRows
from ...review.policy import left_awaiting
from ...review.query import EVERYTHING
from ...review.revise import revise
from ...review.rivals import compete
from ...review.snapshots import known_state
from ..readers.options import ReadOptions
from .record import Incoming, record
from .report import Merge

_FOUND_IN_THE_DATA = Flag.ORPHANS | Flag.INCONCLUSIVE | Flag.CONTRADICTED
_DIFFERS = "It is {} there, but was decided differently here."


@dataclass
class FiledMerge(Merge):
    remembered: int = 0
    """Rejections of values that this review has not been offered."""
    pinned: int = 0
    lacks_receipt: bool = False

    @property
    def complete(self) -> bool:
        """A job that runs unwatched has to fail if an approved value will not be written."""
        return super().complete and not (self.outcome.held or self.lacks_receipt)

    def line(self) -> str:
        line = super().line()
        if self.pinned:
            line += f" Pinned {counted(self.pinned, 'target')}."
        if self.remembered:
            line += f" Kept {counted(self.remembered, 'rejection')} for suggestions yet to come."
        if awaiting := self.outcome.awaiting:
            line += f" Awaiting approval: {awaiting:,}, as names in files count for nobody."
        return line

    def as_json(self) -> dict:
        return super().as_json() | {
            "remembered": self.remembered,
            "pinned": self.pinned,
            "awaiting": self.outcome.awaiting,
        }


@cache
def _waived(names: tuple[str, ...]) -> Flag:
    return Flag(sum({FLAGS_BY_NAME.get(name, NO_FLAGS) for name in names})) & HELD & ~OF_ONE_REVIEW


@cache
def _is_clear(flags: int, waived: tuple[str, ...]) -> bool:
    allow = _waived(waived)
    return not (allow & _FOUND_IN_THE_DATA or withheld(Flag(flags), allow | Flag.OVERWRITES))


def merge_entries(
    action: Action,
    objects: Iterable[tuple[Target, list[Entry]]],
    options: ReadOptions,
    allow: Flag,
    merge: FiledMerge,
    receipts: Receipts,
) -> None:
    """All as one action. Rows that affect no others are accepted together, in SQL."""
    review, merging = action.review, _Merging(action, options, allow, merge, receipts)
    with revise(action) as revision:
        for whole, entries in objects:
            remember(review, whole, entries)
            if rest := merging.set_lone_rows_aside(whole, entries):
                with revision.rows(review.object_id(whole)) as rows:
                    record(rows, merging.incoming(rows, rest), merge)
                count_losers(rows, merge.outcome)
        if lone := merging.lone:
            decide_lone_rows(action, EVERYTHING.only(lone), Status.ACCEPTED, lone)
            merge.outcome.done[Status.ACCEPTED] += len(lone)
    merge.outcome.awaiting = left_awaiting(action)


class _Merging:
    def __init__(
        self,
        action: Action,
        options: ReadOptions,
        allow: Flag,
        merge: FiledMerge,
        receipts: Receipts,
    ) -> None:
        self._receipts = receipts
        self._review, self._allow, self._merge = action.review, allow, merge
        self._from_files = merge_actions(self._review, FORMAT)
        self._back = ReadOptions(
            catalog_map={new: old for old, new in options.catalog_map.items()},
            schema_map={new: old for old, new in options.schema_map.items()},
        )
        self._pinned: set[tuple[str, str | None]] = set()
        """The kinds and places that the files pin on the object in hand."""
        self.lone: dict[int, tuple[str, str | None]] = {}
        """The author and reason for each row."""

    def set_lone_rows_aside(self, whole: Target, entries: list[Entry]) -> list[Entry]:
        """Returns the decisions that need the object's rows in full."""
        found, rest = light_rows(self._review, whole), []
        if not found:
            self._merge.remembered += sum(entry.rejected is not None for entry in entries)
            return []
        lone = {
            (row.kind, row.column, row.field, row.value): row
            for row in found
            if not (row.affects_other_rows or row.status or row.decision)
        }
        state = known_state(self._review, whole)
        for entry in entries:
            kind, approval = KINDS[entry.kind], entry.approved
            if approval is None:
                rest += [entry] if entry.decision else []
                continue
            field = STEP.join(entry.field) or None
            row = lone.get((kind.code, entry.column, field, kind.encode(entry.value)))
            if not (row and _is_clear(row.flags, approval.waived)) or (
                isinstance(state, ObjectState)
                and self._replaces_unseen(entry.proposal(whole), approval, state)
            ):
                rest.append(entry)
            elif row.id not in self.lone:
                self.lone[row.id] = (approval.by, approval.why)
                self._merge.outcome.kinds[entry.kind] += 1
        return rest

    def _replaces_unseen(self, proposal: Proposal, approval: Decision, state: ObjectState) -> bool:
        """Whether the catalog holds a value that was neither approved before nor seen."""
        kind = KINDS[proposal.kind]
        live = kind.live(proposal, state)
        if self._receipts.is_newest(proposal, approval):
            return not kind.holds(proposal, live)
        if live is None or kind.holds(proposal, live):
            return False
        return kind.replaces_unseen(proposal, None, live) and not self._may_replace(
            proposal, approval, proposal.with_value(live)
        )

    def _may_replace(self, proposal: Proposal, approval: Decision, old: Proposal) -> bool:
        """The digests are of values with the file's names in them, so the map is undone."""
        if self._receipts.goes_back(proposal, approval, old):
            return True
        for names in (ReadOptions(), self._back):
            new_slots, old_slots = (
                KINDS[each.kind].slots(names.map_value(each.kind, each.value))
                for each in (proposal, old)
            )
            if not old_slots.keys().isdisjoint(new_slots) and replaced(
                new_slots, old_slots
            ).issubset(approval.replaces):
                return True
        return False

    def incoming(self, rows: ObjectRows, entries: list[Entry]) -> list[Incoming]:
        by_value = defaultdict(list)
        for row in rows.rows:
            by_value[_key(row)].append(row)
        approved: dict[int, tuple[Row, Entry]] = {}
        for entry in (entry for entry in entries if entry.approved):
            proposal = entry.proposal(rows.target)
            alike = by_value.get(entry_key(entry)) or [rows.add(proposal, self._merge.source)]
            row = max(alike, key=lambda each: each.status in APPROVED)
            approved[row.id] = row, entry
        self._pinned = {(entry.kind, entry.place) for entry in entries if entry.pinned}
        found = [
            self._approval(rows, row, entry, entry.approved, approved)
            for row, entry in approved.values()
            if entry.approved and row.id not in self.lone
        ]
        return [*filter(None, found), *self._rejections(rows, entries, approved)]

    def _place(self, row: Row) -> str:
        return f"{self._merge.source}, {row.name} ({row.kind})"

    def _is_open(self, row: Row) -> bool:
        """Whether a file may decide it: nobody has here, or only an earlier file."""
        return row.decision is None or row.decision in self._from_files

    def _approval(
        self,
        rows: ObjectRows,
        row: Row,
        entry: Entry,
        approval: Decision,
        approved: dict[int, tuple[Row, Entry]],
    ) -> Incoming | None:
        merge, kind, proposal = self._merge, KINDS[row.kind], row.with_value(entry.value)
        rivals = [each for each in rows.arenas[kind.arena(row)] if compete(proposal, each)]
        if any(each.id in approved for each in rivals):
            merge.leave(self._place(row), "The files approve another value too. Keep one of them.")
            return None
        is_stale = bool(rows.state and self._replaces_unseen(proposal, approval, rows.state))
        if row.status in APPROVED:
            merge.known += 1
            return None
        standing = [each for each in rivals if each.status in APPROVED]
        follows = all(self._may_replace(proposal, approval, each) for each in standing)
        is_refused = row.status in (Status.PENDING, Status.REJECTED) and not self._is_open(row)
        if is_refused or (row.successor and not follows):
            merge.leave(self._place(row), _DIFFERS.format("approved"))
            return None
        if is_stale:
            why = "The catalog has a value that was neither approved nor seen, so it is stale."
            if self._receipts.is_newest(proposal, approval):
                why = CHANGED
            if row.status is Status.STALE:
                merge.leave(self._place(row), why)
                return None
            merge.hold(self._place(row), why)
        allow = self._allow | _waived(approval.waived) | Flag.OVERWRITES | Flag.REWORDED
        if (entry.kind, entry.place) in self._pinned:  # it was approved with the pin in sight
            allow |= Flag.PINNED
        if follows and not row.rolled_back:
            allow |= Flag.REVISIT
            if all(self._is_replaced(proposal, approval, each) for each in rivals):
                allow |= Flag.CONFLICT
        if found := _waived(approval.waived) & _FOUND_IN_THE_DATA:
            # The log then has the waiver, for when the data is tested here.
            text = f"{approval.by} approved it despite what the data showed."
            finding = Finding("waived", text, found, kind.encode(entry.value))
            keep_finding(rows.review, row.id, finding)
        status = Status.STALE if is_stale else Status.ACCEPTED
        verdict = Verdict(row.id, status, entry.value, None, approval.why, approval.by)
        return Incoming(self._place(row), verdict, allow)

    def _is_replaced(self, proposal: Proposal, approval: Decision, rival: Row) -> bool:
        is_waiting = rival.status in (Status.PENDING, Status.STALE)
        return not is_waiting or self._may_replace(proposal, approval, rival)

    def _rejections(
        self, rows: ObjectRows, entries: list[Entry], approved: dict[int, tuple[Row, Entry]]
    ) -> list[Incoming]:
        merge, rejected, met, incoming = self._merge, rejections(entries), set(), []
        places = {(kind, place) for kind, place, _ in rejected}
        for row in rows.rows:
            where = (row.kind, row.target.place)
            entry = where in places and rejected.get(
                (*where, value_digest(KINDS[row.kind], row.value))
            )
            if not (entry and entry.rejected) or row.id in approved or row.id in self.lone:
                continue
            met.add(id(entry))
            if row.status in (Status.REJECTED, Status.SUPERSEDED):
                merge.known += 1
            elif self._is_open(row):
                by, why = entry.rejected.by, entry.rejected.why
                verdict = Verdict(row.id, Status.REJECTED, None, None, why, by)
                incoming.append(Incoming(self._place(row), verdict, NO_FLAGS))
            else:
                merge.leave(self._place(row), _DIFFERS.format("rejected"))
        merge.remembered += sum(entry.rejected is not None for entry in entries) - len(met)
        return incoming


def _key(row: Proposal) -> object:
    return entry_key(Entry(row.kind, row.target.column, row.target.field, row.value))
