import re
import zipfile
from pathlib import Path

import openpyxl
import pytest

import lakevet.api
from lakevet.core.decide.spot_check import start_spot_check
from lakevet.core.review import log
from lakevet.core.review.query import parse_query
from lakevet.core.warehouse.local import LocalWarehouse
from support import assets, build
from support.auditing import audit, cells, read_book
from support.build import TABLE, comment, pii
from support.exporting import NEVER, TEXTS, answer
from support.loopback import Loopback

LIVE = "In the catalog"


def tag(column, type_, table=TABLE):
    pairs = f"'data_classification' = 'protected', 'data_subclassification' = '{type_}'"
    with LocalWarehouse(Path("yard.duckdb")) as warehouse:
        warehouse.execute(f"ALTER TABLE {table} ALTER COLUMN {column} SET TAGS ({pairs})")


@pytest.fixture
def bins(review, cli, monkeypatch):
    monkeypatch.setattr(log, "_uid", lambda: 61001)
    build.local_catalog(
        "yard.duckdb",
        "CREATE TABLE bins (card TEXT, email TEXT, ward TEXT, note TEXT, size TEXT)",
        "CREATE TABLE staff (phone TEXT)",
    )
    tag("card", "pci")
    tag("phone", "pii", "yard.core.staff")
    build.add(review, pii("card", None), pii("email", "pii"), pii("ward", "phi"))
    build.add(review, pii("note", "pii"), comment("size", NEVER), comment("note", NEVER), name="b")
    assert cli("refresh", "--local", "yard.duckdb").status == 0
    return review


def test_each_sensitive_column_has_its_people_and_reasons(bins, cli, monkeypatch):
    Path("lakevet.yaml").write_text("policy: [{query: 'kind:pii'}]")
    cli("accept", "column:email", "--by", "ann", "--reason", "Addresses")
    cli("accept", "column:ward", "--by", "ann")
    monkeypatch.setattr(log, "_uid", lambda: 61002)
    cli("approve", "column:email", "--by", "bob", "--reason", "Agreed")
    lines = audit(cli)["Sensitive columns"]
    assert cells(lines, "Column", "Status", LIVE) == [
        ("card", "not approved here", "Yes"),
        ("phone", "not approved here", "Yes"),
        ("ward", "awaiting approval", "No: it has none"),
        ("email", "accepted", "No: it has none"),
        ("note", "pending", "No: it has none"),
    ]
    people = r"1\. ann \(account uid 61001\)\n.*\n2\. bob \(account uid 61002\)\n.*"
    assert re.fullmatch(people, lines[3]["By"])
    assert lines[3]["Why"] == "1. Addresses\n2. Agreed"
    narrowed = audit(cli, "column:email")["Sensitive columns"]
    assert cells(narrowed, "Column") == [("card",), ("email",)]
    page = Path("audit.html").read_text()
    assert set(re.findall('href="#(.*?)"', page)) <= set(re.findall(' id="(.*?)"', page))


def test_every_way_of_lowering_is_listed(bins, cli):
    build.accept(bins, "column:card", allow="lowers,overwrites")
    build.edit(bins, "column:ward", build.sensitivity("pii"))
    cli("reject", "column:note", "--reason", "Codes only")
    build.add(bins, pii("email", None), name="second.tsv")
    build.accept(bins, "column:email source:second.tsv", allow="conflict")
    report = audit(cli)
    assert cells(report["Lowered or not sensitive"], "Column", "What happened", "Why") == [
        ("card", "Lowered the catalog's protected · pci → not sensitive", "No reason given"),
        ("email", "Passed over the suggestion protected · pii → not sensitive", "No reason given"),
        ("ward", "Edited the suggestion protected · phi → protected · pii", "No reason given"),
        ("note", "Rejected the suggestion protected · pii", "Codes only"),
    ]
    assert "lowers: removes" in report["Holds waived"][0]["Waived"]


def test_an_earlier_row_can_pass_over_a_later_suggestion(review, cli):
    build.add(review, pii("email", None))
    build.add(review, pii("email", "pii"), name="second.tsv")
    build.accept(review, "id:1", allow="conflict")
    [line] = audit(cli)["Lowered or not sensitive"]
    assert line["What happened"].startswith("Passed over")


def test_a_tag_that_is_about_to_be_replaced_keeps_its_approval(bins, cli):
    cli("accept", "column:email")
    cli("apply", "--yes")
    build.edit(bins, "column:email", build.sensitivity("pci"))
    lines = [line for line in audit(cli)["Sensitive columns"] if line["Column"] == "email"]
    assert cells(lines, "Status", "In the catalog") == [
        ("accepted", "No: it has protected · pii"),
        ("applied, to be replaced", "Yes"),
    ]


def test_on_a_workspace_a_person_is_whoever_signed_in(review, cli, monkeypatch):
    build.local_catalog("yard.duckdb", "CREATE TABLE bins (email TEXT, phone TEXT)")
    tag("phone", "pii")
    build.add(review, pii("email", "pii"))
    Path("lakevet.yaml").write_text("policy: [{query: 'kind:pii'}]")
    with Loopback(Path("yard.duckdb").absolute()) as server:
        server.export(monkeypatch)
        server.user = "ann@example.com"
        cli("accept", "column:email", "--by", "ann")
        lines = {line["Column"]: line for line in audit(cli)["Sensitive columns"]}
    assert lines["email"]["By"].startswith("ann (signed in as ann@example.com, account ")
    assert lines["phone"]["Status"] == "not approved here"


def test_a_waiver_that_was_undone_stays_on_record(bins, cli):
    build.accept(bins, "column:card", allow="lowers,overwrites")
    cli("undo")
    report = audit(cli)
    for section in ("Holds waived", "Lowered or not sensitive"):
        assert cells(report[section], "Column", "Status") == [("card", "no longer stands")]


def test_the_catalog_is_read_now_or_marked_as_last_read(bins, cli):
    cli("accept", "column:email")
    assert cli("apply", "--yes").status == 0
    tag("email", "pci")
    changed = [("email", "No: it has protected · pci")]
    assert cells(audit(cli)["No longer in the catalog"], "Column", LIVE) == changed
    Path("yard.duckdb").write_text("not a catalog")
    for arguments, status in ((["--unchecked"], 0), ([], 1)):
        lines = audit(cli, *arguments, status=status)["Sensitive columns"]
        assert lines and all("(as last read, at 20" in line[LIVE] for line in lines)
        assert "NOT read for this report" in Path("audit.html").read_text()


def test_a_rollback_that_removes_a_tag_is_a_lowering(bins, cli):
    cli("accept", "column:email")
    cli("apply", "--yes")
    assert cli("rollback", "last", "--yes", "--by", "cy").status == 0
    report = audit(cli)
    [line] = report["Lowered or not sensitive"]
    assert line["What happened"] == "Rolled back: protected · pii → not sensitive"
    assert line["By"].startswith("cy (") and line[LIVE] == "Not tagged"
    assert cells(report["Rollbacks and direct SQL"], "What") == [("rollback of run 1",)]


def test_a_genie_space_is_not_taken_for_a_catalog(bins, cli, review):
    build.add(review, assets.suggestion("genie"))
    cli("export", "audit")
    assert "every visible table in yard." in Path("audit.html").read_text("utf-8")


def test_what_was_never_read_is_unknown(review, cli):
    build.add(review, *(pii(f"c{number}", "pii") for number in range(450)))
    build.accept(review)
    assert cells(audit(cli)["Sensitive columns"], LIVE) == [("Unknown: not read",)] * 450


def test_a_name_in_a_file_is_not_given_the_importers_account(bins, cli):
    cli("export", "tsv", "column:email")
    cli("import", answer("review.tsv", decision="accept"), "--by", "olga")
    [line] = [each for each in audit(cli)["Sensitive columns"] if each["Column"] == "email"]
    assert re.match(r"olga, as named in review.tsv; imported by steward \(account", line["By"])


def test_policies_and_spot_checks(bins, cli):
    for seed, ending in enumerate(["abandon", "conclude"]):
        check = start_spot_check(bins, parse_query("kind:comment"), 1, "ann", seed)
        if ending == "conclude":
            cli("accept", f"id:{next(iter(check.drawn))}")
        getattr(check, ending)()
    for approvals in (2, 1):
        Path("lakevet.yaml").write_text(f"policy: [{{query: all, approvals: {approvals}}}]")
        cli("status")
    report = audit(cli)
    abandoned, finished = (line["Result"] for line in report["Spot-checks"])
    assert "no bound" in abandoned and re.match(r"0 wrong in 1: .* at most 95\.0\d%", finished)
    assert cells(report["Policies"], "Asks for", "No longer asks for") == [
        ("2 approvals for `all`", ""),
        ("1 approval for `all`", "2 approvals for `all` (not restored)"),
    ]


def test_both_forms_say_the_same_and_hold_no_comment(bins, cli):
    cli("accept", "column:email", "--reason", "=1+1")
    cli("reject", "column:note", "--reason", TEXTS[4])
    build.add(bins, comment("card", f"{NEVER}, such as 4111 1111 1111 1111"), name="c")
    assert build.accept(bins, "column:card kind:comment", allow="leak").done
    cli("undo")
    page = audit(cli)
    assert page["Holds waived"] and page["Lowered or not sensitive"][0]["Why"] == TEXTS[4]
    assert cli("export", "audit", "-o", "audit.XLSX").status == 0
    book = read_book(Path("audit.XLSX").rename("audit.xlsx"))
    for title, lines in page.items():
        assert [list(line.values())[:-1] for line in book[title]] == [
            list(line.values()) for line in lines
        ]
    text, packed = Path("audit.html").read_text(), zipfile.ZipFile("audit.xlsx")
    assert "<script" not in text and "<img" not in text
    assert NEVER not in text + "".join(packed.read(name).decode() for name in packed.namelist())
    sheets = openpyxl.load_workbook("audit.xlsx")
    assert {c.data_type for sheet in sheets for line in sheet for c in line if c.value} == {"s"}


def test_a_reason_too_long_for_a_cell_is_whole_on_another_sheet(bins, cli):
    cli("accept", "column:email", "--reason", "why" * 20_000)
    with lakevet.api.open_review() as opened:
        opened.export("audit", path="audit.xlsx")
    assert "".join(line["part"] for line in read_book("audit.xlsx")["Long text"]) == "why" * 20_000
