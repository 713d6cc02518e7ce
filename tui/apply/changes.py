"""A screen of changes by object, as Terraform shows them, with their SQL a key away."""

from difflib import unified_diff
from itertools import islice
from typing import TypeVar

from rich.text import Text

from ...core.display import counted
from ...core.kinds.statements import Statement
from ...core.model.flags import FLAGS_BY_NAME, MEANINGS
from ...core.plan.changes import Change, cut
from ...core.plan.outline import Heading, Outline
from ...core.plan.spool import Statements
from ..dialogs.page import Page
from ..text.comparison import word_diff
from ..text.safe import fit, lines, safe
from ..widgets.pane import entitle
from .statements import StatementScreen, brief, in_full

T = TypeVar("T")
DOCUMENT_LINES = 4
"""A value with more lines than this is compared line by line."""
LINES_COMPARED = 2_000
_STYLES = {"+": "good", "~": "accent", "-": "bad"}


def _change_line(change: Change, place_width: int, noun_width: int, width: int) -> Text:
    place_width = min(place_width, width // 3)
    start = Text.assemble(
        (f"   {change.sign} ", _STYLES[change.sign]),
        f"{fit(change.place, place_width, keep_end=True)}  " if place_width else "",
        (f"{change.noun:<{noun_width}}  ", "faint"),
    )
    risks = sorted(change.risks, key="lowers".__ne__)
    risk = f" ! {cut(', '.join(risks), max(12, width // 5))}" if risks else ""
    room = max(1, width - start.cell_len - len(risk) - 1)
    value = safe(change.brief(room))
    if change.evidence:
        value.append(safe(f"  {change.evidence.removeprefix('In the data: ')}", "faint"))
    value.truncate(room, overflow="ellipsis", pad=True)
    return Text.assemble(start, value, (risk, "warning"))


def _values(before: str | None, after: str | None) -> list[Text]:
    if before and after and max(before.count("\n"), after.count("\n")) >= DOCUMENT_LINES:
        old, new = before.split("\n"), after.split("\n")
        if max(len(old), len(new)) <= LINES_COMPARED:  # matching is quadratic
            difference = islice(unified_diff(old, new, n=2, lineterm=""), 2, None)
            return [safe(each, _STYLES.get(each[:1], "faint")) for each in difference]
    marked = word_diff(before or "", after or "")
    return [
        Text.assemble((f"{sign} ", _STYLES[sign]), text or ("(empty)", "faint"))
        for sign, value, text in zip("-+", (before, after), marked, strict=True)
        if value is not None
    ]


def _change_text(change: Change) -> Text:
    what = " ".join(filter(None, [change.noun, change.write.name]))
    risks = (
        safe(f"! {name}: {MEANINGS.get(FLAGS_BY_NAME[name], 'held')}", "warning")
        for name in change.risks
    )
    return lines(
        [
            *_values(*change.texts),
            safe(change.evidence) if change.evidence else None,
            *risks,
            safe(f"{change.target.label} · {what} · row {change.write.row}", "faint"),
        ]
    )


class ChangeScreen(StatementScreen[T]):
    """The list has the cautions that do not fit above it, the changes, then what is left out."""

    CONTEXT = "plan"

    def __init__(self) -> None:
        super().__init__()
        self.outline = Outline(Statements(), "", [], [], {})
        self.shows_sql = False
        self._notes_above: list[str] = []
        self._notes_listed: list[str] = []
        self._place = 0
        """Where the cursor was among the changes."""

    def hints(self) -> dict[str, str]:
        return self.HINTS | ({"switch_pane": "changes"} if self.shows_sql else {})

    def summarise(self) -> None:
        """Show what goes above the list."""
        raise NotImplementedError

    def present(self, outline: Outline) -> None:
        self.outline, self._place = outline, 0
        self._divide_notes()
        self._list(0)

    def _divide_notes(self) -> None:
        notes, (width, height) = self.outline.notes, self.app.size
        room, fitting = height // 4, 0
        for note in notes:
            if (room := room - 1 - len(note) // max(1, width - 12)) < 0:
                break
            fitting += 1
        self._notes_above, self._notes_listed = notes[:fitting], notes[fitting:]

    def on_resize(self) -> None:
        if self.outline.headline:
            self._divide_notes()
            self._list(self.statements.cursor)
            self.summarise()

    def notes(self) -> list[Text]:
        """The cautions that go above the list."""
        said = [safe(f"! {each}", "warning") for each in self._notes_above]
        if more := len(self._notes_listed):
            said.append(safe(f"! {counted(more, 'more caution')} at the top of the list.", "key"))
        return said

    def _list(self, cursor: int) -> None:
        outline = self.outline
        changes = len(self._notes_listed) + len(outline) + len(outline.left_out)
        count = len(outline.statements) if self.shows_sql else changes
        self.statements.set_count(count, cursor)
        self.show_detail()
        self.show_hints()

    def show_detail(self) -> None:
        """The title names the chosen change's object, whose heading may be out of sight."""
        super().show_detail()
        outline, listed = self.outline, self.statements
        item = self._item(listed.cursor) if listed.count else ""
        on = "" if isinstance(item, str) else f" · {item.target.name}"
        if self.shows_sql:
            entitle(listed, f"SQL{on}", counted(listed.count, "statement"))
        else:
            entitle(listed, f"changes{on}", outline.tally().rstrip("."))

    def _item(self, index: int) -> Statement | Heading | Change | str:
        outline = self.outline
        if self.shows_sql:
            return outline.statements[index]
        if (line := index - len(self._notes_listed)) < 0:
            return f"! {self._notes_listed[index]}"
        if line < len(outline):
            return outline[line]
        return outline.left_out[line - len(outline)].sentence()

    def line(self, index: int, width: int) -> Text:
        item = self._item(index)
        if isinstance(item, Statement):
            return Text(f" {brief(str(item.request), item.target.name, width - 1)}")
        if isinstance(item, Heading):
            name = fit(item.label, width - 9, keep_end=True).rstrip()
            return Text.assemble((f" {name}", "bold"), ("  risky" * item.is_risky, "warning"))
        if isinstance(item, Change):
            page = self.outline.page(self.outline.group_at(index - len(self._notes_listed)))
            return _change_line(item, page.place_width, page.noun_width, width)
        return safe(fit(f" {item}", width), "warning")

    def whole(self, index: int) -> Text:
        item = self._item(index)
        if isinstance(item, Statement):
            return in_full(item.request, item.inverse)
        if isinstance(item, Heading):
            noun = "risky change" if item.is_risky else "change"
            return safe(f"{item.label}: {counted(item.changes, noun)}")
        return _change_text(item) if isinstance(item, Change) else safe(item)

    async def do_open(self) -> None:
        if self.statements.count:
            title = "statement" if self.shows_sql else "change"
            await self.ask(Page(title, self.whole(self.statements.cursor)))

    def do_switch_pane(self) -> None:
        """The SQL opens on the statement that makes the chosen change."""
        cursor = self._place
        if not self.shows_sql:
            self._place = self.statements.cursor
            item = self._item(self._place) if self.statements.count else None
            item = self._item(self._place + 1) if isinstance(item, Heading) else item
            cursor = item.statement if isinstance(item, Change) else 0
        self.shows_sql = not self.shows_sql
        self._list(cursor)

    def _go_to_group(self, step: int) -> None:
        if not self.shows_sql:
            outline, first = self.outline, len(self._notes_listed)
            group = outline.group_at(self.statements.cursor - first) + step
            self.statements.move_to(first + outline.start_of(group))

    def do_next_table(self) -> None:
        self._go_to_group(1)

    def do_previous_table(self) -> None:
        self._go_to_group(-1)

    def do_decline(self) -> None:
        self.close()
