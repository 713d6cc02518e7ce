"""Whether a word can be shown to be an ordinary one: in a dictionary, and on no list of names."""

from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from pathlib import Path

from ...prose.people import family_names, given_names
from ...prose.words import is_common, is_ordinary, singular, word_set, words_of

ENGLISH, GERMAN = "en", "de"
# They tell a text's language, and several are names as well, such as `van` and `del`.
SMALL_WORDS = {
    ENGLISH: word_set(
        "the a an of for to in on at by from with and or if is are was as that this each when no"
    ),
    GERMAN: word_set(
        "der die das des dem den ein eine einer eines einem einen und oder für von vom zu zum zur "
        "im in am an auf aus bei mit nach ist sind wird wurde nicht ob als je pro"
    ),
    "es": word_set("el la los las de del un una y o en por para con sin que se es al a si su cada"),
    "fr": word_set(
        "le la les de des du un une et ou en à au aux par pour avec sans dans sur que qui est a si "
        "l d qu n s été"
    ),
    "it": word_set(
        "il lo la i gli le di del della dello dei delle un una e è o in a al alla da dal per con "
        "che cui se nel nella l d dell all nell dall"
    ),
    "nl": word_set(
        "de het een van en of in op aan bij met voor door naar is zijn dat die te per "
        "waarop waarin waarmee waarvan waarvoor"
    ),
    "pt": word_set(
        "o a os as de do da dos das um uma e é ou em no na por pelo pela para com sem que se ao foi"
    ),
}
# Somebody's name somewhere, but in lowercase nearly always a word.
_CHIEFLY_WORDS = word_set(
    "auto ban best block bridge cap car clear constant contractor cross deep dot drop early fair "
    "fall fit fleet floor font forum front gauge good handler hand held house lot major male math "
    "media meta minor my odd org owe pace page peer ping power press put reader repo roll room "
    "said smart stack story tab tank till tiny tone trace unnamed urban way cools falls fits "
    "drops lots pages rooms blocks cars kunde kunden preis menge tag monat jahr datum nota"
)
_ENGLISH_ENDINGS = tuple(word_set("tion sion ment ness ity ance ence ive ous ical able ier"))
_LONGEST_SHORT_WORD = 6
_ENGLISH_PREFIXES = ("un", "re", "de", "pre", "non", "sub", "auto", "multi")
_GERMAN_PLURALS = ("e", "en", "n", "er")
_SHORTEST_WORD = 3
_SHORTEST_PART = 4
_LONGEST_WORD = 64


def language_of(words: Iterable[str]) -> str:
    """The language with most small words in the text. English wins ties, then the dictionaries."""
    words = {word for word in words if word.islower() or len(word) > 1}
    lowered = {word.lower() for word in words}
    counts = {language: len(lowered & small) for language, small in SMALL_WORDS.items()}
    best = [language for language, count in counts.items() if count == max(counts.values())]
    if best[0] == ENGLISH or len(best) == 1:
        return best[0]
    return max(best, key=lambda language: sum(is_word(word, language) for word in lowered))


def is_term(word: str) -> bool:
    """Whether a lowercase word is on one of lakevet's own lists, and so safe in any case."""
    return is_ordinary(word) or not _terms().isdisjoint((word, singular(word)))


@lru_cache(maxsize=65_536)
def is_word(word: str, language: str) -> bool:
    """`word` is in lowercase. Dictionaries hold many names, so the lists of names overrule them."""
    if word in SMALL_WORDS[language] or word in _CHIEFLY_WORDS or is_term(word):
        return True
    if not _SHORTEST_WORD <= len(word) <= _LONGEST_WORD or _is_listed_name(word):
        return False
    if _is_entry(word, language):
        return True
    if language == GERMAN:
        return _is_german_noun(word) or _is_german_compound(word)
    stems = (word.removeprefix(prefix) for prefix in _ENGLISH_PREFIXES)
    return any(
        len(stem) > _SHORTEST_PART and (is_ordinary(stem) or _is_participle(stem)) for stem in stems
    )


def is_only_a_word(word: str, language: str) -> bool:
    """A stricter test, for where a name is likely: `thistle` is a word, but could be somebody."""
    if not is_word(word, language):
        return False
    if word in SMALL_WORDS[language] or language != ENGLISH:
        return True
    is_derived = len(word) > _LONGEST_SHORT_WORD and singular(word).endswith(_ENGLISH_ENDINGS)
    return is_derived or _is_participle(word) or (is_common(word) and word not in _names())


def _is_participle(word: str) -> bool:
    return word.endswith("ed") and _dictionary(ENGLISH).get(word, word) != word


def _is_entry(word: str, language: str) -> bool:
    """The dictionary gives `john` as a form of `John`."""
    return _dictionary(language).get(word, "").islower()


def _is_german_noun(word: str) -> bool:
    """Nouns and names both have capitals, but only nouns are declined with more than an s."""
    entries, noun = _dictionary(GERMAN), word.title()
    lemma = entries.get(noun)
    if lemma is None or _is_listed_name(lemma.lower()):
        return False
    declined = any(entries.get(lemma + ending) == lemma for ending in _GERMAN_PLURALS)
    return declined or noun not in (lemma, f"{lemma}s")


def _is_german_compound(word: str) -> bool:
    def is_part(part: str) -> bool:
        return not _is_listed_name(part) and (_is_entry(part, GERMAN) or _is_german_noun(part))

    cuts = range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1)
    return any(
        is_part(word[cut:]) and (is_part(word[:cut]) or is_part(word[:cut].removesuffix("s")))
        for cut in cuts
    )


def _is_listed_name(word: str) -> bool:
    return word in _names() and word not in _CHIEFLY_WORDS


@cache
def _names() -> frozenset[str]:
    """Also as they are typed without accents."""
    names = given_names() | family_names()
    return names | {"".join(words_of(name)) for name in names if not name.isascii()}


@cache
def _terms() -> frozenset[str]:
    lines = Path(__file__).with_name("terms.txt").read_text(encoding="utf-8").splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())


@cache
def _dictionary(language: str) -> Mapping[str, str]:
    """Each form's lemma. The streamed kind takes a tenth of the memory of the default."""
    from simplemma.strategies.dictionaries import LOW_MEMORY_DICTIONARY_FACTORY

    return LOW_MEMORY_DICTIONARY_FACTORY.get_dictionary(language)
