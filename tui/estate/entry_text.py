"""How the describing form draws an entry: its line in the list, and the panes below."""

from typing import NamedTuple, Self

from rich.text import Text

from ...core.decide.describing import Entry
from ..text.safe import fit, lines, safe
from ..widgets.pane import WIDE
from .figures import TableFigures


def _name(entry: Entry) -> str:
    return ".".join(entry.target.path) or "(table)"


class Widths(NamedTuple):
    """Of the longest name and the longest type."""

    name: int = 0
    type: int = 0

    @classmethod
    def of(cls, entries: list[Entry]) -> Self:
        return cls(max(len(_name(e)) for e in entries), max(len(e.type) for e in entries))


def entry_line(
    entry: Entry, draft: str | None, figures: TableFigures, widths: Widths, width: int
) -> Text:
    sign, text, style = " ", entry.text, ""
    if draft is not None:
        sign, text, style = "*", draft, "warning"
    elif entry.accepted:
        sign, text, style = "✓", text or "(no comment)", "good"
    elif entry.is_blank:
        sign, style = "·", "faint"
        text = f"suggested: {entry.suggestion.value}" if entry.suggestion else ""
    name = fit(_name(entry), min(widths.name, width // 3), keep_end=True)
    type_ = fit(entry.type, min(widths.type, width // 5))
    start = Text.assemble((sign, style), f" {name}  ", (f"{type_}  ", "faint"))
    room, end = width - start.cell_len - 1, Text()  # the cursor's mark takes one
    if width > WIDE and figures.are_read:
        end = Text.assemble((f"  {fit(figures.in_a_line(entry.target), room // 2)}", "faint"))
    return Text.assemble(start, (fit(text, room - end.cell_len), style), end)


def about_text(entry: Entry, figures: TableFigures) -> Text:
    said = figures.lines(entry.target)
    if entry.live and entry.accepted:
        said.append(safe("in the catalog: ", "faint") + safe(entry.live))
    if entry.suggestion:
        said.append(safe("suggested: ", "faint") + safe(entry.suggestion.value))
    return lines(said)


def statement_text(notes: list[Text], ddl: Text, height: int, width: int) -> Text:
    """A statement too long for its lines is shown by its end, where the typing is."""
    if len(ddl) > (room := max(1, height - len(notes)) * width * 7 // 8):
        ddl = Text.assemble(("… ", "key"), ddl[-room:])
    return lines([*notes, ddl])
