import shutil

import pytest

from lakevet.core.warehouse.local import LocalWarehouse
from lakevet.core.workbench import Workbench
from support.build import local_catalog
from support.loopback import Loopback

TABLES = [
    """CREATE TABLE people (id INTEGER NOT NULL, Email VARCHAR, name VARCHAR, site_id INTEGER);
    INSERT INTO people VALUES
        (1, 'ana@example.org', 'Ana', 1), (2, 'bo@example.org', '=1+1', 1), (3, NULL, 'Cy', 2)""",
    """CREATE TABLE orders (id INTEGER NOT NULL, person_id INTEGER, note VARCHAR);
    INSERT INTO orders VALUES (1, 1, 'write to ANA@example.org'), (2, 1, 'ana@example.org')""",
    "CREATE TABLE sites (id INTEGER NOT NULL); INSERT INTO sites SELECT * FROM range(1500)",
    "CREATE VIEW contacts AS SELECT id, Email FROM people",
    """CREATE SCHEMA odd; CREATE TABLE odd."o'b`r\\x" ("a'b`c" VARCHAR, "n.m" INTEGER);
    INSERT INTO odd."o'b`r\\x" VALUES ('one', 7)""",
]
METADATA = [
    "COMMENT ON TABLE yard.core.people IS 'Everyone'",
    "COMMENT ON COLUMN yard.core.people.name IS 'Given name'",
    "ALTER TABLE yard.core.people SET TAGS ('domain' = 'crm')",
    "ALTER TABLE yard.core.people ALTER COLUMN Email SET TAGS ('data_subclassification' = 'pii')",
    "ALTER TABLE yard.core.people ADD CONSTRAINT people_pk PRIMARY KEY (id)",
    "ALTER TABLE yard.core.orders ADD CONSTRAINT orders_fk FOREIGN KEY (person_id)"
    " REFERENCES yard.core.people (id)",
]


@pytest.fixture(scope="session")
def pristine(tmp_path_factory):
    path = local_catalog(tmp_path_factory.mktemp("estate") / "yard.duckdb", *TABLES)
    with LocalWarehouse(path) as warehouse:
        for statement in METADATA:
            warehouse.execute(statement)
    return path


@pytest.fixture
def yard(pristine, tmp_path):
    return shutil.copy(pristine, tmp_path / "yard.duckdb")


@pytest.fixture
def server(yard, monkeypatch):
    """The catalog behind the real connector, which every command and workbench now uses."""
    with Loopback(yard) as server:
        server.export(monkeypatch)
        yield server


@pytest.fixture(params=["local", "databricks"])
def catalog(request, yard, monkeypatch):
    """Each warehouse in turn. Gives a way to change the catalog behind lakevet's back."""
    if request.param == "databricks":
        yield request.getfixturevalue("server").warehouse
    else:
        monkeypatch.setenv("LAKEVET_LOCAL", str(yard))
        with LocalWarehouse(yard) as warehouse:
            yield warehouse


@pytest.fixture
def bench(catalog):
    with Workbench(create=True) as bench:
        yield bench


@pytest.fixture
def remote(server):
    """A workbench on the connector alone, for tests that watch statements or inject faults."""
    with Workbench(create=True) as bench:
        yield bench
