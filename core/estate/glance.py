"""A glance at a table's first rows: figures for each column, which are shown and never stored."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from ..errors import LakevetError
from ..model.live import ColumnState, ObjectState
from ..personal import pii_probes, sensitive_looking
from ..personal.scans import scan_of
from ..profile import ColumnProfile, TableProfile, family_of
from ..profile.options import SAMPLE_ROWS
from ..profile.profiler import COLUMNS_PER_QUERY
from ..profile.queries import Sample, Test, as_text, counts_query
from ..progress import Progress, silent
from ..sql.text import identifier, identifier_problem
from ..targets.lineage import Lineage, trace
from ..targets.read import ALL_TAGS
from ..targets.view_restrictions import restrictions_on
from ..warehouse.base import Warehouse
from ..warehouse.restrictions import Restriction
from ..workbench import Workbench
from . import browse
from .preview import sensitive_columns

SECONDS = 30
"""The time limit of each query: a view can be slow, however few of its rows are asked for."""
BARS = 8


@dataclass
class Figures:
    """Of one column."""

    nulls: int
    distinct: int
    frequencies: list[int] = field(default_factory=list)
    """How often the commonest values occur, most first; none if no value repeats."""
    commonest: list[str] = field(default_factory=list)
    """Those values."""
    spread: list[int] = field(default_factory=list)
    """For many numbers or dates: the rows in each equal part of `ends`."""
    ends: tuple[str, str] | None = None
    """The least and the greatest number or date."""
    withheld: bool = False
    """Whether its values are kept back, leaving only counts."""

    def without_values(self) -> "Figures":
        return Figures(self.nulls, self.distinct, self.frequencies, withheld=True)


class Glance(NamedTuple):
    state: ObjectState
    rows: int
    """How many were looked at."""
    is_whole: bool
    restriction: Restriction
    lineage: Lineage
    columns: dict[str, Figures]
    """By lowercase name."""

    def shown(self, bench: Workbench) -> dict[str, Figures]:
        """`columns`, less the values of any that the review has called sensitive since."""
        hidden = sensitive_columns(bench, self.state, self.lineage)
        return {k: v.without_values() if k in hidden else v for k, v in self.columns.items()}


def glance(
    bench: Workbench,
    warehouse: Warehouse,
    table: str,
    only: Container[str] | None = None,
    progress: Progress = silent,
) -> Glance:
    """In two queries on the table. The first only counts, and tells which values may be fetched.

    `only` has the lowercase columns to look at, if not all.
    """
    state = browse.require(browse.table(warehouse, table, ALL_TAGS))
    columns = [each for each in state.columns.values() if not identifier_problem(each.name)]
    if state.type == "METRIC_VIEW" or not columns:
        raise LakevetError(f"{state.name} has no rows to look at.")
    columns = [each for each in columns if only is None or each.name.lower() in only]
    lineage = trace(warehouse, [state])
    restriction = restrictions_on(warehouse, [state], lineage=lineage)[state.name]
    hidden = {*sensitive_columns(bench, state, lineage), *restriction.masked}
    hidden |= _suspected(bench, state, lineage)
    sample, rows, counts, found = Sample(state.name, SAMPLE_ROWS), 0, {}, {}
    chunks = [columns[n : n + COLUMNS_PER_QUERY] for n in range(0, len(columns), COLUMNS_PER_QUERY)]
    for done, chunk in enumerate(chunks):
        progress("Counting", done, len(chunks))
        profile = _count(bench, warehouse, chunk, sample)
        rows, counts = profile.sampled, counts | profile.columns
        found |= {k: Figures(rows - c.filled, c.distinct) for k, c in profile.columns.items()}
    # All at once, as a column is judged by its neighbours.
    hidden |= sensitive_looking(bench.settings, state, counts, TableProfile(rows, rows, counts))
    for key, figures in found.items():
        figures.withheld = key in hidden or bool(restriction.unknown)
    for done, chunk in enumerate(chunks if rows else ()):
        progress("Reading", done, len(chunks))
        _add_shapes(warehouse, chunk, sample, [found[each.name.lower()] for each in chunk])
    return Glance(state, rows, rows < sample.size, restriction, lineage, found)


def _suspected(bench: Workbench, state: ObjectState, lineage: Lineage) -> set[str]:
    """The columns in which, or beneath which, a scan found something personal or was hindered."""

    @cache
    def suspects(table: str) -> set[str]:
        if not (scan := bench.has_review and scan_of(bench.review, table)):
            return set()
        return {*scan.inconclusive, *(name for name, classes in scan.columns.items() if classes)}

    return {
        key
        for key in state.columns
        for table, column in [(state.name, key), *(lineage.upstream(state.name, key) or ())]
        if column in suspects(table)
    }


def _count(
    bench: Workbench, warehouse: Warehouse, columns: Sequence[ColumnState], sample: Sample
) -> TableProfile:
    tests = {
        probe.name: Test(places, probe.condition)
        for probe in pii_probes(bench.settings)
        if (places := [n for n, column in enumerate(columns) if probe.applies(column)])
    }
    counted = counts_query(columns, sample, list(tests.values()))
    whole = f"SELECT count(*) AS sampled FROM ({sample.select('1')}) AS ones"
    sql = f"SELECT * FROM ({whole}) AS whole LEFT JOIN ({counted}) AS counted ON true"
    found = warehouse.query_within(SECONDS, sql).rows
    counts = {column.name.lower(): ColumnProfile() for column in columns}
    for _, place, *numbers in found:
        if place is not None:
            filled, blank, distinct, commonest, characters, *passed = map(int, numbers)
            length = characters / filled if family_of(columns[place].type) == "text" else None
            matches = {name: count for name, count in zip(tests, passed, strict=True) if count}
            counts[columns[place].name.lower()] = ColumnProfile(
                filled, blank, distinct, commonest, length, matches
            )
    # Two reads of a view's first rows need not agree.
    rows = max(found[0][0], *(each.filled for each in counts.values()))
    return TableProfile(rows, rows, counts)


def _as_number(column: ColumnState, figures: Figures) -> str:
    """Where a value lies on the column's scale; null if it has none, or none that may be shown."""
    name, family = identifier(column.name), None if figures.withheld else family_of(column.type)
    if family in ("date", "timestamp"):
        name = f"datediff(CAST({name} AS DATE), CAST('1970-01-01' AS DATE))"
    elif family not in ("integer", "number"):
        name = "NULL"
    return f"CAST({name} AS DOUBLE)"


def _shapes_query(columns: Sequence[ColumnState], sample: Sample, found: list[Figures]) -> str:
    """For each column its commonest values by rank from 1, and its bars numbered down from 0."""
    picked = sample.select(
        ", ".join(
            f"{as_text(column)} AS c{n}, {_as_number(column, found[n])} AS n{n}"
            for n, column in enumerate(columns)
        )
    )
    triples = ", ".join(f"{n}, c{n}, n{n}" for n in range(len(columns)))
    open_ = ", ".join(["-1", *(str(n) for n, each in enumerate(found) if not each.withheld)])
    each = "OVER (PARTITION BY place)"
    bar = f"CASE WHEN high = low THEN 0 ELSE floor({BARS} * ((x - low) / (high - low))) END"
    # NaN and the infinities have no place on a scale, and each is greater than any number.
    return f"""WITH lakevet_values AS (
        SELECT place, raw, x, count(*) AS times FROM (
            SELECT stack({len(columns)}, {triples}) AS (place, raw, x) FROM ({picked}) AS picked
        ) AS stacked WHERE raw IS NOT NULL GROUP BY place, raw, x)
    SELECT place, slot, times, CASE WHEN place IN ({open_}) THEN raw END AS low,
        CAST(NULL AS STRING) AS high
    FROM (SELECT *, row_number() OVER (PARTITION BY place ORDER BY times DESC, x, raw) AS slot
        FROM lakevet_values) AS ranked WHERE slot <= {BARS}
    UNION ALL
    SELECT place, -bar, sum(times), min_by(raw, x), max_by(raw, x)
    FROM (SELECT place, raw, x, times, CAST(least({BARS - 1}, {bar}) AS INT) AS bar
        FROM (SELECT *, min(x) {each} AS low, max(x) {each} AS high
            FROM lakevet_values WHERE abs(x) < 1e300) AS scaled) AS barred GROUP BY place, bar"""


def _add_shapes(
    warehouse: Warehouse, columns: Sequence[ColumnState], sample: Sample, found: list[Figures]
) -> None:
    rows = warehouse.query_within(SECONDS, _shapes_query(columns, sample, found)).rows
    for place, slot, times, low, high in sorted(rows, key=lambda row: abs(row[1])):
        figures = found[place]
        if slot <= 0:
            if family_of(columns[place].type) == "timestamp":  # its scale is in days
                low, high = low[:10], high[:10]
            figures.ends = (figures.ends[0] if figures.ends else low, high)
            if figures.distinct > BARS:
                figures.spread = figures.spread or [0] * BARS
                figures.spread[-slot] = int(times)
        elif times > 1 or (figures.frequencies and figures.distinct <= BARS):
            figures.frequencies.append(int(times))
            figures.commonest += [] if figures.withheld else [low]
