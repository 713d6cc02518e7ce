"""Leaks on columns whose names say nothing: the comment's words, or the rows, give them away."""

import csv

import pytest

from lakevet.core.decide.fixes import obvious_fix
from support.build import add, comment, local_catalog, rows

LEAKS = [
    ("Fiscal code of the notary, such as 41-7730215.", "Fiscal code of the notary."),
    ("As declared, e.g. 23-18220417-9.", "As declared."),
    ("Plate of the van (e.g. LT62 WXA).", "Plate of the van."),
    ("Travel document, for example P7730418.", "Travel document."),
    ("Landline, like 0219947730.", "Landline."),
    ("Digest such as 0c5a9e1f77b24d08a3c6e5f1b2d49a70.", "Digest."),
    ("Recovery code, e.g. 'q8Lm2Vxa'.", "Recovery code."),
    ("Answer to the security question, e.g. 'Biscuit'.", "Answer to the security question."),
    ("Where the tenant lives, e.g. 31 heron way.", "Where the tenant lives."),
    ("Postcode where the tenant lives, such as LS6 2QT.", "Postcode where the tenant lives."),
    ("Address the visitor came from, e.g. 81.2.69.144.", "Address the visitor came from."),
    ("What the clerk earns, such as 2,914.50.", "What the clerk earns."),
    ("Last editor of the row, usually pkowal or hbrandt.", "Last editor of the row."),
    ("Who took the call, mostly Ingrid Tlapale.", "Who took the call."),
    ("Caseworker in charge, typically Ingrid.", "Caseworker in charge."),
    ("The mark. Student Fischer failed twice.", "The mark."),
    ("Card PIN. It is set to 481516 for all.", "Card PIN."),
    ("Who to ask for; up north it is Frank Zwerdling.", "Who to ask for."),
    ("Display name, e.g. Ingrid Zwerdling.", "Display name."),
]
HARMLESS = [
    ("t", "c1", "Tax code of the line, such as VAT20."),
    ("t", "c2", "Well plate, such as PL0042."),
    ("t", "c3", "Number plate in the pattern 9-KLM-482."),
    ("t", "c4", "Digest of the file, e.g. 0c5a9e1f77b24d08a3c6e5f1b2d49a70."),
    ("t", "c5", "Last editor of the row, usually svc_loader or airflow."),
    ("t", "c6", "Who won the match, e.g. Chelsea or Everton."),
    ("t", "c7", "Address the user came from, e.g. 10.0.0.7."),
    ("airports", "name", "Full name, such as Ingrid Zwerdling Field."),
    ("staff", "salary", "Monthly pay, ranging from 1,500 to 9,000 euros."),
    ("staff", "since", "First day. Nobody was hired before 1999."),
    ("clients", "name", "Trading name of the client, e.g. Lisbon Cycles."),
    ("arenas", "address", "Where it stands, for example 'Lyon, France'."),
    ("codes", "f_name", "The label in full, like Bronze or Indoor."),
    ("staff", "wage", "Derived as 31250 + 900 * years."),
    ("pay_levels", "salary", "Yearly pay, e.g. 41,250."),
    ("staff", "code_client", "Given by the desk, e.g. CU1108-0001."),
]


def imported(cli, tmp_path, lines):
    with (tmp_path / "in.csv").open("w", newline="", encoding="utf-8") as file:
        lines = [(f"yard.core.{table}", column, text) for table, column, text in lines]
        csv.writer(file).writerows([("table", "column", "comment"), *lines])
    assert cli("import", "in.csv").status == 0


def test_examples_of_what_the_comment_calls_personal_are_held_and_removed(cli, review, tmp_path):
    imported(cli, tmp_path, [("t", f"c{n}", text) for n, (text, _) in enumerate(LEAKS)])
    assert {each.value: obvious_fix(each).value for each in rows(review, "is:leak")} == dict(LEAKS)


def test_examples_of_things_and_round_bounds_are_not_held(cli, review, tmp_path):
    imported(cli, tmp_path, HARMLESS)
    assert len(rows(review)) == len(HARMLESS)
    assert [each.value for each in rows(review, "is:leak")] == []


@pytest.fixture
def yard(tmp_path):
    return local_catalog(
        tmp_path / "yard.duckdb",
        """CREATE TABLE members AS SELECT i AS member_id,
        ['Hendricks', 'Moreno', 'Fischer', 'Novak'][i % 4 + 1] AS surname FROM range(40) t(i)""",
        """CREATE TABLE loans AS SELECT i AS member_id, ['joxa', 'etl'][i % 2 + 1] AS changed_by,
        'etl' AS loaded_by,
        ['Anna', 'Maria', 'Peter', 'David', 'Laura', 'Thomas', 'Julia', 'Robert'][i % 8 + 1] || ' '
        || ['Moreno', 'Fischer', 'Novak', 'Garcia', 'Jensen'][i % 5 + 1] AS c2,
        'Novak ' || i AS c3 FROM range(40) t(i)""",
    )


@pytest.mark.parametrize("reviewed", ["members", "loans"])
def test_check_finds_values_by_whose_they_are(cli, review, yard, reviewed):
    texts = {
        None: "All loans. The oldest went out to Hendricks.",
        "changed_by": "Set on each change, and nearly always joxa.",
        "loaded_by": "Set on each load, and nearly always etl.",
        "c2": "As typed. One row reads 'anna moreno'.",
        "c3": "The shelf, such as 'Novak 7'.",
    }
    add(review, comment("member_id", "The key.", f"yard.core.{reviewed}"))
    add(review, *(comment(column, text, "yard.core.loans") for column, text in texts.items()))
    assert rows(review, "is:leak") == []
    ran = cli("--local", yard, "check", "--json")
    assert {each.target.column: obvious_fix(each).value for each in rows(review, "is:leak")} == {
        None: "All loans.",
        "changed_by": "Set on each change.",
        "c2": "As typed.",
    }
    assert "in 10 rows of members.surname" in str(ran.json)
