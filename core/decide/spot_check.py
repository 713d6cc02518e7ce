"""Reviewing a random sample in place of all that a bulk accept would take."""

import math
import random
import secrets
from array import array
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from ..errors import LakevetError
from ..kinds import KINDS
from ..model.flags import APPROVED, UNDECIDED, Flag, Status
from ..model.row import Row
from ..model.suggestion import Value
from ..progress import Progress, silent
from ..review.file import Review
from ..review.log import record
from ..review.query import Query
from ..review.rows import rows_by_id
from ..review.select import select_ids, tally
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


def _percent(bound: float) -> str:
    return f"{math.ceil(bound * 10_000) / 100:.2f}%"  # a bound is never rounded down


class SampleResult(NamedTuple):
    size: int
    wrong: int
    bound: float
    kinds: dict[str, dict[str, int]]
    """For each kind that could be drawn: its `rows`, the sample's `size`, and how many `wrong`."""

    def by_kind(self) -> list[str]:
        """A kind's own bound is wider than the whole sample's, so each is given."""

        def found(rows: int, size: int, wrong: int) -> str:
            if not size:
                return f"none of {rows:,} was drawn, so nothing is known"
            bound = "" if size == rows else f", at most {_percent(upper_bound(wrong, size))}"
            return f"{wrong:,} wrong in {size:,} of {rows:,}{bound}"

        return [f"{kind}: {found(**counts)}" for kind, counts in self.kinds.items()]

    def sentence(self) -> str:
        return (
            f"{self.wrong:,} wrong in {self.size:,}: "
            f"with 95% confidence the error rate is at most {_percent(self.bound)}."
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
    population: Counter[str]
    """The rows that it was drawn from, by kind."""

    def left(self) -> int:
        return sum(row.status in UNDECIDED for row in rows_by_id(self.review, self.drawn))

    def _wrong(self) -> int:
        return sum(map(self._is_wrong, rows_by_id(self.review, self.drawn)))

    def _is_wrong(self, row: Row) -> bool:
        return row.status not in UNDECIDED and (
            row.status not in APPROVED or row.value != self.drawn[row.id]
        )

    def conclude(self) -> SampleResult:
        """Only for a whole sample: a bound shown earlier would invite stopping when it is good."""
        if left := self.left():
            raise LakevetError(f"{left:,} of the sample are still to be decided.")
        size, wrong = len(self.drawn), self._wrong()
        kinds = {
            kind: {"rows": self.population[kind], "size": 0, "wrong": 0}
            for kind in KINDS
            if self.population[kind]
        }
        for row in rows_by_id(self.review, self.drawn):
            kinds[row.kind]["size"] += 1
            kinds[row.kind]["wrong"] += self._is_wrong(row)
        finding = SampleResult(size, wrong, upper_bound(wrong, size), kinds)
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
    # A row that the catalog already has writes nothing, and would only dilute the bound.
    written = batch.taken().having_status(*UNDECIDED).without_flags(Flag.SAME)
    kinds: Counter[str] = Counter()
    for sort, count in tally(review, written).items():
        kinds[sort.kind] += count
    for ids in select_ids(review, written):
        population += ids
    if not population:
        raise LakevetError("A bulk accept here would write no row, so there is nothing to sample.")
    seed = secrets.randbits(32) if seed is None else seed
    places = random.Random(seed).sample(range(len(population)), min(size, len(population)))
    drawn = {row.id: row.value for row in rows_by_id(review, (population[at] for at in places))}
    detail = {"query": query.text, "population": len(population), "seed": seed}
    entry = record(review, who, "spot-check", state="started", **detail, sample=list(drawn))
    return SpotCheck(review, who, entry, batch, drawn, kinds)
