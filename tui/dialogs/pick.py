"""Picking one of a few, or one of many by typing."""

from collections.abc import Callable, Sequence

from textual import events
from textual.app import ComposeResult

from ..widgets.choices import Choice, Choices
from ..widgets.fields import Field
from ..widgets.line_list import LineList
from .base import Dialog, TypingDialog


def digit(event: events.Key | events.Paste, count: int) -> int | None:
    """The index that the keys 1 to 9 stand for."""
    keys = [str(number) for number in range(1, min(count, 9) + 1)]
    return keys.index(event.key) if isinstance(event, events.Key) and event.key in keys else None


def numbered(choices: Sequence[Choice]) -> list[Choice]:
    return [
        choice._replace(label=f"{number if number < 10 else ' '} {choice.label}")
        for number, choice in enumerate(choices, 1)
    ]


class Menu(Dialog[Choice]):
    CONTEXT = "choice"
    HINTS = {"submit": "choose", "back": "cancel"}

    def __init__(self, title: str, choices: Sequence[Choice], at: int = 0) -> None:
        super().__init__(title)
        self.choices = self.active = Choices(numbered(choices))
        self.choices.cursor = at
        self.choices.styles.height = min(len(choices), 16)

    def body(self) -> ComposeResult:
        yield self.choices

    async def handle(self, event: events.Key | events.Paste) -> None:
        if (index := digit(event, self.choices.count)) is not None:
            self.close(self.choices.choices[index])
        else:
            await super().handle(event)

    def do_submit(self) -> None:
        self.close(self.choices.chosen)

    async def click_line(self, pane: LineList, index: int, double: bool) -> None:
        self.close(self.choices.choices[index])


class Finder(TypingDialog[Choice]):
    HINTS = {"submit": "choose", "down": "move", "back": "cancel"}

    def __init__(
        self, title: str, find: Callable[[str], Sequence[Choice]], caveat: str = ""
    ) -> None:
        super().__init__(title)
        self._caveat = caveat
        self._find, self.field = find, Field()
        self.choices = self.active = Choices(empty="Nothing matches.")
        self.choices.styles.height = 14

    def body(self) -> ComposeResult:
        yield self.field
        yield self.choices

    async def start(self) -> None:
        self.set_focus(self.field)
        self.tell(self._caveat, "warning")
        self.changed()

    def changed(self) -> None:
        self.choices.offer(self._find(self.field.typed))

    def do_submit(self) -> None:
        if self.choices.chosen:
            self.close(self.choices.chosen)

    async def click_line(self, pane: LineList, index: int, double: bool) -> None:
        self.close(self.choices.choices[index])
