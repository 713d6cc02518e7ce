"""Telling what a statement is, and running it."""

import logging
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, NamedTuple

import duckdb
import sqlglot
from sqlglot import exp
from sqlglot.errors import SqlglotError

from ...errors import LakevetError
from ...model.target import Target
from ...sql.lexemes import lexemes
from ...sql.parse import OtherStatement, parse_statement, read_table
from ...sql.tokens import Tokens
from ..base import Refused, Result
from .containers import read_listing, read_volume_statement, volumes_in
from .ddl import run_operation
from .description import describe_as_json
from .forms import by_form
from .functions import read_function_statement
from .marks import schema_mark
from .metric_store import NOT_ROWS
from .metrics import lower_query, measure_calls, read_metric_statement
from .refusals import refusal, unsupported
from .restricting import read_restriction
from .session import Session
from .stored import StoredTable
from .translate import markers_in, translate
from .types import arrives_as_text, as_text

# sqlglot warns about syntax it does not know, and with no handler that lands on the screen.
logging.getLogger("sqlglot").addHandler(logging.NullHandler())

_MAINTENANCE = ("OPTIMIZE", "VACUUM", "ANALYZE TABLE", "REPAIR TABLE", "REFRESH TABLE")
_READS = (exp.Query, exp.Values)
_ROW_WRITES = (exp.Insert, exp.Update, exp.Delete, exp.Merge, exp.TruncateTable)
_DEFINITIONS = (exp.Create, exp.Drop, exp.Alter)
# Translation would drop these comments, and a rename would leave tags and keys behind.
_NOT_KEPT = (
    exp.CommentColumnConstraint,
    exp.SchemaCommentProperty,
    exp.AlterRename,
    exp.RenameColumn,
)


class Statement(NamedTuple):
    writes: bool
    run: Callable[[Session], Result | None]


@contextmanager
def _parsing() -> Iterator[None]:
    try:
        yield
    except Refused:
        raise
    except (LakevetError, SqlglotError, RecursionError) as error:
        raise refusal("PARSE_SYNTAX_ERROR", str(error).partition("\n")[0]) from error


def prepare(sql: str, parameters: Mapping[str, Any]) -> Statement:
    if sql.startswith("SELECT ") and "`" in sql:
        return Statement(False, partial(_read_by_form, sql, parameters))
    with _parsing():
        verb = next((each.name for each in lexemes(sql) if each.kind == "word"), None)
        if verb in ("select", "with"):
            return _translated_statement(sql, parameters)
        if on_metric_view := read_metric_statement(sql):
            return Statement(True, on_metric_view)
        if verb in ("comment", "alter", "set", "unset"):
            with suppress(OtherStatement):
                operation = parse_statement(sql, strict=True)
                return Statement(True, lambda session: run_operation(session, operation))
        tokens = Tokens(sql)
        if tokens.take(*_MAINTENANCE):
            return Statement(False, partial(_maintain, read_table(tokens)))
        if tokens.take("DESCRIBE TABLE", "DESCRIBE", "DESC TABLE", "DESC"):
            return Statement(False, _description(tokens))
        if tokens.take("SHOW"):
            return Statement(False, read_listing(tokens))
        if on_volume := read_volume_statement(tokens):
            return Statement(True, on_volume)
        if any(map(tokens.at, ("CREATE", "DROP"))) and (define := read_function_statement(sql)):
            return Statement(True, define)
        if tokens.at("ALTER") and (change := _owner_change(Tokens(sql))):
            return Statement(True, partial(set_property, "owners", *change))
        if tokens.at("ALTER") and (restrict := read_restriction(Tokens(sql))):
            return Statement(True, restrict)
        return _translated_statement(sql, parameters)


def set_property(side: str, table: str, value: str, session: Session) -> None:
    session.replace_side_rows(side, StoredTable(session, table).state.name, {}, [(value,)])


def _translated_statement(sql: str, parameters: Mapping[str, Any]) -> Statement:
    trees = [tree for tree in sqlglot.parse(sql, "databricks") if tree]
    trees = [tree for tree in trees if not isinstance(tree, exp.Semicolon)]
    if len(trees) != 1:
        raise refusal("PARSE_SYNTAX_ERROR", "Send one statement at a time.")
    [tree] = trees
    values = _bound(markers_in(tree, sql), parameters)
    if isinstance(tree, _READS):
        return Statement(False, partial(_read, sql, tree, values))
    if isinstance(tree, _ROW_WRITES):
        return Statement(True, partial(_change_rows, tree, values))
    if tree.find(*_NOT_KEPT):
        raise unsupported("renames, or comments inside a definition")
    if isinstance(tree, _DEFINITIONS) and tree.args.get("kind") in ("TABLE", "VIEW", "SCHEMA"):
        return Statement(True, partial(_define, tree))
    raise unsupported(f"{' '.join(sql.split()[:2])[:60]} statements")


def _bound(markers: set[str], parameters: Mapping[str, Any]) -> dict[str, Any]:
    if unbound := markers - set(parameters):
        raise refusal("UNBOUND_SQL_PARAMETER", f"No value is given for :{min(unbound)}.")
    return {name: parameters[name] for name in markers}


def _owner_change(tokens: Tokens) -> tuple[str, str] | None:
    if not tokens.take("ALTER TABLE", "ALTER VIEW"):
        return None
    table = read_table(tokens)
    return (table, ".".join(tokens.name())) if tokens.take("OWNER TO", "SET OWNER TO") else None


def _description(tokens: Tokens) -> Callable[[Session], Result]:
    extended = tokens.take("EXTENDED", "FORMATTED")
    if extended or not tokens.take("DETAIL", "HISTORY", "QUERY", "CATALOG", "SCHEMA"):
        table = read_table(tokens)
        if extended and tokens.take("AS JSON") and tokens.exhausted:
            return partial(describe_as_json, table)
        if not extended and tokens.exhausted:
            return partial(_describe, table)
    raise unsupported("this form of DESCRIBE")


def _maintain(table: str, session: Session) -> None:
    """DuckDB looks after its own storage, so only the table's name is checked."""
    StoredTable(session, table)


def _describe(table: str, session: Session) -> Result:
    columns = StoredTable(session, table).state.columns.values()
    rows = [(column.name, column.type, column.comment) for column in columns]
    return Result(["col_name", "data_type", "comment"], rows)


def _read_by_form(sql: str, parameters: Mapping[str, Any], session: Session) -> Result | None:
    known = by_form(sql, session)
    if known and (result := _of_tables(known.sql, _bound(known.markers, parameters), session)):
        return result
    with _parsing():
        statement = _translated_statement(sql, parameters)
    if statement.writes:
        raise unsupported("a SELECT that writes")
    return statement.run(session)


def _read(sql: str, tree: exp.Expr, values: dict[str, Any], session: Session) -> Result:
    """Only a query that turns out to read a metric view pays for looking that up."""
    if not ("measure" in sql.lower() and measure_calls(tree)):
        if result := _of_tables(translate(tree, session), values, session):
            return result
        tree = sqlglot.parse_one(sql, "databricks")
    return _select(translate(lower_query(tree, session), session), values, session)


def _of_tables(sql: str, values: dict[str, Any], session: Session) -> Result | None:
    """None if it reads a metric view."""
    try:
        return _select(sql, values, session)
    except duckdb.Error as error:
        if NOT_ROWS not in str(error):
            raise
    return None


def _select(sql: str, values: dict[str, Any], session: Session) -> Result:
    rows = session.connection.execute(sql, values or None)  # a relation would bind it twice
    names, types = [each[0] for each in rows.description], [each[1] for each in rows.description]
    zoned = [native.id == "timestamp with time zone" for native in types]
    if any(zoned):
        # Fetching these would need pytz; the session's zone is UTC.
        session.connection.abort()
        casts = (f"#{place}{'::TIMESTAMP' * cast}" for place, cast in enumerate(zoned, 1))
        rows = session.connection.sql(sql, params=values or None).project(", ".join(casts))
    found = rows.fetchall()
    if any(map(arrives_as_text, types)):
        found = [tuple(map(as_text, row)) for row in found]
    return Result(names, found)


def _change_rows(tree: exp.Expr, values: dict[str, Any], session: Session) -> Result:
    rows = session.connection.execute(translate(tree, session), values or None).fetchall()
    return Result(["num_affected_rows"], rows)


def _drop_schema(tree: exp.Drop, session: Session) -> None:
    parts = [part.name.lower() for table in tree.find_all(exp.Table) for part in table.parts]
    name = ".".join([next(iter(session.databases)), *parts][-2:])
    volumes = volumes_in(session, name)
    if volumes and not tree.args.get("cascade"):
        raise refusal("SCHEMA_NOT_EMPTY", f"The schema {name} holds volumes.")
    try:
        sql = translate(tree, session)
        with session.transaction():
            if mark := schema_mark(session, name):
                session.run(f"DROP SEQUENCE IF EXISTS {mark}")
            session.run(sql)
        for gone in (Target(name, object="schema"), *volumes):
            session.drop_container_rows(gone)
    finally:
        session.forget_metadata()


def _define(tree: exp.Expr, session: Session) -> None:
    session.load_metadata()
    if isinstance(tree, exp.Drop) and tree.args.get("kind") == "SCHEMA":
        _drop_schema(tree, session)
        return
    replaced = isinstance(tree, exp.Create) and tree.args.get("replace")
    gone = tree.args.get("tables") or ([tree.this.find(exp.Table)] if replaced else [])
    names = [".".join(map(str.lower, (table.catalog, table.db, table.name))) for table in gone]
    try:
        session.run(translate(tree, session))
        for name in names:
            session.drop_side_rows(name)
    finally:
        session.forget_metadata()
