"""DuckDB runs the views, and judges the columns that are called copies."""

import duckdb
import pytest
import sqlglot

from lakevet.core.sql.lineage import column_sources, parse_view
from support.views import ROWS, TABLES, judge_copies


def hows(text, names=("x",)):
    found = column_sources(parse_view(text, "memory.main"), names, TABLES)["x"]
    return " ".join(sorted(f"{table[-1]}.{column}:{how}" for (table, column), how in found.items()))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("WITH w(z) AS (SELECT (a) FROM p) SELECT z x FROM w JOIN q ON z = b", "p.a:copy"),
        ("SELECT k x FROM p JOIN q USING (k)", "p.k:copy q.k:computed"),
        ("SELECT k x FROM p FULL JOIN q USING (k)", "p.k:copy q.k:copy"),
        ("SELECT coalesce(a, b) x FROM p", "p.a:computed p.b:computed"),
        ("SELECT a x FROM p UNION SELECT b FROM q", "p.a:copy q.b:copy"),
        ("SELECT a x FROM p UNION SELECT 'none'", "p.a:computed"),
        ("SELECT a x FROM p EXCEPT SELECT b FROM q", "p.a:copy q.b:computed"),
        ("SELECT a.zip x FROM p", "p.a:computed"),
        ("SELECT x FROM p LATERAL VIEW explode(a) e AS x", "p.a:computed"),
        ("SELECT max(a) x FROM p", "p.a:computed"),
        ("SELECT n + 1 x FROM (SELECT count(DISTINCT a) n FROM p)", "p.a:count"),
        ("SELECT count(a) OVER (PARTITION BY b) x FROM p", "p.a:count p.b:count"),
        ("SELECT count(a) || max(a) || count(b) x FROM p", "p.a:computed p.b:count"),
    ],
)
def test_copies_computations_and_counts_are_told_apart(text, expected):
    assert hows(text) == expected


def test_a_column_called_a_copy_has_its_sources_values():
    db = duckdb.connect(config={"threads": 1})
    for table, rows in ROWS.items():
        db.execute(f"CREATE TABLE {table} (k TEXT, a TEXT, b TEXT)")
        db.executemany(f"INSERT INTO {table} VALUES (?, ?, ?)", rows)

    def run(text):
        return db.execute(sqlglot.transpile(text, "databricks", "duckdb")[0]).fetchall()

    assert judge_copies(run, 80) > 60
