"""What a column's values say once the rest of its table is known.

Five digits can be anything, but after a street they are a postcode.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping

from ..display import counted
from ..model.live import ObjectState
from ..profile import ColumnProfile, family_of
from ..prose.words import word_set
from .births import births_among
from .context import Context
from .match import Match, Matches, groups_in, matching
from .naming import Said
from .phrases import is_placeholder
from .rule import Beside, Rule
from .rulebook import Rulebook

_OF_PEOPLE = word_set("person_name email national_id sex demographic username health_record_number")
_OFTEN = 10
_ALIKE, _FEWEST_ALIKE = 0.8, 15


def add_by_neighbours(
    book: Rulebook,
    state: ObjectState,
    counts: Mapping[str, ColumnProfile],
    context: Context,
    matches: Matches,
) -> None:
    """Rules take turns, twice over, so each can build on what another found."""
    fitting = _fitting(book, state, counts)
    for _ in range(2):
        for rule, keys in fitting:
            if rule.beside and (open_ := _open_to(book, rule, keys, state, context, matches)):
                anchors = _anchors(rule.beside, state, counts, matches)
                for key, near in _beside(rule.beside, open_, list(state.columns), anchors):
                    beside = f", beside {state.spelling(near)}" if near != key else ""
                    evidence = matching(rule, counts[key]) + beside
                    matches[key].insert(0, Match(rule, 0.7, evidence, True))
        _add_births(book, state, counts, context, matches)


def _add_births(
    book: Rulebook,
    state: ObjectState,
    counts: Mapping[str, ColumnProfile],
    context: Context,
    matches: Matches,
) -> None:
    found = groups_in(matches)
    rule = next((rule for rule in book.rules if rule.name == "birth_date"), None)
    if rule and rule.group not in found:
        phrases = (name for each in book.rules if each.group == rule.group for name in each.names)
        key = births_among(counts, phrases, of_people=bool(found & _OF_PEOPLE))
        if key and _open_to(book, rule, [key], state, context, matches):
            dates = counted(counts[key].written, "date")
            evidence = f"The age and spread of {dates} are those of {rule.label}"
            matches[key].insert(0, Match(rule, 0.7, evidence, True))


def _fitting(
    book: Rulebook, state: ObjectState, counts: Mapping[str, ColumnProfile]
) -> list[tuple[Rule, list[str]]]:
    """Each rule that needs a neighbour, and the columns whose values would do for it."""
    probed = defaultdict(list)
    for key in state.columns.keys() & counts.keys():
        for name in counts[key].matches:
            probed[name].append(key)
    return [
        (rule, [key for key in keys if _fits(rule, rule.beside, state.spelling(key), counts[key])])
        for rule in book.rules
        if rule.beside and (keys := probed.get(rule.name))
    ]


def _open_to(
    book: Rulebook,
    rule: Rule,
    keys: list[str],
    state: ObjectState,
    context: Context,
    matches: Matches,
) -> set[str]:
    """The columns that are not yet personal, and whose names do not say what else they hold."""
    return {
        key
        for key in keys
        if (column := state.columns.get(key))
        and family_of(column.type) in rule.types
        and not any(match.is_personal or match.rule.overrules_names for match in matches[key])
        and not book.vocabulary.names_a_thing(column.name)
        and book.namings[rule.name].says(column.name, context) is not Said.RULED_OUT
    }


def _fits(rule: Rule, beside: Beside, column: str, counts: ColumnProfile) -> bool:
    return (
        rule.is_borne_out(counts, beside.enough)
        and (not beside.repeats or counts.commonest >= (2 if beside.classes else _OFTEN))
        and (not beside.unnamed or is_placeholder(column))
    )


def _anchors(
    beside: Beside, state: ObjectState, counts: Mapping[str, ColumnProfile], matches: Matches
) -> list[int]:
    """The places of the columns that a value can stand beside."""

    def is_alike(counts: ColumnProfile | None) -> bool:
        shaped = counts and any(counts.share(name) >= _ALIKE for name in beside.classes)
        return bool(counts and shaped and counts.is_varied(_FEWEST_ALIKE))

    return [
        place
        for place, key in enumerate(state.columns)
        if any(
            m.rule.name in beside.classes or m.rule.group in beside.classes
            for m in matches[key]
            if not m.is_stray
        )
        or (beside.alike and is_alike(counts.get(key)))
    ]


def _beside(
    beside: Beside, open_: Collection[str], keys: list[str], anchors: list[int]
) -> Iterator[tuple[str, str]]:
    """Each open column that has an anchor in reach, and that anchor."""
    if len(anchors) > (beside.at_most or len(keys)):
        return
    for place, key in enumerate(keys):
        if key in open_:
            before, after = bisect_left(anchors, place), bisect_right(anchors, place)
            around = anchors[max(before - 1, 0) : before]
            around += [] if beside.after else anchors[after : after + 1]
            around += [] if beside.classes else [place]
            if near := [n for n in around if abs(n - place) <= (beside.within or len(keys))]:
                yield key, keys[near[0]]
