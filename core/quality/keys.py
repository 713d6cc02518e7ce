"""Uniqueness and key integrity. Keys are counted over the whole table: a sample misses repeats."""

from collections.abc import Iterator

from ..model.live import Key
from ..model.names import short_name
from ..profile import family_of
from ..sql.text import identifier, qualified
from .score import KEY_INTEGRITY, UNIQUENESS, Finding
from .subject import Subject


def unique_keys(subject: Subject) -> Iterator[Finding]:
    state, keys = subject.state, subject.state.identifying_keys
    for key in keys:
        rows, nulls, repeats = _key_counts(subject, key)
        yield _finding(UNIQUENESS, key, repeats, rows, "repeats")
        if key is state.primary_key:
            yield _finding(KEY_INTEGRITY, key, nulls, rows, "is null")
    if not keys:
        yield _whole_rows(subject)


def _key_counts(subject: Subject, key: Key) -> list[int]:
    """Rows, those with a null in the key, and those that repeat it."""
    profile, [first, *others] = subject.profile, key.columns
    column, counts = subject.state.column(first), profile.columns.get(first.lower())
    # A profile compares values as text, which for whole numbers comes to the same.
    if profile.whole and not others and counts and column and family_of(column.type) == "integer":
        return [profile.sampled, profile.sampled - counts.filled, counts.filled - counts.distinct]
    names, table = ", ".join(map(identifier, key.columns)), qualified(subject.state.name)
    return subject.counts(
        "SELECT sum(times), sum(CASE WHEN NOT whole THEN times END), "
        f"sum(CASE WHEN whole THEN times - 1 END) FROM (SELECT {_filled(key.columns)} AS whole, "
        f"count(*) AS times FROM {table} GROUP BY {names}) AS grouped"
    )[0]


def _whole_rows(subject: Subject) -> Finding:
    columns, profile = subject.columns(), subject.profile
    if any(profile.is_unique(column.name) for column in columns):
        repeats = 0
    elif len(columns) < len(subject.state.columns) or subject.columns("other"):
        return Finding(UNIQUENESS, None, "it has no key, and its rows cannot be compared")
    else:
        texts = (
            f"md5({name})" if family_of(column.type) == "binary" else f"CAST({name} AS STRING)"
            for column in columns
            for name in [identifier(column.name)]
        )
        picked = subject.sample.select(", ".join(f"{t} AS c{n}" for n, t in enumerate(texts)))
        names = ", ".join(f"c{n}" for n in range(len(columns)))
        [[repeats]] = subject.counts(
            "SELECT sum(times - 1) FROM "
            f"(SELECT count(*) AS times FROM ({picked}) AS picked GROUP BY {names}) AS grouped"
        )
    if not repeats and not profile.whole:
        return Finding(UNIQUENESS, None, "it has no key, and a sample can miss repeated rows")
    text = f"{subject.of_sample(repeats)} repeat another row"
    return Finding(UNIQUENESS, max(0, 1 - repeats / profile.sampled), text)


def foreign_key(subject: Subject, key: Key) -> Iterator[Finding]:
    parent = key.ref_table or ""
    if why := subject.restrictions[parent].hides(key.ref_columns):
        yield Finding(KEY_INTEGRITY, None, f"{_label(key)} refers to {parent}, which {why}")
        return
    parts = [f"k{n}" for n in range(len(key.columns))]
    types = [column.type if (column := subject.state.column(c)) else "" for c in key.columns]

    def side(columns: list[str], table: str) -> str:
        # A local catalog's UUID columns are listed as text, but do not compare with it.
        cast = (
            f"CAST({name} AS STRING)" if family_of(type_) == "text" else name
            for name, type_ in zip(map(identifier, columns), types, strict=True)
        )
        named = (f"{sql} AS {part}" for sql, part in zip(cast, parts, strict=True))
        return f"{', '.join(named)} FROM {qualified(table)}"

    filled = " AND ".join(f"c.{part} IS NOT NULL" for part in parts)
    [[rows, orphans]] = subject.counts(
        f"SELECT count(*), count(CASE WHEN {filled} AND p.k0 IS NULL THEN 1 END) "
        f"FROM (SELECT {side(key.columns, subject.state.name)}) AS c "
        f"LEFT JOIN (SELECT DISTINCT {side(key.ref_columns, parent)}) AS p "
        f"ON {' AND '.join(f'c.{part} = p.{part}' for part in parts)}"
    )
    yield _finding(KEY_INTEGRITY, key, orphans, rows, f"has no match in {short_name(parent)}")


def _filled(columns: list[str]) -> str:
    return "(" + " AND ".join(f"{identifier(name)} IS NOT NULL" for name in columns) + ")"


def _label(key: Key) -> str:
    return f"the key ({', '.join(key.columns)})"


def _finding(dimension: str, key: Key, faulty: int, rows: int, fault: str) -> Finding:
    column = key.columns[0] if len(key.columns) == 1 else None
    text = f"{_label(key)} {fault} in {faulty:,} of {rows:,} rows"
    return Finding(dimension, 1 - faulty / rows if rows else None, text, column)
