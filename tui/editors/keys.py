"""Keys: tables and columns, with completion."""

import csv
import io
from functools import cache, partial
from typing import Any

from ...core.errors import LakevetError
from ...core.estate import browse
from ...core.model.live import ObjectState
from ...core.model.names import catalog_of, table_name
from ...core.model.suggestion import Value
from ...core.model.target import Target
from ...core.settings import Settings
from ...core.warehouse.find import find_tables
from ..dialogs.form import InputLine, matching
from ..dialogs.pick import Finder
from ..view import View
from ..widgets.choices import Choice
from .base import FormEditor, Spot, Subject


def split_columns(text: str) -> list[str]:
    """Names between commas; one that holds a comma or a backtick stands in backticks."""
    return next(csv.reader([text.replace("\n", " ")], quotechar="`", skipinitialspace=True), [])


def join_columns(names: list[str]) -> str:
    def written(name: str) -> str:
        cell = io.StringIO()
        csv.writer(cell, quotechar="`", lineterminator="").writerow([name])
        return cell.getvalue()

    return ", ".join(map(written, names))


def _names(text: str) -> list[str]:
    return [name.strip() for name in split_columns(text) if name.strip()]


class KeyEditor(FormEditor):
    ACTION = "add_key"

    @classmethod
    def carried_over(cls, before: Value, after: Value, other: Value, settings: Settings) -> Value:
        """Only the fields that were changed: each key has its own columns."""
        return other | {name: part for name, part in after.items() if part != before[name]}

    def _own_columns(self) -> InputLine:
        proposal = self.subject.proposal
        choices = partial(self._columns, proposal.target.name)
        return InputLine("columns", join_columns(proposal.value["columns"]), choices)

    def _columns(self, table: str, typed: str) -> list[Choice]:
        state = self.subject.lookup(Target(table))
        if not isinstance(state, ObjectState):
            return []
        *before, last = split_columns(typed) or [""]
        types = {each.name: each.type for each in state.columns.values() if each.name not in before}
        names = list(types) if last in types else matching(list(types), last)
        return [Choice(name, types[name], join_columns([*before, name])) for name in names]


class PrimaryKeyEditor(KeyEditor):
    EDITS = ("pk",)

    @classmethod
    def offers(cls, spot: Spot) -> list[Choice]:
        here = {"columns": [spot.column] if spot.column else []}
        return [Choice("primary key", "", [here, *spot.values][-1])]

    def __init__(self, subject: Subject) -> None:
        super().__init__(subject)
        self.lay_out([self._own_columns()])

    def value(self) -> object:
        return {"columns": _names(self.texts[0])}


class ForeignKeyEditor(KeyEditor):
    EDITS = ("fk",)

    @classmethod
    def offers(cls, spot: Spot) -> list[Choice]:
        return [Choice("foreign key", "", {"columns": [spot.column] if spot.column else []})]

    @classmethod
    async def prepare(
        cls, view: View[Any], spot: Spot, value: Value
    ) -> tuple[Value, list[ObjectState]] | None:
        """Asks for the parent table."""
        warehouse, pattern = view.bench.warehouse, f"{catalog_of(spot.target.name)}.*.*"
        names = await view.work(
            "Listing tables", lambda _: find_tables(warehouse(), pattern), remote=True
        )
        finder = Finder(
            "its parent table", lambda typed: [Choice(name) for name in matching(names, typed)]
        )
        if (choice := await view.ask(finder)) is None:
            return None
        parent = await view.work(
            "Reading",
            lambda _: browse.require(browse.table(warehouse(), choice.label)),
            remote=True,
        )
        for earlier in reversed(spot.values):
            if earlier["ref_table"] == parent.name and {*value["columns"]} <= {*earlier["columns"]}:
                return earlier, [parent]
        referenced = parent.primary_key.columns if parent.primary_key else []
        return value | {"ref_table": parent.name, "ref_columns": referenced}, [parent]

    def __init__(self, subject: Subject) -> None:
        super().__init__(subject)
        value, self._tables = subject.proposal.value, cache(subject.tables)
        parent = InputLine(
            "parent table", value["ref_table"], self._parents, "catalog.schema.table"
        )
        its = InputLine("its columns", join_columns(value["ref_columns"]), self._parent_columns)
        self.lay_out([self._own_columns(), parent, its])

    def _parents(self, typed: str) -> list[Choice]:
        return [Choice(name) for name in matching(self._tables(), typed)]

    def _parent_columns(self, typed: str) -> list[Choice]:
        try:
            return self._columns(table_name(self.texts[1]), typed)
        except LakevetError:
            return []

    def value(self) -> object:
        own, parent, its = self.texts
        return {"columns": _names(own), "ref_table": parent, "ref_columns": _names(its)}
