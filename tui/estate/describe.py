"""A form for a table: every column with its type, evidence and text, and a line to write in."""

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical

from ...core import kinds
from ...core.decide import undo
from ...core.decide.describing import COMMENT, SEEN, Entry, Written, write_texts
from ...core.display import counted
from ...core.errors import LakevetError
from ...core.estate.buffer import from_buffer, to_buffer
from ...core.estate.by_hand import open_table, table_entries
from ...core.kinds.base import Assessment, facts
from ...core.model.flags import BLOCKING, HELD, Flag
from ...core.model.live import Live, ObjectState, Unread
from ...core.model.suggestion import Proposal
from ...core.model.target import Target
from ...core.review.snapshots import known_state
from ..app import key_name
from ..dialogs.base import TypingDialog
from ..dialogs.page import Question
from ..editors.as_text import in_editor
from ..text.comparison import flag_notes
from ..text.ddl import ddl_text
from ..text.safe import safe
from ..widgets.fields import Signs, TextField
from ..widgets.line_list import LineList
from ..widgets.pane import Pane, entitle
from .entry_text import Widths, about_text, entry_line, statement_text
from .figures import TableFigures

_MOST_BELOW = 26
"""The lines of the list's frame and of all that is under it, at their tallest."""
_FIELD_KEYS = ("ctrl+u", "ctrl+d")
"""These turn pages elsewhere, and delete text here."""


class _Field(TextField):
    """One field for every entry in turn."""

    def put(self, text: str) -> None:
        self._signs = Signs(keep_lines=True)
        self._original = (self._signs.shown(text), text)
        self.load_text(self._original[0])
        self.move_cursor(self.document.end)


class DescribeScreen(TypingDialog[bool]):
    """Closes with whether anything was decided."""

    DEFAULT_CSS = """
    DescribeScreen #form { background: $background; }
    DescribeScreen #form > .bar { dock: bottom; }
    DescribeScreen #about { padding: 0 1; min-height: 4; max-height: 5; }
    DescribeScreen #writing { height: 4; padding: 0 1; }
    DescribeScreen #statement { padding: 0 1; min-height: 3; max-height: 3; }
    DescribeScreen.-tall #about { min-height: 6; max-height: 9; }
    DescribeScreen.-tall.roomy #about { min-height: 3; }
    DescribeScreen.-tall.roomy #writing { height: auto; }
    DescribeScreen.-tall #statement { max-height: 6; }
    """
    CONTEXT = "describe"
    HINTS = {
        "submit": "save, next",
        "complete": "suggestion",
        "edit_external": "$EDITOR",
        "undo": "undo",
        "down": "move",
        "new_line": "new line",
        "back": "done",
    }

    def __init__(self, at: Target, reason: str | None = None) -> None:
        super().__init__(at.name)
        self._at, self._reason = at, reason
        self.entries: list[Entry] = []
        self.drafts: dict[Target, str] = {}
        """What was typed and has not been saved."""
        self._live: Live = Unread(at.whole)
        self._buffer: tuple[str, list[Entry], dict[Target, str]] | None = None
        """What $EDITOR left, for as long as it has a mistake, and what it was made from."""
        self._saves: list[int] = []
        """The line that each action was made on."""
        self._decided = False
        self._figures, self._widths = TableFigures(), Widths()
        self.list = self.active = LineList(self._line, classes="framed active")
        self.list.on_move = self._load
        self.about = Pane(id="about", classes="framed")
        self.field = _Field("")
        self._frame = Vertical(self.field, id="writing", classes="framed active")
        self.statement = Pane(id="statement")

    def compose(self) -> ComposeResult:
        with Vertical(id="form"):
            yield from (self.list, self.about, self._frame, self.statement)
            yield from self.footer()

    @property
    def entry(self) -> Entry:
        return self.entries[self.list.cursor]

    async def start(self) -> None:
        at = self._at
        self._show(
            await self.work("Reading", lambda _: open_table(self.bench, at.name), remote=True)
        )
        places = [entry.target.place for entry in self.entries]
        is_named = at.column is not None and at.place in places
        self.list.move_to(places.index(at.place) if is_named else self._next_blank(0) or 0)
        self.set_focus(self.field)
        self.run_worker(self._read_figures())

    async def _read_figures(self) -> None:
        await self._figures.read(self.bench, self._at.name)
        self._show_about()
        self.list.refresh()

    def _show(self, entries: list[Entry]) -> None:
        self.entries, self._live = entries, known_state(self.review, self._at)
        self._widths = Widths.of(entries)
        self.list.styles.max_height = len(entries) + 2  # the field stays close to a short list
        self.list.set_count(len(entries))
        self.on_resize()
        self._load()

    def on_resize(self) -> None:
        """Under a list that is shown whole, the panes can follow their texts and move no line."""
        self.set_class(len(self.entries) + _MOST_BELOW <= self.app.size.height, "roomy")

    def _line(self, index: int, width: int) -> Text:
        entry = self.entries[index]
        line = entry_line(entry, self.drafts.get(entry.target), self._figures, self._widths, width)
        return Text.assemble("▸" if index == self.list.cursor else " ", line)

    def _show_about(self) -> None:
        at = self.entry.target
        place = self._live.find(at) if isinstance(self._live, ObjectState) else None
        self.about.show(about_text(self.entry, self._figures))
        entitle(self.about, facts(place) if place else "", self._figures.caption(at))

    def _load(self) -> None:
        """Put the text at the cursor in the field."""
        entry = self.entry
        self.field.put(self.drafts.get(entry.target, entry.text))
        entitle(self._frame, entry.target.short_label)
        self._show_about()
        blanks = sum(each.is_blank for each in self.entries)
        counts = f"{blanks:,} blank · {self.list.cursor + 1:,} of {len(self.entries):,}"
        entitle(self.list, f"describing {self._at.name}", counts)
        self.changed()

    def _judge(self, proposal: Proposal) -> Assessment:
        flags, why = kinds.check(proposal, lambda _: self._live, self.bench.settings)
        flags |= COMMENT.own_flags(proposal)
        if (suggestion := self.entry.suggestion) and suggestion.value == proposal.value:
            flags |= suggestion.flags & ~SEEN
        return Assessment(flags, why)

    def changed(self) -> None:
        entry, text = self.entry, self.field.typed
        self.drafts.pop(entry.target, None)
        if text != entry.text:
            self.drafts[entry.target] = text
        self.list.refresh()
        if not (entry.accepted or entry.target in self.drafts):
            self.statement.show(Text())
            return
        proposal = Proposal(COMMENT.name, entry.target, text)
        flags, why = self._judge(proposal)
        notes = flag_notes(proposal, flags & (BLOCKING | HELD), why)
        ddl = ddl_text(proposal, flags, lambda _: self._live)
        self.statement.show(
            lambda width: statement_text(notes, ddl, 6 if self.has_class("-tall") else 3, width)
        )

    async def handle(self, event: events.Key | events.Paste) -> None:
        key = key_name(event) if isinstance(event, events.Key) else ""
        action = self.host.keymap.actions[self.CONTEXT].get(key)
        if action and len(key) > 1 and key not in ("space", *_FIELD_KEYS):
            self.tell("")
            await self.perform(action)
        else:
            await super().handle(event)

    async def click_line(self, pane: LineList, index: int, double: bool) -> None:
        pane.move_to(index)

    def _next_blank(self, start: int) -> int | None:
        """Unsaved text counts as a blank. It goes round the end."""
        order = (at % len(self.entries) for at in range(start, start + len(self.entries)))
        wanting = (
            at
            for at in order
            if self.entries[at].is_blank or self.entries[at].target in self.drafts
        )
        return next(wanting, None)

    async def _save(self, texts: list[tuple[Entry, str]], allow: Flag) -> Written:
        """Each text stays a draft unless it is saved."""
        texts = [(entry, text) for entry, text in texts if text != entry.text]
        self.drafts |= {entry.target: text for entry, text in texts}
        review, who = self.review, self.bench.user
        written = await self.work(
            "Saving",
            lambda progress: write_texts(review, texts, who, allow, self._reason, progress),
        )
        if written.is_logged:
            self._saves.append(self.list.cursor)
            self._decided = True
        for entry, _ in texts:
            if entry.target not in written.left:
                del self.drafts[entry.target]
        await self._reread()
        return written

    async def _reread(self) -> None:
        self._show(await self.work("Reading", lambda _: table_entries(self.review, self._at.whole)))

    async def do_submit(self) -> None:
        entry, text = self.entry, self.field.typed
        if text != entry.text:
            flags, why = self._judge(Proposal(COMMENT.name, entry.target, text))
            if flags & BLOCKING:
                raise LakevetError(f"It cannot be accepted: {why}")
            written = await self._save([(entry, text)], HELD)
            if left := written.lines():
                now = self.entry.text or "no comment"
                raise LakevetError(f"{left[0]} It now has: {now[:200]}")
            if written.outcome.awaiting:
                self.tell(f"{entry.target.short_label} is saved, and awaits approval.", "warning")
        if (place := self._next_blank(self.list.cursor + 1)) is not None:
            self.list.move_to(place)
        else:
            self.list.step(1)
            leave, plan = self.key_for("back"), self.host.keymap.key("plan")
            self.tell(f"Nothing is blank. {leave} leaves, and then {plan} shows the plan.", "good")

    def do_complete(self) -> None:
        if (suggestion := self.entry.suggestion) is None:
            self.tell("There is no suggestion here.", "faint")
        elif self.entry.target in self.drafts and self.field.typed:
            self.tell("That would replace what you typed. Clear it first.", "warning")
        else:
            self.field.put(suggestion.value)
            self.changed()

    def do_new_line(self) -> None:
        self.field.write("\n")
        self.changed()

    async def do_undo(self) -> None:
        """The typing at the cursor; or else the last save made here."""
        if self.drafts.pop(self.entry.target, None) is not None:
            return self._load()
        if not self._saves:
            raise LakevetError("There is nothing of this form's to undo.")
        reversal = await self.work("Undoing", lambda _: undo.undo(self.review, self.bench.user))
        place = self._saves.pop()
        await self._reread()
        self.list.move_to(place)
        return self.tell(reversal.sentence() if reversal else "", "faint")

    async def do_edit_external(self) -> None:
        evidence = {entry.target: self._figures.in_a_line(entry.target) for entry in self.entries}
        # A buffer that was kept is read against what it showed, so it puts no older text back.
        fresh = to_buffer(self.entries, self.drafts, evidence), self.entries, dict(self.drafts)
        text, shown, drafts = self._buffer or fresh
        text = in_editor(self.app, text, ".md")
        self._buffer = text, shown, drafts
        try:
            texts = from_buffer(text, shown)
        except LakevetError as error:
            again = f"Nothing is lost: {self.key_for('edit_external')} opens your text again."
            raise LakevetError(f"{error} {again}") from error
        self._buffer = None
        for entry, _ in texts:
            if self.drafts.get(entry.target) == drafts.get(entry.target):
                self.drafts.pop(entry.target, None)
        written = await self._save(texts, SEEN)
        said = written.outcome.sentence()
        if written.left:
            self.list.move_to([each.target in written.left for each in self.entries].index(True))
            said += f" Those have a *, and {self.key_for('submit')} saves each."
        self.tell(said, "warning" if written.left else "good")

    async def do_back(self) -> None:
        unsaved = [counted(len(self.drafts), "text")] if self.drafts else []
        unsaved += ["what you wrote in $EDITOR"] if self._buffer else []
        text = safe(f"Not saved: {' and '.join(unsaved)}.")
        if not unsaved or await self.ask(Question("leave without saving?", text, "leave", "stay")):
            self.close(self._decided)

    async def interrupt(self) -> None:
        await self.do_back()
