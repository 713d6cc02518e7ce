"""What dbxmetagen's autofix does to valid SQL, and other SQL that runs and is probably wrong."""

import re
from collections.abc import Iterator

from .pieces import Edit, Pieces, Span

_TYPED = re.compile(r"'((?:DATE|TIMESTAMP|INTERVAL) '[^']*'[\w +-]*?)'(?!')", re.IGNORECASE)
_SPLIT = re.compile(r"'([^']*,\s*)((?:'[^']*',\s*)*'[^']*')'")
_HUNDRED = re.compile(r"100(\.0*)?")
_AGGREGATES = ("sum", "avg", "mean", "median", "min", "max", "stddev", "variance")


def quoted_literals(pieces: Pieces) -> Iterator[Edit]:
    """`'DATE '2024-01-01''`."""
    yield from (Edit(*found.span(), found[1]) for found in _TYPED.finditer(pieces.text))


def split_texts(pieces: Pieces) -> Iterator[Edit]:
    """`IN ('Paris, 'TX'')`."""
    for span in pieces.arguments("in"):
        start = pieces.edit(span, "").start
        if span.last - span.first > 1 and (found := _SPLIT.match(pieces.text, start)):
            yield Edit(*found.span(), "'" + found[1] + found[2].replace("'", "") + "'")


def freed_ends(pieces: Pieces) -> Iterator[Edit]:
    """`'Year' END`, from `'Year End'`: an END that closes no CASE, or closes one too soon."""
    if pieces.words.count("end") <= pieces.words.count("case"):
        return
    for at, word in enumerate(pieces.words):
        if word == "end" and (text := pieces.string(Span(at - 1, at))) is not None:
            goes_on = pieces.word(at + 1) in ("end", "else", "when", "then")
            if goes_on or pieces.word(at - 2) not in ("then", "else"):
                yield pieces.edit(Span(at - 1, at + 1), f"'{text} End'")
                return


def quoted_columns(pieces: Pieces) -> Iterator[Edit]:
    """`THEN 'amount'`, `shipped > 'due'`, `CONCAT('zip', city)`, `SUM('a * b')`.

    A label can be a column's name too, as in `state = 'shipped'`, so one plain word counts only
    where text would make no sense.
    """

    def is_of_columns(span: Span) -> bool:
        return pieces.is_of_columns(pieces.string(span) or "")

    results = pieces.after("then", "else")
    has_no_label = results[1:] and all(
        is_of_columns(span) or pieces.written(span)[:1].isdigit() for span in results
    )
    odd = {*pieces.after("<", "<=", ">", ">="), *pieces.arguments(*_AGGREGATES)}
    odd.update(pieces.arguments("concat", part=slice(1)))
    odd.update(results if has_no_label or pieces.place.role == "measure" else ())
    for span in {*odd, *results, *pieces.after("=", "==", "<>", "!=")}:
        text = pieces.string(span) or ""
        if (span in odd or re.search(r"[_.(*]| [-+/] ", text)) and is_of_columns(span):
            yield pieces.edit(span, text)


def null_texts(pieces: Pieces) -> Iterator[Edit]:
    """`'NULL'`, from `'None'`."""
    for at, piece in enumerate(pieces.all):
        if piece.text == "'NULL'":
            yield pieces.edit(Span(at, at + 1), "'None'")


def null_comparisons(pieces: Pieces) -> Iterator[Edit]:
    tests = {"=": "IS NULL", "==": "IS NULL", "<>": "IS NOT NULL", "!=": "IS NOT NULL"}
    for at, word in enumerate(pieces.words):
        if word in tests and pieces.word(at + 1) == "null":
            edit = pieces.edit(Span(at, at + 2), tests[word])
            is_spaced = pieces.text[edit.start - 1].isspace()
            yield edit if is_spaced else edit._replace(new=f" {edit.new}")


def scaled_percentages(pieces: Pieces) -> Iterator[Edit]:
    """`100 *` where the format multiplies by 100 again. ROUND then needs two more places."""
    if (pieces.place.holder.get("format") or {}).get("type") != "percentage":
        return
    for at, piece in enumerate(pieces.all):
        if not _HUNDRED.fullmatch(piece.text) or pieces.word(at - 1) == "/":
            continue
        if pieces.word(at - 1) == "*":
            before = pieces.edit(Span(at - 1, at - 1), "").end
            yield pieces.edit(Span(at, at + 1), "")._replace(start=before)
        elif pieces.word(at + 1) == "*" and pieces.all[at + 2 :]:
            yield Edit(piece.start, pieces.all[at + 2].start, "")
        else:
            continue
        for call in pieces.calls:
            value, *places = call.arguments
            if call.name == "round" and value.first <= at < value.last:
                if not places:
                    yield pieces.edit(Span(value.last, value.last), ", 2")
                elif (digits := pieces.written(places[0])).isdecimal():
                    yield pieces.edit(places[0], str(int(digits) + 2))
        return


BROKEN = (quoted_literals, split_texts, freed_ends)
"""Damage after which an expression does not parse."""
SUSPECT = {
    quoted_columns: "has a column or a calculation in quotes, as dbxmetagen's autofix leaves it",
    null_texts: "has the text 'NULL', which dbxmetagen's autofix makes of 'None'",
    null_comparisons: "compares with NULL, which is never true",
    scaled_percentages: "multiplies by 100, which its percentage format does again",
}
