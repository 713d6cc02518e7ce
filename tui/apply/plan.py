"""The plan: what would be written, where, and whether it is likely to go through."""

import asyncio
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from rich.text import Text

from ...core.apply.policy import make_plan, plan_to_apply, start_apply
from ...core.check.doctor import preflight
from ...core.display import counted
from ...core.errors import Cancelled, LakevetError
from ...core.kinds.base import Check
from ...core.model.flags import HELD
from ...core.plan.plan import Plan
from ...core.review.query import EVERYTHING, Query
from ...core.review.runs import active_run
from ..dialogs.form import InputLine, ask_query
from ..dialogs.page import Page
from ..jobs import Job
from ..text.safe import lines, safe
from ..view import View
from .changes import ChangeScreen
from .run import RunScreen

PROBLEMS_SHOWN = 2
SHORT = 30
_LEVELS = {"ok": ("✓", "good"), "warning": ("!", "warning"), "problem": ("✗", "bad")}


async def plan_or_run(view: View[Any]) -> Query | None:
    """The running apply if there is one, else the plan. Gives the rows to go and look at."""
    running = active_run(view.review)
    answer = running.id if running else await view.ask(PlanScreen())
    return await view.ask(RunScreen(answer)) if isinstance(answer, int) else answer


def _check_line(check: Check) -> Text:
    sign, style = _LEVELS[check.level]
    return Text.assemble((f"{sign} {check.topic}: ", style), safe(check.text))


class PlanScreen(ChangeScreen[int | Query]):
    """Closes with the id of the run that it started, or with rows to look at."""

    HINTS = {
        "confirm": "apply",
        "switch_pane": "SQL",
        "look": "risky rows",
        "check": "preflight",
        "filter": "narrow",
        "open": "in full",
        "back": "back",
        "help": "help",
    }

    def __init__(self) -> None:
        super().__init__()
        self.plan = Plan(EVERYTHING, Path())
        self.checks: list[Check] | None = None
        self._refusal: str | None = None
        self._preflight: Job[list[Check]] | None = None

    async def start(self) -> None:
        await self._build(EVERYTHING)

    async def _build(self, query: Query) -> None:
        await self._end_preflight()
        try:
            plan = await self.work("Planning", partial(plan_to_apply, self.bench, query, None))
            refusal = None
        except LakevetError as error:  # a plan that cannot be applied can still be read
            plan = await self.work("Planning", partial(make_plan, self.bench, query))
            refusal = str(error)
        outline = await self.work("Planning", lambda _: plan.outline(self.review))
        self.plan, self.checks, self._refusal = plan, None, refusal
        self.statements.empty = "Nothing is accepted that the catalog lacks."
        self.present(outline)
        if self.bench.address and plan.statements:
            job = self.host.job(
                "Checking", lambda progress: preflight(self.bench, plan, progress), remote=True
            )
            self._preflight = job
            self.run_worker(self._follow_preflight(job))
        self.summarise()

    async def _follow_preflight(self, job: Job[list[Check]]) -> None:
        while not (await asyncio.wait([job.result], timeout=0.5))[0]:
            self.summarise()
        try:
            checks = job.result.result()
        except LakevetError as error:
            checks = [Check("problem", "warehouse", str(error))]
        except Cancelled:
            return
        if job is self._preflight:  # else they are about a plan that is no longer shown
            self.checks, self._preflight = checks, None
            self.summarise()

    async def _end_preflight(self) -> None:
        job, self._preflight = self._preflight, None
        if job and not job.result.done():
            job.cancel()
            await asyncio.wait([job.result], timeout=2)

    def on_unmount(self) -> None:
        if self._preflight:
            self._preflight.cancel()

    def summarise(self) -> None:
        plan, address = self.plan, self.bench.address
        scope = "" if plan.query.text == "all" else f" of {plan.query.text}"
        self.heading.show(
            Text.assemble(
                safe(f" plan{scope}", "key"),
                " for ",
                safe(address.label if address else "no warehouse", "bold"),
                (f" · digest {plan.digest}", "faint"),
            )
        )
        refusal = safe(f"✗ {self._refusal}", "bad") if self._refusal else None
        self.summary.show(
            lines([safe(plan.headline()), refusal, *self.notes(), *self._preflight_lines()])
        )

    def _preflight_lines(self) -> list[Text]:
        if self.checks is None:
            return [safe(self._preflight.describe(), "faint")] if self._preflight else []
        found, said = [each for each in self.checks if each.level != "ok"], self.plan.callouts()
        if not (wrong := [check for check in found if check.text not in said]):
            verdict = "found nothing more" if found else "passed"
            return [safe(f"✓ Preflight {verdict}, as {self.checks[0].text}.", "good")]
        wrong.sort(key=lambda check: check.level != "problem")
        grants = " and the GRANT statements" if any(check.grants for check in wrong) else ""
        more = safe(
            f"{self.key_for('check')} shows {counted(len(wrong), 'finding')}{grants}.", "key"
        )
        shown = [_check_line(check) for check in wrong[:PROBLEMS_SHOWN]]
        width, height = self.app.size
        if height < SHORT:  # the changes need the room
            shown[0].truncate(width - 2, overflow="ellipsis")
            del shown[1:]
        return [*shown, more]

    async def do_check(self) -> None:
        if self.checks is None:
            self.checks = await self.work(
                "Checking", lambda progress: preflight(self.bench, self.plan, progress), remote=True
            )
        parts = []
        for check in self.checks:
            parts += [
                _check_line(check),
                *(safe(f"{each.rstrip(';')};", "accent") for each in check.grants),
            ]
        await self.ask(Page("preflight", lines(parts)))

    async def do_confirm(self) -> None:
        if self._refusal:  # its cause may have passed
            again = partial(plan_to_apply, self.bench, self.plan.query, self.plan.digest)
            self.plan = await self.work("Planning", again)
        if not self.plan.has_work:
            raise LakevetError("There is nothing to apply.")
        await self._end_preflight()
        self.close(
            await self.work(
                "Starting", lambda progress: start_apply(self.bench, self.plan, progress=progress)
            )
        )

    def do_look(self) -> None:
        plan = self.plan
        ids = {id_ for flag, ids in plan.flagged.items() if flag & HELD for id_ in ids}
        ids.update(each.id for each in plan.waiting)
        if not ids:
            raise LakevetError("No row of this plan is risky or waits.")
        self.close(replace(EVERYTHING.only(ids), text="the plan's risky rows"))

    async def do_filter(self) -> None:
        line = InputLine(placeholder="table:shop.*.* kind:comment")
        if query := await ask_query(self, "plan only", line):
            await self._build(query)
