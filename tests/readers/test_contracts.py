from contextlib import closing
from pathlib import Path

import pytest

from lakevet.core.kinds import KINDS
from lakevet.core.review.file import Review
from support import build
from support.exporting import fill_yard

CONTRACT = """
apiVersion: v3.1.0
kind: DataContract
id: stores
version: 1.0.0
servers: %s
schema:
  - name: Storage bins
    physicalName: bins
    description: Where stock is kept.
    businessName: Bins
    tags: [gold, team=ops]
    properties:
      - {name: slot, primaryKey: true, primaryKeyPosition: 2}
      - name: Depot
        physicalName: depot_id
        primaryKey: true
        primaryKeyPosition: 1
        relationships: [{to: sites.number}]
      - {name: keeper, classification: restricted}
      - name: parts
        items: {properties: [{name: kg, description: Net mass.}]}
  - name: sites
    physicalName: depots
    properties: [{name: number, physicalName: id}]
"""
ONE = "[{server: a, type: databricks, catalog: yard, schema: core}]"
TWO = ONE[:-1] + ", {server: b, type: databricks, catalog: test, schema: core}]"
OTHER = "[{server: a, type: postgres, database: app, schema: public}]"


def values(cli, *more):
    rows = cli("list", "all", "--json", *more).json
    return [(r["kind"], r["name"], r["column"], r.get("field"), r["value"]) for r in rows]


@pytest.mark.parametrize(
    ("servers", "options"),
    [(ONE, ()), (TWO, ("--catalog", "yard")), (OTHER, ("--catalog", "yard", "--schema", "core"))],
)
def test_a_contract_gives_comments_tags_and_keys_under_physical_names(cli, servers, options):
    Path("stores.odcs.yaml").write_text(CONTRACT % servers)
    ran = cli("import", "stores.odcs.yaml", *options)
    assert ran.status == 0 and "Not read: businessName." in ran.out
    key = {"columns": ["depot_id"], "ref_table": "yard.core.depots", "ref_columns": ["id"]}
    assert values(cli) == [
        ("comment", "yard.core.bins", None, None, "Where stock is kept."),
        ("tag", "yard.core.bins", None, None, {"gold": "", "team": "ops"}),
        ("pk", "yard.core.bins", None, None, {"columns": ["depot_id", "slot"]}),
        ("fk", "yard.core.bins", None, None, key),
        ("pii", "yard.core.bins", "keeper", None, {"data_classification": "restricted"}),
        ("comment", "yard.core.bins", "parts", ["element", "kg"], "Net mass."),
    ]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (CONTRACT % TWO, "pass --catalog"),
        (CONTRACT.replace("v3.1.0", "v2.2.2") % ONE, "not in version 3"),
    ],
)
def test_a_contract_that_is_unclear_or_older_is_refused(cli, text, said):
    Path("stores.yaml").write_text(text)
    ran = cli("import", "stores.yaml")
    assert ran.status == 2 and said in ran.err


def test_an_exported_contract_reads_back_as_what_was_approved(review, cli):
    fill_yard(review)
    assert (
        cli("export", "odcs").status == cli("import", "contracts", "--review", "b.db").status == 0
    )
    slots = {}
    for name, rows in (("ours", build.rows(review, "status:accepted")), ("back", rows_of("b.db"))):
        slots[name] = {
            (row.target.label.lower(), slot, wanted)
            for row in rows
            if row.target.name.startswith("yard.core.")
            for slot, wanted in KINDS[row.kind].slots(row.value).items()
            if wanted
        }
    assert len(slots["ours"]) > 10 and slots["ours"] <= slots["back"]


def rows_of(path):
    with closing(Review(Path(path))) as review:
        return build.rows(review)
