"""SQL for whether a row holds the text, which is always the bound parameter `:text`."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from ..model.live import ObjectState
from ..sql.text import identifier, qualified
from ..warehouse.base import Warehouse
from ..warehouse.describe import describe_table, fields_of
from .template import string_columns

_SQUEEZED = r"regexp_replace(lower({}), '[\\s\\pZ]', '')"

# Bytes are compared, as a collation can make = ignore case, accents or trailing spaces.
# The = lets the warehouse skip files.
EXACT = "({0} = :text AND hex({0}) = hex(:text))"
NEAR = f"{_SQUEEZED} = {_SQUEEZED.format(':text')}"
"""The whole value, but for case and white space. An exact match passes too."""
ANY_CASE = "lower({}) = lower(:text)"
WITHIN = "contains(lower({}), lower(:text))"

_NESTING = ("struct", "array", "map")
_TEXT_TYPES = ("string", "varchar", "char", "variant")
_NESTED_TEXT = re.compile(rf"(struct|array|map)<.*\b({'|'.join(_TEXT_TYPES)})\b", re.S)


def text_columns(state: ObjectState) -> list[str]:
    plain = {each.name for each in string_columns(state)}
    return [
        each.name
        for each in state.columns.values()
        if each.name in plain or each.type == "variant" or _is_nested(state, each.name)
    ]


def _is_nested(state: ObjectState, name: str) -> bool:
    column = state.column(name)
    return bool(column and _NESTED_TEXT.match(column.type))


class Searched(NamedTuple):
    """A table's columns to look in."""

    state: ObjectState
    types: dict[str, dict[str, Any]]
    """By column, as stored. Only a table with nested text has its types described."""

    @classmethod
    def of(cls, warehouse: Warehouse, state: ObjectState, columns: list[str]) -> "Searched":
        has_nested = any(_is_nested(state, name) for name in columns)
        described = describe_table(warehouse, state.name).columns if has_nested else []
        types = {column.name.lower(): column.type for column in described}
        return cls(state, {name: types.get(name.lower(), {}) for name in columns})

    @property
    def source(self) -> str:
        return f"{qualified(self.state.name)} AS searched"

    def column(self, name: str, *forms: str) -> str:
        value = f"searched.{identifier(name)}"
        return _either([_test(form, value, self.types[name]) or "false" for form in forms])

    def row(self, *forms: str) -> str:
        return _either([self.column(name, *forms) for name in self.types])

    @property
    def plain_columns(self) -> list[str]:
        return [name for name, type_ in self.types.items() if type_.get("name") not in _NESTING]

    def places(self, plain: Sequence[str], *forms: str) -> str:
        """A query for where among these columns some value passes. Each form stands in it once."""
        pairs = (f"{n}, cast({identifier(name)} AS string)" for n, name in enumerate(plain))
        return (
            f"SELECT DISTINCT place FROM (SELECT stack({len(plain)}, {', '.join(pairs)}) "
            f"AS (place, raw) FROM {self.source}) AS stacked "
            f"WHERE {_either([form.format('raw') for form in forms])}"
        )


def _either(tests: Sequence[str]) -> str:
    """Balanced, since parsers recurse once for each link of a chain."""
    if len(tests) < 2:
        return tests[0] if tests else "false"
    half = len(tests) // 2
    return f"({_either(tests[:half])} OR {_either(tests[half:])})"


def _test(form: str, value: str, type_: dict[str, Any], depth: int = 0) -> str | None:
    """SQL for whether the value, or any text inside it, passes; None where there is no text."""
    kind = type_.get("name")
    if kind not in _NESTING:
        # A class's column can be a number, as a phone's may.
        is_text = depth == 0 or kind in _TEXT_TYPES
        return form.format(f"cast({value} AS string)") if is_text else None
    tests, item = [], f"lakevet_item_{depth}"
    for inner in fields_of(type_):
        if kind == "struct":
            tests.append(_test(form, f"{value}.{identifier(inner.name)}", inner.type, depth + 1))
        elif passes := _test(form, item, inner.type, depth + 1):
            items = value if kind == "array" else f"map_{inner.name}s({value})"
            tests.append(f"size(filter({items}, {item} -> {passes})) > 0")
    return _either(list(filter(None, tests))) if any(tests) else None
