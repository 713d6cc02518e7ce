"""Suggesting, writing and taking back masks, and counting what lacks one."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lakevet.api import open_review
from lakevet.core.model.masks import Function, arguments_in
from lakevet.core.model.suggestion import Suggestion
from lakevet.core.model.target import Target
from lakevet.core.sql.script import split_script
from lakevet.core.sql.text import literal
from lakevet.core.warehouse.base import Result
from support import applying, build

STAFF = "yard.core.staff"


def mask(column, function, table=STAFF):
    return Suggestion("mask", Target(table, column), {"function": function})


def offered(cli):
    return {r["column"]: r["value"]["function"] for r in cli("list", "kind:mask", "--json").json}


def held(local):
    sql = (
        "SELECT column_name, mask_name, mask_col_usage FROM system.information_schema.column_masks"
    )
    return sorted(local.query(sql).rows)


def test_a_class_comes_before_a_type_and_the_function_must_fit(cli, local, setting):
    setting("{email: yard.core.at_only, pii: yard.core.stars, date: yard.core.no_day}")
    assert cli("suggest", "masks", "yard.*.*", "--dry-run", "--json").json[0]["added"] == 3
    ran = cli("suggest", "masks", "yard.*.*")
    assert ran.status == 0 and "1 column on views" in ran.out
    assert offered(cli) == {
        "reach": "yard.core.at_only",
        "nick": "yard.core.stars",
        "born": "yard.core.no_day",
    }
    assert "3 already there" in cli("suggest", "masks", STAFF).out


def test_a_mask_is_held_and_the_plan_says_what_it_may_break(cli, local, review):
    cli("suggest", "masks", STAFF)
    cli("accept", "all")
    assert {(r["status"], *r["flags"]) for r in cli("list", "--json").json} == {
        ("pending", "masks")
    }
    cli("accept", "all", "--allow", "masks")
    plan = cli("plan").out
    assert "time travel" in plan and "Untested" not in plan
    assert applying.apply(review, local).counts == {"applied": 3}
    assert "3 columns masked already" in cli("suggest", "masks", STAFF).out
    assert "Removing a mask" in cli("rollback", "last", "--dry-run").out
    assert applying.roll_back(review, local).counts == {"restored": 3}
    assert held(local) == []


@pytest.mark.parametrize(
    ("masks", "why"),
    [
        ("{}", "names no function for string"),
        ("{pii: yard.core.stars}", "returns STRING, not DATE"),
        ("{string: yard.gov.gone, date: yard.core.by}", "yard.gov.gone is not in the catalog"),
    ],
)
def test_the_starter_script_makes_what_was_lacking(cli, local, setting, masks, why):
    setting(masks)
    ran = cli("suggest", "masks", STAFF)
    assert ran.status == 1 and why in ran.err and "born" not in offered(cli)
    for _, statement in split_script(ran.out):
        local.execute(statement)
    added = [
        line.removeprefix("--").strip() for line in ran.out.split("-- masks:\n")[1].splitlines()
    ]
    kept = [each for each in masks[1:-1].split(", ") if each and "date" not in each]
    setting(f"{{{', '.join([*kept, *added])}}}")
    assert cli("suggest", "masks", STAFF).status == 0
    assert len(offered(cli)) == 3


@pytest.mark.parametrize(("edit", "flag"), [("yard.core.stars", "overwrites"), ("null", "lowers")])
def test_a_rollback_restores_the_earlier_mask_with_its_arguments(cli, local, review, edit, flag):
    using = "USING COLUMNS (`a,b`, 'it\\'s, EU', -4)"
    local.execute(f"ALTER TABLE {STAFF} ALTER COLUMN nick SET MASK yard.core.by {using}")
    before = held(local)
    build.add(review, mask("NICK", "yard.core.at_only"))
    cli("refresh")
    assert cli("edit", 1, edit).status == 0
    assert flag in build.flags(review, "id:1")
    assert using in cli("plan", "--rollback").out
    assert applying.apply(review, local).counts == {"applied": 1}
    assert held(local) == ([] if edit == "null" else [("nick", "stars", "")])
    assert applying.roll_back(review, local).counts == {"restored": 1}
    assert held(local) == before


def test_what_cannot_take_a_mask_is_never_sent(cli, local, review):
    rows = [mask("born", "yard.core.stars"), mask("nick", "yard.core.gone")]
    build.add(review, *rows, mask("reach", "yard.core.stars", "yard.core.roster"))
    cli("refresh")
    assert "is a view" in cli("list", "id:3", "--json").json[0]["problem"]
    cli("accept", "all", "--allow", "masks")
    assert applying.apply(review, local).counts == {"failed": 2}
    assert held(local) == []


@pytest.mark.parametrize(
    "value", ["stars", '{"fn": 1}', '{"function": "a.b.c", "using": [{"constant": "1) x"}]}']
)
def test_a_malformed_mask_is_refused(cli, local, review, value):
    build.add(review, mask("nick", "yard.core.stars"))
    assert cli("edit", 1, value).status == 2


@pytest.mark.parametrize(
    ("column", "takes", "returns", "fits"),
    [
        ("varchar(9)", "string", "string", True),
        ("int", "bigint", "bigint", True),
        ("bigint", "int", "int", False),
        ("int", "string", "string", False),
        ("string", "date", "string", False),
        ("string", "string", "table", False),
        ("decimal(10,2)", "decimal(10, 2)", "decimal(10, 2)", True),
    ],
)
def test_only_casts_that_cannot_fail_fit(column, takes, returns, fits):
    assert (Function("f", [takes], returns).misfit([column]) is None) == fits


@given(st.lists(st.sampled_from(["id", "a,b", "it's"]) | st.text().map(lambda t: [t]), max_size=4))
def test_arguments_are_read_as_they_were_written(given_):
    wanted = [each if isinstance(each, str) else {"constant": literal(each[0])} for each in given_]
    usage = ", ".join(each if isinstance(each, str) else each["constant"] for each in wanted)
    assert arguments_in(usage, build.table_state(STAFF, "id", "a,b", "it's")) == wanted


def test_the_gate_passes_once_the_masks_are_applied(cli, local, review):
    ran = cli("coverage", "yard.*.*", "--max-unmasked", 2)
    assert ran.status == 1 and f"{STAFF}.born" in ran.err
    assert cli("coverage", "yard.*.*", "--max-unmasked", 3).status == 0
    with open_review("lakevet.db") as api:
        assert api.suggest("masks", STAFF).added == 3
    cli("accept", "all", "--allow", "masks")
    ran = cli("coverage", "yard.*.*", "--max-unmasked", 0)
    assert ran.status == 1 and "3 columns; 0 after the plan; 1 on views" in ran.out
    applying.apply(review, local)
    assert cli("coverage", "yard.*.*", "--max-unmasked", 0).status == 0


def test_the_names_that_dbt_reads_work_too(cli, local, review, monkeypatch):
    real = type(local).query

    def query(self, sql, parameters=None):
        if "column_masks" not in sql:
            return real(self, sql, parameters)
        names = "table_catalog table_schema table_name column_name mask_name using_columns"
        return Result(names.split(), [(*STAFF.split("."), "nick", "yard.core.by", "id,reach")])

    monkeypatch.setattr(type(local), "query", query)
    build.add(review, mask("nick", "yard.core.stars"))
    cli("refresh")
    assert build.row(review, "id:1").live == {"function": "yard.core.by", "using": ["id", "reach"]}
