"""The policy, through the commands, with people told apart by uid or by the workspace."""

import csv
import os
import stat
from pathlib import Path

import pytest

import lakevet.api
from lakevet.core.estate.by_hand import write_by_hand
from lakevet.core.review import log
from lakevet.core.review.locks import apply_lock
from lakevet.core.warehouse.local import LocalWarehouse
from lakevet.core.workbench import Workbench
from support import applying
from support.build import TABLE, add, comment, local_catalog, pii
from support.loopback import Loopback

ANN, BOB, CY = 61001, 61002, 61003
COMMENTS = "policy: [{query: 'column:card'}]"


def settings(text, name="lakevet.yaml"):
    Path(name).write_text(text)


@pytest.fixture
def become(monkeypatch):
    def become(uid):
        monkeypatch.setattr(log, "_uid", lambda: uid)

    become(ANN)
    return become


@pytest.fixture
def yard(tmp_path, review, become):
    """Row 1 is a comment on `card`, row 2 one on `size`, and row 3 lowers `card`."""
    path = local_catalog(tmp_path / "yard.duckdb", "CREATE TABLE bins (card TEXT, size INT)")
    tags = "'data_classification' = 'protected', 'data_subclassification' = 'pci'"
    write(f"ALTER TABLE {TABLE} ALTER COLUMN card SET TAGS ({tags})")
    add(review, comment("card", "The paying card."), comment("size", "Litres held."))
    add(review, pii("card", None))
    settings("policy: [{query: 'column:card kind:comment'}]")
    return path


@pytest.fixture
def read(cli, yard):
    assert cli("refresh", "--local", yard).status == 0


def write(sql):
    with LocalWarehouse(Path("yard.duckdb")) as warehouse:
        warehouse.execute(sql)


def awaiting(cli):
    return [row["id"] for row in cli("list", "is:awaiting", "--json").json]


def test_a_row_is_written_only_after_another_person_approves(cli, read, become, monkeypatch):
    assert "Awaiting approval: 1." in cli("accept", "kind:comment").out
    plan = cli("plan")
    assert plan.status == 1
    assert "Litres" in plan.out and "paying" not in plan.out and "1 more approval" in plan.out
    for name in ("USER", "LOGNAME", "LAKEVET_USER"):
        monkeypatch.setenv(name, "bob")
    assert cli("approve", "all", "--by", "bob").status == 1
    assert awaiting(cli) == [1]
    become(BOB)
    assert cli("approve", "all", "--json").json[0]["approved"] == 1
    [row] = cli("list", "id:1", "--json").json
    assert [(a["who"], a["uid"]) for a in row["approvals"]] == [("steward", ANN), ("bob", BOB)]
    assert cli("apply", "--yes").status == 0
    assert cli("list", "id:1", "--json").json[0]["live"] == "The paying card."


@pytest.mark.parametrize(
    "steps",
    [
        [("accept", "id:1")],
        [("edit", "1", "The card that paid.")],
        [("replace", "paying", "charged", "--yes")],
        [("rules",)],
        [("accept", "kind:comment"), ("undo",), ("redo",)],
        [("accept", "kind:comment"), ("reject", "id:1"), ("undo",)],
        [("accept", "id:1"), ("refresh",), ("accept", "id:2")],
    ],
)
def test_every_way_of_accepting_awaits(cli, read, steps):
    settings(f"{COMMENTS}\nrules: [{{query: 'kind:comment', decision: accept, reason: Fine}}]")
    for step in steps:
        assert cli(*step).status == 0
    assert awaiting(cli) == [1]
    cli("reset", "id:1")
    assert awaiting(cli) == []


def test_writing_by_hand_awaits(cli, read):
    with Workbench() as bench:
        row = write_by_hand(bench, comment("card", "Written by a person."))
    assert awaiting(cli) == [row.id]


def test_a_tag_on_many_tables_awaits(cli, read):
    settings("policy: [{query: 'kind:tag'}]")
    cli("tag", TABLE, "team=yard")
    assert cli("accept", "kind:tag").status == 0
    assert awaiting(cli) == [4]


def test_a_returned_sheet_counts_for_nobody(cli, read):
    cli("export", "tsv", "id:1")
    with Path("review.tsv").open(encoding="utf-8-sig", newline="") as file:
        [line] = csv.DictReader(file, delimiter="\t")
    with Path("back.tsv").open("w", newline="") as file:
        csv.writer(file, delimiter="\t").writerows([line, (line | {"decision": "accept"}).values()])
    assert cli("import", "back.tsv", "--by", "olga").status == 0
    assert cli("list", "is:awaiting", "--json").json[0].get("approvals") is None


@pytest.mark.parametrize("drifts", [False, True])
def test_a_row_that_was_applied_and_reopened_needs_approving_afresh(cli, read, become, drifts):
    cli("accept", "id:1")
    become(BOB)
    cli("approve", "id:1")
    with Workbench() as bench, LocalWarehouse(Path("yard.duckdb")) as warehouse:
        assert applying.apply(bench.review, warehouse).succeeded
        assert drifts or applying.roll_back(bench.review, warehouse).succeeded
    if drifts:
        write(f"ALTER TABLE {TABLE} ALTER COLUMN card COMMENT 'Theirs'")
        cli("drift", "--reopen")
    cli("accept", "id:1")
    assert awaiting(cli) == [1]


def test_a_read_only_review_is_planned_under_the_readers_policy(cli, read, monkeypatch):
    cli("accept", "kind:comment")
    settings("policy: [{query: 'column:size'}]")
    monkeypatch.setattr("lakevet.core.review.file.why_read_only", lambda path: "it is read-only")
    plan = cli("plan")
    assert "paying" in plan.out and "Litres" not in plan.out and "weakened" in plan.out


def test_yaml_carries_only_approved_rows_and_no_approvals(cli, read, become):
    def exported():
        status = cli("export", "yaml", "-o", "meta").status
        return status, any("paying" in each.read_text() for each in Path("meta").rglob("*.yaml"))

    cli("accept", "kind:comment")
    assert exported() == (1, False)
    become(BOB)
    cli("approve", "all")
    assert exported() == (0, True)
    ours = ("--review", "ours.db", "--local", "yard.duckdb")
    cli("import", "meta", *ours)
    assert [row["column"] for row in cli("list", "is:awaiting", "--json", *ours).json] == ["card"]


def test_a_merged_accept_counts_for_nobody(cli, read, become):
    cli("accept", "id:1")
    ours = ("--review", "ours.db", "--local", "yard.duckdb")
    assert cli("import", "lakevet.db", *ours).status == 0
    assert cli("approve", "all", *ours, "--json").json[0]["awaiting"] == 1
    become(BOB)
    assert cli("approve", "all", *ours, "--json").json[0]["awaiting"] == 0


@pytest.mark.parametrize("format", ["sql", "dbt", "odcs", "create", "jsonschema", "overrides"])
def test_no_export_of_approved_values_has_an_awaiting_row(cli, read, format):
    cli("accept", "kind:comment")
    Path("out").mkdir()
    os.chdir("out")
    ran = cli("export", format, "--review", "../lakevet.db", "--config", "../lakevet.yaml")
    text = "".join(path.read_text() for path in Path().rglob("*") if path.is_file())
    assert ran.status == 1, ran.err
    assert "Litres held" in text and "paying" not in text


def test_an_edit_or_a_new_live_value_voids_approvals(cli, read, become):
    cli("accept", "id:1")
    become(BOB)
    cli("approve", "id:1")
    cli("edit", "1", "The card that paid.")
    assert awaiting(cli) == [1]
    cli("undo")
    assert awaiting(cli) == []
    write(f"ALTER TABLE {TABLE} ALTER COLUMN card COMMENT 'Theirs'")
    cli("refresh")
    cli("accept", "id:1")
    assert awaiting(cli) == [1]


def test_only_the_approver_can_undo_or_redo_an_approval(cli, read, become):
    cli("accept", "id:1")
    become(BOB)
    cli("approve", "id:1", "--by", "bob")
    assert cli("undo", "--by", "bob").out == "Undid 1 row.\n"
    become(ANN)
    assert cli("redo", "--by", "bob").status == 2
    assert awaiting(cli) == [1]
    become(BOB)
    cli("redo", "--by", "bob")
    assert awaiting(cli) == []


def test_the_strictest_entry_holds_and_a_reason_can_come_late(cli, read, become):
    settings(
        'policy: [{query: all, approvals: 1, reason: required}, {query: "id:1", approvals: 3}]'
    )
    cli("accept", "kind:comment", "--reason", " ")
    assert awaiting(cli) == [1, 2]
    cli("approve", "id:2", "--reason", "Measured")
    become(BOB)
    assert "A reason is needed" in cli("approve", "all").out
    cli("approve", "all", "--reason", "Seen")
    assert awaiting(cli) == [1]
    become(CY)
    with lakevet.api.open_review() as review:
        assert review.approve("all").approved == 1
    assert awaiting(cli) == []


def test_a_flag_that_needs_live_state_holds_before_it_is_read(cli, yard):
    settings("policy: [{query: 'is:lowers'}]")
    cli("accept", "id:1,3")
    assert awaiting(cli) == [3]
    cli("refresh", "--local", yard)
    cli("accept", "id:3")
    assert awaiting(cli) == [3]
    assert "TAGS" not in cli("plan").out


def test_a_flag_that_accepting_clears_still_counts(cli, read, review):
    add(review, pii("size", "pii"), pii("size", "phi"))
    settings("policy: [{query: 'is:conflict'}]")
    cli("accept", "id:4")
    assert awaiting(cli) == [4]


@pytest.mark.parametrize(
    "query", ["status:pending", "-status:accepted", "is:awaiting", "is:new", "is:nope"]
)
def test_a_query_that_cannot_guard_is_refused(cli, yard, query):
    settings(f"policy: [{{query: '{query}'}}]")
    ran = cli("accept", "all")
    assert ran.status == 2 and "The policy's query" in ran.err


def test_weakening_is_logged_and_called_out_until_it_is_put_right(cli, read):
    cli("accept", "kind:comment")
    settings("{}", "none.yaml")
    cli("status", "--config", "none.yaml", "--by", "eve")
    for command in (["plan"], ["apply"]):
        said = cli(*command, "--config", "none.yaml").err
        assert "weakened by eve" in said and "hold back 1 row of this plan" in said
    assert "weakened" not in cli("plan").err
    assert awaiting(cli) == [1]
    entries = cli("log", "--action", "policy", "--json").json
    assert [len(entry["detail"]["weakened"]) for entry in entries] == [0, 1, 0]
    assert [entry["who"] for entry in entries] == ["steward", "eve", "steward"]


def test_an_open_review_keeps_to_its_own_policy(cli, read):
    settings("{}", "none.yaml")
    with lakevet.api.open_review() as review:
        review.accept("id:1")
        cli("status", "--config", "none.yaml")
        assert not review.plan().statements


@pytest.mark.parametrize("late", [False, True])
def test_the_worker_sees_an_approval_undone_after_the_plan(cli, read, become, late):
    cli("accept", "kind:comment")
    become(BOB)
    cli("approve", "all")
    undone = []

    def undo():
        undone.append(undone or cli("undo"))

    class Slow(LocalWarehouse):
        def reserve(self, seconds):  # the last step before a statement is journalled
            undo()
            return super().reserve(seconds)

    with Workbench() as bench, Slow(Path("yard.duckdb")) as warehouse:
        run = applying.apply(bench.review, warehouse, confirmed=list if late else undo)
    assert run.counts == {"applied": 1, "dropped": 1}
    cli("refresh")
    assert [row["live"] for row in cli("list", "id:1,2", "--json").json] == [None, "Litres held."]


@pytest.fixture
def sign_in(yard, monkeypatch, cli):
    with Loopback(yard) as server:
        server.export(monkeypatch)
        assert cli("refresh").status == 0

        def sign_in(name):
            monkeypatch.setenv("DATABRICKS_TOKEN", server.token if name else "expired")
            server.user = name

        yield sign_in


def test_two_identities_are_two_people_and_one_is_one(cli, sign_in, become):
    sign_in("ann@example.com")
    cli("accept", "id:1")
    become(BOB)
    assert cli("approve", "all").status == 1
    become(ANN)
    sign_in("bob@example.com")
    assert cli("approve", "all", "--by", "robert").status == 0
    assert awaiting(cli) == []
    [entry] = cli("log", "--person", "BOB@example.com", "--json").json
    assert (entry["who"], entry["action"]) == ("robert", "approve")


@pytest.mark.parametrize("order", [(None, "ann@example.com"), ("ann@example.com", None)])
def test_an_account_and_its_identity_are_one_person(cli, sign_in, order):
    sign_in(order[0])
    assert cli("accept", "id:1").status == 0
    sign_in(order[1])
    assert cli("approve", "all").status == 1
    assert awaiting(cli) == [1]


def test_the_log_by_person_date_and_action(cli, read, monkeypatch):
    for day, who, verb in (
        ("01", "ann", "accept"),
        ("02", "bob", "reject"),
        ("03", "ann", "reset"),
    ):
        monkeypatch.setattr(log, "now", lambda day=day: f"2020-03-{day}T23:30:00.000Z")
        cli(verb, "id:2", "--by", who)

    def actions(*options):
        return [entry["action"] for entry in cli("log", *options, "--json").json]

    assert actions("--person", "Ann") == ["accept", "reset"]
    assert actions("--since", "2020-03-02", "--until", "2020-03-02") == ["reject"]
    assert actions("--until", "2020-03-03T01:00+02:00") == ["accept"]
    assert actions("id:2", "--action", "reject,reset", "--person", "ann") == ["reset"]
    assert cli("log", "--since", "March").status == cli("log", "--action", "nod").status == 2


def test_side_files_follow_a_shared_review(cli, review):
    review.path.chmod(0o660)
    before = os.umask(0o077)
    try:
        with Workbench() as bench, apply_lock(bench.review.path):
            modes = {p.name: stat.S_IMODE(p.stat().st_mode) for p in Path().glob("lakevet.db-*")}
    finally:
        os.umask(before)
    assert modes == {f"lakevet.db-{end}": 0o660 for end in ("wal", "shm", "apply.lock")}
