"""What the catalog holds now."""

from collections.abc import Iterable, Iterator, Sized
from enum import Flag, auto
from itertools import islice

from ..model.live import Absent, ColumnState, Live, TableState, Unread
from ..model.names import catalog_of
from ..progress import Progress, hearing_waits, silent
from .base import Refused, Uncertain, Warehouse
from .information_schema import TABLE_NAME, TAGGED_NAME, select
from .live_keys import read_keys, referencing_keys

__all__ = ["ALL_PARTS", "COLUMNS", "KEYS", "TAGS", "Parts", "read_tables", "referencing_keys"]

TABLES_PER_BATCH = 1000
_NO_INFORMATION_SCHEMA = "hive_metastore is outside Unity Catalog, so its state cannot be read."


class Parts(Flag):
    """What to read beside a table's type, owner and comment. TAGS brings the columns too."""

    COLUMNS = auto()
    TAGS = auto()
    KEYS = auto()


COLUMNS, TAGS, KEYS = Parts.COLUMNS, Parts.TAGS, Parts.KEYS
ALL_PARTS = COLUMNS | TAGS | KEYS
Tables = dict[str, TableState]


def read_tables(
    warehouse: Warehouse,
    names: Iterable[str],
    parts: Parts = ALL_PARTS,
    progress: Progress = silent,
) -> Iterator[Live]:
    """One state for each name, in their order, at no more than eight queries a batch."""
    total, done, remaining = len(names) if isinstance(names, Sized) else None, 0, iter(names)
    while batch := list(islice(remaining, TABLES_PER_BATCH)):
        progress("Reading the catalog", done, total)
        try:
            with hearing_waits(progress):
                found = _read_batch(warehouse, batch, parts)
        except (Refused, Uncertain) as error:
            yield from (Unread(name, str(error)) for name in batch)
        else:
            yield from (found.get(name) or _not_found(name) for name in batch)
        done += len(batch)
    progress("Reading the catalog", done, total)


def _not_found(name: str) -> Live:
    if catalog_of(name) == "hive_metastore":
        return Unread(name, _NO_INFORMATION_SCHEMA)
    return Absent(name)


def _read_batch(warehouse: Warehouse, names: list[str], parts: Parts) -> Tables:
    rows = select(warehouse, "tables", TABLE_NAME, names, "table_type", "table_owner", "comment")
    tables = {
        name: TableState(name, type_, owner, text or None) for name, type_, owner, text in rows
    }
    # Column tags hang on columns, and a tag that was not read must not pass for an absent one.
    if parts & (COLUMNS | TAGS):
        _read_columns(warehouse, tables)
    if TAGS in parts:
        _read_tags(warehouse, tables)
    if KEYS in parts:
        read_keys(warehouse, tables)
    return tables


def _read_columns(warehouse: Warehouse, tables: Tables) -> None:
    wanted = ("ordinal_position", "column_name", "full_data_type", "is_nullable", "comment")
    rows = select(warehouse, "columns", TABLE_NAME, tables, *wanted)
    for table, _, name, type_, nullable, comment in sorted(rows, key=lambda row: int(row[1])):
        column = ColumnState(name, (type_ or "").lower(), nullable != "NO", comment or None)
        tables[table].columns[name.lower()] = column


def _read_tags(warehouse: Warehouse, tables: Tables) -> None:
    tag = ("tag_name", "tag_value")
    for table, key, value in select(warehouse, "table_tags", TAGGED_NAME, tables, *tag):
        tables[table].tags[key] = value or ""
    rows = select(warehouse, "column_tags", TAGGED_NAME, tables, "column_name", *tag)
    for table, name, key, value in rows:
        if column := tables[table].column(name):
            column.tags[key] = value or ""
