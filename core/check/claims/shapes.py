"""Measures for formats, types and what a column is said to hold."""

import re

from ...prose.claims.naming import terms
from ...prose.claims.sorts import Format, Holds, StoredAs
from ...sql.text import literal
from .measure import Column, Measure, Verdict, by_type, counted, every, settled, where

_NUMBER = "^[-+]?[0-9]*[.]?[0-9]+([eE][-+]?[0-9]+)?$"
_PATTERNS = {
    "uuid": ("a UUID", "^[{]?[0-9a-fA-F]{8}(-?[0-9a-fA-F]{4}){3}-?[0-9a-fA-F]{12}[}]?$"),
    "email": ("an e-mail address", "^[^@ ]+@[^@ .]+[.][^@ ]+$"),
    "url": ("a URL", "^([A-Za-z][A-Za-z0-9+.-]*://|www[.])"),
    "ip": ("an IPv4 address", "^[0-9]{1,3}([.][0-9]{1,3}){3}(/[0-9]+)?$"),
    "json": ("JSON", '^[\\[{"]'),
    "xml": ("XML", "^[^A-Za-z0-9]{0,3}<"),
    "hash": ("a hash", "^(0x)?[0-9A-Za-z+/=]{20,}$"),
    "e164": ("in E.164 form", "^[+]?[0-9]{7,15}$"),
    "unspaced": ("free of spaces", "^[^ ]*$"),
    "hex": ("hexadecimal", "^(#|0x)?[0-9A-Fa-f: -]+$"),
    "ascii": ("ASCII", "^[ -~]*$"),
    "numeric": ("digits only", "^[0-9]+$"),
    "lettered": ("begun by a letter", "^[^0-9]"),
    "alphabetic": ("free of digits", "^[^0-9]*$"),
}
_MASK_PARTS = {
    "YYYY": "[0-9]{4}",
    "YY": "[0-9]{2}",
    "MM": "(0?[1-9]|1[0-2])",
    "DD": "(0?[1-9]|[12][0-9]|3[01])",
    "HH:MM": "[0-9]{1,2}:[0-9]{2}",
    "HH:MI": "[0-9]{1,2}:[0-9]{2}",
    "SS": "[0-9]{2}",
    "X": "[0-9A-Za-z]",
    **dict.fromkeys("#N9", "[0-9]"),
    **dict.fromkeys(" T", "[ T]"),
}
_MASK_PART = re.compile("|".join([*_MASK_PARTS, "."]))
# Generous: a column is said not to hold the thing only if hardly any value has even this.
_CONTENTS = {
    "an e-mail address": ("@", ()),
    "a phone number": ("^[^@]*([0-9][^0-9@]{0,3}){6}[^@]*$", ("integer",)),
    "a web address": ("^[^@]*(://|[A-Za-z0-9][./][A-Za-z]{2})", ()),
    "an IP address": ("[0-9][.][0-9*x]|:|^[0-9A-Fa-f]+$", ("integer", "number")),
    "a street address": ("^[^@]*([^@0-9 ()+.-][^@]* | [^@]*[^@0-9 ()+.-]|[^ -~]|[A-Z])[^@]*$", ()),
    "a date": ("^[^@]*[0-9]{4}|^[^@:]*[0-9][-/. ][0-9A-Z]", ("integer", "number")),
    "a short code": ("^[^@]{0,9}[0-9][^@]{0,9}$", ("integer", "number")),
    "an amount": ("^[^@0-9]{0,5}[0-9][^@ ]{0,24}( [^@ ]+)?( [^@A-Z ][^@ ]*){0,4}$", ()),
    "a serial number": ("^[^@]*[0-9][^@]*$", ("integer", "number")),
    "a time": (
        "(?i)^.{0,5}[0-9]|[0-9]{4}|[0-9]:|[0-9]$|^(jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec"
        "|mon|tue|wed|thu|fri|sat|sun"
        "|spring|summer|autumn|fall|winter|morning|afternoon|evening|night|[ap]m$)",
        (),
    ),
    "a name": ("^[^@]*[^@0-9 ()+.:/-][^@]*$", ()),
    "a place": ("^[^@]*[^@0-9 ()+.:/-][^@]*$", ()),
    "free text": ("[^0-9 ()+.:/-]", ()),
    "an identifier": (".", ()),
}
_AMOUNTS = frozenset(
    terms("salary price cost amount total quantity points fee weight balance limit budget revenue")
    + terms("population height tax")
)
_HARDLY_ANY = 0.05
_MOST_ANSWERS = 12


def shape(claim: Format, column: Column) -> Measure | None:
    if not column.is_simple:
        return None
    kind, text = claim.shape, column.text
    if kind in _PATTERNS:
        label, expression = _PATTERNS[kind]
        if kind in ("hash", "unspaced", "hex") and not column.is_text:
            return None
        if kind == "numeric" and column.is_number:
            return by_type(label, column, True)
        return every(label, [column], column.matches(expression), "are not")
    if kind in ("letters", "digits", "characters"):
        return _length(claim, column)
    if kind in ("whole", "decimals"):
        return _places(claim.most, column)
    if kind == "spelled" and column.is_text:
        return every("spelled out", [column], f"length({text}) > 3", "are short codes", 0.8)
    if kind == "multiple" and column.is_number:
        fits = f"{column.number} % {claim.least} = 0"
        return every(f"a multiple of {claim.least}", [column], fits, "are not")
    if kind == "without" and column.is_text:
        marks = "-" if claim.text == "dashes" else "[-().,/]"
        return every(f"without {claim.text}", [column], f"NOT {column.matches(marks)}", "are not")
    if kind == "containing" and column.is_text:
        has = f"instr({text}, {literal(claim.text)}) > 0"
        return every(f"written with '{claim.text}'", [column], has, "are not", 0.5)
    if kind == "from zero" and column.family == "integer":
        ends = f"{column.sql} = 0", f"{column.sql} = 1"
        return _instead("counted from 0", column, *ends, "are 1, and none is 0")
    if kind == "on the hour" and not column.is_number:
        return every(kind, [column], f"right({column.clock}, 2) = '00'", "are not")
    if kind == "timed" and column.family == "date":
        return by_type("has a time of day", column, False)
    if kind == "mixed case" and column.is_text:
        mixed = f"{text} <> upper({text}) AND {text} <> lower({text})"
        return every(kind, [column], mixed, "are not", 0.9)
    if kind == "separated" and column.is_text:
        marks = column.matches(f"[{claim.text}]"), column.matches("[,;|]")
        found = "have another separator, and none has that"
        return _instead(f"separated by {claim.text}", column, *marks, found)
    if kind == "flag":
        return _few_answers(column, 3)
    if kind == "no time":
        midnight = f"CAST({column.day} AS TIMESTAMP) = CAST({column.sql} AS TIMESTAMP)"
        return every("no time of day", [column], midnight, "have one") if column.is_time else None
    if kind == "not zero" and column.is_number:
        return every("never zero", [column], f"{column.number} <> 0", "are")
    if kind == "weekday" and column.is_time:
        day = f"(datediff({column.day}, DATE '1970-01-04') % 7 + 7) % 7 + 1"  # from a Sunday
        return every(
            f"always a {claim.text}",
            [column],
            f"{day} BETWEEN {claim.least} AND {claim.most}",
            "are not",
        )
    if kind == "day of month" and column.is_time:
        return every("the first of the month", [column], f"day({column.day}) = 1", "are not")
    if kind == "mask":
        return _mask(claim.text, column)
    if not column.is_text or kind not in ("upper", "lower", "prefix", "suffix"):
        return None
    if kind in ("upper", "lower"):
        return every(f"{kind} case", [column], f"{text} = {kind}({text})", "are not")
    side, verb = ("left", "starts") if kind == "prefix" else ("right", "ends")
    test = f"lower({side}({text}, {len(claim.text)})) = lower({literal(claim.text)})"
    return every(f"{verb} with {claim.text}", [column], test, "do not")


def _instead(label: str, column: Column, said: str, rival: str, found: str) -> Measure:
    """False if no value is as was said, and some are the rival way."""

    def judge(fitting: int, others: int) -> Verdict | None:
        verdict = Verdict(False, f"{others:,} {found}", needs_all=True)
        return verdict if others and not fitting else None

    return Measure(label, [column.name], [where(said), where(rival)], judge)


def _length(claim: Format, column: Column) -> Measure | None:
    least, most = claim.least, claim.most
    size = (
        f"{least} to {most}"
        if least and most
        else f"at most {most}"
        if most
        else f"at least {least}"
    )
    label = f"{most if least == most else size} {claim.shape}"
    if column.is_time or column.is_clock or column.family == "boolean":
        return None
    text, tests = column.text, []
    if column.is_number:
        if claim.shape == "letters":
            return by_type(label, column, False)
        text = f"CAST(try_cast(abs({column.number}) AS BIGINT) AS STRING)"
    elif claim.shape == "digits":  # separators are not counted
        text = f"translate({text}, ' ()+.-', '')"
        tests.append(f"{text} RLIKE '^[0-9]*$'")
    elif claim.shape == "letters":  # codes such as 9E are fairly called two letters
        tests.append(f"{text} RLIKE '[^0-9]'")
    if most:
        tests.append(f"length({text}) <= {most}")
    enough = f"length({text}) >= {least}"
    if not column.is_number:
        return every(label, [column], " AND ".join([*tests, enough]), "are not")

    def judge(long: int, full: int, total: int) -> Verdict:
        """A number loses its leading zeros, so short ones count only if all are."""
        return counted(long if full else total, total, "are not")

    too_long = f"NOT ({tests[0]})" if tests else "false"
    return Measure(label, [column.name], [where(too_long), where(enough), f"count({text})"], judge)


def _places(places: int, column: Column) -> Measure | None:
    label = f"at most {places} decimal places" if places else "a whole number"
    if column.family == "integer":
        return by_type(label, column, True)
    if not (column.is_number or column.is_text) or places > 9:
        return None
    number = column.number
    error = "1e-7" if column.type == "float" else "1e-13"
    close = f"abs({number} - round({number}, {places})) <= {error} * (1 + abs({number}))"
    if column.is_text:
        close = f"CASE WHEN {column.text} IS NOT NULL THEN coalesce({close}, false) END"
    return every(label, [column], close, "are not")


def _mask(mask: str, column: Column) -> Measure | None:
    if column.is_number and re.match("HH:|(?:DD|MM)[-/]", mask):
        return by_type(f"written as {mask}", column, False)
    # A real date has no format of its own, and a number loses its leading zeros.
    if not (column.is_text or (column.family == "integer" and mask.startswith("YYYY"))):
        return None
    parts = (
        _MASK_PARTS.get(part) or (part if part.isalnum() else f"[{re.escape(part)}]")
        for part in _MASK_PART.findall(mask)
    )
    time = "([ T:.+Z].*)?" if re.search("YY|HH", mask) else ""
    return every(
        f"written as {mask}", [column], column.matches(f"^{''.join(parts)}{time}$"), "are not"
    )


def _few_answers(column: Column, most: int) -> Measure:
    def judge(distinct: int) -> Verdict:
        holds = False if distinct > most else True if 0 < distinct <= 2 else None
        return Verdict(holds, f"there are {distinct:,} distinct values", distinct <= most)

    return Measure("a yes or no", [column.name], [f"count(DISTINCT {column.sql})"], judge)


def stored_as(claim: StoredAs, column: Column) -> Measure | None:
    label = f"stored as {claim.type}"
    if not column.is_simple or column.is_clock:
        return None
    if claim.type == "boolean":
        return _few_answers(column, 2)._replace(claim=label)
    if claim.type == "formatted text":
        return by_type(label, column, column.is_text)
    if claim.type == "text":
        return None if column.is_time else by_type(label, column, column.is_text)
    if claim.type == "date":
        measure = holds(Holds(content="a date"), column)
        return (
            by_type(label, column, True)
            if column.is_time
            else measure and measure._replace(claim=label)
        )
    if column.family == "boolean":
        return None
    if column.is_text:
        return every(label, [column], column.matches(_NUMBER), "are not numbers")
    if column.is_number and claim.type == "integer":
        measure = _places(0, column)
        return measure and measure._replace(claim=label)
    return by_type(label, column, column.is_number)


def holds(claim: Holds, column: Column) -> Measure | None:
    """It gives no verdict when the values fit, as so little confirms nothing."""
    content, label = claim.content, f"holds {claim.content}"
    if not column.is_simple or (column.is_clock and content in ("a date", "a time", "an amount")):
        return None
    if content == "a yes or no":
        return None if column.is_time else _few_answers(column, _MOST_ANSWERS)
    if content == "a label":  # which a whole number may be a code for
        is_amount = column.is_number and not _AMOUNTS.isdisjoint(terms(column.name)[-1:])
        return by_type(label, column, False) if column.is_time or is_amount else None
    expression, numbers = _CONTENTS[content]
    if column.is_time:
        return None if content in ("a date", "a time") else by_type(label, column, False)
    if column.family == "boolean":
        return by_type(label, column, False)
    fits = column.matches(expression)
    if column.is_number:
        if content == "an amount":
            is_id = terms(column.name)[-1:] == ("id",)
            return settled(label, False, "it is named as an identifier") if is_id else None
        whole = f"{column.number} = round({column.number}, 0)"
        if content in ("an identifier", "a short code"):
            fits = whole
        elif content == "a time":
            fits = whole if column.type.endswith(",2)") else "true"
        elif content == "a date":  # a year, a day's number or an epoch
            # Two decimal places are for money, and too few for a time of day.
            timed = "false" if column.type.endswith(",2)") else f"{column.number} > 30000"
            fits = f"{column.number} >= 1000 AND ({whole} OR {timed})"
        elif column.family not in numbers:
            return by_type(label, column, False)

    def judge(fitting: int, total: int) -> Verdict | None:
        if not total or fitting > _HARDLY_ANY * total:
            return None
        return Verdict(False, f"{fitting:,} of {total:,} look like that")

    return Measure(label, [column.name], [where(fits), column.written], judge)
