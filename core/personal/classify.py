"""Which classes each of a table's columns belongs to, and why."""

import re
from collections.abc import Iterable, Mapping

from ..display import counted
from ..model import sensitivity
from ..model.live import ColumnState, ObjectState
from ..model.names import short_name
from ..profile import ColumnProfile, TableProfile, family_of
from ..prose.words import word_set, words_of
from .context import Context
from .match import Match, groups_in, matching, percent
from .naming import Said
from .neighbours import add_by_neighbours
from .owners import are_firms, untag_impersonal
from .rule import Rule
from .rulebook import SMALL_NUMBER, Rulebook

AGREEMENT = 0.6
"""The share of values that bears a hint out. Chance passes one check digit in ten."""
_FIELD = re.compile(r"(?:struct<|,)\s*`?([^<>,:`]+)`?:\s*(?=(\w+))")
_FLAG_LENGTH = 5
_STRAY = 0.05
_COUNTABLE = word_set("medications medicines drugs prescriptions vaccines immunizations")
_ONLY_PEOPLE_HAVE = {"person_name", "birth_date", "national_id", "demographic", "email", "pay"}
_OF_A_PERSON = {"demographic", "pay", "birth_date", "death_date", "national_id", "health_detail"}
_NEVER_SMALL = ("phone", "postal_code", "national_id", "bank_account")


def type_of(matches: Iterable[Match]) -> str:
    return sensitivity.union(match.rule.type for match in matches)


def classify(
    book: Rulebook, state: ObjectState, profile: TableProfile | None
) -> dict[str, list[Match]]:
    """For every column, by lowercase name: the best match of each class, surest first."""
    context = table_context(book, state)
    counts = profile.columns if profile else {}
    matches = {
        key: classify_column(book, column, counts.get(key), context)
        for key, column in state.columns.items()
    }
    add_by_neighbours(book, state, counts, context, matches)
    _add_of_people(book, state, counts, context, matches)
    untag_impersonal(book, state, counts, context, matches)
    return matches


def _add_of_people(
    book: Rulebook,
    state: ObjectState,
    counts: Mapping[str, ColumnProfile],
    context: Context,
    matches: dict[str, list[Match]],
) -> None:
    """A column or a key can show whose the rows are, and then `gender` and `wage` are theirs."""
    found = groups_in(matches)
    is_sure = bool(found & _ONLY_PEOPLE_HAVE) or context.refers_to_person
    if not (is_sure or context.has_owner):
        return
    # Beside a contact's name, a plain `name` is the firm's.
    nameless = "person_name" not in found and found & {"birth_date", "demographic"}
    wanted = _OF_A_PERSON | ({"person_name"} if nameless else set())
    if context.is_about(book.vocabulary.trade) or not is_sure:
        wanted -= {"national_id"}  # the number of an invoice's document is its own
    context = context.of_people()
    for key, column in state.columns.items():
        if not any(match.is_personal for match in matches[key]):
            bearing = book.bearing_on(column.name, context, ())
            rules = [rule for rule in bearing if rule.in_tables and rule.group in wanted]
            more = classify_column(book, column, counts.get(key), context, rules)
            matches[key][:0] = [match for match in more if not match.by_values]


def table_context(book: Rulebook, state: ObjectState) -> Context:
    names = [column.name for column in state.columns.values()]
    return book.vocabulary.context(short_name(state.name), names)


def classify_column(
    book: Rulebook,
    column: ColumnState,
    counts: ColumnProfile | None,
    context: Context,
    rules: Iterable[Rule] | None = None,
) -> list[Match]:
    counts, fields = counts or ColumnProfile(), _FIELD.findall(column.type)
    matches: list[Match] = []
    family = family_of(column.type)
    if rules is None:
        rules = book.rules if fields else book.bearing_on(column.name, context, counts.matches)
    for rule in rules:
        naming = book.namings[rule.name]
        if family in rule.types:
            said = naming.says(column.name, context)
            if said is Said.NAMED and _is_a_flag_or_count(rule, column, counts):
                said = Said.MENTIONED
            if said is not Said.NOTHING or (
                rule.name in counts.matches
                and not (rule.distinct and book.vocabulary.names_a_thing(column.name))
            ):
                matches += filter(None, [_weigh(rule, said, counts)])
        matches += [
            Match(rule, 0.75, f"The name of its field {field} suggests {rule.label}", False)
            for field, type_ in fields
            if family_of(type_) in rule.types and naming.says(field, context) is Said.NAMED
        ]
    if any(counts.share(m.rule.name) >= AGREEMENT for m in matches if m.rule.overrules_names):
        matches = [match for match in matches if match.by_values]
    if are_firms(counts):
        matches = [m for m in matches if m.rule.group != "person_name"]
    best: dict[str, Match] = {}
    for match in sorted(matches, key=lambda match: (not match.is_personal, -match.confidence)):
        best.setdefault(match.rule.group, match)
    return list(best.values())


def _weigh(rule: Rule, said: Said, counts: ColumnProfile) -> Match | None:
    if said is Said.RULED_OUT:
        return None
    share = counts.share(rule.name)
    if said >= Said.MENTIONED and share >= min(AGREEMENT, rule.enough or 1):
        top = 0.99 if said is Said.NAMED else 0.9
        evidence = f"{matching(rule, counts)}, and the name agrees"
        return Match(rule, round(top - 0.15 * (1 - share), 2), evidence, True)
    if rule.is_borne_out(counts, rule.enough):
        is_stray = share < _STRAY and said is Said.NOTHING
        return Match(rule, round(0.65 + 0.28 * share, 2), matching(rule, counts), True, is_stray)
    if said is not Said.NAMED:
        return None
    named = f"The name suggests {rule.label}"
    if not counts.written:
        return Match(rule, 0.7, f"{named}; there were no values to check", False)
    if rule.values and counts.mean_length is not None:
        looking = f"{percent(share)} of {counted(counts.written, 'value')} look like them"
        return Match(rule, round(0.65 + 0.3 * share, 2), f"{named}; {looking}", False)
    return Match(rule, 0.85, named, False)


def _is_a_tally(column: str) -> bool:
    """Whole numbers in `billed_vaccines` say how many. In `lab_results` they are the results."""
    words = words_of(column)
    return len(words) > 1 and words[-1] in _COUNTABLE


def _is_a_flag_or_count(rule: Rule, column: ColumnState, counts: ColumnProfile) -> bool:
    """A column of Y and N says whether there is an address; it does not hold one."""
    if rule.group == "health_detail":
        return family_of(column.type) == "integer" and _is_a_tally(column.name)
    if rule.type != "pii" or rule.group == "demographic":
        return False
    if rule.group in _NEVER_SMALL and counts.share(SMALL_NUMBER.name) > 0.95:
        return True
    length = (counts.mean_length or 0) * counts.filled / max(counts.written, 1)  # without blanks
    short = family_of(column.type) == "integer" or 0 < length <= _FLAG_LENGTH
    return short and counts.distinct <= 2 and counts.commonest >= 5
