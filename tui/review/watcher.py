"""Keeping the screen true while an import, an apply or another person changes the review."""

import asyncio
import time
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from ...core.progress import Progress
from ...core.review.query import EVERYTHING
from ...core.review.rows import newest_id
from ...core.review.select import ObjectProgress, count_rows, object_progress, unchanging_only
from ...core.review.snapshots import oldest_read
from .listing import Listing
from .progress import Counts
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
    is_outdated: bool


class Watcher:
    def __init__(self, screen: ReviewView) -> None:
        self._screen = screen
        self._counted_at = -1
        self._counts = Counts()
        self._counted_for: Listing | None = None
        self._outdated: Listing | None = None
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
            is_outdated = self._outdated is old or newest_id(screen.review) != old.newest_id
            is_new = old.complete and (is_outdated or old is not self._counted_for)
            if screen.review.clock() != self._counted_at or is_new:
                since = self._counted_at
                read = partial(self._read, old, since, screen.rows.id_at_cursor, is_outdated)
                self._take(await screen.host.job("Counting", read).result, old, since)
            await self._count_unchanging()

    def _read(
        self, old: Listing, since: int, cursor_id: int | None, is_outdated: bool, progress: Progress
    ) -> _Changes:
        review, clock = self._screen.review, self._screen.review.clock()
        tables = object_progress(review, since) if clock != since else []
        if clock != old.clock and not is_outdated:
            if since < 0:  # there are no earlier counts to compare with
                is_outdated = any(each.unchanging for each in tables)
            else:
                by_others = clock > self._screen.shown_clock
                is_outdated = self._counts.outdate_list(tables, by_others=by_others)
        listing = None
        if is_outdated and old.complete:
            listing = Listing(review, old.query, old.order, old.showing).load(progress, cursor_id)
        return _Changes(clock, tables, oldest_read(review), listing, is_outdated)

    async def _count_unchanging(self) -> None:
        screen = self._screen
        if (listing := screen.listing).complete and listing.unchanging is None:
            count, query = screen.tables.unchanging, unchanging_only(listing.query)
            if count and listing.query.clauses != EVERYTHING.clauses:
                job = screen.host.job("Counting", lambda _: count_rows(screen.review, query))
                count = await job.result
            listing.unchanging = count
            screen.show_titles()

    def _take(self, changes: _Changes, old: Listing, since: int) -> None:
        screen, rows = self._screen, self._screen.rows
        if self._counted_at == since:
            self._counted_at = changes.clock
        self._outdated = old if changes.is_outdated else None
        if changes.listing is not None and screen.listing is old:
            place = changes.listing.place_of(rows.id_at_cursor)
            # New rows never move the cursor: if its row dropped out meanwhile, look again later.
            if place is not None or rows.row is None:
                rows.show(changes.listing, place or 0)
        if since < 0:
            self._counts = Counts()
        # The counts are those of the list that they were read with.
        counted = changes.listing if screen.listing is changes.listing else old
        tables = self._counts.take(changes.tables, relisted=counted is not self._counted_for)
        self._counted_for = counted
        screen.tables.take(tables, afresh=since < 0)
        screen.header.done, screen.header.total = screen.tables.done, screen.tables.total
        screen.header.read_at = changes.read_at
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
