"""From a candidate's lead and overlap to a confidence, and to one parent for each column."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from math import prod
from typing import NamedTuple

from ...display import counted
from ...model.names import short_name
from .candidates import CERTAIN, EXTENDS, FEWEST_CODES, MOSTLY, STRONG, UNNAMED, Candidate
from .composites import OWN_PART
from .containment import Overlap
from .lexicon import OUTSIDE, PEOPLE, SUPERTYPES, SURROGATE_MARKERS
from .table import Table

SUGGESTED = 0.6
CLOSE = (0.4, 0.75)
"""The confidences at which a model is asked, if there is one."""
_BY_CHANCE = 0.001
_FAIR = 0.65
_STRANDED = 0.14
_ONLY_FIT = 0.62
_LESS_LIKELY = 0.1
_WIDEST_SCALE = 366
"""Ages, percentages and days of the year can span a smaller table's keys by chance."""
_ENOUGH_UNTESTED = 0.81
"""With no values to test, a name must at least end with the parent's."""


class Link(NamedTuple):
    candidate: Candidate
    overlap: Overlap
    confidence: float

    @property
    def names(self) -> frozenset[str]:
        return frozenset(column.name for column in self.candidate.columns)

    @property
    def evidence(self) -> str:
        reason, seen = self.candidate.reason, self.overlap
        reason = f"{reason[0].upper()}{reason[1:]}."
        parent = self.candidate.parent
        if parent.is_alternate and not parent.state.unique_key_on([parent.key[0].name]):
            reason += f" {parent.key[0].name} is unique, but is not the parent's primary key."
        if not seen.values:
            return f"{reason} There were no values to test."
        extent = "" if self.candidate.child.profile.whole else " sampled"
        values = counted(seen.values, f"distinct{extent} value")
        keys = f"{counted(parent.profile.rows, 'key')} of {short_name(parent.name)}"
        return f"{reason} {seen.values_found:,} of its {values} are among the {keys}."


def confidence(candidate: Candidate, seen: Overlap) -> float:
    strength = min(candidate.strength, 1)
    if not seen.values:
        return SUGGESTED if strength > _ENOUGH_UNTESTED else 0.45
    if seen.parent_repeats or _fits_any_pairing(candidate, seen):
        return 0
    by_value, by_row = seen.values_found / seen.values, seen.rows_found / seen.rows
    # One value with no parent can be a stand-in for "unknown", however many rows have it.
    fewest = 2 if strength >= CERTAIN else 3 if strength >= STRONG else 4
    fewest = 10 if candidate.child.key == list(candidate.columns) else fewest
    stand_in = seen.values - seen.values_found == 1 and seen.values_found >= fewest
    rows_count = by_value >= 0.5 or strength >= CERTAIN
    contained = max(by_value, by_row * rows_count, 0.9 * stand_in)
    if contained < (0.9 if strength >= STRONG else 0.97):
        return _despite_orphans(candidate, seen, contained)
    support = _support(candidate, seen)
    if strength >= STRONG:
        sure = 0.1 + 0.75 * strength + 0.14 * (1 if strength >= CERTAIN else support)
    elif strength > EXTENDS:
        sure = 0.1 + 0.45 * strength + 0.42 * support
        # A few small ids bear out no name, but an id must refer to something.
        child, [column, *_], *_ = candidate
        if strength >= _FAIR and child.refers_by(column) and column not in child.key:
            sure = max(sure, SUGGESTED + 0.02 * support)
    else:
        sure = _by_values(candidate, seen, support)
    return sure - 0.8 * (1 - contained)


def _despite_orphans(candidate: Candidate, seen: Overlap, contained: float) -> float:
    """Text does not match by chance, so most of it is enough where the name agrees."""
    [column, *others] = candidate.columns
    is_text = column.family == "text" and not _is_numeric(seen) and (column.length or 0) >= 2
    if is_text and not others and seen.values_found >= 10 and not candidate.parent.is_alternate:
        enough = 0.6 if candidate.strength >= CERTAIN else 0.9
        if candidate.strength > EXTENDS and contained >= enough:
            return SUGGESTED + 0.05 * contained
    return 0.45 if candidate.strength >= CERTAIN and contained >= 0.75 else 0


def _fits_any_pairing(candidate: Candidate, seen: Overlap) -> bool:
    """Whether the parent has so many of the combinations that each part alone explains the fit."""
    parent = candidate.parent
    if len(parent.key) == 1 or candidate.strength >= OWN_PART:
        return False
    share = parent.profile.rows / max(1, prod(key.counts.distinct for key in parent.key))
    return parent.profile.whole and min(share, 1) ** seen.values_found > 50 * _BY_CHANCE


def _is_numeric(seen: Overlap) -> bool:
    """Whether the range was measured, and most values are whole numbers or strings of digits."""
    return seen.numbers > seen.values / 2


def _spanned(candidate: Candidate, seen: Overlap) -> float:
    return min(seen.keys_spanned / max(candidate.parent.profile.rows, 1), 1)


def _support(candidate: Candidate, seen: Overlap) -> float:
    """How unlikely it is, from 0 to 1, that unrelated values would fit as these do."""
    if not _is_numeric(seen):
        short = (candidate.columns[0].counts.mean_length or 9) < 2
        return min(seen.values_found / 10 if short else (seen.values_found + 2) / 5, 1)
    if _beats_chance(seen):
        return 1
    spread = _spanned(candidate, seen) * min(0.55 + seen.values_found / 20, 1)
    # Two tables can number their own rows from the same high start, so that says nothing.
    starts_high = seen.reach < 0.2 and candidate.child.key != list(candidate.columns)
    return max(spread, 0.8 + 0.2 * spread) if starts_high else spread


def _beats_chance(seen: Overlap) -> bool:
    """Whether the parent's keys have so many gaps that other numbers would fall into them."""
    return seen.density <= 0.8 and seen.density**seen.values_found < _BY_CHANCE


def _by_values(candidate: Candidate, seen: Overlap, support: float) -> float:
    """The confidence in a link that no name supports."""
    child, [column], parent, *_ = candidate
    marker, doubtful, [key] = column.key_name.marker, 0.45 * support, parent.key
    if not _is_numeric(seen):
        if column.family == "integer":
            return 0
        # Labels copied from a table are not a key, unless they are called one or are many.
        is_code = key.is_identifier and (column.length or 9) >= 3
        is_list = not parent.is_alternate and column.counts.commonest > 1
        enough = marker or seen.values >= (3 if is_list else FEWEST_CODES if is_code else 10)
        return 0.72 * support - 0.03 * parent.is_alternate if enough else doubtful
    if column.family == "text" and marker not in SURROGATE_MARKERS:
        return 0
    if parent is child and child.has_root(column) and not seen.orphans:
        return 0.7
    spanned = _spanned(candidate, seen)
    if marker not in SURROGATE_MARKERS and not (marker and marker == key.key_name.marker):
        # Amounts crowd near zero, where keys are dense, so gaps further up say nothing.
        is_rare = seen.reach < 0.2 and seen.reach**seen.values < _BY_CHANCE
        is_whole = seen.values >= 50 and spanned >= 0.98 and seen.keys_spanned > _WIDEST_SCALE
        return 0.64 if (is_rare or is_whole) and not seen.orphans else 0
    if _beats_chance(seen):
        return 0.72
    if candidate.strength > UNNAMED:
        return doubtful
    if child.key == [column]:
        # A table that numbers its own rows leaves few gaps, but a kind of person leaves many.
        is_kind = parent.topic in SUPERTYPES and seen.values <= 0.8 * seen.keys_spanned
        return 0.62 if is_kind else doubtful
    if seen.values >= 50 and spanned >= 0.95 and column.counts.commonest > 1:
        return 0.72 * support
    if OUTSIDE.intersection(column.key_name.stem) or column.is_period:
        return doubtful
    # An id that runs from a table's first key to its last, or lies among keys that start high.
    if seen.values > 2 and parent is not child and (spanned >= 0.9 or seen.reach < 0.2):
        return 0.6 + 0.06 * spanned**4
    return 0.3 + 0.25 * spanned if parent is not child else doubtful


def choose_all(
    measured: Iterable[Sequence[tuple[Candidate, Overlap]]], is_entity: Callable[[Table], bool]
) -> list[list[Link]]:
    """For each table, the best parent for each set of its columns, down to the close calls."""
    weighed = [
        [Link(each, seen, round(confidence(each, seen), 2)) for each, seen in listed]
        for listed in measured
    ]
    weighed = _by_elimination(weighed)
    sure = [
        link.candidate
        for links in weighed
        for link in _choose(links, is_entity)
        if link.confidence >= SUGGESTED and link.candidate.child.name != link.candidate.parent.name
    ]
    linked = {table.name for each in sure for table in (each.child, each.parent)}
    sources = {each.child: each.parent for each in sure if each.child.key == list(each.columns)}
    return [
        _choose([_if_stranded(link, linked) for link in _sources_first(links, sources)], is_entity)
        for links in weighed
    ]


def _by_elimination(weighed: list[list[Link]]) -> list[list[Link]]:
    """Ids that no name explains go to the one parent that fits all the columns of that name."""
    alike: dict[object, list[Link]] = defaultdict(list)
    for link in chain.from_iterable(weighed):
        child, [column, *others], *_ = link.candidate
        if not others and column.family == "integer" and child.refers_by(column):
            alike[child.shared_name(column)].append(link)
    raised = {id(link) for links in alike.values() for link in _only_fit(links)}
    return [
        [link._replace(confidence=_ONLY_FIT) if id(link) in raised else link for link in links]
        for links in weighed
    ]


def _only_fit(links: list[Link]) -> list[Link]:
    """Of the links from columns of one name, those to raise."""
    column = links[0].candidate.columns[0]
    if column.is_period or OUTSIDE.intersection(column.key_name.stem):
        return []
    if any(link.candidate.strength >= STRONG for link in links):
        return []
    most = max(link.overlap.values for link in links)
    tested: dict[Table, list[Link]] = defaultdict(list)
    for link in links:
        if link.overlap.values and not link.candidate.parent.is_alternate:
            tested[link.candidate.parent].append(link)
    fitting = [
        parent
        for parent, each in tested.items()
        if any(link.overlap.values == most for link in each)
        and all(link.overlap.values_found >= MOSTLY * link.overlap.values for link in each)
    ]
    if not fitting:
        return []
    best, *rivals = sorted(fitting, key=lambda each: (each.profile.rows, len(each.topic)))
    fits = tested[best]
    # Values drawn from a larger table would seldom all keep to the smaller one's keys.
    draws = sum(link.overlap.values for link in fits)
    shares = (best.profile.rows / each.profile.rows for each in rivals if not each.extends(best))
    if any(share**draws > _LESS_LIKELY for share in shares):
        return []
    settled = {link.candidate.child for link in links if link.confidence >= SUGGESTED}
    settled.add(best)
    # Where a key is called `driver_id`, the columns that refer to it mostly say so.
    is_nameless = not best.key[0].key_name.stem
    if not any(e.confidence >= SUGGESTED or (is_nameless and _is_scattered(e)) for e in fits):
        return []
    return [
        each for each in fits if each.candidate.child not in settled and not each.overlap.orphans
    ]


def _is_scattered(link: Link) -> bool:
    """Over much of the parent, and with gaps: a list with no table of its own has none."""
    candidate, seen, _ = link
    is_wide = _spanned(candidate, seen) >= (0.4 if seen.values >= FEWEST_CODES else 0.6)
    return is_wide and max(2, seen.keys_spanned / 8) < seen.values < seen.keys_spanned


def _sources_first(links: list[Link], sources: dict[Table, Table]) -> Iterator[Link]:
    """A table that borrows its key ranks below the lender, unless the column names the borrower."""
    confidences = {(link.names, link.candidate.parent): link.confidence for link in links}
    for link in links:
        _, columns, parent, *_ = link.candidate
        lender = confidences.get((link.names, sources[parent]), 0) if parent in sources else 0
        if SUGGESTED < lender < link.confidence and columns[0].key_name == parent.key[0].key_name:
            is_named = parent.topic in columns[0].key_name.joined
            yield link if is_named else link._replace(confidence=round(lender - 0.01, 2))
        else:
            yield link


def _if_stranded(link: Link, linked: set[str]) -> Link:
    """Among tables that refer to each other, one that has no link at all likely has this one."""
    child, columns, parent, strength, _ = link.candidate
    if (child.name in linked) == (parent.name in linked) or strength >= STRONG:
        return link
    if child.key == list(columns) or link.overlap.orphans or not link.overlap.values:
        return link
    if parent.is_alternate or OUTSIDE.intersection(columns[0].key_name.stem):
        return link
    if _is_numeric(link.overlap) and _spanned(link.candidate, link.overlap) <= 0.5:
        return link
    raised = max(min(link.confidence + _STRANDED, 0.64), link.confidence + 0.03)
    return link._replace(confidence=round(raised, 2))


def _choose(links: list[Link], is_entity: Callable[[Table], bool]) -> list[Link]:
    rivals = defaultdict(list)
    for link in links:
        if link.confidence >= CLOSE[0]:
            rivals[link.names].append(link)
    return [_best(each, is_entity) for each in rivals.values()]


def _best(links: list[Link], is_entity: Callable[[Table], bool]) -> Link:
    def standing(link: Link) -> tuple[object, ...]:
        parent = link.candidate.parent
        named = parent.topic == link.candidate.columns[0].key_name.joined
        same = parent.key[0].spelling == link.candidate.columns[0].spelling
        rank = (named, _owns(link), same, not parent.is_alternate, is_entity(parent))
        akin = len(
            {*parent.subject} & {*link.candidate.child.subject} - {*parent.key[0].key_name.stem}
        )
        return (
            link.confidence,
            *rank,
            -link.overlap.orphans,
            akin,
            -len(parent.subject),
            -parent.profile.rows,
        )

    best = max(links, key=standing)
    best = max((link for link in links if _is_source(link, best)), key=standing, default=best)
    subtypes = [link for link in links if _is_subtype(link, best, is_entity)]
    if subtypes:
        return min(subtypes, key=lambda link: link.candidate.parent.profile.rows)
    rivals = [link for link in links if link is not best and _owns(link) >= _owns(best)]
    rivals = [link for link in rivals if not link.candidate.parent.extends(best.candidate.parent)]
    if best.candidate.strength <= UNNAMED and any(
        link.confidence > best.confidence - 0.02 for link in rivals
    ):
        return best._replace(confidence=min(best.confidence, 0.5))
    return best


def _is_source(link: Link, best: Link) -> bool:
    """Whether a parent with the same key has more of the values, or has it as its primary key."""
    ours, theirs = link.candidate.parent, best.candidate.parent
    same = [c.key_name.stem for c in ours.key] == [c.key_name.stem for c in theirs.key]
    if not (same and ours.key[0].key_name.stem) or ours.is_alternate or _owns(best):
        return False
    fewer = best.overlap.orphans - link.overlap.orphans
    return link.candidate.strength >= STRONG and fewer >= (0 if theirs.is_alternate else 1)


def _owns(link: Link) -> bool:
    parent = link.candidate.parent
    return parent.is_named_by(parent.key[0])


def _is_subtype(link: Link, general: Link, is_entity: Callable[[Table], bool]) -> bool:
    """Whether the values keep, beyond chance, to a kind of the parent that has its own table."""
    child, special, parent = link.candidate.child, link.candidate.parent, general.candidate.parent
    shares_key = [c.key_name for c in special.key] == [c.key_name for c in parent.key]
    if link is general or not shares_key or not special.key[0].key_name.stem:
        return False
    if link.overlap.orphans > general.overlap.orphans or not link.overlap.values:
        return False
    if child.topic.startswith(special.topic):
        return True
    share = special.profile.rows / parent.profile.rows
    is_kind = is_entity(special) or (parent.topic in SUPERTYPES and special.topic in PEOPLE)
    return is_kind and share < 1 and share**link.overlap.values < 10 * _BY_CHANCE


def without_implied(links: Sequence[Link]) -> list[Link]:
    """Leave out what follows from a table's other keys.

    A column in a composite foreign key reaches its own parent through that key's, and a
    `customer_name` beside a `customer_id` is a copy.
    """
    wide = [link.names for link in links if len(link.names) > 1]
    reached = {
        link.candidate.parent.name for link in links if not link.candidate.parent.is_alternate
    }

    def is_copy(link: Link) -> bool:
        child, _, parent, *_ = link.candidate
        is_label = not parent.key[0].is_identifier or parent.key[0].family == "text"
        return parent.is_alternate and is_label and parent.name in reached - {child.name}

    return [
        link for link in links if not is_copy(link) and not any(link.names < each for each in wide)
    ]
