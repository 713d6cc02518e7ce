import json

import pytest
import yaml

from lakevet.core.errors import LakevetError
from support.build import sensitivity
from support.inputs import TABLE, Read, write

SCHEMA = """\
version: 2
sources:
  - name: raw
    database: yard
    schema: core
    tables:
      - name: storage
        identifier: bins
        description: >
          Bins in
          the yard.
        config: {meta: {domain: yard, owner: {name: ops}}}
        columns:
          - name: no
            description: "{% raw %}{{ kept }}{% endraw %} {{ '{#' }}"
            meta: {data_classification: protected, data_subclassification: pii}
            databricks_tags: {zone: 007}
          - &depot
            name: depot_id
            data_tests:
              - not_null
              - relationships: {arguments: {to: "ref('depots')", field: id}}
models:
  - name: depots
    description: "{{ doc('depots') }}"
    constraints: [{type: primary_key, columns: [id]}]
    columns:
      - <<: *depot
        name: bin_id
        data_tests:
          - relationships: {to: "source('raw', 'storage')", field: id}
"""
MARTS = "yard.marts.depots"


def key(column, parent, parent_column="id"):
    return {"columns": [column], "ref_table": parent, "ref_columns": [parent_column]}


def test_a_dbt_project():
    write("project/dbt_project.yml", "name: yard\nmodels: {yard: {+materialized: table}}\n")
    write("project/models/schema.yml", SCHEMA)
    write("project/models/depots.sql", "select 1")
    write("project/docs/all.md", "{% docs depots %}\nWhere bins go.\n{% enddocs %}")
    assert Read("project", catalog="yard", schema="marts").rows == [
        ("comment", TABLE, None, "Bins in the yard."),
        ("domain", TABLE, None, {"domain": "yard"}),
        ("comment", TABLE, "no", "{{ kept }} {#"),
        ("pii", TABLE, "no", sensitivity("pii")),
        ("tag", TABLE, "no", {"zone": "007"}),
        ("fk", TABLE, None, key("depot_id", MARTS)),
        ("comment", MARTS, None, "Where bins go."),
        ("pk", MARTS, None, {"columns": ["id"]}),
        ("fk", MARTS, None, key("bin_id", TABLE)),
    ]


def test_jinja_is_reported_and_never_run():
    text = "models:\n- name: bins\n  description: \"{{ env_var('HOME') }}\"\n"
    text += "  columns: [{name: a, description: Fine.}]\n"
    read = Read(write("schema.yml", text), catalog="yard", schema="core")
    assert (read.values, read.places) == ([("a", "Fine.")], ["schema.yml:2"])


LAUGHS = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.yml", SCHEMA, "--catalog and --schema"),
        ("a.yml", LAUGHS, "aliases"),
        ("a.yml", "a: &a [*a]", "alias"),
        ("a.yml", "[" * 500 + "]" * 500, "nests deeper"),
        ("a.json", "[" * 5000 + "]" * 5000, "nests deeper"),
        ("a.yml", "a: b\nc: d: e\n", "line 2"),
        ("a.json", '{"table_name": "\\ud800"}', "bad character"),
        ("a.yml", "é: é\nmodels:\n\t- name: a", "not tabs"),
        ("a.yml", "- a list", "neither"),
        ("a.json", '{"table_name": "bins"}', "--catalog and --schema"),
    ],
    ids=range(10),
)
def test_unreadable_documents(name, text, cause):
    with pytest.raises(LakevetError, match=cause):
        Read(write(name, text))


LINK = {"column": "depot", "references_table": "all_depots", "references_column": "depot_no"}
UMF = {
    "all_depots": {
        "canonical_name": "all-depots",
        "primary_key": ["depot_no"],
        "columns": [{"name": "depot_no", "canonical_name": "Depot No", "description": "Number."}],
    },
    "bins": {
        "description": "Bins.",
        "relationships": {"foreign_keys": [LINK | {"confidence": 0.8}]},
        "columns": [{"name": "depot", "data_type": "INTEGER"}],
    },
}


@pytest.mark.parametrize("split", [True, False])
def test_umf_gives_back_the_original_names(split):
    for name, parts in UMF.items():
        table = {"version": "1.0", "table_name": name, **parts}
        if split:
            for column in table.pop("columns"):
                write(f"umf/{name}/columns/{column['name']}.yaml", yaml.dump({"column": column}))
            write(f"umf/{name}/table.yaml", yaml.dump(table))
        else:
            write(f"umf/{name}.json", json.dumps(table))
    read, depots = Read("umf", catalog="yard", schema="core"), "yard.core.all-depots"
    assert read.rows == [
        ("comment", depots, "Depot No", "Number."),
        ("pk", depots, None, {"columns": ["Depot No"]}),
        ("comment", TABLE, None, "Bins."),
        ("fk", TABLE, None, key("depot", depots, "Depot No")),
    ]
    assert read.suggestions[-1].confidence == 0.8
