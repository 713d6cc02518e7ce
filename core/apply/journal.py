"""The journal: each statement is on disk, with its inverse, before it is sent."""

import threading
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from ..clock import now
from ..model.flags import Status
from ..plan.statements import Statement
from ..plan.writes import Write, decode_write
from ..review.file import Review, to_json
from .outcomes import Fate, StatementState


class Entry(NamedTuple):
    """A write as the journal has it."""

    id: int
    run: int
    statement: int
    reply: StatementState
    fate: Fate
    write: Write


def entries(review: Review, table_id: int, fates: Iterable[Fate]) -> list[Entry]:
    """Oldest first."""
    sql = f"""SELECT w.id, w.run, w.statement, s.state, w.fate, w.write
        FROM writes w JOIN statements s ON s.id = w.statement
        WHERE w.table_id = ? AND +w.fate IN ({", ".join(f"{fate:d}" for fate in fates)})
        ORDER BY w.id"""
    return [
        Entry(id_, run, statement, StatementState(reply), Fate(fate), decode_write(write))
        for id_, run, statement, reply, fate, write in review.db.execute(sql, (table_id,))
    ]


def set_fate(review: Review, ids: Iterable[int], fate: Fate) -> None:
    review.db.executemany(f"UPDATE writes SET fate = {fate:d} WHERE id = ?", zip(ids))


def unsettled_tables(review: Review) -> list[int]:
    """Those where an earlier run left a write unconfirmed, or a NOT NULL without its key."""
    sql = "SELECT DISTINCT table_id FROM writes WHERE fate IN (?, ?) ORDER BY table_id"
    return [table_id for (table_id,) in review.db.execute(sql, (Fate.OPEN, Fate.LOOSE))]


def add_statement(
    review: Review, run: int, target: str, sql: str, inverse: list[str] | None
) -> int:
    review.db.execute("UPDATE runs SET sent = sent + 1 WHERE id = ?", (run,))
    return review.insert(
        "INSERT INTO statements (run, number, target, sql, inverse, sent_at, stamp, state)"
        " SELECT id, sent, ?, ?, ?, ?, ?, ? FROM runs WHERE id = ?",
        *(target, sql, inverse and to_json(inverse), now(), review.clock()),
        *(StatementState.SENDING, run),
    )


def update_statement(
    review: Review,
    id_: int,
    state: StatementState,
    query_id: str | None = None,
    error: str | None = None,
) -> None:
    review.db.execute(
        "UPDATE statements SET state = ?, stamp = ?, query_id = coalesce(?, query_id),"
        " error = coalesce(error, ?) WHERE id = ?",
        (state, review.clock(), query_id, error, id_),
    )


@dataclass
class Ticket:
    table_id: int
    statement: Statement
    """Once handled, less the rows whose decision was taken back."""
    may_send: Callable[[], bool]
    handled: bool = False
    id: int | None = None
    """None unless it is to be sent."""


class Journal:
    """Threads share commits: whoever gets the turn writes for all who are waiting."""

    def __init__(self, review: Review, run: int) -> None:
        self.review, self.run = review, run
        self._turn = threading.Lock()
        self._tickets: deque[Ticket] = deque()
        self._replies: deque[tuple[int, StatementState, str | None, str | None]] = deque()

    def announce(self, table_id: int, statement: Statement, may_send: Callable[[], bool]) -> Ticket:
        ticket = Ticket(table_id, statement, may_send)
        self._tickets.append(ticket)
        with self._turn:
            if not ticket.handled:
                self._commit()
        return ticket

    def reply(
        self, id_: int, state: StatementState, query_id: str | None, error: str | None = None
    ) -> None:
        """Goes with the next commit. If that never comes, the statement counts as uncertain."""
        self._replies.append((id_, state, query_id, error))

    def flush(self) -> None:
        with self._turn:
            if self._replies:
                self._commit()

    def _commit(self) -> None:
        with self.review.transaction():
            tickets = [self._tickets.popleft() for _ in range(len(self._tickets))]
            while self._replies:
                update_statement(self.review, *self._replies.popleft())
            ids = [self._enter(ticket) for ticket in tickets]
        for ticket, id_ in zip(tickets, ids, strict=True):
            ticket.id, ticket.handled = id_, True

    def _enter(self, ticket: Ticket) -> int | None:
        # Asked under the review's write lock, so no decision or stop can slip in between.
        if not ticket.may_send():
            return None
        statement = ticket.statement = self._still_approved(ticket.table_id, ticket.statement)
        if not statement.writes:
            return None
        review = self.review
        id_ = add_statement(review, self.run, statement.table, statement.sql, statement.inverse)
        review.db.executemany(
            "INSERT INTO writes (run, statement, table_id, row, write) VALUES (?, ?, ?, ?, ?)",
            [(self.run, id_, ticket.table_id, w.row, to_json(w)) for w in statement.writes],
        )
        return id_

    def _still_approved(self, table_id: int, statement: Statement) -> Statement:
        if statement.writes[0].reverts is not None:
            return statement
        sql = f"""SELECT r.id FROM run_rows r JOIN states st ON st.id = r.id
            WHERE r.run = ? AND r.table_id = ? AND r.id IN (SELECT value FROM json_each(?))
                AND st.decision = r.decision
                AND st.status IN ({Status.ACCEPTED:d}, {Status.FAILED:d})"""
        approved = self.review.db.execute(sql, (self.run, table_id, to_json(statement.rows)))
        return statement.serving({id_ for (id_,) in approved})
