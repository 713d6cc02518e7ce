"""The last step: SQL for each draft, which is run, and repaired a bounded number of times."""

import re
from collections.abc import Sequence
from functools import partial
from typing import Any

from ...assets.common import Sql
from ...assets.reading import runnable
from ...display import visible
from ...errors import LakevetError
from ...kinds import objects_named
from ...kinds.base import Evidence
from ...kinds.use_case import SECONDS
from ...kinds.use_case_trial import trial
from ...model.claim import ClaimResult
from ...model.flags import Flag
from ...model.live import Unread
from ...model.names import schema_of
from ...model.suggestion import Suggestion
from ...model.target import Target
from ...model.use_case import USE_CASE
from ...parallel import in_parallel
from ...profile.options import jobs_on
from ...review.findings import keep_evidence, keep_results, reconsidering
from ...review.refresh import refresh
from ...review.rows import rows_on
from ...review.snapshots import known_state
from ...warehouse.base import Unavailable
from ...warehouse.reasons import reason_for
from ..llm.interview import Errand, Interview
from ..llm.question import TEXT, Answer, Question
from .drafts import Draft, Drafts
from .estate import Estate
from .weighing import brief

REPAIRS = 2
MAX_SQL = 20_000
_FENCE = re.compile(r"\A```(?:sql)?|```\Z", re.IGNORECASE)
_TASK = """\
You write one Databricks SQL query for a use case, as "sql": a single SELECT that gives a first \
answer to its problem. Read only the "tables" that you are shown, by their full names, and only \
their columns. Call no AI function. If there is a "failed_sql", mend what "error" says of it."""


class Queries:
    def __init__(self, interview: Interview, estate: Estate, drafts: Drafts, model: str) -> None:
        self.interview, self.estate, self.drafts, self.model = interview, estate, drafts, model
        self.survey = estate.survey
        self.delivered: list[Evidence] = []

    def finish(self, drafts: list[Draft]) -> None:
        """Add each to the review with its test. One that gets no SQL stays a draft."""
        self._ask("Writing SQL", [(d, None) for d in drafts if self._can_ask(d) and not d.case.sql])
        waiting = [each for each in drafts if each.case.sql or not self._can_ask(each)]
        while waiting:
            tested, faulty = self._test(waiting), []
            for draft, evidence in tested:
                if (
                    "repair" in evidence.counts
                    and draft.attempts <= REPAIRS
                    and self._can_ask(draft)
                ):
                    faulty.append((draft, evidence))
            before = {draft.name: draft.attempts for draft, _ in faulty}
            self._deliver([pair for pair in tested if pair[0].name not in before])
            self._ask("Repairing SQL", faulty)
            waiting = [draft for draft, _ in faulty if draft.attempts > before[draft.name]]
            if not self.interview.stopped:
                self._deliver([(d, found) for d, found in faulty if d.attempts == before[d.name]])

    def _can_ask(self, draft: Draft) -> bool:
        """No SQL mends a use case that names what is not there."""
        return self.estate.has_all(draft.case)

    def _ask(self, label: str, asked: Sequence[tuple[Draft, Evidence | None]]) -> None:
        if asked and not self.interview.stopped:
            self.interview.conduct(label, (self._errand(*each) for each in asked), len(asked))

    def _errand(self, draft: Draft, fault: Evidence | None) -> Errand:
        facts = {"tables": self.estate.facts(draft.case.tables), "use_case": brief(draft.case)}
        if fault:
            facts |= {"failed_sql": draft.case.sql, "error": fault.counts["repair"]}
        question = Question(_TASK, [draft.name], lambda _: facts, {"sql": TEXT}, _read)
        return Errand("the SQL", question, {draft.name: ""}, partial(self._take, draft))

    def _take(self, draft: Draft, name: str, answer: Answer) -> list[Suggestion]:
        [schema, *others] = {schema_of(table) for table in draft.case.tables}
        sql = runnable(Sql("", answer.value, namespace=None if others else schema))
        draft.case.sql, draft.attempts = sql or answer.value, draft.attempts + 1
        self.drafts.keep(draft)
        return []

    def _test(self, drafts: list[Draft]) -> list[tuple[Draft, Evidence]]:
        survey, tested = self.survey, []

        def test(draft: Draft) -> Evidence | str:
            try:
                return trial(draft.case, partial(survey.warehouse.query_within, SECONDS))
            except Unavailable:
                raise
            except LakevetError as error:
                return reason_for(error)

        jobs, cancel = jobs_on(survey.warehouse, survey.options.jobs), survey.warehouse.cancel
        outcomes = in_parallel(test, drafts, jobs, "Running SQL", survey.progress, cancel)
        for draft, outcome in zip(drafts, outcomes, strict=True):
            if isinstance(outcome, str):
                survey.report.failures.append(f"Not tested: {draft.name}. {outcome}")
            else:
                tested.append((draft, outcome))
        return tested

    def _deliver(self, tested: list[tuple[Draft, Evidence]]) -> None:
        """A draft is closed last, so that a run that is killed here tests its row again."""
        review, survey = self.survey.bench.review, self.survey
        made = [
            Suggestion(
                *("usecase", Target(draft.name, object=USE_CASE), draft.case.as_value()),
                draft.confidence,
                evidence=f"From {self.model}, for {draft.table}.",
            )
            for draft, _ in tested
        ]
        unread = [t for t in objects_named(made) if isinstance(known_state(review, t), Unread)]
        refresh(review, survey.warehouse, unread, survey.progress)
        survey.add(made)
        survey.flush()
        rows = [
            (row, evidence)
            for suggestion, (_, evidence) in zip(made, tested, strict=True)
            for row in rows_on(review, suggestion.target)
            if row.value == suggestion.value
        ]
        with reconsidering(review, [row for row, _ in rows]):
            for row, evidence in rows:
                holds = None if Flag.INCONCLUSIVE in evidence.flags else evidence.passed
                keep_results(review, row, [ClaimResult("use case", holds, evidence.text, flag=0)])
                keep_evidence(review, row, evidence)
        with review.transaction():
            for draft, evidence in tested:
                self.drafts.close(draft)
                self.delivered.append(evidence)


def _read(answer: dict[str, Any]) -> str | None:
    given = answer.get("sql")
    sql = _FENCE.sub("", given.strip()).strip().expandtabs(4) if isinstance(given, str) else ""
    sql = sql.replace("\r\n", "\n")
    return sql if 0 < len(sql) <= MAX_SQL and visible(sql, keep_lines=True) == sql else None
