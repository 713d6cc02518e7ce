"""A TSV, CSV or workbook: each of its sheets that has a known header."""

from collections.abc import Iterable, Iterator
from itertools import chain

from ...model.source import Item, Remark
from .files import InputFile, UnclearHeader
from .grid import Sheet, header_names, read_sheets
from .layouts import layout_of
from .layouts.base import Header
from .layouts.meanings import meanings_of, refusal
from .rows import sheet_items
from .targets import Tables


def read_rows(file: InputFile, tables: Tables) -> tuple[str, Iterable[Item]]:
    """The generator's name, and the items."""
    given, tried = tables.options.columns, [{}]

    def is_header(names: list[str]) -> bool:
        said = {
            meaning: text for meaning, text in given.items() if header_names([text])[0] in names
        }
        tried.append(meanings_of(names, {}) | said if said or not given else {})
        return layout_of(names, given) is not None

    def why_left_out(sheet: Sheet) -> str | None:
        if (layout := layout_of(sheet.header, given)) is None:
            return f"{sheet.name} has no header that lakevet knows, and was left out."
        try:
            layout.reader(Header(sheet, given), tables)
        except UnclearHeader as error:
            unnamed.append(error)
            return f"{sheet.name} names no table, and was left out."
        return None

    def items(sheet: Sheet) -> Iterator[Item]:
        return iter([Remark(why)]) if (why := why_left_out(sheet)) else sheet_items(sheet, tables)

    sheets, passed, unnamed = read_sheets(file, is_header), [], []
    for sheet in sheets:
        passed.append(sheet)
        if (layout := layout_of(sheet.header, given)) and not why_left_out(sheet):
            return layout.generator, chain.from_iterable(map(items, chain(passed, sheets)))
    if unnamed:
        raise unnamed[0]
    raise UnclearHeader(f"{file.name} {refusal(max(tried, key=len), given)}")
