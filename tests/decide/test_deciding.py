import random

import pytest

from lakevet.core.decide.bulk import count_batch, decide
from lakevet.core.decide.undo import redo, undo
from lakevet.core.decide.verdicts import decide_row
from lakevet.core.errors import LakevetError
from lakevet.core.model.flags import APPROVED, HELD, NO_FLAGS, Status
from lakevet.core.model.live import ColumnState
from lakevet.core.review.log import consequence
from lakevet.core.review.query import parse_query
from lakevet.core.review.revise import revise
from lakevet.core.review.rivals import compete
from support.build import (
    TABLE,
    accept,
    add,
    comment,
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

EVERY = "status:pending,accepted,rejected,applied,failed,stale,superseded"


@pytest.fixture
def filled(review):
    """1 is plain, 2 overwrites, 3 overwrites and leaks, 4 is missing."""
    texts = {"a": "Plain", "b": "Over", "c": "Like ana@example.org", "gone": "Lost"}
    add(review, *(comment(column, text) for column, text in texts.items()))
    described = [ColumnState(name, "string", comment="Theirs") for name in "bc"]
    observe(review, table_state(TABLE, "a", *described))
    return review


def ids(review, query):
    return [each.id for each in rows(review, query)]


def mark_applied(review, id_):
    with revise(consequence(review)) as revision, revision.rows(1) as table:
        table.move(table.by_id[id_], Status.APPLIED)


def test_bulk_accept_skips_held_rows_and_counts_them_by_flag(filled):
    outcome = accept(filled)
    assert ids(filled, "status:accepted") == [1]
    assert (outcome.held, outcome.held_by_flag) == (3, {"overwrites": 2, "leak": 1, "missing": 1})


def test_allow_must_name_all_of_a_rows_held_flags(filled):
    accept(filled, allow="overwrites")
    assert ids(filled, "status:accepted") == [1, 2]
    accept(filled, allow="overwrites,leak")
    assert ids(filled, "status:accepted") == [1, 2, 3]
    with pytest.raises(LakevetError, match="not a flag that can be allowed"):
        accept(filled, allow="missing")


def test_one_row_by_id_is_the_reviewers_call_unless_it_is_missing(filled):
    assert accept(filled, "id:3 kind:comment").count == 0
    assert accept(filled, "id:3").count == 1
    with pytest.raises(LakevetError, match="has no column 'gone'"):
        accept(filled, "id:4")


def test_bulk_touches_only_pending_rows_unless_a_status_is_named(filled):
    accept(filled)
    assert reject(filled, "-status:applied").count == 3
    assert reject(filled, "status:accepted").count == 1
    assert decide(filled, parse_query("all"), Status.PENDING, "steward").count == 4


def test_applied_rows_are_neither_rejected_nor_undone(filled):
    accept(filled, allow="overwrites")
    mark_applied(filled, 1)
    assert reject(filled, "status:applied").count == 0
    with pytest.raises(LakevetError, match="rollback"):
        reject(filled, "id:1")
    reversal = undo(filled, "steward")
    assert (reversal.rows, reversal.skipped_names) == (1, ["yard.core.bins.a (applied)"])
    assert ids(filled, "status:applied") == [1]


def test_a_dialog_acts_only_on_the_rows_it_counted(filled):
    add(filled, comment(None, "Counted"))
    batch = count_batch(filled, parse_query("all"), Status.ACCEPTED)
    add(filled, comment("a", "Not counted", "yard.core.new"))
    reject(filled, "id:1", who="colleague")
    undo(filled, "colleague")
    outcome = batch.carry_out(filled, "steward")
    assert (outcome.count, outcome.changed_meanwhile) == (1, 1)
    assert row(filled, "status:accepted").value == "Counted"


def test_a_row_that_changed_since_it_was_shown_is_not_overwritten(filled):
    shown, other = rows(filled, "id:1,2")
    reject(filled, "id:1", who="colleague")
    with pytest.raises(LakevetError, match="changed since it was shown"):
        decide_row(filled, shown, Status.ACCEPTED, "steward")
    observe(filled, table_state(TABLE, ColumnState("b", "string", comment="Newer")))
    with pytest.raises(LakevetError, match="changed since it was shown"):
        decide_row(filled, other, Status.ACCEPTED, "steward")


def test_undo_is_each_persons_own_and_leaves_what_others_changed(filled):
    accept(filled, allow="overwrites")
    reject(filled, "id:2", who="colleague")
    assert undo(filled, "steward").skipped_names == ["yard.core.bins.b (changed since)"]
    assert (ids(filled, "status:accepted"), ids(filled, "status:rejected")) == ([], [2])
    assert undo(filled, "steward") is None


def test_a_new_decision_ends_what_can_be_redone(filled):
    accept(filled, "id:1")
    undo(filled, "steward")
    reject(filled, "id:2")
    assert redo(filled, "steward") is None


def test_redoing_an_accept_against_a_changed_catalog_is_stale(filled):
    accept(filled)
    undo(filled, "steward")
    observe(filled, table_state(TABLE, ColumnState("a", "string", comment="Meanwhile")))
    redo(filled, "steward")
    assert row(filled, "id:1").status is Status.STALE


def picture(review):
    standing = (each for each in rows(review, EVERY) if each.status is not Status.SUPERSEDED)
    return [(each.id, each.status, each.value, each.flags) for each in standing]


def random_step(review, rng):
    target = rng.choice(rows(review, EVERY))
    status = rng.choice([Status.ACCEPTED, Status.ACCEPTED, Status.REJECTED, Status.PENDING])
    if rng.random() < 0.3:
        query = rng.choice(["all", "kind:pii", "kind:fk", "column:a", "status:accepted,rejected"])
        batch = count_batch(review, parse_query(query), status)
        return batch.carry_out(review, "steward", rng.choice([HELD, NO_FLAGS])).count
    edits = {"comment": f"Edit {rng.random()}", "pii": sensitivity(rng.choice(["pci", None]))}
    value = edits.get(target.kind) if status is Status.ACCEPTED and rng.random() < 0.4 else None
    return decide_row(review, target, status, "steward", value).count


@pytest.mark.parametrize("seed", [*range(25), 263])
def test_any_run_of_decisions_undoes_and_redoes_exactly(review, seed):
    rng, depots = random.Random(seed), "yard.core.depots"
    add(review, comment("a", "One"), comment("b", "Two"), pii(None, "pii"), pii("a", "pii"))
    add(review, pii("a", "phi"), pii("b", None), tag("a", {"data_subclassification": "all"}))
    add(review, comment("a", "Three"), foreign_key("a", depots), generator="other")
    add(review, foreign_key("a", depots, "code"), foreign_key("b", depots))
    observe(review, table_state(TABLE, "a", "b"), table_state(depots, "id", "code"))
    pictures = [picture(review)]
    for _ in range(12):
        if random_step(review, rng):
            pictures.append(picture(review))
        approved = [each for each in rows(review) if each.status in APPROVED]
        pairs = ((a, b) for a in approved for b in approved if a.name == b.name)
        assert not any(compete(a, b) for a, b in pairs)
    for expected in reversed(pictures[:-1]):
        assert undo(review, "steward").skipped == 0
        assert picture(review) == expected
    for expected in pictures[1:]:
        assert redo(review, "steward").skipped == 0
        assert picture(review) == expected
