"""Which classes each of a table's columns belongs to, and why."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from ..display import counted
from ..model import sensitivity
from ..model.live import ColumnState, ObjectState
from ..model.names import short_name
from ..profile import ColumnProfile, TableProfile, family_of
from .naming import Context, Said
from .rule import Rule
from .rulebook import Rulebook

AGREEMENT = 0.6
"""The share of values that bears a hint out. Chance passes one check digit in ten."""
_FIELD = re.compile(r"(?:struct<|,)\s*`?([^<>,:`]+)`?:\s*(?=(\w+))")
_FLAG_LENGTH = 5


class Match(NamedTuple):
    rule: Rule
    confidence: float
    evidence: str
    by_values: bool

    @property
    def is_personal(self) -> bool:
        return self.rule.type != sensitivity.NOT_SENSITIVE


def type_of(matches: Iterable[Match]) -> str:
    return sensitivity.union(match.rule.type for match in matches)


def classify(
    book: Rulebook, state: ObjectState, profile: TableProfile | None
) -> dict[str, list[Match]]:
    """For every column, by lowercase name: the best match of each class, surest first."""
    context = table_context(book, state)
    counts = profile.columns if profile else {}
    return {
        key: classify_column(book, column, counts.get(key), context)
        for key, column in state.columns.items()
    }


def table_context(book: Rulebook, state: ObjectState) -> Context:
    names = [column.name for column in state.columns.values()]
    return book.vocabulary.context(short_name(state.name), names)


def classify_column(
    book: Rulebook, column: ColumnState, counts: ColumnProfile | None, context: Context
) -> list[Match]:
    counts, fields = counts or ColumnProfile(), _FIELD.findall(column.type)
    matches = []
    for rule in book.rules:
        naming = book.namings[rule.name]
        if family_of(column.type) in rule.types:
            said = naming.says(column.name, context)
            if said is Said.NAMED and rule.type == "pii" and _is_a_flag(column, counts):
                said = Said.MENTIONED
            matches += filter(None, [_weigh(rule, said, counts)])
        matches += [
            Match(rule, 0.75, f"The name of its field {field} suggests {rule.label}", False)
            for field, type_ in fields
            if family_of(type_) in rule.types and naming.says(field, context) is Said.NAMED
        ]
    if any(counts.share(m.rule.name) >= AGREEMENT for m in matches if m.rule.overrules_names):
        matches = [match for match in matches if match.by_values]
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
        evidence = f"{_matching(rule, counts)}, and the name agrees"
        return Match(rule, round(top - 0.15 * (1 - share), 2), evidence, True)
    if rule.enough and share >= rule.enough:
        return Match(rule, round(0.65 + 0.28 * share, 2), _matching(rule, counts), True)
    if said is not Said.NAMED:
        return None
    named = f"The name suggests {rule.label}"
    if not counts.written:
        return Match(rule, 0.7, f"{named}; there were no values to check", False)
    if rule.values and counts.mean_length is not None:
        looking = f"{_percent(share)} of {counted(counts.written, 'value')} look like them"
        return Match(rule, round(0.65 + 0.3 * share, 2), f"{named}; {looking}", False)
    return Match(rule, 0.85, named, False)


def _is_a_flag(column: ColumnState, counts: ColumnProfile) -> bool:
    """A column of Y and N says whether there is an address; it does not hold one."""
    short = family_of(column.type) == "integer" or 0 < (counts.mean_length or 0) <= _FLAG_LENGTH
    return short and counts.distinct <= 2 and counts.commonest >= 5


def _matching(rule: Rule, counts: ColumnProfile) -> str:
    checked = " that pass their checksum" if rule.checksum else ""
    share, values = _percent(counts.share(rule.name)), counted(counts.written, "value")
    verb = "are" if rule.enough or rule.checksum else "look like"
    return f"{share} of {values} {verb} {rule.label}{checked}"


def _percent(share: float) -> str:
    """Never rounded to none or to all."""
    return f"{max(share, 0.0001):.2%}" if 0 < share < 0.01 else f"{int(share * 100 + 1e-9)}%"
