"""The first step: asking for a few use cases for each table."""

from functools import partial
from typing import Any

from ...model.suggestion import Suggestion
from ...model.use_case import UseCase
from ..llm.interview import Errand
from ..llm.memory import digest
from ..llm.question import TEXT, Answer, Question, plain_text
from ..llm.site import site_knowledge
from .drafts import Drafts
from .estate import Estate

MAX_TITLE, MAX_TEXT, MAX_NAMES = 150, 1_500, 100
_NAMES = {"type": "array", "items": TEXT}
_FIELDS: dict[str, Any] = dict.fromkeys(("title", "problem", "solution", "technique"), TEXT)
_FIELDS |= {"tables": _NAMES, "columns": _NAMES}
_TASK = """\
You propose analytics use cases for a business, from its data. For each name, give a different \
use case that rests on "table", perhaps joined to "related_tables", and that serves the \
"business_context" if there is one. Give a short "title", the business "problem", the "solution" \
in a sentence or two, the "technique", and the lists of "tables" and of "columns" (as \
table.column) that it needs. Name only tables and columns that you are shown. Write in {}."""


class Ideas:
    def __init__(self, estate: Estate, drafts: Drafts, model: str, language: str) -> None:
        self.estate, self.drafts, self.model, self.language = estate, drafts, model, language

    def digests(self, table: str) -> dict[str, str]:
        survey, columns = self.estate.survey, sorted(self.estate.states[table].columns)
        known = site_knowledge(survey.bench.settings.model, table, columns)
        basis = digest(self.model, self.language, columns, known)
        return {f"case {n}": basis for n in range(1, survey.options.cases + 1)}

    def errand(self, table: str, names: list[str]) -> Errand:
        near = self.estate.neighbours(table)
        facts: dict[str, Any] = self.estate.facts([table])[0]
        facts["related_tables"] = self.estate.facts(near, brief=True)
        read = partial(self._read, [table, *near])
        question = Question(_TASK.format(self.language), names, lambda _: facts, _FIELDS, read)
        return Errand(table, question, self.digests(table), partial(self._take, table))

    def _read(self, shown: list[str], answer: dict[str, Any]) -> UseCase | None:
        title = plain_text(answer.get("title"), MAX_TITLE)
        problem, solution = (plain_text(answer.get(k), MAX_TEXT) for k in ("problem", "solution"))
        tables, columns = _names(answer.get("tables")), _names(answer.get("columns", []))
        if not (title and problem and solution and tables) or columns is None:
            return None
        tables = list(dict.fromkeys(self.estate.table(name, shown) for name in tables))
        columns = [self.estate.column(name, [*tables, *shown]) for name in columns]
        case = UseCase(title=title, problem=problem, solution=solution, tables=tables)
        case.technique = plain_text(answer.get("technique"), MAX_TITLE) or ""
        case.columns = list(dict.fromkeys(columns))
        case.tables = list(case.columns_by_table())
        return case

    def _take(self, table: str, name: str, answer: Answer) -> list[Suggestion]:
        self.drafts.start(table, answer.value, answer.confidence)
        return []


def _names(given: object) -> list[str] | None:
    """None if any is not a name: dropping it would hide that the case rests on it."""
    listed = (
        [part for part in given.split(",") if part.strip()] if isinstance(given, str) else given
    )
    if not isinstance(listed, list) or len(listed) > MAX_NAMES:
        return None
    names = [plain_text(name, MAX_TEXT) or "" for name in listed]
    return names if all(names) else None
