"""What every screen and dialog shares: keys from the keymap, a status line and a key bar."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, ClassVar, TypeVar, cast

from rich.text import Text
from textual import events
from textual.app import ComposeResult

from ..core.progress import Progress
from ..core.review.file import Review
from ..core.workbench import Workbench
from ..keymaps.actions import CONTEXTS
from .app import Callback, LakevetApp, QueuedScreen, key_name
from .text.safe import safe
from .widgets.line_list import LineList
from .widgets.pane import Pane

T = TypeVar("T")
R = TypeVar("R")


class View(QueuedScreen[T], inherit_bindings=False):
    """The action `name` is the method `do_name`."""

    AUTO_FOCUS = ""
    CONTEXT: ClassVar[str]
    HINTS: ClassVar[dict[str, str]] = {}
    """The actions for the key bar, most wanted first, with what to call them here."""
    KEPT_HINTS: ClassVar[frozenset[str]] = frozenset()
    """Those that a narrow bar gives up last."""

    def __init__(self) -> None:
        super().__init__()
        self.active: LineList | None = None
        """The list that the moving keys move."""
        self._status = Pane(id="status")
        self._hint_line = Pane(id="keys", classes="bar")

    @property
    def host(self) -> LakevetApp:
        return cast(LakevetApp, self.app)

    @property
    def bench(self) -> Workbench:
        return self.host.bench

    @property
    def review(self) -> Review:
        return self.bench.review

    def footer(self) -> ComposeResult:
        self.show_hints()
        yield self._status
        yield self._hint_line

    def hints(self) -> dict[str, str]:
        return self.HINTS

    def show_hints(self) -> None:
        self._hint_line.show(partial(self._key_bar, self.hints()))

    def _key_bar(self, hints: dict[str, str], width: int) -> Text:
        """As many as fit, and always the last, which is the way to the rest or the way out."""
        parts = {
            action: Text.assemble(" ", (key, "key"), f" {label} ")
            for action, label in hints.items()
            if (key := self.key_for(action))
        }
        for action in sorted(list(parts)[-2::-1], key=self.KEPT_HINTS.__contains__):
            if sum(part.cell_len for part in parts.values()) > width:
                del parts[action]
        return Text().join(parts.values())

    def key_for(self, action: str) -> str:
        return self.host.keymap.key(action) if action in self.host.keymap.keys else ""

    def tell(self, message: str, style: str = "") -> None:
        """Say something until the next key."""
        self._status.show(safe(message, style, keep_lines=True) if message else Text())

    def close(self, result: T | None = None) -> None:
        self.closed, self.result = True, result

    def enqueue(self, callback: Callback) -> None:
        """Do something in its turn among the keys, unless this view has lost them by then."""
        self.host.enqueue(lambda: callback() if self.host.view is self else None)

    async def ask(self, view: "View[R]") -> R | None:
        return await self.host.ask(view)

    async def work(self, label: str, work: Callable[[Progress], R], *, remote: bool = False) -> R:
        """Run it off the screen's thread and wait, with progress if it takes a while."""
        return await self.host.wait_for(self.host.job(label, work, remote=remote))

    async def handle(self, event: events.Key | events.Paste) -> None:
        if isinstance(event, events.Key):
            self.tell("")
            if event.key == "ctrl+c":
                await self.interrupt()
            elif action := self.host.keymap.actions[self.CONTEXT].get(key_name(event)):
                await self.perform(action)

    def handler(self, action: str) -> Callback | None:
        return getattr(self, f"do_{action}", None)

    def actions(self) -> list[str]:
        return [action for action in CONTEXTS[self.CONTEXT] if self.handler(action)]

    async def perform(self, action: str) -> None:
        if (handler := self.handler(action)) and isinstance(waiting := handler(), Awaitable):
            await waiting

    async def interrupt(self) -> None:
        self.close()

    def activate(self, pane: LineList) -> None:
        if self.active is not None:
            self.active.remove_class("active")
        self.active = pane.add_class("active")

    def on_line_list_clicked(self, click: LineList.Clicked) -> None:
        self.enqueue(lambda: self.click_line(click.pane, click.index, click.double))

    async def click_line(self, pane: LineList, index: int, double: bool) -> None:
        self.activate(pane)
        pane.move_to(index)
        if double:
            await self.perform("open")

    def _step(self, lines: int, pages: int = 0) -> None:
        if self.active is not None:
            self.active.step(lines + pages * self.active.page)

    def do_down(self) -> None:
        self._step(1)

    def do_up(self) -> None:
        self._step(-1)

    def do_page_down(self) -> None:
        self._step(0, 1)

    def do_page_up(self) -> None:
        self._step(0, -1)

    def do_top(self) -> None:
        self._step(-(2**40))

    def do_bottom(self) -> None:
        self._step(2**40)

    def do_back(self) -> Any:
        self.close()

    def do_quit(self) -> Any:
        self.close()
