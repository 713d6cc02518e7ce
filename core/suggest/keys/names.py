"""What the names of tables and columns say about keys."""

from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from ...prose.words import singular, words_of
from .lexicon import LEADING_MARKERS, MARKERS, RUN_IN_MARKERS, TABLE_NOISE

Words = tuple[str, ...]

SHORTEST_ABBREVIATION = 3
_LETTERS_INDEXED = 16


class KeyName(NamedTuple):
    """`ShipToAddressID` has the stem (ship, to, address) and the marker `id`."""

    stem: Words
    marker: str | None

    @property
    def joined(self) -> str:
        return "".join(self.stem)


@lru_cache(maxsize=65_536)
def key_name(column: str, prefix: str | None = None) -> KeyName:
    """`prefix` is the one that all of its table's columns have, which says nothing."""
    words = words_of(column)
    if words[1:] and words[0] == prefix:
        words = words[1:]
    while words[1:] and words[-1].isdigit():
        words = words[:-1]
    places = [n for n, word in enumerate(words) if word in MARKERS]
    inner = [n for n in places if n or len(words) == 1 or words[0] in LEADING_MARKERS]
    if inner:
        stem, marker = [word for n, word in enumerate(words) if n not in inner], words[inner[-1]]
    else:
        stem, marker = _run_in(list(words))
    return KeyName(tuple(map(singular, stem)), marker)


def _run_in(words: list[str]) -> tuple[list[str], str | None]:
    for marker in RUN_IN_MARKERS:
        if words and words[-1].endswith(marker) and len(words[-1]) >= len(marker) + 3:
            return [*words[:-1], words[-1].removesuffix(marker)], marker
    return words, None


def subject_of(table: str) -> Words:
    """What a table is about: (customer,) for `dim_customers`."""
    words = tuple(map(singular, words_of(table)))
    return tuple(word for word in words if word not in TABLE_NOISE) or words


def abbreviates(short: str, long: str) -> bool:
    """As `dept` does `department`: the same first letter, and the others in order."""
    if not SHORTEST_ABBREVIATION <= len(short) < len(long) or short[0] != long[0]:
        return False
    letters = iter(long)
    return all(letter in letters for letter in short)


def openings(word: str) -> set[str]:
    """The first three letters of everything that could abbreviate the word."""
    return {word[:1] + a + b for a, b in combinations(word[1:_LETTERS_INDEXED], 2)}
