"""Whether what a comment gives could be a row's value, and one of a personal sort."""

import re

from . import shapes
from .examples import Lead, Run, Value, is_placeholder
from .named import LEGAL_FORM, is_name
from .passing import SYSTEMS
from .patterns import pattern
from .subjects import Sort, is_person, singulars, sort_named
from .words import is_common, is_ordinary, word_set, words_of

DIGIT = pattern(r"[0-9]")
_NAMES_A_PLACE = pattern(
    r"(?i)\b(?:column|field|table|view|schema|database|attribute|see|also|joins?(?: \w+)?"
    r"|references?|(?:combined|together|along|paired|concatenated|used) with|derived from"
    r"|same as|key to|db id|alias(?:ed)?(?: as)?|labell?ed(?: as)?|known as|type"
    r"|prefix(?:ed)?(?: with)?|(?:start|begin|end)(?:s|ning|ing)? (?:with|in)"
    r"|separated by)s?:? (?:the )?$"
)
_IS_A_PLACE = pattern(
    r"""['"`’”]?(?:,? (?:and |or )?['"`‘“]\w+['"`’”]){0,4} (?i:column|field|table|view|schema"""
    r"|database|attribute|system|constraint|index|prefix|suffix|tag|role|group)(?:e?s)?\b"
)
_MEASURE = pattern(
    r"(?i)%|['\"]?(?: ?(?:to|and|or|-|–) ?\d+)?[ -](?:(?:distinct|unique|different|null"
    r"|non-null|hex\w*|alphanumeric|numeric|decimal) )?(?:char|digit|letter|byte|bit|row|record"
    r"|value|entrie|percent|day|hour|minute|second|week|month|year|time|place|iteration|round|null"
    r"|distinct|unique|word|employee|customer|people|user|patient)"
)
_OPEN_YEAR = pattern(r"(?:19|20)\d\d (?:(?:or|and) (?:later|earlier|after|before)|onwards?)\b")
_IDENTIFIER = pattern(r"[A-Za-z]+(?:[_.][A-Za-z]+)+\d?|[A-Za-z][a-z]+(?:[A-Z][a-z]+|ID)+\d?")
_RULE = pattern(
    r"(?i)\b(?:must|should|cannot|at (?:least|most)|(?:greater|less|more|later|earlier) than"
    r"|above|below|nearest|multiples? of|capped|limit\w*|threshold|defaults?"
    r"|placeholder|sentinel|length|since|as of|until|before|after|divided|multiplied|per|version"
    r"|(?:step|increment|band|bracket|interval|unit)s of)\b[^,;(]{0,30}$"
)
_CHOICES = pattern(r"(?i)\b(?:limited to|(?:must|should) be)(?: either| only| just)?:? $")
"""Before a figure these state a rule. Before words they list what the rows hold."""
_MEANS = pattern(r"""['"`’”]? ?(?:=|(?:means|indicates|denotes|marks|stands|if|when|for un)\b)""")
_NAME_WORDS = word_set("name surname apellido nombre nome sobrenome cognome nom prénom naam")
_OPERATORS = (" * ", " / ", " + ", " × ", " ÷ ")


def _qualifies(text: str, value: Value) -> bool:
    """As the first word of "Segundo apellido" does, which has a capital only for being first."""
    after = text[value.end : value.end + 20].partition(".")[0].split(" ")
    return value.text.isalpha() and not after[0] and not _NAME_WORDS.isdisjoint(after[1:2])


def is_value(text: str, value: Value, run: Run, names: set[tuple[str, ...]]) -> bool:
    """Whether it could be a row's: it is no format, measure, or name of a column or table."""
    if len(value.text) < 2 or singulars(value.text) in names:
        return False
    if not (run.before or value.is_quoted) and value is run.values[0] and is_common(value.text):
        return False
    if not (run.before or value.is_quoted) and _qualifies(text, value):
        return False
    if is_placeholder(text, value.start, value.end) or _IS_A_PLACE.match(text, value.end):
        return False
    if value.text[-1].isdigit() and _MEASURE.match(text, value.end):
        return False
    if re.fullmatch(r"\d+(?:%|-[a-z-]+)", value.text) or _OPEN_YEAR.match(text, value.start):
        return False
    if text[max(0, value.start - 1) : value.end + 1] == f"[{value.text}]":
        return False
    is_operand = text.endswith(_OPERATORS, 0, value.start) or text.startswith(_OPERATORS, value.end)
    if value.text[0].isdigit() and is_operand:
        return len(run.values) > 1 and run.lead is Lead.EXAMPLE
    if run.lead is Lead.EXAMPLE:
        return True
    if _IDENTIFIER.fullmatch(value.text) and all(map(is_ordinary, words_of(value.text)[-1:])):
        return False
    before = run.before[-50:]
    is_typed = before[-1:] == "(" and before[-2:-1].isalpha()  # as in VARCHAR(255)
    is_choice = len(run.values) > 1 and _CHOICES.search(before) and not DIGIT.search(value.text)
    return not (
        is_typed
        or _NAMES_A_PLACE.search(before)
        or (_RULE.search(before) and not (is_choice and (value.is_quoted or is_name(value.text))))
        or _MEANS.match(text, value.end)
    )


OTHER_THINGS = pattern(
    r"(?i)\b(?:system|source|tool|app|application|platform|provider|service|algorithm"
    r"|function|method"
    r"|standard|regulation|law|report|document|language|script|alphabet|countr(?:y|ie)|culture"
    r"|region|cit(?:y|ie)|state|title|suffix|prefix|particle|character|domain|format|type|purpose"
    r"|channel|team|department|currenc(?:y|ie)|status|role|categor(?:y|ie)|compan(?:y|ie)|unit"
    r"|detail|information|communication|scheme|vocabular(?:y|ie)|terminolog(?:y|ie))(?:e?s)?"
    r"[ ,(:]+(?:(?:such as|like|e\.g\.|including|for example|is|are)[ ,:]+)?$"
)
FIGURES = {
    Sort.BIRTH: pattern(rf"{shapes.DATE}|\b(?:1[89]|20)\d\d(?:\d{{4}})?\b"),
    Sort.PAY: pattern(r"[$€£] ?\d|\d[kK]\b|\d{3}|\d\.\d"),
    Sort.PHONE: pattern(r"(?:\d\D{0,2}){6}"),
    Sort.NUMBER: pattern(r"(?:\d\D{0,3}){3}"),
    Sort.POSTCODE: pattern(r"\d{4}|\d\w? ?\d[A-Z]|\d[A-Z] ?\d|\d\d-\d{3}"),
    Sort.POSITION: pattern(r"\d\.\d{2}"),
    Sort.DEVICE: pattern(r"(?:\d+\.){3}\d|(?:[\dA-Fa-f]{0,4}[:-]){2}[\dA-Fa-f]|\d{9}"),
}
_ORIGIN = pattern(r"(?:ish|ese|[ia]an|man|ic|ch|tin)$")
"""Spanish and Cyrillic say how names are written."""
NETWORK = pattern(r"(?:10\.\d+|172\.(?:1[6-9]|2\d|3[01])|192\.168)\.\d+\.\d+/\d\d?")
_SCRAMBLED = pattern(r"(?=\S*\d)(?=\S*[A-Za-z])\S{6,}")
_HANDLE = pattern(r"\S*[a-z]\S*[\d._@\\]\S*|@\w+")


_BOUND = pattern(
    r"(?i)\b(?:between|from|range(?: of)?|(?:start|begin)\w* at|up to"
    r"|(?:derived|computed|calculated) as)"
    r" (?:about |around |roughly )?$"
)
_ROUND = pattern(
    r"[01]|[$€£]?(?:\d\d0|\d[,.]?\d?00|\d{1,3}(?:[,.]?000)+|\d{1,3}[kK])(?:\.00)?(?: ?[A-Z]{3})?"
)


def is_round(run: Run) -> bool:
    """The round ends of a range give no one person's pay."""
    is_bound = _BOUND.search(run.before[-30:])
    return bool(is_bound) and all(_ROUND.fullmatch(each.text) for each in run.values)


def fits(sort: Sort, value: Value, run: Run, is_sure: bool) -> bool:
    """`is_sure` if the column is of that sort, and not only the words of the comment say so."""
    text = value.text
    is_shown = run.lead is Lead.EXAMPLE or value.is_quoted
    if (sort is Sort.PAY and is_round(run)) or (sort is Sort.DEVICE and NETWORK.fullmatch(text)):
        return False
    if sort is Sort.BIRTH and len(text) == 4 and run.values[1:] and _BOUND.search(run.before[-30:]):
        return False  # two years that span everybody
    if figure := FIGURES.get(sort):
        is_year = sort is not Sort.BIRTH and re.fullmatch(r"\D*(?:19|20)\d\d", text)
        is_offered = run.lead or is_shown or (is_sure and not is_year)
        return bool(is_offered and figure.search(text))
    if OTHER_THINGS.search(run.before[-50:]) or (sort is Sort.NAME and _is_a_post(text)):
        return False
    if sort in (Sort.NAME, Sort.ROLE) and (LEGAL_FORM.search(text) or text.lower() in SYSTEMS):
        return False
    words = re.findall(r"[^\W\d_]{2,}", text)
    is_rare = not all(map(is_common, words))
    is_acronym = text.isupper() and len(text) <= 4
    if sort is Sort.ROLE:
        has_name = text[0].isupper() and any(is_name(w) and not is_common(w) for w in words)
        is_handle = is_sure and is_rare and _is_handle(text, words)
        is_whole = is_sure or len(words) > 1 or len(run.values) > 1
        return bool((run.lead or is_shown) and (is_handle or (has_name and is_whole)))
    if sort is Sort.NAME:
        if all(is_ordinary(each.text.lower()) or is_a_field(each.text) for each in run.values[:9]):
            return False
        if text.islower() and not value.is_quoted:
            return bool(run.lead and words) and all(map(is_name, words)) and is_rare
        if is_shown:
            is_odd = len(run.values) > 1 or bool(DIGIT.search(text))
            return is_rare or any(map(is_name, words)) or (is_sure and is_odd)
        if _ORIGIN.search(text) and not any(map(is_name, words)) and not is_like(run):
            return False
        if run.lead and (is_sure or len(run.values) > 1) and is_rare and not is_acronym:
            return len(run.values) > 1 or any(map(is_name, words)) or is_like(run)
        is_listed = bool(words) and all(map(_is_listed, words)) and not is_acronym
        if is_sure and len(run.values) > 1 and not any(map(is_common, words)) and text.istitle():
            return not (_is_where(run) or _ORIGIN.search(text))
        return is_sure and is_listed and (bool(run.lead) or (is_rare and not _is_where(run)))
    if sort is Sort.STREET:
        is_street = len(text.split()) > 1 and (bool(DIGIT.search(text)) or is_sure)
        is_street &= value.is_quoted or not text[0].islower()
        return (
            bool(words)
            and (is_shown or bool(run.lead and is_rare))
            and (is_street or (is_sure and is_rare and not is_acronym and not text[0].islower()))
        )
    if sort is Sort.SECRET and _SCRAMBLED.fullmatch(text):
        return is_sure or is_shown or bool(run.lead)
    if sort is Sort.EMAIL and (text.startswith("@") or re.fullmatch(r"\w+\.(?:com|org|net)", text)):
        return False
    if sort is Sort.HEALTH:
        is_term = is_rare or bool(DIGIT.search(text))
        return is_shown or (is_like(run) and is_term) or bool(run.lead and len(run.values) > 1)
    if sort is Sort.TAGGED and DIGIT.search(text):
        return len(text) > 2 and (is_shown or bool(run.lead))
    if value.is_quoted:
        return is_sure or is_rare or bool(DIGIT.search(text))
    is_one_word = " " not in text or (sort is Sort.TAGGED and text[0].isupper())
    is_odd = is_rare or bool(_HANDLE.fullmatch(text)) or (text.isdigit() and len(text) > 3)
    is_offered = is_shown or is_like(run) or bool(run.lead and len(run.values) > 1)
    return is_one_word and is_odd and is_offered and not (is_acronym and not is_shown)


def is_a_field(text: str) -> bool:
    return not is_name(text) and sort_named(singulars(text)) not in (None, Sort.ROLE)


def _is_a_post(text: str) -> bool:
    return " " in text and is_person(last := text.split()[-1].lower()) and not is_name(last)


def _is_listed(word: str) -> bool:
    """Also in the plural, as in "three Pattersons"."""
    return is_name(word) or (len(word) > 5 and word[-1] == "s" and is_name(word[:-1]))


def _is_handle(text: str, words: list[str]) -> bool:
    """As `ana.ruiz` and `aruiz` are."""
    if _HANDLE.fullmatch(text) and any(map(is_name, words)):
        return True
    return " " not in text and text.islower() and any(len(w) > 4 and is_name(w[1:]) for w in words)


_LIKE = ("such as", "like", "include", "including", " como", " comme", ", come", " wie", "zoals")


def is_like(run: Run) -> bool:
    return run.before.rstrip(" ,:").endswith(_LIKE)


def _is_where(run: Run) -> bool:
    """ "In Jordan" is a place, and "the Morgan feed" a thing."""
    return run.before.lower().endswith(("in ", "the ", "on ", "at ", "via ", "to ", "for "))
