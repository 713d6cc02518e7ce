"""What a model is told about a foreign key that the evidence leaves open, and its answer.

`llm.judge.judge_keys(bench, options, calls)` returns one `Opinion` or None for each call, in
order. None means no usable answer, and leaves the call as the evidence has it.
"""

from typing import NamedTuple

import msgspec


class CloseCall(msgspec.Struct, frozen=True):
    """Names, types and counts only."""

    table: str
    columns: list[str]
    ref_table: str
    ref_columns: list[str]
    table_columns: dict[str, str]
    """Every column of the child table, to its type."""
    ref_table_columns: dict[str, str]
    distinct: int
    """Distinct values in the child's sample."""
    found: int
    """Of those, the ones that the parent has."""
    parent_rows: int
    confidence: float


class Opinion(NamedTuple):
    is_key: bool
    reason: str
