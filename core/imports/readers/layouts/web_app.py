"""The export of dbxmetagen's web app, and its knowledge bases."""

from collections.abc import Iterable

from ....errors import LakevetError
from ....model.source import Item
from ....model.suggestion import Suggestion
from ....model.target import Target
from ..cells import confidence
from ..tag_values import domain_value, pii_value
from ..targets import Tables
from .base import COLUMN, DBXMETAGEN, DESCRIPTION, EMPTY, Header, Layout, RowReader, comment_text


def _web_app(header: Header, tables: Tables) -> RowReader:
    target = header.pick("level", "tablename", "schema", "catalog", COLUMN)
    values = header.pick(
        "comment", "classification", "classificationtype", "domain", "subdomain", "confidence"
    )
    tags = tables.options.tags
    # A download from a query, which has no `level`, writes null for no value.
    nothing = ("",) if header.has("level") else ("", "null")

    def read(cells: list[str]) -> Iterable[Item]:
        level, name, schema, catalog, column_cell, _ = target(cells)
        text, classification, type_, domain, subdomain, score, _ = values(cells)
        table = tables.named(name, schema, catalog)
        column = tables.column(table, column_cell) or None
        if level.strip().lower() == "table":
            column = None
        elif column is None and level.strip():
            raise LakevetError("The row is about a column, but column_name is empty.")
        found = []
        if text.strip() not in nothing:
            found.append(Suggestion("comment", Target(table, column), comment_text(text)))
        if pii := pii_value(classification, type_, tags):
            found.append(Suggestion("pii", Target(table, column), pii, confidence(score)))
        if area := domain_value(domain, subdomain, tags):
            found.append(Suggestion("domain", Target(table, column), area))
        return found or (EMPTY,)

    return read


def _is_web_app(header: Header) -> bool:
    own = "classificationtype|haspii|hasphi"
    plain = header.has(DESCRIPTION) and not header.has("comment")
    return header.has("tablename") and (
        header.has(own) or (header.has("level|classification|domain|subdomain") and not plain)
    )


WEB_APP = Layout(DBXMETAGEN, _is_web_app, _web_app)
