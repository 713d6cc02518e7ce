"""What a comment says that its column holds, and whether that is really a sibling."""

import re
from collections.abc import Iterator

from .naming import QUOTES, terms
from .reading import Reading, pattern
from .sorts import Content, Describes, Holds, Stated

_OPENING = 400
_VERB = (
    r"(?:stor|contain|hold|record|represent|indicat|specifi|captur|show|giv|list|provid|denot|track"
    r"|identifi|describ|reflect)(?:e?s)"
)
_PREAMBLE = pattern(
    rf"(?:.{{0,160}}?\b(?:column|field)\b.{{0,120}}?\b(?:{_VERB}|is(?! an? \w+(?: type)? (?:column"
    rf"|field)))|(?:this |it )?{_VERB}) "
)
_CALLED = pattern(r"(?:^|, )the (?P<name>['\"`][^'\"`]{1,60}['\"`]|\w{1,60}) (?:column|field)\b")
_HEAD_ENDS = pattern(
    r"[,.;:(]| [-–—] | (?:of|for|in|on|at|to|from|by|with|when|where|that|which|who|as|if|per|is"
    r"|was|the|an?|this"
    r"|after|before|than|between|or|during|\w{3,20}ed(?= (?:during|by|in|on|at|to|for|from|per)\b"
    r"|\.|$)|used|associated|assigned|given|paid|charged|provided"
    r"|\w{3,20}ing (?=the|an?\b|each|wh))\b"
)
_NO_NOUN = pattern(
    r"['\"`]\w{2}|_|[×*+=]|\b(?:always|never|not|null|either|equals?|times|minus|plus|are|has|can"
    r"|may|must|includes?)\b"
)
_WORKED_OUT = pattern(r"[×*+]|\b(?:times|minus|plus|multiplied|divided)\b")
_ARTICLE = pattern(r"(?:(?:the|an?) )?")
# What the comment's head ends in, and words in a column's own name that vouch for it.
_CONTENTS: dict[Content, tuple[str, str]] = {
    "an e-mail address": (r"e-?mail(?: address(?:es)?)?", "mail"),
    "a phone number": (
        r"(?:tele)?phone(?: numbers?)?|(?:fax|mobile|cell) numbers?",
        "phone|tel|fax|mobile|cell",
    ),
    "a web address": (
        r"url|web ?site(?: address)?|web address|home ?page",
        "url|uri|web|link|page|site|path",
    ),
    "a street address": (
        r"(?:street|mailing|postal|billing|shipping|home) address",
        "addr|street|line",
    ),
    "a date": (
        r"date|timestamp|datetime|date and time|birthday",
        "date|dt|time|day|year|month|ts|_at$|_on$|dob|key|sk$",
    ),
    "a short code": (r"extension|(?:postal|zip|post) ?code", "ext|zip|post|code"),
    "an amount": (
        r"amount|price|cost|salary|quantity|revenue|fee|weight|percentage|balance|total|count"
        r"|latitude|longitude|height|distance",
        "amount|amt|price|cost|salary|quantity|qty|revenue|fee|weight|pct|percent|balance|total"
        "|count|height|size|range|band",
    ),
    "a name": (r"name|surname|title", "name|nm$|title|code$"),
    "a place": (r"city|country", "city|country|nation|id$|key$|code$"),
    "free text": (
        r"free[- ](?:form )?text(?: \w+)?|notes|remarks|comments|description",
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
_DATE_THAT = pattern(r"date (?:and time )?(?:\w{1,20} ){1,3}(?:was|is|were)\b")
_KEY = pattern(r"(?:primary key|unique (?:identifier|id))\b")
_NUMBER_OF = pattern(r"(?:total )?(?:number|count) of \w+s\b")
_NEAR = (
    "first given forename",
    "last family surname",
    "name title label called",
    "price cost amount charge fee value rate",
    "description note comment remark text detail summary",
    "state province region territory",
    "phone mobile cell contact",
    "start begin from effective hire open",
    "end finish to until expiry expiration close termination",
    "create add insert register signup join placed",
    "update modified change edit",
    "country nation",
    "city town",
    "id key number code reference",
    "quantity count number unit",
    "type category kind class",
    "gender sex",
    "manager supervisor report boss",
    "address street",
    "due required expected deadline",
    "salary pay wage",
    "ship send sent dispatch freight carrier",
    "date time timestamp day at on",
    "total sum",
    "url website homepage link",
)
_GROUPS = [frozenset(terms(group)) for group in _NEAR]
_SAME = {
    "surname": ("last", "name"),
    "family": ("last",),
    "given": ("first",),
    "timestamp": ("date", "time"),
}
_SMALL = frozenset({"at", "on", "is", "of", "the", "to", "in", "by", "has"})
_PHRASE_WORDS = 12


def subject_claims(reading: Reading) -> Iterator[Stated]:
    if not reading.column or not reading.sentences:
        return
    span = reading.sentences[0]
    opening = reading.text[span[0] : min(span[1], span[0] + _OPENING)]
    about = {"column": reading.column, "span": span}
    called = _CALLED.search(opening)
    named = called and reading.columns.exactly(called["name"].strip(QUOTES))
    if named and named != reading.column and not _mentions(reading.text, _own(reading, named)):
        yield Describes(sibling=named, sure="yes", **about)
        return
    preamble = _PREAMBLE.match(opening)
    phrase = opening[preamble.end() :] if preamble else opening
    phrase = _ARTICLE.sub("", phrase, count=1)
    head = _HEAD_ENDS.split(phrase, maxsplit=1)[0].strip()
    if content := _content(phrase, head):
        vouching = _CONTENTS.get(content, ("", "^is|^has|flag|status|count|num|qty"))[1]
        yield Holds(
            content=content, loose=bool(re.search(vouching, reading.column.lower())), **about
        )
    columns = reading.columns
    is_prose = columns.terms[reading.column][-1:] in (("name",), ("description",), ("title",))
    key = columns.exactly(f"{columns.table_key} id") or columns.exactly("id")
    if (
        key
        and is_prose
        and _KEY.match(phrase)
        and not _mentions(phrase, {columns.terms[reading.column][-1]})
    ):
        yield Describes(sibling=key, sure="unless described", **about)
    elif found := _sibling(reading, phrase, head):
        yield Describes(sibling=found[0], sure=found[1], **about)  # pyright: ignore[reportArgumentType]


def _content(phrase: str, head: str) -> Content | None:
    if _WHETHER.match(phrase):
        return "a yes or no"
    if _NO_NOUN.search(head) or phrase[len(head) :].startswith(" or "):
        return None
    if _DATE_THAT.match(phrase):
        return "a date"
    if _NUMBER_OF.match(phrase):
        return "an amount"
    if re.search(
        r"(?i)\b(?:or|latitude and|hash\w*|masked|encrypted|encoded|has|have|no|not)\b", head
    ):
        return None
    for content, words in _HEADS.items():
        if words.search(head):
            return content
    return None


def _own(reading: Reading, sibling: str) -> set[str]:
    """The words of the column's name that tell it from the sibling."""
    columns = reading.columns
    own = set(columns.terms[reading.column or ""]) - set(columns.terms[sibling])
    return own - columns.table_terms - _SMALL


def _mentions(text: str, words: set[str]) -> bool:
    """Generously: by a near synonym, a stem, an abbreviation, initials or a run-together name."""
    said = terms(text[:_OPENING])
    initials, heard = "".join(each[0] for each in said), set(said)
    for word in words:
        if word in heard or any(word in group and group & heard for group in _GROUPS):
            return True
        shortened = re.compile(".*?".join(map(re.escape, word))) if 1 < len(word) < 5 else None
        if (shortened and word in initials) or any(
            each[:4] == word[:4]
            or (len(each) > 3 and each in word)
            or (shortened and len(each) < 20 and shortened.match(each))
            for each in heard
        ):
            return True
    return False


def describes_itself(text: str, column: str, other: str, table: str) -> bool:
    """Whether a comment has the words that tell its column from the other."""
    words = set(terms(column)) - set(terms(other)) - _SMALL
    telling = {word for word in words if word not in table.lower()}
    return _mentions(text, telling or words or set(terms(column)))


def _said(words: str) -> list[str]:
    return [
        same
        for word in terms(words.replace("e-mail", "email").replace("E-mail", "email"))
        for same in _SAME.get(word, (word,))
    ]


def _sibling(reading: Reading, phrase: str, head: str) -> tuple[str, str] | None:
    columns, column = reading.columns, reading.column or ""
    said = set(_said(re.split(r"[,;(]", phrase)[0])[:_PHRASE_WORDS])
    in_head = [word for word in _said(head) if word != "s"]
    if not in_head or _NO_NOUN.search(head) or _WORKED_OUT.search(phrase):
        return None
    fits: list[tuple[int, str]] = []
    for name in sorted({name for word in said for name in columns.having.get(word, ())} - {column}):
        words = set(columns.terms[name])
        if words & {"at", "on"} and said & {"date", "time"}:
            words.add("date")
        words -= _SMALL
        heads = in_head[-1] in words or (
            in_head[-1] in ("address", "number", "time", "name", "amount") and words & set(in_head)
        )
        spare = set(in_head) - words - columns.table_terms
        if heads and len(spare) <= 2 and (words - columns.table_terms or words) <= said:
            fits.append((len(words & said), name))
    if not fits:
        return None
    sibling = max(fits)[1]
    own, theirs = _own(reading, sibling), set(columns.terms[sibling])
    if _mentions(reading.text, own):
        return None
    # A key is fairly described by what it points to, and a part of a name by the whole.
    if not own or (theirs - columns.table_terms <= {"id", "number", "key", "code", "date"}):
        return sibling, "if swapped"
    return sibling, "unless described"
