"""What is wrong with a definition's expressions, judged by real columns, and how to mend it."""

import json
from collections.abc import Callable, Iterator
from typing import NamedTuple

from .damage import BROKEN, SUSPECT
from .definition import MENDED, Place
from .expression import parsed, spliced
from .pieces import Edit, Pieces
from .repairs import REFUSED, RESCUES
from .scope import Scope

Rule = Callable[[Pieces], Iterator[Edit]]
_ROUNDS = 24


class Finding(NamedTuple):
    place: Place
    problem: str
    """Completes a sentence that starts with the place."""
    is_fatal: bool
    """Whether Databricks would refuse it. Otherwise it runs, and is probably wrong."""
    is_damage: bool
    mended: str | None

    @property
    def sentence(self) -> str:
        return f"{self.place.label} {self.problem}."


def findings(scope: Scope) -> Iterator[Finding]:
    for place in scope.places:
        pieces = Pieces(place.text, place, scope)
        fatal, suspect = _unresolved(pieces), _first(pieces, SUSPECT)
        is_broken = bool(fatal) and any(any(rule(pieces)) for rule in BROKEN)
        if is_broken:
            fatal = "does not parse: its quotes are as dbxmetagen's autofix leaves them"
        if problem := fatal or suspect:
            yield Finding(place, problem, bool(fatal), is_broken or bool(suspect), _mended(pieces))


def _first(pieces: Pieces, rules: dict[Rule, str]) -> str | None:
    return next((problem for rule, problem in rules.items() if any(rule(pieces))), None)


def _unresolved(pieces: Pieces) -> str | None:
    text, place = pieces.text, pieces.place
    if problem := _first(pieces, REFUSED):
        return problem
    if (tree := parsed(text)) is None:
        return "is not one SQL expression"
    if lost := [each for each in tree.references if pieces.scope.resolve(each, place) is None]:
        return f"names {text[lost[0].start : lost[0].end]}, which is not there"
    if tree.aggregates and place.role != "measure":
        return "holds an aggregate, which only a measure can"
    return None


def _mended(pieces: Pieces) -> str | None:
    """None unless the edits end in an expression with nothing wrong."""
    longest = 3 * len(pieces.text) + 20  # an edit can make work for the next, without end
    for _ in range(_ROUNDS):
        if len(pieces.text) > longest:
            return None
        is_fatal = _unresolved(pieces) is not None
        rules = (*BROKEN, *REFUSED, *RESCUES) if is_fatal else SUSPECT
        if not (edits := next(filter(None, (sorted({*rule(pieces)}) for rule in rules)), None)):
            return None if is_fatal else pieces.text
        apart = [edits[0]]
        for edit in edits[1:]:
            apart += [edit] if edit.start >= apart[-1].end else []
        pieces = Pieces(spliced(pieces.text, apart), pieces.place, pieces.scope)
    return None


def note(found: list[Finding]) -> str:
    """What a row says of them. A fix is read back from it, as the columns are not at hand then."""
    said = [each.sentence for each in found]
    said += (
        f"{each.place.label}{MENDED}{json.dumps(each.mended, ensure_ascii=False)}."
        for each in found
        if each.mended
    )
    return " ".join(said)
