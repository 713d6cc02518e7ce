import shutil

import pytest

from lakevet.core.targets import assets
from support import build
from support.loopback import Loopback

YARD = """
CREATE TABLE depots (id INTEGER PRIMARY KEY, region VARCHAR, keeper VARCHAR);
INSERT INTO depots VALUES (1, 'north', 'x'), (2, 'south', 'y');
CREATE TABLE loads (id INTEGER, depot INTEGER, grade VARCHAR, tonnes DOUBLE, moved DATE);
INSERT INTO loads SELECT i, 1 + i % 2, 'ab'[1 + i % 2], i, DATE '2024-01-01' + i::INT * 9
FROM range(12) t(i);
"""


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    return build.local_catalog(tmp_path_factory.mktemp("yard") / "yard.duckdb", YARD)


@pytest.fixture
def local(built, tmp_path):
    return shutil.copy(built, tmp_path)


@pytest.fixture
def server(local, monkeypatch):
    monkeypatch.setattr(assets, "RETRY_SECONDS", (0, 0))
    with Loopback(local) as server:
        server.export(monkeypatch)
        yield server


@pytest.fixture
def warehouse(server):
    with server.connect() as warehouse:
        yield warehouse
