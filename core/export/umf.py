"""tablespec's UMF: `table.yaml` and `columns/*.yaml` in a folder for each table."""

import re
from typing import Any

import msgspec

from ..documents import filled, yaml_text
from ..model.derivation import Derivation
from ..model.live import ColumnState, Key, ObjectState
from ..model.target import Target
from ..sql.expressions import with_columns
from .contents import Contents
from .data_types import INTEGER_BITS, DataType, column_type
from .described import Described, has_tags
from .names import shortest_distinct, snake_identifiers

_TYPES = {
    **dict.fromkeys(("tinyint", "smallint", "int"), "INTEGER"),
    **{name: name.upper() for name in ("varchar", "char", "decimal", "float", "date", "boolean")},
    "string": "VARCHAR",
    "timestamp": "TIMESTAMP",
    "timestamp_ntz": "DATETIME",
}
"""UMF's INTEGER and FLOAT have 32 bits, so neither holds a bigint or a double."""
_BIGINT = DataType("decimal", ("19", "0"))
_PROVENANCE = {
    "meta_source_name": "VARCHAR",
    "meta_source_checksum": "VARCHAR",
    "meta_load_dt": "DATETIME",
    "meta_snapshot_dt": "DATETIME",
    "meta_source_offset": "INTEGER",
    "meta_checksum": "VARCHAR",
    "meta_pipeline_version": "VARCHAR",
    "meta_component": "VARCHAR",
}
"""tablespec wants these in every table, and fills them as it loads."""


def write(contents: Contents) -> None:
    tables = list(contents.tables(typed=True, also=("derivation",)))
    names = _Names([state for state, _ in tables])
    contents.report.note("UMF does not keep the order of columns, and adds eight meta_ columns")
    own = {name: _own_column(name, type_) for name, type_ in _PROVENANCE.items()}
    for table in tables:
        state, folder = table.state, names.tables[table.state.name]
        if has_tags(state, contents.review.settings.tags):
            contents.report.note("UMF has no tags, so they are left out", state.name)
        contents.output.write(f"{folder}/table.yaml", yaml_text(_table(contents, table, names)))
        derivations = table.derivations
        texts = dict(own)
        for key, column in state.columns.items():
            name = names.column(state.name, column.name)
            said = _column(contents, state, column, name)
            if key in derivations:
                found = _derivation(derivations[key], column.type, names)
                said |= {"source": "derived", "derivation": found}
            texts[name] = yaml_text({"column": said})
        for name, text in texts.items():
            contents.output.write(f"{folder}/columns/{name}.yaml", text)


def _own_column(name: str, type_: str) -> str:
    column = {"name": name, "data_type": type_, "nullable": True, "source": "metadata"}
    return yaml_text({"column": column})


class _Names:
    """UMF's identifiers. A parent that is not in the export keeps the catalog's names."""

    def __init__(self, states: list[ObjectState]) -> None:
        self.tables = snake_identifiers(shortest_distinct(each.name for each in states).items())
        self._columns = {
            state.name: snake_identifiers((key, each.name) for key, each in state.columns.items())
            for state in states
        }

    def table(self, name: str) -> str:
        return self.tables.get(name, name)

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
            "references_table": names.table(parent),
            "references_column": names.column(parent, key.ref_columns[0]),
            "confidence": 1.0 if row is None or row.confidence is None else row.confidence,
        }

    single = [key for key in state.foreign_keys if len(key.columns) == 1]
    if len(single) < len(state.foreign_keys):
        contents.report.note("A UMF foreign key has one column, so others are left out", state.name)
    if outside := [k.ref_table or "" for k in single if k.ref_table not in names.tables]:
        contents.report.note("tablespec's validate will want these parents too", *outside)
    bases = sorted({each.base_table for each in table.derivations.values()} - {""})
    if len(bases) > 1:
        contents.report.fall_short("UMF has one base table, and several are named in", state.name)
    return filled(
        version="1.0",
        table_name=names.tables[state.name],
        canonical_name=state.name,
        description=state.comment,
        primary_key=state.primary_key and columns(state.primary_key),
        unique_constraints=list(map(columns, state.unique_keys)),
        relationships=filled(foreign_keys=list(map(foreign_key, single))),
        metadata=filled(base_table=(len(bases) == 1 and names.table(bases[0])) or None),
    )


def _derivation(derivation: Derivation, type_: str, names: _Names) -> dict[str, Any]:
    found = msgspec.to_builtins(with_columns(derivation, names.column).with_tables(names.table))
    found.pop("base_table", None)
    for candidate in found.get("candidates", ()):
        candidate.setdefault("priority", 1)
    if survivorship := found.get("survivorship"):
        survivorship.setdefault("explanation", "")
        default = survivorship.get("default_value", "")
        if type_ == "boolean" and default in ("true", "false"):
            survivorship["default_value"] = default == "true"
        elif type_ in INTEGER_BITS and re.fullmatch(r"0|-?[1-9][0-9]{0,18}", default):
            survivorship["default_value"] = int(default)
    return found


def _column(
    contents: Contents, state: ObjectState, column: ColumnState, name: str
) -> dict[str, Any]:
    type_ = column_type(state, column, contents.report)
    label = Target(state.name, column.name).label
    if type_.name == "bigint":
        type_ = _BIGINT
        contents.report.note("UMF's INTEGER has 32 bits, so these are DECIMAL(19, 0)", label)
    elif type_.name not in _TYPES:
        contents.report.note("UMF lacks their types, so these are TEXT", label)
    sizes = {"decimal": ("precision", "scale"), "varchar": ("length",), "char": ("length",)}
    return filled(
        name=name,
        canonical_name=column.name if column.name != name else None,
        data_type=_TYPES.get(type_.name, "TEXT"),
        **dict(zip(sizes.get(type_.name, ()), map(int, type_.sizes), strict=False)),
        description=column.comment,
        nullable=column.nullable,
    )
