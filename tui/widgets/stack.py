"""Lists above a pane of detail, each as tall as its content while there is room."""

from rich.text import Text
from textual.containers import Vertical

from .line_list import LineList
from .pane import FRAME, Pane

PADDING = 2


class Stack(Vertical):
    """The last list that is displayed takes what the others leave."""

    def __init__(self, *lists: LineList) -> None:
        self.lists, self.detail = lists, Pane(classes="framed padded")
        super().__init__(*lists, self.detail)
        self._detail_height = 0

    def show(self, detail: Text) -> None:
        """Call it when a list's length changes, too."""
        self.detail.show(detail)
        self._share()

    def on_resize(self) -> None:
        self._detail_height = 0
        self._share()

    def _share(self) -> None:
        size, shown = self.size, [each for each in self.lists if each.display]
        if not (size.height and shown):  # a reading can end while the screen closes
            return
        *upper, main = shown
        room = size.height
        for each in upper:
            each.styles.height = height = max(1, min(each.count, size.height // 6)) + FRAME
            room -= height
        wanted = max(1, main.count) + FRAME
        lines = self.detail.lines_needed(size.width - FRAME - PADDING)
        height = lines and lines + FRAME
        if wanted + height > room:  # it only grows, so that the list stays still under the cursor
            most = max(FRAME + 2, room // 3, room - wanted)
            height = self._detail_height = min(most, max(height, self._detail_height))
        self.detail.display = bool(height)
        self.detail.styles.height = height
        main.styles.max_height = wanted
