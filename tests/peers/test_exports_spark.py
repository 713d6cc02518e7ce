import json
import runpy
from pathlib import Path

import pytest

from support.exporting import BINS, COMMENTS, fill_yard


@pytest.fixture(autouse=True)
def yard(review):
    fill_yard(review)


def test_spark_parses_create_with_its_comments_and_keys(spark, cli):
    cli("export", "create")
    parser = spark._jsparkSession.sessionState().sqlParser()
    statements = [
        sql for sql in Path("create_tables.sql").read_text("utf-8").split(";\n") if sql.strip()
    ]
    plans = [parser.parsePlan(sql) for sql in statements]
    assert [plan.nodeName() for plan in plans] == [*["CreateTable"] * 3, "AddConstraint"]
    bins = plans[1]
    fields = {field["name"]: field for field in json.loads(bins.tableSchema().json())["fields"]}
    assert {name: fields[name]["metadata"]["comment"] for name in COMMENTS} == COMMENTS
    assert (fields["id"]["nullable"], fields["price"]["type"]) == (False, "decimal(10,2)")
    assert fields["sizes"]["type"]["elementType"]["fields"][0]["name"] == "unit name"
    assert bins.tableSpec().comment().get() == "Storage bins"
    assert (
        bins.tableSpec().constraints().head().getClass().getSimpleName() == "PrimaryKeyConstraint"
    )


def test_spark_builds_a_frame_from_the_pyspark_source(spark, cli):
    cli("export", "pyspark")
    module = runpy.run_path("schemas.py")
    schema = spark.createDataFrame([], module["SCHEMAS"][BINS]).schema
    assert {name: schema[name].metadata["comment"] for name in COMMENTS} == COMMENTS
    assert [schema[name].dataType.simpleString() for name in ("id", "price", "sizes")] == [
        "bigint",
        "decimal(10,2)",
        "array<struct<unit name:string,by_day:map<string,double>>>",
    ]
    assert (schema["id"].nullable, module["TABLE_COMMENTS"][BINS]) == (False, "Storage bins")
