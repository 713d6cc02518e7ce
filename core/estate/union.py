"""Many tables' results as one, matched by column name, with a `table` column first."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from ..errors import LakevetError

MAX_ROWS_PER_TABLE = 100_000
MAX_UNION_ROWS = 1_000_000
TABLE = "table"


class TableResult(NamedTuple):
    table: str
    columns: list[str]
    rows: list[tuple[Any, ...]]
    cut: bool = False
    """Whether it had more rows than were kept."""


class Header:
    """The union's columns so far. Names match without case, and keep their first spelling."""

    def __init__(self) -> None:
        self._spellings = {TABLE: TABLE}

    @property
    def names(self) -> list[str]:
        return list(self._spellings.values())

    def records(self, result: TableResult) -> Iterator[dict[str, Any]]:
        names = self._admit(result.columns)
        return (dict(zip(names, (result.table, *row), strict=True)) for row in result.rows)

    def _admit(self, columns: list[str]) -> list[str]:
        """A name that is taken, as `table` always is, gets a number."""
        taken = {TABLE: TABLE}
        for column in columns:
            name, number = column, 1
            while name.lower() in taken:
                number += 1
                name = f"{column}_{number}"
            taken[name.lower()] = self._spellings.setdefault(name.lower(), name)
        return list(taken.values())


class Union(NamedTuple):
    columns: list[str]
    rows: list[tuple[Any, ...]]
    """None where a table's result lacks the column."""


def union(results: Iterable[TableResult], most: int = MAX_UNION_ROWS) -> Union:
    header, rows = Header(), []
    for result in results:
        if len(rows) + len(result.rows) > most:
            raise LakevetError(
                f"The result has more than {most:,} rows, too many to hold. Narrow the query, "
                "or use --json, which streams."
            )
        records, names = header.records(result), header.names
        rows += (tuple(map(record.get, names)) for record in records)
    width = len(header.names)
    return Union(header.names, [row + (None,) * (width - len(row)) for row in rows])
