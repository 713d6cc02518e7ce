"""What `export yaml` writes, and what its import makes of that."""

import itertools
import json
import os
from contextlib import closing
from pathlib import Path

import jsonschema
import pytest
import yaml

from lakevet.core.model.flags import Flag
from lakevet.core.model.live import ColumnState
from lakevet.core.review.file import Review
from lakevet.core.review.findings import Annotation, annotate
from lakevet.core.review.log import credit
from support import build
from support.build import comment, tag
from support.exporting import contents

FILE = Path("approved/yard/core/bins.table.yaml")
PROD = "prod.core.bins"
FIRST, SECOND, THIRD = "Painted on the lid.", "Stencilled on the lid.", "Burnt into the lid."


def holding(name=build.TABLE, text=None, **tags):
    label = ColumnState("label", "string", comment=text, tags=tags)
    return build.table_state(name, label, "depot")


@pytest.fixture
def exported(review, cli):
    build.add(review, comment("label", FIRST))
    build.observe(review, holding())
    cli("accept", "all", "--by", "ana", "--reason", "Seen in the yard")
    assert cli("export", "yaml").status == 0
    return review


@pytest.fixture
def job(cli):
    """Imports into a review that has read these states. Gives the run, and the rows."""
    numbers = itertools.count()

    def run(*states, path=None, source="approved", options=()):
        path = path or f"job{next(numbers)}.db"
        with closing(Review(Path(path), create=True)) as other:
            build.observe(other, *states)
            ran = cli("import", source, "--map-catalog", "yard=prod", "--review", path, *options)
            return ran, build.rows(other)

    return run


def statuses(rows):
    return [row.status.label for row in rows]


def change(old, new):
    assert old in FILE.read_text()
    FILE.write_text(FILE.read_text().replace(old, new))


@pytest.mark.parametrize("source", ["approved", "approved/yard", FILE, "."])
def test_a_decision_arrives_with_who_and_why(exported, job, cli, source):
    for folder in (".", "approved"):
        Path(folder, "pipeline.yml").write_text("stages: [test]")
    ran, [row] = job(holding(PROD), source=source, path="job.db")
    assert (ran.status, row.name, row.status.label) == (0, f"{PROD}.label", "accepted")
    [entry] = [e for e in cli("log", "id:1", "--json", "--review", "job.db").json if "status" in e]
    assert (entry["who"], entry["reason"]) == ("ana", "Seen in the yard")
    assert "no new decisions, 1 already there" in job(source=source, path="job.db")[0].out


@pytest.mark.parametrize("by_edit", [True, False])
@pytest.mark.parametrize("live", [None, "Was there", FIRST, SECOND, THIRD, "Changed by hand"])
def test_a_later_value_replaces_any_earlier_one_and_nothing_else(review, cli, job, by_edit, live):
    build.add(review, comment("label", FIRST))
    build.observe(review, holding(text="Was there"))
    cli("accept", "id:1")
    for number, text in enumerate((SECOND, THIRD), 2):
        if by_edit:
            build.edit(review, "id:1", text)
        else:
            build.add(review, comment("label", text))
            cli("accept", f"id:{number}")
    cli("export", "yaml")
    assert "Was there" not in FILE.read_text()
    ran, rows = job(holding(PROD, live))
    expected = (1, ["stale"]) if live == "Changed by hand" else (0, ["accepted"])
    assert (ran.status, statuses(rows)) == expected


def test_a_review_that_is_kept_follows_the_files_there_and_back(exported, cli, job):
    live = None
    for text in (FIRST, SECOND, FIRST):
        build.edit(exported, "id:1", text)
        cli("export", "yaml")
        ran, [row] = job(holding(PROD, live), path="kept.db")
        assert (ran.status, row.status.label, row.value) == (0, "accepted", text)
        live = text
    cli("reject", "id:1")
    cli("export", "yaml")
    assert statuses(job(path="kept.db")[1]) == ["rejected", "pending"]


def test_history_passes_through_a_colleagues_review(exported, cli, job):
    build.edit(exported, "id:1", SECOND)
    cli("export", "yaml")
    cli("import", "approved", "--review", "ben.db")
    with closing(Review(Path("ben.db"))) as ben:
        build.edit(ben, "id:1", THIRD, who="ben")
    cli("export", "yaml", "--review", "ben.db")
    assert statuses(job(holding(PROD, FIRST))[1]) == ["accepted"]
    bens = contents("approved")
    assert "later decision" in cli("export", "yaml").err
    assert contents("approved") == bens
    assert cli("import", "approved").status == 0
    assert build.row(exported, "status:accepted").value == THIRD
    cli("export", "yaml")
    assert contents("approved") == bens


def test_names_in_an_earlier_value_follow_the_map(review, cli, job):
    build.add(review, tag("label", {"fk_references": "yard.core.a.id"}))
    cli("accept", "all")
    build.edit(review, "id:1", {"fk_references": "yard.core.b.id"})
    cli("export", "yaml")
    _, [row] = job(holding(PROD, fk_references="prod.core.a.id"))
    assert (row.status.label, row.value) == ("accepted", {"fk_references": "prod.core.b.id"})
    assert statuses(job(holding(PROD, fk_references="prod.core.c.id"))[1]) == ["stale"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Painted", "Daubed"),
        ('lid."', 'lid. "'),
        ('"label"', '"depot"'),
        ("core.bins", "core.crates"),
        ('"table"', '"volume"'),
        ('"ana"', '"ben"'),
        ('"seal"', '"waived": ["leak"], "seal"'),
    ],
)
def test_what_is_edited_by_hand_arrives_pending(exported, job, old, new):
    change(old, new)
    ran, rows = job()
    assert (ran.status, statuses(rows), "arrives pending" in ran.err) == (1, ["pending"], True)


def test_an_export_keeps_an_edit_by_hand_until_it_is_imported(exported, cli):
    change("Painted", "Daubed")
    ran = cli("export", "yaml")
    assert (ran.status, "Import the file first" in ran.err) == (2, True)
    cli("import", "approved")
    cli("accept", "id:2")
    assert cli("export", "yaml").status == 0
    assert FILE.read_text().count("value:") == FILE.read_text().count("Daubed") == 1


def test_waived_holds_carry_over_and_new_ones_do_not(review, cli, job):
    build.add(review, comment("label", "Who to ask, e.g. jo.smith@harbour.com"))
    build.add(review, build.pii("label", None))
    build.accept(review, allow="leak")
    cli("export", "yaml")
    assert set(statuses(job(holding(PROD))[1])) == {"accepted"}
    assert "leak" in FILE.read_text()

    with closing(Review(Path("job.db"), create=True)) as other:
        build.add(other, build.pii("label", "pii", PROD))
    ran, rows = job(holding(PROD), path="job.db")
    assert (ran.status, "held by conflict" in ran.err) == (1, True)
    assert [row.kind for row in rows if row.status.label == "accepted"] == ["comment"]


def test_a_waiver_of_what_the_data_showed_is_on_record_for_the_apply(review, cli, job):
    build.add(review, build.foreign_key("depot", "yard.core.depots"))
    annotate(review, "test", [Annotation(build.row(review, "kind:fk"), "2 orphans", Flag.ORPHANS)])
    build.accept(review, "kind:fk", allow="orphans")
    cli("export", "yaml")
    job(path="job.db")
    with closing(Review(Path("job.db"))) as other:
        assert Flag.ORPHANS in credit(other, build.row(other, "kind:fk")).flags


@pytest.mark.parametrize("order", [1, -1])
def test_a_rejected_text_stays_out_of_the_files_and_is_still_recognised(exported, cli, order):
    secret = "Such as Jo Smith of Mill Lane"
    build.add(exported, comment("depot", secret), comment("id", secret, "yard.core.crates"))
    cli("reject", "Smith", "--reason", "Quotes a name")
    cli("export", "yaml")
    assert b"Smith" not in b"".join(contents("approved").values())
    cli("import", "approved", "--review", "bare.db")
    cli("export", "yaml", "-o", "again", "--review", "bare.db")
    assert contents("again") == contents("approved")

    lines = [f"{build.TABLE}\t{column}\t{secret}" for column in ("depot", "other")]
    Path("run.tsv").write_text("\n".join(["table\tcolumn\tdescription", *lines]))
    assert cli("import", *["approved", "run.tsv"][::order], "--review", "new.db").status == 0
    found = cli("list", "Smith", "--json", "--review", "new.db").json
    assert {row["column"]: row["status"] for row in found} == {
        "depot": "rejected",
        "other": "pending",
    }


@pytest.mark.parametrize("command", [("undo", "--by", "ana"), ("reset", "id:1")])
def test_a_file_with_nothing_left_goes(exported, cli, command):
    cli(*command)
    assert cli("export", "yaml").status == 0
    assert [path.name for path in Path("approved").iterdir()] == ["lakevet.schema.json"]
    assert cli("import", "approved", "--review", "job.db").status == 0
    assert cli("plan", "--exit-code", "--review", "job.db").status == 0


def test_an_export_leaves_what_its_query_or_its_review_does_not_cover(exported, cli):
    build.add(exported, tag("label", {"team": "yard"}), comment("id", "Its key", "yard.core.a"))
    cli("accept", "all")
    cli("export", "yaml")
    before = contents("approved")
    cli("reset", "id:1")
    assert cli("export", "yaml", "kind:tag").status == 0
    assert contents("approved") == before

    with closing(Review(Path("ben.db"), create=True)) as ben:
        build.add(ben, comment("label", FIRST), comment("depot", "Where it stands"))
        build.accept(ben, "column:depot", who="ben")
    assert "has not decided" in cli("export", "yaml", "--review", "ben.db").err
    assert set(before[str(FILE.relative_to("approved"))].splitlines()) < set(
        FILE.read_bytes().splitlines()
    )
    assert contents("approved").keys() == before.keys()


def test_a_stale_approval_stays_unless_its_value_is_at_fault(exported, cli):
    before = contents("approved")
    build.observe(exported, holding(text="Changed by hand"))
    assert "stale" in cli("export", "yaml").err
    assert contents("approved") == before
    annotate(exported, "check", [Annotation(build.row(exported, "id:1"), "A value", Flag.LEAK)])
    cli("export", "yaml")
    assert not FILE.exists()


def test_importing_ones_own_export_changes_nothing(exported, cli):
    build.edit(exported, "id:1", SECOND)
    cli("export", "yaml")
    before = contents("approved"), cli("list", "--json").json
    assert cli("import", "approved").status == cli("export", "yaml").status == 0
    assert (contents("approved"), cli("list", "--json").json) == before


def test_two_approvals_for_one_place_both_wait(exported, cli, job):
    first = FILE.read_text().partition("entries:\n")[2]
    build.edit(exported, "id:1", SECOND)
    cli("export", "yaml")
    FILE.write_text(FILE.read_text() + first)
    ran, rows = job()
    assert (ran.status, statuses(rows)) == (1, ["pending", "pending"])


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: yaml.safe_dump(yaml.safe_load(text)).encode(),
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("- kind:", "# Ours\n- &first\n  kind:").encode() + b"- *first\n",
    ],
)
def test_layout_and_anchors_change_nothing(exported, job, saved):
    FILE.write_bytes(saved(FILE.read_text()))
    ran, rows = job(source=FILE)
    assert (ran.status, statuses(rows)) == (0, ["accepted"])


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("  value", "<<<<<<< HEAD\n  value", "line 8, has a merge conflict"),
        ("Painted", "Café", "line 8, is not UTF-8"),
        ("  value", '  value: "Another"\n  value', "given twice"),
        ("column:", "colunm:", "unknown field `colunm`"),
        ("lakevet: 1", "lakevet: 2", "newer lakevet"),
        ('"table"', '"shed"', "no type of object"),
        ("yard.core.bins", "bins", "not a full name"),
        ('"comment"', '"poem"', "does not know 'poem'"),
        (f'"{FIRST}"', "7", "A comment is text"),
    ],
)
def test_a_bad_file_is_named_and_the_others_load(exported, cli, job, old, new, message):
    build.add(exported, comment("id", "Its key", "yard.core.a"))
    cli("accept", "all")
    cli("export", "yaml")
    FILE.write_bytes(FILE.read_text().replace(old, new).encode("cp1252"))
    ran, rows = job()
    assert (ran.status, [row.value for row in rows]) == (1, ["Its key"])
    assert message in ran.err and str(FILE) in ran.err


def test_the_files_follow_the_schema(exported, cli):
    build.add(exported, tag("label", {"team": None}), comment("depot", "Wrong"))
    cli("reject", "Wrong")
    cli("accept", "all")
    cli("export", "yaml")
    schema = json.loads(Path("approved/lakevet.schema.json").read_text())
    document = yaml.safe_load(FILE.read_text())
    jsonschema.validate(document, schema)
    document["entries"][0]["colunm"] = "label"
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(document, schema)


def test_only_what_a_policy_lets_through_is_exported(exported, cli, monkeypatch):
    def approve(*options):
        with monkeypatch.context() as patch:
            patch.setattr(os, "getuid", lambda: 54321)
            assert cli(*options, "--by", "olga").status == 0

    Path("lakevet.yaml").write_text("policy: [{query: 'kind:comment'}]")
    assert (cli("export", "yaml").status, FILE.exists()) == (1, False)
    approve("approve", "id:1")
    assert cli("export", "yaml").status == 0
    assert '"also_by": ["olga"]' in FILE.read_text()
    before = contents("approved")

    assert "Awaiting approval: 1" in cli("import", "approved", "--review", "job.db").out
    assert len(cli("list", "is:awaiting", "--json", "--review", "job.db").json) == 1
    cli("export", "yaml", "--review", "job.db")
    assert contents("approved") == before

    assert cli("edit", 1, SECOND).status == 0
    assert cli("export", "yaml").status == 1
    assert contents("approved") == before


def test_pins_travel_with_or_without_a_row(exported, cli):
    def pinned():
        return sorted(row["column"] for row in cli("list", "is:pinned", "--json", *job).json)

    job = ("--review", "job.db")
    build.add(exported, comment("depot", "Wrong"))
    cli("reject", "Wrong")
    cli("pin", "all", "--reason", "Settled with the yard")
    cli("export", "yaml")
    assert FILE.read_text().count("Settled with the yard") == 2
    assert (cli("import", "approved", *job).status, pinned()) == (0, ["label"])
    Path("run.tsv").write_text(f"table\tcolumn\tdescription\n{build.TABLE}\tdepot\tOther words")
    cli("import", "run.tsv", *job)
    assert pinned() == ["depot", "label"]
    cli("export", "yaml", "-o", "again", *job)
    assert contents("again") == contents("approved")

    build.edit(exported, "id:1", FIRST.upper())
    cli("unpin", "column:depot")
    cli("export", "yaml")
    assert FILE.read_text().count("pinned:") == 1
    assert cli("import", "approved", *job).status == 0
    assert cli("list", "status:accepted", "--json", *job).json[0]["value"] == FIRST.upper()


def test_pins_come_with_another_review_too(exported, cli):
    cli("pin", "all")
    assert cli("import", "lakevet.db", "--review", "job.db").status == 0
    assert len(cli("list", "is:pinned", "--json", "--review", "job.db").json) == 1


def test_an_approval_stays_though_a_colleague_cannot_see_its_column(exported, cli):
    before = contents("approved")
    cli("import", "approved", "--review", "ben.db")
    with closing(Review(Path("ben.db"))) as ben:
        build.observe(ben, build.table_state(build.TABLE, "depot"))
        assert "missing" in build.flags(ben, "id:1")
    cli("export", "yaml", "--review", "ben.db")
    assert contents("approved") == before


def test_a_dry_run_and_an_undo_leave_nothing_accepted(exported, cli):
    job = ("--review", "job.db")
    assert "1 accepted" in cli("import", "approved", "--dry-run", *job).out
    assert not Path("job.db").exists()
    cli("import", "approved", *job)
    assert cli("undo", *job).status == 0
    assert [row["status"] for row in cli("list", "--json", *job).json] == ["pending"]
    cli("export", "yaml", *job)
    assert FIRST in FILE.read_text()
