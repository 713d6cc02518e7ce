from pathlib import Path

import pytest

from lakevet.core.workbench import Workbench
from support.build import add, comment, local_catalog, rows
from support.stage import on_screen


@pytest.fixture
def bench(tmp_path):
    path = local_catalog(tmp_path / "yard.duckdb", "CREATE TABLE bins (a INT, b INT, c INT)")
    with Workbench(create=True, local=path) as bench:
        add(bench.review, *(comment(name, f"The bin's {name}.") for name in "ab"))
        yield bench


@on_screen
async def test_keys_assign_ask_and_answer(stage, bench):
    assert "Assigned 1 row to olga" in await stage.press("@olga<enter>")
    shown = await stage.press(";[b]Litres?<enter>")
    assert "? steward asks: [b]Litres?" in shown and "owner: olga" in shown
    assert [row.id for row in rows(bench.review, "is:question owner:olga")] == [1]
    assert "steward asks: [b]Litres?" in await stage.press(";")
    assert "answers 1 question" in await stage.press("Yes<enter>")
    assert "0 of 1 decided" in await stage.press(":owners<enter>")
    assert "filter: owner:olga" in await stage.press("<enter>")


@on_screen
async def test_the_palette_writes_workbooks(stage, bench):
    await stage.press("@olga<enter>:export_by_owner<enter><enter>")
    await stage.until("Wrote 2 rows")
    assert Path("workbooks/olga.xlsx").exists()
    await stage.press(":export_blanks<enter><enter>")
    await stage.until("blanks.xlsx.")
