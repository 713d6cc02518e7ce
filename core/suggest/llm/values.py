"""Row values in prose: hiding those a comment quotes, and noticing those a reply repeats."""

import re
from collections.abc import Callable, Container, Iterable

from ...prose.leak import find_leaks
from .screening import Screen

MASK = "[removed]"

_QUOTED = re.compile(
    r"""(?<!\w)'(?:[^'\n]|(?<=\w)'(?=\w))++'|"[^"\n]++"|`[^`\n]++`"""
    r"|[“„][^“”\n]++[”“]|‘(?:[^‘’\n]|’(?=\w))++’|«[^«»\n]++»|「[^「」\n]++」"
)
# To the end of the sentence or the aside; the stop after an initial or a title ends neither.
_CLAUSE = r"(?:\([^()\n]{0,80}+\)|(?<=\b[A-Z])\.|(?<=\b[A-Z][a-z])\.|\.(?=\w)|[^.;()\n])++"
_EXAMPLES = re.compile(
    r"\b(?i:e\.g\b\.?|eg\b\.?|for (?:example|instance)|(?:examples?|samples?|values?) ?:|one of:"
    r"|(?:examples?|values?) (?:includes?|including|are|like|such as|seen|observed)\b"
    r"|examples? of (?:\w+ ){1,3}(?:includes?|are|is)\b"
    r"|(?:example|sample|typical|common|commonest|frequent|only) (?:\w+ )?is\b"
    rf"|z\. ?B\.|p\. ?ej?\.|par exemple|por ejemplo|por exemplo)[,:]?\s*+(?P<value>{_CLAUSE})"
)
# These words also lead into plain prose, so what follows must look like a name, code or number.
_INSTANCES = re.compile(
    r"\b(?i:such as|like|including|mostly|always|typically|usually|commonly),? "
    rf"(?=[^\sa-z]|\S{{0,40}}[\d_])(?P<value>{_CLAUSE})"
)
_ITEM = r"[^\s,.;:()]{1,40}+(?:[ .][^\s,.;:()]{1,40}+){0,2}+"
_LISTS = re.compile(rf"(?:: | \()(?P<value>{_ITEM}(?:, {_ITEM})++)")
_FIGURE = r"[-+$€£]{0,2}\d(?:[\w:/-]|[.,](?=\d)){0,40}+"
_BOUNDS = re.compile(
    r"\b(?:from|between|rang(?:es?|ing)|min(?:imum)?|max(?:imum)?|up to|earliest|latest|lowest"
    r"|highest|average|mean|median)\b[^\d.;\n]{0,20}?"
    rf"(?P<value>{_FIGURE}(?: ?(?:to|and|through|-|–) ?{_FIGURE})?)",
    re.IGNORECASE,
)
_SHORTEST_TELLING_VALUE = 3


def hide_values(
    text: str,
    column: str | None,
    names: Container[str] = (),
    mask: Callable[[str], str] = lambda value: MASK,
    screen: Screen | None = None,
) -> str:
    """Masks more than `leak` finds: any quotation, example, list or bound but for `names`.

    With a `screen`, what that doubts as well.
    """
    pieces, done = [], 0
    spans = _value_spans(text, column)
    for start, end in _merged([*spans, *_doubts(text, spans, screen)]) if screen else spans:
        value = text[start:end]
        pieces += [text[done:start], value if value[1:-1].lower() in names else mask(value)]
        done = end
    return "".join([*pieces, text[done:]])


def is_doubtful(text: str, column: str | None, screen: Screen) -> bool:
    """Whether it may name somebody or give a value even once `hide_values` has masked it."""
    return bool(_doubts(text, _value_spans(text, column), screen))


def _doubts(text: str, hidden: list[tuple[int, int]], screen: Screen) -> list[tuple[int, int]]:
    rest = list(text)
    for start, end in hidden:
        rest[start:end] = "\0" * (end - start)
    return list(screen.doubts("".join(rest)))


def _value_spans(text: str, column: str | None) -> list[tuple[int, int]]:
    spans = [(leak.start, leak.end) for leak in find_leaks(text, column)]
    spans += [found.span() for found in _QUOTED.finditer(text)]
    for pattern in (_EXAMPLES, _INSTANCES, _LISTS, _BOUNDS):
        spans += [found.span("value") for found in pattern.finditer(text)]
    return _merged(spans)


def _merged(spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
    merged: list[tuple[int, int]] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return merged


def repeats(text: str, values: Iterable[str]) -> bool:
    """A value of one or two characters is in any sentence, so it counts only as an example."""
    quoted = " ".join(text[start:end] for start, end in _value_spans(text, None)).casefold()
    text = text.casefold()
    for value in (" ".join(value.casefold().split()) for value in values):
        place = text if len(value) >= _SHORTEST_TELLING_VALUE else quoted
        whole = rf"(?<![a-z0-9]){re.escape(value)}(?![a-z0-9])"
        if value and value in place and re.search(whole, place):
            return True
    return False
