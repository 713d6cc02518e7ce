import html
import json
from pathlib import Path

import pytest

from lakevet.core.export.formats import FORMATS
from lakevet.core.kinds import KINDS
from lakevet.core.kinds.comment import CommentFacet
from lakevet.core.sheet.guide import guide_to

TEXTS = {
    "CATALOG yard": "All that the firm keeps",
    "SCHEMA yard.core": "What is stored on site",
    "VOLUME yard.core.crates": "Photographs of damage",
    "COLUMN yard.core.crates.spot.lat": "Degrees north",
    "COLUMN yard.core.crates.spot.`a.b`": "Aisle and bay",
    "COLUMN yard.core.crates.parts.element.kg": "Net mass of the piece",
    "COLUMN yard.core.crates.seals.key.no": "Printed on the wire",
    "COLUMN yard.core.crates.seals.value.ok": "Whether it is unbroken",
}
CARRIED = {
    **dict.fromkeys(["sql", "tsv"], 8),
    **dict.fromkeys(["dbt", "guidebook"], 6),
    **dict.fromkeys(["create", "pyspark"], 5),
    "jsonschema": 4,
}


def approve(cli, texts):
    script = "".join(f"COMMENT ON {target} IS '{text}';\n" for target, text in texts.items())
    Path("script.sql").write_text(script)
    assert cli("import", "script.sql").status == cli("accept", "all").status == 0


def export(cli, format):
    [report] = cli("export", format, "--json").json
    written = html.unescape("".join(Path(file).read_text("utf-8") for file in report["files"]))
    return written, {name.lower() for note in report["notes"] for name in note["names"]}


@pytest.mark.parametrize("format", sorted(FORMATS.keys() - {"audit", "usecases", "xlsx"}))
def test_each_target_is_carried_or_named_as_left_out(format, local, cli):
    approve(cli, TEXTS)
    written, named = export(cli, format)
    for target, text in TEXTS.items():
        assert text in written or target.split()[1].replace("`", "") in named
    assert sum(text in written for text in TEXTS.values()) >= CARRIED.get(format, 0)


def test_a_nested_comment_is_where_its_field_is(local, cli):
    approve(cli, TEXTS)
    assert "ARRAY<STRUCT<`kg`: INT COMMENT 'Net mass of the piece'>>" in export(cli, "create")[0]
    columns = json.loads(export(cli, "jsonschema")[0])["properties"]
    assert columns["Spot"]["properties"]["Lat"]["description"] == "Degrees north"


def test_dbt_reads_back_as_the_same_targets(local, cli):
    approve(cli, TEXTS | {"COLUMN yard.core.crates.`spot.lon`": "Degrees east"})
    export(cli, "dbt")
    assert "0 suggestions added, 7 already there" in cli("import", "sources.yml").out


def test_fields_that_were_never_read_are_written_or_named(local, cli, monkeypatch):
    monkeypatch.delenv("LAKEVET_LOCAL")
    approve(cli, {"COLUMN yard.core.crates.spot.lat": "Degrees north"})
    assert "name: spot.lat" in export(cli, "dbt")[0]
    ran = cli("export", "create", "--unchecked")
    assert ran.status == 1 and "yard.core.crates.spot.lat" in ran.out + ran.err


@pytest.mark.parametrize("format", ["dbt", "umf", "create", "guidebook", "expectations"])
def test_a_kind_that_writes_something_else_is_named(format, local, cli, monkeypatch):
    approve(cli, {"COLUMN yard.core.crates.label": "Painted on the lid"})
    monkeypatch.setattr(KINDS["comment"], "facets", (CommentFacet(),))
    assert "yard.core.crates.label" in export(cli, format)[1]


def test_the_workbooks_guide_explains_every_kind():
    assert all(dict(guide_to(KINDS))[f"kind: {name}"] for name in KINDS)
    assert "kind: fk" not in dict(guide_to({"comment"}))
