"""Row filters and column masks, under which a query sees less than the table holds."""

from collections.abc import Collection, Iterator
from itertools import islice
from typing import Any, NamedTuple

from ..model.names import short_name
from ..sql.text import literal
from .base import Refused, Uncertain, Warehouse

_NAMES_PER_QUERY = 1000


class Restriction(NamedTuple):
    filtered: bool = False
    masked: frozenset[str] = frozenset()
    """Lowercase column names."""
    unknown: str | None = None
    """Why filters and masks could not be read."""

    def hides(self, columns: Collection[str]) -> str | None:
        """What may keep values of these columns from a query, as in "has a row filter"."""
        if self.unknown:
            return f"may have a row filter or a mask ({self.unknown})"
        if masked := [name for name in columns if name.lower() in self.masked]:
            return f"has a mask on {', '.join(masked)}"
        return "has a row filter" if self.filtered else None


def read_restrictions(warehouse: Warehouse, tables: Collection[str]) -> dict[str, Restriction]:
    """One for each table, in two queries a thousand."""
    found = dict.fromkeys(tables, Restriction())
    try:
        for table, _ in records(warehouse, "row_filters", found):
            found[table] = found[table]._replace(filtered=True)
        for table, record in records(warehouse, "column_masks", found):
            masked = found[table].masked | {record["column_name"].lower()}
            found[table] = found[table]._replace(masked=masked)
    except (Refused, Uncertain) as error:
        return dict.fromkeys(tables, Restriction(unknown=str(error)))
    return found


def records(
    warehouse: Warehouse, view: str, tables: Collection[str]
) -> Iterator[tuple[str, dict[str, Any]]]:
    """The rows of `row_filters` or `column_masks`, each with its table's full name."""
    names = iter(sorted(set(map(short_name, tables))))
    while batch := list(islice(names, _NAMES_PER_QUERY)):
        result = warehouse.query(
            f"SELECT * FROM system.information_schema.{view} "
            f"WHERE table_name IN ({', '.join(map(literal, batch))})"
        )
        for row in result.rows:
            record = dict(zip(map(str.lower, result.columns), row, strict=True))
            # The documentation has the first spelling, and dbt-databricks reads the second.
            catalog = record.get("catalog_name") or record["table_catalog"]
            schema = record.get("schema_name") or record["table_schema"]
            if (table := f"{catalog}.{schema}.{record['table_name']}") in tables:
                yield table, record
