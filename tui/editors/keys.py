"""Keys: tables and columns, with completion."""

import csv
import io
from functools import cache

from ...core.errors import LakevetError
from ...core.model.live import ObjectState
from ...core.model.names import table_name
from ...core.model.suggestion import Value
from ...core.model.target import Target
from ..dialogs.form import Entry, matching
from ..widgets.choices import Choice
from .base import Subject
from .tags import FormEditor


def split_columns(text: str) -> list[str]:
    """Names between commas; one that holds a comma or a backtick stands in backticks."""
    return next(csv.reader([text.replace("\n", " ")], quotechar="`", skipinitialspace=True), [])


def join_columns(names: list[str]) -> str:
    def written(name: str) -> str:
        cell = io.StringIO()
        csv.writer(cell, quotechar="`", lineterminator="").writerow([name])
        return cell.getvalue()

    return ", ".join(map(written, names))


class KeyEditor(FormEditor):
    def __init__(self, subject: Subject) -> None:
        super().__init__(subject)
        proposal, self._tables = subject.proposal, cache(subject.tables)
        value = proposal.value
        own = Entry(
            "columns",
            join_columns(value["columns"]),
            lambda typed: self._columns(proposal.target.name, typed),
        )
        if proposal.kind == "pk":
            self.lay_out([own])
            return
        parent = Entry("parent table", value["ref_table"], self._parents, "catalog.schema.table")
        referenced = Entry("its columns", join_columns(value["ref_columns"]), self._parent_columns)
        self.lay_out([own, parent, referenced])

    def _parents(self, typed: str) -> list[Choice]:
        return [Choice(name) for name in matching(self._tables(), typed)]

    def _parent_columns(self, typed: str) -> list[Choice]:
        try:
            return self._columns(table_name(self.texts[1]), typed)
        except LakevetError:
            return []

    def _columns(self, table: str, typed: str) -> list[Choice]:
        state = self.subject.lookup(Target(table))
        if not isinstance(state, ObjectState):
            return []
        *before, last = split_columns(typed) or [""]
        types = {each.name: each.type for each in state.columns.values() if each.name not in before}
        names = list(types) if last in types else matching(list(types), last)
        return [Choice(name, types[name], join_columns([*before, name])) for name in names]

    def carried_over(self, before: Value, after: Value, other: Value) -> Value:
        """Only the fields that were changed: each key has its own columns."""
        return other | {name: part for name, part in after.items() if part != before[name]}

    def value(self) -> object:
        columns = [
            [name.strip() for name in split_columns(text) if name.strip()] for text in self.texts
        ]
        if self.subject.proposal.kind == "pk":
            return {"columns": columns[0]}
        return {"columns": columns[0], "ref_table": self.texts[1], "ref_columns": columns[2]}
