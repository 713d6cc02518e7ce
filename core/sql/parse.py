"""Parsing the DDL that lakevet writes, for the local warehouse and for DDL in a sheet."""

from collections.abc import Callable
from typing import TypeVar

from ..errors import LakevetError
from ..model.live import Key
from ..model.names import constraint_name, object_name
from ..model.target import TABLE, Target
from .ddl import AddKey, AlterComments, CommentOn, Ddl, DropKey, SetNullable, SetTags, UnsetTags
from .text import identifier
from .tokens import BrokenStatement, Tokens

T = TypeVar("T")

_OBJECTS = ("TABLE", "VIEW", "MATERIALIZED VIEW", "STREAMING TABLE")
_CONTAINERS = {
    "CATALOG": ("catalog", 1),
    "SCHEMA": ("schema", 2),
    "DATABASE": ("schema", 2),
    "VOLUME": ("volume", 3),
}
_KEY_OPTIONS = (
    *("RELY", "NORELY", "NOT ENFORCED", "DEFERRABLE", "INITIALLY DEFERRED", "ENABLE NOVALIDATE"),
    *("MATCH FULL", "ON UPDATE NO ACTION", "ON DELETE NO ACTION"),
)


class OtherStatement(LakevetError):
    def __init__(self, message: str = "The statement sets no comment, tag or key.") -> None:
        super().__init__(message)


def parse_statement(sql: str, *, strict: bool = False) -> Ddl:
    """One statement. `strict` refuses forms that scripts hold but Databricks does not take.

    A foreign key that names no parent columns has empty `ref_columns`.
    """
    return _Parser(sql, strict).statement()


def read_table(tokens: Tokens) -> str:
    return _stored_name(tokens.name())


def read_object(tokens: Tokens, keyword: str) -> Target:
    """A catalog, schema or volume."""
    object_, depth = _CONTAINERS[keyword.upper()]
    return Target(_stored_name(tokens.name(), object_, depth), object=object_)


def _stored_name(parts: list[str], object_: str = TABLE, depth: int = 3) -> str:
    if any("." in part for part in parts):
        raise LakevetError(f"{'.'.join(parts)[:300]!r} has a dot inside a part of its name.")
    return object_name(".".join(map(identifier, parts)), object_, depth)


class _Parser(Tokens):
    def __init__(self, sql: str, strict: bool) -> None:
        super().__init__(sql)
        self._strict = strict

    def statement(self) -> Ddl:
        if self.take("COMMENT ON"):
            operation = self._comment_on()
        elif self.take("SET TAG ON"):
            operation = self._set_tag_on()
        elif self.take("UNSET TAG ON"):
            operation = UnsetTags(self._whole_column(self._target()), [self._word()], None)
        elif self.take("ALTER") and (keyword := self.take(*_OBJECTS, *_CONTAINERS)):
            operation = self._alter(keyword)
        else:
            raise OtherStatement
        if not self.exhausted:
            raise self.unexpected("nothing more")
        return operation

    def _comment_on(self) -> Ddl:
        target = self._target()
        self.expect("IS")
        return CommentOn(target, "" if self.take("NULL") else self.string())

    def _set_tag_on(self) -> Ddl:
        target = self._whole_column(self._target())
        tags = dict(self._several(lambda: self._pair(self._word)))
        if len(tags) == 1:
            return SetTags(target, tags, None)
        self._refuse_if_strict("SET TAG ON with several tags")
        return SetTags(target, tags)

    def _target(self) -> Target:
        if self.take(*_OBJECTS):
            return Target(read_table(self))
        if keyword := self.take(*_CONTAINERS):
            return read_object(self, keyword)
        if not self.take("COLUMN"):
            raise OtherStatement("The statement is about nothing that takes metadata here.")
        parts = self.name()
        if len(parts) < 4:
            raise LakevetError("The statement must name its column as catalog.schema.table.column.")
        return Target(_stored_name(parts[:3]), parts[3], tuple(parts[4:]))

    def _alter(self, keyword: str) -> Ddl:
        if keyword in _CONTAINERS:
            target = read_object(self, keyword)
            if not (self.at("SET TAGS") or self.at("UNSET TAGS")):
                raise OtherStatement
            return self._tags(target, target.object.upper())
        name = self.name()
        if self.take("ALTER COLUMN", "CHANGE COLUMN", "ALTER", "CHANGE"):
            return self._alter_column(_stored_name(name), keyword)
        if self.at("SET TAGS") or self.at("UNSET TAGS"):
            return self._tags(Target(_stored_name(name)), keyword)
        if self.take("SET TBLPROPERTIES"):
            return self._comment_property(name)
        if any(map(self.at, ("ADD CONSTRAINT", "ADD PRIMARY KEY", "ADD FOREIGN KEY"))):
            self._needs_table(keyword)
            return self._add_key(_stored_name(name))
        if self.take("DROP CONSTRAINT"):
            self._needs_table(keyword)
            if_exists = bool(self.take("IF EXISTS"))
            operation = DropKey(Target(_stored_name(name)), self._single_name(), if_exists)
            self.take("RESTRICT")
            return operation
        if self.exhausted:
            raise self.unexpected("a change")
        raise OtherStatement

    def _comment_property(self, name: list[str]) -> Ddl:
        """The only way to comment on a Hive view."""
        if self.take("(") and not self.exhausted and self._word() == "comment" and self.take("="):
            text = self.string()
            if self.take(")"):
                return CommentOn(Target(_stored_name(name)), text)
        raise OtherStatement

    def _alter_column(self, table: str, keyword: str) -> Ddl:
        column = self._column(table)
        if self.at("SET TAGS") or self.at("UNSET TAGS"):
            return self._tags(column, keyword)
        if action := self.take("SET NOT NULL", "DROP NOT NULL"):
            self._needs_table(keyword)
            return SetNullable(self._whole_column(column), nullable=action.startswith("DROP"))
        if not self.exhausted and not self.at("COMMENT"):
            raise OtherStatement
        if keyword == "VIEW":
            self._needs_table(keyword)
        comments = {}
        while True:
            self.expect("COMMENT")
            comments[column] = self.string()
            if not self.take(","):
                return AlterComments(Target(table), comments)
            column = self._column(table)

    def _tags(self, target: Target, keyword: str) -> Ddl:
        self._whole_column(target)
        if self.take("UNSET TAGS"):
            return UnsetTags(target, self._bracketed(self.string), keyword)
        self.expect("SET TAGS")
        pairs = self._bracketed(lambda: self._pair(self.string))
        return SetTags(target, dict(pairs), keyword)

    def _add_key(self, table: str) -> Ddl:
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
        return AddKey(Target(table), key)

    def _key_column(self) -> str:
        column = self._single_name()
        self.take("TIMESERIES")
        return column

    def _column(self, table: str) -> Target:
        column, *field = self.name()
        return Target(table, column, tuple(field))

    def _whole_column(self, target: Target) -> Target:
        if target.field:
            raise OtherStatement("A field inside a column takes only a comment.")
        return target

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
