"""Names of tables and columns, wherever in a sentence they stand."""

import re
from collections.abc import Iterator

from ..words import is_common
from .naming import QUOTES, is_plain_name, key_stem
from .reading import Reading, Said, pattern
from .references import ANY_TABLE, NO_NAME, is_literal
from .sorts import Names

_OPENING = len("The column `")
_WORD = r"[^\W\d]\w{0,80}+"
_CANDIDATE = pattern(
    rf"(?<![\w.@/\\:#$%<|{{=-])(?P<name>[`'\"]?{_WORD}(?:`?\.`?{_WORD}){{0,3}}+[`'\"]?)"
    r"(?![\w@/\\(*=>}]|-\w|[.:]\S)"
)
_CALLED = pattern(
    r"(?:(?:,? (?:and|or) |, )\S{1,80}){0,4}? (?P<plural>(?:column|field|table)s)\b"
    r"|(?: (?:lookup|reference|master|child|parent|junction|link|dimension|fact|history))?"
    r" (?P<noun>column|field|table|view)\b"
)
_ANNOUNCED = pattern(r"\b(column|field|table|view)(?: called| named)? $")
_ABROAD = pattern(
    r"\b(?:(?P<table>tabel(?:le|a|la)?|tabla)|spalte|columna|colonn[ae]|coluna|kolom) $"
)
_CAMEL = re.compile(
    r"[a-z]{3,}(?:[A-Z][a-z]+|I[Dd])+|(?:[A-Z][a-z]{2,})+(?:I[Dd]|Key|Code|Date|Name|No|Number"
    r"|Flag|Type|Amount|Status|Count|Qty|Price|Time|Points|Rating|Score|Balance|Total|Cost"
    r"|Quantity|Limit|Address)"
)
_SNAKE = re.compile(r"[^\W\d_]{2}[^\W_]*(?:_[^\W_]+)+")
_RUN_TOGETHER = re.compile(
    r"(?!(?:user|nick|file|host|path|last|first|post|birth|life|day|night|over|run|down|play|part"
    r"|full|lead|air|pass|short|data|sea|byte|lunch|mean|war|peace|code|liquid|consol))"
    r"([a-z]{3,20})(?:date|level|name|code|price|cost|amount|number|status|type|count|flag|total"
    r"|rate|limit|(?<=[rt])id)"
)
_LED = pattern(r"\b(?:with|see|by|under|above|below|than|against|from|in|before|after|via) $")
_NO_OBJECTS = pattern(
    r"snake_case|camelcase|[a-z]{2}_(?-i:[A-Z]{2})|(?:current|utf|iso|latin|row)_\w+|.*(?:yy|xx).*"
    r"|null|true|false|string|int|bigint|double|decimal|date|timestamp|boolean"
)
_ELSEWHERE = pattern(
    r"\b(?:external|upstream|downstream|source[ds]?|legacy|original\w*|system|api|erp|crm|sap"
    r"|salesforce|oracle|mainframe|files?|feed|renamed|former\w*|old|replac\w+|supersed\w+|retired"
    r"|dropped|removed|deprecated|planned|will|called|named|known as|alias\w*|short for|stands for"
    r"|(?:load|import|export|ingest|extract|migrat|replicat|sync|mirror|refresh|maintain|own"
    r"|generat|produc|populat)e?d (?:\w+ )?(?:from|by|to|into)|(?:built|written|fed|run) by|job"
    r"|pipeline|notebook|script|function|procedure|trigger|sequence|constraint|index|topic|json"
    r"|keys|payload|parameter|setting|tag|role|format|pattern|schema|catalog|app|application)s?\b"
)
_A_VALUE = pattern(
    r"(?:\b(?:is|are|be|means|as|equals?|(?:set|changes?|moves?|defaults?) to|becomes?|reads"
    r"|either|one"
    r" of|values?|codes?|stat(?:e|us)|types?|includ\w+)|[=:])(?: \S+(?:,| or| and)){0,9} \(?$"
)
_MEANS = pattern(
    r" ?(?:=|(?:means|marks|indicates|denotes|if|rows|values?|stat(?:e|us)"
    r"|data ?(?:base|set)|db|project|model|team|report|dashboard|sample|demo|of the (?:database"
    r"|session))\b)"
)
_LOCATED = pattern(r"\b(?:in|to|from|with|against|see|also|by|via|and|use) the(?:ir)? $")
_COMPARED = pattern(r"\b(?:exceeds?|precedes?|above|below|before|after) the $")
_KEY_IN = pattern(r"\b(?:an?|the) (?:id|key|row|record) (?:in|from) $")
_POINTS_AT = pattern(
    r"^(?:(?:links?|points?|refers?) (?:to|at)|identifies|references) (?:the|an?|its)"
    r"(?: [\w'’]{1,30}){1,4}?(?: in |, | \()$"
)
_VAGUE = pattern(
    r"(?:\w+(?:ed|ing|ous|ive|ic|al|est)|league|price|two|three|next|last|first|remaining"
    r"|(?-i:[A-Z]{1,2})|delta|id|pk|fk)$"
)


def mention_claims(reading: Reading, read: set[int]) -> Iterator[Names]:
    """`read` has the places of the names that other claims cover."""
    for start, end in reading.sentences:
        if _ELSEWHERE.search(reading.text, start, end):
            continue
        for found in _CANDIDATE.finditer(reading.text, start, end):
            called = _CALLED.match(reading.text, found.end(), end)
            abroad = _ABROAD.search(reading.text, max(start, found.start() - 10), found.start())
            is_marked = called or abroad or "." in found[0] or _is_shaped(reading, found)
            if found.start() in read or not is_marked:
                continue
            said = reading.around(found, start, end)
            noun = called and (called["noun"] or called["plural"])
            noun = noun or ((announced := _ANNOUNCED.search(said.before)) and announced[1]) or ""
            is_last = re.match(r"[.,;)]|$", said.after)
            if abroad and is_last and found[0][0].isupper() and not reading.columns.meant(found[0]):
                where = {"table": found[0]} if abroad["table"] else {"target": found[0]}
                yield Names(**where, **said.about())
            # What "never exceeds the cap column" denies is not the column.
            elif said.negated and not (noun and _COMPARED.search(said.before)):
                continue
            elif claim := _named(reading, said, noun.lower()):
                yield claim


def _is_shaped(reading: Reading, found: re.Match[str]) -> bool:
    return is_plain_name(found[0]) or _is_run_together(reading, found)


def _is_run_together(reading: Reading, found: re.Match[str]) -> bool:
    """As `duedate` is, with no article before it."""
    parts = _RUN_TOGETHER.fullmatch(found[0].lower() if found[0].isupper() else found[0])
    if not (parts and _LED.search(reading.text, max(0, found.start() - 10), found.start())):
        return False
    return is_common(parts[1]) or is_common(parts[1].removeprefix("re"))


def _named(reading: Reading, said: Said, noun: str) -> Names | None:
    written = said("name")
    name = re.sub(f"[{QUOTES}]", "", written)
    about = said.about()
    about["loose"] = said.hedged  # a condition does not make a missing name exist
    is_shaped = bool(_SNAKE.fullmatch(name) or _CAMEL.fullmatch(name) or written[0] == "`")
    is_shaped = is_shaped or _is_run_together(reading, said.match)
    if _NO_OBJECTS.fullmatch(name) or NO_NAME.search(name) or len(name) < 3:
        return None
    if not noun and (_MEANS.match(said.after) or written[0] in "'\""):
        return None
    if "." in name:
        table, _, target = name.rpartition(".")
        if noun.startswith(("table", "view")):
            return Names(table=name, **about)
        plain = is_plain_name(written) and "." not in table and not _A_VALUE.search(said.before)
        # "The kind of pass (pass_types.id)" says where a key's values come from.
        is_key = target == "id" and bool(key_stem(said.column or ""))
        about["refers"] = is_key and said.before.endswith("(")
        if _POINTS_AT.search(said.before) and not said.after.strip(".)"):
            own = (
                reading.columns.exactly("id"),
                reading.columns.identifying(reading.columns.table_key),
            )
            about["refers"] = said.column not in (None, *own) and not said.conditional
        return Names(table=table, target=target, plain=plain, **about) if len(table) > 2 else None
    # Plain words are names only where they are pointed to, as in "see the Depot table".
    is_pointed = _LOCATED.search(said.before) and not (
        ANY_TABLE.match(name) or _VAGUE.match(name) or said.after.startswith(" field")
    )
    if noun.startswith(("table", "view")):
        is_meant = is_shaped or (is_pointed and noun != "view" and is_literal(reading, name))
        own = reading.columns.exactly(name) and not is_shaped
        return Names(table=name, **about) if is_meant and not own else None
    # "The district_name column holds…" is what the comment calls its own.
    if reading.columns.meant(name) or (reading.column and said.match.start() < _OPENING):
        return None
    if noun and re.match(r" \w+ (?:of|in|on|from) (?!this|each)", said.after):
        return None  # of a table that may be anywhere
    if is_shaped and _KEY_IN.search(said.before):
        return Names(table=name, plain=False, **about)
    is_odd = name.isupper() or not is_common(name)
    if noun and (is_shaped or (is_pointed and (is_odd or noun == "columns"))):
        return Names(target=name, anywhere=True, **about)
    if is_shaped and not _A_VALUE.search(said.before):
        return Names(target=name, anywhere=True, **about)
    return None
