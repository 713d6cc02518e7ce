"""What every editor does: judge the value and render its DDL again after each key."""

from collections.abc import Callable
from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import Vertical

from ...core.errors import LakevetError
from ...core.kinds import KINDS
from ...core.model.flags import BLOCKING, Flag
from ...core.model.live import Lookup
from ...core.model.suggestion import Proposal, Value
from ..dialogs.base import Dialog
from ..text.comparison import flag_notes
from ..text.safe import safe
from ..widgets.comparison import Comparison
from ..widgets.pane import entitle


class Subject(NamedTuple):
    """What is being edited."""

    proposal: Proposal
    lookup: Lookup
    judge: Callable[[Value], tuple[Flag, str | None]]
    """A value's flags, and why it is missing or invalid."""
    tables: Callable[[], list[str]]
    """For completing a foreign key's parent."""
    title: str = ""


class Editor(Dialog[Value]):
    def __init__(self, subject: Subject) -> None:
        proposal = subject.proposal
        super().__init__(subject.title or proposal.target.label)
        self.subject = subject

    def inputs(self) -> ComposeResult:
        raise NotImplementedError

    def value(self) -> object:
        raise NotImplementedError

    def carried_over(self, before: Value, after: Value, other: Value) -> Value:
        """What the edit of one row from `before` to `after` makes of another row's value."""
        return after

    def body(self) -> ComposeResult:
        frame = Vertical(*self.inputs(), classes="framed active")
        entitle(frame, f"editing the {self.subject.proposal.kind}")
        self.comparison = Comparison(frame)
        yield self.comparison

    def _judged(self) -> tuple[Proposal, Flag, str | None]:
        original = self.subject.proposal
        value = KINDS[original.kind].normalise(self.value())
        proposal = original.with_value(value)
        return proposal, *self.subject.judge(value)

    def preview(self) -> None:
        try:
            proposal, flags, reason = self._judged()
        except LakevetError as error:
            self.comparison.refuse(safe(f"! {error}", "bad"))
        else:
            notes = flag_notes(proposal, flags, reason)
            self.comparison.show(proposal, flags, notes, self.subject.lookup)

    def do_submit(self) -> None:
        proposal, flags, reason = self._judged()
        if flags & BLOCKING:
            raise LakevetError(f"It cannot be accepted: {reason}")
        self.close(proposal.value)
