"""Asking the warehouse for counts about keys, a table at a time, through the review's cache."""

import hashlib
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ...errors import LakevetError
from ...parallel import in_parallel
from ...review.measurements import keep_measured, measured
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
        name, digest = enquiry.table.name, enquiry.digest
        known = measured(review, topic, name, Any, digest) if review and digest else None
        if known is not None and not options.force:
            return known, False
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
            keep_measured(review, topic, enquiry.table.name, answer, enquiry.digest)
        yield enquiry.table, answer
