"""A Great Expectations suite for each table: its columns, their types, and its quality rules."""

from collections.abc import Iterator
from typing import Any

from ..documents import filled, json_text
from ..errors import LakevetError
from ..model.expectation import Expectation
from ..sql.expectations import breaches
from ..sql.text import qualified
from .contents import Contents
from .data_types import column_type
from .described import UNKNOWN_TYPE, Described
from .names import file_name
from .pyspark import CLASSES
from .quality import expectations_of

_BATCH = "\ud800"
"""No name holds half a surrogate pair."""


def write(contents: Contents) -> None:
    for table in contents.tables(typed=True):
        suite = {
            "name": table.state.name,
            "expectations": list(_expectations(contents, table)),
            **filled(notes=table.state.comment),
            "meta": {},
        }
        contents.output.write(f"{file_name(table.state.name)}.json", json_text(suite))
    contents.report.note("A suite holds no tags; comments are its notes")


def _expect(type_: str, notes: str | None = None, **arguments: Any) -> dict[str, Any]:
    return {"type": type_, "kwargs": filled(**arguments), "meta": {}, **filled(notes=notes)}


def _expectations(contents: Contents, table: Described) -> Iterator[dict[str, Any]]:
    state = table.state
    columns = state.columns.values()
    if columns and all(each.type != UNKNOWN_TYPE for each in columns):
        names = [each.name for each in columns]
        yield _expect("expect_table_columns_to_match_ordered_list", column_list=names)
    for column in columns:
        name, type_ = column.name, column_type(state, column, contents.report)
        yield _expect("expect_column_to_exist", column.comment, column=name)
        if type_.name in CLASSES:
            # A Spark data source knows the class, and a Databricks SQL one the SQL name.
            names = [CLASSES[type_.name], type_.name.upper() if type_.members else type_.sql()]
            yield _expect("expect_column_values_to_be_in_type_list", column=name, type_list=names)
    for rule in expectations_of(table, contents.report):
        try:
            yield _rule(rule)
        except LakevetError:
            contents.report.fall_short(
                "A key is left out, as Spark would substitute a name", state.name
            )


def _rule(rule: Expectation) -> dict[str, Any]:
    column, *others = rule.columns
    bounds = {"min_value": rule.low, "max_value": rule.high}
    match rule.sort:
        case "not_null":
            return _expect("expect_column_values_to_not_be_null", column=column)
        case "unique" if not others:
            return _expect("expect_column_values_to_be_unique", column=column)
        case "unique":
            return _expect(
                "expect_compound_columns_to_be_unique",
                column_list=list(rule.columns),
                ignore_row_if="any_value_is_missing",
            )
        case "one_of":
            values = list(rule.values)
            return _expect("expect_column_values_to_be_in_set", column=column, value_set=values)
        case "pattern":
            return _expect("expect_column_values_to_match_regex", column=column, regex=rule.pattern)
        case "length":
            return _expect(
                "expect_column_value_lengths_to_be_between", None, column=column, **bounds
            )
        case "range":
            bounds |= {"strict_min": True, "strict_max": True} if rule.strict else {}
            return _expect("expect_column_values_to_be_between", None, column=column, **bounds)
        case "ordering":
            return _expect(
                "expect_column_pair_values_a_to_be_greater_than_b",
                column_A=column,
                column_B=others[0],
                or_equal=not rule.strict,
                ignore_row_if="either_value_is_missing",
            )
        case "references":
            query = breaches(rule, f"(SELECT * FROM {_BATCH})", qualified(rule.ref_table))
            # Great Expectations fills in {batch} with str.format.
            query = query.replace("{", "{{").replace("}", "}}").replace(_BATCH, "{batch}")
            notes = f"Every ({', '.join(rule.columns)}) is found in {rule.ref_table}."
            return _expect("unexpected_rows_expectation", notes, unexpected_rows_query=query)
