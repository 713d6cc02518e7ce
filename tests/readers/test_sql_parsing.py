"""The reader extends private methods of sqlglot's parser, which a new release may change."""

import random
import re
import subprocess
import sys

import pytest

from support.inputs import TABLE, Read, write


def script(text, dialect="databricks"):
    return Read(write("a.sql", text), encoding="utf-8", dialect=dialect)


def found(read):
    assert read.problems == []
    return [(each.target.label.removeprefix(TABLE), each.value) for each in read.suggestions]


@pytest.mark.parametrize("dialect", ["databricks", "snowflake", "mysql"])
def test_any_keyword_can_name_a_column(dialect):
    names = ["table", "from", "values", "check", "comment", "tag", "after", "if", "primary", "1y"]
    for name in names:
        read = script(f"CREATE TABLE {TABLE} ({name} INT COMMENT 'A')", dialect)
        assert found(read) == [(f".{name}", "A")]


def test_clauses_that_sqlglot_does_not_know_cost_nothing():
    read = script(f"""CREATE HYBRID TABLE {TABLE} (
        a ODD TYPE(1, 'x') SPARKLING (3) COMMENT 'A' FIZZY,
        b ARRAY<STRUCT<c ODD(2) COLLATE x COMMENT 'C'>>,
        PRIMARY KEY CLUSTERED (a DESC) NOT YET
    ) KEPT IN (a, b) COMMENT 'T' UNTIL 3 AS SELECT ?? FROM""")
    assert found(read) == [(".a", "A"), (".b.element.c", "C"), ("", {"columns": ["a"]}), ("", "T")]


@pytest.mark.parametrize("change", ["ALTER a TYPE", "ALTER a SET DATA TYPE", "CHANGE a TYPE"])
def test_a_comment_in_a_new_type_is_its_fields(change):
    read = script(f"ALTER TABLE {TABLE} {change} STRUCT<x INT COMMENT 'X'>")
    assert found(read) == [(".a.x", "X")]


@pytest.mark.parametrize(
    ("text", "named"),
    [
        (f"COMMENT TABLE {TABLE} IS 'x'", "COMMENT with no ON"),
        (f"SET TAG TABLE {TABLE} k = v", "SET TAG with no ON"),
        (f"ALTER TABLE {TABLE} DROP PRIMARY KEY", "DROP PRIMARY KEY"),
        ("CREATE WIDGET w COMMENT 'x'", "CREATE WIDGET"),
    ],
)
def test_what_is_not_read_is_named(text, named):
    read = script(f"COMMENT ON TABLE {TABLE} IS 'T';\n{text}")
    assert read.remarks == [f"Passed over: {named} (line 2)."]


def test_types_nest_up_to_the_limit():
    def nested(depth):
        return f"CREATE TABLE {TABLE} (a {'STRUCT<a:' * depth}INT{'>' * depth} COMMENT 'A');\n"

    read = script(nested(100) + nested(101))
    assert (read.values, read.places) == ([("a", "A")], ["a.sql:2"])


@pytest.mark.parametrize("dialect", ["databricks", "postgres", "snowflake", "mysql"])
def test_a_damaged_statement_costs_only_itself(dialect):
    whole = [
        f"CREATE TABLE {TABLE} (a MAP<INT, STRUCT<b INT COMMENT 'x'>>, CONSTRAINT k FOREIGN KEY "
        "(a) REFERENCES a.b.c (d) ON DELETE CASCADE) CLUSTER BY (a) TBLPROPERTIES ('k' = 'v')",
        f"ALTER TABLE {TABLE} ALTER a SET TAGS ('k' = 'v'), ADD PRIMARY KEY (a), CHANGE a b INT",
        f"ALTER TABLE {TABLE} ADD FOREIGN KEY (a) REFERENCES a.b.c (d) ON DELETE CASCADE",
        f"SET TAG ON COLUMN {TABLE}.a k = v",
        "CREATE SCHEMA IF NOT EXISTS a.b COMMENT 'x'",
        "SET LOCAL search_path TO a, b",
        "USE SCHEMA IDENTIFIER(:a)",
    ]
    chance, damaged = random.Random(3), []
    for words in (re.findall(r"'\w+'|[\w.:]+|\S", each) for each in whole):
        for at in range(1, len(words)):
            damaged += [words[:at], [*words[:at], chance.choice(words), *words[at + 1 :]]]
    good = f"ALTER TABLE {TABLE} ADD PRIMARY KEY (kept);\n"
    read = script("".join(f"{' '.join(each)};\n{good}" for each in damaged), dialect)
    assert sum(each.value == {"columns": ["kept"]} for each in read.suggestions) == len(damaged)


def test_sqlglots_compiled_build_is_refused_by_name():
    write("a.sql", f"COMMENT ON TABLE {TABLE} IS 'T'")
    code = (
        "import sqlglot.parser; sqlglot.parser.__file__ = 'parser.so'\n"
        "from lakevet.core.imports.readers.statements import statements\n"
        "list(statements(open('a.sql').read(), lambda _: None))"
    )
    ran = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
    assert "Unreadable" in ran.stderr and "pip uninstall sqlglotc" in ran.stderr
