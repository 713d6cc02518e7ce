"""Names and phrases as spellings that can be compared, whatever their style.

A spelling has no spaces, so that `first name` is `FirstName` and `firstname` too.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property, lru_cache

from ..prose.words import is_common, names_a_common_noun, singular, word_set, words_of

Words = tuple[str, ...]

SHORTEST_WORD = 3
"""What stands before a phrase must be long enough for a word: a `factor` is no `actor`."""
SHORTEST_RUN_IN = 5
"""A phrase this long also counts at the end of a word, as in `homephone`."""
_UNMISTAKABLE = 8
"""Before a phrase this long a single letter will do, as in `cfirstname`."""
_FIRST_IDEOGRAPH = "\u3400"
_SHORTEST_SKELETON = 4
_MAX_WORDS, _MAX_LETTERS = 12, 40
_PARTICLES = word_set("de del della di do da du des der van la of the")
_UNSPOKEN = re.compile(r"(?<=.)[aeiou]|(.)(?=\1)")
_PLACEHOLDER = re.compile(r"([a-z]{1,2}|col|column|field|fld|var|attr|attribute|unnamed)?[0-9]+|.")
_NUMBER = re.compile("(?:number|nummer|num|nbr|nr|(?<![aeiou])no|(?<=[tsn]e)no)$")
_NAME_OF_A_THING = re.compile(".{4,}[flmu]name")
"""`artikelname` is no `lname`."""
_INITIALS = re.compile("[^aeiouy]{2}s")
"""`gps` is no plural of `gp`."""
_STROKED = str.maketrans("łŁøØıđĐ", "lLoOidD")
_WRITTEN_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ø": "oe", "ü": "ue", "å": "aa"})


class Phrases:
    def __init__(self, spellings: Iterable[str]) -> None:
        self.joined = frozenset(spellings) - {""}

    def __contains__(self, word: str) -> bool:
        return word in self.joined

    def meet(self, spellings: frozenset[str] | set[str]) -> bool:
        return not self.joined.isdisjoint(spellings)

    def end(self, words: Words) -> bool:
        return self.meet(endings(words))

    def occur_in(self, words: Words) -> bool:
        return self.meet(runs(words))

    def squeezed_into(self, word: str) -> list[str]:
        """The phrases that the word is, less some vowels, as `firstnme` and `pswrd` are."""
        skeleton = _skeleton(word)
        if len(skeleton) == _SHORTEST_SKELETON and word != skeleton:
            return []
        found = [
            phrase
            for phrase in self._by_skeleton.get(skeleton, ())
            # An ending can make the language: `diagnostic` is not `diagnostico`.
            if abbreviates(word, phrase) and phrase not in (f"{word}o", f"{word}a", f"{word}io")
        ]
        return [] if not found or is_common(word) or is_common(_NUMBER.sub("", word)) else found

    @cached_property
    def _by_skeleton(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for phrase in self.joined:
            if len(skeleton := _skeleton(phrase)) >= _SHORTEST_SKELETON:
                found[skeleton].append(phrase)
        return dict(found)


def spellings_of(phrase: str) -> set[str]:
    """What `Phrases` are made of: with and without particles, and `ü` as `u` and as `ue`."""
    if phrase.isascii() and phrase.isalpha() and phrase.islower():
        return set(_spelled((phrase,)))
    found = set()
    for each in {phrase, phrase.translate(_WRITTEN_OUT)}:
        words = _words(each)
        found |= {"".join(_spelled(words)), "".join(_inner(_spelled(words)))}
        found.update(_spelled(("".join(words),)))
    return found


def _words(name: str) -> Words:
    return tuple(word[-_MAX_LETTERS:] for word in words_of(name.translate(_STROKED))[-_MAX_WORDS:])


def _spelled(words: Words) -> Words:
    return tuple(word if _INITIALS.fullmatch(word) else singular(word) for word in words)


def _inner(words: Words) -> Words:
    # Before a single letter it is no particle: `DoB` is read as `do b`.
    inner = [n for n in range(1, len(words) - 1) if len(words[n + 1]) > 1]
    return tuple(word for n, word in enumerate(words) if n not in inner or word not in _PARTICLES)


@lru_cache(maxsize=8192)
def singulars(name: str) -> Words:
    """Without the particles inside it: `date_de_naissance` is `date_naissance`."""
    return _inner(_spelled(_words(name)))


def before_particle(name: str) -> Words:
    """`head` in `head_of_unit`."""
    words = _spelled(_words(name))
    return next((words[:n] for n in range(1, len(words) - 1) if words[n] in _PARTICLES), words)


def tails(words: Words) -> list[str]:
    return ["".join(words[start:]) for start in range(len(words))]


@lru_cache(maxsize=8192)
def runs(words: Words) -> frozenset[str]:
    return frozenset(tail for end in range(len(words)) for tail in tails(words[: end + 1]))


@lru_cache(maxsize=8192)
def endings(words: Words) -> frozenset[str]:
    """The phrases that the words can be said to end in."""
    last = words[-1] if words else ""
    # `hotelno` is no `telno`, and `warehouseno` no `houseno`.
    stem = _NUMBER.sub("", last)
    found = []
    if stem == last or not is_common(stem):
        found += [last[cut:] for cut in range(1, len(stem) - _UNMISTAKABLE + 1)]
        if not _NAME_OF_A_THING.fullmatch(last) and not names_a_common_noun(last):
            found += [last[cut:] for cut in range(SHORTEST_WORD, len(stem) - SHORTEST_RUN_IN + 1)]
    if last[-1:] >= _FIRST_IDEOGRAPH:  # two characters are a word, and no space sets it apart
        found += [last[cut:] for cut in range(1, len(last) - 1)]
    return frozenset((*found, *tails(words)))


def shortened(words: Words, *droppable: Phrases) -> list[Words]:
    """The words, then the same without each trailing number or droppable word."""
    found = [words]
    while len(words) > 1 and (words[-1].isdigit() or any(words[-1] in d for d in droppable)):
        words = words[:-1]
        found.append(words)
    return found


def run_in(words: Words, droppable: Phrases) -> list[Words]:
    """The same without a droppable word that the last one runs into, as in `phoneno`."""
    last = words[-1] if words else ""
    shortest = 2 if last[-1:] >= _FIRST_IDEOGRAPH else SHORTEST_WORD
    cuts = (cut for cut in range(shortest, len(last)) if last[cut:] in droppable)
    return [(*words[:-1], singular(last[:cut])) for cut in cuts if not is_common(last)]


def abbreviates(short: str, word: str) -> bool:
    letters = iter(word)
    return short[:1] == word[:1] and all(letter in letters for letter in short)


def _skeleton(word: str) -> str:
    return _UNSPOKEN.sub("", word)


def is_placeholder(column: str) -> bool:
    """Whether a name says nothing at all, as `c7` and `field_2` do."""
    return bool(_PLACEHOLDER.fullmatch("".join(words_of(column))))


def is_cut_from(column: str, phrases: Iterable[str]) -> bool:
    """Whether it is the start of each of a phrase's two words, as `fnac` is."""
    name = "".join(words_of(column))
    return len(name) >= _SHORTEST_SKELETON and any(
        words[0].startswith(name[:cut]) and words[1].startswith(name[cut:])
        for words in map(singulars, phrases)
        if len(words) == 2 and not words[0].startswith(name)
        for cut in range(1, len(name))
    )
