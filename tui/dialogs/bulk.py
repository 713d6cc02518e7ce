"""The count before a decision on many rows: what it takes, and what is held back."""

from collections import Counter
from typing import NamedTuple

from rich.text import Text
from textual import events
from textual.app import ComposeResult

from ...core.decide.bulk import Batch, count_now
from ...core.decide.edits import EditBatch
from ...core.decide.outcome import VERBS
from ...core.display import counted
from ...core.model.flags import BLOCKING, HELD, MEANINGS, NO_FLAGS, Flag, Status, flag_names
from ...core.progress import Progress
from ...core.review.file import Review
from ..text.safe import fit, lines, safe
from ..widgets.line_list import LineList, TextList
from ..widgets.pane import Pane
from .base import Dialog
from .pick import digit


class Consent(NamedTuple):
    allow: Flag
    reason: str | None


class Look(NamedTuple):
    """Not now: show the rows with these flags instead."""

    flags: Flag


def unchecked_of(review: Review, batch: Batch) -> Batch | None:
    """The part of an accept that is unchecked. An edit cannot be checked before it is made."""
    if batch.status is not Status.ACCEPTED or isinstance(batch, EditBatch):
        return None
    return batch.unchecked(review)


class BulkDialog(Dialog[Consent | Look]):
    CONTEXT = "question"

    def __init__(
        self,
        title: str,
        batch: Batch,
        unchecked: Batch | None,
        reason: str | None,
        preview: Text | None,
        preface: Text | None,
    ) -> None:
        super().__init__(title, "full" if preview else "")
        self.reason, self.allow = reason, NO_FLAGS
        self._take(batch, unchecked)
        self._preface = [preface, Text()] if preface else []
        self._summary = Pane()
        self._holds = LineList(self._hold_line, classes="holds")
        self._holds.RESTS = False
        self._preview = TextList(preview) if preview else None
        self.activate(self._preview or self._holds)

    def _take(self, batch: Batch, unchecked: Batch | None) -> None:
        self.counted, self._unchecked = batch, unchecked
        self._flagged: Counter[Flag] = Counter()
        for (_, status, flags), count in batch.counts.items():
            if batch.status is Status.ACCEPTED and status in batch.eligible:
                self._flagged.update(dict.fromkeys(flags & (HELD | BLOCKING), count))
        self._same = sum(
            count
            for (_, status, flags), count in batch.counts.items()
            if status in batch.eligible and flags & (Flag.SAME | HELD) == Flag.SAME
        )
        self._toggles = [flag for flag in HELD if flag in self._flagged]
        self._listed = [*self._toggles, *(flag for flag in BLOCKING if flag in self._flagged)]
        self.allow &= Flag(sum(self._toggles))

    def _count_unchecked(self) -> int:
        return self._unchecked.forecast(self.allow).count if self._unchecked else 0

    def hints(self) -> dict[str, str]:
        look = {"look": "look at the held"} if self._withheld() else {}
        check = {"check": "check"} if self._can_check() else {}
        reach = {"mark": "allow"} if self.active is self._holds else {"switch_pane": "flags"}
        return {
            "confirm": VERBS[self.counted.status],
            **check,
            **look,
            **(reach if self._toggles else {}),
            "reason": "reason",
            "decline": "cancel",
        }

    def _can_check(self) -> bool:
        return bool(self.bench.address and self._count_unchecked())

    def body(self) -> ComposeResult:
        yield self._summary
        yield self._holds
        if self._preview is not None:
            yield self._preview

    def on_mount(self) -> None:
        self._summarise()

    def _withheld(self) -> Flag:
        return Flag(sum(self._flagged)) & ~self.allow

    def _summarise(self) -> None:
        outcome = self.counted.forecast(self.allow)
        kinds = ", ".join(f"{count:,} {kind}" for kind, count in outcome.kinds.most_common())
        verb = VERBS[self.counted.status].capitalize()
        parts = [
            Text.assemble(
                (f"{verb} {counted(outcome.count, 'row')}", "bold"), kinds and f": {kinds}"
            )
        ]
        if same := self._same:
            parts.append(safe(f"Of these the catalog already has {same:,}.", "faint"))
        if unchecked := self._count_unchecked():
            how = f" {self.key_for('check')} checks them, and counts again." * self._can_check()
            said = f"Not checked against the data: {unchecked:,}."
            parts.append(Text.assemble((said, "warning"), (how, "faint")))
        if isinstance(self.counted, EditBatch):
            said = "Edits are not checked against the data."
            how = f" {self.key_for('check')} checks them afterwards." * bool(self.bench.address)
            parts.append(Text.assemble((said, "warning"), (how, "faint")))
        if self.reason and not self._preface:
            parts.append(safe(f"Reason: {self.reason}"))
        if outcome.not_eligible:
            parts.append(
                safe(f"Left as they are: {outcome.not_eligible:,} already decided.", "faint")
            )
        if self._flagged:
            hint = (
                f" Its number or {self.key_for('mark')} lets a flag through."
                if self._toggles
                else ""
            )
            parts += [Text(), Text.assemble(f"Held back: {outcome.held:,}.", (hint, "faint"))]
        self._summary.show(lines([*self._preface, *parts, None if self._listed else Text(" ")]))
        self._holds.display = bool(self._listed)
        self._holds.styles.height = len(self._listed)
        self._holds.set_count(len(self._listed))
        self.show_hints()

    def _hold_line(self, index: int, width: int) -> Text:
        flag, toggle = self._listed[index], Text("      ")
        if flag in self._toggles:
            number = (f"{index + 1}" if index < 9 else " ", "key")
            toggle = Text.assemble(number, f" [{'x' if flag in self.allow else ' '}] ")
        style = "bad" if flag & BLOCKING else "good" if flag in self.allow else "warning"
        longest = max([10, *map(len, flag_names(sum(self._flagged)))])
        name = f"{self._flagged[flag]:>7,} {flag_names(flag)[0]:<{longest}} "
        meaning = fit(MEANINGS[flag], width - toggle.cell_len - len(name))
        return Text.assemble(toggle, (name, style), (meaning, "faint"))

    async def handle(self, event: events.Key | events.Paste) -> None:
        if (index := digit(event, len(self._toggles))) is not None:
            self._toggle(index)
        else:
            await super().handle(event)

    def do_mark(self) -> None:
        if self.active is self._holds and self._holds.cursor < len(self._toggles):
            self._toggle(self._holds.cursor)

    def do_switch_pane(self) -> None:
        if self._preview is not None and self._listed:
            self.activate(self._holds if self.active is self._preview else self._preview)
            self.show_hints()

    async def click_line(self, pane: LineList, index: int, double: bool) -> None:
        await super().click_line(pane, index, False)
        self.do_mark()

    def _toggle(self, index: int) -> None:
        self.allow ^= self._toggles[index]
        self._holds.move_to(index)
        self._summarise()

    def do_confirm(self) -> None:
        self.close(Consent(self.allow, self.reason))

    def do_decline(self) -> None:
        self.close()

    async def do_check(self) -> None:
        from ...core.check.data import Checked, check_rows, summary

        if not (self._unchecked and self._count_unchecked()):
            return
        bench, batch, query = self.bench, self.counted, self._unchecked.query

        def check(progress: Progress) -> list[Checked]:
            return check_rows(bench.review, bench.warehouse(progress), query, progress)

        def recount(_: Progress) -> tuple[Batch, Batch | None]:
            now = count_now(bench.review, batch.query, batch.status)
            return now, unchecked_of(bench.review, now)

        try:
            checks = await self.work("Checking", check, remote=True)
        finally:  # a check that was stopped has kept what it found
            self._take(*await self.work("Counting", recount))
            self._summarise()
        error = next((f" {each.row.name}: {each.text}" for each in checks if each.error), "")
        passed = all(each.passed for each in checks)
        self.tell(summary(checks) + error, "good" if passed else "warning")

    def do_look(self) -> None:
        if withheld := self._withheld():
            self.close(Look(withheld))

    async def do_reason(self) -> None:

        from .form import ask_reason

        self.reason = await ask_reason(self, self.reason, "reason, for the log")
        self._summarise()
