"""Whether prose may name a person, a place or a value. In doubt, it may."""

import unicodedata
from collections.abc import Iterable, Iterator
from itertools import pairwise

import regex

from ...prose.words import singular, words_of
from .vocabulary import ENGLISH, GERMAN, SMALL_WORDS, is_only_a_word, is_term, is_word, language_of

_TOKEN = regex.compile(r"[@#]?[\p{L}\p{N}][\p{L}\p{M}\p{N}]*+(?:[._@/\\'’]++[\p{L}\p{N}]++)*+")
_TITLES = frozenset({"mr", "mrs", "ms", "miss", "dr", "prof", "sir", "herr", "frau", "mme", "sra"})
# A name goes on after an initial's or a title's stop, and an address on the next line.
_SENTENCE = regex.compile(
    r"(?:[^.!?]|[.!?](?=\S)|(?<=\b(?i:\p{L}|st|\L<titles>))\.)++", titles=sorted(_TITLES)
)
_POSSESSIVE = regex.compile(r"['’]s$")
_CASELESS = regex.compile(r"\p{Lo}")
_CONTRACTION = regex.compile(r"(?:n['’]t|['’](?:re|ve|ll|d))$")
_ELISION = regex.compile(r"^(?i:[dlns]|qu|[dn]?[ae]ll)['’]")
_LETTERS = regex.compile(r"[\p{L}\p{M}]+")
_ABBREVIATIONS = frozenset({"e.g", "i.e", "n/a", "can't", "won't", "z.b"})
# Even in lowercase, what follows one of these is often somebody.
_INTRODUCES = frozenset(
    {"ask", "contact", "by", "owner", "author", "named", "called", "cc", "ping", "per", "only"}
    | {"except", "see", "call", "email", "tell", "thanks", "patient", "customer", "employee"}
)
_LINKING = frozenset(
    {"the", "an", "each", "this", "and", "or", "to", "if", "for", "when", "is", "means"}
)
_BEFORE_GERMAN_NAMES = frozenset({"von", "durch", "bei", "an", "für", "mit", "laut"})
_GERMAN_ABSTRACTS = ("ung", "ungen", "heit", "keit", "tion", "tionen")
_STANDARDS = frozenset({"iso", "rfc", "utf", "sha", "icd", "wgs"})


class Screen:
    """`names` are in the prompt anyway, so their words give nothing away."""

    def __init__(self, names: Iterable[str]) -> None:
        phrases = [tuple(map(singular, words_of(name))) for name in names]
        self._words = {word for phrase in phrases for word in (*phrase, "".join(phrase))}
        self._pairs = {pair for phrase in phrases for pair in pairwise(phrase)}

    def doubts(self, text: str) -> Iterator[tuple[int, int]]:
        """In each sentence, from the first phrase in doubt to its end.

        The word alone would not do: ordinary words are parts of names and addresses too.
        """
        language = language_of(_LETTERS.findall(text))
        for sentence in _SENTENCE.finditer(text):
            tokens = list(_TOKEN.finditer(text, *sentence.span()))
            words = ["", *(token[0] for token in tokens), ""]
            phrase = 0
            for place, token in enumerate(tokens):
                before, word, after = words[place : place + 3]
                if before.islower() and before in SMALL_WORDS[language]:
                    phrase = place
                if after and text[token.end() : tokens[place + 1].start()].strip():
                    after = ""
                if not self._is_safe(before, word, after, language):
                    yield tokens[phrase].start(), sentence.end()
                    break

    def _is_safe(self, before: str, token: str, after: str, language: str) -> bool:
        """`before` is empty at a sentence's start; `after` is, unless only a space lies between."""
        word, lead = _POSSESSIVE.sub("", token), before.lower()
        if word.lower() in _TITLES or "@" in word or _CASELESS.search(word):
            return False
        if word.isdigit():  # one digit is a code, unless it leads on as a house number does
            is_code = len(word) == 1 and (not after or after.lower() in _LINKING)
            return is_code or lead in _STANDARDS
        is_small = word.lower() in _LINKING or word.lower() in SMALL_WORDS[language]
        opens_german = language == GERMAN and not before  # "Eindeutige Nummer"
        if _is_title_case(word) and _is_title_case(after) and not (is_small or opens_german):
            return (singular(word.lower()), singular(after.lower())) in self._pairs
        if self._is_known(word):
            return not (lead in ("ask", "contact") and _is_title_case(word))
        if word != token:
            return False
        if word.lower().replace("’", "'") in _ABBREVIATIONS:
            return True
        word = (_ELISION if language in ("fr", "it") else _CONTRACTION).sub("", word)
        return all(_is_plain(part, lead, language) for part in word.split("/"))

    def _is_known(self, token: str) -> bool:
        """Every part of it, as of `StateProvince.id`, is an ordinary word or from the names."""
        parts = words_of(token)
        if not any(map(str.isalpha, parts)):
            return False
        if is_term(token.lower()):
            return True
        return "".join(map(singular, parts)) in self._words or all(
            singular(part) in self._words or is_term(part) or (len(part) == 1 and part.isdigit())
            for part in parts
        )


def _is_plain(word: str, lead: str, language: str) -> bool:
    """A capital is explained only by a sentence's start, or by German."""
    lower = unicodedata.normalize("NFC", word.lower())
    if len(lower) == 1 and lower.isalpha():  # a code; an initial goes with its name
        return True
    if not word.islower() and not (_is_title_case(word) and (not lead or language == GERMAN)):
        return False
    if language == GERMAN and lead in _BEFORE_GERMAN_NAMES and not word.islower():
        return lower.endswith(_GERMAN_ABSTRACTS) and is_word(lower, GERMAN)
    test = is_word if word.islower() and lead not in _INTRODUCES else is_only_a_word
    return test(lower, language) or test(lower, ENGLISH)


def _is_title_case(word: str) -> bool:
    return word[:1].isupper() and word[1:].islower()
