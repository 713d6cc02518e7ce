"""A sheet's rows through the layout that its header names."""

import re
from collections.abc import Iterator, Mapping
from itertools import chain

from ...errors import LakevetError
from ...model.source import Item, Problem, Remark, Skipped
from ...warehouse.base import WarehouseError
from .files import Unreadable
from .grid import Sheet, header_names
from .layouts import layout_of
from .layouts.base import Header, Layout
from .layouts.unknown_columns import guarded, unread_descriptions
from .targets import ShortName, Tables

NOTE = Skipped("title or note")
SHORT_NAMES_TOLERATED = 100


def sheet_items(sheet: Sheet, tables: Tables) -> Iterator[Item]:
    return chain.from_iterable(_SheetReader(sheet, tables).sections())


class _SheetReader:
    def __init__(self, sheet: Sheet, tables: Tables) -> None:
        self._sheet = sheet
        self._tables = tables
        self._header, self._given = sheet.header, tables.options.columns
        self._remarks: set[Remark] = set()
        self._short_names: list[ShortName] = []
        self._loaded = False

    def sections(self) -> Iterator[Iterator[Item]]:
        """Files that were joined end to end have another layout's header further down."""
        while layout := layout_of(self._header, self._given):
            if layout.last_wins:
                from .newest import newest_only

                yield newest_only(self._section(layout))
            else:
                yield self._section(layout)
        self._refuse_short_names(tolerated=0)
        yield iter(sorted(self._remarks))

    def _section(self, layout: Layout) -> Iterator[Item]:
        """Reads up to a different header, which it leaves in `_header`."""
        header, self._header = self._header, []
        names = header_names(header)
        columns = Header(self._sheet._replace(header=header), self._given)
        read = guarded(layout.reader(columns, self._tables), columns, names, header)
        self._remarks.update(unread_descriptions(columns, names, header), columns.remarks)
        width, first = len(header), header[0]
        # Pipeline rows end in a cell that is never empty, so a short one has lost something.
        least = names.index("status") + 1 if "status" in names and "ddl" in names else 0
        suspects = {"", " ", first, first.lower(), first.upper(), first.title(), f"\ufeff{first}"}
        for row in self._sheet.rows:
            if isinstance(row, Problem):
                yield row
                continue
            number, cells = row
            try:
                if len(cells) != width or cells[0] in suspects:
                    if not "".join(cells).strip():
                        continue
                    if _is_header_row(cells, self._given):
                        raise LakevetError("The row is a header.")
                    _fit(cells, least, width)
                cells.append("")
                for item in read(cells):
                    if type(item) is Remark:
                        self._remarks.add(item)
                    else:
                        yield item
                self._loaded = True
            except (Unreadable, WarehouseError):
                raise
            except LakevetError as error:
                if not _is_header_row(cells, self._given):
                    yield from self._unread(number, cells, error)
                elif any(header_names(cells)[width:]) or header_names(cells)[:width] != names:
                    self._header = _trimmed(cells)
                    break
        yield from columns.at_end()

    def _unread(self, number: int, cells: list[str], error: LakevetError) -> Iterator[Item]:
        filled = [cell.strip() for cell in cells if cell.strip()]
        if len(self._sheet.header) > 1 and len(filled) == 1 and _is_note(filled[0]):
            yield NOTE
        elif filled:
            if isinstance(error, ShortName) and not self._loaded:
                self._short_names.append(error)
                self._refuse_short_names(SHORT_NAMES_TOLERATED)
            yield Problem(self._sheet.place(number), str(error))

    def _refuse_short_names(self, tolerated: int) -> None:
        """Where no row has a full name, the fault is a missing option and not in the rows."""
        if len(self._short_names) > tolerated and not self._loaded:
            raise Unreadable(f"{self._sheet.name}: {self._short_names[0]}")


def _is_header_row(cells: list[str], given: Mapping[str, str]) -> bool:
    """Stricter than `layout_of`, since a row can be about a column called `comment` or `ddl`."""
    if any(len(cell) > 60 or "." in cell for cell in cells):
        return False
    names = header_names(cells)
    alone = sum(map(bool, names)) == 1
    return (
        layout_of(names if alone else [name for name in names if name != "ddl"], given) is not None
    )


def _trimmed(cells: list[str]) -> list[str]:
    return cells[: max(index for index, cell in enumerate(cells) if cell) + 1]


def _fit(cells: list[str], least: int, width: int) -> None:
    if len(cells) < least or any(map(str.strip, cells[width:])):
        raise LakevetError(
            f"The row has {len(cells)} cells where the header has {width}. "
            "A cell that holds the separator or a line break needs quotes around it."
        )
    cells[width:] = []
    cells += [""] * (width - len(cells))


def _is_note(text: str) -> bool:
    """Words, such as a footer has, rather than a name or a row with another separator."""
    return (
        (" " in text or not re.search(r"\w", text))
        and len(text) < 200
        and sum(map(text.count, '\t,;|"')) < 2
    )
