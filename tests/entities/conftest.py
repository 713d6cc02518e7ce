import shutil

import pytest

from lakevet.core.warehouse.local import LocalWarehouse
from support import build

YARD = """
CREATE TABLE dim_clients (client_id INT, first_name TEXT, zip_code INT, joined DATE, tags TEXT[]);
INSERT INTO dim_clients SELECT n, 'n' || n, 1000 + n % 7, '2020-01-01', [] FROM range(40) t(n);
CREATE TABLE salesorders (order_no INT, buyer INT, order_year INT, order_qty INT, net DOUBLE);
INSERT INTO salesorders SELECT n, n % 40, 2020 + n % 4, n % 9, n / 3 FROM range(90) t(n);
CREATE TABLE lineas_de_pedido (id_pedido INT, id_producto INT, cantidad INT);
CREATE TABLE client_tags (client_id INT, tag_id INT);
CREATE TABLE floodclaims (n INT, lead_time INT, latitude DOUBLE);
CREATE TABLE t17 (c1 INT, c2 TEXT);
CREATE TABLE zz (x TEXT, y TEXT);
COMMENT ON TABLE t17 IS 'One row for each supplier invoice. Customers never see it.';
CREATE VIEW client_copy AS SELECT client_id, first_name, zip_code, joined FROM dim_clients;
CREATE SCHEMA care;
CREATE TABLE care.visits (visit_id INT, patient_id INT, admit_date DATE);
"""


@pytest.fixture(scope="package")
def built(tmp_path_factory):
    return build.local_catalog(tmp_path_factory.mktemp("entities") / "yard.duckdb", YARD)


@pytest.fixture
def local(built, tmp_path, monkeypatch):
    path = shutil.copy(built, tmp_path)
    monkeypatch.setenv("LAKEVET_LOCAL", path)
    with LocalWarehouse(path) as warehouse:
        yield warehouse
