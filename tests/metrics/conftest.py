import shutil

import pytest

from lakevet.core.warehouse.local.warehouse import LocalWarehouse
from support import build
from support.metrics import CHAIN, VIEW, metric


@pytest.fixture(scope="session")
def chain_file(tmp_path_factory):
    return build.local_catalog(tmp_path_factory.mktemp("chain") / "chain.duckdb", CHAIN)


@pytest.fixture
def chain(chain_file, tmp_path, monkeypatch):
    path = shutil.copy(chain_file, tmp_path)
    monkeypatch.setenv("LAKEVET_LOCAL", str(path))
    with LocalWarehouse(path) as warehouse:
        yield warehouse


@pytest.fixture
def propose(chain, review, cli):
    """Adds a definition to the review, and gives its row as `list` shows it."""

    def add(definition, name=VIEW):
        build.add(review, metric(definition, name))
        assert cli("refresh").status == 0
        return max(cli("list", "kind:metric", "--json").json, key=lambda row: row["id"])

    return add
