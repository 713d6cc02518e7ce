"""Long work can be stopped, and stopping it breaks nothing else."""

import asyncio
import subprocess
import sys
import threading

import pytest

from lakevet.core.errors import Cancelled
from lakevet.core.imports.process import ImportProcess
from lakevet.core.imports.readers.options import ReadOptions
from lakevet.tui.launch import make_app
from lakevet.tui.review.listing import Listing
from support.stage import Stage, on_screen


@pytest.fixture
def released():
    event = threading.Event()
    yield event
    event.set()


@on_screen
async def test_a_second_ctrl_c_leaves_work_that_will_not_stop(stage, bench, monkeypatch, released):
    monkeypatch.setattr("lakevet.tui.review.bulk.count_batch", lambda *_: released.wait())
    await stage.send("A")
    await stage.wait_until(lambda: "esc stops it" in stage.text)
    await stage.send("<ctrl+c>")
    await stage.wait_until(lambda: "ctrl+c quits" in stage.text)
    await stage.send("<ctrl+c>")
    assert stage.app.return_code == 130


def test_the_screen_still_fills_if_its_first_filtering_is_stopped(bench, monkeypatch):
    def stopped(*_, **__):
        monkeypatch.setattr(Listing, "load", load)
        raise Cancelled

    async def run():
        async with make_app(bench).run_test(size=(160, 45)) as pilot:
            stage = Stage(pilot)
            await stage.wait_until(lambda: "0 of 13 decided" in stage.text)
            assert "1 of 13 rows" in await stage.press()

    load = Listing.load
    monkeypatch.setattr(Listing, "load", stopped)
    asyncio.run(run())


def test_an_import_that_has_gone_silent_can_be_stopped(bench, monkeypatch):
    silent = [sys.executable, "-c", "import sys, time; sys.stdin.buffer.read(); time.sleep(90)"]
    popen = subprocess.Popen
    with monkeypatch.context() as patch:
        patch.setattr(subprocess, "Popen", lambda _, **pipes: popen(silent, **pipes))
        importing = ImportProcess(bench, ["run.tsv"], ReadOptions())

    async def run():
        async with make_app(bench, importing).run_test(size=(160, 45)) as pilot:
            stage = Stage(pilot)
            await stage.wait_until(lambda: stage.app.background)
            assert "Stopped." in await stage.press("!")

    asyncio.run(run())
