import json
import os
import socket
import subprocess
import sys
import webbrowser
from pathlib import Path

import pytest
from msgspec.structs import replace

from lakevet.core.errors import Cancelled, LakevetError
from lakevet.core.warehouse import volumes
from lakevet.core.warehouse.address import Address, Description, WarehouseInfo, WarehouseOptions
from lakevet.core.warehouse.base import Unavailable
from lakevet.core.warehouse.connect import connect, describe, list_warehouses, locate, peek
from lakevet.core.warehouse.databricks.warehouse import DatabricksWarehouse
from support.loopback.rest import CLIENT_ID, CLIENT_SECRET, WAREHOUSE_ID
from support.loopback.server import QUICK

VOLUME = "/Volumes/c/s/v"


@pytest.fixture(autouse=True)
def no_browser(monkeypatch):
    for name in ("open", "open_new"):
        monkeypatch.setattr(webbrowser, name, lambda url: pytest.fail("A browser was opened."))


def chip(**options):
    address = locate(WarehouseOptions(**options), None)
    with connect(address) as warehouse:
        return describe(address, warehouse)


def write_profile(server, **settings):
    lines = (f"{name} = {value}\n" for name, value in {"host": server.host, **settings}.items())
    Path(os.environ["DATABRICKS_CONFIG_FILE"]).write_text(f"[prod]\n{''.join(lines)}")


def test_a_token_from_the_environment(server, monkeypatch):
    monkeypatch.setenv("DATABRICKS_TOKEN", f"{server.token}\n")
    found = chip()
    [(user,)] = server.warehouse.query("SELECT current_user()").rows
    assert (found.identity, found.warehouse, found.state) == (user, "Loopback", "running")
    assert found.workspace == server.host.removeprefix("https://")


@pytest.mark.parametrize(
    "credentials",
    [{"token": "loopback-token"}, {"client_id": CLIENT_ID, "client_secret": CLIENT_SECRET}],
)
def test_a_profile_outranks_the_environments_token(server, monkeypatch, credentials):
    monkeypatch.setenv("DATABRICKS_TOKEN", "for-another-workspace")
    write_profile(server, **credentials)
    assert chip(profile="prod").warehouse == "Loopback"


def test_a_cli_login_is_used_rather_than_another_hosts_token(server, monkeypatch, tmp_path):
    token = {"access_token": server.token, "token_type": "Bearer", "expiry": "2999-01-01T00:00:00Z"}
    cli = tmp_path / "databricks"
    cli.write_text(f"#!/bin/sh\necho '{json.dumps(token)}'\n")
    cli.chmod(0o700)
    monkeypatch.setenv("DATABRICKS_HOST", "https://127.0.0.1")
    monkeypatch.setenv("DATABRICKS_TOKEN", "for-another-workspace")
    write_profile(server, databricks_cli_path=cli)
    assert chip(profile="prod").warehouse == "Loopback"


@pytest.mark.parametrize("status", [404, 501])
def test_thrift_alone_is_enough(server, monkeypatch, status):
    server.rest_status = status
    assert chip().warehouse == WAREHOUSE_ID
    monkeypatch.delenv("DATABRICKS_WAREHOUSE_ID")
    monkeypatch.setenv("DATABRICKS_HTTP_PATH", f"/sql/1.0/warehouses/{WAREHOUSE_ID}")
    assert chip().warehouse == WAREHOUSE_ID
    assert volumes.allowed_tag_values(server.address, "team") is None
    with pytest.raises(Unavailable, match="no warehouse 'other'"):
        chip(warehouse="other")


def test_a_warehouse_is_chosen_by_name_or_as_the_only_one(server, monkeypatch):
    monkeypatch.delenv("DATABRICKS_WAREHOUSE_ID")
    assert chip().warehouse == "Loopback"
    server.other_warehouses = [{"id": "ff", "name": "Big", "state": "STOPPED"}]
    assert list_warehouses(server.address)[0] == WarehouseInfo("ff", "Big", "stopped")
    assert chip(warehouse="loopBACK").warehouse == "Loopback"
    with pytest.raises(Unavailable, match=r"No warehouse is chosen.*Big \(ff\), Loopback"):
        chip()
    with pytest.raises(Unavailable, match="no warehouse 'small'"):
        chip(warehouse="small")


@pytest.mark.parametrize(("state", "rest_status"), [("STOPPED", None), ("STARTING", 404)])
def test_a_stopped_warehouse_starts_with_progress(server, state, rest_status):
    server.state, server.rest_status, server.looks_until_started = state, rest_status, 8
    labels = []
    with DatabricksWarehouse(server.address, lambda label, *_: labels.append(label), QUICK):
        assert server.state == "RUNNING"
    assert any(label.startswith("Starting the warehouse") for label in labels)


def test_the_wait_for_a_start_is_bounded(server):
    server.state, server.looks_until_started = "STOPPED", 10**9
    with pytest.raises(Unavailable, match="did not start"):
        server.connect(QUICK._replace(start=0.1))


@pytest.mark.parametrize("rest_status", [None, 404])
def test_a_wrong_token_is_named_and_not_shown(server, monkeypatch, rest_status):
    server.rest_status = rest_status
    for token in ("dapi-wrong", "dapi-wrong\nline"):
        monkeypatch.setenv("DATABRICKS_TOKEN", token)
        with pytest.raises(Unavailable, match="token") as caught:
            chip()
        assert "dapi-wrong" not in str(caught.value)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"client_id": CLIENT_ID, "client_secret": "wrong-secret"}, "Cannot sign in"),
        ({"auth_type": "external-browser"}, "opens no browser"),
        ({"auth_type": "pat"}, "no token, client secret or CLI login"),
    ],
)
def test_a_sign_in_that_cannot_work_says_so(server, monkeypatch, settings, message):
    monkeypatch.delenv("DATABRICKS_TOKEN")
    write_profile(server, **settings)
    with pytest.raises(Unavailable, match=message) as caught:
        chip(profile="prod")
    assert "databricks auth login --profile prod" in str(caught.value)
    assert "wrong-secret" not in str(caught.value)


@pytest.mark.parametrize("listening", [False, True])
def test_a_dead_or_silent_port_is_named(server, listening):
    with socket.socket() as port:
        port.bind(("127.0.0.1", 0))
        if listening:
            port.listen()
        label = f"127.0.0.1:{port.getsockname()[1]}"
        address = replace(server.address, host=f"https://{label}")
        with pytest.raises(Unavailable, match=f"Cannot reach {label}"):
            DatabricksWarehouse(address, timing=QUICK._replace(reach=0.3))


def test_an_untrusted_certificate_is_refused(server, monkeypatch):
    monkeypatch.delenv("SSL_CERT_FILE")
    with pytest.raises(Unavailable, match="not trusted"):
        chip()


def test_connecting_and_failing_print_nothing(server):
    script = (
        "from lakevet.core.warehouse.address import WarehouseOptions\n"
        "from lakevet.core.warehouse.connect import connect, locate\n"
        "print(connect(locate(WarehouseOptions(), None)).query('SELECT 1').rows)"
    )
    server.rest_status = 404
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (ran.stdout, ran.stderr) == ("[(1,)]\n", "")


def test_volumes_are_listed_and_downloaded(server, tmp_path):
    names = [f"{VOLUME}/a #1.tsv", f"{VOLUME}/runs/day/b.tsv"]
    server.files = dict.fromkeys(names, b"x" * 3_000_000)
    assert volumes.list_volume(server.address, f"{VOLUME}/") == names
    assert volumes.list_volume(server.address, names[0]) == names[:1]
    steps, target = [], tmp_path / "a.tsv"
    volumes.download(server.address, names[0], target, lambda _, *step: steps.append(step))
    assert (target.read_bytes(), steps[-1]) == (server.files[names[0]], (3_000_000, 3_000_000))
    with pytest.raises(LakevetError, match=f"{VOLUME}/gone.*not there"):
        volumes.list_volume(server.address, f"{VOLUME}/gone")


def test_a_cancelled_download_leaves_no_file(server, tmp_path):
    def stop(*step):
        raise Cancelled

    server.files = {f"{VOLUME}/a": b"x"}
    with pytest.raises(Cancelled):
        volumes.download(server.address, f"{VOLUME}/a", tmp_path / "a", stop)
    assert not (tmp_path / "a").exists()


def test_governed_tags_and_the_sign_in_are_offered(server):
    server.tag_policies = {"cost centre": ["a", "b"], "free": []}
    values = [
        volumes.allowed_tag_values(server.address, key) for key in ("cost centre", "free", "x")
    ]
    assert values == [["a", "b"], [], None]
    config = volumes.workspace_config(server.address)
    assert config.host == server.host
    assert config.authenticate() == {"Authorization": f"Bearer {server.token}"}


def test_a_local_catalog_has_one_warehouse_and_no_volumes(yard_file):
    address = Address(local=str(yard_file))
    assert chip(local=str(yard_file)).warehouse == list_warehouses(address)[0].name == "yard"
    with pytest.raises(LakevetError, match="needs a Databricks workspace"):
        volumes.list_volume(address, VOLUME)


def test_a_peek_names_the_user_and_starts_nothing(server):
    server.state = "STOPPED"
    [(user,)] = server.warehouse.query("SELECT current_user()").rows
    label = server.address.label
    assert peek(server.address) == Description(label, user, "Loopback", "stopped")
    assert (server.state, server.statements) == ("STOPPED", [])
    server.rest_status = 404
    assert peek(server.address) == Description(label, None, WAREHOUSE_ID, None)
