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

    @property
    def is_personal(self) -> bool:
        return self.rule.type != sensitivity.NOT_SENSITIVE


Matches = dict[str, list[Match]]
"""By lowercase column name, surest first."""


def matching(rule: Rule, counts: ColumnProfile) -> str:
    checked = " that pass their checksum" if rule.checksum else ""
    share, values = percent(counts.share(rule.name)), counted(counts.written, "value")
    verb = "are" if rule.enough or rule.checksum else "look like"
    return f"{share} of {values} {verb} {rule.label}{checked}"


def percent(share: float) -> str:
    """Never rounded to none or to all."""
    return f"{max(share, 0.0001):.2%}" if 0 < share < 0.01 else f"{int(share * 100 + 1e-9)}%"
