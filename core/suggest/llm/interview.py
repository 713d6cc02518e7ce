"""A long run of questions: a few in flight, answers stored as they come, and resumable."""

from collections.abc import Callable, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import NamedTuple

from ...display import counted, some
from ...errors import LakevetError
from ...model.suggestion import Suggestion
from ..survey import Survey
from .asker import POLL_SECONDS, Asker, Reply
from .memory import Memory
from .question import Answer, Question, estimated_tokens

QUEUED_PER_JOB = 2
TOKENS_PER_ANSWER = 70


class Errand(NamedTuple):
    subject: str
    question: Question
    digests: dict[str, str]
    """For `Memory`, by name."""
    suggestions: Callable[[str, Answer], Iterable[Suggestion]]
    """What a name's answer comes to."""


class Interview:
    """With no `asker` it is a dry run, which puts the prompts in the report."""

    def __init__(self, survey: Survey, asker: Asker | None, memory: Memory) -> None:
        self.survey, self.asker, self.memory = survey, asker, memory
        self.stopped: str | None = None
        """Why the model proved unusable."""
        self._progress = survey.progress
        self._waiting: dict[Future[Reply], Errand] = {}
        self._label, self._done, self._total = "", 0, 0
        self._has_answers = False
        survey.after_flush = memory.save

    def conduct(self, label: str, errands: Iterable[Errand], names: int) -> None:
        """`names` is how many they ask about in all. A cancel keeps what has been answered."""
        if self.asker is None:
            self._rehearse(label, errands)
            return
        self._label, self._done, self._total = label, 0, names
        # Making the next errand can mean a wait for the warehouse, while answers keep coming.
        self.survey.progress = lambda *_: self._tick()
        try:
            for errand in errands:
                self._waiting[self.asker.submit(errand.question)] = errand
                self._wait_until(self.survey.options.jobs * QUEUED_PER_JOB)
                if self.stopped:
                    break
            self._wait_until(0)
        finally:
            self.survey.progress = self._progress
            self._collect()
            self.survey.flush()
        if self.stopped and not self._has_answers:
            raise LakevetError(self.stopped)
        if self.stopped:
            self.survey.report.failures.append(f"Stopped early; a rerun resumes. {self.stopped}")

    def _wait_until(self, at_most: int) -> None:
        self._tick()
        while len(self._waiting) > at_most:
            wait(self._waiting, POLL_SECONDS, FIRST_COMPLETED)
            self._tick()

    def _tick(self) -> None:
        self._collect()
        self.survey.add(())  # stores what has waited long enough
        self._progress(self._label, self._done, self._total)

    def _collect(self) -> None:
        for future in [future for future in self._waiting if future.done()]:
            errand, outcome = self._waiting.pop(future), future.result()
            answered = [name for name in errand.question.names if name in outcome.answers]
            for name in answered:
                self.survey.add(errand.suggestions(name, outcome.answers[name]))
            self.memory.note(errand.subject, {name: errand.digests[name] for name in answered})
            self._has_answers |= bool(answered)
            self._done += len(errand.question.names)
            if outcome.problem:
                self._complain(errand, outcome)

    def _complain(self, errand: Errand, outcome: Reply) -> None:
        if outcome.fatal:
            self.stopped = self.stopped or outcome.problem
        else:
            names = [name for name in errand.question.names if name not in outcome.answers]
            parts = ["the table itself" if name == errand.subject else name for name in names]
            which = "" if errand.question.names == [errand.subject] else f" ({some(parts)})"
            failure = f"No answer for {errand.subject}{which}: {outcome.problem}"
            self.survey.report.failures.append(failure)

    def _rehearse(self, label: str, errands: Iterable[Errand]) -> None:
        report, requests, sent, answers = self.survey.report, 0, 0, 0
        for errand in errands:
            messages = errand.question.messages(errand.question.names)
            report.prompts.append("\n".join(f"{m['role']}: {m['content']}" for m in messages))
            requests, sent = requests + 1, sent + estimated_tokens(messages)
            answers += len(errand.question.names)
        report.notes.append(
            f"{label} would send {counted(requests, 'request')} of about "
            f"{sent:,} tokens in all, and get about {answers * TOKENS_PER_ANSWER:,} back."
        )
