"""What a column's values say once the rest of its table is known.

Five digits can be anything, but after a street they are a postcode.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping

from ..display import counted
from ..model.live import ObjectState
from ..profile import ColumnProfile, family_of
from .births import births_among
from .match import Match, matching
from .naming import Context, Said
from .rule import Beside, Rule
from .rulebook import Rulebook

Matches = dict[str, list[Match]]
_OF_PEOPLE = {"person_name", "email", "national_id", "sex", "username", "health_record_number"}
_HEALTH = ("health_code", "health_detail")
_FEWEST_ENTRIES = 5


def add_by_neighbours(
    book: Rulebook,
    state: ObjectState,
    counts: Mapping[str, ColumnProfile],
    context: Context,
    matches: Matches,
) -> None:
    """Rules take turns, so each can build on what an earlier one found."""
    for rule in book.rules:
        if rule.beside:
            open_ = _open_to(book, rule, state, counts, context, matches)
            for key, match in list(_beside(rule, rule.beside, open_, state, matches)):
                matches[key].insert(0, match)
    found = {match.rule.group for each in matches.values() for match in each}
    rule = next((rule for rule in book.rules if rule.name == "birth_date"), None)
    if rule and rule.group not in found:
        key = births_among(counts, of_people=bool(found & _OF_PEOPLE))
        if key in _open_to(book, rule, state, counts, context, matches) and key:
            dates = counted(counts[key].written, "date")
            evidence = f"The age and spread of {dates} are those of {rule.label}"
            matches[key].insert(0, Match(rule, 0.7, evidence, True))


def _open_to(
    book: Rulebook,
    rule: Rule,
    state: ObjectState,
    counts: Mapping[str, ColumnProfile],
    context: Context,
    matches: Matches,
) -> dict[str, ColumnProfile]:
    """The columns that are not yet personal, and whose names do not say what else they hold."""
    return {
        key: counts[key]
        for key, column in state.columns.items()
        if key in counts
        and family_of(column.type) in rule.types
        and not any(match.is_personal or match.rule.overrules_names for match in matches[key])
        and not book.vocabulary.names_a_thing(column.name)
        and book.namings[rule.name].says(column.name, context) is not Said.RULED_OUT
    }


def _beside(
    rule: Rule,
    beside: Beside,
    columns: Mapping[str, ColumnProfile],
    state: ObjectState,
    matches: Matches,
) -> Iterator[tuple[str, Match]]:
    keys = list(state.columns)
    anchors = [
        place
        for place, key in enumerate(keys)
        if any({m.rule.name, m.rule.group} & {*beside.classes} for m in matches[key])
    ]
    if len(anchors) > (beside.at_most or len(keys)):
        return
    for place, key in enumerate(keys):
        counts = columns.get(key)
        if not counts or not rule.is_borne_out(counts, beside.enough):
            continue
        if beside.repeats and counts.commonest < 2:
            continue
        next_ = bisect_left(anchors, place)
        around = anchors[max(next_ - 1, 0) : next_ if beside.after else next_ + 1]
        if near := [n for n in around if abs(n - place) <= (beside.within or len(keys))]:
            evidence = f"{matching(rule, counts)}, beside {state.spelling(keys[near[0]])}"
            yield key, Match(rule, 0.7, evidence, True)


def drop_dictionary(
    state: ObjectState,
    counts: Mapping[str, ColumnProfile],
    context: Context,
    matches: Matches,
) -> None:
    """A list of diagnoses or drugs with no person in it says nothing of anyone's health."""
    classes = defaultdict(set)
    for key, each in matches.items():
        for match in each:
            if match.is_personal:
                classes[match.rule.group in _HEALTH].add(key)
    if not classes[True] or classes[False] or context.concerns_care:
        return
    each_once = any(
        counts[key].distinct >= max(_FEWEST_ENTRIES, 0.9 * counts[key].written)
        for key in classes[True] & counts.keys()
        if family_of(state.columns[key].type) == "text"
    )
    dated = any(family_of(c.type) in ("date", "timestamp") for c in state.columns.values())
    if context.is_dictionary or (each_once and not dated):
        for key in classes[True]:
            matches[key] = [match for match in matches[key] if not match.is_personal]
