"""The catalog's value and the suggestion side by side, then notes, then the exact DDL."""

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widget import Widget

from ...core.changes.base import Lookup
from ...core.model.flags import Flag
from ...core.model.suggestion import Proposal
from ..text.comparison import sides
from ..text.ddl import ddl_text
from ..text.safe import lines
from .pane import Pane


class Comparison(Vertical):
    """An editor passes its fields as `editing`, which then take the suggestion's place."""

    def __init__(self, editing: Widget | None = None) -> None:
        super().__init__()
        self.live = Pane(title="in the catalog", classes="framed")
        self.suggested = Pane(title="suggested", classes="framed")
        self.notes, self.ddl = Pane(id="notes"), Pane(id="ddl")
        self._editing = editing

    def compose(self) -> ComposeResult:
        yield Horizontal(self.live, self._editing or self.suggested)
        yield self.notes
        yield self.ddl

    def show(self, proposal: Proposal, flags: Flag, notes: list[Text], lookup: Lookup) -> None:
        old, new = sides(proposal, lookup(proposal.table))
        self.live.show(old)
        self.suggested.show(new)
        self.notes.show(lines(notes))
        self.ddl.show(ddl_text(proposal, flags, lookup))

    def refuse(self, why: Text) -> None:
        """What is typed is not a value yet."""
        self.notes.show(why)
        self.ddl.show(Text())

    def clear(self) -> None:
        for pane in (self.live, self.suggested, self.notes, self.ddl):
            pane.show(Text())
