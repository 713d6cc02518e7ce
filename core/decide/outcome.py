"""What a decision did, and what it left alone."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from ..display import counted
from ..model.flags import BLOCKING, HELD, Flag, Status, flag_names

VERBS = {
    Status.ACCEPTED: "accept",
    Status.REJECTED: "reject",
    Status.PENDING: "reset",
}
_PAST = {Status.ACCEPTED: "Accepted", Status.REJECTED: "Rejected", Status.PENDING: "Reset"}


def withheld(flags: Flag, allow: Flag) -> Flag:
    """The flags that keep a row out of a bulk accept."""
    return flags & (BLOCKING | (HELD & ~allow))


@dataclass
class Outcome:
    done: Counter[Status] = field(default_factory=Counter)
    kinds: Counter[str] = field(default_factory=Counter)
    held: int = 0
    held_by_flag: Counter[str] = field(default_factory=Counter)
    """The held rows, missing and invalid ones too; a row counts under each of its flags."""
    not_eligible: int = 0
    """How many rows were already decided, or applied."""
    changed_meanwhile: int = 0
    awaiting: int = 0
    """How many of the accepted rows the policy does not let through yet."""
    disagreeing: int = 0
    """How many columns downstream of an accepted sensitivity now have another."""
    lost: Counter[str] = field(default_factory=Counter)
    skipped: dict[int, str] = field(default_factory=dict)
    """Why each row that was named by its id was left alone."""
    amended: dict[int, int] = field(default_factory=dict)
    """For each applied row that was edited, the row that took its place."""

    @property
    def count(self) -> int:
        return self.done.total()

    def hold(self, flags: Flag, count: int = 1) -> None:
        self.held += count
        self.held_by_flag.update(dict.fromkeys(flag_names(flags), count))

    def lose(self, kind: str) -> None:
        """A row counted as accepted gave way to a newer rival in the same action."""
        self.done[Status.ACCEPTED] -= 1
        self.kinds[kind] -= 1
        self.lost[kind] += 1

    def sentence(self, *, done: bool = True) -> str:
        """What happened or, if not `done`, what would."""
        verbs = _PAST if done else {status: f"Would {verb}" for status, verb in VERBS.items()}
        parts = [
            f"{verbs.get(status, 'Marked stale')} {counted(count, 'row')}."
            for status, count in (+self.done).items()
        ] or ["Nothing changed." if done else "Nothing would change."]
        if self.awaiting:
            parts.append(f"Awaiting approval: {self.awaiting:,}.")
        if len(self.amended) == 1:
            [(old, new)] = self.amended.items()
            parts.append(f"Row {new} amends the applied row {old}, at the next apply.")
        if self.lost:
            parts.append(f"Superseded {self.lost.total():,} by a newer rival.")
        if self.held:
            flags = ", ".join(f"{count:,} {name}" for name, count in self.held_by_flag.items())
            parts.append(f"Held back {self.held:,}: {flags}.")
        if self.not_eligible:
            parts.append(f"Left {self.not_eligible:,} as they were.")
        if self.changed_meanwhile:
            parts.append(f"Left {self.changed_meanwhile:,} that changed meanwhile.")
        if self.disagreeing:
            parts.append(self.disagreement())
        return " ".join(parts)

    def disagreement(self) -> str:
        verb = "disagrees" if self.disagreeing == 1 else "disagree"
        return f"{counted(self.disagreeing, 'downstream column')} now {verb}."

    def as_json(self) -> dict[str, Any]:
        return {
            "changed": self.count,
            **{status.label: count for status, count in self.done.items()},
            "kinds": dict(self.kinds),
            "superseded": self.lost.total(),
            "held": self.held,
            "held_by_flag": dict(self.held_by_flag),
            "not_eligible": self.not_eligible,
            "changed_meanwhile": self.changed_meanwhile,
            **({"awaiting": self.awaiting} if self.awaiting else {}),
            **({"disagreeing": self.disagreeing} if self.disagreeing else {}),
            **({"amendments": list(self.amended.values())} if self.amended else {}),
        }
