"""The whole loop on `hive_metastore`, with real Spark behind the unmodified connector."""

import json
from pathlib import Path

import pytest

from lakevet.core.sql.text import identifier, literal
from lakevet.core.warehouse.base import Refused
from lakevet.core.warehouse.databricks.warehouse import DatabricksWarehouse
from lakevet.core.warehouse.find import find_tables, hive_columns
from support.awkward import AWKWARD, COLUMNS
from support.spark_warehouse import SparkWorkspace, thrift_server

NAMES = [*COLUMNS, *(f"c{number}" for number in range(len(COLUMNS), len(AWKWARD)))]


@pytest.fixture(scope="module")
def port(tmp_path_factory):
    with thrift_server(tmp_path_factory.mktemp("hive")) as port:
        yield port


@pytest.fixture
def workspace(port, monkeypatch):
    with SparkWorkspace(port) as workspace:
        workspace.export(monkeypatch)
        yield workspace


@pytest.fixture
def sql(workspace):
    with workspace.connect() as warehouse:
        yield warehouse.execute


def comments(sql, table):
    """Columns' by plain DESCRIBE, which lakevet does not use. The table's own is under None."""
    described = json.loads(sql(f"DESCRIBE EXTENDED {table} AS JSON").rows[0][0])
    found = {name: text for name, _, text in sql(f"DESCRIBE {table}").rows if name[:1] != "#"}
    return {name: text for name, text in {**found, None: described.get("comment")}.items() if text}


def load(cli, texts):
    lines = (f"COMMENT ON {target} IS {literal(text)};" for target, text in texts.items())
    Path("comments.sql").write_text("\n".join(lines), "utf-8")
    ran = cli("import", "comments.sql")
    assert ran.status == 0, ran.err


def test_spark_takes_awkward_comments_and_gives_them_back(cli, sql, workspace):
    columns = ", ".join(f"{identifier(name)} INT" for name in NAMES)
    sql("CREATE SCHEMA yard")
    sql(f"CREATE TABLE yard.bins ({columns}) USING parquet COMMENT {literal(AWKWARD[4])}")
    sql(f"ALTER TABLE yard.bins ALTER COLUMN binid COMMENT {literal(AWKWARD[0])}")
    sql("CREATE TABLE yard.old (id INT, note STRING) STORED AS TEXTFILE")
    sql("CREATE VIEW yard.busy AS SELECT id FROM yard.old")
    wanted = {
        "bins": {
            **dict(zip(NAMES, [*filter(str.strip, AWKWARD), " padded "], strict=True)),
            "None": "Long. " * 42,
            None: AWKWARD[5],
        },
        "old": {"id": AWKWARD[12], "note": AWKWARD[8], None: AWKWARD[3]},
        "busy": {None: AWKWARD[0]},
    }

    def held():
        return {table: comments(sql, f"yard.{table}") for table in wanted}

    before, texts = held(), {}
    for table, own in wanted.items():
        for column, text in own.items():
            name = f"hive_metastore.yard.{table}"
            texts[f"COLUMN {name}.{identifier(column)}" if column else f"TABLE {name}"] = text
    load(cli, texts)
    assert cli("accept", "all", "--allow", "overwrites,leak,debris").status == 0
    planned = [statement["sql"] for statement in cli("plan", "--json").json]
    assert cli("doctor").status == 0
    workspace.statements.clear()
    ran = cli("apply", "--yes", "--json")
    assert (ran.status, ran.json[0]["applied"]) == (0, len(texts)), ran.err
    assert sorted(workspace.writes) == sorted(planned)
    assert held() == wanted
    assert cli("drift").status == 0
    assert cli("rollback", "last", "--yes").status == 0
    assert held() == before
    assert not any("information_schema" in statement for statement in workspace.statements)
    with workspace.connect() as warehouse:
        found = find_tables(warehouse, "hive_metastore.y*.b*")
    assert found == ["hive_metastore.yard.bins", "hive_metastore.yard.busy"]


def test_what_spark_would_refuse_is_flagged_beforehand(cli, sql):
    sql("CREATE SCHEMA dock")
    sql(
        "CREATE TABLE dock.crates (spot STRUCT<lat: DOUBLE, lon: DOUBLE COMMENT 'Degrees east'>, "
        "Day DATE) USING parquet PARTITIONED BY (Day)"
    )
    crates = "COLUMN hive_metastore.dock.crates"
    load(
        cli,
        {
            f"{crates}.day": "When the box came in",
            f"{crates}.spot.lat": "Degrees north",
            f"{crates}.spot.lon": "Degrees east",
            "TABLE hive_metastore.dock.gone": "Dropped long ago",
        },
    )
    assert {row["value"]: row["flags"] for row in cli("list", "all", "--json").json} == {
        "When the box came in": ["invalid"],
        "Degrees north": ["invalid"],
        "Degrees east": ["same"],
        "Dropped long ago": ["missing"],
    }


@pytest.mark.parametrize("stored", ["USING parquet", "STORED AS TEXTFILE"])
def test_the_length_of_a_column_comment_is_judged_as_spark_does(stored, cli, sql):
    sql("CREATE SCHEMA IF NOT EXISTS gate")
    sql("DROP TABLE IF EXISTS gate.log")
    sql(f"CREATE TABLE gate.log (id INT, note STRING COMMENT 'Old') {stored}")
    log, longest = "COLUMN hive_metastore.gate.log", "Long. " * 42 + "End."
    load(cli, {f"{log}.id": longest, f"{log}.note": "A" + longest})
    cli("accept", "all", "--allow", "overwrites,debris")
    assert cli("apply", "--yes").status == 0
    assert ["invalid" in row["flags"] for row in cli("list", "all", "--json").json] == [False, True]
    with pytest.raises(Refused):
        sql(f"ALTER TABLE gate.log ALTER COLUMN note COMMENT 'A{longest}'")
    assert comments(sql, "gate.log") == {"id": longest, "note": "Old"}


def test_a_views_column_is_flagged_as_spark_refuses_it(cli, sql):
    sql("CREATE SCHEMA pier")
    sql("CREATE VIEW pier.boats AS SELECT 1 AS id")
    load(cli, {"COLUMN hive_metastore.pier.boats.id": "Counts up from one"})
    assert [row["flags"] for row in cli("list", "all", "--json").json] == [["invalid"]]
    with pytest.raises(Refused):
        sql("COMMENT ON COLUMN pier.boats.id IS 'Counts up from one'")


def test_one_statement_lists_a_schemas_columns_and_fields(sql, workspace):
    sql("CREATE SCHEMA quay")
    sql(
        "CREATE TABLE quay.crates (`Net kg` DECIMAL(9,2), parts ARRAY<STRUCT<Sku: STRING>>, "
        "seals MAP<STRING, STRUCT<ok: BOOLEAN>>) USING parquet"
    )
    sql("CREATE VIEW quay.one AS SELECT 1 AS id")
    with workspace.connect() as warehouse:
        found = {each.short_label for each in hive_columns(warehouse, "hive_metastore.quay")}
    inside = ("Net kg", "parts", "parts.element.Sku", "seals", "seals.value.ok")
    assert found == {"one.id", *(f"crates.{name}" for name in inside)}


def test_the_search_reaches_inside_columns(cli, sql, monkeypatch):
    query = DatabricksWarehouse.query

    def inlined(self, statement, parameters=None):
        """Spark's Thrift server binds no parameters."""
        for name, value in (parameters or {}).items():
            statement = statement.replace(f":{name}", literal(value))
        return query(self, statement)

    monkeypatch.setattr(DatabricksWarehouse, "query", inlined)
    sql("CREATE SCHEMA shed")
    sql(
        "CREATE VIEW shed.crates AS SELECT array(named_struct('notes', array('ask Ana'))) AS parts,"
        " map('x', named_struct('signer', 'ANA')) AS seals, named_struct('ana', 'Bo') AS spot"
    )
    ran = cli("search", "hive_metastore.shed.*", "ana", "--json")
    hits = {hit["column"]: (hit["rows"], hit["exact"]) for hit in ran.json}
    assert hits == {"parts": (1, 0), "seals": (1, 1)}, ran.err
