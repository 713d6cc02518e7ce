"""A review that is copied with its local catalog works on the copy."""

import shutil
from pathlib import Path

import pytest

from lakevet.core.review.file import Review
from lakevet.core.targets.read import read_tables
from lakevet.core.warehouse.local import LocalWarehouse
from support.build import local_catalog

BINS = "yard.core.bins"
LAYOUTS = [(".", "yard.duckdb"), (".", "data/yard.duckdb"), ("reviews", "data/yard.duckdb")]


def comment(file):
    with LocalWarehouse(file) as warehouse:
        return next(read_tables(warehouse, [BINS])).comment


@pytest.fixture(params=["with the relative path", "with only the absolute path"])
def prepare(request, cli, tmp_path, monkeypatch):
    """Makes a review with one accepted comment in `first`."""

    def prepare(folder=".", catalog="yard.duckdb"):
        file, folder = (tmp_path / "first" / catalog).resolve(), tmp_path / "first" / folder
        for each in (file.parent, folder):
            each.mkdir(parents=True, exist_ok=True)
        local_catalog(file, "CREATE TABLE bins (id INT)")
        monkeypatch.chdir(folder)
        Path("new.sql").write_text(f"COMMENT ON TABLE {BINS} IS 'Storage bins';")
        assert cli("import", "new.sql", "--local", file).status == 0
        assert cli("accept", "all").status == 0
        if "absolute" in request.param:
            review = Review(folder / "lakevet.db")
            review.remember("address", {"local": str(file)})
            review.close()
        monkeypatch.chdir(tmp_path)
        return file

    return prepare


@pytest.mark.parametrize(("folder", "catalog"), LAYOUTS)
def test_a_copy_applies_to_its_own_catalog(cli, prepare, monkeypatch, folder, catalog):
    original = prepare(folder, catalog)
    copy = shutil.copytree("first", Path("second").absolute())
    monkeypatch.chdir(copy / folder)
    assert "belongs to" in cli("apply", "--yes", "--local", original).err
    assert cli("status", "--local", copy / catalog).status == 0
    assert cli("apply", "--yes").status == 0
    assert (comment(original), comment(copy / catalog)) == (None, "Storage bins")


def test_a_copy_without_its_catalog_is_readable_and_must_name_one(cli, prepare, monkeypatch):
    original = prepare()
    shutil.copytree("first", "second", ignore=shutil.ignore_patterns("*.duckdb"))
    monkeypatch.chdir("second")
    assert len(cli("list", "--json").json) == 1
    refused = cli("apply", "--yes")
    assert refused.status != 0
    assert "--local" in refused.out + refused.err
    assert comment(original) is None
    assert cli("apply", "--yes", "--local", original).status == 0
    assert comment(original) == "Storage bins"


def test_a_catalog_outside_the_copied_folder_is_shared(cli, prepare, tmp_path):
    shared = prepare(catalog="../common/yard.duckdb")
    shutil.copytree("first", "deeper/second")
    assert cli("refresh", "--review", "deeper/second/lakevet.db").status == 0
    assert cli("status", "--review", "deeper/second/lakevet.db", "--local", shared).status == 0
