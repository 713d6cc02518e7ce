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


def foreign_keys_to(review: Review, parents: Iterable[str]) -> list[Row]:
    sql = f"""
        SELECT st.id FROM states st INDEXED BY states_foreign_keys
        JOIN suggestions s ON s.id = st.id LEFT JOIN edits e ON e.id = st.edit
        WHERE st.kind = {KIND_CODES["fk"]}
            AND json_extract(coalesce(e.value, s.value), '$.ref_table')
                IN (SELECT value FROM json_each(?))
    """
    ids = [id_ for (id_,) in review.db.execute(sql, (to_json(list(parents)),))]
    return list(rows_by_id(review, ids))


def offer_primary_keys(parent: TableRows, foreign_keys: list[Row]) -> None:
    """Suggest the keys that these children need, and withdraw those that none needs any more."""
    standing = [row for row in foreign_keys if row.status in STANDING]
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
