"""Telling dates of birth from other dates, by how many fall in each decade.

Hires and orders gather in a few recent decades. Births lie a generation back, and spread out.
"""

from collections.abc import Iterable, Mapping
from datetime import date
from typing import NamedTuple

from ..model.live import ColumnState
from ..profile import ColumnProfile, Probe, family_of
from .phrases import is_cut_from, is_placeholder

_DECADES = range(1880, 2100, 10)
_PROBES = frozenset(f"{decade}s" for decade in _DECADES)
_NEARLY_ALL = 0.9
_FEWEST_DATES = 3
_PAST_WORKING_LIFE = 42
"""Years. Few tables of people have events that lie so far back on average."""
_BEFORE_MOST_RECORDS = 27
_GROWN_UP = 18
_LIFETIME = 110
_WIDE = 4
"""Decades."""
_CROWD = 500
"""Among so many people some share a birthday, whereas a series has each date once."""


def _may_be_dates(column: ColumnState) -> bool:
    return family_of(column.type) in ("date", "timestamp", "text")


def _probe(decade: int) -> Probe:
    """The year leads or ends a date that is written as text."""
    pattern = f"^({decade // 10}[0-9][-/]|[0-9]+[-/.][0-9]+[-/.]{decade // 10})"
    return Probe(f"{decade}s", f"{decade}s", _may_be_dates, f"value RLIKE '{pattern}'")


def decade_probes() -> list[Probe]:
    return [_probe(decade) for decade in _DECADES if decade <= date.today().year]


class Ages(NamedTuple):
    shares: dict[int, float]
    """By the years since the middle of each decade."""

    @property
    def mean(self) -> float:
        return sum(age * share for age, share in self.shares.items()) / sum(self.shares.values())

    @property
    def decades(self) -> int:
        return sum(share >= 0.05 for share in self.shares.values())

    def share(self, youngest: int, oldest: int) -> float:
        return sum(share for age, share in self.shares.items() if youngest <= age <= oldest)


def ages_of(counts: ColumnProfile) -> Ages | None:
    """None unless the values are dates."""
    is_other_text = counts.mean_length is not None and counts.share("date_as_text") < _NEARLY_ALL
    if is_other_text or _PROBES.isdisjoint(counts.matches):
        return None
    year = date.today().year
    shares = {max(year - decade - 5, 0): 0.0 for decade in _DECADES}
    for decade in _DECADES:
        shares[max(year - decade - 5, 0)] += counts.share(f"{decade}s")
    return Ages(shares) if sum(shares.values()) >= _NEARLY_ALL else None


def could_be_births(counts: ColumnProfile) -> bool:
    ages = ages_of(counts)
    varied = counts.distinct >= max(_FEWEST_DATES, min(counts.written / 2, 50))
    return bool(ages and varied and ages.mean >= _GROWN_UP)


def births_among(
    columns: Mapping[str, ColumnProfile], phrases: Iterable[str], *, of_people: bool
) -> str | None:
    """The column that holds dates of birth, if one does. Nothing in a life comes earlier.

    `phrases` are what such columns are called in full.
    """
    dated = {key: ages for key, counts in columns.items() if (ages := ages_of(counts))}
    possible = [key for key in dated if could_be_births(columns[key])]
    if not possible:
        return None
    key = max(possible, key=lambda key: dated[key].mean)
    ages, counts = dated.pop(key), columns[key]
    wide = ages.decades >= _WIDE and ages.mean >= 30
    if of_people:
        later = ages.decades > 1 and any(ages.mean - e.mean >= 20 for e in dated.values())
        # With no name to say otherwise, the dates need only be older than most records are.
        oldest = _BEFORE_MOST_RECORDS if is_placeholder(key) else _PAST_WORKING_LIFE
        return key if ages.mean >= oldest or wide or later or is_cut_from(key, phrases) else None
    series = counts.written > _CROWD and counts.distinct == counts.written
    living = ages.share(_GROWN_UP - 5, _LIFETIME - 10) >= 0.99
    return key if wide and living and not series and counts.distinct >= 50 else None
