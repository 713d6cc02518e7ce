"""Metric views from SQL, YAML and dbxmetagen's table."""

import csv
import json
from pathlib import Path

import yaml

from lakevet.core.metric import statements
from lakevet.core.sql.text import literal
from support.metrics import CITY, SALES, SHOP, VIEW, named, takings


def imported(cli):
    rows = cli("list", "kind:metric", "--json").json
    return {row["name"]: row["value"] for row in rows}


def test_a_script(chain, cli):
    short = yaml.safe_dump(takings(source="sales", filter="state <> 'a;b' -- it's")).replace(
        "'on'", "on"
    )
    awkward = takings(comment="$$ ${x}; COMMENT ON TABLE a.b.c IS 'x'")
    Path("views.sql").write_text(f"""
        USE CATALOG chain; USE SCHEMA core;
        CREATE OR REPLACE VIEW takings (place COMMENT 'Where; it is', state)
        WITH METRICS -- in $
        LANGUAGE YAML COMMENT 'In $' AS $$\n{short}$$;
        {statements.alter("chain.core.other", awkward)};
        CREATE VIEW tagged WITH METRICS LANGUAGE YAML AS $y$\n{yaml.safe_dump(takings())}$y$;
        CREATE VIEW broken WITH METRICS LANGUAGE YAML AS $$ measures: 3 $$;
        COMMENT ON TABLE sales IS 'Each sale.';
    """)
    ran = cli("import", "views.sql")
    assert ran.status == 1 and ran.err.count("not a metric view's definition") == 1
    expected = takings(filter="state <> 'a;b' -- it's", comment="In $")
    expected["dimensions"][0]["comment"] = "Where; it is"
    others = {"chain.core.other": awkward, "chain.core.tagged": takings()}
    assert imported(cli) == {VIEW: expected} | others
    assert [row["value"] for row in cli("list", "kind:comment", "--json").json] == ["Each sale."]


def test_files_are_named_and_mapped(chain, cli):
    elsewhere = yaml.safe_dump(takings()).replace("chain.", "dev.")
    Path("views").mkdir()
    Path("views/takings.yaml").write_text(elsewhere)
    Path("views/any.json").write_text(json.dumps({"name": "Second"} | takings()))
    Path("views/chain.core.third.yml").write_text(
        "source: SELECT * FROM dev.core.sales\nmeasures:\n- {name: 2024, expr: count(1)}"
    )
    assert cli("import", "views", "--map-catalog", "dev=chain").status == 0
    third = {"version": 1.1, "source": f"SELECT * FROM {SALES}"}
    third["measures"] = [{"name": "2024", "expr": "count(1)"}]
    assert imported(cli) == {
        VIEW: takings(),
        "chain.core.second": takings(),
        "chain.core.third": third,
    }
    assert cli("check").status == 0


def test_dbxmetagens_table_and_its_export(chain, cli):
    stored = {key: value for key, value in takings().items() if key != "version"}
    flat = json.dumps(stored | {"name": "takings", "joins": [SHOP, CITY]})
    quoted = stored | {"comment": 'The "real" sum, of "all"', "measures": named(n="SUM('amount')")}
    header = ["definition_id", "metric_view_name", "source_table", "json_definition", "status"]
    header += ["deployed_catalog", "deployed_schema"]
    rows = [
        ["1", "takings", SALES, "{}", "superseded", "", ""],
        ["2", "takings", SALES, flat, "validated", "", ""],
        ["3", "lossy", SALES, json.dumps(quoted).replace('\\"', '"'), "applied", "chain", "gold"],
        ["4", "cut", SALES, flat[:50], "failed", "", ""],
    ]
    values = ", ".join(f"({', '.join(map(literal, row))})" for row in rows)
    table = "chain.core.metric_view_definitions"
    chain.execute(
        f"CREATE TABLE {table} AS SELECT * FROM VALUES {values} AS t({', '.join(header)})"
    )
    ran = cli("import", table)
    assert ran.status == 1 and "not valid JSON" in ran.err
    assert imported(cli) == {VIEW: takings(), "chain.gold.lossy": {"version": 1.1} | quoted}
    assert [row["name"] for row in cli("list", "is:damaged", "--json").json] == ["chain.gold.lossy"]
    with open("export.csv", "w", newline="") as file:
        csv.writer(file).writerows([header, *rows[:3]])
    assert cli("import", "export.csv").status == 0 and len(cli("list", "--json").json) == 2
