"""Scoring a review's suggestions against known answers."""

from collections.abc import Callable, Iterable
from itertools import starmap

from ...kinds import KINDS
from ...model import sensitivity
from ...model.names import schema_of
from ...model.row import Row
from ...review.file import Review
from ...review.query import EVERYTHING, Query
from ...review.select import select_rows
from ...review.snapshots import known_tables
from ...settings import Settings
from .comments import score_comments
from .entities import score_entities
from .names import Names
from .score import Score, compare
from .truth import ForeignKey, Truth, read_truth

__all__ = ["ForeignKey", "Score", "Truth", "evaluate", "read_truth"]


def evaluate(
    review: Review,
    truth: Truth,
    query: Query = EVERYTHING,
    note: Callable[[str], object] = lambda _: None,
) -> list[Score]:
    """What was suggested is scored, whatever people have decided since.

    `note` is told of the truth's comments that are left out or unchecked.
    """
    kinds = ["pk", "fk", "pii", *(() if truth.domains is None else ["domain"])]
    rows = list(select_rows(review, query.of_kinds(*kinds)))
    names = _names(review, rows, truth)
    rows = [row for row in rows if names.in_scope(row.target.name)]
    scores = []
    if truth.primary_keys is not None:
        ours = (_primary(r.target.name, **r.suggested) for r in rows if r.kind == "pk")
        true = (_primary(names.full(name), each) for name, each in truth.primary_keys.items())
        scores.append(compare("pk", ours, true))
    if truth.foreign_keys is not None:
        ours = (_foreign(r.target.name, **r.suggested) for r in rows if r.kind == "fk")
        true = (
            _foreign(names.full(key.table), key.columns, names.full(key.ref_table), key.ref_columns)
            for key in truth.foreign_keys
        )
        scores.append(compare("fk", ours, true))
    if truth.pii is not None:
        unsure = set(map(names.column, truth.pii.unsure))
        ours = {r.name.lower() for r in rows if _marks_column(r)}
        true = {names.column(name) for name, class_ in truth.pii.columns.items() if class_}
        scores.append(compare("pii", ours - unsure, true - unsure))
    if truth.domains is not None:
        true = {names.full(name): domain for name, domain in truth.domains.items()}
        scores.append(
            _score_domains((r for r in rows if r.kind == "domain"), true, review.settings)
        )
    if truth.entities is not None:
        typed = list(select_rows(review, query.of_kinds("entity")))
        scores.append(score_entities(typed, truth.entities, _names(review, typed, Truth())))
    if known := truth.known_comments():
        comments = list(select_rows(review, query.of_kinds("comment")))
        scores += score_comments(comments, known, _names(review, comments, Truth()), note)
    return scores


def _names(review: Review, rows: list[Row], truth: Truth) -> Names:
    """Among the tables in the schemas that the rows touch."""
    parents = {row.suggested["ref_table"] for row in rows if row.kind == "fk"}
    schemas = {schema_of(table) for table in (*parents, *(row.target.name for row in rows))}
    return Names({name for name in known_tables(review) if schema_of(name) in schemas}, truth)


def _score_domains(rows: Iterable[Row], truth: dict[str, str | None], settings: Settings) -> Score:
    """Only the truth's tables are scored, and a subdomain only where it gives one."""
    true = {table: _levels(words or "") for table, words in truth.items()}
    ours = {
        (row.name, levels[: len(true[row.name]) or 1])
        for row in rows
        if row.name in true
        and (levels := _levels(KINDS["domain"].to_words(row.suggested, settings)))
    }
    return compare(
        "domain", starmap(_domain, ours), (_domain(*each) for each in true.items() if each[1])
    )


def _levels(words: str) -> tuple[str, ...]:
    return tuple(filter(None, (level.strip().casefold() for level in words.split("/"))))


def _domain(table: str, levels: tuple[str, ...]) -> str:
    return f"{table}: {' / '.join(levels)}"


def _marks_column(row: Row) -> bool:
    is_label = row.kind == "pii" and row.target.column is not None
    return is_label and not all(map(sensitivity.denies, row.suggested.values()))


def _primary(table: str, columns: list[str]) -> str:
    return f"{table} ({', '.join(sorted(map(str.lower, columns)))})"


def _foreign(table: str, columns: list[str], ref_table: str, ref_columns: list[str]) -> str:
    pairs = sorted(zip(map(str.lower, columns), map(str.lower, ref_columns), strict=False))
    ours, theirs = (", ".join(pair[side] for pair in pairs) for side in (0, 1))
    return f"{table} ({ours}) → {ref_table} ({theirs})"
