"""An entry in the log, as people and scripts read it."""

import json
from typing import Any, NamedTuple

import msgspec

from .. import kinds
from ..display import counted
from ..model.suggestion import Value
from ..model.target import Target
from ..settings.policy import Requirement
from .journal import SentStatement
from .runs import Run


class Cursor(NamedTuple):
    """An entry's place in the log."""

    action: int
    row: int


class RowChange(msgspec.Struct):
    id: int
    kind: str
    target: Target
    was_status: str
    status: str
    before: Value
    """What the catalog held: as the reviewer saw it, or before a rollback."""
    after: Value
    edited_from: Value
    waived: list[str]
    """The held flags that an accept let through."""

    @property
    def name(self) -> str:
        return self.target.label

    def as_json(self) -> dict[str, Any]:
        fields = msgspec.to_builtins(self)
        del fields["target"]
        return {"id": self.id, "kind": self.kind, **self.target.as_json(), **fields}


class LogEntry(msgspec.Struct):
    """One row's change, or, without `row`, a whole action."""

    number: int
    at: str
    who: str
    action: str
    reason: str | None
    account: str | None
    """With `identity`, who it really was. `who` is whatever name was given."""
    identity: str | None
    detail: dict[str, Any]
    row: RowChange | None = None
    rows: int = 0
    """How many rows a whole action changed."""
    run: Run | None = None
    outcome: str | None = None
    statements: list[SentStatement] = []

    @property
    def cursor(self) -> Cursor:
        return Cursor(self.number, self.row.id if self.row else 0)

    def summary(self) -> str:
        """What happened, on one line."""
        if row := self.row:
            return f"{row.name} {row.kind} {self.outcome or row.status}"
        if self.run and self.action == "run":
            return f"{self.run.kind} {self.run.query!r}. {self.run.sentence()}"
        if self.action == "policy":
            return self._policy("policy") or "none"
        facts = [counted(self.rows, "row")] if self.rows else []
        facts += (f"{key}={_brief(value)}" for key, value in self.detail.items() if value != [])
        return ", ".join(facts)

    def details(self) -> list[str]:
        """The lines beneath the summary."""
        lines = [f"why: {self.reason}"] if self.reason else []
        if self.action == "policy" and (dropped := self._policy("weakened")):
            lines.append(f"weakened: it no longer asks for {dropped}")
        if self.identity or self.action in ("approve", "policy"):
            names = (self.identity, self.account and f"account {self.account}")
            lines.append(f"as: {', '.join(filter(None, names))}")
        if self.action == "assign" and self.row:
            lines.append(f"owner: {self.detail['owner'] or '(cleared)'}")
        elif (row := self.row) and self.action != "note":
            before, after = (kinds.summary(row.kind, each) for each in (row.before, row.after))
            lines.append(f"value: {before or '(nothing)'} → {after or '(nothing)'}")
            if row.edited_from is not None:
                lines.append(f"edited from: {kinds.summary(row.kind, row.edited_from)}")
            if (importer := self.detail.get("imported_by", self.who)) != self.who:
                lines.append(f"imported by: {importer}")
            if row.waived:
                lines.append(f"waived: {', '.join(row.waived)}")
        if self.run and (self.statements or self.action == "run"):
            identity = self.run.identity or "nobody yet"
            lines.append(f"run {self.run.id} on {self.run.address.label} as {identity}")
        for sent in self.statements:
            facts = (sent.state, sent.query_id and f"query {sent.query_id}", sent.error)
            lines += [sent.sql, f"  {', '.join(filter(None, facts))}"]
        return lines

    def _policy(self, key: str) -> str:
        return "; ".join(map(str, msgspec.convert(self.detail[key], list[Requirement])))

    def as_json(self) -> dict[str, Any]:
        names = ("number", "at", "who", "account", "identity", "action", "reason", "detail")
        record = {name: getattr(self, name) for name in names}
        record |= self.row.as_json() if self.row else {"rows": self.rows}
        if self.run:
            record |= {"run": self.run.id, "identity": self.run.identity}
            record["outcome"] = self.run.state if self.action == "run" else self.outcome
        if self.statements:
            record["statements"] = [each.as_json() for each in self.statements]
        return record


def _brief(value: object) -> str:
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return text if len(text) <= 200 else f"{text[:199]}…"
