"""The screen that lakevet opens on, which follows the import, the inbox and the warehouse."""

import asyncio
import time
from contextlib import suppress
from dataclasses import replace

from ...core.errors import LakevetError
from ...core.imports.process import ImportProcess
from ...core.model.flags import Flag
from ...core.review import inbox
from ...core.review.query import Query, parse_query
from ...core.review.select import Order, count_rows
from ...core.review.snapshots import oldest_read
from ...core.warehouse.connect import peek
from ..app import Callback
from ..full_screen import Report
from ..jobs import Job
from .screen import ReviewScreen
from .watcher import REST_FACTOR

FIRST_PEEK_SECONDS = 1
PEEK_EVERY_SECONDS = 60


class HomeScreen(ReviewScreen):
    def __init__(self, query: Query, importing: ImportProcess | None) -> None:
        super().__init__(query)
        self._importing = importing
        self._inbox_counted_at = -1
        self._count_inbox_after = 0.0
        self._untouched_at = self.host.last_key_at

    async def start(self) -> None:
        review, answer = self.review, None
        self.run_worker(self._watch_warehouse())
        is_ready = not self._importing and inbox.has_decisions(review) and inbox.is_counted(review)
        if is_ready and await self._count_inbox():  # before the rows, which take longer to list
            self.header.read_at = oldest_read(review)
            answer = await self._ask_inbox()
        if answer not in ("quit", "interrupt"):
            await super().start()
        if answer:
            await self._leave_inbox(answer)
        if process := self._importing:
            self.host.in_background(
                lambda: Job(self.review, "Importing", process.follow, process.interrupt),
                self._imported,
            )
        elif not is_ready:  # the rows can be worked on while a large change is counted
            self.run_worker(self.host.attempt(self._offer_inbox))

    def _imported(self, report: Report) -> None:
        if report.complaints():
            self.watcher.start_over()
        self.tell_report(report)
        self.run_worker(self.host.attempt(lambda: self._offer_inbox(report)))

    async def _count_inbox(self) -> bool:
        """Gives whether the inbox has news. The header is silent about a first review."""
        review, started = self.review, time.monotonic()

        def count(_: object) -> tuple[list[inbox.Waiting], bool]:
            waiting = inbox.inbox(review) if inbox.has_decisions(review) else []
            return waiting, inbox.is_news(review, waiting)

        self._inbox_counted_at, self._count_inbox_after = review.clock(), float("inf")
        try:
            waiting, is_news = await self.host.job("Counting", count).result
        finally:
            self._count_inbox_after = time.monotonic() + REST_FACTOR * (time.monotonic() - started)
        is_folded = any(each.group.name == inbox.FOLDED for each in waiting)
        self.header.inbox = waiting if is_news or is_folded else []
        self.show_header()
        self.show_hints()
        return is_news

    def show_header(self) -> None:
        super().show_header()
        is_due = time.monotonic() >= self._count_inbox_after and not self.host.background
        if is_due and -1 != self._inbox_counted_at != self.review.clock():
            self._count_inbox_after = float("inf")
            self.run_worker(self.host.attempt(self._count_inbox))

    async def _offer_inbox(self, report: Report | None = None) -> None:
        """Only before the first key, which was meant for the rows."""
        if await self._count_inbox() and self.host.last_key_at == self._untouched_at:
            self.enqueue(lambda: self.do_inbox(report))

    def hints(self) -> dict[str, str]:
        hints = super().hints()
        if "is:drifted" in self.listing.query.text.split():
            hints = {"put_right": "write back", "reject": "keep the catalog's"} | {
                action: label
                for action, label in hints.items()
                if action not in ("accept", "reject")
            }
        elif {"is:retyped", "status:applied,stale"} & set(self.listing.query.text.split()):
            hints = {"put_right": "put right"} | hints
        elif self.listing.query.text == "is:reworded":
            hints = {"pin": "pin"} | hints
        return {"inbox": "inbox"} | hints if self.header.inbox else hints

    async def select(self, query: Query, order: Order | None = None, at: int | None = None) -> None:
        await super().select(query, order, at)
        self.show_hints()

    async def do_inbox(self, report: Report | None = None) -> None:
        await self._leave_inbox(await self._ask_inbox(report))

    async def _ask_inbox(self, report: Report | None = None) -> Query | str | None:
        from ..inbox.screen import InboxScreen

        header = replace(self.header, total=0, activity="")  # nothing keeps these current there
        screen = InboxScreen(lambda waiting, width: replace(header, inbox=waiting).line(width))
        if report:
            self.host.enqueue(lambda: self.tell_report(report))
        answer = await self.ask(screen)
        self._inbox_counted_at = 0
        return answer

    async def _leave_inbox(self, answer: Query | str | None) -> None:
        if isinstance(answer, Query):
            self.activate(self.rows)
            await self.select(answer)
        await self.after_decision()
        if isinstance(answer, str):
            await (self.interrupt() if answer == "interrupt" else self.perform(answer))

    def handler(self, action: str) -> Callback | None:
        row = self.rows.row if action == "reject" and self.active is self.rows else None
        if row and Flag.DRIFTED in row.flags and not self.rows.marked_count:
            return lambda: self.do_put_right(keep=True)
        own = {"inbox": self.do_inbox, "pin": self.do_pin, "put_right": self.do_put_right}
        return own.get(action) or super().handler(action)

    def _chosen(self) -> Query:
        """The marks, or else the row at the cursor."""
        if not self.rows.marked_count:
            return parse_query(f"id:{self.current().id}")
        self.rows.end_range()
        return Query(f"{len(self.rows.marks):,} marked").only(self.rows.marks)

    async def do_pin(self) -> None:
        from ..inbox.answers import pin

        chosen = self._chosen()
        pinned = bool(count_rows(self.review, chosen.without_flags(Flag.PINNED)))
        said = await pin(self, chosen, pinned, self.take_reason())
        await self._answered(said, "good")

    async def do_put_right(self, keep: bool = False) -> None:
        from ..inbox.answers import mend

        said = await mend(self, self._chosen(), self.shown_clock, keep, self.take_reason())
        self.rows.step(1)
        await self._answered(*said)

    async def _answered(self, said: str, style: str) -> None:
        self.rows.clear_marks()
        await self.after_decision()
        self.tell(said, style)

    async def _watch_warehouse(self) -> None:
        """Keep the header's warehouse state and identity current, without starting a warehouse."""
        bench, header, wait = self.bench, self.header, FIRST_PEEK_SECONDS
        while bench.address and bench.address.host:
            with suppress(TimeoutError):
                await asyncio.wait_for(self.warehouse_changed.wait(), wait)
            self.warehouse_changed.clear()
            wait = PEEK_EVERY_SECONDS
            try:
                found = await self.host.job(
                    "Looking", lambda _: peek(bench.require_address())
                ).result
            except LakevetError as error:
                if header.warehouse_state != "unreachable":
                    self.tell(str(error), "warning")
                header.warehouse_state = "unreachable"
            else:
                header.warehouse, header.identity = found.warehouse, found.identity
                header.warehouse_state = found.state
            self.show_header()

    async def do_spot_check(self) -> None:
        from .spot_check import spot_check

        await spot_check(self)

    async def interrupt(self) -> None:
        self.app.exit(return_code=130)
