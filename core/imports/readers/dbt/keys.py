"""Primary and foreign keys, in each of the ways that dbt and its packages write them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ....errors import LakevetError
from ..documents import Entry

_NAMES = r"\(((?:`[^`]*`|[^()`])*)\)"
_PRIMARY = re.compile(rf"\bprimary\s+key\s*(?:{_NAMES})?", re.IGNORECASE)
_FOREIGN = re.compile(
    rf"\s*(?:constraint\s+\S+\s+)?(?:foreign\s+key\s*)?(?:{_NAMES}\s*)?(?:references\s+)?"
    rf"((?:\{{\{{.*?\}}\}}|(?:ref|source)\([^()]*\)|`[^`]*`|[^\s(`{{])++)\s*(?:{_NAMES})?",
    re.IGNORECASE,
)


class Key(NamedTuple):
    columns: list[str]
    to: str | None = None
    """None for a primary key."""
    to_columns: tuple[str, ...] = ()


def keys_in(part: Entry, column: str | None) -> Iterator[Key | str | LakevetError]:
    """A text names a test or a constraint that is no key."""
    own = [column] if column else []
    for test in (*part.texts("tests"), *part.texts("data_tests")):
        if test == "dbt_constraints.primary_key":
            yield Key(own)
        elif test == "unique":
            yield "unique tests"
    for test in (*part.entries("tests"), *part.entries("data_tests")):
        yield from _of_test(test, own)
    for rule in part.entries("constraints"):
        yield _of_constraint(rule, rule.texts("columns") or own)


def _of_test(test: Entry, own: list[str]) -> Iterator[Key | str]:
    name = test.text("test_name") or next(iter(test), "")
    outer = test if "test_name" in test else test.entry(name)
    given = Entry(outer | outer.entry("arguments"))

    def listed(key: str) -> list[str]:
        return given.texts(f"{key}s") or given.texts(key)

    if (outer.entry("config").text("enabled") or outer.text("enabled")).lower() == "false":
        return
    if name in ("relationships", "dbt.relationships"):
        yield Key(own or listed("column_name"), given.text("to"), tuple(given.texts("field")))
    elif name == "dbt_constraints.primary_key":
        yield Key(listed("column_name") or own)
    elif name == "dbt_constraints.foreign_key":
        columns = listed("fk_column_name") or listed("column_name") or own
        yield Key(columns, given.text("pk_table_name"), tuple(listed("pk_column_name")))
    elif re.search("unique|relationship|_key", name):
        yield f"{name[:60]} tests"


def _of_constraint(rule: Entry, columns: list[str]) -> Key | str | LakevetError:
    type_, expression = rule.text("type"), rule.text("expression")
    if type_ == "primary_key":
        return Key(columns)
    if type_ == "foreign_key" and rule.text("to"):
        return Key(columns, rule.text("to"), tuple(rule.texts("to_columns")))
    if type_ == "custom" and (found := _PRIMARY.search(expression)):
        return Key(_split(found[1]) or columns)
    if type_ == "foreign_key" or (type_ == "custom" and "references" in expression.lower().split()):
        if not (found := _FOREIGN.match(expression)):
            return LakevetError("A foreign key needs its parent, in `to` or in `expression`.")
        return Key(_split(found[1]) or columns, found[2], tuple(_split(found[3])))
    return f"{type_[:60] or 'untyped'} constraints"


def _split(names: str | None) -> list[str]:
    return [name.strip() for name in re.findall(r"(?:`[^`]*`|[^,`])+", names or "")]
