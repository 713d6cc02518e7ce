"""Sharing the screen between the list and the panes, by what the rows near the cursor need."""

from collections.abc import Iterable
from math import ceil
from typing import NamedTuple

from ...core.kinds import KINDS, full_text
from ...core.model.row import Row
from ...core.model.suggestion import Value
from ..widgets.pane import SHORT, TALL, WIDE

TREE_FROM = 130
"""On a narrower screen the tree would leave the list too little for its values."""
_BARS, _BORDER, _FRAME = 2, 2, 4
_DATA_SHARE = 0.34
_LINE = 40


class Need(NamedTuple):
    """The longest texts, in characters."""

    live: int = 0
    suggested: int = 0
    has_key: bool = False

    def covers(self, other: "Need") -> bool:
        return all(mine >= theirs for mine, theirs in zip(self, other, strict=True))


def _length(row: Row, value: Value) -> int:
    """Each of a definition's short lines takes a whole line of its pane."""
    text = full_text(row.kind, value)
    return len(text) + _LINE * text.count("\n") * KINDS[row.kind].is_definition


def need_of(rows: Iterable[Row]) -> Need:
    each = [
        (
            _length(row, row.live),
            _length(row, row.value),
            KINDS[row.kind].is_tested,
        )
        for row in rows
    ]
    return Need(*map(max, zip(*each, strict=True)))


class Room(NamedTuple):
    """The most height for each, with their borders, and the widths of the first two panes."""

    list: int
    panes: int
    notes: int
    live: int = 0
    suggested: int = 0


def share(width: int, height: int, lines: int, need: Need, *, has_data: bool) -> Room:
    """`lines` are those of the list or the tree. A short list leaves more to the panes."""
    free = height - _BARS
    spare = free - max(lines, 1) - _BORDER
    if width < WIDE:
        least = 5 if height < SHORT else min(12, max(8, height // 3))
        panes = min(max(least, spare), 16)
        return Room(min(free - panes, free - spare), panes, 0)
    both = int(width * (1 - _DATA_SHARE * has_data))
    live = int(both * min(0.5, max(0.35, need.live / max(1, need.live + need.suggested))))
    wanted = max(
        ceil(1.1 * need.live / (live - _FRAME)) + 1,
        ceil(1.1 * need.suggested / (both - live - _FRAME)),
        4 if need.has_key else 3,
    )
    most, notes = (8, 5) if height >= TALL else (3, 3) if height >= SHORT else (2, 2)
    if (room := spare - notes - _BORDER) > most:
        most = room
    panes = min(wanted, most) + _BORDER
    listed = min(free - panes - notes, free - spare)
    return Room(listed, panes, free - panes - listed, live, both - live)
