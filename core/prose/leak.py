"""Row values quoted in a comment, which anyone with BROWSE on the catalog could then read."""

import re
from functools import lru_cache
from typing import NamedTuple


class Leak(NamedTuple):
    start: int
    end: int
    what: str


_EMAIL = re.compile(r"(?<![\w.+%-])[\w.+%-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){0,5}\.[A-Za-z]{2,}")
_DIGITS = re.compile(r"[0-9][0-9 ().-]{4,}[0-9]")
"""Every other shape holds such a run, and most comments have none: this is the cheap test."""
_HYPHENS = re.compile(r"(?<=\d)[\u2010-\u2012](?=\d)")
_SPACES = re.compile(r"[\u00a0\u2009\u202f]")
"""Models often set numbers with typographic hyphens and spaces."""
_ALONE = r"(?<![\w+-])(?<!\d\.)(?:{})(?![\w-]|\.\d)"
_CARD = r"[2-6]\d{12,18}|[2-6]\d{3}([ -])(?:\d{4}\1\d{4}\1\d{4}|\d{6}\1\d{4,5})"
_IBAN = r"[A-Z]{2}\d\d(?: ?[A-Z0-9]{4}){2,7}(?: ?[A-Z0-9]{1,3})?"
_ID = r"\d{3}-\d\d-\d{4}|\d{3}\.\d{3}\.\d{3}-\d\d|[A-Z]{2} ?\d\d ?\d\d ?\d\d ?[A-D]"
_PHONE = (
    r"\+\d(?:[ .()-]{0,2}\d){7,14}"
    r"|(?:1[ .-])?(?:\(\d{3}\) ?|\d{3}[ .-])\d{3}[ .-]\d{4}(?:x\d{1,5})?"
    r"|(?:\(0\d{1,4}\)|0\d{2,4})[ -]\d{3,4}[ -]?\d{3,4}|0\d(?:[ .]\d\d){4}"
)
_BARE = r"(?:[A-Z]{1,4}-?)?(?:\d{7,}|\d{3}-\d{4}|\d{3,4} \d{3,4} \d{3,4})"
_PERSONAL = re.compile(
    r"ssn|social.sec|passport|licen[cs]e|(?<!inter)national|\btax|tax_|mrn|medical.rec|nhs|insur|policy"
    r"|member|account|iban|(?<!dis)card(?!inal)|phone|(?<!auto)mobile"
    r"|\bfax|\btel\b|npi",
    re.IGNORECASE,
)
_LIMIT = re.compile(r"most|up to|max|than|below|under|between|epoch|\b[01] to ", re.IGNORECASE)
_DATE = re.compile(r"(?:19|20)\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])")
_DATED = re.compile(r"(?<![a-z])date|yyyy", re.IGNORECASE)


def _is_card(found: re.Match[str], column: str | None) -> bool:
    from stdnum import luhn

    return luhn.is_valid(re.sub(r"\D", "", found[0]))


def _is_iban(found: re.Match[str], column: str | None) -> bool:
    from stdnum import iban

    return iban.is_valid(found[0], check_country=False)


def _is_no_placeholder(found: re.Match[str], column: str | None) -> bool:
    return len(set(re.sub(r"\D", "", found[0]))) > 1


def _is_somebodys(found: re.Match[str], column: str | None) -> bool:
    """A bare number counts only where the column or the words before it make it personal."""
    before = found.string[max(0, found.start() - 120) : found.start()]
    personal = _PERSONAL.search(f"{column} {before}") and not _LIMIT.search(before[-16:])
    is_date = _DATE.fullmatch(found[0]) and _DATED.search(f"{column} {before}")
    return bool(personal) and not is_date and _is_no_placeholder(found, column)


_SHAPES = [
    (re.compile(_ALONE.format(shape)), what, confirmed)
    for shape, what, confirmed in (
        (_CARD, "a card number", _is_card),
        (_IBAN, "a bank account number", _is_iban),
        (_ID, "an ID number", _is_no_placeholder),
        (_PHONE, "a phone number", _is_no_placeholder),
        (_BARE, "an ID or phone number", _is_somebodys),
    )
]
_ANY_SHAPE = re.compile(_ALONE.format("|".join((_CARD, _IBAN, _ID, _PHONE))))


def find_leaks(text: str, column: str | None = None) -> list[Leak]:
    leaks = []
    if not text.isascii():
        text = _SPACES.sub(" ", _HYPHENS.sub("-", text))
    if "@" in text:
        leaks += [Leak(*found.span(), "an e-mail address") for found in _EMAIL.finditer(text)]
    run = _DIGITS.search(text)
    while run:
        start, end = run.span()
        # Letters around the digits can belong to the value, as in an IBAN.
        window = (max(0, start - 24), end + 36)
        near = f"{column} {text[max(0, start - 120) : start]}"
        only_bare = 7 <= end - start <= 9 and run[0].isdigit() and text[start - 1] != "+"
        if _is_personal(near) or (not only_bare and _ANY_SHAPE.search(text, *window)):
            leaks += [
                Leak(*found.span(), what)
                for shape, what, confirmed in _SHAPES
                for found in shape.finditer(text, *window)
                if confirmed(found, column)
            ]
        run = _DIGITS.search(text, end)
    return _merged(leaks) if len(leaks) > 1 else leaks


_is_personal = lru_cache(maxsize=1024)(_PERSONAL.search)


def _merged(leaks: list[Leak]) -> list[Leak]:
    merged: list[Leak] = []
    for leak in sorted(leaks, key=lambda leak: leak.start):
        if merged and leak.start < merged[-1].end:
            merged[-1] = merged[-1]._replace(end=max(leak.end, merged[-1].end))
        else:
            merged.append(leak)
    return merged


_GAP = "\0"
_VALUES = rf"""["'`]?{_GAP}["'`]?(?:(?:,? (?:and|or) |, ?)["'`]?{_GAP}["'`]?)*"""
_LEAD_IN = (
    r"(?:e\.g\.|i\.e\.|for (?:example|instance)|such as|like|examples?(?: values?)?(?: includes?)?)"
)
_ASIDE = re.compile(
    rf" ?\((?:{_LEAD_IN}[,:]? )?{_VALUES}\)|(?:(?<=\.) |[,;:]? |^){_LEAD_IN}[,:]? {_VALUES}",
    re.IGNORECASE,
)


def masked(text: str, column: str | None = None, mask: str = "[removed]") -> str:
    for leak in reversed(find_leaks(text, column)):
        text = text[: leak.start] + mask + text[leak.end :]
    return text


def without_leaks(text: str, column: str | None = None) -> str:
    """Drop an aside that only quotes values; elsewhere mask the value."""
    if _GAP in text:
        return masked(text, column)
    trimmed = _ASIDE.sub("\1", masked(text, column, _GAP))
    return re.sub(r"(?<=\.)\x01\.|\x01", "", trimmed).replace(_GAP, "[removed]").strip()
