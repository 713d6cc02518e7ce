"""Waiting out a server's 429s, which last until its window of a minute or so has passed."""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

import httpx2

from ...errors import Cancelled
from ...progress import waiting_out

FIRST_DELAY, LONGEST_DELAY = 1.0, 15.0
_TICK_SECONDS = 0.1


class RateLimit:
    """Shared by a run's requests, so that each does not wait the whole time over again."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._since: float | None = None

    async def outlast(self, send: Callable[[], Awaitable[httpx2.Response]]) -> httpx2.Response:
        """The first reply that is no 429, or the last 429, marked as not to be tried again."""
        response = await send()
        if response.status_code == 429:
            self._since = self._since or time.monotonic()
            deadline, delay = self._since + self._seconds, FIRST_DELAY
            with waiting_out("the model's rate limit") as tick:
                while await _will_pass(response) and (left := deadline - time.monotonic()) > 0:
                    asked = _retry_after(response)
                    await _pause(min(asked or delay * random.uniform(0.75, 1.25), left), tick)
                    delay = min(2 * delay, LONGEST_DELAY)
                    response = await send()
        if response.status_code == 429:
            response.headers["x-should-retry"] = "false"
        else:
            self._since = None
        return response


async def _will_pass(response: httpx2.Response) -> bool:
    """OpenAI also answers 429 to an account that has no credit."""
    return response.status_code == 429 and b"insufficient_quota" not in await response.aread()


def _retry_after(response: httpx2.Response) -> float | None:
    for name, unit in (("retry-after-ms", 0.001), ("retry-after", 1)):
        with suppress(KeyError, ValueError):
            if (seconds := float(response.headers[name]) * unit) > 0:
                return seconds
    return None


async def _pause(seconds: float, tick: Callable[[], None]) -> None:
    deadline = time.monotonic() + seconds
    while (remaining := deadline - time.monotonic()) > 0:
        with suppress(Cancelled):  # the caller's own thread hears of it, and ends the requests
            tick()
        await asyncio.sleep(min(remaining, _TICK_SECONDS))
