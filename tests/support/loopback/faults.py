"""What can happen to a statement in place of running and being answered."""

from collections.abc import Callable
from dataclasses import dataclass

PRETEND = "says yes, and does not run"
DROP_REPLY = "runs, and the reply is lost"
DROP_REQUEST = "the connection drops before it runs"
CANCELLED = "ends as cancelled, not run"
TIMED_OUT = "ends as timed out, not run"
HANG = "stays running until the client cancels it"


@dataclass
class Refuse:
    message: str


@dataclass
class Http(Exception):
    """Answers with this status, such as 429, 503 or 401, and does not run."""

    status: int


@dataclass
class Call:
    """Calls `before`, runs the statement, calls `after`, and only then replies."""

    before: Callable[[], object] = lambda: None
    after: Callable[[], object] = lambda: None


class Dropped(Exception):
    """Makes the server close the connection without a word."""
