"""The real command on a real pseudo-terminal."""

import fcntl
import os
import re
import select
import signal
import struct
import subprocess
import sys
import termios
import time

import pytest

from lakevet.core.review.file import Review
from support.alone import accepted_alone
from support.build import add, comment, row

HEADER = "table\tddl_type\tcolumn_name\tcolumn_content\n"


class Terminal:
    def __init__(self, *arguments):
        self.fd, other_end = os.openpty()
        fcntl.ioctl(other_end, termios.TIOCSWINSZ, struct.pack("HHHH", 24, 100, 0, 0))
        self.output = b""
        self.process = subprocess.Popen(
            [sys.executable, "-m", "lakevet.cli", *arguments],
            stdin=other_end,
            stdout=other_end,
            stderr=other_end,
            env=os.environ | {"TERM": "xterm-256color"},
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY),
        )
        os.close(other_end)

    def until(self, text, keys=""):
        os.write(self.fd, keys.encode())
        deadline = time.monotonic() + 60
        while text.encode() not in self.output:
            assert time.monotonic() < deadline, self.output[-2000:]
            if select.select([self.fd], [], [], 0.2)[0]:
                self.output += os.read(self.fd, 1 << 16)


@pytest.fixture
def terminal():
    opened = []
    yield lambda *arguments: opened.append(Terminal(*arguments)) or opened[-1]
    for each in opened:
        each.process.kill()
        each.process.wait()


def test_a_decision_survives_a_dropped_connection(terminal, tmp_path):
    (tmp_path / "run.tsv").write_text(f"{HEADER}a.b.c\tcolumn\tid\tBell\x07 \x1b]0;title\x07\n")
    screen = terminal("review", "run.tsv")
    screen.until("1 suggestion added")
    screen.until("1 of 1 decided", "a")
    assert b"\x1b]0;title" not in screen.output
    os.close(screen.fd)
    assert screen.process.wait(20) == 129
    assert row(Review(tmp_path / "lakevet.db"), "all").status.label == "accepted"


@pytest.mark.parametrize("ending", ["none", "closed", "SIGHUP", "SIGTERM"])
def test_the_file_alone_holds_the_last_key(terminal, review, ending):
    add(review, comment("a", "First"), comment("b", "Second"))
    review.checkpoints.now()
    screen = terminal()
    screen.until("0 of 2 decided")
    screen.until("1 of 2 decided", "a")
    if ending == "none":
        assert accepted_alone(review.path, wanted=1) == 1
        return
    if ending == "closed":
        os.close(screen.fd)
    else:
        screen.process.send_signal(signal.Signals[ending])
    screen.process.wait(20)
    assert accepted_alone(review.path) == 1


def test_a_file_that_cannot_be_read_opens_no_screen(terminal, tmp_path):
    screen = terminal("review", "absent.tsv")
    screen.until("absent.tsv")
    assert screen.process.wait(20) == 2
    assert not (tmp_path / "lakevet.db").exists()


def test_editing_in_the_users_editor(terminal, review, tmp_path, monkeypatch):
    add(review, comment("a", "Before"))
    (tmp_path / "editor.py").write_text("import sys; open(sys.argv[1], 'a').write('and after\\n')")
    monkeypatch.setenv("VISUAL", f"{sys.executable} {tmp_path / 'editor.py'}")
    screen = terminal()
    screen.until("0 of 1 decided")
    screen.until("1 of 1 decided", "E")
    screen.until("\x1b[?1049l", "q")
    assert screen.process.wait(20) == 0
    assert row(review, "all").value == "Before\nand after"


def test_escape_counts_when_the_next_keys_arrive_with_it(terminal, review):
    add(review, comment("a", "First"), comment("b", "Second"))
    screen = terminal()
    screen.until("0 of 2 decided")
    screen.until("1 of 2 decided", "e dropped\x1bje kept\x1b[D!\r")
    assert row(review, "status:accepted").value == "Second kep!t"


def test_no_color_sends_no_colour(terminal, review, monkeypatch):
    add(review, comment("a", "Like ana@example.org"))
    monkeypatch.setenv("NO_COLOR", "1")
    screen = terminal()
    screen.until("0 of 1 decided")
    screen.until("ana@example.org")
    assert re.search(rb"[\[;]7[;m]", screen.output), "the cursor is in reverse video"
    assert not re.search(rb"[34]8;[25];", screen.output)


def test_ctrl_c_leaves_with_130(terminal, review):
    add(review, comment("a", "Any text"))
    screen = terminal()
    screen.until("0 of 1 decided")
    screen.until("\x1b[?1049l", "\x03")
    assert screen.process.wait(20) == 130
