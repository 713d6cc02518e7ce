"""Measures for uniqueness, nulls, sets of values and bounds."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from ...prose.claims.sorts import DistinctCount, Examples, Nulls, OneOf, Period, Range, Unique
from ...sql.text import literal
from .measure import ROWS, Column, Measure, Verdict, by_type, counted, double, every, where

_TRUTHS = {"true": ("1", "true", "t", "y", "yes"), "false": ("0", "false", "f", "n", "no")}
_SEPARATORS = "[ _-]"
_LONGEST_CODE = 3
_SHOWN = 6
_FLOAT_ERROR = 1e-6


def unique(claim: Unique, columns: list[Column]) -> Measure | None:
    if not all(column.is_simple for column in columns):
        return None
    names = [column.name for column in columns]
    label = "unique" if names == [claim.column] else f"one row for each {' and '.join(names)}"
    filled = " AND ".join(f"{column.sql} IS NOT NULL" for column in columns)
    key, total = columns[0].sql, where(filled) if columns[1:] else f"count({columns[0].sql})"
    if len(columns) > 1:
        fields = ", ".join(f"'k{n}', {column.sql}" for n, column in enumerate(columns))
        key = f"CASE WHEN {filled} THEN named_struct({fields}) END"

    def judge(total: int, distinct: int) -> Verdict:
        return counted(total - distinct, total, "repeat an earlier row")

    return Measure(label, names, [total, f"count(DISTINCT {key})"], judge)


def nulls(claim: Nulls, column: Column) -> Measure:
    null = f"{column.sql} IS NULL"
    blank = f"{column.text} IS NULL" if column.is_text else null

    def some(empty: int, rows: int) -> Verdict:
        holds = empty > 0 if rows else None
        return Verdict(holds, f"{empty:,} of {rows:,} are null", needs_all=not empty)

    if claim.when == "sometimes":
        return Measure("sometimes null", [column.name], [where(blank), ROWS], some)
    if claim.when == "always":
        return every("always null", [column], blank, "have a value")
    if claim.when == "never blank" and column.is_text:
        return every("never empty", [column], f"NOT ({blank})", "are null or empty")
    counts = [f"count({column.sql})", ROWS]
    return Measure(
        "never null", [column.name], counts, lambda n, rows: counted(rows - n, rows, "are null")
    )


def one_of(claim: OneOf, column: Column) -> Measure | None:
    shown = ", ".join(claim.values[:_SHOWN]) + (", …" if len(claim.values) > _SHOWN else "")
    label = f"one of {shown}" if len(claim.values) > 1 else f"always {shown}"
    if column.is_time and claim.wording == "values" and max(map(len, claim.values)) == 1:
        return by_type(label, column, False)
    if not column.is_simple or column.is_time:
        return None
    values = {re.sub(_SEPARATORS, "", value.lower()) for value in claim.values}
    numbers = [float(v) for v in claim.values if re.fullmatch(r"-?[0-9]{1,18}(\.[0-9]+)?", v)]
    truths = {truth for truth, words in _TRUTHS.items() if values & set(words)}
    if all(any(value in words for words in _TRUTHS.values()) for value in values):
        # Yes and no are fairly called by any of their names.
        letters = column.is_number and values == {"y", "n"}  # but a number is no letter
        if not (column.is_text or letters) or values & {"true", "false", "yes", "no"}:
            values |= {word for truth in truths for word in _TRUTHS[truth]}
    elif column.family == "boolean":
        return None
    folded = f"translate(lower({column.text}), ' _-', '')"
    tests = [f"{folded} IN ({', '.join(map(literal, sorted(values)))})"]
    if numbers and column.family != "boolean":
        among = f"{column.number} IN ({', '.join(map(double, numbers))})"
        tests = [among] if column.is_number else [*tests, f"coalesce({among}, false)"]
    listed = " OR ".join(tests)
    is_code = "true" if column.is_number else f"length({column.text}) <= {_LONGEST_CODE}"
    spelled = any(len(value) > _LONGEST_CODE for value in values)

    def judge(inside: int, total: int, long: int) -> Verdict | None:
        of_codes = not long and spelled and claim.wording == "labels"
        if total and not inside and (claim.wording == "prose" or of_codes):
            return None
        return counted(total - inside, total, "hold something else")

    counts = [where(listed), column.written, where(f"NOT ({is_code})")]
    return Measure(label, [column.name], counts, judge)


def occurs(word: str, columns: Sequence[Column]) -> Measure:
    """It gives a verdict only if some value has the word."""
    tests = (f"instr(lower({each.text}), {literal(word.lower())}) > 0" for each in columns)
    return Measure(
        f"holds {word}",
        [each.name for each in columns],
        [where(" OR ".join(tests))],
        lambda rows: Verdict(True, f"{rows:,} do") if rows else None,
    )


def examples(claim: Examples, column: Column) -> Measure | None:
    """Examples may be made up, so they are false only if no value is even of their sort."""
    if not column.is_text:
        return None
    tests = {f"instr(lower({column.text}), {literal(v.lower())}) > 0" for v in claim.values}
    for value in claim.values:
        if mark := re.search("://|@", value):
            tests.add(column.matches(mark[0]))
        elif any(map(str.isalpha, value)):
            short = f" AND length({column.text}) > {_LONGEST_CODE}" * (len(value) > 6)
            lettered = column.matches("[^0-9 ()+.:/-]")
            tests.add(f"({lettered} AND NOT {column.matches('://|[^ ]@')}{short})")
        else:
            tests.add(f"({column.matches('[0-9]')} AND NOT {column.matches('://|@')})")

    def judge(alike: int, total: int) -> Verdict | None:
        found = f"0 of {total:,} look like that"
        return Verdict(False, found, needs_all=True) if total and not alike else None

    counts = [where(" OR ".join(sorted(tests))), column.written]
    return Measure("has values like the examples", [column.name], counts, judge)


def distinct_count(claim: DistinctCount, column: Column) -> Measure | None:
    def judge(distinct: int, empty: int) -> Verdict:
        holds = claim.count in (distinct, distinct + (empty > 0)) if distinct else None
        holds = distinct <= claim.count if claim.at_most and distinct else holds
        return Verdict(holds, f"there are {distinct:,}", needs_all=distinct <= claim.count)

    counts = [f"count(DISTINCT {column.sql})", where(f"{column.sql} IS NULL")]
    label = f"{'at most ' * claim.at_most}{claim.count:,} distinct values"
    return Measure(label, [column.name], counts, judge) if column.is_simple else None


def _shown(number: float) -> str:
    return f"{number:,.15g}"


def bounds(claim: Range, column: Column) -> Measure | None:
    if not (column.is_number or column.is_text):
        return None
    if claim.percent:
        return _of_either_scale(claim, column)
    tests, words = [], []
    for bound, sign, exclusive, inclusive in (
        (claim.low, ">", "above", "at least"),
        (claim.high, "<", "below", "at most"),
    ):
        if bound is None:
            continue
        slack = 0.0
        if column.family != "integer" and not claim.exclusive:
            # A bound is often rounded to the places that it shows.
            places = len(f"{bound:.12f}".rstrip("0").partition(".")[2])
            slack = 0.5 * 10**-places if places else _FLOAT_ERROR * abs(bound)
        edge = double(bound - slack if sign == ">" else bound + slack)
        tests.append(f"{column.number} {sign}{'' if claim.exclusive else '='} {edge}")
        words.append(f"{exclusive if claim.exclusive else inclusive} {_shown(bound)}")
    label = {"above 0": "positive", "at least 0": "never negative", "below 0": "negative"}.get(
        said := " and ".join(words), said
    )
    if claim.low is not None and claim.high is not None:
        label = f"from {_shown(claim.low)} to {_shown(claim.high)}"
        if column.is_text:
            return _of_numbers(every(label, [column], " AND ".join(tests), "are not"), column)
    return every(label, [column], " AND ".join(tests), "are not") if tests else None


def _of_either_scale(claim: Range, column: Column) -> Measure | None:
    """Percentages are taken for fractions where no value is above 1."""
    low, high = (end and end / 100 for end in (claim.low, claim.high))
    whole = bounds(replace(claim, percent=False), column)
    parts = bounds(replace(claim, percent=False, low=low, high=high), column)
    if not (whole and parts) or column.family == "integer":
        return whole
    size = len(whole.counts)

    def judge(large: int, *counts: int) -> Verdict | None:
        return whole.judge(*counts[:size]) if large else parts.judge(*counts[size:])

    counts = [where(f"abs({column.number}) > 1"), *whole.counts, *parts.counts]
    return whole._replace(counts=counts, judge=judge)


def _of_numbers(measure: Measure, column: Column) -> Measure:
    """Text in which no value even starts like a number lies in no range."""
    label, names, counts, within = measure

    def judge(numeric: int, total: int, *rest: int) -> Verdict | None:
        return counted(total, total, "are not numbers") if total and not numeric else within(*rest)

    numeric = where(column.matches("^[^A-Za-z]{0,3}[0-9]"))
    return Measure(label, names, [numeric, column.written, *counts], judge)


def period(claim: Period, column: Column) -> Measure | None:
    is_clock = ":" in f"{claim.first}{claim.last}"
    if is_clock and not all(":" in end for end in (claim.first, claim.last) if end):
        return None
    if is_clock and claim.first and claim.last and claim.first > claim.last:
        return None  # over midnight
    if not (
        column.is_time or column.is_text or (column.is_clock if is_clock else column.is_number)
    ):
        return None
    tests, words = [], []
    for end, sign, word in ((claim.first, ">=", "before"), (claim.last, "<=", "after")):
        if end is None:
            continue
        words.append(f"never {word} {end}")
        if is_clock:
            tests.append(f"{column.clock} {sign} {literal(end)}")
        elif column.is_number:
            year = "year(current_date())" if end == "today" else str(int(end[:4]))
            is_year = f"{column.number} BETWEEN 1000 AND 2999"
            tests.append(f"(CASE WHEN {is_year} THEN {column.number} {sign} {year} END)")
        elif end == "today":  # a day's grace, for time zones
            tests.append(
                f"datediff({column.day}, current_date()) {sign} {1 if sign == '<=' else -1}"
            )
        else:
            tests.append(f"left(CAST({column.day} AS STRING), {len(end)}) {sign} {literal(end)}")
    return every(", ".join(words), [column], " AND ".join(tests), "are") if tests else None
