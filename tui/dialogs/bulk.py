"""The count before a decision on many rows: what it takes, and what is held back."""

from collections import Counter
from typing import NamedTuple

from rich.text import Text
from textual import events
from textual.app import ComposeResult

from ...core.decide.bulk import Batch
from ...core.decide.outcome import VERBS
from ...core.display import counted
from ...core.model.flags import BLOCKING, HELD, MEANINGS, NO_FLAGS, Flag, Status, flag_names
from ..text.safe import lines, safe
from ..widgets.line_list import TextList
from ..widgets.pane import Pane
from .base import Dialog
from .pick import digit


class Consent(NamedTuple):
    allow: Flag
    reason: str | None


class Look(NamedTuple):
    """Not now: show the rows with these flags instead."""

    flags: Flag


class BulkDialog(Dialog[Consent | Look]):
    CONTEXT = "question"

    def __init__(
        self,
        title: str,
        batch: Batch,
        reason: str | None,
        preview: Text | None,
        preface: Text | None,
    ) -> None:
        super().__init__(title, "full" if preview else "")
        self.counted, self.reason, self.allow = batch, reason, NO_FLAGS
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
        self._preface = [preface, Text()] if preface else []
        self._summary = Pane()
        self.active = self._preview = TextList(preview) if preview else None

    def hints(self) -> dict[str, str]:
        look = {"look": "look at the held rows"} if self._withheld() else {}
        return {
            "confirm": VERBS[self.counted.status],
            **look,
            "reason": "reason",
            "decline": "cancel",
        }

    def body(self) -> ComposeResult:
        self._summarise()
        yield self._summary
        if self._preview is not None:
            yield self._preview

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
        if outcome.not_eligible:
            parts.append(
                safe(f"Left as they are: {outcome.not_eligible:,} already decided.", "faint")
            )
        if self._flagged:
            hint = " A number lets that flag through." if self._toggles else ""
            parts += [Text(), Text.assemble(f"Held back: {outcome.held:,}.", (hint, "faint"))]
        width = max([10, *map(len, flag_names(sum(self._flagged)))]) + 1
        for flag in [*self._toggles, *(flag for flag in BLOCKING if flag in self._flagged)]:
            toggle = Text("      ")
            if flag in self._toggles:
                number = (f"{self._toggles.index(flag) + 1}", "key")
                toggle = Text.assemble(number, f" [{'x' if flag in self.allow else ' '}] ")
            style = "bad" if flag & BLOCKING else "good" if flag in self.allow else "warning"
            name = (f"{self._flagged[flag]:>7,} {flag_names(flag)[0]:<{width}}", style)
            parts.append(Text.assemble(toggle, name, (MEANINGS[flag], "faint")))
        if self.reason and not self._preface:
            parts += [Text(), safe(f"Reason: {self.reason}")]
        self._summary.show(lines([*self._preface, *parts, Text(" ")]))
        self.show_hints()

    async def handle(self, event: events.Key | events.Paste) -> None:
        if (index := digit(event, len(self._toggles))) is not None:
            self.allow ^= self._toggles[index]
            self._summarise()
        else:
            await super().handle(event)

    def do_confirm(self) -> None:
        self.close(Consent(self.allow, self.reason))

    def do_decline(self) -> None:
        self.close()

    def do_look(self) -> None:
        if withheld := self._withheld():
            self.close(Look(withheld))

    async def do_reason(self) -> None:

        from .form import ask_reason

        self.reason = await ask_reason(self, self.reason, "reason, for the log")
        self._summarise()
