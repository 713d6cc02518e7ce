"""What every editor does: judge the value and render its DDL again after each key."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.containers import Vertical

from ...core.errors import LakevetError
from ...core.kinds import KINDS
from ...core.model.flags import BLOCKING, Flag
from ...core.model.live import Lookup, ObjectState
from ...core.model.row import Row
from ...core.model.suggestion import Proposal, Value
from ...core.model.target import Target
from ...core.settings import Settings
from ..dialogs.base import Dialog
from ..dialogs.form import Form
from ..text.comparison import flag_notes
from ..text.safe import safe
from ..text.targets import with_type
from ..view import View
from ..widgets.choices import Choice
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


class Spot(NamedTuple):
    """Where the browser writes a value by hand."""

    kind: str
    target: Target
    column: str | None
    """The column at the cursor, also where the kind goes on the whole table."""
    state: ObjectState
    accepted: list[Row]
    """The target's rows of any kind that are not in the catalog yet; the latest decision last."""
    settings: Settings

    @property
    def values(self) -> list[Value]:
        """An editor starts from these, or saving it unchanged would take them back."""
        return [row.value for row in self.accepted if row.kind == self.kind]


class Editor(Dialog[Value]):
    EDITS: ClassVar[tuple[str, ...]] = ()
    """The names of its kinds."""
    ACTION: ClassVar[str | None] = None
    """The browser's action that offers it first."""

    @classmethod
    def offers(cls, spot: Spot) -> list[Choice]:
        """The values to start from by hand: what was accepted, or else what the catalog holds."""
        kind, held = KINDS[spot.kind], None
        with suppress(LookupError):  # some kinds need a value to know where to look
            held = kind.live(
                Proposal(kind.name, spot.target, "" if kind.is_text else {}), spot.state
            )
        return [Choice(kind.noun, "", [held, *spot.values][-1])]

    @classmethod
    async def prepare(
        cls, view: View[Any], spot: Spot, value: Value
    ) -> tuple[Value, list[ObjectState]] | None:
        """The chosen offer, completed, with other objects that were read; None if cancelled."""
        return value, []

    @classmethod
    def sort_of(cls, row: Row) -> str:
        """Marked rows share one edit if this is the same for them."""
        return row.kind

    @classmethod
    def carried_over(cls, before: Value, after: Value, other: Value, settings: Settings) -> Value:
        """What the edit of one row from `before` to `after` makes of another row's value."""
        return after

    def __init__(self, subject: Subject) -> None:
        proposal = subject.proposal
        super().__init__(subject.title or with_type(proposal.target, proposal.target.label))
        self.subject = subject

    def inputs(self) -> ComposeResult:
        raise NotImplementedError

    def value(self) -> object:
        raise NotImplementedError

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


class FormEditor(Editor, Form[Value]):
    HINTS = {"submit": "save and accept", "down": "choose", "complete": "next", "back": "cancel"}

    def inputs(self) -> ComposeResult:
        return Form.inputs(self)

    def filled(self) -> None:
        self.preview()
