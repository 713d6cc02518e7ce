"""From a candidate's lead and overlap to a confidence."""

from math import prod
from typing import NamedTuple

from ...display import counted
from ...model.names import short_name
from .candidates import CERTAIN, EXTENDS, FEWEST_CODES, STRONG, UNNAMED, Candidate
from .composites import OWN_PART
from .containment import Overlap
from .lexicon import OUTSIDE, PEOPLE, SUPERTYPES, SURROGATE_MARKERS

SUGGESTED = 0.6
CLOSE = (0.4, 0.75)
"""The confidences at which a model is asked, if there is one."""
BY_CHANCE = 0.001
_FAIR = 0.65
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
        is_named = strength > (0.9 if candidate.parent.is_alternate else _ENOUGH_UNTESTED)
        return SUGGESTED if is_named else 0.45
    if seen.parent_repeats or _fits_any_pairing(candidate, seen):
        return 0
    by_value, by_row = seen.values_found / seen.values, seen.rows_found / seen.rows
    # One value with no parent can be a stand-in for "unknown", however many rows have it.
    fewest = 2 if strength > 0.8 else 3 if strength >= STRONG else 4
    fewest -= strength >= CERTAIN and candidate.child.refers_by(candidate.columns[0])
    fewest = 10 if candidate.child.key == list(candidate.columns) else fewest
    # With no name to go by, 1 to 6 are a list of their own, and not the keys 1 to 5.
    if strength <= UNNAMED and by_value < 0.9 and seen.values_found == seen.keys_spanned:
        return 0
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
    is_text = column.family == "text" and not is_numeric(seen) and (column.length or 0) >= 2
    if is_text and not others and seen.values_found >= 10 and not candidate.parent.is_alternate:
        enough = 0.6 if candidate.strength >= CERTAIN else 0.9
        if candidate.strength > EXTENDS and contained >= enough:
            return SUGGESTED + 0.05 * contained
    if candidate.strength < CERTAIN or contained < 0.75:
        return 0
    parent = candidate.parent  # The very name of its own key bears more orphans too.
    is_plain = column.spelling == parent.key[0].spelling and parent.is_named_by(column)
    return SUGGESTED if is_plain and seen.values_found >= 10 else 0.45


def _fits_any_pairing(candidate: Candidate, seen: Overlap) -> bool:
    """Whether the parent has so many of the combinations that each part alone explains the fit."""
    parent = candidate.parent
    if len(parent.key) == 1 or candidate.strength >= OWN_PART:
        return False
    share = parent.profile.rows / max(1, prod(key.counts.distinct for key in parent.key))
    return parent.profile.whole and min(share, 1) ** seen.values_found > 50 * BY_CHANCE


def is_numeric(seen: Overlap) -> bool:
    """Whether the range was measured, and most values are whole numbers or strings of digits."""
    return seen.numbers > seen.values / 2


def share_spanned(candidate: Candidate, seen: Overlap) -> float:
    return min(seen.keys_spanned / max(candidate.parent.profile.rows, 1), 1)


def _support(candidate: Candidate, seen: Overlap) -> float:
    """How unlikely it is, from 0 to 1, that unrelated values would fit as these do."""
    if not is_numeric(seen):
        short = (candidate.columns[0].counts.mean_length or 9) < 2
        return min(seen.values_found / 10 if short else (seen.values_found + 2) / 5, 1)
    if _beats_chance(seen):
        return 1
    spread = share_spanned(candidate, seen) * min(0.55 + seen.values_found / 20, 1)
    # Two tables can number their own rows from the same high start, so that says nothing.
    starts_high = seen.reach < 0.2 and candidate.child.key != list(candidate.columns)
    return max(spread, 0.8 + 0.2 * spread) if starts_high else spread


def _beats_chance(seen: Overlap) -> bool:
    """Whether the parent's keys have so many gaps that other numbers would fall into them."""
    return seen.density <= 0.8 and seen.density**seen.values_found < BY_CHANCE


def _by_values(candidate: Candidate, seen: Overlap, support: float) -> float:
    """The confidence in a link that no name supports."""
    child, [column], parent, *_ = candidate
    marker, doubtful, [key] = column.key_name.marker, 0.45 * support, parent.key
    if not is_numeric(seen):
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
    spanned = share_spanned(candidate, seen)
    if marker not in SURROGATE_MARKERS and not (marker and marker == key.key_name.marker):
        # Amounts crowd near zero, where keys are dense, so gaps further up say nothing.
        is_rare = seen.reach < 0.2 and seen.reach**seen.values < BY_CHANCE
        is_whole = seen.values >= 50 and spanned >= 0.98 and seen.keys_spanned > _WIDEST_SCALE
        return 0.64 if (is_rare or is_whole) and not seen.orphans else 0
    if _beats_chance(seen):
        return 0.72
    if candidate.strength > UNNAMED:
        return doubtful
    if child.key == [column]:
        # A table that numbers its own rows leaves few gaps, but a kind of person leaves many.
        is_kind = parent.topic in SUPERTYPES and seen.values <= 0.8 * seen.keys_spanned
        return 0.62 if is_kind and (child.topic in PEOPLE or not child.has_names) else doubtful
    if seen.values >= 50 and spanned >= 0.95 and column.counts.commonest > 1:
        return 0.72 * support
    if OUTSIDE.intersection(column.key_name.stem) or column.is_period:
        return doubtful
    # An id that runs from a table's first key to its last, or lies among keys that start high.
    if seen.values > 2 and parent is not child and (spanned >= 0.9 or seen.reach < 0.2):
        return 0.6 + 0.06 * spanned**4
    return 0.3 + 0.25 * spanned if parent is not child else doubtful
