"""Names as words, whatever their style: `ShipToID`, `ship_to_id` and `Ship To Id` are alike."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection
from functools import cache, lru_cache
from pathlib import Path

_WORD = re.compile(r"[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[0-9]+|[^\W\x00-\x7f]+")
_IRREGULAR = {
    "people": "person",
    "children": "child",
    "men": "man",
    "women": "woman",
    "indices": "index",
    "criteria": "criterion",
    "statuses": "status",
    "aliases": "alias",
    "buses": "bus",
    "campuses": "campus",
    "viruses": "virus",
    "bonuses": "bonus",
    "diagnoses": "diagnosis",
    "analyses": "analysis",
    "shelves": "shelf",
    "quizzes": "quiz",
    "movies": "movie",
    "cookies": "cookie",
    "caches": "cache",
    "series": "series",
    "species": "species",
    "skus": "sku",
    "menus": "menu",
}
_PLURAL = re.compile(r"(?<=ss|ch|sh)es$|(?<=x)es$|(?<=[^sui])s$")
_ENDING = re.compile(r"(?:ed|ing|ly)$")
_LONGEST_PREFIX = 4


@lru_cache(maxsize=65_536)
def words_of(name: str) -> tuple[str, ...]:
    """Lowercase and without accents; digits stand apart."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    return tuple(word.lower() for word in _WORD.findall(plain.replace("ß", "ss")))


@lru_cache(maxsize=65_536)
def singular(word: str) -> str:
    if word in _IRREGULAR or len(word) < 3:
        return _IRREGULAR.get(word, word)
    return word[:-3] + "y" if word.endswith("ies") and len(word) > 4 else _PLURAL.sub("", word)


def shared_prefix(columns: Collection[str]) -> str | None:
    """The short first word that marks a table's columns as its own, like `o` in `o_total`."""
    firsts = Counter(words[0] for words in map(words_of, columns) if len(words) > 1)
    prefix = max(firsts, key=firsts.__getitem__, default="")
    marks_nearly_all = firsts[prefix] >= max(2, 0.8 * len(columns))
    return prefix if marks_nearly_all and len(prefix) <= _LONGEST_PREFIX else None


@lru_cache(maxsize=65_536)
def is_ordinary(word: str) -> bool:
    """Whether a lowercase word says nothing of a person, even with a capital."""
    stem = _ENDING.sub("", word)
    forms = {word, singular(word)}
    if stem != word and len(stem) > 1:  # stored, shipped, identified
        forms |= {stem, f"{stem}e", stem.removesuffix(stem[-1]) if stem[-1] == stem[-2] else stem}
        forms |= {f"{stem[:-1]}y"} if stem.endswith("i") else set()
    return not forms.isdisjoint(_ordinary_words())


@cache
def _ordinary_words() -> frozenset[str]:
    return words_in(Path(__file__).with_name("ordinary.txt"))


def words_in(path: Path) -> frozenset[str]:
    lines = path.read_text(encoding="utf-8").splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())


@lru_cache(maxsize=65_536)
def is_common(word: str) -> bool:
    """Whether a word is everyday English, though it may be a name too, as `brown` is."""
    word = word.lower()
    return is_ordinary(word) or not _everyday_words().isdisjoint((word, singular(word)))


@cache
def _everyday_words() -> frozenset[str]:
    from faker.providers.lorem.en_US import Provider

    lists = (Provider.word_list, *Provider.parts_of_speech.values())
    return frozenset(word.lower() for words in lists for word in words)


def names_a_common_noun(word: str) -> bool:
    """As `teamname` does, which is no `mname`."""
    return word.endswith(("fname", "lname", "mname", "uname")) and is_common(word[:-4])


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())
