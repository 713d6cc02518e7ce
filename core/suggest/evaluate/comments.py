"""Scoring the flags on comments whose faults are known."""

from collections.abc import Callable, Iterable, Sequence

from ...display import counted
from ...model.flags import Flag
from ...model.row import Row
from .names import Names
from .score import Score
from .truth import KnownComment


def score_comments(
    rows: Iterable[Row], known: Sequence[KnownComment], names: Names, note: Callable[[str], object]
) -> list[Score]:
    by_text = {_key(row.name, row.suggested): row for row in rows}
    keys = ((each, _key(names.target(each.target), each.text)) for each in known)
    found = [(each, by_text[key]) for each, key in keys if key in by_text]
    # The flags of an edited row are about the new text, which the truth does not judge.
    pairs = [(each, row) for each, row in found if row.value == row.suggested]
    shortfalls = {
        "Not scored, since no row has the same target and text: {}.": len(known) - len(found),
        "Not scored, since the row was edited: {}.": len(found) - len(pairs),
        "Scored, but not checked against the data: {}. Run `lakevet check` first.": sum(
            row.claims is None for _, row in pairs
        ),
    }
    for words, count in shortfalls.items():
        if count:
            note(words.format(counted(count, "comment")))
    if not pairs:
        return []
    return [
        _score("contradicted", Flag.CONTRADICTED, [(each.false, row) for each, row in pairs]),
        _score("leak", Flag.LEAK | Flag.DEBRIS, [(each.leak, row) for each, row in pairs]),
    ]


def _key(target: str, text: str | None) -> tuple[str, str]:
    """Readers trim a text and change its line ends, so spacing does not count."""
    return target.lower(), " ".join((text or "").split())


def _score(kind: str, flags: Flag, labelled: list[tuple[bool | None, Row]]) -> Score:
    def having(label: bool, flagged: bool) -> list[str]:
        rows = (row for its, row in labelled if its is label and bool(row.flags & flags) is flagged)
        return sorted(": ".join(_key(row.name, row.suggested)) for row in rows)

    right, spared = len(having(True, True)), len(having(False, False))
    return Score(kind, right, having(False, True), having(True, False), spared)
