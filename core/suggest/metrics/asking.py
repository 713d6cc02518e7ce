"""A model's metric view for a business question. It is told of no row and no sensitive column."""

import re
from typing import Any

from ...errors import LakevetError
from ...metric.definition import Definition, Path, normalised, shape_problem
from ...metric.expression import parsed
from ...metric.faults import findings
from ...metric.scope import Column, Scope
from ...prose.words import singular, words_of
from ...settings import Settings
from ...sql.read_only import why_not_read_only
from ..llm.facts import screen_for, shown_comment, shown_type
from ..llm.question import TEXT, Question, plain_text
from .drafting import Entry, assembled, is_fact, reference
from .model import Joined, Table, Tables

NAME = "metric view"
MAX_QUESTION_LENGTH, TABLES_SHOWN, COLUMNS_SHOWN = 1_000, 6, 120
_TEXTS = {"type": "array", "items": TEXT}
_FIELDS = {
    "table": TEXT,
    "view_name": TEXT,
    "measures": _TEXTS,
    "dimensions": _TEXTS,
    "filter": TEXT,
}
_NAMED = re.compile(r"\s*([^\W\d][\w ]{0,100}?)\s*[=:]\s*(.+)", re.DOTALL)
_TASK = """\
You design a Databricks metric view that answers a business question. "table" is the one of \
"tables" whose rows are counted or added up. "measures" is a list of aggregates, each as \
"name = SQL", such as "total_weight = SUM(source.weight)". "dimensions" is a list of what to group \
by, in the same form and with no aggregate. "filter" is a SQL condition, or empty. "view_name" is \
a few words joined by underscores. Use only that table's "columns", written exactly as given.
The question: """


def question_text(question: str) -> str:
    text = " ".join(question.split())
    if not 0 < len(text) <= MAX_QUESTION_LENGTH:
        raise LakevetError(f"A question has 1 to {MAX_QUESTION_LENGTH:,} characters.")
    return text


def likeliest(tables: Tables, question: str) -> list[Table]:
    """By the words that they share with the question; facts first among equals."""
    asked = set(map(singular, words_of(question)))

    def shared(names: list[str]) -> int:
        return len(asked & {singular(word) for name in names for word in words_of(name)})

    def rank(table: Table) -> tuple[int, bool]:
        around = [key.ref_table or "" for key in table.keys]
        score = 2 * shared([table.name]) + shared([*table.state.columns, *around])
        return score, is_fact(table, tables.referenced)

    return sorted(tables.chosen, key=rank, reverse=True)[:TABLES_SHOWN]


def question_for(question: str, stars: dict[str, list[Joined]], settings: Settings) -> Question:
    """Its answer is a view's own name, and its definition."""

    def columns(star: list[Joined]) -> dict[str, str]:
        shown = {}
        for path, table, _ in star:
            screen = screen_for(table.state, settings)
            for column in table.columns[: COLUMNS_SHOWN - len(shown)]:
                comment = table.comments[column.name.lower()]
                said = [
                    shown_type(column.type),
                    shown_comment(comment, table.state, column.name, screen),
                ]
                shown[reference(path, column.name)] = ": ".join(filter(None, said))
        return shown

    def read(answer: dict[str, Any]) -> tuple[str, Definition] | None:
        given = str(answer.get("table")).lower().replace("`", "")
        named = [star for name, star in stars.items() if f".{name}".endswith(f".{given}")]
        name = "_".join(words_of(plain_text(answer.get("view_name"), 100) or ""))
        definition = _definition(answer, named[0]) if len(named) == 1 else None
        return (name, definition) if definition else None

    facts = {"tables": {name: {"columns": columns(star)} for name, star in stars.items()}}
    return Question(_TASK + question, [NAME], lambda _: facts, _FIELDS, read)


def _entries(texts: object) -> list[Entry] | None:
    found = [_NAMED.fullmatch(str(text)) for text in texts] if isinstance(texts, list) else [None]
    entries: list[Entry] = [
        (each[1].replace(" ", "_"), each[2].strip(), None) for each in found if each
    ]
    return entries if len(entries) == len(found) else None


def _definition(answer: dict[str, Any], star: list[Joined]) -> Definition | None:
    """None if it cannot be mended, reads anything else, or uses a column that was left out."""
    measures, dimensions = (
        _entries(answer.get("measures")),
        _entries(answer.get("dimensions") or []),
    )
    condition = answer.get("filter") or ""
    if not measures or dimensions is None or not isinstance(condition, str):
        return None

    def with_joins(used: set[Path]) -> Definition:
        return normalised(assembled(star, used, dimensions, measures, filter=condition.strip()))

    whole = with_joins({each.path for each in star})
    scope = Scope(whole, {each.path: each.table.state.columns for each in star})
    allowed = {(each.path, column.name.lower()) for each in star for column in each.table.columns}
    mended = {each.place.label: each.mended for each in findings(scope)}
    used: set[Path] = set()
    for place in (each for each in scope.places if each.role != "join"):
        text = mended.get(place.label, place.text)
        tree = parsed(text) if text else None
        if not tree or tree.has_query or why_not_read_only(f"SELECT (\n{text}\n)"):
            return None
        meant = [scope.resolve(each, place) for each in tree.references]
        columns = {(each.path, each.parts[0]) for each in meant if isinstance(each, Column)}
        if columns - allowed or (place.role == "measure" and columns and not tree.aggregates):
            return None
        used.update(path for path, _ in columns)
    return None if shape_problem(whole) else with_joins(used)
