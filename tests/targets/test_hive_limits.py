"""Comments that a Hive metastore would refuse are held before any apply."""

from pathlib import Path

import pytest

from lakevet.core.warehouse.local import LocalWarehouse
from support.build import local_catalog

TABLES = ("CREATE TABLE log (id INT, note TEXT)", "CREATE VIEW latest AS SELECT id FROM log")
LONGEST = "Long. " * 42 + "End."


@pytest.mark.parametrize(
    ("catalog", "provider", "invalid"),
    [
        ("hive_metastore", "parquet", {("log", "note"), ("latest", "id")}),
        ("hive_metastore", "delta", {("latest", "id")}),
        ("yard", "parquet", set()),
    ],
)
def test_long_column_comments_and_a_views_columns(
    cli, tmp_path, monkeypatch, catalog, provider, invalid
):
    query = LocalWarehouse.query

    def stored_as(self, *arguments):
        result = query(self, *arguments)
        if result.columns == ["json_metadata"]:
            result.rows[0] = (result.rows[0][0].replace('"delta"', f'"{provider}"'),)
        return result

    monkeypatch.setattr(LocalWarehouse, "query", stored_as)
    Path("notes.sql").write_text(
        f"""COMMENT ON COLUMN {catalog}.core.log.id IS '{LONGEST}';
        COMMENT ON COLUMN {catalog}.core.log.note IS 'A{LONGEST}';
        COMMENT ON TABLE {catalog}.core.log IS 'A{LONGEST}';
        COMMENT ON COLUMN {catalog}.core.latest.id IS 'Counts up from one';
        COMMENT ON TABLE {catalog}.core.latest IS 'What came in today';"""
    )
    cli("import", "notes.sql", "--local", local_catalog(tmp_path / f"{catalog}.duckdb", *TABLES))
    rows = cli("list", "all", "--json").json
    assert len(rows) == 5
    held = [row for row in rows if "invalid" in row["flags"]]
    assert {(row["name"].rpartition(".")[2], row["column"]) for row in held} == invalid
