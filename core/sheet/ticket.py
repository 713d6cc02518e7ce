"""The `id` cell: which row a line is about, and how that row stood when the sheet was sent.

It travels with its line through any sorting or saving, and the review has to remember nothing.
"""

import hashlib
import re
from typing import NamedTuple

import msgspec

from ..model.row import Row
from ..model.suggestion import Value
from ..model.target import TABLE, Target

_TICKET = re.compile(
    r"([0-9]{1,15})-([xt])([0-9]{1,15})-([0-9a-f]{10})([0-9a-f]{10})"
    r"(?:-q([0-9]{1,15}))?(?:-o((?:[0-9a-f]{2}){1,1024}))?"
)


class Ticket(NamedTuple):
    id: int
    """0 for a blank: a target that has no row. `edit` is then the id of its object."""
    guarded: bool
    """Whether the line was sent as text, with guarding apostrophes."""
    edit: int
    """The edit that `value` showed; 0 for the suggestion itself."""
    identity: str
    standing: str
    question: int = 0
    """The newest open question that the line showed."""
    owner: str | None = None
    """Whose sheet the line was in."""

    def __str__(self) -> str:
        sort = "t" if self.guarded else "x"
        asked = f"-q{self.question}" if self.question else ""
        whose = f"-o{self.owner.encode().hex()}" if self.owner else ""
        return f"{self.id}-{sort}{self.edit}-{self.identity}{self.standing}{asked}{whose}"


def ticket_for(row: Row, *, guarded: bool) -> Ticket:
    question = max((note.id for note in row.notes if note.is_open), default=0)
    return Ticket(row.id, guarded, row.edit or 0, identity(row, row.value), standing(row), question)


def blank_ticket(target: Target, object_id: int) -> Ticket:
    return Ticket(0, False, object_id, blank_identity(target), _digest())


def blank_identity(target: Target) -> str:
    return _digest(target.name, target.place)


def read_ticket(cell: str) -> Ticket | None:
    found = _TICKET.fullmatch(cell.strip().lower())
    if found is None:
        return None
    id_, sort, edit, identity_, standing_, question, whose = found.groups("")
    owner = bytes.fromhex(whose).decode(errors="replace") or None
    return Ticket(int(id_), sort == "t", int(edit), identity_, standing_, int(question or 0), owner)


def identity(row: Row, shown: Value) -> str:
    """Tells a row from that with the same number in another review."""
    target = row.target
    name = target.name if target.object == TABLE else f"{target.object} {target.name}"
    return _digest(row.kind, name, target.place or "", row.suggested, shown)


def standing(row: Row) -> str:
    return _digest(row.status, row.decision, row.value, row.live)


def _digest(*parts: object) -> str:
    return hashlib.blake2b(msgspec.json.encode(parts, order="sorted"), digest_size=5).hexdigest()
