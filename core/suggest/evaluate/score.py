"""What was right, wrong and missed, and the ratios that follow."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple


class Score(NamedTuple):
    kind: str
    right: int
    wrong: list[str]
    missed: list[str]
    spared: int | None = None
    """How many were rightly left alone, where the truth lists such cases."""

    @property
    def precision(self) -> float | None:
        """None where nothing was suggested."""
        return _ratio(self.right, self.right + len(self.wrong))

    @property
    def recall(self) -> float | None:
        """None where there was nothing to find."""
        return _ratio(self.right, self.right + len(self.missed))

    @property
    def f1(self) -> float | None:
        return _ratio(2 * self.right, 2 * self.right + len(self.wrong) + len(self.missed))

    @property
    def false_alarms(self) -> float | None:
        """The share that was marked, of those that should have been left alone."""
        if self.spared is None:
            return None
        return _ratio(len(self.wrong), len(self.wrong) + self.spared)

    def as_json(self) -> dict[str, object]:
        ratios = {"precision": self.precision, "recall": self.recall, "f1": self.f1}
        counts = {"right": self.right, "wrong": self.wrong, "missed": self.missed}
        alarms = {"spared": self.spared, "false_alarms": self.false_alarms}
        return {"kind": self.kind, **ratios, **counts, **({} if self.spared is None else alarms)}


def _ratio(part: int, whole: int) -> float | None:
    return part / whole if whole else None


def compare(kind: str, suggested: Iterable[str], true: Iterable[str]) -> Score:
    ours, theirs = set(suggested), set(true)
    return Score(kind, len(ours & theirs), sorted(ours - theirs), sorted(theirs - ours))


def total(scores: Sequence[Score]) -> Score:
    """Of one or more scores of the same kind."""
    first = scores[0]
    return Score(
        first.kind,
        sum(each.right for each in scores),
        [name for each in scores for name in each.wrong],
        [name for each in scores for name in each.missed],
        None if first.spared is None else sum(each.spared or 0 for each in scores),
    )
