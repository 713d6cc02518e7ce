"""The only places where text becomes a SQL literal, or a name an identifier."""

import re
from functools import lru_cache

from ..errors import LakevetError

# Spark substitutes ${x} inside literals, and notebooks $x. Controls, line separators and bidi
# marks are spelled out so that a statement is one line and shows what it holds.
_NEEDS_ESCAPE = re.compile(
    r"[\\'$\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ufeff]"
)
_VARIABLE = re.compile(r"\{|[^\W\d]")
# Never '' for an apostrophe: Spark reads that as two adjacent literals and drops it.
_SHORT_ESCAPES = {"\\": "\\\\", "'": "\\'", "\n": "\\n", "\r": "\\r", "\t": "\\t"}

ESCAPE = re.compile(r"`(?:[^`]|``)*`|(?P<escape>\\u[0-9A-F]{4}|\\.)")
"""Finds the escapes in a rendered statement, as its `escape` group; identifiers have none."""


def literal(text: str) -> str:
    return f"'{_NEEDS_ESCAPE.sub(_escape, text)}'"


def _escape(match: re.Match[str]) -> str:
    char = match[0]
    if char == "$" and not _VARIABLE.match(match.string, match.end()):
        return char
    return _SHORT_ESCAPES.get(char) or f"\\u{ord(char):04X}"


def identifier_problem(name: str) -> str | None:
    if not name:
        return "A name cannot be empty."
    if "${" in name:
        return f"The name {name!r} holds ${{, which Spark would substitute even in backticks."
    return None


def identifier(name: str) -> str:
    if problem := identifier_problem(name):
        raise LakevetError(problem)
    return f"`{name.replace('`', '``')}`"


@lru_cache(maxsize=256)
def qualified(name: str) -> str:
    """A dotted catalog, schema or table name, each part quoted."""
    return ".".join(map(identifier, name.split(".")))


def identifiers(names: list[str]) -> str:
    return ", ".join(map(identifier, names))


@lru_cache(maxsize=4096)
def column_path(column: str, field: tuple[str, ...] = ()) -> str:
    """A column, or a field inside it, each step quoted."""
    return ".".join(map(identifier, (column, *field)))


def lossy(comment: str) -> str:
    """A comment as dbxmetagen writes it in its `ddl` column. lakevet never sends this form."""
    return comment.replace('""', "'").replace('"', "'")
