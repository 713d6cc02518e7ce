"""`sql --write` in the detached worker, and what it leaves on record."""

import os
import signal
import subprocess
import sys
import threading
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lakevet.core.estate.masking import Masker
from lakevet.core.estate.template import Template
from lakevet.core.review.journal import all_statements
from lakevet.core.review.runs import active_run, get_run, wait_for
from lakevet.core.sql.text import literal
from support.loopback import Call, Http, Refuse

ORDERS, PEOPLE = "yard.core.orders", "yard.core.people"
REFILL = "DELETE FROM {full_table_name}; INSERT INTO {full_table_name} (id) VALUES (90417)"
COMMAND = [sys.executable, "-m", "lakevet.cli", "sql", "yard.core.*e*", REFILL]
COMMAND += ["--write", "--yes", "--jobs", "1", "--json"]
PATIENCE = 120


@pytest.fixture
def gate(server):
    """The first DELETE has run, and its reply is held until `gate.open` is set."""
    reached = threading.Event()
    reached.open = threading.Event()
    server.inject(Call(after=lambda: (reached.set(), reached.open.wait(PATIENCE))), "DELETE")
    yield reached
    reached.open.set()


def ids(server, table):
    return [id_ for (id_,) in server.warehouse.query(f"SELECT id FROM {table} ORDER BY id").rows]


def on_disk(folder):
    return b"".join(
        path.read_bytes() for path in folder.glob("lakevet.db*") if "shm" not in path.name
    )


def test_it_outlives_its_terminal(remote, server, gate):
    with subprocess.Popen(COMMAND, start_new_session=True) as caller:
        assert gate.wait(PATIENCE)
        os.killpg(caller.pid, signal.SIGHUP)
    assert caller.returncode != 0
    gate.open.set()
    assert wait_for(remote.review, 1).succeeded
    assert ids(server, ORDERS) == ids(server, PEOPLE) == [90417]


def test_a_stop_finishes_the_table_that_was_begun(remote, server, gate):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(COMMAND, **pipes) as caller:
        assert gate.wait(PATIENCE)
        caller.send_signal(signal.SIGINT)
        deadline = time.monotonic() + PATIENCE
        while not get_run(remote.review, 1).stopped_by and time.monotonic() < deadline:
            time.sleep(0.02)
        gate.open.set()
        out, err = caller.communicate()
    assert (caller.returncode, get_run(remote.review, 1).state) == (130, "stopped")
    assert (ids(server, ORDERS), ids(server, PEOPLE)) == ([90417], [1, 2, 3])
    assert ORDERS in out and "was not sent" in err


def test_the_caller_hears_what_a_killed_worker_had_sent(cli, remote, server):
    def kill():
        os.kill(active_run(remote.review).pid, signal.SIGKILL)

    server.inject(Call(after=kill), "DELETE")
    ran = cli(*COMMAND[3:])
    assert ran.status == 1
    assert f"{ORDERS}. The worker ended without an answer, after sending 1 statement" in ran.err


def test_values_reach_the_caller_and_never_the_disk(cli, remote, server, tmp_path):
    template = (
        "DELETE FROM {full_table_name} /* Wren asked */ WHERE id = 5550147 OR 'w@heron.test' = '';"
        "SELECT reverse('ssertrof') AS word -- for Wren"
    )
    server.inject(Refuse("[CAST_INVALID_INPUT] 'w@heron.test' is odd."), "`people`")
    server.inject(Http(401), "`sites`", times=None)
    ran = cli("sql", "yard.core.*e*", template, "--write", "--yes", "--json", "--jobs", 1)
    assert (ran.status, ran.json) == (1, [{"table": ORDERS, "word": "fortress"}])
    assert "'w@heron.test' is odd" in ran.err
    assert next(all_statements(remote.review, 1)).sql == (
        "DELETE FROM `yard`.`core`.`orders` /* ? */ WHERE id = ? OR '?' = '?'"
    )
    remote.review.close()
    kept = on_disk(tmp_path) + (cli("log").out + cli("runs", "--json").out).encode()
    assert b"DELETE FROM {full_table_name}" in kept
    for value in (b"Wren", b"5550147", b"heron", b"ssertrof", b"fortress"):
        assert value not in kept


def masked(text):
    template = Template(text)
    masker = Masker(template)
    return masker.template + masker.mask(template.example, "a_catalog.a_schema.a_table")


@pytest.mark.parametrize(
    "condition",
    [
        "a = zq@zq.org",
        "a = 'O'zq' OR a = 'D'zq'",
        "a IS zq zq zq (",
        "a = r'zq\\' OR a = \"zq\" OR a = X'77'",
        "a IN (-7.7e-7, .77, 77L, 7.BD, 0x77) OR a = DATE'1977-07-07'",
        "a = 1 /* zq /* zq */ zq */ -- zq \\\n zq",
        "a = $$zq$$",
    ],
)
def test_no_form_of_value_is_kept(condition):
    kept = masked(f"DELETE FROM {{full_table_name}} WHERE {condition}")
    assert "DELETE FROM `a_catalog`.`a_schema`.`a_table` WHERE" in kept
    assert "zq" not in kept and "7" not in kept


@given(st.text("zq7'\"`\\-/*;${}\n ", max_size=12))
def test_any_text_is_masked_alike(text):
    template = "UPDATE {full_table_name} SET a = %s WHERE b"
    assert masked(template % literal(text)) == masked(template % "''")


def test_a_show_needs_no_write_and_an_unknown_function_does(cli, server):
    cli("sql", ORDERS, "SHOW TBLPROPERTIES {full_table_name}")
    assert "SHOW TBLPROPERTIES `yard`.`core`.`orders`" in server.statements
    ran = cli("sql", ORDERS, "SELECT predict(id, note) FROM {full_table_name}")
    assert (ran.status, "predict()" in ran.err) == (2, True)
