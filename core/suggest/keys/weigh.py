"""From a candidate's lead and overlap to a confidence, and to one parent for each column."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ...display import counted
from ...model.names import short_name
from .candidates import CERTAIN, EXTENDS, STRONG, UNNAMED, Candidate
from .containment import Overlap
from .table import Table

SUGGESTED = 0.6
CLOSE = (0.4, 0.75)
"""The confidences at which a model is asked, if there is one."""
_BY_CHANCE = 0.001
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
        if not seen.values:
            return f"{reason} There were no values to test."
        extent = "" if self.candidate.child.profile.whole else " sampled"
        values, parent = counted(seen.values, f"distinct{extent} value"), self.candidate.parent
        keys = f"{counted(parent.profile.rows, 'key')} of {short_name(parent.name)}"
        return f"{reason} {seen.values_found:,} of its {values} are among the {keys}."


def confidence(candidate: Candidate, seen: Overlap) -> float:
    strength = min(candidate.strength, 1)
    if not seen.values:
        return SUGGESTED if strength > _ENOUGH_UNTESTED else 0.45
    by_value, by_row = seen.values_found / seen.values, seen.rows_found / seen.rows
    # One value with no parent can be a stand-in for "unknown", however many rows have it.
    stand_in = seen.values - seen.values_found == 1 and seen.values_found >= 4
    rows_count = by_value >= 0.5 or strength >= CERTAIN
    contained = max(by_value, by_row * rows_count, 0.9 * stand_in)
    if contained < (0.9 if strength >= STRONG else 0.97):
        return 0.45 if strength >= CERTAIN and contained >= 0.75 else 0
    support = _support(candidate, seen)
    if strength >= STRONG:
        sure = 0.1 + 0.75 * strength + 0.14 * (1 if strength >= CERTAIN else support)
    elif strength > EXTENDS:
        sure = 0.1 + 0.45 * strength + 0.42 * support
    else:
        sure = 0.72 * support if _is_remarkable(candidate, seen) else 0.45 * support
    return sure - 0.8 * (1 - contained)


def _support(candidate: Candidate, seen: Overlap) -> float:
    """How unlikely it is, from 0 to 1, that unrelated values would fit as these do."""
    if not candidate.needs_range:
        short = (candidate.columns[0].counts.mean_length or 9) < 2
        return min(seen.values_found / (10 if short else 3), 1)
    if _beats_chance(seen):
        return 1
    spanned = seen.keys_spanned / candidate.parent.profile.rows
    return min(spanned, 1) * min(0.55 + seen.values_found / 20, 1)


def _beats_chance(seen: Overlap) -> bool:
    """Whether the parent's keys have so many gaps that other numbers would fall into them."""
    return seen.density <= 0.8 and seen.density**seen.values_found < _BY_CHANCE


def _is_remarkable(candidate: Candidate, seen: Overlap) -> bool:
    """Whether the values can carry a link that no name supports."""
    [column] = candidate.columns
    is_unique = column.counts.commonest == 1
    if not candidate.needs_range:
        # Labels copied from a table are not a key, unless they are called one or are many.
        numeric = (column.counts.mean_length or 9) < 4 and not column.key_name.marker
        return not numeric and (column.key_name.marker is not None or seen.values >= 10)
    if _beats_chance(seen):
        return True
    spanned = seen.keys_spanned / candidate.parent.profile.rows
    return not is_unique and seen.values >= 50 and spanned >= 0.95


def choose(
    measured: Sequence[tuple[Candidate, Overlap]], is_entity: Callable[[Table], bool]
) -> list[Link]:
    """The best parent for each set of a table's columns, down to the close calls."""
    rivals = defaultdict(list)
    for candidate, seen in measured:
        link = Link(candidate, seen, round(confidence(candidate, seen), 2))
        if link.confidence >= CLOSE[0]:
            rivals[link.names].append(link)
    return [_best(links, is_entity) for links in rivals.values()]


def _best(links: list[Link], is_entity: Callable[[Table], bool]) -> Link:
    def standing(link: Link) -> tuple[object, ...]:
        parent = link.candidate.parent
        owns = parent.is_named_by(parent.key[0])
        named = parent.topic == link.candidate.columns[0].key_name.joined
        return link.confidence, named, owns, is_entity(parent), -parent.profile.rows

    best = max(links, key=standing)
    subtypes = [link for link in links if _is_subtype(link, best, is_entity)]
    if subtypes:
        return min(subtypes, key=lambda link: link.candidate.parent.profile.rows)
    if best.candidate.strength <= UNNAMED and any(
        link is not best and link.confidence > best.confidence - 0.02 for link in links
    ):
        return best._replace(confidence=min(best.confidence, 0.5))
    return best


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
    return is_entity(special) and share < 1 and share**link.overlap.values < 10 * _BY_CHANCE


def without_implied(links: Sequence[Link]) -> list[Link]:
    """A column in a composite foreign key reaches its own parent through that key's."""
    wide = [link.names for link in links if len(link.names) > 1]
    return [link for link in links if not any(link.names < names for names in wide)]
