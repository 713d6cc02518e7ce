"""Spark's own metric views give the answers of lakevet's plain SQL, there and in DuckDB."""

import json
from datetime import date, datetime
from decimal import Decimal

import duckdb
import pytest
from pyspark.errors import PySparkException

from lakevet.core.kinds import KINDS
from lakevet.core.kinds.metric_trial import lowered
from lakevet.core.metric import statements
from lakevet.core.metric.definition import from_yaml
from lakevet.core.warehouse.base import Result
from lakevet.core.warehouse.local import LocalWarehouse
from support import build, tpch
from support.metric_faults import BROKEN, MENDS, UNRESOLVED
from support.metrics import CHAIN, named, takings

CORE = "spark_catalog.core"
# Spark takes no joins, so each becomes a struct that the same expressions can step into.
JOINED = f"""SELECT f.*, struct(f.*) AS source, struct(s.*, struct(c.*) AS town) AS shop
    FROM {CORE}.sales f LEFT JOIN {CORE}.shops s ON f.shop_id = s.id
    LEFT JOIN {CORE}.cities c ON s.city_id = c.id"""


@pytest.fixture(scope="module")
def local(spark_session, tmp_path_factory):
    """Both engines hold the same rows under the same names."""
    folder = tmp_path_factory.mktemp("both")
    path = build.local_catalog(folder / "spark_catalog.duckdb", CHAIN, tpch.TABLE)
    spark_session.sql("CREATE SCHEMA core")
    with duckdb.connect(path) as db:
        for table in ("sales", "shops", "cities", "wide"):
            db.execute(f"COPY core.{table} TO '{folder / table}.parquet'")
            spark_session.read.parquet(f"{folder / table}.parquet").write.saveAsTable(
                f"core.{table}"
            )
    with LocalWarehouse(path) as warehouse:
        yield warehouse
    spark_session.sql("DROP SCHEMA core CASCADE")


def comparable(rows):
    def cell(value):
        if isinstance(value, date | datetime):
            return str(value)[:10]
        return round(float(value), 3) if isinstance(value, Decimal | float | int) else value

    return sorted((tuple(map(cell, row)) for row in rows), key=repr)


def in_spark(definition):
    return KINDS["metric"].renamed(
        KINDS["metric"].normalise(definition), lambda name: name.replace("chain.", "spark_catalog.")
    )


def agree(spark, local, name, ours, theirs):
    def query(sql):
        frame = spark.sql(sql)
        return Result(frame.columns, frame.collect())

    view = lowered(ours, query)
    asked = [each.name for each in view.dimensions] + [f"MEASURE({m.name})" for m in view.measures]
    asked = f"SELECT {', '.join(asked)} FROM {CORE}.{name} GROUP BY ALL"
    spark.sql(statements.create(f"{CORE}.{name}", theirs))
    local.execute(statements.create(f"{CORE}.{name}", ours))
    expected = comparable(query(asked).rows)
    assert comparable(query(view.query(view.dimensions, view.measures)).rows) == expected
    assert comparable(local.query(asked).rows) == expected
    return expected


def as_spark_takes_it(definition):
    return {key: value for key, value in definition.items() if key != "joins"} | {
        "version": "0.1",
        "source": JOINED,
    }


def test_tpch_aggregates(spark, local):
    measures = named(**{f"m{n}": expr for n, expr in enumerate(tpch.AGGREGATES)})
    view = {"version": 0.1, "source": f"{CORE}.wide", "dimensions": named(land="nation")}
    view["measures"] = measures
    assert len(agree(spark, local, "tpch", view, view)) == 2


def test_nested_joins_a_filter_and_a_measure_on_others(spark, local):
    ours = in_spark(takings(filter="quantity > 1"))
    theirs = as_spark_takes_it(in_spark(takings(filter="quantity > 1")))
    theirs["measures"][2]["expr"] = "SUM(amount) / COUNT(1)"
    assert len(agree(spark, local, "joined", ours, theirs)) == 4


def test_dollars_stay_text(spark, local):
    spark.sql("SET x = Open")
    ours = in_spark(takings(measures=named(n="SUM(amount)"), filter="state IN ('${x}', '$$', '$')"))
    theirs = as_spark_takes_it(ours)
    assert agree(spark, local, "dollars", ours, theirs) == [("Oslo", "${x}", 80)]
    [[described]] = spark.sql(f"DESCRIBE TABLE EXTENDED {CORE}.dollars AS JSON").collect()
    assert KINDS["metric"].slots(from_yaml(json.loads(described)["view_text"])) == KINDS[
        "metric"
    ].slots(theirs)


def test_every_mend_runs_and_what_was_mended_does_not(spark, local):
    mends = named(**{f"d{n}": expr for n, expr in enumerate(MENDS.values())})
    ours = in_spark(takings(dimensions=mends, measures=named(n="COUNT(1)")))
    assert len(agree(spark, local, "mended", ours, as_spark_takes_it(ours))) == 5
    for expr in UNRESOLVED | BROKEN:
        with pytest.raises(PySparkException):
            spark.sql(f"SELECT ({expr}) FROM ({JOINED})").collect()
