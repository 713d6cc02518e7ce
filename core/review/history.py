"""The log, whole or for the rows that a query matches, or for one run."""

from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import islice
from typing import Any

import msgspec

from ..kinds import KINDS
from ..model.flags import HELD, Status, flag_names
from ..model.row import Row
from .file import Review
from .journal import decode_write, statement_by_id, statements_page
from .log_entry import Cursor, LogEntry, RowChange
from .log_filter import LogFilter
from .query import Clause, Query
from .rows import rows_by_id
from .runs import get_run

MAX_ROWS_SPELLED_OUT = 100
"""In the whole log, an action on more rows than this is one entry."""
_FEW_ROWS = 50
_PAGE = 200
_END = 2**62
_RUN_ACTIONS = ("run", "stop", "apply", "rollback")
_NO_FILTER = LogFilter()


def log_page(
    review: Review,
    query: Query | None = None,
    run: int | None = None,
    after: Cursor | None = None,
    limit: int = 100,
) -> list[LogEntry]:
    """Newest first. For the next page, pass the last entry's `cursor` as `after`."""
    return list(islice(log_entries(review, query, run, after, newest_first=True), limit))


def log_entries(
    review: Review,
    query: Query | None = None,
    run: int | None = None,
    after: Cursor | None = None,
    *,
    newest_first: bool = False,
    only: LogFilter = _NO_FILTER,
) -> Iterator[LogEntry]:
    """With a query or a run every row has its own entries, however large the action was."""
    reader = _Reader(review, query if query and query.text.lower() != "all" else None, run, only)
    beyond, order = ("<", "DESC") if newest_first else (">", "ASC")
    if after and after.row:
        [action] = reader.actions("a.id = ?", after.action)
        yield from reader.row_entries(action, after.row)
    last = after.action if after else _END if newest_first else 0
    while actions := reader.actions(f"a.id {beyond} ? ORDER BY a.id {order} LIMIT {_PAGE}", last):
        for action in actions:
            yield from reader.entries(action)
        last = actions[-1].number


class _Reader:
    def __init__(
        self, review: Review, query: Query | None, run: int | None, only: LogFilter
    ) -> None:
        self._only = only
        self.review, self.spelled_out = review, query is not None or run is not None
        self._run = lru_cache(maxsize=64)(partial(get_run, review))
        self._statement = lru_cache(maxsize=64)(partial(statement_by_id, review))
        self._rows: Clause = ("1", ())
        self._actions: Clause = ("1", ())
        if query:
            self._narrow(query.with_superseded())
        if run is not None:
            sql, parameters = self._actions
            self._actions = f"({sql}) AND json_extract(a.detail, '$.run') = ?", (*parameters, run)
        (sql, parameters), (more, values) = self._actions, only.on_actions(review)
        self._actions = f"{more} AND ({sql})", (*values, *parameters)

    def _narrow(self, query: Query) -> None:
        db, (source, parameters) = self.review.db, query.sql(joined=True)
        ids = db.execute(f"SELECT st.id {source} LIMIT {_FEW_ROWS + 1}", parameters).fetchall()
        if len(ids) <= _FEW_ROWS:
            self._rows = f"t.id IN ({', '.join(str(id_) for (id_,) in ids)})", ()
        else:
            self._rows = f"EXISTS (SELECT 1 {source} AND st.id = t.id)", parameters
        sql = f"SELECT action FROM sources WHERE action AND id IN (SELECT s.source {source})"
        imports = ", ".join(str(action) for (action,) in db.execute(sql, parameters))
        touches = f"SELECT 1 FROM transitions t WHERE t.action = a.id AND {self._rows[0]}"
        self._actions = f"a.id IN ({imports}) OR EXISTS ({touches})", self._rows[1]

    def actions(self, condition: str, id_: int) -> list[LogEntry]:
        sql = f"""SELECT id, at, who, kind, reason, account, identity, detail FROM actions a
            WHERE ({self._actions[0]}) AND {condition}"""
        found = []
        for *head, detail in self.review.db.execute(sql, (*self._actions[1], id_)).fetchall():
            entry = LogEntry(*head, msgspec.json.decode(detail))  # pyright: ignore[reportCallIssue]
            if entry.action in _RUN_ACTIONS and "run" in entry.detail:
                entry.run = self._run(entry.detail["run"])
            found.append(entry)
        return found

    def entries(self, action: LogEntry) -> Iterator[LogEntry]:
        sql = "SELECT count(*) FROM transitions WHERE action = ?"
        rows = self.review.scalar(sql, action.number)
        listed = self.spelled_out or rows <= MAX_ROWS_SPELLED_OUT
        if not rows or not listed or action.action == "import":
            whole = msgspec.structs.replace(action, rows=rows)
            if action.run and action.run.kind == "sql" and action.action == "run":
                whole.statements = statements_page(
                    self.review, action.run.id, 0, _END if self.spelled_out else _PAGE
                )
            yield whole
        if listed:
            yield from self.row_entries(action, 0)

    def row_entries(self, action: LogEntry, after_row: int) -> Iterator[LogEntry]:
        sql = f"""SELECT t.id, t.flags, t.was_status, t.status, t.decision, t.seen,
                (SELECT value FROM edits WHERE id = t.was_edit),
                (SELECT value FROM edits WHERE id = t.edit), t.author, t.reason
            FROM transitions t WHERE t.action = ? AND t.id > ? AND {self._rows[0]}
            ORDER BY t.id LIMIT {_PAGE}"""
        db = self.review.db
        while page := db.execute(sql, (action.number, after_row, *self._rows[1])).fetchall():
            rows = {row.id: row for row in rows_by_id(self.review, (each[0] for each in page))}
            for id_, *record in page:
                who = record[-2] or action.who
                if id_ in rows and self._only.admits(who, action.account, action.identity):
                    yield self._row_entry(action, rows[id_], record)
            after_row = page[-1][0]

    def _row_entry(self, action: LogEntry, row: Row, record: list[Any]) -> LogEntry:
        flags, was_status, status, decision, seen, was_edit, edit, author, reason = record
        was, value = (
            row.suggested if text is None else KINDS[row.kind].decode(text)
            for text in (was_edit, edit)
        )
        state = seen and self.review.snapshot(seen)
        before = KINDS[row.kind].live(row.with_value(value), state) if state else None
        accepted = status == Status.ACCEPTED and decision == action.number
        change = RowChange(
            *(row.id, row.kind, row.target),
            *(Status(was_status).label, Status(status).label),
            before=before,
            after=value,
            edited_from=None if was == value else was,
            waived=flag_names(flags & HELD) if accepted else [],
        )
        entry = msgspec.structs.replace(
            action, row=change, who=author or action.who, reason=reason or action.reason
        )
        if entry.run:
            self._add_writes(entry, change, row.object_id, entry.run.id)
        return entry

    def _add_writes(self, entry: LogEntry, change: RowChange, object_id: int, run: int) -> None:
        db, place = self.review.db, (object_id, change.id, entry.number)
        sql = """SELECT outcome, note FROM run_rows
            WHERE run = ? AND object_id = ? AND id = ? AND action = ?"""
        if concluded := db.execute(sql, (run, *place)).fetchone():
            entry.outcome, entry.reason = concluded[0], concluded[1] or entry.reason
        sql = """SELECT statement, write FROM writes
            WHERE object_id = ? AND row = ? AND action = ? ORDER BY id"""
        records = db.execute(sql, place).fetchall()
        entry.statements = [self._statement(id_) for id_ in dict.fromkeys(r[0] for r in records)]
        if entry.statements:  # those that a killed run sent are read back by the next
            entry.run = self._run(entry.statements[-1].run)
        writes = [decode_write(write) for _, write in records]
        if taken_back := [write for write in writes if write.reverts is not None]:
            change.before, change.after = change.after, KINDS[change.kind].restored(taken_back)
        elif entry.outcome == "restored":
            change.after = change.before
