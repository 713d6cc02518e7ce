"""An object's entries: the review's decisions, joined with those that its file already has."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from contextlib import suppress
from functools import cache, cached_property

import msgspec

from ..errors import LakevetError
from ..kinds import KINDS, KINDS_BY_CODE
from ..model.flags import APPROVED, BLOCKING, HELD, Flag, Status, flag_names
from ..model.suggestion import Proposal
from ..model.target import Target
from ..review.approvals import approvals_by
from ..review.file import Review
from ..review.filed import Decided, History
from ..review.rivals import compete
from ..review.rows import steps
from .digests import replaced, value_digest
from .document import Decision, Entry, is_sealed, seal_of
from .imported import entry_key, imported
from .pins import pin_entries

OF_ONE_REVIEW = Flag.REVISIT | Flag.REWORDED | Flag.PINNED
"""Holds that are about other decisions in a review, so a waiver says nothing of another."""
_AWAITING, _BLOCKING = Flag.AWAITING.value, BLOCKING.value
_OF_THE_VALUE = (Flag.LEAK | Flag.DEBRIS | Flag.DAMAGED | Flag.CONTRADICTED | Flag.ORPHANS).value
"""Holds that no other catalog or review would clear."""
_APPROVED = frozenset(map(int, APPROVED))
Said = tuple[str, str | None, str]
"""A kind, a place and a value's digest."""


@cache
def _waived(flags: int) -> tuple[str, ...]:
    return tuple(flag_names(flags & HELD & ~OF_ONE_REVIEW))


class Entries:
    """`old` is what the file has now. It loses only what this review has decided otherwise."""

    def __init__(
        self, review: Review, whole: Target, rows: list[History], old: list[Entry], *, is_all: bool
    ) -> None:
        self._review, self._whole, self._rows, self._is_all = review, whole, rows, is_all
        earlier, self._old_pins = imported(review, whole), [each for each in old if each.pinned]
        self._pins = pin_entries(review, whole, rows, earlier if is_all else [], self._old_pins)
        self._old = [each for each in old if not each.pinned]
        self._imported = [each for each in earlier if not each.pinned]
        self.notes: dict[str, list[str]] = defaultdict(list)
        self.left_out: dict[str, list[str]] = defaultdict(list)
        self.edited_by_hand: list[str] = []
        """The targets on which the file has an edit that the new entries would lose."""

    def joined(self) -> list[Entry]:
        sealed = [each for each in self._old if is_sealed(self._whole, each) and self._said(each)]
        self._earlier = self._earlier_approvals([*self._imported, *sealed])
        self._decisions = defaultdict(list)
        for entry in (*self._imported, *sealed):
            self._decisions[entry_key(entry)].append(entry)
        own = {entry_key(entry): entry for entry in self._own()}
        if self._is_all:
            for entry in self._imported:
                if entry.rejected and not self._is_withdrawn(entry):
                    own.setdefault(entry_key(entry), entry)
        kept = self._kept(own, sealed) if self._old else []
        pinned = set(map(entry_key, self._pins))
        for entry in self._old_pins:
            if entry_key(entry) not in pinned:
                self._note("Taken out, as they were unpinned", entry)
        for entry in own.values():
            if decision := entry.approved or entry.rejected:
                decision.seal = seal_of(self._whole, entry, decision)
        return sorted([*own.values(), *kept, *self._pins], key=_order)

    def _note(self, remark: str, entry: Entry) -> None:
        self.notes[remark].append(entry.target(self._whole).label)

    def _entry(self, each: History, stored: str) -> Entry:
        kind = KINDS_BY_CODE[each.row.kind]
        return Entry(kind.name, each.row.column, steps(each.row.field), kind.decode(stored))

    def _proposal(self, entry: Entry) -> Proposal:
        return Proposal(entry.kind, entry.target(self._whole), entry.value)

    def _arena(self, entry: Entry) -> Hashable:
        return KINDS[entry.kind].arena(self._proposal(entry))

    # The review's own decisions

    def _own(self) -> Iterator[Entry]:
        for each in self._rows:
            row, decided = each.row, each.decided
            if not (decided and each.matches):
                continue
            entry = self._entry(each, row.value)
            if row.status in _APPROVED and row.flags & (_BLOCKING | _AWAITING):
                why = "missing or invalid" if row.flags & _BLOCKING else "awaiting approval"
                self.left_out[f"Left out as {why}"].append(entry.target(self._whole).label)
            elif row.status in _APPROVED:
                entry.approved = self._approval(entry, decided, each.approvers)
                yield entry
            elif row.status == Status.REJECTED:
                kind = KINDS[entry.kind]
                values = (entry.value, kind.decode(each.suggested))
                digests = tuple(sorted({value_digest(kind, value) for value in values}))
                entry.value = None
                entry.rejected = Decision(decided.who, decided.at, decided.reason, digests=digests)
                entry.rejected = self._first_hand(entry, entry.rejected, decided)
                yield entry
            elif row.status == Status.STALE:
                self._note("Not written, as they are stale", entry)

    def _approval(self, entry: Entry, decided: Decided, approvers: str | None) -> Decision:
        own = Decision(decided.who, decided.at, decided.reason, waived=_waived(decided.flags))
        decision, replaces = self._first_hand(entry, own, decided), set()
        if approvers:
            given = approvals_by(self._review, None, approvers)
            decision.also_by = tuple(sorted({*decision.also_by, *(each.who for each in given)}))
            decision.why = decision.why or next((e.reason for e in given if e.reason), None)
        earlier = self._seen(entry, decided)
        if self._earlier:
            earlier += self._earlier.get(self._arena(entry), ())
        if earlier:
            slots = KINDS[entry.kind].slots(entry.value)
            for theirs, before_them in earlier:
                if not slots.keys().isdisjoint(theirs):
                    replaces |= replaced(slots, theirs).union(before_them)
        decision.replaces = tuple(sorted(replaces)) if replaces else ()
        return decision

    def _first_hand(self, entry: Entry, own: Decision, decided: Decided) -> Decision:
        """A decision that came from a file keeps that file's words, as does a later one there."""
        if not self._decisions:
            return own
        alike = [
            decision
            for each in self._decisions.get(entry_key(entry), ())
            if each.value == entry.value
            and (decision := each.decision)
            and (decision.at >= own.at or (decided.is_merged and decision.by == own.by))
        ]
        return msgspec.structs.replace(max(alike, key=lambda each: each.at)) if alike else own

    def _seen(self, entry: Entry, decided: Decided) -> list[tuple[dict, tuple[str, ...]]]:
        """The slots of the live value that an approver saw, if there was one."""
        kind, state = KINDS[entry.kind], decided.seen and self._review.snapshot(decided.seen)
        live = kind.live(self._proposal(entry), state) if state else None
        return [] if live is None else [(kind.slots(live), ())]

    def _earlier_approvals(self, filed: list[Entry]) -> dict[Hashable, list]:
        """By arena: the slots of each value once approved, and the digests that it could replace.

        Any of them can be what a catalog holds, since a job can skip a commit.
        """
        earlier = defaultdict(list)
        for entry in filed:
            if entry.approved:
                slots = KINDS[entry.kind].slots(entry.value)
                earlier[self._arena(entry)].append((slots, entry.approved.replaces))
        for each in self._rows:
            if each.others or each.row.status not in _APPROVED:
                for decided in (each.decided, *each.others):
                    if decided and decided.status == Status.ACCEPTED:
                        entry = self._entry(each, _value(each, decided))
                        slots = KINDS[entry.kind].slots(entry.value)
                        earlier[self._arena(entry)] += [(slots, ()), *self._seen(entry, decided)]
        return earlier

    # What the file has

    def _said(self, entry: Entry) -> set[Said]:
        """Nothing for an entry that this lakevet cannot read."""
        if entry.rejected and entry.kind in KINDS:
            return {(entry.kind, entry.place, digest) for digest in entry.rejected.digests}
        with suppress(LakevetError):
            value = entry.proposal(self._whole).value
            return {(entry.kind, entry.place, value_digest(KINDS[entry.kind], value))}
        return set()

    @cached_property
    def _having(self) -> dict[Said, list[History]]:
        """The rows that have each value, or had it."""
        having = defaultdict(list)
        for each in self._rows:
            past = (_value(each, decided) for decided in each.others)
            for stored in {each.row.value, each.suggested, *past}:
                for said in self._said(self._entry(each, stored)):
                    having[said].append(each)
        return having

    def _decided_since(self, entry: Entry) -> list[History]:
        """The matching rows with its value that somebody decided here, at its time or later."""
        at = entry.decision.at if entry.decision else ""
        return [
            each
            for said in self._said(entry)
            for each in self._having.get(said, ())
            if each.matches
            and any(
                decided and decided.at >= at and (decided is each.decided or not decided.is_merged)
                for decided in (each.decided, *each.others)
            )
        ]

    def _is_withdrawn(self, entry: Entry) -> bool:
        """An approval stays while what takes its place awaits one, or the catalog has moved on."""
        for each in self._decided_since(entry):
            status, flags = each.row.status, each.row.flags
            is_merged = bool(each.decided and each.decided.is_merged)
            # Another person's approval stays: its target may only be hidden from this one.
            if entry.rejected or (flags & _BLOCKING and not is_merged):
                return True
            if status in _APPROVED and flags & _BLOCKING:
                continue
            if status == Status.STALE:
                if flags & _OF_THE_VALUE & ~(each.decided.flags if each.decided else 0):
                    return True
            elif status in _APPROVED and flags & _AWAITING:
                # Its own value stays only if it came from the files, and so counts for nobody here.
                is_own = self._said(entry) == self._said(self._entry(each, each.row.value))
                if is_own and not is_merged:
                    return True
            elif not each.has_successor:
                return True
        return False

    def _kept(self, own: dict[Hashable, Entry], sealed: list[Entry]) -> list[Entry]:
        """The old entries that stay. Takes out of `own` what a later one of them overrules."""
        intact = set(map(id, sealed))
        others = [e for e in self._old if id(e) not in intact or entry_key(e) not in own]
        if not others:
            return []
        by_arena, by_said, kept = defaultdict(list), {}, []
        for entry in own.values():
            by_said |= dict.fromkeys(self._said(entry), entry)
            if entry.approved:
                by_arena[self._arena(entry)].append(entry)
        for entry in others:
            said = self._said(entry)
            rivals = [by_said[each] for each in said if each in by_said]
            if said and not entry.rejected:
                theirs = entry.proposal(self._whole)
                beside = by_arena.get(KINDS[entry.kind].arena(theirs), ())
                rivals += [each for each in beside if compete(self._proposal(each), theirs)]
            at = entry.decision.at if entry.decision else ""
            if not rivals and self._is_withdrawn(entry):
                self._note("Taken out, as the decision no longer stands", entry)
            elif not rivals:
                kept.append(entry)
                if self._is_all and not self._decided_since(entry):
                    self._note("Kept, though this review has not decided them", entry)
            elif id(entry) not in intact:
                if said.isdisjoint(self._having):
                    self.edited_by_hand.append(entry.target(self._whole).label)
            elif self._decided_since(entry):
                continue
            elif all(at > each.decision.at for each in rivals if each.decision):
                kept.append(entry)
                for each in rivals:
                    own.pop(entry_key(each), None)
                self._note("Kept the folder's later decision, which `import` brings", entry)
            else:
                self._note("Replaced an earlier decision that this review has not imported", entry)
        return kept


def _value(each: History, decided: Decided) -> str:
    return each.suggested if decided.edit is None else decided.edit


def _order(entry: Entry) -> tuple[object, ...]:
    said = entry.rejected.digests if entry.rejected else entry.value
    return entry.place or "", entry.kind, entry.value is None, msgspec.json.encode(said)
