import json
from pathlib import Path

import pytest

from lakevet.core.model.live import ColumnState, Key
from support import build
from support.exporting import BINS, COMMENTS, fill_yard


@pytest.fixture
def gx(monkeypatch):
    monkeypatch.setenv("GX_ANALYTICS_ENABLED", "false")
    import great_expectations

    return great_expectations


def load(gx, context, table):
    stored = json.loads(Path(f"expectations/{table}.json").read_bytes())
    suite = context.suites.add(gx.ExpectationSuite(**stored))
    assert len(suite.expectations) == len(stored["expectations"])
    return suite


def test_great_expectations_loads_the_suite(gx, review, cli):
    fill_yard(review)
    cli("export", "expectations")
    suite = load(gx, gx.get_context(mode="ephemeral"), BINS)
    notes = {
        each.column: each.notes
        for each in suite.expectations
        if getattr(each, "column", 0) and each.notes
    }
    assert notes.items() >= COMMENTS.items()


def test_the_suite_tells_good_rows_from_bad_on_spark(gx, spark, review, cli):
    child, parent = "spark_catalog.default.bins", "spark_catalog.default.depots"
    build.add(
        review,
        build.primary_key("id", table=child),
        build.foreign_key("depot", parent, table=child),
    )
    build.observe(
        review,
        build.table_state(child, ColumnState("id", "int"), ColumnState("depot", "int")),
        build.table_state(parent, ColumnState("id", "int"), primary_key=Key("pk", ["id"])),
    )
    build.accept(review, allow="not-null")
    cli("export", "expectations")
    spark.sql(f"CREATE OR REPLACE VIEW {parent} AS SELECT 7 AS id")
    context = gx.get_context(mode="ephemeral")
    suite = load(gx, context, child)
    asset = context.data_sources.add_spark("spark", persist=False).add_dataframe_asset("bins")
    whole = asset.add_batch_definition_whole_dataframe("whole")

    def failures(rows):
        frame = spark.sql(f"SELECT * FROM VALUES {rows} AS bins(id, depot)")
        results = whole.get_batch({"dataframe": frame}).validate(suite).results
        return {each.expectation_config.type for each in results if not each.success}

    assert failures("(1, 7), (2, NULL)") == set()
    assert failures("(1L, 7), (1L, 8), (NULL, 7)") == {
        "expect_column_values_to_be_in_type_list",
        "expect_column_values_to_be_unique",
        "expect_column_values_to_not_be_null",
        "unexpected_rows_expectation",
    }
