"""Comments, tags and keys, refused where Unity Catalog refuses them."""

from ...display import counted
from ...model.live import PLAIN_TABLE_TYPES, VIEW_TYPES, ColumnState, Key, ObjectState, column_set
from ...model.names import is_hive
from ...model.tag_rules import alter_keyword, tag_count_problem, tag_problem
from ...model.target import TABLE, Target, place_of
from ...sql.ddl import (
    AddKey,
    AlterComments,
    CommentOn,
    Ddl,
    DropKey,
    SetNullable,
    SetTags,
    UnsetTags,
)
from ..base import Refused
from ..describe import fields_of
from .containers import StoredContainer
from .refusals import refusal, unsupported
from .session import Session
from .stored import StoredTable


def run_operation(session: Session, operation: Ddl) -> None:
    if is_hive(operation.target.name) and not isinstance(operation, CommentOn | AlterComments):
        raise refusal("UC_COMMAND_NOT_SUPPORTED", "hive_metastore keeps only comments.")
    if operation.target.object != TABLE:
        _run_on_container(StoredContainer(session, operation.target), operation)
        return
    table = StoredTable(session, operation.target.name)
    match operation:
        case CommentOn(target=Target(column=None)):
            table.write_comment(operation.text)
        case CommentOn():
            if is_hive(table.state.name) and table.state.type in VIEW_TYPES:
                raise _wrong_kind(table.state)
            _write_comments(table, {operation.target: operation.text})
        case AlterComments():
            _need_plain_table(table.state)
            _write_comments(table, operation.comments)
        case SetTags() | UnsetTags():
            _change_tags(table, operation)
        case SetNullable():
            _set_nullable(table, operation)
        case AddKey():
            _add_key(session, table, operation.key)
        case DropKey():
            _drop_key(table, operation)
        case _:
            raise unsupported(type(operation).__name__)


def _run_on_container(container: StoredContainer, operation: Ddl) -> None:
    match operation:
        case CommentOn():
            container.write_comment(operation.text)
        case SetTags() | UnsetTags():
            _change_tags(container, operation)
        case _:
            raise unsupported(type(operation).__name__)


def _write_comments(table: StoredTable, comments: dict[Target, str]) -> None:
    places = {at.place for at in comments}
    fields = {at: text for at, text in comments.items() if at.field}
    for at in fields:
        _check_field(table, at)
        if any(place_of(at.column, at.field[:n]) in places for n in range(len(at.field))):
            message = f"One statement changes both {at.label} and what holds it."
            raise refusal("NOT_SUPPORTED_CHANGE_SAME_COLUMN", message)
    columns = {at.column or "": text for at, text in comments.items() if not at.field}
    if names := {_column(table.state, name).name: text for name, text in columns.items()}:
        table.write_column_comments(names)
    for at, text in fields.items():
        table.write_field_comment(at.place or "", text)


def _check_field(table: StoredTable, target: Target) -> None:
    _need_plain_table(table.state)
    holder = type_ = table.field_type(_column(table.state, target.column or "").name)
    for step in target.field:
        inside = {each.name.lower(): each.type for each in fields_of(type_)}
        if step.lower() not in inside:
            raise refusal("FIELD_NOT_FOUND", f"There is no field {target.label}.")
        holder, type_ = type_, inside[step.lower()]
    if holder["name"] != "struct":
        message = f"{target.label} is part of an array or a map, and takes no comment."
        raise refusal("DELTA_UNSUPPORTED_COMMENT_MAP_ARRAY", message)


def _column(state: ObjectState, name: str) -> ColumnState:
    if column := state.column(name):
        return column
    raise refusal("UNRESOLVED_COLUMN", f"{state.name} has no column `{name}`.")


def _wrong_kind(state: ObjectState) -> Refused:
    error_class = "EXPECT_TABLE_NOT_VIEW" if state.type in VIEW_TYPES else "UNSUPPORTED_FEATURE"
    return refusal(error_class, f"{state.name} is of type {state.type}, which cannot take this.")


def _need_plain_table(state: ObjectState) -> None:
    if state.type not in PLAIN_TABLE_TYPES:
        raise _wrong_kind(state)


def _invalid(message: str) -> Refused:
    return refusal("INVALID_PARAMETER_VALUE", message)


def _change_tags(table: StoredTable | StoredContainer, operation: SetTags | UnsetTags) -> None:
    state, column = table.state, operation.target.column
    expected = alter_keyword(operation.target, state.type)
    if operation.keyword not in (None, expected):
        raise _wrong_kind(state)
    column = column and _column(state, column).name
    held = table.tags(column)
    if isinstance(operation, SetTags):
        for key, value in operation.tags.items():
            if problem := tag_problem(key, value):
                raise _invalid(problem)
            if operation.keyword is None and key in held:
                raise refusal(
                    "UC_DUPLICATE_TAG_ASSIGNMENT_CREATION", f"Tag {key!r} is set already."
                )
    elif operation.keyword is None and operation.keys[0] not in held:
        raise _invalid(f"Tag {operation.keys[0]!r} is not set.")
    if isinstance(operation, SetTags):
        tags = held | operation.tags
    else:
        tags = {key: tag for key, tag in held.items() if key not in operation.keys}
    on_columns = table.count_column_tags() + (len(tags) - len(held) if column else 0)
    if problem := tag_count_problem(len(tags), on_columns):
        raise _invalid(problem)
    table.write_tags(column, tags)


def _set_nullable(table: StoredTable, operation: SetNullable) -> None:
    state = table.state
    _need_plain_table(state)
    column = _column(state, operation.target.column or "")
    if column.nullable == operation.nullable:
        return
    if operation.nullable:
        table.load_keys()
        if state.primary_key and column.name.lower() in column_set(state.primary_key.columns):
            raise _invalid(f"`{column.name}` is in the primary key, so it cannot be nullable.")
    if nulls := table.write_nullable(column.name, operation.nullable):
        raise refusal(
            "DELTA_NEW_NOT_NULL_VIOLATION",
            f"{counted(nulls, 'row')} in {state.name} violate the new NOT NULL constraint on "
            f"{column.name}.",
        )


def _key_columns(state: ObjectState, names: list[str]) -> list[ColumnState]:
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


def _check_foreign_key(state: ObjectState, key: Key, parent: ObjectState) -> None:
    if parent.type != "MATERIALIZED_VIEW":
        # One of those declares its primary key in its definition.
        _need_plain_table(parent)
    parent_types = [column.type for column in _key_columns(parent, key.ref_columns)]
    if not parent.unique_key_on(key.ref_columns):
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
    if state.key_named(name) is None:
        if operation.if_exists:
            return
        raise refusal("DELTA_CONSTRAINT_DOES_NOT_EXIST", f"{state.name} has no constraint {name}.")
    if state.primary_key and state.primary_key.name == name:
        for child in table.child_keys():
            if column_set(child.ref_columns) == column_set(state.primary_key.columns):
                raise _invalid(f"The foreign key {child.name} references the primary key {name}.")
    table.drop_key(name)
