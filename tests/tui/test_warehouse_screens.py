import pytest

from lakevet.core.estate import browse
from lakevet.core.workbench import Workbench
from support.build import TABLE, add, comment, flags, local_catalog, row, rows
from support.loopback import Loopback
from support.model_server import ModelServer
from support.stage import on_screen


def live(bench):
    state = browse.table(bench.warehouse(), TABLE)
    bench.disconnect()
    return state


@on_screen
async def test_plan_apply_and_roll_back(stage, bench):
    assert "Overwrites a value in the catalog: 1 row" in await stage.press("/id:3<enter>ap")
    await stage.until("✓ Preflight")
    await stage.press("y")
    assert "✓ applied" in await stage.until("Run 1 finished: 1 applied")
    assert live(bench).columns["label"].comment == "Painted on the side"
    assert "● bins.label" in await stage.press("<escape>")
    assert "COMMENT 'Painted on the lid'" in await stage.press("HR<enter>t")
    await stage.press("y")
    await stage.until("Run 2 finished: 1 restored")
    assert live(bench).columns["label"].comment == "Painted on the lid"


@on_screen
async def test_the_plan_says_why_a_key_waits_and_declining_writes_nothing(stage, bench):
    assert "has no primary key on (id)" in await stage.press("/kind:fk<enter>ap")
    await stage.press("n")
    assert live(bench).foreign_keys == []


@on_screen
async def test_a_key_with_orphans_can_become_a_tag(stage, bench):
    assert "! orphans" in await stage.press("/kind:fk<enter>C")
    assert "orphans" in flags(bench.review, "kind:fk")
    await stage.press("T")
    assert row(bench.review, "status:accepted").value == {"fk_references": "yard.core.depots.id"}


@on_screen
async def test_a_preview_masks_suggested_columns_until_revealed(stage, bench):
    assert "north" in await stage.press("P")
    assert "ana@example.org" not in stage.text
    assert "ana@example.org" in await stage.press("v")
    assert "north" not in await stage.press("/id = 2<enter>")


@on_screen
async def test_writing_by_hand_in_the_catalog(stage, bench):
    await stage.press("B/depcode<enter>eOn the map<enter>T3tier<tab>gold<enter>")
    await stage.press("/bins.id<enter>+2depots<enter><tab><tab>code<enter>")
    written = rows(bench.review, 'source:"by hand" status:accepted')
    assert [each.value for each in written] == [
        {"columns": ["id"], "ref_table": "yard.core.depots", "ref_columns": ["code"]},
        "On the map",
        {"tier": "gold"},
    ]
    assert "ON `bins`.`id` = `depots`.`code`" in await stage.press(">depots<enter>")


@on_screen
async def test_coverage_leads_to_its_worst_gap(stage, bench):
    assert "10→30%" in await stage.press("/id:1,2<enter>AyV")
    assert "no primary key" in await stage.press("tz")


@on_screen
async def test_suggesting_for_the_trees_selection(stage, bench):
    assert "Scanned 2 tables" in await stage.press("tgS1")
    assert "evidence" in await stage.press("/id:5<enter>")


@on_screen
async def test_a_rewrite_is_an_edit_to_confirm(stage, bench, monkeypatch):
    assert "LAKEVET_MODEL" in await stage.press("/id:1<enter>wshorter<enter>")
    with ModelServer() as server:
        server.export(monkeypatch)
        assert "editing the comment" in await stage.press("wshorter<enter>")
    assert "shorter" in server.sent
    assert rows(bench.review, "is:edited") == []
    await stage.press("<enter>")
    assert row(bench.review, "is:edited").id == 1


@on_screen
async def test_exporting_the_filter(stage, bench, tmp_path):
    assert "Wrote" in await stage.press("/depots kind:comment<enter>X3<enter>")
    assert "On the gate" in (tmp_path / "review.tsv").read_text(encoding="utf-8-sig")
    assert "replace it?" not in await stage.press("X3<enter>")
    (tmp_path / "review.tsv").write_text("Mine")
    assert "replace it?" in await stage.press("X3<enter>")
    await stage.press("n")
    assert (tmp_path / "review.tsv").read_text() == "Mine"
    await stage.press("X3<enter>y")
    assert "On the gate" in (tmp_path / "review.tsv").read_text(encoding="utf-8-sig")


class TestOnAWorkspace:
    @pytest.fixture
    def bench(self, tmp_path, monkeypatch):
        with Loopback(
            local_catalog(tmp_path / "yard.duckdb", "CREATE TABLE bins (id INT)")
        ) as server:
            server.export(monkeypatch)
            with Workbench(create=True) as bench:
                add(bench.review, comment("id", "Number of one bin"))
                bench.server = server
                yield bench

    @staticmethod
    @on_screen
    async def test_the_chip_needs_no_statement_and_refresh_reads(stage, bench):
        assert "unread" in await stage.until("● running")
        assert bench.server.statements == []
        assert "INT · nullable" in await stage.press("L")
        assert "warehouses of 127.0.0.1" in await stage.press("W")

    @staticmethod
    @on_screen
    async def test_a_preview_shows_the_warehouse_starting_and_closes_when_stopped(stage, bench):
        bench.server.state, bench.server.looks_until_started = "STOPPED", 10_000
        await stage.send("P")
        await stage.wait_until(lambda: "Starting the warehouse" in stage.text)
        assert "Stopped." in await stage.press("<escape>")
        assert "bins.id" in stage.line


class TestWithNoWarehouse:
    @pytest.fixture
    def bench(self):
        with Workbench(create=True) as bench:
            add(bench.review, comment("id", "Number of one bin"))
            yield bench

    @staticmethod
    @on_screen
    async def test_the_plan_can_be_read_and_refuses_as_the_command_does(stage, bench):
        shown = await stage.press("ap")
        assert "Number of one bin" in shown and "✗ This needs a warehouse" in shown
        assert (await stage.press("y")).count("This needs a warehouse") == 2


@on_screen
async def test_coverage_counts_what_a_row_filter_left_in_doubt(stage, bench):
    warehouse = bench.warehouse()
    warehouse.execute(f"ALTER TABLE {TABLE} SET ROW FILTER yard.core.mine ON (id)")
    await stage.press("S1")
    assert "3 inconclusive" in await stage.press("V")
