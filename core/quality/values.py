"""Completeness and consistency: what is missing from a sample, and what is written two ways."""

from collections.abc import Iterator
from typing import NamedTuple

from ..model.live import ColumnState
from ..profile.profiler import COLUMNS_PER_QUERY
from ..profile.queries import MAX_CHARACTERS, as_text
from ..sql.text import literal
from .score import COMPLETENESS, CONSISTENCY, Finding
from .subject import Subject

STAND_INS = ("n/a", "#n/a", "null", "(null)", "undefined", "\\n")
"""Not "none", "unknown" or "NA", which are answers and a country's code."""
SHAPES = {
    "numbers": r"^[-+]?[0-9]+([.][0-9]+)?$",
    "ISO dates": r"^[0-9]{4}-[0-9]{2}-[0-9]{2}([t ].*)?$",
    "e-mail addresses": r"^[^@ ]+@[^@ ]+[.][^@ ]+$",
}


class _Text(NamedTuple):
    stand_ins: int = 0
    respelled: int = 0
    shaped: tuple[int, ...] = ()


def values(subject: Subject) -> Iterator[Finding]:
    texts, sampled = _texts(subject), subject.profile.sampled
    for column in subject.columns():
        name, counts = column.name, subject.profile.columns[column.name.lower()]
        text = texts.get(name, _Text())
        missing = {
            "null": sampled - counts.filled,
            "blank": counts.blank,
            "a stand-in for null, such as N/A,": text.stand_ins,
        }
        said = [
            f"{how} in {subject.of_sample(number)}" for how, number in missing.items() if number
        ]
        good = max(0, 1 - sum(missing.values()) / sampled)
        yield Finding(COMPLETENESS, good, f"{name} is {' and '.join(said) or 'filled'}", name)
        if name in texts and (written := counts.written - text.stand_ins) > 0:
            yield _consistency(subject, name, text, written)


def _consistency(subject: Subject, name: str, text: _Text, written: int) -> Finding:
    faults = {"has stray spaces, or another case than the same value elsewhere,": text.respelled}
    for shape, number in zip(SHAPES, text.shaped, strict=True):
        if number > written / 2:
            faults[f"holds mostly {shape}, but not"] = max(0, written - number)
    said = [f"{how} in {subject.of_sample(number)}" for how, number in faults.items() if number]
    good = max(0, 1 - sum(faults.values()) / subject.profile.sampled)
    return Finding(CONSISTENCY, good, f"{name} {' and '.join(said) or 'is consistent'}", name)


def _texts(subject: Subject) -> dict[str, _Text]:
    columns, found = subject.columns("text"), {}
    for start in range(0, len(columns), COLUMNS_PER_QUERY):
        chunk = columns[start : start + COLUMNS_PER_QUERY]
        for place, stand_ins, respelled, *shaped in subject.counts(_query(subject, chunk)):
            found[chunk[place].name] = _Text(stand_ins, respelled, tuple(shaped))
    return found


def _query(subject: Subject, columns: list[ColumnState]) -> str:
    """A value's commonest unpadded spelling is taken for the right one."""
    # CHAR pads its values itself.
    texts = (f"rtrim({as_text(c)})" if c.type.startswith("char") else as_text(c) for c in columns)
    picked = subject.sample.select(", ".join(f"{text} AS c{n}" for n, text in enumerate(texts)))
    pairs = ", ".join(f"{n}, c{n}" for n in range(len(columns)))
    stands_in = f"folded IN ({', '.join(map(literal, STAND_INS))})"
    sums = [
        f"sum(CASE WHEN {stands_in} THEN total END)",
        f"sum(CASE WHEN NOT {stands_in} THEN total - best END)",
        *(f"sum(CASE WHEN folded RLIKE {literal(s)} THEN total END)" for s in SHAPES.values()),
    ]
    return (
        f"SELECT place, {', '.join(sums)} FROM ("
        "SELECT place, lower(trim(raw)) AS folded, sum(times) AS total, "
        f"max(CASE WHEN raw = trim(raw) OR length(raw) = {MAX_CHARACTERS} THEN times ELSE 0 END) "
        "AS best FROM ("
        "SELECT place, raw, count(*) AS times "
        f"FROM (SELECT stack({len(columns)}, {pairs}) AS (place, raw) FROM ({picked}) AS picked) "
        "AS stacked WHERE trim(raw) <> '' GROUP BY place, raw) AS spelled "
        "GROUP BY place, lower(trim(raw))) AS grouped GROUP BY place"
    )
