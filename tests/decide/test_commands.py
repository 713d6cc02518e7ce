import os
import subprocess
import sys

import pytest

from lakevet.core.review import patterns
from support.build import add, comment, pii


@pytest.fixture(autouse=True)
def filled(review):
    add(
        review, comment("a", "Plain\x1b[31m"), comment("b", "Like ana@example.org"), pii("a", "pii")
    )


def test_a_row_as_json(cli):
    assert cli("edit", 1, "It's \\ mine").status == 0
    assert cli("list", "id:1", "--json").json == [
        {
            "id": 1,
            "kind": "comment",
            "object": "table",
            "name": "yard.core.bins",
            "table": "yard.core.bins",
            "column": "a",
            "value": "It's \\ mine",
            "suggested": "Plain\x1b[31m",
            "live": None,
            "status": "accepted",
            "flags": ["unread"],
            "confidence": None,
            "source": "run.tsv",
        }
    ]


def test_listing_makes_controls_visible(cli):
    assert "Plain␛[31m" in cli("list").out


def test_held_rows_are_counted_and_are_no_failure(cli):
    assert cli("accept", "all") == (0, "Accepted 2 rows. Held back 1: 1 leak.\n", "")
    [status] = cli("status", "--json").json
    assert (status["accepted"], status["pending"], status["flags"]["leak"]) == (2, 1, 1)


@pytest.mark.parametrize(
    "arguments",
    [
        ("accept", "nothing-has-this"),
        ("accept", "kind:"),
        ("accept",),
        ("accept", "all", "--allow", "everything"),
        ("reject", "id:99"),
        ("edit", 3, "not json"),
        ("edit", 3, '{"k": 1}'),
        ("edit", 1, "\udcff"),
        ("accept", "all", "--reason", "\udcff"),
        ("list", "--review", "absent.db"),
        ("replace", "nothing has this", "x", "--yes"),
        ("refresh",),
        ("review",),
    ],
)
def test_a_wrong_call_changes_nothing(cli, arguments):
    ran = cli(*arguments)
    assert (ran.status, ran.out) == (2, "")
    assert ran.err
    assert cli("status", "--json").json[0]["pending"] == 3


def test_shared_options_stand_before_or_after_the_command(cli):
    cli("--by", "ana", "reject", "--", "-kind:pii")
    assert cli("undo").err == "steward has nothing to undo.\n"
    assert cli("undo", "--by", "ana").out == "Undid 2 rows.\n"


def test_rules_obey_held_flags_and_a_dry_run_changes_nothing(cli, tmp_path):
    (tmp_path / "lakevet.yaml").write_text(
        """rules:
        - {query: "kind:pii", decision: reject, reason: not ours}
        - {query: "id:2", decision: accept, reason: tempting}
        - {query: all, decision: accept, reason: trusted}
        """
    )
    rehearsed = cli("rules", "--dry-run", "--json").json
    assert cli("status", "--json").json[0]["pending"] == 3
    assert cli("rules", "--json").json == rehearsed
    assert [(rule["changed"], rule["held"]) for rule in rehearsed] == [(1, 0), (0, 1), (1, 1)]


def test_a_mistake_in_the_settings_is_named(cli, tmp_path):
    (tmp_path / "lakevet.yaml").write_text("tags: {clasification: x}")
    assert "clasification" in cli("status").err


def test_a_headless_command_loads_no_screen_and_no_driver():
    program = (
        "import sys; from lakevet.cli.main import run; run(['accept', 'all']); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"textual", "duckdb", "sqlglot", "pandas", "openai", "databricks"} & set(loaded)


@pytest.mark.parametrize("text", ["theme: 2026-13-45", "tags: {type: x, classification: x}"])
def test_settings_that_cannot_work_are_refused(cli, tmp_path, text):
    (tmp_path / "lakevet.yaml").write_text(text)
    ran = cli("status")
    assert (ran.status, ran.err.startswith("lakevet.yaml is not valid")) == (2, True)


@pytest.mark.parametrize("pairs", [["dev=a.b"], ["dev=a", "DEV=b"]])
def test_a_catalog_map_that_cannot_work_imports_nothing(cli, tmp_path, pairs):
    (tmp_path / "a.sql").write_text("COMMENT ON TABLE yard.core.t IS 'Text';")
    assert cli("import", "a.sql", *(f"--map-catalog={pair}" for pair in pairs)).status == 2


@pytest.mark.parametrize(
    "arguments",
    [
        ("list", "/(a|aa)+$/"),
        ("list", "/(a|aa)+$/", "--sort", "name"),
        ("accept", "/(a|aa)+$/"),
        ("replace", "(a|aa)+$", "x", "--regex", "--yes"),
    ],
)
def test_an_endless_regular_expression_is_stopped(cli, review, monkeypatch, arguments):
    monkeypatch.setattr(patterns, "SECONDS_PER_VALUE", 0.02)
    add(review, comment("c", "a" * 80 + "!"))
    ran = cli(*arguments)
    assert (ran.status, "takes too long" in ran.err) == (2, True)


def test_an_empty_file_becomes_a_private_review(cli, tmp_path):
    (tmp_path / "new.db").touch(0o644)
    assert cli("status", "--review", "new.db").status == 0
    assert (tmp_path / "new.db").stat().st_mode & 0o077 == 0


def lakevet(*arguments, stdout=subprocess.PIPE, **environment):
    command = [sys.executable, "-m", "lakevet.cli", *arguments]
    return subprocess.run(
        command, stdout=stdout, stderr=subprocess.PIPE, env=os.environ | environment, check=False
    )


def test_results_are_utf8_in_any_locale(review):
    add(review, comment("c", "Größe → 日本"))
    ran = lakevet("list", LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0")
    assert "Größe → 日本".encode() in ran.stdout


@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize("command", ["list", "accept"])
def test_a_closed_pipe_is_no_failure(command, unbuffered):
    reader, writer = os.pipe()
    os.close(reader)
    ran = lakevet(command, "all", stdout=writer, PYTHONUNBUFFERED=unbuffered)
    os.close(writer)
    assert (ran.returncode, ran.stderr) == (0, b"")
