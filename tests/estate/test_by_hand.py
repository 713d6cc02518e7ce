import pytest

from lakevet.core.decide.undo import undo
from lakevet.core.decide.verdicts import decide_row
from lakevet.core.errors import LakevetError
from lakevet.core.estate import browse
from lakevet.core.estate.by_hand import write_by_hand
from lakevet.core.model.flags import Flag, Status
from support.build import add, comment, foreign_key, primary_key, row, rows, tag
from support.loopback import Refuse

PEOPLE = "yard.core.people"


def test_it_is_accepted_against_live_state_and_can_be_undone(bench):
    add(bench.review, comment("name", "A model's words", PEOPLE))
    written = write_by_hand(bench, comment("NAME", "First name", "Yard.Core.People"), "clearer")
    assert (written.status, written.target.column, written.live) == (
        Status.ACCEPTED,
        "name",
        "Given name",
    )
    assert Flag.OVERWRITES in written.flags
    assert rows(bench.review) == [written]
    undo(bench.review, bench.user)
    assert [(each.value, each.status) for each in rows(bench.review)] == [
        ("A model's words", Status.PENDING)
    ]


def test_writing_what_a_row_says_accepts_that_row(bench):
    add(bench.review, tag(None, {"team": "crm"}, PEOPLE))
    assert write_by_hand(bench, tag(None, {"team": "crm"}, PEOPLE)).source == "run.tsv"
    assert row(bench.review, "all").status is Status.ACCEPTED


def test_an_edited_row_keeps_its_edit(bench):
    first = write_by_hand(bench, comment("id", "One", PEOPLE))
    decide_row(bench.review, first, Status.ACCEPTED, bench.user, "Two")
    assert write_by_hand(bench, comment("id", "One", PEOPLE)).id != first.id
    assert row(bench.review, "status:superseded").value == "Two"


@pytest.mark.parametrize(
    ("proposal", "why"),
    [
        (comment(None, "x", "yard.core.gone"), "not in the catalog"),
        (comment("gone", "x", PEOPLE), "no column"),
        (comment("id", "\udc80", PEOPLE), "not valid text"),
        (tag(None, {"a.b": "x"}, PEOPLE), "not allowed"),
        (primary_key("name", table=PEOPLE), "never replaced"),
        (foreign_key("name", "yard.core.sites", table=PEOPLE), "same type"),
    ],
)
def test_what_is_missing_or_invalid_is_refused_and_leaves_nothing(bench, proposal, why):
    with pytest.raises(LakevetError, match=why):
        write_by_hand(bench, proposal)
    assert rows(bench.review, "status:pending,accepted,superseded") == []


def test_a_value_that_changed_since_it_was_shown_is_not_overwritten(bench, catalog):
    shown = browse.table(bench.warehouse(), PEOPLE)
    catalog.execute(f"COMMENT ON TABLE {PEOPLE} IS 'A colleague wrote this'")
    with pytest.raises(LakevetError, match="changed in the catalog"):
        write_by_hand(bench, comment(None, "Mine", PEOPLE), shown=shown)
    assert write_by_hand(bench, comment("id", "Mine", PEOPLE), shown=shown).value == "Mine"


def test_a_table_that_cannot_be_read_is_refused(remote, server):
    server.inject(Refuse("[INSUFFICIENT_PERMISSIONS] No."), "column_tags")
    with pytest.raises(LakevetError, match="INSUFFICIENT_PERMISSIONS"):
        write_by_hand(remote, comment(None, "Mine", PEOPLE))
