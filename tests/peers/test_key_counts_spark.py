"""Real Spark runs the queries that test a key."""

from lakevet.core.warehouse.base import Result
from support.key_counts import assert_keys_are_counted


def test_spark_counts_nulls_duplicates_and_orphans(spark):
    def query(sql):
        frame = spark.sql(sql)
        return Result(frame.columns, [tuple(row) for row in frame.collect()])

    for seed in (0, 4):
        assert_keys_are_counted(seed, "spark_catalog.default", spark.sql, query)
