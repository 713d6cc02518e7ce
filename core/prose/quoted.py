"""Quoted values that no rule takes for a leak. Only the rows can say whose they are."""

from ..model.claim import Claim
from ..model.live import ObjectState
from .claims.naming import columns_of
from .examples import Value, runs_in
from .fitting import NETWORK, is_a_field, is_round, is_value
from .leak import find_leaks, is_firms_name
from .named import is_name
from .passing import as_run, is_machine
from .patterns import pattern
from .shapes import emails
from .subjects import Sort, singulars, sort_of, sort_said, tells_who
from .words import is_common, is_ordinary, word_set, words_of

_SHORTEST = 3
PUBLIC = word_set("""
    city town county state province region country company firm brand organization organisation
""")
"""Naming one of these gives nobody away."""
_LEADING = word_set("such as like e g for example instance including include name")
_OF_A_TITLE = pattern(r" of [A-Z]")
"""The Hall of Fame is no Mr Hall."""
_FIRST_NUMBER = pattern(r"\b(?:start|begin|count|number)\w* (?:at|from) \d{1,5}$")
_PLAIN_WORD = pattern(r"(?<![\w'’.@-])[a-zß-ž]{4,40}(?![\w@-])")
_FIRM = pattern(r"[ ,](?:Inc|Ltd|LLC|LLP|PLC|GmbH|AG|Corp|Corporation|Co|Pty|S\.A|B\.V)\.?$")


class Quoted(Claim, frozen=True, kw_only=True):
    value: str
    is_personal: bool = False
    """The comment says that its column holds people's names."""


def quoted_values(text: str, column: str | None, state: ObjectState) -> list[Quoted]:
    runs, names = runs_in(text), columns_of(state).names
    values = [
        value
        for run in runs
        if not is_round(run)
        for value in run.values
        if len(value.text) >= _SHORTEST
        and (value.is_quoted or not all(map(is_ordinary, value.text.lower().split())))
        and is_value(text, value, run, names)
        and (value.is_quoted or value.text.lower() not in words_of(column or ""))
        and not _FIRST_NUMBER.search(text, max(0, value.start - 16), value.end)
        and not (NETWORK.fullmatch(value.text) or (value.text.isupper() and is_a_field(value.text)))
        and not _OF_A_TITLE.match(text, value.end)
        and not (_FIRM.search(value.text) or (is_firms_name(text) and not _is_whole_name(value)))
        and not _follows_public(text, run.values[0].start, value.text)
    ]
    values += _plain_words(text, column, state, names, [v for run in runs for v in run.values])
    # One that is given as a format may be somebody's all the same.
    addresses = (Value(start, end, text[start:end], False) for start, end, _ in emails(text))
    values += [each for each in addresses if all(each.start != v.start for v in values)]
    held = bytearray(len(text))
    for start, end, _ in find_leaks(text, column, state.name) if values else ():
        held[start:end] = b"\1" * (end - start)
    named = bool(values) and sort_said(text[:300].partition(". ")[0]) is Sort.NAME
    return [
        Quoted(column=column, span=(value.start, value.end), value=value.text, is_personal=named)
        for value in values
        if 0 in held[value.start : value.end]
    ]


def _plain_words(
    text: str,
    column: str | None,
    state: ObjectState,
    names: set[tuple[str, ...]],
    seen: list[Value],
) -> list[Value]:
    """A login or a password has no capital or quotation mark to show that it is a value."""
    sort = column and (sort_of(state.name, column) or sort_said(text[:300].partition(". ")[0]))
    if column and sort not in (Sort.USER, Sort.SECRET, Sort.NAME, Sort.ROLE):
        return []
    if sort is Sort.ROLE and not (tells_who(text) or singulars(column or "")[-1:] == ("by",)):
        sort = None
    taken = {place for value in seen for place in range(value.start, value.end)}
    words = (Value(*found.span(), found[0], False) for found in _PLAIN_WORD.finditer(text))
    return [
        word
        for word in words
        if word.start not in taken
        and _is_telling(word.text, sort or None)
        and sort_said(word.text) is None
        and not columns_of(state).is_row(word.text)
        and is_value(text, word, as_run(text, word), names)
    ]


def _is_whole_name(value: Value) -> bool:
    first, _, rest = value.text.partition(" ")
    return bool(rest) and is_name(first)


def _is_telling(word: str, sort: Sort | None) -> bool:
    if sort is Sort.SECRET:
        return not is_ordinary(word)
    if not is_common(word):
        return not is_machine(word) if sort else is_name(word)
    return sort is Sort.NAME and is_name(word)


def _follows_public(text: str, start: int, value: str) -> bool:
    """As in "cities such as Austin". Several words may still be somebody's whole name."""
    before = [w for w in singulars(text[max(0, start - 40) : start]) if w not in _LEADING]
    return " " not in value and not PUBLIC.isdisjoint(before[-1:])
