import duckdb
import pytest

from lakevet.core.targets.read import read_tables
from lakevet.core.warehouse.base import Refused
from lakevet.core.warehouse.describe import describe_table
from lakevet.core.warehouse.local import LocalWarehouse
from lakevet.core.warehouse.restrictions import Restriction, read_restrictions
from support.posing import pose_as

DEPOTS, BINS, SITES = "yard.ops.depots", "yard.ops.bins", "yard.ops.sites"


def test_a_description_follows_writes(remote):
    remote.execute(f"COMMENT ON COLUMN {BINS}.label IS 'It\\'s painted'")
    remote.execute(f"ALTER TABLE {BINS} ALTER COLUMN BinID SET NOT NULL")
    remote.execute(f"ALTER TABLE {BINS} OWNER TO `dockers`")
    found = describe_table(remote, BINS)
    assert (found.type, found.owner, found.comment) == ("MANAGED", "dockers", "Storage bins")
    assert [(c.name, c.type["name"], c.nullable, c.comment) for c in found.columns] == [
        ("BinID", "bigint", False, None),
        ("depot_id", "int", True, None),
        ("label", "string", True, "It's painted"),
    ]
    with pytest.raises(Refused, match="TABLE_OR_VIEW_NOT_FOUND"):
        describe_table(remote, "yard.ops.gone")


def test_types_nest_and_a_view_is_in_databricks_dialect(make_file):
    sql = """CREATE SCHEMA s; CREATE TABLE s.t ("a b" STRUCT(f DECIMAL(5, 1))[]);
        CREATE VIEW s.v AS SELECT "a b" AS c FROM main_db.s.t"""
    with LocalWarehouse(make_file("main", sql)) as warehouse:
        view = describe_table(warehouse, "main.s.v")
    assert (view.type, view.view_catalog_and_namespace) == ("VIEW", "main.s")
    assert view.view_text == "SELECT `a b` AS c FROM s.t"
    assert view.columns[0].type["element_type"]["fields"] == [
        {"name": "f", "type": {"name": "decimal", "precision": 5, "scale": 1}, "nullable": True}
    ]


def test_filters_and_masks_are_recorded(yard):
    yard.execute(f"ALTER TABLE {BINS} SET ROW FILTER yard.ops.mine ON (depot_id)")
    yard.execute(f"ALTER TABLE {DEPOTS} ALTER COLUMN region SET MASK stars USING COLUMNS (id)")
    assert read_restrictions(yard, [BINS, DEPOTS]) == {
        BINS: Restriction(filtered=True),
        DEPOTS: Restriction(masked=frozenset({"region"})),
    }
    yard.execute(f"ALTER TABLE {BINS} DROP ROW FILTER")
    yard.execute(f"ALTER TABLE {DEPOTS} ALTER COLUMN region DROP MASK")
    assert set(read_restrictions(yard, [BINS, DEPOTS]).values()) == {Restriction()}


def test_a_side_schema_that_lacks_a_table_is_read_as_it_is(yard, yard_file):
    yard.execute(f"ALTER TABLE {BINS} SET TAGS ('team' = 'dock')")
    yard.close()
    with duckdb.connect(yard_file) as database:
        database.execute("DROP TABLE _lakevet.restrictions")
    before = yard_file.read_bytes()
    assert read_restrictions(yard, [BINS]) == {BINS: Restriction()}
    assert [state.tags for state in read_tables(yard, [BINS])] == [{"team": "dock"}]
    yard.close()
    assert yard_file.read_bytes() == before
    yard.execute(f"ALTER TABLE {BINS} SET ROW FILTER f ON ()")
    assert read_restrictions(yard, [BINS])[BINS].filtered


def test_a_materialized_view_with_a_primary_key_is_a_parent(yard):
    pose_as(yard, SITES, "MATERIALIZED_VIEW")
    yard.execute(
        f"ALTER TABLE {BINS} ADD CONSTRAINT fk FOREIGN KEY (depot_id, label) REFERENCES {SITES}"
    )
    [bins] = read_tables(yard, [BINS])
    assert [key.ref_table for key in bins.foreign_keys] == [SITES]
    assert describe_table(yard, SITES).type == "MATERIALIZED_VIEW"
