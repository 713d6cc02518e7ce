"""The data beside a suggestion, and checking ahead of the cursor."""

import asyncio
import threading

import pytest

from lakevet.core.check.testers import TESTERS
from lakevet.core.kinds import KINDS
from lakevet.core.model.claim import Claim, ClaimResult
from lakevet.core.model.flags import Status
from lakevet.core.review.refresh import refresh
from lakevet.core.workbench import Workbench
from lakevet.tui.launch import make_app
from support.build import add, comment, flags, foreign_key, local_catalog, pii, row, rows
from support.loopback import HANG, Loopback
from support.stage import Stage, on_screen

TABLES = (
    """CREATE TABLE bins AS SELECT n::INT AS id, (n % 4 + 1)::INT AS level,
        CASE WHEN n < 30 THEN '[red]oak' WHEN n < 36 THEN 'tin' END AS stuff, 'hush' AS c1
        FROM range(40) t(n)""",
    "CREATE TABLE depots AS SELECT n::INT AS id FROM range(1, 17) t(n)",
    "CREATE TABLE shelves AS SELECT n::INT AS id FROM range(1, 5) t(n)",
    "COMMENT ON COLUMN depots.id IS 'Numbered as they opened'",
)


class Full(Claim, frozen=True):
    pass


@pytest.fixture(autouse=True)
def gate(monkeypatch):
    """The word "brimful" claims that a column has no nulls. Its test waits for the gate."""
    gate = threading.Event()
    gate.set()
    gate.reached = threading.Event()

    def claims(proposal, state, settings):
        at = proposal.value.find("brimful")
        return [Full(column=proposal.target.column, span=(at, at + 7))] if at >= 0 else []

    def test(site, asked):
        gate.reached.set()
        assert gate.wait(60)
        for claim in asked:
            sql = f"SELECT count(*) - count({claim.column}) FROM {site.state.name}"
            [(nulls,)] = site.warehouse.query(sql).rows
            yield ClaimResult("no gaps", not nulls, f"{nulls} are null", claim.span)

    monkeypatch.setattr(KINDS["comment"], "claims", claims)
    monkeypatch.setitem(TESTERS, Full, lambda *arguments: list(test(*arguments)))
    monkeypatch.setattr("lakevet.tui.review.ahead.POLL_SECONDS", 0.02)
    yield gate
    gate.set()


def fill(bench):
    add(
        bench.review,
        comment("id", "Number of one bin, brimful"),
        comment("stuff", "What it is \u202emade of, brimful too"),
        comment("c1", "A remark"),
        pii("c1", "pii"),
        foreign_key("level", "yard.core.depots"),
        comment("id", "Number of one shelf", "yard.core.shelves"),
    )
    refresh(bench.review, bench.warehouse())


@pytest.fixture
def bench(tmp_path):
    with Workbench(local=local_catalog(tmp_path / "yard.duckdb", *TABLES), create=True) as bench:
        fill(bench)
        yield bench


@pytest.fixture
def ahead(bench):
    bench.settings.check_ahead = True


@pytest.fixture
def held_up(gate, ahead):
    gate.clear()
    return gate


def marked_words(stage):
    text = stage.app.screen.comparison.suggested.text(0)
    return [text.plain[span.start : span.end] for span in text.spans if span.style == "disproved"]


@on_screen
async def test_the_check_key_brings_results_and_figures(stage, bench):
    assert "Not checked. C checks it." in await stage.press("/column:stuff<enter><escape>")
    await asyncio.sleep(0.2)
    assert not rows(bench.review, "-is:unchecked kind:comment")
    text = await stage.press("C")
    assert "✗ no gaps: 4 are null" in text and "contradicted" in stage.line
    assert "[red]oak 75%" in text and "10% null · 2 distinct in 40 rows" in text
    assert marked_words(stage) == ["brimful"]
    assert "✓ no gaps: 0 are null" in await stage.press("k") and "confirmed" in stage.line
    assert "0 to 39" in stage.text and marked_words(stage) == []
    assert "it may be sensitive" in await stage.press("jj") and "hush" not in stage.text
    bench.review.checkpoints.now()
    assert b"oak" not in b"".join(f.read_bytes() for f in bench.path.parent.glob("lakevet.db*"))


@pytest.mark.parametrize("size", [(80, 24), (160, 45)])
def test_a_level_of_one_to_four_is_a_doubtful_key(bench, size):
    async def run():
        async with make_app(bench).run_test(size=size) as pilot:
            stage = Stage(pilot)
            await stage.press()
            text = await stage.press("/kind:fk<enter>C")
            assert "may fit by chance: 4 small numbers" in text and "confirmed" not in stage.line
            assert "also fits shelves.id (100% used)" in text
            assert "0 orphans · 25% of the parent used" in text
            text = await stage.press("z")
            assert "level INT · 4 distinct · 1 to 4" in text
            assert "→ depots.id INT · 16 distinct · 1 to 16" in text
            assert "depots.id: Numbered as they opened" in text

    asyncio.run(run())


@on_screen
async def test_the_bulk_dialog_checks_its_unchecked_rows(stage, bench):
    text = await stage.press("/kind:comment<enter>A")
    assert "Accept 4 rows" in text and "Not checked against the data: 4." in text
    text = await stage.press("C")
    assert "Accept 3 rows" in text and "1 contradicted" in text
    assert "Not checked against" not in text
    assert "Accepted 3" in await stage.press("y")
    assert row(bench.review, "column:stuff").status is Status.PENDING


@on_screen
async def test_rows_ahead_and_edits_are_checked_unasked(stage, bench, ahead):
    await stage.wait_until(lambda: not rows(bench.review, "is:unchecked"))
    assert "contradicted" in flags(bench.review, "column:stuff")
    await stage.press("/column:stuff<enter><escape>")
    await stage.until("10% null")
    await stage.press("e<ctrl+u>Its stuff<enter>")
    await stage.wait_until(lambda: row(bench.review, "column:stuff").claims == [])
    assert row(bench.review, "column:stuff").status is Status.ACCEPTED
    await stage.press("/column:c1 kind:comment<enter><escape>e, brimful<enter>G")
    await stage.wait_until(lambda: rows(bench.review, "column:c1 is:confirmed"))


@on_screen
async def test_keys_and_jobs_go_on_during_a_check(stage, bench, held_up):
    await stage.wait_until(held_up.reached.is_set)
    await stage.press("/column:id table:bins<enter>a")
    assert row(bench.review, "column:id table:bins").status is Status.ACCEPTED
    assert "Read the live state" in await stage.press("L")


@on_screen
async def test_a_dialog_loses_only_the_rows_that_a_check_held(stage, bench, held_up):
    await stage.wait_until(held_up.reached.is_set)
    assert "Accept 4 rows" in await stage.press("/kind:comment<enter>A")
    held_up.set()
    await stage.wait_until(lambda: rows(bench.review, "is:contradicted"))
    await stage.press("y")
    assert [r.target.column for r in rows(bench.review, "kind:comment status:pending")] == ["stuff"]


@on_screen
async def test_an_accept_that_a_check_reopens_is_told(stage, bench, held_up):
    await stage.wait_until(held_up.reached.is_set)
    await stage.press("/column:stuff<enter>a")
    held_up.set()
    await stage.until("bins.stuff was accepted, and is now stale. no gaps: 4 are null.")


@pytest.fixture
def remote(tmp_path, monkeypatch):
    with Loopback(local_catalog(tmp_path / "yard.duckdb", *TABLES)) as server:
        server.export(monkeypatch)
        with Workbench(create=True) as bench:
            fill(bench)
            bench.disconnect()
            bench.settings.check_ahead = True
            yield server, bench


def watch(bench, test):
    async def run():
        async with make_app(bench).run_test(size=(80, 24)) as pilot:
            await test(Stage(pilot))

    asyncio.run(run())


def test_a_stopped_warehouse_is_left_alone_until_it_runs(remote, monkeypatch):
    from lakevet.tui.review import ahead

    (server, bench), looks, peek = remote, [], ahead.peek
    monkeypatch.setattr(ahead, "RETRY_SECONDS", 0)
    monkeypatch.setattr(ahead, "peek", lambda address: looks.append(1) or peek(address))
    server.state, sent = "STOPPED", len(server.statements)

    async def test(stage):
        await stage.wait_until(lambda: len(looks) > 2)
        assert (server.state, len(server.statements)) == ("STOPPED", sent)
        server.state = "RUNNING"
        await stage.wait_until(lambda: rows(bench.review, "is:contradicted"))

    watch(bench, test)


def test_nothing_is_sent_while_the_user_is_idle(remote, monkeypatch):
    server, bench = remote
    monkeypatch.setattr("lakevet.tui.review.ahead.IDLE_SECONDS", 0)
    sent = len(server.statements)

    async def test(stage):
        await stage.press()
        stage.app.last_key_at -= 100
        monkeypatch.setattr("lakevet.tui.review.ahead.IDLE_SECONDS", 30)
        await asyncio.sleep(0.5)
        assert len(server.statements) == sent
        await stage.press("j")
        await stage.wait_until(lambda: len(server.statements) > sent)

    watch(bench, test)


def test_quitting_stops_a_check_that_hangs(remote):
    server, bench = remote
    server.inject(HANG, "count(stuff)")

    async def test(stage):
        await stage.wait_until(lambda: any("count(stuff)" in s for s in server.statements))
        await stage.send("q")

    before = set(threading.enumerate())
    watch(bench, test)
    assert server.cancelled.wait(10)
    for thread in set(threading.enumerate()) - before:
        if thread.name.startswith("ThreadPoolExecutor"):
            thread.join(10)
            assert not thread.is_alive()
