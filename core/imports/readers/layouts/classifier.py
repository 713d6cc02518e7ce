"""`system.data_classification.results`. Its `samples` hold row values, and are never picked."""

from collections.abc import Iterable

from ....kinds import KINDS
from ....model.source import Item, Skipped
from ....model.suggestion import Suggestion
from ..cells import confidence
from ..tag_values import by_kind
from ..targets import Tables
from .base import Header, Layout, RowReader

NOTHING_FOUND = Skipped("no class was found")


def _results(header: Header, tables: Tables) -> RowReader:
    where = header.pick("tablename", "schemaname", "catalogname", "columnname")
    found = header.pick("classtag", "confidence", "frequency")

    def read(cells: list[str]) -> Iterable[Item]:
        *names, column, _ = where(cells)
        tag, sure, frequency, _ = (cell.strip() for cell in found(cells))
        if tag in ("", "null"):
            return (NOTHING_FOUND,)
        target, share = tables.target(tables.named(*names), column), confidence(frequency)
        key, _, value = (part.strip() for part in tag.partition(":"))
        notes = [
            f"Databricks' classifier has {sure.lower()} confidence." if sure else "",
            f"{share:.0%} of its sample matched." if share is not None else "",
        ]
        evidence = " ".join(filter(None, notes)) or None
        return [
            Suggestion(kind, target, KINDS[kind].normalise(tags), share, evidence=evidence)
            for kind, tags in by_kind({key: value}, tables.options.tags)
        ]

    return read


CLASSIFIER = Layout(
    "databricks classifier",
    lambda header: header.has("classtag", "tablename", "columnname"),
    _results,
)
