"""Claims read from what a clause's words mean, whatever their order or voice.

Each word becomes a letter, and a claim is a shape of letters. A word that is not known becomes `x`,
which few shapes allow: it may well qualify the claim.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from .naming import is_plain_name, table_key, terms
from .presence import PARTIAL, is_key
from .ranges import CLOCK, DATE, SPAN, SPECIAL, ends_of, is_dated, value_of
from .reading import HEDGED, NUMBER, Reading, Said, pattern
from .sorts import Format, Formula, Nulls, Operation, Ordering, Period, Range, Stated, Unique
from .subject import AKIN
from .values import COUNTS

_MEANINGS = {
    # Quantifiers: all, each, exactly one, none
    "A": r"(?:each \w{1,20} )?without (?:exception|fail)|100% of|always|every|all(?: \d[\d,]*)?"
    r"|invariably|guaranteed|must|shall|fully"
    r"|consistently|strictly|enforced|(?:limited|restricted|confined) to|exclusively|exactly"
    r"|every(?:one|body)|only ever|immer|stets|alle|jede[nmrs]?|siempre|toujours|sempre|altijd",
    "e": r"each|per",
    "1": r"(?:only|exactly|just|at most|no more than) (?:once|one|a single)|a single|one single",
    "N": r"no|not|never|none|cannot|can['’]t|\w{2,6}n['’]t|without|free of|non|nobody|nothing"
    r"|disallowed|forbidden|prohibited|nie(?:mals)?|nicht|keine?|nunca|jamais",
    # Empty, present, has, required, unique, duplicated
    "E": r"nulls?|nullable|missing|blanks?|empty|gaps?|absent|omitted|lack(?:s|ing)?|unfilled"
    r"|optional|unset",
    "P": r"populated|filled(?: in| out)?|present|provided?|supplied|supply|captured|recorded|known"
    r"|set(?! to| at)|available|specified|entered|assigned|collected|defined|attached"
    r"|vorhanden|gefüllt",
    "H": r"has|have|carr(?:y|ies)|contains?|holds?|includes?|lists?",
    "R": r"required|mandatory|compulsory|obligatory",
    "U": r"(?:natural|candidate|alternate|business|unique) key|one-to-one|1:1|unique(?:ly|ness)?"
    r"|distinct|(?:different|differs?) from (?:one another|each other)",
    "D": r"duplicat\w{1,3}|dupes|repeat(?:s|ed)?|recurs?|shar(?:e|es|ed)|re-?used|more than once"
    r"|twice(?= in\b|$)|collisions?",
    # Bounds that include their end, written before or after it, and those that do not
    "[": r">=|≥|at least(?: as \w{3,8} as)?|greater than or equal to|(?:on|at) or (?:after|above)"
    r"|min(?:imum)?\.?"
    r"|lowest|smallest|earliest|floor(?:ed)?|lower (?:bound|limit)|bounded below|since"
    r"|mindestens|al menos|au moins|(?:numbered|counted|counting) from"
    r"|(?:start|begin)(?:s|n?ing)? (?:at|in|from)",
    "]": r"<=|≤|at most|less than or equal to|(?:on|at) or (?:before|below)|max(?:imum)?\.?"
    r"|highest|largest|latest|ceiling|cap(?:ped)?|upper (?:bound|limit)|bounded above|up to"
    r"|höchstens|maximal|bis zu|como máximo|au plus"
    r"|limited to(?= [$€£]?\d{1,3}\b)"
    r"|(?:end|stop|top)(?:s|ing)? (?:out )?(?:at|in(?! \.?\d{1,3}\b))",
    "}": r"(?:or|and) (?:more|greater|higher|above|over|later|newer|after|up)|onwards?"
    r"|or older|upwards?"
    r"|at the (?:least|earliest)(?=\W*$)",
    "{": r"(?:or|and) (?:less|fewer|lower|below|under|earlier|younger|before)|at (?:the )?(?:most"
    r"|latest)(?=\W*$)",
    ">": r">|(?:greater|more|higher|larger|bigger|longer|later|newer) than|above|over|after|beyond"
    r"|exceed(?:s|ing)?|surpass(?:es)?|post-?dates?|(?:größer|mehr|höher|später) als|über"
    r"|(?<=immer )nach|(?<=nie )nach|(?<=stets )nach|mayor que|posterior a|supérieure? à",
    "<": r"<|(?:less|fewer|lower|smaller|shorter|cheaper|earlier) than|below|under|before|prior to"
    r"|pre-?dates?|precedes?|ahead of|(?:kleiner|weniger|früher) als|unter|vor|menor que"
    r"|anterior a|inférieure? à",
    "~": r"between|within|during|rang(?:es?|ing)|spans?",
    "=": r"=|equals?(?: to)?|(?:set|fixed|pegged|priced) (?:to|at)|(?:calculated|computed"
    r"|defined) as|amounts to"
    r"|(?:the )?same (?:day |date |value )?as",
    "+": r"positive",
    "*": r"times|×",
    "o": r"or",
    "b": r"is|are|be|was|were|stays?|remains?|falls?|lies?|comes?|go(?:es)?|serves as|acts as"
    r"|t(?:ook|akes?) place|happen(?:s|ed)?|occurred|runs?|ist|sind|lieg(?:t|en)",
    "d": r"days?|weeks?",
    "u": r"usd|eur|gbp|dollars?|euros?|cents|percent|units?|minutes?|hours?|seconds?|years?|kg"
    r"|(?<=\d )(?:credits|points|(?-i:[A-Z]{3}))",
    "T": r"rows?|records?|entry|entries",
    "": r"on (?:file|record)|from one \w{1,20} to (?:another|the next)"
    r"|the|an?|this|these|it|its|their|they|there|here"
    r"|of|in|on|at|for|to|by|with|from|and|across|among|throughout|do|does|will|can|ever|any"
    r"|values?|fields?|columns?|table(?:['’]s)?|dataset|data|cases|occurs?|appears?"
    r"|exists?|allow(?:s|ed)?"
    r"|permit(?:s|ted)|accept(?:s|ed)?|left|constraint|check|calendar|whole|entire|identifies|used"
    r"|currently|worth|(?:adults )?aged(?= \d)"
    r"|year(?= \d{4})|für|de[mr]|possible|other(?= \w+ (?:shares|has))",
}
_LETTERS = list(_MEANINGS)
_TOKEN = pattern(
    rf"(?=\S)(?:(?P<date>{SPAN}|{CLOCK}|{DATE})"
    r"|(?P<factor>twice|double|half)(?= (?:the|of)\b| \w+_)"
    # The longer phrases come first, where they begin with a word that has its own meaning.
    rf"|(?:{'|'.join(f'(?P<m{_LETTERS.index(c)}>{_MEANINGS[c]})' for c in '1}{[]UD=A')})(?![\w=])"
    rf"|(?P<number>{NUMBER}|(?:zero|{'|'.join(COUNTS)})\b)(?P<scale>k\b| ?%)?(?!\w)"
    rf"|(?:{'|'.join(f'(?P<n{n}>{words})' for n, words in enumerate(_MEANINGS.values()))})(?!\w)"
    r"|[`\w]+(?:['’]s\b)?|[^\s:.-])"
)
_CLAUSE = re.compile(r"(?:(?! [-–—] | so | and (?!\d)|: (?=\S+ \S))(?:[^,;()—]|(?<=\d),(?=\d)))+")
_JOINT = re.compile(r" *(?:[-–:] |so |and )?")
_CALLED = pattern(r"(?:[a-z]{1,20} ){0,2}?[a-z]{1,20}(?=[,.;]| \(| of | in )")
_RECURS = pattern(r"\b(?:shared|repeat(?:s|ed)|recurs|versions?|revisions?|scd|history)\b")
"""A business key is that of a thing, which may have several rows."""
_LONGEST = 160
_TELLING = frozenset("1#YANEPRUD+<>[]~")
"""Every shape has one of these, so a clause with none need not be searched for columns."""
_FACTORS = {"twice": 200.0, "double": 200.0, "half": 50.0}


class _Word(NamedTuple):
    letter: str
    """Or `S` the column, `C` another, `K` what one stands for, `#` a number, `Y` a date."""
    value: Any = None
    percent: bool = False


def clause_claims(reading: Reading) -> Iterator[Stated]:
    for start, end in reading.statements:
        at, last = start, ""
        while (at := _JOINT.match(reading.text, at, end).end()) < end:  # pyright: ignore[reportOptionalMemberAccess]
            clause = _CLAUSE.match(reading.text, at, end - (reading.text[end - 1] == "."))
            at = clause.end() if clause else at + 1
            if not clause or len(clause[0]) > _LONGEST or HEDGED.search(clause[0]):
                continue
            previous, last = last, clause[0]
            if _TELLING.isdisjoint(word.letter for _, word in _tokens(clause[0])):
                continue
            words, column = _words(reading, clause[0]), reading.column
            letters = "".join(word.letter for word in words)
            before = _words(reading, previous)[-1:] if clause[0].startswith("which") else []
            if any(word.letter == "C" for word in before) or not re.search("[^xSTC]", letters):
                continue
            said = reading.around(clause, start, end)
            if said.column != column or _ABOUT_SOME.search(said.before):
                continue
            yield from _grain(letters, words, said)
            if not column and (subject := re.match("[TAeNHb]*C", letters)):
                column = words[subject.end() - 1].value
                words[subject.end() - 1], letters = _Word("S"), letters.replace("C", "S", 1)
            if column:
                # In "no act lacks one", the noun is the rows'. A sign is often said of some only.
                if not re.search(r"(?i)\b(?:0|zero|positive)\b", clause[0]):
                    letters = re.sub(r"(?<=^[AN])x(?=[bHxE<>\[\]])", "T", letters)
                said = said._replace(column=column)
                yield from _presence(reading, letters, said)
                yield from _compared(reading, letters, words, said)


_ABOUT_SOME = pattern(
    r"\b(?:when|where|while|whether|true|flag|(?:number|count|share) of \w+ (?:with|who|that))\b"
    r"[^,]{0,120}(?:\band |[:(] ?)$|\b(?:null|blank|empty|missing|optional)\b"
)


@lru_cache(maxsize=1024)
def _tokens(clause: str) -> list[tuple[re.Match[str], _Word]]:
    return [(token, _meaning(token)) for token in _TOKEN.finditer(clause)]


def _words(reading: Reading, clause: str) -> list[_Word]:
    columns, found, words, at = reading.columns, _tokens(clause), [], 0
    own = set(columns.terms.get(reading.column or "", ()))
    # A comment that opens with "Running time, ..." may go on to call the column that.
    called = _CALLED.match(reading.text) if own else None
    aliases = {
        *(each for word in own for each in AKIN.get(word, ())),
        *terms(called[0] if called else ""),
        *(("number", "name", "code", "date") if own else ()),
    }
    while at < len(found):
        (token, word), size = found[at], 1
        word = _Word("") if not at and token[0] == "which" else word
        may_name = word.letter and (token[0][0].isalpha() or token[0][0] == "`")
        for length in range(min(3, len(found) - at) if may_name else 0, 0, -1):
            name = clause[token.start() : found[at + length - 1][0].end()]
            if not (name[-1].isalnum() or name[-1] in "_`"):
                continue
            if length == 1 and word.letter not in "xRPdu":
                continue
            named = columns.exactly(name)
            if table_key(name) == columns.table_key and not is_plain_name(name):
                word, size = _Word("T"), length
            elif named not in (None, reading.column) and (
                is_plain_name(name) or not set(terms(name)) <= own
            ):
                word, size = _Word("C", named), length
            elif named or (length == 1 and own and set(terms(name)) - {"s"} <= own):
                word, size = _Word("S"), length
            elif length == 1 and word.letter == "x" and columns.is_row(name):
                word = _Word("T")
            elif length == 1 and word.letter == "x" and (named := columns.standing_for(name)):
                word = _Word("S" if named == reading.column else "K", named)
            elif length == 1 and word.letter == "x" and aliases.intersection(terms(name)):
                word = _Word("S")
            else:
                continue
            break
        at += size
        words += [word] if word.letter else []
    return words


def _meaning(token: re.Match[str]) -> _Word:
    if token["date"]:
        return _Word("Y", token[0])
    if token["factor"]:
        return _Word("#", _FACTORS[token[0].lower()], percent=True)
    if token["number"]:
        scale = (token["scale"] or "").strip().lower()
        return _Word("#", value_of(token["number"]) * (1000 if scale == "k" else 1), scale == "%")
    return _Word(_LETTERS[int(token.lastgroup[1:])] if token.lastgroup else "x")


def _grain(letters: str, words: list[_Word], said: Said) -> Iterator[Stated]:
    """As in "one stock entry per shop" and "each guest makes at most one booking"."""
    ones = "".join("1" if word[:2] == ("#", 1) else word.letter for word in words)
    shape = re.fullmatch(r"[bH]*1x?Tx?T?[ex]([KCS]+)|T*b?Ue?([KC]+)", ones)
    shape = shape or re.fullmatch(r"[Ae]?([KS])S?[AHbx]{0,2}1x?T+", letters)
    shape = shape or re.fullmatch(r"N([KS])[Hbx]{0,2}>1T", ones)
    if "once" in said.match[0]:
        shape = shape or re.fullmatch(r"[Ae]?([KS])[bx]{0,2}1", letters)
    if not shape or (said.column and "S" not in shape[shape.lastindex or 0]):
        return
    if "x" in letters and not re.search(r"(?i)\b(?:per|each|every|can|no)\b|/", said.match[0]):
        return
    named = (
        word.value or said.column or "" for word in words[slice(*shape.span(shape.lastindex or 0))]
    )
    more = re.match(r",? (?:and|per)\b|, \w+(?:,| and\b|\.?$)", said.after)
    yield Unique(columns=tuple(dict.fromkeys(named)), **said.about(bool(more)))


def _presence(reading: Reading, letters: str, said: Said) -> Iterator[Stated]:
    core = re.sub("[STb]", "", letters.replace("EoE", "E"))
    if "NA" in core:
        return
    if (
        re.fullmatch("A*[HP]?NH?E[HP]?A?|ENP?", core)
        or (re.fullmatch("A+P|Pe?A+", core) and not re.match("AP[ST]", letters))
        or re.fullmatch("(?:S*b)?PeT|NT?bN[#S]", letters)
        or re.fullmatch("(?:AT+A?|eT+A|A)H(?:S*|#)P?", letters)
        or re.fullmatch("(?:A?[ST]*A?bA?|A?)RP?(?:AT+)?", letters)
    ):
        yield Nulls(when="never", **said.about())
    # What is said of a thing, as in "unique for each guest", is not said of the key that names it.
    of_thing = is_key(said.column) and re.search("[UD].*S", letters)
    if (
        re.fullmatch("H?NH?D~?|DN|N#D", core)
        or re.fullmatch("(?:[STAe]*b)?A?U(?:[Ae~]T+)?|eTU|UeT", letters)
        or (re.fullmatch("UT?S", letters) and _is_own_label(reading))
        or (re.fullmatch("eb?1T+", letters) and "value" in said.match[0])
    ):
        fair = of_thing or reading.mentions(PARTIAL) or re.match(r",? (?:with)?in\b", said.after)
        fair = fair or ("key" in said.match[0].lower() and any(reading.said(_RECURS)))
        yield Unique(columns=(said.column or "",), **said.about(bool(fair)))


def _is_own_label(reading: Reading) -> bool:
    """As `product_name` is in `products`."""
    words = reading.columns.terms.get(reading.column or "", ())
    return not is_key(reading.column) and set(words[:-1]) == reading.columns.table_terms


_SUBJECT = r"(?P<lead>(?:x(?=bA))?[STAeHbPu]*N?[STAHbPu]*(?P<verb>xS?)?b?A?)"
_COMPARED = re.compile(
    rf"{_SUBJECT}(?:(?P<sign>[<>\[\]])[STbu]*(?P<to>[#YC])|(?P<from>[#Y])[Sud]*(?P<side>[{{}}])"
    r"|(?P<plus>\+)x?|~+u?(?P<ends>[#Y]{2})|~?u?(?P<year>Y))[Sud]*(?:H?A[Tx]?T?)?"
)


def _gaps(letters: str, words: list[_Word], said: Said) -> Iterator[Stated]:
    """As in "a week after start_date" and "always within 3 days of start_date"."""
    shape = re.fullmatch(r"(?:[STAb=]*|[STAb]*x?A?(N?b?>|[~\[\]]))(#?)d([<>]?)C", letters)
    if not shape or not (shape[3] or shape[1] == "~"):
        return
    if not (shape[2] or re.search(r"(?i)\b(?:the day|an? (?:day|week))\b", said.match[0])):
        return
    days = float(words[shape.start(2)].value) if shape[2] else 1.0
    days *= 7 if re.search(r"(?i)\bweeks?\b", said.match[0]) else 1
    other, back = words[-1].value, shape[3] == "<"
    if not shape[1]:
        yield Formula(equals=Operation(other, "-" if back else "+", days), **said.about())
    elif days >= 1:
        above = (shape[1] in (">", "b>", "[")) != back
        yield Ordering(other=other, above=above, days=int(-days if back else days), **said.about())


def _compared(reading: Reading, letters: str, words: list[_Word], said: Said) -> Iterator[Stated]:
    if (
        re.fullmatch("#[ST]*b?N|[STHb]*Nx?#S*|ATHN#S", letters)
        and not words[letters.index("#")].value
    ):
        yield Format(shape="not zero", **said.about(said.match[0].endswith("none")))
    if re.fullmatch(r"[STAb=]*#\*?C", letters):
        amount = words[letters.index("#")]
        if amount.percent or "*" in letters:
            value = amount.value / (100 if amount.percent else 1)
            yield Formula(equals=Operation(words[-1].value, "*", value), **said.about())
    yield from _gaps(letters, words, said)
    if not (shape := _COMPARED.fullmatch(letters)):
        return
    lead, sign = shape["lead"], shape["sign"] or shape["side"] or ""
    firm = bool(re.search("[AN]", lead) or re.search("AT*$", letters))
    if "AT" in lead and re.search(r"(?i)\b(?:start|begin|end)s? in\b", said.match[0]):
        sign = ""  # every row does, and not only the first
    # Without a verb, "prices above 100" picks some out.
    stated = firm or "b" in lead or bool(re.search(r"\w ?[<>≤≥]", said.match[0]) and lead == "S")
    if re.match(r"\) (?:is|are|\w+s)\b", said.after):
        return  # an aside on the subject of another statement
    if "NA" in lead or (shape["verb"] and not (firm or (shape["ends"] and stated))):
        return
    if not stated and (
        sign in ("<", ">") or not (sign or shape["plus"] or (shape["ends"] and not lead))
    ):
        return
    never = "N" in lead
    if never and sign not in ("<", ">"):
        return
    above = (sign in (">", "[", "}")) != never
    dated, about = is_dated(reading, said.column), said.about(reading.mentions(SPECIAL))
    ends = [word for word in words[len(lead) :] if word.letter in "#YC"]
    if shape["plus"]:
        if not re.search(r"\b(?:zero|0|negative)\b", reading.text, re.IGNORECASE):
            yield Range(low=0, exclusive=True, **said.about(not stated and "x" in letters[:-1]))
    elif shape["to"] == "C":
        timely = re.search(r"(?i)\b(?:before|after|prior to)\b", said.match[0])
        clocked = "time" in f"{reading.type_of(said.column)} {said.column}".lower()
        stated = stated or said.match[0].startswith("at least as ")
        if stated and (dated or clocked or not timely):
            yield Ordering(other=ends[0].value, above=above, **about)
    elif dated or ":" in str(ends[0].value):
        is_within = firm and f"by {ends[0].value}" not in said.match[0]
        if all(end.letter == "Y" for end in ends) and (is_within or not shape["year"]):
            first, last = ends_of(ends[0].value)[0], ends_of(ends[-1].value)[1]
            first, last = (first, last) if not sign else (first, None) if above else (None, last)
            yield Period(first=first, last=last, **about)
    elif not shape["year"] and reading.column:
        is_label = is_key(said.column) and not (firm or "numbered" in said.match[0])
        in_days = "d" in letters and "day" not in terms(said.column or "")
        if is_label or in_days or "since" in said.match[0]:
            return
        if not all(re.fullmatch(r"\d{4}", end.value) for end in ends if end.letter == "Y"):
            return
        low, high = float(ends[0].value), float(ends[-1].value)
        if shape["ends"] or f"{low:g}" not in terms(said.column or ""):
            yield Range(
                low=low if above or not sign else None,
                high=None if above else high,
                exclusive=sign in ("<", ">") and not never,
                percent=ends[-1].percent,
                **about,
            )
