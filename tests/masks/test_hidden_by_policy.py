"""What reads rows must not take a policy's masked values for the real ones."""

import pytest

from lakevet.core.estate.glance import glance
from lakevet.core.model.suggestion import Suggestion
from lakevet.core.model.target import Target
from lakevet.core.warehouse.restrictions import Restriction, read_restrictions
from lakevet.core.workbench import Workbench
from support import build

STAFF, VIEW = "yard.core.staff", "yard.core.nicks"


@pytest.fixture
def hidden(server):
    server.warehouse.execute(f"ALTER TABLE {STAFF} ALTER COLUMN nick SET TAGS ('hide' = 'yes')")
    server.warehouse.execute(f"CREATE VIEW {VIEW} AS SELECT id, nick AS called FROM {STAFF}")
    server.governance.add("hide", "yard.core", "hide=yes", "yard.core.stars")
    return server


@pytest.mark.parametrize(("table", "column"), [(STAFF, "nick"), (VIEW, "called")])
def test_a_search_and_a_scan_are_inconclusive(cli, hidden, table, column):
    for command in (("search", table, "nobody"), ("suggest", "pii", table)):
        ran = cli(*command)
        assert (ran.status, f"mask on {column}" in ran.err) == (1, True)


def test_policies_that_may_not_be_listed_are_named_and_fail_nothing(cli, hidden):
    hidden.governance.may_manage = False
    for command in (("search", VIEW, "nobody"), ("suggest", "pii", VIEW)):
        ran = cli(*command)
        assert (ran.status, "A policy may hide" in ran.out + ran.err) == (0, True)


def test_neither_a_claim_nor_a_key_is_confirmed(cli, hidden, review):
    key = Suggestion("pk", Target(STAFF), {"columns": ["nick"]})
    build.add(review, build.comment("nick", "Never null.", STAFF), key)
    cli("refresh")
    cli("check")
    rows = {row["kind"]: row for row in cli("list", "--json").json}
    assert [claim["holds"] for claim in rows["comment"]["claims"]] == [None]
    assert "inconclusive" in rows["pk"]["flags"]


def test_a_claim_on_a_view_of_a_masked_column_is_not_confirmed(cli, hidden, review):
    build.add(review, build.comment("called", "Never null.", VIEW))
    cli("refresh")
    cli("check")
    [claim] = cli("list", "--json").json[0]["claims"]
    assert (claim["holds"], claim["found"]) == (None, "called is masked")


def test_a_reference_to_a_view_of_a_masked_column_is_not_judged(cli, hidden, review):
    hidden.warehouse.execute("CREATE VIEW yard.core.guests AS SELECT 'nobody' AS name")
    build.add(review, build.comment("name", "References nicks.called.", "yard.core.guests"))
    cli("refresh")
    cli("check")
    [row] = cli("list", "--json").json
    assert [(claim["holds"], "mask" in claim["found"]) for claim in row["claims"]] == [(None, True)]


def test_the_evidence_pane_knows_a_views_column_is_masked(hidden, remote, tmp_path):
    with Workbench(tmp_path / "none.db") as bench:
        assert glance(bench, remote, VIEW).restriction.masked == {"called"}


def test_a_filter_is_on_only_where_inherited_tags_meet_its_condition(server, remote):
    server.governance.add("only_eu", "yard", when="zone=eu")
    assert read_restrictions(remote, [STAFF]) == {STAFF: Restriction()}
    server.warehouse.execute("ALTER SCHEMA yard.core SET TAGS ('zone' = 'eu')")
    assert read_restrictions(remote, [STAFF])[STAFF].filtered
    server.warehouse.execute(f"ALTER TABLE {STAFF} SET TAGS ('zone' = 'us')")
    assert not read_restrictions(remote, [STAFF])[STAFF].filtered


def test_many_tables_take_a_listing_for_each_schema(hidden, remote):
    tables = [STAFF, *(f"yard.core.t{n}" for n in range(20))]
    found = read_restrictions(remote, tables, most_listings=5)[STAFF]
    assert (found.masked, bool(found.unlisted)) == ({"nick"}, True)
    assert sum("/policies/" in each.path for each in hidden.requests) == 1
