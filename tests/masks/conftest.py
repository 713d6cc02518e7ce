import shutil
from pathlib import Path

import pytest

from lakevet.core.warehouse.local import LocalWarehouse
from support import build
from support.loopback import Loopback

YARD = """
CREATE TABLE staff (id INTEGER, reach VARCHAR, nick VARCHAR, born DATE, "a,b" VARCHAR);
INSERT INTO staff SELECT n, 'u' || n || '@example.org', 'x', '1990-01-01', 'EU' FROM range(30) t(n);
CREATE VIEW roster AS SELECT reach FROM staff;
"""
PII = "SET TAGS ('data_classification' = 'protected', 'data_subclassification' = 'pii')"
SETUP = [
    "CREATE FUNCTION yard.core.stars(v STRING) RETURNS STRING RETURN '***'",
    "CREATE FUNCTION yard.core.at_only(v STRING) RETURNS STRING RETURN '@'",
    "CREATE FUNCTION yard.core.no_day(v DATE) RETURNS DATE RETURN NULL",
    "CREATE FUNCTION yard.core.by(v STRING, a STRING, b STRING, c INT) RETURNS STRING RETURN v",
    *(f"ALTER TABLE yard.core.staff ALTER COLUMN {c} {PII}" for c in ("reach", "nick", "born")),
    f"ALTER TABLE yard.core.roster ALTER COLUMN reach {PII}",
]


@pytest.fixture(scope="package")
def built(tmp_path_factory):
    path = build.local_catalog(tmp_path_factory.mktemp("masks") / "yard.duckdb", YARD)
    with LocalWarehouse(path) as warehouse:
        for statement in SETUP:
            warehouse.execute(statement)
    return path


@pytest.fixture
def setting(tmp_path):
    def write(masks="{pii: [yard.core.stars, yard.core.no_day]}"):
        Path("lakevet.yaml").write_text(f"masks: {masks}")

    write()
    return write


@pytest.fixture
def local(built, tmp_path, monkeypatch, setting):
    path = shutil.copy(built, tmp_path)
    monkeypatch.setenv("LAKEVET_LOCAL", path)
    with LocalWarehouse(path) as warehouse:
        yield warehouse


@pytest.fixture
def server(built, tmp_path, monkeypatch, setting):
    with Loopback(shutil.copy(built, tmp_path)) as server:
        server.export(monkeypatch)
        yield server


@pytest.fixture
def remote(server):
    with server.connect() as warehouse:
        yield warehouse
