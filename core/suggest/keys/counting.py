"""Asking the warehouse for counts about keys, a table at a time, through the review's cache."""

import hashlib
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import msgspec

from ...errors import LakevetError
from ...parallel import in_parallel
from ...review.file import to_json
from ...warehouse.base import Unavailable
from ...warehouse.reasons import reason_for
from ..survey import Survey
from .table import Table

Counts = list[list[float]]


class Enquiry(NamedTuple):
    table: Table
    queries: list[str]
    others: Sequence[Table] = ()
    """The further tables that the queries read."""

    @property
    def digest(self) -> str | None:
        prints = [each.profile.fingerprint for each in (self.table, *self.others)]
        asked = repr((self.queries, prints)).encode()
        return hashlib.sha256(asked).hexdigest()[:16] if all(prints) else None


def count(
    survey: Survey, topic: str, enquiries: Sequence[Enquiry]
) -> Iterator[tuple[Table, Counts]]:
    """The rows of each table's queries. A table for which one fails is reported as not scanned."""
    review, warehouse, options = survey.review, survey.warehouse, survey.options
    outages: list[str] = []

    def ask(enquiry: Enquiry) -> tuple[Counts | str, bool]:
        sql = "SELECT counts FROM key_counts WHERE name = ? AND topic = ? AND digest = ?"
        known = review and review.scalar(sql, enquiry.table.name, topic, enquiry.digest)
        if known and not options.force:
            return msgspec.json.decode(known), False
        try:
            rows = [] if outages else [r for q in enquiry.queries for r in warehouse.query(q).rows]
        except LakevetError as error:
            outages.extend([str(error)] if isinstance(error, Unavailable) else [])
            return reason_for(error), False
        return outages[0] if outages else [[float(n or 0) for n in row] for row in rows], True

    label = f"Testing {topic}"
    answers = in_parallel(ask, enquiries, options.jobs, label, survey.progress, warehouse.cancel)
    for enquiry, (answer, is_new) in zip(enquiries, answers, strict=True):
        if isinstance(answer, str):
            survey.skip(enquiry.table.name, answer)
            continue
        if review and is_new and enquiry.digest:
            record = (enquiry.table.name, topic, enquiry.digest, to_json(answer))
            review.db.execute("INSERT OR REPLACE INTO key_counts VALUES (?, ?, ?, ?)", record)
        yield enquiry.table, answer
