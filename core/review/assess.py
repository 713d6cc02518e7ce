"""Every flag of every row in a table, worked out afresh from the row, its rivals and live state."""

from typing import NamedTuple

from .. import changes
from ..checks import comment_flags
from ..model import sensitivity
from ..model.flags import APPROVED, BLOCKING, UNDECIDED, Flag, Status
from ..model.suggestion import Value
from .rivals import compete
from .rows import Row, encode_value, seen_value
from .table import TableRows

_STANDS_ALONE = ("comment", "domain", "tag")
"""Kinds whose decisions reach no further than their rivals."""


class Assessment(NamedTuple):
    flags: Flag
    reason: str | None


def judge_edit(table: TableRows, row: Row, value: Value) -> Assessment:
    """The flags that the row would have with this value."""
    proposal = row if value is row.value else row.with_value(value)
    found, reason = changes.check(proposal, table.lookup, table.review.settings.tags)
    flags = found.value
    if row.kind == "comment":
        flags |= comment_flags(row.table, row.column, value)
    if _weakens_suggestion(table, row, value):
        # It may need no statement, but it gives up a protection, so it is not `same`.
        flags = flags & ~Flag.SAME.value | Flag.LOWERS.value
    if row.ddl_value is not None and value == row.suggested:
        flags |= Flag.MISMATCH.value
    for finding in table.findings.get(row.id, ()):
        if finding.value in (None, encode_value(row.kind, value)):
            flags |= finding.flags.value
            reason = reason or (finding.text if finding.flags & BLOCKING else None)
    if row.status not in APPROVED or value is not row.value:
        if row.rolled_back:
            flags |= Flag.REVISIT.value
        for other in table.neighbours(proposal):
            if other is not row and other.status in UNDECIDED and compete(proposal, other):
                flags |= Flag.CONFLICT.value
            if other is not row and other.status in APPROVED and compete(proposal, other):
                flags |= Flag.REVISIT.value
    return Assessment(Flag(flags), reason)


def _weakens_suggestion(table: TableRows, row: Row, value: Value) -> bool:
    if row.kind not in sensitivity.TAG_KINDS or value == row.suggested:
        return False
    if row.status is Status.APPLIED and value == row.value:
        return False
    edited = {key: value.get(key) for key in row.suggested}
    renamed = sensitivity.own_keys(row.kind, row.suggested)
    return sensitivity.lowers(row.suggested, edited, table.review.settings.tags, renamed)


def assess(table: TableRows) -> None:
    for group in table.neighbourhoods():
        for row in group:
            if row.status in (Status.ACCEPTED, Status.FAILED) and _went_stale(table, row):
                table.move(row, Status.STALE)
        in_play = [row for row in group if row.status is not Status.SUPERSEDED or row.successor]
        for row in group:
            row.flags, row.note = judge_edit(table, row, row.value)
            alone = len(in_play) == 1 and in_play[0] is row and not row.rolled_back
            row.entangled = not alone or row.kind not in _STANDS_ALONE


def _went_stale(table: TableRows, row: Row) -> bool:
    if row.seen == table.snapshot:
        return False
    if Flag.MISSING in changes.check(row, table.lookup, table.review.settings.tags).flags:
        return True
    change = changes.CHANGES[row.kind]
    if change.holds(row, row.live):
        return False
    return not change.unchanged(row.kind, seen_value(table.review, row), row.live)
