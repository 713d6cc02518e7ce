"""Following a run. Its worker is another process, so leaving this screen does not stop it."""

import asyncio
from dataclasses import replace

from rich.text import Text

from ...core.errors import LakevetError
from ...core.model.run import StatementState
from ...core.review.journal import SentStatement, statements_page
from ...core.review.query import EVERYTHING, Query
from ...core.review.run_rows import exceptions
from ...core.review.runs import get_run, request_stop
from ..text.safe import bar, lines, safe
from ..widgets.pane import entitle
from .statements import StatementScreen, brief, in_full

POLL_SECONDS = 0.25
PAGE = 100
EXCEPTIONS_SHOWN = 3
_STATES = {
    StatementState.APPLIED: ("✓", "good"),
    StatementState.REFUSED: ("✗", "bad"),
    StatementState.FAILED: ("✗", "bad"),
    StatementState.UNCERTAIN: ("?", "warning"),
}


class RunScreen(StatementScreen[Query]):
    """Closes with rows to look at, if any."""

    CONTEXT = "run"

    def __init__(self, run_id: int) -> None:
        super().__init__()
        self.run = get_run(self.review, run_id)
        self._pages: dict[int, list[SentStatement]] = {}

    def hints(self) -> dict[str, str]:
        if self.run.alive:
            return {"stop": "stop", "back": "leave it running", "open": "in full", "help": "help"}
        look = {} if self.run.succeeded else {"look": "rows that need you"}
        return {**look, "open": "in full", "back": "back", "help": "help"}

    def _sent(self, index: int) -> SentStatement:
        page = index // PAGE
        if index % PAGE >= len(self._pages.get(page, ())):
            self._pages = {page: statements_page(self.review, self.run.id, page * PAGE, PAGE)}
        return self._pages[page][index % PAGE]

    def line(self, index: int, width: int) -> Text:
        sent = self._sent(index)
        sign, style = _STATES.get(sent.state, ("…", "faint"))
        return Text.assemble(
            (f" {sign} {sent.state:<10}", style), brief(sent.sql, sent.target, width - 13)
        )

    def whole(self, index: int) -> Text:
        sent = self._sent(index)
        query = safe(f"query {sent.query_id}", "faint") if sent.query_id else None
        return lines(
            [
                safe(sent.error, "bad") if sent.error else None,
                in_full(sent.sql, sent.inverse),
                query,
            ]
        )

    async def start(self) -> None:
        self._show()
        self.run_worker(self._follow())

    async def _follow(self) -> None:
        while self.run.alive:
            await asyncio.sleep(POLL_SECONDS)
            self.run = get_run(self.review, self.run.id)
            self._show()

    def _show(self) -> None:
        run, statements = self.run, self.statements
        who = f" by {run.who} on {run.address.label}" + (
            f" as {run.identity}" if run.identity else ""
        )
        self.heading.show(Text.assemble((f" {run.kind} {run.id}", "key"), safe(who)))
        if run.alive:
            doing = "Stopping after the statements in flight" if run.stopped_by else run.activity
            share = run.concluded / max(1, run.rows)
            parts = [Text.assemble(bar(share, 30), f" {run.tally()}"), safe(doing or "", "faint")]
        else:
            parts = [safe(run.sentence(), "good" if run.succeeded else "warning")]
            parts += [
                safe(each.sentence(), "warning")
                for each in exceptions(self.review, run.id, EXCEPTIONS_SHOWN)
            ]
        self.summary.show(lines(parts))
        self._pages.clear()
        following = run.alive and statements.cursor >= statements.count - 1
        statements.set_count(run.sent)
        if following:
            statements.move_to(run.sent - 1)
        entitle(statements, "statements", f"{run.sent:,} sent, {run.planned:,} planned")
        self.show_detail()
        self.show_hints()

    async def do_stop(self) -> None:
        if not self.run.alive:
            raise LakevetError("It has already ended.")
        await self.work(
            "Stopping", lambda _: request_stop(self.review, self.run.id, self.bench.user)
        )

    async def interrupt(self) -> None:
        await (self.do_stop() if self.run.alive else super().interrupt())

    def do_look(self) -> None:
        if not (ids := [each.id for each in exceptions(self.review, self.run.id)]):
            raise LakevetError("This run left no row behind.")
        self.close(replace(EVERYTHING.only(ids), text=f"left behind by run {self.run.id}"))
