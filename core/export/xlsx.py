"""The owners' workbook: the sheet to decide in, a guide to it, and its drop-down lists."""

import zipfile
from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from datetime import datetime
from itertools import groupby, zip_longest
from pathlib import Path
from typing import IO, Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.formatting.rule import CellIsRule
from openpyxl.styles import Alignment, Border, Font, NamedStyle, PatternFill, Side
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.writer.excel import ExcelWriter

from ..display import counted
from ..errors import LakevetError
from ..kinds import KINDS
from ..sheet.cells import cut, escaped, fits, pieces
from ..sheet.guide import DECISION_PROMPT, GUIDE
from ..sheet.lines import Line, line_for
from ..sheet.ticket import read_ticket
from .contents import Contents

MAX_ROWS = 1_048_575
_MAX_HEIGHT = 409
_FIXED_TIME = datetime(2000, 1, 1)
_WIDTHS = (5, 26, 20, 10, 26, 40, 24, 11, 40, 26, 10)
_LETTERS = {name: get_column_letter(number) for number, name in enumerate(Line._fields, 1)}
_STYLE_OF = {"id": "ticket", "decision": "answer", "value": "answer", "reason": "answer"}


def write(contents: Contents) -> None:
    settings = contents.review.settings
    lines = (line_for(row, settings, guarded=False) for row in contents.rows())
    write_lines(contents, lines, contents.count())


def write_lines(
    contents: Contents,
    lines: Iterable[Line],
    count: int,
    file: str | None = None,
    owner: str | None = None,
) -> None:
    draft = contents.output.draft(file)
    if count > MAX_ROWS:
        raise LakevetError(
            f"A sheet holds {MAX_ROWS:,} rows. Export fewer with a query, or as tsv."
        )
    with ExitStack() as on_failure:
        book = _Book()
        on_failure.callback(book.discard)
        for plain in lines:
            line = Line(*map(escaped, plain))
            if not all(map(fits, line)):
                name = ".".join(filter(None, (plain.table, plain.column)))
                remark = "Too long for a cell, so whole only on the sheet Long text"
                contents.report.note(remark, name)
            book.add(line)
        book.save(draft, owner)
        on_failure.pop_all()
    contents.report.holds = counted(count, "row")


class _Book:
    def __init__(self) -> None:
        self._book = Workbook(write_only=True)
        for style in _styles():
            self._book.add_named_style(style)
        self._widths: dict[str, tuple[int, ...]] = {}
        self._lengths: Counter[str] = Counter()
        self._main = self._sheet("Review", _WIDTHS, frozen="D2")
        self._append(self._main, Line._fields, ["heading"] * len(Line._fields))
        self._rows_of: dict[str, list[int]] = defaultdict(list)
        self._used: dict[str, set[str]] = defaultdict(set)
        self._long: list[list[str]] = []

    @property
    def _last(self) -> int:
        return self._lengths[self._main.title]

    def _sheet(self, title: str, widths: tuple[int, ...], frozen: str = "A2") -> Any:
        sheet: Any = self._book.create_sheet(title)
        sheet.freeze_panes, self._widths[title] = frozen, widths
        for number, width in enumerate(widths, 1):
            sheet.column_dimensions[get_column_letter(number)].width = width
        return sheet

    def _append(self, sheet: Any, texts: Any, styles: list[str]) -> None:
        cells = [WriteOnlyCell(sheet, text or None) for text in texts]
        for cell, style in zip(cells, styles, strict=True):
            # openpyxl would make a formula of `=1`, and an error of `#N/A`.
            cell.style, cell.data_type = style, "s" if cell.value else "n"
        self._lengths[sheet.title] += 1
        number = self._lengths[sheet.title]
        # Not every program fits rows on opening. A `RowDimension` would fix the height for good.
        sheet.row_dimensions[number] = {"ht": str(_height(cells, self._widths[sheet.title]))}
        sheet.append(cells)
        del sheet.row_dimensions[number]

    def add(self, line: Line) -> None:
        self._append(self._main, map(cut, line), [_STYLE_OF.get(n, "shown") for n in Line._fields])
        if KINDS[line.kind].has_choices:
            self._rows_of[line.kind].append(self._last)
            self._used[line.kind].update(filter(fits, (line.current, line.suggested, line.value)))
        for name, text in zip(Line._fields, line, strict=True):
            if not fits(text):
                self._long += [[line.table, line.column, name, piece] for piece in pieces(text)]

    def save(self, path: Path, owner: str | None) -> None:
        lists = {n: kind.choices(self._used[n]) for n, kind in KINDS.items() if kind.has_choices}
        self._finish_main(lists)
        whose = [("Whose it is", f"Answers are credited to {escaped(owner)}.")] if owner else []
        self._table("Guide", {"what": 22, "meaning": 110}, [*whose, *GUIDE])
        self._table("Lists", {KINDS[name].noun: 48 for name in lists}, zip_longest(*lists.values()))
        if self._long:
            self._table(
                "Long text", {"table": 26, "column": 20, "cell": 12, "part": 120}, self._long
            )
        properties = self._book.properties
        properties.creator, properties.created, properties.modified = "lakevet", *[_FIXED_TIME] * 2
        with _TimelessZip(path, "w", zipfile.ZIP_DEFLATED) as archive:
            ExcelWriter(self._book, archive).save()

    def discard(self) -> None:
        """openpyxl keeps an unfinished sheet in a temporary file until the process ends.

        On a full disk each of these steps fails again, and would do so aloud if left for later.
        """
        sheets: list[Any] = self._book.worksheets
        for sheet in sheets:
            if writer := sheet._writer:
                for finish in (sheet._rows and sheet._rows.close, writer.close, writer.cleanup):
                    with suppress(Exception):
                        if finish:
                            finish()

    def _table(self, title: str, widths: dict[str, int], rows: Any) -> None:
        sheet = self._sheet(title, tuple(widths.values()))
        self._append(sheet, widths, ["heading"] * len(widths))
        for texts in rows:
            self._append(sheet, texts, ["shown"] * len(widths))

    def _finish_main(self, lists: dict[str, list[str]]) -> None:
        sheet, letter = self._main, _LETTERS["decision"]
        decisions = f"{letter}2:{letter}{self._last}"
        sheet.auto_filter.ref = f"A1:{get_column_letter(len(_LETTERS))}{self._last}"
        for word, colour in (("accept", "C6EFCE"), ("reject", "FFC7CE")):
            rule = CellIsRule("equal", [f'"{word}"'], fill=PatternFill(bgColor=colour))
            sheet.conditional_formatting.add(decisions, rule)
        choice = DataValidation(
            type="list", formula1='"accept,reject"', allow_blank=True, sqref=decisions
        )
        choice.prompt, choice.showInputMessage = DECISION_PROMPT, True
        choice.error, choice.showErrorMessage = "Choose accept or reject, or leave it empty.", True
        sheet.data_validations.append(choice)
        # A list written into its rule may have 255 characters, so these are on a sheet.
        for kind, numbers in self._rows_of.items():
            column, length = get_column_letter(list(lists).index(kind) + 1), len(lists[kind])
            source = f"Lists!${column}$2:${column}${length + 1}"
            cells = _ranges(_LETTERS["value"], numbers)
            sheet.data_validations.append(DataValidation(type="list", formula1=source, sqref=cells))


def _height(cells: list[Any], widths: tuple[int, ...]) -> int:
    """In points, by an estimate of the lines that the fullest cell wraps into."""
    lines = (
        sum(len(line) // (width - 2) + 1 for line in cell.value.split("\n"))
        for cell, width in zip(cells, widths, strict=True)
        if cell.value and not read_ticket(cell.value)
    )
    return min(15 * max(lines, default=1) + 3, _MAX_HEIGHT)


def _ranges(letter: str, numbers: list[int]) -> str:
    runs = ([n for _, n in run] for _, run in groupby(enumerate(numbers), lambda at: at[1] - at[0]))
    return " ".join(f"{letter}{run[0]}:{letter}{run[-1]}" for run in runs)


def _styles() -> list[NamedStyle]:
    """All in the format Text, so that what an owner types stays as typed."""

    def style(name: str, colour: str, ground: str | None, *, wrap: bool = True) -> NamedStyle:
        return NamedStyle(
            name,
            font=Font("Calibri", 11, bold=name == "heading", color=colour),
            fill=PatternFill("solid", ground) if ground else PatternFill(),
            border=Border(bottom=Side("thin", "D9DEE5"), right=Side("thin", "D9DEE5")),
            alignment=Alignment(vertical="top", wrap_text=wrap),
            number_format="@",
        )

    return [
        style("heading", "FFFFFF", "1F3A5F"),
        style("shown", "1B2430", None),
        style("ticket", "8A94A3", None, wrap=False),
        style("answer", "1B2430", "FFF9E5"),
    ]


class _TimelessZip(zipfile.ZipFile):
    """Entries get one fixed time and mode, so that the same review gives the same bytes."""

    def open(self, name: Any, mode: Any = "r", pwd: Any = None, **more: Any) -> IO[bytes]:
        if mode == "w":
            name.date_time, name.external_attr = _FIXED_TIME.timetuple()[:6], 0o600 << 16
        return super().open(name, mode, pwd, **more)
