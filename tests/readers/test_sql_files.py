import random

import pytest

from lakevet.core.errors import LakevetError
from support.inputs import TABLE, Read, write

HOME = {"catalog": "yard", "schema": "core"}


def script(text, name="a.sql", **options):
    return Read(write(name, text), encoding="utf-8", **options)


def found(read):
    assert read.problems == []
    return [(each.target.label, each.value) for each in read.suggestions]


def key(columns, parent=None, ref_columns=""):
    reference = {"ref_table": parent, "ref_columns": ref_columns.split()} if parent else {}
    return {"columns": columns.split(), **reference}


def test_create_table_gives_its_comments_and_keys():
    read = script(f"""
        CREATE OR REPLACE TABLE {TABLE} (
          id BIGINT GENERATED ALWAYS AS IDENTITY (START WITH 1) COMMENT 'Its number',
          comment DECIMAL(9, 2) COMMENT "Odd name", key STRING COMMENT '',
          spot STRUCT<lat:DOUBLE COMMENT 'North', `a b` ARRAY<STRUCT<kg: INT COMMENT 'Mass'>>>,
          prices MAP<STRING, STRUCT<net INT NOT NULL COMMENT 'Net'>> COMMENT 'By band',
          rack INT REFERENCES yard.core.racks,
          CONSTRAINT k PRIMARY KEY (id) RELY
        ) USING DELTA PARTITIONED BY (day DATE COMMENT 'Filled on') COMMENT 'Bins'
        TBLPROPERTIES (delta.appendOnly = true, 'tier' = 'gold');
        CREATE TABLE yard.core.racks (no INT PRIMARY KEY) TBLPROPERTIES ('comment' = 'Racks');
        CREATE VIEW yard.core.full (id COMMENT 'A bin') COMMENT 'Full' AS SELECT comment 'x' FROM t;
        CREATE SCHEMA IF NOT EXISTS yard.core COMMENT 'The core';
        CREATE TEMP VIEW scratch COMMENT 'Gone soon' AS SELECT 1""")
    assert found(read) == [
        (f"{TABLE}.id", "Its number"),
        (f"{TABLE}.comment", "Odd name"),
        (f"{TABLE}.spot.lat", "North"),
        (f"{TABLE}.spot.a b.element.kg", "Mass"),
        (f"{TABLE}.prices.value.net", "Net"),
        (f"{TABLE}.prices", "By band"),
        (TABLE, key("id")),
        (f"{TABLE}.day", "Filled on"),
        (TABLE, "Bins"),
        ("yard.core.racks", key("no")),
        ("yard.core.racks", "Racks"),
        ("yard.core.full.id", "A bin"),
        ("yard.core.full", "Full"),
        ("yard.core", "The core"),
        (TABLE, key("rack", "yard.core.racks", "no")),
    ]
    assert read.remarks == [
        "Passed over: the property 'tier' (line 2), temporary tables and views (line 14)."
    ]


@pytest.mark.parametrize(
    "change",
    [
        "CHANGE COLUMN a COMMENT 'A'",
        "CHANGE a a DECIMAL(9, 2) COMMENT 'A' AFTER b",
        "CHANGE COLUMN old a STRING COMMENT 'A'",
        "ADD COLUMNS (b INT, a INT COMMENT 'A')",
        "ADD COLUMN b INT, a INT COMMENT 'A'",
        "MODIFY a varchar(9) NOT NULL COMMENT 'A'",
        "ALTER (COLUMN a COMMENT 'A')",
    ],
)
def test_the_spellings_of_a_columns_comment(change):
    assert found(script(f"ALTER TABLE {TABLE} {change}")) == [(f"{TABLE}.a", "A")]


def test_short_names_follow_use_and_then_the_options():
    text = (
        "COMMENT ON TABLE a IS 'x'; COMMENT ON COLUMN side.a.id IS 'x';"
        "USE CATALOG dock; USE SCHEMA crane; COMMENT ON COLUMN a.id IS 'x';"
        "USE hook; ALTER TABLE a SET TAGS ('k' = 'v'); COMMENT ON SCHEMA s IS 'x'"
    )
    labels = ["yard.core.a", "yard.side.a.id", "dock.crane.a.id", "dock.hook.a", "dock.s"]
    assert [label for label, _ in found(script(text, **HOME))] == labels
    assert "--catalog and --schema" in script(text).problems[0].message


def test_a_keys_parent_is_mapped_once():
    text = "ALTER TABLE a.s.t ADD FOREIGN KEY (x) REFERENCES a.s.p (y)"
    read = script(text, catalog_map={"a": "b", "b": "a"})
    assert found(read) == [("b.s.t", key("x", "b.s.p", "y"))]


def test_other_statements_are_counted_and_are_no_error(cli):
    write(
        "a.sql",
        "DROP TABLE t; CREATE TABLE t (a INT); INSERT INTO t VALUES ('COMMENT ON TABLE x;');\n"
        f"COMMENT ON TABLE {TABLE} IS 'Bins';\nCOMMENT ON INDEX i IS 'Fast';\n"
        "DO $$ BEGIN PERFORM 1; COMMENT ON TABLE a.b.c IS 'Hidden'; END $$;",
    )
    ran = cli("import", "a.sql")
    assert ran.status == 0
    assert "1 suggestion added, 3 skipped (statements that are not about metadata)" in ran.out
    assert "COMMENT ON INDEX (line 3), what looks like metadata inside DO (line 4)" in ran.out


def test_a_sql_notebook_is_read_cell_by_cell():
    cells = [
        "-- Databricks notebook source\nSELECT 'open",
        "-- MAGIC %md\n-- MAGIC COMMENT ON TABLE a.b.c IS 'Prose'",
        "-- DBTITLE 1,Where\nUSE yard.core",
        "COMMENT ON TABLE bins IS 'Bins'",
        "-- MAGIC %python\n-- MAGIC spark.sql(\"COMMENT ON COLUMN bins.a IS 'A'\")",
    ]
    read = script("\n\n-- COMMAND ----------\n\n".join(cells))
    assert (read.values, read.places) == ([(None, "Bins"), ("a", "A")], ["a.sql:2"])


def test_a_python_notebook_is_read_and_not_run(tmp_path):
    cells = [
        "# Databricks notebook source\nopen('ran', 'w')\nhome = 'yard.core'",
        f"# MAGIC %sql\n# MAGIC COMMENT ON TABLE {TABLE} IS 'Two\n# MAGIC lines'",
        "q = f\"COMMENT ON COLUMN {home}.bins.a IS 'A'\"\nspark.sql(q)",
        "for text in texts:\n    spark.sql(f\"COMMENT ON TABLE {home}.bins IS '{text}'\")",
        "@dlt.table(comment='Made')\ndef made(): ...",
    ]
    read = script("\n\n# COMMAND ----------\n\n".join(cells), "nb/a.py")
    assert (read.values, read.places) == ([(None, "Two\nlines"), ("a", "A")], ["a.py:19"])
    assert read.remarks == [
        "Passed over: metadata that only running the Python would give (line 23)."
    ]
    assert not (tmp_path / "ran").exists()
    with pytest.raises(LakevetError, match="not a notebook"):
        script("print(1)", "nb/b.py")
    assert [source.name for source in Read("nb").sources] == ["a.py"]


def test_a_variable_in_a_name_is_never_guessed():
    text = "USE CATALOG yard; USE SCHEMA IDENTIFIER(:s); COMMENT ON TABLE bins IS 'Bins'"
    assert "--map-schema" in script(text, **HOME).problems[0].message
    assert found(script(text, schema_map={"{s}": "core"})) == [(TABLE, "Bins")]


def test_a_postgres_dump():
    read = script(
        r"""--
-- PostgreSQL database dump
\restrict abc
SELECT pg_catalog.set_config('search_path', '', false);
CREATE FUNCTION core.f() RETURNS int AS $_$ SELECT 1; SELECT '$$; $_$ LANGUAGE sql;
CREATE TABLE core.bins (id integer NOT NULL, comment text[] DEFAULT ARRAY['a', 'b\']);
COMMENT ON COLUMN core.bins."Its ""id" IS 'D:\new\';
COPY core.bins (id, comment) FROM stdin;
1	it's; COMMENT ON TABLE core.bins IS 'Data';
\.
SET search_path = side, core, pg_catalog;
COMMENT ON TABLE bins IS U&'caf\00e9';
ALTER TABLE ONLY core.bins ADD CONSTRAINT k PRIMARY KEY (id), ADD CONSTRAINT f
    FOREIGN KEY (id) REFERENCES racks(no) ON DELETE CASCADE NOT VALID;
""",
        catalog="yard",
    )
    assert found(read) == [
        (f'{TABLE}.Its "id', "D:\\new\\"),
        (TABLE, "café"),
        (TABLE, key("id")),
        (TABLE, key("id", "yard.side.racks", "no")),
    ]


def test_a_mysql_dump():
    read = script(
        r"""/*!40101 SET NAMES utf8 */;
# it's a remark
USE `core`;
DELIMITER $$
CREATE PROCEDURE p() BEGIN SELECT 1; CREATE TABLE t (a int); END$$
DELIMITER ;
INSERT INTO `bins` VALUES (1,'it\'s;\\');
CREATE TABLE `bins` (
  `id` int unsigned NOT NULL AUTO_INCREMENT COMMENT 'It''s\nits own',
  PRIMARY KEY (`id`(4)) USING BTREE, KEY `i` (`id`) COMMENT 'Fast',
  CONSTRAINT `f` FOREIGN KEY (`id`) REFERENCES `racks` (`no`) ON DELETE SET NULL
) ENGINE=InnoDB COMMENT='Bins' /*!50100 PARTITION BY HASH (id) */;
""",
        catalog="yard",
    )
    assert found(read) == [
        (f"{TABLE}.id", "It's\nits own"),
        (TABLE, key("id")),
        (TABLE, key("id", "yard.core.racks", "no")),
        (TABLE, "Bins"),
    ]
    assert read.remarks == ["Passed over: comments on indexes and constraints (line 8)."]


def test_snowflakes_get_ddl():
    read = script("""create or replace database YARD;
        create or replace schema CORE COMMENT='The core'; // it's entered
        create or replace TRANSIENT TABLE BINS cluster by (ID)(
            ID NUMBER(38,0) WITH TAG (A.B.C='x') COMMENT $$It's; \\n$$, primary key (ID)
        )COMMENT='Bins';""")
    assert [value for _, value in found(read)] == ["The core", "It's; \\n", key("ID"), "Bins"]
    assert found(read)[-1][0] == TABLE
    assert read.remarks == ["Passed over: Snowflake's tags (line 3)."]


def test_where_dialects_differ_and_nothing_tells_the_option_is_named(cli):
    text = "COMMENT ON TABLE a IS 'ENGINE=InnoDB';\nCOMMENT ON TABLE bins IS 'D:\\new';"
    read = script(text, **HOME)
    assert read.places == ["a.sql:2"]
    assert "a backslash" in read.problems[0].message and "--dialect" in read.problems[0].message
    assert script(text, dialect="postgres", **HOME).values[1] == (None, "D:\\new")
    assert script(text, dialect="snowflake", **HOME).values[1] == (None, "D:\new")
    home = ("--catalog", "yard", "--schema", "core")
    assert cli("import", "a.sql", "--dialect", "postgres", *home).status == 0
    unsure = script("USE DATABASE d; COMMENT ON TABLE a IS 'x'", **HOME)
    assert not unsure.suggestions and "--dialect" in unsure.problems[0].message


def test_a_long_run_with_no_semicolons_is_one_problem():
    read = script(f"COMMENT ON TABLE {TABLE} IS 'x'\n" * 300)
    assert "the next 298" in read.problems[-1].message


def backslashed(text, quote="\\'"):
    return "'" + text.replace("\\", "\\\\").replace("'", quote).replace("\n", "\\n") + "'"


def doubled(text):
    return "'" + text.replace("'", "''") + "'"


SPELLINGS = {
    "databricks": [backslashed],
    "postgres": [doubled, lambda text: f"E{backslashed(text)}", lambda text: f"$q${text}$q$"],
    "snowflake": [backslashed, lambda text: backslashed(text, "''")],
    "mysql": [backslashed, lambda text: backslashed(text, "''")],
}


@pytest.mark.parametrize("dialect", SPELLINGS)
def test_any_text_survives_its_dialects_escapes(dialect):
    chance = random.Random(7)
    pieces = [*"'\"`\\;\n #%_né😀", "--", "/*", "*/", "$$", "//", "\n\\.\n", "\nCOMMENT ON "]
    texts = ["".join(chance.choices(pieces, k=chance.randint(1, 9))) for _ in range(400)]
    form = "CREATE TABLE t (a INT COMMENT {})"
    form = "COMMENT ON COLUMN t.a IS {}" if dialect == "postgres" else form
    literals = [chance.choice(SPELLINGS[dialect])(text) for text in texts]
    sql = "".join(f"INSERT INTO t VALUES ({each});\n{form.format(each)};\n" for each in literals)
    assert [value for _, value in found(script(sql, dialect=dialect, **HOME))] == texts


def test_a_schema_can_hold_its_tables():
    read = script(
        "CREATE SCHEMA core\n CREATE TABLE racks (no SERIAL PRIMARY KEY)\n"
        " CREATE INDEX i ON racks (no)\n CREATE TABLE bins (rack int REFERENCES racks);",
        catalog="yard",
    )
    assert found(read) == [
        ("yard.core.racks", key("no")),
        (TABLE, key("rack", "yard.core.racks", "no")),
    ]


def test_a_missing_semicolon_does_not_hide_a_use():
    read = script("SELECT 1\nUSE side;\nCOMMENT ON TABLE a IS 'x'", **HOME)
    assert (read.suggestions[0].target.name, read.places) == ("yard.side.a", ["a.sql:1"])


@pytest.mark.parametrize(
    ("move", "wanted"),
    [
        ("spark.catalog.setCurrentDatabase('side')", ["yard.side.a"]),
        ("spark.sql('USE {}.{s}'.format('dock', s='side'))", ["dock.side.a"]),
        ("spark.sql('USE %s' % chosen)", []),
        ("if live:\n    spark.sql('USE side')", []),
    ],
)
def test_python_that_moves_is_followed_or_reported(move, wanted):
    text = f"# Databricks notebook source\n{move}\nspark.sql(\"COMMENT ON TABLE a IS 'x'\")"
    read = script(text, "a.py", **HOME)
    assert [each.target.name for each in read.suggestions] == wanted
    assert len(read.problems) == (not wanted)


def test_the_pipelines_raw_text_is_no_sign_of_a_dialect():
    text = f'COMMENT ON TABLE {TABLE} IS "D:\\";\nCOMMENT ON TABLE {TABLE} IS "Was jsonb";\n'
    assert script(text).values == [(None, "D:\\"), (None, "Was jsonb")]


def test_a_column_can_come_after_one_called_comment():
    read = script(f"ALTER TABLE {TABLE} ADD a int COMMENT 'A' AFTER comment")
    assert read.values == [("a", "A")]


def test_many_short_names_do_not_flood_the_summary():
    read = script("COMMENT ON TABLE core.bins IS 'x';\n" * 40)
    assert len(read.problems) == 5
    assert "pass --catalog. It was ignored. So were 35 more" in read.problems[-1].message
