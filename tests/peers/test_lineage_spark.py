"""Spark runs the views, and judges the columns that are called copies."""

from support.views import ROWS, judge_copies


def test_a_column_called_a_copy_has_its_sources_values(spark):
    for table, rows in ROWS.items():
        values = ", ".join(map(repr, rows)).replace("None", "NULL")
        spark.sql(f"CREATE TEMPORARY VIEW {table} (k, a, b) AS VALUES {values}")
    assert judge_copies(lambda text: spark.sql(text).collect(), 50) > 30
