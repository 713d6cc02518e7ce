"""What became of the decisions that one source brought."""

from dataclasses import dataclass, field
from typing import Any

from ...decide.outcome import Outcome
from ...display import counted
from ...model.flags import FLAGS_BY_NAME, HELD, Status
from ...model.source import Problem

MAX_LISTED = 1_000


@dataclass
class Merge:
    source: str
    outcome: Outcome = field(default_factory=Outcome)
    edited: int = 0
    suggested: int = 0
    """Blanks that were filled in, and are now pending."""
    owner: str | None = None
    """Who is credited with a sheet that remembers whose it is."""
    notes: int = 0
    assignments: int = 0
    pins: int = 0
    known: int = 0
    """Decisions that the review already had."""
    unanswered: int = 0
    left: int = 0
    """Decisions that could not be read, or that would have overwritten something unseen."""
    problems: list[Problem] = field(default_factory=list)
    """The first of those."""
    held: list[Problem] = field(default_factory=list)
    """The first of the accepted rows that flags held back."""

    def leave(self, place: str, why: str) -> None:
        self.left += 1
        if len(self.problems) < MAX_LISTED:
            self.problems.append(Problem(place, why))

    def hold(self, place: str, why: str) -> None:
        if len(self.held) < MAX_LISTED:
            self.held.append(Problem(place, why))

    @property
    def complete(self) -> bool:
        return not (self.left or self.outcome.done[Status.STALE])

    def _brought(self) -> dict[str, int]:
        counts = {"notes": self.notes, "assignments": self.assignments, "pins": self.pins}
        return {what: count for what, count in counts.items() if count}

    def line(self) -> str:
        outcome = self.outcome
        counts = [f"{outcome.done[s]:,} {s.label}" for s in Status if outcome.done[s]]
        counts += [f"{self.edited:,} of them edited"] if self.edited else []
        counts += [f"{self.suggested:,} suggested"] if self.suggested else []
        counts = counts or ["no new decisions"]
        counts += [counted(count, what[:-1]) for what, count in self._brought().items()]
        others = {
            "superseded by a rival": outcome.lost.total(),
            "already there": self.known,
            "unanswered": self.unanswered,
            "not merged": self.left,
        }
        counts += [f"{count:,} {what}" for what, count in others.items() if count]
        whose = f", from {self.owner}" if self.owner else ""
        sentences = [f"{self.source}{whose}: {', '.join(counts)}."]
        if outcome.held:
            flags = ", ".join(f"{count:,} {name}" for name, count in outcome.held_by_flag.items())
            sentences.append(f"Held back {counted(outcome.held, 'row')}: {flags}.")
        if allowable := [name for name in outcome.held_by_flag if FLAGS_BY_NAME[name] & HELD]:
            sentences.append(f"To accept them, import it with --allow {','.join(allowable)}.")
        if "encoding" in outcome.held_by_flag:
            sentences.append("Naming the file's code page with --encoding clears that flag.")
        return " ".join(sentences)

    def as_json(self) -> dict[str, Any]:
        return {
            "source": self.source,
            **{status.label: count for status, count in self.outcome.done.items()},
            "changed": self.outcome.count,
            "superseded": self.outcome.lost.total(),
            "edited": self.edited,
            **({"suggested": self.suggested} if self.suggested else {}),
            **({"owner": self.owner} if self.owner else {}),
            **self._brought(),
            "known": self.known,
            "unanswered": self.unanswered,
            "held": self.outcome.held,
            "held_by_flag": dict(self.outcome.held_by_flag),
            "not_merged": self.left,
            "problems": self.problems,
        }
