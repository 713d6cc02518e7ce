"""A proposed change to one table or column."""

from typing import Any, Literal, get_args

import msgspec

Kind = Literal["comment", "pii", "domain", "tag", "pk", "fk"]
KINDS: tuple[Kind, ...] = get_args(Kind)

Tags = dict[str, str | None]
"""Tag key to value. None removes the key; "" is a key-only tag."""

Value = Any
"""A comment's text, `Tags`, `{"columns"}`, or `{"columns", "ref_table", "ref_columns"}`."""


class Proposal(msgspec.Struct, gc=False):
    kind: Kind
    table: str
    column: str | None
    """None for a table, and for keys."""
    value: Value


class Suggestion(Proposal, gc=False):
    confidence: float | None = None
    created_at: str | None = None
    """When its generator made it, in a form that sorts as text: `2026-05-01T09:00:00.123000`."""
    evidence: str | None = None
    ddl_value: Value = None
    """What the file's `ddl` column says, where that disagrees with `value`."""
