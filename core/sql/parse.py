"""DDL back into the operations that render it, for the `.sql` reader and the local warehouse."""

from collections.abc import Callable
from typing import TypeVar

from ..changes.base import Operation
from ..changes.comment import AlterComments, CommentOn
from ..changes.keys import AddKey, DropKey, SetNullable, constraint_name
from ..changes.tags import SetTags, UnsetTags
from ..errors import LakevetError
from ..model.live import Key
from ..model.names import table_name
from .script import split_script
from .text import identifier
from .tokens import BrokenStatement, Tokens

__all__ = ["OtherStatement", "parse_statement", "read_table", "split_script"]

T = TypeVar("T")

_OBJECTS = ("TABLE", "VIEW", "MATERIALIZED VIEW", "STREAMING TABLE")
_KEY_OPTIONS = (
    *("RELY", "NORELY", "NOT ENFORCED", "DEFERRABLE", "INITIALLY DEFERRED", "ENABLE NOVALIDATE"),
    *("MATCH FULL", "ON UPDATE NO ACTION", "ON DELETE NO ACTION"),
)


class OtherStatement(LakevetError):
    def __init__(self, message: str = "The statement sets no comment, tag or key.") -> None:
        super().__init__(message)


def parse_statement(sql: str, *, strict: bool = False) -> Operation:
    """One statement. `strict` refuses forms that scripts hold but Databricks does not take.

    A foreign key that names no parent columns has empty `ref_columns`.
    """
    return _Parser(sql, strict).statement()


def read_table(tokens: Tokens) -> str:
    return _stored_name(tokens.name())


def _stored_name(parts: list[str]) -> str:
    if any("." in part for part in parts):
        raise LakevetError(f"{'.'.join(parts)[:300]!r} has a dot inside a part of a table's name.")
    return table_name(".".join(map(identifier, parts)))


class _Parser(Tokens):
    def __init__(self, sql: str, strict: bool) -> None:
        super().__init__(sql)
        self._strict = strict

    def statement(self) -> Operation:
        if self.take("COMMENT ON"):
            operation = self._comment_on()
        elif self.take("SET TAG ON"):
            operation = self._set_tag_on()
        elif self.take("UNSET TAG ON"):
            operation = UnsetTags(*self._target(), [self._word()], None)
        elif self.take("ALTER") and (keyword := self.take(*_OBJECTS)):
            operation = self._alter(keyword)
        else:
            raise OtherStatement
        if not self.exhausted:
            raise self.unexpected("nothing more")
        return operation

    def _comment_on(self) -> Operation:
        table, column = self._target()
        self.expect("IS")
        return CommentOn(table, column, "" if self.take("NULL") else self.string())

    def _set_tag_on(self) -> Operation:
        table, column = self._target()
        tags = dict(self._several(lambda: self._pair(self._word)))
        if len(tags) == 1:
            return SetTags(table, column, tags, None)
        self._refuse_if_strict("SET TAG ON with several tags")
        return SetTags(table, column, tags)

    def _target(self) -> tuple[str, str | None]:
        if self.take(*_OBJECTS):
            return read_table(self), None
        if not self.take("COLUMN"):
            raise OtherStatement("The statement is not about a table or a column.")
        *table, column = self.name()
        if len(table) != 3:
            raise LakevetError("The statement must name its column as catalog.schema.table.column.")
        return _stored_name(table), column

    def _alter(self, keyword: str) -> Operation:
        name = self.name()
        if self.take("ALTER COLUMN", "CHANGE COLUMN", "ALTER", "CHANGE"):
            return self._alter_column(_stored_name(name), keyword)
        if self.at("SET TAGS") or self.at("UNSET TAGS"):
            return self._tags(_stored_name(name), None, keyword)
        if any(map(self.at, ("ADD CONSTRAINT", "ADD PRIMARY KEY", "ADD FOREIGN KEY"))):
            self._needs_table(keyword)
            return self._add_key(_stored_name(name))
        if self.take("DROP CONSTRAINT"):
            self._needs_table(keyword)
            if_exists = bool(self.take("IF EXISTS"))
            operation = DropKey(_stored_name(name), self._single_name(), if_exists)
            self.take("RESTRICT")
            return operation
        if self.exhausted:
            raise self.unexpected("a change")
        raise OtherStatement

    def _alter_column(self, table: str, keyword: str) -> Operation:
        column = self._column()
        if self.at("SET TAGS") or self.at("UNSET TAGS"):
            return self._tags(table, column, keyword)
        if action := self.take("SET NOT NULL", "DROP NOT NULL"):
            self._needs_table(keyword)
            return SetNullable(table, column, nullable=action.startswith("DROP"))
        if not self.exhausted and not self.at("COMMENT"):
            raise OtherStatement
        if keyword == "VIEW":
            self._needs_table(keyword)
        comments = {}
        while True:
            self.expect("COMMENT")
            comments[column] = self.string()
            if not self.take(","):
                return AlterComments(table, comments)
            column = self._column()

    def _tags(self, table: str, column: str | None, keyword: str) -> Operation:
        if self.take("UNSET TAGS"):
            return UnsetTags(table, column, self._bracketed(self.string), keyword)
        self.expect("SET TAGS")
        pairs = self._bracketed(lambda: self._pair(self.string))
        return SetTags(table, column, dict(pairs), keyword)

    def _add_key(self, table: str) -> Operation:
        self.expect("ADD")
        name = None
        if self.take("CONSTRAINT"):
            if self.take("IF NOT EXISTS"):
                self._refuse_if_strict("ADD CONSTRAINT IF NOT EXISTS")
            name = self._single_name()
        if self.take("PRIMARY KEY"):
            columns = self._bracketed(self._key_column)
            key = Key(name or constraint_name("pk", table, columns), columns)
        elif self.take("FOREIGN KEY"):
            columns = self._bracketed(self._key_column)
            self.expect("REFERENCES")
            parent = read_table(self)
            ref_columns = self._bracketed(self._key_column) if self.at("(") else []
            key = Key(name or constraint_name("fk", table, columns), columns, parent, ref_columns)
        elif self.take("CHECK", "UNIQUE"):
            raise OtherStatement("The constraint is neither a primary nor a foreign key.")
        else:
            raise self.unexpected("PRIMARY KEY or FOREIGN KEY")
        while self.take(*_KEY_OPTIONS):
            pass
        return AddKey(table, key)

    def _key_column(self) -> str:
        column = self._single_name()
        self.take("TIMESERIES")
        return column

    def _column(self) -> str:
        column, *field = self.name()
        if field:
            raise OtherStatement("The statement is about a field inside a column.")
        return column

    def _single_name(self) -> str:
        name, *more = self.name()
        if more:
            raise BrokenStatement(f"A name with a dot needs backticks, as after {name[:300]!r}.")
        return name

    def _word(self) -> str:
        return self.string() if self.at_string else ".".join(self.name())

    def _pair(self, read: Callable[[], str]) -> tuple[str, str]:
        return read(), read() if self.take("=") else ""

    def _several(self, read: Callable[[], T]) -> list[T]:
        items = [read()]
        while self.take(","):
            items.append(read())
        return items

    def _bracketed(self, read: Callable[[], T]) -> list[T]:
        self.expect("(")
        items = self._several(read)
        self.expect(")")
        return items

    def _needs_table(self, keyword: str) -> None:
        if keyword != "TABLE":
            self._refuse_if_strict(f"this change after ALTER {keyword}")

    def _refuse_if_strict(self, form: str) -> None:
        if self._strict:
            raise BrokenStatement(f"Databricks does not take {form}.")
