from lakevet.core.plan.plan import Plan
from support.build import add, comment, edit
from support.stage import on_screen


@on_screen
async def test_changes_come_by_table_and_their_sql_is_a_key_away(stage, bench):
    shown = await stage.press("/id:1,3,10<enter>aaap")
    assert "ALTER" not in shown and "2 to add, 1 to change" in shown
    assert shown.index("Painted on the lid → Painted on the side") < shown.index(
        "Number of one bin"
    )
    assert "taken back by" in await stage.press("]]t")
    assert "SQL · yard.core.depots" in stage.text
    assert "yard.core.depots: 1 change" in await stage.press("t")


@on_screen
async def test_every_caution_can_be_read(stage, bench, monkeypatch):
    monkeypatch.setattr(Plan, "callouts", lambda _: [f"Caution {n}." for n in range(20)])
    shown = await stage.press("ap")
    assert all(f"Caution {n}." in shown for n in range(20))


@on_screen
async def test_history_names_the_column_on_a_narrow_screen(stage, bench):
    add(bench.review, comment("last_emptied", "When", f"yard.core.{'long_' * 12}bins"), name="b")
    edit(bench.review, "column:last_emptied", "The day")
    await stage.pilot.resize_terminal(80, 24)
    assert "_bins.last_emptied comment" in await stage.press("H")
