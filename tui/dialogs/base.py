"""A box over the screen, and one that has text to type in."""

from typing import TypeVar

from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical

from ..app import key_name
from ..view import View
from ..widgets.pane import entitle

T = TypeVar("T")


class Dialog(View[T]):
    def __init__(self, title: str, classes: str = "") -> None:
        super().__init__()
        self.heading = title
        self.add_class(*classes.split())

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        with Vertical(id="box") as box:
            entitle(box, self.heading)
            yield from self.body()
            yield from self.footer()


class TypingDialog(Dialog[T]):
    """Keys go to the focused field here and now, so that they keep their order with Enter."""

    CONTEXT = "field"

    def key_for(self, action: str) -> str:
        keys = (key for key in self.host.keymap.keys[action] if len(key) > 1 and key != "space")
        return next(keys, "").replace("escape", "esc")

    def changed(self) -> object:
        """Called after each key that reached a field."""

    async def handle(self, event: events.Key | events.Paste) -> None:
        from ..widgets.fields import Field, TextField

        field = self.focused
        if not isinstance(field, Field | TextField):
            return await super().handle(event)
        if isinstance(event, events.Paste):
            field.write(event.text.replace("\r\n", "\n").replace("\r", "\n"))
        elif len(key := key_name(event)) == 1 or key == "space":
            field.write(event.character or "")
        elif key == "ctrl+c" or self.handler(self.host.keymap.actions["field"].get(key, "")):
            return await super().handle(event)
        elif (bound := self.active_bindings.get(key)) and bound.node is field:
            await self.app.run_action(bound.binding.action, field)
        self.tell("")
        self.changed()
        return None
