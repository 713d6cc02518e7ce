"""A text reaches the table or column that its source means, or is reported."""

import pytest

from support import build
from support.inputs import TABLE, comment_row, write

NAMES = ("--catalog", "yard", "--schema", "core")


def targets(cli):
    return [(row["table"], row["column"]) for row in cli("list", "--json").json]


@pytest.mark.parametrize("header", ["Variable", "Data Element", "Field"])
@pytest.mark.parametrize("value", ["Description", "Classification", "column_content"])
def test_other_words_for_a_column(cli, header, value):
    cli("import", write("a.csv", f"Table,{header},{value}\nbins,a,pii\nbins,b,pii\n"), *NAMES)
    assert targets(cli) == [(TABLE, "a"), (TABLE, "b")]


@pytest.mark.parametrize(
    ("header", "named"),
    [
        ("Table,Name,Description", "'Name'"),
        ("Table,Spalte,Classification", "'Spalte'"),
        ("table_name,Item,comment,domain", "'Item'"),
        ("Table,,Description", "column 2"),
    ],
)
def test_a_header_that_may_hold_column_names_is_refused_by_name(cli, header, named):
    ran = cli("import", write("a.csv", f"{header}\nbins,a,pii\n"), *NAMES)
    assert ran.status == 2 and named in ran.err


@pytest.mark.parametrize(
    "text",
    [
        ",Table,Owner,Description\n0,bins,ops,All bins",
        "Table,Name,Table description\nbins,Bins,All bins",
        "Table,Name,Description,column\nbins,Bins,All bins,",
    ],
)
def test_a_list_of_tables_is_still_read(cli, text):
    assert cli("import", write("a.csv", text), *NAMES).status == 0
    assert targets(cli) == [(TABLE, None)]


def model(alias):
    return f'models:\n- name: m\n  description: Bins\n  config: {{alias: "{alias}", schema: raw}}'


@pytest.mark.parametrize(
    ("alias", "meant"),
    [
        ("{{ var('s', 'north') }}", "north"),
        ("{{ env_var('S', default='north') }}", "north"),
        ("{{ var('s', env_var('S', 'north')) }}_raw", "north_raw"),
        ("{{ var('set', 'north') }}", "south"),
        ("{{ target.schema }}_raw", "core_raw"),
    ],
)
def test_jinja_in_a_dbt_name_is_resolved(cli, alias, meant):
    write("dbt_project.yml", "name: yard\nvars: {set: south}")
    assert cli("import", write("a.yml", model(alias)), *NAMES).status == 0
    assert targets(cli) == [(f"yard.core_raw.{meant}", None)]


@pytest.mark.parametrize(
    "alias", ["{{ var('s') }}", "{{ env_var('HOME') }}", "{% if x %}a{% endif %}", "{{ f() }}"]
)
def test_a_dbt_name_that_cannot_be_resolved_is_reported(cli, alias):
    text = model(alias) + "\n- {name: racks, description: Racks}"
    ran = cli("import", write("a.yml", text), *NAMES)
    assert ran.status == 1 and "The name of 'm' is not known" in ran.err
    assert targets(cli) == [("yard.core.racks", None)]


SPACED = {
    "dictionary.csv": f"table,column,description\n{TABLE},a ,Its height",
    "dictionary.xlsx": [{"table": TABLE, "column": "a ", "description": "Its height"}],
    "web.csv": f"level,table_name,column_name,comment\ncolumn,{TABLE},a ,Its height",
    "pipeline.tsv": [comment_row("a ", "Its height")],
    "cut.csv": f"table,column_name,column_content\n{TABLE},a ,Its height",
    "overrides.csv": "catalog,schema,table,column,classification\nyard,core,bins,a ,pii",
    "any.csv": "catalog,schema,table,column,classification\nyard,core,,a ,pii",
    "script.sql": f"COMMENT ON COLUMN {TABLE}.`a ` IS 'Its height';",
    "dbt.yml": "models: [{name: bins, columns: [{name: 'a ', description: Its height}]}]",
    "umf.yml": "table_name: bins\ncolumns: [{name: 'a ', description: Its height}]",
}


@pytest.mark.parametrize("name", SPACED)
def test_a_column_with_a_space_at_its_end_is_told_from_the_one_without(cli, name):
    build.local_catalog("yard.duckdb", 'CREATE TABLE bins (a INT, "a " INT)')
    cli("import", write(name, SPACED[name]), *NAMES, "--local", "yard.duckdb")
    assert targets(cli) == [(TABLE, "a ")]
    assert cli("list", "is:missing", "--json").json == []


def test_such_a_column_in_a_key(cli):
    build.local_catalog("yard.duckdb", 'CREATE TABLE bins ("a " INT, b INT)')
    text = f"src_column,dst_column\n{TABLE}.a ,{TABLE}.b \n"
    cli("import", write("keys.csv", text), "--local", "yard.duckdb")
    [row] = cli("list", "kind:fk", "--json").json
    assert (row["value"]["columns"], row["value"]["ref_columns"]) == (["a "], ["b"])


@pytest.mark.parametrize("name", ["dictionary.csv", "dictionary.xlsx", "cut.csv", "any.csv"])
def test_stray_padding_still_matches_the_plain_name(cli, name):
    build.local_catalog("yard.duckdb", "CREATE TABLE bins (a INT)")
    ran = cli("import", write(name, SPACED[name]), "--local", "yard.duckdb")
    assert targets(cli) == [(TABLE, "a")] and "padding" not in ran.out


def test_with_no_warehouse_spaces_are_padding_and_the_summary_says_so(cli):
    assert "padding" in cli("import", write("a.csv", SPACED["dictionary.csv"])).out
    assert targets(cli) == [(TABLE, "a")]


DOTTED = {
    "dictionary.csv": "table,column,description\nİ,İ,Its height",
    "any.csv": "catalog,schema,table,column,classification\nyard,,İ,İ,pii",
    "pipeline.tsv": [comment_row("İ", "Its height", "yard.core.İ")],
    "script.sql": "COMMENT ON COLUMN yard.core.`İ`.`İ` IS 'Its height';",
    "dbt.yml": "models: [{name: İ, columns: [{name: İ, description: Its height}]}]",
}


@pytest.mark.parametrize("name", DOTTED)
def test_a_name_whose_lowercase_is_longer(cli, name):
    build.local_catalog("yard.duckdb", 'CREATE TABLE "İ" ("İ" INT)', "CREATE TABLE i (i INT)")
    cli("import", write(name, DOTTED[name]), *NAMES, "--local", "yard.duckdb")
    assert targets(cli) == [("yard.core.İ".lower(), "İ")]


@pytest.mark.parametrize(
    ("header", "cells", "options", "way_out"),
    [
        ("Table,Feld,Tags", "gold", (), "tag=Tags"),
        ("Table,Feld,Table description,PII", "Its bins,yes", (), "pii=PII"),
        ("Table,Feld,Usage notes", "Its height", (), "description=Usage notes"),
        (
            "Ort,Feld,Comment",
            "Its height",
            ("--columns", "table=Ort"),
            "table=Ort,description=Comment",
        ),
    ],
)
def test_nothing_said_of_a_column_goes_to_its_table(cli, header, cells, options, way_out):
    name = write("a.csv", f"{header}\nyard.core.bins,height,{cells}\n")
    ran = cli("import", name, *options)
    assert ran.status == 2 and "'Feld'" in ran.err
    assert cli("import", name, "--columns", way_out).status == 0
