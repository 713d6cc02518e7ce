"""What a comment may give as values: quotations, figures, capitalised words, and lists of them."""

import re
from enum import IntEnum
from typing import NamedTuple

from .patterns import pattern
from .shapes import DATE
from .words import is_common, is_ordinary, word_set


class Lead(IntEnum):
    NONE = 0
    LOOSE = 1
    """A bracket, a colon or "like", which also lead into plain prose."""
    EXAMPLE = 2


class Value(NamedTuple):
    start: int
    end: int
    """Without its quotes."""
    text: str
    is_quoted: bool


class Run(NamedTuple):
    """Values in one list or range."""

    values: list[Value]
    lead: Lead
    before: str
    """Its sentence, up to the words that lead in."""


_SPECIMENS = r"(?:examples?|samples?|values?|entries|instances)"
_SHORT_CUES = sorted(word_set("bijv bspw bv eks es esim napr např np npr nt örn piem pl pvz напр"))
_FOR_EXAMPLE = (
    r"e\.? ?g\b\.?|(?:par |por |de |t\. ?|f\. ?)?e(?:x|ks)[.:]|for (?:example|instance|eksempel)"
    r"|z\. ?B\.|zum Beispiel|beispielsweise|p(?:\.|or) ?ej?x?\.|par exemple|fx|π\.χ\."
    r"|p[oe]r e[jx]empl[oe]|(?:ad|per) esempio|bijvoorbeeld|till exempel|esimerkiksi|na przykład"
    r"|nap[rř]íklad|na primj?er|például|de exemplu|örneğin|misalnya|contoh|ví dụ"
    rf"|например|наприклад|(?:ad )?(?:{'|'.join(_SHORT_CUES)})\."
)
ASIDE = (
    rf"{_FOR_EXAMPLE}|i\.e\.|such as|like|including|namely|as in|as (?:seen|shown) in|wie"
    r"|ta(?:le|i)s como|como|comme|zoals|tel(?:le)?s? que|(?<=, )come"
    r"|(?<=, )(?:etwa|around)"
    r"|例如|例えば、?|例[：:]"
)
"""After these, values can go and leave the sentence whole."""
_TELLING = (
    rf"{_FOR_EXAMPLE}|beispiele?|e[jx]empl[oe]s?"
    rf"|{_SPECIMENS}(?: [\w'-]+){{0,5}}? (?:includ\w+|are|is|being|like|such as|show\w*|contains?)"
    r"|(?:examples?|samples?)(?: \w+){0,2}|values?(?: seen| observed| found)?(?=:)|one of"
    r"|(?:names?|surnames?|usernames?|passwords?|tokens?|diagnoses) (?:includes?|like|such as)"
    r"|(?:common\w*|frequent\w*|popular|typical|top)(?: [\w-]+){0,3} (?:is|are|being|includes?)"
    r"|rang(?:es?|ing)(?: \w+)? (?:from|between)|(?:exemplified|illustrated) by"
)
_LOOSE = (
    rf"{ASIDE}|includes?|from|between|named|called|mostly|either|is|are|was|being|shows?|contains?"
    r"|min\w*|max\w*|average|mean|median|around|earliest|latest|lowest|highest|about|up to"
    r"|usually|typically|often|currently|among them"
)
_LEAD = pattern(
    rf"(?:\b(?:(?P<telling>{_TELLING})|{_LOOSE})[,:]?|[(:=—–]| -)\s*(?:[-*•] |\[|\*\*)?$",
    re.IGNORECASE,
)
QUOTED = (
    r"""(?<![\w'])'(?:[^'\n]|(?<=\w)'(?=\w)){1,200}+'|"[^"\n]{1,200}+"|`[^`\n]{1,200}+`"""
    r"|[“„][^“”\n]{1,200}+[”“]|‘(?:[^‘’\n]|’(?=\w)){1,200}+’|«[^«»\n]{1,200}+»|「[^「」\n]{1,200}+」"
)
_TOKEN = r"(?:[\w$€£@#+/\\=*%&!-]|[.:'’](?=[\w$/:])(?<!['’](?=s\b))|(?<=\d),(?=\d{3}\b)){1,200}+"
_MARKED = (
    rf"(?=[A-ZÀ-ÞĀ-ɏͰ-ԯḀ-ỿ]|[-a-z.:'$€£+#]{{0,40}}+[\d_@\\A-Z]|[a-z]{{1,30}}\.[a-z]{{2}}){_TOKEN}"
)
PARTICLES = r"(?:(?:van|von|de[lnr]?|d[aiou]s?|la|bin|al) ){0,2}"
_SHORTENED = (
    r"(?:(?<=\b[A-Z])|(?<=\b(?:Mr|Ms|Dr|St|Mt|Ct|Rd|Ln|Av))|(?<=\b(?:Mrs|Apt|Ave|Ste|Str)))"
)
_JOINT = rf"(?:{_SHORTENED}\.)? {PARTICLES}"
_LINKS = (
    r"(?<!\bz\. )(?!(?:The|An?|For|From|In|Like|Examples?|Values?|Between|E\.g"
    r"|Beispiele?)\b(?!\. [A-Z][a-z]))"
)
_BARE = (
    rf"(?:{DATE})(?!\w|\.\d)|(?:\(\d{{2,4}}\) ?)?{PARTICLES}{_LINKS}{_MARKED}"
    rf"(?:{_JOINT}{_MARKED}){{0,6}}(?:{_SHORTENED}\.(?=,| [a-z]))?"
)
_NO_PLAIN_WORD = r"(?<![a-z])(?! |(?!v[ao]n |d[aeiou]|la |bin |al )[a-z]++(?:[,;)]| [a-z]))"
"""The cheap test, which most places in a comment fail."""
_VALUE = pattern(rf"{_NO_PLAIN_WORD}(?:(?P<quoted>{QUOTED})|(?<![\w$€£@#+/\\'’.-])(?:{_BARE}))")
_OPENING = pattern(r"^|(?<=[a-z]{5}\. )")
_RUNS_ON = pattern(r"(?<=[a-z])(?<!M[rs])\. (\w\w+)")
"""The stop of "Elm St." can end the sentence too."""
SEPARATOR = (
    r"(?:[,;]? (?:and|or|to|through|&|und|oder|bis|y|o|e|et|ou|en) |[,;、，] ?| ?[/–] ?| - "
    r"|\s*\n[-*•] | )"
)
_SEPARATOR = pattern(SEPARATOR)
_WORDS = rf"(?!(?:and|or|etc)\b){_TOKEN}(?: (?!(?:and|or|etc)\b){_TOKEN}){{0,2}}"
_LOWERCASE = pattern(
    r"\b(?i:e\.g\.?|for (?:example|instance)|such as|like|includ(?:es?|ing)"
    r"|(?:values?|samples?|examples?)(?: shows?| are| is|(?=:))"
    r"|(?:common|frequent)(?: \w+)? (?:is|are))[,:]? "
    r"(?!like |such as |includ|of |from )(?=[a-z]|\d{1,5} [a-z])"
    rf"(?P<list>{_WORDS}(?:(?:,? (?:and|or) |, ){_WORDS}){{0,12}}?)(?=,? etc|[.;)]|$"
    r"|, (?:used|which))"
)
_LOWERCASE_CUE = pattern(r"e\.g|ample|instance|such as|like|includ|value|common|frequent")
_EAST_ASIAN = pattern(r"(?:例[：:]|例如[：:]?|例えば、?) ?([\w、， ]{1,80})")
_ITEM = pattern(rf"(?<!\S){_WORDS}")
STOP = pattern(
    r"[.!?\n](?:(?<=\n)(?![-*•] )|(?<!\n)(?<!\be\.g.)(?<!\bi\.e.)(?<!\b[A-Za-z].)"
    r"(?<!\b[DMSJ][rstx].)(?<!\b(?:Mrs|Apt|Ave|Ste|Str).)(?<!\b[eE][xj].)(?<!\..)(?<![,(] es.)"
    + "".join(rf"(?<!\b{cue}.)" for cue in _SHORT_CUES if cue != "es")
    + r"['\"’”]?(?=\s+[^a-z\s]|\s*$))"
)
"""The end of a sentence. The mark comes first, so that the search can skip to it."""


def sentence_before(text: str, place: int) -> str:
    start = max(0, place - 240)
    for stop in STOP.finditer(text, start, place + 1):
        start = stop.end() if stop.end() <= place else start
    return text[start:place].lstrip()


def runs_in(text: str) -> list[Run]:
    values = {}
    for found in _VALUE.finditer(text):
        if _OPENING.match(text, found.start()) and is_ordinary(found[0].lower()):
            continue
        edge = 1 if found["quoted"] else 0
        start, end = found.start() + edge, found.end() - edge
        end -= edge and end - start > 1 and text[end - 1] == ","  # "Quill," "Roth"
        after = found.end()
        if not edge and (runs_on := _RUNS_ON.search(found[0])) and is_common(runs_on[1]):
            after = end = start + runs_on.start()
        values[found.start()] = (after, Value(start, end, text[start:end], bool(edge)))
    for found in _LOWERCASE.finditer(text) if _LOWERCASE_CUE.search(text.lower()) else ():
        for item in _ITEM.finditer(text, *found.span("list")):
            if item[0].split()[0] not in _PROSE and (
                item[0][0].islower() or _STREET.fullmatch(item[0])
            ):
                values[item.start()] = (item.end(), Value(*item.span(), item[0], False))
    for found in () if text.isascii() else _EAST_ASIAN.finditer(text):
        for item in re.finditer(r"\w+", found[1]):
            start, end = (found.start(1) + place for place in item.span())
            values.setdefault(start, (end, Value(start, end, item[0], True)))
    runs: list[Run] = []
    done = 0
    for start, (end, value) in sorted(values.items()):
        if start < done:
            continue
        # A sentence's first word has its capital for another reason, so it starts no list.
        if runs and _SEPARATOR.fullmatch(text, done, start) and not _opens(runs[-1]):
            runs[-1].values.append(value)
        else:
            runs.append(_run(sentence_before(text, start), value))
        done = end
    return runs


def _opens(run: Run) -> bool:
    first = run.values[0]
    return not (run.before or run.lead or first.is_quoted) and first.text[0].isalpha()


_LONG_LEAD = pattern("mpl|val|entr|inst|name|passw|token|diagn|comm|freq|popu|typi|top|rang|illu")
_NO_LEADS = (" the ", "The ", " a ", " an ")


def _run(before: str, first: Value) -> Run:
    # No lead ends in an article, and the pattern is slow.
    may_lead = before and not before.endswith(_NO_LEADS)
    reach = 70 if may_lead and _LONG_LEAD.search(before[-70:].lower()) else 20
    lead = _LEAD.search(before, max(0, len(before) - reach)) if may_lead else None
    if lead is None:
        return Run([first], Lead.NONE, before)
    return Run([first], Lead.EXAMPLE if lead["telling"] else Lead.LOOSE, before)


_STREET = pattern(
    r"\d{1,5} [a-z]+ (?:st|street|dr|drive|rd|road|ave?|avenue|ln|lane|way|ct|court|blvd|pl"
    r"|place|close|terrace|circle|pkwy|hwy|\d+[a-z]{2})"
)
_PROSE = word_set("a an the for in on to when if as by with at from those that this any its their")
_NO_VALUES = word_set("""
    null none nan n/a na nil unknown undefined unspecified missing empty blank redacted removed
    masked anonymous deleted default system admin true false yes no male female other mr mrs ms miss
    dr prof jr sr ii iii pii phi pci gdpr hipaa string text varchar char int integer bigint date
    timestamp datetime decimal double float boolean binary uuid guid json utc usd eur gbp ascii
    unicode bcrypt scrypt argon hex hexadecimal jwt bearer oauth http https ipv cidr e.164 tbd
    1900-01-01 0001-01-01 9999-12-31 1970-01-01 0.0.0.0 127.0.0.1 ::1 255.255.255.255 localhost
""") | {
    "not provided",
    "not available",
    "not applicable",
    "no name",
    "root",
    "a1a 1a1",
    "po box",
    "p.o. box",
}
_FIELD = (
    r"(?:first|last|given|family|middle|sur|user|full|your|nick|f|l)?[ _-]?(?:name|initial)s?|first"
    r"|last|middle|user|someone|somebody|e?mail|local(?:-?part)?|example|domain|company|login|id"
    r"|street|number|city|state|zip|country|title|address|handle|alias|host|x+|foo|bar|abc"
    r"|you|flast"
)
_PATTERN = pattern(
    rf"(?i:(?:{_FIELD})(?:[ ,._\\-]{{1,2}}(?:{_FIELD}|[a-z]\b\.?))*(?:@[\w.<>{{}}-]+)?)"
    r"|(?i:(?:yy(?:yy)?|mm?m?|mon|dd?|hh|mi|ss|s{3}|[-/.: TZ])+)"
    r"|[^a-z]*(?:[Xx#*•]{3}|N{3}|A{3})[^a-wyz]*|[\dXx#*N()+ .-]*[Xx#N]{2}[\dXx#*N()+ .-]*|x(?:\.x)+"
    r"|.*(?:<[\w -]+>|\{[\w ,-]+\}|\[(?!at\]|dot\])[\w -]+\]|\\d).*"
    r"|[\W_]*|[0\W]+|[9\W]+|[Aa9 -]+"
    r"|(?i:(?:iso|rfc|sha|md|aes|rsa|utf|base|argon|pbkdf|ipv|icd|wgs|epsg|oauth|hs|rs|bcp)"
    r"[ :-]?\d[\w:-]*(?: \w+)?)"
)
_STOCK = pattern(
    r"(?i)(?:(?:john|jane|j)[ ._]?(?:[a-z]\.? )?(?:doe|smith)|(?:doe|smith), (?:john|jane)"
    r"|max[ .]mustermann)(?:@.*)?|123 main st.*|.*@(?:example|domain)\.\w+"
)
_COUNTING = ("01234567890123456", "11234567890", "15555555555", "15551234567", "123456789")
_AS_FORMAT = pattern(
    r"(?i)\b(?:form|format|formatted|pattern|written|style|shape|template|layout)"
    r"(?: (?:of|as|is|like|such as))?[ :(]{0,3}['\"`‘“]?$"
)
_FORMAT_FOLLOWS = pattern(r"['\"`’”]? (?:form|format|pattern|style)\b")


def is_placeholder(text: str, start: int, end: int) -> bool:
    """Whether it is nobody's: a pattern, a stand-in for nothing, or a stock name as a format."""
    value = text[start:end].strip()
    if value.isalpha() and text.endswith("s password is ", 0, start):
        return False
    if value.lower() in _NO_VALUES or (len(value) <= 80 and _PATTERN.fullmatch(value)):
        return True
    digits = re.sub(r"[\W_]", "", value)
    if _STOCK.fullmatch(value) or any(digits in each for each in _COUNTING):
        return is_format(text, start, end)
    return False


def is_format(text: str, start: int, end: int) -> bool:
    before = _AS_FORMAT.search(text, max(0, start - 30), start)
    return bool(before or _FORMAT_FOLLOWS.match(text, end))
