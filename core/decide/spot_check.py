"""Reviewing a random sample in place of all that a bulk accept would take."""

import math
import random
import secrets
from array import array
from dataclasses import dataclass
from typing import NamedTuple

from ..errors import LakevetError
from ..model.flags import APPROVED, UNDECIDED, Status
from ..model.suggestion import Value
from ..progress import Progress, silent
from ..review.file import Review
from ..review.log import record
from ..review.query import Query
from ..review.rows import rows_by_id
from ..review.select import select_ids
from .bulk import Batch, count_batch

DEFAULT_SIZE = 59
"""The smallest sample that, with none wrong, puts the bound under 5%."""
MAX_SIZE = 10_000
CONFIDENCE = 0.95


def upper_bound(wrong: int, size: int) -> float:
    """Clopper and Pearson's exact one-sided bound on an error rate."""
    if wrong >= size:
        return 1.0

    def chance_of_so_few(rate: float) -> float:
        return sum(
            math.exp(
                math.lgamma(size + 1)
                - math.lgamma(k + 1)
                - math.lgamma(size - k + 1)
                + k * math.log(rate)
                + (size - k) * math.log1p(-rate)
            )
            for k in range(wrong + 1)
        )

    low, high = 0.0, 1.0
    for _ in range(40):
        middle = (low + high) / 2
        low, high = (middle, high) if chance_of_so_few(middle) > 1 - CONFIDENCE else (low, middle)
    return high


class Finding(NamedTuple):
    size: int
    wrong: int
    bound: float

    def sentence(self) -> str:
        percent = math.ceil(self.bound * 10_000) / 100  # a bound is never rounded down
        return (
            f"{self.wrong:,} wrong in {self.size:,}: "
            f"with 95% confidence the error rate is at most {percent:.2f}%."
        )


@dataclass(frozen=True)
class SpotCheck:
    review: Review
    who: str
    id: int
    """Its first entry in the log."""
    batch: Batch
    drawn: dict[int, Value]
    """Each sampled row's value when it was drawn, in the order of drawing."""

    def left(self) -> int:
        return sum(row.status in UNDECIDED for row in rows_by_id(self.review, self.drawn))

    def _wrong(self) -> int:
        return sum(
            row.status not in UNDECIDED
            and (row.status not in APPROVED or row.value != self.drawn[row.id])
            for row in rows_by_id(self.review, self.drawn)
        )

    def conclude(self) -> Finding:
        """Only for a whole sample: a bound shown earlier would invite stopping when it is good."""
        if left := self.left():
            raise LakevetError(f"{left:,} of the sample are still to be decided.")
        size, wrong = len(self.drawn), self._wrong()
        finding = Finding(size, wrong, upper_bound(wrong, size))
        self._log("finished", **finding._asdict())
        return finding

    def abandon(self) -> None:
        size = len(self.drawn)
        self._log("abandoned", size=size, decided=size - self.left(), wrong=self._wrong())

    def rest(self, progress: Progress = silent) -> Batch:
        """The rows that the sample was drawn from and that nobody has touched since."""
        return count_batch(self.review, self.batch.taken(), Status.ACCEPTED, progress)

    def _log(self, state: str, **detail: object) -> None:
        record(self.review, self.who, "spot-check", state=state, check=self.id, **detail)


def start_spot_check(
    review: Review,
    query: Query,
    size: int,
    who: str,
    seed: int | None = None,
    progress: Progress = silent,
) -> SpotCheck:
    if not 1 <= size <= MAX_SIZE:
        raise LakevetError(f"A sample has from 1 to {MAX_SIZE:,} rows.")
    batch = count_batch(review, query, Status.ACCEPTED, progress)
    population = array("I")
    for ids in select_ids(review, batch.taken().having_status(*UNDECIDED)):
        population += ids
    if not population:
        raise LakevetError("A bulk accept would take no row here, so there is nothing to sample.")
    seed = secrets.randbits(32) if seed is None else seed
    places = random.Random(seed).sample(range(len(population)), min(size, len(population)))
    drawn = {row.id: row.value for row in rows_by_id(review, (population[at] for at in places))}
    detail = {"query": query.text, "population": len(population), "seed": seed}
    entry = record(review, who, "spot-check", state="started", **detail, sample=list(drawn))
    return SpotCheck(review, who, entry, batch, drawn)
