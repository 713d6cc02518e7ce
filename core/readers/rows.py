"""A sheet's rows through the layout that its header names."""

from collections.abc import Generator, Iterator

from ..errors import LakevetError
from ..model.source import Item, Problem, Remark, Skipped
from .files import Unreadable
from .grid import Sheet, header_names
from .layouts import layout_of
from .layouts.base import Header
from .targets import Tables

NOTE = Skipped("title or note")


def is_header(names: list[str]) -> bool:
    return layout_of(names) is not None


def sheet_items(sheet: Sheet, tables: Tables) -> Iterator[Item]:
    """Files that were joined end to end have a header, perhaps another one, further down."""
    header: list[str] | None = sheet.header
    remarks: set[Remark] = set()
    while header:
        header = yield from _section(sheet, header, tables, remarks)
    yield from sorted(remarks)


def _section(
    sheet: Sheet, header: list[str], tables: Tables, remarks: set[Remark]
) -> Generator[Item, None, list[str] | None]:
    """Reads up to the next header, and returns it."""
    names = header_names(header)
    layout = layout_of(names)
    assert layout
    read = layout.reader(Header(names, sheet.name), tables)
    width, first = len(header), header[0]
    # Pipeline rows end in a cell that is never empty, so a short one has lost something.
    least = names.index("status") + 1 if "status" in names and "ddl" in names else 0
    suspects = {"", " ", first, first.lower(), first.upper(), first.title(), f"\ufeff{first}"}
    for row in sheet.rows:
        if isinstance(row, Problem):
            yield row
            continue
        number, cells = row
        try:
            if len(cells) != width or cells[0] in suspects:
                if not any(map(str.strip, cells)):
                    continue
                if is_header(header_names(cells)):
                    return cells
                _fit(cells, least, width)
            cells.append("")
            for item in read(cells):
                if type(item) is Remark:
                    remarks.add(item)
                else:
                    yield item
        except Unreadable:
            raise
        except LakevetError as error:
            filled = [cell.strip() for cell in cells if cell.strip()]
            if is_header(header_names(cells)):
                return cells[:width]
            if width > 1 and len(filled) == 1 and _is_note(filled[0]):
                yield NOTE
            elif filled:
                yield Problem(sheet.place(number), str(error))
    return None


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
    return " " in text and len(text) < 200 and sum(map(text.count, '\t,;|"')) < 2
