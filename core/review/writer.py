"""Putting a source's new suggestions into the review. A million rows pass through here."""

from collections import defaultdict
from collections.abc import Hashable
from itertools import chain
from sqlite3 import Connection
from typing import Any

import msgspec

from ..changes import CHANGES
from ..checks import comment_flags
from ..model.flags import Flag
from ..model.source import Source
from ..model.suggestion import Kind, Suggestion, Value
from .file import Review, to_json
from .findings import GUESSED_SOURCE, forget_guess, note_guess
from .log import Action
from .rivals import Stated
from .rows import KIND_CODES, decode_value, encode_value

ROWS_PER_INSERT = 100
_UNREAD, _ENCODING = Flag.UNREAD.value, Flag.ENCODING.value
_WIDE = "id source column value confidence created_at evidence ddl_value"
_NARROW = "id table_id position kind flags stamp snapshot"


class Writer:
    def __init__(self, review: Review, source: Source, stated: Stated) -> None:
        self.tables: set[str] = set()
        """Those that the source names, parents of foreign keys too."""
        self._review, self._source, self._stated = review, source, stated
        self._guess: str | None = None
        self._source_id = 0
        self._first_id = self._last("suggestions") + 1
        self._last_old_table = self._last("tables")
        self._wide: list[tuple[Any, ...]] = []
        self._narrow: list[tuple[int | None, ...]] = []

    def _last(self, table: str) -> int:
        return self._review.scalar(f"SELECT max(id) FROM {table}") or 0

    def _register(self) -> int:
        """The source's row; that of a killed import is taken up again."""
        names = (self._source.name, self._source.generator)
        sql = "SELECT id FROM sources WHERE name = ? AND generator = ? AND action IS NULL"
        return self._review.scalar(sql, *names) or self._review.insert(
            "INSERT INTO sources (name, generator) VALUES (?, ?)", *names
        )

    def write(self, chunk: list[Suggestion]) -> int:
        """In one transaction. Returns how many were new."""
        if not chunk:
            return 0
        # Flags are worked out before taking the write lock, which decisions are waiting for.
        by_table: dict[str, list[tuple[Suggestion, int]]] = defaultdict(list)
        guess = self._guess = self._source.guessed_encoding()
        for each in chunk:
            flags = _UNREAD
            if guess and not _is_ascii(each):
                flags |= _ENCODING
            if each.kind == "comment":
                flags |= comment_flags(each.table, each.column, each.value)
            elif each.kind == "fk":
                self.tables.add(each.value["ref_table"])
            by_table[each.table].append((each, flags))
        self.tables.update(by_table)
        self._wide, self._narrow = [], []
        with self._review.transaction() as db:
            self._source_id = self._source_id or self._register()
            next_id, stamp = self._last("suggestions") + 1, self._review.clock()
            for table, suggestions in by_table.items():
                self._place(table, suggestions, next_id + len(self._wide), stamp)
            _insert(db, "suggestions", _WIDE, self._wide)
            _insert(db, "states", _NARROW, self._narrow)
        return len(self._wide)

    def _place(
        self, table: str, suggestions: list[tuple[Suggestion, int]], first_id: int, stamp: int
    ) -> None:
        """Queue the records for those of a table's suggestions that the review lacks."""
        db = self._review.db
        sql = "SELECT id, columns, snapshot FROM tables WHERE name = ?"
        known = db.execute(sql, (table,)).fetchone()
        table_id, stored, snapshot = known or (self._review.table_id(table), "[]", None)
        positions = {name: n for n, name in enumerate(msgspec.json.decode(stored), 1)}
        last_stored = len(positions) if known else -1
        met: dict[tuple[int, int], dict[Hashable, int]] = {}
        # A lone comment on an unread table already has its final flags.
        unsettled = snapshot is not None
        id_ = first_id
        for each, flags in suggestions:
            kind, column, value, ddl = each.kind, each.column, each.value, each.ddl_value
            code, position = KIND_CODES[kind], 0
            if column is not None:
                position = positions.setdefault(column.lower(), len(positions) + 1)
            others = met.get((position, code))
            if others is None:
                others = self._stored(each, table_id, position) if position <= last_stored else {}
                met[position, code] = others
            row_id = others.setdefault(value if kind == "comment" else _identity(kind, value), id_)
            if len(others) > 1 and kind == "comment":
                latest = next(reversed(others.values()))
                if row_id == id_:
                    unsettled = True
                elif self._stated.first_new <= latest < self._first_id:  # from the same folder
                    self._unsettle(table_id, latest)
                if self._source.later_wins:
                    self._stated.last_word[table_id, position] = row_id
            if row_id != id_:
                self._meet_again(row_id, each, table_id)
                continue
            if kind != "comment" or ddl is not None or "${" in (column or ""):
                unsettled, value = True, encode_value(kind, value)
                ddl = None if ddl is None else encode_value(kind, ddl)
            if flags & _ENCODING:
                note_guess(self._review, id_, GUESSED_SOURCE, self._guess or "", value)
            about = (each.confidence, each.created_at, each.evidence, ddl)
            self._wide.append((id_, self._source_id, column, value, *about))
            self._narrow.append((id_, table_id, position, code, flags, stamp, snapshot))
            id_ += 1
        if id_ > first_id:
            db.execute(
                "UPDATE tables SET columns = ?, stamp = ?, unsettled = coalesce(unsettled, ?)"
                " WHERE id = ?",
                (to_json(list(positions)), stamp, first_id if unsettled else None, table_id),
            )

    def _stored(self, like: Suggestion, table_id: int, position: int) -> dict[Hashable, int]:
        sql = """SELECT s.value, s.id FROM states st JOIN suggestions s ON s.id = st.id
            WHERE st.table_id = ? AND st.position = ? AND st.kind = ? ORDER BY st.id"""
        kind = like.kind
        found = self._review.db.execute(sql, (table_id, position, KIND_CODES[kind]))
        if kind == "comment":
            return dict(found)
        return {_identity(kind, decode_value(kind, value)): id_ for value, id_ in found}

    def _meet_again(self, id_: int, suggestion: Suggestion, table_id: int) -> None:
        """A text that was read by a guess is confirmed once it is read without one."""
        self._stated.add(id_)
        confirms = not (self._guess or _is_ascii(suggestion))
        if confirms and forget_guess(self._review, id_, GUESSED_SOURCE):
            self._unsettle(table_id, self._first_id)

    def _unsettle(self, table_id: int, first_new: int) -> None:
        sql = "UPDATE tables SET unsettled = min(coalesce(unsettled, :id), :id) WHERE id = :table"
        self._review.db.execute(sql, {"id": first_new, "table": table_id})

    def finish(self, entry: Action) -> None:
        with self._review.transaction() as db:
            db.execute("UPDATE sources SET action = ? WHERE id = ?", (entry.id, self._source_id))

    def withdraw(self) -> None:
        """Remove what this import added, but for rows that a decision has already touched."""
        if not self._source_id:
            return
        ours = """SELECT id FROM suggestions WHERE id >= ? AND source = ?
            AND id NOT IN (SELECT id FROM transitions)"""
        bounds = (self._first_id, self._source_id)
        with self._review.transaction() as db:
            db.execute(
                "UPDATE tables SET stamp = ?"
                f" WHERE id IN (SELECT table_id FROM states WHERE id IN ({ours}))",
                (self._review.clock(), *bounds),
            )
            for table in ("findings", "states", "suggestions"):
                db.execute(f"DELETE FROM {table} WHERE id IN ({ours})", bounds)
            db.execute(
                "DELETE FROM tables WHERE id > ? AND snapshot IS NULL"
                " AND NOT EXISTS (SELECT 1 FROM states WHERE table_id = tables.id)",
                (self._last_old_table,),
            )


def _identity(kind: Kind, value: Value) -> Hashable:
    return frozenset(CHANGES[kind].slots(value).items())


def _is_ascii(suggestion: Suggestion) -> bool:
    value = encode_value(suggestion.kind, suggestion.value)
    texts = (value, suggestion.table, suggestion.column or "", str(suggestion.ddl_value))
    return all(map(str.isascii, texts))


def _insert(db: Connection, table: str, names: str, records: list[tuple[Any, ...]]) -> None:
    """Many rows a statement, without the columns that are null throughout: None binds slowly."""
    columns = zip(names.split(), zip(*records, strict=True), strict=False)
    used = {name: values for name, values in columns if values.count(None) < len(values)}
    flat = list(chain.from_iterable(zip(*used.values(), strict=True)))
    one_row, step = f"({','.join('?' * len(used))})", max(1, len(used) * ROWS_PER_INSERT)
    for start in range(0, len(flat), step):
        values = flat[start : start + step]
        rows = ",".join([one_row] * (len(values) // len(used)))
        db.execute(f"INSERT INTO {table} ({','.join(used)}) VALUES {rows}", values)
