import duckdb
import pytest

from lakevet.core.model.live import Absent
from lakevet.core.model.target import Target
from lakevet.core.targets.read import FIELDS, USUAL_PARTS, read_objects
from lakevet.core.warehouse.base import Refused
from lakevet.core.warehouse.find import find_tables, list_catalogs, list_schemas, list_volumes
from lakevet.core.warehouse.local import LocalWarehouse

CONTAINERS = {"catalog": "yard", "schema": "yard.ops", "volume": "yard.ops.bins"}
CRATES = """CREATE SCHEMA s; CREATE TABLE s.crates (
    Spot STRUCT(Lat DOUBLE, "a.b" INT), parts STRUCT(kg INT)[], seals MAP(TEXT, STRUCT(ok BOOL)))"""


def state(warehouse, name, object_="table"):
    [live] = read_objects(warehouse, {Target(name, object=object_): (*USUAL_PARTS, FIELDS)})
    return live


def refusal(warehouse, sql):
    with pytest.raises(Refused) as caught:
        warehouse.execute(sql)
    return caught.value.error_class


def test_containers_keep_comments_and_tags_in_the_file_under_any_name(yard, yard_file):
    yard.execute("CREATE VOLUME yard.ops.bins")
    for object_, name in CONTAINERS.items():
        yard.execute(f"COMMENT ON {object_} {name} IS 'A {object_}'")
        yard.execute(f"ALTER {object_} {name} SET TAGS ('is' = '{object_}', 'old')")
        yard.execute(f"UNSET TAG ON {object_} {name} old")
    table = state(yard, "yard.ops.bins")
    assert (table.comment, table.tags) == ("Storage bins", {})
    yard.close()
    with LocalWarehouse(yard_file.rename(yard_file.with_stem("dock"))) as dock:
        for object_, name in CONTAINERS.items():
            live = state(dock, name.replace("yard", "dock"), object_)
            assert (live.comment, live.tags) == (f"A {object_}", {"is": object_})
        assert list_volumes(dock, "dock.OPS") == ["dock.ops.bins"]
        assert list_schemas(dock, "dock") == ["ops"]


def test_what_is_dropped_leaves_nothing_to_its_successor(yard):
    for sql in ("CREATE SCHEMA yard.x", "CREATE VOLUME yard.x.v COMMENT 'Scans'"):
        yard.execute(sql)
    yard.execute("ALTER VOLUME yard.x.v SET TAGS ('a')")
    yard.execute("ALTER SCHEMA yard.x SET TAGS ('a')")
    assert refusal(yard, "CREATE VOLUME yard.x.v") == "VOLUME_ALREADY_EXISTS"
    assert refusal(yard, "DROP SCHEMA yard.x") == "SCHEMA_NOT_EMPTY"
    yard.execute("DROP VOLUME yard.x.v")
    assert refusal(yard, "COMMENT ON VOLUME yard.x.v IS 'x'") == "VOLUME_NOT_FOUND"
    yard.execute("CREATE VOLUME yard.x.v")
    assert state(yard, "yard.x.v", "volume").tags == {}
    yard.execute("DROP SCHEMA yard.x CASCADE")
    assert refusal(yard, "CREATE VOLUME yard.x.v") == "SCHEMA_NOT_FOUND"
    yard.execute("CREATE SCHEMA yard.x")
    assert state(yard, "yard.x", "schema").tags == {}
    assert isinstance(state(yard, "yard.x.v", "volume"), Absent)


def test_nested_comments_are_described_and_go_with_their_table(make_file):
    path, alter = make_file("dock", CRATES), "ALTER TABLE dock.s.crates ALTER COLUMN "
    with LocalWarehouse(path) as dock:
        dock.execute(alter + "spot.LAT COMMENT 'n', spot.`a.b` COMMENT 'dot'")
        dock.execute(alter + "parts.element.kg COMMENT 'kg', seals.value.ok COMMENT 'ok'")
        fields = state(dock, "dock.s.crates").fields.values()
        comments = {each.name: each.comment for each in fields if each.comment}
        assert comments == {"Lat": "n", "a.b": "dot", "kg": "kg", "ok": "ok"}
        assert refusal(dock, alter + "parts.kg COMMENT 'x'") == "FIELD_NOT_FOUND"
        assert "MAP_ARRAY" in refusal(dock, alter + "parts.element COMMENT 'x'")
        assert "SAME_COLUMN" in refusal(dock, alter + "spot COMMENT 'x', spot.lat COMMENT 'y'")
    with duckdb.connect(path) as database:
        database.execute("DROP SCHEMA s CASCADE;" + CRATES)
    with LocalWarehouse(path) as dock:
        assert not any(each.comment for each in state(dock, "dock.s.crates").fields.values())


def test_hive_is_outside_information_schema_and_is_listed_by_show(yard_file, make_file):
    with LocalWarehouse(yard_file, make_file("hive_metastore")) as both:
        assert list_catalogs(both) == ["hive_metastore", "yard"]
        assert list_schemas(both, "hive_metastore") == ["ops"]
        assert find_tables(both, "*.*.b*s") == ["yard.ops.bins"]
        assert find_tables(both, "hive_metastore.o*.b*s") == ["hive_metastore.ops.bins"]
        assert state(both, "hive_metastore.ops.bins").comment == "Storage bins"
        assert isinstance(state(both, "hive_metastore.ops.gone"), Absent)
        for change in ("SET TAGS ('a')", "ADD PRIMARY KEY (label)"):
            sql = f"ALTER TABLE hive_metastore.ops.bins {change}"
            assert refusal(both, sql) == "UC_COMMAND_NOT_SUPPORTED"
        assert "NOT_FOUND" in refusal(both, "FROM hive_metastore.information_schema.tables")
    with LocalWarehouse(yard_file) as alone:
        assert find_tables(alone, "hive_metastore.*.*") == []
