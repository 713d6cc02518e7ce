"""What follows from a decision: rivals, a table's sensitivity, and parents' keys."""

from lakevet.core.decide.undo import redo, undo
from lakevet.core.model.flags import Status
from lakevet.core.model.live import ColumnState
from support.build import (
    TABLE,
    accept,
    add,
    comment,
    edit,
    flags,
    foreign_key,
    observe,
    pii,
    reject,
    row,
    rows,
    sensitivity,
    table_state,
    tag,
)

DEPOTS = "yard.core.depots"
EVERY = "status:pending,accepted,rejected,superseded"


def statuses(review, query=""):
    return [each.status.label for each in rows(review, f"{EVERY} {query}")]


def test_accepting_supersedes_rivals_and_undo_restores_them(review):
    add(review, pii("a", "pii"), pii("a", "phi"), tag("a", {"data_subclassification": "pci"}))
    add(review, tag("a", {"team": "yard"}))
    accept(review, "id:1")
    assert statuses(review, "column:a") == ["accepted", "superseded", "superseded", "pending"]
    undo(review, "steward")
    assert statuses(review, "column:a") == ["pending"] * 4
    assert len(rows(review, "is:conflict")) == 3


def test_in_bulk_the_newest_rival_wins(review):
    add(
        review,
        tag("a", {"k": "new"}, created_at="2026-06"),
        tag("a", {"k": "old"}, created_at="2026-05"),
    )
    assert accept(review).held_by_flag == {"conflict": 2}
    assert accept(review, allow="conflict").count == 1
    assert statuses(review) == ["accepted", "superseded"]
    reject(review, "id:1")
    assert statuses(review) == ["rejected", "pending"]


def test_a_later_accept_takes_over_until_it_is_taken_back(review):
    add(review, comment("a", "first"))
    accept(review)
    add(review, comment("a", "second"))
    accept(review, "id:2")
    assert statuses(review) == ["superseded", "accepted"]
    undo(review, "steward")
    assert statuses(review) == ["accepted", "pending"]
    assert "revisit" in flags(review, "id:2")


def test_a_tables_type_follows_its_columns(review):
    add(review, pii(None, "pii"), pii("name", "pii"), pii("note", None))
    observe(review, table_state(TABLE, "name", "note"))
    accept(review, "id:2")
    assert row(review, "-column:*").id == 1
    edit(review, "id:3", sensitivity("medical_information"))
    assert row(review, "-column:*").value == sensitivity("phi")
    undo(review, "steward")
    assert row(review, "-column:*").id == 1
    redo(review, "steward")
    assert row(review, "-column:*").value == sensitivity("phi")


def test_clearing_the_last_tagged_column_reconsiders_the_table(review):
    tags = sensitivity("pii")
    add(review, pii("a", None))
    observe(review, table_state(TABLE, ColumnState("a", "string", tags=tags), tags=tags))
    accept(review, "id:1")
    offered = row(review, "-column:*")
    assert (offered.value, offered.status) == (sensitivity(None), Status.PENDING)
    assert "lowers" in flags(review, "-column:*")


def test_a_foreign_key_brings_its_parents_key_until_all_are_rejected(review):
    add(review, foreign_key("from_depot", DEPOTS), foreign_key("to_depot", DEPOTS))
    assert rows(review, "kind:pk") == []
    observe(review, table_state(TABLE, "from_depot", "to_depot"), table_state(DEPOTS, "ID"))
    assert (row(review, "kind:pk").table, row(review, "kind:pk").value) == (
        DEPOTS,
        {"columns": ["ID"]},
    )
    reject(review, "id:1")
    assert statuses(review, "kind:pk") == ["pending"]
    reject(review, "id:2")
    assert statuses(review, "kind:pk") == ["superseded"]
    undo(review, "steward")
    assert statuses(review, "kind:pk") == ["pending"]
