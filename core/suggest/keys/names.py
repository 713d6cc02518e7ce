"""What the names of tables and columns say about keys."""

import re
from functools import lru_cache
from itertools import combinations, islice, product, takewhile
from typing import NamedTuple

from ...prose.words import singular, words_of
from .lexicon import (
    CUT_OPENERS,
    LINKING,
    MARKERS,
    MEASURES,
    ORDINARY,
    RUN_IN_MARKERS,
    RUN_IN_OPENERS,
    TABLE_NOISE,
    TALLIES,
)
from .plurals import singulars

Words = tuple[str, ...]

SHORTEST_ABBREVIATION = 3
_SHORTEST_ROOT = 4
_LETTERS_INDEXED = 16
_MOST_SPELLINGS = 32
_SHORT_ENDINGS = re.compile(r"[aeiouy]? [aiuy]|i?[eo]([^aeiouy]) \1[aeiouy]{1,2}")
_ALSO_NOUNS = ("code", "number", "key", "identifier")
_RUN_IN_NOISE = ("tbl", "dim", "lkp")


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
    if words[1:] and words[0] == prefix and not words[1].isdigit():
        words = words[1:]
    while words[1:] and words[-1].isdigit():
        words = words[:-1]
    # The letter of `contact_id_b` does the work of a digit.
    if words[1:] and words[-2] == "id" and len(words[-1]) == 1 and (words[2:] or prefix):
        words = words[:-1]
    places = [n for n, word in enumerate(words) if word in MARKERS]
    inner = [n for n in places if n or not _counts(words)]
    # `zip_code_id` is the id of a zip code.
    if words[-1:] == ("id",) and inner[-2:-1] == [len(words) - 2] and words[-2] in _ALSO_NOUNS:
        del inner[-2]
    if inner:
        stem, marker = [word for n, word in enumerate(words) if n not in inner], words[inner[-1]]
    else:
        stem, marker = _run_in(list(words))
    stem = tuple(map(_singular, stem))
    # Modelling tools put the table's name before its key's: `customers_customer_id`.
    half = stem[: len(stem) // 2]
    return KeyName(half if half * 2 == stem else stem, marker)


def _singular(word: str) -> str:
    """Three letters such as `res` and `pos` are short for something, and no plural."""
    return word if len(word) <= SHORTEST_ABBREVIATION else singular(word)


def _counts(words: Words) -> bool:
    """Whether a marker that comes first asks how many: `num_orders`, but not `num_commande`."""
    first, *rest = words
    is_plural = any(singular(word) != word for word in rest[-1:])
    return first.startswith("n") and (rest[:1] == ["of"] or is_plural)


def _run_in(words: list[str]) -> tuple[list[str], str | None]:
    if not words or words[-1] in ORDINARY:
        return words, None
    for marker in RUN_IN_MARKERS:
        # A name that is one word can be as short as `pid` or `dnum`.
        shortest = 1 if len(words) == 1 else 3
        if words[-1].endswith(marker) and len(words[-1]) >= len(marker) + shortest:
            return [*words[:-1], words[-1].removesuffix(marker)], marker
    is_typed = len(words) == 2 and len(words[0]) == 1
    openers = sorted(RUN_IN_OPENERS + CUT_OPENERS * is_typed, key=len, reverse=True)
    for marker in filter(words[-1].startswith, openers):
        rest = words[-1].removeprefix(marker)
        if len(rest) >= 3 and "".join(words[:-1]).startswith(rest):
            return words[:-1], marker  # `cliente_idcliente`
        fits = len(words) == 1 or (is_typed and len(rest) >= 3)
        if rest and fits and not _counts((marker, rest)):
            return [rest], marker
    return words, None


def is_quantity(column: str) -> bool:
    """Whether a name with no marker says how many or how much: `pallets`, `order_total`."""
    words = words_of(column)
    if not words:
        return False
    is_plural = singular(words[-1]) != words[-1]
    return is_plural or words[-1] in MEASURES or words[0] in TALLIES


def _telling(table: str) -> Words:
    words = words_of(table)
    telling = [word for word in words if singular(word) not in TABLE_NOISE]
    return tuple(telling) or words


def subject_of(table: str) -> Words:
    """What a table is about: (customer,) for `dim_customers`."""
    return tuple(map(_singular, _telling(table)))


def spellings(table: str) -> set[str]:
    """What one row of it could be called in any language: `lineapedido` for `lineas_de_pedido`."""
    forms = [sorted(singulars(word)) or [word] for word in _telling(table) if word not in LINKING]
    whole = {"".join(each) for each in islice(product(*forms), _MOST_SPELLINGS)}
    bare = {each[3:] for each in whole if each.startswith(_RUN_IN_NOISE) and len(each) > 6}
    return (whole | bare) - {""}


def abbreviates(short: str, long: str) -> bool:
    """As `dept` does `department`: the same first letter, and the others in order."""
    if not SHORTEST_ABBREVIATION <= len(short) < len(long) or short[0] != long[0]:
        return False
    letters = iter(long)
    return all(letter in letters for letter in short)


def shared_start(*words: str) -> str:
    alike = takewhile(lambda letters: len(set(letters)) == 1, zip(*words, strict=False))
    return "".join(letters[0] for letters in alike)


def inflects(one: str, other: str) -> bool:
    """Whether they differ only in an ending, as a case or a plural does in most languages."""
    if f"{one}ee" == other or f"{other}ee" == one:
        return False  # An `addressee` is no address.
    shared = len(shared_start(one, other))
    shorter, longer = sorted((one[shared:], other[shared:]), key=len)
    if shared >= _SHORTEST_ROOT + len(shorter) // 2 and len(shorter) <= 2 and len(longer) <= 3:
        return True
    if shared < SHORTEST_ABBREVIATION:
        return False
    # A short root takes one vowel, and a root's last vowel can drop out: `domu`, `ucznia`.
    endings = f"{shorter} {longer}", f"{longer} {shorter}"
    return any(map(_SHORT_ENDINGS.fullmatch, endings))


def is_akin(one: str, other: str) -> bool:
    """Whether one is part of the other, short for it, or a form of it."""
    short, long = sorted((one, other), key=len)
    return short in long or abbreviates(short, long) or inflects(short, long)


def is_form_of(words: Words, others: Words) -> bool:
    """Whether each word is the other's, or a form of it: `typu_domu` and `typy_domu`."""
    if len(words) != len(others):
        return inflects("".join(words), "".join(others))
    return all(a == b or inflects(a, b) for a, b in zip(words, others, strict=True))


@lru_cache(maxsize=65_536)
def openings(word: str) -> frozenset[str]:
    """The first three letters of everything that could abbreviate the word."""
    return frozenset(word[:1] + a + b for a, b in combinations(word[1:_LETTERS_INDEXED], 2))
