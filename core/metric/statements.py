"""The statements that make and change a metric view, written and read."""

import json
import re
from typing import NamedTuple

from ..errors import LakevetError
from ..sql.lexemes import lexemes
from ..sql.text import qualified
from .definition import Definition

# `$$` would end the body and `${x}` be substituted. The rest is what YAML refuses or takes for a
# line break, and what hides or reorders text.
_ESCAPED = re.compile("[$\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ufeff\ufffe\uffff]")
_BARE_VERSION = re.compile(r'^\{"version": "(\d+\.\d+)"')
_HEAD = re.compile(r"(create (or replace )?view (if not exists )?|alter view )")
_UP_TO_BODY = re.compile(
    r"(?:CREATE\s+(?:OR\s+REPLACE\s+)?|ALTER\s+)VIEW\s"
    r"""(?:--[^\n]*+|[^;$'"`]|'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+"|`[^`]*+`)*+(\$[A-Za-z_]*\$)""",
    re.IGNORECASE,
)


def body(definition: Definition) -> str:
    """On one line. JSON is YAML too, and keeps every text in double quotes, which take escapes."""
    text = _BARE_VERSION.sub(r'{"version": \1', json.dumps(definition, ensure_ascii=False))
    escaped = _ESCAPED.sub(lambda found: f"\\u{ord(found[0]):04X}", text)
    return f"$$ {escaped} $$"  # without the space, it would start a ${variable}


def create(name: str, definition: Definition) -> str:
    """Never OR REPLACE, which would take the place of anything with this name."""
    return f"CREATE VIEW {qualified(name)} WITH METRICS LANGUAGE YAML AS {body(definition)}"


def alter(name: str, definition: Definition) -> str:
    """ALTER keeps the view's grants, which REPLACE drops."""
    return f"ALTER VIEW {qualified(name)} AS {body(definition)}"


def drop(name: str) -> str:
    return f"DROP VIEW {qualified(name)}"


class Defining(NamedTuple):
    verb: str
    """`create`, `create or replace`, `create if not exists` or `alter`."""
    name: list[str]
    yaml: str
    comments: dict[str | None, str]
    """Those outside the YAML, by lowercase column. None is the view's own."""


def end_of_defining(script: str, start: int) -> int | None:
    """Where the statement ends, if it gives a view a body in dollar quotes."""
    if not (head := _UP_TO_BODY.match(script, start)):
        return None
    end = script.find(head[1], head.end())
    return len(script) if end < 0 else end + len(head[1])


def read_defining(sql: str) -> Defining | None:
    """None for a statement that does not define a metric view."""
    if "$" not in sql:
        return None
    pieces = [each for each in lexemes(sql) if each.kind not in ("space", "comment")]
    while pieces and pieces[-1].text == ";":
        pieces.pop()
    words = " ".join(each.name if each.kind == "word" else "?" for each in pieces)
    if not (head := _HEAD.match(words)):
        return None
    verb, last = " ".join(head[0].replace("view", "").split()), pieces[-1]
    has_body = last.kind == "string" and last.text[0] == "$" and words.endswith(" as ?")
    if not (has_body if verb == "alter" else " with metrics " in words):
        return None
    tag = last.text[: last.text.find("$", 1) + 1]
    if not (has_body and last.text[len(tag) :].endswith(tag)):
        raise LakevetError("A metric view's statement ends in AS $$…$$, with no $$ inside.")
    from ..sql.tokens import Tokens

    tokens = Tokens(sql[pieces[len(head[0].split())].start : pieces[-2].start])
    name, comments = tokens.name(), {}
    while tokens.take("(", ","):
        column = tokens.name()[0].lower()
        if tokens.take("COMMENT"):
            comments[column] = tokens.string()
        tokens.take(")")
    while not tokens.exhausted:
        if tokens.take("COMMENT"):
            comments[None] = tokens.string()
        elif not tokens.take("WITH METRICS", "LANGUAGE YAML"):
            raise tokens.unexpected("WITH METRICS, LANGUAGE YAML, COMMENT or AS")
    return Defining(verb, name, last.text[len(tag) : -len(tag)], comments)
