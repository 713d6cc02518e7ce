"""One table's writes, as the fewest statements in an order that the catalog accepts."""

from collections.abc import Collection, Hashable, Iterable, Iterator
from typing import Any

import msgspec

from ..changes.base import Operation
from ..changes.comment import AlterComments, CommentOn
from ..changes.keys import AddKey, DropKey, SetNullable
from ..changes.tags import SetTags, UnsetTags, alter_keyword
from ..model.live import PLAIN_TABLE_TYPES, Key
from .writes import Write

MAX_COMMENTS_PER_STATEMENT = 500
MAX_CHARACTERS_PER_STATEMENT = 250_000
UNKNOWN_TYPE = "UNKNOWN"
"""Of a table that was never read; its column comments take the form that suits any object."""

(
    _TABLE_COMMENT,
    _COLUMN_COMMENTS,
    _FIRST_TAGS,
    _LAST_TAGS,
    _DROP_FOREIGN_KEY,
    _DROP_PRIMARY_KEY,
    _NULLABLE,
    _ADD_PRIMARY_KEY,
    _ADD_FOREIGN_KEY,
) = range(9)


class Statement(msgspec.Struct, array_like=True, gc=False):
    table: str
    table_type: str
    writes: list[Write]

    @property
    def rows(self) -> list[int]:
        """The ids of the rows that it serves."""
        return list(dict.fromkeys(write.row for write in self.writes))

    @property
    def sql(self) -> str:
        return self.operation.sql()

    @property
    def inverse(self) -> list[str]:
        turned = (write.reversed() for write in self.writes)
        return [each.sql for each in statements_for(self.table, self.table_type, turned)]

    @property
    def operation(self) -> Operation:
        table, first = self.table, self.writes[0]
        if first.what == "comment":
            if first.column is None or self.table_type not in PLAIN_TABLE_TYPES:
                return CommentOn(table, first.column, _text(first))
            return AlterComments(table, {each.column or "": _text(each) for each in self.writes})
        if first.what == "tag":
            foreign = self.table_type == "FOREIGN"
            keyword = None if foreign else alter_keyword(self.table_type, first.column)
            tags = {each.name or "": _text(each) for each in self.writes}
            if first.after is None:
                return UnsetTags(table, first.column, list(tags), keyword)
            return SetTags(table, first.column, tags, keyword)
        if first.what == "nullable":
            return SetNullable(table, first.column or "", bool(first.after))
        if isinstance(first.after, Key):
            return AddKey(table, first.after)
        return DropKey(table, first.name or "")

    def serving(self, rows: Collection[int]) -> "Statement":
        """Just the part for these rows, which may be nothing."""
        kept = [write for write in self.writes if write.row in rows]
        return Statement(self.table, self.table_type, kept)

    def halves(self) -> list["Statement"]:
        """Two statements that do the same; none if it is all one row's, or all one value."""
        rows = self.rows
        if len(rows) < 2 or len({write.slot for write in self.writes}) < 2:
            return []
        middle = len(rows) // 2
        return [self.serving(set(rows[:middle])), self.serving(set(rows[middle:]))]

    def as_json(self) -> dict[str, Any]:
        return {"table": self.table, "sql": self.sql, "inverse": self.inverse, "rows": self.rows}


def _text(write: Write) -> str:
    return write.after if isinstance(write.after, str) else ""


def statements_for(table: str, table_type: str, writes: Iterable[Write]) -> list[Statement]:
    groups: dict[tuple[int, Hashable], list[Write]] = {}
    for write in writes:
        groups.setdefault(_place(write, table_type), []).append(write)
    statements = []
    for place in sorted(groups, key=lambda place: place[0]):
        batches = _within_size(groups[place]) if place[0] == _COLUMN_COMMENTS else [groups[place]]
        statements += (Statement(table, table_type, batch) for batch in batches)
    return statements


def _place(write: Write, table_type: str) -> tuple[int, Hashable]:
    """Its step in the order, and what it must share with a write in the same statement."""
    if write.what == "comment":
        if write.column is None:
            return _TABLE_COMMENT, None
        return _COLUMN_COMMENTS, None if table_type in PLAIN_TABLE_TYPES else write.column
    if write.what == "tag":
        if table_type == "FOREIGN":  # one tag a statement, and only while its key is unset
            return _FIRST_TAGS if write.after is None else _LAST_TAGS, write.slot
        # Set before unset: a run that stops in between leaves more protection, not less.
        return _LAST_TAGS if write.after is None else _FIRST_TAGS, write.column
    if write.key is None:
        return _NULLABLE, write.column
    if write.key.ref_table:
        return _ADD_FOREIGN_KEY if write.after else _DROP_FOREIGN_KEY, write.name
    return _ADD_PRIMARY_KEY if write.after else _DROP_PRIMARY_KEY, write.name


def _within_size(writes: list[Write]) -> Iterator[list[Write]]:
    start = characters = 0
    for index, write in enumerate(writes):
        length = len(_text(write))
        full = index - start == MAX_COMMENTS_PER_STATEMENT
        if index > start and (full or characters + length > MAX_CHARACTERS_PER_STATEMENT):
            yield writes[start:index]
            start, characters = index, 0
        characters += length
    yield writes[start:]
