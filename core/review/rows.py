"""A suggestion together with its state, as everything above the review file sees it."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import islice
from typing import Any

import msgspec

from ..changes import CHANGES
from ..errors import LakevetError
from ..model.flags import UNDECIDED, Flag, Status, flag_names
from ..model.live import TableState
from ..model.names import target_name
from ..model.suggestion import KINDS, Kind, Proposal, Value
from .file import Review, to_json

KIND_CODES: dict[Kind, int] = {kind: code for code, kind in enumerate(KINDS)}
VALUE = "iif(st.edit IS NULL, s.value, (SELECT value FROM edits WHERE id = st.edit))"
"""A row's value as stored, for SQL over `st` (states) and `s` (suggestions)."""
_STATUSES = tuple(Status)
_flag = cache(Flag)


class Row(Proposal, gc=False):
    """`value` is the edit if there is one; `column` has its stored spelling once that is known."""

    id: int
    suggested: Value
    live: Value
    status: Status
    flags: Flag
    confidence: float | None
    source: str
    generator: str
    created_at: str | None
    evidence: str | None
    ddl_value: Value
    table_id: int
    position: int
    stamp: int
    entangled: bool
    rolled_back: bool
    decision: int | None
    edit: int | None
    seen: int | None
    successor: int | None
    resumes: int | None
    note: str | None
    error: str | None

    @property
    def name(self) -> str:
        return target_name(self.table, self.column)

    @property
    def is_work(self) -> bool:
        """Whether it still waits for a person."""
        return self.status in UNDECIDED and Flag.SAME not in self.flags

    def with_value(self, value: Value) -> Proposal:
        return Proposal(self.kind, self.table, self.column, value)

    def as_json(self) -> dict[str, Any]:
        extras = {"error": self.error, "problem": self.note, "ddl_value": self.ddl_value}
        return {
            "id": self.id,
            "kind": self.kind,
            "table": self.table,
            "column": self.column,
            "value": self.value,
            "suggested": self.suggested,
            "live": self.live,
            "status": self.status.label,
            "flags": flag_names(self.flags),
            "confidence": self.confidence,
            "source": self.source,
            **{key: value for key, value in extras.items() if value is not None},
            **({"evidence": self.evidence} if self.evidence else {}),
        }


def encode_value(kind: Kind, value: Value) -> str:
    return value if kind == "comment" else to_json(value)


def decode_value(kind: Kind, stored: str) -> Value:
    return stored if kind == "comment" else msgspec.json.decode(stored)


def parse_value(kind: Kind, text: str) -> Value:
    """A value as a person types it: a comment's text, else JSON."""
    try:
        text.encode()
        return CHANGES[kind].normalise(decode_value(kind, text))
    except UnicodeEncodeError as error:
        raise LakevetError("The value holds bytes that are not valid text.") from error
    except (msgspec.DecodeError, RecursionError) as error:
        raise LakevetError(f"A {kind} value is written as JSON: {error}.") from error


_SELECT = """
    SELECT st.kind, t.name, t.snapshot, s.column, s.value, e.value, s.ddl_value, st.id, st.status,
        st.flags, s.confidence, src.name, src.generator, s.created_at, s.evidence,
        st.table_id, st.position, st.stamp, st.entangled, st.rolled_back, st.decision, st.edit,
        st.seen, st.successor, st.resumes, st.note, st.error
    FROM states st
    JOIN suggestions s ON s.id = st.id
    JOIN tables t ON t.id = st.table_id
    JOIN sources src ON src.id = s.source
    LEFT JOIN edits e ON e.id = st.edit
"""


def _row(review: Review, record: tuple[Any, ...]) -> Row:
    code, table, snapshot, column, stored, edited, ddl_value, id_, status, flags = record[:10]
    kind = KINDS[code]
    suggested = decode_value(kind, stored)
    value = suggested if edited is None else decode_value(kind, edited)
    ddl_value = None if ddl_value is None else decode_value(kind, ddl_value)
    head = (kind, table, column, value, id_, suggested, None, _STATUSES[status], _flag(flags))
    row = Row(*head, *record[10:15], ddl_value, *record[15:])  # pyright: ignore[reportCallIssue]
    show_live(row, snapshot and review.snapshot(snapshot))
    return row


def show_live(row: Row, state: TableState | None) -> None:
    row.live = state and CHANGES[row.kind].live(row, state)
    if state and row.column is not None:
        row.column = state.spelling(row.column)


def rows_where(review: Review, condition: str, parameters: Sequence[Any] = ()) -> list[Row]:
    """In list order. The condition can name `st` (states), `s` (suggestions) and `t` (tables)."""
    sql = f"{_SELECT} WHERE {condition} ORDER BY st.table_id, st.position, st.kind, st.id"
    return [_row(review, record) for record in review.db.execute(sql, parameters).fetchall()]


def rows_by_id(review: Review, ids: Iterable[int]) -> Iterator[Row]:
    """In the order given, a page in memory at a time. Unknown ids are left out."""
    ids = iter(ids)
    while page := list(islice(ids, 1000)):
        records = review.db.execute(
            f"{_SELECT} WHERE st.id IN (SELECT value FROM json_each(?))", (to_json(page),)
        ).fetchall()
        found = {record[7]: record for record in records}
        yield from (_row(review, found[id_]) for id_ in page if id_ in found)


def get_row(review: Review, id_: int) -> Row:
    row = next(rows_by_id(review, [id_]), None)
    if row is None:
        raise LakevetError(f"There is no row {id_}. `lakevet list` shows the ids.")
    return row


def seen_value(review: Review, row: Row) -> Value:
    """The live value that the row's decision was made against; None if nothing, or unread."""
    state = review.snapshot(row.seen) if row.seen else None
    return state and CHANGES[row.kind].live(row, state)
