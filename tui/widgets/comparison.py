"""The catalog's value and the suggestion side by side, the data, notes and the exact DDL."""

from collections.abc import Sequence
from functools import partial
from itertools import takewhile

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widget import Widget

from ...core.model.claim import ClaimResult
from ...core.model.flags import Flag
from ...core.model.live import Lookup
from ...core.model.suggestion import Proposal
from ..text.comparison import sides
from ..text.ddl import ddl_text
from ..text.safe import lines, safe
from .pane import Pane, entitle, wrapped

LEAST_DDL_LINES = 2
LEAST_LISTED = 4


class Comparison(Vertical):
    """An editor passes its fields as `editing`, which then take the suggestion's place."""

    def __init__(self, editing: Widget | None = None) -> None:
        super().__init__()
        self.live = Pane(title="in the catalog", classes="framed")
        self.suggested = Pane(title="suggested", classes="framed")
        self.data = Pane(title="in the data", id="data", classes="framed")
        self.set_class(editing is None, "with-data")
        self.below = Pane(id="below")
        self._editing = editing
        self._shown = (Text(), Text())

    def compose(self) -> ComposeResult:
        panes = [self._editing] if self._editing else [self.suggested, self.data]
        yield Horizontal(self.live, *panes)
        yield self.below

    def show(
        self,
        proposal: Proposal,
        flags: Flag,
        notes: list[Text],
        lookup: Lookup,
        results: Sequence[ClaimResult] = (),
    ) -> None:
        old, new = sides(proposal, lookup(proposal.target), results)
        self.live.show(old)
        self.suggested.show(new)
        self._show_below(lines(notes), ddl_text(proposal, flags, lookup))

    def show_data(self, said: list[Text], caption: str) -> None:
        self.data.show(partial(self._fit_data, said))
        entitle(self.data, "in the data", caption)

    def _fit_data(self, said: list[Text], width: int) -> Text:
        """Where the pane is a low strip, its last line takes all that is left."""
        if not 0 < (height := self.data.size.height) < LEAST_LISTED:
            return lines(said)
        apart = list(takewhile(lambda line: line.cell_len <= width, said[: height - 1]))
        rest = safe(" │ ", "faint").join(said[len(apart) :])
        if len(apart) == height - 1:
            rest.truncate(width, overflow="ellipsis")
        return lines([*apart, rest])

    def refuse(self, why: Text) -> None:
        """What is typed is not a value yet."""
        self._show_below(why, Text())

    def clear(self) -> None:
        self.live.show(Text())
        self.suggested.show(Text())
        self.show_data([], "")
        self._show_below(Text(), Text())

    def _show_below(self, notes: Text, ddl: Text) -> None:
        if (notes, ddl) != self._shown:
            before, self._shown = self._shown[1].plain, (notes, ddl)
            # A statement too long for the pane is shown from where it is being typed in.
            pairs = enumerate(zip(before, ddl.plain, strict=False)) if self._editing else ()
            typed_at = next((at for at, (old, new) in pairs if old != new), 0)
            self.below.show(partial(self._share, notes, ddl, typed_at))

    def _share(self, notes: Text, ddl: Text, typed_at: int, width: int) -> Text:
        console, height = self.app.console, self.below.size.height
        said = wrapped(notes, console, width, height - LEAST_DDL_LINES) if notes else []
        room = height - len(said)
        if (start := typed_at - (room - 1) * width * 3 // 4) > 0 and len(
            ddl
        ) > room * width * 3 // 4:
            ddl = Text.assemble(("… ", "key"), ddl[start:])
        return lines([*said, *wrapped(ddl, console, width, room)])
