"""Real Spark runs the SQL of `check`, and must count as the local warehouse does."""

from lakevet.core.check.data import check_rows
from lakevet.core.warehouse.base import Result
from lakevet.core.warehouse.local import LocalWarehouse
from support import build
from support.claims import BOOKINGS, CONFIRMED, FAIR, FALSE, SCHEMA, tables


def timed(numbers):
    stays = f"""SELECT TIMESTAMP '2020-05-01 23:30:00' AS starts_at,
        CASE WHEN n > 0 THEN TIMESTAMP '2020-05-02 01:30:00' END AS ends_at,
        TIMESTAMP '2020-05-01 22:45:00' AS opens_at FROM {numbers(10)}"""
    return {"bookings": stays}


GAPS = [
    ("ends_at", "Always two hours after starts_at."),
    ("ends_at", "Always three hours after starts_at."),
    ("opens_at", "Exactly 45 minutes before starts_at."),
    ("opens_at", "Exactly 30 minutes before starts_at."),
]


def test_spark_gives_the_same_counts(spark, review, tmp_path, monkeypatch):
    _, sent = on_both(spark, review, tmp_path, monkeypatch, tables, FALSE + CONFIRMED + FAIR)
    assert len(sent) == 2


def test_spark_measures_gaps_in_hours_and_minutes(spark, review, tmp_path, monkeypatch):
    results, [sql] = on_both(spark, review, tmp_path, monkeypatch, timed, GAPS)
    assert "timestampdiff(SECOND" in sql
    passed = {each["value"]: each["passed"] for each in results}
    assert [passed[text] for _, text in GAPS] == [True, False, True, False]


def on_both(spark, review, tmp_path, monkeypatch, tables, cases):
    """The results, which must agree, and the statements that Spark ran."""
    path = build.local_catalog(tmp_path / "yard.duckdb", "CREATE TABLE ns AS FROM range(100) t(n)")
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
    return locally, in_spark
