"""The steps in their order."""

import msgspec

from ...display import counted, some
from ...errors import LakevetError
from ...model.flags import Flag
from ...progress import Progress, silent
from ...quality.measure import score_tables
from ...review.accepted import with_accepted
from ...workbench import Workbench
from ..llm.endpoint import writing_model
from ..llm.facts import withheld_comments
from ..llm.interview import Interview
from ..llm.memory import Memory
from ..llm.run import interviewing
from ..llm.technical import technical_sort
from ..options import SuggestOptions
from ..report import SuggestReport
from ..survey import Survey
from .drafts import Draft, Drafts
from .estate import Estate
from .ideas import Ideas
from .queries import Queries
from .weighing import Weighing

MAX_CASES = 10


def suggest_usecases(
    bench: Workbench, pattern: str, options: SuggestOptions, progress: Progress = silent
) -> SuggestReport:
    if not 1 <= options.cases <= MAX_CASES:
        raise LakevetError(f"--cases takes a number from 1 to {MAX_CASES}.")
    model = writing_model(bench, options.model) or ""
    language = options.language or bench.settings.model.language or "English"
    with interviewing(bench, "usecases", model, options, progress) as interview:
        survey = interview.survey
        estate = _business_tables(survey, pattern)
        drafts = Drafts(survey.review, estate.states)
        weighing = Weighing(estate, drafts, model, language)
        _propose(interview, Ideas(estate, drafts, model, language))
        if options.dry_run:
            survey.report.notes.append(
                "Each use case then takes a request for its SQL, two at most to repair it, "
                "and three for every eight to group, score and compare them."
            )
            return survey.report
        interview.memory = Memory(None, "")  # from here on the drafts hold the answers
        steps = {"Grouping": weighing.grouping, "Scoring": weighing.scoring}
        for label, step in (steps | {"Finding duplicates": weighing.sifting}).items():
            if not interview.stopped and (errands := step()):
                interview.conduct(label, errands, sum(len(e.question.names) for e in errands))
        queries = Queries(interview, estate, drafts, model)
        ready = [each for each in drafts.open.values() if each.is_distinct]
        if ready and not interview.stopped:
            _measure(estate, ready)
            queries.finish(ready)
        _sum_up(survey.report, drafts, queries)
    return survey.report


def _business_tables(survey: Survey, pattern: str) -> Estate:
    states = [each for each in survey.select(pattern) if each.type != "METRIC_VIEW"]
    if technical := [state.name for state in states if technical_sort(state.name)]:
        survey.report.notes.append(
            f"Left out {counted(len(technical), 'technical table')}: {some(technical)}."
        )
    if not any(each.about for each in survey.bench.settings.model.context):
        survey.report.notes.append("There is no business context: set `about` in model.context.")
    states = [state for state in states if not technical_sort(state.name)]
    return Estate(survey, with_accepted(survey.review, states) if survey.review else states)


def _propose(interview: Interview, ideas: Ideas) -> None:
    estate = ideas.estate
    wanted = {
        name: interview.memory.unanswered(name, ideas.digests(name)) for name in estate.states
    }
    wanted = {table: names for table, names in wanted.items() if names}
    estate.profile({name for table in wanted for name in (table, *estate.neighbours(table))})
    report = interview.survey.report
    report.unchanged = len(estate.states) - len(wanted)
    report.scanned = len(estate.states.keys() - report.not_scanned.keys())
    wanted = {table: names for table, names in wanted.items() if table in estate.profiles}
    settings = interview.survey.bench.settings
    shown = (estate.states[name] for name in estate.profiles)
    if withheld := [name for state in shown for name in withheld_comments(state, settings)]:
        report.notes.append(f"Kept from the model in whole or part: comments of {some(withheld)}.")
    errands = (ideas.errand(table, names) for table, names in wanted.items())
    interview.conduct("Proposing use cases", errands, sum(map(len, wanted.values())))


def _measure(estate: Estate, drafts: list[Draft]) -> None:
    survey, report = estate.survey, estate.survey.report
    tables = {table for each in drafts for table in each.case.tables} & estate.states.keys()
    counts = report.scanned, report.unchanged
    estate.profile(tables - estate.profiles.keys())
    report.scanned, report.unchanged = counts
    states = [estate.states[name] for name in sorted(tables)]
    options = msgspec.structs.replace(survey.options, force=False)  # they were just profiled
    scored = score_tables(survey.bench, states, options, progress=survey.progress)
    report.failures += [f"Quality of {each.table}: {each.error}" for each in scored if each.error]
    scores = {each.table: each.score for each in scored}
    for draft in drafts:
        if estate.has_all(draft.case):  # otherwise it is not feasible at all
            draft.case = draft.case.measured(scores)


def _sum_up(report: SuggestReport, drafts: Drafts, queries: Queries) -> None:
    if found := queries.delivered:
        ran = sum("rows" in each.counts for each in found)
        contradicted = sum(Flag.CONTRADICTED in each.flags for each in found)
        report.notes.append(
            f"The SQL of {ran:,} of {counted(len(found), 'use case')} ran; "
            f"{contradicted:,} contradicted."
        )
    if titles := drafts.duplicates:
        report.notes.append(f"Removed {counted(len(titles), 'duplicate')}: {some(titles)}.")
    if drafts.open:
        report.failures.append(
            f"Not added, as a step failed: {some(list(drafts.open))}. A rerun takes them on."
        )
