"""tablespec's UMF: `table.yaml` and `columns/*.yaml` in a folder for each table."""

from typing import Any

from ..documents import filled, yaml_text
from ..model.live import ColumnState, Key, ObjectState
from ..model.target import Target
from .contents import Contents
from .data_types import INTEGER_BITS, column_type
from .described import Described, has_tags
from .names import ascii_identifiers, shortest_distinct

_TYPES = {
    **dict.fromkeys(INTEGER_BITS, "INTEGER"),
    **{name: name.upper() for name in ("varchar", "char", "decimal", "float", "date", "boolean")},
    "string": "VARCHAR",
    "double": "FLOAT",
    "timestamp": "TIMESTAMP",
    "timestamp_ntz": "DATETIME",
}


def write(contents: Contents) -> None:
    tables = list(contents.tables(typed=True))
    names = _Names([state for state, _ in tables])
    contents.report.note("UMF keeps neither the order of columns nor the width of numbers")
    for table in tables:
        state, folder = table.state, names.tables[table.state.name]
        if has_tags(state, contents.review.settings.tags):
            contents.report.note("UMF has no tags, so they are left out", state.name)
        contents.output.write(f"{folder}/table.yaml", yaml_text(_table(contents, table, names)))
        for column in state.columns.values():
            name = names.column(state.name, column.name)
            document = {"column": _column(contents, state, column, name)}
            contents.output.write(f"{folder}/columns/{name}.yaml", yaml_text(document))


class _Names:
    """UMF's identifiers. A parent that is not in the export keeps the catalog's names."""

    def __init__(self, states: list[ObjectState]) -> None:
        self.tables = shortest_distinct(state.name for state in states)
        self._columns = {
            state.name: ascii_identifiers((key, each.name) for key, each in state.columns.items())
            for state in states
        }

    def column(self, table: str, column: str) -> str:
        return self._columns.get(table, {}).get(column.lower(), column)


def _table(contents: Contents, table: Described, names: _Names) -> dict[str, Any]:
    state = table.state

    def columns(key: Key) -> list[str]:
        return [names.column(state.name, column) for column in key.columns]

    def foreign_key(key: Key) -> dict[str, Any]:
        parent, row = key.ref_table or "", table.row_for(key)
        return {
            "column": columns(key)[0],
            "references_table": names.tables.get(parent, parent),
            "references_column": names.column(parent, key.ref_columns[0]),
            "confidence": 1.0 if row is None or row.confidence is None else row.confidence,
        }

    single = [key for key in state.foreign_keys if len(key.columns) == 1]
    if len(single) < len(state.foreign_keys):
        contents.report.note("A UMF foreign key has one column, so others are left out", state.name)
    return filled(
        version="1.0",
        table_name=names.tables[state.name],
        canonical_name=state.name,
        description=state.comment,
        primary_key=state.primary_key and columns(state.primary_key),
        unique_constraints=list(map(columns, state.unique_keys)),
        relationships=filled(foreign_keys=list(map(foreign_key, single))),
    )


def _column(
    contents: Contents, state: ObjectState, column: ColumnState, name: str
) -> dict[str, Any]:
    type_ = column_type(state, column, contents.report)
    if type_.name not in _TYPES:
        contents.report.note(
            "UMF lacks their types, so these are TEXT", Target(state.name, name).label
        )
    sizes = {"decimal": ("precision", "scale"), "varchar": ("length",), "char": ("length",)}
    return filled(
        name=name,
        canonical_name=column.name if column.name != name else None,
        data_type=_TYPES.get(type_.name, "TEXT"),
        **dict(zip(sizes.get(type_.name, ()), map(int, type_.sizes), strict=False)),
        description=column.comment,
        nullable=column.nullable,
    )
