"""What a schema puts in nearly all its names, which therefore says nothing about any one."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ...model.live import ObjectState
from ...model.names import short_name
from ...prose.words import shared_prefix, singular, words_of
from .lexicon import LABELS, MARKERS, PERIODS, TABLE_NOISE
from .names import Words, key_name, shared_start

_FEWEST_TABLES = 3
_NEARLY_ALL = 0.8
_MOST = 0.6
_LONGEST_PREFIX = 4


class Habits(NamedTuple):
    table_prefix: str = ""
    """As `wp` in `wp_posts`, or `gl` in `glaccount`."""
    prefix_length: int = 0
    """Of the letters that open all of a table's columns, as `oh` does `ohcust` and `ohdate`."""
    type_tags: frozenset[str] = frozenset()
    """As `int` in `intOrderId`."""
    markers: frozenset[str] = frozenset()
    """Its own words for an id, in whatever language."""
    in_modules: frozenset[str] = frozenset()
    """The tables whose first word only says where they belong, as in `core_user`."""

    def table_name(self, name: str) -> str:
        words = words_of(name)[name in self.in_modules :]
        return "_".join(_without(self.table_prefix, words)) or name

    def column_prefix(self, columns: Sequence[str]) -> str | None:
        """Not the `id` or `fk` that opens each column of a link table."""
        run_in = _opening(columns)[: self.prefix_length]
        prefix = shared_prefix(columns) or (run_in if len(run_in) == self.prefix_length else None)
        prefix = prefix or _capitals(columns)
        is_marker = prefix in MARKERS | self.markers and not self.prefix_length
        return None if is_marker or not prefix else prefix

    def column_name(self, name: str, prefix: str | None) -> str:
        """In snake case, with its prefix apart and a known word for an id."""
        words = words_of(name)
        is_run_in = self.prefix_length or (prefix and prefix[1:] and name[:2].isupper())
        if words[1:] and words[0] in self.type_tags:
            words = words[1:]
        elif is_run_in and prefix and (rest := _without(prefix, words)) != words:
            words = (prefix, *rest)
        return "_".join("id" if word in self.markers else word for word in words)


def habits_of(states: Sequence[ObjectState]) -> Habits:
    """Of the tables of one schema."""
    if len(states) < _FEWEST_TABLES:
        return Habits()
    tables = [[column.name for column in state.columns.values()] for state in states]
    names = [short_name(state.name) for state in states]
    return Habits(
        _table_prefix(names),
        _prefix_length(tables),
        _type_tags(tables),
        _markers(tables),
        _in_modules(dict(zip(names, tables, strict=True))),
    )


def _opening(names: Iterable[str]) -> str:
    return shared_start(*("".join(words_of(name)[:1]) for name in names))


def _capitals(columns: Sequence[str]) -> str | None:
    """The capitals that open most of a table's columns: `PO` in `POItem` and `POLINEID`."""
    opening = [name for name in columns if name[:2].isupper() and name.lower() != "id"]
    prefix = shared_start(*opening)[:_LONGEST_PREFIX]
    words = [words_of(name) for name in opening]
    while prefix[1:] and not any(each[1:] and each[0] == prefix.lower() for each in words):
        prefix = prefix[:-1]
    is_most = len(opening) >= max(2, len(columns) / 2)
    return prefix.lower() if is_most and prefix[1:] else None


def _without(prefix: str, words: Words) -> Words:
    if not words or not words[0].startswith(prefix):
        return words
    return tuple(filter(None, (words[0].removeprefix(prefix), *words[1:]))) or words


def _table_prefix(names: list[str]) -> str:
    """Not `order` in `order_lines` and `order_notes`, if there is a table of orders."""
    firsts = Counter(words[0] for words in map(words_of, names) if words[1:])
    for word, times in firsts.most_common(1):
        if times >= max(_FEWEST_TABLES, _NEARLY_ALL * len(names)):
            return "" if {word, f"{word}s"} & set(names) else word
    shared = _opening(names)
    is_plain = shared in TABLE_NOISE or all(len(name) > len(shared) + 2 for name in names)
    return shared if is_plain and 1 < len(shared) <= _LONGEST_PREFIX else ""


def _in_modules(tables: dict[str, list[str]]) -> frozenset[str]:
    """Where most tables open with one of several words, none of which is a table itself."""
    subjects = {name: tuple(map(singular, words_of(name))) for name in tables}
    whole = set(subjects.values())
    firsts = Counter(words[0] for words in whole if words[1:] and words[:1] not in whole)
    modules = {word for word, times in firsts.items() if times > 1}
    inside = {name: words for name, words in subjects.items() if modules.intersection(words[:1])}
    if len(modules) < 2 or len(inside) < _MOST * len(tables):
        return frozenset()
    rests = Counter([*(words[1:] for words in inside.values()), *whole])
    return frozenset(
        name
        for name, words in inside.items()
        if rests[words[1:]] == 1 and words[1].isalpha()
        # The `staff_id` that opens `staff_details` shows that the word is its subject.
        if words[0] == words[1] or not any(_opens_with(words[0], c) for c in tables[name][:1])
    )


def _opens_with(word: str, column: str) -> bool:
    return key_name(column).stem[:1] == (word,)


def _prefix_length(tables: list[list[str]]) -> int:
    lengths = [len(_opening(columns)) for columns in tables if columns[1:]]
    for length in range(_LONGEST_PREFIX, 1, -1):
        enough = max(_FEWEST_TABLES, _NEARLY_ALL * len(lengths))
        if sum(each >= length for each in lengths) >= enough and length in lengths:
            return length
    return 0


def _type_tags(tables: list[list[str]]) -> frozenset[str]:
    firsts = [[words[0] for words in map(words_of, columns) if words[1:]] for columns in tables]
    spread = Counter(word for words in firsts for word in set(words) if 1 < len(word) <= 3)
    tags = {word for word, times in spread.items() if times > max(2, len(tables) / 4)} - MARKERS
    tagged = sum(word in tags for words in firsts for word in words)
    return frozenset(tags if tagged >= _NEARLY_ALL * sum(map(len, tables)) else ())


def _markers(tables: list[list[str]]) -> frozenset[str]:
    """A word that opens or ends the first column of many tables, beside different words."""
    first_columns = [columns[0] for columns in tables if columns]
    names = [words_of(name) for name in first_columns if not key_name(name).marker]
    ends = Counter(word for words in set(names) for word in {*words[:1], *words[-1:]})
    # A word that always stands alone is one table's key, which the others borrow.
    every = (words_of(column) for columns in tables for column in columns)
    joined = {word for words in every if words[1:] for word in words}
    ends.update(words[0] for words in names if len(words) == 1 and words[0] in joined)
    enough = max(_FEWEST_TABLES, len(set(first_columns)) / 3)
    found = {word for word, times in ends.items() if times >= enough and word[1:].isalpha()}
    return frozenset(found - LABELS - PERIODS if len(names) > len(first_columns) / 2 else ())
