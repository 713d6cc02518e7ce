"""Flags, preview and coverage agree on what is sensitive, and an edit cannot quietly undo it."""

import json
import shutil

import openpyxl
import pytest

from lakevet.core.estate.coverage import measure_coverage
from lakevet.core.estate.preview import MASK, preview
from lakevet.core.model.tag_rules import tag_caution
from lakevet.core.review.refresh import refresh
from lakevet.core.warehouse.local import LocalWarehouse
from lakevet.core.workbench import Workbench
from support.build import add, flags, pii, row, sensitivity, tag

PEOPLE = "yard.core.people"
NAME = "column:name"


@pytest.fixture
def catalog(yard, monkeypatch):
    monkeypatch.setenv("LAKEVET_LOCAL", str(yard))
    with LocalWarehouse(yard) as warehouse:
        yield warehouse


@pytest.fixture
def suggested(bench):
    add(bench.review, pii("name", "phi", PEOPLE))
    refresh(bench.review, bench.warehouse())
    return row(bench.review, NAME).id


def first_name(bench):
    return preview(bench, PEOPLE, "id = 1").rows[0][2]


@pytest.mark.parametrize(
    ("key", "value", "sensitive"),
    [
        ("pii", "true", True),
        ("Contains_PII", "", True),
        ("sensitivity", "high", True),
        ("class.name", "", True),
        ("regime", "phi", True),
        ("data_classification", "restricted", True),
        ("data_classification", "Public", False),
        ("data_subclassification", "None", False),
        ("pii", "FALSE", False),
        ("team", "true", False),
    ],
)
def test_a_tag_means_the_same_everywhere(bench, catalog, key, value, sensitive):
    catalog.execute(f"ALTER TABLE {PEOPLE} ALTER COLUMN name SET TAGS ('{key}' = '{value}')")
    add(bench.review, tag("name", {key: "false"}, PEOPLE))
    refresh(bench.review, bench.warehouse())
    assert ("lowers" in flags(bench.review, NAME)) == sensitive
    assert (first_name(bench) == MASK) == sensitive
    assert measure_coverage(bench, PEOPLE).total.now.columns.sensitive == 1 + sensitive


@pytest.mark.parametrize(("type_", "lowers"), [(None, True), ("pii", True), ("all", False)])
def test_an_edit_that_weakens_a_suggestion_lowers(cli, bench, suggested, type_, lowers):
    assert cli("edit", suggested, json.dumps(sensitivity(type_))).status == 0
    assert flags(bench.review, NAME) == ["lowers"] * lowers


def test_a_weakened_row_that_waits_is_held_and_masked(cli, bench, suggested):
    cli("edit", suggested, json.dumps(sensitivity(None)))
    assert first_name(bench) == "Ana"
    cli("reset", f"id:{suggested}")
    assert "1 lowers" in cli("accept", NAME).out
    assert first_name(bench) == MASK
    assert measure_coverage(bench, PEOPLE).total.now.columns.suspected == 1


def test_an_owner_cannot_call_it_not_sensitive_in_a_sheet(cli, bench, suggested):
    assert cli("export", "xlsx", "-o", "out.xlsx").status == 0
    book = openpyxl.load_workbook("out.xlsx")
    header, line = book.active.iter_rows(max_row=2)
    line[[cell.value for cell in header].index("value")].value = "not sensitive"
    book.save("back.xlsx")
    ran = cli("import", "back.xlsx", "--by", "olga")
    assert "lowers" in ran.out + ran.err
    assert first_name(bench) == MASK
    cli("import", "back.xlsx", "--by", "olga", "--allow", "lowers")
    assert (flags(bench.review, NAME), first_name(bench)) == (["lowers"], "Ana")


def test_such_an_edit_in_a_copy_of_the_review_arrives_flagged(cli, catalog):
    with Workbench(create=True) as bench:
        add(bench.review, pii("name", "pii", PEOPLE))
        refresh(bench.review, bench.warehouse())
    shutil.copy("lakevet.db", "olga.db")
    assert cli("edit", 1, json.dumps(sensitivity(None)), "--review", "olga.db").status == 0
    assert cli("import", "olga.db").status == 0
    assert cli("list", "is:lowers", "--json").json[0]["id"] == 1


def test_a_doubtful_tag_key_is_a_caution():
    assert "some workspaces refuse" in tag_caution("cost-center")
    assert "holds /" in tag_caution("a/b")
    assert tag_caution("cost_center") is tag_caution("class.us-ssn") is None
