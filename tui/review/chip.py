"""Keeping the header's warehouse state and identity current, without ever starting a warehouse."""

import asyncio
from contextlib import suppress
from typing import TYPE_CHECKING

from ...core.errors import LakevetError
from ...core.warehouse.connect import peek

if TYPE_CHECKING:
    from .screen import ReviewScreen

FIRST_LOOK_SECONDS = 1
LOOK_EVERY_SECONDS = 60


class Chip:
    def __init__(self, screen: "ReviewScreen") -> None:
        self._screen = screen
        self._asked = asyncio.Event()

    def ask_again(self) -> None:
        self._asked.set()

    async def watch(self) -> None:
        screen, wait = self._screen, FIRST_LOOK_SECONDS
        while screen.bench.address and screen.bench.address.host:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._asked.wait(), wait)
            self._asked.clear()
            wait = LOOK_EVERY_SECONDS
            try:
                found = await screen.host.job(
                    "Looking", lambda _: peek(screen.bench.require_address())
                ).result
            except LakevetError as error:
                if screen.header.warehouse_state != "unreachable":
                    screen.tell(str(error), "warning")
                screen.header.warehouse_state = "unreachable"
            else:
                screen.header.warehouse, screen.header.identity = found.warehouse, found.identity
                screen.header.warehouse_state = found.state
            screen.show_header()
