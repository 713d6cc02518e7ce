"""Text that was read with a guessed code page is held until somebody vouches for it."""

import pytest

from support.exporting import read_sheet, write_sheet
from support.inputs import TABLE, write

PRICE = "Price in £"


def source(text=PRICE, encoding="cp1252"):
    lines = f"table,column,description\n{TABLE},a,{text}\n{TABLE},b,Shelf number\n"
    return write("bins.csv", lines.encode(encoding))


def listed(cli, query="all"):
    rows = cli("list", query, "--json").json
    return [(row["value"], row["status"], "encoding" in row["flags"]) for row in rows]


def test_only_the_row_with_such_a_character_is_held(cli):
    assert "--encoding" in cli("import", source()).out
    cli("accept", "all")
    assert [row[1:] for row in listed(cli)] == [("pending", True), ("accepted", False)]
    cli("accept", "all", "--allow", "encoding")
    assert listed(cli)[0][1] == "accepted"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_unicode_is_no_guess(cli, encoding):
    cli("import", source(encoding=encoding))
    assert listed(cli, "column:a") == [(PRICE, "pending", False)]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [(PRICE, "cp1252"), ("Größe des Behälters für Äpfel", "cp1252"), ("Größe", "cp850")],
)
def test_importing_again_with_the_encoding_leaves_the_right_text_unheld(cli, text, encoding):
    cli("import", source(text, encoding))
    assert listed(cli, "column:a")[0][2]
    cli("import", "bins.csv", "--encoding", encoding)
    assert listed(cli, "column:a") == [(text, "pending", False)]


def test_a_misread_tag_is_held_and_then_replaced(cli):
    write("a.sql", f"ALTER TABLE {TABLE} SET TAGS ('site' = 'Köln');".encode("cp850"))
    cli("import", "a.sql")
    assert [row[2] for row in listed(cli)] == [True]
    cli("import", "a.sql", "--encoding", "cp850")
    assert listed(cli) == [({"site": "Köln"}, "pending", False)]


def test_an_edit_clears_the_flag(cli):
    cli("import", source())
    assert cli("edit", "1", "Price in pounds").status == 0
    assert listed(cli, "column:a") == [("Price in pounds", "accepted", False)]


def test_text_from_a_dbt_docs_block_is_held(cli):
    write("docs.md", f"{{% docs price %}}{PRICE}{{% enddocs %}}".encode("cp1252"))
    write("a.yml", "models:\n- name: bins\n  description: '{{ doc(\"price\") }}'\n")
    arguments = ("import", "a.yml", "--catalog", "yard", "--schema", "core")
    cli(*arguments)
    assert [row[2] for row in listed(cli)] == [True]
    cli(*arguments, "--encoding", "cp1252")
    assert listed(cli) == [(PRICE, "pending", False)]


def test_it_is_still_held_after_a_promotion(cli):
    cli("import", source(), "--review", "dev.db")
    cli("import", "dev.db", "--map-catalog", "yard=prod")
    assert [row[2] for row in listed(cli)] == [True, False]


@pytest.fixture
def returned(cli):
    cli("import", source("What it costs"))
    cli("export", "tsv")
    first, second = read_sheet("review.tsv")
    lines = [first | {"value": PRICE}, second | {"decision": "accept"}]
    return write_sheet("back.tsv", lines, "cp1252")


def test_an_owners_edit_is_held_until_the_encoding_is_named(cli, returned):
    assert "1 encoding" in cli("import", returned).out
    assert [row[:2] for row in listed(cli)] == [
        ("What it costs", "pending"),
        ("Shelf number", "accepted"),
    ]
    cli("import", returned, "--encoding", "cp1252")
    assert listed(cli, "column:a") == [(PRICE, "accepted", False)]


def test_an_owners_edit_that_is_allowed_is_logged_as_waived(cli, returned):
    cli("import", returned, "--allow", "encoding")
    assert cli("log", "column:a", "--json").json[-1]["waived"] == ["encoding"]
