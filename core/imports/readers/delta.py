"""A table in one of the layouts, read by name a page at a time."""

from collections.abc import Iterator

from ...model.source import Source
from ...sql.text import identifier, qualified
from ...warehouse.base import Warehouse
from .cells import cell_text
from .delimited import Row
from .files import Unrecognised
from .grid import Sheet, header_names
from .layouts import layout_of
from .layouts.base import Header
from .rows import sheet_items
from .targets import Tables

PAGE_ROWS = 50_000

_PAGED_BY = ("table", "tablename", "srctable", "srccolumn")


def table_source(name: str, warehouse: Warehouse, tables: Tables) -> Source:
    columns = warehouse.query(f"SELECT * FROM {qualified(name)} LIMIT 0").columns
    names = header_names(columns)
    layout = layout_of(names, tables.options.columns)
    if layout is None:
        raise Unrecognised(
            f"{name} does not have the columns of a dbxmetagen table, such as fk_predictions."
        )
    # Only what the layout reads is fetched: other columns can hold samples of the data.
    header = Header(Sheet(name, columns, iter(())), tables.options.columns)
    layout.reader(header, tables)
    by_name = dict(zip(names, columns, strict=True))
    key = next((by_name[found] for found in _PAGED_BY if found in by_name), columns[0])
    pages = _Pages(warehouse, name, key)
    selected = [identifier(by_name[found]) if found in header.picked else "NULL" for found in names]
    items = sheet_items(Sheet(name, columns, pages.rows(selected)), tables)
    return Source(name, layout.generator, items, fraction=lambda: pages.fraction)


class _Pages:
    """Ranges of a text column, since a Delta table has no row order to page by."""

    def __init__(self, warehouse: Warehouse, table: str, column: str) -> None:
        self.fraction: float | None = None
        self._warehouse = warehouse
        self._table = qualified(table)
        self._key = f"coalesce(CAST({identifier(column)} AS STRING), '')"

    def rows(self, selected: list[str]) -> Iterator[Row]:
        counts = self._warehouse.query(
            f"SELECT {self._key}, count(*) FROM {self._table} GROUP BY 1 ORDER BY 1"
        ).rows
        total, number = sum(count for _, count in counts), 0
        columns = ", ".join(f"{column} AS c{index}" for index, column in enumerate(selected))
        for low, high in _ranges(counts):
            page = self._warehouse.query(
                f"SELECT {columns} FROM {self._table} "
                f"WHERE {self._key} BETWEEN :low AND :high ORDER BY {self._key}",
                {"low": low, "high": high},
            )
            for row in page.rows:
                number += 1
                self.fraction = min(number / total, 1.0)
                yield number, [str(cell_text(value)) for value in row]


def _ranges(counts: list[tuple[str, int]]) -> Iterator[tuple[str, str]]:
    start = size = 0
    for index, (key, count) in enumerate(counts):
        size += count
        if size >= PAGE_ROWS or index == len(counts) - 1:
            yield counts[start][0], key
            start, size = index + 1, 0
