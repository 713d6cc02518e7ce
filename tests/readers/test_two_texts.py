"""Two texts for one target in one source conflict, unless its format says which wins."""

import pytest

from support.inputs import TABLE, comment_row, write


def dictionary(*texts, name="bins.csv"):
    return write(name, [{"table": TABLE, "column": "a", "description": text} for text in texts])


def script(*texts):
    return write("a.sql", "".join(f"COMMENT ON COLUMN {TABLE}.a IS '{t}';\n" for t in texts))


def standing(cli):
    return {row["value"]: "conflict" in row["flags"] for row in cli("list", "--json").json}


BOTH = {"Its height": True, "Its width": True}


@pytest.mark.parametrize(
    "source",
    [dictionary, lambda *texts: write("run.tsv", [comment_row("a", text) for text in texts])],
    ids=["dictionary", "pipeline"],
)
def test_two_rows_conflict_and_are_not_accepted_in_bulk(cli, source):
    cli("import", source(*BOTH))
    assert standing(cli) == BOTH
    assert "2 conflict" in cli("accept", "all").out
    assert {row["status"] for row in cli("list", "--json").json} == {"pending"}


@pytest.mark.parametrize("before", [["Its height"], ["Its width"], ["Its height", "Its depth"]])
def test_they_conflict_though_the_review_had_one_of_them(cli, before):
    for text in before:
        cli("import", dictionary(text))
    cli("import", dictionary(*BOTH))
    assert standing(cli) == BOTH


def test_a_corrected_file_replaces_both(cli):
    cli("import", dictionary(*BOTH))
    cli("import", dictionary("Its depth"))
    assert standing(cli) == {"Its depth": False}


def test_a_folder_of_dictionaries_is_one_source(cli):
    dictionary("Its width", name="docs/b.csv")
    for text in ("Its depth", "Its height"):
        dictionary(text, name="docs/a.csv")
        cli("import", "docs")
        assert standing(cli) == {text: True, "Its width": True}


def test_a_later_time_wins_within_a_pipeline_file(cli):
    later = comment_row("a", "Its height") | {"_created_at": "2026-06-01 09:00"}
    cli("import", write("run.tsv", [later, comment_row("a", "Its width")]))
    assert standing(cli) == {"Its height": False}


@pytest.mark.parametrize("texts", [["Old", "New"], ["New", "Old", "New"]])
def test_a_scripts_last_statement_wins(cli, texts):
    cli("import", script(*texts))
    assert standing(cli) == {"New": False}


def test_a_conflict_is_still_one_in_another_review(cli):
    cli("import", dictionary(*BOTH), "--review", "dev.db")
    cli("import", "dev.db")
    assert standing(cli) == BOTH


YAML = {
    "a column twice": "models:\n- name: bins\n  columns:\n"
    "  - {name: a, description: Its height}\n  - {name: A, description: Its width}",
    "a model twice": "models:\n- {name: bins, description: Its height}\n"
    "- {name: bins, description: Its width}",
    "a source's table twice": "sources:\n- name: core\n  tables:\n"
    "  - {name: bins, description: Its height}\n  - {name: bins, description: Its width}",
    "a key twice": "models:\n- name: bins\n  description: Its height\n  description: Its width",
    "umf": "table_name: bins\ndescription: Its height\ndescription: Its width",
}
NAMES = ("--catalog", "yard", "--schema", "core")


@pytest.mark.parametrize("form", YAML)
def test_two_texts_in_yaml_conflict(cli, form):
    assert cli("import", write("a.yml", YAML[form]), *NAMES).status == 0
    assert standing(cli) == BOTH


def test_two_texts_in_json_conflict(cli):
    text = '{"table_name": "bins", "description": "Its height", "description": "Its width"}'
    cli("import", write("a.json", text), *NAMES)
    assert standing(cli) == BOTH


def test_any_other_key_that_is_given_twice_is_reported(cli):
    text = "models:\n- name: bins\n  columns: [{name: a, description: Its height}]\n"
    text += "  columns: [{name: b, description: Its width}]\n"
    ran = cli("import", write("a.yml", text), *NAMES)
    assert ran.status == 1 and "a.yml:2: The key 'columns' is given twice" in ran.err


def test_a_second_description_column_is_named(cli):
    rows = [{"Table": TABLE, "Column": "a", "Definition": "Its height", "Remarks": "Ask Ben"}]
    assert "'Remarks' was left out" in cli("import", write("a.csv", rows)).out


def test_a_forgotten_dash_does_not_give_a_text_to_the_next_column(cli):
    text = (
        "models:\n- name: bins\n  columns:\n  - name: a\n    description: Its height\n    name: b"
    )
    ran = cli("import", write("a.yml", text), *NAMES)
    assert ran.status == 2 and "a.yml:4: An entry has two names" in ran.err
