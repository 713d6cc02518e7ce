"""Whether SQL certainly only reads. Whatever is not known to be a read counts as a write."""

import logging
import re
from collections.abc import Callable
from functools import cache
from itertools import pairwise
from math import inf
from pathlib import Path

import sqlglot
from sqlglot import exp
from sqlglot.expressions.dml import DML

from ..errors import LakevetError
from .lexemes import Lexeme, lexemes
from .script import split_script

# sqlglot warns about syntax it does not know, and with no handler that lands on the screen.
logging.getLogger("sqlglot").addHandler(logging.NullHandler())

_QUERIES = (exp.Select, exp.SetOperation, exp.Subquery, exp.Values)
_SIDE_EFFECTS = (
    *(DML, exp.DDL, exp.Command, exp.Drop, exp.Alter),
    *(exp.Into, exp.Lock, exp.QueryTransform, exp.NextValueFor),
)
_BEFORE_A_BRACKET = frozenset(
    """all and as between by case cube distinct else except exists explain extended filter for
    formatted from group having ilike in intersect join lateral like limit minus not nulls of offset
    on or over partition pivot qualify query repeatable rlike rollup select sets table tablesample
    then union unpivot using values varchar when where""".split()  # noqa: SIM905
)
_SIGNS = frozenset("()[],.;:*+-/%=<>!|&^~")
# Where Spark reads other text than sqlglot does: it substitutes ${x}, carries a line comment past
# a backslash, and reads quotes and comments inside a hint.
_READ_DIFFERENTLY = re.compile(r"""\$\{|\{#|\\\r?\n|/\*\+(?:(?!\*/)[\s\S])*?(?:['"]|--|/\*)""")


def why_not_read_only(sql: str) -> str | None:
    """None for one query, SHOW, DESCRIBE or EXPLAIN. Otherwise a clause: `it is …`."""
    if _READ_DIFFERENTLY.search(sql):
        return "it has a ${variable}, a backslash that ends a line, or an unusual hint"
    if len(list(split_script(sql))) > 1:
        return "it has several statements"
    pieces = _significant(sql)
    if _only_tells(pieces):
        return _why_calls_may_write(pieces, set())
    trees = _parse(sql)
    if len(trees) != 1 or isinstance(trees[0], exp.Command):
        return "it cannot be parsed"
    [tree] = trees
    if not isinstance(tree, _QUERIES):
        return "it is not a query"
    if any(map(_has_side_effects, tree.walk())):
        return "a part of it is not a query"
    aliases = (alias.this for alias in tree.find_all(exp.TableAlias) if alias.this)
    return _why_calls_may_write(pieces, {alias.meta.get("start") for alias in aliases})


def is_understood(sql: str) -> bool:
    """Whether it parses whole, so that each of its words is a keyword or a name."""
    trees = [] if _READ_DIFFERENTLY.search(sql) else _parse(sql)
    # sqlglot takes a lone phrase for an expression, and forgives more than Spark does.
    if len(trees) != 1 or isinstance(trees[0], exp.Condition | exp.Alias):
        return False
    pieces = _significant(sql)
    stray = any(each.kind == "sign" and each.text not in _SIGNS for each in pieces)
    touching = any(
        one.start + len(one.text) == other.start
        and {one.kind, other.kind} in ({"string", "word"}, {"string", "number"})
        for one, other in pairwise(pieces)
    )
    return not (stray or touching or trees[0].find(exp.Command))


def condition(text: str) -> str:
    """What a person typed after WHERE, in brackets; refused unless it is one that only reads."""
    text = re.sub(r"^\s*where\b", "", text, flags=re.IGNORECASE).strip().rstrip(";")
    # Parsed alone, so that it cannot close the brackets and carry on with the statement.
    trees = _parse(text)
    if len(trees) != 1 or not isinstance(trees[0], exp.Condition | exp.Subquery):
        raise LakevetError("Write one condition, such as status = 'open' AND total > 100.")
    bracketed = f"(\n{text}\n)"
    if why := why_not_read_only(f"SELECT 1 WHERE {bracketed}"):
        raise LakevetError(f"A condition must certainly only read, but {why}.")
    return bracketed


def limited(sql: str) -> Callable[[str, int], str]:
    """For statements of the same form as this read: a way to make them give at most n rows."""
    if _only_tells(_significant(sql)):
        return lambda statement, rows: statement
    [tree] = _parse(sql)
    # A plain LIMIT keeps the query's order and its repeated column names for certain.
    ends_open = isinstance(tree, exp.Select | exp.SetOperation) and "|>" not in sql
    if ends_open and not (tree.args.get("limit") or tree.args.get("offset")):
        return lambda statement, rows: f"{statement} LIMIT {rows}"
    own = tree.args.get("limit")
    at_most = own.expression.to_py() if own and own.expression and own.expression.is_int else inf
    return lambda statement, rows: (
        statement if at_most <= rows else f"SELECT * FROM ({statement}) LIMIT {rows}"
    )


def _parse(sql: str) -> list[exp.Expr]:
    """Nothing, if it does not parse."""
    try:
        trees = sqlglot.parse(sql, "databricks")
    except Exception:  # on odd input it raises more than its own errors
        return []
    return [tree for tree in trees if tree and not isinstance(tree, exp.Semicolon)]


def _significant(sql: str) -> list[Lexeme]:
    return [piece for piece in lexemes(sql) if piece.kind not in ("space", "comment")]


def _only_tells(pieces: list[Lexeme]) -> bool:
    """These have many forms that sqlglot lacks, and none that runs what follows."""
    if len(pieces) < 2 or pieces[0].kind != "word":
        return False
    first, second = pieces[0].name, pieces[1].text.lower()
    if first in ("describe", "desc"):
        return second not in ("insert", "update", "delete", "merge")
    return first == "show" or (first == "explain" and second != "analyze")


def _has_side_effects(node: exp.Expr) -> bool:
    return isinstance(node, _SIDE_EFFECTS) or (
        isinstance(node, exp.CTE) and not isinstance(node.this, _QUERIES)
    )


def _why_calls_may_write(pieces: list[Lexeme], alias_starts: set[int | None]) -> str | None:
    """By the names as written: sqlglot's tree gives other dialects' functions the look of ours."""
    for place, (piece, following) in enumerate(pairwise(pieces)):
        named = piece.kind in ("word", "quoted", "number")
        if following.text != "(" or not named or piece.start in alias_starts:
            continue
        in_a_schema = place > 0 and pieces[place - 1].text == "."
        is_syntax = piece.kind == "word" and piece.name in _BEFORE_A_BRACKET
        if in_a_schema or not (is_syntax or piece.name in _harmless_functions()):
            if piece.name.startswith("ai_"):
                return "it calls an AI function, which sends values to a model"
            return f"it calls {piece.name}(), which is not a built-in function known only to read"
    return None


@cache
def _harmless_functions() -> frozenset[str]:
    lines = Path(__file__).with_name("functions.txt").read_text(encoding="utf-8").splitlines()
    return frozenset(name for line in lines if not line.startswith("#") for name in line.split())
