"""A key is tested against the data before it is written."""

import pytest

from support import build
from support.build import foreign_key, primary_key
from support.posing import pose_as

DEPOTS = "yard.core.depots"


@pytest.fixture
def orphaned(yard, cli):
    yard.outside("UPDATE $bins SET to_depot = 9")
    yard.load(foreign_key("to_depot", DEPOTS))
    cli("accept", "all", "--allow", "not-null")
    return yard


def test_the_plan_and_doctor_count_untested_keys(orphaned, cli):
    for command in ("plan", "doctor"):
        assert "Untested against the data: 1 foreign key," in cli(command).out
    cli("check")
    assert "Untested" not in cli("plan").out + cli("doctor").out


@pytest.mark.parametrize("checked_since", [False, True])
def test_orphans_that_nobody_accepted_keep_a_key_from_being_written(orphaned, cli, checked_since):
    if checked_since:
        assert "FOREIGN KEY" in cli("plan").out
        cli("check")
        assert "FOREIGN KEY" not in cli("plan").out
        cli("apply", "--yes")
    else:
        ran = cli("apply", "--yes")
        assert (ran.status, "3 orphans" in ran.err) == (1, True)
    assert orphaned.live().foreign_keys == []
    [row] = cli("list", "kind:fk", "--json").json
    assert (row["status"], row["flags"]) == ("stale", ["orphans"])
    assert cli("accept", "status:stale", "--json").json[0]["held"] == 1

    cli("accept", "status:stale", "--allow", "orphans")
    assert cli("apply", "--yes").status == 0
    assert len(orphaned.live().foreign_keys) == 1


@pytest.mark.parametrize(
    ("restriction", "key"),
    [
        ("ALTER TABLE $bins SET ROW FILTER yard.core.mine ON (label)", primary_key("binid")),
        ("ALTER TABLE $bins ALTER COLUMN to_depot SET MASK yard.core.m", primary_key("to_depot")),
        (
            "ALTER TABLE $depots SET ROW FILTER yard.core.mine ON (region)",
            foreign_key("to_depot", DEPOTS),
        ),
    ],
)
def test_a_filter_or_mask_makes_the_test_inconclusive(yard, cli, restriction, key):
    yard.outside(restriction)
    yard.approve(key)
    assert yard.apply().counts["stale"] >= 1
    assert not (yard.live().primary_key or yard.live().foreign_keys)
    ran = cli("check", "id:1")
    assert (ran.status, "Inconclusive" in ran.out) == (1, True)
    assert "inconclusive" in build.flags(yard.review, "id:1")


def test_a_mask_on_another_column_changes_nothing(yard):
    yard.outside("ALTER TABLE $bins ALTER COLUMN label SET MASK yard.core.m")
    yard.approve(primary_key("binid"))
    assert yard.apply().succeeded


def test_a_materialized_view_with_a_primary_key_can_be_a_parent(make_yard):
    yard = make_yard(
        "CREATE TABLE sites (id INTEGER PRIMARY KEY)", "INSERT INTO sites VALUES (2), (3)"
    )
    pose_as(yard.server.warehouse, "yard.core.sites", "MATERIALIZED_VIEW")
    yard.approve(foreign_key("to_depot", "yard.core.sites"))
    assert yard.apply().counts == {"applied": 1}
