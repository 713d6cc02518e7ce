"""The catalog, a level at a time. What cannot be read carries its error, and the rest loads."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from ..errors import LakevetError
from ..model.live import Absent, Live, ObjectState, Unread
from ..model.names import schema_of, table_name
from ..targets.base import Part
from ..targets.read import USUAL_PARTS, read_tables
from ..warehouse.base import Refused, Uncertain, Warehouse
from ..warehouse.find import find_tables, list_catalogs, list_schemas

_OUTSIDE_UNITY_CATALOG = "hive_metastore is outside Unity Catalog, so it cannot be listed."


class Listing(NamedTuple):
    names: list[str]
    """In full: `catalog`, `catalog.schema` or `catalog.schema.table`."""
    error: str | None = None


def _listing(read: Callable[[], list[str]]) -> Listing:
    try:
        return Listing(read())
    except (Refused, Uncertain) as error:
        return Listing([], str(error))


def catalogs(warehouse: Warehouse) -> Listing:
    return _listing(lambda: list_catalogs(warehouse))


def schemas(warehouse: Warehouse, catalog: str) -> Listing:
    if catalog == "hive_metastore":
        return Listing([], _OUTSIDE_UNITY_CATALOG)
    return _listing(lambda: [f"{catalog}.{name}" for name in list_schemas(warehouse, catalog)])


def tables(warehouse: Warehouse, schema: str) -> Listing:
    """`schema` is `catalog.schema`."""
    names, error = _listing(lambda: find_tables(warehouse, f"{schema}.*"))
    # A schema's own name can hold a star.
    return Listing([name for name in names if schema_of(name) == schema], error)


def headings(warehouse: Warehouse, names: list[str]) -> list[Live]:
    """Each table's type, owner and comment, without its columns, tags and keys."""
    return list(read_tables(warehouse, names, ()))


def table(warehouse: Warehouse, name: str, parts: Collection[Part] = USUAL_PARTS) -> Live:
    [live] = read_tables(warehouse, [table_name(name)], parts)
    return live


def why_unreadable(live: Absent | Unread) -> str:
    if isinstance(live, Absent):
        return "It is not in the catalog, or is hidden from you."
    return live.error or "It has not been read."


def require(live: Live) -> ObjectState:
    if not isinstance(live, ObjectState):
        raise LakevetError(f"Cannot read {live.name}. {why_unreadable(live)}")
    return live
