"""The review screen that lakevet opens on, which also follows the import and the warehouse."""

import asyncio
from contextlib import suppress

from ...core.errors import LakevetError
from ...core.imports.process import ImportProcess
from ...core.review.query import Query
from ...core.warehouse.connect import peek
from ..full_screen import Report
from ..jobs import Job
from .screen import ReviewScreen

FIRST_PEEK_SECONDS = 1
PEEK_EVERY_SECONDS = 60


class HomeScreen(ReviewScreen):
    def __init__(self, query: Query, importing: ImportProcess | None) -> None:
        super().__init__(query)
        self._importing = importing

    async def start(self) -> None:
        await super().start()
        self.run_worker(self._watch_warehouse())
        if process := self._importing:
            self.host.in_background(
                lambda: Job(self.review, "Importing", process.follow, process.interrupt),
                self._imported,
            )

    def _imported(self, report: Report) -> None:
        if report.complaints():
            self.watcher.start_over()
        self.tell_report(report)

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
