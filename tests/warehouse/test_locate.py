import os
import subprocess
import sys
from pathlib import Path

import pytest

from lakevet.core.errors import LakevetError
from lakevet.core.warehouse.address import Address, WarehouseOptions
from lakevet.core.warehouse.connect import locate

PROD, DEV = "https://prod.example.com", "https://dev.example.com"
PROFILES = f"[DEFAULT]\nhost = {DEV}\n[prod]\nhost = prod.example.com/\nwarehouse_id = w1\n"


def located(remembered=None, **options):
    return locate(WarehouseOptions(**options), remembered)


def write_profiles(text=PROFILES):
    Path(os.environ["DATABRICKS_CONFIG_FILE"]).write_text(text)


def test_nothing_names_a_warehouse():
    assert located() is None
    with pytest.raises(LakevetError, match="No workspace"):
        located(warehouse="w")


@pytest.mark.parametrize(
    ("pasted", "host"),
    [
        ("Prod.example.com", PROD),
        (f" {PROD}:443/sql/editor?a=1", PROD),
        ("prod.example.com:8443", f"{PROD}:8443"),
        ("https://ana:secret@prod.example.com", PROD),
    ],
)
def test_a_host_is_taken_as_pasted(monkeypatch, pasted, host):
    write_profiles()
    monkeypatch.setenv("DATABRICKS_HOST", pasted)
    monkeypatch.setenv("DATABRICKS_WAREHOUSE_ID", "w")
    assert located() == Address(host=host, warehouse="w")


@pytest.mark.parametrize("host", ["http://prod.example.com", "prod.example.com:port", "https://"])
def test_a_wrong_host_is_a_message(monkeypatch, host):
    monkeypatch.setenv("DATABRICKS_HOST", host)
    with pytest.raises(LakevetError, match="https://"):
        located()


def test_profiles():
    write_profiles()
    prod = Address(host=PROD, profile="prod", warehouse="w1")
    assert (located(), located(profile="prod")) == (Address(host=DEV, profile="DEFAULT"), prod)
    assert located(Address(host=PROD, profile="a-colleagues")) == prod
    with pytest.raises(LakevetError, match=r"no profile 'test'.*DEFAULT, prod"):
        located(profile="test")
    write_profiles(f"[__settings__]\ndefault_profile = prod\n{PROFILES}")
    assert located() == prod


def test_a_broken_profiles_file_is_not_quoted():
    write_profiles("token = dapi123\n")
    with pytest.raises(LakevetError, match="not a valid profiles file") as caught:
        located()
    assert "dapi123" not in str(caught.value)


def test_a_review_keeps_to_its_workspace(monkeypatch, yard_file):
    write_profiles()
    remembered = Address(host=PROD, profile="prod", warehouse="w2")
    monkeypatch.setenv("DATABRICKS_HOST", DEV)
    assert located(remembered) == remembered
    assert located(remembered, warehouse="w3").warehouse == "w3"
    for elsewhere, options in [(remembered, {"profile": "DEFAULT"}), (Address(host=PROD), {})]:
        with pytest.raises(LakevetError, match=r"prod\.example\.com, not dev\.example\.com"):
            located(elsewhere, **options)
    with pytest.raises(LakevetError, match=r"prod\.example\.com, not .*yard\.duckdb"):
        located(remembered, local=str(yard_file))


def test_a_review_keeps_to_its_catalog_and_follows_a_move(monkeypatch, make_file, tmp_path):
    here = Address(local=str(make_file("yard")), relative="yard.duckdb")
    monkeypatch.setenv("DATABRICKS_HOST", DEV)
    assert located(local="yard.duckdb") == located(here) == here
    with pytest.raises(LakevetError, match=r"yard\.duckdb, not .*dock\.duckdb"):
        located(here, local=str(make_file("dock")))
    moved_from = Address(local=str(tmp_path / "old" / "yard.duckdb"))
    assert located(moved_from) == located(moved_from, local="yard.duckdb") == here
    moved_from = Address(local=f"/old/{tmp_path.name}/yard.duckdb")
    assert locate(WarehouseOptions(), moved_from, tmp_path.parent).local == here.local
    tidied_from = Address(local=str(tmp_path / "old" / "yard.duckdb"), relative="old/yard.duckdb")
    assert located(tidied_from) == here


@pytest.mark.parametrize(
    "environment",
    [
        {"HOST": f"{PROD}/explore?o=77#top"},
        {"HOST": "prod.example.com?w=77"},
        {"HOST": PROD, "WORKSPACE_ID": "77"},
        {"HOST": f"{PROD}/?o=77", "HTTP_PATH": "/sql/1.0/warehouses/w?o=77"},
        {"HOST": PROD, "HTTP_PATH": "/sql/1.0/warehouses/w?o=77"},
        {"CONFIG_PROFILE": "east", "WORKSPACE_ID": "88"},
    ],
)
def test_a_workspace_id_is_kept_wherever_it_is_named(monkeypatch, environment):
    write_profiles(f"[east]\nhost = {PROD}\nworkspace_id = 77\n")
    for name, value in environment.items():
        monkeypatch.setenv(f"DATABRICKS_{name}", value)
    assert (located().host, located().label) == (PROD, "prod.example.com/?o=77")
    assert located(Address(host=PROD)).workspace_id == "77"
    with pytest.raises(LakevetError, match=r"\?o=99, not prod.example.com/\?o=77"):
        located(Address(host=PROD, workspace_id="99"))


def test_a_workspace_id_is_never_guessed(monkeypatch):
    write_profiles(f"[east]\nhost = {PROD}/?o=77\n[west]\nhost = {PROD}\nworkspace_id = 88\n")
    assert located(Address(host=PROD, workspace_id="88")).profile == "west"
    assert located(Address(host=PROD, workspace_id="99")).profile is None
    with pytest.raises(LakevetError, match="--profile: east, west"):
        located(Address(host=PROD))
    monkeypatch.setenv("DATABRICKS_HOST", f"{PROD}/?o=77")
    monkeypatch.setenv("DATABRICKS_WORKSPACE_ID", "88")
    with pytest.raises(LakevetError, match="77 and 88 are both named"):
        located()
    monkeypatch.setenv("DATABRICKS_WORKSPACE_ID", "7&x=1")
    with pytest.raises(LakevetError, match="not a workspace id"):
        located()


def test_a_local_file_must_exist_and_name_a_catalog(make_file):
    with pytest.raises(LakevetError, match="no DuckDB file"):
        located(local="none.duckdb")
    with pytest.raises(LakevetError, match="Rename"):
        located(local=str(make_file("yard copy")))


def test_locating_imports_no_driver():
    script = (
        "import sys, lakevet.core.warehouse.connect, lakevet.core.warehouse.volumes\n"
        "import lakevet.core.targets.read, lakevet.core.warehouse.find\n"
        "print({'databricks', 'duckdb', 'requests', 'sqlglot'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
