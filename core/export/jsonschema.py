"""A draft-07 JSON Schema for one row of each table."""

from itertools import chain
from typing import Any

from ..documents import filled, json_text
from ..model.live import ColumnState, ObjectState
from .contents import Contents
from .data_types import INTEGER_BITS, DataType, column_type
from .described import commented_fields, real_tags
from .names import file_name

_PLAIN: dict[str, dict[str, Any]] = {
    **{name: {"type": "number"} for name in ("float", "double", "decimal")},
    **{
        name: {"type": "integer", "minimum": -(2 ** (bits - 1)), "maximum": 2 ** (bits - 1) - 1}
        for name, bits in INTEGER_BITS.items()
    },
    "boolean": {"type": "boolean"},
    "date": {"type": "string", "format": "date"},
    "timestamp": {"type": "string", "format": "date-time"},
    "binary": {"type": "string", "contentEncoding": "base64"},
    "variant": {},
    "void": {},
}


def write(contents: Contents) -> None:
    for state, _ in contents.tables(typed=True, fields=True):
        contents.output.write(
            f"{file_name(state.name)}.schema.json", json_text(_table(contents, state))
        )
    contents.report.note(
        "JSON Schema cannot check tags or keys; they are written as x- annotations"
    )


def _table(contents: Contents, state: ObjectState) -> dict[str, Any]:
    def described(target: ObjectState | ColumnState) -> dict[str, Any]:
        tags = real_tags(target, contents.review.settings.tags)
        return filled(**{"description": target.comment, "x-tags": tags})

    columns = state.columns.values()
    for path, _ in chain.from_iterable(commented_fields(state).values()):
        holders = (state.at(path[0], path[1:n]) for n in range(1, len(path)) if path[n] == "key")
        if any(isinstance(each, ColumnState) and each.type.startswith("map<") for each in holders):
            remark = "Left out, as a map's keys are text in JSON"
            contents.report.note(remark, ".".join((state.name, *path)))
    keys = {
        "x-primary-key": state.primary_key and state.primary_key.columns,
        "x-foreign-keys": [
            {"columns": key.columns, "ref_table": key.ref_table, "ref_columns": key.ref_columns}
            for key in state.foreign_keys
        ],
    }
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": state.name,
        **described(state),
        "type": "object",
        "properties": {
            each.name: _schema(column_type(state, each, contents.report), each.nullable)
            | described(each)
            for each in columns
        },
        "required": [each.name for each in columns if not each.nullable],
        **filled(**keys),
    }


def _schema(type_: DataType, nullable: bool = True) -> dict[str, Any]:
    members = {
        name: _schema(member) | filled(description=member.comment) for name, member in type_.members
    }
    match type_.name:
        case "struct":
            schema = {"type": "object", "properties": members}
        case "array":
            schema = {"type": "array", "items": members[""]}
        case "map":
            schema = {"type": "object", "additionalProperties": members[""]}
        case "varchar" | "char" if type_.sizes:
            schema = {"type": "string", "maxLength": int(type_.sizes[0])}
        case name:
            schema = _PLAIN.get(name, {"type": "string"})
    return schema | {"type": [schema["type"], "null"]} if nullable and schema else schema
