"""How long lakevet waits for a workspace, in seconds."""

import random
from typing import NamedTuple


class Timing(NamedTuple):
    retries: tuple[float, ...] = (0.5, 1, 2, 4, 8, 16)
    """Before each new try at a read."""
    throttled: tuple[float, ...] = (1, 2, 4, 8, 15, 30, *(60,) * 14)
    """Before each new try at a read that the metastore throttles: 15 minutes in all."""
    reconnects: tuple[float, ...] = (0.25, 0.5, 1, 2)
    """Before each new try at opening a session."""
    reach: float = 5
    """For the host's first sign of life."""
    reply: float = 60
    """For one HTTP reply. A long statement is polled, so this does not limit it."""
    start: float = 600
    """For a stopped warehouse; a classic one takes about four minutes."""
    poll: float = 2
    stop: float = 5
    """For the warehouse to confirm that it has cancelled an overdue write."""


def jittered(seconds: float) -> float:
    """Threads throttled together should not come back together."""
    return seconds * random.uniform(0.75, 1.25)
