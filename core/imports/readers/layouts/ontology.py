"""dbxmetagen's `ontology_entities` and `ontology_column_properties`."""

import re
from collections.abc import Iterable

from ....errors import LakevetError
from ....kinds.entity import LINK_TAG, ROLE_TAG, TYPE_TAG, EntityKind
from ....model.source import Item, Skipped
from ....model.suggestion import Suggestion
from ....model.target import Target
from ..cells import confidence
from ..targets import Tables
from .base import DBXMETAGEN, EMPTY, Header, Layout, RowReader

ONLY_MENTIONED = Skipped("the entity is not the table's own")
_NAME = re.compile(r"""[^\s,\[\]'"]+""")
"""In an array as JSON, Python or Spark prints one. No table's name holds a space."""


def _said(cell: str) -> str:
    return "" if cell.strip() in ("null", "None") else cell.strip()


def _entities(header: Header, tables: Tables) -> RowReader:
    pick = header.pick("entitytype", "sourcetables", "entityrole", "attributes", "confidence")

    def read(cells: list[str]) -> Iterable[Item]:
        type_, sources, role, attributes, score, _ = map(_said, pick(cells))
        if not type_:
            return (EMPTY,)
        if role.lower() not in ("", "primary") or re.search(r"granularity\W+column", attributes):
            return (ONLY_MENTIONED,)
        if not (names := _NAME.findall(sources)):
            raise LakevetError("source_tables names no table.")
        return [
            Suggestion(EntityKind.name, Target(table), {TYPE_TAG: type_}, confidence(score))
            for table in map(tables.named, names)
        ]

    return read


def _properties(header: Header, tables: Tables) -> RowReader:
    pick = header.pick("tablename", "columnname", "propertyrole", "linkedentitytype", "confidence")

    def read(cells: list[str]) -> Iterable[Item]:
        name, column, role, linked, score, _ = pick(cells)
        if not column.strip():
            raise LakevetError("The row is about a column, but column_name is empty.")
        tags = {key: _said(text) for key, text in ((ROLE_TAG, role), (LINK_TAG, linked))}
        if not (value := {key: text for key, text in tags.items() if text}):
            return (EMPTY,)
        table = tables.named(name)
        target = Target(table, tables.column(table, column))
        return (Suggestion(EntityKind.name, target, value, confidence(score)),)

    return read


ENTITIES = Layout(DBXMETAGEN, lambda header: header.has("entitytype", "sourcetables"), _entities)
COLUMN_PROPERTIES = Layout(
    DBXMETAGEN, lambda header: header.has("tablename", "columnname", "propertyrole"), _properties
)
