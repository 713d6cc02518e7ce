"""A rule that fits a column, and the evidence for it."""

from typing import NamedTuple

from ..display import counted
from ..model import sensitivity
from ..profile import ColumnProfile
from .rule import Rule


class Match(NamedTuple):
    rule: Rule
    confidence: float
    evidence: str
    by_values: bool
    is_stray: bool = False
    """So few values match that it says nothing of what the table is about."""

    @property
    def is_personal(self) -> bool:
        return self.rule.type != sensitivity.NOT_SENSITIVE


Matches = dict[str, list[Match]]
"""By lowercase column name, surest first."""


def groups_in(matches: Matches) -> set[str]:
    return {match.rule.group for each in matches.values() for match in each if not match.is_stray}


def matching(rule: Rule, counts: ColumnProfile) -> str:
    checked = " that pass their checksum" if rule.checksum else ""
    share, values = percent(counts.share(rule.name)), counted(counts.written, "value")
    verb = "are" if rule.enough or rule.checksum else "look like"
    return f"{share} of {values} {verb} {rule.label}{checked}"


def percent(share: float) -> str:
    """Never rounded to none or to all."""
    return f"{max(share, 0.0001):.2%}" if 0 < share < 0.01 else f"{int(share * 100 + 1e-9)}%"
