"""Databricks' queries and row statements in DuckDB's dialect."""

from typing import Any

import sqlglot
from sqlglot import exp
from sqlglot.errors import ErrorLevel

from ...model.names import is_hive
from ..base import Refused
from .description import load_view_definitions
from .quoting import text
from .refusals import no_such_table, unsupported
from .schema import SIDE_SCHEMA, VIEWS, catalog_column
from .session import Session


def translate(statement: exp.Expr, session: Session) -> str:
    """Changes `statement` as it goes."""
    nodes = list(statement.walk())
    if reshaped := _among(nodes, exp.Stack | exp.TableSample):
        for stack in _among(reshaped, exp.Stack):
            _unstack(stack)
        for sample in list(statement.find_all(exp.TableSample)):
            _resample(sample)
        nodes = list(statement.walk())
    if not all(name.name.isascii() for name in _among(nodes, exp.Identifier)):
        _respell(statement, session)
    for table in _among(nodes, exp.Table):
        _resolve(table, session)
    for column in _among(nodes, exp.Column):
        if database := session.databases.get(column.catalog.lower()):
            column.set("catalog", exp.to_identifier(database))
    for function in _among(nodes, exp.Anonymous):
        if function.name.lower() == "xxhash64":
            function.set("this", "hash")
    for cut in _among(nodes, exp.Left | exp.Right):
        if isinstance(cut.expression, exp.Literal) and cut.expression.is_int:  # so not negative
            cut.set("negative_length_returns_empty", None)
    return statement.sql(
        "duckdb", identify=True, comments=False, copy=False, unsupported_level=ErrorLevel.IGNORE
    )


def markers_in(tree: exp.Expr, sql: str) -> set[str]:
    found = tree.find_all(exp.Placeholder) if any(sign in sql for sign in ":?$") else ()
    return {marker.name for marker in found}


def _among(nodes: list[exp.Expr], sort: Any) -> list[Any]:
    return [node for node in nodes if isinstance(node, sort)]


def _respell(statement: exp.Expr, session: Session) -> None:
    """DuckDB ignores case only within ASCII, so other names must be spelled as they are stored."""
    first, columns = next(iter(session.databases)), set()
    for table in statement.find_all(exp.Table):
        name = ".".join(map(str.lower, (table.catalog or first, table.db, table.name)))
        try:
            stored = session.mirror.table(name)
        except Refused as error:
            if error.error_class == "AMBIGUOUS_REFERENCE":
                raise
            continue  # it may be a name that the statement itself gives
        table.set("db", exp.to_identifier(stored.schema))
        table.set("this", exp.to_identifier(stored.name))
        columns.update(stored.columns)
    spellings = {name.lower(): name for name in columns if not name.isascii()}
    aliases = {alias.alias for alias in statement.find_all(exp.Alias)}
    for column in statement.find_all(exp.Column):
        if column.name not in columns | aliases and (stored := spellings.get(column.name.lower())):
            column.set("this", exp.to_identifier(stored))


def _resolve(table: exp.Table, session: Session) -> None:
    if isinstance(table.this, exp.Func) and not isinstance(table.this, exp.GenerateSeries):
        raise unsupported("table functions")
    catalog, schema = table.catalog.lower(), table.db.lower()
    if schema == "information_schema":
        _read_information_schema(table, catalog or next(iter(session.databases)), session)
    elif (catalog, schema) == ("system", "access") and catalog not in session.databases:
        _read_lineage(table, session)
    elif schema == SIDE_SCHEMA or (catalog and catalog not in session.databases):
        raise no_such_table(exp.table_name(table, "databricks"))
    elif catalog:
        table.set("catalog", exp.to_identifier(session.databases[catalog]))


def _read_lineage(table: exp.Table, session: Session) -> None:
    """A file can supply the lineage tables, under their own names in the side schema."""
    database, name = next(iter(session.databases.values())), table.name.lower()
    sql = "FROM duckdb_tables() WHERE (database_name, schema_name, table_name) = (?, ?, ?)"
    if not (name.endswith("_lineage") and session.run(sql, database, SIDE_SCHEMA, name)):
        raise no_such_table(exp.table_name(table, "databricks"))
    table.set("catalog", exp.to_identifier(database))
    table.set("db", exp.to_identifier(SIDE_SCHEMA))


def _read_information_schema(table: exp.Table, catalog: str, session: Session) -> None:
    view = table.name.lower()
    if view not in VIEWS or is_hive(catalog) or catalog not in ("system", *session.databases):
        raise no_such_table(exp.table_name(table, "databricks"))
    if view == "views":
        load_view_definitions(session)
    scope = "true" if catalog == "system" else f"{catalog_column(view)} = {text(catalog)}"
    rows = (
        sqlglot.select("*")
        .from_(session.view(view), dialect="duckdb")
        .where(scope, dialect="duckdb")
    )
    subquery = rows.subquery(table.alias_or_name)
    subquery.set("joins", table.args.get("joins"))
    table.replace(subquery)


def _resample(sample: exp.TableSample) -> None:
    table = sample.parent
    if sample.args.get("percent"):
        # DuckDB's default takes or leaves 2,048 rows at a time.
        sample.set("method", exp.var("BERNOULLI"))
    elif isinstance(table, exp.Table) and (size := sample.args.get("size")):
        sample.pop()
        table.replace(exp.select("*").from_(table.copy()).limit(size).subquery(table.alias_or_name))


def _unstack(stack: exp.Stack) -> None:
    """DuckDB steps through the `unnest`s of one select list together, which is what stack does."""
    holder = stack.parent
    if isinstance(holder, exp.Lateral):
        names = holder.alias_column_names
    elif isinstance(holder, exp.Aliases):
        names = [name.name for name in holder.aliases]
    elif isinstance(holder, exp.Alias):
        names = [holder.alias]
    else:
        holder, names = stack, []
    select = holder.parent
    if not stack.this.is_int or stack.this.to_py() < 1 or not isinstance(select, exp.Select):
        raise unsupported("this form of stack")
    width = -(-len(stack.expressions) // stack.this.to_py())
    columns = [
        exp.alias_(
            exp.Explode(this=exp.Array(expressions=stack.expressions[place::width])),
            name,
            copy=False,
        )
        for place, name in enumerate(names or [f"col{place}" for place in range(width)])
    ]
    if isinstance(holder, exp.Lateral):
        holder.pop()
        rows = exp.select(*columns).subquery(holder.alias or "stacked")
        select.append("joins", exp.Join(this=rows))
    else:
        select.set("expressions", columns, holder.index)
