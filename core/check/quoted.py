"""Whether values that comments quote are in their table's sensitive columns. Only counts return."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from ..display import counted
from ..model.claim import ClaimResult
from ..model.flags import Flag
from ..model.live import ColumnState, ObjectState
from ..model.names import is_hive, schema_of, short_name
from ..model.target import Target
from ..personal import sensitive_looking
from ..personal.classify import classify
from ..personal.marks import marks_of
from ..personal.rulebook import load_rulebook
from ..profile import NotScanned, Profiler, family_of
from ..profile.options import ProfileOptions
from ..prose.claims.naming import columns_of, key_stem, table_key
from ..prose.leak import PRIVATE
from ..prose.named import is_name
from ..prose.passing import is_account, is_machine
from ..prose.quoted import PUBLIC, Quoted
from ..prose.shapes import DATE
from ..prose.subjects import ASPECTS, Sort, is_person, may_be_personal, singulars, sort_of
from ..prose.words import is_common
from ..sql.text import identifier, qualified
from ..warehouse.base import Refused
from .site import Site

_COMPARED = ("text", "integer", "number", "date", "timestamp")
_GROUPS = {"nationality", "citizenship", "race", "ethnicity", "language", "gender", "religion"}
"""A value of one of these is a whole group's, however few rows have it."""
_MOST_CODES = 12
"""A column with no more values than this, which repeat, holds categories."""
_SHARED_BY_MANY = 0.05
_FEW_ROWS = 5
_REMARKS = {"comment", "remark", "feedback", "review"}
_MOST_STOCK_WORDS = 4
_MOST_OTHER_TABLES = 2
_WHO = (Sort.NAME, Sort.USER)
_MOMENT = re.compile(rf"(?:{DATE})|\d+[.,]\d+$")
_SHORTEST_TELLING_NUMBER = 6
"""A shorter one turns up in other columns by chance."""


class _Counts(NamedTuple):
    matches: dict[str, dict[str, int]]
    """By value, then by lowercase column name."""
    filled: Counter[str]
    distinct: Counter[str]

    def holders(self, value: str) -> list[str]:
        return [key for key in self.matches.get(value, {}) if not self._is_category(key, value)]

    def _is_category(self, column: str, value: str) -> bool:
        times, filled, distinct = (
            self.matches[value][column],
            self.filled[column],
            self.distinct[column],
        )
        is_shared = times > max(_FEW_ROWS, _SHARED_BY_MANY * filled)
        return is_shared or (distinct <= _MOST_CODES and filled >= 3 * distinct)


def look_up_quoted(site: Site, claims: Sequence[Quoted]) -> list[ClaimResult | None]:
    results = _in_own_table(site, claims)
    names = {n: each for n, each in enumerate(claims) if not results[n] and _may_be_a_name(each)}
    for state in islice(_people_referred_to(site), _MOST_OTHER_TABLES) if names else ():
        columns = {k: c for k, c in _compared(state).items() if sort_of(state.name, c.name) in _WHO}
        try:
            counts = _count(site, state, columns, names.values())
        except Refused:
            continue  # The comment's own table has been checked, and this one is not the reader's.
        for n, claim in names.items():
            theirs = replace(claim, column=None)
            results[n] = results[n] or _result(state, theirs, counts, set(columns), of_another=True)
    return results


def _in_own_table(site: Site, claims: Sequence[Quoted]) -> list[ClaimResult | None]:
    state, compared = site.state, _compared(site.state)
    said = {claim.column.lower() for claim in claims if claim.column and claim.is_personal}
    sensitive = _sensitive(site, said)
    has_rows = state.type != "METRIC_VIEW"
    telling = [claim for claim in claims if has_rows and _may_be_personal(claim)]
    doubted = {claim.column.lower() for claim in telling if claim.column}
    if any(claim.column is None for claim in telling):
        doubted |= {key for key, column in compared.items() if family_of(column.type) == "text"}
    doubted = {key for key in doubted & compared.keys() if not _is_public(compared[key])}
    if not (sensitive or doubted):
        return [None] * len(claims)
    wanted = sensitive | doubted | {claim.column.lower() for claim in claims if claim.column}
    counts = _count(site, state, {k: c for k, c in compared.items() if k in wanted}, claims)
    results = [_result(state, claim, counts, sensitive) for claim in claims]
    left = [
        c for c, found in zip(claims, results, strict=True) if not found and _may_be_personal(c)
    ]
    holding = {key for claim in left for key in counts.holders(_value(claim))}
    if holding := holding & doubted - sensitive:
        sensitive |= holding & _personal_by_values(site)
        results = [_result(state, claim, counts, sensitive) for claim in claims]
    return results


def _compared(state: ObjectState) -> dict[str, ColumnState]:
    return {key: each for key, each in state.columns.items() if family_of(each.type) in _COMPARED}


def _may_be_a_name(claim: Quoted) -> bool:
    """On a column, one word is more likely an example of what that column holds."""
    words = claim.value.split()
    is_listed = any(is_name(word) and not is_common(word) for word in words)
    is_rare = len(words) == 2 and all(word[0].isupper() and not is_common(word) for word in words)
    is_likely = (is_listed or is_rare) and not any(map(str.isdigit, claim.value))
    return is_likely and len(words) <= 4 and (len(words) > 1 or claim.column is None)


def _may_be_personal(claim: Quoted) -> bool:
    is_long = sum(map(str.isdigit, claim.value)) >= _SHORTEST_TELLING_NUMBER
    is_listed = any(is_name(word) and not is_common(word) for word in claim.value.split())
    return is_listed or (is_long and not _MOMENT.match(claim.value))


def _personal_by_values(site: Site) -> set[str]:
    """This reads a sample, so it is asked only once a value was found in a doubtful column."""
    book, profile = load_rulebook(site.settings), site.profile
    if profile is None:
        [profile] = Profiler(site.warehouse, None, ProfileOptions(), book.probes).profile(
            [site.state]
        )
    if isinstance(profile, NotScanned):
        raise Refused(profile.reason)
    return {
        key
        for key, matches in classify(book, site.state, profile).items()
        if any(match.is_personal and match.by_values for match in matches)
    }


def _people_referred_to(site: Site) -> Iterator[ObjectState]:
    """By a foreign key, or by a column such as `member_id`."""
    state = site.state
    names = [key.ref_table for key in state.foreign_keys if key.ref_table]
    schema, unknown = schema_of(state.name), []
    for key in map(table_key, filter(None, map(key_stem, state.columns))):
        names += (known := site.directory.known.get((schema, key), []))
        unknown += [key] if not known and is_person(key) and not is_hive(state.name) else []
    for key, tables in zip(unknown, site.directory.alike(unknown) or (), strict=False):
        names += [name for name in tables.get(key, ()) if schema_of(name) == schema]
    for name in dict.fromkeys(names):
        other = site.lookup(Target(name)) if name != state.name else None
        if isinstance(other, ObjectState) and any(
            sort_of(name, column.name) in _WHO for column in _compared(other).values()
        ):
            yield other


def _sensitive(site: Site, said: set[str]) -> set[str]:
    state = site.state
    marks = marks_of(state, site.rows, site.settings.tags)
    compared = _compared(state)
    sure = {
        key
        for key, column in compared.items()
        if key in said or marks.get(key) == "tagged" or sort_of(state.name, column.name)
    }
    rest = [key for key, column in compared.items() if key not in sure and not _is_public(column)]
    unmarked = [key for key in rest if key not in marks and not _is_impersonal(compared[key])]
    unmarked = [key for key in unmarked if not _is_a_dictionarys(state, key)]
    marked = {key for key in rest if key in marks}
    return sure | marked | sensitive_looking(site.settings, state, unmarked, None)


def _is_a_dictionarys(state: ObjectState, key: str) -> bool:
    """As `icd_code` is, beside `icd_name` in `icd_codes`."""
    columns, code = columns_of(state), table_key(key)
    labels = (code.removesuffix("code") + word for word in ("name", "description"))
    is_own = code.endswith("code") and columns.table_key.endswith(code)
    return is_own and any(map(columns.exactly, (*labels, "description")))


def _is_a_stock_remark(state: ObjectState, claim: Quoted) -> bool:
    """A few everyday words, given as an example of an untagged column of remarks."""
    column, words = state.column(claim.column or ""), re.findall(r"\w+", claim.value)
    if not column or column.tags or _REMARKS.isdisjoint(singulars(column.name)[-1:]):
        return False
    is_plain = all(is_common(w) and not (w[0].isupper() and is_name(w)) for w in words)
    return is_plain and len(words) <= _MOST_STOCK_WORDS and not PRIVATE.search(claim.value)


def _is_public(column: ColumnState) -> bool:
    words = singulars(column.name)
    return not (PUBLIC.isdisjoint(words[-2:]) and _GROUPS.isdisjoint(words[-1:]))


def _is_impersonal(column: ColumnState) -> bool:
    """`address_id` and `phone_type` only mention something personal, as a shop's postcode does."""
    return not ASPECTS.isdisjoint(singulars(column.name)[-1:]) or may_be_personal(column.name)


def _value(claim: Quoted) -> str:
    return " ".join(claim.value.lower().split())


def _count(
    site: Site, state: ObjectState, columns: dict[str, ColumnState], claims: Iterable[Quoted]
) -> _Counts:
    """The values are one parameter, a line each, as a statement takes only so many."""
    values = sorted({each for claim in claims for each in (_value(claim), *_value(claim).split())})
    keys = list(columns)
    names = (identifier(each.name) for each in columns.values())
    pairs = ", ".join(f"{n}, CAST({name} AS STRING)" for n, name in enumerate(names))
    result = site.warehouse.query(
        "SELECT place, wanted, count(*) AS times, approx_count_distinct(raw) AS sorts FROM ("
        "SELECT place, raw, coalesce(array_position(split(:quoted, chr(10)), raw), 0) AS wanted "
        "FROM (SELECT place, lower(trim(cell)) AS raw "
        f"FROM (SELECT stack({len(keys)}, {pairs}) AS (place, cell) "
        f"FROM {qualified(state.name)}) AS stacked) AS folded "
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


def _holds_people(state: ObjectState, key: str) -> bool:
    name = state.spelling(key)
    return sort_of(state.name, name) in _WHO or singulars(name)[-1:] == ("by",)


def _result(
    state: ObjectState,
    claim: Quoted,
    counts: _Counts,
    sensitive: set[str],
    of_another: bool = False,
) -> ClaimResult | None:
    value, own = _value(claim), (claim.column or "").lower()

    def holders(value: str) -> list[str]:
        # A few people may have entered every row, so a login is no category.
        is_rare = not (is_common(value) or is_machine(value)) and any(map(str.isalpha, value))
        is_rare = is_rare and (claim.value.islower() or is_name(value) or is_account(value))
        theirs = [
            key
            for key in counts.matches.get(value, {})
            if is_rare and _holds_people(state, key) and (key == own or is_name(value))
        ]
        return [key for key in dict.fromkeys(counts.holders(value) + theirs) if key in sensitive]

    def spelled(key: str) -> str:
        return f"{short_name(state.name)}." * of_another + state.spelling(key)

    found, words = holders(value), value.split()
    if set(found) <= {own} and _is_a_stock_remark(state, claim):
        return None
    if own not in sensitive and own in counts.matches.get(value, {}) and len(words) == 1:
        return None  # Brown, as an example of a colour, is nobody's surname
    is_public = own not in sensitive and not PUBLIC.isdisjoint(
        singulars(state.spelling(own) if own else "")[-2:]
    )
    if is_public and (len(words) == 1 or not found):
        return None  # Austin is a city there, and Morgan Stanley a firm
    if not any(map(str.isalpha, value)) and len(value) < _SHORTEST_TELLING_NUMBER:
        found = [key for key in found if key == own]
    if found:
        key = own if own in found else min(found)
        where = f"in {counted(counts.matches[value][key], 'row')} of {spelled(key)}"
    elif parts := _telling_parts(words, holders):
        names = dict.fromkeys(spelled(min(holders(word))) for word in parts)
        where = f"its words are in {' and '.join(names)}"
    else:
        return None
    return ClaimResult("quotes a sensitive value", False, where, claim.span, Flag.LEAK.value)
