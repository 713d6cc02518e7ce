"""dbxmetagen's `metric_view_definitions`."""

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import pairwise
from typing import Any

from ....errors import LakevetError
from ....metric.definition import Definition, normalised
from ....model.source import Item, Skipped
from ....sql.lexemes import lexemes
from ..metrics import suggestion
from ..targets import Tables
from .base import DBXMETAGEN, Header, Layout, RowReader

_SUPERSEDED = Skipped("superseded metric view")
# A quote that JSON needs has one of its marks before it or after it.
_QUOTE = re.compile(
    r'\\.|(?:[{\[]|["\]}\del],|":)\s*"|"(?=\s*(?::\s*["\[{\dtfn-]|,\s*"|[}\]]))|(")'
)


def stored_json(text: str) -> tuple[Any, str]:
    """dbxmetagen's INSERT loses the backslash before each quote in a text."""
    with suppress(ValueError, RecursionError):
        return json.loads(text, strict=False), ""
    escaped = _QUOTE.sub(lambda found: '\\"' if found[1] else found[0], text)
    try:
        return json.loads(escaped, strict=False), "Its JSON had unescaped quotes, read as text."
    except (ValueError, RecursionError) as error:
        raise LakevetError("The row's json_definition is not valid JSON.") from error


def _nested(definition: Definition) -> Definition:
    """dbxmetagen stores a chain of joins side by side, and nests them only as it applies them."""
    joins: list[dict[str, Any]] = list(definition.get("joins") or ())
    for number, join in enumerate(joins):
        pieces = list(lexemes(join.get("on") or ""))
        named = {one.name for one, dot in pairwise(pieces) if dot.text == "."}
        parents = [each for each in joins[:number] if each["name"].lower() in named]
        if len(parents) == 1 and "source" not in named:
            parents[0]["joins"] = [*(parents[0].get("joins") or ()), join]
            definition["joins"] = [each for each in definition["joins"] if each is not join]
    return definition


def _definitions(header: Header, tables: Tables) -> RowReader:
    pick = header.pick(
        *("metricviewname", "sourcetable", "jsondefinition", "status"),
        *("deployedcatalog", "deployedschema"),
    )

    def read(cells: list[str]) -> Iterable[Item]:
        name, source, text, status, *place, _ = (
            "" if cell == "null" else cell.strip() for cell in pick(cells)
        )
        if status.lower() == "superseded":
            return (_SUPERSEDED,)
        value, remark = stored_json(text)
        if not isinstance(value, dict):
            raise LakevetError("The row's json_definition is not a metric view's definition.")
        own_name = value.pop("name", "")
        if not (name := name or str(own_name or "")):
            raise LakevetError("The row has no metric_view_name.")
        if all(place) and "." not in name:
            name = ".".join([*place, name])
        definition = _nested(normalised({"source": source} | value))
        evidence = f"dbxmetagen's status: {status}. {remark}".strip() if status else remark
        return (suggestion(name, definition, tables, evidence),)

    return read


METRIC_VIEWS = Layout(
    DBXMETAGEN, lambda header: header.has("metricviewname", "jsondefinition"), _definitions
)
