"""Policies that tags switch on, through the SDK and the loopback workspace."""

import pytest

from lakevet.core.apply import switching
from lakevet.core.model.suggestion import Suggestion
from lakevet.core.model.target import Target
from lakevet.core.sql.conditions import is_met
from lakevet.core.warehouse.base import Refused
from support import applying, build

STAFF = "yard.core.staff"
NICK = f"ALTER TABLE {STAFF} ALTER COLUMN nick"


def hide(server, name="hide", on="yard.core", function="yard.core.at_only", **more):
    return server.governance.add(name, on, "hide=yes", function, **more)


def accept(cli, review, *suggestions):
    build.add(review, *suggestions)
    cli("refresh")
    assert cli("accept", "all", "--allow", "masks,overwrites").status == 0


def nick_mask():
    return Suggestion("mask", Target(STAFF, "nick"), {"function": "yard.core.stars"})


def listings(server):
    return [each for each in server.requests if "/policies/" in each.path]


def test_a_column_under_a_policy_gets_no_second_mask(cli, server):
    for n in range(3):  # so that the one that counts is on the second page
        server.governance.add(f"other{n}", "yard", f"other{n}", "yard.core.stars")
    hide(server, when="zone=eu")
    server.warehouse.execute(f"{NICK} SET TAGS ('hide' = 'yes')")
    assert cli("coverage", STAFF, "--json").json[0]["now"]["columns"]["unmasked"] == 3
    server.warehouse.execute("ALTER SCHEMA yard.core SET TAGS ('zone' = 'eu')")
    assert cli("coverage", STAFF, "--json").json[0]["now"]["columns"]["unmasked"] == 2
    assert "1 column masked by a policy" in cli("suggest", "masks", STAFF).out
    assert {row["column"] for row in cli("list", "--json").json} == {"reach", "born"}


def test_a_policy_made_after_the_plan_stops_the_mask(cli, server, remote, review):
    server.warehouse.execute(f"{NICK} SET TAGS ('hide' = 'yes')")
    accept(cli, review, nick_mask())
    assert applying.apply(review, remote, confirmed=lambda: hide(server)).counts == {"failed": 1}
    assert server.writes == [] and "hide on yard.core" in build.row(review, "id:1").error


@pytest.mark.parametrize("is_late", [False, True])
def test_one_plan_does_not_write_both_a_mask_and_its_policys_tag(
    cli, server, remote, review, is_late
):
    policy = [lambda: hide(server), lambda: None]
    policy[is_late]()
    accept(cli, review, nick_mask(), build.tag("nick", {"hide": "yes"}, STAFF))
    assert ("waits: A tag in this plan" in cli("plan").out) != is_late
    counts = applying.apply(review, remote, confirmed=policy[not is_late]).counts
    assert counts == {"applied": 1, "waiting": 1}
    assert server.governance.functions_on(STAFF) == {"nick": {"yard.core.at_only"}}


def test_the_plan_and_its_rollback_say_what_a_tag_switches(cli, server, remote, review):
    hide(server)
    server.governance.add("only_eu", STAFF, when="zone")
    server.warehouse.execute(f"{NICK} SET MASK yard.core.stars")
    tags = build.tag("nick", {"hide": "yes"}, STAFF), build.tag(None, {"zone": ""}, STAFF)
    accept(cli, review, *tags, Suggestion("tag", Target("yard", object="catalog"), {"a": "b"}))
    plan = cli("plan").out
    assert (
        f"ON the policy hide on yard.core, which masks with yard.core.at_only: {STAFF}.nick" in plan
    )
    assert f"ON the policy only_eu on {STAFF}" in plan and "Two masks" in plan
    remote.query(f"SELECT nick FROM {STAFF}")
    applying.apply(review, remote)
    with pytest.raises(Refused, match="MULTIPLE_MASKS"):  # as the plan said
        remote.query(f"SELECT nick FROM {STAFF}")
    assert "switches OFF the policy hide" in cli("rollback", "last", "--dry-run").out


def test_policies_that_cannot_be_read_are_unknown(cli, server, remote, review):
    accept(cli, review, nick_mask(), build.tag("id", {"team": "yard"}, STAFF))
    server.governance.may_manage = False
    assert "unknown what this does to policies" in cli("plan").out
    assert applying.apply(review, remote).counts == {"applied": 1, "stale": 1}
    ran = cli("suggest", "masks", STAFF)
    assert ran.status == 1 and "unknown" in ran.err and "MANAGE" in ran.err
    assert "inconclusive" in build.flags(review, "kind:mask column:born")
    ran = cli("coverage", STAFF, "--max-unmasked", 0, "--json")
    assert (ran.status, ran.json[0]["now"]["columns"]["mask_unknown"]) == (1, 3)


def test_a_review_without_masks_reads_policies_only_for_a_plan_of_tags(
    cli, server, remote, review, monkeypatch
):
    hide(server)
    accept(cli, review, build.comment("nick", "What friends say.", STAFF))
    cli("plan")
    assert listings(server) == []
    accept(
        cli, review, *(build.tag(None, {"a": "b"}, f"yard.core.{t}") for t in ("staff", "roster"))
    )
    sent = len(server.statements)
    assert "polic" not in cli("plan").out
    assert (len(listings(server)), len(server.statements)) == (2, sent)
    monkeypatch.setattr(switching, "MOST_LISTINGS", 1)
    assert "unknown" in cli("plan").out and len(listings(server)) == 3
    applying.apply(review, remote)
    assert len(listings(server)) == 3 and not any("column_masks" in s for s in server.statements)


@pytest.mark.parametrize(
    ("condition", "truth"),
    [
        ("hasTag('a') AND NOT (hasTagValue('a', 'x') OR has_tag('b'))", True),
        ("has_tag_value('a', 'Y')", False),
        ("has_tag('a') AND is_member('g')", None),
        ("has_tag('b') AND is_member('g')", False),
        ("has_tag('a') OR is_member('g')", True),
        ("has_tag(", None),
        ("", None),
    ],
)
def test_conditions(condition, truth):
    assert is_met(condition, {"a": "y"}) is truth
