"""Spark judges the condition that `erase` counts and deletes by, under its own collations."""

import pytest

from lakevet.core.estate.erasing import counting, deleting
from lakevet.core.estate.matching import NEAR, Searched
from support.build import table_state

TEXT = "zoë.o'q@example.org"
VALUES = [TEXT, TEXT.upper(), f"{TEXT} ", f"\u00a0{TEXT}", TEXT.replace("ë", "e"), None]


@pytest.mark.parametrize("collation", ["UTF8_BINARY", "UTF8_LCASE_RTRIM", "UNICODE_CI_AI"])
def test_no_collation_widens_a_match(spark, collation):
    rows = ", ".join(f"(:v{n})" for n in range(len(VALUES)))
    spark.sql(
        f"SELECT v, array(v) AS many, named_struct('v', v) AS one FROM "
        f"(SELECT col1 COLLATE {collation} AS v FROM VALUES {rows})",
        {f"v{n}": value for n, value in enumerate(VALUES)},
    ).createOrReplaceTempView("people")
    string = {"name": "string"}
    types = {
        "v": {},
        "many": {"name": "array", "element_type": string},
        "one": {"name": "struct", "fields": [{"name": "v", "type": string}]},
    }
    table = Searched(table_state("people"), types)

    def count(sql):
        return spark.sql(sql, {"text": TEXT}).first()[0]

    assert count(counting(table)) == 1
    assert count(f"SELECT count_if({table.row(NEAR)}) FROM {table.source}") >= 4
    # Spark's own tables take no DELETE, so its condition is run as a query.
    for confirmed in (0, 1):
        assert count(deleting(table, confirmed).replace("DELETE", "SELECT count(*)")) == confirmed
