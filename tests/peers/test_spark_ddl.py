"""Real Spark judges the renderer and the parser. It knows no tags, so their literals stand in."""

import random

import pytest

from lakevet.core.model.live import Key
from lakevet.core.sql.ddl import AddKey, AlterComments, CommentOn, DropKey, SetNullable
from lakevet.core.sql.parse import parse_statement
from lakevet.core.sql.text import identifier, literal

AWKWARD = [
    "Depot's bay",
    "''",
    'The "gold" tier',
    "Orders; refunds",
    "D:\\new\\",
    "${env:HOME} ${system:user.name} $HOME $1 $$ $",
    "\\${env:HOME}",
    "100%(x)s \\% \\_",
    "two\nlines\r\n\tand a tab",
    "\\u0041 \\101 \\n",
    "-- not a comment /* nor this */",
    "\0\x1a\x1b[31m\x7f\x85\u2028\u202e\ufeff",
    "é 日本語 😀",
    " ",
]
COLUMNS = ["net mass", "a.b", "select", "None", "back`tick", "it's", "BinID", "a\\b", "$x"]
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


def test_comments_are_stored_exact(spark):
    columns = ", ".join(f"{identifier(name)} INT" for name in COLUMNS)
    spark.sql(f"CREATE TABLE {TABLE} ({columns}) USING parquet")
    for text in AWKWARD:
        spark.sql(CommentOn(TABLE, None, text).sql())
        assert spark.catalog.getTable(TABLE).description == text
    comments = dict(zip(COLUMNS, AWKWARD, strict=False))
    for column, text in comments.items():
        spark.sql(AlterComments(TABLE, {column: text}).sql())
    stored = {field.name: field.metadata["comment"] for field in spark.table(TABLE).schema}
    assert stored == comments


PARENT = "qa-east.sales.order`s"


@pytest.mark.parametrize(
    ("operation", "plan"),
    [
        (CommentOn(PARENT, None, "ALTER COLUMN"), "CommentOnTable"),
        (AlterComments(PARENT, dict(zip(COLUMNS, AWKWARD, strict=False))), "AlterColumns"),
        (SetNullable(PARENT, "a.b", nullable=False), "AlterColumns"),
        (SetNullable(PARENT, "a.b", nullable=True), "AlterColumns"),
        (AddKey(PARENT, Key("pk", COLUMNS)), "AddConstraint"),
        (AddKey(TABLE, Key("fk", COLUMNS, PARENT, COLUMNS)), "AddConstraint"),
        (DropKey(PARENT, "pk"), "DropConstraint"),
        (DropKey(PARENT, "pk", if_exists=True), "DropConstraint"),
    ],
)
def test_statements_parse_as_what_they_mean(spark, operation, plan):
    parser = spark._jsparkSession.sessionState().sqlParser()
    assert parser.parsePlan(operation.sql()).nodeName() == plan
