import duckdb
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from lakevet.core.kinds.statements import requests_for
from lakevet.core.model.live import Key
from lakevet.core.sql.text import literal
from lakevet.core.targets.keys import referencing_keys
from lakevet.core.targets.read import read_tables
from lakevet.core.warehouse.base import Refused
from lakevet.core.warehouse.local import LocalWarehouse
from support.build import tag
from support.posing import pose_as

DEPOTS, BINS, BUSY = "yard.ops.depots", "yard.ops.bins", "yard.ops.busy"
KEYS = [
    f"ALTER TABLE {DEPOTS} ALTER COLUMN id SET NOT NULL",
    f"ALTER TABLE {DEPOTS} ADD CONSTRAINT PK_Depots PRIMARY KEY (id)",
    f"ALTER TABLE {BINS} ADD CONSTRAINT fk FOREIGN KEY (depot_id) REFERENCES {DEPOTS}",
]


def state(warehouse, name):
    [live] = read_tables(warehouse, [name])
    return live


def run(warehouse, statements):
    for sql in statements:
        warehouse.execute(sql)


@settings(
    derandomize=True,
    max_examples=25,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(st.text() | st.text("'\"\\\0\r\n$?:;{}"))
def test_any_comment_reads_back(yard, text):
    yard.execute(f"COMMENT ON TABLE {DEPOTS} IS {literal(text)}")
    clauses = f"`a.b` COMMENT {literal(text)}, REGION COMMENT {literal(text + '!')}"
    yard.execute(f"ALTER TABLE {DEPOTS} ALTER COLUMN {clauses}")
    yard.close()
    live = state(yard, DEPOTS)
    assert (live.comment or "", live.column("a.b").comment or "") == (text, text)
    assert live.column("region").comment == text + "!"


def test_comments_and_not_null_are_duckdbs_own(yard, yard_file):
    yard.execute(f"COMMENT ON COLUMN {BUSY}.region IS 'Where'")
    yard.execute(f"COMMENT ON TABLE {BUSY} IS 'In use'")
    yard.execute(f"COMMENT ON TABLE {BINS} IS ''")
    run(yard, KEYS)
    assert state(yard, BUSY).column("region").comment == "Where"
    yard.close()
    with duckdb.connect(yard_file) as database:
        commented = "SELECT comment FROM duckdb_{}() WHERE comment IS NOT NULL AND NOT internal"
        assert database.sql(commented.format("columns")).fetchall() == [("Where",)]
        assert database.sql(commented.format("views")).fetchall() == [("In use",)]
        assert database.sql(commented.format("tables")).fetchall() == []
        with pytest.raises(duckdb.ConstraintException):
            database.execute("INSERT INTO ops.depots (id) VALUES (NULL)")


@pytest.mark.parametrize("kind", ["MANAGED", "VIEW", "STREAMING_TABLE", "FOREIGN"])
def test_each_kind_takes_its_own_tag_statements(yard, kind):
    pose_as(yard, BINS, kind)
    for wanted in ({"team": "yard", "class.us_ssn": ""}, {"team": "dock"}, {"team": None}):
        for column in (None, "binid"):
            run(yard, requests_for(tag(column, wanted, BINS), lambda _: state(yard, BINS)))
    live = state(yard, BINS)
    assert (live.type, live.tags) == (kind, {"class.us_ssn": ""})
    assert live.column("binid").tags == {"class.us_ssn": ""}


def test_keys_are_added_read_and_dropped(yard):
    run(yard, KEYS)
    foreign = Key("fk", ["depot_id"], DEPOTS, ["id"])
    assert state(yard, DEPOTS).primary_key == Key("pk_depots", ["id"])
    assert state(yard, BINS).foreign_keys == [foreign]
    assert referencing_keys(yard, DEPOTS) == [(BINS, foreign)]
    yard.execute(f"ALTER TABLE {BINS} DROP CONSTRAINT fk")
    yard.execute(f"ALTER TABLE {BINS} DROP CONSTRAINT IF EXISTS fk")
    yard.execute(f"ALTER TABLE {DEPOTS} DROP CONSTRAINT pk_depots")
    yard.execute(f"ALTER TABLE {DEPOTS} ALTER COLUMN id DROP NOT NULL")
    live = state(yard, DEPOTS)
    assert (live.primary_key, live.column("id").nullable) == (None, True)


def test_a_composite_key_pairs_by_position_in_the_parent(yard):
    yard.execute("CREATE TABLE yard.ops.doors (p STRING, q INT)")
    yard.execute(
        "ALTER TABLE yard.ops.doors ADD CONSTRAINT fk FOREIGN KEY (p, q) "
        "REFERENCES yard.ops.sites (b, a)"
    )
    keys = dict(referencing_keys(yard, "yard.ops.sites"))
    assert keys["yard.ops.doors"] == Key("fk", ["p", "q"], "yard.ops.sites", ["b", "a"])
    assert keys["yard.ops.gates"].ref_columns == ["a", "b"]


def test_not_null_holds_on_a_table_that_duckdb_will_not_alter(yard):
    for action, nullable in (("SET", False), ("DROP", True)):
        yard.execute(f"ALTER TABLE yard.ops.sites ALTER COLUMN note {action} NOT NULL")
        assert state(yard, "yard.ops.sites").column("note").nullable is nullable


def test_refusals_name_their_class_and_change_nothing(yard):
    run(yard, KEYS)
    invalid, bins, depots = (
        "INVALID_PARAMETER_VALUE",
        f"ALTER TABLE {BINS}",
        f"ALTER TABLE {DEPOTS}",
    )
    foreign = f"{bins} ADD CONSTRAINT k FOREIGN KEY"
    refusals = {
        "COMMENT ON TABLE yard.ops.gone IS 'x'": "TABLE_OR_VIEW_NOT_FOUND",
        "COMMENT ON TABLE other.ops.bins IS 'x'": "TABLE_OR_VIEW_NOT_FOUND",
        f"COMMENT ON TABLE {BINS} IS 'open": "PARSE_SYNTAX_ERROR",
        f"{bins} ALTER COLUMN label COMMENT 'x', gone COMMENT 'y'": "UNRESOLVED_COLUMN",
        f"ALTER TABLE {BUSY} ALTER COLUMN id COMMENT 'x'": "EXPECT_TABLE_NOT_VIEW",
        f"ALTER TABLE {BUSY} SET TAGS ('a' = 'b')": "EXPECT_TABLE_NOT_VIEW",
        f"ALTER VIEW {BINS} SET TAGS ('a' = 'b')": "UNSUPPORTED_FEATURE",
        f"{bins} SET TAGS ('ok' = 'b', 'a.b' = 'c')": invalid,
        f"ALTER TABLE {BINS} ALTER label SET TAGS {tuple(f'k{n}' for n in range(51))}": invalid,
        f"{depots} ALTER COLUMN region SET NOT NULL": "DELTA_NEW_NOT_NULL_VIOLATION",
        f"{depots} ALTER COLUMN id DROP NOT NULL": invalid,
        f"{depots} ADD CONSTRAINT again PRIMARY KEY (id)": invalid,
        f"{depots} DROP CONSTRAINT pk_depots": invalid,
        f"{depots} DROP CONSTRAINT PK_Depots": "DELTA_CONSTRAINT_DOES_NOT_EXIST",
        f"{bins} ADD CONSTRAINT k PRIMARY KEY (BinID)": invalid,
        f"{bins} ADD CONSTRAINT pk_depots PRIMARY KEY (BinID)": "DELTA_CONSTRAINT_ALREADY_EXISTS",
        f"{foreign} (BinID) REFERENCES {DEPOTS} (id)": invalid,
        f"{foreign} (label) REFERENCES {DEPOTS} (Region)": invalid,
        f"{foreign} (depot_id) REFERENCES {DEPOTS} (id)": invalid,
    }
    before = list(read_tables(yard, [DEPOTS, BINS, BUSY]))
    for sql, error_class in refusals.items():
        with pytest.raises(Refused) as caught:
            yard.execute(sql)
        assert (sql, caught.value.error_class) == (sql, error_class)
    assert list(read_tables(yard, [DEPOTS, BINS, BUSY])) == before


def test_a_dropped_table_takes_its_tags_and_keys_along(yard):
    run(yard, [*KEYS, f"ALTER TABLE {BINS} SET TAGS ('a')", f"DROP TABLE {BINS}"])
    yard.execute(f"CREATE TABLE {BINS} (depot_id INT)")
    live = state(yard, BINS)
    assert (live.tags, live.foreign_keys, list(live.columns)) == ({}, [], ["depot_id"])


def test_a_key_can_cross_catalogs(make_file):
    with LocalWarehouse(make_file("yard"), make_file("main")) as warehouse:
        run(warehouse, [*KEYS[:2], KEYS[2].replace(BINS, "main.ops.bins")])
        assert [table for table, _ in referencing_keys(warehouse, DEPOTS)] == ["main.ops.bins"]
        own = "SELECT DISTINCT table_catalog FROM main.information_schema.tables"
        assert warehouse.query(own).rows == [("main",)]
