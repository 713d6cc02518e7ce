"""Each format against whatever reads it. Spark, dbt and Great Expectations are in tests/peers."""

import csv
import json
import re
from pathlib import Path

import jinja2
import jsonschema
import pandas
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from lakevet.core.documents import yaml_text
from lakevet.core.export import overrides
from lakevet.core.export.data_types import parse_type
from lakevet.core.export.dbt import as_text
from lakevet.core.export.names import ascii_identifiers, file_name
from lakevet.core.model.live import Key
from support import build
from support.exporting import BINS, COMMENTS, DEPOTS, approved_values, contents


def imported(cli, source):
    ran = cli("import", source, "--review", "again.db")
    assert (ran.status, ran.err) == (0, "")
    return cli("list", "--json", "--review", "again.db").json


def values(rows):
    return {(r["kind"], r["table"], r["column"], str(r["value"]).lower()) for r in rows}


def comments(rows):
    return {r["column"]: r["value"] for r in rows if r["column"] in COMMENTS}


def test_sql_imports_as_the_same_values(yard, cli):
    assert cli("export", "sql").out.endswith("to plan.sql and plan.rollback.sql.\n")
    rows = imported(cli, "plan.sql")
    assert values(rows) == approved_values(yard, "comment,pii,domain,pk,fk")
    assert comments(rows) == COMMENTS
    rollback = Path("plan.rollback.sql").read_text()
    assert "COMMENT ON TABLE `yard`.`core`.`bins` IS '';" in rollback
    assert rollback.count("DROP CONSTRAINT") == 2


def test_umf_imports_as_the_same_values(yard, cli):
    assert "UMF has no tags, so they are left out: yard.core.bins" in cli("export", "umf").err
    rows = imported(cli, "umf")
    live = {
        ("comment", BINS, "Depot_ID", "written by hand"),
        ("pk", DEPOTS, None, "{'columns': ['id']}"),
    }
    assert values(rows) == approved_values(yard, "comment,pk,fk") | live
    assert comments(rows) == COMMENTS


def test_umf_keeps_to_its_names_and_types(yard, cli):
    cli("export", "umf")
    files = Path("umf/yard_core_bins/columns").iterdir()
    columns = {file.stem: yaml.safe_load(file.read_bytes())["column"] for file in files}
    assert all(re.fullmatch(r"[A-Za-z]\w*", name, re.ASCII) for name in columns)
    assert columns["net_mass_2"]["canonical_name"] == "net mass"
    assert columns["price"] == {
        "name": "price",
        "data_type": "DECIMAL",
        "precision": 10,
        "scale": 2,
        "nullable": True,
    }
    assert (columns["id"]["nullable"], columns["sizes"]["data_type"]) == (False, "TEXT")
    table = yaml.safe_load(Path("umf/yard_core_bins/table.yaml").read_bytes())
    assert table["version"] == "1.0"
    key = {"column": "depot_id", "references_table": "depots", "references_column": "id"}
    assert table["relationships"] == {"foreign_keys": [key | {"confidence": 0.8}]}


def test_dbt_imports_as_the_same_values(yard, cli):
    cli("export", "dbt")
    rows = imported(cli, "sources.yml")
    assert values(rows) >= approved_values(yard, "comment,pii,domain,fk")
    assert comments(rows) == COMMENTS


def test_json_schema_judges_rows(yard, cli):
    cli("export", "jsonschema")
    schema = json.loads(Path(f"json_schemas/{BINS}.schema.json").read_bytes())
    jsonschema.Draft7Validator.check_schema(schema)
    valid = jsonschema.Draft7Validator(schema).is_valid
    assert valid({"id": 1, "email": None, "sizes": [{"unit name": "kg", "by_day": {"mon": 1.5}}]})
    for wrong in (
        {"id": None},
        {"id": "1"},
        {"Depot_ID": 2**31},
        {"email": "x" * 41},
        {"sizes": [{"by_day": {"mon": "much"}}]},
    ):
        assert not valid({"id": 1} | wrong)
    assert not valid({})
    assert {name: schema["properties"][name]["description"] for name in COMMENTS} == COMMENTS


def notebook(mode):
    path = f"reviewed_outputs/review_metadata_{mode}_reviewed.tsv"
    return pandas.read_csv(path, sep="\t", dtype=str, keep_default_na=False).to_dict("records")


def test_dbxmetagens_notebook_would_run_just_what_was_approved(yard, cli):
    [report] = cli("export", "dbxmetagen", "--json").json
    rows = notebook("comment")
    assert len(rows) == len(build.rows(yard, "status:accepted kind:comment"))
    altered = set()
    for row in rows:
        found = re.fullmatch(r'COMMENT ON (?:TABLE|COLUMN) [^"]+ IS "([^"]*)";', row["ddl"])
        assert found[1] == row["column_content"].replace('"', "'")
        if found[1] != row["column_content"] or "\\" in found[1] or "${" in found[1]:
            altered.add(f"{row['table']}.{row['column_name']}")
    [named] = [note["names"] for note in report["notes"] if "would alter" in note["note"]]
    assert set(named) == altered != set()
    assert any(row["ddl"].startswith("COMMENT ON COLUMN `qa-east`.core.bins.") for row in rows)
    [pi] = notebook("pi")
    assert (pi["classification"], pi["type"]) == ("protected", "pii")
    assert pi["ddl"] == (
        "ALTER TABLE yard.core.bins ALTER COLUMN `email` SET TAGS "
        "('data_classification' = 'protected', 'data_subclassification' = 'pii');"
    )
    [domain] = notebook("domain")
    assert domain["ddl"].endswith("SET TAGS ('domain' = 'logistics', 'subdomain' = 'storage');")


def test_a_mode_with_nothing_approved_any_more_loses_its_file(yard, cli):
    cli("export", "dbxmetagen")
    build.reject(yard, "status:accepted kind:pii")
    cli("export", "dbxmetagen")
    assert "review_metadata_pi_reviewed.tsv" not in contents("reviewed_outputs")


def test_a_tag_that_the_notebook_would_run_as_sql_is_left_out(review, cli):
    build.add(review, build.pii("email", "x'); DROP TABLE t"))
    build.accept(review)
    assert "would run their tags as SQL" in cli("export", "dbxmetagen").err
    assert list(contents("reviewed_outputs")) == [".lakevet-dbxmetagen.json"]


def test_overrides_name_every_target_in_full_with_the_table_first(yard, cli):
    cli("export", "overrides")
    with open("metadata_overrides.csv", newline="", encoding="utf-8") as file:
        header, *rows = csv.reader(file)
    names = "catalog,schema,table,column,comment,classification,type,domain,subdomain"
    assert ",".join(header) == names
    assert all(all(row[:3]) for row in rows)
    bins = [row[3:] for row in rows if row[:3] == ["yard", "core", "bins"]]
    assert bins[0] == ["", "Storage bins", "", "", "logistics", "storage"]
    assert ["email", "", "protected", "pii", "", ""] in bins
    assert {row[0]: row[1] for row in bins if row[0] in COMMENTS} == COMMENTS


@pytest.mark.parametrize(("count", "status"), [(9_999, 0), (10_000, 2)])
def test_overrides_stop_where_dbxmetagen_does(review, cli, count, status):
    build.add(review, *(build.comment(f"c{n}", "Text", f"a.b.t{n // 100}") for n in range(count)))
    build.accept(review)
    assert cli("export", "overrides").status == status
    assert Path("metadata_overrides.csv").exists() == (count <= overrides.MAX_ROWS)


def test_create_leaves_out_views_and_keys_that_cannot_be_added_yet(review, cli):
    view = "yard.core.recent"
    build.add(review, build.comment("id", "Its key", view), build.foreign_key("depot", DEPOTS))
    build.observe(
        review,
        build.table_state(view, "id", type="VIEW"),
        build.table_state(BINS, "depot", unique_keys=[Key("one", ["depot"])]),
        build.table_state(DEPOTS, "id"),
    )
    build.accept(review, "-kind:pk")
    ran = cli("export", "create")
    assert ran.status == 1 and f"not plain tables: {view}" in ran.err and "waits" in ran.err
    assert "The script sets no mask or row filter" in ran.err
    assert Path("create_tables.sql").read_text() == (
        "CREATE TABLE `yard`.`core`.`bins` (\n"
        "  `depot` STRING,\n  CONSTRAINT `one` UNIQUE (`depot`)\n);\n\n"
    )


@pytest.mark.parametrize(
    ("text", "sql"),
    [
        ("decimal(10,2)", "DECIMAL(10, 2)"),
        ("interval day to second", "INTERVAL DAY TO SECOND"),
        ("map<string,array<long>>", "MAP<STRING, ARRAY<BIGINT>>"),
        ("struct<a b:int,`c:``d`:date not null>", "STRUCT<`a b`: INT, `c:``d`: DATE>"),
        ("int); drop table t", None),
        ("varchar(max)", None),
        ("map<int>", None),
        ("array<" * 5000, None),
    ],
    ids=lambda text: str(text)[:20],
)
def test_types(text, sql):
    found = parse_type(text)
    assert (found and found.sql()) == sql


JINJA_BITS = ["{{", "}}", "{%", "%}", "{#", "#}", "endraw", "raw", "-", "\n", "\r", "\\", '"', "{"]
any_text = st.lists(st.sampled_from(JINJA_BITS) | st.text(max_size=3), max_size=8).map("".join)


@given(any_text)
def test_text_survives_jinja_and_yaml(text):
    written = yaml.safe_load(yaml_text({"description": as_text(text)}))["description"]
    renders = re.search(r"\{[{%#]|[#}%]\}", written)
    assert (jinja2.Template(written).render() if renders else written) == text


@given(st.lists(st.text(max_size=4), unique=True))
def test_names_stay_distinct_and_safe(names):
    identifiers = ascii_identifiers((name, name) for name in names).values()
    assert len({each.lower() for each in identifiers}) == len(names)
    assert all(re.fullmatch(r"[A-Za-z]\w*", each, re.ASCII) for each in identifiers)
    files = {file_name(name) for name in names}
    assert len(files) == len(names) and all(re.fullmatch(r"[a-z0-9_.~-]*", f) for f in files)
