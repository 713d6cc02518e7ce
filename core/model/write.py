"""A write changes one value in the catalog, and a request carries some writes there."""

from collections.abc import Hashable
from typing import Any, NamedTuple

import msgspec

from .target import place_of


class Task(NamedTuple):
    """What succeeds or fails as one: making a row's change, or taking it back."""

    row: int
    backwards: bool = False


class Write(msgspec.Struct, array_like=True, gc=False):
    """The journal stores these as JSON arrays, so new fields go at the end."""

    row: int
    facet: str
    """The sort of value, by its name in `core.kinds`."""
    column: str | None
    name: str | None
    """Tells several values of one facet apart: a tag's key, a constraint's name."""
    before: Any
    after: Any
    """Like `before`, plain JSON. None is no value."""
    reverts: int | None = None
    """The journal's id of the write that this one takes back."""
    field: tuple[str, ...] = ()
    restores: int | None = None
    """The journal's id of the write that this one makes again, after a rollback failed halfway."""

    @property
    def slot(self) -> Hashable:
        """Which value of its object it changes."""
        return self.facet, place_of(self.column, self.field), self.name

    @property
    def task(self) -> Task:
        return Task(self.row, self.reverts is not None)

    def reversed(self, id_: int | None = None) -> "Write":
        return msgspec.structs.replace(self, before=self.after, after=self.before, reverts=id_)


class Rest(NamedTuple):
    """A call to the workspace's REST API."""

    method: str
    path: str
    body: Any = None

    def __str__(self) -> str:
        body = "" if self.body is None else f" {msgspec.json.encode(self.body).decode()}"
        return f"{self.method} {self.path}{body}"


Request = str | Rest
"""One SQL statement, on one line and with no semicolon, or one REST call."""
