from pathlib import Path

import pytest

from lakevet.core.warehouse.local import LocalWarehouse
from support import build
from support.loopback import Loopback

CRATES = """CREATE TABLE crates (
    Spot STRUCT(Lat DOUBLE, "a.b" INT, deep STRUCT(x INT)), "spot.lon" DOUBLE,
    parts STRUCT(kg INT)[], seals MAP(STRUCT(no INT), STRUCT(ok BOOL)), label TEXT)"""


@pytest.fixture
def yard_file(tmp_path):
    """A table with nested fields, and a volume of the same name."""
    path = build.local_catalog(tmp_path / "yard.duckdb", CRATES)
    with LocalWarehouse(path) as warehouse:
        warehouse.execute("CREATE VOLUME yard.core.crates")
    return path


@pytest.fixture
def local(yard_file, monkeypatch):
    monkeypatch.setenv("LAKEVET_LOCAL", str(yard_file))
    return yard_file


@pytest.fixture(params=["local", "loopback"])
def outside(request, tmp_path, yard_file, monkeypatch):
    """Points the commands at one of the two warehouses, and gives a colleague's way into it."""

    def connect(*, hive=False):
        path = yard_file.rename(Path("hive_metastore.duckdb").absolute()) if hive else yard_file
        if request.param == "local":
            monkeypatch.setenv("LAKEVET_LOCAL", str(path))
            warehouse = LocalWarehouse(path, linger=0)
            request.addfinalizer(warehouse.close)
            return warehouse
        server = Loopback(path).__enter__()
        request.addfinalizer(server.__exit__)
        server.export(monkeypatch)
        return server.warehouse

    return connect
