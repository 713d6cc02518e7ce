"""A catalog in memory that takes real statements, for tests that need thousands of them."""

import json
import re
import threading

from lakevet.core.sql.ddl import (
    AddKey,
    AlterComments,
    CommentOn,
    DropKey,
    SetNullable,
    SetTags,
    UnsetTags,
)
from lakevet.core.sql.parse import parse_statement
from lakevet.core.warehouse.base import Refused, Result, Warehouse

_VIEW = re.compile(r"SELECT (.*) FROM system\.information_schema\.(\w+) ")


def carry_out(said, table):
    """Change a table's state as a parsed statement says, sharing no code with the kinds."""
    place = table.find(said.target)
    match said:
        case CommentOn():
            place.comment = said.text or None
        case AlterComments():
            for target, text in said.comments.items():
                table.find(target).comment = text or None
        case SetTags():
            place.tags |= said.tags
        case UnsetTags():
            place.tags = {key: tag for key, tag in place.tags.items() if key not in said.keys}
        case SetNullable():
            place.nullable = said.nullable
        case AddKey(key=key) if key.ref_table:
            table.foreign_keys.append(key)
        case AddKey(key=key):
            table.primary_key = key
        case DropKey(name=name):
            table.foreign_keys = [key for key in table.foreign_keys if key.name != name]
            if table.primary_key and table.primary_key.name == name:
                table.primary_key = None


class MemoryWarehouse(Warehouse):
    """Its tables have no rows, and its `information_schema` ignores WHERE."""

    def __init__(self, *tables):
        self.tables = {table.name: table for table in tables}
        self.turn = threading.RLock()

    def execute(self, sql):
        said = parse_statement(sql, strict=True)
        with self.turn:
            table = self.tables[said.target.name]
            if self._refuses(said, table):
                raise Refused(f"[INVALID_PARAMETER_VALUE] {sql}", "INVALID_PARAMETER_VALUE")
            carry_out(said, table)
        return Result([], [], "query-id")

    def _refuses(self, said, table):
        primary = table.primary_key
        match said:
            case AddKey(key=key) if key.ref_table:
                parent = self.tables[key.ref_table]
                return table.key_named(key.name) or not parent.unique_key_on(key.ref_columns)
            case AddKey(key=key):
                return primary or any(table.column(name).nullable for name in key.columns)
            case DropKey(name=name):
                keys = (key for each in self.tables.values() for key in each.foreign_keys)
                referenced = any(key.ref_table == table.name for key in keys)
                is_primary = primary and primary.name == name
                return not table.key_named(name) or (is_primary and referenced)
            case SetNullable(nullable=True):
                return primary and said.target.column in primary.columns
            case SetTags(keyword=None):
                return said.tags.keys() & table.find(said.target).tags.keys()
        return False

    def query(self, sql, parameters=None):
        if sql.startswith("DESCRIBE"):
            return self._describe(".".join(re.findall("`(.*?)`", sql)))
        if not (found := _VIEW.match(sql)):
            return Result(
                [], [("robot",) if "current_user" in sql else (0,) * sql.count(" AS total_")]
            )
        columns = found[1].split(", ")
        with self.turn:
            records = [record for view, record in self._records() if view == found[2]]
        return Result(columns, [tuple(record[name] for name in columns) for record in records])

    def _describe(self, name):
        with self.turn:
            table = self.tables[name]
            columns = [
                {"name": each.name, "nullable": each.nullable, "comment": each.comment}
                for each in table.columns.values()
            ]
            described = json.dumps({"comment": table.comment, "columns": columns})
        return Result(["json_metadata"], [(described,)])

    def _records(self):
        for table in self.tables.values():
            catalog, schema, name = table.name.split(".")
            at = {"table_catalog": catalog, "table_schema": schema, "table_name": name}
            at |= {"catalog_name": catalog, "schema_name": schema}
            about = {"table_type": table.type, "table_owner": "robot", "comment": table.comment}
            yield "tables", at | about
            for key, value in table.tags.items():
                yield "table_tags", at | {"tag_name": key, "tag_value": value}
            for position, column in enumerate(table.columns.values()):
                on = at | {"column_name": column.name, "ordinal_position": position}
                about = {"full_data_type": column.type, "comment": column.comment}
                yield "columns", on | about | {"is_nullable": "YES" if column.nullable else "NO"}
                for key, value in column.tags.items():
                    yield "column_tags", on | {"tag_name": key, "tag_value": value}
            for key in filter(None, [table.primary_key, *table.foreign_keys]):
                yield from self._key_records(at | _constraint("", table, key), key)

    def _key_records(self, at, key):
        kind = "FOREIGN KEY" if key.ref_table else "PRIMARY KEY"
        yield "table_constraints", at | {"constraint_type": kind}
        for position, name in enumerate(key.columns, 1):
            positions = {"ordinal_position": position, "position_in_unique_constraint": position}
            yield "key_column_usage", at | positions | {"column_name": name}
        if key.ref_table:
            parent = self.tables[key.ref_table]
            yield "referential_constraints", at | _constraint("unique_", parent, parent.primary_key)

    def cancel(self):
        pass

    def close(self):
        pass


def _constraint(prefix, table, key):
    parts = zip(("catalog", "schema", "name"), [*table.name.split(".")[:2], key.name], strict=True)
    return {f"{prefix}constraint_{part}": value for part, value in parts}
