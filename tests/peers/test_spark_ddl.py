"""Real Spark judges the renderer and the parser. It knows no tags, so their literals stand in."""

import random

import pytest

from lakevet.core.kinds import writes_for
from lakevet.core.kinds.statements import requests_for, statements_for
from lakevet.core.model.suggestion import Proposal
from lakevet.core.model.target import Target
from lakevet.core.sql.parse import parse_statement
from lakevet.core.sql.text import identifier, literal
from support.awkward import AWKWARD, COLUMNS
from support.build import table_state

TABLE = "spark_catalog.default.depots"


def random_texts(count):
    generator = random.Random(1)
    pieces = [*"'\"\\`$%{};:?uU0n \n\r\t\0é😀", "${", "env:HOME}", "\\u", "0041"]

    def piece():
        if generator.random() < 0.8:
            return generator.choice(pieces)
        return chr(generator.randrange(0xD800))

    return ["".join(piece() for _ in range(generator.randrange(20))) for _ in range(count)]


def read_by_spark(spark, literals):
    return spark.sql(f"SELECT array({', '.join(literals)})").first()[0]


def test_literals_read_back_exact(spark):
    texts = [*AWKWARD, *random_texts(2000)]
    assert read_by_spark(spark, map(literal, texts)) == texts


def test_our_parser_reads_other_peoples_literals_as_spark_does(spark):
    written = [
        *(rf"'a\{char}b'" for char in "0bnrtZafv%_q\"'\\"),
        r"'\u00e9 \U0001F600 \uD83D\uDE00 \101 \u00 \x41 \777 \12'",
        r'"a \"b\" c"',
        "'one ' \"two \"\n'three'",
        "'it''s'",
        '"a ""b"" c"',
        "''''",
        r"r'D:\new\'",
    ]
    ours = [parse_statement(f"COMMENT ON TABLE c.s.t IS {text}").text for text in written]
    assert ours == read_by_spark(spark, written)


def comment_sql(target, text, type_="MANAGED"):
    state = table_state(target.name, *COLUMNS, type=type_, object=target.object)
    [sql] = requests_for(Proposal("comment", target, text), lambda _: state)
    return sql


def test_comments_are_stored_exact(spark):
    columns = ", ".join(f"{identifier(name)} INT" for name in COLUMNS)
    spark.sql(f"CREATE TABLE {TABLE} ({columns}) USING parquet")
    for text in filter(str.strip, AWKWARD):  # white space alone is the same as no comment
        spark.sql(comment_sql(Target(TABLE), text))
        assert spark.catalog.getTable(TABLE).description == text
    comments = dict(zip(COLUMNS, AWKWARD, strict=False))
    for column, text in comments.items():
        spark.sql(comment_sql(Target(TABLE, column), text))
    stored = {field.name: field.metadata["comment"] for field in spark.table(TABLE).schema}
    assert stored == comments


PARENT = "qa-east.sales.order`s"


def parsed(spark, sql):
    return spark._jsparkSession.sessionState().sqlParser().parsePlan(sql)


@pytest.mark.parametrize(
    ("target", "type_", "plan"),
    [
        (Target(PARENT), "MANAGED", "CommentOnTable"),
        (Target("qa-east.sale`s", object="schema"), "SCHEMA", "CommentOnNamespace"),
        (Target("hive_metastore.sales.order`s"), "VIEW", "SetViewProperties"),
    ],
)
def test_comments_parse_as_what_they_mean(spark, target, type_, plan):
    assert parsed(spark, comment_sql(target, "ALTER COLUMN", type_)).nodeName() == plan


def test_a_nested_field_keeps_its_steps(spark):
    target = Target(PARENT, "a.b", ("element", "back`tick", "value", "net mass"))
    spec = parsed(spark, comment_sql(target, AWKWARD[0])).specs().head()
    assert spec.column().name().mkString("|") == "|".join(target.path)
    assert spec.newComment().get() == AWKWARD[0]


def test_batches_and_keys_parse_as_what_they_mean(spark):
    states = {name: table_state(name, *COLUMNS) for name in (PARENT, TABLE)}
    comments = zip(COLUMNS, AWKWARD, strict=False)
    references = {"columns": COLUMNS, "ref_table": PARENT, "ref_columns": COLUMNS}

    def plans(*proposals):
        """Of their statements, then of those that take them back."""
        writes = [w for each in proposals for w in writes_for(each, lambda at: states[at.name])]
        made = statements_for(states[proposals[0].target.name], writes)
        texts = [each.request for each in made] + [sql for each in made for sql in each.inverse]
        return [parsed(spark, sql).nodeName() for sql in texts]

    batch = (Proposal("comment", Target(PARENT, column), text) for column, text in comments)
    assert plans(*batch) == ["AlterColumns"] * 2
    assert plans(Proposal("pk", Target(PARENT), {"columns": ["a.b"]})) == [
        *("AlterColumns", "AddConstraint", "AlterColumns", "DropConstraint")
    ]
    assert plans(Proposal("fk", Target(TABLE), references)) == ["AddConstraint", "DropConstraint"]
