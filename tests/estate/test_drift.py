import pytest

from lakevet.core.estate.by_hand import write_by_hand
from lakevet.core.estate.drift import find_drift, reopen
from lakevet.core.model.flags import Status
from support.build import add, comment, primary_key, row, rows, tag
from support.loopback import Refuse

VIEW, ORDERS = "yard.core.contacts", "yard.core.orders"


@pytest.fixture
def applied(cli):
    def apply(bench, *proposals):
        for proposal in proposals:
            write_by_hand(bench, proposal)
        bench.disconnect()
        assert cli("apply", "--yes").status == 0

    return apply


def test_a_redefined_view_shows_as_drift_and_is_offered_again(cli, bench, catalog, applied):
    add(bench.review, comment("Email", "Adress", VIEW))
    assert cli("edit", 1, "Address").status == 0
    assert cli("refresh").status == 0
    applied(bench, comment("id", "Whose it is", VIEW), comment(None, "Orders", ORDERS))
    assert cli("drift")[:2] == (0, "")

    catalog.execute(f"CREATE OR REPLACE VIEW {VIEW} AS SELECT id, Email FROM yard.core.people")
    clock = bench.review.clock()
    ran = cli("drift", "--json")
    assert (ran.status, bench.review.clock()) == (1, clock)
    assert [(each["value"], each["live"], each["drift"]) for each in ran.json] == [
        ("Address", None, "removed"),
        ("Whose it is", None, "removed"),
    ]
    assert cli("drift", "table:orders").status == 0

    assert cli("drift", "--reopen").status == 0
    assert [each.value for each in rows(bench.review, "status:pending")] == [
        "Address",
        "Whose it is",
    ]
    assert bench.review.scalar("SELECT who FROM actions WHERE kind = 'reopen'") == "steward"
    assert cli("plan", "--json").json == []
    assert cli("accept", "all").status == 0
    applied(bench)
    assert cli("drift").err == "0 of 3 applied values drifted.\n"


@pytest.mark.parametrize("catalog", ["local"], indirect=True)
def test_every_way_of_drifting(bench, catalog, applied):
    applied(
        bench,
        tag(None, {"team": "crm"}, ORDERS),
        primary_key("id", table=ORDERS),
        tag("id", {"team": "crm"}, ORDERS),
        comment(None, "Contacts", VIEW),
    )
    [(key,)] = catalog.query(
        "SELECT constraint_name FROM yard.information_schema.table_constraints"
        " WHERE table_name = 'orders' AND constraint_type = 'PRIMARY KEY'"
    ).rows
    catalog.execute(f"ALTER TABLE {ORDERS} DROP CONSTRAINT {key}")
    catalog.execute(f"ALTER TABLE {ORDERS} SET TAGS ('team' = 'ops')")
    catalog.execute(f"ALTER TABLE {ORDERS} ALTER COLUMN id SET TAGS ('unrelated' = 'x')")
    catalog.execute(f"DROP VIEW {VIEW}")
    found = find_drift(bench)
    assert [(each.row.kind, each.change, each.live) for each in found.drifted] == [
        ("tag", "changed", {"team": "ops"}),
        ("pk", "removed", None),
        ("comment", "missing", None),
    ]
    assert len(reopen(bench, found.drifted)) == 3
    assert row(bench.review, "is:overwrites").live == {"team": "ops"}
    assert reopen(bench, found.drifted) == set()


@pytest.mark.parametrize("catalog", ["local"], indirect=True)
def test_reopening_does_not_bring_an_accepted_rival_back(cli, bench, catalog, applied):
    applied(bench, comment(None, "First thought", ORDERS), comment(None, "Second", ORDERS))
    catalog.execute(f"COMMENT ON TABLE {ORDERS} IS ''")
    assert cli("drift", "--reopen").status == 0
    assert [(each.value, each.status) for each in rows(bench.review)] == [
        ("Second", Status.PENDING)
    ]


def test_a_table_that_cannot_be_read_is_neither_drift_nor_fine(cli, remote, server, applied):
    applied(remote, comment(None, "Orders", ORDERS))
    server.inject(Refuse("[INSUFFICIENT_PERMISSIONS] No."), "information_schema.tables")
    ran = cli("drift", "--reopen")
    assert (ran.status, ran.out) == (1, "")
    assert f"Not checked: {ORDERS}." in ran.err
    assert row(remote.review, "all").status is Status.APPLIED
