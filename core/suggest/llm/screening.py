"""Whether prose may name a person, a place or a value. In doubt, it may."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

import regex

from ...personal.listed import is_given_name
from ...prose.words import is_ordinary, singular, words_of

_TOKEN = regex.compile(r"[@#]?[\p{L}\p{N}][\p{L}\p{M}\p{N}]*+(?:[._@/\\'’]++[\p{L}\p{N}]++)*+")
_SENTENCE = regex.compile(r"(?:[^.!?;\n]|[.!?;](?=\S))++")
_POSSESSIVE = regex.compile(r"['’]s$")
_CASELESS = regex.compile(r"\p{Lo}")
_PLAIN_WORD = regex.compile(r"\p{Ll}+(?:['’](?:t|re|ve|ll|d)|/\p{Ll}+)?|e\.g|i\.e")
# Even in lowercase, what follows one of these is often somebody.
_INTRODUCES = frozenset(
    {"ask", "contact", "by", "owner", "author", "named", "called", "cc", "ping", "per", "only"}
    | {"except", "see", "call", "email", "tell", "thanks", "patient", "customer", "employee"}
)
_TITLES = frozenset({"mr", "mrs", "ms", "miss", "dr", "prof", "sir", "herr", "frau", "mme", "sra"})
_LINKING = frozenset(
    {"the", "an", "each", "this", "and", "or", "to", "if", "for", "when", "is", "means"}
)
_STANDARDS = frozenset({"iso", "rfc", "utf", "sha", "icd", "wgs"})
_LONGEST_ACRONYM = 4


class Screen:
    """`names` are in the prompt anyway, so their words give nothing away."""

    def __init__(self, names: Iterable[str]) -> None:
        phrases = [tuple(map(singular, words_of(name))) for name in names]
        self._words = {word for phrase in phrases for word in (*phrase, "".join(phrase))}
        self._pairs = {pair for phrase in phrases for pair in pairwise(phrase)}

    def doubts(self, text: str) -> Iterator[tuple[int, int]]:
        """In each sentence, from the first word in doubt to its end."""
        for sentence in _SENTENCE.finditer(text):
            tokens = list(_TOKEN.finditer(text, *sentence.span()))
            words = ["", *(token[0] for token in tokens), ""]
            for place, token in enumerate(tokens):
                before, word, after = words[place : place + 3]
                if after and text[token.end() : tokens[place + 1].start()].strip():
                    after = ""
                if not self._is_safe(before, word, after):
                    yield token.start(), sentence.end()
                    break

    def _is_safe(self, before: str, token: str, after: str) -> bool:
        """`after` is the next word, if only a space lies between."""
        word, lead = _POSSESSIVE.sub("", token), before.lower()
        if word.lower() in _TITLES or "@" in word or _CASELESS.search(word):
            return False
        if word.isdigit():  # one digit is a code, unless it leads on as a house number does
            is_code = len(word) == 1 and (not after or after.lower() in _LINKING)
            return is_code or lead in _STANDARDS
        if _is_title_case(word) and _is_title_case(after) and word.lower() not in _LINKING:
            return (singular(word.lower()), singular(after.lower())) in self._pairs
        if self._is_known(word):
            return not (lead in ("ask", "contact") and _is_title_case(word))
        if lead in _INTRODUCES or word != token or is_given_name(word):
            return False
        if word.isupper() and word.isalpha():
            in_a_name = after[:1].isupper() and not self._is_known(after)
            return len(word) <= _LONGEST_ACRONYM and not in_a_name
        return _PLAIN_WORD.fullmatch(word) is not None

    def _is_known(self, token: str) -> bool:
        """Every part of it, as of `StateProvince.id`, is an ordinary word or from the names."""
        parts = words_of(token)
        if not any(map(str.isalpha, parts)):
            return False
        return "".join(map(singular, parts)) in self._words or all(
            singular(part) in self._words
            or is_ordinary(part)
            or (len(part) == 1 and part.isdigit())
            for part in parts
        )


def _is_title_case(word: str) -> bool:
    return word[:1].isupper() and word[1:].islower()
