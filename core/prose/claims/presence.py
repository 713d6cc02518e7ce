"""Claims that a column is unique, or is never, sometimes or always null."""

import re
from collections.abc import Iterator
from itertools import islice

from ..subjects import is_person
from ..words import is_common, singular
from .naming import is_plain_name, table_key, terms
from .reading import NAME, Reading, Said, pattern
from .sorts import Nulls, Stated, Unique

_ROW = r"(?:row|record|entry|entries|line)s?"
_ONE_TIME = r"(?:(?:only|exactly|just|at most|no more than) once|once only|a single time)"
_NO_REPEATS = pattern(
    r"\b(?:no two (?P<things>(?:\w{1,30} ){1,3}?)(?:can |may |will |ever )?(?:shares?|ha(?:ve|s)"
    r"|hold|use|carry|are(?: \w{1,20}(?: \w{2,4})?(?= the same))?"
    r"|\w{2,20}(?: \w{2,5})?(?= the same))"
    r"(?: (?:the same|an?|one|this|it|identical|alike|equal)\b(?: \w{1,30}){0,2})?"
    r"|(?:(?:contains?|has|with|there are) )?no (?:duplicates?|duplicated|repeats|repeated)"
    r"(?: values| entries)?"
    r"|never the same (?:on|for|in) two \w{1,30}|(?:differs|varies) (?:for|on|in) (?:each|every)"
    r" (?P<apart>\w{1,30})|(?:never|not(?: to)?) (?:clash|collide)(?:e?s)?"
    r"|duplicates (?:have been|were|are) (?:removed|eliminated|rejected)|de-?duplicated(?=[.,;)]|$)"
    r"|(?:each|every|an?)(?: (?P<held>\w{1,30}(?: \w{1,30})?))? (?:belongs to|identifies|maps to"
    r"|is (?:used|held|owned) by|is (?:assigned|given|issued|tied) to) (?:only |exactly |just )?"
    r"(?:one|a single) (?P<holder>\w{1,30})(?: only)?(?=[.,;)]|$)"
    r"|(?:all|the) values (?:are (?:all )?different|(?:all )?differ)(?=[.,;)]|$)"
    r"|never the same(?: one| value)? twice|alone identifies (?:an?|the|each) (?:row|record)"
    r"|an? (?P<twice>\w{1,30}) is never \w{2,20} (?:twice|more than once)(?=[.,;)]|$)"
    r"|never more than one (?:row|record) (?:for|per)(?: an?| each)? (?P<single>\w{1,30})(?=[.;]|$)"
    r"|(?:each|every|an?) (?P<once>\w{1,30}) (?:is |can |may |be ){0,2}"
    r"(?!appear|occur|used|listed)\w{2,20}"
    rf" {_ONE_TIME}(?=[.,;)]|$)"
    r"|(?:each|every) (?P<goer>\w{1,30}) (?:\w{2,20} ){1,3}an? (?:(?:different|distinct|separate)"
    r" (?P<goal>\w{1,30})|(?P<theirs>\w{1,30}) of (?:its|their) own)(?=[.,;)]|$)"
    r"|without (?:any )?(?:duplicates|repeats|repetition)|duplicates (?:are not|never) \w{1,12}"
    r"|(?:never|not|cannot be|does not|do not) (?:repeats?|repeated|duplicated|(?:contain|have"
    r"|allow) duplicates)"
    r"|(?:each|every) (?:\w{1,30} ){0,3}?(?:appear(?:s|ing)|occur(?:s|ring)|shows up|can appear"
    r"|is (?:used|listed)) "
    r"(?:only |exactly "
    r"|just |at most )?once"
    rf"|(?:appears|occurs|listed)(?: here| in th(?:e|is) table)? {_ONE_TIME}"
    r"|(?:each|every) (?P<seen>\w{1,30}) (?:appears|occurs) (?:on|in) (?:only|exactly|just|at most)"
    r" one (?P<place>\w{1,30})(?=[.,;)]|$)"
    r"|(?:unique|distinct|different) (?:value )?(?:(?:for|to|in|on) (?:each|every)|to(?= the )"
    r"|per|across"
    r"(?: all)?|among(?: all)?)"
    r" (?:the )?(?P<scope>\w{1,40}(?: (?!and\b|in\b|of\b|so\b|with)\w{1,40}){0,2})"
    r"|(?:one-to-one|1:1)(?: \w{1,20})? (?:with|to|onto) (?:the |an? )?(?P<paired>\w{1,40})"
    r"|(?:für|bei) jede[nmrs]? (?P<jede>\w{1,40}) (?:eindeutig|verschieden|unterschiedlich)"
    r"|(?:unique|distinct) (?:within|in|across) (?:the|this) (?:table|dataset)"
    r"|(?:each|every) (?P<owner>\w{1,30}(?: \w{1,30})?) (?:has|uses|gets|is in)"
    r" (?:an? (?:unique|distinct|different)"
    r"|its own) \w{1,30}(?: \w{1,30})?"
    r"|(?:(?:is|are|be|always|guaranteed|globally|all) ){1,3}(?:unique|distinct)(?=\s?(?:[.,;)]"
    r"|$)| and\b)"
    r"|(?:(?<=^)|(?<=[.,;(] )|(?<=\()|(?<=and ))unique(?: values)?(?=\s?(?:[.,;)]|$)| and\b))(?!\w)"
)
_IDENTIFIER = pattern(
    r"\b(?:uniquely identif(?:y|ies|ying)|identifies(?= (?:the|each|a) row on its own)"
    r"|unique(?:,? [\w-]{1,30}){0,3}? (?:identifier|id|key"
    r"|number|code|name|reference)"
    r"(?: (?:assigned |given )?(?:for|of|to|identifying|that identifies))?|(?P<key>primary key"
    r"|surrogate key(?= (?:of|for) (?:the|this) table)"
    r"|^pk(?=[.,;]|$))"
    r"(?: (?:for|of|in))?)\b"
    r"(?=(?: (?P<each>each|every|an?|the|this)\b)?(?: (?:individual|specific|single))?(?P<thing>"
    r"(?: [`'\"]?\w{1,40}[`'\"]?){0,4}))"
)
_THING_ENDS = pattern(
    r" (?:in|within|of|that|which|who|and|with|on|for|from|table|is|as|at|to|by|across"
    r"|throughout)\b"
)
PARTIAL = pattern(
    r"\b(?:composite|compound|complex|part of|together|combin\w{1,6}|along with|conjunction"
    r"|component of|pair\w{0,3}|with the \w{1,30} (?:id|column))\b"
)
_POINTS = pattern(r"\b(?:foreign key|fk|referenc\w{1,3}|refers|link\w{0,3}|joins?)\b")
_WITHIN = pattern(
    r"^[^.;]{0,60}?\b(?:within|per|for (?:a|the) (?:given|same)|in (?:an?|each|the same))\b(?! "
    r"(?:the|this) (?:\S{1,40} )?(?:table|data|system))"
)
_AMONG_SOME = pattern(r"\b(?:need|in an?|in the same|within|of an?|per)\b")
_ACROSS = pattern(r"\b(?:across|among) all\b")
_FOR_EACH = pattern(r" (?:for|to) (?:each|every) ")
_CALLED_A_KEY = pattern(r"\b(?:id|identifier|key|code|number|reference|column|field|value)\b")
_GLOBALLY = pattern(r"\b(?:globally|universally|(?<=-)wide)[- ]$")
_LINE = pattern(r"(?:\w{1,30} )?line(?: item)?")
_LINE_TABLES = ("item", "line", "detail")
_LIST = r"[\w`'\"(][\w`'\" ,+/&()-]{0,160}"
_GRAIN = pattern(
    rf"\b(?:(?:(?:exactly |only |at most )?(?:one|a single|1|an?) {_ROW}|(?<=, )one"
    r"|(?:(?:exactly|only|just|at most) one|a single) (?P<row>\w{2,30})(?: is \w{2,20}(?:ed|pt"
    r"|de))?"
    r"|(?:(?<=[,;:.] )|(?<=\()|(?<=, with ))(?P<capped>exactly|only|just|at most"
    r"|(?:no|never) more than) one) (?:per|for (?:each|every))"
    rf"|(?:each|every) {_ROW} (?:is|represents|describes|corresponds to) (?:an? (?:unique|distinct"
    r"|different)"
    r"|exactly one|(?P<weak>an? single|one|an?))|each {_ROW} is one|(?:grain|granularity)(?: is"
    r"|:)(?! one| a single)"
    r"|(?:genau )?eine[rm]? (?:zeile|datensatz|eintrag) (?:pro|je|für jede[ns]?)"
    r"|ein (?:datensatz|eintrag) (?:pro|je)|une (?:seule )?ligne par|una (?:sola )?riga per"
    r"|u[nm]a? (?:[uú]nic[oa] |s[oó]l[oa] )?(?:fila|linha|registro"
    r"|(?P<fila>\w{2,30})) por(?: cada)?"
    r"|(?:één|een) (?:rij|regel) per"
    r"|unique (?:on|by)|keyed (?:on|by)|(?:uniquely identified|deduplicated) (?:by|on)"
    r"|(?:primary key|pk)(?: is|:| on|(?= \())|(?:unique (?:combination|pair) of|(?:combination"
    r"|pair) of"
    r"(?=[^.;]{{1,120}} (?:is unique|uniquely id)))"
    r"|(?:pair|combination)(?= \([^()]{1,120}\) is (?:unique|the (?:primary )?key))"
    r"|(?P<with>unique (?:together with|in combination with|within(?: each| an?)?))) "
    rf"(?P<list>{_LIST})"
)
_HAS = pattern(r"\b(?:each|every|an?) (\w{1,40}) (?:has|gets|holds|lists|contains) $")
_ONCE = pattern(
    r"\b(?:each|every|an?) (?P<thing>\w{1,40}(?: \w{1,30})?) (?:appears|occurs|is listed|has) "
    r"(?:only |exactly |just |at most )?(?:once|one (?P<row>\w{1,30})|one(?=[.;]|$))\b"
)
_AT_GRAIN = pattern(r"\bat (?:the )?(?P<thing>\w{1,40})[- ](?:grain|granularity)\b")
_GRAIN_ENDS = pattern(
    r"\)|, \w{2,20}ing\b|,? (?:with|in|that|which|who|including|containing|showing|holding|from"
    r"|at|where|as|is|are|uniquely)\b| - "
)
_GRAIN_FILLER = pattern(
    r"\b(?:alone|the|an?|each|unique|distinct|combination|pair|of|columns?)\b|[()]"
)
_AND = pattern(r",? (?:and|per|by|x|&|und|y|et) |, ?| ?[+/] ?|(?<=\w)-(?=\w)")

_NULL = r"(?:null|missing|empty|blank|absent|unset|omitted|(?<=left )out)"
_NEVER_NULL = pattern(
    r"\b(?:(?:never|cannot|can['’]t|can (?:never|not)|(?:must|may|will|should) (?:not|never))"
    rf"(?: be| left){{0,2}} (?P<what>{_NULL})(?: or {_NULL})?"
    r"|(?:not|non)[- ]?null(?:able)?|(?:always|fully|100%) (?:be )?(?:populated|present|filled"
    r"(?: in)?|provided|set(?! to| by| at)|recorded(?! in| as)|available|known|specified|supplied)"
    r"|always (?:has|have|contains?|holds?) a value|has a value (?:in|for|on) (?:every|each"
    r"|all) \w{1,30}(?=[.,;]|$)|without (?:gaps or |blanks or )nulls|must (?:always )?(?:be "
    r"(?:populated|present"
    r"|provided|filled in)|have a value)"
    r"|(?:no|zero|without(?: any)?|free of|(?:does not|never) (?:contains?|allows?|ha(?:ve|s))"
    rf"(?: any)?) (?:nulls|{_NULL}(?: or {_NULL})? (?:values|entries|data))"
    r"|(?:no (?:values?|rows?|entries) (?:is|are) (?:null|missing))|nulls? (?:values )?(?:are"
    r"|is) not (?:allowed|permitted)"
    r"|(?:populated|present|fill(?:ed)? in|set|recorded|available|required|provided|supplied|known"
    r"|captured|entered|completed|given|specified|stated|on file) (?:for|in|on) "
    r"(?:all|(?:each and )?every(?: single)?"
    r"|(?<=fill in for )each) (?:the )?\w{1,30}(?=\s?(?:[.,;)]|$))"
    r"|(?:every|each|all) \w{1,30} (?:has|have) (?:one|a value)(?=\s?(?:[.,;)]|$))"
    r"|there is (?:always )?one (?:for|on|in) (?:every|each) \w{1,30}(?=[.,;]|$)|100% coverage"
    r"|(?:column|field) is (?:fully |100% )?complete(?=[.,;]|$)"
    r"|(?:mandatory|required|compulsory) for (?:every(?:one|body)|(?:all|every) \w{1,30})(?=[.,;])"
    r"|(?<=, )(?:available|known|present|populated|filled in) for each \w{1,30}(?=[.;]|$)"
    r"|(?:required|mandatory) (?:field|column|value|attribute)"
    r"|(?:(?<=^)|(?<=^a )|(?<=[.;] a ))(?:mandatory|compulsory|obligatory)(?= \w)"
    r"(?! (?:for|if|when|only|on|in|unless|\w+ (?:flag|indicator))\b)"
    r"|(?:that|which) (?:every|each|all) \w{1,30} (?:must )?(?:has|have|carr(?:y|ies))(?=[.,;)]|$)"
    r"|(?:(?<=^)|(?<=^a )|(?<=[.;] ))(?:required|mandatory|compulsory)(?= (?:link|reference|pointer"
    r"|foreign key|key|identifier|id)\b)"
    r"|(?:(?<=^)|(?<=[.,;] )|(?<=\()|(?<=field is )|(?<=always )|(?<=it is )|(?<=and )"
    r"|(?<=, which is )|(?<=value is )|(?<=column is ))"
    r"(?:required|mandatory)(?=\s?(?:[.,;)]|$)| and\b))(?!\w)"
)
_EVERY_HAS = pattern(
    r"\b(?:(?:every|all|each(?! \w+ has one)) (?P<owner>\w{1,30}) (?:must |always )?(?:has|have"
    r"|carr(?:y|ies)|gets?|needs?|comes? with|(?:is|are) (?:always )?(?:assigned|given|linked"
    r"|tied)(?: to)?)"
    r"|no (?P<none>\w{1,30}) (?:lacks|is (?:missing|(?:\w+ )?without)))"
    r" (?:an? |exactly one )?(?P<what>\w{1,40}(?: \w{1,30}){0,2}?)"
    r"(?: on (?:file|record)| recorded| assigned)?(?=\s?(?:[.,;)]|$))"
)
_FOR_SOME = pattern(
    r"^ (?:for|on|in|after|from|since|at|by|during) (?!(?:all|every|each|any|this|the (?:table"
    r"|data\w{0,4}))\b)|^ (?:for|on|in) (?:all|every|each) \w{1,30} (?!in th)\w"
)
_TESTED = pattern(
    r"\b(?:when|where|while|whether|count|number|first|last|latest|sum)\b[^,;(]{0,40}$"
)
_ALWAYS_NULL = pattern(
    rf"\b(?:(?:always|entirely|completely|all values are|100%) {_NULL}|never (?:populated"
    r"|filled in)|(?:holds|contains|has) no (?:data|values)(?=[.;]|$)"
    r"|(?:column|field) is (?:currently )?empty(?=[.;]|$)"
    rf"|(?:contains|holds|has) only (?:nulls|null values)|{_NULL} (?:for|in|on) (?:all"
    rf"|every) {_ROW}(?=\s?(?:[.,;)]|$)))\b"
)
_SOME_NULL = pattern(
    r"(?:(?<=^)|(?<=[.,;] )|(?<=\()|(?<=\bis )|(?<=\bor )|(?<=\bleft ))(?:null|blank|empty)"
    r" (?:for|when|if|until|where"
    r"|while)\b[^.;,()]{0,80}"
    r"|\b(?P<firm>(?:contains|has|includes) (?:some |many )?(?:nulls|(?:null|missing) values)"
    r"|(?:often|sometimes|mostly|frequently|usually) (?:null|missing))\b"
)
_FOR = pattern(r"\w+ for\b")


def presence_claims(reading: Reading) -> Iterator[Stated]:
    yield from _unique(reading)
    yield from _grain(reading)
    yield from _once(reading)
    yield from _nulls(reading)


def _is_row(reading: Reading, thing: str) -> bool:
    """Whether a thing is what the table has a row for."""
    columns, thing = reading.columns, thing.strip()
    if re.match(r"(?i)(?:the )?(?:(?:whole|entire) \w|(?:this )?(?:table|dataset)\b)", thing):
        return True
    thing = _THING_ENDS.split(thing)[0]
    bare = re.sub(rf"(?i) {_ROW}$", "", thing)
    if re.fullmatch(rf"(?i){_ROW}|\w+ row|values?|zeile", thing) or columns.table_key == table_key(
        thing
    ):
        return True
    # A table in another language calls its people something else.
    is_foreign = not any(map(is_common, columns.table_terms)) and not is_key(reading.column)
    if is_foreign and is_person(singular(bare)) and not columns.standing_for(bare):
        return not any(is_key(name) for name in islice(columns.terms, 1, None))
    return columns.is_row(bare)


def _can_only_be_row(reading: Reading, said: Said, thing: str) -> bool:
    """As "site" in "its name identifies the site" can, if no column is about sites."""
    # A key is fairly said to be unique to what it points to, whatever the column's name.
    may_point = is_key(said.column) or not said.before or _CALLED_A_KEY.search(said.before)
    is_text = reading.type_of(said.column).startswith(("string", "varchar", "char"))
    return is_text and not may_point and reading.columns.has_none_for(thing)


def _is_own(reading: Reading, words: str) -> bool:
    """Whether they call the column by a word of its name, or its first letters."""
    own = set(reading.columns.terms.get(reading.column or "", ())) - reading.columns.table_terms
    said = terms(words)
    return "value" in said or any(
        each == word or (len(word) > 2 and each.startswith(word)) for each in said for word in own
    )


def _unique(reading: Reading) -> Iterator[Stated]:
    partial = reading.mentions(PARTIAL)
    for said in reading.said(_NO_REPEATS):
        thing = said("scope") or said("things") or said("owner") or said("holder")
        thing = thing or said("apart") or said("paired") or said("jede")
        thing = thing or said("goer") or said("place")
        if thing == "one" and (whose := re.search(r"\bof (?:the|an?|each) (\w+), $", said.before)):
            thing = whose[1]  # as in "Badge of the guard, different for each one"
        own = said("held") or said("once") or said("goal") or said("seen")
        same = re.search(r" the same (\w+)$", said.match[0])
        is_same = same and (same[1] == "one" or _is_own(reading, same[1]))
        if said("things") and _AMONG_SOME.search(said.match[0]) and not is_same:
            continue
        own = own or said("theirs") or said("twice") or said("single")
        if own and own != "one" and not _is_own(reading, own):
            continue
        is_own = not thing or _is_row(reading, thing)
        if said("paired") and is_key(said.column):
            is_own = is_own or reading.columns.standing_for(thing) == said.column
        scoped = partial or bool(_WITHIN.match(said.after))
        if said("things") and not is_own:  # "no two people" in a table of staff
            is_own = not reading.columns.identifying(thing) and not is_key(said.column)
        column = said.column or ""
        is_own = is_own or (
            bool(_FOR_EACH.search(said.match[0])) and _can_only_be_row(reading, said, thing)
        )
        if not is_own and _ACROSS.search(said.match[0]):
            is_own = not (
                reading.columns.identifying(thing)
                or is_key(column)
                or set(terms(thing)) & set(terms(column))
            )
        yield Unique(columns=(column,), **said.about(scoped or not is_own))
    for said in reading.said(_IDENTIFIER):
        column, key = said.column or "", reading.state.primary_key
        thing = _THING_ENDS.split(said("thing"))[0].strip()
        is_own = _is_row(reading, thing) if thing else said("key") or said("thing") == " table"
        if said.match[0].lower().startswith("uniquely") and said("each") and thing:
            is_own = is_own or _can_only_be_row(reading, said, thing)
        is_own = is_own or (not thing and said.before.endswith(" as a ") and not is_key(column))
        # The `position` of an item is one within its bill.
        is_own = is_own and not (thing in _LINE_TABLES and thing != reading.columns.table_key)
        # The key of an order is not that of its lines.
        if said("each") in ("each", "every") and _LINE.fullmatch(thing):
            of_parent = reading.columns.standing_for(thing.split()[0]) == column
            is_own = is_own or (of_parent and " " in thing and not thing.startswith("line"))
        in_composite = bool(key and len(key.columns) > 1 and column in key.columns)
        if _GLOBALLY.search(said.before):  # which a part of a key is not
            is_own = is_own or (not thing and said.before.endswith("-wide "))
            is_own = is_own or bool(
                _LINE.fullmatch(thing) and reading.columns.table_key.endswith(_LINE_TABLES)
            )
            in_composite = False
        fair = partial or in_composite or reading.mentions(_POINTS) or _WITHIN.match(said.after)
        about = said.about(bool(fair) or not is_own)
        yield Unique(columns=(column,), is_key=bool(said("key")), **about)


def is_key(column: str | None) -> bool:
    return (column or "").lower().endswith(("id", "key", "code", "number"))


def _grain(reading: Reading) -> Iterator[Stated]:
    for said in reading.said(_GRAIN, of_table=True):
        listed = _GRAIN_ENDS.split(said("list"))[0].rstrip(" ,(")
        things = [
            thing for part in _AND.split(listed) if (thing := _GRAIN_FILLER.sub("", part).strip())
        ]
        columns = [_grain_column(reading, thing) for thing in things]
        if owner := _HAS.search(said.before):
            columns.append(_grain_column(reading, owner[1]))
        if said("with"):
            columns.append(said.column)
        row = said("row") or said("fila")
        if not things or None in columns or (row and not _is_row(reading, row)):
            continue
        end = said.match.start("list") + len(listed)
        rest = reading.text[end : end + 120].partition(".")[0]
        said = said._replace(after=rest)
        # "One row per product in each store" has more to its grain than was read.
        more = re.match(r" (?:in|at|from|with|that|as)\b(?! th(?:e|is) (?:table|data))", rest)
        about = said.about(bool(said("weak") or more or (said("capped") and reading.column)))
        about["span"] = said.match.start(), end + (listed.count("(") > 0 and rest[:1] == ")")
        yield Unique(columns=tuple(dict.fromkeys(filter(None, columns))), **about)


def _once(reading: Reading) -> Iterator[Stated]:
    for said in () if reading.column else reading.said(_AT_GRAIN, of_table=True):
        if column := _grain_column(reading, said("thing")):
            yield Unique(columns=(column,), **said.about())
    for said in () if reading.column else reading.said(_ONCE, of_table=True):
        column = _grain_column(reading, said("thing"))
        if column and (not said("row") or _is_row(reading, said("row"))):
            yield Unique(columns=(column,), **said.about(bool(_WITHIN.match(said.after))))


def _grain_column(reading: Reading, thing: str) -> str | None:
    columns = reading.columns
    if is_plain_name(thing) and re.fullmatch(NAME, thing):
        return columns.exactly(thing)
    if found := columns.standing_for(thing) or columns.identifying(re.sub(r" \w+ed$", "", thing)):
        return found
    if thing.lower() in ("day", "date"):
        dates = [each.name for each in columns.dated if each.type == "date"]
        return dates[0] if len(dates) == 1 else None
    return columns.exactly("id") if table_key(thing) == columns.table_key else None


def _for_some(said: Said) -> bool:
    return bool(_FOR_SOME.match(said.after) or _TESTED.search(said.before))


def _nulls(reading: Reading) -> Iterator[Stated]:
    for said in reading.said(_NEVER_NULL):
        blank = said("what").lower() in ("empty", "blank")
        # In `mandatory_fee`, the word tells of the fee.
        named = said.match[0].lower() in terms(said.column or "")
        about = said.about(named or _for_some(said))
        yield Nulls(when="never blank" if blank else "never", **about)
    for said in reading.said(_EVERY_HAS, of_table=True):
        column = reading.columns.meant(said("what"))
        if re.match(r"(?i)(?:no|zero|at|up|its|their)\b", said("what")):
            continue
        if not column and (said("what") in ("one", "it") or _is_own(reading, said("what"))):
            column = reading.column
        owner = said("owner") or said("none")
        # A table in another language, or of `people`, calls its rows something else.
        is_row = _is_row(reading, owner) or (
            reading.column and is_person(singular(owner)) and not reading.columns.identifying(owner)
        )
        if column and reading.column in (None, column) and is_row:
            yield Nulls(when="never", **said._replace(column=column).about())
    for said in reading.said(_ALWAYS_NULL):
        yield Nulls(when="always", **said.about(_for_some(said)))
    for said in reading.said(_SOME_NULL):
        # "Null if unknown" is a rule that no row need have met; "null for guests" says some did.
        firm = said("firm") or _FOR.match(said.match[0])
        yield Nulls(when="sometimes", **said.about(not firm))
