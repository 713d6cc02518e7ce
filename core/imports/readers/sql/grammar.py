"""What one statement says about metadata, or about where short names lead."""

from ....errors import LakevetError
from ....model.target import Target
from ....sql.ddl import CommentOn, SetNullable, SetTags, UnsetTags
from .cursor import Cursor, written
from .definitions import Definition
from .dialects import MYSQL, SNOWFLAKE
from .said import Created, PassedOver, Statement, Use

_TABLES = (
    *("TABLE", "VIEW", "MATERIALIZED VIEW", "STREAMING TABLE", "FOREIGN TABLE"),
    *("DYNAMIC TABLE", "EXTERNAL TABLE", "ICEBERG TABLE"),
)
_CONTAINERS = ("CATALOG", "SCHEMA", "DATABASE", "VOLUME")
_TEMPORARY = ("TEMPORARY", "TEMP", "VOLATILE", "PRIVATE")
_MODIFIERS = (
    *("OR REPLACE", "OR REFRESH", "OR ALTER", "GLOBAL", "LOCAL", "EXTERNAL", "UNLOGGED", "FOREIGN"),
    *("TRANSIENT", "SECURE", "RECURSIVE", "MATERIALIZED", "STREAMING", "INCREMENTAL", "LIVE"),
    *("DYNAMIC", "ICEBERG", "HYBRID", "EVENT", "MANAGED", "TRANSACTIONAL", *_TEMPORARY),
)


def read_statement(cursor: Cursor) -> Statement:
    if cursor.take("COMMENT ON", "COMMENT IF EXISTS ON"):
        return _comment_on(cursor)
    if cursor.take("ALTER"):
        return _alter(cursor)
    if cursor.take("CREATE", "REPLACE"):
        return _create(cursor)
    if action := cursor.take("SET TAG ON", "UNSET TAG ON"):
        return _tag_on(cursor, action)
    if cursor.take("USE") or cursor.at("SET CATALOG"):
        return _use(cursor)
    return _search_path(cursor)


def _finished(cursor: Cursor, said: Statement) -> Statement:
    if not cursor.exhausted:
        raise cursor.unexpected("nothing more")
    return said


def _container(cursor: Cursor, keyword: str) -> str:
    """A database is a schema in Databricks and MySQL, and holds schemas in the others."""
    if keyword != "DATABASE":
        return keyword.lower()
    return "schema" if cursor.is_databricks or cursor.dialect is MYSQL else "catalog"


def _target(cursor: Cursor) -> Target | None:
    if cursor.take(*_TABLES):
        return Target(written(cursor.name()))
    if cursor.dialect.name == "postgres" and cursor.at("DATABASE"):
        return None
    if keyword := cursor.take(*_CONTAINERS):
        return Target(written(cursor.name()), object=_container(cursor, keyword))
    if not cursor.take("COLUMN"):
        return None
    parts = cursor.name()
    if len(parts) < 2:
        raise LakevetError("The statement must name its column's table.")
    depth = min(len(parts) - 1, 3)
    return Target(written(parts[:depth]), parts[depth], tuple(parts[depth + 1 :]))


def _comment_on(cursor: Cursor) -> Statement:
    if cursor.dialect is MYSQL:
        raise LakevetError("MySQL has no COMMENT ON. If the script is not MySQL's, pass --dialect.")
    if not (target := _target(cursor)):
        if not cursor.holds("IS"):
            raise cursor.unexpected("an object and IS")
        return [PassedOver(f"COMMENT ON {cursor.word()}")]
    cursor.expect("IS")
    return _finished(cursor, [CommentOn(target, "" if cursor.take("NULL") else cursor.string())])


def _whole(target: Target) -> Target:
    if target.field:
        raise LakevetError("A field inside a column takes only a comment.")
    return target


def _tag_on(cursor: Cursor, action: str) -> Statement:
    if not (target := _target(cursor)):
        return [PassedOver(f"{action} {cursor.word()}")]
    if action == "UNSET TAG ON":
        return _finished(cursor, [UnsetTags(_whole(target), [cursor.text_or_name()], None)])
    tags = dict(cursor.several(lambda: cursor.pair(cursor.text_or_name)))
    return _finished(cursor, [SetTags(_whole(target), tags, None if len(tags) == 1 else "TABLE")])


class _Container(Definition):
    """A catalog, schema or volume, whose options are written as a table's are."""

    def __init__(self, cursor: Cursor, name: list[str], object_: str) -> None:
        super().__init__(cursor, name)
        self._object = object_

    def target(self, path: tuple[str, ...] = ()) -> Target:
        return Target(super().target().name, object=self._object)


def _schema_elements(cursor: Cursor, schema: list[str]) -> Statement:
    """PostgreSQL's CREATE SCHEMA can hold the tables that go into it."""
    said: Statement = []
    while cursor.take("CREATE"):
        if cursor.take("TABLE"):
            cursor.take("IF NOT EXISTS")
            table = Definition(cursor, name := [*schema, cursor.name()[-1]])
            table.sibling_parents = True
            table.elements()
            said += [Created(".".join(map(str.lower, name))), *table.said]
        while not (cursor.exhausted or cursor.at("CREATE")):
            if cursor.at("COMMENT ON") or cursor.at("ALTER TABLE"):
                raise cursor.unexpected("a semicolon")
            cursor.skip()
    return said


def _create(cursor: Cursor) -> Statement:
    is_temporary = False
    while modifier := cursor.take(*_MODIFIERS):
        is_temporary |= modifier in _TEMPORARY
    if not (keyword := cursor.take("TABLE", "VIEW", *_CONTAINERS)):
        return [PassedOver(f"CREATE {cursor.word()}")] if cursor.holds("COMMENT") else []
    cursor.take("IF NOT EXISTS")
    name = cursor.name()
    if keyword in _CONTAINERS:
        container = _Container(cursor, name, object_ := _container(cursor, keyword))
        holds_tables = keyword == "SCHEMA" and cursor.dialect.name == "postgres"
        if holds_tables and cursor.take("AUTHORIZATION"):
            cursor.name()
        if holds_tables and cursor.at("CREATE"):
            return _schema_elements(cursor, name)
        container.options()
        # Snowflake enters what it creates, and GET_DDL relies on that.
        return container.said + ([_entering(object_, name)] if cursor.dialect is SNOWFLAKE else [])
    table = Definition(cursor, name)
    if cursor.at("(") and cursor.word(1) not in ("SELECT", "WITH"):
        table.elements()
        if cursor.has_remarks():
            table.passed("-- and /* remarks among columns")
    table.options()
    if is_temporary:
        return [PassedOver("temporary tables and views")] if table.said else []
    return [Created(".".join(map(str.lower, name))), *table.said]


def _alter(cursor: Cursor) -> Statement:
    if not (keyword := cursor.take(*_TABLES, *_CONTAINERS)):
        is_metadata = any(map(cursor.holds, ("COMMENT", "TAG", "TAGS")))
        return [PassedOver(f"ALTER {cursor.word()}")] if is_metadata else []
    cursor.take("IF EXISTS")
    if not cursor.is_databricks:
        cursor.take("ONLY")
    name = cursor.name()
    if keyword in _CONTAINERS:
        altered = _Container(cursor, name, _container(cursor, keyword))
    else:
        altered = Definition(cursor, name)
    if cursor.exhausted:
        raise cursor.unexpected("a change")
    _Changes(altered).read()
    return _finished(cursor, altered.said)


class _Changes:
    """The list of changes after ALTER. An item with no verb takes that of the one before."""

    def __init__(self, altered: Definition) -> None:
        self._altered, self._cursor = altered, altered.cursor
        self._again = altered.rest

    def read(self) -> None:
        self._cursor.several(self._change)

    def _change(self) -> None:
        cursor, altered = self._cursor, self._altered
        if self._tags(()):
            return
        if cursor.take("SET TBLPROPERTIES", "SET DBPROPERTIES"):
            altered.properties()
        elif cursor.take("SET COMMENT", "COMMENT =") or self._take_comment():
            cursor.take("=")
            altered.said.append(CommentOn(altered.target(), cursor.string()))
        elif cursor.take("UNSET COMMENT"):
            altered.said.append(CommentOn(altered.target(), ""))
        elif cursor.take("ADD"):
            self._again = self._add
            self._add()
        elif verb := cursor.take("ALTER", "CHANGE", "MODIFY"):
            self._again = lambda: self._column(verb)
            if cursor.take("("):
                cursor.several(self._again)
                cursor.expect(")")
            else:
                self._column(verb)
        elif what := cursor.take(
            "DROP CONSTRAINT",
            "DROP PRIMARY KEY",
            "DROP FOREIGN KEY",
            "RENAME",
            "UNSET TBLPROPERTIES",
        ):
            altered.passed(what)
            altered.rest()
        elif cursor.take("DROP"):
            self._again = altered.rest
            altered.rest()
        else:
            self._again()

    def _take_comment(self) -> bool:
        return self._cursor.string_at(1) and bool(self._cursor.take("COMMENT"))

    def _add(self) -> None:
        cursor = self._cursor
        cursor.take("COLUMNS", "COLUMN")
        cursor.take("IF NOT EXISTS")
        if cursor.at("("):
            self._altered.elements()
            self._altered.rest()
        else:
            self._altered.element()

    def _column(self, verb: str) -> None:
        cursor, altered = self._cursor, self._altered
        cursor.take("COLUMN")
        path = tuple(cursor.name())
        if self._tags(path):
            return
        if self._take_comment():
            altered.said.append(CommentOn(altered.target(path), cursor.string()))
        elif cursor.take("UNSET COMMENT"):
            altered.said.append(CommentOn(altered.target(path), ""))
        elif cursor.take("SET NOT NULL"):
            altered.said.append(SetNullable(_whole(altered.target(path)), nullable=False))
        elif cursor.take("DROP NOT NULL"):
            altered.passed("DROP NOT NULL")
        elif cursor.exhausted:
            raise cursor.unexpected("a change")
        else:
            if verb == "CHANGE" and not cursor.take("TYPE", "SET", "DROP", "FIRST", "AFTER"):
                path = (*path[:-1], cursor.name()[-1])  # CHANGE old new type
            altered.column(path)

    def _tags(self, path: tuple[str, ...]) -> bool:
        cursor, altered = self._cursor, self._altered
        if cursor.take("SET TAGS"):
            tags = dict(cursor.bracketed(lambda: cursor.pair(cursor.string)))
            altered.said.append(SetTags(_whole(altered.target(path)), tags))
        elif cursor.take("UNSET TAGS"):
            keys = cursor.bracketed(cursor.string)
            altered.said.append(UnsetTags(_whole(altered.target(path)), keys))
        elif cursor.take("SET TAG", "UNSET TAG"):
            altered.passed("Snowflake's tags")
            altered.rest()
        else:
            return False
        return True


def _entering(object_: str, name: list[str], default_schema: str = "public") -> Use:
    if object_ == "catalog" and len(name) == 1:
        return Use(written(name), [], default_schema)
    return Use(written(name[:-1]) or None, [written(name[-1:])])


def _use(cursor: Cursor) -> Statement:
    if cursor.dialect.name == "postgres":
        raise LakevetError("PostgreSQL has no USE.")
    if cursor.dialect is SNOWFLAKE and cursor.take("ROLE", "WAREHOUSE", "SECONDARY ROLES"):
        return []
    cursor.take("SET")
    keyword = cursor.take("CATALOG", "SCHEMA", "DATABASE", "NAMESPACE") or "DATABASE"
    name = [cursor.string()] if cursor.at_string else cursor.name()
    default_schema = "public" if cursor.dialect is SNOWFLAKE else "default"
    return _finished(cursor, [_entering(_container(cursor, keyword), name, default_schema)])


def _search_path(cursor: Cursor) -> Statement:
    if cursor.take("RESET SEARCH_PATH"):
        return [Use(schemas=[])]
    if cursor.take("SELECT PG_CATALOG . SET_CONFIG (", "SELECT SET_CONFIG ("):
        if cursor.string() != "search_path":
            return []
        cursor.expect(",")
        names = [name.strip(' "') for name in cursor.string().split(",")]
    elif cursor.take("SET SEARCH_PATH", "SET LOCAL SEARCH_PATH", "SET SESSION SEARCH_PATH"):
        cursor.take("TO", "=")
        names = [] if cursor.take("DEFAULT") else cursor.several(cursor.text_or_name)
        _finished(cursor, [])
    elif cursor.at("SET SCHEMA") and cursor.string_at(2):
        cursor.take("SET SCHEMA")
        names = [cursor.string()]
    else:
        return []
    own = [name.lower() for name in names if name not in ("", "$user", "pg_catalog", "pg_temp")]
    return [Use(schemas=own)]
