"""Translating each form of query once.

A scan asks the same of every table and column, and sqlglot takes longer over a query than DuckDB.
So the names in backticks are taken out, and each item of a select list is a form of its own.
`translate` still does all the translating; whatever is unusual goes to it whole.
"""

import re
import secrets
from functools import cache
from typing import NamedTuple

import sqlglot
from sqlglot import exp

from .quoting import quoted
from .schema import SIDE_SCHEMA
from .session import Session
from .translate import markers_in, translate

_MOST_FORMS = 2_000
_LONGEST_KEPT = 20_000
_DEEPEST = 10
_SLOT = f"Slot{secrets.token_hex(6)}_"
"""No text in a query can be taken for it."""
_FILLED = re.compile(f'"{_SLOT}([0-9]+)"')

_STRING = r"'(?:[^'\\]++|\\.)*+'"
_NAME = r"`(?:[^`]++|``)++`"
_BRACKETS = "(?!)"
for _ in range(_DEEPEST):
    _BRACKETS = rf"\((?:[^()'`]++|{_STRING}|{_NAME}|{_BRACKETS})*+\)"
_VALUE = rf"(?:count|sum|min|max|CAST|try_cast|left|nullif){_BRACKETS}|{_NAME}|[a-z_]\w*+"
_ITEM = rf"(?as)({_VALUE})(?: AS ([a-z_]\w*+))?"
_ITEMS = rf"(?!,)(?:(?:, )?(?:{_VALUE})(?: AS [a-z_]\w*+)?(?=, | FROM |\)))++"
_PART = (
    rf"(?as){_STRING}|(?P<name>{_NAME})"
    r"""|(?P<unusual>["$;{#`']|[^\0-\x7f]|--|/\*|->|\w')"""
    rf"|(?P<opening>\bSELECT |\bxxhash64\()(?P<items>{_ITEMS})"
)
_compiled = cache(re.compile)
"""Only when they are needed, as they are long."""
_PLAIN_NAME = re.compile(r"[ -\[\]-~]+")
_LOOKED_UP = re.compile(rf"information_schema|_lineage|\b{SIDE_SCHEMA}\b|\bmeasure\b")
"""The translation of these depends on what the catalog holds."""
_BINDS_NAMES = (exp.UDTF, exp.Pivot, exp.With)
_REACHES_OUT = (*_BINDS_NAMES, exp.Select, exp.Window, exp.Placeholder)


class Translated(NamedTuple):
    sql: str
    markers: set[str]


class _Form(NamedTuple):
    parts: list[str]
    """Text, and between each two the number of a slot."""
    markers: set[str]


class _Unusual(Exception):
    pass


def by_form(sql: str, session: Session) -> Translated | None:
    """What `translate` would make of a SELECT; None if it has to be asked."""
    try:
        return None if _LOOKED_UP.search(sql.lower()) else _translated(sql, session, False)
    except _Unusual:
        return None


def _translated(sql: str, session: Session, is_item: bool) -> Translated:
    fillings: list[str] = []

    def slot(filling: str) -> str:
        fillings.append(filling)
        return f"`{_SLOT}{len(fillings) - 1}`"

    def take_out(part: re.Match[str]) -> str:
        if part.lastgroup == "name":
            name = part[0][1:-1].replace("``", "`")
            if not _PLAIN_NAME.fullmatch(name) or sql.startswith("(", part.end()):
                raise _Unusual
            return part[0] if name.lower() in session.databases else slot(quoted(name))
        if part.lastgroup == "items":
            listed = _compiled(_ITEM).findall(part["items"])
            items = (_item(value, alias, session) for value, alias in listed)
            return part["opening"] + slot(", ".join(items))
        if part.lastgroup == "unusual":
            raise _Unusual
        return part[0]

    key = _compiled(_PART).sub(take_out, sql), is_item
    form: _Form | None = session.forms[key] if key in session.forms else _learn(key, session)
    if form is None:
        raise _Unusual
    parts = form.parts[:]
    parts[1::2] = [fillings[int(number)] for number in parts[1::2]]
    return Translated("".join(parts), form.markers)


def _item(value: str, alias: str, session: Session) -> str:
    sql = _translated(value, session, True).sql
    return f"{sql} AS {quoted(alias)}" if alias else sql


def _learn(key: tuple[str, bool], session: Session) -> _Form | None:
    try:
        form = _form(*key, session)
    except Exception:  # which the query as it was written will raise again, with its own names
        form = None
    if len(session.forms) >= _MOST_FORMS:
        session.forms.clear()
    if len(key[0]) <= _LONGEST_KEPT:
        session.forms[key] = form
    return form


def _form(sql: str, is_item: bool, session: Session) -> _Form | None:
    tree = sqlglot.parse_one(f"SELECT {sql}" if is_item else sql, "databricks")
    if is_item:
        is_barred = tree.expressions[0].find(*_REACHES_OUT) is not None
    else:
        is_barred = any(type(each) is not exp.Stack for each in tree.find_all(*_BINDS_NAMES))
    if is_barred or not isinstance(tree, exp.Query):
        return None
    markers, native = markers_in(tree, sql), translate(tree, session)
    parts = _FILLED.split(native.removeprefix("SELECT ") if is_item else native)
    # A name can also become a string or a keyword, as in struct(`a`).
    return None if _SLOT.lower() in "".join(parts[::2]).lower() else _Form(parts, markers)
