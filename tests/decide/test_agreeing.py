"""Ways of saying the same thing lead to the same rows, and the counts reported are true."""

import json
from pathlib import Path

import pytest

from lakevet.core.decide.edits import count_edits
from lakevet.core.decide.undo import undo
from lakevet.core.kinds.domain import domains_among
from lakevet.core.model.flags import Flag, Status
from lakevet.core.model.live import ColumnState
from lakevet.core.model.suggestion import Suggestion
from lakevet.core.model.target import Target
from lakevet.core.review.findings import Annotation, annotate, evidence_for
from lakevet.core.review.groups import find_groups, find_variants
from lakevet.core.review.intake import await_imports
from lakevet.core.review.query import EVERYTHING, parse_query
from lakevet.core.review.select import count_rows, values_in_use
from support.build import (
    TABLE,
    accept,
    add,
    comment,
    flags,
    observe,
    pii,
    reject,
    row,
    sensitivity,
    table_state,
    tag,
)
from support.exporting import read_sheet, write_sheet
from support.inputs import write


def domain(value, table=TABLE):
    return Suggestion("domain", Target(table), value)


def backwards(value):
    return dict(reversed(value.items()))


@pytest.mark.parametrize("query", ["kind:tag", "id:2"])
def test_a_lone_tag_that_states_sensitivity_rolls_up(review, cli, query):
    add(review, pii(None, "pii"), tag("a", {"data_subclassification": "phi"}))
    observe(review, table_state(TABLE, ColumnState("a", "string", tags=sensitivity("pii"))))
    assert cli("accept", query, "--allow", "overwrites").out == "Accepted 1 row.\n"
    [table] = cli("list", "kind:pii", "--json").json
    assert (table["value"], table["status"]) == (sensitivity("phi"), "pending")


@pytest.mark.parametrize("keys", [("domain", "subdomain"), ("zone", "area")])
def test_a_domain_typed_backwards_means_the_same(review, cli, keys):
    add(review, domain(dict(zip(keys, ["sales", "orders"], strict=True))))
    cli("edit", "1", json.dumps({keys[1]: "bins", keys[0]: "stock"}))
    assert domains_among(values_in_use(review, "domain"), review.settings.tags) == {
        "stock": ["bins"]
    }
    assert "stock · bins" in cli("list").out
    cli("export", "tsv")
    assert [line["value"] for line in read_sheet("review.tsv")] == ["stock / bins"]


def test_the_same_value_in_another_order_is_no_edit(review, cli):
    value = {"team": "yard", "tier": "gold"}
    add(review, tag("a", value))
    annotate(review, "doubt", [Annotation(row(review, "id:1"), "Hm", Flag.WEAK)], of_value=True)
    cli("edit", "1", json.dumps(backwards(value)))
    assert (cli("list", "is:edited").out, "weak" in flags(review, "id:1")) == ("", True)
    assert cli("edit", "1", json.dumps(value), "--json").json[0]["changed"] == 0
    assert add(review, tag("a", backwards(value))).added == 0


@pytest.mark.parametrize("stored_in", ["suggestions", "edits"])
def test_values_that_were_stored_backwards_read_and_export_the_same(review, cli, stored_in):
    add(review, domain({"domain": "sales", "subdomain": "orders"}), pii("a", "pii"))
    observe(review, table_state(TABLE, "a"))
    if stored_in == "edits":
        cli("edit", "1", '{"domain": "stock", "subdomain": "bins"}')
        cli("edit", "2", json.dumps(sensitivity("phi")))
    cli("accept", "all")
    annotate(review, "doubt", [Annotation(row(review, "id:1"), "Hm")], of_value=True)

    def everything(folder):
        for format_ in ("sql", "dbt", "overrides", "dbxmetagen", "tsv"):
            Path(folder).mkdir(exist_ok=True)
            assert cli("export", format_, "-o", f"{folder}/{format_}").status == 0
        files = sorted(path for path in Path(folder).rglob("[!.]*") if path.is_file())
        lines = [line for path in files for line in path.read_text().splitlines()]
        return (
            [line for line in lines if "domain" in line or "classif" in line or " / " in line],
            cli("list").out,
            evidence_for(review, row(review, "id:1")),
            domains_among(values_in_use(review, "domain"), review.settings.tags),
        )

    expected = everything("before")
    assert all(expected)
    for id_, stored in review.db.execute(f"SELECT id, value FROM {stored_in}").fetchall():
        as_format_1 = json.dumps(backwards(json.loads(stored)))
        review.db.execute(f"UPDATE {stored_in} SET value = ? WHERE id = ?", (as_format_1, id_))
    assert everything("after") == expected


def test_tags_in_any_order_are_one_variant(review):
    value = {"team": "yard", "tier": "gold"}
    values = [value, backwards(value), value, backwards(value), {"team": "crm"}]
    add(review, *(tag("a", each, f"a.b.t{n}") for n, each in enumerate(values)))
    [group] = find_groups(review, EVERYTHING)
    usual, odd = find_variants(review, EVERYTHING, group)
    assert (group.dissenters, usual.size, usual.left, odd.dissents) == (1, 4, 4, True)
    assert count_rows(review, usual.among(group.members(EVERYTHING))) == 4
    assert len(values_in_use(review, "tag")) == 2


def test_a_row_held_since_it_was_counted_is_not_reported_as_accepted(review):
    add(review, tag("a", {"k": "x"}), tag("a", {"k": "y"}))
    review.db.execute("UPDATE states SET flags = 0")
    outcome = accept(review)
    assert (outcome.count, outcome.held_by_flag) == (0, {"conflict": 2})


def test_an_edit_that_changes_nothing_is_not_forecast(review):
    add(review, comment("a", "One"))
    accept(review)
    accepted = parse_query("status:accepted")
    assert count_edits(review, accepted, lambda _: "One", "").forecast().count == 0


def test_a_workbook_that_accepts_two_rivals_counts_one(review, cli):
    add(review, tag("a", {"k": "x"}), tag("a", {"k": "y"}))
    cli("export", "tsv")
    back = write_sheet("back.tsv", [x | {"decision": "accept"} for x in read_sheet("review.tsv")])
    said = cli("import", back, "--allow", "conflict").out
    assert "1 accepted" in said
    assert "1 superseded by a rival" in said


@pytest.fixture
def misread(cli):
    lines = f"table,column,description\n{TABLE},a,Net price in £\n"
    cli("import", write("bins.csv", lines.encode("cp1252")))


def test_replacing_around_a_guessed_character_keeps_the_hold(misread, cli):
    assert (
        cli("replace", "Net", "Gross", "--yes").out == "Nothing changed. Held back 1: 1 encoding.\n"
    )
    assert cli("replace", "£", "€", "--yes").out == "Accepted 1 row.\n"


def test_an_edit_that_keeps_a_guessed_character_keeps_the_flag(misread, cli):
    cli("edit", "1", "Gross price in £")
    assert cli("log", "id:1", "--json").json[-1]["waived"] == ["encoding"]
    cli("reset", "id:1")
    assert cli("accept", "all", "--json").json[0]["held_by_flag"] == {"encoding": 1}


def doubt(review, flag=Flag.INCONCLUSIVE):
    annotate(review, "doubt", [Annotation(row(review, "id:1"), "Hm", flag)])
    return row(review, "id:1").status


def test_a_finding_reopens_an_accept_that_did_not_waive_its_flag(review):
    add(review, comment("a", "What the bin holds"))
    accept(review)
    assert doubt(review, Flag.WEAK) is Status.ACCEPTED
    assert doubt(review) is Status.STALE
    accept(review, "status:stale", "inconclusive")
    assert doubt(review) is Status.ACCEPTED
    assert doubt(review, Flag.INCONCLUSIVE | Flag.ORPHANS) is Status.STALE


def test_undo_does_not_bring_an_accept_back_past_a_finding(review):
    add(review, comment("a", "What the bin holds"))
    accept(review)
    reject(review, "id:1")
    doubt(review)
    undo(review, "steward")
    assert row(review, "id:1").status is Status.STALE


def test_a_finding_of_format_1_reopens_nothing_until_it_is_found_again(review, cli):
    add(review, comment("a", "What the bin holds"))
    accept(review)
    review.db.execute("INSERT INTO findings VALUES (1, 'doubt', 'Hm', 16384, NULL, NULL)")
    review.db.execute("UPDATE objects SET first_unweighed = 2")  # as after a change of rules
    await_imports(review)
    [listed] = cli("list", "--json").json
    assert (listed["status"], "inconclusive" in listed["flags"]) == ("accepted", True)
    assert doubt(review) is Status.STALE
