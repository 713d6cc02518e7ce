"""Scoring a review's suggestions against known answers."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import msgspec

from ..errors import LakevetError
from ..model import sensitivity
from ..model.names import schema_of
from ..model.row import Row
from ..review.file import Review
from ..review.query import EVERYTHING, Query
from ..review.select import select_rows
from ..review.snapshots import known_tables

MAX_TRUTH_BYTES = 100_000_000


class ForeignKey(msgspec.Struct):
    table: str
    columns: list[str]
    ref_table: str
    ref_columns: list[str]


class PiiTruth(msgspec.Struct):
    columns: dict[str, str | None] = {}
    """`table.column` to its class."""
    unsure: list[str] = []


class Truth(msgspec.Struct):
    """Tables are named by their last one, two or three parts. A missing section is not scored."""

    primary_keys: dict[str, list[str]] | None = None
    foreign_keys: list[ForeignKey] | None = None
    pii: PiiTruth | None = None


class Score(NamedTuple):
    kind: str
    right: int
    wrong: list[str]
    missed: list[str]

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

    def as_json(self) -> dict[str, object]:
        ratios = {"precision": self.precision, "recall": self.recall, "f1": self.f1}
        return {"kind": self.kind, **ratios, **self._asdict()}


def _ratio(part: int, whole: int) -> float | None:
    return part / whole if whole else None


def read_truth(path: Path) -> Truth:
    try:
        if path.stat().st_size > MAX_TRUTH_BYTES:
            raise LakevetError(f"{path} is larger than {MAX_TRUTH_BYTES:,} bytes.")
        truth = msgspec.json.decode(path.read_text(encoding="utf-8-sig"), type=Truth)
    except OSError as error:
        raise LakevetError(f"Cannot read {path}: {error.strerror}.") from error
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise LakevetError(f"{path} is not a truth file: {error}.") from error
    if truth == Truth():
        raise LakevetError(f"{path} has none of primary_keys, foreign_keys and pii.")
    if any(len(key.columns) != len(key.ref_columns) for key in truth.foreign_keys or ()):
        raise LakevetError(f"In {path}, a foreign key's columns and ref_columns differ in number.")
    return truth


def evaluate(review: Review, truth: Truth, query: Query = EVERYTHING) -> list[Score]:
    """What was suggested is scored, whatever people have decided since."""
    rows = list(select_rows(review, query.of_kinds("pk", "fk", "pii")))
    parents = {row.suggested["ref_table"] for row in rows if row.kind == "fk"}
    schemas = {schema_of(table) for table in (*parents, *(row.target.name for row in rows))}
    names = _Names({name for name in known_tables(review) if schema_of(name) in schemas}, truth)
    rows = [row for row in rows if names.in_scope(row.target.name)]
    scores = []
    if truth.primary_keys is not None:
        ours = (_primary(r.target.name, **r.suggested) for r in rows if r.kind == "pk")
        true = (_primary(names.full(name), each) for name, each in truth.primary_keys.items())
        scores.append(_score("pk", ours, true))
    if truth.foreign_keys is not None:
        ours = (_foreign(r.target.name, **r.suggested) for r in rows if r.kind == "fk")
        true = (
            _foreign(names.full(key.table), key.columns, names.full(key.ref_table), key.ref_columns)
            for key in truth.foreign_keys
        )
        scores.append(_score("fk", ours, true))
    if truth.pii is not None:
        unsure = set(map(names.column, truth.pii.unsure))
        ours = {r.name.lower() for r in rows if _marks_column(r)}
        true = {names.column(name) for name, class_ in truth.pii.columns.items() if class_}
        scores.append(_score("pii", ours - unsure, true - unsure))
    return scores


def _marks_column(row: Row) -> bool:
    is_label = row.kind == "pii" and row.target.column is not None
    return is_label and not all(map(sensitivity.denies, row.suggested.values()))


def _primary(table: str, columns: list[str]) -> str:
    return f"{table} ({', '.join(sorted(map(str.lower, columns)))})"


def _foreign(table: str, columns: list[str], ref_table: str, ref_columns: list[str]) -> str:
    pairs = sorted(zip(map(str.lower, columns), map(str.lower, ref_columns), strict=False))
    ours, theirs = (", ".join(pair[side] for pair in pairs) for side in (0, 1))
    return f"{table} ({ours}) → {ref_table} ({theirs})"


def _score(kind: str, suggested: Iterable[str], true: Iterable[str]) -> Score:
    ours, theirs = set(suggested), set(true)
    return Score(kind, len(ours & theirs), sorted(ours - theirs), sorted(theirs - ours))


class _Names:
    """The truth's short names as the review's full ones. Only the schemas it names are scored."""

    def __init__(self, tables: set[str], truth: Truth) -> None:
        self._by_ending: dict[str, set[str]] = defaultdict(set)
        for table in tables:
            for start in range(3):
                self._by_ending[table.split(".", start)[-1]].add(table)
        self._schemas: set[str] = set()
        for name in (*(truth.primary_keys or ()), *(key.table for key in truth.foreign_keys or ())):
            self.full(name)
        for name in (*truth.pii.columns, *truth.pii.unsure) if truth.pii else ():
            self.column(name)

    def full(self, name: str) -> str:
        first, *others = sorted(self._by_ending.get(name.lower()) or [name.lower()])
        if others:
            raise LakevetError(
                f"The truth's {name} could be {first} or {others[0]}. Add a query such as "
                f"table:{schema_of(first)}.*, or give more of the name."
            )
        if name.lower() in self._by_ending:
            self._schemas.add(schema_of(first))
        return first

    def column(self, name: str) -> str:
        """A column's name can hold dots, so the longest known table is taken."""
        parts = name.lower().split(".")
        for end in range(min(3, len(parts) - 1), 0, -1):
            if (table := ".".join(parts[:end])) in self._by_ending:
                return ".".join([self.full(table), *parts[end:]])
        return name.lower()

    def in_scope(self, table: str) -> bool:
        return not self._schemas or schema_of(table) in self._schemas
