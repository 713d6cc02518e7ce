"""One table's rows in memory, changed together and written back with their log entries."""

import copy
from collections import defaultdict
from collections.abc import Hashable
from functools import cached_property
from typing import NamedTuple

import msgspec

from ..changes import CHANGES
from ..changes.keys import column_set
from ..model.flags import NO_FLAGS, Flag, Status
from ..model.live import Live, TableState
from ..model.suggestion import Proposal, Value
from .file import Review, to_json
from .log import SYSTEM, Action
from .rows import KIND_CODES, Row, encode_value, rows_by_id, rows_where, show_live
from .snapshots import known_state


class Finding(NamedTuple):
    text: str
    flags: Flag
    value: str | None


class TableRows:
    def __init__(self, review: Review, table_id: int, action: Action) -> None:
        self.review, self.id, self.action = review, table_id, action
        self.name, self.snapshot = review.db.execute(
            "SELECT name, snapshot FROM tables WHERE id = ?", (table_id,)
        ).fetchone()
        self.live: Live = known_state(review, self.name)
        self.rows = rows_where(review, "st.table_id = ?", (table_id,))
        self.by_id = {row.id: row for row in self.rows}
        self.before = {row.id: copy.copy(row) for row in self.rows}
        self.decided: set[int] = set()
        self._credits: dict[int, tuple[str | None, str | None]] = {}

    @property
    def state(self) -> TableState | None:
        return self.live if isinstance(self.live, TableState) else None

    def lookup(self, table: str) -> Live:
        return self.live if table == self.name else known_state(self.review, table)

    @cached_property
    def findings(self) -> dict[int, list[Finding]]:
        found = defaultdict(list)
        sql = """SELECT f.id, f.text, f.flags, f.value
            FROM states st JOIN findings f ON f.id = st.id WHERE st.table_id = ?"""
        for id_, text, flags, value in self.review.db.execute(sql, (self.id,)):
            found[id_].append(Finding(text, Flag(flags), value))
        return dict(found)

    @cached_property
    def _places(self) -> dict[Hashable, list[Row]]:
        places = defaultdict(list)
        for row in self.rows:
            places[_place(row)].append(row)
        return places

    def neighbours(self, proposal: Proposal) -> list[Row]:
        """The rows that could compete with it."""
        return self._places.get(_place(proposal), [])

    def neighbourhoods(self) -> list[list[Row]]:
        """The rows in groups; rivals are always in the same one."""
        return list(self._places.values())

    def move(self, row: Row, status: Status, error: str | None = None) -> None:
        """Change a row's status, leaving its decision as it is."""
        row.status, row.error, row.successor, row.resumes = status, error, None, None

    def decide(
        self,
        row: Row,
        status: Status,
        value: Value = None,
        *,
        author: str | None = None,
        reason: str | None = None,
    ) -> None:
        """Record a person's decision against the live state; `value` None keeps the row's."""
        if value is not None and value != row.value:
            edited = encode_value(row.kind, value)
            is_edit = value != row.suggested
            sql = "INSERT INTO edits (value) VALUES (?)"
            row.value, row.edit = value, self.review.insert(sql, edited) if is_edit else None
            show_live(row, self.state)
            if row.kind == "fk":  # it may be on other columns now
                self.__dict__.pop("_places", None)
        self.move(row, status)
        row.decision, row.seen = self.action.id, self.snapshot
        self.decided.add(row.id)
        self._credits[row.id] = (author, reason)

    def find(self, proposal: Proposal) -> Row | None:
        """The row that suggested just this."""
        slots = CHANGES[proposal.kind].slots
        # An edited foreign key is no longer where it was suggested.
        near = self.rows if proposal.kind == "fk" else self.neighbours(proposal)
        alike = (row for row in near if row.kind == proposal.kind)
        return next((row for row in alike if slots(row.suggested) == slots(proposal.value)), None)

    def derive(self, proposal: Proposal, source: str, evidence: str | None = None) -> Row:
        """The row that suggested just this, else a new one."""
        return self.find(proposal) or self.add(proposal, source, evidence)

    def add(self, proposal: Proposal, source: str, evidence: str | None = None) -> Row:
        """A row of lakevet's own. It starts superseded, which is where undo leaves it."""
        review = self.review
        sql = "SELECT id FROM sources WHERE name = ? AND generator = ?"
        source_id = review.scalar(sql, source, SYSTEM) or review.insert(
            "INSERT INTO sources (name, generator) VALUES (?, ?)", source, SYSTEM
        )
        id_ = review.insert(
            "INSERT INTO suggestions (column, value, source, evidence) VALUES (?, ?, ?, ?)",
            *(proposal.column, encode_value(proposal.kind, proposal.value), source_id, evidence),
        )
        review.insert(
            "INSERT INTO states (id, table_id, position, kind, flags, stamp, status, snapshot)"
            " VALUES (?, ?, ?, ?, ?, 0, ?, ?)",
            *(id_, self.id, self._position(proposal.column), KIND_CODES[proposal.kind]),
            *(NO_FLAGS, Status.SUPERSEDED, self.snapshot),
        )
        [row] = rows_by_id(review, [id_])
        self._places[_place(row)].append(row)
        self.rows.append(row)
        self.by_id[id_], self.before[id_] = row, copy.copy(row)
        return row

    def _position(self, column: str | None) -> int:
        if column is None:
            return 0
        stored = self.review.scalar("SELECT columns FROM tables WHERE id = ?", self.id)
        columns = msgspec.json.decode(stored)
        if column.lower() not in columns:
            columns.append(column.lower())
            sql = "UPDATE tables SET columns = ? WHERE id = ?"
            self.review.db.execute(sql, (to_json(columns), self.id))
        return columns.index(column.lower()) + 1

    def save(self, touched: frozenset[int] = frozenset()) -> None:
        """Write what changed. `touched` rows count as changed for whoever is looking at them."""
        changed = [row for row in self.rows if row != self.before[row.id] or row.id in touched]
        if not changed:
            return
        db, stamp = self.review.db, self.review.clock()
        db.executemany(
            """UPDATE states SET status = ?, decision = ?, edit = ?, seen = ?, successor = ?,
                resumes = ?, flags = ?, entangled = ?, rolled_back = ?, note = ?, error = ?,
                stamp = ? WHERE id = ?""",
            [
                (
                    *_logged(r),
                    r.flags.value,
                    r.entangled,
                    r.rolled_back,
                    r.note,
                    r.error,
                    stamp,
                    r.id,
                )
                for r in changed
            ],
        )
        db.execute("UPDATE tables SET stamp = ? WHERE id = ?", (stamp, self.id))
        moved = [row for row in changed if _logged(row) != _logged(self.before[row.id])]
        db.executemany(
            f"INSERT INTO transitions VALUES ({', '.join('?' * 15)})",
            [self._transition(row) for row in moved],
        )

    def _transition(self, row: Row) -> tuple[object, ...]:
        was = self.before[row.id]
        flags = row.flags | (was.flags & (Flag.CONFLICT | Flag.REVISIT))  # as they were waived
        author, reason = self._credits.get(row.id, (None, row.error))
        return (
            self.action.id,
            row.id,
            flags.value,
            *_logged(was),
            *_logged(row)[:4],
            author,
            reason,
        )


def _place(proposal: Proposal) -> Hashable:
    """Its target and sort of change; for a foreign key, its columns."""
    if proposal.kind == "fk":
        return column_set(proposal.value["columns"])
    return proposal.column and proposal.column.lower(), type(CHANGES[proposal.kind])


def _logged(row: Row) -> tuple[int | None, ...]:
    return (row.status.value, row.decision, row.edit, row.seen, row.successor, row.resumes)
