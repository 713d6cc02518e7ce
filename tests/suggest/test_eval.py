import csv
import json
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest

PEOPLE = """CREATE TABLE people AS SELECT n AS id, 'p' || n || '@quay.org' AS email,
    CASE WHEN n % 5 > 0 THEN n END AS desk, CASE WHEN n % 4 > 0 THEN n END AS locker, n % 3 AS floor
    FROM range(1, 41) AS numbers (n)"""
NEVER_NULL = "The number given on the first day. Never null."
QUOTING = "Where mail goes, such as ida.quill@quay.org."
PLAIN = "The storey that the person works on."


def review_of(cli, kind, values):
    with Path("rows.csv").open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["table", "column", kind])
        for target, value in values.items():
            table, _, column = target.partition(".")
            writer.writerow([f"yard.core.{table}", column, value])
    assert cli("import", "rows.csv").status == 0


def scored(cli, *arguments, **truth):
    Path("truth.json").write_text(json.dumps(truth))
    return cli("eval", "truth.json", *arguments)


def counts(ran):
    return {
        s["kind"]: (s["right"], len(s["wrong"]), len(s["missed"]), s["spared"], s["false_alarms"])
        for s in ran.json
    }


@pytest.fixture
def known(catalog, cli):
    """Some labels are wrong on purpose, so that every outcome occurs."""
    catalog(PEOPLE)
    comments = [
        {"target": "people.desk", "text": NEVER_NULL, "false": True},
        {"target": "people.locker", "text": NEVER_NULL},
        {"target": "people.id", "text": NEVER_NULL, "false": True, "leak": True},
        {"target": "people.email", "text": QUOTING, "false": None, "leak": True},
        {"target": "people.floor", "text": PLAIN},
        {"target": "people", "text": "Staff, who write to ida.quill@quay.org.", "false": None},
    ]
    review_of(cli, "comment", {each["target"]: each["text"] for each in comments})
    return comments


def test_flags_are_scored_with_their_false_alarms(cli, known):
    cli("check")
    ran = scored(cli, "--json", comments=known)
    assert counts(ran) == {"contradicted": (1, 1, 1, 1, 0.5), "leak": (1, 1, 1, 3, 0.25)}
    assert ran.err == ""
    shown = scored(cli, "--mistakes", comments=known).out
    assert "false alarms" in shown
    assert f"wrong contradicted: yard.core.people.locker: {NEVER_NULL}" in shown
    assert f"missed leak: yard.core.people.id: {NEVER_NULL}" in shown


def test_unchecked_rows_are_scored_and_named(cli, known):
    ran = scored(cli, "--json", comments=known)
    assert counts(ran)["contradicted"] == (0, 0, 2, 2, 0)
    assert "not checked against the data: 6 comments" in ran.err


@pytest.mark.parametrize(
    "decision", [["reject", "all"], ["accept", "all", "--allow", "leak,contradicted"]]
)
def test_a_decision_changes_no_score(cli, known, decision):
    cli("check")
    before = scored(cli, "--json", comments=known).json
    assert cli(*decision).status == 0
    assert scored(cli, "--json", comments=known).json == before


def test_applying_changes_no_score(cli, known):
    cli("check")
    before = scored(cli, "--json", comments=known).json
    cli("accept", "all", "--allow", "leak,contradicted")
    assert cli("apply", "--yes").status == 0
    assert scored(cli, "--json", comments=known).json == before


def test_other_texts_and_edited_rows_are_left_out_and_counted(cli, known):
    cli("check")
    [row] = cli("list", "column:email", "--json").json
    assert cli("edit", row["id"], "Where mail goes.").status == 0
    others = [{"target": "people.desk", "text": PLAIN}, {"target": "gone", "text": PLAIN}]
    ran = scored(cli, "--json", comments=known + others)
    assert counts(ran)["leak"] == (0, 1, 1, 3, 0.25)
    assert "same target and text: 2 comments" in ran.err
    assert "edited: 1 comment." in ran.err


def test_a_mapping_holds_true_comments_in_any_case_and_spacing(cli, known):
    ran = scored(cli, "--json", comments={"Core.People.FLOOR": PLAIN.replace(" ", "\n")})
    assert counts(ran) == {"contradicted": (0, 0, 0, 1, 0), "leak": (0, 0, 0, 1, 0)}


def test_domains_are_right_wrong_or_missed(catalog, cli):
    catalog(*(f"CREATE TABLE {name} (id INT)" for name in "abcdefg"))
    Path("rows.csv").write_text(
        "table,domain,subdomain\nyard.core.a,Sales,Orders\nyard.core.b,Sales,Orders\n"
        "yard.core.c,Sales,Orders\nyard.core.d,Sales,\nyard.core.e,Sales,\nyard.core.g,Sales,\n"
    )
    assert cli("import", "rows.csv").status == 0
    truth = {"a": "sales", "b": "Sales/Orders", "c": "sales / refunds", "d": "people"}
    [score] = scored(cli, "--json", domains=truth | {"e": None, "f": "sales"}).json
    assert (score["kind"], score["right"]) == ("domain", 2)
    assert score["wrong"] == [
        "yard.core.c: sales / orders",
        "yard.core.d: sales",
        "yard.core.e: sales",
    ]
    assert score["missed"] == ["f: sales", "yard.core.c: sales / refunds", "yard.core.d: people"]


def test_keys_and_personal_columns_have_no_false_alarm_fields(catalog, cli):
    catalog(PEOPLE)
    cli("suggest", "pii", "yard.*.*")
    truth = {"pii": {"columns": {"people.email": "email"}}, "comments": {"people": PLAIN}}
    [score] = scored(cli, "--json", **truth).json
    assert list(score) == ["kind", "precision", "recall", "f1", "right", "wrong", "missed"]
    assert "false alarms" not in scored(cli, **truth).out


@pytest.mark.parametrize("comment", [{"target": "t"}, {"target": "t", "text": "", "leak": "yes"}])
def test_a_malformed_comment_is_refused(cli, review, comment):
    ran = scored(cli, comments=[comment])
    assert (ran.status, "not a truth file" in ran.err) == (2, True)


def test_the_benchmark_prints_each_figure():
    Path("data/office").mkdir(parents=True)
    spare = [f"spare_{letter}" for letter in "abcdefghijklmnopqrstu"]
    with duckdb.connect() as db:
        db.execute(PEOPLE)
        columns = ", ".join(f"floor AS {name}" for name in spare)
        db.execute(f"COPY (SELECT *, {columns} FROM people) TO 'data/office/people.parquet'")
    comments = [
        *({"target": f"people.{name}", "text": PLAIN} for name in spare),
        {"target": "people.desk", "text": "The desk that the person sits at."},
        {"target": "people.desk", "text": NEVER_NULL, "false": True},
        {"target": "people.email", "text": QUOTING, "leak": True},
    ]
    truth = {"foreign_keys": [], "pii": {"columns": {"people.email": "email"}}}
    Path("data/office/truth.json").write_text(json.dumps(truth | {"comments": comments}))
    script = Path(__file__).parents[2] / "benchmarks" / "accuracy.py"
    ran = subprocess.run([sys.executable, script, "data"], capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    assert [" ".join(line.split()) for line in ran.stdout.splitlines()[-8:]] == [
        "False comments contradicted 100.0% (1 of 1)",
        "True comments contradicted 0.0% (0 of 23)",
        "Planted false comments in the riskiest tenth 100.0% (1 of 1)",
        "Leaks held 100.0% (1 of 1)",
        "Harmless comments held 0.0% (0 of 23)",
        "Foreign keys recall -, precision -",
        "Personal columns recall 1.000, precision 1.000",
        "Personal columns, with meaningless names F1 1.000",
    ]
