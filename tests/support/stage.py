"""Driving the screen by keyboard, and reading it back as text."""

import asyncio
import functools
import inspect
import re

from textual import events
from textual.keys import _character_to_key

from lakevet.tui.launch import make_app
from lakevet.tui.review.screen import ReviewScreen


def key_events(keys):
    """`ab<enter>`: characters, and named keys in angle brackets."""
    for name, char in re.findall(r"<([a-z+]+)>|(.)", keys, re.DOTALL):
        yield events.Key(name, None) if name else events.Key(_character_to_key(char), char)


class Stage:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    async def send(self, keys):
        for event in key_events(keys):
            await self.app.on_event(event)

    async def press(self, keys=""):
        """All at once, as a slow link delivers them; returns when the screen has settled."""
        await self.send(keys)
        await self.wait_until(self._is_settled)
        for screen in self._review_screens:
            await screen.watcher.look()
        await self.wait_until(self._is_settled)
        await self.pilot.pause()
        return self.text

    async def wait_until(self, condition):
        async with asyncio.timeout(60):
            while not condition():
                await asyncio.sleep(0.01)

    @property
    def _review_screens(self):
        return [screen for screen in self.app.screen_stack if isinstance(screen, ReviewScreen)]

    def _is_settled(self):
        return self.app.idle.is_set() and not (
            self.app.background
            or any(screen.panes_due for screen in self._review_screens)
            or any(worker.group == "following the cursor" for worker in self.app.workers)
        )

    async def paste(self, text):
        await self.app.on_event(events.Paste(text))
        return await self.press()

    async def until(self, shown):
        for _ in range(600):
            if shown in await self.press():
                return self.text
        raise AssertionError(f"{shown!r} did not appear on:\n{self.text}")

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    @property
    def line(self):
        """The review's line at the cursor."""
        return next(line for line in self.text.splitlines() if re.search(r"│▸[ *]\S \S", line))


def on_screen(test):
    """Run an async test with `stage` on the `bench` fixture's review, at 160x45."""

    async def staged(bench, **fixtures):
        async with make_app(bench).run_test(size=(160, 45)) as pilot:
            stage = Stage(pilot)
            await stage.press()
            await test(stage, bench=bench, **fixtures)

    @functools.wraps(test)
    def run(**fixtures):
        asyncio.run(staged(**fixtures))

    signature = inspect.signature(test)
    run.__signature__ = signature.replace(parameters=list(signature.parameters.values())[1:])
    return run
