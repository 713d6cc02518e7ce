import pytest

from lakevet.core.settings.load import config_folder
from lakevet.core.workbench import Workbench
from support.build import local_catalog


@pytest.fixture
def catalog(tmp_path, monkeypatch, isolated):
    config_folder().mkdir(parents=True)
    (config_folder() / "lakevet.yaml").write_text("check_ahead: false")
    path = local_catalog(
        tmp_path / "yard.duckdb",
        "CREATE TABLE bins (id INT, label TEXT, email TEXT, spot STRUCT(lat DOUBLE))",
        "COMMENT ON COLUMN bins.label IS 'Painted on the lid'",
        "INSERT INTO bins VALUES (1, 'north', 'ana@example.org', NULL)",
    )
    monkeypatch.setenv("LAKEVET_LOCAL", str(path))
    return path


@pytest.fixture
def bench(catalog):
    with Workbench(local=catalog, create=True) as bench:
        yield bench
