"""A key's test counts what is in the rows."""

from lakevet.core.warehouse.local.warehouse import LocalWarehouse
from support.build import local_catalog
from support.key_counts import assert_keys_are_counted


def test_nulls_duplicates_and_orphans(tmp_path):
    with LocalWarehouse(local_catalog(tmp_path / "yard.duckdb")) as warehouse:
        for seed in range(5):
            assert_keys_are_counted(seed, "yard.core", warehouse.execute, warehouse.query)
