"""What a document's SQL reads. This loads sqlglot, so it is imported on first use."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from sqlglot import exp

from ..sql.lexemes import lexemes
from ..sql.lineage import parse_view
from ..sql.text import identifier
from .common import Sql

_PART = r"(?:`(?:[^`]|``)+`|\w+)"
_FULL_NAME = re.compile(rf"(?<![\w.`]){_PART}\.{_PART}\.{_PART}")


class Reads(NamedTuple):
    tables: frozenset[str]
    words: frozenset[str] | None
    """In lowercase, all that may name a column. None if it takes every column."""
    has_measures: bool


def words_in(sql: str) -> frozenset[str]:
    return frozenset(each.name.lower() for each in lexemes(sql) if each.kind in ("word", "quoted"))


@lru_cache(maxsize=1024)
def reads(sql: Sql) -> Reads:
    text = runnable(sql)
    has_measures = re.search(r"(?i)\bmeasure\s*\(", text) is not None
    if not (query := parse_view(text, None)):
        return Reads(frozenset(map(_stored, _FULL_NAME.findall(text))), None, has_measures)
    stars = (star for star in query.tree.find_all(exp.Star))
    takes_all = any(not isinstance(star.parent, exp.Count) for star in stars)
    return Reads(query.tables, None if takes_all else words_in(text), has_measures)


def runnable(sql: Sql) -> str:
    """With null for each parameter, full names, and no semicolon or comment at its end."""
    pieces, texts = list(lexemes(sql.text)), []
    while pieces and (pieces[-1].kind in ("space", "comment") or pieces[-1].text == ";"):
        pieces.pop()
    wanted = {name.lower() for name in sql.parameters}
    for piece in pieces:
        is_name = piece.kind in ("word", "quoted") and piece.name.lower() in wanted
        if is_name and texts[-1:] == [":"] and texts[-2:-1] != [":"]:
            texts[-1] = "NULL"
        else:
            texts.append(piece.text)
    text = "".join(texts)
    if sql.namespace and (query := parse_view(text, None)) and query.has_short_names:
        return (parse_view(text, sql.namespace) or query).tree.sql("databricks")
    return text


def _stored(name: str) -> str:
    return name.replace("`", "").lower()


def renamed_in(sql: str, rename: Callable[[str], str]) -> str:
    """With each full name mapped, outside strings and comments."""
    pieces = lexemes(sql)
    code = "".join(" " * len(p.text) if p.kind in ("string", "comment") else p.text for p in pieces)
    for found in reversed(list(_FULL_NAME.finditer(code))):
        if (new := rename(old := _stored(found[0]))) != old:
            parts = (part if part.isidentifier() else identifier(part) for part in new.split("."))
            sql = f"{sql[: found.start()]}{'.'.join(parts)}{sql[found.end() :]}"
    return sql
