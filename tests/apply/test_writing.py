"""What an apply writes when nothing goes wrong, through the real connector."""

import threading

import pytest

from lakevet.core.apply.pace import Pace
from lakevet.core.decide.undo import undo
from lakevet.core.decide.verdicts import decide_row
from lakevet.core.model.flags import Flag, Status
from lakevet.core.model.suggestion import Suggestion
from lakevet.core.model.target import Target
from lakevet.core.plan.build import build_plan
from lakevet.core.review.findings import Annotation, annotate
from lakevet.core.review.journal import all_statements
from lakevet.core.review.refresh import refresh
from support import build
from support.build import comment, foreign_key, pii, primary_key, sensitivity, tag
from support.loopback import Call
from support.posing import pose_as

DEPOTS, BUSY = "yard.core.depots", "yard.core.busy"
AWKWARD = [
    *("Depot's bay", 'The "gold" tier', "Orders; refunds", "D:\\new\\"),
    *("${env:HOME}", "100%(x)s", "two\nlines"),
]


def test_awkward_comments_read_back_exact(make_yard):
    yard = make_yard(*(f"CREATE TABLE t{n} (a INTEGER)" for n in range(len(AWKWARD))))
    yard.approve(*(comment("a", text, f"yard.core.t{n}") for n, text in enumerate(AWKWARD)))
    assert yard.apply().succeeded
    assert len(yard.server.writes) == len(AWKWARD)
    assert [yard.live(f"t{n}").column("a").comment for n in range(len(AWKWARD))] == AWKWARD


def test_the_stored_spelling_is_used_and_a_second_apply_writes_nothing(yard):
    yard.approve(comment("BinID", "The bin"))
    run = yard.apply()
    assert yard.server.writes == [
        "ALTER TABLE `yard`.`core`.`bins` ALTER COLUMN `binid` COMMENT 'The bin'"
    ]
    [sent] = all_statements(yard.review, run.id)
    assert (sent.state, sent.inverse) == ("applied", [sent.sql.replace("The bin", "")])
    assert sent.query_id and run.identity
    assert not build_plan(yard.review).members
    assert yard.apply().succeeded
    assert len(yard.server.writes) == 1


@pytest.mark.parametrize(
    ("table_type", "alter"),
    [("VIEW", "TABLE"), ("STREAMING_TABLE",) * 2, ("MATERIALIZED_VIEW",) * 2],
)
def test_views_and_pipeline_tables_take_their_own_forms(yard, table_type, alter):
    name = BUSY if table_type == "VIEW" else DEPOTS
    pose_as(yard.server.warehouse, name, table_type)
    yard.approve(comment("id", "Number", name), tag("id", {"team": "yard"}, name))
    assert yard.apply().succeeded
    comments, tags = yard.server.writes
    assert comments.startswith("COMMENT ON COLUMN")
    assert tags.startswith(f"ALTER {alter.replace('_', ' ')} `yard`")


def test_other_tags_remain(yard):
    yard.outside("ALTER TABLE $bins ALTER COLUMN label SET TAGS ('team'='yard', 'class.us_ssn'='')")
    yard.approve(pii("label", "pii"))
    yard.apply()
    others = {"team": "yard", "class.us_ssn": ""}
    assert yard.live().column("label").tags == others | sensitivity("pii")


def test_not_sensitive_removes_the_tags_of_the_column_and_then_the_table(yard):
    tags = "SET TAGS ('data_classification' = 'protected', 'data_subclassification' = 'pii')"
    yard.outside(f"ALTER TABLE $bins {tags}", f"ALTER TABLE $bins ALTER COLUMN label {tags}")
    yard.approve(pii("label", None))
    yard.apply()
    assert (yard.live().column("label").tags, yard.live().tags) == ({}, sensitivity("pii"))
    build.accept(yard.review, allow="overwrites,lowers")
    yard.apply()
    assert yard.live().tags == {}


def test_constraint_names_are_distinct_and_as_planned(make_yard):
    yard = make_yard("CREATE TABLE a_b (c INTEGER)", "CREATE TABLE a (b_c INTEGER)")
    yard.approve(
        *(foreign_key(column, DEPOTS) for column in ("from_depot", "to_depot")),
        foreign_key("c", DEPOTS, table="yard.core.a_b"),
        foreign_key("b_c", DEPOTS, table="yard.core.a"),
    )
    planned = [each.request for each in build_plan(yard.review).statements]
    assert yard.apply().succeeded
    assert sorted(yard.server.writes) == sorted(planned)
    names = {key.name for name in ("bins", "a_b", "a") for key in yard.live(name).foreign_keys}
    assert len(names) == 4


def test_a_key_under_another_name_is_left_as_it_is(yard):
    yard.outside(
        "ALTER TABLE $depots ALTER COLUMN id SET NOT NULL",
        "ALTER TABLE $depots ADD CONSTRAINT theirs PRIMARY KEY (id) RELY",
    )
    yard.approve(primary_key("id", table=DEPOTS))
    assert build.flags(yard.review, "kind:pk") == ["same"]
    assert yard.apply().succeeded
    assert yard.roll_back(1).succeeded
    assert not yard.server.writes


def test_rejected_and_unreviewed_rows_are_not_written(yard):
    yard.load(foreign_key("to_depot", DEPOTS, confidence=0.99), comment(None, "Depots", DEPOTS))
    build.reject(yard.review, "kind:fk")
    assert yard.apply().rows == 0
    assert not yard.server.writes


def test_a_value_changed_since_the_decision_goes_stale(yard):
    yard.approve(comment("label", "Ours"), comment("binid", "Agreed"), tag("label", {"a": "1"}))
    yard.outside(
        "ALTER TABLE $bins ALTER COLUMN label COMMENT 'Theirs', binid COMMENT 'Agreed'",
        "ALTER TABLE $bins ALTER COLUMN label SET TAGS ('unrelated' = 'x')",
    )
    run = yard.apply()
    assert (run.succeeded, run.counts) == (False, {"stale": 1, "applied": 2})
    assert len(yard.server.writes) == 1
    assert yard.live().column("label").comment == "Theirs"


def test_an_unread_row_is_written_only_over_nothing(yard):
    yard.outside("COMMENT ON COLUMN $bins.label IS 'Theirs'")
    build.add(yard.review, comment("label", "Ours"), comment("binid", "Ours too"))
    build.accept(yard.review)
    yard.apply()
    assert yard.statuses() == ["stale", "applied"]


def test_a_row_that_a_check_holds_after_confirming_says_so(yard):
    yard.approve(comment("label", "Ours"))
    found = Annotation(build.row(yard.review, "id:1"), "14 are null", Flag.CONTRADICTED)
    run = yard.apply(confirmed=lambda: annotate(yard.review, "check", [found]))
    assert (run.counts, yard.server.writes) == ({"stale": 1}, [])
    assert yard.review.scalar("SELECT note FROM run_rows") == (
        "It has been flagged contradicted since the decision."
    )


def test_decisions_taken_back_after_confirming_are_not_written(yard):
    review = yard.review
    yard.load(*(comment(name, "Text") for name in ("binid", "from_depot", "to_depot", "label")))
    for id_ in (1, 2, 3, 4):
        build.accept(review, f"id:{id_}")

    def think_again():
        undo(review, "steward")
        build.reject(review, "id:1")
        decide_row(review, build.row(review, "id:2"), Status.ACCEPTED, "steward", "Edited")

    run = yard.apply(confirmed=think_again)
    assert run.counts == {"dropped": 3, "applied": 1}
    assert [each.comment for each in yard.live().columns.values()] == [None, None, "Text", None]


def test_a_decision_taken_back_between_two_statements_is_not_written(yard):
    yard.approve(comment(None, "Bins"), comment("label", "No"), comment("binid", "Yes"))
    yard.server.inject(Call(after=lambda: build.reject(yard.review, "id:2")), "COMMENT ON TABLE")
    yard.apply()
    assert [yard.live().column(name).comment for name in ("label", "binid")] == [None, "Yes"]


def test_live_state_is_read_again_before_a_tables_next_statement(yard):
    yard.approve(comment(None, "Bins"), comment("label", "Ours"))
    now = [0]

    def a_minute_passes():
        yard.outside("COMMENT ON COLUMN $bins.label IS 'Theirs'")
        now[0] += 60

    yard.server.inject(Call(after=a_minute_passes), "COMMENT ON TABLE")
    yard.apply(pace=Pace(backoff_seconds=0, clock=lambda: now[0]))
    assert yard.statuses() == ["applied", "stale"]


def test_comments_need_only_two_views_and_leave_the_rest_as_it_was_read(yard):
    yard.outside("ALTER TABLE $bins ALTER COLUMN label SET TAGS ('team' = 'yard')")
    yard.approve(comment("label", "Text"), comment("id", "Text", DEPOTS))
    yard.load(tag("label", {"team": "yard"}))
    yard.apply()
    assert sum("information_schema" in sql for sql in yard.server.reads) == 4
    assert build.flags(yard.review, "kind:tag") == ["same"]


def test_a_not_null_that_the_reviewer_never_saw_is_not_added(yard):
    yard.outside("ALTER TABLE $depots ALTER COLUMN id SET NOT NULL")
    yard.approve(primary_key("id", table=DEPOTS))
    yard.outside("ALTER TABLE $depots ALTER COLUMN id DROP NOT NULL")
    yard.apply()
    assert (yard.statuses(), yard.server.writes) == (["stale"], [])


def test_drift_is_not_rewritten(yard):
    yard.approve(comment("label", "Ours"))
    yard.apply()
    yard.outside("COMMENT ON COLUMN $bins.label IS ''")
    refresh(yard.review, yard.warehouse)
    yard.apply()
    assert len(yard.server.writes) == 1


def test_tables_go_in_parallel_and_each_takes_one_statement_at_a_time(yard):
    yard.approve(*(tag(c, {"a": "1"}, t) for t, c in [(DEPOTS, "id"), (DEPOTS, None)]))
    yard.approve(tag("label", {"a": "1"}), tag(None, {"a": "1"}))
    both, pairs = threading.Barrier(2, timeout=60), []

    def meet(sql):
        if "SET TAGS" in sql:
            pairs.append(sql.split()[2])
            both.wait()

    yard.server.hook = meet
    assert yard.apply(jobs=8).succeeded
    assert [len(set(pairs[:2])), len(set(pairs[2:]))] == [2, 2]


def test_a_statement_is_on_disk_with_its_inverse_before_it_is_sent(yard):
    yard.approve(comment("label", "Text"))
    journalled = []
    look = Call(before=lambda: journalled.extend(all_statements(yard.review, 1)))
    yard.server.inject(look, "ALTER")
    yard.apply()
    assert [(each.sql, each.state, len(each.inverse)) for each in journalled] == [
        (yard.server.writes[0], "sending", 1)
    ]


def test_a_composite_foreign_key_is_sent_as_planned(make_yard):
    yard = make_yard("CREATE TABLE gates (r VARCHAR, d INTEGER)")
    depots = "yard.core.depots"
    yard.outside("DELETE FROM $depots WHERE region IS NULL")
    yard.approve(build.primary_key("id", "region", table=depots))
    key = {"columns": ["r", "d"], "ref_table": depots, "ref_columns": ["region", "id"]}
    yard.approve(Suggestion("fk", Target("yard.core.gates"), key))
    planned = [each.request for each in build_plan(yard.review).statements]
    assert yard.apply().succeeded
    assert yard.server.writes == planned
