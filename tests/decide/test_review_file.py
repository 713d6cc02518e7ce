"""The review file alone holds every decision, and can be read where it cannot be written."""

import os
import resource
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

from lakevet import api
from lakevet.core.export.formats import export
from lakevet.core.review import checkpoints
from lakevet.core.review.query import EVERYTHING
from lakevet.core.workbench import Workbench
from support.alone import accepted_alone
from support.build import TABLE, accept, add, comment, observe, table_state
from support.modes import bound_by_modes, lakevet, read_only


@pytest.fixture
def review(review):
    """Stays open, as it would on a screen."""
    add(review, comment("a", "Number of one bin"), comment("b", "Where it stands"))
    observe(review, table_state(TABLE, "a", "b"))
    review.checkpoints.now()
    return review


def test_a_command_leaves_its_decision_in_the_file_that_another_has_open(review, cli):
    cli("accept", "id:1")
    assert accepted_alone(review.path) == 1


def test_a_program_that_stays_open_has_its_decision_in_the_file_within_a_second(review):
    api.open_review(review.path).accept("all")
    assert accepted_alone(review.path, wanted=2) == 2


def test_a_long_export_keeps_no_decision_out_of_the_file(review):
    seen = []

    def meanwhile(label, done, total):
        lakevet("accept", "id:1")
        seen.append(accepted_alone(review.path))

    with Workbench() as bench:
        export(bench, "tsv", EVERYTHING, progress=meanwhile)
    assert seen == [1]
    assert "accepted" not in Path("review.tsv").read_text()


@pytest.mark.parametrize("number", [signal.SIGHUP, signal.SIGTERM])
def test_a_command_that_is_ended_just_after_deciding(review, number):
    program = f"""import signal, lakevet.cli.main as main, lakevet.core.workbench as workbench
signal.signal({number:d}, signal.SIG_DFL)
workbench.Workbench.close = lambda _: signal.raise_signal({number:d})
main.main()"""
    ended = subprocess.run([sys.executable, "-c", program, "accept", "all"], check=False)
    assert (ended.returncode, accepted_alone(review.path)) == (-number, 2)


def test_another_programs_open_read_is_named_and_then_outwaited(review, cli, caplog, monkeypatch):
    monkeypatch.setattr(checkpoints, "PATIENCE_SECONDS", 0)
    with closing(sqlite3.connect(review.path, isolation_level=None)) as other:
        other.execute("BEGIN")
        other.execute("SELECT * FROM states").fetchall()
        assert cli("accept", "all").status == 0
        assert "together with its -wal file" in caplog.text
        time.sleep(checkpoints.DELAY_SECONDS)
    assert accepted_alone(review.path, wanted=2) == 2


@pytest.fixture
def shelved(review, monkeypatch):
    """Copies the review to a folder, with a decision that only its -wal holds."""
    monkeypatch.setattr(checkpoints, "DELAY_SECONDS", 60)
    accept(review, "id:1")
    Path("shelf").mkdir()

    def copy(*suffixes):
        names = [f"lakevet.db{suffix}" for suffix in suffixes]
        subprocess.run(["cp", *names, "shelf"], check=True)
        return Path("shelf/lakevet.db")

    return copy


@pytest.mark.parametrize("locked", ["shelf", "shelf/lakevet.db"])
@pytest.mark.parametrize("beside", [(), ("-wal",), ("-wal", "-shm")])
def test_a_read_only_review_is_read_with_its_wal_and_left_as_it_was(shelved, locked, beside):
    path = shelved("", *beside)
    before = {file: file.read_bytes() for file in path.parent.iterdir() if "shm" not in file.name}
    with read_only(Path(locked)):
        listed = lakevet("list", "status:accepted", "--json", "--review", path)
    assert (listed.returncode, listed.stdout.count("\n")) == (0, 1 if beside else 0)
    assert len(os.listdir("shelf")) == 1 + len(beside)
    assert before == {file: file.read_bytes() for file in before}


def test_a_hang_up_leaves_no_copy_of_a_read_only_review(shelved):
    program = """import os, signal, lakevet.cli.main as main, lakevet.core.workbench as workbench
def hang_up(bench):
    print(len(os.listdir("scratch")), flush=True)
    signal.raise_signal(signal.SIGTERM)
workbench.Workbench.close = hang_up
main.main()"""
    Path("scratch").mkdir()
    with read_only(path := shelved("")):
        out = subprocess.run(
            [sys.executable, "-c", program, "runs", "--review", path],
            env=os.environ | {"TMPDIR": str(Path("scratch").resolve())},
            preexec_fn=bound_by_modes,
            capture_output=True,
            check=False,
        ).stdout
    assert (out, os.listdir("scratch")) == (b"1\n", [])


@pytest.mark.parametrize("command", ["status", "log", "runs", "plan", "export sql"])
def test_reading_commands_work_in_a_read_only_folder(shelved, command):
    path = shelved("", "-wal")
    with read_only(path.parent):
        ran = lakevet(*command.split(), "--review", path)
    assert ran.returncode == 0, ran.stderr


@pytest.mark.parametrize("locked", ["shelf", "shelf/lakevet.db"])
def test_writing_says_what_is_read_only(shelved, locked):
    path = shelved("")
    with read_only(Path(locked)):
        ran = lakevet("accept", "all", "--review", path)
    assert ran.returncode == 2
    assert f"{Path(locked).resolve()} is read-only" in ran.stderr


@pytest.mark.parametrize("command", ["accept all", "export xlsx", "export tsv", "demo new"])
def test_no_room_to_write_is_a_sentence(review, command):
    def no_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    ran = lakevet(*command.split(), before=no_room)
    assert ran.returncode == 2 and len(ran.stderr.splitlines()) == 1, ran.stderr
    assert "disk is full" in ran.stderr or "too large" in ran.stderr
