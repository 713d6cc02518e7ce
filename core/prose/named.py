"""People named in a comment. Many names are also words, places and brands, so one alone is not."""

import re

from .examples import sentence_before
from .patterns import pattern
from .people import family_names, given_names
from .shapes import Leak
from .subjects import Sort, is_person, names_an_office, singulars
from .words import is_common, is_ordinary, word_set

_NAME = r"[A-ZÀ-ÞĀ-Ž](?:[a-zß-ÿĀ-ž]{1,20}|['’][A-Z][a-z]{1,20})(?:-?[A-Z][a-z]{1,20})?(?!\w)"
_BETWEEN = r" (?:[A-Z]\.? )?(?:(?:van|von|de[lnr]?|d[aiou]s?|la|bin|al) ){0,2}"
_CAPITALISED = pattern(rf"(?<![\w-]){_NAME}(?:{_BETWEEN}{_NAME}){{1,7}}")
_TITLED = pattern(rf"\b(?:Mr|Mrs|Ms|Miss|Dr|Prof|Herr|Frau|Mme|Sra?)\.? ({_NAME})(?: {_NAME})?")
POSTS = word_set("""
    Professor Doctor Captain Officer Nurse Judge Coach Student Patient Employee Driver Inmate Pupil
    Member Guest Tenant Dear
""")
_BY_POST = pattern(rf"\b(?:{'|'.join(sorted(POSTS))}) ({_NAME})(?= [a-z]|['’]s |[.,;\"”])")
_BY_NUMBER = pattern(
    r"\b(?P<who>[A-Za-z]{3,20}+) (?:id |no\. |number |#)?\d{1,12}(?:, | \()"
    rf"(?P<name>(?P<first>{_NAME})(?: [A-Z]\b| {_NAME})?)(?=[.,;)]|$)"
)
_CAPITALS = pattern(r"\b([A-ZÀ-Þ]{3,20}) (?:D[AEIO]S? |V[AO]N |[A-Z]\.? )?([A-ZÀ-Þ]{3,20})\b")
_INVERTED = pattern(
    r"(?:\b(?:for|by|is|as|like|to|ask|contact|e\.g\.,?|example,?) |: |[('\"‘“])"
    rf"(({_NAME}), ({_NAME}))(?!,? (?:and |or |& )?[A-Z]|, etc| and the like)"
)
_REGIONS = word_set("""
    georgia virginia victoria carolina washington montana dakota alberta florida indiana india
    jordan israel chad france asia america kenya china
""")
"""Given names that follow a town and a comma."""
_PART = pattern(_NAME)
_THINGS = word_set("""
    city town country state province region county district place location airport station port
    territory island river lake mountain capital brand company manufacturer maker make model vendor
    supplier carrier airline bank publisher store shop product item title album track song film
    movie book team club school university college hospital venue stadium hotel restaurant genre
    category color colour font holiday event award organization organisation label origin dest band
    office branch site building market area ship vessel constructor department nationality language
    destination circuit park business firm employer retailer method algorithm index campaign
    franchise character
""")
PLACE_WORDS = word_set("""
    san santa santo sao são saint st los las el la le new north south east west fort port mount lake
    rio costa sierra sri hong puerto monte buenos tel abu kuala palo baton des delta unity apache
    royal united grand great golden silver
""")
NO_SURNAME = word_set("""
    university college school institute hospital airport international intl inc ltd llc corp co
    company group bank street avenue road park center centre city county island islands bay beach
    river valley springs falls heights stadium museum foundation award prize day act law index bikes
    nobody everybody somebody anybody everyone someone anyone none
    motors airlines books store trophy cup test method model score scale
""")
_BY_SOMEBODY = pattern(r"(?i)\b(?:by|ask|contact|owner|named|cc|to|from|with)[: ]+['\"‘“]?$")
_TURNED_TO = pattern(
    r"(?i)\b(?:by|ask|contact|(?:owner|steward|maintainer|contact)(?: is)?|cc|ping|per"
    r"|(?:thanks|according) to|(?:agreed|approved|checked|confirmed|discussed) with"
    r"|(?:questions?|queries|issues|problems|corrections|requests|talk|speak|write|reach out"
    r"|escalate|check|confirm)\b[^,;]{0,60} (?:to|with)):? $"
)
_ACTS = pattern(
    r"(?: (?:in|from) \w{2,20})? (?:maintains|keeps|manages|curates|updates|approves|reviews|knows"
    r"|sa(?:ys|id)|asked|confirmed|looks after|can help|is (?:responsible|the (?:contact"
    r"|steward)))\b"
)
_OFFERED = pattern(r"(?i)[(:'\"‘“]|\b(?:e\.g|such as|like|includ|ample|from|in|at)\w*\b")
LEGAL_FORM = pattern(r",? (?:Ltd|Inc|LLC|LLP|PLC|Corp|GmbH|& Co)\b")
_APPOSED = pattern(r"\b(?:[Oo]ur|[Tt]he|[Oo]ne) (?:[a-z-]+ ){0,2}([a-z]+)(?:, | \()$")


def is_name(word: str) -> bool:
    word = word.lower()
    return (word in given_names() or word in family_names()) and not is_ordinary(word)


def people_in(text: str, table: str, column: str | None) -> list[Leak]:
    spans = [
        found.span()
        for found in _TITLED.finditer(text)
        if not is_ordinary(found[1].lower()) and found[1] != "Pepper"
    ]
    for found in _CAPITALISED.finditer(text):
        parts = list(_PART.finditer(text, *found.span()))
        if parts[-1][0].lower() in NO_SURNAME or LEGAL_FORM.match(text, found.end()):
            continue
        if len(parts) == 2 and _is_introduced(text, parts):
            spans.append(found.span())
            continue
        while parts and _is_no_given_name(parts[0][0].lower()):
            parts = [] if parts[0][0].lower() in PLACE_WORDS else parts[1:]
        if 2 <= len(parts) <= 4 and _is_somebody(text, parts, table, column):
            spans.append((parts[0].start(), parts[-1].end()))
    spans += [found.span() for found in _CAPITALS.finditer(text) if _is_in_capitals(found, column)]
    return [Leak(*span, Sort.NAME.value) for span in spans]


def people_by_post(text: str) -> list[Leak]:
    """As in "Student Roth failed". Such words open headings too, so the name must be listed."""
    found = (each for each in _BY_POST.finditer(text) if not is_common(each[1]))
    return [Leak(*each.span(), Sort.NAME.value) for each in found if is_name(each[1])]


def people_by_number(text: str) -> list[Leak]:
    """As in "client 8, Roth A."."""
    found = (each for each in _BY_NUMBER.finditer(text) if is_person(each["who"].lower()))
    named = (each for each in found if is_name(each["first"]) and not is_common(each["first"]))
    return [Leak(*each.span("name"), Sort.NAME.value) for each in named]


def surnames_first(text: str, column: str | None) -> list[Leak]:
    found = (each for each in _INVERTED.finditer(text) if _is_inverted(each, column))
    return [Leak(*each.span(1), Sort.NAME.value) for each in found]


def _is_in_capitals(found: re.Match[str], column: str | None) -> bool:
    """Codes and keywords are written so too, so both words must be listed."""
    text, given, family = found.string, found[1].lower(), found[2].lower()
    if is_ordinary(given) or is_ordinary(family) or given in PLACE_WORDS or family in NO_SURNAME:
        return False
    if given not in given_names() or family not in family_names():
        return False
    is_firm = LEGAL_FORM.match(text[found.end() : found.end() + 8].title())
    return not (is_firm or is_common(given)) and _whose(text, found.start(), column) not in _THINGS


def _is_inverted(found: re.Match[str], column: str | None) -> bool:
    """As "Roth, Ana" is. With no word of a person before it, the surname must be listed too."""
    family, given = found[2].lower(), found[3].lower()
    if is_ordinary(family) or is_ordinary(given) or given in _REGIONS:
        return False
    whose = _whose(found.string, found.start(1), column)
    if whose in _THINGS or is_common(given) or given not in given_names():
        return False
    return bool(whose) or (family in family_names() and family not in given_names())


def _whose(text: str, place: int, column: str | None) -> str:
    before = sentence_before(text, place)
    if _TURNED_TO.search(before):
        return "person"
    return _nearest_noun(singulars(column or "") + singulars(before))


def _is_introduced(text: str, parts: list[re.Match[str]]) -> bool:
    """After "our oldest member," a listed surname is enough: no list has every given name."""
    start = parts[0].start()
    noun = _APPOSED.search(text, max(0, start - 50), start)
    if not (noun and is_person(noun[1]) and text.startswith((",", ")"), parts[1].end())):
        return False
    given, family = (part[0].lower() for part in parts)
    if given in PLACE_WORDS or is_common(given) or is_common(family):
        return False
    return family in family_names()


def _is_no_given_name(word: str) -> bool:
    # The lists are loaded only for a word that is not ordinary.
    return is_ordinary(word) or word in PLACE_WORDS or word.split("-")[0] not in given_names()


def _nearest_noun(words: tuple[str, ...]) -> str:
    """It says what is being listed."""
    for end in range(len(words), 0, -1):
        if names_an_office(words[:end]) or is_person(words[end - 1]):
            return "person"
        if words[end - 1] in _THINGS:
            return words[end - 1]
    return ""


def names_things(words: str) -> bool:
    named = tuple(word.removesuffix("name") for word in singulars(words))
    return _nearest_noun(named) in _THINGS


def offers_things(before: str) -> bool:
    """Whether a name after these words is a thing's. In "the books are with …" it is not."""
    return names_things(before if _OFFERED.search(before) else " ".join(before.split()[-2:]))


def speaks_of_people(words: str) -> bool:
    return _nearest_noun(singulars(words[-120:])) == "person"


def _is_somebody(text: str, parts: list[re.Match[str]], table: str, column: str | None) -> bool:
    given, family = parts[0][0].lower(), parts[-1][0].lower()
    own = singulars(f"{table.rpartition('.')[2]} {column or ''}")
    if any(is_ordinary(part[0].lower()) for part in parts) or given in own or family in own:
        return False
    before = sentence_before(text, parts[0].start())
    noun = _nearest_noun(own + singulars(before))
    is_listed = family.split("-")[-1] in family_names()
    if is_listed and _ACTS.match(text, parts[-1].end()):
        return True
    if noun in _THINGS and not _TURNED_TO.search(before):
        # A table of firms or places does not make every name in its comments one of those.
        is_offered = column or offers_things(before) or _OFFERED.search(before)
        if is_offered or not is_listed or is_common(given) or is_common(family):
            return False
    if is_common(given):
        return is_listed and not is_common(family) and bool(noun or _BY_SOMEBODY.search(before))
    if is_listed:
        return not is_common(family) or bool(noun or _BY_SOMEBODY.search(before))
    is_named = own[-1:] == ("name",)
    return not is_common(family) and bool(noun or is_named or before.endswith(" by "))
