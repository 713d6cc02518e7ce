import json
import math
import random

import pytest

from lakevet.core.decide.edits import count_edits, count_replacements
from lakevet.core.decide.fixes import obvious_fix, record_as_tag
from lakevet.core.decide.spot_check import start_spot_check, upper_bound
from lakevet.core.decide.undo import undo
from lakevet.core.errors import LakevetError
from lakevet.core.model.live import ColumnState
from lakevet.core.review.groups import find_groups, find_variants
from lakevet.core.review.query import EVERYTHING
from support.build import (
    TABLE,
    accept,
    add,
    comment,
    edit,
    foreign_key,
    observe,
    pii,
    reject,
    row,
    rows,
    table_state,
    tag,
)


def tables(count):
    return [f"a.b.t{number}" for number in range(count)]


def test_groups_come_largest_first_and_show_who_disagrees(review):
    add(review, *(pii("Email", "pii", table) for table in tables(4)), pii("email", None))
    add(review, *(comment("É", f"In {table}", table) for table in tables(2)), comment("é", "x"))
    add(review, comment("alone", "x"))
    first, second = find_groups(review, EVERYTHING)
    assert (first.column, first.size, first.dissenters) == ("email", 5, 1)
    assert (second.column, second.size, second.dissenters) == ("é", 3, 0)
    variants = find_variants(review, EVERYTHING, first)
    assert [(each.size, each.dissents) for each in variants] == [(4, False), (1, True)]
    assert variants[1].example_table == TABLE


def test_one_wording_is_set_on_a_groups_pending_members_as_one_action(review):
    add(review, *(comment("at", f"In {table}", table) for table in tables(3)))
    reject(review, "id:3")
    [group] = find_groups(review, EVERYTHING)
    count_edits(review, group.members(EVERYTHING), lambda _: "Best", "").carry_out(
        review, "steward"
    )
    assert [each.value for each in rows(review, "status:accepted")] == ["Best", "Best"]
    undo(review, "steward")
    assert rows(review, "is:edited") == []


def test_replacing_judges_the_value_after_the_edit(review):
    add(
        review, comment("a", "Mail X@example.org"), comment("b", "Mail ana X"), comment("c", "None")
    )
    batch = count_replacements(review, EVERYTHING, "X@example.org", r"\1 & them")
    assert batch.carry_out(review, "steward").count == 1
    assert row(review, "id:1").value == r"Mail \1 & them"
    batch = count_replacements(review, EVERYTHING, r"(\w+) X", r"\1@example.org", regex=True)
    assert (
        batch.forecast().held_by_flag
        == batch.carry_out(review, "steward").held_by_flag
        == {"leak": 1}
    )
    assert row(review, "id:2").value == "Mail ana X"


def test_the_bound_is_clopper_pearsons():
    assert upper_bound(0, 59) == pytest.approx(1 - 0.05 ** (1 / 59))
    assert upper_bound(0, 59) < 0.05 < upper_bound(0, 58)
    rate = upper_bound(3, 100)
    chance = sum(math.comb(100, k) * rate**k * (1 - rate) ** (100 - k) for k in range(4))
    assert chance == pytest.approx(0.05)
    assert upper_bound(5, 5) == 1


def logged_checks(review):
    found = review.db.execute("SELECT detail FROM actions WHERE kind = 'spot-check'")
    return [json.loads(detail) for (detail,) in found]


def test_a_spot_check_gives_its_bound_only_at_the_end(review):
    add(review, *(comment(f"c{n}", f"Text {n}") for n in range(30)), comment("x", "a@example.org"))
    check = start_spot_check(review, EVERYTHING, 4, "steward")
    first, second, third, fourth = check.drawn
    accept(review, f"id:{first},{second}")
    edit(review, f"id:{third}", "Better")
    with pytest.raises(LakevetError, match="1 of the sample"):
        check.conclude()
    reject(review, f"id:{fourth}")
    assert check.conclude()[:3] == (4, 2, upper_bound(2, 4))
    add(review, comment("late", "Never had a chance to be drawn"))
    assert check.rest().carry_out(review, "steward").count == 26
    started, finished = logged_checks(review)
    assert started["sample"] == random.Random(started["seed"]).sample(range(1, 31), 4)
    assert (started["population"], finished["bound"]) == (30, upper_bound(2, 4))


def test_an_abandoned_spot_check_is_logged(review):
    add(review, comment("a", "One"), comment("b", "Two"))
    start_spot_check(review, EVERYTHING, 59, "steward").abandon()
    assert [entry["state"] for entry in logged_checks(review)] == ["started", "abandoned"]


def test_obvious_fixes(review):
    add(
        review,
        comment("a", "Contact, e.g. ana@example.org."),
        comment("b", "One", ddl_value="Other"),
        comment("c", "Whole. Cut off at the"),
        tag("d", {"cost-centre": "north "}),
        comment("e", "Fine as it is."),
    )
    fixes = [fix and fix.value for fix in map(obvious_fix, rows(review))]
    assert fixes == ["Contact.", "Other", "Whole.", {"cost_centre": "north"}, None]


def test_a_foreign_key_becomes_a_tag_in_one_undoable_step(review):
    add(review, foreign_key("a", "yard.core.depots"))
    observe(review, table_state(TABLE, "a", type="VIEW"))
    record_as_tag(review, row(review, "kind:fk"), "steward")
    assert row(review, "status:accepted").value == {"fk_references": "yard.core.depots.id"}
    assert row(review, "status:rejected").kind == "fk"
    undo(review, "steward")
    assert row(review, "all").status.label == "pending"


def test_a_spot_check_draws_only_what_would_be_written_and_reports_by_kind(review):
    held = [ColumnState(f"s{n}", "string", comment=f"Kept text {n}") for n in range(40)]
    add(review, *(comment(column.name, column.comment) for column in held))
    add(review, comment("a", "First new"), comment("b", "Second new"), tag("a", {"team": "yard"}))
    observe(review, table_state(TABLE, *held, "a", "b"))
    check = start_spot_check(review, EVERYTHING, 59, "steward")
    assert sorted(check.drawn) == [41, 42, 43]
    accept(review, "id:41,42")
    reject(review, "id:43")
    assert check.conclude().by_kind() == ["comment: 0 wrong in 2 of 2", "tag: 1 wrong in 1 of 1"]
    assert logged_checks(review)[-1]["kinds"]["tag"] == {"rows": 1, "size": 1, "wrong": 1}
    with pytest.raises(LakevetError, match="would write no row"):
        start_spot_check(review, EVERYTHING, 59, "steward")
