"""Examples that a comment's own words say are personal, whatever its column is called.

A topic needs two things that are each common alone: a word anywhere in what the comment says of
its column, such as "plate", and an example with the shape of such a thing.
"""

import re
from collections.abc import Callable, Iterator
from ipaddress import ip_address
from typing import NamedTuple

from .examples import STOP, Lead, Run, Value, is_format, runs_in
from .fitting import OTHER_THINGS, is_like, is_value
from .named import LEGAL_FORM, NO_SURNAME, PLACE_WORDS, is_name, names_things
from .passing import SYSTEMS, is_account, is_made_up
from .patterns import pattern
from .people import given_names
from .shapes import DATE, Leak
from .subjects import ASPECTS, Sort, is_of_people, is_summary, singulars, sort_said, tells_who
from .words import is_common, is_ordinary, words_of

_LEADS = frozenset(
    b"g eg like such example examples instance include includes including usually mostly typically "
    b"often always currently among say says ejemplo exemplo exemple esempio beispiel bijv "
    b"zoals".split()
)
_OTHER_LEADS = pattern(r"\([A-Z\d]|'s is |est is |z\. ?B|, as in ")


class _Topic(NamedTuple):
    sort: Sort
    said: re.Pattern[str]
    fits: Callable[[str], object]
    unless: re.Pattern[str]


def _topic(sort: Sort, said: str, fits: str | Callable[[str], object], unless: str) -> _Topic:
    shape = pattern(fits) if isinstance(fits, str) else None
    test = (lambda value: shape.fullmatch(value)) if shape else fits
    return _Topic(sort, pattern(rf"\b(?:{said})\b"), test, pattern(rf"\b(?:{unless})s?\b"))  # pyright: ignore[reportArgumentType]


def _is_public_address(value: str) -> bool:
    try:
        return ip_address(value).is_global
    except ValueError:
        return False


def _is_secret(value: str) -> bool:
    return bool(is_made_up(value) or _FIGURED.fullmatch(value))


_FIGURED = pattern(r"\d{3,12}|\d\d(?:-\d\d){2,4}|(?=.*\d)(?=.*[A-Za-z])[\w+/=-]{12,}")
_NO_DATE = rf"(?!(?:{DATE})$|\d+\.\d+$|\d{{1,3}}(?:,\d{{3}})+$)"
_NUMBER = r"(?:id|identifier|identification|number|no|nr|code|reference|card|document)s?"
_KINDS = (
    "insurance|security|regist(?:er|ration|ry)|numeric|record|licen[cs]e|card|member|service|file"
    "|policy|identification|health|id"
)
_PREMISES = (
    "store|shop|branch|office|company|firm|business|warehouse|site|hotel|restaurant|school|venue"
    "|airport|station|bank|hospital|clinic|publisher|organi[sz]ation|supplier|vendor|shipper"
)
_GRADES = r"grade|band|level|scale|job|position|role|rank|min\w*|max\w*|average|total|budget"
_TOPICS = (
    _topic(
        Sort.NUMBER,
        r"(?:tax(?:payer)?|fiscal|national|personal|citizen\w*|social|voter|resident"
        r"|insurance|health|medical|professional|(?:hospital|patient) (?:record|chart)|pension"
        rf"|matriculation|civil|alien|immigration|id)(?: (?:{_KINDS}))? {_NUMBER}"
        r"|travel document|tax registration|identi(?:ty|dade?|té)"
        r"|passport|visa number|driv(?:ing|ers?(?: s)?) (?:licen[cs]e|permit)|bank account|vin"
        r"|(?:credit|debit) card|taxpayer|imei",
        rf"{_NO_DATE}(?=(?:\D*\d){{6}}|(?:\D*\d){{4}}.*[A-Z]$)[A-Z\d][A-Z\d ./-]{{5,30}}",
        f"{_PREMISES}|product|drug|procedure|tariff|identity column|sequence|ledger",
    ),
    _topic(
        Sort.NUMBER,
        r"plates?|(?:car|vehicle)(?: s)? (?:registration|tag)|(?:registration|tag)(?: \w+){1,4}"
        r" (?:car|vehicle)",
        rf"{_NO_DATE}(?=.*\d)[A-Z\d][A-Z\d -]{{4,10}}",
        "well|printing|press|appearance|steel|metal|assay|sample|lab|tectonic|part|meal|served"
        "|state that",
    ),
    _topic(
        Sort.PHONE,
        r"(?:tele|cell)?phone|mobile|landline|pager|whats ?app|fax|diall?(?:ed|ing)?|direct line"
        r"|number to (?:ring|call|reach)|(?:daytime|evening|calling|called|emergency) number",
        rf"{_NO_DATE}[+(]*(?:\d[ ()./-]{{0,2}}){{7,15}}(?<!0000)",
        f"{_PREMISES}|id|key|timestamp|epoch|byte|version",
    ),
    _topic(
        Sort.SECRET,
        r"pass(?:word|phrase|code)|(?:door|card|user s|the) pin|(?:access|security|one time"
        r"|activation|recovery|verification|unlock|reset|shared|signing|session)"
        r" (?:code|key|token)|two factor|2 fa|salt\b.*\bhash\w*|that (?:opens|unlocks)"
        r"|key (?:\w+ ){1,4}(?:sends|authenticates?|signs)",
        _is_secret,
        "algorithm|policy|length|count|attempt|expir\\w+|booking|reservation|map|chip|stock"
        "|status|http",
    ),
    _topic(
        Sort.SECRET,
        "digest|hash(?:ed)?|md 5|sha",
        r"(?:0x|\*)?[\dA-Fa-f]{32,128}|(?=.*\d)[\w+/]{22,90}==?",
        "file|row|record|column|commit|git|image|block|transaction|content|change|checksum|query"
        "|plan|document|text|url|payload|key|id|identifier|package|artifact|object|version",
    ),
    _topic(
        Sort.STREET,
        "lives?|resides?|residence|home|street|address",
        r"(?i)(?:(?:flat|apt\.?|unit) )?\d{1,5}[a-z]?,? [a-z]{3,} \w.*|(?:flat|apt\.?) \d+\w?",
        f"{_PREMISES}|web|ip|memory|mail|team|page|game|run|type|line number|zone|district",
    ),
    _topic(
        Sort.POSTCODE,
        r"(?:post(?:al)? ?code|zip)\b.*\b(?:lives?|home|resides?)",
        r"\d{4,6}(?:-\d{3,4})?|\w{2,4} \w{2,3}",
        _PREMISES,
    ),
    _topic(
        Sort.POSITION,
        r"(?:coordinates|latitude|longitude|location)\b.*\b(?:lives?|home|resides?)",
        r"-?\d{1,3}\.\d{3,}",
        f"{_PREMISES}|team|stadium|port",
    ),
    _topic(Sort.DEVICE, "user|visitor|client|customer|caller", _is_public_address, "server|dns"),
    _topic(Sort.BIRTH, "born|birth ?day", DATE, "animal|pet|horse|dog|cat|default|placeholder"),
    _topic(
        Sort.PAY,
        r"earns|earnings of|salary|wages?|(?:annual|yearly|monthly|gross|net) pay",
        r"[$€£]?(?:\d{1,3}(?:[,.]\d{3})+|\d{4,7})(?:[.,]\d\d)?",
        f"{_GRADES}|{_PREMISES}|year|id|key|code|cap|team",
    ),
    _topic(
        Sort.HEALTH,
        r"suffers? from|(?:doctor|physician|clinical|nurs\w+|medical)(?: s)? (?:note|remark)s?",
        lambda value: not value.isupper(),
        "type|category|kind|template",
    ),
)
ANSWER = pattern(r"(?i)\b(?:password hint|(?:security|secret|reminder) (?:question|answer))\b")
_HAS_A_TOPIC = pattern(r"\d|[Nn]ame|[Pp]assword|[Ss]ec(?:urity|ret)|suffer|note|remark")
"""Most examples of a topic have a figure."""
_INITIALS = pattern(r"(?:[A-Z]\.? ){1,3}(?=\w{3})")
_NAME = pattern(r"(?i)(?:[\w-]+ ){0,3}name\b(?! of)")
_A_PERSONS = pattern(r"(?i)\b(?:display|full|real) name|name (?:shown|on the (?:card|badge))")
_CREATED_BY = pattern(r"(?i)(?:last )?\w+ed by\b")
_BY_INITIALS = pattern(r"(?:The )?[A-Z]{2,5} (?:number|no\b|of the)")
_LONG_NUMBER = pattern(rf"{_NO_DATE}[A-Z]{{0,3}}(?:\d[ ./-]?){{7,16}}[A-Z]{{0,2}}")
_LISTED = pattern(
    r"(?:e\.g\.,?|\b(?:like|such as|example,?|instance,?|usually|mostly|typically|often|always"
    r"|as in|says?)) (?P<list>[\w.@-]{3,30}+(?:(?:,? (?:and|or) |, )[\w.@-]{3,30}+){0,9})"
    r"(?=[.;)]|$|(?<=\.) )"
)


def may_offer(text: str, words: list[bytes]) -> bool:
    """The cheap test."""
    is_marked = "(" in text or " is " in text or "z." in text or "as in" in text
    return not _LEADS.isdisjoint(words) or bool(is_marked and _OTHER_LEADS.search(text))


def examples_of_topics(text: str, table: str, column: str) -> Iterator[Leak]:
    own, opening = singulars(column), _opening(text)
    if is_summary(own):
        return
    names = {own, *map(singulars, table.split("."))}
    is_doer = tells_who(opening) or own[-1:] == ("by",) or _CREATED_BY.match(opening)
    for run in runs_in(text) if is_doer or _HAS_A_TOPIC.search(text) else ():
        first = run.values[0]
        if not (run.lead or first.is_quoted) or is_format(text, first.start, first.end):
            continue
        if not (values := [each for each in run.values if is_value(text, each, run, names)]):
            continue
        told = opening[: first.start]
        sort = _sort(told, table, column, run, values)
        if not (sort or OTHER_THINGS.search(run.before[-50:])):
            sort = _person(told, table, column, values)
        yield from (Leak(each.start, each.end, sort.value) for each in values if sort)
    if is_doer and not names_things(column):
        for found in _LISTED.finditer(text):
            listed = found["list"].rstrip(".")
            if any(map(is_account, re.split(", | ", listed))):
                yield Leak(found.start("list"), found.start("list") + len(listed), Sort.USER.value)


def _opening(text: str) -> str:
    stop = STOP.search(text, 0, 300)
    return text[: stop.start() if stop else 300]


def _sort(told: str, table: str, column: str, run: Run, values: list[Value]) -> Sort | None:
    said = " ".join(words_of(told))
    if values[0].is_quoted and ANSWER.search(said) and "?" not in values[0].text:
        return Sort.SECRET
    place = " ".join(singulars(table.rpartition(".")[2]) + singulars(column))
    for topic in _TOPICS:
        if not topic.said.search(said):
            continue
        if topic.unless.search(f"{place} {topic.said.sub('', said)}"):
            continue
        if topic.sort is Sort.PAY and not (run.lead is Lead.EXAMPLE or is_like(run)):
            continue
        if any(topic.fits(each.text) for each in values):
            return topic.sort
    # No list has every country's numbers. They are long, and called by their initials.
    if _BY_INITIALS.match(told) and is_of_people(table) and _LONG_NUMBER.fullmatch(values[0].text):
        return Sort.NUMBER
    return None


def _person(told: str, table: str, column: str, values: list[Value]) -> Sort | None:
    """After "who", the word for a person, or "name" where no thing is spoken of."""
    if not ASPECTS.isdisjoint(singulars(column)[-1:]) or names_things(column):
        return None
    is_somebody = sort_said(told) in (Sort.ROLE, Sort.NAME)
    is_named = _NAME.match(told) and not names_things(f"{table} {column} {told}")
    is_named = is_named and (is_of_people(table) or _A_PERSONS.search(told))
    if not (is_named or (tells_who(told) and "name" not in told[:12])):
        return None
    is_sure = is_somebody or bool(is_named and is_of_people(table))
    return Sort.NAME if any(_is_a_name(each.text, is_sure) for each in values) else None


def _is_a_name(value: str, is_sure: bool) -> bool:
    """`is_sure` if it is said to be a person's, so that it need be on no list."""
    words = [word.lower() for word in re.findall(r"[^\W\d_]{3,}", value)]
    if not 0 < len(words) <= 4 or LEGAL_FORM.search(value) or any(map(str.isdigit, value)):
        return False
    if words[0] in PLACE_WORDS or not (NO_SURNAME.isdisjoint(words) and SYSTEMS.isdisjoint(words)):
        return False
    if any(map(is_ordinary, words)) or all(map(is_common, words)):
        return False
    if len(words) == 1:
        return bool(_INITIALS.search(value)) or (is_sure and words[0] in given_names())
    is_rare = not any(map(is_common, words))
    return words[0] in given_names() or (
        is_rare and (is_name(words[-1]) or (is_sure and value.istitle()))
    )
