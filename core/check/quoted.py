"""Whether values that comments quote are in their table's sensitive columns. Only counts return."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..display import counted
from ..model.claim import ClaimResult
from ..model.flags import Flag
from ..model.live import ColumnState
from ..personal import sensitive_looking
from ..personal.marks import marks_of
from ..profile import family_of
from ..prose.quoted import PUBLIC, Quoted
from ..prose.subjects import ASPECTS, may_be_personal, singulars, sort_of
from ..prose.words import is_common
from ..sql.text import identifier, qualified
from .site import Site

_COMPARED = ("text", "integer", "number", "date", "timestamp")
_GROUPS = {"nationality", "citizenship", "race", "ethnicity", "language", "gender", "religion"}
"""A value of one of these is a whole group's, however few rows have it."""
_MOST_CODES = 12
"""A column with no more values than this, which repeat, holds categories."""
_SHARED_BY_MANY = 0.05
_FEW_ROWS = 5
_SHORTEST_TELLING_NUMBER = 6
"""A shorter one turns up in other columns by chance."""


class _Counts(NamedTuple):
    matches: dict[str, dict[str, int]]
    """By value, then by lowercase column name."""
    filled: Counter[str]
    distinct: Counter[str]

    def is_category(self, column: str, value: str) -> bool:
        times, filled, distinct = (
            self.matches[value][column],
            self.filled[column],
            self.distinct[column],
        )
        is_shared = times > max(_FEW_ROWS, _SHARED_BY_MANY * filled)
        return is_shared or (distinct <= _MOST_CODES and filled >= 3 * distinct)


def look_up_quoted(site: Site, claims: Sequence[Quoted]) -> list[ClaimResult | None]:
    said = {claim.column.lower() for claim in claims if claim.column and claim.is_personal}
    sensitive = _sensitive(site, said)
    if not sensitive:
        return [None] * len(claims)
    own = {claim.column.lower() for claim in claims if claim.column}
    columns = {
        key: column
        for key, column in site.state.columns.items()
        if key in sensitive or (key in own and family_of(column.type) in _COMPARED)
    }
    values = {each for claim in claims for each in (_value(claim), *_value(claim).split())}
    counts = _count(site, columns, sorted(values))
    return [_result(site, claim, counts, sensitive) for claim in claims]


def _sensitive(site: Site, said: set[str]) -> set[str]:
    state = site.state
    marks = marks_of(state, site.rows, site.settings.tags)
    compared = {k: c for k, c in state.columns.items() if family_of(c.type) in _COMPARED}
    sure = {
        key
        for key, column in compared.items()
        if key in said or marks.get(key) == "tagged" or sort_of(state.name, column.name)
    }
    rest = [key for key, column in compared.items() if key not in sure and not _is_public(column)]
    unmarked = [key for key in rest if key not in marks and not _is_impersonal(compared[key])]
    marked = {key for key in rest if key in marks}
    return sure | marked | sensitive_looking(site.settings, state, unmarked, None)


def _is_public(column: ColumnState) -> bool:
    words = singulars(column.name)
    return not (PUBLIC.isdisjoint(words[-2:]) and _GROUPS.isdisjoint(words[-1:]))


def _is_impersonal(column: ColumnState) -> bool:
    """`address_id` and `phone_type` only mention something personal, as a shop's postcode does."""
    return not ASPECTS.isdisjoint(singulars(column.name)[-1:]) or may_be_personal(column.name)


def _value(claim: Quoted) -> str:
    return " ".join(claim.value.lower().split())


def _count(site: Site, columns: dict[str, ColumnState], values: list[str]) -> _Counts:
    """The values are one parameter, a line each, as a statement takes only so many."""
    keys = list(columns)
    names = (identifier(each.name) for each in columns.values())
    pairs = ", ".join(f"{n}, CAST({name} AS STRING)" for n, name in enumerate(names))
    result = site.warehouse.query(
        "SELECT place, wanted, count(*) AS times, approx_count_distinct(raw) AS sorts FROM ("
        "SELECT place, raw, coalesce(array_position(split(:quoted, chr(10)), raw), 0) AS wanted "
        "FROM (SELECT place, lower(trim(cell)) AS raw "
        f"FROM (SELECT stack({len(keys)}, {pairs}) AS (place, cell) "
        f"FROM {qualified(site.state.name)}) AS stacked) AS folded "
        "WHERE raw <> '') AS placed GROUP BY place, wanted",
        {"quoted": "\n".join(values)},
    )
    counts = _Counts(defaultdict(dict), Counter(), Counter())
    for place, wanted, times, distinct in result.rows:
        counts.filled[keys[place]] += times
        counts.distinct[keys[place]] += distinct
        if wanted:
            counts.matches[values[wanted - 1]][keys[place]] = times
    return counts


def _telling_parts(words: list[str], holders: Callable[[str], list[str]]) -> list[str]:
    """All of "Ana Roth" in a pair of columns, or the rare word of "R. Quill" or "Millgate 80"."""
    held = [word for word in words if word.isalpha() and holders(word)]
    if len(held) == len(words):
        return held
    is_alone = all(len(word) < 3 or not word.isalpha() for word in words if word not in held)
    return [word for word in held if is_alone and len(word) > 3 and not is_common(word)]


def _result(site: Site, claim: Quoted, counts: _Counts, sensitive: set[str]) -> ClaimResult | None:
    value, own = _value(claim), (claim.column or "").lower()

    def holders(value: str) -> list[str]:
        found = counts.matches.get(value, {})
        return [key for key in found if key in sensitive and not counts.is_category(key, value)]

    found, words = holders(value), value.split()
    if own not in sensitive and own in counts.matches.get(value, {}) and len(words) == 1:
        return None  # Brown, as an example of a colour, is nobody's surname
    is_public = own not in sensitive and not PUBLIC.isdisjoint(
        singulars(site.state.spelling(own) if own else "")[-2:]
    )
    if is_public and (len(words) == 1 or not found):
        return None  # Austin is a city there, and Morgan Stanley a firm
    if not any(map(str.isalpha, value)) and len(value) < _SHORTEST_TELLING_NUMBER:
        found = [key for key in found if key == own]
    if found:
        key = own if own in found else min(found)
        where = f"in {counted(counts.matches[value][key], 'row')} of {site.state.spelling(key)}"
    elif parts := _telling_parts(words, holders):
        names = dict.fromkeys(site.state.spelling(min(holders(word))) for word in parts)
        where = f"its words are in {' and '.join(names)}"
    else:
        return None
    return ClaimResult("quotes a sensitive value", False, where, claim.span, Flag.LEAK.value)
