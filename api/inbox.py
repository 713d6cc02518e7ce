"""The inbox, pins and drift, as methods of a review."""

from typing import TYPE_CHECKING

from ..core.decide.put_right import PutRight, put_right
from ..core.review.inbox import inbox
from ..core.review.pins import Pinned, set_pins
from ..core.review.query import parse_query
from .frames import Incomplete, records
from .opened import Opened

if TYPE_CHECKING:
    from pandas import DataFrame


class InboxMethods(Opened):
    def inbox(self) -> "DataFrame":
        """What needs a person: a line for each group that has rows."""
        found = inbox(self._existing())
        return records(("group", "rows", "query"), (each.as_json() for each in found))

    def pin(self, query: str, *, reason: str | None = None) -> Pinned:
        """Stop asking about the targets of the matching rows."""
        return set_pins(self._existing(), parse_query(query), self._bench.user, reason=reason)

    def unpin(self, query: str, *, reason: str | None = None) -> Pinned:
        who = self._bench.user
        return set_pins(self._existing(), parse_query(query), who, pinned=False, reason=reason)

    def put_right(self, query: str, *, keep: bool = False, reason: str | None = None) -> PutRight:
        """Accept drifted rows again or, with `keep`, let the catalog's values stand."""
        who = self._bench.user
        done = put_right(self._existing(), parse_query(query), who, keep=keep, reason=reason)
        if not done.complete:
            raise Incomplete(done.sentence(), done)
        return done
