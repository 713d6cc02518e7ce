"""A look at a few tables does no work for the others, nor twice for a wide one."""

import pytest

from lakevet.core.estate import coverage, preview
from lakevet.core.estate.by_hand import write_by_hand
from lakevet.core.estate.glance import glance
from lakevet.core.estate.search import Search
from lakevet.core.estate.selection import Selection
from lakevet.core.model.target import Target
from lakevet.core.personal import lookup
from lakevet.core.review.measurements import keep_measured
from lakevet.core.workbench import Workbench
from support.build import add, comment, foreign_key, local_catalog, primary_key

PEOPLE, ORDERS, SITES = "yard.core.people", "yard.core.orders", "yard.core.sites"


def test_a_key_counts_once_its_parent_outside_the_selection_is_accepted(bench):
    def keyed():
        return coverage.measure_coverage(bench, PEOPLE).total.planned.columns.keyed

    write_by_hand(bench, foreign_key("site_id", SITES, table=PEOPLE))
    assert keyed() == 1
    write_by_hand(bench, primary_key("id", table=SITES))
    assert keyed() == 2


def test_coverage_plans_no_other_table_and_loads_no_pending_text(bench, monkeypatch):
    write_by_hand(bench, comment("id", "Its number", PEOPLE))
    write_by_hand(bench, comment("id", "Its number", ORDERS))
    add(bench.review, comment("site_id", "Still pending", PEOPLE))
    loaded, plans, load, build = [], [], coverage.rows_by_id, coverage.build_plan
    monkeypatch.setattr(coverage, "rows_by_id", lambda *a: loaded.extend(load(*a)) or load(*a))
    monkeypatch.setattr(coverage, "build_plan", lambda *a: plans.append(build(*a)) or plans[-1])
    assert coverage.measure_coverage(bench, PEOPLE).total.planned.columns.described == 2
    assert {row.target for row in loaded} == {Target(PEOPLE, "id")}
    assert plans[0].kinds == {"comment": 1}


def test_a_wide_table_is_previewed_in_fewer_rows(bench, monkeypatch):
    for cells, rows in ((300, 300), (1, preview.FEWEST_ROWS)):
        monkeypatch.setattr(preview, "MAX_CELLS", cells)
        found = preview.preview(bench, SITES)
        assert (len(found.rows), found.more) == (rows, True)


def test_a_glance_judges_a_wide_table_once_and_reads_only_its_scan(tmp_path, monkeypatch):
    columns = ", ".join(f"n % 2 AS level_{n}" for n in range(6))
    table = f"CREATE TABLE bins AS SELECT {columns}, 'a@example.org' AS c FROM range(9) t(n)"
    judged, classify = [], lookup.classify
    monkeypatch.setattr(lookup, "classify", lambda *a: judged.append(a) or classify(*a))
    monkeypatch.setattr("lakevet.core.estate.glance.COLUMNS_PER_QUERY", 2)
    with Workbench(local=local_catalog(tmp_path / "yard.duckdb", table), create=True) as bench:
        keep_measured(bench.review, "pii scan", ORDERS, "This would not decode as a scan.")
        found = glance(bench, bench.warehouse(), "yard.core.bins").columns
    assert [name for name, each in found.items() if each.withheld] == ["c"]
    assert (found["level_5"].commonest, len(judged)) == (["0", "1"], 1)


@pytest.mark.parametrize(("text", "rows"), [("ana@example.org", 3), (" C Y", 1), ("nobody", 0)])
def test_a_wide_table_gives_the_same_rows_to_a_search(bench, monkeypatch, text, rows):
    def found():
        tables = (Search(bench, Selection(name), text, None) for name in (PEOPLE, ORDERS))
        return [result for each in tables for result in each.rows()]

    at_once = found()
    monkeypatch.setattr("lakevet.core.estate.search.COLUMNS_PER_QUERY", 1)
    assert found() == at_once
    assert sum(len(each.rows) for each in at_once) == rows


def test_rows_are_refused_for_a_text_that_is_in_too_many_columns(bench, monkeypatch):
    monkeypatch.setattr("lakevet.core.estate.search.COLUMNS_PER_QUERY", 1)
    monkeypatch.setattr("lakevet.core.estate.search.MAX_MATCHING_COLUMNS", 1)
    search = Search(bench, Selection(PEOPLE), "ana", None)
    assert list(search.rows()) == []
    assert "The text is in 2 of its columns" in str(search.failures)
