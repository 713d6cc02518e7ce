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

_TICKET = re.compile(r"([0-9]{1,15})-([xt])([0-9]{1,15})-([0-9a-f]{10})([0-9a-f]{10})")


class Ticket(NamedTuple):
    id: int
    """0 for a blank: a target that has no row. `edit` is then the id of its object."""
    guarded: bool
    """Whether the line was sent as text, with guarding apostrophes."""
    edit: int
    """The edit that `value` showed; 0 for the suggestion itself."""
    identity: str
    standing: str

    def __str__(self) -> str:
        sort = "t" if self.guarded else "x"
        return f"{self.id}-{sort}{self.edit}-{self.identity}{self.standing}"


def ticket_for(row: Row, *, guarded: bool) -> Ticket:
    return Ticket(row.id, guarded, row.edit or 0, identity(row, row.value), standing(row))


def blank_ticket(target: Target, object_id: int) -> Ticket:
    return Ticket(0, False, object_id, blank_identity(target), _digest())


def blank_identity(target: Target) -> str:
    return _digest(target.name, target.place)


def read_ticket(cell: str) -> Ticket | None:
    found = _TICKET.fullmatch(cell.strip().lower())
    return found and Ticket(int(found[1]), found[2] == "t", int(found[3]), found[4], found[5])


def identity(row: Row, shown: Value) -> str:
    """Tells a row from that with the same number in another review."""
    target = row.target
    name = target.name if target.object == TABLE else f"{target.object} {target.name}"
    return _digest(row.kind, name, target.place or "", row.suggested, shown)


def standing(row: Row) -> str:
    return _digest(row.status, row.decision, row.value, row.live)


def _digest(*parts: object) -> str:
    return hashlib.blake2b(msgspec.json.encode(parts, order="sorted"), digest_size=5).hexdigest()
