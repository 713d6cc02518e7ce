"""`suggest pii`."""

from ...clock import now
from ...display import counted, some
from ...errors import LakevetError
from ...kinds import KINDS
from ...model.flags import Status
from ...model.live import ObjectState
from ...model.row import Row
from ...personal.classify import classify
from ...personal.match import Matches
from ...personal.repeats import Repeats
from ...personal.rulebook import load_rulebook
from ...personal.scans import Scan, record_scans
from ...profile import TableProfile
from ...progress import Progress, silent
from ...review.findings import Annotation, annotate, evidence_for
from ...review.rows import table_rows
from ...workbench import Workbench
from ..options import SuggestOptions
from ..report import SuggestReport
from ..survey import GENERATOR, Survey
from .examples import failed_examples
from .propose import is_tagged, personal, second_opinion, suggestions

TOPIC = "pii scan"


def suggest_pii(
    bench: Workbench, pattern: str, options: SuggestOptions, progress: Progress = silent
) -> SuggestReport:
    book = load_rulebook(bench.settings)
    with Survey(bench, "pii", options, progress) as survey:
        if failure := next(failed_examples(book, book.own, survey.warehouse), None):
            raise LakevetError(f"{failure} Correct the rule or its example.")
        findings, states = _Findings(survey), survey.select(pattern)
        repeats = Repeats(book, states)
        for state, profile in survey.profiles(states, book.probes):
            matches = classify(book, state, profile)
            repeats.add_to(state, matches)
            findings.take(state, profile, matches)
    survey.report.notes += findings.notes()
    return survey.report


class _Findings:
    """A table counts as scanned only once its suggestions are in the review."""

    def __init__(self, survey: Survey) -> None:
        self.survey, self.tags = survey, survey.bench.settings.tags
        self.scans: dict[str, Scan | None] = {}
        self.annotations: list[Annotation] = []
        self.tagged, self.empty = 0, 0
        self.overruled: list[str] = []
        if not survey.options.dry_run:
            survey.after_flush = self._record

    def take(self, state: ObjectState, profile: TableProfile, matches: Matches) -> None:
        found, rows = personal(matches), self._rows(state.name)
        proposed = list(suggestions(state, matches, rows, self.tags))
        self.tagged += sum(is_tagged(state.columns[k], m, self.tags) for k, m in found.items())
        self.empty += not (profile.sampled or profile.restriction.filtered)
        classes = {key: [m.rule.group for m in found.get(key, ())] for key in profile.columns}
        hidden = [key for key in classes if not classes[key] and profile.restriction.hides([key])]
        for key in hidden:
            del classes[key]
        self.scans[state.name] = Scan(now(), profile.sampled, classes, hidden)
        self.survey.note_hidden(state, profile)
        current = {(each.target.column, each.evidence) for each in proposed}
        for row in rows:
            text = second_opinion(row, state, profile, matches, self.tags)
            if text and (
                row.generator != GENERATOR or (row.target.column, row.evidence) not in current
            ):
                self._annotate(row, text)
            by_values = any(m.by_values for m in found.get((row.target.column or "").lower(), ()))
            if by_values and self._was_turned_down(row):
                self.overruled.append(row.name)
        self.survey.add(proposed)

    def _rows(self, table: str) -> list[Row]:
        if self.survey.review is None:
            return []
        rows = table_rows(self.survey.review, table, "pii")
        return [row for row in rows if row.status is not Status.SUPERSEDED]

    def _annotate(self, row: Row, text: str) -> None:
        if text not in evidence_for(self.survey.bench.review, row):
            self.annotations.append(Annotation(row, text))

    def _was_turned_down(self, row: Row) -> bool:
        """Such a suggestion is never added twice, so the summary has to speak up."""
        values = (row.suggested, row.value)
        said, stands = (KINDS[row.kind].says_sensitive(each, self.tags) for each in values)
        tagged = KINDS[row.kind].says_sensitive(row.live or {}, self.tags)
        return said and not tagged and (row.status is Status.REJECTED or not stands)

    def _record(self) -> None:
        review, report = self.survey.bench.review, self.survey.report
        if self.annotations:
            annotate(review, TOPIC, self.annotations)
        if scans := self.scans | dict.fromkeys(report.not_scanned):
            record_scans(review, scans)
        report.annotated += len(self.annotations)
        self.scans, self.annotations = {}, []

    def notes(self) -> list[str]:
        notes = []
        if self.tagged:
            notes.append(f"Already tagged in the catalog: {counted(self.tagged, 'column')}.")
        if self.empty:
            notes.append(f"Empty, so judged by names alone: {counted(self.empty, 'table')}.")
        if self.overruled:
            notes.append(
                f"Decided as not sensitive, but the values look personal: {some(self.overruled)}."
            )
        return notes
