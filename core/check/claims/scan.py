"""Reading a bounded part of a table, and what that part can prove."""

import re
from collections.abc import Callable, Collection, Sequence
from functools import cached_property
from typing import TypeVar

from ...model.live import VIEW_TYPES
from ...profile.queries import Sample
from ...sql.text import identifier_problem, qualified
from ...warehouse.base import Refused
from ...warehouse.restrictions import Restriction
from ..site import Site
from .measure import ROWS, Measure, Scanned, Verdict

MAX_ROWS = 2_000_000
_TEXT = re.compile("`(lakevet_text_[0-9]+)`")

Found = TypeVar("Found")


def counts_per_query(site: Site) -> int:
    """DuckDB's time to plan a query grows with the square of its counts."""
    return 200 if site.warehouse.takes_turns else 1_000


class Scan:
    """The first rows of a table, until they prove not to be all; then a sample from all over."""

    def __init__(self, site: Site) -> None:
        self._site, self._rows = site, 0

    @cached_property
    def columns(self) -> dict[str, Scanned]:
        """Those that can be named in SQL, by lowercase name."""
        states = enumerate(self._site.state.columns.items())
        return {key: Scanned(each, n) for n, (key, each) in states if not identifier_problem(key)}

    def read(self, ask: Callable[[Callable[[str], str]], tuple[Found, int]]) -> list[Found]:
        """`ask` is given a maker of SELECTs, and gives what it found and how many rows it saw."""
        found = []
        if not self._rows:
            first, seen = ask(self._first)
            # A view has no statistics to count from, and a row filter refuses to be sampled.
            is_plain = self._site.state.type not in (*VIEW_TYPES, "FOREIGN")
            if seen <= MAX_ROWS or not is_plain or self._site.restriction.filtered:
                return [first]
            found.append(first)
        try:
            if not self._rows:
                table = qualified(self._site.state.name)
                self._rows = int(
                    self._site.warehouse.query(f"SELECT {ROWS} FROM {table}").rows[0][0]
                )
            return [*found, ask(Sample(self._site.state.name, MAX_ROWS, self._rows).select)[0]]
        except Refused:
            return found or [ask(self._first)[0]]

    def _first(self, expressions: str) -> str:
        """One row more than is promised, which tells a sample from a whole table."""
        return Sample(self._site.state.name, MAX_ROWS + 1).select(expressions)

    def seen(self, rows: int) -> int:
        """How many rows the table is known to have."""
        return max(rows, self._rows)


def decisive(verdicts: Sequence[Verdict | None]) -> Verdict | None:
    """The first rows show repeats that lie together, which a spread sample would part."""
    return next((each for each in verdicts if each and each.holds is not None), verdicts[-1])


def limited(
    verdict: Verdict, restriction: Restriction, columns: Collection[str], seen: int
) -> Verdict:
    """The verdict, as far as the rows that were seen can carry it."""
    if masked := [name for name in columns if name.lower() in restriction.masked]:
        return Verdict(None, f"{', '.join(masked)} is masked")
    if restriction.filtered or seen > MAX_ROWS:
        part = "the rows that a filter lets through" if restriction.filtered else "a sample"
        holds = None if verdict.needs_all else verdict.holds
        verdict = Verdict(holds, f"{verdict.found}, in {part}")
    if restriction.unknown and verdict.holds is not None:
        return verdict._replace(found=f"{verdict.found}; row filters and masks could not be read")
    return verdict


def verdicts(site: Site, scan: Scan, measures: Sequence[Measure]) -> list[Verdict | None]:
    """In one query, unless there are very many. A measure's counts come from the same rows."""
    found: list[Verdict | None] = []
    batch: list[Measure] = []
    counts: set[str] = set()
    for measure in measures:
        if len(counts) >= counts_per_query(site):
            found += _judged(site, scan, batch)
            batch, counts = [], set()
        batch.append(measure)
        counts.update(measure.counts)
    return found + _judged(site, scan, batch)


def _judged(site: Site, scan: Scan, measures: list[Measure]) -> list[Verdict | None]:
    counts = list(dict.fromkeys([ROWS, *(count for each in measures for count in each.counts)]))
    columns = list(dict.fromkeys(name for each in measures for name in each.columns))
    if not columns:
        return [measure.judge() for measure in measures]
    terms = ", ".join(f"{count} AS lakevet_{n}" for n, count in enumerate(counts))
    used, texts = [scan.columns[name.lower()] for name in columns], set(_TEXT.findall(terms))
    read = [each.sql for each in used] + [each.definition for each in used if each.alias in texts]

    def ask(select: Callable[[str], str]) -> tuple[list[Verdict | None], int]:
        source = select(", ".join(read))
        [row] = site.warehouse.query(f"SELECT {terms} FROM ({source}) AS seen").rows
        totals = dict(zip(counts, map(int, row), strict=True))
        found, seen = [], scan.seen(totals[ROWS])
        for measure in measures:
            verdict = measure.judge(*(totals[count] for count in measure.counts))
            if verdict and measure.counts:
                verdict = limited(verdict, site.restriction, measure.columns, seen)
            found.append(verdict)
        return found, seen

    return [decisive(each) for each in zip(*scan.read(ask), strict=True)]
