"""How many of a child's sampled values its possible parents have."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ...profile.queries import Sample
from ...sql.text import identifier, qualified
from ..survey import Survey
from .candidates import Candidate
from .counting import Enquiry, count
from .table import Column, Table

CANDIDATES_PER_QUERY = 25
_DIGITS = "CASE WHEN k0 RLIKE '^[0-9]{1,15}$' THEN CAST(k0 AS BIGINT) END"
_NO_RANGE = "SELECT 0 AS spanned, 1.0 AS density, 1.0 AS reach, 0 AS numbers"


class Overlap(NamedTuple):
    """Counted over the child's sample, leaving out nulls."""

    values: int = 0
    values_found: int = 0
    rows: int = 0
    rows_found: int = 0
    keys_spanned: int = 0
    """For integers: the parent's keys from the child's lowest value to its highest."""
    density: float = 1.0
    """For integers: the share of that range's numbers that are keys, and so match by chance."""
    reach: float = 1.0
    """For integers: the same, from zero. It is low where the keys start high."""
    numbers: int = 0
    """The values that are whole numbers, or text that spells one."""
    parent_repeats: int = 0
    """For a parent column that was unique in a sample: its repeats in the whole table."""

    @property
    def orphans(self) -> int:
        return self.rows - self.rows_found


def measure(
    survey: Survey, candidates: Mapping[Table, Sequence[Candidate]]
) -> Iterator[list[tuple[Candidate, Overlap]]]:
    """For each child that could be read, all its candidates."""
    enquiries = []
    for child, listed in candidates.items():
        selects = [
            _select(place, each, survey.options.sample_rows)
            for place, each in enumerate(listed)
            if all(column.counts.filled for column in each.columns)
        ]
        starts = range(0, len(selects), CANDIDATES_PER_QUERY)
        queries = [" UNION ALL ".join(selects[n : n + CANDIDATES_PER_QUERY]) for n in starts]
        enquiries.append(Enquiry(child, queries, [each.parent for each in listed]))
    for child, rows in count(survey, "containment", enquiries):
        found = {int(place): _overlap(counts) for place, *counts in rows}
        yield [(each, found.get(n, Overlap())) for n, each in enumerate(candidates[child])]


def _overlap(counts: Sequence[float]) -> Overlap:
    *found, density, reach, numbers, repeats = counts
    values, values_found, rows, rows_found, spanned = map(int, found)
    return Overlap(
        values, values_found, rows, rows_found, spanned, density, reach, int(numbers), int(repeats)
    )


def _select(place: int, candidate: Candidate, sample_rows: int) -> str:
    child, parent = candidate.child, candidate.parent
    parts = [f"k{n}" for n in range(len(candidate.columns))]

    def renamed(columns: Sequence[Column]) -> str:
        return ", ".join(f"{_comparable(c)} AS {k}" for c, k in zip(columns, parts, strict=True))

    sample = Sample(child.name, sample_rows, child.profile.drawn_from)
    picked = sample.select(renamed(candidate.columns))
    keys = f"SELECT {renamed(parent.key)} FROM {qualified(parent.name)}"
    contained = (
        "SELECT count(*) AS n, count(p.k0) AS found, sum(c.times) AS total, "
        "sum(CASE WHEN p.k0 IS NOT NULL THEN c.times END) AS total_found "
        f"FROM (SELECT {', '.join(parts)}, count(*) AS times FROM ({picked}) AS picked "
        f"WHERE {' AND '.join(f'{k} IS NOT NULL' for k in parts)} GROUP BY {', '.join(parts)}) "
        f"AS c LEFT JOIN ({keys}) AS p ON {' AND '.join(f'c.{k} = p.{k}' for k in parts)}"
    )
    spanned = _spanned(candidate, picked, keys) if candidate.needs_range else _NO_RANGE
    repeats = "SELECT 0 AS repeats"
    if parent.is_alternate and not parent.profile.whole:
        repeats = f"SELECT count(k0) - count(DISTINCT k0) AS repeats FROM ({keys}) AS p"
    return (
        f"SELECT {place}, * FROM ({contained}) AS contained CROSS JOIN ({spanned}) AS spanned "
        f"CROSS JOIN ({repeats}) AS repeated"
    )


def _comparable(column: Column) -> str:
    """A local catalog's UUID and TIME columns are listed as text, but do not compare with it."""
    name = identifier(column.name)
    return f"CAST({name} AS STRING)" if column.family == "text" else name


def _spanned(candidate: Candidate, picked: str, keys: str) -> str:
    number = "k0" if candidate.columns[0].family == "integer" else _DIGITS
    ends = (
        f"SELECT min({number}) AS low, max({number}) AS high, count(DISTINCT {number}) AS numbers "
        f"FROM ({picked}) AS picked"
    )
    within = "count(CASE WHEN k >= low THEN 1 END)"
    return (
        f"SELECT {within} AS spanned, {within} / max(CAST(high AS DOUBLE) - low + 1) AS density, "
        "count(*) / max(greatest(CAST(high AS DOUBLE), 1)) AS reach, max(numbers) AS numbers "
        f"FROM (SELECT {number} AS k FROM ({keys}) AS p) AS p JOIN ({ends}) AS ends ON k <= high"
    )
