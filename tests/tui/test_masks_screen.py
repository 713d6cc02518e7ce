from support.build import TABLE, row
from support.stage import on_screen


@on_screen
async def test_coverage_lists_what_is_unmasked_and_suggests_its_mask(stage, bench):
    warehouse = bench.warehouse()
    warehouse.execute(f"ALTER TABLE {TABLE} ALTER COLUMN email SET TAGS ('pii' = 'true')")
    shown = await stage.press("Vooo")
    assert "Sensitive and unmasked: 1 column" in shown and "sensitive and unmasked in all" in shown
    assert "starter script" in await stage.press("S")
    warehouse.execute("CREATE FUNCTION yard.core.stars(v STRING) RETURNS STRING RETURN '*'")
    bench.settings.masks = {"string": "yard.core.stars"}
    assert "1 suggestion added" in await stage.press("S")
    assert row(bench.review, "kind:mask").target.column == "email"
