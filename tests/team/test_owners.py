"""Owners, notes and their workbooks, through the commands."""

import os
import re
import subprocess
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import lakevet.api
from lakevet.core.export.by_owner import NO_OWNER, file_name
from lakevet.core.review import log
from lakevet.core.sheet.ticket import Ticket, read_ticket
from support.build import TABLE, add, comment, local_catalog, observe, pii, table_state, tag
from support.exporting import read_sheet, write_sheet
from support.loopback import Loopback

VANS = "yard.fleet.vans"


@pytest.fixture
def yard(review):
    """Rows 1 and 2 are on `card`, 3 on `size`, and 4 on a table that was never read."""
    add(review, comment("card", "The paying card."), pii("card", "pci"))
    add(review, comment("size", "Litres held."), comment("plate", "On the bumper.", VANS))
    observe(review, table_state(TABLE, "card", "size", owner="dockers"))
    return review


def owners(cli, *more):
    return {row["id"]: row.get("owner") for row in cli("list", "--json", *more).json}


def ids(cli, query, *more):
    return [row["id"] for row in cli("list", query, "--json", *more).json]


def thread(cli, id_, *more):
    [row] = cli("list", f"id:{id_}", "--json", *more).json
    return [(note["who"], note["text"]) for note in row.get("notes", ())]


def test_an_assignment_beats_the_settings_which_beat_the_catalog(cli, yard):
    assert owners(cli) == {1: "dockers", 2: "dockers", 3: "dockers", 4: None}
    assert ids(cli, "owner:DOCK*") == [1, 2, 3]
    assert [row["id"] for row in cli("list", "--json", "--", "-owner:*").json] == [4]
    Path("lakevet.yaml").write_text("owners: {'yard.*': ana, 'core.*': olga}")
    assert cli("assign", "kind:pii", "Zoë").out == "Assigned 1 row to Zoë.\n"
    assert owners(cli) == {1: "olga", 2: "Zoë", 3: "olga", 4: "ana"}
    assert ids(cli, "owner:ZOË,ana") == [2, 4]
    assert ids(cli, "owner:dockers") == []
    cli("accept", "id:1")
    assert [tuple(each.values()) for each in cli("status", "--json").json[0]["owners"]] == [
        ("ana", 0, 1, 1),
        ("olga", 1, 2, 1),
        ("Zoë", 0, 1, 1),
    ]


def test_assigning_is_logged_and_undone_but_not_over_another_person(cli, yard):
    cli("accept", "id:1")
    cli("assign", "table:bins", "olga")
    assert "owner: olga" in cli("log", "id:3").out
    cli("assign", "id:3", "ben", "--by", "ana")
    assert "Left 1 alone" in cli("undo").out
    assert owners(cli) == {1: "dockers", 2: "dockers", 3: "ben", 4: None}
    cli("redo")
    cli("assign", "id:2", "--clear")
    assert owners(cli) == {1: "olga", 2: "dockers", 3: "ben", 4: None}
    for _ in range(3):
        cli("undo")
    assert ids(cli, "status:accepted") == []


def test_an_assignment_holds_for_later_suggestions(cli, yard):
    cli("assign", "column:card", "olga")
    cli("assign", "column:size kind:comment", "ben")
    later = [tag("card", {"a": "b"}), comment("size", "Volume."), tag("size", {"a": "b"})]
    add(yard, *later, name="later.tsv")
    assert [owners(cli)[id_] for id_ in (5, 6, 7)] == ["olga", "ben", "dockers"]


@pytest.mark.parametrize(
    "command",
    [
        ("assign", "all", " "),
        ("assign", "all", "a\nb"),
        ("assign", "all"),
        ("assign", "id:99", "olga"),
        ("note", "all", " "),
        ("note", "id:99", "Hello"),
        ("export", "tsv", "--split-by", "owner"),
    ],
)
def test_bad_input_is_refused(cli, yard, command):
    assert cli(*command).status == 2


def test_a_policy_cannot_rest_on_an_owner(cli, yard):
    Path("lakevet.yaml").write_text("policy: [{query: 'owner:olga'}]")
    assert "cannot use owner:" in cli("status").err


def test_a_question_stays_until_a_note_answers_it(cli, yard):
    def asked():
        return cli("status", "--json").json[0]["inbox"].get("question", 0)

    cli("note", "id:3", "Litres?", "--question")
    add(yard, comment("size", "Gallons held."), name="later.tsv")
    assert ids(cli, "is:question") == [5]
    cli("accept", "id:5")
    assert asked() == 1 and "1 row with a question" in cli("inbox").out
    assert cli("note", "id:5", "No.", "--by", "olga", "--json").json[0]["answered"] == 1
    assert asked() == 0
    assert thread(cli, 5) == [("steward", "Litres?"), ("olga", "No.")]
    cli("undo", "--by", "olga")
    assert asked() == 1
    cli("redo", "--by", "olga")
    assert asked() == 0


def test_a_sheet_remembers_its_owner_and_brings_notes_back_once(cli, yard):
    Path("lakevet.yaml").write_text("policy: [{query: all, approvals: 1}]")
    cli("assign", "table:bins", "../Olga K")
    cli("note", "id:3", "Litres?", "--question")
    assert cli("export", "xlsx", "--split-by", "owner").status == 0
    assert [line["column"] for line in read_sheet(f"workbooks/{NO_OWNER}")] == ["plate"]
    [book] = Path("workbooks").glob("olga-k*")
    assert book.stat().st_mode & 0o077 == 0
    card, sensitivity, size = lines = read_sheet(book)
    assert "Question from steward: Litres?" in size["flags"]
    cli("note", "id:2", "Asked later?", "--question")
    card["decision"], sensitivity["reason"], size["reason"] = "accept", "Ask Ben", "Yes"
    for name in ("back.tsv", "back.tsv", "again.xlsx"):
        assert cli("import", write_sheet(name, lines)).status == 0
    assert thread(cli, 3) == [("steward", "Litres?"), ("../Olga K", "Yes")]
    assert ids(cli, "is:question") == [2]
    assert ids(cli, 'by:"../Olga K" is:awaiting') == [1]
    cli("undo")
    assert ids(cli, "is:question") == [2, 3] and ids(cli, "status:accepted") == []


@given(st.lists(st.text(min_size=1, max_size=255), unique_by=str.lower, max_size=4))
def test_any_name_makes_a_safe_file_and_survives_in_a_ticket(names):
    names = {name.lower() for name in (*names, "con", "_no-owner", "a/b", "a-b", "..", "𐐨" * 255)}
    files = {file_name(name) for name in names}
    assert len(files - {NO_OWNER}) == len(names)
    assert all(re.fullmatch(r"\w[\w.@+-]*", file) and len(file.encode()) < 255 for file in files)
    for name in names:
        ticket = Ticket(1, False, 0, "a" * 10, "b" * 10, 7, name)
        assert read_ticket(str(ticket)) == ticket


def test_notes_stay_out_of_shared_exports(cli, yard):
    cli("accept", "kind:comment")
    cli("note", "all", "It holds 4111-secret", "--question")
    for format_ in ("yaml", "sql", "guidebook", "dbt", "dbxmetagen", "overrides", "audit"):
        cli("export", format_, "table:bins", "-o", f"out/{format_}")
    written = [path.read_bytes() for path in Path("out").rglob("*") if path.is_file()]
    assert any(b"paying" in each for each in written)
    assert not any(b"secret" in each for each in written)
    assert "secret" not in cli("log", "--json").out


def test_assignments_notes_and_pins_travel_with_a_review(cli, yard):
    cli("assign", "column:card", "olga")
    cli("note", "id:1,3", "Sure?", "--question")
    cli("note", "id:1", "Yes.", "--by", "olga")
    cli("pin", "id:3")
    there = ("--review", "prod.db")
    for _ in range(2):
        assert cli("import", "lakevet.db", "--map-catalog", "yard=prod", *there).status == 0
    rows = {(r["column"], r["kind"]): r["id"] for r in cli("list", "--json", *there).json}
    assert thread(cli, rows["card", "comment"], *there) == [("steward", "Sure?"), ("olga", "Yes.")]
    assert ids(cli, "is:question is:pinned", *there) == [rows["size", "comment"]]
    assert len(ids(cli, "is:question", *there)) == 1 and len(ids(cli, "owner:olga", *there)) == 2
    cli("assign", "kind:pii", "ben", *there)
    again = cli("import", "lakevet.db", "--map-catalog", "yard=prod", *there)
    assert again.status == 1 and len(ids(cli, "owner:ben", *there)) == 1


def test_a_colleague_can_write_where_an_export_went_in_a_shared_folder(cli, yard):
    cli("accept", "id:1")
    was = os.umask(0o022)
    try:
        for name, mode in (("shared", 0o2775), ("own", 0o755)):
            Path(name).mkdir()
            Path(name).chmod(mode)
            cli("export", "yaml", "-o", f"{name}/approved")
            assert Path(name, "approved/yard/core").stat().st_mode & 0o7777 == mode
    finally:
        os.umask(was)


def test_the_api(tmp_path):
    path = local_catalog(tmp_path / "yard.duckdb", "CREATE TABLE bins (card TEXT)")
    Path("lakevet.yaml").write_text("owners: {bins: olga}")
    with lakevet.api.open_review(local=path) as review:
        review.export("xlsx", blanks="yard.*.*", split_by="owner")
        lines = read_sheet("workbooks/olga.xlsx")
        lines[-1] |= {"value": "The paying card.", "decision": "accept"}
        review.import_sources(write_sheet("back.xlsx", lines))
        assert review.assign("by:olga", "ben").changed == 1
        review.note("all", "Which card?", question=True)
        assert review.rows("is:question").owner.tolist() == ["ben"]
        assert review.owners().done.tolist() == [1]


def test_two_people_take_a_row_to_a_second_catalog(cli, review, tmp_path, monkeypatch):
    bins = "CREATE TABLE bins (card TEXT)"
    dev, prod = (local_catalog(tmp_path / f"{name}.duckdb", bins) for name in ("yard", "prod"))
    Path("lakevet.yaml").write_text("policy: [{query: 'column:card', reason: required}]")
    add(review, comment("card", "The paying card."))
    with Loopback(dev) as server, monkeypatch.context() as patch:
        server.export(patch)

        def run(who, *arguments):
            server.user = f"{who}@example.com"
            patch.setenv("LAKEVET_USER", who)
            patch.setattr(log, "_uid", lambda: {"ann": 61001, "bob": 61002}[who])
            return cli(*arguments)

        assert run("ann", "refresh").status == 0
        run("ann", "assign", "table:bins", "bob")
        run("ann", "note", "owner:bob", "Whole numbers, such as 4111?", "--question")
        assert "1 row with a question" in run("bob", "inbox").out
        run("bob", "note", "is:question", "Tokens only.")
        run("bob", "accept", "owner:bob", "--reason", "Checked")
        assert run("bob", "approve", "all").status == 1
        assert run("bob", "export", "yaml").status == 1
        assert run("ann", "approve", "is:awaiting").status == 0
        assert run("ann", "inbox").out == "Nothing needs a person.\n"
        assert run("ann", "export", "yaml").status == 0
    git = ["git", "-c", "user.name=ann", "-c", "user.email=ann@example.com"]
    alone = os.environ | {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
    for step in ("init -q", "add approved", "commit -qm Describe", "clone -q . job"):
        subprocess.run([*git, *step.split()], check=True, env=alone)
    monkeypatch.chdir("job")
    filed = Path("approved/yard/core/bins.table.yaml").read_text()
    assert "ann" in filed and "bob" in filed and "4111" not in filed
    assert cli("import", "approved", "--map-catalog", "yard=prod", "--local", prod).status == 0
    assert cli("apply", "--yes").status == 0
    [row] = cli("list", "--json").json
    assert (row["name"], row["live"]) == ("prod.core.bins", "The paying card.")


def test_a_rewording_is_still_held_after_a_merge(cli, yard):
    cli("reject", "id:3")
    add(yard, comment("size", "How much goes in."), name="later.tsv")
    assert cli("import", "lakevet.db", "--review", "prod.db").status == 0
    [row] = cli("list", "is:reworded", "--json", "--review", "prod.db").json
    assert row["value"] == "How much goes in."
    assert len(ids(cli, "status:rejected", "--review", "prod.db")) == 1
