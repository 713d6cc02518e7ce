"""Which approvals from the files a catalog has been given, kept beside it as digests.

An empty review cannot otherwise tell a value that was removed from one that was never written.
"""

from collections.abc import Iterable
from functools import cached_property

import msgspec

from ..errors import LakevetError
from ..kinds import KINDS
from ..model.suggestion import Proposal
from ..model.target import Target
from ..settings import Settings
from ..warehouse.base import Warehouse
from ..warehouse.receipts import MAX_BYTES, Shelf, shelf_of
from .digests import digest, value_digest
from .document import Decision

Receipt = dict[bytes, bytes]
"""For one schema: each place's latest marks, joined, with the newest last."""
CHANGED = "It was applied, and has been changed or removed since, so it is stale."
UNREAD = "Its receipt was not read, so a removed value could pass for one never written."
MARKS_KEPT = 5
_VALUE_BYTES, _MARK_BYTES = 6, 10
_OVERHEAD_BYTES = 4
"""What MessagePack adds to each place, and at most to the whole."""
_decode = msgspec.msgpack.Decoder(Receipt).decode


def _file(whole: Target) -> str:
    return f"{digest(whole.name.rpartition('.')[0])}.receipt"


def _place(proposal: Proposal) -> bytes:
    target, slots = proposal.target, frozenset(KINDS[proposal.kind].slots(proposal.value))
    return bytes.fromhex(digest((target.object, target.name, target.place, proposal.kind, slots)))


def _value(proposal: Proposal) -> bytes:
    return bytes.fromhex(value_digest(KINDS[proposal.kind], proposal.value))[:_VALUE_BYTES]


def _mark(proposal: Proposal, approval: Decision) -> bytes:
    """A value that is approved again is another approval."""
    return (_value(proposal) + bytes.fromhex(digest(approval.at)))[:_MARK_BYTES]


class Receipts:
    """Those of the objects that `read` was given. It reports a failure, and does not raise it."""

    def __init__(self, warehouse: Warehouse | None, settings: Settings) -> None:
        self._warehouse, self._folder = warehouse, settings.receipts
        self._read: dict[str, Receipt] = {}
        self._of: dict[str, Receipt] = {}
        """The same, by each object's name."""
        self._changed: set[str] = set()
        self._unreachable: str | None = None
        self._unread: dict[str, str] = {}
        """Why, by file."""
        self.forgotten = 0
        """How many places `write` had no room for."""

    @cached_property
    def _shelf(self) -> Shelf | None:
        return shelf_of(self._warehouse, self._folder) if self._warehouse and self._folder else None

    def read(self, objects: Iterable[Target]) -> None:
        """Call it outside a transaction, as it can wait for the workspace."""
        for whole in (each for each in objects if each.name not in self._of):
            if (file := _file(whole)) not in self._read:
                self._read[file] = self._fetched(file)
            self._of[whole.name] = self._read[file]

    def _fetched(self, file: str) -> Receipt:
        if self._unreachable:
            self._unread[file] = self._unreachable
            return {}
        try:
            if self._shelf and (content := self._shelf.read(file)) is not None:
                return _decode(content)
        except LakevetError as error:
            self._unread[file] = self._unreachable = str(error)
        except msgspec.DecodeError:
            assert self._shelf
            damaged = f"{file} in {self._shelf.place} is damaged."
            self._unread[file] = f"{damaged} Delete it to start afresh."
        return {}

    def why_unread(self, whole: Target | None = None) -> str | None:
        """For this object's receipt, or else for any."""
        if whole and self._unread:
            return self._unread.get(_file(whole))
        return next(iter(self._unread.values()), None)

    def _marks(self, proposal: Proposal) -> list[bytes]:
        receipt = self._of.get(proposal.target.name)
        marks = receipt.get(_place(proposal), b"") if receipt else b""
        return [marks[at : at + _MARK_BYTES] for at in range(0, len(marks), _MARK_BYTES)]

    def is_newest(self, proposal: Proposal, approval: Decision) -> bool:
        """Whether this approval is the last that was applied in its place."""
        marks = self._marks(proposal)
        return bool(marks) and marks[-1] == _mark(proposal, approval)

    def goes_back(self, proposal: Proposal, approval: Decision, old: Proposal) -> bool:
        """Whether the approval was applied, and `old` is what a later apply put in its place."""
        marks = self._marks(proposal)
        was_applied = len(marks) > 1 and _mark(proposal, approval) in marks
        return was_applied and marks[-1].startswith(_value(old))

    def note(self, proposal: Proposal, approval: Decision, *, is_applied: bool) -> None:
        """That it is the newest in its place, or that it has been taken back."""
        marks, mark = self._marks(proposal), _mark(proposal, approval)
        if is_applied != (marks[-1:] == [mark]):
            marks = [*marks, mark][-MARKS_KEPT:] if is_applied else marks[:-1]
            self._changed.add(_file(proposal.target))
        # It moves to the end, so that a full receipt forgets what has left the files.
        receipt, place = self._of[proposal.target.name], _place(proposal)
        receipt.pop(place, None)
        if marks:
            receipt[place] = b"".join(marks)

    def write(self) -> str | None:
        """Why not all is on record. A receipt that could not be read is not written over."""
        try:
            for file in sorted(self._changed - self._unread.keys()):
                if self._shelf:
                    self._shelf.write(file, msgspec.msgpack.encode(self._fitted(self._read[file])))
        except LakevetError as error:
            return str(error)
        return self.why_unread()

    def _fitted(self, receipt: Receipt) -> Receipt:
        room, kept = MAX_BYTES - 2 * _OVERHEAD_BYTES, []
        for place, marks in reversed(receipt.items()):
            if (room := room - len(place) - len(marks) - _OVERHEAD_BYTES) < 0:
                self.forgotten += len(receipt) - len(kept)
                break
            kept.append((place, marks))
        return dict(reversed(kept))
