"""Keeping the screen true while an import, an apply or another person changes the review."""

import asyncio
import time
from contextlib import suppress
from typing import NamedTuple

from ...core.progress import Progress
from ...core.review.rows import newest_id
from ...core.review.select import ObjectProgress, object_progress
from ...core.review.snapshots import oldest_read
from .listing import Listing
from .view import ReviewView

POLL_SECONDS = 0.3
PAINT_SECONDS = 0.05
"""A decision is drawn before the counting starts, which would compete with that."""
REST_FACTOR = 6
"""After a slow look it rests this many times as long, so an import keeps most of the machine."""


class _Changes(NamedTuple):
    clock: int
    tables: list[ObjectProgress]
    read_at: str | None
    listing: Listing | None


class Watcher:
    def __init__(self, screen: ReviewView) -> None:
        self._screen = screen
        self._counted_at = -1
        self._hurried = screen.recount
        self._lock = asyncio.Lock()

    def start_over(self) -> None:
        """Count every table again: rows may have gone."""
        self._counted_at = -1
        self._hurried.set()

    async def watch(self) -> None:
        look_after = 0.0
        while True:
            hurried = self._hurried.is_set() and not self._screen.host.background
            self._hurried.clear()
            if hurried or time.monotonic() >= look_after:
                started = time.monotonic()
                await self._screen.host.attempt(self.look)
                look_after = time.monotonic() + REST_FACTOR * (time.monotonic() - started)
            self._show_activity()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._hurried.wait(), POLL_SECONDS)
                await asyncio.sleep(PAINT_SECONDS)

    async def look(self) -> None:
        """Take in whatever has changed since the last look."""
        async with self._lock:
            screen = self._screen
            old = screen.listing
            has_new_rows = old.complete and newest_id(screen.review) != old.newest_id
            if screen.review.clock() != self._counted_at or has_new_rows:
                since, cursor_id = self._counted_at, screen.rows.id_at_cursor

                def read(progress: Progress) -> _Changes:
                    review, clock = screen.review, screen.review.clock()
                    listing = Listing(review, old.query, old.order)
                    listing = listing.load(progress, cursor_id) if has_new_rows else None
                    return _Changes(
                        clock, object_progress(review, since), oldest_read(review), listing
                    )

                self._take(await screen.host.job("Counting", read).result, old, since)

    def _take(self, changes: _Changes, old: Listing, since: int) -> None:
        screen, rows = self._screen, self._screen.rows
        if self._counted_at == since:
            self._counted_at = changes.clock
        screen.tables.take(changes.tables, afresh=since < 0)
        screen.header.done, screen.header.total = screen.tables.done, screen.tables.total
        screen.header.read_at = changes.read_at
        if changes.listing is not None and screen.listing is old:
            place = changes.listing.place_of(rows.id_at_cursor)
            # New rows never move the cursor: if its row dropped out meanwhile, look again later.
            if place is not None or rows.row is None:
                rows.show(changes.listing, place or 0)
        if changes.clock > screen.shown_clock:
            screen.shown_clock = changes.clock
            screen.review.checkpoints.soon()
            screen.listing.forget_rows()
            rows.refresh()
        screen.show_panes()
        screen.show_header()

    def _show_activity(self) -> None:
        screen = self._screen
        job = screen.host.background
        screen.header.activity = job.describe() if job else self._running_apply()
        screen.show_header()

    def _running_apply(self) -> str:
        from ...core.review.runs import active_run

        run = active_run(self._screen.review)
        if run is None:
            return ""
        return (
            f"{run.kind} {run.concluded:,}/{run.rows:,} ({self._screen.key_for('plan')} shows it)"
        )
