"""How many of a child's sampled values its possible parents have."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from ...profile.queries import Sample
from ...sql.text import identifier, qualified
from ...warehouse.base import Warehouse
from ..survey import Survey
from .candidates import Candidate
from .counting import Enquiry, Rows, count
from .table import Column, Table

COLUMNS_PER_QUERY = 100
_DIGITS = "CASE WHEN k0 RLIKE '^[0-9]{1,15}$' THEN CAST(k0 AS BIGINT) END"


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


class _Slot(NamedTuple):
    """A child's column, or set of columns, with the candidates for it by their place."""

    sample: Sample
    candidates: dict[int, Candidate]

    @property
    def columns(self) -> tuple[Column, ...]:
        return next(iter(self.candidates.values())).columns

    def __repr__(self) -> str:
        """All that its counts depend on, but for the rows."""
        keys = [(n, _keys(each.parent), each.needs_range) for n, each in self.candidates.items()]
        return repr((self.sample, [*map(_comparable, self.columns)], keys))


def measure(
    survey: Survey, candidates: Mapping[Table, Sequence[Candidate]]
) -> Iterator[list[tuple[Candidate, Overlap]]]:
    """For each child that has candidates and could be read, all of them."""
    enquiries = []
    for child, listed in candidates.items():
        rivals: dict[tuple[Column, ...], dict[int, Candidate]] = defaultdict(dict)
        for place, each in enumerate(listed):
            if all(column.counts.filled for column in each.columns):
                rivals[each.columns][place] = each
        sample = Sample(child.name, survey.options.sample_rows, child.profile.drawn_from)
        slots = [_Slot(sample, placed) for placed in rivals.values()]
        if listed:
            enquiries.append(Enquiry(child, slots, [each.parent for each in listed]))
    for child, rows in count(survey, "containment", enquiries, _ask):
        found = {int(place): counts for place, *counts in rows}
        yield [(each, _overlap(each, found.get(n))) for n, each in enumerate(candidates[child])]


def _ask(warehouse: Warehouse, questions: Sequence[list[_Slot]]) -> list[Rows]:
    """Columns of one type share a query, which costs more to prepare than to run on few rows."""
    answers: list[Rows] = [[] for _ in questions]
    by_type: dict[tuple[str, ...], list[tuple[Rows, _Slot]]] = defaultdict(list)
    for answer, slots in zip(answers, questions, strict=True):
        for slot in slots:
            by_type[tuple(map(_compared_as, slot.columns))].append((answer, slot))
    for alike in by_type.values():
        for start in range(0, len(alike), COLUMNS_PER_QUERY):
            chunk = alike[start : start + COLUMNS_PER_QUERY]
            pairs = [(answer, place) for answer, slot in chunk for place in slot.candidates]
            for pair, *counts in warehouse.query(_query([slot for _, slot in chunk])).rows:
                answer, place = pairs[pair]
                answer.append((place, *counts))
    return answers


def _overlap(candidate: Candidate, counts: Sequence[float] | None) -> Overlap:
    if counts is None:  # The child's columns have no values, or the parent has no rows.
        filled = min(column.counts.filled for column in candidate.columns)
        return Overlap(values=min(c.counts.distinct for c in candidate.columns), rows=filled)
    values, values_found, rows, rows_found, repeats, spanned, numbers = map(int, counts[:-2])
    seen = Overlap(values, values_found, rows, rows_found, parent_repeats=repeats)
    if not candidate.needs_range:
        return seen
    density, reach = counts[-2:]
    return seen._replace(keys_spanned=spanned, density=density, reach=reach, numbers=numbers)


def _query(slots: Sequence[_Slot]) -> str:
    """A row for each candidate, numbered in order. It names each child and each parent once."""
    parts = [f"k{n}" for n in range(len(slots[0].columns))]

    def each_part(form: str, between: str = ", ") -> str:
        return between.join(form.format(part) for part in parts)

    asked = [(n, each) for n, slot in enumerate(slots) for each in slot.candidates.values()]
    parents = {p: n for n, p in enumerate(dict.fromkeys(each.parent for _, each in asked))}
    keys = " UNION ALL ".join(f"SELECT {n} AS parent, {_keys(p)}" for p, n in parents.items())
    pairs = ", ".join(f"({n}, {slot}, {parents[e.parent]})" for n, (slot, e) in enumerate(asked))
    number = "CAST(NULL AS INT)"
    if any(each.needs_range for _, each in asked):
        number = "k0" if slots[0].columns[0].family == "integer" else _DIGITS
    values = (
        f"SELECT slot, {each_part('{}')}, count(*) AS times FROM ({_stacked(slots, parts)}) "
        f"AS stacked WHERE {each_part('{} IS NOT NULL', ' AND ')} GROUP BY slot, {each_part('{}')}"
    )
    ends = (
        "SELECT slot, count(*) AS n, sum(times) AS total, min(k) AS low, max(k) AS high, count(k) "
        f"AS numbers FROM (SELECT slot, times, {number} AS k FROM seen) AS c GROUP BY slot"
    )
    # Keys that match nothing fall into one group, and a parent's repeats count once.
    matched = (
        "SELECT pair, n, total, low, high, numbers, times, "
        f"{_repeats(parents)} AS repeats, count(CASE WHEN k <= high THEN 1 END) AS reached, "
        "count(CASE WHEN k BETWEEN low AND high THEN 1 END) AS spanned "
        f"FROM (SELECT *, {number} AS k FROM ({keys}) AS p) AS p "
        f"JOIN (VALUES {pairs}) AS pairs (pair, slot, parent) ON pairs.parent = p.parent "
        f"JOIN ({ends}) AS ends ON ends.slot = pairs.slot "
        f"LEFT JOIN seen AS c ON c.slot = pairs.slot AND {each_part('c.{0} = p.{0}', ' AND ')} "
        f"GROUP BY pair, n, total, low, high, numbers, times, {each_part('c.{}')}"
    )
    return (
        f"WITH seen AS ({values}) "
        "SELECT pair, n, count(times), total, sum(times), sum(repeats), sum(spanned), numbers, "
        "sum(spanned) / (CAST(high AS DOUBLE) - low + 1), "
        "sum(reached) / greatest(CAST(high AS DOUBLE), 1) "
        f"FROM ({matched}) AS matched GROUP BY pair, n, total, low, high, numbers"
    )


def _stacked(slots: Sequence[_Slot], parts: Sequence[str]) -> str:
    """The children's sampled values, one below the other."""
    selects = []
    for sample, alike in groupby(enumerate(slots), key=lambda each: each[1].sample):
        own = dict(alike)
        names = {c: f"c{n}" for n, c in enumerate(c for s in own.values() for c in s.columns)}
        picked = ", ".join(f"{_comparable(column)} AS {name}" for column, name in names.items())
        rows = ", ".join(f"{n}, {', '.join(names[c] for c in s.columns)}" for n, s in own.items())
        selects.append(
            f"SELECT stack({len(own)}, {rows}) AS (slot, {', '.join(parts)}) "
            f"FROM ({sample.select(picked)}) AS picked"
        )
    return " UNION ALL ".join(selects)


def _keys(parent: Table) -> str:
    columns = ", ".join(f"{_comparable(column)} AS k{n}" for n, column in enumerate(parent.key))
    return f"{columns} FROM {qualified(parent.name)}"


def _repeats(parents: Mapping[Table, int]) -> str:
    unsure = [str(n) for each, n in parents.items() if each.is_alternate and not each.profile.whole]
    key = f"CASE WHEN p.parent IN ({', '.join(unsure)}) THEN p.k0 END"
    return f"count({key}) - count(DISTINCT {key})" if unsure else "0"


def _compared_as(column: Column) -> str:
    """`stack` takes values of one type only."""
    if column.family == "text":
        return "STRING"
    is_whole = column.family == "integer" and not column.type.startswith("decimal")
    return "bigint" if is_whole else column.type


def _comparable(column: Column) -> str:
    """A local catalog's UUID and TIME columns are listed as text, but do not compare with it."""
    name, type_ = identifier(column.name), _compared_as(column)
    return name if type_ == column.type else f"CAST({name} AS {type_})"
