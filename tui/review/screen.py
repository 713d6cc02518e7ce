"""The review screen: its view, kept current, with each key passed to the module that has it."""

from functools import partial
from importlib import import_module

from ...core.review.query import EVERYTHING, Query
from ...keymaps.actions import MOVES, REVIEW_MODULES
from ..app import Callback
from ..widgets.line_list import LineList
from . import moving
from .ahead import LookAhead
from .view import ReviewView
from .watcher import Watcher


class ReviewScreen(ReviewView):
    HINTS = {
        "accept": "accept",
        "reject": "reject",
        "edit": "edit",
        "undo": "undo",
        "filter": "filter",
        "accept_all": "accept all",
        "plan": "plan",
        "next_pending": "next",
        "open": "details",
        "groups": "groups",
        "spot_check": "spot-check",
        "switch_pane": "tables",
        "quit": "quit",
        "help": "help",
    }

    def __init__(self, query: Query = EVERYTHING) -> None:
        super().__init__(query)
        self.watcher = Watcher(self)

    def handler(self, action: str) -> Callback | None:
        for module in REVIEW_MODULES if action not in MOVES else ():
            if found := getattr(import_module(f".{module}", __package__), f"do_{action}", None):
                return partial(found, self)
        return super().handler(action)

    async def perform(self, action: str) -> None:
        before = self.tables.cursor
        await super().perform(action)
        if self.tables.cursor != before:
            await moving.follow_tree(self)

    async def click_line(self, pane: LineList, index: int, double: bool) -> None:
        await super().click_line(pane, index, double)
        await moving.follow_tree(self)

    async def start(self) -> None:
        self.show_header()
        if not await self.host.attempt(partial(self.select, self.listing.query)):
            self.listing.complete = True  # so the watcher fills it, without holding up the keys
        self.run_worker(self.watcher.watch())
        if self.bench.address and self.bench.settings.check_ahead:
            self.run_worker(LookAhead(self).run())
