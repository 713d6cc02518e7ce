"""Claims between columns: a formula, or an ordering."""

import re
from collections.abc import Iterator

from .naming import QUOTES
from .reading import Reading, Said, pattern
from .sorts import Formula, Names, Operand, Operation, Ordering, Stated
from .values import COUNT, count_of

_SIGNS = {
    "×": "*", "*": "*", "x": "*", "times": "*", "multiplied by": "*", "+": "+", "plus": "+",
    "-": "-", "−": "-", "–": "-", "minus": "-", "less": "-", "/": "/", "÷": "/", "divided by": "/",
}  # fmt: skip
_SIGN = (
    r"(?:[×*+/÷−]|(?<= )[-–](?= )|(?<=\b1)-|\b(?:x|times|multiplied by|plus|minus|less(?! than)"
    r"|divided by)\b)"
)
_STOP = (
    r"(?:x|times|multiplied|plus|minus|less|divided|and|or|by|from|to|as|is|are|equals?|for|in|at"
    r"|on"
    r"|when|if|with|after|before|rounded|including|excluding|but|which|where|always|unless|except)"
)
_WORD = rf"(?!{_STOP}\b)[`'\"]?[^\W\d]\w{{0,80}}+[`'\"]?"
_PHRASE = rf"{_WORD}(?: {_WORD}){{0,4}}+"
_TERM = rf"\({{0,3}}(?:\d{{1,9}}+(?:\.\d{{1,9}}+)?|{_PHRASE})"
_INFIX = pattern(
    r"(?:\b(?P<cue>(?:(?:calculated|computed|derived|defined|obtained) (?:as|from|by)|"
    r"(?:always )?equals?(?: to)?|set to|is|as):? )|(?P<mark>[=:,(–—] ?|^|(?<=[.;] )))"
    rf"(?P<formula>{_TERM}(?:\){{0,3}} ?{_SIGN} ?{_TERM}){{1,12}}+\){{0,3}})"
)
_TOKEN = pattern(rf"{_SIGN}|[()]|\d+(?:\.\d+)?|{_PHRASE}")
_WORDED = pattern(
    r"\b(?:(?:calculated|computed|derived|obtained) (?:as|by) |equals? (?:to )?)?(?:the )?"
    r"(?P<how>sum of|total of|product of|difference (?:between|of)|ratio of|multiplying|dividing"
    r"|subtracting|adding|days (?:between|from))"
    rf" (?P<terms>{_PHRASE}(?:, {_PHRASE}){{0,8}}+,? (?:and|by|to|from|with) {_PHRASE})"
)
_COPY = pattern(
    r"\b(?:always (?:equals?(?: to)?|the same as|matches)|identical (?:to|with)"
    r"|(?:an? )?(?:exact )?(?:copy|duplicate) of"
    r"|mirrors|duplicates|repeats|equals|(?:always )?coincides with|never differs from|equal to"
    rf"|same (?:value |day |date )?as) (?P<other>{_PHRASE})"
)
_DAYS_ON = pattern(
    rf"\b(?P<other>\w{{1,80}}+) (?:plus|\+) (?P<days>{COUNT}) days\b"
    rf"|\b(?:set|always|exactly|due) (?P<count>{COUNT}) days from (?P<from>\w{{1,80}}+)"
)
_LATER = pattern(
    rf"(?:\b(?:always|exactly) |^)(?:exactly )?(?P<count>{COUNT}|an?)"
    r" (?P<unit>minute|hour|month|year)s? (?:after|later than|from|(?P<back>before))"
    rf" (?P<other>{_PHRASE})"
)
_WORDED_SIGNS = {
    "sum": "+", "total": "+", "adding": "+", "product": "*", "multiplying": "*", "ratio": "/",
    "dividing": "/", "subtracting": "-", "difference": "apart", "days": "apart",
}  # fmt: skip
_FINISHED = pattern(
    r"(?: days)?\)?\s?(?:[.;]|$|,? (?:rounded|throughout|without exception"
    r"|(?:on|in|for) (?:every|each|all) \w{1,20}\W?$|in \w{1,12}\W?$|for (?:the|this|each|that"
    r"|every) \w{1,20}"
    r"(?: item)?\W?$|and (?:is|never|always)|never|always))"
)
_ADJUSTED = pattern(
    r"\b(?:adjust\w{0,5}|net of|after (?:any |applying )?(?:discount|tax)\w{0,2}|summed|across"
    r"|aggregated)\b"
)
_UP = (
    r"after|later than|greater than|more than|higher than|larger than|above|exceeds?|follows"
    r"|at least|>=?|≥"
)
_DOWN = (
    r"before|earlier than|prior to|less than|lower than|smaller than|below|precedes?|at most|<=?|≤"
)
_ORDER = pattern(
    r"(?:\b(?:(?P<never>never|cannot|can['’]t|(?:must|does|will|can|is) (?:not|never)|no|not)"
    r"|always|must(?: always)?|guaranteed to)"
    r"(?: be| falls?| occurs?| comes?| is)? |(?P<bare>(?<=[,;.] )|(?<=\()|(?<=\bis )|"
    r"(?<=\bfalls )|(?<=, which )|(?<=\bcomes )|(?<=\boccurs )|(?<=\blies )))"
    rf"(?P<equal>(?:on|at|equal to|the same as) or )?(?:strictly )?(?:(?P<up>{_UP})|{_DOWN})"
    r"(?: or (?:equal to|on))?"
    rf" (?P<other>{_PHRASE})"
)
_OF_PARENT = pattern(
    r"\b(?:always|copied unchanged|(?P<never>never|cannot))(?: be| falls?)? (?:(?:on"
    r"|equal to) or )?"
    rf"(?:(?P<same>(?<=unchanged )from|the same as|equals?(?: to)?|identical to|matches)"
    rf"|(?P<up>{_UP})|{_DOWN})"
    r" (?:the |its )?(?:(?P<target>[`\w]{1,60}(?: \w{1,20})?) (?:of|on|in) (?:the|its) "
    r"(?:parent |related |corresponding )?(?P<table>\w{2,40})(?: table)?"
    r"|(?:parent )?(?P<dotted>\w{2,40})(?:\.|['’]s )(?P<field>\w{1,60}(?: date)?))"
    r"(?=[.,;)]|$| (?:for|of) (?:the same|that|the) \w{2,40}\.?$)"
)
# After a comma, "which" tells of every value; without one, it picks some out.
_TESTED = pattern(r"\b(?:when|where|whether|that|(?<!, )which)\b[^,;]{0,60}$")


def relation_claims(reading: Reading) -> Iterator[Stated]:
    for said in reading.said(_INFIX):
        tokens = _TOKEN.findall(said("formula"))
        extra = 0
        while tokens[-1] == ")" and tokens.count(")") > tokens.count("("):
            tokens.pop()
            extra += 1
        if said("mark").startswith("(") and ")" in tokens and tokens.count(")") > tokens.count("("):
            tokens.insert(0, "(")
        named = re.search(r"(\w{1,80})`? ?$", said.before[-90:]) if "=" in said("mark") else None
        if named and reading.column is None:
            said = said._replace(column=reading.columns.exactly(named[1]))
        equals = _Parser(reading, said.column, tokens).whole()
        if isinstance(equals, Operation):
            about = said.about(
                _is_unfinished(reading, said)
                or (
                    said("mark")[:1] in ("", ",", "(")
                    and not said("cue")
                    and not _is_arithmetic(tokens)
                )
            )
            start = said.match.start("cue" if said("cue") else "formula")
            about["span"] = start, said.match.end() - extra
            yield Formula(equals=equals, **about)
    yield from _worded(reading)
    for said in reading.said(_OF_PARENT):
        upward = bool(said("up")) != bool(said("never"))
        sign = "=" if said("same") else ">=" if upward else "<="
        table, target = said("table") or said("dotted"), said("target") or said("field")
        if not (said("same") and said("never")):
            target = target.strip(QUOTES)
            yield Names(table=table, target=target, plain=False, compared=sign, **said.about())
    for said in reading.said(_DAYS_ON):
        other = reading.columns.exactly(said("other") or said("from"))
        if other and other != said.column:
            days = float(count_of(said("days") or said("count")))
            about = said.about(_is_unfinished(reading, said))
            yield Formula(equals=Operation(other, "+", days), **about)
    for said in reading.said(_LATER):
        if (other := reading.columns.meant(said("other"), said.column)) and other != said.column:
            count = 1.0 if said("count").lower() in ("a", "an") else float(count_of(said("count")))
            equals = Operation(other, "-" if said("back") else "+", count)
            about = said.about(_is_unfinished(reading, said))
            about["unit"] = said("unit").lower()
            yield Formula(equals=equals, **about)
    for said in reading.said(_COPY):
        other = reading.columns.exactly(
            re.sub(r"(?i)^the | column$| throughout$| without exception$", "", said("other"))
        )
        if other and other != said.column and not said.before.endswith("or "):
            yield Formula(equals=other, **said.about(_is_unfinished(reading, said)))
    for said in reading.said(_ORDER):
        other = reading.columns.meant(said("other"), said.column) or reading.columns.exactly(
            re.sub(r"(?i)^the | (?:date|time|timestamp|value|amount)$", "", said("other"))
        )
        # ", before tax" says what an amount leaves out.
        timely = re.search(r"(?i)\b(?:before|after|prior to)\b", said.match[0])
        aside = said.match["bare"] is not None or "tax" in said("other")
        if timely and aside and not reading.type_of(other).startswith(("date", "time", "string")):
            continue
        tested = _TESTED.search(said.before)
        for_some = re.match(r" (?:for|on) (?!all|every|each|any|the same)", said.after)
        if other and other != said.column:
            above = bool(said("up")) != bool(said("never"))
            yield Ordering(
                other=other,
                above=above,
                strict="strictly" in said.match[0].lower() and not said("never"),
                **said.about(bool(tested or for_some) and said.match["bare"] is not None),
            )


def _is_arithmetic(tokens: list[str]) -> bool:
    """A slash or a dash alone is as likely to be punctuation."""
    return any(token.lower() in _SIGNS and token not in "/-–" for token in tokens)


def _is_unfinished(reading: Reading, said: Said) -> bool:
    return not _FINISHED.match(said.after) or reading.mentions(_ADJUSTED)


def _worded(reading: Reading) -> Iterator[Stated]:
    for said in reading.said(_WORDED):
        words = re.split(r"(?i),? (?:and|by|to|from|with) |, ", said("terms"))
        found = [reading.columns.meant(each, said.column) for each in words]
        columns = [each for each in found if each and each != said.column]
        how = said("how").split()[0].lower()
        if len(columns) < len(words):
            continue
        if how == "subtracting":
            columns.reverse()
        equals: Operand = columns[0]
        for column in columns[1:]:
            equals = Operation(equals, _WORDED_SIGNS[how], column)  # pyright: ignore[reportArgumentType]
        working = re.search(r"(?i)(?:business|working) $", said.before)
        yield Formula(equals=equals, **said.about(_is_unfinished(reading, said) or bool(working)))


class _Parser:
    """Arithmetic on the table's other columns; None if any part is something else."""

    def __init__(self, reading: Reading, column: str | None, tokens: list[str]) -> None:
        self._reading, self._column, self._tokens = reading, column, tokens[::-1]
        self._named = False

    def whole(self) -> Operand | None:
        found = self._chain("+-")
        return found if self._named and self._column and not self._tokens else None

    def _chain(self, signs: str) -> Operand | None:
        def operand() -> Operand | None:
            return self._chain("*/") if signs == "+-" else self._operand()

        left = operand()
        while left is not None and self._tokens:
            sign = _SIGNS.get(self._tokens[-1].lower())
            if not sign or sign not in signs:
                break
            self._tokens.pop()
            right = operand()
            left = None if right is None else Operation(left, sign, right)  # pyright: ignore[reportArgumentType]
        return left

    def _operand(self) -> Operand | None:
        token = self._tokens.pop() if self._tokens else ")"
        if token == "(":
            inner = self._chain("+-")
            return inner if self._tokens and self._tokens.pop() == ")" else None
        if token[0].isdecimal():
            return float(token)
        column = self._reading.columns.meant(token, self._column)
        self._named = True
        return None if column == self._column else column
