"""What a real workspace does that a quiet one does not, through the real connector and SDK."""

import asyncio
import json
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import trustme
from databricks.sdk.environments import ALL_ENVS, Cloud

from lakevet.core.errors import Cancelled
from lakevet.core.parallel import in_parallel
from lakevet.core.progress import is_wait
from lakevet.core.targets.read import read_tables
from lakevet.core.warehouse import volumes
from lakevet.core.warehouse.base import Overdue, Refused, Unavailable, Uncertain
from lakevet.core.warehouse.connect import peek
from lakevet.core.warehouse.databricks.timing import Timing
from lakevet.core.warehouse.databricks.warehouse import DatabricksWarehouse
from lakevet.core.workbench import Workbench
from lakevet.tui.jobs import Job
from support import loopback
from support.loopback import Http, Refuse, Slow
from support.loopback.server import QUICK

BINS = "yard.ops.bins"
WRITE = f"COMMENT ON TABLE {BINS} IS 'New'"
TABLES = "SELECT count(*) FROM system.information_schema.tables"
WAITING = "Waiting out the information_schema throttle"


@pytest.fixture
def source(monkeypatch):
    """A file to import, by commands that do not wait long."""
    monkeypatch.setattr("lakevet.core.warehouse.databricks.workspace.Timing", lambda: QUICK)
    Path("new.sql").write_text(f"{WRITE};")
    return "new.sql"


def test_the_throttle_is_waited_out_for_a_quarter_of_an_hour():
    assert sum(Timing().throttled) == 15 * 60


def test_commands_wait_out_the_throttle_and_say_so(cli, server, source):
    for command in (["import", source], ["refresh"], ["coverage", "yard.*.*"]):
        server.throttle(times=12)
        ran = cli(*command)
        assert (ran.status, ran.err.count(WAITING)) == (0, 1)
    assert (len(cli("list", "--json").json), cli("list", "is:unread", "--json").json) == (1, [])


def test_the_wait_is_on_a_terminals_progress_line(cli, server, source, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True, raising=False)
    monkeypatch.setenv("TERM", "xterm")
    server.throttle(times=19)
    ran = cli("import", source)
    assert (ran.status, WAITING in ran.err, f"{WAITING}…\n" in ran.err) == (0, True, False)


def test_a_throttle_that_stays_ends_the_work_with_the_servers_reason(cli, server, source):
    server.throttle()
    ran = cli("coverage", "yard.*.*")
    assert (ran.status, "too many information schema queries" in ran.err) == (2, True)
    with server.connect() as warehouse, pytest.raises(Unavailable, match="RESOURCE_EXHAUSTED"):
        list(read_tables(warehouse, [BINS]))


def test_an_apply_waits_out_the_throttle(cli, server, source):
    cli("import", source)
    cli("accept", "all", "--allow", "overwrites")
    server.throttle(times=1)
    assert cli("apply", "--yes").status == 0
    assert next(read_tables(server.warehouse, [BINS])).comment == "New"


def test_the_connections_progress_hears_of_a_wait_on_any_thread_and_can_end_it(server):
    def progress(label, done, total):
        if is_wait(label):
            raise Cancelled

    server.throttle()
    with DatabricksWarehouse(server.address, progress) as warehouse, ThreadPoolExecutor() as pool:
        assert isinstance(pool.submit(warehouse.query, TABLES).exception(20), Cancelled)
    assert server.statements == [TABLES]


def test_the_job_line_shows_the_wait_of_a_later_job(server, review):
    def read(progress):
        work = bench.warehouse().query
        return list(in_parallel(work, [TABLES] * 2, 2, "Counting", progress, bench.cancel_reads))

    async def watch():
        first = Job(review, "Connecting", bench.warehouse)
        await first.result
        first.cancel()
        server.throttle()
        job = Job(review, "Reading", read)
        async with asyncio.timeout(20):
            while WAITING not in job.describe():
                assert not job.result.done()
                await asyncio.sleep(0.01)
        for _ in range(30):
            await asyncio.sleep(0.01)
            assert job.describe().startswith(WAITING)
        job.cancel()
        with pytest.raises(Cancelled):
            await job.result

    with Workbench() as bench:
        asyncio.run(watch())


def test_a_read_with_a_limit_backs_off_within_it(server):
    with server.connect(QUICK._replace(throttled=(0.01, 0.01, 600))) as warehouse:
        server.throttle(times=2)
        assert warehouse.query_within(20, TABLES).rows
        server.throttle()
        with pytest.raises(Overdue, match="RESOURCE_EXHAUSTED"):
            warehouse.query_within(1, TABLES)


def test_a_quota_is_no_throttle(server, remote):
    server.inject(Refuse("RESOURCE_EXHAUSTED: The quota of 1000 tags is used up."))
    with pytest.raises(Refused, match="quota"):
        remote.execute(WRITE)


def test_a_slow_information_schema_is_asked_once(server, remote):
    server.slow_down(0.3, times=1)
    assert remote.query(TABLES).rows == server.warehouse.query(TABLES).rows
    assert server.statements == [TABLES]


def test_the_workspace_id_is_on_every_request(cli, server, source, monkeypatch):
    server.workspace_id = "4021"
    assert "Unable to load the workspace" in cli("doctor").err
    monkeypatch.setenv("DATABRICKS_HOST", f"{server.host}/?o=4021")
    server.requests.clear()
    server.files, server.tag_policies = {"/Volumes/c/s/v/a.sql": WRITE.encode()}, {"a/b": []}
    assert cli("import", "/Volumes/c/s/v/a.sql").status == 0
    cli("accept", "all", "--allow", "overwrites")
    monkeypatch.setenv("DATABRICKS_HOST", server.host)
    assert cli("apply", "--yes").status == 0
    with Workbench() as bench:
        assert peek(bench.address).identity
        assert volumes.allowed_tag_values(bench.address, "a/b") == []
    signed = [each.headers for each in server.requests if "authorization" in each.headers]
    assert {headers.get("x-databricks-workspace-id") for headers in signed} == {"4021"}
    assert "/?o=4021" in cli("status").out
    monkeypatch.setenv("DATABRICKS_HOST", f"{server.host}/?o=4022")
    assert "?o=4021, not " in cli("refresh").err


def test_a_session_that_ends_under_a_running_write_leaves_it_in_doubt(server, remote):
    server.inject(Slow(60))
    reason = {"x-thriftserver-error-message": "BAD_REQUEST: Invalid SessionHandle"}
    server.poll_faults = [Http(400, reason)]
    with pytest.raises(Uncertain):
        remote.execute(WRITE)
    assert server.statements == [WRITE]


@pytest.mark.parametrize("plain", [False, True])
def test_a_failed_poll_is_repeated_and_the_statement_is_not(server, remote, plain):
    server.plain = plain
    faults = [Http(503), loopback.DROP_REQUEST, Http(429), Http(502)]
    server.inject(Slow(0.2), times=2)
    server.poll_faults = list(faults)
    assert remote.query("SELECT 'x'").rows == [("x",)]
    server.poll_faults += faults
    remote.execute(WRITE)
    assert (server.statements, server.poll_faults) == (["SELECT 'x'", WRITE], [])


def test_after_a_failed_poll_a_refusal_and_a_time_limit_still_count(server, remote):
    server.plain, server.poll_faults = True, [Http(503)]
    with pytest.raises(Refused, match="NOT_FOUND"):
        remote.query("SELECT * FROM yard.ops.gone")
    server.inject(loopback.HANG)
    server.poll_faults = [Http(503)]
    with remote.reserve(0.3) as send, pytest.raises(Overdue):
        send(WRITE)
    assert server.cancelled.wait(20)
    server.inject(loopback.HANG)
    server.poll_faults = [Http(503)] * 99
    with pytest.raises(Uncertain, match="503"):
        remote.execute(WRITE)


@pytest.mark.parametrize("beside_another", [False, True])
def test_requests_ca_bundle_is_enough(cli, server, source, monkeypatch, beside_another):
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", os.environ["SSL_CERT_FILE"])
    monkeypatch.delenv("SSL_CERT_FILE")
    if beside_another:
        trustme.CA().cert_pem.write_to_path("other.pem")
        monkeypatch.setenv("SSL_CERT_FILE", "other.pem")
    assert (cli("import", source).status, cli("warehouses").status) == (0, 0)
    assert server.reads


def test_azures_headers_are_sent_and_renewed(server, monkeypatch, tmp_path):
    resource = "/subscriptions/s/resourceGroups/g/providers/Microsoft.Databricks/workspaces/w"
    token = {"accessToken": server.token, "tokenType": "Bearer", "expiresOn": "2999-01-01 00:00:00"}
    (tmp_path / "az").write_text(f"#!/bin/sh\necho '{json.dumps(token)}'\n")
    (tmp_path / "az").chmod(0o700)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    monkeypatch.delenv("DATABRICKS_TOKEN")
    monkeypatch.setenv("DATABRICKS_AUTH_TYPE", "azure-cli")
    monkeypatch.setenv("DATABRICKS_AZURE_RESOURCE_ID", resource)
    monkeypatch.setenv("ARM_TENANT_ID", "tenant")
    # The SDK tells the cloud by the host's name, which here is 127.0.0.1.
    azure = next(each for each in ALL_ENVS if each.cloud is Cloud.AZURE)
    monkeypatch.setattr("databricks.sdk.config.get_environment_for_hostname", lambda host: azure)
    management = "x-databricks-azure-sp-management-token"
    server.required_headers = {
        "x-databricks-azure-workspace-resource-id": resource,
        management: server.token,
    }
    with server.connect() as warehouse:
        assert warehouse.query("SELECT 1").rows == [(1,)]
        server.required_headers[management] = "renewed"
        monkeypatch.setattr(
            "databricks.sdk.azure.add_sp_management_token",
            lambda source, headers: headers.update({management: "renewed"}),
        )
        warehouse.execute(WRITE)
    assert server.writes == [WRITE]


@pytest.mark.parametrize("named", [True, False])
def test_a_blocked_address_gets_the_servers_reason(cli, server, source, monkeypatch, named):
    server.blocked = f"Source IP address 127.0.0.1 is blocked by the IP ACL, {server.token}"
    if not named:
        monkeypatch.delenv("DATABRICKS_WAREHOUSE_ID")
    for command in ("doctor", "warehouses"):
        said = cli(command).err
        assert "127.0.0.1 is blocked by the IP ACL" in said
        assert not any(wrong in said for wrong in (server.token, "Renew", "--warehouse"))


def test_a_real_time_warehouse_is_named_as_such(cli, server, source, monkeypatch):
    # The connector remembers such a warehouse by its id, so this one has an id of its own.
    monkeypatch.setattr(loopback.rest, "WAREHOUSE_ID", "feedbeef00000001")
    monkeypatch.setenv("DATABRICKS_WAREHOUSE_ID", "feedbeef00000001")
    server.real_time = True
    first, second = cli("doctor").err, cli("doctor").err
    assert "does not support the Thrift protocol" in first
    assert "is Real-Time" in first
    assert second == first
