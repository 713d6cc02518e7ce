"""Catalogs, schemas, volumes, nested fields and Hive tables, from a script to a rollback."""

import csv
from pathlib import Path

import pytest

from lakevet.core.model.target import Target
from lakevet.core.targets.read import FIELDS, USUAL_PARTS, read_objects

SCRIPT = r"""
COMMENT ON CATALOG dev IS 'The yard\'s own data';
ALTER CATALOG dev SET TAGS ('tier' = 'gold');
COMMENT ON DATABASE dev.core IS 'What the yard stores';
ALTER SCHEMA dev.core SET TAGS ('steward' = 'ops', 'audited');
COMMENT ON VOLUME dev.core.crates IS 'Photographs of damage';
SET TAG ON VOLUME dev.core.crates kept = year;
COMMENT ON TABLE dev.core.crates IS 'One row for each box on site';
ALTER TABLE dev.core.crates ALTER COLUMN spot COMMENT 'Where the box stands';
ALTER TABLE dev.core.crates ALTER COLUMN spot.lat COMMENT 'Degrees north',
    spot.`a.b` COMMENT 'Aisle';
COMMENT ON COLUMN dev.core.crates.spot.deep.x IS 'Metres below the top';
ALTER TABLE dev.core.crates ALTER COLUMN parts.element.kg COMMENT 'Net mass';
ALTER TABLE dev.core.crates ALTER COLUMN seals.key.no COMMENT 'Printed on the wire';
ALTER TABLE dev.core.crates ALTER COLUMN seals.value.ok COMMENT 'Whether it is unbroken';
"""
OBJECTS = [
    Target("yard", object="catalog"),
    Target("yard.core", object="schema"),
    Target("yard.core.crates", object="volume"),
    Target("yard.core.crates"),
]
ROWS = 14
MAPPED = ("script.sql", "--map-catalog", "dev=yard")


@pytest.fixture(autouse=True)
def script(isolated):
    Path("script.sql").write_text(SCRIPT)


def held(warehouse, objects=OBJECTS):
    return list(read_objects(warehouse, dict.fromkeys(objects, (*USUAL_PARTS, FIELDS))))


def ok(ran):
    assert ran.status == 0, ran.out + ran.err
    return ran


def statuses(cli):
    return [row["status"] for row in cli("list", "all", "--json").json]


def test_apply_drift_and_rollback(outside, cli):
    colleague = outside()
    colleague.execute("COMMENT ON SCHEMA yard.core IS 'Old words'")
    before = held(colleague)
    ok(cli("import", *MAPPED))
    rows = cli("list", "--json").json
    assert len(rows) == ROWS
    assert {(row["object"], row["name"], row["table"]) for row in rows} == {
        (each.object, each.name, each.name if each.object == "table" else None) for each in OBJECTS
    }
    assert ["element", "kg"] in [row.get("field") for row in rows]
    assert [row["live"] for row in rows if "overwrites" in row["flags"]] == ["Old words"]
    assert len(cli("list", "object:volume", "--json").json) == 2
    ok(cli("accept", "all", "--allow", "overwrites"))
    assert "ALTER COLUMN `Spot`.`Lat` COMMENT 'Degrees north'" in ok(cli("plan")).out
    assert "Enough for 4 objects" in ok(cli("doctor")).out
    ok(cli("apply", "--yes"))
    assert statuses(cli) == ["applied"] * ROWS
    catalog, schema, volume, table = held(colleague)
    assert (catalog.comment, catalog.tags) == ("The yard's own data", {"tier": "gold"})
    assert schema.tags == {"steward": "ops", "audited": ""}
    assert (volume.comment, volume.tags) == ("Photographs of damage", {"kept": "year"})
    assert (table.tags, table.at("spot", ("a.b",)).comment) == ({}, "Aisle")
    assert sum(bool(field.comment) for field in table.fields.values()) == 6
    logged = cli("log", "--json").json
    assert {"catalog", "schema", "volume"} <= {entry.get("object") for entry in logged}
    assert ["value", "ok"] in [entry.get("field") for entry in logged]

    assert ok(cli("drift", "--json")).json == []
    changes = [
        "COMMENT ON VOLUME yard.core.crates IS '{}'",
        "ALTER TABLE yard.core.crates ALTER COLUMN parts.element.kg COMMENT '{}'",
    ]
    for change in changes:
        colleague.execute(change.format("Theirs"))
    drifted = {(row["object"], *row.get("field", ())) for row in cli("drift", "--json").json}
    assert drifted == {("volume",), ("table", "element", "kg")}
    assert cli("rollback", "last", "--yes").status == 1
    assert held(colleague)[2].comment == "Theirs"
    for change in changes:
        colleague.execute(change.format(""))
    assert held(colleague) == before


def test_what_a_colleague_wrote_meanwhile_is_not_overwritten(outside, cli):
    colleague = outside()
    ok(cli("import", *MAPPED))
    ok(cli("accept", "all"))
    colleague.execute("COMMENT ON CATALOG yard IS 'Theirs'")
    colleague.execute("ALTER SCHEMA yard.core SET TAGS ('steward' = 'them')")
    colleague.execute("ALTER TABLE yard.core.crates ALTER COLUMN spot.lat COMMENT 'Theirs'")
    assert cli("apply", "--yes").status == 1
    assert sorted(statuses(cli)) == ["applied"] * (ROWS - 3) + ["stale"] * 3
    catalog, schema, _, table = held(colleague)
    assert catalog.comment == table.at("spot", ("lat",)).comment == "Theirs"
    assert schema.tags == {"steward": "them"}


def test_what_the_catalog_lacks_or_would_refuse_is_flagged(local, cli):
    Path("bad.sql").write_text(
        "COMMENT ON SCHEMA yard.gone IS 'Nothing is in here';"
        "COMMENT ON VOLUME yard.core.gone IS 'Nothing is in here';"
        "COMMENT ON COLUMN yard.core.crates.spot.gone IS 'Nothing is in here';"
        "COMMENT ON COLUMN yard.core.crates.parts.element IS 'One of several pieces';"
    )
    cli("import", "bad.sql")
    flags = {row["name"] + str(row["column"]): row["flags"] for row in cli("list", "--json").json}
    assert flags.pop("yard.core.cratesparts") == ["invalid"]
    assert list(flags.values()) == [["missing"]] * 3


def test_a_hive_table(outside, cli):
    colleague, crates = outside(hive=True), [Target("hive_metastore.core.crates")]
    before = held(colleague, crates)
    cli("import", "script.sql", "--map-catalog", "dev=hive_metastore")
    cli("accept", "all")
    accepted = cli("list", "status:accepted", "--json").json
    assert [row["object"] for row in accepted] == ["table"] * 8
    assert "Not checked, as hive_metastore" in ok(cli("doctor")).out
    ok(cli("apply", "--yes"))
    [table] = held(colleague, crates)
    assert table.column("spot").comment == "Where the box stands"
    assert ok(cli("drift", "--json")).json == []
    ok(cli("rollback", "last", "--yes"))
    assert held(colleague, crates) == before


def test_an_owner_answers_in_a_sheet(local, cli):
    ok(cli("import", *MAPPED))
    ok(cli("export", "tsv"))
    with Path("review.tsv").open(encoding="utf-8-sig", newline="") as file:
        lines = list(csv.DictReader(file, dialect="excel-tab"))
    assert len({(line["table"], line["column"], line["kind"]) for line in lines}) == ROWS
    for line in lines:
        line["decision"] = "accept"
        if (line["table"], line["kind"]) == ("volume yard.core.crates", "comment"):
            line["value"] = "Scans of the delivery notes"
    with Path("back.tsv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, lines[0], dialect="excel-tab")
        writer.writeheader()
        writer.writerows(lines)
    ok(cli("import", "back.tsv", "--by", "olga"))
    assert statuses(cli) == ["accepted"] * ROWS
    assert "VOLUME `yard`.`core`.`crates` IS 'Scans of the delivery notes'" in cli("plan").out


@pytest.mark.parametrize("way", ["theirs.db", "plan.sql"])
def test_another_review_and_its_plan_carry_every_target(way, local, cli, monkeypatch):
    with monkeypatch.context() as elsewhere:
        elsewhere.delenv("LAKEVET_LOCAL")
        elsewhere.setenv("LAKEVET_REVIEW", "theirs.db")
        ok(cli("import", "script.sql"))
        ok(cli("accept", "all"))
        ok(cli("export", "sql", "--unchecked"))
    ok(cli("import", way, "--map-catalog", "dev=yard"))
    assert statuses(cli) == ["accepted" if way == "theirs.db" else "pending"] * ROWS
    assert ok(cli("import", *MAPPED)).out.count(f"0 suggestions added, {ROWS} already there")


def test_a_schemas_domain_and_sensitivity_are_its_own(local, cli):
    Path("labels.sql").write_text(
        "ALTER SCHEMA yard.core SET TAGS ('domain' = 'logistics');"
        "ALTER VOLUME yard.core.crates SET TAGS ('data_classification' = 'protected');"
    )
    ok(cli("import", "labels.sql"))
    ok(cli("accept", "all"))
    ok(cli("apply", "--yes"))
    rows = cli("list", "all", "--json").json
    assert {(row["object"], row["kind"], row["status"]) for row in rows} == {
        *(("schema", "domain", "applied"), ("volume", "pii", "applied"))
    }
