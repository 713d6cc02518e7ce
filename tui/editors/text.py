"""Editing a value as text: prose as it is, and anything else as YAML."""

from textual.app import ComposeResult

from ...core.model.suggestion import Value
from ..dialogs.base import TypingDialog
from ..widgets.fields import TextField
from .as_text import from_text, to_text
from .base import Editor, Subject


class TextEditor(Editor, TypingDialog[Value]):
    HINTS = {"submit": "save and accept", "new_line": "new line", "back": "cancel"}

    def __init__(self, subject: Subject, typed: str | None = None) -> None:
        super().__init__(subject)
        self.field = TextField(to_text(subject.proposal) if typed is None else typed)

    def inputs(self) -> ComposeResult:
        yield self.field

    def value(self) -> object:
        return from_text(self.field.typed, self.subject.proposal)

    async def start(self) -> None:
        self.set_focus(self.field)
        self.preview()

    def changed(self) -> None:
        self.preview()

    def do_new_line(self) -> None:
        self.field.write("\n")
        self.preview()

    def do_down(self) -> None:
        self.field.action_cursor_down()

    def do_up(self) -> None:
        self.field.action_cursor_up()


class CommentEditor(TextEditor):
    EDITS, ACTION = ("comment",), "edit"
