"""Mending SQL that does not resolve. A name that is a real column is never touched."""

import re
from collections.abc import Iterator
from difflib import get_close_matches

from ..model.names import short_name
from ..sql.text import literal
from .definition import table_in
from .expression import name_text, parsed
from .pieces import Edit, Pieces, Span

_UNITS = {"year", "quarter", "month", "week", "day", "hour", "minute", "second"}
_UNITS |= {"millisecond", "microsecond"}
_BY_UNIT = ("datediff", "date_diff", "timestampdiff", "dateadd", "date_add", "timestampadd")
_BY_PATTERN = ("date_format", "to_date", "to_timestamp", "to_char", "trunc", "from_unixtime")
_BY_SEPARATOR = ("concat", "concat_ws", "instr", "locate", "replace", "split", "split_part")
_SUMS = ("sum", "avg", "mean", "median", "stddev", "variance")
_TRAPPED = re.compile(r"(.*?)(?:\s+ELSE\s+(.*?))?(\s+END)?", re.DOTALL)
_LONGEST_SEPARATOR = 3


def bare_units(pieces: Pieces) -> Iterator[Edit]:
    """`DATE_TRUNC(month, d)`, `DATE_FORMAT(d, yyyy-MM)`."""
    units = pieces.arguments("date_trunc", "date_part", "datepart", part=slice(1))
    for span in (*units, *pieces.arguments(*_BY_PATTERN, part=slice(1, 2))):
        if _is_bare(pieces, span):
            yield _quoted(pieces, span)


def foreign_units(pieces: Pieces) -> Iterator[Edit]:
    """`DATEDIFF(days, a, b)`, where Databricks takes a keyword in the singular."""
    for call in pieces.calls:
        if call.name in _BY_UNIT and len(call.arguments) == 3:
            written = pieces.written(call.arguments[0]).lower()
            unit = written.strip("'\"").removesuffix("s")
            if unit in _UNITS and unit != written:
                yield pieces.edit(call.arguments[0], unit.upper())


def quoted_names(pieces: Pieces) -> Iterator[Edit]:
    """`source."unit price"`."""
    for at, piece in enumerate(pieces.all):
        if piece.text[0] == '"' and "." in (pieces.word(at - 1), pieces.word(at + 1)):
            yield pieces.edit(Span(at, at + 1), name_text(piece.text[1:-1]))


def empty_arguments(pieces: Pieces) -> Iterator[Edit]:
    """`CONCAT(a, , b)`. More than one space there was meant as the separator."""
    for call in pieces.calls:
        for first, last in call.arguments if call.arguments[1:] else ():
            if first < last:
                continue
            start, end = pieces.all[first - 1].start, pieces.all[last].start
            if end - start > 2 and call.name in _BY_SEPARATOR:
                yield Edit(start + 1, end, " ' '")
            else:
                yield Edit(start, end, "") if first > call.at + 1 else Edit(end, end + 1, "")


def missing_sides(pieces: Pieces) -> Iterator[Edit]:
    """`state <> THEN`, where an empty text was lost."""
    for span in pieces.after("=", "==", "<>", "!="):
        if span.first == span.last:
            yield pieces.edit(span, " ''")


def bare_text(pieces: Pieces) -> Iterator[Edit]:
    """`state = Open`, `IN (Open, Shut)`, `THEN Big Deal`, `LIKE AB%`."""
    summed = pieces.arguments(*_SUMS)
    results = [
        *pieces.after("then", "else"),
        *pieces.arguments("if", "iff", "coalesce", "nvl", "ifnull", part=slice(1, None)),
    ]
    compared = [*pieces.after("=", "==", "<>", "!=", "like", "ilike"), *pieces.arguments("in")]
    compared += _simple_cases(pieces)
    for span in (*compared, *results):
        if not _is_bare(pieces, span):
            continue
        text = pieces.written(span)
        if text == "None":
            yield pieces.edit(span, "NULL")
        elif not _is_misspelt(pieces, text):
            # A sum of text is no mend: that word was meant as a column.
            is_summed = any(first <= span.first < last for first, last in summed)
            if not (is_summed and span in results):
                yield _quoted(pieces, span)


def _simple_cases(pieces: Pieces) -> Iterator[Span]:
    """What follows WHEN in `CASE state WHEN Open THEN`."""
    values, opened = {span.first - 1: span for span in pieces.after("when")}, []
    for at, word in enumerate(pieces.words):
        if word == "case":
            opened.append(pieces.word(at + 1) != "when")
        elif word == "end":
            del opened[-1:]
        elif word == "when" and opened[-1:] == [True]:
            yield values[at]


def bare_separators(pieces: Pieces) -> Iterator[Edit]:
    """`CONCAT(zip, -, city)`, `POSITION(- IN zip)`."""
    sought = (Span(first, first + 1) for first, _ in pieces.arguments("position"))
    for span in (*pieces.arguments(*_BY_SEPARATOR), *sought):
        if _is_bare(pieces, span) and len(pieces.written(span)) <= _LONGEST_SEPARATOR:
            yield _quoted(pieces, span)


def trapped_keywords(pieces: Pieces) -> Iterator[Edit]:
    """`THEN 'Big ELSE Small END'`."""
    lacks_end = pieces.words.count("case") > pieces.words.count("end")
    for span in pieces.after("then", "else"):
        found = _TRAPPED.fullmatch(pieces.string(span) or "")
        if found and found[3] and lacks_end and pieces.word(span.last) not in ("when", "else"):
            other = "" if found[2] is None else f" ELSE {_value(found[2])}"
            yield pieces.edit(span, f"{_value(found[1])}{other} END")


def _value(text: str) -> str:
    return text if re.fullmatch(r"NULL|-?\d+(\.\d+)?", text) else f"'{text}'"


def wrong_qualifiers(pieces: Pieces) -> Iterator[Edit]:
    """`orders.total` for `source.total`, and `city.name` for `shop.city.name`."""
    scope, tree = pieces.scope, parsed(pieces.text)
    for reference in tree.references if tree else ():
        if len(reference.parts) < 2 or scope.resolve(reference, pieces.place):
            continue
        *_, qualifier, column = reference.parts
        meant = [
            path
            for path, holder in scope.relations.items()
            if qualifier in (*path[-1:], short_name(table_in(holder["source"]) or ""))
            and scope.has(path, column)
        ]
        if len(meant) == 1:
            path = meant[0][-1:] if pieces.place.path else meant[0]
            names = (*(path or ["source"]), column)
            yield Edit(reference.start, reference.end, ".".join(map(name_text, names)))


def _is_bare(pieces: Pieces, span: Span) -> bool:
    """Whether it can only be text that has lost its quotes."""
    inside = pieces.all[span.first : span.last]
    if not inside or any(each.kind in ("string", "quoted") for each in inside):
        return False
    words = pieces.words[span.first : span.last]
    if {"case", "select", "distinct"} & {*words}:
        return False
    if tree := parsed(pieces.written(span)):
        names = [each.parts for each in tree.references]
        is_text = names and "(" not in words and all(len(each) == 1 for each in names)
        return bool(is_text) and not any(pieces.is_known(*each) for each in names)
    is_words = all(each.kind in ("word", "number") for each in inside)
    return is_words or not any(pieces.is_known(word) for word in words if word.isidentifier())


def _is_misspelt(pieces: Pieces, text: str) -> bool:
    columns = {name for names in pieces.scope.columns.values() for name in names or ()}
    return text.islower() and bool(get_close_matches(text, columns, 1, 0.85))


def _quoted(pieces: Pieces, span: Span) -> Edit:
    return pieces.edit(span, literal(pieces.written(span)))


REFUSED = {
    quoted_names: "has a name in double quotes, which Databricks reads as text",
    empty_arguments: "has an empty argument",
    missing_sides: "has a comparison with no right side",
    foreign_units: "has another dialect's unit of time",
    bare_units: "has a unit or a pattern without quotes",
}
"""Each finds a fault for itself, since sqlglot forgives these and Databricks does not."""
RESCUES = (trapped_keywords, wrong_qualifiers, bare_separators, bare_text)
"""Tried only on an expression that does not resolve."""
