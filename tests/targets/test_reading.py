from pathlib import Path

import pytest

NAMES = {
    "spot.lat": ["Spot", "Lat"],
    "spot.lon": ["spot.lon"],
    "spot.a.b": ["Spot", "a.b"],
    "`spot`.deep.`x`": ["Spot", "deep", "x"],
    "parts.kg": ["parts", "element", "kg"],
    "seals.ok": ["seals", "value", "ok"],
    "seals.key.no": ["seals", "key", "no"],
}


def write_source(suffix, names):
    if suffix == "csv":
        lines = [f"yard.core.crates,{name},About {name}" for name in names]
        text = "\n".join(["table,column,description", *lines])
    else:
        columns = ", ".join(f"{{name: '{name}', description: 'About {name}'}}" for name in names)
        text = f"models: [{{name: crates, columns: [{columns}]}}]"
    Path(f"source.{suffix}").write_text(text)
    return f"source.{suffix}", "--catalog", "yard", "--schema", "core"


def paths(cli):
    rows = cli("list", "--json").json
    return {row["value"][6:]: [row["column"], *row.get("field", ())] for row in rows}


@pytest.mark.parametrize("suffix", ["csv", "yml"])
def test_a_dotted_name_is_the_column_or_else_the_field(suffix, local, cli):
    assert cli("import", *write_source(suffix, NAMES)).status == 0
    assert paths(cli) == NAMES
    assert cli("list", "flag:missing", "--json").json == []


@pytest.mark.parametrize("suffix", ["csv", "yml"])
def test_without_a_warehouse_it_is_a_path_unless_it_is_quoted(suffix, cli):
    ran = cli("import", *write_source(suffix, ["spot.lat", "`spot.lon`", "No. of boxes"]))
    assert "taken for nested fields" in ran.out
    assert paths(cli) == {
        "spot.lat": ["spot", "lat"],
        "`spot.lon`": ["spot.lon"],
        "No. of boxes": ["No. of boxes"],
    }


def test_a_path_that_leads_nowhere_says_what_is_missing(local, cli):
    cli("import", *write_source("yml", ["spot.height", "lid.colour"]))
    problems = " ".join(row["problem"] for row in cli("list", "--json").json)
    assert "has no field 'height'" in problems and "has no column 'lid.colour'" in problems


def test_a_dbt_source_describes_its_schema_unless_it_shares_it(cli):
    Path("sources.yml").write_text(
        """sources:
        - {name: core, database: dev, description: What the yard stores}
        - {name: gate, schema: raw, description: From the gate}
        - {name: crane, schema: raw, description: From the crane}"""
    )
    ran = cli("import", "sources.yml", "--catalog", "dev", "--map-catalog", "dev=yard")
    assert "2 skipped (description of a source that shares its schema)" in ran.out
    [row] = cli("list", "--json").json
    assert (row["object"], row["name"], row["value"]) == (
        *("schema", "yard.core", "What the yard stores"),
    )


def test_a_broken_statement_does_not_take_a_schemas_with_it(cli):
    Path("a.sql").write_text("COMMENT ON CATALOG c IS 'x'\nALTER SCHEMA c.s SET TAGS ('a');")
    assert cli("import", "a.sql").status == 1
    assert [row["name"] for row in cli("list", "--json").json] == ["c.s"]
