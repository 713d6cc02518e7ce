"""A use case: something worth doing with some tables. What a model only guessed is kept apart."""

import re
from collections.abc import Mapping
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from ..errors import LakevetError
from .names import table_name

USE_CASE = "use_case"
PHASES = {
    "quick_win": "Quick win, within 3 months",
    "foundation": "Foundation, 3 to 9 months",
    "transformation": "Transformation, 9 to 18 months",
}
MAX_NAME_LENGTH = 60
Score = Annotated[float, Meta(ge=0, le=100)]
Dollars = Annotated[int, Meta(ge=0, le=10**15)]


class Estimates(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    by: str = ""
    summary: str = ""
    priority: Score | None = None
    value_low: Dollars | None = None
    value_high: Dollars | None = None
    """A year."""
    phase: str = ""
    beneficiary: str = ""
    sponsor: str = ""

    def __post_init__(self) -> None:
        if self.phase and self.phase not in PHASES:
            raise ValueError(f"a phase is one of {', '.join(PHASES)}")
        low, high = self.value_low, self.value_high
        if (low is None) != (high is None) or (low or 0) > (high or 0):
            raise ValueError("a value runs from value_low up to value_high")

    def lines(self) -> dict[str, str]:
        """Those that were made, in words."""
        low, high = self.value_low, self.value_high
        said = {
            "Summary": self.summary,
            "Priority": "" if self.priority is None else f"{self.priority:g} of 100",
            "Value": "" if low is None else f"${low:,} to ${high:,} a year",
            "Phase": PHASES.get(self.phase, ""),
            "Beneficiary": self.beneficiary,
            "Sponsor": self.sponsor,
        }
        return {label: text for label, text in said.items() if text}


class UseCase(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True, kw_only=True):
    title: Annotated[str, Meta(pattern=r"\S")]
    domain: str = ""
    subdomain: str = ""
    problem: str = ""
    solution: str = ""
    technique: str = ""
    tables: list[str] = []
    """Full names, or as they were written if they are not."""
    columns: list[str] = []
    """Each as `catalog.schema.table.column`."""
    sql: str = ""
    quality: dict[str, Score] = {}
    """The measured scores of its tables."""
    model_estimates: Estimates = msgspec.field(default_factory=Estimates)

    @property
    def feasibility(self) -> float | None:
        """A case is as feasible as its worst table is good."""
        return min((self.quality[t] for t in self.tables if t in self.quality), default=None)

    @property
    def score(self) -> float | None:
        priority, feasibility = self.model_estimates.priority, self.feasibility
        return (
            None
            if priority is None or feasibility is None
            else round(priority * feasibility / 100, 1)
        )

    def feasibility_text(self) -> str:
        if self.feasibility is None:
            return "not measured"
        known = sum(table in self.quality for table in self.tables)
        part = f" ({known} of {len(self.tables)} measured)" if known < len(self.tables) else ""
        return f"{self.feasibility:g}, its tables' lowest quality{part}"

    def measured(self, scores: Mapping[str, float | None]) -> "UseCase":
        """With these scores in place of older ones."""
        newest = {table: scores.get(table, self.quality.get(table)) for table in self.tables}
        known = {table: score for table, score in newest.items() if score is not None}
        return msgspec.structs.replace(self, quality=known)

    def columns_by_table(self) -> dict[str, list[str]]:
        """Every table that it names, even if only as a column's."""
        found: dict[str, list[str]] = {table: [] for table in self.tables}
        for *table, column in (name.split(".", 3) for name in self.columns):
            found.setdefault(".".join(table) or column, []).append(column)
        return found

    def as_value(self) -> dict[str, Any]:
        return {key: each for key, each in msgspec.to_builtins(self).items() if each}


def use_case_of(value: object) -> UseCase:
    try:
        return msgspec.convert(value, UseCase, strict=False)
    except msgspec.ValidationError as error:
        raise LakevetError(f"That is not a use case: {error}.") from error


def full_name(table: str) -> str | None:
    try:
        return table_name(table)
    except LakevetError:
        return None


def name_for(title: str) -> str:
    return re.sub(r"[\W_]+", "_", title.lower())[:MAX_NAME_LENGTH].strip("_") or "use_case"
