"""Claims about bounds: of numbers, signs and dates."""

import re
from calendar import month_abbr
from collections.abc import Iterator

from msgspec.structs import replace

from .naming import terms
from .reading import NUMBER, Reading, Said, number, pattern
from .sorts import Period, Range, Stated
from .subject import AKIN
from .values import COUNTS

_VALUE = rf"(?:{NUMBER}|(?:zero|{'|'.join(COUNTS)})\b)"
_UNIT = r"(?: ?%| percent)?"
_WHOLE = r"(?![\w:/]|[.,-]\d)"
_BETWEEN = pattern(
    r"(?:(?P<cue>\b(?:rang(?:es?|ing|ed)|var(?:ies|ying|y)|(?:on an? |in the |within the )?"
    r"(?:scale|range)|values?)(?: is| are| of|:)? )?"
    rf"(?:\b(?P<lead>between|from) )?(?<![\w.,/:-])(?P<low>{_VALUE}){_UNIT}(?: \([^()]{{1,30}}\))?"
    r"(?P<link> (?:and|to|through|up to) | ?(?:-|–|—|\.\.) ?|-to-)"
    rf"(?P<high>{_VALUE}){_UNIT}{_WHOLE}"
    r"(?P<scale> (?:(?:[\w-]{1,12} )?scale|range|rating|score|block|band|series|interval))?"
    rf"|\bin (?:the (?:range|interval) )?\[(?P<from>{NUMBER}), ?(?P<to>{NUMBER})\])"
)
_ALWAYS = (
    r"(?:(?:is |are )?always|must(?: always)? be|(?:all )?values are(?: all)?|strictly"
    r"|guaranteed to be)"
)
_NEVER = (
    r"(?:never|cannot|can['’]t|(?:must|does|do|will|can) (?:not|never)|no values?(?: is)?)(?: be"
    r"| go(?:es)?| falls?| drops?)?"
)
_OVER = (
    r"(?:greater than|more than|higher than|(?:larg|fast|heavi|tall)er than|above|over"
    r"|exceeds?|>(?!=))"
)
_UNDER = r"(?:less than|lower than|smaller than|fewer than|below|under|<(?!=))"
_BOUND = pattern(
    rf"(?<!\w)(?:(?P<floor>{_NEVER} {_UNDER}|(?:{_ALWAYS} )?(?:at least|no less than"
    r"|greater than or equal to|>=|≥)"
    r"|(?:with )?(?:an? |the )?min(?:imum)?(?: value)?(?: is| of|:)"
    r"|the (?:smallest|lowest|cheapest|minimum)(?: \w{1,20}){1,3}? is(?: worth)?)"
    rf"|(?P<ceiling>{_NEVER} {_OVER}|(?:{_ALWAYS} )?(?:at most|no (?:more|greater|higher) than"
    r"|less than or equal to|<=|≤)"
    r"|capped at|up to|(?:with )?(?:an? |the )?max(?:imum)?(?: value)?(?: is| of|:)"
    r"|the (?:largest|highest|biggest|maximum)(?: \w{1,20}){1,3}? is(?: worth)?)"
    rf"|(?:{_ALWAYS} )?(?:(?P<over>{_OVER})|{_UNDER})) ?(?P<value>{_VALUE}){_UNIT}{_WHOLE}"
)
_FIRM_START = pattern(rf"{_ALWAYS}|{_NEVER}|capped|with|the |(?:an? )?m(?:in|ax)")
_EXTREME = pattern(r"the \w+ (.+) is\b")
_OPENS = pattern(r"(?:^|[,(:;–—] ?|\band |, which is |\b(?:always|values?|integer|number) )$")
_COUNTING = pattern(
    r"\b(?:(?:number|count|share|percent\w{0,3}|proportion|total|sum) of|whether|flag"
    r"|indicat\w{1,3}|true)\b[^,(:]{0,200}$"
    r"|\b(?:aged?s?|days?|hours?|grades?|weeks?|months?|lines?|positions?|digits|characters) $"
)
_OTHER_UNIT = pattern(
    r" ?(?:char|digit|letter|word|byte|decimal|[ap]\.?m\b|k\b|thousand|million|billion|times|rows"
    r"|records|distinct|unique"
    r"|(?:indicat|mean|denot|represent|suggest|signif)(?:e?s|ies)?\b|(?:is|are|for|if|when)\b|=)"
)
SPECIAL = pattern(
    r"(?<![\w.])(?:-1|-?9{2,6}) (?:=|for|if|when|means|indicat|denot|represent)|\bsentinel"
)
_SIGN = pattern(
    rf"\b(?:(?P<floor>unsigned|non-?\s?negative|{_NEVER} negative|not negative|negative (?:values"
    rf"|numbers"
    r"|amounts) (?:do not|never|are not) \w{1,12}|no negative (?:values|numbers|amounts)"
    r"|(?:always )?(?:(?:zero|0) or (?:more|greater|positive|higher|above)|positive or zero))"
    rf"|(?P<ceiling>{_NEVER} positive|(?:always )?(?:zero or negative|negative or zero))"
    rf"|(?:{_ALWAYS}|(?:stored|recorded|expressed"
    rf"|held|booked|posted|entered|shown|kept|given|written|reported) (?:as"
    rf"|with)) (?:an? )?(?:strictly )?(?P<sign>positive|negative)"
    r"|(?P<minus>(?:with|carries|has) a (?:minus|negative) sign(?=[.,;)]|$))"
    r"|(?P<kind>positive)(?= (?:integer|whole|decimal|number|amount|value)s?\s?(?:[.,;)]|$|(?:in"
    r"|of|that|representing) ))"
    r"|(?<=[,;] )(?:(?P<last>positive)|(?P<debit>negative))(?=[.)]|$)(?<!ive, [np]\w{7}))\b"
)
_NEGATIVES = pattern(
    r"(?<!never )(?<!non-)(?<!not )(?<!no )\bnegative (?:for|if|when|values|amounts|numbers)(?! "
    r"(?:do not|never|are not))"
)
_ZERO = pattern(r"\b(?:zero|0),? (?:for|if|when|means|indicat|or\b)")
_OUT_OF = pattern(
    r"(?:(?<=score )|(?<=rating )|(?<=mark )|(?<=, ))out of (?P<value>\d{1,4}|five|ten)"
    r"(?: stars| points)?(?=[.;)]|$)(?!\.\d)"
    r"|\bon an? (?P<points>\d{1,3}|four|five|seven|ten)[- ](?:point|star) scale\b"
)
_FRACTION = pattern(
    r"\b(?:as|is) an? (?:decimal )?(?:fraction|proportion|probability)\b(?! of (?:an? |the )?"
    r"(?:day|hour|year|second))"
)

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
_YEAR = r"(?:1[6-9]|2[01])\d\d"
DATE = (
    rf"['\"]?(?:(?:\d\d? )?{_MONTH} (?:\d\d?(?:st|nd|rd|th)?,? )?)?{_YEAR}(?:-\d\d(?:-\d\d)?"
    r"(?!\d))?(?!\w)['\"]?"
)
CLOCK = r"\b[012]?\d:[0-5]\d\b(?! ?[ap]\.?m\b|:)"
_QUARTERS = ("first", "second", "third", "fourth")
SPAN = rf"\b(?:(?:(?:{'|'.join(_QUARTERS)}) quarter(?: of)?|q[1-4]) {_YEAR}|{_YEAR}s)\b"
_PERIOD = pattern(
    r"(?:\b(?:between|from|spans?|spanning|cover(?:s|ing)?|range:?|(?:limited|restricted) to)"
    r" (?:(?:the )?(?:calendar )?years )?|(?<=\())"
    rf"(?P<first>{DATE}|{_MONTH}(?= \w+ {_MONTH} {_YEAR})|{CLOCK})"
    rf"(?: (?:and|to|through|until) | ?[-–] ?)(?P<last>{DATE}|{CLOCK})"
    rf"|\b(?:(?:{_NEVER}|no|none|not)(?: \w{{1,12}}){{0,2}} (?:before|earlier than|prior to)"
    r"|on or after|since"
    r"|(?:start|begin|commenc)(?:e?s|n?ing)? (?:in|from|on|with)(?: the(?: year)?)?"
    r"|(?:earliest|oldest|(?<=the )first(?= one| year| value))(?: \w{1,12}){0,3}? (?:is|was born in"
    r"|is from|dates from)|(?:go(?:es|ing)?"
    r"|dat(?:es|ing)|reach(?:es)?) back (?:only )?(?:to|as far as)|nothing (?:is )?(?:before"
    r"|older than))"
    rf" (?P<since>{DATE})|\b(?:from |in )?(?P<onward>{DATE}) (?:onwards?|or later|and later|to "
    r"(?:the )?present)"
    rf"|\b(?:(?:{_NEVER}|no|none|not)(?: \w{{1,12}}){{0,2}} (?:after|later than)|on or before"
    rf"|up to|(?:ends|stops) (?:in|with|at)(?: the)?|latest(?: \w{{1,12}})? is) (?P<until>{DATE})"
    r"|\b(?:always|all(?: \w{1,12})?(?: are| fall)?|only"
    r"|(?:(?:holds|contains|has|covers|lists|includes) only|only (?:holds|contains|covers|lists"
    r"|includes))(?: \w{1,20}){1,2}(?= after| before)) (?:(?:after|later than|from) "
    rf"(?P<after>{DATE})|(?:before|earlier than) (?P<before>{DATE})"
    rf"|(?:in|within|during) (?:the year )?(?P<during>{DATE})"
    rf"(?:(?:, {_YEAR})*,? (?:or|and) (?P<also>{_YEAR})\b)?)"
)
_WHEN = pattern(
    rf"(?<=, )(?:in|during) (?P<during>{DATE})(?=[.;]|$)"
    rf"|\b(?:all|every) (?P<rows>\w{{1,30}}) (?:had |were |was )?(?P<verb>\w{{2,20}}) by"
    rf" (?P<by>{DATE})(?=[.;]|$)"
)
_UPKEEP = pattern(r"\b(?:add|introduc|renam|backfill|migrat|chang|correct|reset|fix|convert)")
_TODAY = pattern(
    rf"\b(?:(?:{_NEVER}|not|no) (?:(?:dates? )?in the future|(?:an? )?future(?: dates?|-dated)|"
    r"(?:after|later than) (?:today|the current date))"
    rf"|{_ALWAYS} (?:a date )?in the (?:past|(?P<future>future)))\b"
)
_UNITS = [
    [unit.split("/") for unit in units.split()]
    for units in (
        "year month week day hour minute second millisecond/ms",
        "kilometre/kilometer/km metre/meter centimetre/centimeter/cm mile foot/feet inch",
        "tonne kilogram/kg gram pound/lb ounce",
        "dollar/euro/usd/eur cent thousand million",
    )
]
_SECONDS = {"millisecond": 0.001, "second": 1, "minute": 60, "hour": 3600}
_KEPT_IN = pattern(rf"\bin ({'|'.join(_SECONDS)})s\b")
_TIMED = pattern(rf"(?<!\bin) ({'|'.join(_SECONDS)})s?(?: \([^()]{{1,30}}\))?(?:[.;]|$)")
_PER = pattern(r"\b(?:per|an?|each|the|that|of) (?:year|month|week|day|hour)\b")
_MONTHS = {name.lower(): place for place, name in enumerate(month_abbr)}
_EPOCH = pattern(r"\b(?:epoch|seconds|milliseconds|days|elapsed)\b")


def range_claims(reading: Reading) -> Iterator[Stated]:
    yield from _between(reading)
    yield from _bounds(reading)
    yield from _signs(reading)
    yield from _periods(reading)


def in_own_unit(reading: Reading, claim: Range) -> Range:
    """Loose if the bounds may be in another unit, as in "one to five years, in months"."""
    text, (start, end) = reading.text[:1000], claim.span or (0, 0)
    kept = _KEPT_IN.findall(text)
    timed = _TIMED.search(text, start)
    if len(kept) == 1 and timed and timed.start() <= end:
        scale = _SECONDS[timed[1].lower()] / _SECONDS[kept[0].lower()]
        low, high = (bound and bound * scale for bound in (claim.low, claim.high))
        return replace(claim, low=low, high=high)
    # A unit that the comment states is the one that it is held to, whatever the name says.
    name = "" if kept else " ".join(terms(reading.column or ""))
    said = set(terms(_PER.sub("", f"{name}, {text}")))
    mixed = any(sum(not said.isdisjoint(unit) for unit in units) > 1 for units in _UNITS)
    return replace(claim, loose=True) if mixed else claim


def value_of(text: str) -> float:
    return 0.0 if text.lower() == "zero" else COUNTS.get(text.lower()) or number(text)


def is_dated(reading: Reading, column: str | None) -> bool:
    if reading.type_of(column).startswith(("date", "timestamp")):
        return True
    return not {"year", "yr", "date"}.isdisjoint(terms(column or "")) or (
        column or ""
    ).lower().endswith(("year", "date"))


def _of_something_else(said: Said, *bounds: str) -> bool:
    """As in "number of people aged 18 to 24", or "3 to 5 characters"."""
    in_name = not set(bounds).isdisjoint(terms(said.column or ""))
    return in_name or bool(_OTHER_UNIT.match(said.after))


def _between(reading: Reading) -> Iterator[Stated]:
    found = list(reading.said(_BETWEEN))
    for said in found:
        ends = said("low") or said("from"), said("high") or said("to")
        low, high = map(value_of, ends)
        cued = said("cue") or said("scale") or said("from")
        opens = _OPENS.search(said.before[-12:])
        opens = opens or (
            len(said.before.split()) <= 3
            and said.after in ("", ".")
            and not _COUNTING.search(said.before)
        )
        if low >= high or _of_something_else(said, *ends):
            continue
        if said("link") == " and " and said("lead").lower() != "between":
            continue
        if all(re.fullmatch(_YEAR, end) for end in ends) and (
            is_dated(reading, said.column) or not cued
        ):
            continue
        if not (cued or opens or (said("lead") and not _COUNTING.search(said.before))):
            continue
        rival = len(found) > 1 or reading.mentions(SPECIAL)
        yield Range(low=low, high=high, percent="%" in said.match[0], **said.about(rival))


def _bounds(reading: Reading) -> Iterator[Stated]:
    for said in reading.said(_BOUND):
        firm = _FIRM_START.match(said.match[0]) or _OPENS.search(said.before[-12:])
        if not firm or _of_something_else(said, said("value")) or is_dated(reading, said.column):
            continue
        own = {"value", "one", *terms(said.column or ""), *reading.columns.table_terms}
        extreme = _EXTREME.match(said.match[0])
        if extreme and own.isdisjoint(terms(extreme[1])):
            continue  # as in "the lowest discount is 5", on a price
        if said("value").lower() in COUNTS and not re.match(r"[.,;)]|$", said.after):
            continue  # as in "at least one order"
        if said.before.lower().endswith("values ") and not _FIRM_START.match(said.match[0]):
            continue  # as in "values under 10 call for a new order"
        if said.before.endswith("and ") and _COUNTING.search(said.before):
            continue
        value, about = value_of(said("value")), said.about(reading.mentions(SPECIAL))
        about["percent"] = "%" in said.match[0]
        exclusive = not (said("floor") or said("ceiling"))
        if said("floor") or said("over"):
            yield Range(low=value, exclusive=exclusive, **about)
        else:
            yield Range(high=value, exclusive=exclusive, **about)


def _signs(reading: Reading) -> Iterator[Stated]:
    for said in reading.said(_SIGN):
        negative = said("ceiling") or said("minus") or said("debit")
        negative = negative or said("sign").lower() == "negative"
        exclusive = not (said("floor") or said("ceiling") or reading.mentions(_ZERO))
        if negative:
            loose = reading.is_of_another(said) or said.before.endswith("positive, ")
            yield Range(high=0, exclusive=exclusive, **said.about(loose))
        else:
            both = reading.mentions(_NEGATIVES) or reading.mentions(SPECIAL)
            yield Range(low=0, exclusive=exclusive, **said.about(both))
    for said in reading.said(_OUT_OF):
        yield Range(high=value_of(said("value") or said("points")), **said.about())
    for said in reading.said(_FRACTION):
        yield Range(low=-1, high=1, **said.about())


def ends_of(text: str) -> tuple[str | None, str | None]:
    """The first and last of a decade, a quarter, or anything that `_day_of` reads."""
    if not re.fullmatch(SPAN, text := text.lower()):
        return _day_of(text), _day_of(text)
    if text.endswith("s"):
        return text[:4], str(int(text[:4]) + (99 if text.endswith("00s") else 9))
    quarter = int(text[1]) if text[0] == "q" else _QUARTERS.index(text.split()[0]) + 1
    return f"{text[-4:]}-{3 * quarter - 2:02}", f"{text[-4:]}-{3 * quarter:02}"


def _day_of(text: str) -> str | None:
    """As much of YYYY-MM-DD as is given, or HH:MM."""
    text = text.strip("'\"").zfill(5 if ":" in text else 0)
    if not (month := re.search(_MONTH, text, re.IGNORECASE)):
        return text or None
    *days, year = re.findall(r"\d+", text.partition("-")[0])
    day = f"-{int(days[0]):02}" if days else ""
    return f"{year}-{_MONTHS.get(month[0][:3].lower(), 1):02}{day}"


def _periods(reading: Reading) -> Iterator[Stated]:
    dates = reading.columns.dated
    for said in reading.said(_PERIOD, of_table=True):
        of_table = said.column is None
        if of_table and len(dates) == 1:
            said = said._replace(column=dates[0].name)
        is_clock = ":" in said("first") and not of_table
        if not (is_clock or is_dated(reading, said.column)) or _EPOCH.search(said.before):
            continue
        first = said("first") or said("since") or said("onward") or said("after") or said("during")
        last = said("last") or said("until") or said("before") or said("also") or said("during")
        if first.isalpha():  # as in "May to June 2020"
            first += f" {re.findall(_YEAR, last)[0]}"
        theirs = not of_table and said.match[0].startswith(("begin", "start", "end", "stop"))
        theirs = theirs and reading.is_of_another(said)
        if not last and re.search(r"(?i)\b(?:all|every) \w+ $", said.before):
            last = first if re.match(r"(?i)\w+ in ", said.match[0]) else ""
        audit = of_table and not {"modified", "update", "load"}.isdisjoint(
            terms(dates[0].name if dates else "")
        )
        yield Period(first=_day_of(first), last=_day_of(last), **said.about(audit or theirs))
    for said in reading.said(_WHEN):
        if said("by"):  # The verb must be what the column dates.
            verb = terms(said("verb"))[0]
            is_own = not AKIN.get(verb, {verb}).isdisjoint(terms(said.column or ""))
            is_own = is_own and reading.columns.is_row(said("rows"))
        else:  # It must follow what the column holds, and not something that was done to it.
            is_own = said.match.start() == len(said.before) and not _UPKEEP.search(said.before)
        if is_own and is_dated(reading, said.column):
            last = _day_of(said("during") or said("by"))
            yield Period(first=_day_of(said("during")), last=last, **said.about())
    for said in reading.said(_TODAY):
        ends = {"first": "today"} if said("future") else {"last": "today"}
        yield Period(**ends, **said.about())
