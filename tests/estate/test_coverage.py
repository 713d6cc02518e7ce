import pytest

from lakevet.core.estate.by_hand import write_by_hand
from lakevet.core.estate.coverage import Counts, Share, measure_coverage
from lakevet.core.review.refresh import refresh
from support.build import accept, add, comment, foreign_key, pii, primary_key, reject, tag
from support.loopback import Refuse

PEOPLE, ORDERS, SITES = "yard.core.people", "yard.core.orders", "yard.core.sites"


def test_it_needs_no_review_and_makes_none(bench):
    found = measure_coverage(bench, "yard.core.*")
    assert found.total.now == found.total.planned
    assert found.total.now == (
        Counts(4, described=1, sensitive=1, never_scanned=3, keyed=1, keyable=3, unmasked=1),
        Counts(10, described=1, sensitive=1, never_scanned=9, keyed=2, keyable=8, unmasked=1),
    )
    assert [(each.name, each.now.tables.total) for each in found.by_domain] == [
        ("crm", 1),
        ("(none)", 3),
    ]
    assert [each.name for each in found.gaps(limit=3)] == [ORDERS, "yard.core.contacts", PEOPLE]
    assert [each.name for each in found.gaps("keyed")] == [ORDERS, SITES]
    assert [each.name for each in found.gaps(domain="crm")] == [PEOPLE]
    assert not bench.has_review


def test_after_the_plan_counts_only_what_apply_would_write(bench, catalog):
    add(bench.review, comment("id", "Still pending", ORDERS))
    write_by_hand(bench, comment(None, "Orders", ORDERS))
    write_by_hand(bench, primary_key("id", table=ORDERS))
    write_by_hand(bench, tag(None, {"domain": "sales"}, ORDERS))
    write_by_hand(bench, foreign_key("site_id", SITES, table=PEOPLE))  # waits for its parent
    write_by_hand(bench, comment("name", "Goes stale", PEOPLE))
    catalog.execute(f"COMMENT ON COLUMN {PEOPLE}.name IS ''")
    found = measure_coverage(bench, "yard.core.*")
    now, planned = found.total.now, found.total.planned
    assert (now.share("described"), planned.share("described")) == ((1, 14), (2, 14))
    assert (now.share("keyed"), planned.share("keyed")) == ((1, 3), (2, 3))
    assert planned.columns.keyed == 3
    assert found.domains[ORDERS] == "sales"
    accept(bench.review, "kind:pk")
    assert measure_coverage(bench, "yard.core.*").total.planned.columns.keyed == 5


def test_clean_is_apart_from_never_scanned(bench):
    add(bench.review, pii("id", None, ORDERS), pii("note", "pii", ORDERS), pii("id", "pii", SITES))
    refresh(bench.review, bench.warehouse())
    reject(bench.review, "table:sites column:id")
    [orders] = measure_coverage(bench, ORDERS).tables
    columns = orders.now.columns
    assert (columns.clean, columns.suspected, columns.never_scanned) == (1, 1, 1)
    assert (orders.now.tables.suspected, orders.now.share("classified")) == (1, (1, 4))
    assert measure_coverage(bench, SITES).total.now.tables.clean == 1
    accept(bench.review, "column:note")
    [orders] = measure_coverage(bench, ORDERS).tables
    assert (orders.now.columns.sensitive, orders.planned.columns.sensitive) == (0, 1)


def test_only_all_is_a_hundred_percent():
    assert Share(9_999, 10_000).percent == 99.9
    assert Share(0, 0).percent is None


def test_the_command(cli, catalog, tmp_path):
    ran = cli("coverage", "yard.*.*")
    assert ran.status == 0
    assert "Tables and columns described: 11.7%." in ran.out
    assert "the table and 3 of 3 columns" in ran.out
    total, *others = cli("coverage", "yard.*.*", "--having-tag", "domain=crm", "--json").json
    assert (total["scope"], total["now"]["described_percent"]) == ("all", 40)
    assert [each["scope"] for each in others] == ["schema", "domain", "table"]
    assert not (tmp_path / "lakevet.db").exists()


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        ([PEOPLE, "--min", "40"], 0),
        ([PEOPLE, "--min", "40.01%"], 1),
        ([PEOPLE, "--min", "nan"], 2),
        ([PEOPLE, "--min", "101"], 2),
        (["yard.typo.*", "--min", "0"], 2),
        (["yard.core"], 2),
    ],
)
def test_the_exit_status(cli, yard, arguments, status):
    assert cli("coverage", *arguments, "--local", yard).status == status


def test_tables_that_cannot_be_read_fail_the_check(cli, server):
    server.inject(Refuse("[INSUFFICIENT_PERMISSIONS] No."), "column_tags")
    ran = cli("coverage", PEOPLE, "--min", "0")
    assert (ran.status, ran.out) == (1, "")
    assert f"Not counted: {PEOPLE}. [INSUFFICIENT_PERMISSIONS]" in ran.err


def test_a_scan_makes_clean_of_what_it_read_and_nothing_else(cli, bench, catalog):
    assert cli("suggest", "pii", PEOPLE).status == 0
    catalog.execute(f"ALTER TABLE {PEOPLE} ADD COLUMN later INT")
    catalog.execute(
        f"ALTER TABLE {PEOPLE} ALTER COLUMN Email UNSET TAGS ('data_subclassification')"
    )
    columns = measure_coverage(bench, PEOPLE).total.now.columns
    assert (columns.clean, columns.suspected, columns.never_scanned) == (2, 2, 1)
