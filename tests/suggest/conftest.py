import sqlite3
from contextlib import closing

import pytest

from lakevet.core.warehouse.local import LocalWarehouse
from lakevet.core.workbench import Workbench
from support.build import local_catalog


@pytest.fixture
def catalog(tmp_path, monkeypatch):
    """Builds the catalog `yard` from DuckDB statements, and makes it the default warehouse."""

    def build(*statements):
        path = local_catalog(tmp_path / "yard.duckdb", *statements)
        monkeypatch.setenv("LAKEVET_LOCAL", str(path))
        return path

    return build


@pytest.fixture
def bench_on(catalog):
    opened = []

    def build(*statements):
        catalog(*statements)
        opened.append(Workbench(create=True))
        return opened[-1]

    yield build
    for bench in opened:
        bench.close()


@pytest.fixture
def queries(monkeypatch):
    """Every read of a table's rows that reaches the local warehouse, with its result."""
    sent, real = [], LocalWarehouse.query

    def query(self, sql, parameters=None):
        result = real(self, sql, parameters)
        if "`yard`" in sql:
            sent.append((sql, result.rows))
        return result

    monkeypatch.setattr(LocalWarehouse, "query", query)
    return sent


@pytest.fixture
def review_text(tmp_path):
    """Everything in the default review, as SQL."""

    def dump():
        with closing(sqlite3.connect(tmp_path / "lakevet.db")) as db:
            return "\n".join(db.iterdump())

    return dump
