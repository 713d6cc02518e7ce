"""A mask's arguments, and whether a function can mask a column."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from .live import ObjectState

Argument = str | dict[str, str]
"""A column's name, or `{"constant": "'EU'"}` with the constant in SQL."""

_STRING = r"'(?:[^'\\$\x00-\x1f]|\\[^$\x00-\x1f]|\$(?!\{))*'"
_CONSTANT = rf"{_STRING}|-?[0-9]+(?:\.[0-9]+)?|(?i:true|false|null)"
_PIECE = rf"\s*(?:{_STRING}|`(?:[^`]|``)*`)\s*(?=,|\Z)|[^,]*"
_INTEGERS = ("tinyint", "smallint", "int", "bigint")
TYPE_SYNONYMS = {"byte": "tinyint", "short": "smallint", "integer": "int", "long": "bigint"}


def is_constant(sql: str) -> bool:
    return re.fullmatch(_CONSTANT, sql) is not None


def call_in(record: Mapping[str, Any], prefix: str, state: ObjectState) -> dict[str, Any]:
    """The function and arguments in a row of `column_masks` (`mask`) or `row_filters` (`filter`).

    The documentation has the name in three columns and `..._col_usage`. dbt-databricks reads the
    name from one, and the arguments from `using_columns` or `target_columns`.
    """
    parts = (record.get(f"{prefix}_{part}") for part in ("catalog", "schema", "name"))
    call: dict[str, Any] = {"function": ".".join(filter(None, parts)).replace("`", "").lower()}
    listed = map(record.get, (f"{prefix}_col_usage", "using_columns", "target_columns"))
    using = arguments_in(next(filter(None, listed), None), state)
    return call | {"using": using} if using else call


def arguments_in(usage: str | None, state: ObjectState) -> list[Argument]:
    """From the list that the catalog keeps, in which a name with a comma need not be quoted."""
    pieces, found = list(_pieces(usage or "")), []
    while pieces:
        for count in range(1, len(pieces) + 1):
            text = ",".join(pieces[:count]).strip()
            bare = text[1:-1].replace("``", "`") if text[:1] == text[-1:] == "`" else text
            if column := state.column(text) or state.column(bare):
                found.append(column.name)
                break
        else:
            count = 1
            found.append({"constant": pieces[0].strip()})
        del pieces[:count]
    return found


def _pieces(usage: str) -> Iterator[str]:
    start, piece = 0, re.compile(_PIECE)
    while usage[start:].strip() and (match := piece.match(usage, start)):
        yield match[0]
        start = match.end() + 1


def plain_type(type_: str) -> str:
    """One spelling for each type that a function can be declared with."""
    type_ = re.sub(r"\b(?:var)?char\(\d+\)", "string", type_.lower())
    type_ = re.sub(r" collate \w+| not null|[ `]", "", type_)
    return TYPE_SYNONYMS.get(type_, type_)


class Function(NamedTuple):
    name: str
    parameters: list[str]
    returns: str

    def misfit(self, types: list[str]) -> str | None:
        """Why it cannot mask a column of the first type, given arguments of the others.

        Databricks takes whatever can be cast, and a cast such as `***` to a date then fails every
        query. So only casts that cannot fail pass. An empty type is a constant's.
        """
        if len(self.parameters) != len(types):
            return (
                f"{self.name} takes {len(self.parameters)} arguments, and would get {len(types)}."
            )
        for given, taken in zip(types, self.parameters, strict=True):
            if given and not _casts(given, taken):
                return f"{self.name} takes {taken.upper()}, not {given.upper()}."
        # A wider integer than the column's comes back as the value that went in, or a stand-in.
        are_integers = {plain_type(self.returns), plain_type(types[0])} <= set(_INTEGERS)
        if not (are_integers or _casts(self.returns, types[0])):
            return f"{self.name} returns {self.returns.upper()}, not {types[0].upper()}."
        return None


def _casts(source: str, to: str) -> bool:
    source, to = plain_type(source), plain_type(to)
    if source in _INTEGERS and to in _INTEGERS:
        return _INTEGERS.index(source) <= _INTEGERS.index(to)
    return source == to or (to == "string" and "<" not in source and source != "table")
