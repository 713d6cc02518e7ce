"""From findings to scores. What is unknown takes no part in a mean."""

from collections.abc import Iterable
from math import floor
from statistics import fmean
from typing import Any, NamedTuple

COMPLETENESS, UNIQUENESS, KEY_INTEGRITY = "completeness", "uniqueness", "key_integrity"
FRESHNESS, CONSISTENCY, DOCUMENTATION = "freshness", "consistency", "documentation"
OF_THE_DATA = (COMPLETENESS, UNIQUENESS, KEY_INTEGRITY, FRESHNESS, CONSISTENCY)
DIMENSIONS = (*OF_THE_DATA, DOCUMENTATION)
TOPIC = "quality"
"""Under which a review keeps each table's latest score."""
FIELDS = ("table", "score", *DIMENSIONS, "issues", "unknown", "rows", "sampled")


class Finding(NamedTuple):
    dimension: str
    good: float | None
    """From 0 to 1; None if it could not be measured."""
    text: str
    column: str | None = None


class Quality(NamedTuple):
    table: str
    findings: list[Finding]
    rows: int | None = None
    sampled: int | None = None
    error: str | None = None
    """Why a query failed, if one did."""

    def _mean(self, dimension: str) -> float | None:
        return _mean(each.good for each in self.findings if each.dimension == dimension)

    def of(self, dimension: str) -> float | None:
        return _points(self._mean(dimension))

    @property
    def score(self) -> float | None:
        """Comments alone say nothing of the data, so they make no score."""
        if all(self._mean(dimension) is None for dimension in OF_THE_DATA):
            return None
        return _points(_mean(map(self._mean, DIMENSIONS)))

    def cells(self) -> list[str]:
        """Its name, its score and each dimension's, for a table of results."""
        scores = (self.score, *map(self.of, DIMENSIONS))
        return [self.table, *("-" if score is None else f"{score:g}" for score in scores)]

    @property
    def issues(self) -> list[Finding]:
        """By dimension, the worst first."""
        faults = (each for each in self.findings if each.good is not None and each.good < 1)
        return sorted(faults, key=lambda each: (DIMENSIONS.index(each.dimension), each.good))

    @property
    def unknown(self) -> list[Finding]:
        return [each for each in self.findings if each.good is None]

    def as_json(self) -> dict[str, Any]:
        def listed(findings: list[Finding]) -> list[dict[str, Any]]:
            return [
                {"dimension": f.dimension, "column": f.column, "text": f.text} for f in findings
            ]

        values = (self.table, self.score, *map(self.of, DIMENSIONS))
        values += (listed(self.issues), listed(self.unknown), self.rows, self.sampled)
        return dict(zip(FIELDS, values, strict=True))


def _mean(shares: Iterable[float | None]) -> float | None:
    known = [share for share in shares if share is not None]
    return fmean(known) if known else None


def _points(share: float | None) -> float | None:
    """Rounded down, so that 100 means that nothing was found."""
    if share is None:
        return None
    return 100.0 if share >= 1 else min(floor(share * 1000 + 1e-6) / 10, 99.9)
