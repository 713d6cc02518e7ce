"""Asking the warehouse for counts about keys, small tables together, through the review's cache."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ...errors import LakevetError
from ...parallel import batches, in_parallel
from ...profile.options import jobs_on
from ...review.measurements import keep_measured, measured
from ...warehouse.base import Refused, Unavailable, Warehouse
from ...warehouse.reasons import reason_for
from ..survey import Survey
from .table import Table

Rows = list[Sequence[Any]]
Counts = list[list[float]]
Ask = Callable[[Warehouse, Sequence[Any]], list[Rows]]
"""The rows that answer each of the questions."""

_TABLES_TOGETHER = 50
_ROWS_TOGETHER = 1_000_000


@dataclass(frozen=True, eq=False)
class Enquiry:
    table: Table
    question: object
    """Its `repr` tells it from any other."""
    others: Sequence[Table] = ()
    """The further tables that it reads."""

    @property
    def rows(self) -> int:
        return sum(each.profile.rows for each in (self.table, *self.others))

    @cached_property
    def digest(self) -> str | None:
        prints = [each.profile.fingerprint for each in (self.table, *self.others)]
        asked = repr((self.question, prints)).encode()
        return hashlib.sha256(asked).hexdigest()[:16] if all(prints) else None


def count(
    survey: Survey, topic: str, enquiries: Sequence[Enquiry], ask: Ask
) -> Iterator[tuple[Table, Counts]]:
    """Each table's counts, in order. A table whose query fails is reported as not scanned."""
    review, warehouse = survey.review, survey.warehouse
    answers: dict[Enquiry, Counts | str] = {}
    for each in enquiries:
        if review and each.digest and not survey.options.force:
            known = measured(review, topic, each.table.name, Any, each.digest)
            answers.update({} if known is None else {each: known})
    outages: list[str] = []

    def answer(batch: list[Enquiry]) -> list[Counts | str]:
        if outages:
            return [outages[0]] * len(batch)
        try:
            found = ask(warehouse, [each.question for each in batch])
        except LakevetError as error:
            if isinstance(error, Refused) and (half := len(batch) // 2):  # to find the one at fault
                return answer(batch[:half]) + answer(batch[half:])
            outages.extend([str(error)] if isinstance(error, Unavailable) else [])
            return [reason_for(error)] * len(batch)
        return [[[float(n or 0) for n in row] for row in rows] for rows in found]

    def report(*_: object) -> None:
        survey.progress(f"Testing {topic}", len(answers), len(enquiries))

    jobs = jobs_on(warehouse, survey.options.jobs)
    unknown = [each for each in enquiries if each not in answers]
    most = min(len(unknown) // jobs, _TABLES_TOGETHER)  # so that there is a batch for each job
    groups = list(batches(unknown, most, lambda each: each.rows, _ROWS_TOGETHER))
    done = in_parallel(answer, groups, jobs, "", report, warehouse.cancel)
    for batch, found in zip(groups, done, strict=True):
        answers.update(zip(batch, found, strict=True))
        with review.transaction() if review else nullcontext():
            for each in batch:
                if review and each.digest and not isinstance(answers[each], str):
                    keep_measured(review, topic, each.table.name, answers[each], each.digest)
    for each in enquiries:
        if isinstance(counts := answers[each], str):
            survey.skip(each.table.name, counts)
        else:
            yield each.table, counts
