"""A minute in the demo: with no key pressed, the data catches comments that read well."""

import re

import pytest

from lakevet.core.model.flags import Status
from lakevet.sample_data.demo import open_demo
from support.build import row, rows
from support.stage import on_screen


@pytest.fixture
def bench(tmp_path):
    with open_demo(tmp_path) as bench:
        bench.settings.check_ahead = True
        yield bench


@on_screen
async def test_a_plausible_comment_is_caught_and_mended(stage, bench):
    await stage.wait_until(
        lambda: not rows(bench.review, "table:patients,lab_results is:unchecked")
    )
    caught = rows(bench.review, "table:patients,lab_results kind:comment is:contradicted")
    assert [each.target.column for each in caught] == ["sex", "primary_provider_id", "encounter_id"]
    assert "10 of 240" in await stage.press("/is:contradicted kind:comment<enter>j")
    await stage.press("f")
    mended = row(bench.review, "column:primary_provider_id kind:comment")
    assert mended.value.endswith("refers to providers.") and mended.status is Status.ACCEPTED


@on_screen
async def test_the_path_in_the_readme_ends_in_a_clean_apply(stage, bench):
    await stage.press("/primary_provider_id kind:comment<enter>")
    await stage.until("contradicted")
    assert "Not checked against" not in await stage.press("f<escape>AC")
    assert re.search(r"4 \[x\] +1 not-null", await stage.press("4"))
    await stage.press("yp")
    await stage.until("✓ Preflight")
    await stage.press("y")
    said = re.search("Run 1 finished.*", await stage.until("Run 1 finished"))[0].strip()
    assert re.fullmatch(r"Run 1 finished: \d+ applied; \d+ statements sent\.", said), said
    assert rows(bench.review, "status:accepted,failed,stale") == []
    assert row(bench.review, "column:primary_provider_id kind:comment").status is Status.APPLIED
