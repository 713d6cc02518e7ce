"""Where is this value? The text is a bound parameter, and lakevet neither keeps nor repeats it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..errors import LakevetError
from ..model.live import ObjectState
from ..parallel import JOBS, in_parallel
from ..personal import columns_of_class
from ..progress import Progress, silent
from ..sql.text import identifier, qualified
from ..targets.read import COLUMNS, USUAL_PARTS
from ..targets.view_restrictions import restrictions_on
from ..warehouse.base import Refused, Unavailable, Warehouse, WarehouseError
from ..warehouse.describe import describe_table, fields_of
from ..workbench import Workbench
from .failure import Failure
from .selection import Selection, select_tables
from .template import string_columns
from .union import Union

MAX_TEXT_LENGTH = 10_000
COLUMNS_PER_QUERY = 200
_TEXT_TYPES = ("string", "varchar", "char", "variant")
_NESTED_TEXT = re.compile(rf"(struct|array|map)<.*\b({'|'.join(_TEXT_TYPES)})\b", re.S)
_CONTAINS, _EQUALS = "contains({}, lower(:text))", "{} = lower(:text)"
_ABOUT_NAMES = re.compile(r"PERMISSION|NOT_FOUND|UNRESOLVED_COLUMN")


class Hit(NamedTuple):
    table: str
    column: str
    rows: int
    """Those whose value contains the text, in any case."""
    exact: int
    """Those of them whose whole value it is."""


@dataclass
class Found:
    hits: list[Hit] = field(default_factory=list)
    tables: int = 0
    columns: int = 0
    """Like `tables`, how many were searched."""
    failures: list[Failure] = field(default_factory=list)
    """With those that a row filter or a mask let be searched only in part."""

    def union(self) -> Union:
        return Union(list(Hit._fields), list(self.hits))


class _Target(NamedTuple):
    table: str
    columns: list[str]
    has_nested: bool


def search(
    bench: Workbench,
    selection: Selection,
    text: str,
    class_: str | None = None,
    jobs: int = JOBS,
    progress: Progress = silent,
) -> Found:
    """In every column that holds text, or those whose name or sampled values are of `class_`."""
    if not text.strip() or len(text) > MAX_TEXT_LENGTH or re.search("[\0\ud800-\udfff]", text):
        raise LakevetError(f"Search for text of 1 to {MAX_TEXT_LENGTH:,} characters.")
    warehouse = bench.warehouse(progress)
    parts = (COLUMNS,) if class_ is None else USUAL_PARTS
    states, failures = select_tables(warehouse, selection, parts, progress)
    found = Found(failures=failures)
    if class_ is None:
        columns = {state.name: _text_columns(state) for state in states}
    else:
        columns, unscanned = columns_of_class(bench, class_, states, progress)
        found.failures += map(Failure._make, unscanned.items())
        columns = {table: names for table, names in columns.items() if table not in unscanned}
    targets = [
        _Target(state.name, names, any(_is_nested(state, name) for name in names))
        for state in states
        if (names := columns.get(state.name))
    ]

    def count(target: _Target) -> list[Hit] | Failure:
        try:
            return list(_count(warehouse, target, text))
        except Unavailable:
            raise
        except WarehouseError as error:
            return Failure(target.table, _without(text, error))

    for outcome in in_parallel(count, targets, jobs, "Searching", progress, warehouse.cancel):
        if isinstance(outcome, Failure):
            found.failures.append(outcome)
        else:
            found.hits += [hit for hit in outcome if hit.rows]
            found.tables += 1
            found.columns += len(outcome)
    failed = {failure.table for failure in found.failures}
    searched = [state for state in states if state.name not in failed]
    restrictions = restrictions_on(warehouse, searched, progress)
    for state in searched:
        # A mask can be why a column was not found to be of the class.
        names = [each.name for each in state.columns.values()] if class_ else columns[state.name]
        if names and (why := restrictions[state.name].hides(names)):
            text = f"Inconclusive: it {why}, so only what you can see was searched."
            found.failures.append(Failure(state.name, text))
    return found


def _is_nested(state: ObjectState, name: str) -> bool:
    column = state.column(name)
    return bool(column and _NESTED_TEXT.match(column.type))


def _text_columns(state: ObjectState) -> list[str]:
    plain = {each.name for each in string_columns(state)}
    return [
        each.name
        for each in state.columns.values()
        if each.name in plain or each.type == "variant" or _is_nested(state, each.name)
    ]


def _test(form: str, value: str, type_: dict[str, Any], depth: int = 0) -> str | None:
    """SQL for whether the value, or any text inside it, passes; None where there is no text."""
    kind = type_.get("name")
    if kind not in ("struct", "array", "map"):
        # A class's column can be a number, as a phone's may.
        is_text = depth == 0 or kind in _TEXT_TYPES
        return form.format(f"lower(cast({value} AS string))") if is_text else None
    tests, item = [], f"lakevet_item_{depth}"
    for inner in fields_of(type_):
        if kind == "struct":
            tests.append(_test(form, f"{value}.{identifier(inner.name)}", inner.type, depth + 1))
        elif passes := _test(form, item, inner.type, depth + 1):
            items = value if kind == "array" else f"map_{inner.name}s({value})"
            tests.append(f"size(filter({items}, {item} -> {passes})) > 0")
    return f"({' OR '.join(filter(None, tests))})" if any(tests) else None


def _count(warehouse: Warehouse, target: _Target, text: str) -> Iterator[Hit]:
    described = describe_table(warehouse, target.table).columns if target.has_nested else []
    types = {column.name.lower(): column.type for column in described}
    for start in range(0, len(target.columns), COLUMNS_PER_QUERY):
        columns = target.columns[start : start + COLUMNS_PER_QUERY]
        tests = (
            _test(form, f"searched.{identifier(name)}", types.get(name.lower(), {})) or "false"
            for name in columns
            for form in (_CONTAINS, _EQUALS)
        )
        counts = ", ".join(f"count_if({test})" for test in tests)
        sql = f"SELECT {counts} FROM {qualified(target.table)} AS searched"
        [row] = warehouse.query(sql, {"text": text}).rows
        for name, rows, exact in zip(columns, row[::2], row[1::2], strict=True):
            yield Hit(target.table, name, rows or 0, exact or 0)


def _without(text: str, error: WarehouseError) -> str:
    """A warehouse may quote a parameter, cut or escaped, so only errors about names pass."""
    if not isinstance(error, Refused):
        return "The query did not finish."
    kind = error.error_class or ""
    if _ABOUT_NAMES.search(kind) and text.lower() not in str(error).lower():
        return str(error)
    return f"[{kind or 'REFUSED'}] The warehouse's reason is left out, as it could quote the text."
