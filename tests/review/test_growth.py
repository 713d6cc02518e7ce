"""Work grows no faster than the rows, counted in calls and SQLite's steps."""

import cProfile
import pstats

import pytest

from lakevet.core.decide.edits import count_replacements
from lakevet.core.decide.undo import redo, undo
from lakevet.core.model.flags import Status
from lakevet.core.review import assess, intake
from lakevet.core.review.file import Review
from lakevet.core.review.inbox import inbox
from lakevet.core.review.log import consequence
from lakevet.core.review.query import EVERYTHING
from lakevet.core.review.revise import revise
from support.build import (
    TABLE,
    accept,
    add,
    comment,
    foreign_key,
    observe,
    pii,
    reject,
    rows,
    table_state,
    tag,
)

DEPOTS = "yard.core.depots"


def wide_table(review, names):
    add(review, *(comment(name, "Some text") for name in names))
    add(review, *(pii(name, "pii") for name in names))
    observe(review, table_state(TABLE, *names))
    count_replacements(review, EVERYTHING, "Some", "Any")


def keys_of_one_table(review, names):
    add(review, *(foreign_key(name, DEPOTS) for name in names))
    observe(review, table_state(TABLE, *names), table_state(DEPOTS, "id"))
    accept(review)


def keys_of_many_tables(review, names):
    add(review, *(foreign_key("a", f"c.p.{name}", table=f"c.s.{name}") for name in names))


def texts_for_one_target(review, names):
    add(review, *(comment("a", f"Text {name}") for name in names))
    inbox(review)
    accept(review, "id:1")
    for reverse in (undo, redo, undo):
        reverse(review, "steward")
    rows(review)
    reject(review)
    add(review, *(comment("a", f"Other {name}") for name in names), name="later.tsv")


def tags_for_one_target(review, names):
    add(review, *(tag("a", {name: "x"}) for name in names))
    accept(review)


def rows_added_to_a_wide_table(review, names):
    add(review, *(comment(name, "Some text") for name in names))
    with revise(consequence(review)) as revision, revision.rows(1) as table:
        for name in names:
            table.derive(pii(name, "pii"), "by hand")


@pytest.mark.parametrize(
    ("work", "small", "large", "factor"),
    [
        (wide_table, 50, 200, 5),
        (keys_of_one_table, 50, 200, 5),
        (keys_of_many_tables, 50, 200, 5),
        (texts_for_one_target, 60, 600, 12),
        (tags_for_one_target, 50, 200, 5),
        (rows_added_to_a_wide_table, 50, 200, 5),
    ],
)
def test_work_grows_with_the_rows(tmp_path, monkeypatch, work, small, large, factor):
    monkeypatch.setattr(intake, "OBJECTS_PER_TRANSACTION", 1)

    def cost(size):
        review = Review(tmp_path / f"{size}.db", create=True)
        calls = calls_for(review, lambda: work(review, [f"c{n}" for n in range(size)]))
        review.close()
        return calls

    cost(1)  # loads what is loaded on first use
    assert cost(large) < factor * cost(small)


@pytest.mark.parametrize("size", [3, 80])
def test_a_target_with_any_number_of_texts_is_new_until_one_is_decided(review, size):
    add(review, *(comment(column, f"Text {n}") for column in "ab" for n in range(size)))
    assert len(rows(review, "is:new")) == 2 * size
    reject(review, f"id:{size}")
    assert [each.target.column for each in rows(review, "is:new")] == ["b"] * size


def calls_for(review, work):
    review.db.set_progress_handler(lambda: None, 10)
    with cProfile.Profile() as profile:
        work()
    return pstats.Stats(profile).total_calls


def test_deciding_one_child_costs_the_same_however_many_its_parent_has(tmp_path):
    def cost(size):
        review = Review(tmp_path / f"{size}.db", create=True)
        tables = [f"yard.core.t{n}" for n in range(size)]
        add(review, *(foreign_key("a", DEPOTS, table=name) for name in tables))
        observe(review, table_state(DEPOTS, "id"), *(table_state(name, "a") for name in tables))
        calls = calls_for(review, lambda: reject(review, "id:1"))
        assert [row.status for row in rows(review, "kind:pk")] == [Status.PENDING]
        reject(review, "kind:fk")
        assert rows(review, "kind:pk") == []
        review.close()
        return calls

    cost(2)
    assert cost(400) < 1.1 * cost(10)


def test_one_sensitivity_is_decided_and_undone_without_judging_the_other_columns(
    tmp_path, monkeypatch
):
    review, names = Review(tmp_path / "wide.db", create=True), [f"c{n}" for n in range(200)]
    add(review, *(pii(name, "medical_information" if name == "c70" else "pii") for name in names))
    add(review, pii(None, "phi"))
    observe(review, table_state(TABLE, *names))
    judged, judge = set(), assess.judge_edit
    monkeypatch.setattr(assess, "judge_edit", lambda *a: judged.add(a[1].id) or judge(*a))

    def table_type():
        [row] = [row for row in rows(review, "kind:pii") if row.target.column is None]
        return row.value["data_subclassification"]

    reject(review, "id:71")
    assert table_type() == "pii"
    undo(review, "steward")
    assert table_type() == "phi"
    assert len(judged) <= 3
    review.close()
