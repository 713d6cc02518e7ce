"""What sort of thing a comment says that its column holds."""

import re
from collections.abc import Iterator

from .naming import terms
from .opening import NO_NOUN
from .reading import Reading, pattern
from .sorts import Content, Holds, Range, Stated

# What the comment's head ends in, and words in a column's own name that vouch for it.
_CONTENTS: dict[Content, tuple[str, str]] = {
    "an e-mail address": (r"e-?mail(?: address(?:es)?|-adresse)?", "mail"),
    "a phone number": (
        r"(?:tele)?phone(?: numbers?)?|(?:fax|mobile|cell|contact) numbers?|telefonnummer",
        "phone|tel|fax|mobile|cell|ext",
    ),
    "a web address": (
        r"url|web ?site(?: address)?|web address|home ?page",
        "url|uri|web|link|page|site|path",
    ),
    "an IP address": (r"ip(?:v[46])? address", "ip|addr|host|remote"),
    "a street address": (
        r"(?:street|mailing|postal|billing|shipping|home) address",
        "addr|street|line",
    ),
    "a date": (
        r"date|timestamp|datetime|date and time|birthday|deadline|\w*datum",
        "dat(?:e|um)|dt|time|day|year|month|ts|_at$|_on$|dob|key|sk$",
    ),
    "a short code": (r"extension|(?:postal|zip|post) ?code", "ext|zip|post|code"),
    "a serial number": (
        r"(?:passport|security|insurance|account|serial|licen[cs]e|card|tracking|tax) number"
        r"|bar ?code|ssn|iban|isbn",
        "no$|nr$|num|code|id$",
    ),
    "an amount": (
        r"amount|price|cost|salary|quantity|revenue|fee|weight|percentage|balance|total|count"
        r"|latitude|longitude|height|distance|speed|temperature|income|altitude|elevation"
        r"|anzahl|\w*(?:betrag|preis|gehalt)",
        "amount|amt|price|cost|salary|quantity|qty|revenue|fee|weight|pct|percent|balance|total"
        "|count(?!r?y)|height|size|range|band|income|speed",
    ),
    "a name": (r"name|surname|title", "name|nm$|title|^(?!.*(?:zip|post)).*code$"),
    "a place": (
        r"city|country",
        "city|country|nation|id$|key$|^(?:fk|id)_|^(?!.*(?:zip|post)).*code$",
    ),
    "free text": (
        r"free[- ](?:form )?text(?: \w+){0,2}|notes|remarks|comments|description|synopsis",
        "note|remark|comment|desc|text",
    ),
    "an identifier": (
        r"identifier|identification number|id",
        "id|key|code|no$|num",
    ),
}
_HEADS: dict[Content, re.Pattern[str]] = {
    content: pattern(rf"(?:^| )(?:{head})$") for content, (head, _) in _CONTENTS.items()
}
_WHETHER = pattern(
    r"(?:(?:boolean )?flag (?:indicating |that indicates |showing |for )?)?(?:whether|true if"
    r"|true when)\b"
)
_OPENINGS: dict[Content, re.Pattern[str]] = {
    "a date": pattern(
        r"(?:date|day|when) (?:and time )?(?:\w{1,20} ){1,4}(?:was|were)\b"
        r"|date (?:\w{1,20} ){1,3}is\b|when the (?:\w{1,20} ){1,2}\w{2,20}ed\.?$"
    ),
    "a web address": pattern(
        r"(?:hyper|web )link\b|(?:link|address) (?:to|of) (?:[\w'’]{1,20} ){1,4}?"
        r"(?:wikipedia|web ?(?:site|page)|home ?page|online)\b"
    ),
    "an amount": pattern(
        r"(?:(?:total|average|maximum|minimum|\w+ed) )?(?:number|count) of (?:\w+s|people|staff"
        r"|children)\b"
        r"|how (?:many|much)\b"
    ),
}
_UNITS = (
    r"(?:us )?dollars|usd|euros?|eur|pounds|cents|years|months|weeks|days|hours|minutes"
    r"|(?:milli)?seconds|(?:square |cubic )?(?:(?:kilo|centi|milli)?met(?:re|er)s|feet|miles"
    r"|inches)|km|cm|kg|(?:kilo)?grams|lit(?:re|er)s|\w{0,4}bytes|percent"
)
_BEFORE = r"(?:(?!(?:of|for|in|on|at|to|from|by|with|the|an?|or|and|that|which) )[\w'’-]+ ){0,3}"
_ENDED = (
    r"(?=[.,;]|$| \(| (?:of|for|in|on|at|to|by|per|that|which|who|where|from|the|paid|\w+ed)\b)"
)
_LESS_PLAIN: dict[Content, re.Pattern[str]] = {
    "an amount": pattern(
        rf"{_BEFORE}(?:age|wages?|rent|bonus|commission|budget|profit|earnings|spend(?:ing)?"
        rf"|mileage"
        r"|headcount|population|margin|markup|(?:stock|reorder|inventory) level|coordinates"
        r"|capacity|duration|width|depth|attendance|subtotal|surcharge"
        r"|(?:pay|hourly|interest|tax|commission|exchange|discount|growth) rate|credit limit"
        r"|(?:average|total|mean|annual|monthly) (?:\w+ )?(?:rating|score|value|sales|pay|length))"
        rf"{_ENDED}|{_BEFORE}(?:length|size|area|time|value|volume|pay|rate|charge|period|range"
        rf"|limit|stay|life|term|delay)\b[^,;.]{{0,60}},? \(?in (?:{_UNITS})\b"
        r"|(?:total )?(?:number|count) of (?!(?:the|an?|this|its|each) )(?:\w+ ){1,2}\w+[^su\W]s\b"
        r"|(?:years|hours|days|units|points|tax|discount) (?:\w+ly )?(?:of \w+|held|sold|in stock"
        r"|\w{3,}ed)\b|(?:precio|importe|cantidad|salario|prix|montant|quantité|preço|quantidade"
        r"|prezzo|importo|prijs|bedrag|aantal)\b|n[uú]mero de \w+s\b"
    ),
    "a date": pattern(r"fecha\b|data d[aeio]l?\b"),
    "a time": pattern(
        r"(?:year|month|day|time|moment) (?:(?:[aio][nt]) which|when|that|the|of (?:the \S+ )?"
        r"(?:last|first|birth))\b|(?:birth|release|publication|\w+ing) year\b"
    ),
    "an e-mail address": pattern(r"correo electr|courriel|(?:adresse|indirizzo) e-?mail"),
    "a phone number": pattern(r"(?:n[uú]m[eé]ro d[ei] )?(?:tel[eé]fon[oe]|téléphone)\b"),
    "a name": pattern(r"(?:nombre del|apellidos?|nom (?:du|de la)|prénom|cognome|nome d\w+)\b"),
    "a label": pattern(
        rf"{_BEFORE}(?:gender|sex|language|nationality|religion|ethnicity|colou?r|brand|currency"
        r"|department|carrier|method|category|genre|manufacturer|occupation|status|street|town"
        rf"|region|province|continent|bank|warehouse|supplier|vendor|material|reason"
        rf"|priority(?: level)?"
        r"|instructions|(?:che(?:que|ck)|reference) number|(?:person|rep|employee|user|clerk|agent)"
        rf"(?= who)){_ENDED}"
    ),
}
"""These count only if the phrase has no word of the column's own name."""
_VOUCHING = {
    "a yes or no": "^is|^has|flag|status|count|num|qty",
    "a time": _CONTENTS["a date"][1],
    "a label": "id$|key$|code$|^(?:fk|id)_",
}
_UNSURE = pattern(r"\b(?:or|latitude and|hash\w*|masked|encrypted|encoded|has|have|no|not)\b")
_DERIVED = pattern(r"\b(?:this|it|here)\W*$|\b(?:can|may) be\b")
_STEM = 4


def content_claims(reading: Reading, phrase: str, head: str) -> Iterator[Stated]:
    column = (reading.column or "").lower()
    about = {"column": reading.column, "span": reading.sentences[0]}
    if head.lower().endswith("latitude") and "lat" not in column:
        yield Range(low=-90, high=90, loose=" and " in phrase, **about)
    if content := _plain(phrase, head) or _less_plain(reading, phrase, head):
        vouching = _VOUCHING.get(content) or _CONTENTS[content][1]
        # "A title that was bought" is the thing that a key stands for.
        is_key = column.endswith("id") and reading.text.startswith(("A ", "An "))
        is_key = is_key or " as an id" in reading.text
        yield Holds(content=content, loose=is_key or bool(re.search(vouching, column)), **about)


def _is_no_noun(phrase: str, head: str) -> bool:
    return bool(NO_NOUN.search(head)) or phrase[len(head) :].startswith(" or ")


def _plain(phrase: str, head: str) -> Content | None:
    if _WHETHER.match(phrase):
        return "a yes or no"
    if _is_no_noun(phrase, head):
        return None
    for content, words in _OPENINGS.items():
        if words.match(phrase):
            return content
    for content, words in () if _UNSURE.search(head) else _HEADS.items():
        if words.search(head):
            return content
    return None


def _less_plain(reading: Reading, phrase: str, head: str) -> Content | None:
    if _is_no_noun(phrase, head) or _UNSURE.search(head) or _DERIVED.search(phrase):
        return None
    for content, words in _LESS_PLAIN.items():
        if words.match(phrase):
            said = set(terms(phrase)) - reading.columns.table_terms
            own = " ".join(terms(reading.column or ""))
            return None if any(len(word) > 2 and word[:_STEM] in own for word in said) else content
    return None
