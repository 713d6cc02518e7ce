"""Lines to type in, each with choices that complete it."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

from rich.text import Text
from textual.app import ComposeResult

from ...core.review.query import Query, parse_query
from ..view import View
from ..widgets.choices import Choice, Choices
from ..widgets.fields import Field, Labelled
from ..widgets.line_list import LineList
from ..widgets.pane import Pane
from .base import TypingDialog

T = TypeVar("T")


class InputLine(NamedTuple):
    label: str = ""
    text: str = ""
    choices: Callable[[str], Sequence[Choice]] | None = None
    """What is typed to the whole texts that could take its place."""
    placeholder: str = ""


class Form(TypingDialog[T]):
    """The arrows put a choice in the field, so what is saved is always what the field shows."""

    def lay_out(self, lines: Sequence[InputLine]) -> None:
        self.lines = lines
        self.fields = [Field(line.text, line.placeholder) for line in lines]
        self.choices = Choices()

    def inputs(self) -> ComposeResult:
        for line, field in zip(self.lines, self.fields, strict=True):
            yield Labelled(line.label, field) if line.label else field
        if any(line.choices for line in self.lines):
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
        complete = self.lines[self._at].choices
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
        *lines: InputLine,
        parse: Callable[..., T] = str,
        note: Text | None = None,
        classes: str = "",
    ) -> None:
        super().__init__(title, classes)
        self._parse, self._note = parse, note
        self.lay_out(lines or [InputLine()])

    def hints(self) -> dict[str, str]:
        completes = any(line.choices for line in self.lines)
        more = {"complete": "complete", "down": "choose"} if completes else {}
        more = more or ({"complete": "next field"} if len(self.lines) > 1 else {})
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


async def ask_query(view: View[Any], title: str, line: InputLine) -> Query | None:
    """Nothing typed means every row; None if the user cancels."""
    prompt = Prompt(
        title, line, parse=lambda text: parse_query(text.strip() or "all"), classes="top"
    )
    return await view.ask(prompt)


async def ask_reason(
    view: View[Any], current: str | None, title: str = "reason for the next decision"
) -> str | None:
    """The reason from now on: cancelling keeps the current one, and nothing typed clears it."""
    typed = await view.ask(Prompt(title, InputLine(text=current or "")))
    return current if typed is None else typed.strip() or None
