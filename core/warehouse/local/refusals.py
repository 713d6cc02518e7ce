"""Saying no in Unity Catalog's words."""

import duckdb

from ..base import Refused

_CLASSES = {
    "Table with name": "TABLE_OR_VIEW_NOT_FOUND",
    "Schema with name": "SCHEMA_NOT_FOUND",
    "Function with name": "UNRESOLVED_ROUTINE",
    "Referenced column": "UNRESOLVED_COLUMN",
    "does not have a column": "UNRESOLVED_COLUMN",
    "Parser Error": "PARSE_SYNTAX_ERROR",
    "Permission Error": "INSUFFICIENT_PERMISSIONS",
    "NOT NULL constraint": "DELTA_NOT_NULL_CONSTRAINT_VIOLATED",
}


def refusal(error_class: str, message: str) -> Refused:
    return Refused(f"[{error_class}] {message}", error_class)


def no_such_table(name: str) -> Refused:
    return refusal("TABLE_OR_VIEW_NOT_FOUND", f"The table or view {name} cannot be found.")


def unsupported(what: str) -> Refused:
    return refusal("UNSUPPORTED_FEATURE", f"The local warehouse does not run {what}.")


def is_breakdown(error: duckdb.Error) -> bool:
    """Whether the file failed, as on a full disk, and not just the statement."""
    unwritten = isinstance(error, duckdb.TransactionException) and "Could not " in str(error)
    return unwritten or isinstance(error, duckdb.FatalException | duckdb.IOException)


def from_duckdb(error: duckdb.Error) -> Refused:
    if isinstance(error, duckdb.ConversionException):
        # DuckDB's message quotes the row's value, and errors are stored in reviews.
        return refusal("CAST_INVALID_INPUT", "A value cannot be cast to the type asked for.")
    message = str(error).partition("\n")[0]
    known = (name for words, name in _CLASSES.items() if words in message)
    return refusal(next(known, "DUCKDB_ERROR"), message)
