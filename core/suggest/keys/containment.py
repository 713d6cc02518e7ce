"""How many of a child's sampled values its possible parents have."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ...profile.queries import Sample
from ...sql.text import identifier, qualified
from ..survey import Survey
from .candidates import Candidate
from .counting import Enquiry, count
from .table import Table

CANDIDATES_PER_QUERY = 25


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
        found = {
            int(place): Overlap(*map(int, counts), density=density)
            for place, *counts, density in rows
        }
        yield [(each, found.get(n, Overlap())) for n, each in enumerate(candidates[child])]


def _select(place: int, candidate: Candidate, sample_rows: int) -> str:
    child, parent = candidate.child, candidate.parent
    parts = [f"k{n}" for n in range(len(candidate.columns))]

    def renamed(names: Sequence[str]) -> str:
        return ", ".join(f"{identifier(n)} AS {k}" for n, k in zip(names, parts, strict=True))

    sample = Sample(child.name, sample_rows, child.profile.drawn_from)
    picked = sample.select(renamed([column.name for column in candidate.columns]))
    keys = f"SELECT {renamed([column.name for column in parent.key])} FROM {qualified(parent.name)}"
    contained = (
        "SELECT count(*) AS n, count(p.k0) AS found, sum(c.times) AS total, "
        "sum(CASE WHEN p.k0 IS NOT NULL THEN c.times END) AS total_found "
        f"FROM (SELECT {', '.join(parts)}, count(*) AS times FROM ({picked}) AS picked "
        f"WHERE {' AND '.join(f'{k} IS NOT NULL' for k in parts)} GROUP BY {', '.join(parts)}) "
        f"AS c LEFT JOIN ({keys}) AS p ON {' AND '.join(f'c.{k} = p.{k}' for k in parts)}"
    )
    if not candidate.needs_range:
        return f"SELECT {place}, *, 0, 1.0 FROM ({contained}) AS contained"
    spanned = (
        "SELECT count(*) AS spanned, count(*) / max(CAST(high AS DOUBLE) - low + 1) AS density "
        f"FROM ({keys}) AS p JOIN (SELECT min(k0) AS low, max(k0) AS high FROM ({picked}) "
        "AS picked) AS ends ON p.k0 BETWEEN low AND high"
    )
    return f"SELECT {place}, * FROM ({contained}) AS contained CROSS JOIN ({spanned}) AS spanned"
