"""A policy's condition on tags, such as `has_tag('pii') AND NOT has_tag_value('tier', 'open')`."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

import sqlglot
from sqlglot import exp
from sqlglot.errors import SqlglotError

Truth = bool | None
"""None where tags alone do not say, as for a condition on who is asking."""
_TOO_LONG = 20_000


def every(truths: Iterable[Truth]) -> Truth:
    found: Truth = True
    for truth in truths:
        if truth is False:
            return False
        found = found and truth
    return found


def any_of(truths: Iterable[Truth]) -> Truth:
    return _negated(every(map(_negated, truths)))


def _negated(truth: Truth) -> Truth:
    return None if truth is None else not truth


@lru_cache(maxsize=1024)
def _parsed(condition: str) -> exp.Expr | None:
    try:
        return sqlglot.parse_one(condition, "databricks") if len(condition) < _TOO_LONG else None
    except (SqlglotError, RecursionError):
        return None


def is_met(condition: str, tags: Mapping[str, str]) -> Truth:
    return _truth(_parsed(condition), tags)


def may_name(condition: str, key: str) -> bool:
    """Whether a tag with this key can make a difference to it."""
    tree = _parsed(condition)
    return tree is None or any(each.name == key for each in tree.find_all(exp.Literal))


def _truth(node: exp.Expr | None, tags: Mapping[str, str]) -> Truth:
    if isinstance(node, exp.Paren):
        return _truth(node.this, tags)
    if isinstance(node, exp.Not):
        return _negated(_truth(node.this, tags))
    if isinstance(node, exp.And | exp.Or):
        join = every if isinstance(node, exp.And) else any_of
        return join(_truth(each, tags) for each in node.flatten())
    if isinstance(node, exp.Boolean):
        return bool(node.this)
    if isinstance(node, exp.Anonymous) and all(each.is_string for each in node.expressions):
        # Older policies spell these hasTag and hasTagValue.
        match node.name.lower().replace("_", ""), [each.name for each in node.expressions]:
            case "hastag", [key]:
                return key in tags
            case "hastagvalue", [key, value]:
                return tags.get(key) == value
    return None
