"""Testing a key against the data. The warehouse does the work, and only counts come back."""

from collections.abc import Callable
from typing import NamedTuple

from ..display import counted
from ..sql.text import identifier, identifiers, qualified
from ..warehouse.base import Result

Ask = Callable[[str], Result]


class PrimaryCounts(NamedTuple):
    rows: int
    nulls: int
    duplicates: int
    """Rows beyond the first with each value."""

    @property
    def problem(self) -> str | None:
        if not (self.nulls or self.duplicates):
            return None
        return f"It cannot be a primary key: {self.text}"

    @property
    def text(self) -> str:
        found = f"{counted(self.duplicates, 'duplicate')} and {counted(self.nulls, 'null')}"
        return f"{found} in {counted(self.rows, 'row')}."


class ForeignCounts(NamedTuple):
    rows: int
    nulls: int
    orphans: int
    parent_duplicates: int
    """Referenced values that the parent has more than once."""

    @property
    def text(self) -> str:
        found = f"{counted(self.orphans, 'orphan')} and {counted(self.nulls, 'null')}"
        repeated = f" The parent repeats {counted(self.parent_duplicates, 'referenced value')}."
        return f"{found} in {counted(self.rows, 'row')}.{repeated * bool(self.parent_duplicates)}"


def _grouped(table: str, columns: list[str]) -> str:
    keys = ", ".join(f"{identifier(name)} AS lakevet_{n}" for n, name in enumerate(columns))
    blank = " OR ".join(f"{identifier(name)} IS NULL" for name in columns)
    return (
        f"SELECT {keys}, {blank} AS lakevet_blank, count(*) AS lakevet_rows "
        f"FROM {qualified(table)} GROUP BY {identifiers(columns)}"
    )


def _sums(query: Ask, terms: list[str], source: str) -> list[int]:
    sums = ", ".join(f"sum({term}) AS total_{n}" for n, term in enumerate(terms))
    [totals] = query(f"SELECT {sums} FROM {source}").rows
    return [int(total or 0) for total in totals]


_ROWS = ["c.lakevet_rows", "CASE WHEN c.lakevet_blank THEN c.lakevet_rows END"]


def count_primary_key(query: Ask, table: str, columns: list[str]) -> PrimaryCounts:
    duplicates = "CASE WHEN NOT c.lakevet_blank THEN c.lakevet_rows - 1 END"
    return PrimaryCounts(*_sums(query, [*_ROWS, duplicates], f"({_grouped(table, columns)}) c"))


def count_foreign_key(
    query: Ask, table: str, columns: list[str], parent: str, ref_columns: list[str]
) -> ForeignCounts:
    matching = " AND ".join(f"c.lakevet_{n} = p.lakevet_{n}" for n in range(len(columns)))
    source = (
        f"({_grouped(table, columns)}) c "
        f"LEFT JOIN ({_grouped(parent, ref_columns)}) p ON {matching}"
    )
    orphans = "CASE WHEN NOT c.lakevet_blank AND p.lakevet_rows IS NULL THEN c.lakevet_rows END"
    repeated = "CASE WHEN p.lakevet_rows > 1 THEN 1 END"
    return ForeignCounts(*_sums(query, [*_ROWS, orphans, repeated], source))
