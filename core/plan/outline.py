"""A plan's or a rollback's changes in reading order: by object, with the risky ones first.

The screen, the command line and Markdown all show this. A line is made only when it is asked for.
"""

from array import array
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple, Protocol

from ..display import counted
from ..kinds import KINDS
from ..model.flags import Flag, flag_names
from ..model.row import Row
from ..model.target import TABLE, Target
from ..review.file import Review
from ..review.findings import result_of_test
from ..review.log import credit
from ..review.rows import rows_by_id
from .changes import Change
from .spool import Statements

GROUPS_KEPT = 128


class LeftOut(Protocol):
    def sentence(self) -> str: ...


class Heading(NamedTuple):
    target: Target
    changes: int
    is_risky: bool

    @property
    def label(self) -> str:
        target = self.target
        return target.name if target.object == TABLE else f"{target.object} {target.name}"


class Group(NamedTuple):
    """An object's risky changes, or its others."""

    heading: Heading
    blocks: list[int]


class Page(NamedTuple):
    """A group's changes, and the widths that line them up."""

    changes: list[Change]
    place_width: int
    noun_width: int


class Outline:
    """`len` and indexing give the lines: each group's heading, then its changes."""

    def __init__(
        self,
        statements: Statements,
        headline: str,
        notes: list[str],
        left_out: Sequence[LeftOut],
        risky: Mapping[Flag, Sequence[int]],
        evidence: Callable[[int], str | None] = lambda row: None,
    ) -> None:
        """`risky` has the ids of the rows with each flag. `evidence` takes a row's id."""
        self.statements, self.headline, self.notes = statements, headline, notes
        self.left_out, self._evidence = left_out, evidence
        self._flags = array("I", [0]) * (max(statements.rows, default=0) + 1)
        for flag, ids in risky.items():
            bit, known = flag.value, len(self._flags)
            for id_ in ids:
                if id_ < known:
                    self._flags[id_] |= bit
        self.groups = self._grouped()
        self._starts = array("Q", [0])
        for group in self.groups:
            self._starts.append(self._starts[-1] + 1 + group.heading.changes)
        self.page = lru_cache(GROUPS_KEPT)(self._page)

    def _grouped(self) -> list[Group]:
        by_object: dict[Target, list[int]] = defaultdict(list)
        for block, target in enumerate(self.statements.targets):
            by_object[target].append(block)
        lowering, risky, rest, lowers = [], [], [], Flag.LOWERS.value
        for target, blocks in by_object.items():
            flags = [self._flags[row] for block in blocks for row in self.statements.rows_in(block)]
            if plain := flags.count(0):
                rest.append(Group(Heading(target, plain, False), blocks))
            if plain < len(flags):
                section = lowering if any(each & lowers for each in flags) else risky
                section.append(Group(Heading(target, len(flags) - plain, True), blocks))
        return [*lowering, *risky, *rest]

    def _page(self, group: int) -> Page:
        (whole, _, is_risky), blocks = self.groups[group]
        changes = []
        for block in blocks:
            for index, statement in self.statements.numbered(block):
                for write in statement.writes:
                    if bool(flags := self._flags[write.row]) == is_risky:
                        target = Target(whole.name, write.column, write.field, whole.object)
                        risks = tuple(flag_names(flags)) if flags else ()
                        changes.append(Change(target, write, index, risks))
        order = {path: n for n, path in enumerate(dict.fromkeys(c.target.path for c in changes))}
        changes.sort(key=lambda each: ("lowers" not in each.risks, order[each.target.path]))
        places, nouns = (len(each.place) for each in changes), (len(each.noun) for each in changes)
        return Page(changes, max(places), max(nouns))

    def __len__(self) -> int:
        return self._starts[-1]

    def __getitem__(self, line: int) -> Heading | Change:
        line = range(len(self))[line]
        group = self.group_at(line)
        if line == self._starts[group]:
            return self.groups[group].heading
        change = self.page(group).changes[line - self._starts[group] - 1]
        if change.write.column is None:  # a key's NOT NULLs would each repeat its evidence
            return change._replace(evidence=self._evidence(change.write.row))
        return change

    def __iter__(self) -> Iterator[Heading | Change]:
        return map(self.__getitem__, range(len(self)))

    def group_at(self, line: int) -> int:
        return bisect_right(self._starts, line) - 1

    def start_of(self, group: int) -> int:
        """The line of a group's heading; past the last group, the end."""
        return self._starts[max(0, min(group, len(self.groups)))]

    def tally(self) -> str:
        """`3 to add, 1 to change, 0 to remove.`"""
        signs = self.statements.signs
        return f"{signs['+']:,} to add, {signs['~']:,} to change, {signs['-']:,} to remove."


def evidence_in(review: Review) -> Callable[[int], str | None]:
    """What testing a row against the data showed, for the kinds that have a test."""

    @lru_cache(1000)
    def evidence(id_: int) -> str | None:
        row = next(rows_by_id(review, [id_]), None)
        if row is None or not KINDS[row.kind].is_tested:
            return None
        return result_of_test(review, id_, row) or "Untested against the data."

    return evidence


class Previewed(Protocol):
    """A rollback, which `core.apply` makes."""

    statements: Statements

    @property
    def left_alone(self) -> Sequence[LeftOut]: ...
    def headline(self) -> str: ...
    def callouts(self) -> list[str]: ...


def rollback_outline(review: Review, rollback: Previewed) -> Outline:
    """What is risky in a rollback is to take back a row that marked something as sensitive."""
    statements, tags = rollback.statements, review.settings.tags
    lowering = [
        row.id
        for row in rows_by_id(review, dict.fromkeys(statements.rows))
        if KINDS[row.kind].says_sensitive(row.value, tags) and not _had_lowered(review, row)
    ]
    notes = rollback.callouts()
    if lowering:
        notes.insert(0, f"Takes back a mark of sensitivity: {counted(len(lowering), 'row')}.")
    risky = {Flag.LOWERS: lowering}
    return Outline(statements, rollback.headline(), notes, rollback.left_alone, risky)


def _had_lowered(review: Review, row: Row) -> bool:
    decision = credit(review, row)
    return bool(decision and decision.flags & Flag.LOWERS)
