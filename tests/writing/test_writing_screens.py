import pytest

from lakevet.core.apply.policy import see_through, start_apply
from lakevet.core.estate.by_hand import describe_table
from lakevet.core.model.flags import HELD
from lakevet.core.plan.build import build_plan
from lakevet.core.review.refresh import refresh
from lakevet.core.review.select import select_rows
from support.build import add, comment
from support.stage import on_screen

BINS = "yard.core.bins"


@pytest.fixture
def bench(bench):
    add(bench.review, comment("id", "Number of one bin"), comment("email", "Its keeper"))
    refresh(bench.review, bench.warehouse())
    return bench


def standing(bench, status="accepted", kind="comment"):
    rows = select_rows(bench.review)
    return {r.target.column: r.value for r in rows if (r.status.label, r.kind) == (status, kind)}


@on_screen
async def test_the_form_saves_and_moves_to_the_next_blank(stage, bench):
    assert "IS 'Bins of the yard'" in await stage.press("dBins of the yard")
    await stage.press("<enter><tab><enter>Who empties it<enter>")
    wanted = {None: "Bins of the yard", "id": "Number of one bin"}
    assert standing(bench) == wanted | {"email": "Who empties it"}
    assert "suggested: Its keeper" in await stage.press("<ctrl+z>")
    assert standing(bench) == wanted
    assert "leave without saving?" in await stage.press("Half a tho<down><escape>")
    assert "Half a tho" in await stage.press("n")
    assert "Bins of the yard" in await stage.press("<escape>y")


@on_screen
async def test_the_form_replaces_nothing_unseen(stage, bench):
    await stage.press("dMine")
    describe_table(bench, BINS, {None: "Somebody else's"}, HELD)
    assert "It now has: Somebody else's" in await stage.press("<enter>")
    await stage.press("<enter>")
    assert standing(bench) == {None: "Mine"}


@on_screen
async def test_the_buffer_keeps_a_mistake_and_holds_a_leak(stage, bench, monkeypatch):
    edits = [
        lambda text: "## id\nIts number\n## mail\nIts keeper, e.g. ana@example.org.",
        lambda text: text.replace("## mail", "## email"),
    ]
    monkeypatch.setattr(
        "lakevet.tui.estate.describe.in_editor", lambda app, text, _: edits.pop(0)(text)
    )
    assert "Line 3: 'mail' is not a column" in await stage.press("d<ctrl+o>")
    assert "Held back 1: 1 leak" in await stage.press("<ctrl+o>")
    assert standing(bench) == {"id": "Its number"}


@on_screen
async def test_digits_set_a_sensitivity_and_hold_a_lowering(stage, bench):
    await stage.press("j2")
    assert list(standing(bench, kind="pii")["email"].values()) == ["protected", "pii"]
    see_through(bench, start_apply(bench, build_plan(bench.review), 1))
    assert "lowers" in await stage.press("/column:email<enter>g1")
    await stage.press("<escape>")
    assert standing(bench, kind="pii") == {}
    await stage.press("<escape>/kind:comment column:id<enter> 3")
    assert list(standing(bench, kind="pii")["id"].values()) == ["protected", "pci"]


@on_screen
async def test_e_amends_applied_rows_one_or_marked(stage, bench):
    await stage.press("aa")
    see_through(bench, start_apply(bench, build_plan(bench.review), 1))
    await stage.press()
    assert "Amended" in await stage.press("ge, from 1<enter>")
    assert standing(bench) == {"id": "Number of one bin, from 1"}
    await stage.press("u")
    assert len(standing(bench, "applied")) == 2
    assert "overwrites" in await stage.press("g  e<ctrl+u>Not in use<enter>")
    await stage.press("1y")
    assert standing(bench) == {"id": "Not in use", "email": "Not in use"}


@on_screen
async def test_coverage_opens_the_form_on_a_gap(stage, bench):
    assert f"describing {BINS}" in await stage.press("Vd")
    await stage.press("Bins of the yard<enter><escape>")
    assert standing(bench) == {None: "Bins of the yard"}


@on_screen
async def test_the_browser_shows_types_comments_and_work_and_undoes(stage, bench):
    assert "Painted on the lid" in await stage.press("B")
    text = await stage.press("dCounts the bins<enter><escape>")
    [line] = [line for line in text.splitlines() if " id " in line and "to apply" in line]
    assert "int" in line and "Counts the bins" in line
    assert "Counts the bins" in await stage.press("p")
    assert "to apply" not in await stage.press("<escape>u")
