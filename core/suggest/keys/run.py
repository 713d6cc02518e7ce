"""`suggest keys`."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from ...display import counted
from ...errors import LakevetError
from ...model.flags import Flag
from ...model.live import PLAIN_TABLE_TYPES, ObjectState
from ...model.suggestion import Suggestion, Value
from ...model.target import Target
from ...progress import Progress, silent
from ...review.claims import TESTED
from ...review.findings import Annotation, annotate, is_tested
from ...review.rows import table_rows
from ...warehouse.base import Refused, Uncertain
from ...workbench import Workbench
from ..llm.close_call import CloseCall, Opinion
from ..options import SuggestOptions
from ..report import SuggestReport
from ..survey import Survey
from .candidates import Pruner
from .choose import choose_all, without_implied
from .containment import measure
from .history import Joins, Redacted, read_joins
from .neighbours import neighbours
from .primary import find_primary_keys
from .table import Column, Table, learn_habits
from .weigh import CLOSE, SUGGESTED, Link


def suggest_keys(
    bench: Workbench, pattern: str, options: SuggestOptions, progress: Progress = silent
) -> SuggestReport:
    with Survey(bench, "keys", options, progress) as survey:
        states = _tables_that_take_keys(survey, survey.select(pattern))
        children = [Table(state, profile) for state, profile in survey.profiles(states)]
        tables = children + neighbours(survey, pattern, states)
        learn_habits(tables)
        for table in tables:
            survey.note_hidden(table.state, table.profile)
        primary_keys = find_primary_keys(survey, tables)
        survey.add(primary_keys[child] for child in children if child in primary_keys)

        pruner = Pruner(tables, _past_joins(survey, tables))
        candidates = {}
        for done, child in enumerate(children):
            progress("Choosing candidates", done, len(children))
            candidates[child] = pruner.candidates(child)
        survey.report.candidates = sum(map(len, candidates.values()))
        links = choose_all(measure(survey, candidates), pruner.is_entity)

        verdicts = _verdicts(survey, [link for listed in links for link in listed])
        kept = []
        for listed in links:
            kept += without_implied([link for link in listed if _stands(link, verdicts)])
        survey.add(_suggestion(link, verdicts.get(id(link))) for link in kept)
    if not options.dry_run:
        keyed = [child for child in children if child in primary_keys]
        _hold(bench, [*map(_primary_doubt, keyed), *map(_foreign_doubt, kept)])
    return survey.report


def _tables_that_take_keys(survey: Survey, states: list[ObjectState]) -> list[ObjectState]:
    plain = [state for state in states if state.type in PLAIN_TABLE_TYPES]
    if others := len(states) - len(plain):
        survey.report.tables -= others
        survey.report.notes.append(f"Left out, as only plain tables take keys: {others:,}.")
    return plain


def _past_joins(survey: Survey, tables: Sequence[Table]) -> Joins:
    if not survey.options.history or not tables:
        return {}
    try:
        return read_joins(survey.warehouse, [table.state for table in tables], survey.progress)
    except Redacted as error:
        survey.report.notes.append(str(error))
        return error.joins
    except (Refused, Uncertain):
        if not survey.bench.require_address().local:
            survey.report.notes.append("system.query.history is not readable, and was not used.")
        return {}


def _verdicts(survey: Survey, links: list[Link]) -> dict[int, Opinion]:
    """By the link's `id`. If the model fails, the evidence decides alone."""
    from ..llm.judge import has_model, judge_keys

    close = [link for link in links if link.confidence < CLOSE[1]]
    if not close or survey.options.dry_run or not has_model(survey.bench, survey.options):
        return {}
    try:
        answers = judge_keys(
            survey.bench, survey.options, [*map(_close_call, close)], survey.progress
        )
    except LakevetError as error:
        survey.report.failures.append(f"The close calls were not judged. {error}")
        return {}
    verdicts = {id(link): each for link, each in zip(close, answers, strict=True) if each}
    refused = sum(not verdict.is_key for verdict in verdicts.values())
    survey.report.notes.append(
        f"A model judged {len(verdicts):,} of {counted(len(close), 'close call')}, "
        f"and turned down {refused:,}."
    )
    return verdicts


def _close_call(link: Link) -> CloseCall:
    child, columns, parent, *_ = link.candidate
    return CloseCall(
        child.name,
        [column.name for column in columns],
        parent.name,
        [column.name for column in parent.key],
        {column.name: column.type for column in child.state.columns.values()},
        {column.name: column.type for column in parent.state.columns.values()},
        link.overlap.values,
        link.overlap.values_found,
        parent.profile.rows,
        link.confidence,
    )


def _stands(link: Link, verdicts: dict[int, Opinion]) -> bool:
    verdict = verdicts.get(id(link))
    return verdict.is_key if verdict else link.confidence >= SUGGESTED


def _value(link: Link) -> dict[str, object]:
    return {
        "columns": [column.name for column in link.candidate.columns],
        "ref_table": link.candidate.parent.name,
        "ref_columns": [column.name for column in link.candidate.parent.key],
    }


def _suggestion(link: Link, verdict: Opinion | None) -> Suggestion:
    evidence = f"{link.evidence} {verdict.reason}" if verdict else link.evidence
    table = link.candidate.child.name
    return Suggestion("fk", Target(table), _value(link), link.confidence, evidence=evidence)


class _Doubt(NamedTuple):
    table: str
    kind: str
    value: Value
    text: str
    flag: Flag


def _hidden(table: Table, columns: Sequence[Column]) -> str | None:
    """Where filters could not be read at all, the summary says so, and no key is held."""
    why = table.profile.restriction._replace(unknown=None).hides([each.name for each in columns])
    return why and f"Inconclusive: {table.name} {why}."


def _primary_doubt(table: Table) -> _Doubt | None:
    text, value = _hidden(table, table.key), {"columns": [column.name for column in table.key]}
    return _Doubt(table.name, "pk", value, text, Flag.INCONCLUSIVE) if text else None


def _foreign_doubt(link: Link) -> _Doubt | None:
    child, columns, parent, *_ = link.candidate
    if text := _hidden(child, columns) or _hidden(parent, parent.key):
        return _Doubt(child.name, "fk", _value(link), text, Flag.INCONCLUSIVE)
    if orphans := link.overlap.orphans:
        text = f"No parent for {orphans:,} of {counted(link.overlap.rows, 'sampled row')}."
        return _Doubt(child.name, "fk", _value(link), text, Flag.ORPHANS)
    return None


def _hold(bench: Workbench, doubts: Sequence[_Doubt | None]) -> None:
    """Under the topic of `check`, whose count over the whole table outranks the sample's."""
    review, annotations = bench.review, []
    rows_of = lru_cache(1)(lambda table, kind: list(table_rows(review, table, kind)))
    for table, kind, value, text, flag in filter(None, doubts):
        rows = (row for row in rows_of(table, kind) if row.value == value)
        annotations += [Annotation(r, text, flag) for r in rows if not is_tested(review, r.id, r)]
    if annotations:
        annotate(review, TESTED, annotations, of_value=True)
