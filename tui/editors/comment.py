"""A comment is edited as text."""

from textual.app import ComposeResult

from ...core.model.suggestion import Value
from ..dialogs.base import TypingDialog
from ..widgets.fields import TextField
from .base import Editor, Subject


class CommentEditor(Editor, TypingDialog[Value]):
    HINTS = {"submit": "save and accept", "new_line": "new line", "back": "cancel"}

    def __init__(self, subject: Subject) -> None:
        super().__init__(subject)
        self.field = TextField(subject.proposal.value)

    def inputs(self) -> ComposeResult:
        yield self.field

    def value(self) -> object:
        return self.field.typed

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
