"""Reading a bounded part of a table, and what that part can prove."""

from collections.abc import Collection, Sequence

from ...model.live import ObjectState
from ...sql.text import identifiers, qualified
from ...warehouse.restrictions import Restriction
from ..site import Site
from .measure import ROWS, Measure, Verdict

MAX_ROWS = 2_000_000
COUNTS_PER_QUERY = 1_000


def bounded(state: ObjectState, expressions: str) -> str:
    """One row more than is promised, which tells a sample from a whole table."""
    return f"SELECT {expressions} FROM {qualified(state.name)} LIMIT {MAX_ROWS + 1}"


def limited(
    verdict: Verdict, restriction: Restriction, columns: Collection[str], seen: int
) -> Verdict:
    """The verdict, as far as the rows that were seen can carry it."""
    if masked := [name for name in columns if name.lower() in restriction.masked]:
        return Verdict(None, f"{', '.join(masked)} is masked")
    if restriction.unknown and verdict.holds is not None:
        return verdict._replace(found=f"{verdict.found}; row filters and masks could not be read")
    if not (restriction.filtered or seen > MAX_ROWS):
        return verdict
    part = "the rows that a filter lets through" if restriction.filtered else "a sample"
    return Verdict(None if verdict.needs_all else verdict.holds, f"{verdict.found}, in {part}")


def verdicts(site: Site, measures: Sequence[Measure]) -> list[Verdict | None]:
    """In one query, unless there are very many. A measure's counts come from the same rows."""
    found: list[Verdict | None] = []
    batch: list[Measure] = []
    counts: set[str] = set()
    for measure in measures:
        if len(counts) >= COUNTS_PER_QUERY:
            found += _judged(site, batch)
            batch, counts = [], set()
        batch.append(measure)
        counts.update(measure.counts)
    return found + _judged(site, batch)


def _judged(site: Site, measures: list[Measure]) -> list[Verdict | None]:
    counts = list(dict.fromkeys([ROWS, *(count for each in measures for count in each.counts)]))
    columns = list(dict.fromkeys(name for each in measures for name in each.columns))
    totals = {}
    if columns:
        terms = ", ".join(f"{count} AS lakevet_{n}" for n, count in enumerate(counts))
        source = bounded(site.state, identifiers(columns))
        [row] = site.warehouse.query(f"SELECT {terms} FROM ({source}) AS seen").rows
        totals = dict(zip(counts, map(int, row), strict=True))
    found = []
    for measure in measures:
        verdict = measure.judge(*(totals[count] for count in measure.counts))
        if verdict and measure.counts:
            verdict = limited(verdict, site.restriction, measure.columns, totals[ROWS])
        found.append(verdict)
    return found
