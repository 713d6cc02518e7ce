"""A Great Expectations suite for each table, from its types, nullability and keys."""

from collections.abc import Iterator
from typing import Any

from ..documents import filled, json_text
from ..model.live import Key, ObjectState
from ..sql.text import identifier, qualified
from .contents import Contents
from .data_types import column_type
from .described import unique_keys
from .names import file_name
from .pyspark import CLASSES


def write(contents: Contents) -> None:
    for state, _ in contents.tables(typed=True):
        suite = {
            "name": state.name,
            "expectations": list(_expectations(contents, state)),
            **filled(notes=state.comment),
            "meta": {},
        }
        contents.output.write(f"{file_name(state.name)}.json", json_text(suite))
    contents.report.note("A suite holds no tags; comments are its notes")


def _expectations(contents: Contents, state: ObjectState) -> Iterator[dict[str, Any]]:
    def expect(type_: str, notes: str | None = None, **arguments: Any) -> dict[str, Any]:
        return {"type": type_, "kwargs": arguments, "meta": {}, **filled(notes=notes)}

    for column in state.columns.values():
        name, type_ = column.name, column_type(state, column, contents.report)
        yield expect("expect_column_to_exist", column.comment, column=name)
        if type_.name in CLASSES:
            # A Spark data source knows the class, and a Databricks SQL one the SQL name.
            names = [CLASSES[type_.name], type_.name.upper() if type_.members else type_.sql()]
            yield expect("expect_column_values_to_be_in_type_list", column=name, type_list=names)
        if not column.nullable:
            yield expect("expect_column_values_to_not_be_null", column=name)
    for key in unique_keys(state):
        if len(key.columns) == 1:
            yield expect("expect_column_values_to_be_unique", column=key.columns[0])
        else:
            yield expect("expect_compound_columns_to_be_unique", column_list=key.columns)
    for key in state.foreign_keys:
        notes = f"Every ({', '.join(key.columns)}) is found in {key.ref_table}."
        yield expect("unexpected_rows_expectation", notes, unexpected_rows_query=_orphans(key))


def _orphans(key: Key) -> str:
    children = [f"child.{identifier(name)}" for name in key.columns]
    parents = [f"parent.{identifier(name)}" for name in key.ref_columns]
    given = " AND ".join(f"{child} IS NOT NULL" for child in children)
    joined = " AND ".join(map(" = ".join, zip(parents, children, strict=True)))
    parent = qualified(key.ref_table or "")
    condition = f"{given} AND NOT EXISTS (SELECT 1 FROM {parent} AS parent WHERE {joined})"
    # Great Expectations fills in {batch} with str.format.
    condition = condition.replace("{", "{{").replace("}", "}}")
    return f"SELECT * FROM (SELECT * FROM {{batch}}) AS child WHERE {condition}"
