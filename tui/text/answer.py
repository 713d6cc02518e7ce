"""A metric view's first result rows, as a small table."""

from decimal import Decimal
from typing import TYPE_CHECKING

from rich.cells import cell_len
from rich.text import Text

from ...core.display import some
from .safe import fit, safe

if TYPE_CHECKING:
    from ...core.estate.metric_glance import Answer

_WIDTH, _CELL = 48, 22
"""What the narrowest pane holds, and the most for one column."""


def _cell(value: object) -> str:
    if isinstance(value, float | Decimal) and abs(value) >= 1:
        return f"{value:,.2f}"
    if isinstance(value, float | Decimal):
        return f"{float(value):.3g}"
    return "null" if value is None else str(value).removesuffix("+00:00").removesuffix(" 00:00:00")


def answer_lines(answer: "Answer") -> list[Text]:
    table = [answer.columns, *([_cell(value) for value in row] for row in answer.rows)]
    widths = [min(_CELL, max(map(cell_len, column))) for column in zip(*table, strict=True)]
    while widths[2:] and sum(widths) + 2 * len(widths) - 2 > _WIDTH:
        widths.pop()
    said = [
        safe("  ".join(map(fit, cells, widths)).rstrip(), "" if number else "faint")
        for number, cells in enumerate(table if widths else ())
    ]
    if answer.withheld:
        said.append(safe(f"Not shown, as they may be sensitive: {some(answer.withheld)}.", "faint"))
    return said
