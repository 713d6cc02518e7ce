import pytest
from hypothesis import given
from hypothesis import strategies as st

from lakevet.core.errors import LakevetError
from lakevet.core.model.flags import Flag
from lakevet.core.model.live import ColumnState, Key
from lakevet.core.plan.build import build_plan
from lakevet.core.plan.plan import script_lines
from lakevet.core.review.query import parse_query
from lakevet.core.sql.parse import parse_statement
from lakevet.core.sql.script import split_script
from support import build
from support.build import (
    TABLE,
    accept,
    add,
    comment,
    foreign_key,
    observe,
    pii,
    primary_key,
    reject,
    row,
    sensitivity,
    table_state,
    tag,
)
from support.memory_warehouse import carry_out

DEPOTS = "yard.core.depots"
BINS = "`yard`.`core`.`bins`"
ALL = "overwrites,lowers,not-null"


def sql(plan):
    return [statement.request for statement in plan.statements]


def test_comments_are_batched_and_tags_merged(review):
    add(review, comment("A", "One"), comment("b", "Two"), comment(None, "ALTER COLUMN"))
    add(review, pii("a", "pii"), tag("a", {"team": "yard", "old": None}), name="more")
    observe(review, table_state(TABLE, ColumnState("a", "int", tags={"old": ""}), "b"))
    accept(review, allow=ALL)
    plan = build_plan(review)
    assert sql(plan) == [
        f"COMMENT ON TABLE {BINS} IS 'ALTER COLUMN'",
        f"ALTER TABLE {BINS} ALTER COLUMN `a` COMMENT 'One', `b` COMMENT 'Two'",
        f"ALTER TABLE {BINS} ALTER COLUMN `a` SET TAGS ('data_classification' = 'protected', "
        "'data_subclassification' = 'pii', 'team' = 'yard')",
        f"ALTER TABLE {BINS} ALTER COLUMN `a` UNSET TAGS ('old')",
    ]
    assert [each.rows for each in plan.statements.page(1, 2)] == [[1, 2], [4, 5]]
    assert plan.statements[-1].inverse == [
        f"ALTER TABLE {BINS} ALTER COLUMN `a` SET TAGS ('old' = '')"
    ]
    assert plan.kinds == {"comment": 3, "pii": 1, "tag": 1}


@pytest.mark.parametrize(
    ("limit", "value"), [("MAX_COMMENTS_PER_STATEMENT", 2), ("MAX_CHARACTERS_PER_STATEMENT", 9)]
)
def test_a_batch_is_split_at_its_limits(review, monkeypatch, limit, value):
    monkeypatch.setattr(f"lakevet.core.kinds.comment.{limit}", value)
    add(review, *(comment(name, "Text") for name in "abcde"))
    observe(review, table_state(TABLE, *"abcde"))
    accept(review)
    assert [each.rows for each in build_plan(review).statements] == [[1, 2], [3, 4], [5]]


@pytest.mark.parametrize("table_type", ["MANAGED", "VIEW", "STREAMING_TABLE", "FOREIGN"])
def test_the_rollback_script_undoes_the_script(review, table_type):
    column = ColumnState("a", "int", comment="Old", tags={**sensitivity("phi"), "team": "dock"})
    state = table_state(TABLE, column, "b", type=table_type)
    add(review, comment("a", "New"), comment("b", "B"), pii("a", None), tag("a", {"team": "yard"}))
    observe(review, state)
    accept(review, allow=ALL)
    plan, changed = build_plan(review), state.copy()
    assert (list(plan.flagged[Flag.OVERWRITES]), list(plan.flagged[Flag.LOWERS])) == (
        [1, 3, 4],
        [3],
    )

    def run(lines):
        for _, statement in split_script("\n".join(lines)):
            carry_out(parse_statement(statement, strict=True), changed)

    run(plan.script())
    assert changed.column("a") == ColumnState("a", "int", comment="New", tags={"team": "yard"})
    run(plan.rollback_script())
    assert changed == state


def test_a_foreign_key_waits_for_its_parents_key_and_then_follows_it(review):
    add(review, foreign_key("depot", DEPOTS))
    observe(review, table_state(TABLE, "depot"), table_state(DEPOTS, "id"))
    accept(review, "kind:fk")
    plan = build_plan(review)
    assert not plan.statements
    assert f"{DEPOTS} has no primary key on (id)" in "\n".join(plan.script())
    accept(review, allow=ALL)
    plan = build_plan(review)
    assert [type(parse_statement(each.request)).__name__ for each in plan.statements] == [
        *("SetNullable", "AddKey", "AddKey")
    ]
    assert plan.statements[2].target.name == TABLE
    assert list(plan.flagged[Flag.NOT_NULL]) == [row(review, "kind:pk").id]
    assert build_plan(review, parse_query("kind:fk")).waiting


def test_only_accepted_rows_are_planned(review):
    add(review, primary_key("a"), comment("a", "Pending"), comment("b", "Wanted"))
    observe(review, table_state(TABLE, "a", "b"))
    reject(review, "kind:pk")
    accept(review, "Wanted")
    assert sql(build_plan(review)) == [f"ALTER TABLE {BINS} ALTER COLUMN `b` COMMENT 'Wanted'"]


def test_a_key_that_is_there_needs_no_statement(review):
    add(review, primary_key("a"))
    observe(review, table_state(TABLE, "a", primary_key=Key("theirs", ["A"])))
    accept(review)
    plan = build_plan(review)
    assert (len(plan.statements), plan.same, len(plan.members[::3])) == (0, 1, 1)
    assert plan.headline() == "Nothing to write. Already in the catalog: 1 row."
    assert not plan.callouts()
    assert plan.digest != build_plan(review, parse_query("kind:comment")).digest


def test_the_digest_follows_what_is_written_and_what_it_replaces(review):
    add(review, comment("a", "New"))
    observe(review, table_state(TABLE, "a"))
    accept(review)
    clock, first = review.clock(), build_plan(review).digest
    assert (build_plan(review).digest, review.clock()) == (first, clock)
    observe(review, table_state(TABLE, ColumnState("a", "string", comment="Theirs")))
    assert build_plan(review).stale == 1
    accept(review, "id:1")
    assert build_plan(review).digest != first


def test_a_script_refuses_unread_rows(review, cli):
    add(review, comment("a", "New"))
    accept(review)
    with pytest.raises(LakevetError, match="--unchecked"):
        build_plan(review).require_checked()
    assert cli("plan").status == 2
    assert f"COMMENT ON COLUMN {BINS}.`a` IS 'New';" in cli("plan", "--unchecked").out


def test_a_piped_script_is_exact(review, cli):
    add(review, comment("a", "soft\u00adhyphen"))
    accept(review)
    [(_, statement)] = split_script(cli("plan", "--unchecked").out)
    assert parse_statement(statement).text == "soft\u00adhyphen"


@given(st.lists(st.sampled_from(["\n", "\r", "\\", ";", "${x}", "'", "\u2028", "/*"]) | st.text()))
def test_no_text_breaks_out_of_a_remark(pieces):
    remark, statement = script_lines(["".join(pieces)], ["SELECT 1"])
    assert len(remark.splitlines()) == 1
    assert not {"\\", "$", ";"} & set(remark)
    assert list(split_script(f"{remark}\n{statement}")) == [(2, "SELECT 1")]


def test_the_plan_says_which_rows_would_pass_the_limit_on_tags(review, cli):
    names = [f"c{number}" for number in range(510)]
    build.add(review, *(build.pii(name, "pii") for name in names))
    build.observe(review, build.table_state(build.TABLE, *names))
    cli("accept", "kind:pii column:*")
    ran = cli("plan")
    assert (ran.status, ran.out.count("at most 1,000 tags")) == (1, 10)
    assert ran.out.count("ALTER COLUMN") == 500
