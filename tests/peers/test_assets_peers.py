"""Databricks Labs' model of dashboards reads the suggested one, and Spark runs its SQL."""

import pytest
from databricks.labs.lsql.lakeview import Dashboard

from lakevet.core.assets import dashboard, space
from support import build

TABLES = """
CREATE TABLE depots (id INTEGER PRIMARY KEY, region VARCHAR);
INSERT INTO depots VALUES (1, 'north'), (2, 'south');
CREATE TABLE loads (depot INTEGER REFERENCES depots, grade VARCHAR, tonnes DOUBLE, moved DATE);
INSERT INTO loads SELECT 1 + i % 2, 'a', i, DATE '2024-01-01' + i::INT * 9 FROM range(12) t(i);
"""


@pytest.fixture
def suggested(cli, tmp_path):
    local = build.local_catalog(tmp_path / "yard.duckdb", TABLES)
    for what in ("genie", "dashboards"):
        assert cli("suggest", what, "yard.core.*", "--local", local).status == 0
    return {row["kind"]: row["value"] for row in cli("list", "--json").json}


def test_lsql_reads_every_widget_back(suggested):
    value = suggested["dashboard"]
    table = {"chart": "table", "dataset": value["datasets"][0]["name"], "columns": ["load_count"]}
    value["pages"][0]["widgets"].append(table)
    sent = dashboard.serialized(value)
    [page], [read] = sent["pages"], Dashboard.from_dict(sent).as_dict()["pages"]
    assert read["layout"] == page["layout"]
    charts = {item["widget"]["spec"]["widgetType"] for item in read["layout"]}
    assert charts == {"counter", "line", "bar", "table"}


def test_spark_runs_the_examples_joins_and_datasets(suggested, spark):
    spark.sql("SELECT 1 AS id, 'north' AS region").createOrReplaceTempView("depots")
    loads = "SELECT 1 AS depot, 'a' AS grade, 2.0 AS tonnes, DATE'2024-01-02' AS moved"
    spark.sql(loads).createOrReplaceTempView("loads")
    queries = [*space.queries(suggested["genie"]), *dashboard.queries(suggested["dashboard"])]
    assert any("JOIN" in sql.text for sql in queries)
    for sql in queries:
        answer = spark.sql(sql.text.replace("yard.core.", "").replace("`yard`.`core`.", ""))
        assert answer.count() == 1 and set(sql.columns) <= set(answer.columns)
