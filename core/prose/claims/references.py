"""Claims that name a table or a column, or say that values are found in another table."""

import re
from collections.abc import Iterator

from ..words import is_common, singular
from .naming import QUOTES, is_plain_name, table_key
from .presence import is_key as is_key_column
from .reading import NAME, Reading, Said, pattern
from .sorts import Names, Stated

_DOTTED = r"[`'\"]?[^\W\d]\w{1,80}+(?:`?\.`?[^\W\d]\w{0,80}+){1,3}+[`'\"]?"
_PLACE = (
    rf"(?:(?:the |an? )?(?:column )?(?P<target>{NAME})(?: column| field| key)? (?:in|of|on|from) "
    r"(?:the )?(?=\S{1,82} table|table |`|\w{1,80}_|(?<=_id in )|(?<=_id from )|(?<=column of )"
    r"|(?<=column in )))?"
    rf"(?:the |an? )?(?:(?P<dotted>{_DOTTED})(?P<whole> table)?|"
    rf"(?:table|(?:die |der )?tabelle|(?:la |a )?tab(?:la|ela|ella|le)) (?P<after>{NAME})|"
    rf"(?P<called>{NAME})(?: (?=\(\w{{1,60}}(?:_id|(?-i:I[Dd]))\)))?\((?P<argument>{NAME})\)"
    rf"|(?P<table>{NAME}(?: \w{{1,30}})??) (?:table|view|dimension)\b|(?P<bare>{NAME}))"
)
_REFERS = pattern(
    r"(?<!\w)(?:(?P<key>(?:foreign[- ]key|fk)(?: (?:reference|that|which))?(?: (?:to|into|on"
    r"|referenc"
    r"(?:es|ing)|(?:link|point|referr?)(?:s|ing)? to)|:| ->| →)?"
    r"|referenc(?:es|ing)|(?:reference|refers?|referring|points?|pointing) (?:to|at)|join(?:s"
    r"|ed|ing|able)? "
    r"(?:to|with|on)"
    r"|look(?:s|ed)? up(?: in| against)?|resolv(?:es|ed) (?:to|against|in|through|via)"
    r"|verweist auf|verwijst naar|(?:hace )?referencia a|référence(?: à)?|fremdschlüssel (?:auf|zu)"
    r"|(?:clave (?:for[aá]nea|ajena|externa)|chave estrangeira|clé étrangère|chiave esterna)"
    r"(?: que (?:apunta|aponta|referencia))? (?:a|hacia|para|vers|à|verso|su)"
    r"|(?:links|ties|connects|relates|maps|joins) (?:each|the|this|an?) \w{1,30}(?: \w{1,20})?"
    r" (?:to|with)(?: (?:an?|its) (?:row|record|entry) (?:in|of))?(?= \S+\.\w| the \S+ table\b)"
    r"|identifies (?:an?|the) (?:\w{1,20} )?(?:row|record|entry) (?:in|of)|parent key is"
    r"|cross-references|child of|related to|→|->|equals(?= an? \S+ (?:in|from) )"
    r"|look up the \w{1,30} in|holds(?= an? \S+_id (?:in|from) )"
    r"|(?:every|each) (?:value|one) has an? (?:matching |corresponding )?(?:row|record|entry) in"
    r"|(?:validated|checked) against|(?:a )?subset of|pointer (?:to|into)|ties (?:back )?to"
    r"|(?:must |always )?(?:match(?:es|ing)?|(?:exists?|occurs?) in|(?:found|present"
    r"|appears?) in)|(?:link(?:s|ed"
    r"|ing)?|maps?|corresponds?) to|(?:lookup|key) (?:to|into)|(?:an? )?valid(?= \S+ (?:in|from) )"
    r"|(?:every|each) value is(?= an? \S+ (?:in|from|of) ))"
    r"|(?P<origin>(?:taken|drawn|comes?|copied) from|(?:listed|defined|registered|recorded) in)"
    r"|see(?: also)?|(?:derived|copied|taken|sourced|calculated|computed) from|(?:defined|listed"
    rf"|described|stored|held|kept|lives?|resides?) in|same as|(?:in|from"
    rf"|against)(?= the \S+ table\b))"
    rf" {_PLACE}"
)
_HOLDS_KEY = pattern(
    r"\b(?:hold|contain|stor)(?:e?s|ing) the (?P<target>\w{1,60}(?:_id|(?-i:I[Dd]))) of"
    r" (?:an?|another|the) (?:\w{1,20} ){1,2}(?:in|from) (?:the )?(?P<table>(?!this)\w{2,60})"
)
_COLUMN = pattern(
    r"\b(?:(?:with|alongside|from|see|by|and|than|to|on|after|before|times|plus|minus|using"
    r"|of) (?:the )?"
    r"(?:column )?(?P<name>[`'\"]?[^\W\d_]{1,40}+(?:_[^\W_]{1,40}+){1,8}+[`'\"]?)(?![\w.(]\w)"
    r"(?! table))(?P<noun> column| field)?"
)
_CALLED_COLUMN = pattern(
    r"\b(?:the|its) (?P<name>`[^\W\d]\w{1,80}+`"
    r"|(?-i:[A-Za-z][a-z]{1,40}+(?:[A-Z][a-z\d]{1,40}+){1,8}+)"
    r"|[^\W\d_]{1,40}+(?:_[^\W_]{1,40}+){1,8}+) (?:column|field)\b"
)
_LISTED_COLUMN = pattern(
    r"\b(?:(?:the|its|their) (?=`)|in (?=\S{1,40}_))"
    r"(?P<name>`[^\W\d]\w{1,80}+`|[^\W\d_]{1,40}+(?:_[^\W_]{1,40}+){1,8}+)"
    r"(?=(?: \w{2,20}ed)?(?:[,;]|\.(?!\w)|$| and\b| (?:of|for) each\b))"
)
_HAVING = pattern(r"\b(?:with|holds|records|stores|gives|has|includ\w+|contain\w+)\b")
_NOT_COLUMNS = pattern(
    r"\b(?:stat(?:e|us)|schema|database|catalog|job|pipeline|loaded|built|join)(?:e?s)?\b"
)
_LEADS_TO_COLUMN = pattern(
    r"\b(?:(?:together|along|conjunction|combination|used|paired|combined) with|(?:derived"
    r"|calculated|computed) from|see(?: also)?|based on|alongside)\b"
)
_ELSEWHERE = pattern(
    r"\b(?:external|upstream|downstream|source|legacy|original|another|other|separate|system|api"
    r"|erp|crm|file|renamed|formerly)\b"
)
ANY_TABLE = pattern(
    r"(?:parent|child|lookup|reference|master|main|source|same|this|that|another|other|related"
    r"|dimension|fact|corresponding|respective|associated|separate|base|external|primary|current"
    r"|target|staging|mapping|junction|link|detail|header|own|it|relevant|appropriate|underlying"
    r"|whole|entire|full|above|following|raw|bronze|silver|gold|summary|history|audit"
    r"|original|second|different|database|data|code|each|any|which|whose|the|an?|its)s?\b"
)
NO_NAME = pattern(
    r"\.(?:com|org|net|io|gov|edu|csv|json|xml|txt|pdf|html?|py|sql|js|parquet|xlsx?|md)$"
    r"|\.(?:us|uk|eu|de|fr|nl|br|ca|au|ai)$|^(?:www|e\.g|i\.e)\b"
)
_EITHER_WAY = pattern(r"link|join|tie|connect|relate|cross|→|->")
_VAGUELY = pattern(r"related|cross|child|→|->")
_OF_ITSELF = pattern(r"(?:^|[,(] ?|\b(?:as|always|values?|ids?|codes?)(?: is| are)? )$")


def reference_claims(reading: Reading) -> Iterator[Stated]:
    covered: set[int] = set()
    for said in reading.said(_REFERS, of_table=True):
        if claim := _reference(reading, said):
            covered.update(range(*said.match.span()))
            yield claim
    for said in reading.said(_COLUMN, of_table=True):
        name = said("name").strip(QUOTES)
        led = _LEADS_TO_COLUMN.search(f"{said.before[-24:]}{said.match[0]}")
        elsewhere = re.match(r" (?:in|of|on|from)\b(?! this)", said.after) or reading.mentions(
            _ELSEWHERE
        )
        if said.match.start("name") in covered or elsewhere or not (said("noun") or led):
            continue
        covered.add(said.match.start("name"))
        yield Names(target=name, **said.about())
    for said in reading.said(_HOLDS_KEY):
        table, target = said("table"), said("target")
        yield Names(table=table, target=target, plain=False, refers=True, **said.about())
    yield from _mentioned(reading, covered)


def _mentioned(reading: Reading, covered: set[int]) -> Iterator[Stated]:
    """Names called a column, and those among what a table's comment says that its rows have."""
    if reading.mentions(_ELSEWHERE):
        return
    found = list(reading.said(_CALLED_COLUMN, of_table=True))
    if not reading.column and not reading.mentions(_NOT_COLUMNS):
        listed = reading.said(_LISTED_COLUMN, of_table=True)
        found += [said for said in listed if _HAVING.search(said.before)]
    for said in found:
        name = said("name").strip(QUOTES)
        theirs = re.match(r" (?:in|of|on|from)\b(?! this| each)", said.after)
        if not (said.match.start("name") in covered or theirs or reading.columns.meant(name)):
            yield Names(target=name, **said.about())


def is_literal(reading: Reading, word: str) -> bool:
    """Where names are foreign or cut short, "the vehicle table" may be a fair translation."""
    return not (word.islower() and is_common(singular(word))) or reading.columns.are_english


def _bare(name: str) -> str:
    return re.sub(f"[{QUOTES}]", "", name)


def _reference(reading: Reading, said: Said) -> Names | None:
    target = _bare(said("target") or said("argument")) or None
    if target and not (
        is_plain_name(said("target") or "_a_a") or re.search(r"column|field", said.match[0])
    ):
        target = target if target.lower() == "id" else None
    written = said("dotted") or said("after") or said("called") or said("table") or said("bare")
    written = re.sub(r"(?i) (?:lookup|master|reference|dimension)$", "", written)
    table, is_key = (
        _bare(written),
        bool(
            re.match(
                r"(?i)foreign|fk|referenc|join|key|lookup|cla?[vé]|chi?ave|identifies", said("key")
            )
        ),
    )
    plain = is_plain_name(written) or written[0] in QUOTES or bool(said("dotted") or said("called"))
    if said("dotted"):
        if NO_NAME.search(table):
            return None
        if not said("whole") and not target:
            table, _, target = table.rpartition(".")
    elif said("bare"):
        if reading.columns.exactly(table) and reading.columns.table_key != table_key(table):
            return None
        by_key = said("key") and re.match(r" (?:via|on) \w+_id\b", said.after)
        if by_key and reading.columns.exactly(by_key[0].split()[1]) not in (None, said.column):
            return None
        if not (is_key or by_key or target or (plain and said("key"))) or not re.match(
            r"\s?(?:[.,;)]|$|on\b|via\b)", said.after
        ):
            return None
        # It may as well be a column of some other table.
        plain = (
            plain
            and (is_key or said("key").lower().startswith("look"))
            and not table.lower().endswith(("id", "key", "code"))
        )
    elif not plain:
        if ANY_TABLE.match(table):
            return None
        plain = (
            (bool(said("key")) or said.match[0].lower().startswith("see ") or table.endswith("s"))
            and " " not in table
            and is_literal(reading, table)
            and not re.search(r"(?i)\ban? \S+ table", said.match[0])
        )
    is_located = said("table") and not re.search(r"(?i)\ban? \S+ table", said.match[0])
    # "As listed in" tells of the key's values, and "prices are listed in" of something else.
    is_drawn = said("origin") and is_key_column(said.column) and _OF_ITSELF.search(said.before)
    is_odd = table[0].isupper() or not (reading.columns.are_english or is_common(singular(table)))
    plain = plain or bool(is_located and " " not in table and is_odd)
    refers = (
        bool(said("key") or is_drawn)
        and said.column is not None
        and not re.search(r"(?i)\bof the \S+ table $", said.before)
    )
    # A table's own key is joined to its children too, and they need not have every value.
    own = reading.columns.identifying(reading.columns.table_key) or reading.columns.exactly("id")
    refers = refers and not (said.column == own and _EITHER_WAY.match(said("key")))
    # "Related to" and an arrow are said of much besides keys.
    refers = refers and (is_key_column(said.column) or not _VAGUELY.match(said("key")))
    about = said.about(bool(_ELSEWHERE.search(f"{said.before[-60:]} {said.after[:60]}")))
    if said("dotted") and not refers and said.after.startswith(" when "):
        about["loose"] = said.hedged or bool(_ELSEWHERE.search(f"{said.before} {said.after}"))
    return Names(table=table, target=target, plain=plain, refers=refers, **about)
