"""Catalogs, schemas, volumes, nested fields and Hive tables, in the review and the browser."""

import pytest

from lakevet.core.estate import browse
from lakevet.core.model.suggestion import Suggestion
from lakevet.core.model.target import Target
from lakevet.core.review.refresh import refresh
from lakevet.core.targets.read import FIELDS, TAGS
from lakevet.core.workbench import Workbench
from support.build import add, local_catalog, rows
from support.loopback import Loopback, Refuse
from support.stage import on_screen

BINS = "yard.core.bins"
YARD, CORE = Target("yard", object="catalog"), Target("yard.core", object="schema")
VOLUME, LAT = Target(BINS, object="volume"), Target(BINS, "spot", ("Lat",))
OLD = Target("hive_metastore.core.old", "id")
TABLE = "CREATE TABLE bins (id INT, spot STRUCT(Lat DOUBLE), stops STRUCT(town TEXT)[], ids INT[])"


@pytest.fixture
def server(tmp_path, monkeypatch):
    yard = local_catalog(tmp_path / "yard.duckdb", TABLE)
    hive = local_catalog(tmp_path / "hive_metastore.duckdb", "CREATE TABLE old (id INT)")
    with Loopback(yard, hive) as server:
        server.export(monkeypatch)
        server.warehouse.execute(f"CREATE VOLUME {BINS}")
        server.warehouse.execute(f"COMMENT ON VOLUME {BINS} IS 'Photographs'")
        server.warehouse.execute("ALTER SCHEMA yard.core SET TAGS ('team' = 'quay')")
        yield server


@pytest.fixture
def bench(server):
    """Rows 1 to 5. The volume has the table's name."""
    with Workbench(create=True) as bench:
        targets = (YARD, LAT, CORE, VOLUME, OLD)
        add(bench.review, *(Suggestion("comment", each, "Suggested here.") for each in targets))
        refresh(bench.review, bench.warehouse())
        yield bench


def ids(bench, query):
    return sorted(each.id for each in rows(bench.review, query))


def live(bench, target):
    return browse.read(bench.warehouse(), target.whole, [TAGS, FIELDS]).find(target)


@on_screen
async def test_each_is_written_by_hand_applied_and_rolled_back(stage, bench):
    await stage.press("BeThe yard<enter>")
    assert "team = quay" in await stage.press("/yard.core<enter>T3tier<tab>gold<enter>")
    assert "Photographs" in await stage.press("/bins<down><enter>")
    assert "COMMENT ON VOLUME" in await stage.press("e of bins")
    assert "`spot`.`Lat` COMMENT 'North'" in await stage.press("<enter>/spot<enter>jeNorth")
    await stage.press("<enter>/stops<enter>jzjeWhere<enter>/old<enter>jeIts number<enter><escape>p")
    await stage.press("y")
    await stage.until("Run 1 finished: 6 applied")
    written = (YARD, VOLUME, LAT, Target(BINS, "stops", ("element", "town")), OLD)
    texts = ["The yard", "Photographs of bins", "North", "Where", "Its number"]
    assert [live(bench, each).comment for each in written] == texts
    assert live(bench, CORE).tags == {"team": "quay", "tier": "gold"}
    await stage.press("<escape>HR<enter>y")
    await stage.until("Run 2 finished: 6 restored")
    assert [live(bench, each).comment for each in written] == [None, "Photographs", *[None] * 3]
    assert live(bench, CORE).tags == {"team": "quay"}
    assert "of 11 rows" in await stage.press("<escape><escape>"), "with those that were superseded"


@on_screen
async def test_the_browser_opens_at_the_rows_target_and_leads_back(stage, bench):
    assert "yard.core.bins.spot.Lat" in await stage.press("/id:2<enter>B")
    assert "A nested field takes no tag" in await stage.press("T")
    assert "yard.core.bins.spot.Lat" in await stage.press("L")
    assert "1 of 1 row" in await stage.press("l")
    assert "1 of 3 rows" in await stage.press("/id:3<enter>Bl")
    assert "filter: object:volume name:yard.core.bins" in await stage.press("/id:4<enter>Bl")
    assert "hive_metastore has no tags" in await stage.press("/id:5<enter>BT3a<enter>")
    assert "only tables and their columns" in await stage.press("<escape>ge")


@on_screen
async def test_a_table_opens_even_if_its_fields_cannot_be_read(stage, bench, server):
    server.inject(Refuse("[INSUFFICIENT_PERMISSIONS] No."), "AS JSON", times=None)
    assert "Its fields could not be read" in await stage.press("/id:2<enter>B")
    assert "Accepted a comment" in await stage.press("eWhere it stands<enter>")


@pytest.mark.parametrize(
    ("line", "decided"), [(0, [1]), (1, [1]), (2, [2, 3, 4]), (3, [3]), (4, [2]), (5, [4])]
)
@on_screen
async def test_a_line_of_the_tree_decides_the_rows_that_it_counts(stage, bench, line, decided):
    await stage.press("t")
    assert all(each in stage.text for each in ("(the catalog)", "(the schema)", "volume bins"))
    await stage.press(f"g{'j' * line}ry")
    assert ids(bench, "status:rejected") == decided


@on_screen
async def test_keys_that_need_a_table_say_so_and_the_rest_work(stage, bench):
    assert "A schema has no rows to preview" in await stage.press("/id:3<enter>P")
    assert "suggest for yard.core.*" in await stage.press("S")
    assert "1 table: 0 described" in await stage.press("<escape>V")
    assert "A volume has no rows to preview" in await stage.press("<escape>/id:4<enter>P")
    assert "A volume holds no tables" in await stage.press("S")
    assert "this volume" in await stage.press("aH/")
    shown = await stage.press("<down><enter>")
    assert "log of object:volume name:yard.core.bins" in shown and "accept" in shown
    assert "hive_metastore.core.old · 0 rows" in await stage.press("<escape>/id:5<enter>P")
    assert "1 table: 0 described" in await stage.press("<escape>V")
