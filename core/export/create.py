"""`CREATE TABLE` statements. Foreign keys come last, so that no order of tables is needed."""

from ..display import counted
from ..errors import LakevetError
from ..kinds.key import KEY, adding
from ..model.live import PLAIN_TABLE_TYPES, ColumnState, Key, ObjectState
from ..model.target import Target
from ..review.snapshots import known_state
from ..sql.text import identifier, identifiers, literal, qualified
from .contents import Contents
from .data_types import column_type
from .described import has_tags

NEEDS_COLUMN_MAPPING = frozenset(" ,;{}()\n\t=")


def write(contents: Contents) -> None:
    report, created = contents.report, {}
    with contents.output.open() as file:
        for state, approved in contents.tables(typed=True, fields=True):
            if not approved:
                report.note("Left out, as nothing of theirs is accepted", state.name)
            elif state.type not in PLAIN_TABLE_TYPES or not state.columns:
                report.note("Left out, as they are not plain tables", state.name)
            else:
                try:
                    file.write(_create(contents, state))
                except LakevetError:
                    report.fall_short("Left out, as Spark would substitute a name", state.name)
                    continue
                created[state.name] = _keys_only(state)
        for state in created.values():
            for key in state.foreign_keys:
                if _has_parent_key(contents, key, created):
                    file.write(f"{KEY.request(state.target, state.type, [adding(0, key)])};\n")
                else:
                    report.fall_short("A foreign key waits for its parent's key", state.name)
    if created:
        # Said of every script, as a review does not know all of the catalog's masks and filters.
        report.note("The script sets no mask or row filter; `export ingest` carries those")
    report.holds = counted(len(created), "table")


def _create(contents: Contents, state: ObjectState) -> str:
    if has_tags(state, contents.review.settings.tags):
        contents.report.note("CREATE TABLE takes no tags; `export sql` writes those of", state.name)
    lines = [_column(contents, state, column) for column in state.columns.values()]
    keys = [("PRIMARY KEY", state.primary_key), *(("UNIQUE", key) for key in state.unique_keys)]
    lines += [
        f"CONSTRAINT {identifier(key.name)} {sort} ({identifiers(key.columns)})"
        for sort, key in keys
        if key
    ]
    clauses = [f"CREATE TABLE {qualified(state.name)} (", "  " + ",\n  ".join(lines), ")"]
    if state.comment:
        clauses.append(f"COMMENT {literal(state.comment)}")
    if not NEEDS_COLUMN_MAPPING.isdisjoint("".join(state.columns)):
        clauses.append("TBLPROPERTIES ('delta.columnMapping.mode' = 'name')")
    return "\n".join(clauses) + ";\n\n"


def _column(contents: Contents, state: ObjectState, column: ColumnState) -> str:
    words = [identifier(column.name), column_type(state, column, contents.report).sql()]
    words += [] if column.nullable else ["NOT NULL"]
    words += [f"COMMENT {literal(column.comment)}"] if column.comment else []
    return " ".join(words)


def _keys_only(state: ObjectState) -> ObjectState:
    return ObjectState(
        state.name,
        primary_key=state.primary_key,
        unique_keys=state.unique_keys,
        foreign_keys=state.foreign_keys,
    )


def _has_parent_key(contents: Contents, key: Key, created: dict[str, ObjectState]) -> bool:
    """A parent that was never read gets the benefit of the doubt."""
    name = key.ref_table or ""
    parent = created.get(name) or known_state(contents.review, Target(name))
    return not isinstance(parent, ObjectState) or bool(parent.unique_key_on(key.ref_columns))
