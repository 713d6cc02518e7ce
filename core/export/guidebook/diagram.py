"""Where to draw a table, with its children on the left and its parents on the right."""

from collections import defaultdict
from typing import NamedTuple

from ...model.names import short_name
from .pages import Link, Table

MAX_BOXES = 12
"""On each side. The lists under the diagram have all of them."""
WIDTH, BOX_WIDTH, BOX_HEIGHT, GAP = 1000, 270, 52, 14
_LETTERS_IN_BOX = 32


class Box(NamedTuple):
    x: int
    y: int
    table: str
    title: str
    detail: str


class Diagram(NamedTuple):
    height: int
    centre: Box
    boxes: list[Box]
    arrows: list[str]
    """SVG paths, each from a child to its parent."""
    width: int = WIDTH
    box_width: int = BOX_WIDTH
    box_height: int = BOX_HEIGHT


def diagram(table: Table) -> Diagram:
    others = [link for link in table.children if link.child != table.name]
    left = _side([(link.child, link) for link in others])
    right = _side([(link.parent, link) for link in table.parents])
    height = max(len(left), len(right), 1) * (BOX_HEIGHT + GAP) + GAP
    key = ", ".join(table.state.primary_key.columns) if table.state.primary_key else ""
    centre = _box((WIDTH - BOX_WIDTH) // 2, (height - BOX_HEIGHT) // 2, table.name, key)
    children, parents = _stack(left, 1, height), _stack(right, WIDTH - BOX_WIDTH - 1, height)
    arrows = [_arrow(box, centre) for box in children] + [_arrow(centre, box) for box in parents]
    return Diagram(height, centre, children + parents, arrows)


def _side(links: list[tuple[str, Link]]) -> list[tuple[str, str]]:
    """Each table once, with the child's columns of every key between the two."""
    columns = defaultdict(list)
    for name, link in links:
        columns[name] += link.columns
    side = [(name, f"via {', '.join(names)}") for name, names in sorted(columns.items())]
    if len(side) > MAX_BOXES:
        side[MAX_BOXES - 1 :] = [(f"{len(side) - MAX_BOXES + 1:,} more tables", "listed below")]
    return side


def _stack(side: list[tuple[str, str]], x: int, height: int) -> list[Box]:
    top = (height - len(side) * (BOX_HEIGHT + GAP) + GAP) // 2
    return [_box(x, top + n * (BOX_HEIGHT + GAP), *each) for n, each in enumerate(side)]


def _box(x: int, y: int, table: str, detail: str) -> Box:
    return Box(x, y, table, _clipped(short_name(table)), _clipped(detail))


def _clipped(text: str) -> str:
    return text if len(text) <= _LETTERS_IN_BOX else f"{text[: _LETTERS_IN_BOX - 1]}…"


def _arrow(child: Box, parent: Box) -> str:
    x1, y1 = child.x + BOX_WIDTH, child.y + BOX_HEIGHT // 2
    x2, y2 = parent.x - 10, parent.y + BOX_HEIGHT // 2
    middle = (x1 + x2) // 2
    return f"M{x1} {y1}C{middle} {y1} {middle} {y2} {x2} {y2}h8"
