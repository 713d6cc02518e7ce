import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lakevet.core.errors import LakevetError
from lakevet.core.kinds.statements import Statement
from lakevet.core.model.live import Key
from lakevet.core.model.names import constraint_name
from lakevet.core.model.target import Target
from lakevet.core.model.write import Write
from lakevet.core.sql.ddl import (
    AddKey,
    AlterComments,
    CommentOn,
    DropKey,
    SetNullable,
    SetTags,
    UnsetTags,
)
from lakevet.core.sql.parse import OtherStatement, parse_statement
from lakevet.core.sql.script import split_script

AWKWARD = [*"'\"`\\;$%{}\n\r\t\0.,()-=*/ ur0é😀", "--", "/*", "${", "{{", "\\u0041", "COLUMN"]
texts = st.text() | st.lists(st.sampled_from(AWKWARD)).map("".join)
names = texts.filter(lambda name: name and "${" not in name)
parts = st.text("ab1_-`'\\;é", min_size=1, max_size=6)
tables = st.tuples(parts, parts, parts).map(".".join)
columns = st.none() | names
name_lists = st.lists(names, min_size=1, max_size=3)
steps = st.lists(names, max_size=2).map(tuple)
in_tables = st.builds(Target, tables, names)
containers = st.one_of(
    st.builds(Target, parts, object=st.just("catalog")),
    st.builds(Target, st.tuples(parts, parts).map(".".join), object=st.just("schema")),
    st.builds(Target, tables, object=st.just("volume")),
)
targets = containers | st.builds(Target, tables, columns)
KEYWORDS = {"MANAGED": "TABLE", "STREAMING_TABLE": "STREAMING TABLE", "FOREIGN": None}


def request(facet, target, type_, *changes):
    """Each change is a target with a name, the value before and the value after."""
    writes = [Write(0, facet, at.column, *change, None, at.field) for at, *change in changes]
    return Statement(target.whole, type_, writes).request


@st.composite
def comments(draw):
    if draw(st.booleans()):
        target, text = draw(targets), draw(texts)
        return request("comment", target, "VIEW", (target, None, None, text)), CommentOn(
            target, text
        )
    table = Target(draw(tables))
    places = st.builds(Target, st.just(table.name), names, steps)
    wanted = draw(st.dictionaries(places, texts, min_size=1, max_size=3))
    changes = [(at, None, None, text) for at, text in wanted.items()]
    return request("comment", table, "MANAGED", *changes), AlterComments(table, wanted)


@st.composite
def tags(draw):
    target = draw(targets)
    type_ = draw(st.sampled_from(list(KEYWORDS))) if target.object == "table" else "MANAGED"
    keyword = KEYWORDS[type_] if target.object == "table" else target.object.upper()
    one_tag = st.dictionaries(names, names | st.just(""), min_size=1, max_size=1)
    wanted = draw(st.dictionaries(texts, texts, min_size=1) if keyword else one_tag)
    if draw(st.booleans()):
        changes = [(target, key, None, value) for key, value in wanted.items()]
        return request("tag", target, type_, *changes), SetTags(target, wanted, keyword)
    changes = [(target, key, value, None) for key, value in wanted.items()]
    return request("tag", target, type_, *changes), UnsetTags(target, list(wanted), keyword)


@st.composite
def keys(draw):
    column, nullable = draw(in_tables), draw(st.booleans())
    primary = st.builds(Key, names, name_lists, st.none(), st.just([]))
    table, key = column.whole, draw(primary | st.builds(Key, names, name_lists, tables, name_lists))
    held = msgspec.to_builtins(key)
    choices = [
        ("nullable", (column, None, not nullable, nullable), SetNullable(column, nullable)),
        ("key", (table, key.name, None, held), AddKey(table, key)),
        ("key", (table, key.name, held, None), DropKey(table, key.name)),
    ]
    facet, change, said = draw(st.sampled_from(choices))
    return request(facet, table, "MANAGED", change), said


statements = comments() | tags() | keys()


@settings(derandomize=True, max_examples=300, deadline=None)
@given(statements)
def test_every_statement_is_parsed_as_it_was_meant(statement):
    sql, meant = statement
    assert parse_statement(sql, strict=True) == meant


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(statements, max_size=4))
def test_a_script_splits_into_its_statements(statements):
    script = "".join(f"-- it's; here\n{sql};\n" for sql, _ in statements)
    assert [sql for _, sql in split_script(script)] == [sql for sql, _ in statements]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(statements, st.integers(0, 120), texts)
def test_damaged_ddl_is_a_statement_or_a_message(statement, cut, noise):
    try:
        target = parse_statement(statement[0][:cut] + noise).target
    except LakevetError as error:
        assert str(error).endswith(".")
    else:
        assert target.name.count(".") == {"catalog": 0, "schema": 1}.get(target.object, 2)


@pytest.mark.parametrize(
    ("written", "text"),
    [
        (r'"The \"gold\" tier; it' + "'s\"", 'The "gold" tier; it\'s'),
        (r"'a\tb\\c\u00e9\101\%\q'", "a\tb\\céA\\%q"),
        ("'one ' \"two \"\n'three'", "one two three"),
        ("'Depot''s bay'", "Depot's bay"),
        (r"r'D:\new\'", "D:\\new\\"),
        (r"'\uD83D\uDE00'", "😀"),
        ("'two\r\nlines'", "two\r\nlines"),
        ("NULL", ""),
    ],
)
def test_literals_follow_spark(written, text):
    assert parse_statement(f"comment on table c.s.t is {written};").text == text


@pytest.mark.parametrize(
    "table", ["qa-east.sales.order-lines", "qa-1.2024.1e5", "2024.01.t_1", "c1-2.3x.4", "a.b-1.e2"]
)
def test_bare_names_may_hold_hyphens_and_digits(table):
    sql = f'COMMENT ON COLUMN {table.upper()}.`Net mass` IS "v1.2"'
    assert parse_statement(sql) == CommentOn(Target(table, "Net mass"), "v1.2")
    assert parse_statement(f"ALTER TABLE {table} SET TAGS ('k')").target.name == table


LOOSE = [
    (
        "SET TAG ON COLUMN c.s.t.`a` data_classification = 'protected', kind = 'pii'",
        SetTags(Target("c.s.t", "a"), {"data_classification": "protected", "kind": "pii"}),
    ),
    (
        "ALTER TABLE c.s.t ADD CONSTRAINT IF NOT EXISTS fk FOREIGN KEY (a) REFERENCES c.s.p (id)",
        AddKey(Target("c.s.t"), Key("fk", ["a"], "c.s.p", ["id"])),
    ),
]


@pytest.mark.parametrize(("sql", "operation"), LOOSE)
def test_dbxmetagen_forms_are_read_unless_strict(sql, operation):
    assert parse_statement(sql) == operation
    with pytest.raises(LakevetError, match="Databricks does not take"):
        parse_statement(sql, strict=True)


def test_an_unnamed_key_gets_our_name_and_loses_its_options():
    parsed = parse_statement("ALTER TABLE c.s.t ADD PRIMARY KEY (select, b) NOT ENFORCED RELY")
    columns = ["select", "b"]
    assert parsed == AddKey(Target("c.s.t"), Key(constraint_name("pk", "c.s.t", columns), columns))


@pytest.mark.parametrize(
    "sql",
    [
        "DROP TABLE c.s.t",
        "SHOW TABLES",
        "COMMENT ON SHARE c IS 'x'",
        "ALTER TABLE t OWNER TO `ana`",
        "ALTER TABLE c.s.t ADD COLUMN a INT COMMENT 'x'",
        "ALTER TABLE c.s.t ALTER COLUMN a TYPE BIGINT",
        "ALTER TABLE c.s.t ALTER COLUMN a.b SET TAGS ('k' = 'v')",
        "ALTER TABLE c.s.t ADD CONSTRAINT positive CHECK (a > 0)",
    ],
)
def test_other_statements_are_told_apart(sql):
    with pytest.raises(OtherStatement):
        parse_statement(sql)


@pytest.mark.parametrize(
    "sql",
    [
        "COMMENT ON TABLE c.s.t IS 'open",
        "COMMENT ON TABLE s.t IS 'x'",
        "COMMENT ON TABLE `c.s`.t IS 'x'",
        "COMMENT ON COLUMN c.s.t IS 'x'",
        "COMMENT ON TABLE c.s.t IS 'x'; DROP TABLE c.s.t",
        "ALTER TABLE c.s.t SET TAGS ('a' = )",
    ],
)
def test_broken_ddl_is_an_error(sql):
    with pytest.raises(LakevetError) as caught:
        parse_statement(sql)
    assert not isinstance(caught.value, OtherStatement)


def test_split_passes_over_comments_and_keeps_what_is_left_open():
    script = "/* a; /* b; */ c; */\nA 'x;\n\\';' -- d;\n;;\nB `;` r'\\';\n\nC /* open; D;"
    assert list(split_script(script)) == [
        (2, "A 'x;\n\\';'"),
        (5, "B `;` r'\\'"),
        (7, "C /* open; D;"),
    ]
