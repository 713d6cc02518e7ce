"""A warehouse runs Databricks SQL text and returns rows. Everything above that is shared."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple, Self

from ..errors import LakevetError
from ..model.target import Target
from ..model.write import Rest

NOT_FOUND = "NOT_FOUND"
"""The `error_class` of a REST call to something that is not there."""


class WarehouseError(LakevetError):
    query_id: str | None = None


class Refused(WarehouseError):
    """The warehouse answered no: the statement did not take effect."""

    def __init__(self, message: str, error_class: str | None = None) -> None:
        super().__init__(message)
        self.error_class = error_class


class NotSent(Refused):
    """The session had expired, so the statement never ran. Another session will take it."""


class Uncertain(WarehouseError):
    """The reply was lost, throttled, cancelled or timed out: the statement may have run."""


class Overdue(Uncertain):
    """It ran past its time limit, and was cancelled on the warehouse."""


class Unavailable(WarehouseError):
    """The sign-in expired, the warehouse is gone or the throttle stays: the work cannot go on."""


class Result(NamedTuple):
    columns: list[str]
    rows: list[tuple[Any, ...]]
    """Arrays, maps and structs arrive as JSON text."""
    query_id: str | None = None


class Warehouse(ABC):
    """Safe to call from many threads at once."""

    name: str = ""
    """What people call it."""
    id: str = ""
    """Its id in its workspace, if it has one."""
    takes_turns: bool = False
    """Whether its statements run one at a time, and cost nothing to send."""

    @abstractmethod
    def execute(self, sql: str, parameters: Mapping[str, Any] | None = None) -> Result:
        """Send a statement that may write, exactly once; retrying is the caller's decision."""

    @contextmanager
    def reserve(self, seconds: float) -> Iterator[Callable[[str], Result]]:
        """Open a session, and give an `execute` that sends on it at once, with a time limit.

        It never waits for another session: if this one has expired, it raises `NotSent`.
        """
        yield self.execute

    @contextmanager
    def kept_open(self) -> Iterator[None]:
        """For work in batches, with pauses between them in which it would otherwise let go."""
        yield

    @abstractmethod
    def query(self, sql: str, parameters: Mapping[str, Any] | None = None) -> Result:
        """Run a read, with `:name` markers bound, retrying within bounds."""

    def query_within(self, seconds: float, sql: str) -> Result:
        """Run a read, and raise `Overdue` if it is not answered in time."""
        return self.query(sql)

    def call(self, request: Rest) -> Any:
        """Make one REST call, exactly once, and return the reply's JSON."""
        raise Refused(f"{self.name} is not a Databricks workspace, so it takes no REST call.")

    def policies(self, target: Target) -> list[dict[str, Any]]:
        """The policies on an object and on those above it. Only a workspace has any."""
        return []

    @abstractmethod
    def cancel(self) -> None:
        """Abandon the reads in flight, on every thread; they raise `Cancelled`."""

    def abandon(self) -> None:
        """As `cancel`, and writes that can hang too. Those may have run, or may yet."""
        self.cancel()

    @abstractmethod
    def close(self) -> None: ...

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
