"""Claims that a column holds only certain values or codes."""

import re
from collections.abc import Iterator

from ..examples import Lead, is_placeholder, runs_in
from ..words import singular
from .naming import QUOTES, terms
from .reading import Reading, Said, pattern
from .sorts import DistinctCount, Examples, OneOf, Stated

_NUMERALS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
_NUMERALS += " fifteen sixteen"
COUNTS = {word: n for n, word in enumerate(_NUMERALS.split(), 1)} | {"single": 1}
COUNT = rf"(?:\d{{1,4}}|{'|'.join(COUNTS)})"

_QUOTED = (
    r"(?<!\w)(?:'[^'\n]{1,80}+'|\"[^\"\n]{1,80}+\"|`[^`\n]{1,80}+`|‘[^’\n]{1,80}+’"
    r"|“[^”\n]{1,80}+”)(?!\w)"
)
_FOR_NOW = r"(?-i:here|today|currently|at present|so far|respectively)"
_WORD = (
    r"(?!(?!(?-i:AS|IS|TO|IF|OR(?=[,.;)]|$)|CAN|ARE)\b)"
    r"(?:coded|labell?ed|written|spelled|codes?(?= \d)"
    r"|or|and|either|values|always|such|only|must|can|is|one of|where|which|with|depending"
    r"|indicating|based|for|if|when|as|to"
    r"|instead|rather"
    r"|are|exclusively|(?:chosen|drawn|selected|picked) from|domain|accepts|consisting|in the"
    r"|(?:restricted|limited|confined|constrained) to|like|including|holding"
    rf"|(?<=/\w )(?:flag|indicator)|(?<=\w )(?<!or ){_FOR_NOW})\b)"
    r"[\w+&<>$€£-](?:[\w+&<>-]|\.(?=\d)){0,30}+"
)
_BARE = rf"{_WORD}(?: {_WORD}){{0,3}}+"
_GLOSS = r"(?: \([^()]{1,80}+\))?+"
_ITEM = rf"(?:{_QUOTED}|{_BARE}){_GLOSS}"
_ITEMS = pattern(rf"(?:\b(?:or|and) )?({_QUOTED}|{_BARE}){_GLOSS}")
_LIST = rf"{_ITEM}(?:(?:,? (?:or|and) |, ?| ?[|/] ?){_ITEM}){{1,200}}+"
_CLOSED = pattern(
    r"(?:\b(?:(?P<strong>(?:(?:must be|always|is|can be) )?one of(?: the following| these)?"
    rf"(?: {COUNT})?(?: \w{{1,20}}(?=:))?|(?:(?:the )?(?:only|possible|valid|allowed|permitted"
    r"|accepted|distinct) ){0,2}"
    r"(?:values|codes|options|categories|statuses|states|types|levels)"
    r"(?:(?: (?:used|present|seen|found|stored|recorded|in use))? are| (?:of|being|can be)"
    r"|(?=:| \(| ['\"]))"
    r"(?: either| only)?"
    r"|tak(?:es?|ing)(?: on)?(?: only)? the values?|(?:with|has|holds)(?: only)? the values"
    r"|(?:two|three|four|five) (?:possible )?values,|"
    r"(?:restricted|limited|confined|constrained) to|enum(?:eration)?(?: of)?"
    r"|(?:chosen|drawn|selected|picked) from|(?:set|list) of values is|domain(?=:)|in(?= \{)"
    r"|only the (?:values|codes)"
    r"|(?:can only be|(?:contains|holds|is|takes) only|only (?:contains|holds|ever|takes)"
    r"|only (?:serves|covers|uses|accepts|offers|supports|allows)(?= (?-i:[A-Z'\"]))))"
    r"|(?P<open>like|includ(?:es?|ing)|such as|e\.g\.,?)|either|accepts|can be|must be|always|is"
    r"|are|holding"
    r"|(?P<sole>(?:only|exclusively|solely)(?: (?:in|at|from|by|to))?(?= (?-i:[A-Z'\"])))"
    r"|(?P<literal>labell?ed(?: as)?|(?:written|spelled)(?: out)? as)"
    r"|coded|codes?(?= \d)|as|(?<=consisting )of|only"
    r"|namely|specifically|into)"
    rf":? [({{\[]?|: |(?P<aside>\()|(?<=\w[,;] )(?=['\"])"
    r"|(?<=[a-z]; )(?=(?-i:[A-Z]{1,5}(?:, | or )))"
    r"|(?<=[a-z][,;] )(?=\d+ or \d+\.?$)|(?<=[-–—] )|(?<=^)|(?<=\. ))"
    rf"(?P<list>{_LIST})"
)
_CONSTANT = pattern(
    r"\b(?:all \w{1,30} (?:live|lie|are(?: located| based)?) in(?: the)?|always(?: set to"
    r"| equals?| equal to)?|(?:all|every) \w{1,30} (?:are|is)"
    r"|constant(?: value)?(?: of)?|immer|stets|siempre|toujours|only (?:holds|contains) the value"
    rf"|(?:the )?only value is|fixed (?:at|to)|set to(?=[^.;]{{1,40}} for (?:all|every) ))"
    rf":? (?P<value>{_QUOTED}|-?\d{{1,9}}(?:\.\d{{1,9}})?|true|false|zero|"
    rf"(?:{'|'.join(COUNTS)})(?= (?:minute|hour|day|month|year))|"
    r"(?-i:[A-Z]{1,5}))(?: (?:minute|hour|day|month|year)s?)?"
    r"(?=\s?(?:[.;)](?!\d)|$)| \([^()]{1,30}\)\.?$| in th(?:e|is) table\.?$| throughout\.?$"
    r"|, as |,? (?:since|because) | for (?:all"
    r"|every) \w+\.?$)"
)
_PROPER = r"(?-i:[A-Z][a-z]{1,20}(?: [A-Z][a-z]{1,20}){0,2})"
_SHARED = pattern(
    r"(?:(?:^|(?<=[,;:] )|(?<=\. )|\b(?:is|currently|the same|set to|a flat) )"
    rf"(?P<value>{_QUOTED}|\d{{1,9}}(?:\.\d{{1,9}})?|true|false|zero|(?-i:[A-Z]{{2,5}}))"
    r" (?:for|on|in) (?:every(?:one|body)|(?:all|every) (?P<rows>\w{1,30}))"
    r"|\b(?:always|(?:all|every) (?P<each>\w{1,30})(?: [a-z]{2,12}){1,2})(?: in| from"
    r"| at)?(?: the)?"
    rf" (?P<name>{_PROPER})(?: \((?P<code>\w{{1,5}})\))?)(?=[.;]|$)(?!\.\d)"
)
_CODE = rf"(?:{_QUOTED}|(?<![\w.'-])(?:-?\d{{1,4}}|(?-i:[A-Z][A-Z0-9]{{0,4}})|true|false)(?![\w']))"
_PAIR = pattern(
    rf"(?P<code>{_CODE})(?: ?(?:=>?|->|→|:) ?| [-–] (?!\d)| \((?!e\.g)| (?:is|for|if|when|means"
    r"|meaning|otherwise|für|para|pour"
    r"|(?:indicat|denot|represent|signif)\w{1,4}|stands for)\b"
    r"|(?<=[:,] \d)(?= [a-z]{3,20}(?<!s)(?:[,.;]|$)))"
    rf"|(?<=[a-z] )\((?P<after>{_CODE})\)"
)
_LAST_LABEL = re.compile(r"[^.,;()\n]{0,120}")
_OPEN = pattern(
    r"\b(?:etc|and so on|among others|others?|and more|includ\w{1,3}|such as|e\.g|examples?|like"
    r"|else|higher|lower|above|scale|rang\w{1,3}|up to|through|between)\b|\.\.\.|…|\d ?(?:to|-"
    r"|–) ?\d"
)
_ENDS = pattern(
    rf"(?: {_FOR_NOW})?[)}}\]]?\s?(?:[.;]|$|,? (?:depending|indicating|based|where|which"
    r"|representing|with|and (?:is|never)|never|only))"
)
_ACCEPTED = pattern(
    r" are (?:accepted|stocked|offered|supported|served|allowed|present|recorded)\.?$"
)
_NO_OTHERS = pattern(
    r",? (?:(?:only|exclusively|are used)(?=[.;)]|$)|are the only\b|(?:and )?no(?:thing else"
    r"| others?)\b)"
)
_THE_ONLY = pattern(
    r"[,;.] (?:and |but )?(?:with no others?\b|(?:those|these|they|which) are the only"
    r"|there (?:are|is) no others?|no other \w+ (?:occur|appear|exist|is|are)|nothing else)"
)
_OTHERWISE = pattern(r"\b(?:otherwise|else|the rest|all others?)\b")
_MORE = pattern(r"\b(?:another|or other|etc)\b")
_FOR_EXAMPLE = pattern(r"e\.g|ample|includ")
_SHOWN = pattern(r"\b(?:example|sample) values\b|\bexamples\b|\bvalues (?:include|such as|like)")
_SEVERAL = pattern(
    r"\b(?:list|separated|delimited|array|combination|one or more|the rest"
    r"|remain\w+)\b(?! of values)"
)
_SCALE = pattern(
    r"\b(?:lowest|highest|worst|best|least|most|minimum|maximum|none|unknown|unlimited|(?:mon"
    r"|sun)day|january)\b"
)
_FUNCTION_WORD = pattern(
    r"(?:an?|the|its|their|by|in|on|at|from|of|not) \w|.{0,80}\b(?-i:is|are|was|has)\b"
)
_STATE = pattern(r"(?:in|on|at|not) (?!the\b|an?\b)\w+$")
_UNEXPLAINED = pattern(rf"\), (?:(?:and|or) )?((?:{_QUOTED}(?:,? (?:and|or) |, )?){{1,50}}+)")
_NOTHING = frozenset({"null", "blank", "empty", "missing"})
_DISTINCT = pattern(
    r"\b(?:(?:has|have|contains?|takes|holds|with|there are) )?(?:only |exactly )?(?<![\d,.])"
    rf"(?P<count>{COUNT}) "
    r"(?P<how>distinct|unique|different|possible) values\b"
    rf"|\b(?:only|just|exactly|there are) (?P<few>{COUNT}) (?:distinct "
    rf"|different )?(?P<of>\w{{2,30}}s)"
    r"(?= (?:occur|appear|exist|are (?:used|present|in use|represented)|in (?:all|total))\b|[.;]|$)"
)
_ONE_OF_SO_MANY = pattern(
    rf"(?:^|(?<=[,;] )|(?<=\bis ))(?:always )?one of (?P<count>{COUNT})(?: [a-z]{{2,20}}){{0,2}}"
    r"(?=[.;]|$)(?!\.\d)"
)
_SAME = pattern(
    r"\b(?:(?:the same(?: [\d.]{1,9}%?)?|identical|constant) (?:for|in|on|across)"
    r" (?:every(?:body|one)|(?:all|every) \w+)"
    r"|(?:all|every) (?P<rows>\w{1,30}) \w{2,12} the same (?P<what>\w{1,30}(?: \w{1,30})?))"
    r"(?=[.;]|$)"
)
_BOUND = pattern(
    r"\d (?:or|and) (?:later|earlier|after|before|newer|older|above|below|higher|lower)$"
)
_AT_LEAST = pattern(r"(?:over|about|least|to|under|most|than) $")


def count_of(word: str) -> int:
    return COUNTS.get(word.lower()) or int(word)


def value_claims(reading: Reading) -> Iterator[Stated]:
    coded = list(_codes(reading))
    yield from coded
    for said in () if coded else reading.said(_CLOSED):
        if claim := _listed(reading, said):
            yield claim
    yield from _shared(reading)
    for said in reading.said(_CONSTANT):
        value = said("value").strip(QUOTES)
        if value.lower() not in _NOTHING and not reading.columns.exactly(value):
            bare = value.isalpha() and value == said("value") and value.isupper()
            if not (
                bare and not reading.type_of(said.column).startswith(("string", "varchar", "char"))
            ):
                value = "0" if value == "zero" else str(COUNTS.get(said("value"), value))
                # "Always two hours" may be kept in minutes.
                timed = re.search(r" (?:minute|hour|day|month|year)s?$", said.match[0])
                yield OneOf(values=(value,), wording="prose" if timed else "values", **said.about())
    for said in reading.said(_DISTINCT):
        loose = said("how").lower() == "possible" or bool(_AT_LEAST.search(said.before))
        own = {"value", *terms(said.column or "")}
        if not said("few") or own.issuperset(terms(said("of"))):
            yield DistinctCount(count=count_of(said("count") or said("few")), **said.about(loose))
    for said in reading.said(_ONE_OF_SO_MANY):
        yield DistinctCount(count=count_of(said("count")), at_most=True, **said.about())
    for said in reading.said(_SAME):
        is_own = set(terms(said("what"))) & {"value", *terms(said.column or "")}
        if not said("what") or (is_own and reading.columns.is_row(said("rows"))):
            yield DistinctCount(count=1, **said.about(reading.is_of_another(said)))
    if reading.column:
        yield from () if coded else _either(reading)
        yield from _examples(reading)


def _shared(reading: Reading) -> Iterator[OneOf]:
    """One value for all rows, as in "WA for all staff" and "all vendors are based in Fresno"."""
    for said in reading.said(_SHARED):
        rows = said("rows") or said("each") or "row"
        of_all = singular(rows) in ("row", "record") or reading.columns.is_row(rows)
        values = (said("value").strip(QUOTES), said("name"), said("code"))
        values = tuple("0" if each.lower() == "zero" else each for each in values if each)
        if values and values[0].lower() not in _NOTHING:
            yield OneOf(values=values, wording="prose", **said.about(not of_all))


def _either(reading: Reading) -> Iterator[OneOf]:
    """As in "marks members with 'Y' and everybody else with 'N'"."""
    for start, end in reading.sentences if reading.mentions(_OTHERWISE) else ():
        found = list(re.compile(_QUOTED).finditer(reading.text, start, end))
        values = tuple(each[0].strip(QUOTES) for each in found)
        are_codes = len(values) == 2 and max(map(len, values)) <= 3
        if are_codes and _OTHERWISE.search(reading.text, found[0].end(), end):
            about = reading.around(found[0], start, end)
            loose = about.hedged or reading.mentions(_MORE) or about.before.endswith("or ")
            span, column = (start, end), reading.column
            yield OneOf(values=values, column=column, span=span, loose=loose)


def _examples(reading: Reading) -> Iterator[Examples]:
    text = reading.text[:2000]
    for run in runs_in(text) if re.search(r"(?i)e\.g|ample|values", text) else ():
        is_shown = run.values[0].is_quoted or (len(run.values) > 1 and _SHOWN.search(run.before))
        is_shown = is_shown and re.match(r"\W{0,3}(?:$|[A-Z]|etc)", text[run.values[-1].end :])
        is_shown = is_shown and run.lead is Lead.EXAMPLE and _FOR_EXAMPLE.search(run.before)
        if is_shown and not any(is_placeholder(text, each.start, each.end) for each in run.values):
            values = tuple(each.text for each in run.values)
            span = run.values[0].start, run.values[-1].end
            span = next((s for s in reading.sentences if s[1] >= span[1]), span)
            yield Examples(values=values, column=reading.column, span=span)


def _listed(reading: Reading, said: Said) -> OneOf | None:
    items = _ITEMS.findall(said("list"))
    if not said.match.start() and re.fullmatch(r"[^,]{4,}(?:, \w)+,? or \w", said("list")):
        items = items[1:]  # as in "Sex, M or F"
    quoted = all(item[0] in QUOTES for item in items if item.lower() not in _NOTHING)
    values = [
        re.sub(r"^[$€£](?=\d)", "", item.strip(QUOTES))
        for item in items
        if item.lower() not in _NOTHING
    ]
    if not values or any(map(reading.columns.exactly, filter(lambda v: len(v) > 3, values))):
        return None
    if _BOUND.search(said("list")):
        return None
    # "On hold" is a value where a list was announced, and otherwise prose.
    phrases = [value for value in values if not (said("strong") and _STATE.match(value))]
    if not quoted and any(map(_FUNCTION_WORD.match, phrases)):
        return None
    coded = quoted or all(re.fullmatch(r"-?[\d.]+|[A-Z]", value) for value in values)
    choice = bool(re.search(r" or |[|/]", said("list")))
    count = re.match(rf"(?i).*\bone of ({COUNT}) ", said.match[0])
    if count and count_of(count[1]) > len(items):
        return None  # as in "one of ten bands, labelled A to J"
    if re.search(r",| or ", said("list")):  # then a slash is part of a value, as in N/A
        for joined in re.findall(r"\w+(?:/\w+)+", "" if quoted else said("list")):
            values.append(joined)
    shut = bool(said("sole")) or reading.mentions(_THE_ONLY)
    if said.match[0].lower().startswith("of ") and not _NO_OTHERS.match(said.after):
        return None
    # "Regions are A, B and C" lists them all.
    own = set(reading.columns.terms[said.column or ""])
    listing = (
        said.match[0].startswith("are ")
        and own & (subject := set(terms(said.before)))
        and subject <= own | {"the"}
    )
    choice = choice or bool(shut or listing or _NO_OTHERS.match(said.after))
    if not (said("strong") or choice or quoted or said("aside") or ":" in said.match[0]):
        return None
    is_open = (
        said("open")
        or _SEVERAL.search(said.before)
        or _OPEN.search(f"{said.before[-40:]} {said.after[:40]}")
    )
    is_open = is_open or re.search(r"(?i)\b(?:etc|others|more|so on)$|\d-\d", said("list"))
    is_open = is_open or (not (quoted or shut) and "whether" in said.before.lower())
    # "Three departments: A, B and C" lists them all.
    counted = re.search(rf"(?i)\b({COUNT}) (?:\w+ )?\w+s$", said.before[-60:])
    choice = choice or bool(counted and count_of(counted[1]) == len(items))
    is_closed = said("strong") or choice or (quoted and ":" in said.match[0])
    is_open = is_open or (said("sole") and reading.is_of_another(said))
    is_ended = _ENDS.match(said.after) or _NO_OTHERS.match(said.after)
    is_ended = is_ended or (said("sole") and _ACCEPTED.match(said.after))
    loose = bool(is_open or not is_closed or not is_ended)
    firm = said("strong") or (quoted and choice) or (coded and choice)
    wording = "prose" if not firm else "values" if coded else "labels"
    is_literal = said("literal") and choice and said("list")[0].isupper()
    if is_literal or (said.before.endswith("stored ") and max(map(len, values)) == 1):
        wording = "values"
    about = said.about(loose)
    start, end = about["span"]
    about["span"] = start + len(said.match[0]) - len(said.match[0].lstrip(":( ")), end
    return OneOf(values=tuple(values), wording=wording, **about)


def _codes(reading: Reading) -> Iterator[OneOf]:
    """A legend, such as "1 = open, 2 = closed", which may run over several sentences."""
    text = reading.text
    pairs = [
        found
        for found in (_PAIR.finditer(text) if reading.column else ())
        if not reading.columns.exactly(code := found["code"] or found["after"]) or len(code) < 3
    ]
    codes = [(found["code"] or found["after"]).strip(QUOTES) for found in pairs]
    values = tuple(dict.fromkeys(code for code in codes if code.lower() not in _NOTHING))
    if len(values) < 2:
        return
    first, last = pairs[0], pairs[-1]
    start = first.start()
    if first["after"]:
        start = max(text.rfind(" ", 0, start - 1) + 1, 0)
    label = _LAST_LABEL.match(text, last.end())
    end = last.end() if last["after"] or not label else label.end()
    end += last[0].endswith("(") and text[end : end + 1] == ")"
    for run in _UNEXPLAINED.findall(text, start, end):  # as 'b' is in "'a' (x), 'b', 'c' (y)"
        plain = (code.strip(QUOTES) for code in re.findall(_QUOTED, run))
        values = tuple(dict.fromkeys((*values, *plain)))
    sentence = next(span for span in reading.sentences if span[1] > first.start())
    said = reading.around(first, *sentence)
    tail = _THE_ONLY.split(text[end : end + 80].partition(". ")[0])[0]
    numbers = sorted(int(value) for value in values if re.fullmatch(r"-?\d{1,9}", value))
    # Two numbers are often the ends of a scale, or values with a special meaning.
    ends = len(numbers) == len(values) and (
        (len(numbers) <= 3 and numbers[-1] - numbers[0] >= len(numbers))
        or (len(numbers) == 2 and (numbers[0] < 0 or _SCALE.search(text, start, end)))
    )
    is_open = _OPEN.search(f"{said.before[-60:]} {tail}") or re.search(
        r"\b(?:etc|and so on|e\.g)\b|\.\.\.|…|\d(?:\+| or more)", text[start:end]
    )
    is_open = is_open or (said.before.endswith("from ") and " to " in text[start:end])
    is_firm = re.search("[='\"]", first[0]) or numbers or set(values) == {"Y", "N"}
    is_firm = is_firm or (max(map(len, values)) == 1 and " or " in text[start:end])
    unread = re.match(r",? (?:and |or )?(?:\d|['\"]|[A-Z]{1,3}\b)", tail)
    yield OneOf(
        values=values,
        wording="values" if is_firm else "prose",
        column=reading.column,
        span=(start, end),
        loose=bool(ends or is_open or unread or said.hedged),
    )
