"""A target as the screen names it, and as a filter or a pattern of tables."""

from ...core.errors import LakevetError
from ...core.model.target import TABLE, Target
from ...core.review.query import quote

_TABLES_BELOW = {"catalog": ".*.*", "schema": ".*", TABLE: ""}


def with_type(target: Target, name: str) -> str:
    """A name alone stands for a table, or something in one."""
    return name if target.object == TABLE else f"{target.object.replace('_', ' ')} {name}"


def filter_on(target: Target) -> str:
    """For the rows on the target's object."""
    name = quote(target.name)
    return f"table:{name}" if target.object == TABLE else f"object:{target.object} name:{name}"


def filter_within(target: Target) -> str:
    """For the rows on the target's object, and on the objects that it holds."""
    if not _TABLES_BELOW.get(target.object):
        return filter_on(target)
    return f"name:{quote(target.name)},{quote(f'{target.name}.*')}"


def tables_in(target: Target) -> str:
    if target.object not in _TABLES_BELOW:
        raise LakevetError(f"A {target.object} holds no tables.")
    return target.name + _TABLES_BELOW[target.object]
