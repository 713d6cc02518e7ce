import pytest

from lakevet.core.review.refresh import refresh
from lakevet.core.workbench import Workbench
from support.build import add, comment, pii, rows
from support.lineage import recorded, yard
from support.stage import on_screen


@pytest.fixture
def bench(tmp_path):
    catalog = yard(
        tmp_path,
        "CREATE TABLE raw (id INT, mail TEXT); CREATE TABLE sent (recipient TEXT)",
        "CREATE VIEW clean AS SELECT mail AS contact FROM raw",
        recorded("clean.contact>sent.recipient"),
        comments={"raw.mail": "Where to write."},
    )
    with Workbench(local=catalog, create=True) as bench:
        raw = "yard.core.raw"
        add(bench.review, pii("mail", "pii", raw), comment("mail", "An address.", raw))
        refresh(bench.review, bench.warehouse())
        yield bench


@on_screen
async def test_a_column_is_followed_and_accepted_with_its_copies(stage, bench):
    assert "knows of no copy" in await stage.press("/kind:pii<enter>*")
    shown = await stage.press("<tj")
    assert "yard.core.sent.recipient was written from yard.core.clean.contact" in shown
    assert "lineage yard.core.sent.recipient" in await stage.press("<enter>")
    assert "lineage yard.core.raw.mail" in await stage.press("<escape>")
    assert "Accepted 3 rows" in await stage.press("l/kind:pii<enter>*")
    accepted = rows(bench.review, "status:accepted")
    assert {row.target.column for row in accepted} == {"mail", "contact", "recipient"}
    await stage.press("u")
    assert rows(bench.review, "status:accepted") == []


@on_screen
async def test_a_held_source_is_not_passed_on(stage, bench):
    assert "held by overwrites" in await stage.press("/kind:comment<enter>*")
    assert rows(bench.review, "status:accepted") == []


@on_screen
async def test_suggesting_disagreeing_and_sorting_by_reads(stage, bench):
    await stage.press("/kind:pii<enter><q")
    assert "2 downstream columns now disagree" in await stage.press("a")
    assert "2 downstream columns now disagree" in await stage.press("/kind:pii column:mail<enter>5")
    await stage.press("<tj")
    assert "2 suggestions added" in await stage.press("kSjjjj<enter>")
    await stage.press("q<escape>oG<enter>g")
    assert "by reads" in stage.text and "contact" in stage.line
