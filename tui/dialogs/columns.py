"""A file's first rows, for the user to say which column is which."""

from rich.text import Text

from ...core.imports.readers.first_rows import FirstRows
from ...core.imports.readers.options import ReadOptions
from ..text.safe import fit, lines
from ..widgets.choices import Choice
from .form import InputLine, Prompt, matching

ASKED = ("table", "column", "description", "pii", "primary_key", "references")
_WIDTH, _NARROWEST = 74, 11


class ColumnsDialog(Prompt[ReadOptions]):
    """Closes with the options under which the file can be read."""

    def __init__(self, name: str, first: FirstRows, options: ReadOptions) -> None:
        said = first.guesses() | dict(options.columns)
        example = dict(zip(first.header, first.rows[0] if first.rows else (), strict=False))

        def headers(typed: str) -> list[Choice]:
            found = matching([each for each in first.header if each.strip()], typed)
            return [Choice(header, example.get(header, "")) for header in found]

        def line(meaning: str) -> InputLine:
            hint = "a header, or the table's name" if meaning == "table" else ""
            return InputLine(meaning.replace("_", " "), said.get(meaning, ""), headers, hint)

        def parse(*texts: str) -> ReadOptions:
            return first.explained(options, dict(zip(ASKED, texts, strict=True)))

        title = f"which column of {name} is which?"
        super().__init__(title, *map(line, ASKED), parse=parse, note=_grid(first))

    def on_mount(self) -> None:
        # As an app's first screen, it starts before its choices are there.
        self.call_after_refresh(self.changed)

    def do_complete(self) -> None:
        """Most fields stay empty, so Tab passes over one that is."""
        if self.texts[self._at]:
            super().do_complete()
        else:
            self._enter(self._at + 1)


def _grid(first: FirstRows) -> Text:
    """As many columns as fit; the choices list them all."""
    shown = min(len(first.header), _WIDTH // _NARROWEST)
    width = _WIDTH // shown

    def row(cells: list[str], style: str) -> Text:
        return Text("".join(f"{fit(cell, width - 1)} " for cell in cells[:shown]), style)

    return lines(
        [row(first.header, "bold"), *(row(cells, "faint") for cells in first.rows), Text()]
    )
