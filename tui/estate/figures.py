"""The figures of the table that is being described. They arrive while the person writes."""

import asyncio
import sqlite3
from typing import TYPE_CHECKING

from rich.text import Text

from ...core.errors import Cancelled, LakevetError
from ...core.model.target import Target
from ...core.progress import Progress
from ...core.warehouse.base import Warehouse
from ...core.warehouse.connect import connect
from ...core.workbench import Workbench
from ..jobs import Job
from ..text.evidence import caption, column_lines, table_lines
from ..text.safe import safe

if TYPE_CHECKING:
    from ...core.estate.glance import Glance


class TableFigures:
    def __init__(self) -> None:
        self._glance: Glance | None = None
        self._why_none = "Reading the data…"

    @property
    def are_read(self) -> bool:
        return self._glance is not None

    async def read(self, bench: Workbench, table: str) -> None:
        """On a connection of its own, so that it holds nothing up and can be stopped alone."""
        if not (bench.address and bench.settings.check_ahead):
            self._why_none = "No figures: they need a warehouse, and check_ahead."
            return
        opened: list[Warehouse] = []

        def look(progress: Progress) -> "Glance":
            from ...core.estate.glance import glance

            opened.append(warehouse := connect(bench.require_address(), progress))
            try:
                found = glance(bench, warehouse, table, progress=progress)
            finally:
                opened.clear()
                warehouse.close()
            return found._replace(columns=found.shown(bench))

        def cancel() -> None:
            for warehouse in opened:
                warehouse.cancel()

        job = Job(bench.review, "Reading", look, cancel)
        try:
            await asyncio.wait([job.result])
            self._glance = job.result.result()
        except (LakevetError, Cancelled, sqlite3.DatabaseError, OSError) as error:
            self._why_none = f"No figures: {error}"
        finally:
            if not job.result.done():
                job.cancel()

    def lines(self, at: Target) -> list[Text]:
        if self._glance is None:
            return [safe(self._why_none, "faint")]
        if at.field:
            return []
        return column_lines(self._glance, at.column) if at.column else table_lines(self._glance)

    def caption(self, at: Target) -> str:
        return caption(self._glance, at.column) if self._glance and not at.field else ""

    def in_a_line(self, at: Target) -> str:
        return " · ".join(line.plain for line in self.lines(at)) if self._glance else ""
