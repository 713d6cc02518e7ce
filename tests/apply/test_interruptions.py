"""Real signals to real processes, at a known point between two statements."""

import os
import pty
import select
import signal
import subprocess
import sys
import threading
import time

import pytest

from lakevet.core.review.runs import active_run, get_run, wait_for
from support.build import tag
from support.loopback import Call

COLUMNS = ("binid", "from_depot", "to_depot", "label")
APPLY = [sys.executable, "-m", "lakevet.cli", "apply", "--yes"]
PATIENCE = 120


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.fixture
def gate(yard):
    """The second of four statements runs, and its reply is held until `gate.open` is set."""
    yard.approve(*(tag(name, {"team": "yard"}) for name in COLUMNS))
    reached = threading.Event()
    reached.open = threading.Event()
    held = Call(after=lambda: (reached.set(), reached.open.wait(PATIENCE)))
    yard.server.inject(held, "SET TAGS", skip=1)
    yield reached
    reached.open.set()


def tagged(yard):
    return sum(bool(column.tags) for column in yard.live().columns.values())


def test_after_kill_9_the_next_apply_finishes_and_all_is_reversible(yard, gate, cli):
    with subprocess.Popen(APPLY, stdout=subprocess.PIPE, text=True) as follower:
        assert gate.wait(PATIENCE)
        worker = active_run(yard.review).pid
        assert os.getsid(worker) == worker
        os.kill(worker, signal.SIGKILL)
        assert "Run 1 was killed" in follower.communicate()[0]
    assert follower.returncode == 1
    gate.open.set()
    assert cli("apply", "--yes").status == 0
    assert (tagged(yard), len(yard.server.writes), get_run(yard.review, 1).state) == (
        4,
        4,
        "killed",
    )
    assert "`lakevet rollback 1`" in cli("rollback", 2, "--dry-run").out
    assert cli("rollback", "last", "--yes").status == 0
    assert (tagged(yard), set(yard.statuses())) == (0, {"pending"})


def test_ctrl_c_stops_after_the_statement_in_flight(yard, gate):
    with subprocess.Popen(APPLY, start_new_session=True) as follower:
        assert gate.wait(PATIENCE)
        os.killpg(follower.pid, signal.SIGINT)
        until(lambda: get_run(yard.review, 1).stopped_by)
        gate.open.set()
    assert (follower.returncode, get_run(yard.review, 1).state) == (130, "stopped")
    assert yard.statuses() == ["applied", "applied", "accepted", "accepted"]


def test_closing_the_terminal_does_not_stop_it(yard, gate):
    terminal, line = pty.openpty()
    login = "import os, sys; os.login_tty(0); os.execv(sys.argv[1], sys.argv[1:])"
    with subprocess.Popen([sys.executable, "-c", login, *APPLY], stdin=line) as follower:
        os.close(line)
        try:
            until(lambda: drained(terminal) and gate.is_set())
        finally:
            os.close(terminal)
    assert follower.returncode != 0
    assert active_run(yard.review).sent == 2
    gate.open.set()
    assert wait_for(yard.review, 1).succeeded
    assert tagged(yard) == 4


def drained(terminal):
    """Nobody reads the progress bar, which would otherwise fill the terminal and block."""
    while select.select([terminal], [], [], 0)[0]:
        os.read(terminal, 65536)
    return True
