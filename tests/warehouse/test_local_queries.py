import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

import pytest

from lakevet.core.errors import Cancelled
from lakevet.core.targets.read import read_tables
from lakevet.core.warehouse.base import Refused, Unavailable
from lakevet.core.warehouse.local import LocalWarehouse
from lakevet.core.warehouse.local.schema import VIEWS

STACK = "stack(2, 'region', Region, 'a.b', `a.b`)"
STACKED = [("a.b", "x"), ("region", "north")]
ANSWERS = {
    r"SELECT count_if(label RLIKE '^bin \\d$') FROM yard.ops.bins": [(10,)],
    "SELECT count(*) FROM yard.ops.bins TABLESAMPLE (7 ROWS) AS b WHERE b.BinID >= 0": [(7,)],
    "SELECT count(*) BETWEEN 300 AND 700 FROM yard.ops.bins TABLESAMPLE (50 PERCENT)": [(True,)],
    f"SELECT {STACK} AS (k, v) FROM yard.ops.depots WHERE id = 1 ORDER BY k": STACKED,
    f"SELECT k, v FROM yard.ops.depots LATERAL VIEW {STACK} s AS k, v WHERE id = 1 ORDER BY k": (
        STACKED
    ),
    "SELECT count(*) FROM yard.ops.bins b LEFT ANTI JOIN yard.ops.depots d ON b.BinID = d.id": [
        (998,)
    ],
    "SELECT array(1, 2), CAST('2026-01-02 03:04:05' AS TIMESTAMP)": [
        ("[1,2]", datetime(2026, 1, 2, 3, 4, 5))
    ],
    "SELECT current_user() = max(table_owner) FROM information_schema.tables": [(True,)],
    "SELECT schema_name FROM yard.information_schema.schemata": [("ops",)],
    "DESCRIBE TABLE yard.ops.busy": [("id", "int", None), ("Region", "string", None)],
    "OPTIMIZE yard.ops.bins ZORDER BY (label)": [],
}


def test_databricks_sql_is_translated(yard):
    assert {sql: yard.query(sql).rows for sql in ANSWERS} == ANSWERS


def test_parameters_are_bound(yard):
    sql = "SELECT ':a', :text FROM yard.ops.depots WHERE id = :id"
    assert yard.query(sql, {"text": "it's \\", "id": 1, "spare": 0}).rows == [(":a", "it's \\")]
    with pytest.raises(Refused, match="UNBOUND_SQL_PARAMETER"):
        yard.query(sql)


def test_rows_and_owners_change_only_through_execute(yard):
    delete = "DELETE FROM yard.ops.bins WHERE depot_id = 1"
    with pytest.raises(Refused):
        yard.query(delete)
    assert yard.execute(delete).rows == [(500,)]
    yard.execute("ALTER TABLE yard.ops.bins OWNER TO `ops@example.org`")
    assert next(read_tables(yard, ["yard.ops.bins"])).owner == "ops@example.org"


def test_types_are_spelled_as_databricks_does(make_file):
    path = make_file(
        sql="CREATE TYPE mood AS ENUM ('ok'); CREATE TABLE t (a BIGINT, b DECIMAL(9, 3), "
        "c TIMESTAMPTZ, d UUID, e STRUCT(x INTEGER[], y MAP(TEXT, BLOB)), f mood)"
    )
    sql = (
        "SELECT data_type, full_data_type FROM yard.information_schema.columns ORDER BY column_name"
    )
    with LocalWarehouse(path) as warehouse:
        assert warehouse.query(sql).rows == [
            ("LONG", "bigint"),
            ("DECIMAL", "decimal(9,3)"),
            ("TIMESTAMP", "timestamp"),
            ("STRING", "string"),
            ("STRUCT", "struct<x:array<int>,y:map<string,binary>>"),
            ("STRING", "string"),
        ]


@pytest.mark.parametrize("stem", ["main", "qa-east", "Yard", "memory"])
def test_the_stem_names_the_catalog(make_file, stem):
    table = f"`{stem.lower()}`.ops.busy"
    with LocalWarehouse(make_file(stem)) as warehouse:
        warehouse.execute(f"ALTER VIEW {table} SET TAGS ('a' = 'b')")
        assert warehouse.query(f"SELECT count({table}.id) FROM {table}").rows == [(2,)]
        assert next(read_tables(warehouse, [table.replace("`", "")])).tags == {"a": "b"}


def test_reading_leaves_the_folder_as_it_was(yard, yard_file):
    before = yard_file.read_bytes()
    for view in VIEWS:
        assert yard.query(f"SELECT * FROM yard.information_schema.{view}").columns
    yard.close()
    assert yard_file.read_bytes() == before
    assert list(yard_file.parent.iterdir()) == [yard_file]


def test_a_missing_or_foreign_file_is_named_and_not_made(tmp_path):
    path = tmp_path / "none.duckdb"
    with pytest.raises(Unavailable, match="no DuckDB file"):
        LocalWarehouse(path).execute("CREATE SCHEMA none.s")
    assert not path.exists()
    path.write_text("not a database")
    with pytest.raises(Unavailable, match="cannot be opened"):
        LocalWarehouse(path).query("SELECT 1")


def test_no_other_file_is_reached(make_file, tmp_path):
    other = tmp_path / "other.csv"
    other.write_text("a\n1\n")
    with LocalWarehouse(make_file(sql=f"CREATE VIEW v AS FROM '{other}'")) as warehouse:
        for sql in (
            "SELECT * FROM yard.main.v",
            f"SELECT * FROM read_csv('{other}')",
            f"SELECT * FROM `{other}`",
            f"COPY (SELECT 2) TO '{other}'",
            "SET enable_external_access = true",
        ):
            with pytest.raises(Refused):
                warehouse.execute(sql)
    assert other.read_text() == "a\n1\n"


def test_an_error_quotes_no_row(yard):
    with pytest.raises(Refused, match="CAST_INVALID_INPUT") as caught:
        yard.query("SELECT CAST(Region AS INT) FROM yard.ops.depots")
    assert "north" not in str(caught.value)


def test_many_threads_and_warehouses_share_a_file(yard, yard_file):
    other = LocalWarehouse(yard_file)

    def tag(n):
        (yard, other)[n % 2].execute(f"ALTER TABLE yard.ops.bins SET TAGS ('k{n}')")
        return f"k{n}" in next(read_tables(yard, ["yard.ops.bins"])).tags

    with ThreadPoolExecutor(8) as pool:
        assert all(pool.map(tag, range(16)))


def test_the_file_passes_between_processes(yard, yard_file):
    yard.execute("COMMENT ON TABLE yard.ops.bins IS 'Ours'")
    hold = (
        "import duckdb, sys, time\n"
        "for _ in range(200):\n"
        "    try: held = duckdb.connect(sys.argv[1]); break\n"
        "    except duckdb.IOException: time.sleep(0.05)\n"
        "held.execute(\"COMMENT ON TABLE ops.bins IS 'Theirs'\"); print(flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", hold, yard_file], **pipes) as other:
        assert other.stdout.readline()
        with pytest.raises(Unavailable, match="open in another program"):
            LocalWarehouse(yard_file, patience=0.1).query("SELECT 1")
        threading.Timer(0.2, other.communicate, [b"\n"]).start()
        assert next(read_tables(yard, ["yard.ops.bins"])).comment == "Theirs"


def test_cancel_ends_a_read_and_no_later_one(yard):
    endless = "SELECT sum(a.BinID * b.BinID + c.BinID * d.BinID) FROM {0} a, {0} b, {0} c, {0} d"
    with ThreadPoolExecutor() as pool:
        read = pool.submit(yard.query, endless.format("yard.ops.bins"))
        while not read.done():
            threading.Event().wait(0.3)
            yard.cancel()
        assert isinstance(read.exception(), Cancelled)
    assert yard.query("SELECT 1").rows == [(1,)]


def test_a_schema_may_share_its_catalogs_name(make_file):
    path = make_file("made").rename("ops.duckdb")
    with LocalWarehouse(path) as warehouse:
        warehouse.execute("ALTER TABLE ops.ops.bins SET TAGS ('a' = 'b')")
        warehouse.execute("COMMENT ON COLUMN ops.ops.bins.label IS 'Label'")
        assert warehouse.query("SELECT count(*) FROM ops.ops.bins").rows == [(1000,)]
        assert next(read_tables(warehouse, ["ops.ops.bins"])).column("label").comment == "Label"


def test_a_view_over_a_dropped_table_has_metadata_and_no_rows(yard):
    yard.execute("DROP TABLE yard.ops.depots")
    assert list(next(read_tables(yard, ["yard.ops.busy"])).columns) == ["id", "region"]
    with pytest.raises(Refused, match="TABLE_OR_VIEW_NOT_FOUND"):
        yard.query("SELECT * FROM yard.ops.busy")
