"""Taking values out of a comment, together with the words that only lead into them."""

import re
from itertools import pairwise

from ..model.claim import Span
from .examples import ASIDE, SEPARATOR, STOP, runs_in
from .leak import find_leaks
from .patterns import pattern

MASK = "[removed]"
_GAP = "\0"
_QUOTE = r"""(?:['"`‘’“”„«»「」]|\*\*)?"""
_ONE = rf"{_QUOTE}{_GAP}(?:\.\.\.|…|[,.](?=['\"’”]))?(?:(?!['’]s\b){_QUOTE})?"
_ETC = (
    r"(?:,? (?:etc\b(?:\.(?=[,)]| [a-z]))?|and (?:so on|others|more|the like)"
    r"|among others)|, ?(?:\.\.\.|…))?"
)
_GLOSS = rf"(?: \([^(){_GAP}]{{1,40}}+\))?"
_LIST = pattern(rf"\[?{_ONE}(?:{_GLOSS}(?:{SEPARATOR}|-)(?:and |or )?{_ONE})*+{_ETC}\]?")
_SPECIMENS = (
    r"(?:(?:some|an?|the|common|typical|example|sample|sampled|observed|possible|specific) ){0,3}"
    r"(?:examples?|samples?|values?|entries|names|dates|amounts)"
)
_ASIDE = pattern(
    rf"(?:[,;:]| ?[—–]| -)? ?(?:\b(?:with|featuring|showing|as seen in) {_SPECIMENS} ?"
    rf"(?:{ASIDE}|being|of|(?:that )?includes?|rang\w+ from|from|between|:)?"
    r"|\b(?:(?:and |which )?(?:rang|vary|span|typical|usual|most)\w* (?:from|between)"
    rf"|{ASIDE}|named|called|(?<=, )(?:limited|restricted) to"
    r"|(?<=, )(?:usually|mostly|typically|(?:most )?often|currently|always|among them)"
    rf"|(?<=[,;(] )examples?|(?<=\()examples?|as (?:exemplified|illustrated) by {_SPECIMENS}?)"
    rf"|:)[,:]?\s*(?:[-*•] )?{_GAP}",
    re.IGNORECASE,
)
_BRACKETS = pattern(rf" ?\([^(){_GAP}]{{0,200}}+{_GAP}[^()]{{0,200}}+\)")
_EMPTY = pattern(
    r"(?i)(?:\W|\b(?:it|this|the|a|an|some|column|field|data|contains?|includes?|holds?|stores?|has"
    r"|shows?|are|is|common|typical|most|frequent|examples?|samples?|sampled|observed"
    r"|values?|entries"
    r"|names|dates|in|of|can|may|be|looks?|they)\b)*+"
)
_UNFINISHED = pattern(
    r"(?i)\b(?:is|are|be|was|were|with|of|and|or|the|an?|to|in|has|looks?|values?|entries|examples?"
    r"|contains?|includes?|typically|usually|mostly|something|formatted)\W*$"
)
_CLAUSE = pattern(
    r"; | ?— ?| [–-] |, (?=(?:with|and|but|where|which|while|the|most|from|including|\w+ed by"
    rf"|e\.g|for example|for instance|as with|{_GAP} being)\b)"
)


def without_leaks(
    text: str, column: str | None = None, table: str = "", is_tagged: bool = False
) -> str:
    """Empty if the comment says nothing else."""
    for _ in range(5):  # what is left can read as an example in its turn
        if not (leaks := find_leaks(text, column, table, is_tagged)):
            break
        text = without_spans(text, [(leak.start, leak.end) for leak in leaks])
    return text


def without_spans(text: str, spans: list[Span]) -> str:
    """Drops the aside, clause or sentence that holds each; masks one in the only sentence."""
    if _GAP in text:
        return _replaced(text, spans, MASK)
    marked = _replaced(text, _whole_lists(text, spans), _GAP)
    marked = re.sub(rf"{_GAP}\.(['\"’”])(?= [A-Z]|$)", rf"{_GAP}\1.", marked)
    marked = _LIST.sub(_GAP, marked.replace(" [" + _GAP, ": [" + _GAP))
    ends = [0, *(stop.end() for stop in STOP.finditer(marked)), len(marked)]
    sentences = [marked[start:end] for start, end in pairwise(ends)]
    trimmed = [_trimmed(each) if _GAP in each else each for each in sentences]
    whole = "".join(each for each in trimmed if _GAP not in each).strip()
    if whole:
        lost_stop = whole[-1].isalnum() and re.search(r"\.['\"’”]\Z", text)
        return f"{whole}." if lost_stop else whole
    left = "".join(trimmed)
    return "" if _EMPTY.fullmatch(left) else left.replace(_GAP, MASK).strip()


def _whole_lists(text: str, spans: list[Span]) -> list[Span]:
    """The rest of a list, and of a quotation, is of the same sort as the value in it."""
    covered = bytearray(len(text))
    for start, end in spans:
        covered[start:end] = b"\1" * (end - start)
    for run in runs_in(text):
        if any(1 in covered[each.start : each.end] for each in run.values):
            spans = spans + [each[:2] for each in run.values if run.lead or each.is_quoted]
    return spans


def _replaced(text: str, spans: list[Span], mask: str) -> str:
    pieces, done = [], 0
    for start, end in sorted(spans):
        if start >= done:
            pieces += [text[done:start], mask]
        done = max(done, end)
    return "".join([*pieces, text[done:]])


def _trimmed(sentence: str) -> str:
    """Without its brackets, asides and later clauses that hold values. A gap may be left."""
    body = sentence.rstrip(".!? \n")
    body, stop = _BRACKETS.sub(_bracket, body), sentence[len(body) :]
    while (aside := _ASIDE.search(body)) and _GAP not in (head := body[: aside.start()]):
        tail = body[aside.end() :]
        if _EMPTY.fullmatch(head):
            return ""
        if aside[0][0] != "," and _UNFINISHED.search(head[-20:]):
            break
        if aside[0].lstrip()[0] in ",—–" and re.match(
            r", (?:is|are|was|has|who|that)\b| ?[—–]", tail
        ):
            tail = " " + tail.lstrip(",—– ")
        elif aside[0][0] == "," and re.match(r" [a-z]|['’]s ", tail):
            tail = "".join(tail.partition(";")[1:])  # the example goes on to the end of its clause
        body = head + tail
    if _GAP in body:
        breaks = list(_CLAUSE.finditer(body, 0, body.index(_GAP)))
        if breaks and not _EMPTY.fullmatch(head := body[: breaks[-1].start()]):
            rest = re.search(rf";[^{_GAP}]*$", body[body.rindex(_GAP) :])
            body = head + (rest[0] if rest else "")
    return body + stop


def _bracket(found: re.Match[str]) -> str:
    """What stands before "e.g." inside the brackets stays, as a format does."""
    aside = _ASIDE.search(found[0])
    head = found[0][: aside.start()] if aside and aside[0][0] in ",;" else ""
    return "" if _GAP in head or _EMPTY.fullmatch(head) else f"{head})"
