import shutil

import pytest

from lakevet.core.pipelines import watch
from lakevet.core.warehouse import pipelines
from lakevet.sample_data.demo import PIPELINE
from support import build
from support.loopback import Loopback

SHOP = """
CREATE SCHEMA bronze; CREATE SCHEMA shop;
CREATE TABLE shop.products (product_id BIGINT, sku VARCHAR, unit_price DECIMAL(10, 2));
CREATE TABLE shop.price_list (product_id BIGINT, sku VARCHAR, unit_price DECIMAL(10, 2));
"""


@pytest.fixture
def sample(isolated, tmp_path):
    shutil.copytree(PIPELINE, tmp_path, dirs_exist_ok=True)


@pytest.fixture(scope="session")
def shop(tmp_path_factory):
    return build.local_catalog(tmp_path_factory.mktemp("shop") / "demo.duckdb", SHOP)


@pytest.fixture
def server(shop, sample, tmp_path, monkeypatch):
    monkeypatch.setattr(pipelines, "READS_PER_SECOND", 5_000)
    monkeypatch.setattr(pipelines, "RETRY_SECONDS", (0.01,) * 5)
    monkeypatch.setattr(watch, "POLL_SECONDS", 0.02)
    with Loopback(shutil.copy(shop, tmp_path)) as server:
        server.export(monkeypatch)
        server.warehouse.execute("CREATE VOLUME demo.bronze.landing")
        yield server


@pytest.fixture
def warehouse(server):
    with server.connect() as warehouse:
        yield warehouse
