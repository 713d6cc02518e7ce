"""Row values quoted in a comment, which anyone with BROWSE on the catalog could then read."""

import re
from typing import NamedTuple


class Leak(NamedTuple):
    start: int
    end: int
    what: str


_EMAIL = re.compile(r"(?<![\w.+%-])[\w.+%-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){0,5}\.[A-Za-z]{2,}")
_NUMBER = re.compile(r"[0-9][0-9 ().-]{4,40}[0-9]")
_DATE = re.compile(
    r"\d{4}[-.]\d\d?[-.]\d\d?|\d\d?[-.]\d\d?[-.]\d{4}|(?:19|20)\d\d ?- ?(?:19|20)\d\d"
)
_SSN = re.compile(r"\d{3}-\d\d-\d{4}|\d{3}\.\d{3}\.\d{3}-\d\d")
_PHONE = re.compile(
    r"(?:1[ .-]\(?)?\d{3}(?:\) ?|[ .-])\d{3}[ .-]\d{4}|0\d{1,4}\)?(?:[ .-]\d{2,8}){1,4}"
)
_IBAN = re.compile(r"\b[A-Z]{2}\d\d(?: ?[A-Z0-9]{4}){2,7}(?: ?[A-Z0-9]{1,3})?\b")
_NINO = re.compile(r"\b[A-Z]{2} ?\d\d ?\d\d ?\d\d ?[A-D]\b")
_PERSONAL = re.compile(
    r"ssn|social.sec|passport|licen[cs]e|national|\btax|tax_|mrn|medical.rec|nhs|insur|policy"
    r"|member|account|iban|card|phone|mobile|\bfax|\btel\b|npi",
    re.IGNORECASE,
)
_EXAMPLE = re.compile(r"e\.g|example|such as|\blike\b|sample|instance|includ", re.IGNORECASE)


def find_leaks(text: str, column: str | None = None) -> list[Leak]:
    leaks = []
    if "@" in text:
        leaks += [Leak(*found.span(), "an e-mail address") for found in _EMAIL.finditer(text)]
    number = _NUMBER.search(text)
    while number:
        if leak := _number_leak(text, number, column):
            leaks.append(leak)
        number = _NUMBER.search(text, number.end())
    return _merged(leaks) if len(leaks) > 1 else leaks


def _number_leak(text: str, number: re.Match[str], column: str | None) -> Leak | None:
    start, end = number.span()
    written = number[0]
    if len(written) < 8 and start < 4:  # too short for any shape, with no room for a lead-in
        return None
    around = (max(0, start - 12), end + 30)
    for shape, what in ((_IBAN, "a bank account number"), (_NINO, "an ID number")):
        found = shape.search(text, *around)
        if found and found.start() < end and found.end() > start and _plausible(found[0]):
            return Leak(*found.span(), what)
    digits = re.sub(r"\D", "", written)
    if _DATE.match(written) or len(set(digits)) < 3:
        return None
    if 13 <= len(digits) <= 19 and digits[0] in "23456" and _passes_luhn(digits):
        return Leak(start, end, "a card number")
    if found := _SSN.search(written):
        return Leak(start + found.start(), start + found.end(), "an ID number")
    lead = len(text[max(0, start - 2) : start]) - len(text[max(0, start - 2) : start].rstrip("+("))
    international = "+" in text[start - lead : start] and 8 <= len(digits) <= 15
    if international or (len(digits) >= 9 and _PHONE.match(written)):
        return Leak(start - lead, end, "a phone number")
    return _quoted_identifier(text, start, end, column) if len(digits) >= 7 else None


def _quoted_identifier(text: str, start: int, end: int, column: str | None) -> Leak | None:
    """A bare number counts only where the words before it say that it is somebody's."""
    before = text[max(0, start - 120) : start]
    named = _PERSONAL.search(before[-24:])
    if named or (_EXAMPLE.search(before) and _PERSONAL.search(f"{column} {before}")):
        prefix = re.search(r"\b[A-Z]{1,4}-?$", before)
        return Leak(start - len(prefix[0] if prefix else ""), end, "an ID number")
    return None


def _plausible(code: str) -> bool:
    """A long code must pass the IBAN check; the short one has no check digit."""
    code = code.replace(" ", "")
    if len(code) == 9:
        return True
    return len(code) >= 15 and int("".join(str(int(c, 36)) for c in code[4:] + code[:4])) % 97 == 1


def _passes_luhn(digits: str) -> bool:
    from stdnum import luhn

    return luhn.is_valid(digits)


def _merged(leaks: list[Leak]) -> list[Leak]:
    merged: list[Leak] = []
    for leak in sorted(leaks):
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
