"""A table's sensitivity is the union over its columns, and follows decisions on them."""

from collections import defaultdict
from collections.abc import Iterable

from .. import changes
from ..model import sensitivity
from ..model.flags import APPROVED, UNDECIDED, Flag, Status
from ..model.suggestion import Proposal
from .rivals import STANDING
from .rows import Row
from .table import TableRows

SOURCE = "lakevet roll-up"


def _states_type(row: Row, keys: tuple[str, str]) -> bool:
    return row.column is not None and row.kind in ("pii", "tag") and keys[1] in row.value


def table_type(table: TableRows, rows: Iterable[Row], keys: tuple[str, str]) -> str:
    """For each column the accepted value, else the live tag, else the pending suggestion."""
    accepted, pending = defaultdict(list), defaultdict(list)
    for row in rows:
        if row.column and _states_type(row, keys) and Flag.MISSING not in row.flags:
            if row.status in APPROVED:
                accepted[row.column.lower()].append(sensitivity.type_of(row.value, keys))
            elif row.status in UNDECIDED:
                pending[row.column.lower()].append(sensitivity.type_of(row.value, keys))
    live = {
        name: [type_]
        for name, column in (table.state.columns if table.state else {}).items()
        if not sensitivity.is_clean(type_ := sensitivity.type_of(column.tags, keys))
    }
    return sensitivity.union(
        each for types in (pending | live | accepted).values() for each in types
    )


def roll_up(table: TableRows, *, regardless: bool = False) -> None:
    """If a decision changed the table's type, or `regardless`, suggest the type it has now."""
    labelled = [row for row in table.rows if row.kind == "pii"]
    if not labelled or not (table.decided or regardless):
        return
    tags = table.review.settings.tags
    keys = sensitivity.tag_keys(labelled[0].value, tags)
    type_ = table_type(table, table.rows, keys)
    # While a column's suggestions disagree the table has no one type, so settling that is a change.
    was = (table.before[id_] for id_ in table.decided)
    settled = any(Flag.CONFLICT in row.flags and _states_type(row, keys) for row in was)
    if not (regardless or settled) and type_ == table_type(table, table.before.values(), keys):
        return
    standing = [row for row in _own(table) if row.status in STANDING]
    outdated = [row for row in standing if sensitivity.type_of(row.value, keys) != type_]
    if len(outdated) == len(standing):
        proposal = Proposal("pii", table.name, None, sensitivity.tags_for(type_, tags, keys))
        if not standing and not changes.operations(proposal, table.lookup):
            return
        row = table.derive(proposal, SOURCE, f"Its columns now add up to {type_}.")
        if row.status is Status.SUPERSEDED:
            table.move(row, Status.PENDING)
            for beaten in labelled:  # what it once replaced is outdated, and must not come back
                if beaten.successor == row.id and beaten.resumes != Status.APPLIED:
                    table.move(beaten, Status.SUPERSEDED)
    # An accept gives way only to a row that takes its place; what is applied stays until then.
    replaced = any(row.status in STANDING and row not in outdated for row in _own(table))
    yielding = set(STANDING) - {Status.APPLIED} if replaced else {Status.PENDING}
    for row in outdated:
        if row.status in yielding and row.id not in table.decided:
            table.move(row, Status.SUPERSEDED)
            for beaten in labelled:
                if beaten.successor == row.id and beaten.resumes == Status.APPLIED:
                    table.move(beaten, Status.APPLIED)


def _own(table: TableRows) -> list[Row]:
    return [row for row in table.rows if row.kind == "pii" and row.column is None]
