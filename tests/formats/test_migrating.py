"""An upgrade is whole or not at all, and follows a backup."""

import fcntl
import os
import re
import resource
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from lakevet.core.errors import Cancelled
from lakevet.core.review import migrations
from lakevet.core.review.file import Review
from lakevet.core.review.migrations import FORMAT_VERSION, MIGRATIONS, Migration
from lakevet.core.workbench import Workbench
from support.modes import lakevet

BACKUP = Path("lakevet.db.format1")


def content(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0], list(db.iterdump())


def beside():
    return sorted(path.name for path in Path().glob("lakevet.db?*") if path.suffix != ".lock")


def schema(path):
    with closing(sqlite3.connect(path)) as db:
        found = {}
        for type_, name, sql in db.execute("SELECT type, name, sql FROM sqlite_schema").fetchall():
            if type_ == "table":
                columns = db.execute(f"PRAGMA table_xinfo({name})").fetchall()
                found[name] = columns, "WITHOUT ROWID" in sql
            else:
                columns = db.execute(f"PRAGMA index_xinfo({name})").fetchall()
                found[name] = columns, re.sub(r'[\s"]', "", sql or "")
        pragmas = ("user_version", "application_id", "journal_mode", "page_size")
        return found | {each: db.execute(f"PRAGMA {each}").fetchone() for each in pragmas}


def test_a_migrated_schema_equals_a_fresh_one(worked):
    Review(worked.review).close()
    Review(Path("fresh.db"), create=True).close()
    assert schema(worked.review) == schema("fresh.db")


@pytest.mark.parametrize("mode", [0o600, 0o640])
def test_the_backup_has_the_wal_in_it_is_as_private_and_is_told_of_once(unpack, mode):
    before = content(unpack("1/killed", Path("twin")).review)
    unpack("1/killed").review.chmod(mode)
    first, second = lakevet("status"), lakevet("status")
    assert first.stderr.count(str(BACKUP.resolve())) == 1 and not second.stderr
    assert first.stdout == second.stdout
    assert stat.S_IMODE(BACKUP.stat().st_mode) == mode
    assert content(BACKUP) == before


def test_the_backup_replaces_nothing(worked, cli, caplog):
    BACKUP.write_text("notes")
    Path(f"{BACKUP}-2").symlink_to("nowhere")
    Path(f"{BACKUP}-3").mkdir()
    before = content(worked.review)
    assert cli("status").status == 0
    assert f"{BACKUP}-4" in caplog.text and content(f"{BACKUP}-4") == before
    assert BACKUP.read_text() == "notes" and not Path("nowhere").exists()


KILLED = """import os, sys
from lakevet.core.review import rules
from lakevet.core.review.file import Review
from lakevet.core.workbench import Workbench
rules.OBJECTS_PER_TRANSACTION = 1
label, step = sys.argv[1], int(sys.argv[2])
def progress(now, done, total):
    if now.startswith(label) and done >= step:
        os.kill(os.getpid(), 9)
if label == "committed":
    Review.untold_backup = lambda _: os.kill(os.getpid(), 9)
Workbench(opening=progress)"""


@pytest.mark.parametrize(
    ("label", "step", "left_in"),
    [
        ("Backing up", 0, 1),
        ("Upgrading", 0, 1),
        ("Upgrading", 1, 1),
        ("Upgrading", len(MIGRATIONS) - 1, 1),
        ("committed", 0, FORMAT_VERSION),
        ("Bringing flags", 1, FORMAT_VERSION),
    ],
)
def test_a_kill_at_any_step_loses_nothing(worked, cli, caplog, label, step, left_in):
    before = content(worked.review)
    command = [sys.executable, "-c", KILLED, label, str(step)]
    killed = subprocess.run(command, capture_output=True, text=True, check=False)
    assert killed.returncode == -9, killed.stderr
    left = content(worked.review)
    assert left == before if left_in == 1 else left[0] == left_in
    worked.assert_same("rows", cli("list", "--json").json)
    worked.assert_same("log", cli("log", "--json").json)
    assert (killed.stderr + caplog.text).count(BACKUP.name) == 1
    assert beside() == [BACKUP.name] and content(BACKUP) == before


def test_a_cancelled_backup_leaves_nothing(worked):
    def cancel(label, done, total):
        raise Cancelled

    before = content(worked.review)
    with pytest.raises(Cancelled):
        Workbench(opening=cancel)
    assert beside() == [] and content(worked.review) == before


def test_several_processes_open_it_at_once(worked):
    command = [sys.executable, "-m", "lakevet.cli", "list", "--json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    processes = [subprocess.Popen(command, **pipes) for _ in range(3)]
    outs, errs = zip(*(each.communicate() for each in processes), strict=True)
    assert [each.returncode for each in processes] == [0] * 3, errs
    assert len(set(outs)) == 1 and outs[0].count("\n") == len(worked.printed("rows"))
    assert "".join(errs).count(BACKUP.name) == 1
    assert list(Path().glob("*.format*")) == [BACKUP]


def test_no_room_for_the_backup_leaves_it_as_it_was(worked, cli):
    before, room = content(worked.review), worked.review.stat().st_size // 2
    ran = lakevet("list", before=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)))
    assert ran.returncode == 2 and len(ran.stderr.splitlines()) == 1
    assert "Cannot upgrade" in ran.stderr and "disk is full" in ran.stderr
    assert beside() == [] and content(worked.review) == before
    worked.assert_same("rows", cli("list", "--json").json)


@pytest.mark.parametrize(
    ("sql", "cause"),
    [
        ("DROP TABLE absent", "no such table: absent"),
        ("PRAGMA max_page_count = 1; INSERT INTO meta VALUES ('x', zeroblob(1e7))", "disk is full"),
    ],
)
def test_a_migration_that_fails_is_named(worked, cli, monkeypatch, sql, cause):
    before = content(worked.review)
    monkeypatch.setattr(migrations, "MIGRATIONS", (*MIGRATIONS, Migration(2, "doomed", sql)))
    for _ in range(2):
        ran = cli("list")
        assert ran.status == 2 and "the migration 'doomed'" in ran.err and cause in ran.err
    assert beside() == [BACKUP.name] and content(worked.review) == before


def test_a_running_worker_of_the_older_version_is_named(worked, cli):
    before = content(worked.review)
    with open("lakevet.db-apply.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        print(f"{os.getpid():<19}", file=lock, flush=True)
        ran = cli("runs", "--stop")
    assert ran.status == 2 and f"`kill {os.getpid()}`" in ran.err
    assert beside() == [] and content(worked.review) == before


def test_a_newer_format_is_refused_by_name_and_left_alone(worked, cli):
    with closing(sqlite3.connect(worked.review)) as db:
        db.execute(f"PRAGMA user_version = {FORMAT_VERSION + 1}")
    before = worked.review.read_bytes()
    for ran in (cli("list"), cli("import", worked.review, "--review", "other.db")):
        assert ran.status == 2 and f"lakevet.db has format {FORMAT_VERSION + 1}" in ran.err
    assert beside() == [] and worked.review.read_bytes() == before
