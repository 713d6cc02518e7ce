"""Primary keys: the likeliest set of columns that is never null and never repeated."""

from collections.abc import Sequence
from itertools import combinations, takewhile
from math import inf, prod
from typing import NamedTuple

from ...display import counted
from ...model.suggestion import Suggestion
from ...model.target import Target
from ...profile.queries import SPREAD
from ...sql.text import identifiers, qualified
from ...warehouse.base import Warehouse
from ..survey import Survey
from .counting import Enquiry, Rows, count
from .lexicon import CODE_MARKERS, KINDS, NATURAL_KEYS, SEQUENCES, SURROGATE_MARKERS
from .table import Column, Table

MAX_CANDIDATES = 12
_MAX_PARTS = 4
_MAX_POOL = 6
_MAX_LEADING = 5
_FEW_ROWS = 10
_MOST_CARRIERS = 24
_NOT_OWN = ("fk", "ref", "uuid", "guid")
"""Beside a counter, these mark a reference or a tag for the world outside."""


class Candidate(NamedTuple):
    likelihood: float
    columns: tuple[Column, ...]


def find_primary_keys(survey: Survey, tables: Sequence[Table]) -> dict[Table, Suggestion]:
    """Give each table its `key`, and a suggestion to those that declare none."""
    found, open_questions = {}, {}
    for table in tables:
        if declared := table.state.primary_key:
            table.key = table.named(declared.columns)
        elif options := candidates(table):
            certain = table.profile.whole and any(_is_unique(table, c) for c in options[0].columns)
            if certain or not table.profile.rows:
                found[table] = _adopt(table, options[0], table.profile.rows)
            else:
                open_questions[table] = options
    bound = survey.options.sample_rows * SPREAD
    enquiries = [Enquiry(t, _uniqueness(t, each, bound)) for t, each in open_questions.items()]
    for table, [[rows, *distinct]] in count(survey, "uniqueness", enquiries, _ask):
        unique = [c for c, n in zip(open_questions[table], distinct, strict=True) if n == rows]
        if unique:
            found[table] = _adopt(table, unique[0], int(rows))
    return found


def candidates(table: Table) -> list[Candidate]:
    """Likeliest first. Those that the profile already rules out are left out."""
    rows = table.profile.sampled
    whole = [c for c in table.columns.values() if c.can_be_key and c.counts.filled == rows]
    together = _together(table, whole)
    unique = [c for c in whole if _is_unique(table, c) and c not in together]
    singles = [Candidate(_alone(table, c), (c,)) for c in unique]
    options = [each for each in singles if each.likelihood] + _composites(table, whole)
    if together:
        options.append(Candidate(0.87, together))
    options.sort(key=lambda each: -each.likelihood)
    # Most keys are a table's first columns, so those are tested however many others look likelier.
    leading = [e for e in options[MAX_CANDIDATES:] if e.columns == table.order[: len(e.columns)]]
    return options[:MAX_CANDIDATES] + leading


def _is_unique(table: Table, column: Column) -> bool:
    return column.counts.distinct == table.profile.sampled


def _together(table: Table, whole: list[Column]) -> tuple[Column, ...]:
    """First columns that make one key, even if a part of them happens not to repeat."""
    start = table.order[:_MAX_PARTS]
    run = tuple(takewhile(lambda c: c in whole and not (_is_measure(c) or c.is_label), start))
    if not run[1:] or not table.profile.rows:
        return ()
    if table.is_small and table.is_link and len(run) == len(table.columns):
        return run
    for own in (c for c in run if c.is_identifier and c.key_name.stem and not table.borrows(c)):
        for parts in (run[:size] for size in range(len(run), max(1, run.index(own)), -1)):
            if _carriers(table, parts, own) >= _carriers_needed(table, parts, own):
                return parts
    return run[:2] if _is_series(*run[:2]) and not table.borrows(run[1]) else ()


def _carriers_needed(table: Table, parts: Sequence[Column], own: Column) -> float:
    """A child may copy a column that follows its parent's id, but all of several seldom do."""
    others = [each for each in parts if each is not own]
    if all(_is_series(each, own) for each in others):
        return 1
    after = parts[parts.index(own) + 1 :]
    if not table.is_small:
        is_term = after and all(each.is_period and not each.is_time for each in after)
        return 2 if is_term and not _is_unique(table, own) else inf
    if _is_unique(table, own):
        return 2 if after else 1
    return inf if not after or any(map(table.borrows, after)) else 1


def _is_series(kind: Column, number: Column) -> bool:
    """As `document_type` and `document_number` are."""
    words, stem = kind.key_name.stem, number.key_name.stem
    rest = tuple(word for word in words if word not in KINDS)
    return rest == stem != words and number.key_name.marker in CODE_MARKERS


def _carriers(table: Table, parts: Sequence[Column], own: Column) -> int:
    """How many other tables have this part, if each has the others near it."""
    spellings, others = {each.spelling for each in parts}, 0
    for other, place in table.peers.having[own.spelling][:_MOST_CARRIERS]:
        near = other.order[max(0, place + 1 - len(parts)) : place + len(parts)]
        if not spellings <= {each.spelling for each in near}:
            return 0
        others += other.columns.keys() != table.columns.keys()
    return others


def _alone(table: Table, column: Column) -> float:
    first = column is table.order[0]
    marker = column.key_name.marker
    # The `tag_id` that comes second in `post_tags` is the key of `tags`.
    ends_name = table.topic.removesuffix(column.key_name.joined) not in ("", table.topic)
    borrowed = not first and ends_name and table.borrows(column)
    if column.name == table.counter:
        return 0.86
    # Other tables refer to a thing by its own id, and not by the number of its row.
    if table.counter and (marker not in SURROGATE_MARKERS or marker in _NOT_OWN):
        return 0.5 * column.is_identifier
    # A street has a bare `number` too.
    if not first and marker in CODE_MARKERS and not column.key_name.stem:
        return 0.84
    if marker and marker != "fk" and table.is_named_by(column) and not borrowed:
        return 0.9 + 0.05 * first + 0.04 * (marker in SURROGATE_MARKERS)
    if not table.profile.rows:
        return 0.7 * (first and column.is_identifier)
    if first and (column.is_identifier or table.is_named_by(column)):
        return 0.85
    # Other tables repeat the column that they refer to.
    is_repeated = len(table.peers.having[column.spelling]) > 1
    if first:
        return 0.7 + 0.015 * (is_repeated and not column.is_label)
    if is_repeated and column.key_name.joined.startswith(table.topic):
        return 0.6
    # It outranks only a first column that is no id, such as a name that happens not to repeat.
    if not marker and column.key_name.joined in NATURAL_KEYS:
        return 0.71
    # Few rows say little, but a table that others name a column after needs a key.
    is_wanted = table.topic in table.peers.having and column.family == "text"
    if not column.is_identifier or (table.profile.rows < _FEW_ROWS and not is_wanted):
        return 0
    return 0.87 if table.counter else 0.5


def _composites(table: Table, whole: list[Column]) -> list[Candidate]:
    columns, rows = table.order, table.profile.sampled
    ends = tuple(takewhile(lambda c: c.key_name.marker and c in whole, columns))
    is_link = 1 < len(ends) <= 3 and len(columns) - len(ends) <= (2 if rows else 0)
    # Every end of a link belongs to its key, even one that happens not to repeat.
    options = [Candidate(0.72, ends)] if is_link else []
    pair = tuple(column for column in columns[:2] if column in whole)
    is_marked = all(c.is_identifier for c in pair)
    is_plain = not any(c.is_identifier for c in pair) and any(c.counts.commonest > 1 for c in pair)
    # With no table of orders, the `order_id` of `customer_orders` is its own.
    is_own = [*map(table.borrows, pair)] == [False, True] and _is_unique(table, pair[0])
    if pair[1:] and (is_marked or is_plain) and table.joins(*pair) and not is_own:
        options.append(Candidate(0.86, pair))
    if not rows:
        return options
    repeating = [c for c in whole if c.counts.distinct < rows or not table.profile.whole]
    marked = [c for c in repeating if c.key_name.marker or SEQUENCES & {*c.key_name.stem}]
    plain = [c for c in repeating if not c.is_time and not _is_measure(c)]
    leading = [c for c in columns[:_MAX_PARTS] if c in plain]
    times = [c for c in repeating if c.is_time][:1]
    pool = [c for c in repeating if c in (*marked[:_MAX_POOL], *leading, *times)]
    sets = [parts for size in range(2, _MAX_PARTS + 1) for parts in combinations(pool, size)]
    run = tuple(takewhile(lambda c: c in repeating and not _is_measure(c), columns[:_MAX_LEADING]))
    sets += [run[:size] for size in range(2, len(run) + 1)]
    # What comes after the repeating first columns completes the key, if nothing else does.
    for last in columns[len(run) : len(run) + 1] if run else ():
        if last in whole and last not in repeating and not _is_measure(last):
            is_likely = all(map(table.borrows, run)) and (last.is_identifier or last.is_period)
            options.append(Candidate(0.73 if is_likely else 0.49, (*run, last)))
    for parts in dict.fromkeys(sets):
        if prod(c.counts.distinct for c in parts) >= rows:
            unmarked = sum(c not in marked for c in parts)
            skipped = min(columns.index(parts[-1]) + 1 - len(parts), 5)
            late = parts[0] is not columns[0]
            doubt = 0.04 * len(parts) + 0.025 * unmarked + 0.03 * skipped + 0.1 * late
            options.append(Candidate(0.88 - doubt, parts))
    return options


def _is_measure(column: Column) -> bool:
    return column.is_quantity or column.is_description


def _ask(warehouse: Warehouse, queries: Sequence[str]) -> list[Rows]:
    return [list(warehouse.query(query).rows) for query in queries]


def _uniqueness(table: Table, options: list[Candidate], bound: int) -> str:
    """A row with a null in the set is not counted, so only a key reaches the number of rows."""
    sets = [[column.name for column in each.columns] for each in options]
    read = identifiers(list(dict.fromkeys(name for names in sets for name in names)))
    counts = ", ".join(f"count(DISTINCT {identifiers(names)})" for names in sets)
    rows = f"SELECT {read} FROM {qualified(table.name)} LIMIT {bound}"
    return f"SELECT count(*), {counts} FROM ({rows}) AS bounded"


def _adopt(table: Table, key: Candidate, tested: int) -> Suggestion:
    table.key = list(key.columns)
    if not tested:
        confidence, evidence = 0.5, "The table is empty, so this rests on the names alone."
    else:
        extent = "all" if tested >= table.profile.rows else "the first"
        evidence = f"Never null and never repeated in {extent} {counted(tested, 'row')}."
        confidence = key.likelihood - 0.1 * (tested < _FEW_ROWS)
    value = {"columns": [column.name for column in key.columns]}
    return Suggestion("pk", Target(table.name), value, round(confidence, 2), evidence=evidence)
