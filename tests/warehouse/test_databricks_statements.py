import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from decimal import Decimal

import pytest

from lakevet.core.errors import Cancelled
from lakevet.core.sql.text import literal
from lakevet.core.targets.read import read_tables
from lakevet.core.warehouse.base import NotSent, Overdue, Refused, Unavailable, Uncertain
from lakevet.core.warehouse.connect import connect
from support import loopback
from support.loopback import Call, Http, Loopback, LoopbackProcess, Refuse
from support.loopback.server import QUICK

BINS = "yard.ops.bins"
WRITE = f"COMMENT ON TABLE {BINS} IS 'New'"
DOUBTFUL = {
    "reply lost": loopback.DROP_REPLY,
    "request lost": loopback.DROP_REQUEST,
    "cancelled": loopback.CANCELLED,
    "timed out": loopback.TIMED_OUT,
    "429": Http(429),
    "503": Http(503),
    "502": Http(502),
    "timeout as an error": Refuse("Query has been timed out due to inactivity."),
}


def comment(warehouse):
    return next(read_tables(warehouse, [BINS])).comment


def test_text_arrives_exact_and_both_warehouses_read_alike(server, remote):
    text = 'Depot\'s "gold"; D:\\new\\ ${env:HOME} 100%(x)s :name ?\ntwo 😀'
    result = remote.execute(f"COMMENT ON TABLE {BINS} IS {literal(text)}")
    assert len(result.query_id) == 36
    assert comment(remote) == text
    names = [BINS, "yard.ops.gates", "yard.ops.gone"]
    assert list(read_tables(remote, names)) == list(read_tables(server.warehouse, names))


def test_values_and_parameters_keep_their_types(remote):
    values = {"a": "it's", "b": 2**40, "c": 0.5, "d": True, "e": date(2026, 1, 2), "f": None}
    result = remote.query("SELECT :a AS a, :b, :c, :d, :e, :f, 1.50, array(1)", values)
    assert result.columns[0] == "a"
    assert result.rows == [(*values.values(), Decimal("1.50"), "[1]")]


@pytest.mark.parametrize("name", DOUBTFUL)
def test_a_write_in_doubt_is_sent_once(server, remote, name):
    server.inject(DOUBTFUL[name])
    with pytest.raises(Uncertain):
        remote.execute(WRITE)
    assert server.statements == [WRITE]
    assert comment(remote) == ("New" if name == "reply lost" else "Storage bins")


@pytest.mark.usefixtures("remote")  # Imports the SDK, which would use up the short wait.
def test_a_write_that_is_never_answered_is_sent_once(server):
    release = threading.Event()
    server.inject(Call(after=release.wait))
    with server.connect(QUICK._replace(reply=2)) as warehouse, pytest.raises(Uncertain):
        warehouse.execute(WRITE)
    release.set()
    assert server.statements == [WRITE]


def test_a_read_is_retried_within_bounds(server, remote):
    for fault in DOUBTFUL.values():
        server.inject(fault)
        assert remote.query("SELECT 1").rows == [(1,)]
    assert len(server.statements) == 2 * len(DOUBTFUL)
    server.inject(Http(429), times=None)
    with pytest.raises(Uncertain, match="429"):
        remote.query("SELECT 2")
    assert server.statements.count("SELECT 2") == 7


def test_a_refusal_has_its_class_and_query_id(server, remote):
    classes = {
        "[UNRESOLVED_COLUMN.WITH_SUGGESTION] Query column `cancelled` is…": "UNRESOLVED_COLUMN",
        "[RequestId=1a ErrorClass=INVALID_PARAMETER_VALUE.X] No": "INVALID_PARAMETER_VALUE",
        "PERMISSION_DENIED: User does not have APPLY TAG": "PERMISSION_DENIED",
        "Only the owner can do that.": None,
    }
    for message, error_class in classes.items():
        server.inject(Refuse(f"{message}\n\tat org.apache.Spark"))
        with pytest.raises(Refused) as caught:
            remote.query("SELECT 1")
        assert (str(caught.value), caught.value.error_class) == (message, error_class)
        assert caught.value.query_id
    assert len(server.statements) == len(classes)


def test_an_expired_session_is_replaced(server, remote):
    server.expire_sessions()
    assert remote.query("SELECT 1").rows == [(1,)]


def test_an_expired_sign_in_ends_the_work(server, remote):
    server.token = "renewed"
    with pytest.raises(Unavailable, match="expired"):
        remote.execute(WRITE)


@pytest.mark.parametrize("end", [Loopback.stop, lambda server: setattr(server, "state", "STOPPED")])
def test_a_dead_warehouse_ends_the_work(server, remote, end):
    end(server)
    with pytest.raises(Unavailable, match="Loopback does not answer"):
        remote.query("SELECT 1")


def test_statements_run_side_by_side(server, remote):
    together = threading.Barrier(4, timeout=20)
    server.inject(Call(together.wait), times=4)
    with ThreadPoolExecutor(4) as pool:
        rows = list(pool.map(lambda n: remote.query(f"SELECT {n}").rows, range(8)))
    assert (rows, together.broken) == ([[(n,)] for n in range(8)], False)


def test_cancel_stops_reads_on_the_warehouse_and_spares_writes(server, remote):
    arrived, release = threading.Barrier(3, timeout=20), threading.Event()

    def hook(sql):
        arrived.wait()
        return Call(release.wait) if sql == WRITE else loopback.HANG

    server.hook = hook
    with ThreadPoolExecutor() as pool:
        read, write = pool.submit(remote.query, "SELECT 1"), pool.submit(remote.execute, WRITE)
        arrived.wait()
        remote.cancel()
        assert isinstance(read.exception(20), Cancelled)
        release.set()
        assert write.result().query_id
    assert server.cancelled.wait(20)
    server.clear_faults()
    assert comment(remote) == "New"


def test_the_connector_leaves_no_hook_and_no_telemetry(remote):
    assert not sys.excepthook.__module__.startswith("databricks")
    assert [session._connection.telemetry_enabled for session in remote._idle] == [False]


def test_the_server_runs_as_its_own_process(server, yard_file, monkeypatch):
    with LoopbackProcess(yard_file) as process:
        for name, value in process.env.items():
            monkeypatch.setenv(name, value)
        address = type(server.address)(host=process.env["DATABRICKS_HOST"])
        with connect(address) as warehouse:
            warehouse.execute(WRITE)
        assert process.statements == [WRITE]
    assert comment(server.warehouse) == "New"


def test_a_write_on_an_expired_session_goes_once_on_a_new_one(server, remote):
    server.expire_sessions()
    remote.execute(WRITE)
    assert server.statements == [WRITE]


def test_a_reserved_session_that_expired_sends_nothing(server, remote):
    with remote.reserve(20) as send:
        assert comment(remote) == "Storage bins"
        server.expire_sessions()
        for _ in range(2):
            with pytest.raises(NotSent):
                send(WRITE)
    assert not server.writes
    with remote.reserve(20) as send:
        send(WRITE)
    assert (server.writes, comment(remote)) == ([WRITE], "New")


def test_an_overdue_write_is_cancelled_before_the_caller_hears(server):
    server.inject(loopback.HANG)
    with server.connect(QUICK._replace(stop=20)) as warehouse:
        with warehouse.reserve(0.5) as send, pytest.raises(Overdue, match=r"0\.5 s"):
            send(WRITE)
        assert server.cancelled.is_set()
        assert (server.writes, comment(warehouse)) == ([WRITE], "Storage bins")


def test_an_overdue_read_is_cancelled_and_not_repeated(server, remote):
    server.inject(loopback.Slow(60))
    with pytest.raises(Overdue):
        remote.query_within(0.2, "SELECT 1")
    assert server.cancelled.wait(20)
    server.inject(loopback.Slow(0.1))
    assert remote.query_within(20, "SELECT 2").rows == [(2,)]
    assert server.statements == ["SELECT 1", "SELECT 2"]
