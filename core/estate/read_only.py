"""Whether SQL certainly only reads. Whatever is not known to be a read counts as a write."""

import logging
import re
from collections.abc import Callable
from functools import cache
from math import inf
from pathlib import Path

import sqlglot
from sqlglot import exp
from sqlglot.expressions.dml import DML

from ..errors import LakevetError
from ..sql.script import split_script

# sqlglot warns about syntax it does not know, and with no handler that lands on the screen.
logging.getLogger("sqlglot").addHandler(logging.NullHandler())

_QUERIES = (exp.Select, exp.SetOperation, exp.Subquery, exp.Values)
_SIDE_EFFECTS = (
    *(DML, exp.DDL, exp.Command, exp.Drop, exp.Alter),
    *(exp.Into, exp.Lock, exp.QueryTransform, exp.NextValueFor),
)
# Where Spark reads other text than sqlglot does: it substitutes ${x}, carries a line comment past
# a backslash, and reads quotes and comments inside a hint.
_READ_DIFFERENTLY = re.compile(r"""\$\{|\{#|\\\r?\n|/\*\+(?:(?!\*/)[\s\S])*?(?:['"]|--|/\*)""")


def why_not_read_only(sql: str) -> str | None:
    """None for one query, or one DESCRIBE of a table. Otherwise a clause: `it is …`."""
    if _READ_DIFFERENTLY.search(sql):
        return "it has a ${variable}, a backslash that ends a line, or an unusual hint"
    if len(list(split_script(sql))) > 1:
        return "it has several statements"
    trees = _parse(sql)
    if len(trees) != 1 or isinstance(trees[0], exp.Command):
        return "it cannot be parsed"
    [tree] = trees
    describes = isinstance(tree, exp.Describe) and isinstance(tree.this, exp.Table)
    if not (describes or isinstance(tree, _QUERIES)):
        return "it is not a query"
    return next(filter(None, map(_why_not_harmless, tree.walk())), None)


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
    [tree] = _parse(sql)
    if isinstance(tree, exp.Describe):
        return lambda statement, rows: statement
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


def _why_not_harmless(node: exp.Expr) -> str | None:
    if isinstance(node, _SIDE_EFFECTS) or (
        isinstance(node, exp.CTE) and not isinstance(node.this, _QUERIES)
    ):
        return "a part of it is not a query"
    if not isinstance(node, exp.Func):
        return None
    unknown = isinstance(node, exp.Anonymous | exp.AnonymousAggFunc)
    if type(node).__name__.startswith("AI"):
        return "it calls an AI function, which sends values to a model"
    parent = node.parent
    in_a_schema = (isinstance(parent, exp.Dot) and node.arg_key == "expression") or (
        isinstance(parent, exp.Table) and node.arg_key == "this" and bool(parent.db)
    )
    if in_a_schema or (unknown and node.name.lower() not in _harmless_functions()):
        name = node.name if unknown else node.sql_name().lower()
        return f"it calls {name}(), which is not a built-in function known only to read"
    return None


@cache
def _harmless_functions() -> frozenset[str]:
    lines = Path(__file__).with_name("functions.txt").read_text(encoding="utf-8").splitlines()
    return frozenset(name for line in lines if not line.startswith("#") for name in line.split())
