"""Which tables a PII scan has read, so that clean can be told from never scanned."""

from collections.abc import Mapping

import msgspec

from ..review.file import Review
from ..review.measurements import all_measured, keep_measured, measured

_TOPIC = "pii scan"


class Scan(msgspec.Struct):
    at: str
    sampled: int
    """Rows. With none, only the names were judged."""
    columns: dict[str, list[str]]
    """Each column that was read, by lowercase name, to its personal classes; none if clean."""
    inconclusive: list[str] = []
    """Apart from those: where nothing was found, but a row filter or a mask hid values."""


def scanned_tables(review: Review) -> dict[str, Scan]:
    """The latest scan of each table. One that failed leaves the table out."""
    return {name: scan for name, scan in all_measured(review, _TOPIC, Scan | None).items() if scan}


def scan_of(review: Review, table: str) -> Scan | None:
    return measured(review, _TOPIC, table, Scan | None)


def record_scans(review: Review, scans: Mapping[str, Scan | None]) -> None:
    """None is a table that could not be read."""
    with review.transaction():
        for name, scan in scans.items():
            keep_measured(review, _TOPIC, name, scan)
