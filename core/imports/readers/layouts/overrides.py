"""`metadata_overrides.csv`, in which a blank name matches anything and later rows win."""

from collections.abc import Iterable

from ....errors import LakevetError
from ....model.source import Item, Skipped
from ....model.suggestion import Suggestion, Value
from ....model.target import Target
from ....sql.text import identifier
from ....warehouse.base import Warehouse
from ..files import Unreadable
from ..options import Remote
from ..tag_values import domain_value, pii_value
from ..targets import Tables, column_name
from .base import DESCRIPTION, EMPTY, Header, Layout, RowReader, comment_text

NO_MATCH = Skipped("matches nothing in the catalog")

_NAMES = ("catalog", "schema", "table", "column")


def _overrides(header: Header, tables: Tables) -> RowReader:
    names = header.pick(*_NAMES)
    pick = header.pick("comment", "classification", "type", "domain", "subdomain")
    options = tables.options

    def targets(catalog: str, schema: str, table: str, cell: str) -> list[tuple[str, str | None]]:
        catalog, schema, table = map(column_name, (catalog, schema, table))
        schema = schema or options.schema or ""
        if table.count(".") == 2 or (table and schema and (catalog or options.catalog)):
            name = tables.named(table, schema, catalog)
            return [(name, tables.column(name, cell) or None)]
        catalog = catalog or options.catalog or ""
        where = (tables, options.new_catalog(catalog) or catalog, schema, table)
        column = column_name(cell)
        as_spelled = _matching(*where, cell) if column and cell != cell.strip() else []
        return as_spelled or _matching(*where, column)

    def read(cells: list[str]) -> Iterable[Item]:
        text, classification, type_, domain, subdomain, _ = pick(cells)
        values: dict[str, Value] = {
            "comment": text.strip() and comment_text(text),
            "pii": pii_value(classification, type_, options.tags),
            "domain": domain_value(domain, subdomain, options.tags),
        }
        if not any(values.values()):
            return (EMPTY,)
        return [
            Suggestion(kind, Target(table, column), value)
            for table, column in targets(*names(cells)[:4])
            for kind, value in values.items()
            if value
        ] or (NO_MATCH,)

    return read


def _matching(
    tables: Tables, catalog: str, schema: str, table: str, column: str
) -> list[tuple[str, str | None]]:
    """The columns of that name, or with none the tables, that the warehouse has."""
    warehouse = _warehouse(tables.remote)
    given = {"table_schema": schema, "table_name": table, "column_name": column}
    wanted = {field: name for field, name in given.items() if name}
    view = f"{identifier(catalog or 'system')}.information_schema"
    found = warehouse.query(
        f"SELECT table_catalog, table_schema, table_name, {'column_name' if column else 'NULL'} "
        f"FROM {view}.{'columns' if column else 'tables'} "
        "WHERE table_schema <> 'information_schema' AND table_catalog <> 'system'"
        + "".join(f" AND lower({field}) IN (lower(:{field}), :lower_{field})" for field in wanted)
        + " ORDER BY 1, 2, 3",
        # Engines differ from Python, and from each other, on the lowercase of a letter such as İ.
        wanted | {f"lower_{field}": name.lower() for field, name in wanted.items()},
    )
    return [
        (".".join(row[:3]).lower(), row[3])
        for row in found.rows
        if all(
            not name or name.lower() == held.lower()
            for name, held in zip(given.values(), row[1:], strict=True)
        )
    ]


def _warehouse(remote: Remote | None) -> Warehouse:
    """Having none costs the row; one that cannot be reached, the file."""
    try:
        named = remote and remote.require_address()
    except LakevetError:
        named = None
    if remote is None or named is None:
        raise LakevetError(
            "A blank name matches anything, which only a warehouse can list. "
            "Connect to one, or fill in the name."
        )
    try:
        return remote.warehouse()
    except LakevetError as error:
        raise Unreadable(str(error)) from error


def _is_overrides(header: Header) -> bool:
    plain = header.has(DESCRIPTION) and not header.has("comment")
    return header.has(*_NAMES, "classification|domain|subdomain") and not plain


OVERRIDES = Layout("overrides", _is_overrides, _overrides, last_wins=True)
