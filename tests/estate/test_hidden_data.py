"""Views, row filters and masks: what cannot be seen is not taken for safe."""

import pytest

from lakevet.core.estate.preview import MASK, preview
from lakevet.core.review.findings import evidence_for
from lakevet.core.warehouse.local import LocalWarehouse
from support.build import add, flags, local_catalog, pii, row
from support.loopback import Refuse

STAFF, SHIFTS = "yard.core.staff", "yard.core.shifts"
TABLES = [
    """CREATE TABLE staff AS SELECT range AS staff_id, 'k' || range AS badge, '078-05-1120' AS ssn,
        'blue' AS team FROM range(30)""",
    "CREATE TABLE shifts AS SELECT range AS shift_id, range % 30 AS staff_id FROM range(90)",
    "CREATE VIEW bland AS SELECT staff_id AS n, badge AS c1, ssn AS ref, team AS t FROM staff",
    """CREATE VIEW deep AS WITH b AS (SELECT * FROM bland)
        SELECT shift_id, upper(c1) || t AS mixed, ref AS r, t FROM b JOIN shifts ON n = staff_id""",
    "CREATE VIEW teams AS SELECT DISTINCT team FROM staff",
]
FILTER = f"ALTER TABLE {STAFF} SET ROW FILTER yard.core.mine ON (team)"
STARS = f"ALTER TABLE {STAFF} ALTER COLUMN badge SET MASK yard.core.stars"


@pytest.fixture
def yard(tmp_path):
    return local_catalog(tmp_path / "yard.duckdb", *TABLES)


@pytest.fixture
def local(yard, monkeypatch):
    monkeypatch.setenv("LAKEVET_LOCAL", str(yard))
    with LocalWarehouse(yard) as warehouse:
        yield warehouse


def test_a_renamed_column_is_masked_through_every_view(bench, catalog):
    assert preview(bench, "yard.core.deep", "shift_id = 1").rows == [(1, "K1blue", MASK, "blue")]
    catalog.execute(f"ALTER TABLE {STAFF} ALTER COLUMN badge SET TAGS ('pii' = 'true')")
    assert preview(bench, "yard.core.bland", "n = 1").rows == [(1, MASK, MASK, "blue")]
    assert preview(bench, "yard.core.deep", "shift_id = 1").rows == [(1, MASK, MASK, "blue")]
    add(bench.review, pii("t", "pii", "yard.core.bland"))
    assert preview(bench, "yard.core.deep", "shift_id = 1").rows == [(1, MASK, MASK, MASK)]


def test_a_view_that_cannot_be_followed_is_masked_until_revealed(remote, server):
    server.inject(Refuse("[INSUFFICIENT_PERMISSIONS] No."), "AS JSON")
    found = preview(remote, "yard.core.teams")
    assert (found.rows, found.columns[0].sensitive) == ([(MASK,)], "untraced")
    assert preview(remote, "yard.core.teams", reveal=True).rows == [("blue",)]


def test_a_table_that_is_sensitive_as_a_whole_is_masked(remote, server):
    server.warehouse.execute(f"ALTER TABLE {STAFF} SET TAGS ('sensitivity' = 'high')")
    assert preview(remote, STAFF, "staff_id = 1").rows == [(MASK,) * 4]
    assert preview(remote, "yard.core.teams").rows == [(MASK,)]


def test_a_scan_under_a_row_filter_calls_nothing_clean(cli, bench, catalog):
    catalog.execute(FILTER)
    add(bench.review, pii("team", None, STAFF))
    ran = cli("suggest", "pii", "yard.core.*")
    assert ran.status == 1
    assert all(name in ran.err for name in ("Inconclusive", "row filter", STAFF, "core.bland"))
    assert SHIFTS not in ran.err
    assert row(bench.review, "table:staff column:ssn").value["data_subclassification"] == "pii"
    shown = " ".join(evidence_for(bench.review, row(bench.review, "column:team")))
    assert "inconclusive" in shown and "nothing personal" not in shown
    assert "1 suspected, 0 clean, 3 inconclusive" in cli("coverage", STAFF).out
    total = cli("coverage", "yard.core.teams", "--json").json[0]["now"]
    assert (total["tables"]["inconclusive"], total["classified_percent"]) == (1, 0)


def test_a_mask_leaves_only_its_own_column_in_doubt(cli, local):
    local.execute(STARS)
    assert "has a mask on mixed" in cli("suggest", "pii", "yard.core.deep").err
    assert "2 clean, 1 inconclusive" in cli("coverage", "yard.core.deep").out
    assert cli("suggest", "pii", "yard.core.teams").status == 0
    local.execute(f"ALTER TABLE {STAFF} ALTER COLUMN badge DROP MASK")
    assert cli("suggest", "pii", "yard.core.deep").status == 0
    assert "3 clean, 0 never" in cli("coverage", "yard.core.deep").out


def test_filters_that_cannot_be_read_leave_a_scan_inconclusive(cli, server):
    server.inject(Refuse("[INSUFFICIENT_PERMISSIONS] No."), "row_filters")
    assert "may have a row filter" in cli("suggest", "pii", SHIFTS).err
    assert "0 clean, 2 inconclusive" in cli("coverage", SHIFTS).out


@pytest.mark.parametrize("pattern", ["yard.core.*", SHIFTS])
def test_keys_found_under_a_row_filter_are_held(cli, local, review, pattern):
    local.execute(FILTER)
    ran = cli("suggest", "keys", pattern)
    assert (ran.status, f"Inconclusive: {STAFF}." in ran.err) == (1, True)
    assert "inconclusive" in flags(review, "kind:fk")
    assert "inconclusive" not in flags(review, "kind:pk table:shifts")
    assert pattern == SHIFTS or "inconclusive" in flags(review, "kind:pk table:staff")


@pytest.mark.parametrize("options", [[], ["--class", "email"]])
@pytest.mark.parametrize("restrict", [FILTER, STARS])
def test_a_search_that_could_not_see_everything_says_so(cli, local, restrict, options):
    assert cli("search", "yard.core.bland", "nobody", *options).status == 0
    local.execute(restrict)
    ran = cli("search", "yard.core.bland", "nobody", *options)
    assert (ran.status, "Inconclusive" in ran.err) == (1, True)
