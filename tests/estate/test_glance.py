"""The figures beside a suggestion are right, and hold no value of a sensitive column."""

import pytest

from lakevet.core.estate.glance import glance
from lakevet.core.estate.key_glance import glance_at_key
from lakevet.core.personal.scans import Scan, record_scans
from lakevet.core.review.refresh import refresh
from lakevet.core.workbench import Workbench
from support.build import TABLE, add, comment, foreign_key, local_catalog, pii, row


@pytest.fixture
def bench(tmp_path):
    catalog = local_catalog(
        tmp_path / "yard.duckdb",
        """CREATE TABLE bins AS SELECT n::INT AS id, (n % 4 + 1)::INT AS level,
            CASE WHEN n < 60 THEN 'oak' WHEN n < 90 THEN 'tin' END AS "made `of",
            DATE '2026-01-01' + n::INT AS filled_on, NULL::INT AS unused, [n % 2] AS parts,
            CASE n WHEN 0 THEN 'nan' WHEN 1 THEN '-inf' ELSE (n % 2)::TEXT END::DOUBLE AS tilt,
            'hush' || n % 2 AS c1, 'hush' || n % 2 AS c2, 'hush' || n % 2 AS c3,
            'hush' || n % 2 AS surname, 'hush' || n % 2 || '@example.org' AS c4
            FROM range(100) t(n)""",
        "CREATE TABLE depots AS SELECT n::INT AS id FROM range(1, 17) t(n)",
        "CREATE TABLE shelves AS SELECT n::INT AS id FROM range(1, 5) t(n)",
        "CREATE TABLE vans AS SELECT n::INT AS id FROM range(3, 9) t(n)",
        "CREATE TABLE spare (id INT)",
        "CREATE VIEW seen AS SELECT c1 AS a, c2 AS b, c3 AS c, surname AS d, level FROM bins",
    )
    with Workbench(local=catalog, create=True) as bench:
        bench.warehouse().execute(
            f"ALTER TABLE {TABLE} ALTER COLUMN c1 SET TAGS ('data_classification' = 'protected')"
        )
        others = (comment("id", "One", f"yard.core.{name}") for name in ("shelves", "vans"))
        add(bench.review, pii("c2", "pii"), foreign_key("level", "yard.core.depots"), *others)
        record_scans(bench.review, {TABLE: Scan("2026-05-01", 100, {"c3": ["name"]})})
        refresh(bench.review, bench.warehouse())
        yield bench


def test_figures(bench):
    found = glance(bench, bench.warehouse(), TABLE)
    assert (found.rows, found.is_whole) == (100, True)
    made = found.columns["made `of"]
    assert (made.nulls, made.distinct) == (10, 2)
    assert (made.commonest, made.frequencies) == (["oak", "tin"], [60, 30])
    ids = found.columns["id"]
    assert (ids.ends, ids.commonest) == (("0", "99"), [])
    assert ids.spread == [13, 12, 13, 12, 12, 13, 12, 13]
    assert found.columns["filled_on"].ends == ("2026-01-01", "2026-04-10")
    assert found.columns["tilt"].ends == ("0.0", "1.0")
    assert (found.columns["unused"].nulls, found.columns["unused"].distinct) == (100, 0)
    assert glance(bench, bench.warehouse(), "yard.core.spare").rows == 0


@pytest.mark.parametrize("table", [TABLE, "yard.core.seen"])
def test_sensitive_values_never_leave_the_warehouse(bench, monkeypatch, table):
    warehouse, answers = bench.warehouse(), {}
    query = warehouse.query
    monkeypatch.setattr(warehouse, "query", lambda sql, *a: answers.setdefault(sql, query(sql, *a)))
    found = glance(bench, warehouse, table)
    assert "hush" not in str(list(answers.values()))
    assert found.columns["level"].commonest == ["1", "2", "3", "4"]
    assert found.columns["c1" if table == TABLE else "a"].frequencies == [50, 50]
    assert sum("LIMIT 10000" in sql for sql in answers) == 2


def test_a_column_that_is_marked_later_loses_its_values(bench):
    found = glance(bench, bench.warehouse(), TABLE)
    assert "oak" in str(found.shown(bench))
    add(bench.review, pii("made `of", "pii"), name="later.tsv")
    assert "oak" not in str(found.shown(bench))


def test_only_the_first_rows_are_read(bench, monkeypatch):
    monkeypatch.setattr("lakevet.core.estate.glance.SAMPLE_ROWS", 40)
    found = glance(bench, bench.warehouse(), TABLE)
    assert (found.rows, found.is_whole, found.columns["id"].distinct) == (40, False, 40)


def test_small_numbers_that_use_little_of_a_parent_are_doubted(bench):
    found = glance_at_key(bench.review, bench.warehouse(), row(bench.review, "kind:fk"))
    assert (found.distinct, *found.fit[1:], found.may_be_chance) == (4, 16, 4, 0, True)
    assert [(each.parent.table, each.used) for each in found.rivals] == [("yard.core.shelves", 4)]


@pytest.mark.parametrize(("parent", "orphans"), [("shelves", 0), ("vans", 50)])
def test_orphans_are_counted_in_rows(bench, parent, orphans):
    add(bench.review, foreign_key("level", f"yard.core.{parent}"), name="later.tsv")
    found = glance_at_key(bench.review, bench.warehouse(), row(bench.review, f"kind:fk {parent}"))
    assert found.fit.orphans == orphans
    assert "yard.core.depots" in [each.parent.table for each in found.rivals]
    assert orphans or not found.may_be_chance
