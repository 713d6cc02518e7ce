"""What is wrong with a definition's expressions, judged by real columns, with no query."""

from collections.abc import Iterator
from typing import NamedTuple

from .definition import Place
from .expression import parsed
from .scope import Scope


class Finding(NamedTuple):
    place: Place
    problem: str
    """Completes a sentence that starts with the place."""
    is_fatal: bool
    """Whether Databricks would refuse it. Otherwise it runs, and is probably wrong."""

    @property
    def sentence(self) -> str:
        return f"{self.place.label} {self.problem}."


def findings(scope: Scope) -> Iterator[Finding]:
    for place in scope.places:
        if problem := unresolved(place.text, place, scope):
            yield Finding(place, problem, True)


def unresolved(text: str, place: Place, scope: Scope) -> str | None:
    if (tree := parsed(text)) is None:
        return "is not one SQL expression"
    if lost := [each for each in tree.references if scope.resolve(each, place) is None]:
        return f"names {text[lost[0].start : lost[0].end]}, which is not there"
    if tree.aggregates and place.role != "measure":
        return "holds an aggregate, which only a measure can"
    return None
