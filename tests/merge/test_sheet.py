from pathlib import Path

import pytest

from lakevet.core.model.live import ColumnState
from lakevet.core.model.suggestion import Suggestion
from lakevet.core.model.target import Target
from lakevet.core.review.file import Review
from support import build
from support.exporting import BINS, DEPOTS, answer, read_sheet, write_sheet

AWKWARD = [
    *("=SUM(A1)", "+44", "-1 means unknown", "@owner", "'=quoted", "'-' is none", "007", "1/2"),
    *("  leading", "trailing \n", "two\nlines", "cr\r\nlf\rtab\t\x00\x1b\ufffe", "TRUE", '"Hi"'),
    *("_x0041_ <U+0041>", "Größe 日本 😀", "#NAME?", "x" * 40_000),
]


@pytest.fixture(params=["xlsx", "tsv"])
def send(request, cli):
    def export(*query):
        assert cli("export", request.param, *query).status == 0
        return f"review.{request.param}"

    return export


@pytest.fixture
def three(review):
    build.add(review, *(build.comment(name, f"About bin {name}") for name in "abc"))
    build.observe(review, build.table_state(BINS, *"abc"))
    return review


def states(review):
    return [(row.status.label, row.value) for row in build.rows(review)]


def statuses(review):
    return [status for status, _ in states(review)]


def test_decisions_edits_and_reasons_are_one_action_of_the_owner(three, send, cli):
    before = states(three)
    answers = {
        "a": {"decision": " Accept "},
        "b": {"decision": "REJECTED", "reason": "Wrong unit"},
        "c": {"value": "=Corrected"},
    }
    ran = cli("import", answer(send(), answers), "--by", "olga")
    assert ran.status == 0 and "2 accepted, 1 rejected, 1 of them edited" in ran.out
    assert states(three) == [
        ("accepted", "About bin a"),
        ("rejected", "About bin b"),
        ("accepted", "=Corrected"),
    ]
    sql = "SELECT who, kind, t.reason FROM transitions t JOIN actions a ON a.id = action"
    assert set(three.db.execute(sql)) == {("olga", "merge", None), ("olga", "merge", "Wrong unit")}
    assert cli("undo", "--by", "olga").out == "Undid 3 rows.\n"
    assert states(three) == before


def test_a_second_import_changes_nothing(three, send, cli):
    path = answer(send(), {"b": {"value": "Better"}}, decision="accept", reason="Checked")
    cli("import", path)
    log = three.scalar("SELECT count(*) FROM actions")
    again = cli("import", path)
    assert again.status == 0 and "no new decisions, 3 already there" in again.out
    assert three.scalar("SELECT count(*) FROM actions") == log
    cli("reset", "id:1")
    assert cli("import", path).status == 1
    assert statuses(three) == ["pending", "accepted", "accepted"]


def test_awkward_text_comes_back_unchanged(review, send, cli):
    build.add(review, *(build.comment(f"c{n}", text) for n, text in enumerate(AWKWARD)))
    assert f"{len(AWKWARD)} unanswered" in cli("import", send()).out
    assert cli("import", answer(send(), decision="accept")).status == 0
    assert states(review) == [("accepted", text) for text in AWKWARD]
    assert build.rows(review, "is:edited") == []


def test_awkward_text_can_be_edited(review, send, cli):
    build.add(review, *(build.comment(f"c{n}", text) for n, text in enumerate(AWKWARD[:-1])))
    path = send()
    lines = [line | {"value": line["value"] + " more"} for line in read_sheet(path)]
    assert cli("import", write_sheet(path, lines)).status == 0
    assert states(review) == [("accepted", f"{text} more") for text in AWKWARD[:-1]]


def test_an_edit_of_cut_text_is_refused(review, cli):
    build.add(review, build.comment("a", "x" * 40_000))
    cli("export", "xlsx")
    [line] = read_sheet("review.xlsx")
    ran = cli("import", write_sheet("back.xlsx", [line | {"value": "y" + line["value"]}]))
    assert ran.status == 1 and "too long to edit in a cell" in ran.err
    assert statuses(review) == ["pending"]


def test_tags_and_keys_are_edited_in_words(review, send, cli):
    build.add(
        review,
        Suggestion("domain", Target(BINS), {"domain": "sales"}),
        build.primary_key("a"),
        build.foreign_key("b", DEPOTS),
        build.pii("a", "pii"),
        build.pii("b", None),
        build.tag("c", {"team": "crm"}),
    )
    words = [
        *("finance / billing", "a, c", "c -> Yard.Core.Sites (code)"),
        *("Not sensitive", "PHI", "team=yard\ngold\nremove tier"),
    ]
    lines = read_sheet(path := send())
    edited = [line | {"value": text} for line, text in zip(lines, words, strict=True)]
    assert cli("import", write_sheet(path, edited), "--allow", "lowers").status == 0
    assert [row.value for row in build.rows(review, "status:accepted")] == [
        {"domain": "finance", "subdomain": "billing"},
        {"columns": ["a", "c"]},
        {"columns": ["c"], "ref_table": "yard.core.sites", "ref_columns": ["code"]},
        build.sensitivity(None),
        build.sensitivity("phi"),
        {"team": "yard", "gold": "", "tier": None},
    ]


@pytest.mark.parametrize(
    ("name", "form"),
    [
        ("back.xlsx", {}),
        ("back.csv", {"delimiter": ";", "encoding": "cp1252"}),
        ("back.txt", {"encoding": "utf-16"}),
    ],
)
def test_sorted_cut_down_and_saved_otherwise(three, send, cli, name, form):
    c, b, _ = reversed(read_sheet(send()))
    lines = [
        {"Decision": "accept", "Value": "Größe des Behälters", "Comments": "?", "ID": c["id"]},
        dict.fromkeys("abcd", ""),
        {"Decision": "reject", "Value": b["value"], "Comments": "", "ID": b["id"]},
    ]
    assert cli("import", write_sheet(name, lines, **form), "--allow", "encoding").status == 0
    assert states(three) == [
        ("pending", "About bin a"),
        ("rejected", "About bin b"),
        ("accepted", "Größe des Behälters"),
    ]


@pytest.mark.parametrize(
    ("text", "saved"),
    [
        ("007", 7),
        ("1/2", 46024),
        ("true", True),
        ("-none", "#NAME?"),
        ("=1+1", 2),
        ("日本 1", "?? 1"),
    ],
)
def test_what_a_spreadsheet_changed_is_no_edit(review, send, cli, text, saved):
    build.add(review, build.comment("a", text))
    [line] = read_sheet(send())
    changed = line | {"suggested": saved, "value": saved, "decision": "accept"}
    assert cli("import", write_sheet("back.xlsx", [changed])).status == 0
    assert states(review) == [("accepted", text)]


def test_an_edit_that_lost_letters_in_saving_is_refused(review, cli):
    build.add(review, build.comment("a", "Name in 日本語"))
    cli("export", "tsv")
    lines = [line | {"value": "Full name in 日本語"} for line in read_sheet("review.tsv")]
    assert "became ?" in cli("import", write_sheet("back.tsv", lines, "cp1252")).err
    assert statuses(review) == ["pending"]


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ({"decision": "maybe"}, "'maybe', where accept or reject"),
        ({"decision": "pending", "value": "Other"}, "neither accepted nor rejected"),
        ({"decision": "accept", "value": ""}, "value is empty"),
        ({"decision": "accept", "value": "#REF!"}, "took it for a formula"),
        ({"decision": "accept", "suggested": "Edited here"}, "belongs in value"),
        ({"decision": "accept", "column": "c"}, "sort the whole sheet"),
        ({"decision": "accept", "id": "2"}, "Its id is not"),
    ],
)
def test_an_unclear_line_is_named_and_costs_only_itself(three, send, cli, cells, cause):
    ran = cli("import", answer(send(), {"a": {"decision": "accept"}, "b": cells}))
    assert ran.status == 1 and cause in ran.err and ":3" in ran.err
    assert statuses(three) == ["accepted", "pending", "pending"]


def test_two_answers_that_disagree_cancel_out(three, send, cli):
    line = read_sheet(path := send())[0]
    lines = [line | {"decision": word} for word in ("accept", "reject")]
    assert "neither counts" in cli("import", write_sheet(path, lines)).err
    assert statuses(three) == ["pending"] * 3


def test_rows_that_changed_meanwhile_are_reported_and_left(three, send, cli):
    path = answer(send(), decision="accept")
    build.reject(three, "column:a")
    build.observe(
        three, build.table_state(BINS, "a", ColumnState("b", "string", comment="New"), "c")
    )
    ran = cli("import", path, "--allow", "overwrites")
    assert ran.status == 1 and ran.err.count("changed in the review or the catalog") == 2
    assert statuses(three) == ["rejected", "pending", "accepted"]


def test_an_untouched_line_does_not_take_back_a_later_edit(three, send, cli):
    cli("edit", 1, "First")
    path = send()
    cli("edit", 1, "Second")
    assert cli("import", path).status == 0
    assert build.row(three, "id:1").value == "Second"


def test_held_rows_are_judged_after_the_edit_and_need_allow(three, send, cli):
    path = answer(send(), {"a": {"value": "Such as ana.silva@gmail.com"}}, decision="accept")
    ran = cli("import", path, "--json")
    assert (ran.status, ran.json[0]["held_by_flag"]) == (0, {"leak": 1})
    assert statuses(three) == ["pending", "accepted", "accepted"]
    assert cli("import", path, "--allow", "leak").status == 0
    assert statuses(three) == ["accepted"] * 3


def test_choosing_between_rivals_settles_their_conflict(three, send, cli):
    build.add(three, build.comment("a", "A rival"), generator="dbt")
    first, rival = read_sheet(path := send("column:a"))
    cli("import", write_sheet(path, [first | {"decision": "accept"}, rival | {"decision": "no"}]))
    assert statuses(three)[:2] == ["accepted", "rejected"]


def test_a_sheet_from_another_review_changes_nothing(three, send, cli):
    path = answer(send(), decision="accept")
    other = Review(Path("other.db"), create=True)
    build.add(other, *(build.comment(name, "Something else") for name in "abc"))
    ran = cli("import", path, "--review", "other.db")
    assert ran.status == 2 and "exported from another review" in ran.err
    assert statuses(other) == ["pending"] * 3
    assert cli("import", path, "--review", "new.db").status == 2
    assert not list(Path().glob("new.db*"))


def test_a_sheet_without_its_ids_is_refused(three, send, cli):
    lines = read_sheet(path := answer(send(), decision="accept"))
    ran = cli("import", write_sheet(path, [dict(list(line.items())[1:]) for line in lines]))
    assert ran.status == 2 and "lost its id column" in ran.err


def test_a_dictionary_with_an_id_and_a_decision_is_no_returned_sheet(review, cli):
    line = {"id": 1, "table": BINS, "column": "a", "description": "Its key"}
    line |= {"decision": "keep", "reason": "Still used"}
    assert cli("import", write_sheet("words.tsv", [line])).status == 0
    assert states(review) == [("pending", "Its key")]


def test_a_formula_error_in_value_alone_may_be_a_lost_edit(review, send, cli):
    build.add(review, build.comment("a", "-1 if unknown"))
    ran = cli("import", answer(send(), decision="accept", value="#NAME?"))
    assert ran.status == 1 and "Type it again as text" in ran.err
    assert statuses(review) == ["pending"]


def test_a_sheet_in_a_folder_is_not_taken_for_a_dictionary(three, send, cli):
    Path("inbox").mkdir()
    write_sheet("inbox/back.tsv", [line | {"comments": "Fine"} for line in read_sheet(send())])
    ran = cli("import", "inbox")
    assert ran.status == 2 and "Import it by name" in ran.err
    assert statuses(three) == ["pending"] * 3
