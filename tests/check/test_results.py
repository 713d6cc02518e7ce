"""What becomes of a check's results: flags, queries, edits, undo, merging and order."""

from pathlib import Path

import pytest

import lakevet.api
from lakevet.core.review.query import EVERYTHING
from lakevet.core.review.select import select_rows
from support import build
from support.loopback import Loopback

FALSE, TRUE, SILENT = (
    "When it was emptied. Never null.",
    "Its number. Never null.",
    "What is in it.",
)


@pytest.fixture
def yard(review, cli, monkeypatch):
    """Row 1 is true, row 2 says nothing testable, and row 3 is false."""
    catalog = build.local_catalog(
        Path("yard.duckdb"),
        "CREATE TABLE bins (id INT, stock TEXT, emptied DATE)",
        "INSERT INTO bins VALUES (1, 'kelp', NULL), (2, 'rope', '2031-03-09'), (3, 'tar', NULL)",
    )
    texts = {"id": TRUE, "stock": SILENT, "emptied": FALSE}
    build.add(review, *(build.comment(column, text) for column, text in texts.items()))
    with Loopback(catalog) as server:
        server.export(monkeypatch)
        yield server


def ids(cli, query):
    return [row["id"] for row in cli("list", query, "--json").json]


def test_a_check_holds_what_is_false_and_stores_only_counts(yard, review, cli):
    assert ids(cli, "is:unchecked") == [1, 2, 3]
    ran = cli("check")
    assert ran.status == 1 and "Checked 3 rows; 1 did not pass, 1 confirmed." in ran.err
    assert [ids(cli, f"is:{each}") for each in ("confirmed", "contradicted", "unchecked")] == [
        *([1], [3], [])
    ]
    [claim] = cli("list", "id:3", "--json").json[0]["claims"]
    assert claim == {"claim": "never null", "holds": False, "found": "2 of 3 are null"}
    assert [row.id for row in select_rows(review, EVERYTHING, "risk")] == [3, 2, 1]
    cli("accept", "all")
    assert ids(cli, "status:pending") == [3]
    assert not {"kelp", "2031"} & set("\n".join(review.db.iterdump()).replace("-", " ").split())
    assert yard.writes == []


def test_an_accept_goes_stale_unless_the_flag_was_allowed(yard, cli):
    cli("refresh")
    cli("accept", "all")
    cli("check")
    assert ids(cli, "status:stale") == [3] and "emptied" not in cli("plan").out
    cli("accept", "id:3", "--allow", "contradicted")
    cli("check")
    assert ids(cli, "status:accepted") == [1, 2, 3]


def test_an_edit_is_checked_again_and_undo_brings_the_old_result_back(yard, cli):
    cli("check")
    assert cli("edit", "3", "When it was emptied.").status == 0
    assert ids(cli, "is:contradicted") == ids(cli, "is:unchecked") == []
    cli("undo")
    assert ids(cli, "is:contradicted status:pending") == [3]
    ran = cli("edit", "1", "Its number. Always negative.")
    assert ran.status == 1 and "Row 1" in ran.err and ids(cli, "status:stale") == [1]


def test_an_edit_that_keeps_the_disproved_words_stays_held_with_no_warehouse(yard, review, cli):
    cli("check")
    build.edit(review, "id:3", f"Day of the last emptying. {FALSE}")
    assert ids(cli, "is:contradicted is:unchecked") == [3]
    assert cli("list", "id:3", "--json").json[0]["claims"][0]["holds"] is False


def test_editing_a_row_that_was_never_checked_sends_nothing(yard, cli):
    assert cli("edit", "3", "Never null.").status == 0 and yard.statements == []


def test_a_table_that_cannot_be_read_is_said_and_stays_unchecked(yard, cli):
    cli("refresh")
    yard.warehouse.execute("DROP TABLE yard.core.bins")
    ran = cli("check")
    assert ran.status == 1 and "2 could not be checked" in ran.err
    assert ids(cli, "is:unchecked") == [1, 3]


def test_results_travel_with_a_merged_review(yard, cli):
    cli("check")
    cli("import", "lakevet.db", "--review", "other.db")
    rows = cli("list", "is:contradicted", "--review", "other.db", "--json").json
    assert [(row["column"], len(row["claims"])) for row in rows] == [("emptied", 1)]


def test_python_gives_the_same(yard):
    with lakevet.api.open_review() as review:
        assert list(review.check().passed) == [True, True, False]
        assert review.rows("is:contradicted").claims[0][0]["claim"] == "never null"
