"""`suggest comments` and `suggest domains`."""

from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager

from ...display import counted, some
from ...model.live import ObjectState
from ...personal import pii_probes
from ...progress import Progress, silent
from ...workbench import Workbench
from ..options import SuggestOptions
from ..report import SuggestReport
from ..survey import Survey
from . import consistency
from .asker import Asker
from .comments import Comments
from .domains import Domains
from .endpoint import classifying_model, find_endpoint, writing_model
from .facts import withheld_comments
from .interview import Errand, Interview
from .memory import Memory
from .technical import technical_sort


def suggest_comments(
    bench: Workbench, pattern: str, options: SuggestOptions, progress: Progress = silent
) -> SuggestReport:
    model = writing_model(bench, options.model)
    with interviewing(bench, "comments", model, options, progress) as interview:
        survey = interview.survey
        states = _ask_about_tables(interview, Comments(survey, model or ""), pattern)
        if options.consistent and survey.review and not interview.stopped:
            errands = consistency.unifying_errands(survey, states, model or "", interview.memory)
            before = survey.report.added
            interview.conduct(consistency.LABEL, errands, len(errands))
            if not options.dry_run:
                reworded = counted(survey.report.added - before, "comment")
                survey.report.notes.append(f"Reworded {reworded} for consistency.")
    return survey.report


def suggest_domains(
    bench: Workbench, pattern: str, options: SuggestOptions, progress: Progress = silent
) -> SuggestReport:
    model = classifying_model(bench, options.model, options.fast_model)
    with interviewing(bench, "domains", model, options, progress) as interview:
        _ask_about_tables(interview, Domains(interview.survey, model or ""), pattern)
    return interview.survey.report


@contextmanager
def interviewing(
    bench: Workbench, what: str, model: str | None, options: SuggestOptions, progress: Progress
) -> Iterator[Interview]:
    """A missing model is reported before a warehouse is started."""
    endpoint = None if options.dry_run else find_endpoint(bench, model)
    with Survey(bench, what, options, progress) as survey:
        memory = Memory(survey.review, what, forget=options.force)
        if endpoint is None:
            yield Interview(survey, None, memory)
        else:
            with Asker(endpoint, bench.settings.model, options.jobs) as asker:
                yield Interview(survey, asker, memory)


def _ask_about_tables(
    interview: Interview, topic: Comments | Domains, pattern: str
) -> list[ObjectState]:
    """A table with nothing left to ask is not even profiled."""
    survey = interview.survey
    states = _without_technical(survey, survey.select(pattern))
    wanted = {
        each.name: interview.memory.unanswered(each.name, topic.digests(each)) for each in states
    }
    changed = [state for state in states if wanted[state.name]]
    withheld: list[str] = []

    def errands() -> Generator[Errand]:
        for state, profile in survey.profiles(changed, pii_probes(survey.bench.settings)):
            withheld.extend(withheld_comments(state, survey.bench.settings))
            yield from topic.errands(state, profile, wanted[state.name])

    with closing(errands()) as lazily:
        interview.conduct(topic.label, lazily, sum(map(len, wanted.values())))
    if withheld:
        survey.report.notes.append(
            f"Kept from the model in whole or part, as they may name a person or give a value: "
            f"the comments of {some(withheld)}."
        )
    survey.report.unchanged = len(states) - len(changed)
    survey.report.scanned += survey.report.unchanged
    return states


def _without_technical(survey: Survey, states: list[ObjectState]) -> list[ObjectState]:
    technical = [state.name for state in states if technical_sort(state.name)]
    if not technical:
        return states
    tables = f"{counted(len(technical), 'technical table')}: {some(technical)}"
    if not survey.options.skip_technical:
        survey.report.notes.append(f"--skip-technical would leave out {tables}.")
        return states
    survey.report.notes.append(f"Left out {tables}.")
    return [state for state in states if not technical_sort(state.name)]
