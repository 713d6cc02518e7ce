import csv
import io
import threading
import time

import pytest

from lakevet.core.errors import Cancelled, LakevetError
from lakevet.core.estate import backlog
from lakevet.core.estate.selection import Selection
from lakevet.core.estate.sql import Sweep, run_reads
from lakevet.core.estate.union import TableResult, union
from lakevet.core.review.journal import all_statements
from lakevet.core.review.runs import list_runs
from support.loopback import DROP_REPLY, HANG, Call, Http

PEOPLE, ORDERS, SITES = "yard.core.people", "yard.core.orders", "yard.core.sites"
ODD = "yard.odd.o'b`r\\x"
COUNT = "SELECT count(*) AS n FROM {full_table_name}"
DELETE = ("sql", "yard.core.*r*s", "DELETE FROM {full_table_name} WHERE id = 2")


@pytest.fixture
def typing(monkeypatch):
    def answer(text):
        terminal = io.StringIO(f"{text}\n")
        terminal.isatty = lambda: True
        monkeypatch.setattr("sys.stdin", terminal)

    return answer


def orders_left(catalog):
    return catalog.query(f"SELECT count(*) FROM {ORDERS}").rows[0][0]


def test_the_union_has_a_table_column(cli, catalog, tmp_path):
    ran = cli("sql", "yard.*.*", COUNT, "--json")
    assert ran.status == 0
    assert [tuple(each.values()) for each in ran.json] == [
        ("yard.core.contacts", 3),
        (ORDERS, 2),
        (PEOPLE, 3),
        (SITES, 1500),
        (ODD, 1),
    ]
    assert not (tmp_path / "lakevet.db").exists()


def test_awkward_names_run_in_every_place(cli, catalog):
    template = (
        "SELECT '{table_name}' AS a, \"{full_table_name}\" AS `{table_name}`, -- {table_name}\n"
        "{stack_all_columns_as_string} AS (c, v) FROM {table_catalog}.{table_schema}.{table_name}"
    )
    same = {"table": ODD, "a": "o'b`r\\x", "o'b`r\\x": ODD}
    assert cli("sql", "yard.odd.*", template, "--json").json == [
        same | {"c": "a'b`c", "v": "one"},
        same | {"c": "n.m", "v": "7"},
    ]


@pytest.mark.parametrize(
    ("options", "tables"),
    [
        (["--having-columns", "EMAIL"], ["yard.core.contacts", PEOPLE]),
        (["--having-columns", "email, *_id"], [PEOPLE]),
        (["--having-columns", "*_id", "--having-columns", "note"], [ORDERS]),
        (["--having-tag", "domain"], [PEOPLE]),
        (["--having-tag", "domain=crm"], [PEOPLE]),
        (["--having-tag", "domain=other"], []),
        (["--having-tag", "domain="], []),
        (["--having-columns", "i?"], []),
        (["--having-columns", ""], []),
    ],
)
def test_selecting(cli, yard, options, tables):
    ran = cli("sql", "yard.*.*", COUNT, "--json", "--local", yard, *options)
    assert ([each["table"] for each in ran.json], ran.status) == (tables, 0 if tables else 2)


def test_a_failing_table_is_reported_and_the_rest_go_on(cli, catalog):
    ran = cli("sql", "yard.core.*", "SELECT max(site_id) AS m FROM {full_table_name}", "--json")
    assert (ran.status, ran.json) == (1, [{"table": PEOPLE, "m": 2}])
    assert all(name in ran.err for name in (ORDERS, SITES, "UNRESOLVED_COLUMN"))


def test_a_table_with_nothing_to_stack_is_skipped(cli, catalog):
    ran = cli("sql", SITES, "SELECT {stack_string_columns} AS (c, v) FROM {full_table_name}")
    assert (ran.status, ran.out, ran.err) == (
        0,
        "",
        f"Skipped, with no column to stack: {SITES}.\n",
    )


def test_a_cut_result_says_so(cli, catalog):
    ran = cli(
        "sql", "yard.core.*e*s", "SELECT id FROM {full_table_name}", "--max-rows", 2, "--json"
    )
    assert (ran.status, len(ran.json)) == (1, 4)
    assert f"{SITES}. Only the first 2 rows" in ran.err
    assert ORDERS not in ran.err


def test_results_are_matched_by_name():
    one = TableResult("a", ["x", "table", "x"], [(1, 2, 3)])
    two = TableResult("b", ["y", "X"], [(4, 5)])
    assert union([one, two]) == (
        ["table", "x", "table_2", "x_2", "y"],
        [("a", 1, 2, 3, None), ("b", 5, None, None, 4)],
    )
    with pytest.raises(LakevetError, match="--json"):
        union([one, two], most=1)


def test_text_stays_text_in_every_format(cli, catalog):
    template = r"SELECT '=1+1' AS `@a`, '\t-2' AS b, -3 AS c, 'x\u001B[2J\n' AS d, NULL AS e"
    assert list(csv.reader(io.StringIO(cli("sql", SITES, template, "--format", "csv").out))) == [
        ["table", "'@a", "b", "c", "d", "e"],
        [SITES, "'=1+1", "'\t-2", "-3", "x\x1b[2J\n", ""],
    ]
    assert cli("sql", SITES, template).out.split()[-5:] == ["=1+1", "␉-2", "-3", "x␛[2J↵", "NULL"]
    unusual = "SELECT cast('NaN' AS double) AS a, unhex('00ff') AS b, 1.50 AS c"
    assert cli("sql", SITES, unusual, "--json").json == [
        {"table": SITES, "a": "nan", "b": "00ff", "c": "1.50"}
    ]


def test_tables_run_at_the_same_time(cli, server):
    everyone = threading.Barrier(4, timeout=10)
    server.inject(Call(before=everyone.wait), "count(*)", times=4)
    assert cli("sql", "yard.core.*", COUNT).status == 0
    assert not everyone.broken


def test_reads_wait_for_a_slow_reader_and_end_with_it(remote, server, monkeypatch):
    monkeypatch.setattr(backlog, "MAX_WAITING_ROWS", 1)
    job = Sweep(COUNT)
    job.select(remote, Selection("yard.core.*"))
    outcomes = run_reads(remote.warehouse(), job, 1)
    for taken in (1, 2):
        next(outcomes)
        time.sleep(0.1)
        assert sum("count(*)" in sql for sql in server.statements) == taken
    outcomes.close()
    assert len(list(run_reads(remote.warehouse(), job, 2))) == 4


def test_cancelling_abandons_the_reads(remote, server):
    def stop_once_sent(label, done, total):
        if any("count(*)" in sql for sql in server.statements):
            raise Cancelled

    job = Sweep(COUNT)
    job.select(remote, Selection("yard.core.*"))
    server.inject(HANG, "count(*)", times=None)
    with pytest.raises(Cancelled):
        list(run_reads(remote.warehouse(), job, 1, stop_once_sent))
    assert server.cancelled.wait(10)


def test_explain_only_prints(cli, server, tmp_path):
    ran = cli(*DELETE, "--explain", "--write", "--yes")
    assert (ran.status, ran.out) == (0, "DELETE FROM `yard`.`core`.`orders` WHERE id = 2;\n")
    assert all("information_schema" in sql for sql in server.statements)
    assert not (tmp_path / "lakevet.db").exists()


@pytest.mark.parametrize(
    ("options", "typed"), [(["--yes"], "1"), (["--write"], None), (["--write"], "y")]
)
def test_a_write_needs_the_option_and_the_number(cli, catalog, typing, tmp_path, options, typed):
    if typed:
        typing(typed)
    assert cli(*DELETE, *options).status == 2
    assert orders_left(catalog) == 2
    assert not (tmp_path / "lakevet.db").exists()


def test_a_write_is_shown_run_and_logged_and_cannot_be_rolled_back(cli, bench, catalog, typing):
    typing("1")
    ran = cli(*DELETE, "--write", "--json")
    assert (ran.status, ran.json) == (0, [{"table": ORDERS, "num_affected_rows": 1}])
    assert ran.err.startswith("DELETE FROM `yard`.`core`.`orders` WHERE id = 2;\n")
    [run] = list_runs(bench.review)
    [sent] = all_statements(bench.review, run.id)
    assert (run.kind, run.succeeded, sent.target, sent.inverse) == ("sql", True, ORDERS, None)
    assert cli("rollback", run.id, "--yes").status == 2
    assert orders_left(catalog) == 1


def test_a_tables_statements_stop_at_the_first_failure(cli, server):
    template = "OPTIMIZE {full_table_name}; DELETE FROM {full_table_name}; VACUUM {full_table_name}"
    server.inject(DROP_REPLY, "DELETE FROM `yard`.`core`.`orders`")
    ran = cli("sql", "yard.core.*e*s", template, "--write", "--yes")
    assert ran.status == 1
    assert "It may have run." in ran.err
    assert [sql.split()[0] for sql in server.writes if "orders" in sql] == ["OPTIMIZE", "DELETE"]
    assert sum("sites" in sql for sql in server.writes) == 3


def test_a_lost_sign_in_ends_the_run_as_partly_done(cli, server):
    server.inject(Http(401), "OPTIMIZE", skip=1, times=None)
    ran = cli("sql", "yard.core.*", "OPTIMIZE {full_table_name}", "--write", "--yes", "--jobs", 1)
    assert (ran.status, len(server.writes)) == (1, 2)
    assert f"{PEOPLE}, {SITES}. The statement was not sent" in ran.err
