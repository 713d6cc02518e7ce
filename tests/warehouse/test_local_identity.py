"""Names that DuckDB folds in its own way, and tables that another client makes again."""

import duckdb
import pytest

from lakevet.core.targets.read import read_tables
from lakevet.core.warehouse.base import Refused
from lakevet.core.warehouse.describe import describe_table
from lakevet.core.warehouse.local import LocalWarehouse

T, CHILD = "yard.s.t", "yard.s.child"
TABLE = "CREATE TABLE s.t (id INT NOT NULL, note VARCHAR); COMMENT ON TABLE s.t IS 'Built'"
SHAPES = {
    "plain": TABLE,
    "defaults": "CREATE TABLE s.t (id INT DEFAULT 1, note VARCHAR DEFAULT 'x')",
    "view": "CREATE VIEW s.t AS SELECT 1 AS id, 'x' AS note; COMMENT ON VIEW s.t IS 'Built'",
}


def elsewhere(warehouse, path, sql):
    warehouse.close()
    with duckdb.connect(path) as database:
        return database.execute(sql).fetchall()


def live(warehouse, name=T):
    [state] = read_tables(warehouse, [name])
    return state


@pytest.mark.parametrize("name", ["İ", "ΟΔΟΣ", "Été"])
def test_a_name_outside_ascii_is_found_in_any_case(cli, make_file, tmp_path, name):
    sql = """CREATE SCHEMA "$"; CREATE TABLE "$"."$" ("$" INT NOT NULL);
        INSERT INTO "$"."$" VALUES (7)""".replace("$", name)
    path, table = make_file("yard", sql), f"yard.{name.lower()}.{name.lower()}"
    quoted = f"yard.`{name}`.`{name}`"
    (tmp_path / "notes.sql").write_text(
        f"COMMENT ON COLUMN {quoted}.`{name}` IS 'Where the road ends';"
        f"ALTER TABLE {quoted} SET TAGS ('team' = 'roads');"
        f"ALTER TABLE {quoted} ADD CONSTRAINT road_pk PRIMARY KEY (`{name}`);"
    )
    assert cli("import", "notes.sql", "--local", path).status == 0
    assert cli("accept", "all").status == 0
    assert cli("apply", "--yes", "--json").json[0]["applied"] == 3
    template = f"SELECT `{name.lower()}` AS n FROM {{full_table_name}}"
    assert cli("sql", "yard.*.*", template, "--json").json == [{"table": table, "n": 7}]
    with LocalWarehouse(path) as warehouse:
        assert describe_table(warehouse, table).columns[0].comment == "Where the road ends"


def test_drift_shows_what_a_table_lost_when_it_was_made_again(cli, make_file, tmp_path):
    path = make_file("yard", f"CREATE SCHEMA s; {TABLE}")
    (tmp_path / "notes.sql").write_text(
        f"ALTER TABLE {T} SET TAGS ('team' = 'roads'); ALTER TABLE {T} ADD PRIMARY KEY (id);"
    )
    cli("import", "notes.sql", "--local", path)
    assert cli("accept", "all").status == 0
    assert (cli("apply", "--yes").status, cli("drift").status) == (0, 0)
    with duckdb.connect(path) as database:
        database.execute(f"DROP TABLE s.t; {TABLE}")
    ran = cli("drift", "--json")
    assert (ran.status, [row["drift"] for row in ran.json]) == (1, ["removed"] * 2)


@pytest.mark.parametrize("shape", SHAPES)
def test_tags_last_as_long_as_their_table(make_file, shape):
    path = make_file("yard", f"CREATE SCHEMA s; {SHAPES[shape]}")
    kind = "VIEW" if shape == "view" else "TABLE"
    with LocalWarehouse(path) as warehouse:
        warehouse.execute(f"SET TAG ON COLUMN {T}.note old = yes")
        for comment in ("Said", ""):
            warehouse.execute(f"COMMENT ON COLUMN {T}.id IS '{comment}'")
        elsewhere(warehouse, path, f"COMMENT ON {kind} s.t IS NULL")
        assert live(warehouse).column("note").tags == {"old": "yes"}
        assert describe_table(warehouse, T).columns[0].comment is None
        elsewhere(warehouse, path, f"DROP {kind} s.t; {SHAPES[shape]}")
        assert live(warehouse).column("note").tags == {}
        warehouse.execute(f"SET TAG ON COLUMN {T}.note new = yes")
        warehouse.close()
        assert live(warehouse).column("note").tags == {"new": "yes"}


def test_other_changes_keep_keys_and_a_new_parent_does_not(make_file):
    path = make_file("yard", f"CREATE SCHEMA s; {TABLE}; CREATE TABLE s.child (t_id INT)")
    with LocalWarehouse(path) as warehouse:
        warehouse.execute(f"ALTER TABLE {T} ADD CONSTRAINT pk PRIMARY KEY (id)")
        warehouse.execute(
            f"ALTER TABLE {CHILD} ADD CONSTRAINT fk FOREIGN KEY (t_id) REFERENCES {T}"
        )
        changes = "INSERT INTO s.t (id) VALUES (1); ALTER TABLE s.t ADD n INT; FROM s.t"
        assert elsewhere(warehouse, path, changes) == [(1, None, None)]
        elsewhere(warehouse, path, "ALTER TABLE s.t DROP note")
        assert live(warehouse).primary_key and live(warehouse, CHILD).foreign_keys
        elsewhere(warehouse, path, "CREATE OR REPLACE TABLE s.t AS FROM s.t")
        assert (live(warehouse).primary_key, live(warehouse, CHILD).foreign_keys) == (None, [])


def test_side_rows_without_a_mark_are_kept_and_then_marked(make_file):
    path = make_file(
        "yard",
        f"""CREATE SCHEMA s; {TABLE}; CREATE TABLE s."İ" (a INT); CREATE SCHEMA _lakevet;
        CREATE TABLE _lakevet.tags AS FROM (VALUES ('s.t', NULL::VARCHAR, 'k', 'v'),
            ('s.i', NULL, 'k', 'w')) v(target, column_name, tag_name, tag_value)""",
    )
    dotted = "yard.s.İ".lower()
    with LocalWarehouse(path) as warehouse:
        for _ in range(2):
            assert (live(warehouse).tags, live(warehouse, dotted).tags) == ({"k": "v"}, {"k": "w"})
            warehouse.execute(f"COMMENT ON TABLE {T} IS 'Written to'")
            warehouse.close()
        warehouse.execute("ALTER TABLE yard.s.`İ` UNSET TAGS ('k')")
        elsewhere(warehouse, path, f"DROP TABLE s.t; {TABLE}")
        assert (live(warehouse).tags, live(warehouse, dotted).tags) == ({}, {})


def test_a_schema_made_again_inherits_no_comment_tag_or_volume(make_file):
    path = make_file("yard", f'CREATE SCHEMA s; {TABLE}; CREATE SCHEMA "Sé"')
    views = {"schemata": "comment", "schema_tags": "tag_name", "volumes": "volume_name"}
    views |= {"volume_tags": "tag_name", "catalogs": "comment"}
    with LocalWarehouse(path) as warehouse:

        def held():
            queries = (f"SELECT {c} FROM system.information_schema.{v}" for v, c in views.items())
            return [sorted(x for (x,) in warehouse.query(sql).rows if x) for sql in queries]

        warehouse.execute("COMMENT ON CATALOG yard IS 'Yard'")
        warehouse.execute("COMMENT ON SCHEMA yard.`sé` IS 'Other'")
        warehouse.execute("COMMENT ON SCHEMA yard.s IS 'Old'")
        warehouse.execute("ALTER SCHEMA yard.s SET TAGS ('old')")
        warehouse.execute("CREATE VOLUME yard.s.v")
        warehouse.execute("ALTER VOLUME yard.s.v SET TAGS ('kept')")
        elsewhere(warehouse, path, f"DROP TABLE s.t; {TABLE}")
        assert held() == [["Old", "Other"], ["old"], ["v"], ["kept"], ["Yard"]]
        elsewhere(warehouse, path, "DROP SCHEMA s CASCADE; CREATE SCHEMA s")
        assert held() == [["Other"], [], [], [], ["Yard"]]
        warehouse.execute("CREATE VOLUME yard.s.v")
        warehouse.close()
        assert held() == [["Other"], [], ["v"], [], ["Yard"]]
        warehouse.execute("DROP SCHEMA yard.`sé`")
        assert held()[0] == []


def test_a_schema_that_cannot_be_dropped_keeps_its_comment(make_file):
    with LocalWarehouse(make_file("yard", f"CREATE SCHEMA s; {TABLE}")) as warehouse:
        warehouse.execute("COMMENT ON SCHEMA yard.s IS 'Kept'")
        with pytest.raises(Refused):
            warehouse.execute("DROP SCHEMA yard.s")
        sql = "SELECT comment FROM system.information_schema.schemata WHERE schema_name = 's'"
        assert warehouse.query(sql).rows == [("Kept",)]


@pytest.mark.parametrize(
    ("change", "lost"),
    [
        ("DROP b; ALTER TABLE s.t ADD b INT DEFAULT 1", "b"),
        ("DROP c; ALTER TABLE s.t ADD c INT DEFAULT 3", "c"),
        ("DROP d; ALTER TABLE s.t ADD d STRUCT(x INT)", "d"),
        ("RENAME a TO z; ALTER TABLE s.t ADD a INT", "a"),
        ("ALTER b DROP DEFAULT", ""),
        ("ALTER b TYPE BIGINT", ""),
        ("ALTER d SET DEFAULT {x: 1}", ""),
        ("ADD e INT", ""),
    ],
)
def test_a_column_made_again_inherits_nothing(make_file, change, lost):
    table = "CREATE TABLE s.t (a INT, b INT NOT NULL, c INT DEFAULT 3, d STRUCT(x INT))"
    path = make_file("yard", f"CREATE SCHEMA s; {table}; CREATE TABLE s.child (b INT)")
    with LocalWarehouse(path) as warehouse:
        for column in "abcd":
            warehouse.execute(f"SET TAG ON COLUMN {T}.{column} old")
        warehouse.execute(f"ALTER TABLE {T} ALTER COLUMN d.x COMMENT 'Old'")
        warehouse.execute(f"ALTER TABLE {T} ADD CONSTRAINT pk PRIMARY KEY (b)")
        warehouse.execute(f"ALTER TABLE {CHILD} ADD CONSTRAINT fk FOREIGN KEY (b) REFERENCES {T}")
        elsewhere(warehouse, path, f"ALTER TABLE s.t {change}")
        for _ in ("as read", "after a write"):
            state = live(warehouse)
            assert "".join(name for name in "abcd" if not state.column(name).tags) == lost
            assert bool(state.primary_key) == bool(live(warehouse, CHILD).foreign_keys)
            assert bool(state.primary_key) == (lost != "b")
            assert ("Old" in str(describe_table(warehouse, T))) == (lost != "d")
            warehouse.execute(f"COMMENT ON TABLE {T} IS 'Written to'")
            warehouse.close()
        warehouse.execute(f"SET TAG ON COLUMN {T}.{lost or 'a'} new")
        warehouse.close()
        assert "new" in live(warehouse).column(lost or "a").tags


def test_a_column_that_lakevet_makes_again_inherits_nothing(make_file):
    with LocalWarehouse(make_file("yard", f"CREATE SCHEMA s; {TABLE}")) as warehouse:
        for column in ("id", "note"):
            warehouse.execute(f"SET TAG ON COLUMN {T}.{column} old")
        warehouse.execute(f"ALTER TABLE {T} DROP COLUMN note")
        warehouse.execute(f"ALTER TABLE {T} ADD COLUMN note STRING")
        assert [each.tags for each in live(warehouse).columns.values()] == [{"old": ""}, {}]


def test_columns_in_indexes_and_native_keys_take_tags(make_file):
    path = make_file(
        "yard",
        """CREATE SCHEMA s;
        CREATE TABLE s.t (a INT, id INT PRIMARY KEY, n INT, g AS (a + 1), z INT);
        CREATE INDEX by_n ON s.t (n); CREATE TABLE s.child (id INT REFERENCES s.t (id))""",
    )
    with LocalWarehouse(path) as warehouse:
        for column in ("id", "n", "g"):
            warehouse.execute(f"SET TAG ON COLUMN {T}.{column} kept")
        warehouse.close()
        assert [c.name for c in live(warehouse).columns.values() if c.tags] == ["id", "n", "g"]
