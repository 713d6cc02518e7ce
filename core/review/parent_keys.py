"""A foreign key whose parent has no primary key brings a suggestion for one."""

from collections.abc import Iterable

from ..changes.keys import column_set
from ..model.flags import BLOCKING, Status
from ..model.names import short_name
from ..model.suggestion import Proposal
from .file import Review, to_json
from .rivals import STANDING
from .rows import KIND_CODES, Row, rows_by_id
from .table import TableRows

SOURCE = "lakevet parent key"
_PARENTS = "(SELECT value FROM json_each(?1))"
_KEYS_TO_PARENTS = f"""
    SELECT st.id, st.table_id, st.status, st.flags, s.value
    FROM suggestions s CROSS JOIN states st ON st.id = s.id
    WHERE s.column IS NULL AND json_valid(s.value)
        AND json_extract(s.value, '$.ref_table') IN {_PARENTS}
        AND st.kind = {KIND_CODES["fk"]} AND st.edit IS NULL
    UNION ALL
    SELECT st.id, st.table_id, st.status, st.flags, e.value
    FROM states st INDEXED BY states_foreign_keys CROSS JOIN edits e ON e.id = st.edit
    WHERE st.kind = {KIND_CODES["fk"]} AND st.edit > 0
        AND json_extract(e.value, '$.ref_table') IN {_PARENTS}
"""


def children_of(review: Review, parents: Iterable[str]) -> list[int]:
    """The tables with a row for a foreign key to one of these."""
    sql = f"SELECT DISTINCT table_id FROM ({_KEYS_TO_PARENTS}) ORDER BY 1"
    return [id_ for (id_,) in review.db.execute(sql, (to_json(list(parents)),))]


def standing_keys_to(review: Review, parents: Iterable[str]) -> list[Row]:
    """One for each set of columns referenced, since a parent can have thousands of children."""
    sql = f"""SELECT min(id) FROM ({_KEYS_TO_PARENTS})
        WHERE status IN ({", ".join(f"{status:d}" for status in STANDING)})
        GROUP BY json_extract(value, '$.ref_table', '$.ref_columns'), flags & {BLOCKING.value} = 0
        ORDER BY 1"""
    ids = [id_ for (id_,) in review.db.execute(sql, (to_json(list(parents)),))]
    return list(rows_by_id(review, ids))


def offer_primary_keys(parent: TableRows, standing: list[Row]) -> None:
    """Suggest the keys that these children need, and withdraw those that none needs any more."""
    needed = {column_set(row.value["ref_columns"]) for row in standing}
    for row in parent.rows:
        unwanted = row.source == SOURCE and column_set(row.value["columns"]) not in needed
        if unwanted and row.status is Status.PENDING and row.edit is None:
            parent.move(row, Status.SUPERSEDED)

    state = parent.state
    if state is None or state.primary_key:
        return
    unique = {column_set(key.columns) for key in state.unique_keys}
    for child in standing:
        columns = [state.spelling(name) for name in child.value["ref_columns"]]
        if child.flags & BLOCKING or column_set(columns) in unique:
            continue
        proposal = Proposal("pk", parent.name, None, {"columns": columns})
        row = parent.derive(
            proposal, SOURCE, f"A foreign key of {short_name(child.table)} needs it."
        )
        if row.status is Status.SUPERSEDED and row.successor is None:
            parent.move(row, Status.PENDING)
