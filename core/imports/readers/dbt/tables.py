"""A table as dbt knows it, whether from a schema file or a manifest."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from ....errors import LakevetError
from ..documents import Entry
from .config import Config

_CALL = re.compile(r"\b(ref|source)\s*\(([^()]*)\)")
_ARGUMENT = re.compile(r"\s*(?:(\w+)\s*=\s*)?(?:'([^']*)'|\"([^\"]*)\"|([\d.]+))\s*")


@dataclass
class Table:
    label: str
    """Its name in dbt."""
    parts: Callable[[], tuple[str, str, str]]
    """Gives its name, schema and catalog, or raises why they are not known."""
    entry: Entry
    config: Config
    columns: list[Entry] = field(default_factory=list)
    skipped: str | None = None
    """Why dbt makes no table of it."""


class Reference(NamedTuple):
    """`ref('orders', v=2)` or `source('shop', 'orders')`."""

    function: str
    scope: str | None
    """The package, or the source."""
    name: str
    version: str | None


def reference_in(text: str) -> Reference | None:
    if not (call := _CALL.search(text)):
        return None
    names, version = [], None
    for part in filter(str.strip, call[2].split(",")):
        if not (argument := _ARGUMENT.fullmatch(part)):
            raise LakevetError(f"Only dbt can tell what {text[:200]!r} refers to.")
        value = argument[2] or argument[3] or argument[4] or ""
        if argument[1] in ("v", "version"):
            version = value
        else:
            names.append(value)
    if len(names) != 2 and (call[1], len(names)) != ("ref", 1):
        raise LakevetError(f"{text[:200]!r} does not name one table.")
    return Reference(call[1], names[0] if len(names) == 2 else None, names[-1], version)
