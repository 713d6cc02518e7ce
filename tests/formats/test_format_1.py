"""Reviews that the release of format 1 made go on as they would have under it."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import duckdb
import pytest

from lakevet.core.review.filters import filters_of
from lakevet.core.workbench import Workbench
from support.modes import lakevet, read_only


@pytest.mark.parametrize(
    ("name", "command"),
    [("rows", "list"), ("log", "log"), ("runs", "runs"), ("statements", "runs 1")],
)
def test_it_reads_the_same(worked, cli, name, command):
    worked.assert_same(name, cli(*command.split(), "--json").json)


def test_filters_and_measurements_are_kept(worked):
    def count(*tables):
        with closing(sqlite3.connect(worked.review)) as db:
            return [db.execute(f"SELECT count(*) FROM {each}").fetchone()[0] for each in tables]

    before = count("profiles", "pii_scans", "key_counts")
    with Workbench() as bench:
        assert filters_of(bench.review, "steward").saved == {"keys": "kind:pk,fk"}
    assert all(before) and count("measurements") == [sum(before)]


def test_suggesting_and_checking_go_on_from_what_was_measured(worked, cli):
    for what in ("pii", "keys"):
        ran = cli("suggest", what, "yard.core.*")
        assert ran.status == 0, ran.err
    assert "30 duplicates" in cli("check").out


def test_its_last_action_is_undone_and_redone(worked, cli):
    assert cli("undo").out == "Undid 1 row.\n"
    worked.assert_same("undone", cli("list", "--json").json)
    cli("redo")
    worked.assert_same("rows", cli("list", "--json").json)


def test_its_run_rolls_back(worked, cli):
    assert cli("drift").status == 0
    assert "13 restored" in cli("rollback", "1", "--yes").out
    worked.assert_same("rolled_back", cli("list", "--json").json)


def test_its_workbook_merges(worked, cli):
    assert cli("import", worked.folder / "owner.xlsx", "--by", "owner").status == 0
    worked.assert_same("merged", cli("list", "--json").json)


def test_its_foreign_key_still_follows_the_parent_table(worked, cli):
    with duckdb.connect("yard.duckdb") as db:
        db.execute("DROP TABLE core.depots")
    Path("one.sql").write_text("COMMENT ON TABLE yard.core.depots IS 'Where carts start';")
    cli("import", "one.sql")  # reads that table alone
    assert "missing" in cli("list", "id:19", "--json").json[0]["flags"]


def test_it_merges_into_a_new_review_and_is_left_untouched(unpack, cli, caplog):
    old = unpack("1/worked", Path("old"))
    before = {file: file.read_bytes() for file in Path("old").iterdir()}
    shutil.copy("old/yard.duckdb", ".")
    assert "1 lowers" in cli("import", old.review, "--local", "yard.duckdb").out  # unseen there
    assert cli("import", old.review, "--allow", "lowers").status == 0

    def decided(rows):
        return {
            (row["table"], row["column"], str(row["value"]), row["status"] == "rejected")
            for row in rows
            if row["status"] != "pending"
        }

    assert decided(cli("list", "--json").json) == decided(old.printed("rows"))
    assert {file: file.read_bytes() for file in Path("old").iterdir()} == before
    assert not caplog.text


@pytest.mark.parametrize("name", ["1/worked", "1/killed"])
def test_it_opens_from_a_read_only_folder(unpack, name):
    old = unpack(name, Path("shelf"))
    before = {file: file.read_bytes() for file in Path("shelf").iterdir()}
    with read_only(Path("shelf")):
        ran = [
            lakevet(*command.split(), "--review", old.review)
            for command in ("list", "runs", "export tsv", "reset id:1")
        ]
    assert [each.returncode for each in ran] == [0, 0, 0, 2], [each.stderr for each in ran]
    assert "Written on the gate" in ran[0].stdout
    assert "shelf is read-only" in ran[-1].stderr
    assert {file: file.read_bytes() for file in Path("shelf").iterdir()} == before


def test_a_copied_folder_writes_to_its_own_catalog(unpack, cli):
    unpack("1/worked", Path("first"))
    cli("status", "--review", "first/lakevet.db")
    shutil.copytree("first", "second")
    before = Path("first/yard.duckdb").read_bytes()
    assert cli("apply", "id:7", "--yes", "--review", "second/lakevet.db").status == 0
    assert Path("first/yard.duckdb").read_bytes() == before
    assert "Written on the gate" in str(catalog("second/yard.duckdb"))


def catalog(path="yard.duckdb"):
    sql = """SELECT table_name, column_name, comment, is_nullable FROM duckdb_columns()
        WHERE schema_name = 'core' AND (comment != '' OR NOT is_nullable) ORDER BY ALL"""
    with duckdb.connect(path, read_only=True) as db:
        return db.execute(sql).fetchall()


def live(cli):
    cli("refresh")
    return {row["kind"]: row["live"] for row in cli("list", "kind:tag,pk,fk", "--json").json}


@pytest.mark.parametrize("finish", [True, False])
def test_a_killed_run_is_finished_and_taken_back(unpack, cli, finish):
    """It had set NOT NULL but not added the key, and set one tag but not removed the other."""
    killed = unpack("1/killed")
    assert os.path.getsize("lakevet.db-wal")
    assert ("depots", "depot_id", None, False) in catalog()
    killed.assert_same("runs", cli("runs", "--json").json)
    killed.assert_same("rows", cli("list", "--json").json)
    if finish:
        ran = cli("apply", "--yes")
        assert ran.status == 0, ran
        cli("refresh")
        rows = cli("list", "--json").json
        assert [(row["status"], row["flags"]) for row in rows] == [("applied", ["same"])] * 5
    ran = cli("rollback", "last", "--yes")
    assert ran.status == 0, ran
    assert catalog() == [("bins", "label", "Painted on the lid", True)]
    assert live(cli) == {"tag": {"old": "yes", "team": "road"}, "pk": None, "fk": None}
