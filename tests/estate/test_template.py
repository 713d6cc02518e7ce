from pathlib import Path

import pytest
import sqlglot
from hypothesis import assume, given
from hypothesis import strategies as st
from sqlglot import exp
from sqlglot.dialects.databricks import Databricks

from lakevet.core.errors import LakevetError
from lakevet.core.estate.template import Template
from lakevet.core.model.live import ColumnState
from lakevet.core.sql import read_only
from lakevet.core.sql.read_only import limited, why_not_read_only
from support.build import table_state

ODD = table_state("c.s-1.o'b`r\"\\$", "A'b`", ColumnState("n", "int"), ColumnState("v", "char(3)"))


@pytest.mark.parametrize(
    ("template", "sql"),
    [
        ("{full_table_name}", "`c`.`s-1`.`o'b``r\"\\$`"),
        ("{table_catalog}.{table_schema}_copy.t", "`c`.`s-1_copy`.t"),
        ("old_{table_catalog}_{table_schema}", "`old_c_s-1`"),
        ("{full_table_name}_old", "`c`.`s-1`.`o'b``r\"\\$_old`"),
        ("'in {table_name}{x}'", r"""'in o\'b`r"\\\u0024{x}'"""),
        ('"{table_name}"', r'''"o\'b`r\"\\\u0024"'''),
        (r"r'\d{table_schema}'", r"'\\ds-1'"),
        ("`a``{table_name}`", "`a``o'b``r\"\\$`"),
        ("1 -- it's {table_name}\n+ 1", "1 -- it's o_b_r___\n+ 1"),
        ("1 /* ' /* */ {table_schema} */ + 1", "1 /* ' /* */ s-1 */ + 1"),
        ("/*+ BROADCAST({table_schema}) */ 1", "/*+ BROADCAST(`s-1`) */ 1"),
        ("{stack_string_columns}", "stack(2, 'A\\'b`', `A'b```, 'v', `v`)"),
        (
            "{stack_all_columns_as_string}",
            "stack(3, 'A\\'b`', cast(`A'b``` AS string), 'n', cast(`n` AS string), "
            "'v', cast(`v` AS string))",
        ),
        (r"""'\d{3} {"a":{"b":1}} {other}'""", r"""'\d{3} {"a":{"b":1}} {other}'"""),
        ("'{{table_name}}'", "'{table_name}'"),
    ],
)
def test_a_variable_is_quoted_for_where_it_stands(template, sql):
    assert Template(f"SELECT {template};").render(ODD) == [f"SELECT {sql}"]


AWKWARD = "ab'\"`\\${}*-;(),é"


@given(st.text(AWKWARD, min_size=1, max_size=8), st.text(AWKWARD + " /\n.", min_size=1, max_size=8))
def test_any_name_reads_back_exact_from_every_place(name, column):
    assume("${" not in name and "${" not in column)
    template = Template(
        "SELECT '<{table_name}>', \"{table_name}\", r'{table_name}' AS `{table_name}`, "
        "/* {stack_string_columns}/ */ {stack_string_columns} -- {table_name}\n"
        "FROM {full_table_name}"
    )
    [sql] = template.render(table_state(f"c.s.{name}", column))
    [tree] = sqlglot.parse(sql, "databricks")
    single, double, raw, stack = tree.expressions
    assert [single.name, double.name, raw.this.name, raw.alias] == [f"<{name}>", name, name, name]
    assert [each.name for each in stack.expressions] == [column, column]
    assert tree.find(exp.Table).name == name
    assert "${" not in sql


@pytest.mark.parametrize(
    ("template", "why"),
    [
        ("SELECT * FROM {table}", "not a variable"),
        ("SELECT 'open", "not closed"),
        ("SELECT 1 /* open", "not closed"),
        (" -- nothing\n;", "empty"),
        ("SELECT " + "1" * 100_000, "at most"),
    ],
    ids=range(5),
)
def test_a_wrong_template_is_explained(template, why):
    with pytest.raises(LakevetError, match=why):
        Template(template)


@pytest.mark.parametrize(
    "sql",
    [
        "SELECT count(*), xxhash64(a), to_json(struct(*)), typeof(a), a.b.c FROM t",
        "select 'DROP TABLE t; DELETE' AS `update` FROM t; -- ; DROP TABLE t",
        "WITH a AS (SELECT 1), b AS (VALUES (2)) SELECT * FROM a UNION ALL SELECT * FROM b",
        "SELECT /*+ BROADCAST(t) */ x FROM t LATERAL VIEW explode(a) v AS x WHERE b = 'c'",
        "SELECT from_json(a, 'b int').b FROM t TABLESAMPLE (5 ROWS), range(3)",
        "(SELECT 1)",
        "DESCRIBE HISTORY t",
        "DESCRIBE DETAIL t",
        "SHOW PARTITIONS t PARTITION (a = 1)",
        "/* why */ show create table t",
        "EXPLAIN FORMATTED SELECT upper(a) FROM t",
        "WITH w (a) AS (SELECT 1) SELECT cast(a AS decimal(5, 2)) FROM w, VALUES (1) AS v (b)",
        "SELECT sum(a) FILTER (WHERE b IN (1)) OVER (PARTITION BY (c)) FROM t JOIN u USING (a)",
        "DESCRIBE TABLE EXTENDED t AS JSON",
    ],
)
def test_reads_are_known(sql):
    assert why_not_read_only(sql) is None


@pytest.mark.parametrize(
    "sql",
    [
        "OPTIMIZE t",
        "VACUUM t",
        "DELETE FROM t",
        "ALTER TABLE t SET OWNER TO someone",
        "ANALYZE TABLE t COMPUTE STATISTICS",
        "CREATE TABLE u AS SELECT * FROM t",
        "SET spark.sql.ansi.enabled = false",
        "USE other",
        "CACHE TABLE t",
        "CALL c.s.tidy()",
        "EXECUTE IMMEDIATE 'DELETE FROM t'",
        "SELECT predict(a, b) FROM t",
        "SELECT generate_text(a, b) FROM t",
        "SELECT `predict` /* x */ (a, b) FROM t",
        "SELECT * FROM vector_search(index => 'i', query_text => 'a')",
        "SELECT IDENTIFIER('tidy')(a) FROM t",
        "SELECT secret('scope', 'key')",
        "WITH tidy (a) AS (SELECT 1) SELECT tidy(a) FROM tidy",
        "DESCRIBE QUERY SELECT tidy(1)",
        "EXPLAIN ANALYZE DELETE FROM t",
        "SHOW TABLES; DROP TABLE t",
        "SELECT 1; DELETE FROM t",
        "SELECT 1 --\r; DELETE FROM t",
        "WITH a AS (SELECT 1) INSERT INTO t SELECT * FROM a",
        "WITH a AS (DELETE FROM t) SELECT * FROM a",
        "SELECT * FROM (WITH a AS (UPDATE t SET b = 1) SELECT 1)",
        "FROM t INSERT INTO u SELECT *",
        "SELECT * INTO u FROM t",
        "DESCRIBE INSERT INTO t VALUES (1)",
        "SELECT TRANSFORM(a) USING 'cat' FROM t",
        "SELECT java_method('java.lang.System', 'gc')",
        "SELECT c.s.upper(a) FROM t",
        "SELECT ai_classify(a, array('x', 'y')) FROM t",
        "SELECT * FROM c.s.listing(1)",
        "SELECT '${more}'",
        "WITH a AS (SELECT 1) --\\\nSELECT '\nINSERT INTO t SELECT 1 --'",
        "SELECT FROM WHERE",
        pytest.param("SELECT " + "(" * 5000 + "1" + ")" * 5000, id="deep"),
    ],
)
def test_everything_else_may_write(sql):
    assert why_not_read_only(sql)


def test_a_name_that_only_sqlglot_knows_is_no_built_in():
    listed = Path(read_only.__file__).with_name("functions.txt").read_text().split()
    parser = Databricks.parser_class
    others = {name.lower() for name in (*parser.FUNCTIONS, *parser.FUNCTION_PARSERS)} - set(listed)
    assert len(others) > 100
    calls = (f"SELECT {name}({each}) FROM t" for name in others for each in ("", "a", "a, b"))
    assert [sql for sql in calls if not why_not_read_only(sql)] == []


@pytest.mark.parametrize(
    ("sql", "sent"),
    [
        ("SELECT a FROM t ORDER BY a", "SELECT a FROM t ORDER BY a LIMIT 5"),
        ("SELECT a FROM t LIMIT 2", "SELECT a FROM t LIMIT 2"),
        ("SELECT a FROM t LIMIT 9", "SELECT * FROM (SELECT a FROM t LIMIT 9) LIMIT 5"),
        ("SELECT a FROM t LIMIT ALL", "SELECT * FROM (SELECT a FROM t LIMIT ALL) LIMIT 5"),
        ("SELECT a FROM t OFFSET 1", "SELECT * FROM (SELECT a FROM t OFFSET 1) LIMIT 5"),
        ("DESCRIBE t", "DESCRIBE t"),
        ("SHOW TBLPROPERTIES t", "SHOW TBLPROPERTIES t"),
    ],
)
def test_a_read_is_bounded(sql, sent):
    assert limited(sql)(sql, 5) == sent
