"""The comments and keys in a table's columns, constraints and options.

sqlglot's parsers give up a whole statement for one clause that they do not know, and dumps are
full of such clauses. So this walks the tokens, and steps over what is not metadata.
"""

from ....model.live import Key
from ....model.target import Target
from ....sql.ddl import AddKey, CommentOn
from ....sql.tokens import BrokenStatement
from .cursor import Cursor, written
from .dialects import MYSQL
from .said import PassedOver, Statement

_MAX_DEPTH = 100
_KEYS = ("PRIMARY KEY", "FOREIGN KEY")
_METADATA_WORDS = {"COMMENT", "PRIMARY", "REFERENCES"}
_INDEXES = ("KEY", "INDEX", "FULLTEXT", "SPATIAL")
_ENGINE_PROPERTIES = ("delta.", "spark.", "pipelines.", "transient_", "parquet.", "orc.")
_NEXT_STATEMENT = ("COMMENT ON", "CREATE TABLE", "CREATE OR", "CREATE VIEW", "ALTER TABLE")


class Definition:
    """Gathers what one statement says of one table."""

    def __init__(self, cursor: Cursor, name: list[str]) -> None:
        self.cursor, self._name = cursor, name
        self.said: Statement = []
        self.sibling_parents = cursor.dialect is MYSQL
        """Whether a key's parent that names no schema is in the table's own."""
        self._in_query = False

    def target(self, path: tuple[str, ...] = ()) -> Target:
        return Target(written(self._name), path[0] if path else None, path[1:])

    def passed(self, what: str) -> None:
        self.said.append(PassedOver(what))

    def elements(self) -> None:
        """A bracket of columns and constraints."""
        cursor = self.cursor
        cursor.expect("(")
        while not cursor.take(")"):
            self.element()
            if not cursor.at(")"):
                cursor.expect(",")

    def element(self) -> None:
        cursor = self.cursor
        if cursor.take("CONSTRAINT"):
            cursor.take("IF NOT EXISTS")
            if not any(map(cursor.at, (*_KEYS, "UNIQUE", "CHECK"))):
                cursor.name()
            if not self._constraint():
                raise cursor.unexpected("PRIMARY KEY or FOREIGN KEY")
        elif cursor.take("LIKE") or self._at_index():
            self.rest()
        elif not self._constraint():
            self.column(tuple(cursor.name()))

    def _at_index(self) -> bool:
        """Elsewhere than in MySQL, `key` is a common name for a column."""
        cursor = self.cursor
        if cursor.word() not in _INDEXES:
            return False
        listed = cursor.word(2) == "(" and not cursor.word(3).isdigit()
        return cursor.dialect is MYSQL or cursor.word(1) == "(" or listed

    def _constraint(self) -> bool:
        cursor = self.cursor
        if kind := cursor.take(*_KEYS):
            while not (cursor.exhausted or cursor.word() in ("(", ",", ")")):
                cursor.skip()  # an index's name or method
            if not cursor.at("(") and not cursor.is_databricks:
                self.passed("a key with no list of columns")
            elif kind == "PRIMARY KEY":
                self.said.append(AddKey(self.target(), Key("", self._key_columns())))
            else:
                columns = self._key_columns()
                cursor.expect("REFERENCES")
                self._references(columns)
        elif cursor.at("CHECK (") or cursor.at("UNIQUE") or cursor.at("EXPECT ("):
            self.passed(f"{cursor.word()} constraints")
        elif cursor.at("EXCLUDE USING") or cursor.at("EXCLUDE (") or cursor.at("NOT NULL"):
            pass
        else:
            return False
        self.rest()
        return True

    def _key_columns(self) -> list[str]:
        def column() -> str:
            name = self.cursor.single_name()
            if self.cursor.at("("):  # the length of a prefix
                self.cursor.skip()
            self.cursor.take("TIMESERIES", "ASC", "DESC")
            return name

        return self.cursor.bracketed(column)

    def _references(self, columns: list[str]) -> None:
        parent = self.cursor.name()
        if self.sibling_parents and len(parent) == 1:
            parent = [*self._name[:-1], *parent]
        ref_columns = self._key_columns() if self.cursor.at("(") else []
        self.said.append(AddKey(self.target(), Key("", columns, written(parent), ref_columns)))

    def column(self, path: tuple[str, ...]) -> None:
        """What follows a column's name."""
        cursor = self.cursor
        self._type(path)
        while not self._at_end():
            if cursor.take("PRIMARY KEY"):
                self.said.append(AddKey(self.target(), Key("", [path[0]])))
            elif cursor.take("REFERENCES"):
                self._references([path[0]])
            elif cursor.take("AFTER"):
                cursor.name()  # which can be `comment`
            elif cursor.word() in ("UNIQUE", "CHECK"):
                self.passed(f"{cursor.take('UNIQUE', 'CHECK')} constraints")
            elif not self._comment(path) and not self._tags():
                self._step()

    def _type(self, path: tuple[str, ...]) -> None:
        cursor = self.cursor
        if len(path) > _MAX_DEPTH:
            raise BrokenStatement(f"A type is nested more than {_MAX_DEPTH} levels deep.")
        if cursor.take("STRUCT <"):
            while not cursor.take(">"):
                self._field((*path, cursor.field_name()))
        elif cursor.take("ARRAY <"):
            self._field((*path, "element"))
            cursor.expect(">")
        elif cursor.take("MAP <"):
            self._field((*path, "key"))
            self._field((*path, "value"))
            cursor.expect(">")

    def _field(self, path: tuple[str, ...]) -> None:
        self._type(path)
        while not (self.cursor.at(">") or self.cursor.take(",")):
            if not self._comment(path):
                self.cursor.skip()

    def _comment(self, path: tuple[str, ...] = ()) -> bool:
        cursor = self.cursor
        if cursor.word() != "COMMENT" or cursor.word(1) == "ON":
            return False
        if cursor.dialect.name == "postgres":
            if cursor.string_at(1):
                raise BrokenStatement(
                    "PostgreSQL has no COMMENT here. If the script is not its own, pass --dialect."
                )
            return False
        cursor.skip()
        cursor.take("=")
        if cursor.word() in ("_UTF8", "_UTF8MB4"):
            cursor.skip()
        # Tools write COMMENT '' for a column with none, which is no wish to clear one.
        if text := cursor.string():
            self.said.append(CommentOn(self.target(path), text))
        if cursor.word().isalnum() and cursor.follows_closely():
            raise cursor.unexpected("the end of the comment")
        return True

    def _tags(self) -> bool:
        if found := self.cursor.at("TAG ("):
            self.passed("Snowflake's tags")
            self.cursor.skip()
        return found

    def options(self) -> None:
        """What follows the columns, up to the query if there is one."""
        cursor = self.cursor
        while not (cursor.exhausted or cursor.word() in ("AS", "SELECT")):
            if cursor.take("TBLPROPERTIES", "DBPROPERTIES", "WITH PROPERTIES"):
                self.properties()
            elif cursor.at("PARTITIONED BY ("):
                cursor.take("PARTITIONED BY")
                self.elements()
            elif cursor.take("CLUSTER BY LINEAR", "CLUSTER BY"):
                cursor.skip()
                self._late_columns()
            elif cursor.take("COPY GRANTS") or self._comment():
                self._late_columns()
            elif not (cursor.take("STORED AS") or self._tags()):
                self._step()
        self._in_query = True
        while not cursor.exhausted:
            self._step()

    def _late_columns(self) -> None:
        """Snowflake lets options come before the columns."""
        if self.cursor.at("("):
            self.elements()

    def properties(self) -> None:
        cursor = self.cursor
        cursor.expect("(")
        while not cursor.take(")"):
            key = cursor.text_or_name()
            cursor.take("=")
            if key == "comment":
                self.said.append(CommentOn(self.target(), cursor.string()))
            elif not key.startswith(_ENGINE_PROPERTIES):
                self.passed(f"the property {key[:60]!r}")
            self.rest()
            if not cursor.at(")"):
                cursor.expect(",")

    def rest(self) -> None:
        """Pass what is left of an item in a list."""
        while not self._at_end():
            if self.cursor.word() == "COMMENT" and self.cursor.string_at(1):
                self.passed("comments on indexes and constraints")
            self._step()

    def _at_end(self) -> bool:
        return self.cursor.exhausted or self.cursor.word() in (",", ")")

    def _step(self) -> None:
        cursor = self.cursor
        if cursor.word() in ("COMMENT", "CREATE", "ALTER") and any(map(cursor.at, _NEXT_STATEMENT)):
            raise cursor.unexpected("a semicolon")
        if not _METADATA_WORDS.isdisjoint(cursor.skip()[1:]) and not self._in_query:
            self.passed("a clause in brackets that may hold a comment or a key")
