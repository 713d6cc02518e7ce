"""A script's statements as suggestions. Nothing in a script is ever run."""

import re
from collections.abc import Callable, Iterator

from ...errors import LakevetError
from ...kinds import KINDS
from ...model.live import column_set
from ...model.source import Item, Problem
from ...model.suggestion import Suggestion, Value
from ...model.target import TABLE, Target
from ...sql.ddl import AddKey, AlterComments, CommentOn, Ddl, SetNullable, SetTags, UnsetTags
from ...sql.script import split_script
from .files import Unreadable
from .pipeline_ddl import pipeline_statement
from .tag_values import by_kind
from .targets import Tables

Statement = Ddl | LakevetError

_BETWEEN = re.compile(r"(?:[\s;\ufeff]++|--[^\n]*+)*+")
_NEXT_START = re.compile(
    r"\n(?=[ \t]*(?:COMMENT\s+ON"
    r"|ALTER\s+(?:TABLE|VIEW|MATERIALIZED|STREAMING|CATALOG|SCHEMA|DATABASE|VOLUME)"
    r"|(?:UN)?SET\s+TAG)\s)",
    re.IGNORECASE,
)


def statements(text: str, on_progress: Callable[[float], None]) -> Iterator[tuple[int, Statement]]:
    """Each statement's line, and what it does or why it cannot be read."""
    line, position = 1, 0
    while (start := _skip(text, position)) < len(text):
        if found := pipeline_statement(text, start):
            statement, end = found
        else:
            statement, end = _sql_statement(text, start)
        line += text.count("\n", position, start)
        if statement:
            yield line, statement
        line += text.count("\n", start, end)
        position = end
        on_progress(end / len(text))


def _skip(text: str, position: int) -> int:
    between = _BETWEEN.match(text, position)
    return between.end() if between else position


def _sql_statement(text: str, start: int) -> tuple[Statement | None, int]:
    """The statement at `start` and its end; or None, and the end of the comment that is there."""
    from ...sql.parse import OtherStatement, parse_statement

    offset, sql = _first_statement(text, start)
    if offset > start:
        return None, offset
    end = start + len(sql)
    try:
        return parse_statement(sql), end
    except OtherStatement as error:
        return error, end
    except LakevetError as error:
        # An open quote or a missing semicolon has taken in the statements after it.
        following = None if sql.startswith("/*") else _NEXT_START.search(text, start, end)
        return error, following.end() if following else end


def _first_statement(text: str, start: int) -> tuple[int, str]:
    """Looks through a growing window, since the text further on may not follow SQL's quoting."""
    size = 1024
    while True:
        window, last = text[start : start + size], start + size >= len(text)
        found = split_script(window)
        line, sql = next(found, (0, ""))
        if last and not sql:
            return len(text), ""
        if last or next(found, None):
            line_start = len(window) - len(window.split("\n", line - 1)[-1])
            return start + window.index(sql, line_start), sql
        size *= 4


class Script:
    """Reads statements in order, as some only make sense beside their neighbours."""

    def __init__(self, tables: Tables, place: Callable[[int], str]) -> None:
        self._tables = tables
        self._place = place
        self._not_null: dict[tuple[str, str], int] = {}
        self._tags: Suggestion | None = None

    def items(self, found: Iterator[tuple[int, Statement]]) -> Iterator[Item]:
        for line, statement in found:
            try:
                if isinstance(statement, LakevetError):
                    raise statement
                for suggestion in self._suggestions(line, statement):
                    yield from self._joined(suggestion, statement)
            except Unreadable:
                raise
            except LakevetError as error:
                yield Problem(self._place(line), f"{error} It was ignored.")
        if self._tags:
            yield self._tags
        for line in self._not_null.values():
            message = "SET NOT NULL is only read as part of a primary key. It was ignored."
            yield Problem(self._place(line), message)

    def _suggestions(self, line: int, statement: Ddl) -> list[Suggestion]:
        options, target = self._tables.options, self._target(statement.target)
        values: list[tuple[str, Target, Value]] = []
        match statement:
            case CommentOn(text=text):
                values = [("comment", target, text)]
            case AlterComments(comments=comments):
                values = [("comment", self._target(at), text) for at, text in comments.items()]
            case SetTags(tags=tags):
                values = [(kind, target, value) for kind, value in by_kind(tags, options.tags)]
            case UnsetTags(keys=keys):
                removed = by_kind(dict.fromkeys(keys), options.tags)
                values = [(kind, target, value) for kind, value in removed]
            case SetNullable(nullable=False):
                self._not_null[target.name, target.place or ""] = line
            case AddKey(key=key) if key.ref_table is None:
                values = [("pk", target, {"columns": key.columns})]
                for column in column_set(key.columns):
                    self._not_null.pop((target.name, column), None)
            case AddKey(key=key) if key.ref_columns:
                parent = {"ref_table": key.ref_table, "ref_columns": key.ref_columns}
                values = [("fk", target, {"columns": key.columns, **parent})]
            case AddKey():
                raise LakevetError("The foreign key does not name its parent's columns.")
            case _:
                raise LakevetError("The statement sets no comment, tag or key.")
        return [
            Suggestion(kind, at, options.map_value(kind, KINDS[kind].normalise(value)))
            for kind, at, value in values
        ]

    def _target(self, written: Target) -> Target:
        if written.object == TABLE:
            return written.renamed(self._tables.named(written.name))
        return self._tables.options.map_target(written)

    def _joined(self, new: Suggestion, statement: Ddl) -> Iterator[Suggestion]:
        """One change of tags can take several statements: SET then UNSET, or one for each key."""
        held = self._tags
        starts_anew = isinstance(statement, SetTags) and statement.keyword is not None
        if held and not starts_anew and (held.kind, held.target) == (new.kind, new.target):
            held.value |= new.value
            return
        if held:
            yield held
        self._tags = new if isinstance(statement, SetTags | UnsetTags) else None
        if self._tags is None:
            yield new
