import os
from pathlib import Path

import pytest

from lakevet.core.export import provenance
from lakevet.core.export.formats import FORMATS, export
from lakevet.core.review.query import EVERYTHING
from lakevet.core.workbench import Workbench
from support.exporting import contents

SOURCES = """version: 2
sources:
  - name: core
    database: yard
    tables: [{name: bins, description: Kept by hand}]  # do not lose this remark
"""


@pytest.fixture
def no_attributes(monkeypatch):
    monkeypatch.delattr(os, "setxattr", raising=False)


def written(cli, format, *arguments):
    return [Path(file) for file in cli("export", format, *arguments, "--json").json[0]["files"]]


@pytest.mark.parametrize("format", sorted(FORMATS.keys() - {"usecases"}))
def test_a_changed_or_foreign_file_needs_force(yard, cli, format, no_attributes):
    files = written(cli, format, "-o", "all/out")
    whole = contents("all")
    files[-1].write_bytes(b"Mine")
    mine = contents("all")
    refused = cli("export", format, "-o", "all/out")
    assert refused.status == 2 and "--force" in refused.err and str(files[-1]) in refused.err
    assert contents("all") == mine
    assert cli("export", format, "-o", "all/out", "--force").status == 0
    assert contents("all") == whole


@pytest.mark.parametrize("format", sorted(FORMATS.keys() - {"usecases"}))
def test_an_earlier_export_is_replaced_unasked(yard, cli, format, no_attributes):
    cli("export", format, "-o", "fresh")
    cli("export", format, "table:depots", "-o", "out")
    assert cli("export", format, "-o", "out").status == 0
    assert contents("out") == contents("fresh")


def test_another_review_knows_an_export_by_its_attribute(yard, cli):
    with Workbench() as bench:
        bench.review.db.execute("VACUUM INTO 'other.db'")
    cli("export", "dbt", "table:depots")
    if not hasattr(os, "listxattr") or provenance._ATTRIBUTE not in os.listxattr("sources.yml"):
        pytest.skip("this file system keeps no attributes")
    assert cli("export", "dbt", "--review", "other.db").status == 0
    with open("sources.yml", "a") as file:
        file.write("# mine\n")
    assert cli("export", "dbt", "--review", "other.db").status == 2


def test_an_imported_source_needs_force(yard, cli):
    source = Path("owners.tsv")
    source.write_text(
        text := "table\tcolumn\tdescription\nyard.core.bins\tlabel\tWhat is painted on it\n"
    )
    cli("import", source)
    ran = cli("export", "tsv", "-o", source)
    assert (ran.status, "--force" in ran.err, source.read_text()) == (2, True, text)
    assert cli("export", "tsv", "-o", source, "--force").status == 0


def test_an_export_that_was_then_imported_needs_force(yard, cli):
    cli("export", "dbt", "table:depots")
    cli("import", "sources.yml")
    assert cli("export", "dbt").status == 2
    assert cli("export", "dbt", "--force").status == 0


@pytest.fixture
def usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


@pytest.mark.parametrize("format", ["tsv", "xlsx"])
@pytest.mark.parametrize(("review_mode", "mode"), [(0o600, 0o600), (0o660, 0o640)])
def test_unreviewed_text_is_as_private_as_the_review(
    yard, cli, usual_umask, format, review_mode, mode
):
    yard.path.chmod(review_mode)
    [file] = written(cli, format)
    assert file.stat().st_mode & 0o777 == mode
    file.chmod(0o644)
    cli("export", format, "table:depots")
    assert file.stat().st_mode & 0o777 == mode
    assert written(cli, "dbt")[0].stat().st_mode & 0o777 == 0o644


@pytest.mark.parametrize("format", ["tsv", "xlsx"])
def test_nothing_is_open_to_others_while_it_is_written(yard, usual_umask, format, monkeypatch):
    Path("out").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(Path("out").resolve()))
    modes = []

    def look(label, done, total):
        modes.extend(path.stat().st_mode & 0o077 for path in Path("out").iterdir())

    with Workbench() as bench:
        export(bench, format, EVERYTHING, "out", progress=look)
    assert set(modes) == {0}
