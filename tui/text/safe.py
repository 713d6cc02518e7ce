"""Outside text as `Text`: never read as markup, and with its controls made visible."""

from collections.abc import Iterable

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from ...core.display import visible


def safe(text: str, style: str = "", *, keep_lines: bool = False) -> Text:
    return Text.assemble((visible(text, keep_lines=keep_lines), style))


def fit(text: str, width: int, *, keep_end: bool = False) -> str:
    """Exactly `width` cells of one safe line, with an ellipsis where it was cut."""
    if width <= 0:
        return ""
    text = visible(text[-4 * width :] if keep_end else text[: 4 * width])
    if (cells := cell_len(text)) <= width:
        return text + " " * (width - cells)
    if keep_end:
        while cell_len(text) >= width:
            text = text[max(1, (cell_len(text) - width) // 2) :]
        return set_cell_size(f"…{text}", width)
    return set_cell_size(text, width - 1) + "…"


def lines(parts: Iterable[Text | None]) -> Text:
    return Text("\n").join(part for part in parts if part is not None)


def spread(left: Text, right: Text, width: int) -> Text:
    """One line with `right` at its end; `left` gives way."""
    left = left.copy()
    left.truncate(max(1, width - right.cell_len), overflow="ellipsis", pad=True)
    return left + right


def bar(done: float, width: int, planned: float = 0) -> Text:
    """Two shares from 0 to 1: what is done, and what will be."""
    filled = int(done * width)
    more = max(0, int(planned * width) - filled)
    return Text.assemble(
        ("█" * filled, "good"), ("▒" * more, "accent"), ("·" * (width - filled - more), "faint")
    )
