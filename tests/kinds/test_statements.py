import pytest
from hypothesis import given
from hypothesis import strategies as st

from lakevet.core.display import visible
from lakevet.core.kinds import writes_for
from lakevet.core.kinds.statements import finds, put, requests_for, statements_for
from lakevet.core.model.live import ColumnState, Key, Unread
from lakevet.core.model.names import constraint_name
from lakevet.core.sql.parse import parse_statement
from lakevet.core.sql.text import ESCAPE, literal
from support.build import TABLE, comment, foreign_key, pii, primary_key, table_state, tag
from support.memory_warehouse import carry_out


def statements(proposal, *states):
    known = {state.name: state for state in states}
    return requests_for(proposal, lambda target: known.get(target.name, Unread(target.whole)))


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("Depot's bay", r"'Depot\'s bay'"),
        ('The "gold" tier; refunds', "'The \"gold\" tier; refunds'"),
        ("D:\\new\\", r"'D:\\new\\'"),
        ("${env:HOME} $name $5", r"'\u0024{env:HOME} \u0024name $5'"),
        ("100%(x)s", "'100%(x)s'"),
        ("two\nlines\x1b\u202e", r"'two\nlines\u001B\u202E'"),
    ],
)
def test_literals(text, written):
    assert literal(text) == written


@given(st.text())
def test_a_literal_is_one_line_with_every_quote_escaped(text):
    written = literal(text)
    assert len(written.splitlines()) == 1
    assert "${" not in written
    assert "'" not in ESCAPE.sub("", written[1:-1].replace("`", ""))


@given(st.text())
def test_shown_text_holds_no_control(text):
    shown = visible(text)
    assert not any(ord(char) < 0x20 or 0x7F <= ord(char) < 0xA0 for char in shown)
    assert not set(shown) & set("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def test_ddl_uses_the_stored_spelling():
    assert statements(comment("BinID", "x"), table_state(TABLE, "binid")) == [
        "ALTER TABLE `yard`.`core`.`bins` ALTER COLUMN `binid` COMMENT 'x'"
    ]


def test_a_views_column_takes_comment_on():
    assert statements(comment("a`b", "x"), table_state(TABLE, "a`b", type="VIEW")) == [
        "COMMENT ON COLUMN `yard`.`core`.`bins`.`a``b` IS 'x'"
    ]


def test_not_sensitive_removes_only_the_tags_that_are_there():
    column = ColumnState("a", "string", tags={"data_subclassification": "pii", "team": "yard"})
    assert statements(pii("a", None), table_state(TABLE, column)) == [
        "ALTER TABLE `yard`.`core`.`bins` ALTER COLUMN `a` UNSET TAGS ('data_subclassification')"
    ]


def test_constraint_names_are_distinct_and_stable():
    names = [
        constraint_name("fk", "y.s.a_b", ["c"]),
        constraint_name("fk", "y.s.a", ["b_c"]),
        constraint_name("fk", "y.s.trips", ["from_depot"]),
        constraint_name("fk", "y.s.trips", ["to_depot"]),
    ]
    assert len(set(names)) == 4
    assert constraint_name("fk", "y.s.a_b", ["C"]) == names[0]


@pytest.mark.parametrize(
    "proposal",
    [
        comment(None, "new"),
        comment("a", ""),
        tag("a", {"team": None, "tier": "gold"}),
        pii("id", "phi"),
        primary_key("id", "a"),
        foreign_key("a", "yard.core.depots"),
    ],
)
@pytest.mark.parametrize("type_", ["MANAGED", "FOREIGN"])
def test_the_inverses_bring_back_the_state(proposal, type_):
    column = ColumnState("a", "string", comment="old", tags={"team": "yard", "tier": "tin"})
    start = table_state(TABLE, "id", column, comment="was", type=type_)
    parent = table_state("yard.core.depots", "id", primary_key=Key("pk", ["id"]))
    known = {TABLE: start, parent.name: parent}
    writes = writes_for(proposal, lambda target: known[target.name])
    planned, state, simulated = statements_for(start, writes), start.copy(), start.copy()
    for statement in planned:
        assert all(finds(write, state, write.before) for write in statement.writes)
        carry_out(parse_statement(statement.request), state)
        assert all(finds(write, state, write.after) for write in statement.writes)
    put(simulated, writes)
    assert start != state == simulated
    for sql in (sql for statement in reversed(planned) for sql in statement.inverse):
        carry_out(parse_statement(sql), state)
    assert state == start
