"""Claims about how values are written."""

import re
from collections.abc import Iterator

from .lengths import is_part
from .naming import QUOTES
from .reading import Reading, pattern
from .sorts import Format, Shape, Stated, StoredAs
from .values import COUNT, count_of

_AS = r"(?:always |all |stored |written |formatted |recorded )"
_SHAPES: dict[Shape, re.Pattern[str]] = {
    "uuid": pattern(r"\b(?:uuid|guid)(?: ?v?4)?s?\b(?: format| string)?"),
    "email": pattern(
        r"\b(?:(?:valid|well-formed|formatted as an?) e-?mail(?: address(?:es)?)?"
        r"|(?:(?:form|format|shape) of|always) an e-?mail(?: address|(?=[.,;]|$))|in e-?mail"
        r"(?: address)? format)\b"
    ),
    "url": pattern(
        r"\b(?:(?:valid|full|complete|absolute|fully qualified|formatted as an?|stored as an?"
        r"|form of an?) "
        r"(?:https? )?urls?|in url format)\b"
    ),
    "ip": pattern(r"\bipv4 address(?:es)?\b|\bdotted[- ](?:quad|decimal)\b"),
    "json": pattern(
        r"\b(?:(?:as|in|valid) json(?: format| string)?|json[- ](?:encoded|formatted|string"
        r"|object|document|array|blob))\b"
    ),
    "xml": pattern(
        r"\b(?:(?:as|in|valid) xml(?: format| string)?"
        r"|(?:as|is) an xml (?:document|string|fragment)"
        r"|xml[- ](?:encoded|formatted))\b"
    ),
    "upper": pattern(
        rf"\b{_AS}{{0,2}}(?:in )?(?:all )?(?:upper[- ]?cased?|capital letters|capitals|all caps)\b"
        r"|\b(?:en|em|in) (?:mayúsculas|majuscules|maiúsculas|maiuscolo|großbuchstaben"
        r"|hoofdletters)"
    ),
    "lower": pattern(
        rf"\b{_AS}{{0,2}}(?:in )?(?:all )?(?:lower[- ]?cased?|small letters)\b"
        r"|\b(?:en|em|in) (?:min[uú]scul[aeo]s?|kleinbuchstaben|kleine letters)"
        r"|\b(?:kebab|snake)[-_ ]case\b|^(?:url )?slug\b"
    ),
    "lettered": pattern(
        r"\b(?:start|begin)(?:s|n?ing)? with (?:an?|one|two|three) (?:capital )?letters?\b(?! or)"
        r"|(?:^|(?<=[,:;] ))(?:an?|one|two|three) (?:\w+ )?letters?"
        r"(?: (?:followed by|and then|plus)|, (?:an?|then)| and \w+ digits)\b"
    ),
    "alphabetic": pattern(
        r"\b(?:(?:letters|alphabetic(?: characters)?) only|only (?:letters|alphabetic characters)"
        r"|purely alphabetic\w*|(?:no|without|never (?:contains?|has)) digits)(?=[.,;)]|$)"
    ),
    "numeric": pattern(
        r"\b(?:(?:digits|numbers|numeric(?: characters)?) only|(?:only|solely|entirely"
        r"|exclusively|nothing but) (?:of )?(?:digits"
        r"|numeric characters)|(?:all|purely|always|strictly) (?:digits|numeric)"
        r"|(?:made up|consist(?:s|ing)|composed) of digits(?=[.,;]|$)|nur (?:aus )?ziffern"
        r"|s[oó]lo (?:dígitos|números)|numeric throughout|(?<=, )numeric(?=\.?$))\b"
    ),
    "hash": pattern(r"^(?:an? |the )?(?:sha-?\d{1,3}|md5) (?:hash|digest)\b"),
    "hex": pattern(
        r"\b(?:hex(?:adecimal)?(?: rgb| colou?r)? (?:code|string|value|triplet|notation|digit)s?"
        r"|in hex(?:adecimal)?)\b|#RRGGBB\b"
    ),
    "spelled": pattern(
        r"\b(?:(?:spel(?:led|t)|written) (?:out(?: in full)?|in full)|unabbreviated"
        r"|(?:not|never) abbreviated|name in full)\b"
        r"|^(?:the )?full (?:state|country|province|month|language|currency) name\b"
        r"|^(?:the )?full name(?= of the (?:\w+ )?(?:state|country))"
    ),
    "ascii": pattern(r"\b(?:ascii(?: characters)? only|(?:only|plain|pure) ascii)\b"),
    "e164": pattern(r"\b(?:in )?e\.164(?: format)?\b"),
    "unspaced": pattern(
        r"\b(?:with no|without|no|(?:never|does not) (?:contains?|ha(?:s|ve))(?: any)?)"
        r" (?:\w{1,20} or )?(?:spaces|whitespace)\b(?! at| around)|\balways (?:a single|one) word\b"
    ),
    "whole": pattern(
        r"\b(?:(?:always )?(?:an? )?whole[- ](?:number|amount(?=\.?$))s?"
        r"|(?:(?:always|as|is|to) "
        r"|(?<=, ))(?:an|a (?:plain|simple)) integer(?! or\b)|whole counts?|ganzen? zahl(?:en)?"
        r"|in (?:ganzen|vollen) \w{2,20}|are integers|integers? "
        r"(?:only|values?|amounts)|(?:only|always|as) integers?"
        r"|(?:fractions|decimals)(?: of an? \w{2,20})? (?:do not|never|are (?:not|never)) \w{2,12}"
        r"|(?:no|without(?: any)?) (?:cents|pence|fractions|decimals)"
        r"|(?:rounded|truncated)(?: up| down| off)? to (?:an? |the )?(?:nearest |next )?"
        r"(?:full|whole) (?!cent|penn)\w{2,20}|(?:only|always) (?:whole|full) (?!name"
        r"|cent)\w{2,20}s"
        r"|auf (?:volle|ganze) \w{2,20}|ganzzahl\w*|(?:número|nombre|numero) (?:entero|entier"
        r"|inte[ir]+o)"
        r"|in (?:whole|full|round) (?!cent)\w{2,20}s|in whole \w{2,20}|no (?:decimals?"
        r"|fractional)(?: places| parts?| values)?"
        r"|never (?:has a )?fractional|integer-valued|in integer \w{2,20}s"
        r"|nothing after the decimal point"
        r"|(?:count|number) of (?:complete|completed|whole|full) (?:day|hour|minute|month|year"
        r"|dollar|euro|unit)s|an? (?:exact|integral|integer|round) number of \w{2,20}s"
        r"|fractional \w{2,20}s (?:do not|never|are (?:not|never)) \w{2,12}"
        r"|(?:rounded (?:up |down |off )?to the(?: nearest)?|to the nearest) (?:whole \w{2,20}"
        r"|integer|dollar|euro|pound))\b"
    ),
    "no time": pattern(
        r"\b(?:(?:with )?no time(?: of day| component| part| portion)|without (?:a |the )?time"
        r"(?: of day| component| part)?(?! ?zone)|(?:always(?: at)?|(?:truncated"
        r"|set) to) midnight|date[- ]only(?=[.,;)]"
        r"|$))\b"
    ),
    "from zero": pattern(
        r"\b(?:(?:zero|0)-(?:based|indexed)|(?:(?:starting|counting|counted|numbered) (?:at|from))"
        r" (?:0|zero)(?![.,]\d))\b"
    ),
    "mixed case": pattern(r"\bin (?:title|mixed|proper|sentence)[- ]case\b"),
    "timed": pattern(
        r"\b(?:(?:including|includes|with) (?:the |a )?time (?:of day|component)"
        r"|(?:accurate|precise|down) to the (?:minute|second|millisecond))\b"
    ),
    "on the hour": pattern(r"\balways (?:\w{1,12} )?on the (?:full )?hour\b(?! or| and)"),
    "not zero": pattern(
        r"\b(?:(?:never|cannot be|must not be) (?:zero|0)(?![.,]\d)|always non-?zero)\b"
    ),
    "flag": pattern(
        r"\b(?:boolean|binary) (?:flag|indicator)\b|\b(?:true/false|yes/no) (?:flag|indicator"
        r"|value)\b|^(?:an? )?boolean\b"
    ),
}
_OF_ANOTHER = pattern(
    r"\b(?:of|for|from|to|has|have|whether|with|and|or|by) (?:an? |the |its )?(?:\w{1,20} )?$"
)
_OF_A_PIECE = pattern(
    r"\b(?:with|and|but) (?:the |any )?\w{2,20}(?: kept| left| are| is)? $"
    r"|\b(?:particle|prefixe?|suffixe?|initial|domain|part)s?\b"
)
_UNMARKED = pattern(
    r"\b(?:with no|without(?: any)?|no|free of|ohne) (?!consistent|fixed|standard|uniform|set"
    r"|particular|common|single|specific|enforced)(?:\w{1,20},? (?:or )?){0,2}?(?P<marks>dashes"
    r"|hyphens|punctuation|separators|formatting(?: characters)?|bindestriche?|trennzeichen)\b"
)
_SCHEME = pattern(
    r"\b(?:(?:start|begin)\w{0,4} with|prefixed (?:with|by)|(?:including|with)(?= the http))"
    r"(?: the| an?)? (?P<text>https?(?=://)|\+\d{0,3})(?:://)?(?: prefix| scheme)?"
    r"|\b(?:(?:start|begin)\w{0,4} with|prefixed (?:with|by)|(?:with|including)(?= \w+ leading))"
    r" (?:an?|the|its) (?:leading )?(?:(?P<named>plus|hash(?= sign| mark| symbol|\.)|at(?= sign)"
    r"|slash)(?: sign| mark| symbol)?\b|(?P<sign>[#@+/])(?=[ .,;]|$))(?! (?:sign )?\w+ed\b)"
)
_SIGNS = {"plus": "+", "hash": "#", "at": "@", "slash": "/"}
_MARKS = {
    "dot": ".", "period": ".", "dash": "-", "hyphen": "-", "slash": "/", "space": " ",
    "underscore": "_", "parenthes": "(", "bracket": "(",
}  # fmt: skip
_MARK = r"(?:dot|period|dash|hyphen|slash|space|underscore)"
_MARKED = pattern(
    rf"\b(?:(?:with|using) {_MARK}e?s (?:as separators|between)|{_MARK}-(?:separated|delimited)"
    rf"|separated (?:by|with) (?:a )?{_MARK}(?:e?s)?|area code in (?:parenthese|bracket)s)\b"
    r"|(?:\bin|\bas|formatted) ['\"“]?(?:last|surname)(?:[ _]?name)?, (?:first|given)(?:[ _]?name)?"
    r"['\"”]?(?= form| order|[.;]|$)"
)
_PIECE = re.compile(r"(?:(\\d|\[0-9\])|(\[A-Z(?:a-z|0-9){0,2}\])|([-_/]))(?:\{([1-9]\d?)\})?")
_EXPRESSION = re.compile(rf"\^(?P<body>(?:{_PIECE.pattern}){{1,12}})\$")
"""Only the simplest, which a mask can stand for: a comment's own expression is never run."""
_INITIAL = pattern(
    r"\b(?:(?:first |middle )?initial only|only the (?:first letter|initial))(?=[.,;)]|$)"
)
_CODED = pattern(
    r"^(?:the |an? )?(?:icd-?(?:9|10)(?:-cm)?|iata|icao|swift|bic|fips|naics|cpt"
    r"|loinc)(?: \w+)? code\b"
)
_SEPARATORS = {"comma": ",", "pipe": "|", "semicolon": ";"}
_SEPARATED = pattern(
    r"\b(?:(?P<mark>comma|pipe|semicolon)[- ](?:separated|delimited)"
    r"|(?:separated|delimited|joined) (?:by|with) (?:a )?(?P<by>comma|pipe|semicolon)s?)\b"
)
_ABBREVIATED = pattern(
    r"^(?:the )?(?:iso (?:(?:country|currency|language) )?code|(?:state|country) abbreviation)\b"
)
_DOMAIN = pattern(
    r"\b(?:(?:on|in|at) the @?(?=\S{4,60} domain)|end(?:s|ing)? (?:in|with) @|always at @?)"
    r"(?P<text>[\w-]{1,40}(?:\.[a-z]{2,10}){1,2})(?: domain)?\b"
)
_LETTERED = pattern(r"^(?:an? |the )?(?:letter (?:grade|code|rating)|alphabetic(?:al)? code)\b")
_TEMPLATE = pattern(
    r"\b(?:(?:in|of|follows|following) the (?:form|format|pattern)|formatted as) ['\"`]?"
    r"(?P<text>(?-i:(?![XNYMDHA]+\b)[A-Z]{2,5})-)[\d#NX]{3,12}\b['\"`]?"
)
_MULTIPLE = pattern(
    r"\b(?:(?:in|always an?) (?:multiples?|steps|increments|lots|packs) of|rounded to the nearest)"
    r" [$€£]?(?P<step>[1-9]\d{0,5}(?:,000)?|five|ten)(?=[,;)] |\.?$|\. )"
)
_HTTPS = pattern(r"\b(?:always|all|only)(?: \w{1,12}){0,2} https\b(?! or)")
_DECIMALS = pattern(
    rf"\b(?:(?:rounded )?to|with|at most|up to) (?P<count>{COUNT}) decimal(?:s| places?)?\b"
)
_MASK = re.compile(
    r"(?<![\w-])(?i:(?:in (?:the )?)?(?:format(?:ted as)?:? )?)['\"`]?(?P<mask>(?i:(?:yyyy|yy|mm"
    r"|dd)(?:[-/.]?(?:yyyy|yy|mm|dd)){1,2}"
    r"(?:[ T]hh:m[mi](?::ss)?)?|hh:mm(?::ss)?(?: ?- ?hh:mm)?)"
    r"|\(?[X#N9]{2,6}\)?(?:[-. ][X#N9]{2,6}){1,4})"
    r"(?![\w:-])['\"`]?(?i: format)?"
)
_PATTERNED = pattern(
    r"\b(?:(?:in|of|follows|following) the (?:form|format|pattern)|formatted as) ['\"`]?"
    r"(?P<text>(?-i:{0}(?:[-./ ]{0}){{1,5}}))(?![\w-])['\"`]?".format(
        r"(?:0+|9+|N+|#+|1(?:2(?:34?5?6?)?)?|A+|X+|L+|AB(?:CD?)?)\b"
    )
)
"""Stand-ins for digits and letters, as in 1-ABC-123."""
_IPV6 = pattern(
    r"\b(?:in|as an?) ipv6(?: notation| form(?:at)?| address)?\b|^(?:the )?ipv6 address"
)
_ZIP = pattern(r"(?:^|\bin )zip\+4\b")
_ISO_DATE = pattern(r"\b(?:in )?ISO[- ]?8601(?: format)?\b(?! duration| week)")
_DAYS = ("sun", "mon", "tue", "wed", "thu", "fri", "sat")
_DAY = pattern(
    r"\b(?:always|only(?: ever)?) (?:falls? |held |\w{2,12}ed |takes? place )?(?:on )?"
    r"(?:(?:an? )?(?P<day>(?:sun|mon|tues|wednes|thurs|fri|satur|week)day)s?"
    r"|the (?:first|1st)(?: day)? of (?:the|a) month)\b"
)
_AFFIX = pattern(
    r"\b(?:always )?(?:(?P<prefix>(?:start|begin)(?:s|n?ing)? with|prefixed (?:with|by)"
    r"|with the prefix)|end(?:s|ing)? (?:with|in)|suffixed with)"
    r"(?: the (?:prefix|letters?|suffix))? (?P<text>['\"`‘“][^'\"`’”\n]{1,40}['\"`’”]|"
    r"(?-i:(?:[A-Z]{2,6}|(?<=letter )[A-Z])\b-?))(?!,? (?:or|and) ['\"A-Z]|, ['\"])"
)
_AS_TEXT = pattern(r"\b(?:as (?:an? )?(?:text|string)|(?:text|string),?)(?: string)?(?: in)? $")


def format_claims(reading: Reading) -> Iterator[Stated]:
    for shape, words in _SHAPES.items():
        for said in reading.said(words):
            elsewhere = shape in ("uuid", "ip") and _OF_ANOTHER.search(said.before[-40:])
            mixed = shape in ("upper", "lower") and re.match(
                r" (?:and|or|first|initial)", said.after
            )
            mixed = mixed or (shape in ("upper", "lower") and _OF_A_PIECE.search(said.before))
            part = shape not in ("unspaced", "from zero", "lettered") and is_part(said)
            yield Format(shape=shape, **said.about(bool(elsewhere or mixed or part)))
    for said in reading.said(_UNMARKED):
        marks = said("marks").lower()
        text = "dashes" if marks[:4] in ("dash", "hyph", "bind") else "punctuation"
        yield Format(shape="without", text=text, **said.about())
    for said in reading.said(_SCHEME):
        text = said("text") or said("sign") or _SIGNS.get(said("named").lower(), "+")
        yield Format(shape="prefix", text=text, **said.about(" or " in said.after))
    for said in reading.said(_SEPARATED):
        mark = _SEPARATORS.get((said("by") or said("mark")).lower(), ",")
        yield Format(shape="separated", text=mark, **said.about(" or " in said.after))
    for said in reading.said(_MARKED):
        mark = next((m for word, m in _MARKS.items() if word in said.match[0].lower()), ",")
        several = re.search(r"(?i)\b(?:or|list|several|multiple|any)\b", reading.text)
        yield Format(
            shape="containing",
            text=mark,
            **said.about(bool(several) or reading.is_of_another(said)),
        )
    for said in reading.said(_EXPRESSION):
        parts = _PIECE.findall(said("body"))
        mask = "".join(("#" if d else "X" if a else m) * int(n or 1) for d, a, m, n in parts)
        yield Format(shape="mask", text=mask, **said.about(is_part(said)))
    for said in reading.said(_INITIAL):
        yield Format(shape="characters", most=2, **said.about())
    for said in reading.said(_CODED):
        yield Format(shape="characters", most=11, **said.about(is_part(said)))
    for said in reading.said(_ABBREVIATED):
        yield Format(shape="characters", most=6, **said.about(is_part(said)))
    for said in reading.said(_DOMAIN) if "mail" in (reading.column or "").lower() else ():
        yield Format(shape="suffix", text=said("text"), **said.about(is_part(said)))
    for said in reading.said(_LETTERED):
        if not reading.type_of(said.column).startswith(("string", "varchar", "char")):
            yield Format(shape="letters", least=1, **said.about())
    for said in reading.said(_TEMPLATE):
        yield Format(shape="prefix", text=said("text"), **said.about(is_part(said)))
    for said in reading.said(_DECIMALS):
        yield Format(shape="decimals", most=count_of(said("count")), **said.about())
    for said in reading.said(_MULTIPLE):
        yield Format(
            shape="multiple", least=count_of(said("step").replace(",", "")), **said.about()
        )
    for said in reading.said(_HTTPS):
        yield Format(shape="prefix", text="https", **said.about())
    for said in reading.said(_DAY):
        if day := said("day").lower():
            first, last = (2, 6) if day == "weekday" else (_DAYS.index(day[:3]) + 1,) * 2
            yield Format(
                shape="weekday",
                least=first,
                most=last,
                text=day,
                **said.about(is_part(said._replace(before=""))),
            )
        else:
            yield Format(shape="day of month", least=1, **said.about())
    masks = list(reading.said(_MASK))
    for said in masks:
        loose = len(masks) > 1 or is_part(said)
        mask = said("mask").upper()
        yield Format(shape="mask", text=mask, **said.about(loose))
        # A real date reads as text with its year first, and in no other order.
        is_date = reading.type_of(said.column).startswith(("date", "timestamp"))
        if is_date and mask.startswith(("DD", "MM")) and _AS_TEXT.search(said.before):
            yield StoredAs(type="formatted text", **said.about(loose))
    for said in () if masks else reading.said(_PATTERNED):
        mask = re.sub("[A-Z]", "X", re.sub(r"[\dN]", "#", said("text")))
        yield Format(shape="mask", text=mask, **said.about(is_part(said)))
    for said in reading.said(_IPV6):
        yield Format(shape="containing", text=":", **said.about(is_part(said)))
    for said in reading.said(_ZIP):
        yield Format(shape="digits", least=9, most=9, **said.about(is_part(said)))
    for said in () if masks else reading.said(_ISO_DATE):
        yield Format(shape="mask", text="YYYY-MM-DD", **said.about(is_part(said)))
    for said in reading.said(_AFFIX):
        shape = "prefix" if said("prefix") else "suffix"
        some = re.search(
            r"\b(?:those|that|(?<!, )which|codes|values|ones) $|\bor\b", said.before
        ) or re.match(r" (?:are|is|for|indicat|denot|mean)", said.after)
        yield Format(shape=shape, text=said("text").strip(QUOTES), **said.about(bool(some)))
