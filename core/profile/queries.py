"""The Databricks SQL that profiles a table."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from ..model.live import VIEW_TYPES, ColumnState, ObjectState
from ..sql.text import identifier, literal, qualified
from .counts import Lexicon
from .families import family_of

MAX_CHARACTERS = 2_000
"""How much of a long value is looked at."""
SPREAD = 1_000
"""A sample is drawn from at most this many times its own size, which bounds the scan."""

_COUNTS = (
    "sum(times)",
    "sum(CASE WHEN value = '' THEN times ELSE 0 END)",
    "count(*)",
    "max(times)",
    "sum(times * length(value))",
)


class Sample(NamedTuple):
    table: str
    size: int
    rows: int = 0
    """How many the table has; 0 takes the first rows."""

    def select(self, expressions: str) -> str:
        source = qualified(self.table)
        # TABLESAMPLE (n ROWS) would take only the first rows, and a percentage of a small table
        # can be no row at all.
        if self.rows > self.size:
            percent = max(100 * self.size / self.rows, 100 / SPREAD)
            source += f" TABLESAMPLE ({percent:.4f} PERCENT) REPEATABLE (1)"
        return f"SELECT {expressions} FROM {source} LIMIT {self.size}"


def as_text(column: ColumnState) -> str:
    """One type for every column, which can be grouped, hashed and matched."""
    name, family = identifier(column.name), family_of(column.type)
    if family == "binary":
        return f"md5({name})"
    if family == "other":
        return f"CASE WHEN {name} IS NOT NULL THEN 'x' END"
    if family in ("text", "nested"):
        return f"left(CAST({name} AS STRING), {MAX_CHARACTERS})"
    return f"CAST({name} AS STRING)"


def _hashable(column: ColumnState) -> str:
    is_plain = family_of(column.type) not in ("nested", "other")
    return identifier(column.name) if is_plain else as_text(column)


def fingerprint_query(state: ObjectState, columns: Sequence[ColumnState], sample: Sample) -> str:
    """One row: the table's rows, the sample's, and a sum that changes with the sample."""
    counted = qualified(state.name)
    if state.type in (*VIEW_TYPES, "FOREIGN"):  # these have no statistics to count from
        counted = f"(SELECT 1 FROM {counted} LIMIT {sample.size * SPREAD}) AS bounded"
    hashed = sample.select(f"xxhash64({', '.join(map(_hashable, columns))}) % 1000003 AS hashed")
    return (
        f"SELECT * FROM (SELECT count(*) AS total FROM {counted}) AS whole CROSS JOIN "
        f"(SELECT count(*) AS sampled, sum(hashed) AS summed FROM ({hashed}) AS picked) AS part"
    )


def numbered(queries: Iterable[str]) -> str:
    """Queries of the same columns as one. Each row starts with the place of its query."""
    return " UNION ALL ".join(
        f"SELECT {place} AS place, one.* FROM ({query}) AS one"
        for place, query in enumerate(queries)
    )


class Test(NamedTuple):
    places: list[int]
    """The columns that it is asked of."""
    condition: str
    lexicons: Sequence[Lexicon] = ()


def with_lexicons(select: str, rest: str, lexicons: Iterable[Lexicon]) -> str:
    """A query whose `FROM` is joined to the lexicons.

    A list is one literal, which is short to send and quick to parse, and is sent once.
    """
    lexicons = list(dict.fromkeys(lexicons))
    lists = {lexicon.words: f"{lexicon.name}_list" for lexicon in lexicons}
    named = ", ".join(
        f"{name} AS (SELECT explode(split({literal(' '.join(words()))}, ' ')) AS word)"
        for words, name in lists.items()
    )
    joins = "".join(
        f" LEFT JOIN (SELECT word AS {name} FROM {lists[words]}) AS {name}s ON {word} = {name}"
        for name, word, words in lexicons
    )
    return f"{f'WITH {named} ' if named else ''}{select}{joins} {rest}"


def _among(places: Sequence[int]) -> str:
    """Runs of places are ranges, since a statement's cost grows with its length."""
    runs = groupby(enumerate(places), key=lambda pair: pair[1] - pair[0])
    spans = [[place for _, place in run] for _, run in runs]
    terms = [f"place BETWEEN {span[0]} AND {span[-1]}" for span in spans if len(span) > 2]
    if single := [str(place) for span in spans if len(span) <= 2 for place in span]:
        terms.append(f"place IN ({', '.join(single)})")
    return terms[0] if len(terms) == 1 else f"({' OR '.join(terms)})"


def _stacked(sample: Sample, columns: dict[int, ColumnState]) -> str:
    picked = sample.select(", ".join(f"{as_text(c)} AS c{n}" for n, c in columns.items()))
    pairs = ", ".join(f"{n}, c{n}" for n in columns)
    return f"SELECT stack({len(columns)}, {pairs}) AS (place, raw) FROM ({picked}) AS picked"


def counts_query(
    columns: Sequence[ColumnState], samples: Sample | list[Sample], tests: Sequence[Test]
) -> str:
    """A row for each column: its place, the `_COUNTS`, then how many values pass each test.

    The columns are stacked, so the statement grows with columns plus tests, not their product,
    and each distinct value is tested once. Columns of several tables come with a sample each.
    """
    tables: dict[Sample, dict[int, ColumnState]] = defaultdict(dict)
    for place, column in enumerate(columns):
        tables[samples[place] if isinstance(samples, list) else samples][place] = column
    stacked = " UNION ALL ".join(_stacked(*table) for table in tables.items())
    passing = [
        f"sum(CASE WHEN {_among(places)} AND {condition} THEN times ELSE 0 END)"
        for places, condition, _ in tests
    ]
    return with_lexicons(
        f"SELECT place, {', '.join([*_COUNTS, *passing])} FROM ("
        f"SELECT place, trim(raw) AS value, count(*) AS times FROM ({stacked}) "
        "AS stacked WHERE raw IS NOT NULL GROUP BY place, raw) AS grouped",
        "GROUP BY place",
        (lexicon for test in tests for lexicon in test.lexicons),
    )
