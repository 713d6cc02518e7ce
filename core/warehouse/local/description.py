"""The answer to `DESCRIBE TABLE EXTENDED … AS JSON`."""

import json
from typing import Any

import sqlglot
from sqlglot import exp
from sqlglot.errors import ErrorLevel, SqlglotError

from ...model.target import STEP
from ...sql.text import identifier
from ..base import Result
from ..describe import STEPS
from .metric_store import yaml_in
from .quoting import text
from .refusals import no_such_table
from .schema import MEMORY
from .session import Session


def describe_as_json(name: str, session: Session) -> Result:
    session.load_metadata()
    here = f"full_name = {text(name)}"
    # Filtered scans side by side, since planning a join takes longer than all of them.
    rows = session.run(
        f"""SELECT -1 AS position, 'table', view_sql, comment, NULL, NULL
        FROM {MEMORY}.native_tables WHERE {here}
        UNION ALL SELECT position, 'column', column_name, comment, is_nullable, native_type
        FROM {MEMORY}.native_columns WHERE {here}
        UNION ALL SELECT 0, 'nullable', column_name, NULL, nullable, NULL
        FROM {MEMORY}.nullability WHERE {here}
        UNION ALL SELECT 0, 'field', place, comment, NULL, NULL
        FROM {MEMORY}.field_comments WHERE {here}
        UNION ALL SELECT 0, 'type', table_type, NULL, NULL, NULL
        FROM {MEMORY}.table_types WHERE {here}
        UNION ALL SELECT 0, 'owner', owner, NULL, NULL, NULL FROM {MEMORY}.owners WHERE {here}"""
    )
    rows.sort(key=lambda row: row[0])
    if not rows or rows[0][1] != "table":
        raise no_such_table(name)
    _, _, view_sql, table_comment, _, _ = rows[0]
    nullability = {row[2]: row[4] for row in rows if row[1] == "nullable"}
    nested = {row[2]: row[3] for row in rows if row[1] == "field"}
    catalog, schema, table = name.split(".", 2)
    described = {
        "table_name": table,
        "catalog_name": catalog,
        "namespace": [schema],
        "schema_name": schema,
        "columns": [
            {
                "name": column,
                "type": _commented(session.described_type(native), column.lower(), nested),
                "nullable": nullability.get(column, nullable),
                **_comment(comment),
            }
            for _, kind, column, comment, nullable, native in rows
            if kind == "column"
        ],
        "type": "VIEW" if view_sql else "MANAGED",
        "owner": session.user,
        **{row[1]: row[2] for row in rows if row[1] in ("type", "owner")},
        **_comment(table_comment),
    }
    if not view_sql:
        described["provider"] = "delta"
    elif yaml := yaml_in(view_sql):
        described |= {"type": "METRIC_VIEW", "view_text": yaml}
    elif query := _view_text(view_sql, session):
        described["view_text"] = described["view_original_text"] = query
        described["view_catalog_and_namespace"] = ".".join(map(_part, (catalog, schema)))
    return Result(["json_metadata"], [(json.dumps(described, ensure_ascii=False),)])


def _commented(type_: dict[str, Any], place: str, comments: dict[str, str]) -> dict[str, Any]:
    """A copy of the type at that place, with the comments of the fields inside it."""
    if not comments:
        return type_
    copy = dict(type_)
    for key in STEPS.keys() & type_.keys():
        copy[key] = _commented(type_[key], place + STEP + STEPS[key], comments)
    if "fields" in type_:
        copy["fields"] = []
        for field in type_["fields"]:
            inner = place + STEP + field["name"].lower()
            described = field | {"type": _commented(field["type"], inner, comments)}
            copy["fields"].append(described | _comment(comments.get(inner)))
    return copy


def _comment(comment: str | None) -> dict[str, Any]:
    return {"comment": comment} if comment else {}


def _part(name: str) -> str:
    return name if name.isascii() and name.isidentifier() else identifier(name)


def load_view_definitions(session: Session) -> None:
    """For `information_schema.views`, which has no namespace to complete short names with."""
    session.load_metadata()
    views = session.run(f"SELECT full_name, view_sql FROM {MEMORY}.native_tables WHERE is_view")
    session.run(
        f"CREATE OR REPLACE TABLE {MEMORY}.view_definitions AS "
        "SELECT unnest(?::VARCHAR[]) AS full_name, unnest(?::VARCHAR[]) AS view_definition",
        [name for name, _ in views],
        [_view_text(sql, session, name) for name, sql in views],
    )


def _view_text(definition: str, session: Session, view: str | None = None) -> str | None:
    """None for a query that Databricks' dialect cannot say. `view` completes short names."""
    if yaml := yaml_in(definition):
        return yaml
    catalogs = {database.lower(): catalog for catalog, database in session.databases.items()}
    try:
        query = sqlglot.parse_one(definition, "duckdb").args.get("expression")
        if not isinstance(query, exp.Query):
            return None
        for named in query.find_all(exp.Table, exp.Column):
            if catalog := catalogs.get(named.text("catalog").lower()):
                named.set("catalog", exp.to_identifier(catalog))
        ctes = {cte.alias.lower() for cte in query.find_all(exp.CTE)}
        for table in query.find_all(exp.Table):
            if view and table.name and (table.db or table.name.lower() not in ctes):
                for key, part in zip(("catalog", "db"), view.split("."), strict=False):
                    table.set(key, table.args.get(key) or exp.to_identifier(part))
        return query.sql("databricks", copy=False, unsupported_level=ErrorLevel.RAISE)
    except (SqlglotError, RecursionError):
        return None
