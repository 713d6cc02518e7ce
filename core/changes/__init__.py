"""The sorts of change. Each module reads its live value, checks, and renders DDL and inverse."""

from ..model.flags import Flag
from ..model.live import Absent, TableState
from ..model.names import name_problem
from ..model.suggestion import Kind, Proposal, Value
from ..settings import TagSettings
from ..sql.text import identifier_problem
from .base import Change, Finding, Lookup, Operation, invalid, missing_column
from .comment import CommentChange
from .keys import ForeignKeyChange, PrimaryKeyChange
from .tags import TagChange

CHANGES: dict[Kind, Change] = {
    "comment": CommentChange(),
    "pii": TagChange(),
    "domain": TagChange(),
    "tag": TagChange(),
    "pk": PrimaryKeyChange(),
    "fk": ForeignKeyChange(),
}


def live_value(proposal: Proposal, lookup: Lookup) -> Value:
    """What the catalog holds in the proposal's place; None for nothing, or if it is unread."""
    state = lookup(proposal.table)
    return CHANGES[proposal.kind].live(proposal, state) if isinstance(state, TableState) else None


def check(proposal: Proposal, lookup: Lookup, tags: TagSettings) -> Finding:
    """The flags that follow from a proposal and the live state alone."""
    change, state, column = CHANGES[proposal.kind], lookup(proposal.table), proposal.column
    refusal = name_problem(proposal.table) or change.refusal(proposal)
    refusal = refusal or (column is not None and identifier_problem(column))
    if isinstance(state, Absent):
        return Finding(Flag.MISSING, f"{state.name} is not in the catalog, or is hidden from you.")
    if not isinstance(state, TableState):
        return Finding(Flag.UNREAD | Flag.INVALID, refusal) if refusal else Finding(Flag.UNREAD)
    if column is not None and state.column(column) is None:
        return missing_column(state.name, column)
    if refusal:
        return invalid(refusal)
    if change.holds(proposal, change.live(proposal, state)):
        return Finding(Flag.SAME)
    return change.check(proposal, state, lookup, tags)


def operations(proposal: Proposal, lookup: Lookup) -> list[Operation]:
    """The statements for a proposal that is neither missing nor invalid; none if it is `same`."""
    change, state = CHANGES[proposal.kind], lookup(proposal.table)
    if not isinstance(state, TableState):
        return change.operations(proposal, None, lookup)
    if change.holds(proposal, change.live(proposal, state)):
        return []
    return change.operations(proposal, state, lookup)


def summary(kind: Kind, value: Value) -> str:
    """A value on one line; empty for None."""
    return "" if value is None else CHANGES[kind].summary(kind, value)
