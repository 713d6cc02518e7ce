"""A write changes one value: a comment, one tag, a column's nullability, or a key.

Statements are built from writes, read back by them, and rolled back by turning them round.
"""

from collections.abc import Hashable
from typing import Literal, NamedTuple

import msgspec

from .. import changes
from ..changes.base import Lookup
from ..changes.comment import AlterComments, CommentOn
from ..changes.keys import AddKey, SetNullable, named_key
from ..changes.tags import SetTags, UnsetTags
from ..model.live import Key, Live, TableState
from ..model.suggestion import Proposal

Held = str | bool | Key | None


class Task(NamedTuple):
    """What succeeds or fails as one: making a row's change, or taking it back."""

    row: int
    backwards: bool = False


class Write(msgspec.Struct, array_like=True, gc=False):
    row: int
    what: Literal["comment", "tag", "nullable", "key"]
    column: str | None
    name: str | None
    """A tag's key, or a constraint's name."""
    before: Held
    after: Held
    reverts: int | None = None
    """The journal's id of the write that this one takes back."""

    @property
    def slot(self) -> Hashable:
        return (self.what, self.column and self.column.lower(), self.name)

    @property
    def task(self) -> Task:
        return Task(self.row, self.reverts is not None)

    @property
    def key(self) -> Key | None:
        """The key that it adds or drops."""
        held = self.after or self.before
        return held if isinstance(held, Key) else None

    def reversed(self, id_: int | None = None) -> "Write":
        return Write(self.row, self.what, self.column, self.name, self.after, self.before, id_)

    def finds(self, live: Live, value: Held) -> bool:
        """Whether its target is there, and holds this value."""
        if not isinstance(live, TableState) or (target := live.target(self.column)) is None:
            return False
        match self.what:
            case "comment":
                return target.comment == value
            case "tag":
                return target.tags.get(self.name or "") == value
            case "nullable":
                return not isinstance(target, TableState) and target.nullable == value
            case "key":
                return _folded(named_key(live, self.name or "")) == _folded(value)


decode_write = msgspec.json.Decoder(Write).decode


def is_same(one: Held, other: Held) -> bool:
    return _folded(one) == _folded(other) if isinstance(one, Key) else one == other


def _folded(key: Held) -> object:
    if not isinstance(key, Key):
        return None
    pairs = zip(key.columns, key.ref_columns or key.columns, strict=False)
    return key.ref_table, {(child.lower(), parent.lower()) for child, parent in pairs}


def writes_for(row: int, proposal: Proposal, state: TableState, lookup: Lookup) -> list[Write]:
    """What the proposal's statements would change in `state`; nothing if it holds the value."""
    writes: list[Write] = []
    for operation in changes.operations(proposal, lookup):
        match operation:
            case AlterComments():
                writes += (_comment(row, state, *each) for each in operation.comments.items())
            case CommentOn():
                writes.append(_comment(row, state, operation.column, operation.text))
            case SetTags() | UnsetTags():
                target = state.target(operation.column)
                # A foreign table's tag is unset before it is set again.
                held = (target.tags if target else {}) | {each.name: each.after for each in writes}
                writes += (
                    Write(row, "tag", operation.column, key, held.get(key), value)
                    for key, value in operation.wanted().items()
                )
            case SetNullable():
                writes.append(Write(row, "nullable", operation.column, None, True, False))
            case AddKey():
                writes.append(Write(row, "key", None, operation.key.name, None, operation.key))
    return writes


def _comment(row: int, state: TableState, column: str | None, text: str) -> Write:
    target = state.target(column)
    return Write(row, "comment", column, None, target and target.comment, text or None)
