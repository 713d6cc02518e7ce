"""One tag for many tables or columns, as pending suggestions: so it is reviewed and logged."""

from typing import NamedTuple

from ..display import counted
from ..errors import LakevetError
from ..model.live import ObjectState
from ..model.source import Source
from ..model.suggestion import Suggestion
from ..model.tag_rules import tag_problem
from ..model.target import Target
from ..progress import Progress, silent
from ..review.intake import add_source
from ..review.log import SYSTEM
from ..review.query import quote
from ..review.refresh import store_live
from ..review.rivals import Stated
from ..targets.read import USUAL_PARTS
from ..workbench import Workbench
from .failure import Failure
from .selection import Selection, glob_matcher, select_tables


class Tagged(NamedTuple):
    added: int
    known: int
    """The review had these already, and they keep their status."""
    tables: int
    query: str
    """Finds the added rows in the review."""
    failures: list[Failure]

    def sentence(self) -> str:
        known = f", {self.known:,} already there" if self.known else ""
        added, tables = counted(self.added, "suggestion"), counted(self.tables, "table")
        return f"{added} added for {tables}{known}."


def suggest_tag(
    bench: Workbench,
    selection: Selection,
    key: str,
    value: str = "",
    column: str | None = None,
    progress: Progress = silent,
) -> Tagged:
    """On the tables, or with `column` on those of their columns that match that glob."""
    if not f"{key}{value}".isprintable():
        raise LakevetError("A tag's key and value are printable text.")
    if problem := tag_problem(key, value):
        raise LakevetError(problem)
    states, failures = select_tables(bench.warehouse(progress), selection, USUAL_PARTS, progress)
    suggestions = [
        Suggestion("tag", Target(state.name, target), {key: value})
        for state in states
        for target in _targets(state, column)
    ]
    name = f"tag {key}={value}"
    query = f"source:{quote(name)}"
    if not suggestions:
        if failures:
            return Tagged(0, 0, 0, query, failures)
        raise LakevetError(f"No column of the selected tables matches {column!r}.")
    tables = {suggestion.target.name for suggestion in suggestions}
    store_live(bench.review, (state for state in states if state.name in tables))
    source, stated = Source(name, SYSTEM, suggestions), Stated(bench.review, by_a_person=True)
    intake = add_source(bench.review, source, bench.user, progress, stated)
    return Tagged(intake.added, intake.known, len(tables), query, failures)


def _targets(state: ObjectState, glob: str | None) -> list[str | None]:
    if glob is None:
        return [None]
    matches = glob_matcher(glob)
    return [column.name for column in state.columns.values() if matches(column.name)]
