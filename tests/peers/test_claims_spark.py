"""Real Spark runs the SQL of `check`, and must count as the local warehouse does."""

from lakevet.core.check.data import check_rows
from lakevet.core.warehouse.base import Result
from lakevet.core.warehouse.local import LocalWarehouse
from support import build
from support.claims import BOOKINGS, CONFIRMED, FAIR, FALSE, SCHEMA, tables


def test_spark_gives_the_same_counts(spark, review, tmp_path, monkeypatch):
    path = build.local_catalog(tmp_path / "yard.duckdb", "CREATE TABLE ns AS FROM range(100) t(n)")
    cases = FALSE + CONFIRMED + FAIR
    build.add(review, *(build.comment(column, text, BOOKINGS) for column, text in cases))
    real, in_spark = LocalWarehouse.query, []

    def query(self, sql, parameters=None):
        if " AS seen" not in sql:
            return real(self, sql, parameters)
        in_spark.append(sql.replace("`yard`.`core`.", ""))
        return Result([], [tuple(row) for row in spark.sql(in_spark[-1]).collect()])

    for name, select in tables(lambda size: f"range({size}) AS t(n)").items():
        spark.sql(f"CREATE OR REPLACE TEMPORARY VIEW {name} AS {select}")
    with LocalWarehouse(path) as warehouse:
        for name, select in tables(lambda size: f"{SCHEMA}.ns WHERE n < {size}").items():
            warehouse.execute(f"CREATE TABLE {SCHEMA}.{name} AS {select}")
        locally = [each.as_json() for each in check_rows(review, warehouse)]
        monkeypatch.setattr(LocalWarehouse, "query", query)
        monkeypatch.setattr(LocalWarehouse, "takes_turns", False)  # as in a workspace
        assert [each.as_json() for each in check_rows(review, warehouse)] == locally
    assert len(in_spark) == 2
