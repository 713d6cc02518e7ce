"""What a suggestion says that the data can bear out or disprove, and what the data showed."""

from collections.abc import Sequence
from typing import Any

import msgspec

from .expectation import Expectation
from .flags import NO_FLAGS, Flag

Span = tuple[int, int]


class Claim(msgspec.Struct, frozen=True, kw_only=True):
    """Each sort is a subclass, and `core/check` has a tester for it."""

    column: str | None = None
    """What it is about; None for the table."""
    span: Span | None = None
    """The words that make it, in a value that is text."""


class ClaimResult(msgspec.Struct, frozen=True, omit_defaults=True):
    """It is stored, so it holds counts and the suggestion's own words, never a row value."""

    claim: str
    """In a few words, such as "never null"."""
    holds: bool | None
    """None if the data cannot say, as when a sample or a mask hides part of it."""
    found: str
    """Such as "14 of 326 are null"."""
    span: Span | None = None
    flag: int = Flag.CONTRADICTED.value
    """What the row is held by if it does not hold."""
    expectation: Expectation | None = None
    """The claim as a quality rule, if there is one that no row broke."""

    @property
    def flags(self) -> Flag:
        return Flag(self.flag) if self.holds is False else NO_FLAGS

    def as_json(self) -> dict[str, Any]:
        return {"claim": self.claim, "holds": self.holds, "found": self.found}

    def sentence(self) -> str:
        return f"{self.claim}: {self.found}"


class Tested(msgspec.Struct, frozen=True):
    """The results for one value that a row has had."""

    value: Any
    results: list[ClaimResult]


def is_confirmed(results: Sequence[ClaimResult] | None) -> bool:
    return bool(results) and all(each.holds for each in results)


def results_for(value: Any, tests: Sequence[Tested]) -> list[ClaimResult] | None:
    """Those of this very value. Failing that, what was disproved in words that it still has."""
    if not tests:
        return None
    if exact := next((test for test in tests if test.value == value), None):
        return exact.results
    kept: dict[Span, ClaimResult] = {}
    for test in tests if isinstance(value, str) else ():
        for result in test.results:
            if result.holds is False and result.span:
                words = test.value[slice(*result.span)]
                if (start := value.find(words)) >= 0:
                    span = (start, start + len(words))
                    kept[span] = msgspec.structs.replace(result, span=span)
    return list(kept.values()) or None
