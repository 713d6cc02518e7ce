"""The second week: the generator has run again, and people have changed the catalog."""

import asyncio

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lakevet.api import open_review
from lakevet.core.review.alike import wording
from lakevet.core.review.refresh import refresh
from lakevet.core.review.snapshots import known_state
from lakevet.core.workbench import Workbench
from lakevet.tui.launch import make_app
from support.applying import apply
from support.build import accept, add, comment, local_catalog, observe, pii, reject, row, rows
from support.stage import Stage

BINS = "yard.core.bins"
FIRST = {"id": "Number of one bin", "label": "Painted on the lid", "size": "Some litres"}
MONDAY = {
    "id": "number of one bin.",
    "label": "What the lid has painted on it",
    "size": "A number of litres",
    "colour": "Shade of the plastic",
}


class Week:
    def __init__(self, cli):
        self.cli = cli

    def sql(self, *statements):
        with Workbench() as bench:
            for statement in statements:
                bench.warehouse().execute(statement)
            refresh(bench.review, bench.warehouse())

    def run(self, texts):
        with open("run.csv", "w") as file:
            file.write("table,column,description\n")
            file.writelines(f"{BINS},{column},{text}\n" for column, text in texts.items())
        [intake] = self.cli("import", "run.csv", "--json").json
        return intake

    def inbox(self):
        groups = self.cli("inbox", "--json").json
        assert all(len(self.listed(each["query"])) == each["rows"] for each in groups)
        return {each["group"]: each["rows"] for each in groups}

    def listed(self, query):
        return self.cli("list", "--json", "--", query).json

    def apply(self):
        with Workbench() as bench:
            apply(bench.review, bench.warehouse())


@pytest.fixture
def first(cli, tmp_path):
    """The first review, applied. The comment on `size` was rejected."""
    catalog = local_catalog(
        tmp_path / "yard.duckdb", "CREATE TABLE bins (id INT, label TEXT, size INT, colour TEXT)"
    )
    with Workbench(local=catalog, create=True) as bench:
        add(bench.review, pii("label", "pii"))
        refresh(bench.review, bench.warehouse())
    week = Week(cli)
    week.run(FIRST)
    assert week.inbox() == {"new": 4}
    cli("reject", "column:size", "--reason", "Too vague", "--by", "ana")
    cli("accept", "all")
    cli("reject", "kind:pii status:pending")  # the table's own
    week.apply()
    return week


@pytest.fixture
def monday(first):
    first.sql(f"COMMENT ON COLUMN {BINS}.id IS 'Edited by hand'")
    intake = first.run(MONDAY)
    assert (intake["added"], intake["folded"]) == (3, 1)
    return first


def test_a_reworded_run_leaves_two_things_to_decide(cli, monday):
    assert monday.inbox() == {"new": 1, "drifted": 1, "reworded": 2}
    assert cli("inbox").out.endswith("2 rows to decide.\n")
    assert "Inbox: 1 new · 1 drifted · 2 reworded." in cli("status").out
    [rejected] = monday.listed("is:reworded column:size")
    assert rejected["earlier"].startswith("rejected by ana on ")
    assert rejected["earlier"].endswith("(Too vague): Some litres")

    [accepted] = cli("accept", "all", "--json").json
    assert (accepted["changed"], accepted["held_by_flag"]["reworded"]) == (1, 2)
    assert cli("put-right", "is:drifted").status == 0
    monday.apply()
    assert monday.inbox() == {"reworded": 2}
    assert (cli("drift").status, monday.run(MONDAY)["added"]) == (0, 0)


def test_rejecting_one_of_two_texts_does_not_hold_the_other(review):
    add(review, comment("id", "Number of one bin"), name="a.tsv")
    add(review, comment("id", "Which bin it is"), name="b.csv", generator="dictionary")

    reject(review, "id:1")
    assert accept(review).count == 1


def test_a_pin_stops_the_asking_and_unpin_resumes_it(cli, monday):
    assert cli("pin", "is:reworded", "--reason", "Settled").out == "Pinned 2 targets.\n"
    assert "reworded" not in monday.inbox()
    assert {each["status"] for each in monday.listed("is:pinned")} == {"applied", "rejected"}
    assert ("pin", "Settled") in [(e["action"], e["reason"]) for e in cli("log", "--json").json]
    cli("undo")
    assert (monday.inbox()["reworded"], monday.listed("is:pinned")) == (2, [])
    cli("redo")

    intake = monday.run({"size": "Capacity in litres"})
    assert (intake["added"], intake["pinned"]) == (0, 1)
    cli("unpin", "column:size")
    assert [each["value"] for each in monday.listed("is:reworded")] == ["Capacity in litres"]
    assert cli("pin", "column:none").status == 2


def test_a_removed_tag_is_drift_even_when_pinned_and_the_catalog_can_win(cli, first):
    cli("pin", "all")
    first.sql(f"ALTER TABLE {BINS} ALTER COLUMN label UNSET TAGS ('data_subclassification')")
    assert cli("status", "--json").json[0]["drifted"] == 1
    assert cli("put-right", "all", "--keep", "--json").json[0]["kept"] == 1
    assert (first.inbox(), cli("plan", "--json").json) == ({}, [])
    cli("undo")
    assert first.inbox() == {"drifted": 1}


def test_a_stronger_sensitivity_is_not_lowered_in_bulk(cli, first):
    first.sql(f"ALTER TABLE {BINS} ALTER COLUMN label SET TAGS ('data_subclassification' = 'phi')")
    assert (cli("put-right", "all").status, first.inbox()) == (1, {"drifted": 1})
    assert (cli("put-right", "id:1").status, first.inbox()) == (0, {})


def test_changed_types_and_lost_columns(cli, first):

    with Workbench() as bench:
        state = known_state(bench.review, row(bench.review, "id:1").target).copy()
        state.columns["id"].type = "string"
        del state.columns["label"]
        observe(bench.review, state)
    assert first.inbox() == {"retyped": 1, "gone": 2}
    assert "was int" in cli("list", "is:retyped").out
    with open_review() as review:
        assert review.put_right("all").counts == {"confirmed": 1, "gone": 2}
        assert review.inbox().empty
        assert list(review.rows("column:id").status) == ["applied"]


def test_by_and_since(cli, monday):
    assert [each["column"] for each in monday.listed("by:ANA")] == ["size"]
    assert len(monday.listed("since:1d")) == len(monday.listed("all"))
    assert monday.listed("since:2999-01-01") == monday.listed("-since:2001-01-01") == []
    for wrong in ("since:monday", "since:2026-13-01", "since:99999999999d"):
        assert "takes a date" in cli("list", wrong).err


@pytest.mark.parametrize("size", [(80, 24), (160, 45)])
def test_the_monday_loop_on_the_screen(monday, size):
    async def loop(bench):
        async with make_app(bench).run_test(size=size) as pilot:
            stage = Stage(pilot)
            shown = await stage.until("2 rows to decide")
            assert "inbox: " in shown.splitlines()[0]
            assert "(Too vague): Some litres" in await stage.press("jj")
            assert "Too vague" in await stage.press("3j")
            await stage.press(".i1ai1D")
            assert "0 rows to decide" in await stage.press("i")
            assert len(rows(bench.review, "status:accepted")) == 2
            assert row(bench.review, "is:pinned").target.column == "size"

    with Workbench() as bench:
        asyncio.run(loop(bench))


@pytest.mark.parametrize(
    ("keys", "left"), [("2r", "rejected"), ("jDu", "applied"), ("jDp", "accepted")]
)
def test_drift_is_answered_from_the_inbox(monday, keys, left):
    async def answer(bench):
        async with make_app(bench).run_test(size=(80, 24)) as pilot:
            await Stage(pilot).press(keys)
            assert row(bench.review, "column:id").status.label == left

    with Workbench() as bench:
        asyncio.run(answer(bench))


def test_a_first_review_that_is_half_done_opens_on_the_rows(review):
    add(review, comment("id", "Number of one bin"), comment("label", "Painted on the lid"))
    accept(review, "id:1")

    async def opened(bench):
        async with make_app(bench).run_test(size=(80, 24)) as pilot:
            return await Stage(pilot).press()

    with Workbench() as bench:
        shown = asyncio.run(opened(bench))
    assert ("Painted on the lid" in shown, "─ inbox" in shown) == (True, False)


@pytest.mark.parametrize(
    "texts",
    [
        ("Order date", "order  date.", "ORDER DATE!", "Order_date"),
        ("E-mail (work)", "Email, work", "e‑mail — work"),
        ("ISO-8601", "ISO 8601"),
        ("The customer's “id”", 'The customer’s "id".'),
        ("Is 1, 2 or 3", "Is 1,2 or 3."),
        ("Café", "Cafe\u0301"),
    ],
)
def test_the_same_text(texts):
    assert len(set(map(wording, texts))) == 1


@pytest.mark.parametrize(
    "texts",
    [
        ("Is -1", "Is 1", "Is +1", "Is .1", "Is -.1"),
        ("1.5", "15", "1,5", "1-5", "1 5", "1:5", "1/5"),
        ("a < b", "a > b", "a <= b", "a = b", "a != b", "a b"),
        ("5%", "5", "$5", "€5", "-$5"),
        ("(a+b)*c", "a+b*c", "(a+b)*-c"),
        ("Split on ','", "Split on ';'", "Split on ' '", "Split on ''"),
        ("Type A-", "Type A+", "Type A"),
        ("In [0,1)", "In [0,1]", "In (0,1]"),
    ],
)
def test_different_texts(texts):
    assert len(set(map(wording, texts))) == len(texts)


@given(st.lists(st.text("abcé", min_size=1), min_size=1), st.sampled_from([" ", ", ", ";  ", "\n"]))
def test_case_and_separators_between_words_never_count(words, separator):
    assert wording(separator.join(words).upper() + ".") == wording(" ".join(words))
