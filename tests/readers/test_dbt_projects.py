"""Names, tags and keys as dbt would have them. tests/peers lets dbt judge the same project."""

import json
import os
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lakevet.core.errors import LakevetError
from lakevet.core.export.dbt import as_text
from lakevet.core.imports.readers.dbt.jinja import Jinja
from lakevet.core.imports.readers.options import ReadOptions
from support import build
from support.dbt_project import ROWS, in_order, write_project
from support.inputs import TABLE, Read, write

TARGET = {"catalog": "yard", "schema": "core"}
NAMES = ("--catalog", "yard", "--schema", "core")


def listed(cli):
    return [(row["name"], row["value"]) for row in cli("list", "--json").json]


def project(sql="select 1", macro=None, config="{}"):
    write("p/dbt_project.yml", "name: yard")
    write("p/models/stock/bins.sql", sql)
    write("p/models/a.yml", f"models: [{{name: bins, description: Bins., config: {config}}}]")
    if macro:
        start = "{% macro generate_schema_name(custom, node) -%}"
        write("p/macros/names.sql", start + macro + "{%- endmacro %}")
    return "p"


@pytest.mark.parametrize("folder", ["repo", "repo/dbt"])
def test_a_project_without_its_manifest(folder, monkeypatch):
    monkeypatch.setenv("YARD_SEED_SCHEMA", "secret")
    write_project("repo/dbt")
    read = Read(folder, **TARGET)
    assert in_order(read.rows) == in_order(ROWS)
    said = " ".join(read.remarks)
    for words in ("YARD_SEED_SCHEMA", "owner (1)", "dbt): cranes", "model): steps"):
        assert words in said


def test_one_file_of_a_project_finds_the_rest():
    rows = Read(f"{write_project()}/models/logs/moves.yml", **TARGET).rows
    assert in_order(rows) == in_order(row for row in ROWS if row[1].endswith("moves"))


@pytest.mark.parametrize(
    ("custom", "options", "schema"),
    [
        ("books", NAMES, "core_books"),
        ("{{ var('s', 'core') }}", NAMES, "core"),
        ("{{ var('s', 'core_books') }}", NAMES, "core_books"),
        ("books", NAMES[:2], "books"),
    ],
)
def test_a_lone_files_custom_schema(cli, custom, options, schema):
    text = f'models: [{{name: bins, description: Bins., config: {{schema: "{custom}"}}}}]'
    assert "custom schema" in cli("import", write("a.yml", text), *options).out
    assert listed(cli) == [(f"yard.{schema}.bins", "Bins.")]


@pytest.mark.parametrize(
    ("macro", "custom", "schema"),
    [
        (None, "core", "core_core"),
        ("{% if custom is none %}{{ target.schema }}{% else %}{{ custom | trim }}{% endif %}",
         "books", "books"),
        ("{% set own = target.schema %}{{ return(custom or own) }}", "null", "core"),
        ("{{ custom.split('__', maxsplit=1)[-1] }}", "a__b__c", "b__c"),
        ("{% if target.type != 'spark' %}{{ custom }}{% endif %}", "books", "books"),
        ("{{ node.fqn[1] | upper }}", "null", "stock"),
        ("{{ custom if target.name == 'prod' and custom is not none else 'all' }}", "null", "all"),
    ],
)  # fmt: skip
def test_a_projects_rule_for_schemas(cli, macro, custom, schema):
    cli("import", project(macro=macro, config=f"{{schema: {custom}}}"), *NAMES)
    assert listed(cli) == [(f"yard.{schema}.bins", "Bins.")]


@pytest.mark.parametrize(
    ("sql", "macro"),
    [
        ("", "{{ generate_schema_name_for_env(custom, node) }}"),
        ("", "{% for part in node.fqn %}{{ part }}{% endfor %}"),
        ("", "{{ ''.__class__.__name__ }}"),
        ("", "{% set a = 'aa' %}" + "{% set a = a ~ a %}" * 60 + "{{ a }}"),
        ("{{ config(alias=pick()) }}", None),
        ("{{ config(**var('all')) }}", None),
        ("{% if target.name == 'prod' %}{{ config(alias='b') }}{% endif %}", None),
        ("{{ config(alias='b') }} {% if %}", None),
    ],
    ids=range(8),
)
def test_a_name_that_only_dbt_knows_is_reported(cli, sql, macro):
    ran = cli("import", project(sql, macro, "{schema: books}"), *NAMES)
    assert ran.status == 1 and "The name of 'bins' is not known" in ran.err
    assert "0 suggestions added" in ran.out


def test_a_macro_that_may_set_a_name_is_not_overlooked(cli):
    write("p/macros/m.sql", "{% macro place() %}{{ config(schema='far') }}{% endmacro %}")
    assert "the macro place" in cli("import", project("{{ place() }}"), *NAMES).err


def test_a_model_with_no_file_is_named(cli):
    write(f"{project()}/models/b.yml", "models: [{name: racks, description: Racks.}]")
    assert "no file in the project): racks" in cli("import", "p", *NAMES).out
    assert listed(cli) == [(TABLE, "Bins.")]


TAGGED = """\
models:
  - name: bins
    config: {databricks_tags: {team: ops, audited: ""}}
    columns:
      - {name: a, databricks_tags: {personal: "true", open: no}}
      - {name: b, config: {databricks_tags: {seen: all}}}
      - {name: c, meta: {databricks_tags: {seen: staff}}}
      - {name: d, meta: {keep_text: true, owner: ops}, tags: [daily], descripton: Depth.}
"""


def test_tags_and_what_is_passed_over(cli):
    out = cli("import", write("a.yml", TAGGED), *NAMES).out
    assert [value for _, value in listed(cli)] == [
        {"team": "ops", "audited": ""},
        {"personal": "true", "open": "False"},
        {"seen": "all"},
        {"seen": "staff"},
    ]
    assert all(f"{key} (1)" in out for key in ("keep_text", "owner", "tags", "descripton"))
    write("lakevet.yaml", "tags: {from_meta: [owner]}")
    assert "1 suggestion added" in cli("import", "a.yml", *NAMES).out
    assert listed(cli)[-1][1] == {"owner": "ops"}


def test_an_export_gives_its_own_tags_back(review, cli):
    build.add(review, build.tag("a", {"team": "ops"}))
    build.observe(review, build.table_state(TABLE, "a"))
    build.accept(review)
    cli("export", "dbt")
    assert Read("sources.yml").rows == [("tag", TABLE, "a", {"team": "ops"})]


@pytest.mark.parametrize(
    "key",
    [
        "constraints: [{type: foreign_key, to: ref('depots')}]",
        "constraints: [{type: foreign_key, to: depots, to_columns: [id]}]",
        "constraints: [{type: foreign_key, expression: 'yard.core.depots (id)'}]",
        "constraints: [{type: foreign_key, expression: '{{ target.schema }}.depots(`id`)'}]",
        "constraints: [{type: foreign_key, expression: \"{{ ref('depots') }} (id)\"}]",
        "constraints: [{type: custom, expression: 'FOREIGN KEY (depot) REFERENCES depots (id)'}]",
        "tests: [{test_name: relationships, to: ref('depots'), field: id}]",
        "tests: [dbt_constraints.foreign_key: {pk_table_name: ref('depots'), pk_column_name: id}]",
    ],
)
def test_each_form_of_a_foreign_key(key):
    parent = "{name: depots, columns: [{name: id, tests: [dbt_constraints.primary_key]}]}"
    text = f"models:\n- {parent}\n- name: bins\n  columns:\n  - name: depot\n    {key}"
    depots = "yard.core.depots"
    assert Read(write("a.yml", text), **TARGET).rows == [
        ("pk", depots, None, {"columns": ["id"]}),
        ("fk", TABLE, None, {"columns": ["depot"], "ref_table": depots, "ref_columns": ["id"]}),
    ]


def test_a_primary_key_on_two_columns_is_one_key():
    columns = ", ".join(f"{{name: {c}, constraints: [type: primary_key]}}" for c in "ab")
    read = Read(write("a.yml", f"models: [{{name: bins, columns: [{columns}]}}]"), **TARGET)
    assert read.values == [(None, {"columns": ["a", "b"]})]


def manifest(path="manifest.json", made="2999-01-01T00:00:00Z"):
    model = {"resource_type": "model", "name": "bins", "alias": "all_bins", "package_name": "yard"}
    model |= {"database": "yard", "schema": "core", "original_file_path": "models/stock/bins.sql"}
    model |= {"description": "{{ As built. }}\n", "columns": {"a": {"description": "Area."}}}
    link = {"to": "ref('bins')", "field": "a", "column_name": "b", "model": "{{ ref('bins') }}"}
    test = {"resource_type": "test", "test_metadata": {"name": "relationships", "kwargs": link}}
    about = {"dbt_schema_version": "dbt/manifest/v12.json", "generated_at": made}
    return write(path, json.dumps({"nodes": {"m": model, "t": test}, "metadata": about}))


def test_a_manifest_needs_no_options(cli):
    assert cli("import", manifest(), "--map-schema", "core=live").status == 0
    bins = "yard.live.all_bins"
    key = {"columns": ["b"], "ref_table": bins, "ref_columns": ["a"]}
    values = [value for _, value in listed(cli)]
    assert in_order(values) == in_order(["{{ As built. }}", "Area.", key])


def test_a_manifests_other_descriptions_are_named(cli):
    whole = json.loads(Path(manifest()).read_text()) | {"exposures": {"board": {}}}
    whole["nodes"]["a"] = {"resource_type": "analysis", "description": "Fill by week."}
    out = cli("import", write("manifest.json", json.dumps(whole))).out
    assert "'analysis' (1)" in out and "exposures (1)" in out


def test_a_manifest_that_is_cut_short_is_refused():
    write("manifest.json", Path(manifest()).read_text()[:-5])
    with pytest.raises(LakevetError, match="cannot be read as dbt's manifest"):
        Read("manifest.json")


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda: None, "It is current"),
        (lambda: os.utime("p/models/a.yml", (4e9, 4e9)), "a.yml is newer"),
        (lambda: manifest("p/target/manifest.json", "2020-01-01T00:00:00Z"), "is newer"),
        (lambda: Path("p/models/stock/bins.sql").unlink(), "bins.sql is gone"),
        (lambda: write("p/target/manifest.json", "{"), "it is not dbt's"),
    ],
    ids=range(5),
)
def test_a_projects_manifest_is_used_while_it_is_current(cli, change, said):
    manifest(f"{project()}/target/manifest.json")
    change()
    assert said in cli("import", "p", *NAMES).out
    assert ((TABLE, "Bins.") in listed(cli)) is (said != "It is current")


def test_a_manifest_for_another_target_is_not_used(cli):
    manifest(f"{project()}/target/manifest.json")
    out = cli("import", "p", "--catalog", "prod", "--schema", "core").out
    assert "not made for the catalog prod" in out
    assert listed(cli) == [("prod.core.bins", "Bins.")]


@given(st.lists(st.sampled_from([*"{}%#'\"\\\n a", "endraw", "{{", "%}"])).map("".join))
def test_any_text_comes_back_from_its_wrapping(text):
    assert Jinja(ReadOptions(), {}).text(as_text(text)) == text


def test_the_targets_name_comes_from_an_option(cli):
    schema = "{{ 'core' if target.name == 'prod' else 'scratch' }}"
    source = f'sources:\n- name: a\n  database: yard\n  schema: "{schema}"\n'
    Path("s.yml").write_text(f"{source}  tables: [{{name: bins, description: Bins}}]\n")
    assert cli("import", "s.yml").status != 0
    assert cli("import", "s.yml", "--dbt-target", "prod").status == 0
    assert [row["name"] for row in cli("list", "all", "--json").json] == ["yard.core.bins"]
