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


def table_type(table: TableRows, rows: Iterable[Row], keys: tuple[str, str]) -> str:
    """For each column the accepted value, else the live tag, else the pending suggestion."""
    accepted, pending = defaultdict(list), defaultdict(list)
    for row in rows:
        states_type = row.kind in ("pii", "tag") and keys[1] in row.value
        if states_type and row.column is not None and Flag.MISSING not in row.flags:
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


def roll_up(table: TableRows) -> None:
    labelled = [row for row in table.rows if row.kind == "pii"]
    if not labelled or not table.decided:
        return
    tags = table.review.settings.tags
    keys = sensitivity.tag_keys(labelled[0].value, tags)
    type_ = table_type(table, table.rows, keys)
    if type_ == table_type(table, table.before.values(), keys):
        return
    standing = [row for row in labelled if row.column is None and row.status in STANDING]
    outdated = [row for row in standing if sensitivity.type_of(row.value, keys) != type_]
    if len(outdated) == len(standing):
        proposal = Proposal("pii", table.name, None, sensitivity.tags_for(type_, tags, keys))
        if not standing and not changes.operations(proposal, table.lookup):
            return
        row = table.derive(proposal, SOURCE, f"Its columns now add up to {type_}.")
        if row.status is Status.SUPERSEDED:
            table.move(row, Status.PENDING)
    for row in outdated:
        if row.status is Status.PENDING and row.id not in table.decided:
            table.move(row, Status.SUPERSEDED)
