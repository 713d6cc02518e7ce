"""`check` and `doctor`."""

import pytest

from lakevet.core.check.grants import Grants
from lakevet.core.decide.verdicts import decide_row
from lakevet.core.model.flags import Status
from lakevet.core.model.live import ObjectState
from lakevet.core.model.target import Target
from lakevet.core.review.findings import evidence_for
from lakevet.core.warehouse.base import Result
from support import build
from support.build import TABLE, comment, foreign_key, primary_key, tag
from support.loopback import PRETEND, Refuse

DEPOTS = "yard.core.depots"


def test_orphans_are_counted_and_hold_the_row(yard, cli):
    yard.outside("UPDATE $bins SET to_depot = 9 WHERE to_depot = 3")
    yard.load(foreign_key("from_depot", DEPOTS), foreign_key("to_depot", DEPOTS))
    ran = cli("check", "kind:fk", "--json")
    found = [(each["rows"], each["nulls"], each["orphans"], each["passed"]) for each in ran.json]
    assert (ran.status, found) == (1, [(3, 1, 0, True), (3, 0, 2, False)])
    row = build.row(yard.review, "is:orphans")
    assert evidence_for(yard.review, row) == ["In the data: 2 orphans and 0 nulls in 3 rows."]
    assert build.accept(yard.review, "kind:fk").held_by_flag == {"orphans": 1}
    assert cli("check", "id:1").status == 0


def test_a_duplicated_or_null_primary_key_cannot_be_accepted(yard, cli):
    yard.load(primary_key("region", table=DEPOTS))
    assert cli("check").status == 1
    ran = cli("accept", "id:1")
    assert (ran.status, "1 duplicate and 1 null in 3 rows" in ran.err) == (2, True)
    row = build.row(yard.review, "id:1")
    decide_row(yard.review, row, Status.ACCEPTED, "steward", {"columns": ["id"]})
    assert cli("check").status == 0


def test_a_failed_check_quotes_no_row_value(yard, cli):
    yard.load(foreign_key("to_depot", DEPOTS))
    yard.server.inject(Refuse("[CAST_INVALID_INPUT] The value 'ana' is no INT."), "LEFT JOIN")
    ran = cli("check", "kind:fk")
    assert (ran.status, "CAST_INVALID_INPUT" in ran.out, "'ana'" in ran.out) == (1, True, False)


def test_doctor_passes_a_plan_that_will_work(yard, cli):
    yard.approve(comment("label", "Text"), foreign_key("to_depot", DEPOTS))
    cli("check")
    ran = cli("doctor", "--json")
    assert (ran.status, {each["level"] for each in ran.json}) == (0, {"ok"})
    assert not yard.server.writes


def test_doctor_prints_the_missing_grants(yard, cli):
    yard.approve(tag("label", {"team": "yard"}), primary_key("binid"))
    yard.outside("ALTER TABLE $bins OWNER TO `somebody`")
    yard.server.inject(PRETEND, "_privileges", times=None)
    ran = cli("doctor")
    assert ran.status == 1
    assert "GRANT APPLY TAG ON TABLE `yard`.`core`.`bins` TO `" in ran.out
    assert "ALTER TABLE `yard`.`core`.`bins` OWNER TO `" in ran.out


def test_doctor_names_refused_tag_values_and_objects_that_are_gone(yard, cli):
    yard.approve(tag("label", {"team": "dock"}), comment("id", "Text", "yard.core.busy"))
    yard.server.tag_policies["team"] = ["yard"]
    yard.outside("DROP VIEW $busy")
    problems = [each["text"] for each in cli("doctor", "--json").json if each["level"] == "problem"]
    assert problems == [
        "Not in the catalog, or hidden from you: yard.core.busy.",
        "The governed tag team takes yard, not 'dock'.",
    ]


class Views:
    def __init__(self, **rows):
        self.rows = rows

    def query(self, sql):
        if "is_member" in sql:
            return Result([], [["'stewards'" in test for test in sql.split(" AS member")[:-1]]])
        return Result([], self.rows.get(sql.split("information_schema.")[1].split()[0], []))


@pytest.mark.parametrize(
    ("views", "allowed"),
    [
        ({"table_privileges": [("yard", "core", "bins", "Ana", "APPLY_TAG")]}, True),
        ({"schema_privileges": [("yard.core", "stewards", "APPLY_TAG")]}, True),
        ({"catalog_privileges": [("yard", "stewards", "ALL_PRIVILEGES")]}, True),
        ({"catalog_privileges": [("yard", "admins", "ALL_PRIVILEGES")]}, False),
        ({"schema_privileges": [("yard.other", "ana", "APPLY_TAG")]}, False),
        ({"schemata": [("yard.core", "ana", "ownership")]}, False),
    ],
)
def test_grants_count_through_groups_and_from_above(views, allowed):
    grants = Grants(Views(**views), "ana", [ObjectState(TABLE, owner="admins")])
    assert grants.allow("APPLY TAG", Target(TABLE)) is allowed
    assert not grants.allow("ownership", Target(TABLE))


@pytest.mark.parametrize(
    ("unread", "level"),
    [("schema_privileges", "problem"), ("is_member", "warning"), ("-", "problem")],
)
def test_doctor_names_a_grant_with_what_it_can_read(yard, cli, unread, level):
    yard.approve(tag("label", {"team": "yard"}))
    yard.outside("ALTER TABLE $bins OWNER TO `somebody`")
    yard.server.plain = True
    yard.server.inject(Refuse("No."), unread, times=None)
    yard.server.inject(PRETEND, "_privileges", times=None)
    [found] = [each for each in cli("doctor", "--json").json if "APPLY TAG" in each["text"]]
    assert (found["level"], len(found["grants"])) == (level, 1)


@pytest.mark.parametrize(
    ("value", "status", "said"),
    [("", 0, "team is governed: it needs ASSIGN"), ("dock", 1, "takes no value, not 'dock'")],
)
def test_a_governed_tag_with_no_values_takes_only_its_bare_key(yard, cli, value, status, said):
    yard.approve(tag("label", {"team": value}))
    yard.server.tag_policies["team"] = []
    ran = cli("doctor")
    assert (ran.status, said in ran.out) == (status, True)
