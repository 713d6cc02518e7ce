"""Taking claims out of a comment, so that what is left still reads well."""

import re
from collections.abc import Iterable

from ..model.claim import Span
from .sentences import sentences

_REACH = 240
_BREAK = re.compile(r"[;:,](?=\s)|\s[-–—]\s|—|[()]")
_JOINED = re.compile(r"(?i),? (?:and|but) (?=\w)")
_DANGLING = re.compile(
    r"(?i)(?:^|[\s,;:–—-])(?:an?|the|and|or|but|is|are|be|it|its|this|that|which|with|as|in|of|to"
    r"|by|has|have"
    r"|always|must|will|can|all|each|where|values?|ranging|stored|written|expressed|formatted"
    r"|serves|acts"
    r"|column|field|contains?|holds?|using|being|also|there|they|guaranteed)$"
)
_ADJECTIVE = re.compile(
    r"(?i)positive|non-?negative|(?:not|non)[- ]?null(?:able)?|(?:upper|lower)-?case|\w{1,8}-"
    r"(?:letter|digit|character)"
    r"|integer|numeric|alpha-\d|iso[\w -]{3,20}"
)
_NOUN_NEXT = re.compile(r"(?i) (?!(?:and|or|but|in|for|of|with|that)\b)(?=\w)")
_ARTICLE = re.compile(r"(?i)\b(an?) $")


def without_claims(text: str, spans: Iterable[Span]) -> str:
    """Empty if the comment says nothing else."""
    ordered, pieces, done = sorted(spans, reverse=True), [], 0
    gap = None
    for start, end in sentences(text):
        inside = []
        while ordered and ordered[-1][0] < end:
            first, last = ordered.pop()
            if last > start:
                inside.append((max(first, start) - start, min(last, end) - start))
            if last > end:  # a legend may run on into the next sentence
                ordered.append((end, last))
                break
        gap = text[done:start] if gap is None else gap
        if kept := _mended(text[start:end], inside) if inside else text[start:end]:
            pieces += [gap, kept]
            gap = None
        done = end
    return "".join(pieces) + (text[done:] if pieces else "")


def _mended(sentence: str, spans: list[Span]) -> str:
    body = sentence.rstrip(".!?")
    stop, capital = sentence[len(body) :], sentence[:1].isupper()
    limit = len(body)
    for start, end in reversed(spans):
        if start < limit:
            body, limit = _cut(body, start, min(end, limit))
    body = body.strip(" ,;:–—-")
    if not any(map(str.isalpha, body)):
        return ""
    is_name = "_" in body.split()[0]
    return (body[0].upper() + body[1:] if capital and not is_name else body) + stop


def _cut(body: str, start: int, end: int) -> tuple[str, int]:
    """The sentence without the claim, and how much of its start is as it was."""
    before, after = body[:start], body[end:]
    if _ADJECTIVE.fullmatch(body[start:end]) and _NOUN_NEXT.match(after):
        if article := _ARTICLE.search(before[-4:]):
            vowel = after[1].lower() in "aeio"
            before = f"{before[: -len(article[0])]}{article[1][0]}{'n' * vowel} "
        return before + after[1:], len(before)
    joined = _JOINED.match(after)
    opened = before.rfind("(", -_REACH) > before.rfind(")", -_REACH)
    rest = after[joined.end() :] if joined else _after_clause(after, opened)
    kept = _trimmed(before)
    if opened and kept.endswith("("):
        if rest.startswith(")"):
            kept, rest = kept[:-1].rstrip(), rest[1:]
            return kept + rest, len(kept)
        return kept + rest.lstrip(" ,;:"), len(kept)
    if joined:
        return before + rest, len(before)
    if not kept:
        # What follows a comma leans on the words that have gone.
        rest = rest.lstrip(" ,;:–—-")
        leans = re.match(r"(?i)(?:which|where|with|so|\w+ing)\b", rest)
        return "" if leans else re.sub(r"^(?:and|but) ", "", rest), 0
    return kept + rest, len(kept)


def _after_clause(after: str, in_aside: bool) -> str:
    depth = 0
    for found in _BREAK.finditer(after):
        if found[0] == "(":
            depth += 1
        elif found[0] == ")" and depth:
            depth -= 1
        elif not depth and (found[0] != ")" or in_aside):
            return after[found.start() :]
    return ""


def _trimmed(before: str) -> str:
    """Without the words that only led up to the claim."""
    before = before.rstrip(" \n,;:=–—-")
    while found := _DANGLING.search(before, max(0, len(before) - 14)):
        before = before[: found.start()].rstrip(" \n,;:=–—-")
    return before
