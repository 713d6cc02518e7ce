"""Confirmed claims as quality rules.

A claim is tested fairly: case, padding and rounding are forgiven. A pipeline's rule forgives
nothing, so one more query counts the rows that break each reading, and the first with none is kept.
"""

import calendar
import math
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date

from msgspec.structs import replace

from ..model.claim import ClaimResult
from ..model.expectation import Expectation
from ..model.live import ObjectState
from ..profile.queries import Sample
from ..prose.claims import sorts
from ..sql.expectations import condition
from ..sql.text import identifier_problem, identifiers
from ..warehouse.base import Refused
from .claims import check_stated, scan
from .claims.measure import ROWS, Column, where
from .site import Site

_PATTERNS = {
    "upper": ["^[^a-z]*$"],
    "lower": ["^[^A-Z]*$"],
    "uuid": [
        "^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$",
        "^[{]?[0-9a-fA-F-]{32,36}[}]?$",
    ],
    "email": ["^[^@ ]+@[^@ ]+[.][^@ ]+$"],
    "url": ["^[A-Za-z][A-Za-z0-9+.-]*://", "://|^www[.]"],
    "ip": ["^([0-9]{1,3}[.]){3}[0-9]{1,3}$"],
    "e164": ["^[+][0-9]{7,15}$", "^[+]?[0-9]{7,15}$"],
    "numeric": ["^[0-9]+$"],
    "unspaced": ["^[^ ]*$"],
}


def check_with_rules(site: Site, claims: Sequence[sorts.Stated]) -> list[ClaimResult | None]:
    results = check_stated(site, claims)
    readings = [
        _usable_readings(claim, site.state) if result and result.holds else []
        for claim, result in zip(claims, results, strict=True)
    ]
    rules = list(dict.fromkeys(rule for each in readings for rule in each))
    # Uniqueness and nulls are tested exactly to begin with.
    kept = {rule for rule in rules if rule.sort == "not_null" or not rule.is_of_a_row}
    most = scan.counts_per_query(site)
    with suppress(Refused):  # the verdicts stand, and an export names the claims with no rule
        of_rows = [rule for rule in rules if rule not in kept]
        for start in range(0, len(of_rows), most):
            kept |= _unbroken(site, of_rows[start : start + most])
    return [
        result and replace(result, expectation=next((r for r in own if r in kept), None))
        for result, own in zip(results, readings, strict=True)
    ]


def _unbroken(site: Site, rules: list[Expectation]) -> set[Expectation]:
    columns = identifiers(list(dict.fromkeys(name for rule in rules for name in rule.columns)))
    counts = [ROWS, *(where(f"NOT ({condition(rule)})") for rule in rules)]
    terms = ", ".join(f"{count} AS lakevet_{n}" for n, count in enumerate(counts))
    source = Sample(site.state.name, scan.MAX_ROWS + 1).select(columns)
    [row] = site.warehouse.query(f"SELECT {terms} FROM ({source}) AS confirmed").rows
    total, *broken = map(int, row)
    is_whole = total <= scan.MAX_ROWS
    return {rule for rule, rows in zip(rules, broken, strict=True) if is_whole and not rows}


def _usable_readings(claim: sorts.Stated, state: ObjectState) -> list[Expectation]:
    """The strictest first."""
    if isinstance(claim, sorts.Unique):
        return [Expectation("unique", tuple(map(state.spelling, claim.columns)))]
    own = state.column(claim.column or "")
    if own is None or identifier_problem(own.name):
        return []
    return list(dict.fromkeys(_readings(claim, Column(own), state)))


def _readings(claim: sorts.Stated, column: Column, state: ObjectState) -> Iterator[Expectation]:
    own = (column.name,)
    match claim:
        case sorts.Nulls(when="never" | "never blank"):
            yield Expectation("not_null", own)
        case sorts.OneOf() if column.is_text:
            for spell in (str, str.upper, str.lower, str.title):
                yield Expectation("one_of", own, tuple(dict.fromkeys(map(spell, claim.values))))
            words = ("[ _-]?".join(map(_escaped, re.split("[ _-]", v))) for v in claim.values)
            yield Expectation("pattern", own, pattern=f"(?i)^ *({'|'.join(words)})? *$")
        case sorts.OneOf() if column.is_number:
            listed = (v for v in claim.values if re.fullmatch(r"-?[0-9]{1,15}(\.[0-9]+)?", v))
            if numbers := tuple(_plain(float(value)) for value in listed):
                yield Expectation("one_of", own, numbers)
        case sorts.Range() if column.is_number:
            ends = [claim.low, claim.high]
            if all(end is None or math.isfinite(end) for end in ends):
                for scale in (100, 1) if claim.percent and column.family != "integer" else (1,):
                    low, high = (end if end is None else _plain(end / scale) for end in ends)
                    yield Expectation("range", own, low=low, high=high, strict=claim.exclusive)
        case sorts.Period() if column.family == "date":
            with suppress(ValueError):
                low, high = _day(claim.first, last=False), _day(claim.last, last=True)
                if low or high:
                    yield Expectation("range", own, low=low, high=high)
        case sorts.Format() if column.is_text:
            yield from _formats(claim, own)
        case sorts.Ordering(days=0) if found := state.column(claim.other):
            other = Column(found)
            alike = column.is_time and column.type == other.type
            if alike or (column.is_number and other.is_number):
                pair = (column.name, other.name) if claim.above else (other.name, column.name)
                yield Expectation("ordering", pair, strict=claim.strict)


def _formats(claim: sorts.Format, own: tuple[str, ...]) -> Iterator[Expectation]:
    shape, patterns = claim.shape, _PATTERNS.get(claim.shape, [])
    if shape in ("letters", "characters") and (claim.least or claim.most):
        yield Expectation("length", own, low=claim.least or None, high=claim.most or None)
    elif shape == "digits":
        patterns = [f"^[0-9]{{{claim.least},{claim.most or ''}}}$"]
    elif shape == "mask":
        digits = re.sub("MI|[YMDHS#N9]", lambda part: "[0-9]" * len(part[0]), _escaped(claim.text))
        patterns = [f"^{digits.replace('X', '[0-9A-Za-z]')}$"]
    elif shape in ("prefix", "suffix"):
        patterns = [("^{}" if shape == "prefix" else "{}$").format(_escaped(claim.text))]
    for pattern in (*patterns, *(f"^ *$|{each}" for each in patterns)):
        yield Expectation("pattern", own, pattern=pattern)


def _escaped(text: str) -> str:
    return re.sub(r"[\\^$.|?*+()\[\]{}]", r"\\\g<0>", text)


def _plain(number: float) -> int | float:
    return int(number) if number == int(number) and abs(number) < 2**53 else number


def _day(end: str | None, *, last: bool) -> str | None:
    """The first or last day of a year or a month. A rule has no "today"."""
    if end is None or end == "today":
        return None
    year, *rest = map(int, end.split("-"))
    month = rest[0] if rest else 12 if last else 1
    day = rest[1] if rest[1:] else calendar.monthrange(year, month)[1] if last else 1
    return date(year, month, day).isoformat()
