"""Questions that a fact table or a metric view can answer, each with its SQL and its chart."""

import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from ...assets.common import Sql
from ...assets.reading import reads, words_in
from ...kinds.asset_trial import Query, fault_of
from ...metric.definition import Definition, dimensions, measures, source_text, table_in
from ...metric.expression import name_text
from ...model.names import short_name
from ...parallel import in_parallel
from ...prose.words import words_of
from ..metrics.drafting import draft
from .scope import Scope

MAX_SUBJECTS, TOTALS, BREAKDOWNS, MAX_BARS = 8, 4, 3, 20
_TIME = re.compile(r"(?i)date_trunc\s*\(|\bas\s+date\b|(?:date|day|month|quarter|week)\W*$")
Column = dict[str, Any]
"""A dimension or a measure."""


class Question(NamedTuple):
    subject: str
    """The table or metric view."""
    text: str
    sql: str
    chart: str
    columns: list[str]
    title: str


def in_words(name: str) -> str:
    return " ".join(words_of(name)) or name


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def questions(scope: Scope, query: Query, *, within: set[str] | None = None) -> list[Question]:
    """Only those whose SQL ran. With `within`, no other table is joined."""
    live = [view for view in scope.views if view.is_live]
    served = {table_in(view.definition["source"]) for view in live}
    facts = [table for table in scope.tables if scope.is_fact(table)] or scope.tables
    found = [list(_asked(view.name, view.definition, _measured(view.name))) for view in live]
    for fact in (table for table in facts if table.name not in served):
        star = scope.model.star(fact)
        near = (each for each in star if len(each.path) < 2 and each.table.columns)
        definition = draft([each for each in near if not within or each.table.name in within])
        found.append(list(_asked(fact.name, definition, _plain(definition))))
    found = list(filter(None, found))
    if rest := [each[0].subject for each in found[MAX_SUBJECTS:]]:
        scope.notes.append(f"Nothing is asked of {len(rest):,} more tables, after {MAX_SUBJECTS}.")
    asked = [q for each in found[:MAX_SUBJECTS] for q in each if not _is_sensitive(q.sql, scope)]
    survey = scope.survey

    def attempt(question: Question) -> tuple[Question, str | None]:
        fault = fault_of(Sql(repr(question.text), question.sql), query)
        return question, fault and fault.sentence

    jobs, cancel = survey.options.jobs, survey.warehouse.cancel
    ran = {
        question.sql: why
        for question, why in in_parallel(attempt, asked, jobs, "Asking", survey.progress, cancel)
    }
    survey.report.failures += (f"Left out: {why}" for why in ran.values() if why)
    return [question for question in asked if not ran[question.sql]]


def _is_sensitive(sql: str, scope: Scope) -> bool:
    """As it can be by the key that it joins on."""
    return any(scope.sensitive(table) & words_in(sql) for table in reads(Sql("", sql)).tables)


Select = Callable[[list[Column], list[Column]], str]


def _measured(view: str) -> Select:
    def select(by: list[Column], of: list[Column]) -> str:
        terms = [name_text(each["name"]) for each in by]
        terms += (f"MEASURE({(name := name_text(each['name']))}) AS {name}" for each in of)
        return f"SELECT {', '.join(terms)}\nFROM {source_text(view)}"

    return select


def _plain(definition: Definition) -> Select:
    def select(by: list[Column], of: list[Column]) -> str:
        terms = ", ".join(f"{each['expr']} AS {name_text(each['name'])}" for each in (*by, *of))
        used = {word for each in by for word in words_in(each["expr"])}
        joins = "".join(
            f"\nLEFT JOIN {join['source']} AS {name_text(join['name'])} ON {join['on']}"
            for join in definition.get("joins", ())
            if join["name"] in used
        )
        return f"SELECT {terms}\nFROM {definition['source']} AS source{joins}"

    return select


def _asked(subject: str, definition: Definition, select: Select) -> Iterator[Question]:
    # A window measure means something only by its own dimension.
    totals = [each for each in measures(definition) if not each.get("window")]
    if not totals:
        return
    sums = (each for each in totals if each["expr"].lstrip().upper().startswith("SUM"))
    main, table = next(sums, totals[0]), table_in(definition["source"]) or subject
    of = in_words(short_name(table))

    def called(column: Column) -> str:
        return column.get("display_name") or in_words(column["name"])

    names = [each["name"] for each in totals[:TOTALS]]
    text = f"What are the overall figures for {of}?"
    yield Question(subject, text, select([], totals[:TOTALS]), "counter", names, capitalised(of))
    times, groups = [], []
    for each in dimensions(definition):
        is_time = _TIME.search(each["expr"]) or _TIME.search(each["name"])
        (times if is_time else groups).append(each)
    monthly = [each for each in times if "month" in each["name"].lower()]
    for by in (monthly or times)[:1]:
        sql = f"{select([by], [main])}\nGROUP BY ALL\nORDER BY 1"
        text = f"How does the {called(main)} of {of} change by {called(by)}?"
        title = capitalised(f"{called(main)} by {called(by)}")
        yield Question(subject, text, sql, "line", [by["name"], main["name"]], title)
    # Fewer bars come of a category than of a thing's name or code.
    groups.sort(key=lambda each: each["name"].lower().endswith(("name", "sku", "code", "number")))
    for by in groups[:BREAKDOWNS]:
        sql = f"{select([by], [main])}\nGROUP BY ALL\nORDER BY 2 DESC\nLIMIT {MAX_BARS}"
        text = f"Which {called(by)} has the highest {called(main)} of {of}?"
        title = capitalised(f"{called(main)} by {called(by)}")
        yield Question(subject, text, sql, "bar", [by["name"], main["name"]], title)
