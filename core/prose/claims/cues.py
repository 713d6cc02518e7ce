"""The cheap test before a pattern: a few letters that each of its matches must have.

A comment is read with some hundred patterns, and hardly any match. The cues are worked out from the
pattern itself, so they cannot fall behind it.
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby
from re import _parser  # pyright: ignore[reportAttributeAccessIssue]
from string import digits
from typing import Any

_LETTERS = 5
_LONGEST_WORD = 40
Cues = frozenset[str]


def cues_in(text: str) -> Cues | None:
    """None if any pattern may match: outside ASCII, case and digits are not so simple."""
    words = text.split()
    if max(map(len, words), default=0) > _LONGEST_WORD:
        return None
    if not text.isascii() and any(c.isalnum() and not c.isascii() for c in set(text)):
        return None
    return frozenset().union(*map(_pieces, words))


@lru_cache(maxsize=8192)
def _pieces(word: str) -> Cues:
    word = word.lower()
    return frozenset(word[at : at + n + 1] for at in range(len(word)) for n in range(_LETTERS))


@cache
def cues_of(words: re.Pattern[str]) -> Cues | None:
    """A text that it matches has one of these. None if no such letters were found."""
    return _rarest(_parser.parse(words.pattern))


def _rarest(parts: Any) -> Cues | None:
    return min(_needed(parts), key=lambda cues: sum(6.0 ** -len(c) for c in cues), default=None)


def _needed(parts: Any) -> Iterator[Cues]:
    for kind, run in groupby(parts, lambda part: part[0].name):
        values = [value for _, value in run]
        if kind == "LITERAL":
            words = "".join(map(chr, values)).lower().split()
            yield from (frozenset({word[:_LETTERS]}) for word in words)
        else:
            yield from filter(None, (_inside(kind, value) for value in values))


def _inside(kind: str, value: Any) -> Cues | None:
    if kind == "BRANCH":
        choices = list(map(_rarest, value[1]))
        return frozenset().union(*filter(None, choices)) if all(choices) else None
    if kind in ("SUBPATTERN", "ASSERT") or (kind.endswith("_REPEAT") and value[0]):
        return _rarest(value[-1])
    if kind == "IN" and all(k.name == "LITERAL" and not chr(v).isspace() for k, v in value):
        return frozenset(chr(code).lower() for _, code in value)
    if kind == "IN" and [str(each) for _, each in value] == ["CATEGORY_DIGIT"]:
        return frozenset(digits)
    return None
