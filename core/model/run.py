"""What can become of a run, a row in it, a statement and a write. Review files store these."""

from enum import IntEnum, StrEnum
from typing import NamedTuple


class RunState(StrEnum):
    RUNNING = "running"
    FINISHED = "finished"
    STOPPED = "stopped"
    """Because somebody asked."""
    ABORTED = "aborted"
    """By an expired sign-in or a dead warehouse."""
    KILLED = "killed"
    """Its worker died; the next run reads back what it sent."""


class RowOutcome(StrEnum):
    APPLIED = "applied"
    FAILED = "failed"
    STALE = "stale"
    WAITING = "waiting"
    UNREAD = "unread"
    """Live state could not be read."""
    DROPPED = "dropped"
    """Undone, rejected or edited after the plan was confirmed."""
    RESTORED = "restored"
    CHANGED = "changed"
    """A rollback left it alone, because it was changed since."""
    BLOCKED = "blocked"
    """A rollback left it alone, because something else rests on it."""


UNREMARKABLE = (RowOutcome.APPLIED, RowOutcome.RESTORED, RowOutcome.DROPPED)


_PHRASES = {RowOutcome.CHANGED: "left alone", RowOutcome.BLOCKED: "held up"}


def phrase(outcome: RowOutcome) -> str:
    return _PHRASES.get(outcome, outcome)


class RowResult(NamedTuple):
    id: int
    name: str
    outcome: RowOutcome
    note: str | None

    def sentence(self) -> str:
        return f"Row {self.id}, {self.name}, {phrase(self.outcome)}: {self.note}"


class Conclusion(NamedTuple):
    outcome: RowOutcome
    note: str | None = None


CHANGED_SINCE_DECISION = Conclusion(
    RowOutcome.STALE, "The catalog's value changed after the decision."
)
CHANGED_SINCE_APPLY = Conclusion(RowOutcome.CHANGED, "It was changed or removed since the apply.")


class StatementState(StrEnum):
    SENDING = "sending"
    SENT = "sent"
    """The warehouse said yes; it has not been read back."""
    UNCERTAIN = "uncertain"
    REFUSED = "refused"
    APPLIED = "applied"
    FAILED = "failed"
    """Reading back did not find all of it."""


class Fate(IntEnum):
    OPEN = 0
    """Not compared with the catalog yet."""
    LANDED = 1
    PROVISIONAL = 2
    """It landed, but what it prepares for has not: a NOT NULL without its primary key."""
    MISSED = 3
    """Sent but not found. It may still turn up, and is then ours."""
    VOID = 4
    UNDONE = 5
    OVERTAKEN = 6
    """It landed, and a rollback found it changed since."""


IN_EFFECT = (Fate.LANDED, Fate.PROVISIONAL)
