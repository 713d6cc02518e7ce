"""What can happen to a statement in place of running and being answered."""

from collections.abc import Callable
from dataclasses import dataclass, field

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
    headers: dict = field(default_factory=dict)
    body: object = None


@dataclass
class Call:
    """Calls `before`, runs the statement, calls `after`, and only then replies."""

    before: Callable[[], object] = lambda: None
    after: Callable[[], object] = lambda: None


@dataclass
class Slow:
    """Runs at once, and is reported as running for this long. The client can cancel it."""

    seconds: float


THROTTLE = Refuse(
    "[RequestId=7c1e ErrorClass=RESOURCE_EXHAUSTED."
    "UC_INFORMATION_SCHEMA_PER_METASTORE_DB_RATE_LIMIT_EXCEEDED] "
    "This metastore has had too many information schema queries."
)


class Dropped(Exception):
    """Makes the server close the connection without a word."""
