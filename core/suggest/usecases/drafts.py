"""Use cases on their way into the review. Each answer is stored, so that a run resumes."""

from collections.abc import Collection

import msgspec

from ...model.use_case import UseCase, name_for, use_case_of
from ...review.file import Review
from ...review.measurements import all_measured, keep_measured
from ...review.query import EVERYTHING
from ...review.select import select_rows
from ..llm.memory import digest

TOPIC = "use case draft"


class Draft(msgspec.Struct):
    name: str
    table: str
    """The one that it was asked for."""
    case: UseCase
    confidence: float | None = None
    is_grouped: bool = False
    is_distinct: bool = False
    attempts: int = 0
    """At its SQL."""

    @property
    def is_scored(self) -> bool:
        return self.case.model_estimates.priority is not None


class Drafts:
    def __init__(self, review: Review | None, tables: Collection[str]) -> None:
        self._review = review
        rows = select_rows(review, EVERYTHING.of_kinds("usecase")) if review else ()
        self.reviewed = {row.target.name: use_case_of(row.value) for row in rows}
        """The rejected ones too, which are not to come back."""
        stored = all_measured(review, TOPIC, Draft | None) if review else {}
        self._cases = {name: each.case for name, each in stored.items() if each} | self.reviewed
        self.open = {name: each for name, each in stored.items() if each and each.table in tables}
        self.duplicates: list[str] = []

    def start(self, table: str, case: UseCase, confidence: float | None) -> None:
        """The same title on other tables is another use case."""
        name = name_for(case.title)
        if name in self._cases and not set(case.tables) & set(self._cases[name].tables):
            name += f"__{digest(sorted(case.tables))[:6]}"
        if name in self._cases:
            self.duplicates.append(case.title)
            return
        self._cases[name] = case
        self.open[name] = Draft(name, table, case, confidence)
        self.keep(self.open[name])

    def keep(self, draft: Draft) -> None:
        self._store(draft.name, draft)

    def close(self, draft: Draft) -> None:
        del self.open[draft.name]
        self._store(draft.name, None)

    def _store(self, name: str, draft: Draft | None) -> None:
        """A power cut may undo the latest, which only has a question asked again."""
        if self._review:
            with self._review.unsynced():
                keep_measured(self._review, TOPIC, name, draft)
