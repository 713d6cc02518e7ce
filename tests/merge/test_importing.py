import os
import subprocess
import sys
from pathlib import Path

import pytest

from lakevet.core.review.file import Review
from support import build
from support.exporting import answer, contents

HEADER = "table\tcolumn\tdescription\n"
GOOD = "yard.core.bins\tid\tThe number painted on it\n"


def test_a_dry_run_reports_syntax_meaning_and_missing_targets_and_creates_nothing(cli):
    build.local_catalog("yard.duckdb", "CREATE TABLE bins (id INT)")
    Path("in.sql").write_text(
        "COMMENT ON COLUMN yard.core.bins.id IS 'Such as ana.silva@gmail.com';\n"
        "COMMENT ON COLUMN yard.core.bins.gone IS 'Dropped';\n"
        "ALTER TABLE yard.core.bins SET TAGS ('a=b' = 'c');\n"
        "COMMENT ON TABLE;\n"
    )
    before = contents(".")
    ran = cli("import", "in.sql", "--local", "yard.duckdb", "--dry-run")
    assert ran.status == 1
    assert all(part in ran.err for part in ("in.sql:4", "no column 'gone'", "not allowed"))
    assert "3 suggestions added" in ran.out and "1 leak" in ran.out
    assert contents(".") == before


def test_a_dry_run_says_when_it_could_not_look_for_targets(cli):
    Path("in.tsv").write_text(HEADER + GOOD)
    assert "1 target went unchecked" in cli("import", "in.tsv", "--dry-run").out
    assert os.listdir() == ["in.tsv"]


def test_a_dry_run_of_decisions_says_what_the_real_one_does(cli):
    Path("in.tsv").write_text(HEADER + GOOD)
    cli("import", "in.tsv")
    cli("export", "tsv")
    answer("review.tsv", decision="accept")
    for arguments in (["review.tsv"], ["lakevet.db", "--review", "new.db"]):
        before = contents(".")
        rehearsed = cli("import", *arguments, "--dry-run")
        assert contents(".") == before
        real = cli("import", *arguments).out
        assert "1 accepted" in real and rehearsed.out.startswith(real)


@pytest.mark.parametrize(
    "content",
    [
        None,
        b"no header",
        (HEADER + GOOD * 5_000).encode() + b"\xff",
        (HEADER + "a b.c.d\tx\ty").encode(),
    ],
    ids=["no file", "no header", "bad bytes late", "no good row"],
)
def test_a_failed_import_leaves_no_empty_review(cli, content):
    if content:
        Path("in.tsv").write_bytes(content)
    assert cli("import", "in.tsv", "--encoding", "utf-8").status != 0
    assert set(os.listdir()) <= {"in.tsv"}


def test_a_review_that_was_there_before_stays(cli):
    Review(Path("lakevet.db"), create=True).close()
    assert cli("import", "typo.tsv").status == 2
    assert Path("lakevet.db").exists()


def test_a_plain_import_and_the_list_of_formats_load_nothing_heavy():
    Path("in.tsv").write_text(HEADER + GOOD)
    script = (
        "import sys, lakevet.core.export.formats; from lakevet.cli.main import run;"
        "run(['import', 'in.tsv']); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "lakevet.core.imports.importing" in loaded
    heavy = {"openpyxl", "python_calamine", "jinja2", "duckdb", "sqlglot", "pandas"}
    assert not heavy.intersection(loaded)
