"""Lines to type in, each with choices that complete it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from rich.text import Text
from textual.app import ComposeResult

from ..widgets.choices import Choice, Choices
from ..widgets.fields import Field, Labelled
from ..widgets.line_list import LineList
from ..widgets.pane import Pane
from .base import TypingDialog

T = TypeVar("T")


class Entry(NamedTuple):
    label: str = ""
    text: str = ""
    choices: Callable[[str], Sequence[Choice]] | None = None
    """What is typed to the whole texts that could take its place."""
    placeholder: str = ""


class Form(TypingDialog[T]):
    """The arrows put a choice in the field, so what is saved is always what the field shows."""

    def lay_out(self, entries: Sequence[Entry]) -> None:
        self.entries = entries
        self.fields = [Field(entry.text, entry.placeholder) for entry in entries]
        self.choices = Choices()

    def inputs(self) -> ComposeResult:
        for entry, field in zip(self.entries, self.fields, strict=True):
            yield Labelled(entry.label, field) if entry.label else field
        if any(entry.choices for entry in self.entries):
            yield self.choices

    @property
    def texts(self) -> list[str]:
        return [field.typed for field in self.fields]

    @property
    def _at(self) -> int:
        return next((at for at, field in enumerate(self.fields) if field is self.focused), 0)

    async def start(self) -> None:
        self._enter(0)

    def _enter(self, at: int) -> None:
        self.set_focus(self.fields[at % len(self.fields)])
        self.changed()

    def changed(self) -> None:
        complete = self.entries[self._at].choices
        self.choices.remove_class("active")
        if self.choices.is_attached:
            self.choices.offer(complete(self.texts[self._at]) if complete else [])
        self.filled()

    def filled(self) -> None:
        """Called whenever a field's text may have changed."""

    def _take(self, index: int) -> None:
        self.choices.add_class("active").move_to(index)
        if choice := self.choices.chosen:
            self.fields[self._at].put(choice.value or choice.label)
            self.filled()

    def _walk(self, step: int) -> None:
        if not self.choices.count:
            self._enter(self._at + step)
        else:
            self._take(self.choices.cursor + step if self.choices.has_class("active") else 0)

    def do_down(self) -> None:
        self._walk(1)

    def do_up(self) -> None:
        self._walk(-1)

    def do_complete(self) -> None:
        texts = [choice.value or choice.label for choice in self.choices.choices]
        if texts and self.texts[self._at] not in texts:
            self._take(0)
            self.changed()
        else:
            self._enter(self._at + 1)

    async def click_line(self, pane: LineList, index: int, double: bool) -> None:
        self._take(index)
        if double:
            await self.perform("submit")


class Prompt(Form[T]):
    """Closes with `parse(*texts)`; a `LakevetError` from that is shown, and the typing goes on."""

    def __init__(
        self,
        title: str,
        *entries: Entry,
        parse: Callable[..., T] = str,
        note: Text | None = None,
        classes: str = "",
    ) -> None:
        super().__init__(title, classes)
        self._parse, self._note = parse, note
        self.lay_out(entries or [Entry()])

    def hints(self) -> dict[str, str]:
        completes = any(entry.choices for entry in self.entries)
        more = {"complete": "complete", "down": "choose"} if completes else {}
        more = more or ({"complete": "next field"} if len(self.entries) > 1 else {})
        return {"submit": "done", **more, "back": "cancel"}

    def body(self) -> ComposeResult:
        yield Pane(self._note)
        yield from self.inputs()

    def do_submit(self) -> None:
        self.close(self._parse(*self.texts))


def matching(names: Sequence[str], typed: str, limit: int = 200) -> list[str]:
    """The names that hold what was typed, those that start with it first."""
    typed = typed.strip().lower()
    found = [name for name in names if typed in name.lower()]
    found.sort(key=lambda name: not name.lower().rpartition(".")[2].startswith(typed))
    return found[:limit]
