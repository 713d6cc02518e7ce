"""A worker that crashes, or whose disk fills up."""

import os
import stat
import sys

import pytest

from lakevet.core.apply.policy import freeze_apply
from lakevet.core.apply.worker import work
from lakevet.core.errors import LakevetError
from lakevet.core.plan.build import build_plan
from lakevet.core.review.locks import apply_lock
from lakevet.core.review.query import parse_query
from lakevet.core.review.runs import get_run
from support.applying import ADDRESS
from support.build import tag
from support.loopback import Call

COLUMNS = ("binid", "from_depot", "to_depot", "label")
# Python runs these as the worker's process starts.
CRASHES = {
    "import": "import sys; sys.modules['lakevet.core.apply.rounds'] = None",
    "run": """
from lakevet.core.apply.rounds import Rounds
def fail(self):
    print(os.environ['DATABRICKS_TOKEN'], file=sys.stderr)
    raise ValueError(os.environ['DATABRICKS_TOKEN'] + ' Ada Quill')
Rounds.carry_out = fail""",
    "interpreter": "os._exit(3)",
}


@pytest.fixture
def in_worker(tmp_path, monkeypatch):
    def arrange(code):
        (folder := tmp_path / "startup").mkdir()
        (folder / "sitecustomize.py").write_text(f"import os, sys\n{code}")
        monkeypatch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)

    return arrange


@pytest.mark.parametrize("crash", CRASHES)
def test_a_crash_leaves_a_private_log_that_the_run_names(yard, cli, in_worker, tmp_path, crash):
    yard.approve(tag("label", {"team": "yard"}))
    in_worker(CRASHES[crash])
    ran = cli("apply", "--yes")
    [log] = tmp_path.glob("*.log")
    run = get_run(yard.review, 1)
    assert ran.status != 0 and run.state == "aborted"
    assert str(log) in run.error and str(log) in ran.err
    assert stat.S_IMODE(log.stat().st_mode) == 0o600
    text = log.read_text()
    assert ("exit status 3" if crash == "interpreter" else 'worker.py", line') in text
    assert os.environ["DATABRICKS_TOKEN"] not in text + run.error
    assert "Quill" not in text + run.error


@pytest.mark.skipif(sys.platform != "linux", reason="It limits another process's files.")
@pytest.mark.parametrize("command", [["apply"], ["rollback", "1"]])
def test_a_full_disk_is_named_and_the_next_run_finishes(yard, cli, tmp_path, command):
    import resource

    def fill():
        worker = get_run(yard.review, len(command)).pid
        resource.prlimit(worker, resource.RLIMIT_FSIZE, (4096, 4096))

    yard.approve(*(tag(name, {"team": "yard"}) for name in COLUMNS))
    if command[0] == "rollback":
        assert cli("apply", "--yes").status == 0
    yard.server.inject(Call(after=fill), "SET TAGS", skip=1)
    ran = cli(*command, "--yes")
    assert ran.status == 1
    assert "aborted" in ran.out and "the disk is full" in ran.out
    assert cli(*command, "--yes").status == 0
    tagged = sum(bool(column.tags) for column in yard.live().columns.values())
    assert tagged == (4 if command == ["apply"] else 0)
    assert "the disk is full" in get_run(yard.review, len(command)).error
    assert not list(tmp_path.glob("*.log"))


def test_each_report_of_progress_becomes_the_activity(yard):
    yard.approve(tag("label", {"team": "yard"}))
    review, seen = yard.review, []

    def opening(address, progress):
        for _ in range(2):
            progress("Throttled", 0, None)
            seen.append(get_run(review, 1).activity)
            review.db.execute("UPDATE runs SET activity = 'Writing'")
        raise LakevetError("Gone.")

    with apply_lock(review.path):
        run = freeze_apply(review, build_plan(review, parse_query("all")), "steward", ADDRESS)
        work(review, run, 1, opening)
    assert seen == ["Throttled"] * 2
