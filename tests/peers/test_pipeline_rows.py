"""Dataflowspec rows on a real Delta table, and their schemas as Spark reads them."""

import json
import subprocess
from pathlib import Path

from lakevet.core.dataflow import rows
from lakevet.core.dataflow.schema import columns_of, struct_of
from lakevet.core.kinds import KINDS
from lakevet.sample_data.demo import PIPELINE

HERE = Path(__file__).parent
DDL = [
    (PIPELINE / "orders.ddl").read_text(),
    "a: long, -- why\n`b ``c` array<struct<x: dec, y int not null comment 'it\\'s \\n'>>",
    'm MAP<STRING, ARRAY<real>> COMMENT "q", n NUMERIC(4), t timestamp_ntz, s short, y byte',
]


def test_spark_reads_ddl_as_the_same_schema(spark):
    from pyspark.sql.types import StructType

    for text in DDL:
        ours = struct_of([text])
        assert ours == StructType.fromDDL(text).jsonValue()
        assert ours == StructType.fromDDL(", ".join(columns_of(ours))).jsonValue()


def test_rows_are_merged_and_deleted_on_delta(cli):
    [shown] = cli("pipeline", "preview", PIPELINE / "onboarding.yaml", "--json").json
    first, second = (
        KINDS["pipeline"].normalise(r) for r in shown["rows"] if r["layer"] == "bronze"
    )
    edited = first | {"tableProperties": {"note": "it's \\ ${x}"}}
    look = f"SELECT {', '.join(map('`{}`'.format, rows.COLUMNS['bronze']))} FROM specs"
    statements = [
        rows.create("specs", "bronze") + " USING DELTA",  # which is the default on Databricks
        *[rows.merge("specs", [rows.cells_of(first), rows.cells_of(second)])] * 2,
        rows.merge("specs", [rows.cells_of(edited)]),
        rows.delete("specs", [second[rows.ID]]),
        look,
    ]
    ran = subprocess.run(
        [HERE.parents[1] / ".venv-sail/bin/python", HERE / "on_sail.py"],
        input=json.dumps(statements),
        capture_output=True,
        text=True,
        timeout=240,
    )
    assert ran.returncode == 0, ran.stderr[-3000:]
    assert json.loads(ran.stdout)[-1] == [rows.cells_of(edited)]
