"""Text to read, and a question to answer with yes or no."""

from rich.text import Text
from textual.app import ComposeResult

from ..widgets.line_list import TextList
from ..widgets.pane import Pane
from .base import Dialog


class Page(Dialog[None]):
    CONTEXT = "page"
    HINTS = {"down": "down", "up": "up", "page_down": "page", "back": "close"}

    def __init__(self, title: str, text: Text) -> None:
        super().__init__(title, "full")
        self.active = self.text = TextList(text)

    def body(self) -> ComposeResult:
        yield self.text

    def do_open(self) -> None:
        self.close()


class Question(Dialog[bool]):
    CONTEXT = "question"

    def __init__(self, title: str, text: Text, yes: str, no: str = "cancel") -> None:
        super().__init__(title)
        self._text, self._hints = text, {"confirm": yes, "decline": no}

    def hints(self) -> dict[str, str]:
        return self._hints

    def body(self) -> ComposeResult:
        yield Pane(self._text)

    def do_confirm(self) -> None:
        self.close(True)

    def do_decline(self) -> None:
        self.close()
