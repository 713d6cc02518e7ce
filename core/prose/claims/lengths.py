"""Claims about how long values are."""

import re
from collections.abc import Iterator

from .naming import terms
from .reading import Reading, Said, pattern
from .sorts import Format, Range, Stated
from .values import COUNT, count_of

_LENGTH = pattern(
    r"(?<![\w.-])(?:(?:always|exactly) ){0,2}(?:(?P<most>up to|at most|no (?:more|longer) than"
    r"|max(?:imum)?(?: length)?(?: of| is)?"
    r"|never (?:longer than|more than|exceeds)|limited to) |(?P<least>at least|min(?:imum)?"
    r"(?: length)?(?: of| is)?) )?"
    rf"(?:(?P<low>{COUNT})(?:-| to | or |- or | and |–))?(?P<count>{COUNT})[- ](?:(?:upper"
    r"|lower)-?case |alphanumeric |capital |consecutive )?"
    r"(?P<unit>letter|digit|numeral|(?<=[a-z] )figure(?=s\b)"
    r"|char(?:acter)?)s?(?: long)?(?P<fewer> or (?:fewer|less))?\b"
)
_WIDTH = pattern(
    r"\b(?:(?:(?P<fixed>fixed)|max(?:imum|\.)?)[- ](?:length|width)(?: of| is|:)? "
    r"|n?(?:var)?char\()"
    r"(?P<count>[1-9]\d{0,3})(?:\)|(?=[.,;)]|$))"
)
_ISO = pattern(
    r"\b(?:ISO[- ]?(?:3166(?:-1)? )?)?alpha-(?P<count>[23])\b|\bISO[- ]?(?P<standard>4217|639-1)\b"
)
_PART = pattern(
    r"\b(?:(?:first|last)(?! names?\b)|final|leading|trailing|followed by|follows|plus"
    r"|prefix\w{0,2}|suffix\w{0,2}"
    r"|then|includ\w{1,3}"
    r"|(?:start|begin|end)\w{0,4} (?:with|in)|optional\w{0,2}|separated|list of|combin\w{1,5}"
    r"|letters? \w{1,3} and"
    r"|derived|based on|or|and (?:an?|one|two|three) (?:\w+ )?(?:letter|digit|dash|hyphen)\w*)\b"
)
_PART_BEFORE = pattern(
    r"\b(?:first|last|final|leading|trailing)(?! $| (?:part|segment|half|group|char|digit|letter))"
)
"""In "final mark" and "last name" these pick out no piece of the value."""
_AFTER_A_PREFIX = pattern(r" (?:(?-i:[A-Z]{1,4})|['\"`][^'\"` ]{1,6}['\"`]) (?:and|\+) $")
_LETTERS = pattern(r"^[,:] (?:\w, )*\w,? or \w\b")
"""After "a single letter", these are the choices and not a second form."""
_WITHOUT = pattern(r"\b(?:no|without)(?: \w{1,20},?){1,3} or\b")
_FOREIGN_COUNTS = {
    word: count
    for count, words in enumerate(
        ("ein", "zwei dos deux dois duas due twee", "drei tres trois três tre drie",
         "vier cuatro quatre quatro quattro", "fünf cinco cinq cinque vijf", "sechs seis sei zes",
         "sieben siete sept sete sette", "acht ocho huit oito otto", "neun nueve neuf nove negen",
         "zehn diez dix dez dieci tien"), 1)
    for word in words.split()
}  # fmt: skip
_STELLIG = pattern(
    rf"\b(?P<count>\d{{1,2}}|(?a:{'|'.join(_FOREIGN_COUNTS)}))"
    r"(?:-?stellige?[rsn]?| (?:buchstaben|ziffern|zeichen|d[ií]gitos|letras|caracteres|chiffres"
    r"|lettres|caractères|cifre|lettere|caratteri|cijfers|tekens))\b"
)
_FOREIGN_PART = pattern(
    r"\b(?:bis|oder|m[aá][xs]|m[ií]n|höchst|meist|erste|letzte|mit|hasta|jusqu|até|fino|prim|premi"
    r"|[uú]ltim|derni|segui|suivi|entre|plus|moins|meno|sue?le)|\b(?:y|e|et|en|und|o|ou|of|a|à) "
)
_OWNER = pattern(r"^(?:each|every) (\w{1,30}) has (?:an?|its)\b")


def is_part(said: Said) -> bool:
    """The words tell of a piece of the value, or of one of its forms."""
    after = _WITHOUT.sub("", said.after[:60])[:40].partition(";")[0]
    after = re.sub(r"(?i)\bincluding (?:the|its)\b|\bleading (?:zero|plus)\w*", "", after)
    before, after = _PART_BEFORE.sub("", said.before[-30:]), _LETTERS.sub("", after)
    return bool(_PART.search(before) or _PART.search(after) or _AFTER_A_PREFIX.search(before))


def length_claims(reading: Reading) -> Iterator[Stated]:
    found = list(reading.said(_LENGTH))
    for said in found:
        count, unit = count_of(said("count")), said("unit").lower()
        least = count_of(said("low") or said("count"))
        least = 0 if said("most") or said("fewer") else least
        shape = (
            "letters"
            if unit == "letter"
            else "digits"
            if unit in ("digit", "numeral", "figure")
            else "characters"
        )
        owner = _OWNER.match(said.before)
        own = {*terms(said.column or ""), *reading.columns.table_terms}
        theirs = bool(owner) and own.isdisjoint(terms(owner[1]))
        about = said.about(len(found) > 1 or theirs or is_part(said))
        most = 0 if said("least") else count
        if terms(said.column or "")[-1:] in (("length",), ("len",)) and least != most:
            yield Range(low=least or None, high=most or None, **about)  # it holds the lengths
        else:
            yield Format(shape=shape, least=least, most=most, **about)
    foreign = list(reading.said(_STELLIG))
    for said in foreign:
        word = said("count").casefold()
        count = int(word) if word.isdecimal() else _FOREIGN_COUNTS[word]
        about = said.about(len(foreign) > 1 or reading.mentions(_FOREIGN_PART))
        yield Format(shape="characters", least=count, most=count, **about)
    for said in () if found else reading.said(_WIDTH):
        count, fixed = int(said("count")), said("fixed")
        yield Format(shape="characters", least=count if fixed else 0, most=count, **said.about())
    for said in () if found else reading.said(_ISO):
        count = int(said("count") or (3 if said("standard") == "4217" else 2))
        yield Format(
            shape="letters",
            least=count,
            most=count,
            **said.about(is_part(said) or "numeric" in said.after),
        )
