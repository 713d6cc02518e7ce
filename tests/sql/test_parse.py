import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lakevet.core.changes.comment import AlterComments, CommentOn
from lakevet.core.changes.keys import AddKey, DropKey, SetNullable, constraint_name
from lakevet.core.changes.tags import SetTags, UnsetTags
from lakevet.core.errors import LakevetError
from lakevet.core.model.live import Key
from lakevet.core.sql.parse import OtherStatement, parse_statement, split_script

AWKWARD = [*"'\"`\\;$%{}\n\r\t\0.,()-=*/ ur0é😀", "--", "/*", "${", "{{", "\\u0041", "COLUMN"]
texts = st.text() | st.lists(st.sampled_from(AWKWARD)).map("".join)
names = texts.filter(lambda name: name and "${" not in name)
parts = st.text("ab1_-`'\\;é", min_size=1, max_size=6)
tables = st.tuples(parts, parts, parts).map(".".join)
columns = st.none() | names
name_lists = st.lists(names, min_size=1, max_size=3)
keywords = st.sampled_from(["TABLE", "VIEW", "MATERIALIZED VIEW", "STREAMING TABLE"])
one_tag = st.dictionaries(names, names | st.just(""), min_size=1, max_size=1)
operations = st.one_of(
    st.builds(CommentOn, tables, columns, texts),
    st.builds(AlterComments, tables, st.dictionaries(names, texts, min_size=1, max_size=3)),
    st.builds(SetTags, tables, columns, st.dictionaries(texts, texts, min_size=1), keywords),
    st.builds(SetTags, tables, columns, one_tag, st.none()),
    st.builds(UnsetTags, tables, columns, st.lists(texts, min_size=1, max_size=3), keywords),
    st.builds(UnsetTags, tables, columns, names.map(lambda key: [key]), st.none()),
    st.builds(SetNullable, tables, names, st.booleans()),
    st.builds(AddKey, tables, st.builds(Key, names, name_lists, st.none(), st.just([]))),
    st.builds(AddKey, tables, st.builds(Key, names, name_lists, tables, name_lists)),
    st.builds(DropKey, tables, names, st.booleans()),
)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(operations)
def test_every_operation_survives_render_and_parse(operation):
    assert parse_statement(operation.sql(), strict=True) == operation


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(operations, max_size=4))
def test_a_script_splits_into_its_statements(operations):
    script = "".join(f"-- it's; here\n{operation.sql()};\n" for operation in operations)
    statements = [statement for _, statement in split_script(script)]
    assert statements == [operation.sql() for operation in operations]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(operations, st.integers(0, 120), texts)
def test_damaged_ddl_is_an_operation_or_a_message(operation, cut, noise):
    try:
        parsed = parse_statement(operation.sql()[:cut] + noise)
    except LakevetError as error:
        assert str(error).endswith(".")
    else:
        assert parsed.table.count(".") == 2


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
    assert parse_statement(sql) == CommentOn(table, "Net mass", "v1.2")
    assert parse_statement(f"ALTER TABLE {table} SET TAGS ('k')").table == table


LOOSE = [
    (
        "SET TAG ON COLUMN c.s.t.`a` data_classification = 'protected', kind = 'pii'",
        SetTags("c.s.t", "a", {"data_classification": "protected", "kind": "pii"}),
    ),
    (
        "ALTER TABLE c.s.t ADD CONSTRAINT IF NOT EXISTS fk FOREIGN KEY (a) REFERENCES c.s.p (id)",
        AddKey("c.s.t", Key("fk", ["a"], "c.s.p", ["id"])),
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
    assert parsed == AddKey("c.s.t", Key(constraint_name("pk", "c.s.t", columns), columns))


@pytest.mark.parametrize(
    "sql",
    [
        "DROP TABLE c.s.t",
        "SHOW TABLES",
        "COMMENT ON SCHEMA c.s IS 'x'",
        "ALTER TABLE t OWNER TO `ana`",
        "ALTER TABLE c.s.t ADD COLUMN a INT COMMENT 'x'",
        "ALTER TABLE c.s.t ALTER COLUMN a TYPE BIGINT",
        "ALTER TABLE c.s.t ALTER COLUMN a.b COMMENT 'x'",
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
