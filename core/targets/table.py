"""Tables and views, with their columns and the fields nested in those."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from ..model.live import PLAIN_TABLE_TYPES, Absent, ColumnState, ObjectState, Unread
from ..model.names import is_hive
from ..model.target import TABLE, place_of
from ..parallel import in_parallel
from ..progress import silent
from ..warehouse.base import Refused, Uncertain, Warehouse
from ..warehouse.describe import Described, Field, describe_table, fields_of
from ..warehouse.find import NO_CONTAINER
from ..warehouse.information_schema import TABLE_NAME, TAGGED_NAME, select
from .base import Lost, ObjectType, States

DESCRIBED_AT_ONCE = 8
HIVE_TYPE = "HIVE_TABLE"
"""A table of `hive_metastore` that is not Delta, and so takes fewer forms of ALTER."""
PARTITIONS = "hive partitions"
"""Where `ObjectState.more` has the lowercase partition columns of such a table."""
_NOT_FOUND = ("TABLE_OR_VIEW_NOT_FOUND", *NO_CONTAINER)


class TableType(ObjectType):
    def __init__(self) -> None:
        super().__init__(TABLE, "tables", TABLE_NAME, TAGGED_NAME)

    def read_headings(self, warehouse: Warehouse, states: States) -> Lost:
        absent = in_unity_catalog(states)
        hive = [state for name, state in states.items() if name not in absent]
        wanted = ("table_type", "table_owner", "comment")
        for name, type_, owner, comment in select(warehouse, "tables", TABLE_NAME, absent, *wanted):
            state = absent.pop(name)
            state.type, state.owner, state.comment = type_, owner, comment or None
        lost = _describe_each(warehouse, hive, whole=True)
        return [*lost, *(Absent(state.target) for state in absent.values())]

    def read_tags(self, warehouse: Warehouse, states: States) -> None:
        super().read_tags(warehouse, in_unity_catalog(states))

    def describe(self, warehouse: Warehouse, state: ObjectState) -> bool:
        _fill(state, describe_table(warehouse, state.name), whole=True)
        return True


def in_unity_catalog(states: States) -> States:
    """The tables that `information_schema` knows. `hive_metastore` has no such views."""
    return {
        name: state for name, state in states.items() if state.object == TABLE and not is_hive(name)
    }


def read_columns(warehouse: Warehouse, states: States) -> None:
    tables = in_unity_catalog(states)
    wanted = ("ordinal_position", "column_name", "full_data_type", "is_nullable", "comment")
    rows = sorted(
        select(warehouse, "columns", TABLE_NAME, tables, *wanted), key=lambda r: int(r[1])
    )
    found: dict[str, list[ColumnState]] = {name: [] for name in tables}
    for table, _, name, type_, nullable, comment in rows:
        column = ColumnState(name, (type_ or "").lower(), nullable != "NO", comment or None)
        found[table].append(column)
    for name, columns in found.items():
        _replace_columns(tables[name], columns)


def read_column_tags(warehouse: Warehouse, states: States) -> None:
    tables, wanted = in_unity_catalog(states), ("column_name", "tag_name", "tag_value")
    rows = list(select(warehouse, "column_tags", TAGGED_NAME, tables, *wanted))
    for table in tables.values():
        table.forget_counts()
        for column in table.columns.values():
            column.tags = {}
    for table, name, key, value in rows:
        if column := tables[table].column(name):
            column.tags[key] = value or ""


def read_fields(warehouse: Warehouse, states: States) -> Lost:
    """No view shows nested comments, so this takes a statement for each table."""
    tables = [state for state in states.values() if state.object == TABLE]
    return _describe_each(warehouse, tables, whole=False)


def _describe_each(
    warehouse: Warehouse, states: list[ObjectState], *, whole: bool
) -> list[Absent | Unread]:
    if not states:
        return []
    describe = partial(_describe_one, warehouse, whole)
    lost = in_parallel(describe, states, DESCRIBED_AT_ONCE, "", silent, warehouse.cancel)
    return [each for each in lost if each]


def _describe_one(warehouse: Warehouse, whole: bool, state: ObjectState) -> Absent | Unread | None:
    try:
        _fill(state, describe_table(warehouse, state.name), whole=whole)
    except (Refused, Uncertain) as error:
        is_absent = isinstance(error, Refused) and error.error_class in _NOT_FOUND
        return Absent(state.target) if is_absent else Unread(state.target, str(error))
    return None


def _fill(state: ObjectState, described: Described, *, whole: bool) -> None:
    state.fields = {
        place_of(column.name, path) or "": field
        for column in described.columns
        for path, field in _nested(column.type, ())
    }
    if whole:
        state.type, state.owner = described.type, described.owner
        state.comment = described.comment or None
        _replace_columns(state, list(map(_column, described.columns)))
        is_delta = (described.provider or "").lower() == "delta"
        if is_hive(state.name) and state.type in PLAIN_TABLE_TYPES and not is_delta:
            state.type = HIVE_TYPE
            state.more[PARTITIONS] = [name.lower() for name in described.partition_columns]


def _replace_columns(state: ObjectState, columns: list[ColumnState]) -> None:
    """Their tags are another part, and stay as they were last read."""
    old, state.columns = state.columns, {column.name.lower(): column for column in columns}
    for name in old.keys() & state.columns.keys():
        state.columns[name].tags = old[name].tags
    state.forget_counts()


def _column(field: Field) -> ColumnState:
    return ColumnState(field.name, _type_text(field.type), field.nullable, field.comment or None)


def _nested(
    type_: dict[str, Any], path: tuple[str, ...]
) -> Iterator[tuple[tuple[str, ...], ColumnState]]:
    for child in fields_of(type_):
        yield (*path, child.name), _column(child)
        yield from _nested(child.type, (*path, child.name))


def _type_text(type_: dict[str, Any]) -> str:
    """A described type, spelled as `full_data_type` is."""
    name = type_.get("name", "")
    if name == "struct":
        inner = ",".join(f"{each.name}:{_type_text(each.type)}" for each in fields_of(type_))
        return f"struct<{inner}>".lower()
    if name in ("array", "map"):
        return f"{name}<{','.join(_type_text(each.type) for each in fields_of(type_))}>"
    sizes = [str(type_[key]) for key in ("precision", "scale", "length") if key in type_]
    return f"{name}({','.join(sizes)})" if sizes else name.removesuffix("_ltz")
