"""Primary and foreign keys. A live key is never replaced, and RELY and CASCADE never used."""

import hashlib
import json
import re
from collections.abc import Hashable

import msgspec

from ..errors import LakevetError
from ..model.flags import Flag
from ..model.live import PLAIN_TABLE_TYPES, Absent, Key, TableState
from ..model.names import catalog_of, short_name, table_name
from ..model.suggestion import Kind, Proposal, Value
from ..settings import TagSettings
from ..sql.text import identifier, identifier_problem, identifiers, qualified
from .base import Change, Finding, Lookup, Operation, invalid, missing_column


def constraint_name(kind: Kind, table: str, columns: list[str]) -> str:
    """Names are unique per schema; the hash tells `a_b`.`c` from `a`.`b_c`, on every run."""
    folded = [column.lower() for column in columns]
    digest = hashlib.sha256(json.dumps([table, sorted(folded)]).encode()).hexdigest()[:8]
    words = [kind, short_name(table), *(folded if kind == "fk" else [])]
    return f"{re.sub(r'[^a-z0-9]+', '_', '_'.join(words))[:200]}_{digest}"


def column_set(columns: list[str]) -> frozenset[str]:
    return frozenset(column.lower() for column in columns)


def referenced_key(parent: TableState, ref_columns: list[str]) -> Key | None:
    """The parent's primary or unique key on exactly those columns."""
    wanted = column_set(ref_columns)
    keys = [parent.primary_key, *parent.unique_keys]
    return next((key for key in keys if key and column_set(key.columns) == wanted), None)


def key_value(key: Key) -> Value:
    """A live key in the shape of a suggestion's value."""
    if key.ref_table is None:
        return {"columns": key.columns}
    return {"columns": key.columns, "ref_table": key.ref_table, "ref_columns": key.ref_columns}


def named_key(state: TableState, name: str) -> Key | None:
    keys = [state.primary_key, *state.foreign_keys]
    return next((key for key in keys if key and key.name == name), None)


class SetNullable(Operation):
    column: str
    nullable: bool

    def sql(self) -> str:
        column = f"{qualified(self.table)} ALTER COLUMN {identifier(self.column)}"
        return f"ALTER TABLE {column} {'DROP' if self.nullable else 'SET'} NOT NULL"

    def done(self, state: TableState) -> bool:
        column = state.column(self.column)
        return column is not None and column.nullable == self.nullable

    def inverse(self, before: TableState) -> list[Operation]:
        return (
            [] if self.done(before) else [SetNullable(self.table, self.column, not self.nullable)]
        )

    def simulate(self, state: TableState) -> None:
        if column := state.column(self.column):
            column.nullable = self.nullable


class AddKey(Operation):
    """A foreign key if `key` has a `ref_table`, else the primary key."""

    key: Key

    def sql(self) -> str:
        key = self.key
        start = f"ALTER TABLE {qualified(self.table)} ADD CONSTRAINT {identifier(key.name)}"
        if key.ref_table is None:
            return f"{start} PRIMARY KEY ({identifiers(key.columns)})"
        parent = f"{qualified(key.ref_table)} ({identifiers(key.ref_columns)})"
        return f"{start} FOREIGN KEY ({identifiers(key.columns)}) REFERENCES {parent}"

    def done(self, state: TableState) -> bool:
        primary = self.key.ref_table is None
        change = PrimaryKeyChange() if primary else ForeignKeyChange()
        proposal = Proposal("pk" if primary else "fk", self.table, None, key_value(self.key))
        return change.holds(proposal, change.live(proposal, state))

    def inverse(self, before: TableState) -> list[Operation]:
        return [DropKey(self.table, self.key.name)]

    def simulate(self, state: TableState) -> None:
        if self.key.ref_table is None:
            state.primary_key = self.key
        elif not self.done(state):
            state.foreign_keys.append(self.key)


class DropKey(Operation):
    name: str
    if_exists: bool = False

    def sql(self) -> str:
        guard = "IF EXISTS " if self.if_exists else ""
        return f"ALTER TABLE {qualified(self.table)} DROP CONSTRAINT {guard}{identifier(self.name)}"

    def done(self, state: TableState) -> bool:
        return named_key(state, self.name) is None

    def inverse(self, before: TableState) -> list[Operation]:
        key = named_key(before, self.name)
        return [AddKey(self.table, key)] if key else []

    def simulate(self, state: TableState) -> None:
        if state.primary_key and state.primary_key.name == self.name:
            state.primary_key = None
        state.foreign_keys = [key for key in state.foreign_keys if key.name != self.name]


class _PrimaryShape(msgspec.Struct, forbid_unknown_fields=True):
    columns: list[str]


class _ForeignShape(_PrimaryShape):
    ref_table: str
    ref_columns: list[str]


def _shaped(value: object, shape: type[_PrimaryShape], example: str) -> Value:
    try:
        return msgspec.structs.asdict(msgspec.convert(value, shape))
    except msgspec.ValidationError as error:
        raise LakevetError(f"This key is written as {example}.") from error


def _columns_problem(table: str, columns: list[str]) -> str | None:
    if catalog_of(table) == "hive_metastore":
        return "hive_metastore has no keys."
    if not columns:
        return "A key needs at least one column."
    if len(column_set(columns)) < len(columns):
        return "A key names each column once."
    return next(filter(None, map(identifier_problem, columns)), None)


def _cannot_carry(state: TableState, columns: list[str]) -> Finding | None:
    if absent := next((name for name in columns if state.column(name) is None), None):
        return missing_column(state.name, absent)
    if state.type not in PLAIN_TABLE_TYPES:
        return invalid(f"{state.name} is a {_described(state.type)}, which takes no keys.")
    return None


def _described(table_type: str) -> str:
    return "foreign table" if table_type == "FOREIGN" else table_type.lower().replace("_", " ")


class PrimaryKeyChange(Change):
    def normalise(self, value: object) -> Value:
        return _shaped(value, _PrimaryShape, '{"columns": ["id"]}')

    def slots(self, value: Value) -> dict[Hashable, Hashable]:
        return {"pk": column_set(value["columns"])}

    def live(self, proposal: Proposal, state: TableState) -> Value:
        return state.primary_key and key_value(state.primary_key)

    def refusal(self, proposal: Proposal) -> str | None:
        return _columns_problem(proposal.table, proposal.value["columns"])

    def check(
        self, proposal: Proposal, state: TableState, lookup: Lookup, tags: TagSettings
    ) -> Finding:
        columns = proposal.value["columns"]
        if finding := _cannot_carry(state, columns):
            return finding
        if state.primary_key:
            held = ", ".join(state.primary_key.columns)
            return invalid(f"The table has the primary key ({held}); a live key is never replaced.")
        nullable = any(state.columns[name.lower()].nullable for name in columns)
        return Finding(Flag.NOT_NULL) if nullable else Finding()

    def operations(
        self, proposal: Proposal, state: TableState | None, lookup: Lookup
    ) -> list[Operation]:
        state = state or TableState(proposal.table)
        columns = [state.spelling(name) for name in proposal.value["columns"]]
        required = [SetNullable(proposal.table, name, nullable=False) for name in columns]
        key = Key(constraint_name("pk", proposal.table, columns), columns)
        return [*(step for step in required if not step.done(state)), AddKey(proposal.table, key)]

    def summary(self, kind: Kind, value: Value) -> str:
        return f"({', '.join(value['columns'])})"


class ForeignKeyChange(Change):
    def normalise(self, value: object) -> Value:
        example = '{"columns": ["a_id"], "ref_table": "c.s.a", "ref_columns": ["id"]}'
        key = _shaped(value, _ForeignShape, example)
        return key | {"ref_table": table_name(key["ref_table"])}

    def slots(self, value: Value) -> dict[Hashable, Hashable]:
        pairs = zip(value["columns"], value["ref_columns"], strict=False)
        folded = frozenset((child.lower(), parent.lower()) for child, parent in pairs)
        return {("fk", column_set(value["columns"])): (value["ref_table"], folded)}

    def live(self, proposal: Proposal, state: TableState) -> Value:
        wanted = column_set(proposal.value["columns"])
        keys = (key for key in state.foreign_keys if column_set(key.columns) == wanted)
        return next(map(key_value, keys), None)

    def refusal(self, proposal: Proposal) -> str | None:
        key = proposal.value
        if len(key["columns"]) != len(key["ref_columns"]):
            return "A foreign key names as many columns as it references."
        itself = key["ref_table"] == proposal.table
        if (
            itself
            and key["columns"]
            and column_set(key["columns"]) == column_set(key["ref_columns"])
        ):
            return "A column cannot reference itself."
        return _columns_problem(proposal.table, key["columns"]) or _columns_problem(
            key["ref_table"], key["ref_columns"]
        )

    def check(
        self, proposal: Proposal, state: TableState, lookup: Lookup, tags: TagSettings
    ) -> Finding:
        key = proposal.value
        if finding := _cannot_carry(state, key["columns"]):
            return finding
        if live := self.live(proposal, state):
            return invalid(
                f"These columns already reference {live['ref_table']}; "
                "a live key is never replaced."
            )
        parent = lookup(key["ref_table"])
        if isinstance(parent, Absent):
            return Finding(Flag.MISSING, f"The parent table {parent.name} is not in the catalog.")
        if not isinstance(parent, TableState):
            return Finding(Flag.UNREAD)
        # A materialized view takes no new key, but can declare one in its definition.
        keyed = referenced_key(parent, key["ref_columns"])
        unfit = None if keyed else _cannot_carry(parent, key["ref_columns"])
        return unfit or self._check_parent(key, state, parent)

    def _check_parent(self, key: Value, state: TableState, parent: TableState) -> Finding:
        if parent.primary_key and not referenced_key(parent, key["ref_columns"]):
            held = ", ".join(parent.primary_key.columns)
            return invalid(
                f"The primary key of {parent.name} is ({held}), which is never replaced."
            )
        for child_name, parent_name in zip(key["columns"], key["ref_columns"], strict=True):
            child, target = state.columns[child_name.lower()], parent.columns[parent_name.lower()]
            if child.type != target.type:
                return invalid(
                    f"{child.name} is {child.type} but {short_name(parent.name)}.{target.name} "
                    f"is {target.type}; a foreign key needs the same type."
                )
        return Finding()

    def operations(
        self, proposal: Proposal, state: TableState | None, lookup: Lookup
    ) -> list[Operation]:
        value = proposal.value
        state = state or TableState(proposal.table)
        parent = lookup(value["ref_table"])
        if not isinstance(parent, TableState):
            parent = TableState(parent.name)
        pairs = [
            (state.spelling(child), parent.spelling(target))
            for child, target in zip(value["columns"], value["ref_columns"], strict=True)
        ]
        if referenced := referenced_key(parent, value["ref_columns"]):
            order = [column.lower() for column in referenced.columns]
            pairs.sort(key=lambda pair: order.index(pair[1].lower()))
        columns, ref_columns = [child for child, _ in pairs], [target for _, target in pairs]
        name = constraint_name("fk", proposal.table, columns)
        return [AddKey(proposal.table, Key(name, columns, parent.name, ref_columns))]

    def summary(self, kind: Kind, value: Value) -> str:
        parent = f"{short_name(value['ref_table'])}({', '.join(value['ref_columns'])})"
        return f"({', '.join(value['columns'])}) → {parent}"
