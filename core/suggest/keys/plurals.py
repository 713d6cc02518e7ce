"""The singulars that a table's name could have in the languages of western Europe."""

import re
from functools import lru_cache

_ENDINGS = {
    "German and Dutch": "en> n> e> er> nen> s> eren> ien>ium en>um en>a heden>heid ven>f zen>s",
    "Dutch, with another vowel": "leden>lid steden>stad schepen>schip",
    "Spanish": "es> ces>z",
    "Portuguese": "oes>ao aes>ao ais>al eis>el eis>il ois>ol ns>m",
    "French": "x> aux>al aux>ail",
    "Italian": "i>o i>e i>a i>io e>a chi>co ghi>go che>ca ghe>ga ce>cia",
}
_RULES = [tuple(rule.split(">")) for rules in _ENDINGS.values() for rule in rules.split()]
_SHORTEST = 3


@lru_cache(maxsize=65_536)
def singulars(word: str) -> frozenset[str]:
    """The word, and many that are none: the language is not known, and only a match counts."""
    forms = {word.removesuffix(end) + new for end, new in _RULES if word.endswith(end)}
    return frozenset(plain(form) for form in {word, *forms} if len(form) >= _SHORTEST)


@lru_cache(maxsize=65_536)
def plain(word: str) -> str:
    """Without what a plural changes inside: the umlaut of `auftraege`, the vowel of `school`."""
    return re.sub(r"(.)\1", r"\1", re.sub(r"(?<=[aou])e(?=.)", "", word))
