import io
import os
import time
import zipfile
from pathlib import Path

import pytest

from lakevet.core.errors import Cancelled, LakevetError
from lakevet.core.export import output
from lakevet.core.export.formats import FORMATS, export
from lakevet.core.export.provenance import digest_of
from lakevet.core.review.query import EVERYTHING
from lakevet.core.workbench import Workbench
from support import build
from support.exporting import NEVER, contents

OF_TABLES = [name for name in FORMATS if name != "usecases"]
OF_VALUES = [name for name in OF_TABLES if name != "audit"]  # it is dated, and has no comments
APPROVED_ONLY = [name for name in OF_VALUES if name not in ("xlsx", "tsv")]
TYPED = ["umf", "create", "jsonschema", "pyspark", "expectations"]


def all_text(path):
    found = b"".join(contents(path).values())
    if found.startswith(b"PK"):
        found = zipfile.ZipFile(io.BytesIO(found)).read("xl/worksheets/sheet1.xml")
    return found.decode()


@pytest.mark.parametrize("format", OF_VALUES)
def test_the_same_review_gives_the_same_bytes(yard, cli, format, monkeypatch):
    assert cli("export", format, "-o", "one").status == 0
    later = time.time() + 100_000
    monkeypatch.setattr(time, "time", lambda: later)
    yard.remember("unrelated", 1)
    assert cli("export", format, "-o", "two").status == 0
    assert contents("one") == contents("two") != {}


@pytest.mark.parametrize("format", APPROVED_ONLY)
def test_pending_and_rejected_values_stay_out(yard, cli, format):
    cli("export", format, "-o", "out")
    assert "Storage bins" in all_text("out")
    assert NEVER not in all_text("out")


@pytest.mark.parametrize("format", ["sql", "create", "dbxmetagen"])
def test_no_script_has_a_rejected_key_or_an_unreviewed_table(yard, cli, format):
    cli("export", format, "-o", "out")
    assert "FOREIGN KEY (`depot`)" not in all_text("out")
    assert "unseen" not in all_text("out")


@pytest.mark.parametrize("format", OF_VALUES)
def test_201_tables_lose_nothing(review, cli, format):
    tables = [f"yard.core.t{number}" for number in range(201)]
    build.add(review, *(build.comment("id", f"Key of {name}!", name) for name in tables))
    build.observe(review, *(build.table_state(name, "id") for name in tables))
    build.accept(review)
    assert cli("export", format, "-o", "out").status == 0
    text = all_text("out")
    assert [name for name in tables if f"Key of {name}!" not in text] == []


@pytest.mark.parametrize("format", OF_VALUES)
def test_a_query_narrows_it(yard, cli, format):
    cli("export", format, "table:depots", "-o", "out")
    assert "s name" in all_text("out")
    assert "Storage bins" not in all_text("out")


@pytest.mark.parametrize("format", OF_TABLES)
def test_a_cancelled_export_leaves_everything_as_it_was(yard, cli, format):
    def stop(label, done, total):
        raise Cancelled

    cli("export", format, "table:depots", "-o", "all/out")
    before = contents("all")
    with Workbench() as bench, pytest.raises(Cancelled):
        export(bench, format, EVERYTHING, "all/out", progress=stop)
    assert contents("all") == before
    assert not [path for path in Path("all").rglob(".lakevet-*") if path.is_dir()]


@pytest.mark.parametrize("format", ["sql", "umf"])
def test_a_failure_while_moving_files_in_puts_the_old_ones_back(yard, cli, format, monkeypatch):
    cli("export", format, "table:qa-east.*.*", "-o", "all/out")
    before, moves, move_in = contents("all"), [], output._move_in

    def full_disk(*arguments):
        moves.append(arguments)
        if len(moves) == 2:
            raise OSError(28, "No space left on device")
        move_in(*arguments)

    monkeypatch.setattr(output, "_move_in", full_disk)
    ran = cli("export", format, "table:yard.*.*", "-o", "all/out")
    assert (ran.status, ran.err) == (2, "Cannot write all/out: No space left on device.\n")
    assert contents("all") == before


def test_a_folder_keeps_what_is_not_the_exports(yard, cli):
    cli("export", "jsonschema", "-o", "out")
    Path("out/notes.txt").write_text("mine")
    Path("out/yard.core.bins.schema.json").write_text("changed by hand")
    assert cli("export", "jsonschema", "table:depots", "-o", "out").status == 0
    assert set(os.listdir("out")) == {
        ".lakevet-jsonschema.json",
        "notes.txt",
        "yard.core.bins.schema.json",
        "yard.core.depots.schema.json",
    }


def test_a_file_of_the_same_name_that_no_export_wrote_is_not_replaced(yard, cli):
    Path("site").mkdir()
    Path("site/index.html").write_text("our home page")
    ran = cli("export", "guidebook", "-o", "site")
    assert ran.status == 2 and "site/index.html would be replaced" in ran.err
    assert contents("site") == {"index.html": b"our home page"}


def test_the_list_of_earlier_files_cannot_reach_outside_the_folder(yard, cli):
    Path("out").mkdir()
    Path("mine.txt").write_text("mine")
    listed = f'{{"../mine.txt": "{digest_of(Path("mine.txt"))}"}}'
    Path("out/.lakevet-umf.json").write_text(listed)
    assert cli("export", "umf", "-o", "out").status == 0
    assert Path("mine.txt").exists()


@pytest.mark.parametrize("target", ["lakevet.db", "lakevet.db-wal", "link", "other.duckdb", "pipe"])
def test_reviews_catalogs_and_devices_are_never_replaced(yard, cli, target):
    os.symlink("lakevet.db", "link")
    os.mkfifo("pipe")
    build.local_catalog("other.duckdb")
    before = os.stat(target).st_ino
    assert cli("export", "tsv", "-o", target, "--force").status == 2
    assert os.stat(target).st_ino == before


def test_a_replaced_file_keeps_its_permissions(yard, cli):
    Path("sources.yml").touch(0o600)
    cli("export", "dbt", "--force")
    assert os.stat("sources.yml").st_mode & 0o777 == 0o600
    assert "Storage bins" in all_text("sources.yml")


def test_a_query_that_matches_nothing_writes_nothing(yard, cli):
    assert cli("export", "dbt", "table:typo").status == 2
    assert not Path("sources.yml").exists()
    with Workbench() as bench, pytest.raises(LakevetError, match="not a format"):
        export(bench, "job", EVERYTHING, "out")


@pytest.mark.parametrize("format", ["sql", *TYPED])
def test_unread_tables_need_unchecked(review, cli, format):
    build.add(review, build.comment("id", "The bin's number"))
    build.accept(review)
    refused = cli("export", format, "-o", "out")
    assert refused.status == 2 and "--unchecked" in refused.err and not Path("out").exists()
    assert cli("export", format, "-o", "out", "--unchecked").status == 0
    assert "s number" in all_text("out")


def test_one_unread_table_among_others_is_named(yard, cli):
    build.add(yard, build.comment("id", "Its key", "yard.core.new"))
    ran = cli("export", "jsonschema", "--json")
    assert ran.status == 1
    assert ["yard.core.new"] in [note["names"] for note in ran.json[0]["notes"]]
