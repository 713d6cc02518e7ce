"""Comments on tables and columns. An empty comment and none are the same."""

from collections.abc import Hashable

from ..errors import LakevetError
from ..model.flags import Flag
from ..model.live import PLAIN_TABLE_TYPES, TableState
from ..model.suggestion import Kind, Proposal, Value
from ..settings import TagSettings
from ..sql.text import identifier, literal, qualified
from .base import Change, Finding, Lookup, Operation

MAX_COMMENT_LENGTH = 100_000


def _comment(state: TableState, column: str | None) -> str:
    target = state.target(column)
    return (target.comment or "") if target else ""


class CommentOn(Operation):
    """The form that views, streaming tables and foreign tables take too."""

    column: str | None
    text: str

    def sql(self) -> str:
        if self.column is None:
            return f"COMMENT ON TABLE {qualified(self.table)} IS {literal(self.text)}"
        column = f"{qualified(self.table)}.{identifier(self.column)}"
        return f"COMMENT ON COLUMN {column} IS {literal(self.text)}"

    def done(self, state: TableState) -> bool:
        return state.target(self.column) is not None and _comment(state, self.column) == self.text

    def inverse(self, before: TableState) -> list[Operation]:
        return [CommentOn(self.table, self.column, _comment(before, self.column))]

    def simulate(self, state: TableState) -> None:
        if target := state.target(self.column):
            target.comment = self.text or None


class AlterComments(Operation):
    """Several columns of a plain table in one statement."""

    comments: dict[str, str]

    def sql(self) -> str:
        clauses = (
            f"{identifier(column)} COMMENT {literal(text)}"
            for column, text in self.comments.items()
        )
        return f"ALTER TABLE {qualified(self.table)} ALTER COLUMN {', '.join(clauses)}"

    def done(self, state: TableState) -> bool:
        return all(single.done(state) for single in self._singles())

    def inverse(self, before: TableState) -> list[Operation]:
        return [AlterComments(self.table, {name: _comment(before, name) for name in self.comments})]

    def simulate(self, state: TableState) -> None:
        for single in self._singles():
            single.simulate(state)

    def _singles(self) -> list[CommentOn]:
        return [CommentOn(self.table, column, text) for column, text in self.comments.items()]


class CommentChange(Change):
    def normalise(self, value: object) -> Value:
        if not isinstance(value, str):
            raise LakevetError("A comment is text.")
        if len(value) > MAX_COMMENT_LENGTH:
            raise LakevetError(f"A comment has at most {MAX_COMMENT_LENGTH:,} characters.")
        return value

    def slots(self, value: Value) -> dict[Hashable, Hashable]:
        return {"comment": value}

    def live(self, proposal: Proposal, state: TableState) -> Value:
        return _comment(state, proposal.column) or None

    def holds(self, proposal: Proposal, live: Value) -> bool:
        return proposal.value == (live or "")

    def check(
        self, proposal: Proposal, state: TableState, lookup: Lookup, tags: TagSettings
    ) -> Finding:
        return Finding(Flag.OVERWRITES) if _comment(state, proposal.column) else Finding()

    def operations(
        self, proposal: Proposal, state: TableState | None, lookup: Lookup
    ) -> list[Operation]:
        column = proposal.column
        if column is None or state is None:
            return [CommentOn(proposal.table, column, proposal.value)]
        if state.type in PLAIN_TABLE_TYPES:
            return [AlterComments(proposal.table, {state.spelling(column): proposal.value})]
        return [CommentOn(proposal.table, state.spelling(column), proposal.value)]

    def summary(self, kind: Kind, value: Value) -> str:
        return value
