"""How long a run waits."""

import time
from collections.abc import Callable
from typing import NamedTuple


class Pace(NamedTuple):
    fresh_seconds: float = 4
    """The age of a read, which leaves one of the promised five for the journal and sending."""
    linger_seconds: float = 3
    """With no table finishing, before the run goes on without those that are still busy."""
    backoff_seconds: float = 0.5
    patience_seconds: float = 20
    """After a stop, for the writes in flight, and again for reading them back."""
    clock: Callable[[], float] = time.time
    """Not the monotonic clock, which stands still while a laptop sleeps."""
