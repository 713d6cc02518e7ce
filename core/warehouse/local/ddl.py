"""Comments, tags and keys, refused where Unity Catalog refuses them."""

from ...changes.base import Operation
from ...changes.comment import AlterComments, CommentOn
from ...changes.keys import AddKey, DropKey, SetNullable, column_set, referenced_key
from ...changes.tags import SetTags, UnsetTags, alter_keyword, tag_count_problem, tag_problem
from ...display import counted
from ...model.live import PLAIN_TABLE_TYPES, VIEW_TYPES, ColumnState, Key, TableState
from ..base import Refused
from .refusals import refusal, unsupported
from .session import Session
from .stored import StoredTable


def run_operation(session: Session, operation: Operation) -> None:
    table = StoredTable(session, operation.table)
    match operation:
        case CommentOn(column=None):
            table.write_comment(operation.text)
        case CommentOn(column=str(column)):
            table.write_column_comments({_column(table.state, column).name: operation.text})
        case AlterComments():
            _need_plain_table(table.state)
            comments = operation.comments.items()
            table.write_column_comments({_column(table.state, n).name: t for n, t in comments})
        case SetTags() | UnsetTags():
            _change_tags(table, operation)
        case SetNullable():
            _set_nullable(table, operation)
        case AddKey():
            _add_key(session, table, operation.key)
        case DropKey():
            _drop_key(table, operation)


def _column(state: TableState, name: str) -> ColumnState:
    if column := state.column(name):
        return column
    raise refusal("UNRESOLVED_COLUMN", f"{state.name} has no column `{name}`.")


def _wrong_kind(state: TableState) -> Refused:
    error_class = "EXPECT_TABLE_NOT_VIEW" if state.type in VIEW_TYPES else "UNSUPPORTED_FEATURE"
    return refusal(error_class, f"{state.name} is of type {state.type}, which cannot take this.")


def _need_plain_table(state: TableState) -> None:
    if state.type not in PLAIN_TABLE_TYPES:
        raise _wrong_kind(state)


def _invalid(message: str) -> Refused:
    return refusal("INVALID_PARAMETER_VALUE", message)


def _change_tags(table: StoredTable, operation: SetTags | UnsetTags) -> None:
    state, column = table.state, operation.column
    expected = None if state.type == "FOREIGN" else alter_keyword(state.type, column)
    if operation.keyword not in (None, expected):
        raise _wrong_kind(state)
    table.load_tags()
    target = state if column is None else _column(state, column)
    if isinstance(operation, SetTags):
        for key, value in operation.tags.items():
            if problem := tag_problem(key, value):
                raise _invalid(problem)
            if operation.keyword is None and key in target.tags:
                raise refusal(
                    "UC_DUPLICATE_TAG_ASSIGNMENT_CREATION", f"Tag {key!r} is set already."
                )
    elif operation.keyword is None and operation.keys[0] not in target.tags:
        raise _invalid(f"Tag {operation.keys[0]!r} is not set.")
    operation.simulate(state)
    if problem := tag_count_problem(state):
        raise _invalid(problem)
    table.write_tags(column and target.name, target.tags)


def _set_nullable(table: StoredTable, operation: SetNullable) -> None:
    state = table.state
    _need_plain_table(state)
    column = _column(state, operation.column)
    if column.nullable == operation.nullable:
        return
    if operation.nullable:
        table.load_keys()
        if state.primary_key and column.name.lower() in column_set(state.primary_key.columns):
            raise _invalid(f"`{column.name}` is in the primary key, so it cannot be nullable.")
    elif nulls := table.count_nulls(column.name):
        raise refusal(
            "DELTA_NEW_NOT_NULL_VIOLATION",
            f"{counted(nulls, 'row')} in {state.name} violate the new NOT NULL constraint on "
            f"{column.name}.",
        )
    table.write_nullable(column.name, operation.nullable)


def _key_columns(state: TableState, names: list[str]) -> list[ColumnState]:
    columns = [_column(state, name) for name in names]
    if [column.name for column in columns] != names:
        raise _invalid(f"A key must spell the columns of {state.name} as they are stored.")
    if len(set(names)) < len(names):
        raise _invalid("A key names each column once.")
    return columns


def _add_key(session: Session, table: StoredTable, key: Key) -> None:
    state = table.state
    key = Key(key.name.lower(), key.columns, key.ref_table, key.ref_columns)
    _need_plain_table(state)
    columns = _key_columns(state, key.columns)
    table.load_keys()
    if table.schema_has_key(key.name):
        raise refusal("DELTA_CONSTRAINT_ALREADY_EXISTS", f"Constraint {key.name} already exists.")
    if key.ref_table:
        parent = StoredTable(session, key.ref_table)
        parent.load_keys()
        if not key.ref_columns and parent.state.primary_key:
            key.ref_columns = parent.state.primary_key.columns
        _check_foreign_key(state, key, parent.state)
    elif state.primary_key:
        raise _invalid(f"{state.name} already has the primary key {state.primary_key.name}.")
    elif nullable := [column.name for column in columns if column.nullable]:
        raise _invalid(f"The primary key's column `{nullable[0]}` is nullable.")
    table.write_key(key)


def _check_foreign_key(state: TableState, key: Key, parent: TableState) -> None:
    if parent.type != "MATERIALIZED_VIEW":
        # One of those declares its primary key in its definition.
        _need_plain_table(parent)
    parent_types = [column.type for column in _key_columns(parent, key.ref_columns)]
    if not referenced_key(parent, key.ref_columns):
        raise _invalid(f"{parent.name} has no primary key on the referenced columns.")
    if [_column(state, name).type for name in key.columns] != parent_types:
        raise _invalid("The foreign key's column types do not match its parent's.")
    if any(column_set(held.columns) == column_set(key.columns) for held in state.foreign_keys):
        raise _invalid(f"{state.name} already has a foreign key on these columns.")


def _drop_key(table: StoredTable, operation: DropKey) -> None:
    state, name = table.state, operation.name
    _need_plain_table(state)
    table.load_keys()
    if table.is_native_key(name):
        raise unsupported("DROP CONSTRAINT for a key in DuckDB's own table definition")
    if operation.done(state):
        if operation.if_exists:
            return
        raise refusal("DELTA_CONSTRAINT_DOES_NOT_EXIST", f"{state.name} has no constraint {name}.")
    if state.primary_key and state.primary_key.name == name:
        for child, columns in table.child_keys():
            if column_set(columns) == column_set(state.primary_key.columns):
                raise _invalid(f"The foreign key {child} references the primary key {name}.")
    table.drop_key(name)
