"""The plan as people read it: before `apply` asks, as Markdown, and as an exit status."""

import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

import lakevet.api
from lakevet.core.kinds import FACETS
from lakevet.core.kinds.statements import Statement
from lakevet.core.model.live import ColumnState
from lakevet.core.model.target import Target
from lakevet.core.model.write import Write
from lakevet.core.plan.build import build_plan
from lakevet.core.plan.plan import Plan, Waiting
from lakevet.core.review.query import EVERYTHING
from support import build
from support.build import comment, foreign_key, pii, primary_key, table_state
from support.properties_kind import PropertiesFacet

DEPOTS = "yard.core.depots"


@pytest.fixture
def accepted(review, tmp_path, cli):
    path = build.local_catalog(
        tmp_path / "yard.duckdb",
        "CREATE TABLE bins (depot INT, email TEXT); INSERT INTO bins VALUES (1, NULL)",
        "CREATE TABLE depots (id INT, label TEXT); INSERT INTO depots VALUES (1, 'quay')",
        "COMMENT ON COLUMN depots.label IS 'On the gate'",
    )
    build.add(
        review,
        *(comment("depot", "Where it stands"), pii("email", "pii"), foreign_key("depot", DEPOTS)),
        *(comment("label", "On the roof", DEPOTS), primary_key("id", table=DEPOTS)),
    )
    cli("refresh", "--local", path)
    cli("check", "kind:fk")
    build.accept(review, allow="overwrites,not-null")


def words(text):
    return [" ".join(line.split()) for line in text.splitlines()]


def test_apply_and_markdown_show_the_same_changes_with_the_risky_first(accepted, cli):
    asked, markdown = cli("apply"), cli("plan", "--markdown").out
    assert words(asked.err)[:9] == [
        "# yard.core.depots (risky)",
        "~ label comment On the gate → On the roof ! overwrites",
        "~ id nullable true → false ! not-null",
        "+ key primary (id) ! not-null [Untested against the data.]",
        "# yard.core.bins",
        "+ depot comment Where it stands",
        "+ email tag data_classification = protected",
        "+ email tag data_subclassification = pii",
        "+ key (depot) → depots (id) [In the data: 0 orphans and 0 nulls in 1 row.]",
    ]
    assert asked.status == 2 and "5 to add, 2 to change, 0 to remove." in asked.err
    assert "\n".join(asked.err.splitlines()[:9]) in markdown
    with lakevet.api.open_review() as review:
        plan = review.plan()
        assert (plan.markdown(), plan.exit_code) == (markdown, 3)
        assert all(note in markdown and note in asked.err for note in plan.callouts())


def test_a_rollback_reads_the_same_way_and_nothing_is_left_to_write(accepted, cli):
    assert cli("apply", "--yes").status == 0
    assert cli("plan", "--exit-code", "--markdown").status == 0
    shown = words(cli("rollback", "last").err)
    assert shown[:2] == [
        "# yard.core.bins (risky)",
        "- email tag data_classification = protected ! lowers",
    ]
    assert "~ label comment On the roof → On the gate" in shown
    assert "! Takes back a mark of sensitivity: 1 row." in shown


def test_something_to_write_wins_over_a_row_that_waits(accepted, cli):
    cli("reset", "kind:pk")
    assert [cli("plan", *more).status for more in ([], ["--exit-code"])] == [1, 3]
    ran = cli("plan", "kind:fk", "--exit-code", "--markdown")
    assert ran.status == 1 and "has no primary key" in ran.out
    assert cli("plan", "--markdown", "--json").status == 2


def test_a_long_plan_is_cut_and_says_how_much(review, cli):
    columns = [ColumnState(f"c{n}", "string") for n in range(900)]
    columns[-1].comment, text = "Old", "".join(map(chr, range(0x5000, 0x5100)))
    build.add(review, *(comment(each.name, f"{text} {each.name}") for each in columns))
    build.observe(review, table_state(build.TABLE, *columns))
    build.accept(review, allow="overwrites")
    plan = build_plan(review)
    plan.cautions = dict.fromkeys(f"Mind the tag k{n} {'語' * 300}" for n in range(500))
    plan.waiting = [Waiting(n, "yard.core.bins", "語" * 300, 1) for n in range(500)]
    markdown, lines = plan.markdown(), plan.summary()
    assert len(markdown.encode()) < 65_536 and len(lines) < 120
    for text in (markdown, "\n".join(lines)):
        shown = re.findall(r"^[+~] (c\d+)", text, re.MULTILINE)
        assert shown[0] == "c899"
        assert f"Not shown: {900 - len(shown)} changes on 1 object, 0 of them risky." in text
        assert f"{500 - text.count('Mind the tag')} more cautions" in text
        assert f"{500 - text.count(' waits: ')} more left out" in text


def plan_of(review, target, write):
    plan = Plan(EVERYTHING, review.path, objects={1: target.object})
    plan.statements.extend([Statement(target, "MANAGED", [write])])
    return plan


PIECES = ["`", "```", "\n", "\r", " ", "|", "<b>", "@ana", "#1", "[a](b)", "www.a.org", "\\", "*"]


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from(PIECES), min_size=1).map("".join))
def test_users_text_is_only_ever_code_in_markdown(review, text):
    plan = plan_of(review, Target(text), Write(1, "tag", text, text, text, f"{text}x"))
    plan.cautions, plan.waiting = {text: None}, [Waiting(2, text, text, 1)]
    tokens = MarkdownIt().enable("table").parse(plan.markdown())
    [fence] = [each for each in tokens if each.type == "fence"]
    assert len(fence.content.splitlines()) == 2
    inline = [child for each in tokens for child in each.children or ()]
    assert {each.type for each in inline} <= {"text", "code_inline", "strong_open", "strong_close"}
    prose = "".join(each.content for each in inline if each.type == "text")
    assert not re.search(r"[`|<@#\[\\*]|www", prose)


def test_a_new_facet_shows_where_its_long_documents_differ(review, monkeypatch):
    monkeypatch.setitem(FACETS, "properties", PropertiesFacet())
    before = {f"key{n:03}": "same" for n in range(200)}
    write = Write(1, "properties", None, None, before, before | {"key150": "other"})
    heading, line, *_ = plan_of(review, Target("yard.core", object="schema"), write).summary()
    assert heading == "# schema yard.core"
    assert re.fullmatch(r'~ properties  ….*"key150": "same".* → ….*"key150": "other".*…', line)
