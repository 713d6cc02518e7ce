"""A short list to pick from."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from rich.text import Text

from ..text.safe import fit
from .line_list import LineList


class Choice(NamedTuple):
    label: str
    hint: str = ""
    value: Any = None


class Choices(LineList):
    RESTS = False

    def __init__(self, choices: Sequence[Choice] = (), *, empty: str = "") -> None:
        super().__init__(empty=empty, classes="active")
        self.choices, self.count = choices, len(choices)

    def on_mount(self) -> None:
        self.offer(self.choices, self.cursor)

    def offer(self, choices: Sequence[Choice], cursor: int = 0) -> None:
        self.choices = choices
        self._label_width = max((len(choice.label) for choice in choices), default=0) + 2
        self.set_count(len(choices), cursor)

    @property
    def chosen(self) -> Choice | None:
        return self.choices[self.cursor] if self.choices else None

    def line(self, index: int, width: int) -> Text:
        label, hint, _ = self.choices[index]
        label_width = min(self._label_width, width * 2 // 3) if hint else width - 1
        current = index == self.cursor and self.has_class("active")
        return Text.assemble(
            "▸" if current else " ",
            fit(label, label_width),
            (fit(hint, width - label_width - 1), "faint"),
        )
