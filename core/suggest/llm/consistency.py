"""One wording for one concept: columns of the same name and sort, in different tables."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from ...display import counted
from ...model.flags import APPROVED, Status
from ...model.live import ObjectState
from ...model.row import Row
from ...model.suggestion import Suggestion
from ...model.target import Target
from ...profile import family_of
from ...review.rows import table_rows
from ..survey import GENERATOR, Survey
from .comments import language_of, read_comment
from .facts import screen_for, shown_comment
from .interview import Errand
from .memory import Memory, digest
from .question import TEXT, Answer, Question
from .site import words
from .values import is_doubtful

LABEL = "Making wordings consistent"
WORDINGS_SHOWN = 40

_TASK = """\
You keep a data catalog consistent. Columns of one name, in several tables, have these \
"wordings". If they all stand for the same concept, give one "comment" that is true of every one \
of them, keeping to an approved wording where there is one. If they stand for different things, \
as "name" or "status" often do, give "" as the comment. Write in """


class _Use(NamedTuple):
    state: ObjectState
    row: Row
    shown: str
    """Its wording as a model may see it."""

    @property
    def is_open(self) -> bool:
        """Only lakevet's own untouched suggestions are reworded."""
        row = self.row
        return row.status is Status.PENDING and row.generator == GENERATOR and row.edit is None


def unifying_errands(
    survey: Survey, states: Sequence[ObjectState], model: str, memory: Memory
) -> list[Errand]:
    language, errands = language_of(survey), []
    for concept, uses in _concepts(survey, states).items():
        wordings = {use.row.value: use for use in sorted(uses, key=lambda use: not use.is_open)}
        open_rows = [use.row for use in uses if use.is_open]
        if not open_rows or len(wordings) < 2 or len({use.row.target.name for use in uses}) < 2:
            continue
        name = open_rows[0].target.column or ""
        approved = sorted(text for text, use in wordings.items() if not use.is_open)
        digests = {name: digest(model, language, [row.id for row in open_rows], approved)}
        if memory.unanswered(concept, digests):
            shown = sorted(wordings.values(), key=lambda use: use.is_open)[:WORDINGS_SHOWN]
            facts = partial(_facts, shown)
            question = Question(f"{_TASK}{language}.", [name], facts, {"comment": TEXT}, _read)
            suggest = partial(_suggest, open_rows, len(uses), model)
            errands.append(Errand(concept, question, digests, suggest))
    return errands


def _concepts(survey: Survey, states: Sequence[ObjectState]) -> dict[str, list[_Use]]:
    concepts = defaultdict(list)
    for done, state in enumerate(states):
        survey.progress("Comparing wordings", done, len(states))
        screen = screen_for(state, survey.bench.settings)
        for row in table_rows(survey.bench.review, state.name, "comment"):
            column = row.target.column and state.column(row.target.column)
            if is_doubtful(row.value, row.target.column, screen):
                continue  # a part of it is no wording to keep to
            shown = column and shown_comment(row.value, state, row.target.column, screen)
            use = _Use(state, row, shown or "")
            if column and shown and (use.is_open or row.status in APPROVED):
                name = "_".join(words(column.name)) or column.name
                concepts[f"{family_of(column.type)} columns named {name}"].append(use)
    return concepts


def _facts(uses: list[_Use], names: Sequence[str]) -> dict[str, Any]:
    wordings = [
        {
            "table": use.row.target.name,
            "comment": use.shown,
            "approved": not use.is_open,
        }
        for use in uses
    ]
    return {"wordings": wordings}


def _read(answer: dict[str, Any]) -> str | None:
    return "" if answer.get("comment") == "" else read_comment(answer)


def _suggest(rows: list[Row], uses: int, model: str, name: str, answer: Answer) -> list[Suggestion]:
    """Each supersedes the pending comment that it rewords."""
    evidence = f"One wording for {counted(uses, 'column')} named {name}. {answer.evidence(model)}"
    return [
        Suggestion(
            "comment",
            Target(row.target.name, row.target.column),
            answer.value,
            answer.confidence,
            evidence=evidence,
        )
        for row in rows
        if answer.value not in ("", row.value)
    ]
