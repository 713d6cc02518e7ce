"""Real Spark runs the SQL of `suggest`, and must count as the local warehouse does."""

from lakevet.core.personal.rulebook import load_rulebook
from lakevet.core.settings import Settings
from lakevet.core.suggest.options import SuggestOptions
from lakevet.core.suggest.pii.examples import failed_examples
from lakevet.core.suggest.run import suggest
from lakevet.core.warehouse.base import Result
from lakevet.core.warehouse.local import LocalWarehouse
from lakevet.core.workbench import Workbench
from support.build import local_catalog, rows


def numbers(size):
    return f"(SELECT explode(sequence(0, {size - 1})) AS id) AS t"


TABLES = {
    "depots": f"""SELECT id * 3 AS id, concat('user', id, '@example.org') AS `a.b`,
        array(id) AS tags,
        struct(id AS x) AS nested, map('k', id) AS lookup, CAST('x' AS BINARY) AS raw,
        'DE89370400440532013000' AS c, '4111111111111111' AS d, id > 3 AS flag,
        CASE id % 4 WHEN 0 THEN 'Maria Okafor' WHEN 1 THEN 'José Núñez' WHEN 2 THEN 'Priya Rao'
        ELSE 'Smith, John' END AS e, make_date(1950 + CAST(id % 20 AS INT), 5, 1) AS f
        FROM {numbers(30)}""",
    "lines": f"SELECT (id % 30) * 3 AS from_depot_id, id % 7 AS line_no FROM {numbers(210)}",
    "refunds": f"""SELECT id, (id % 30) * 3 AS from_depot_id, id % 7 AS line_no
        FROM {numbers(400)}""",
}


class SparkWarehouse:
    def __init__(self, spark):
        self.spark = spark

    def query(self, sql):
        return Result([], [tuple(row) for row in self.spark.sql(sql).collect()])


def test_every_rule_agrees_with_its_examples_in_java(spark):
    book = load_rulebook(Settings())
    assert list(failed_examples(book, book.rules, SparkWarehouse(spark))) == []


def test_spark_gives_the_same_suggestions(spark, tmp_path, monkeypatch):
    catalog = local_catalog(tmp_path / "yard.duckdb")
    with LocalWarehouse(catalog) as warehouse:
        for name, select in TABLES.items():
            warehouse.execute(f"CREATE TABLE yard.core.{name} AS {select}")
            spark.sql(f"CREATE TEMPORARY VIEW {name} AS {select}")

    def suggested(review):
        with Workbench(tmp_path / review, local=catalog, create=True) as bench:
            for what in ("pii", "keys"):
                assert suggest(bench, what, "yard.*.*", SuggestOptions(sample_rows=300)).complete
            return [(row.name, row.value) for row in rows(bench.review)]

    locally, real = suggested("local.db"), LocalWarehouse.query

    def query(self, sql, parameters=None):
        if "`yard`" not in sql:
            return real(self, sql, parameters)
        return SparkWarehouse(spark).query(sql.replace("`yard`.`core`.", ""))

    monkeypatch.setattr(LocalWarehouse, "query", query)
    assert suggested("spark.db") == locally
    assert len(locally) == 11
