import pytest

from lakevet.core.workbench import Workbench
from support import build
from support.assets import LOADS, document, suggestion
from support.stage import on_screen


@pytest.fixture
def bench(review, local, cli):
    build.add(review, suggestion("genie", document("genie", f"SELECT 1 AS n\nFROM {LOADS}")))
    cli("check", "--local", local)
    with Workbench() as bench:
        yield bench


@on_screen
async def test_a_space_is_read_and_edited_as_its_document(stage, bench):
    shown = await stage.press("<escape>")
    assert "sql: |-" in shown and "1 query ran" in shown
    assert "POST /api/2.0/genie/spaces" in shown and "serialized_space" not in shown
    await stage.press("e")
    await stage.paste("\nmetric_views: []\nquestions: [no]")
    await stage.press("<enter>")
    row = build.row(bench.review, "id:1")
    assert (row.status.label, row.value["questions"]) == ("accepted", ["no"])
    assert row.value["examples"] == row.suggested["examples"]
