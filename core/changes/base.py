"""What every sort of change, and every statement it needs, can do."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from typing import NamedTuple

import msgspec

from ..model.flags import NO_FLAGS, Flag
from ..model.live import Live, TableState
from ..model.suggestion import Kind, Proposal, Value
from ..settings import TagSettings

Lookup = Callable[[str], Live]
"""A table's name to its live state."""


class Operation(msgspec.Struct, tag=True, tag_field="op"):
    """One DDL statement as data: rendered by `sql`, and what the parser gives back."""

    table: str

    def sql(self) -> str:
        """One line, with no closing semicolon."""
        raise NotImplementedError

    def done(self, state: TableState) -> bool:
        """Whether the table already is as this statement would leave it."""
        raise NotImplementedError

    def inverse(self, before: TableState) -> list["Operation"]:
        """The statements that bring back `before` once this one has run."""
        raise NotImplementedError

    def simulate(self, state: TableState) -> None:
        """Change `state` as the catalog would, checking nothing."""
        raise NotImplementedError


class Finding(NamedTuple):
    flags: Flag = NO_FLAGS
    reason: str | None = None
    """Why the proposal is `missing` or `invalid`."""


def invalid(reason: str) -> Finding:
    return Finding(Flag.INVALID, reason)


def missing_column(table: str, column: str) -> Finding:
    return Finding(
        Flag.MISSING,
        f"{table} has no column {column!r}. If it was just added, "
        "REPAIR TABLE … SYNC METADATA makes it visible.",
    )


class Change(ABC):
    """A sort of change: a comment, tags, a primary key or a foreign key."""

    @abstractmethod
    def normalise(self, value: object) -> Value:
        """The value in its stored shape; `LakevetError` if it has another."""

    @abstractmethod
    def slots(self, value: Value) -> dict[Hashable, Hashable]:
        """What of its target the value claims, and with what. Rivals differ in a shared slot."""

    @abstractmethod
    def live(self, proposal: Proposal, state: TableState) -> Value:
        """What the catalog holds in those slots, in the value's shape; None for nothing."""

    def holds(self, proposal: Proposal, live: Value) -> bool:
        """Whether a catalog holding `live` needs no statement."""
        return live is not None and self.slots(live) == self.slots(proposal.value)

    def unchanged(self, kind: Kind, seen: Value, live: Value) -> bool:
        """Whether the catalog still holds what the reviewer saw."""
        if seen is None or live is None:
            return seen is live
        return self.slots(seen) == self.slots(live)

    def refusal(self, proposal: Proposal) -> str | None:
        """Why Unity Catalog would refuse it, whatever the table holds."""
        return None

    @abstractmethod
    def check(
        self, proposal: Proposal, state: TableState, lookup: Lookup, tags: TagSettings
    ) -> Finding:
        """Flags against a table that has the target and does not hold the value yet."""

    @abstractmethod
    def operations(
        self, proposal: Proposal, state: TableState | None, lookup: Lookup
    ) -> list[Operation]:
        """The statements that make it so, in order. `state` is None if it was never read."""

    @abstractmethod
    def summary(self, kind: Kind, value: Value) -> str:
        """The value on one line, for a list."""
