import pytest

from lakevet.core.decide.undo import undo
from lakevet.core.decide.verdicts import decide_row
from lakevet.core.errors import LakevetError
from lakevet.core.model.flags import Status
from lakevet.core.review.run_rows import exceptions
from lakevet.core.review.runs import active_run, find_run, request_stop
from support import build
from support.build import comment, foreign_key, pii, tag
from support.loopback import Call, Refuse

DEPOTS = "yard.core.depots"
THEIR_KEY = "ALTER TABLE $bins ADD CONSTRAINT theirs FOREIGN KEY (binid) REFERENCES $depots (id)"


def test_everything_is_restored_and_rows_are_pending_with_their_edits(yard):
    review = yard.review
    yard.outside("COMMENT ON TABLE $bins IS 'Old'", "ALTER TABLE $bins SET TAGS ('a'='', 'b'='1')")
    before = yard.live(), yard.live("depots")
    yard.approve(
        comment(None, "New"),
        tag(None, {"a": None, "b": "2", "c": "3"}),
        pii("label", "pii"),
        foreign_key("to_depot", DEPOTS),
    )
    decide_row(review, build.row(review, "id:1"), Status.ACCEPTED, "steward", "Edited")
    assert yard.apply().succeeded
    assert yard.roll_back().succeeded
    assert (yard.live(), yard.live("depots")) == before
    assert set(yard.statuses()) == {"pending"}
    assert build.row(review, "id:1").value == "Edited"
    assert "revisit" in build.flags(review, "id:1")
    with pytest.raises(LakevetError, match="No apply is left"):
        find_run(review, "last")

    build.accept(review, "id:1")
    yard.apply()
    assert not build.row(review, "id:1").rolled_back


def test_a_query_takes_back_part_of_a_batch(yard):
    yard.approve(comment("binid", "Stays"), comment("label", "Goes"))
    yard.apply()
    yard.roll_back(query="column:label")
    assert [yard.live().column(name).comment for name in ("binid", "label")] == ["Stays", None]
    assert yard.statuses() == ["applied", "pending"]
    assert find_run(yard.review, "last").id == 1


@pytest.mark.parametrize("same_run", [True, False])
def test_our_foreign_key_is_dropped_before_the_primary_key(yard, same_run):
    yard.approve(foreign_key("to_depot", DEPOTS))
    yard.apply("all" if same_run else "kind:pk")
    yard.apply()
    assert yard.roll_back(1, "kind:pk").counts == {"restored": 2}
    assert ["fk_bins" in sql for sql in yard.server.writes[-3:]] == [True, False, False]
    assert yard.live("depots").column("id").nullable


@pytest.mark.parametrize("after_preview", [False, True])
def test_somebody_elses_foreign_key_holds_up_the_primary_key(yard, after_preview):
    yard.approve(foreign_key("to_depot", DEPOTS))
    yard.apply()
    if not after_preview:
        yard.outside(THEIR_KEY)
    run = yard.roll_back(confirmed=lambda: after_preview and yard.outside(THEIR_KEY))
    [held] = exceptions(yard.review, run.id)
    assert (held.name, held.note) == (DEPOTS, "It is referenced by yard.core.theirs.")
    assert [key.name for key in yard.live().foreign_keys] == ["theirs"]
    assert not yard.live("depots").column("id").nullable
    yard.outside("ALTER TABLE $bins DROP CONSTRAINT theirs")
    assert yard.roll_back().succeeded
    assert yard.live("depots").primary_key is None


@pytest.mark.parametrize("after_preview", [False, True])
def test_a_value_changed_since_is_left_alone_by_name(yard, after_preview):
    yard.approve(comment("binid", "Ours"), comment("label", "Ours"))
    yard.apply()
    change = "COMMENT ON COLUMN $bins.label IS 'Theirs'"
    if not after_preview:
        yard.outside(change)
    run = yard.roll_back(confirmed=lambda: yard.outside(change))
    assert not run.succeeded
    assert [each.name for each in exceptions(yard.review, run.id)] == ["yard.core.bins.label"]
    assert [yard.live().column(name).comment for name in ("binid", "label")] == [None, "Theirs"]


def test_a_rows_tags_are_left_alone_together(yard):
    yard.approve(pii("label", "pii"))
    yard.apply()
    yard.outside("ALTER TABLE $bins ALTER COLUMN label SET TAGS ('data_subclassification'='phi')")
    yard.roll_back()
    assert yard.live().column("label").tags["data_classification"] == "protected"


@pytest.mark.parametrize("failures", [1, None])
def test_nothing_is_restored_if_the_read_fails(yard, failures):
    yard.approve(comment("label", "Ours"))
    yard.apply()
    yard.server.inject(Refuse("No."), "information_schema", times=failures)
    assert not yard.roll_back().succeeded
    assert (len(yard.server.writes), yard.statuses()) == (1, ["applied"])
    yard.server.clear_faults()
    assert yard.roll_back().succeeded


def test_a_refused_rollback_leaves_the_row_applied(yard):
    yard.approve(comment("label", "Ours"))
    yard.apply()
    yard.server.inject(Refuse("No."), "ALTER")
    assert yard.roll_back().counts == {"failed": 1}
    assert yard.statuses() == ["applied"]


def test_runs_on_one_value_are_taken_back_newest_first(yard):
    for text in ("First", "Second"):
        yard.approve(comment("label", text))
        yard.apply()
    [held] = exceptions(yard.review, yard.roll_back(1).id)
    assert "Run 2 has written it since" in held.note
    yard.roll_back()
    assert (yard.live().column("label").comment, yard.statuses()) == (
        "First",
        ["applied", "pending"],
    )
    yard.roll_back()
    assert (yard.live().column("label").comment, yard.statuses()) == (None, ["pending"] * 2)


@pytest.mark.parametrize(
    "take_back",
    [lambda review: undo(review, "steward"), lambda review: build.reject(review, "id:2")],
)
def test_a_superseded_row_that_was_rolled_back_does_not_resume_as_applied(yard, take_back):
    yard.approve(comment("label", "First"))
    yard.apply()
    yard.approve(comment("label", "Second"))
    assert yard.roll_back().succeeded
    take_back(yard.review)
    assert yard.statuses("id:1") == ["pending"]


def test_last_does_not_pass_over_an_apply_that_has_just_failed(yard, cli):
    yard.approve(comment("label", "Good"))
    yard.apply()
    yard.approve(comment("binid", "Refused"))
    yard.server.inject(Refuse("No."), "Refused")
    yard.apply()
    ran = cli("rollback", "last", "--yes")
    assert (ran.status, "`lakevet rollback 1`" in ran.err) == (2, True)
    assert yard.live().column("label").comment == "Good"
    assert "Run 2 finished: 1 failed" in cli("runs", "last").out
    assert "that matches table:nope" in cli("rollback", 1, "table:nope").err


def stop_after_the_first_statement(yard):
    stop = Call(after=lambda: request_stop(yard.review, active_run(yard.review).id, "ana"))
    yard.server.inject(stop, "ALTER")


def test_last_takes_back_an_interrupted_apply_with_all_that_finished_it(yard):
    yard.approve(comment(None, "Earlier", DEPOTS))
    yard.apply()
    before = yard.live()
    yard.approve(*(tag(name, {"a": "1"}) for name in before.columns))
    stop_after_the_first_statement(yard)
    yard.apply()
    yard.apply("column:label")
    yard.apply()
    assert yard.roll_back().counts == {"restored": 4}
    assert (yard.live(), yard.live("depots").comment) == (before, "Earlier")


def test_last_takes_back_a_value_that_both_parts_wrote(yard):
    yard.approve(comment("label", "First"), tag("label", {"a": "1"}))
    stop_after_the_first_statement(yard)
    yard.apply()
    yard.approve(comment("label", "Second"))
    yard.apply()
    assert yard.roll_back().counts == {"restored": 3}
    assert (yard.live().column("label").comment, set(yard.statuses())) == (None, {"pending"})


def test_last_leaves_a_finished_apply_whose_failure_was_tried_again(yard):
    yard.approve(comment("label", "Kept"), comment(None, "Late"))
    yard.server.inject(Refuse("No."), "Late")
    yard.apply()
    yard.apply()
    yard.roll_back()
    assert (yard.live().comment, yard.live().column("label").comment) == (None, "Kept")
