import pytest

from lakevet.core.review import log
from lakevet.core.workbench import Workbench
from support.build import accept, add, comment, rows
from support.stage import on_screen


@pytest.fixture
def bench(tmp_path):
    (tmp_path / "lakevet.yaml").write_text("policy: [{query: all}]")
    with Workbench(create=True) as bench:
        add(bench.review, *(comment(name, f"The bin's {name}.") for name in ("a", "b", "c")))
        accept(bench.review)
        yield bench


@on_screen
async def test_a_key_approves_the_row_or_the_marks(stage, bench, monkeypatch):
    def awaiting():
        return [row.id for row in rows(bench.review, "is:awaiting")]

    if "wants another approval" in stage.text and "suggestions" not in stage.text:  # the inbox
        await stage.press("<enter>")
    assert "awaiting" in stage.line
    assert "counts already" in await stage.press("Y")
    monkeypatch.setattr(log, "_uid", lambda: 61002)
    assert "Approved 1 row" in await stage.press("Y")
    assert awaiting() == [2, 3]
    assert "Approved 2 rows" in await stage.press("  Y")
    assert awaiting() == []
    await stage.press("u")
    assert awaiting() == [2, 3]
