import pytest

from lakevet.core.warehouse.local import LocalWarehouse
from support.build import local_catalog
from support.model_server import ModelServer


@pytest.fixture
def server(monkeypatch):
    with ModelServer() as server:
        server.export(monkeypatch)
        yield server


@pytest.fixture
def yard(tmp_path, monkeypatch):
    """Builds the catalog `yard` from DuckDB's SQL, and makes it the warehouse."""
    monkeypatch.setenv("LAKEVET_LOCAL", str(tmp_path / "yard.duckdb"))
    return lambda *statements: local_catalog(tmp_path / "yard.duckdb", *statements)


@pytest.fixture
def alter(tmp_path):
    """Runs a Databricks statement on `yard`."""

    def execute(sql):
        with LocalWarehouse(tmp_path / "yard.duckdb") as warehouse:
            warehouse.execute(sql)

    return execute
