"""Some of a table's rows. They live in this screen only."""

from rich.cells import cell_len
from rich.text import Text
from textual.app import ComposeResult

from ...core.display import counted, visible
from ...core.errors import LakevetError
from ...core.estate.preview import Preview, preview
from ...core.model.target import TABLE, Target
from ..dialogs.form import InputLine, Prompt
from ..dialogs.page import Page
from ..full_screen import FullScreen
from ..text.safe import fit, lines, safe
from ..widgets.line_list import LineList
from ..widgets.pane import Pane

WIDEST_CELL = 32
ROWS_MEASURED = 100


def _shown(value: object) -> str:
    return "NULL" if value is None else value.hex() if isinstance(value, bytes) else str(value)


class PreviewScreen(FullScreen[None]):
    CONTEXT = "preview"
    HINTS = {
        "reveal": "reveal or mask",
        "filter": "where",
        "next_table": "right",
        "previous_table": "left",
        "open": "whole row",
        "back": "back",
        "help": "help",
    }

    def __init__(self, target: Target) -> None:
        if target.object != TABLE:
            raise LakevetError(f"A {target.object} has no rows to preview.")
        super().__init__()
        self.found = Preview(target.name, [], [], False)
        self._column, self._where, self._revealed = target.column, "", False
        self._first = 0
        self._widths: list[int] = []
        self._title, self._heading = Pane(classes="bar"), Pane()
        self.grid = self.active = LineList(self._line, classes="active")

    def compose(self) -> ComposeResult:
        yield self._title
        yield self._heading
        yield self.grid
        yield from self.footer()

    async def start(self) -> None:
        await self.work("Connecting", self.bench.warehouse, remote=True)
        await self._read("", revealed=False)
        names = [column.name for column in self.found.columns]
        if (
            self._column in names
            and sum(self._widths[: names.index(self._column) + 1]) > self.size.width // 2
        ):
            self._pan(names.index(self._column))

    async def _read(self, where: str, *, revealed: bool) -> None:
        table = self.found.table
        found = await self.work(
            "Reading rows",
            lambda _: preview(self.bench, table, where, reveal=revealed),
            remote=True,
        )
        self.found, self._where, self._revealed = found, where, revealed
        self._widths = [
            min(WIDEST_CELL, max(cell_len(visible(_shown(cell)[:WIDEST_CELL])) for cell in cells))
            + 2
            for cells in zip(
                [each.name for each in found.columns], *found.rows[:ROWS_MEASURED], strict=True
            )
        ]
        reasons = [column.sensitive for column in found.columns if column.sensitive]
        untraced = reasons.count("untraced")
        sorts = {"sensitive column": len(reasons) - untraced, "untraced column": untraced}
        hidden = " and ".join(counted(count, noun) for noun, count in sorts.items() if count)
        state = f" · {hidden} {'revealed' if revealed else 'masked'}"
        count = f"{'first ' if found.more else ''}{counted(len(found.rows), 'row')}"
        self._title.show(
            Text.assemble(
                safe(f" {table}", "key"),
                f" · {count}",
                (state if reasons else "", "warning"),
                safe(where and f" · where {where}"),
            )
        )
        self.grid.empty = "No rows."
        self.grid.set_count(len(found.rows))
        self._pan(self._first)

    def _cells(self, cells: list[tuple[str, str]], width: int) -> Text:
        line = Text(" ")
        for (text, style), size in zip(
            cells[self._first :], self._widths[self._first :], strict=True
        ):
            if line.cell_len >= width:
                break
            line.append(f"{fit(text, size - 2)}  ", style)
        line.truncate(width, overflow="ellipsis")
        return line

    def _line(self, index: int, width: int) -> Text:
        cells = zip(self.found.rows[index], self.found.columns, strict=True)
        return self._cells(
            [
                (_shown(cell), "faint" if cell is None or column.masked else "")
                for cell, column in cells
            ],
            width,
        )

    def _pan(self, first: int) -> None:
        self._first = max(0, min(first, len(self._widths) - 1))
        names = [(each.name, "warning" if each.sensitive else "key") for each in self.found.columns]
        self._heading.show(lambda width: self._cells(names, width - 1))
        self.grid.refresh()

    def do_next_table(self) -> None:
        self._pan(self._first + 1)

    def do_previous_table(self) -> None:
        self._pan(self._first - 1)

    async def do_reveal(self) -> None:
        await self._read(self._where, revealed=not self._revealed)

    async def do_filter(self) -> None:
        where = await self.ask(
            Prompt("where", InputLine(text=self._where, placeholder="amount > 100"), classes="top")
        )
        if where is not None:
            await self._read(where, revealed=self._revealed)

    async def do_open(self) -> None:
        if self.found.rows:
            cells = zip(self.found.columns, self.found.rows[self.grid.cursor], strict=True)
            text = lines(
                Text.assemble(safe(f"{column.name}: ", "key"), safe(_shown(cell)))
                for column, cell in cells
            )
            await self.ask(Page(self.found.table, text))
