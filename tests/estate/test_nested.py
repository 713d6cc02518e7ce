"""The jump and the search reach inside structs, arrays and maps."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lakevet.core.estate.jump import read_names
from lakevet.core.model.target import Target
from lakevet.core.sql.text import identifier
from lakevet.core.warehouse.type_text import field_paths
from support.build import local_catalog
from support.loopback import Loopback

CRATES = """CREATE TABLE crates (
    Spot STRUCT(Lat DECIMAL(9, 6), "who, a.b" TEXT), parts STRUCT(kg INT, notes TEXT[])[],
    seals MAP(TEXT, STRUCT(signer TEXT)), sizes INT[], extra VARIANT);
INSERT INTO crates VALUES
    ((1, 'O''Neil'), [(1, ['ask o''neil']), (2, NULL)], MAP {'x': ROW('O''NEIL')}, [1], 'O''Neil'),
    (NULL, [], MAP {'for O''Neil': ROW('Bo')}, NULL, NULL);
CREATE SCHEMA vacant"""


@pytest.mark.parametrize("catalog", ["dock", "hive_metastore"])
def test_the_jump_finds_fields_in_as_many_queries_for_more_tables(tmp_path, monkeypatch, catalog):
    queries = []
    for count in (0, 20):
        (folder := tmp_path / str(count)).mkdir()
        more = [f"CREATE TABLE t{n} (s STRUCT(a INT))" for n in range(count)]
        path = local_catalog(folder / f"{catalog}.duckdb", CRATES, *more)
        with Loopback(path) as server:
            server.export(monkeypatch)
            with server.connect() as warehouse:
                index = read_names(warehouse)
            queries.append(len(server.statements))
    crates = f"{catalog}.core.crates"
    assert (index.gaps, queries[0]) == ([], queries[1])
    assert index.rank("signer")[0] == Target(crates, "seals", ("value", "signer"))
    assert index.rank("vacant")[0] == Target(f"{catalog}.vacant", object="schema")
    assert {each.path for each in index.places if each.name == crates and each.column} == {
        *((name,) for name in ("Spot", "parts", "seals", "sizes", "extra")),
        ("Spot", "Lat"),
        ("Spot", "who, a.b"),
        ("parts", "element", "kg"),
        ("parts", "element", "notes"),
        ("seals", "value", "signer"),
    }


@given(st.text("a :,<>`'(", min_size=1), st.text("a :,<>`'(", min_size=1))
def test_quoted_names_come_back_from_a_type(outer, inner):
    key = f"STRUCT<{identifier(inner)}: DECIMAL(9,2) NOT NULL COMMENT 'a, \\'b>'>"
    type_ = f"STRUCT<{identifier(outer)}: MAP<{key}, STRUCT<>>, last: INT>"
    assert list(field_paths(type_)) == [(outer,), (outer, "key", inner), ("last",)]


def test_the_search_finds_text_inside_a_column_and_not_its_field_names(cli, tmp_path):
    local = ("--local", local_catalog(tmp_path / "dock.duckdb", CRATES), "--json")
    ran = cli("search", "dock.*.*", "o'neil", *local)
    assert ran.status == 0, ran.err
    hits = {hit["column"]: (hit["rows"], hit["exact"]) for hit in ran.json}
    assert hits == {"Spot": (1, 1), "parts": (1, 0), "seals": (2, 1), "extra": (1, 1)}
    assert cli("search", "dock.*.*", "signer", *local).json == []
