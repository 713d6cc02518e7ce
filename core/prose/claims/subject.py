"""Whether what a comment describes is really a sibling column."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain

from .contents import content_claims
from .naming import QUOTES, Columns, terms
from .opening import OPENING, is_description, phrase_of
from .presence import is_key
from .reading import Reading, pattern
from .sorts import Describes, Stated

_CALLED = pattern(r"(?:^|, )the (?P<name>['\"`][^'\"`]{1,60}['\"`]|\w{1,60}) (?:column|field)\b")
_DESPITE = pattern(r"^(?:despite|in spite of|contrary to) [^,]{0,40}\bname\w*(?: \w+)?, ")
_MISNAMED = pattern(
    r"\b(?:(?:despite|in spite of|contrary to) [^,.;]{0,40}\bname|mis(?:named|nomer|labell?ed)"
    r"|(?:columns|fields|names)(?: \w{1,12}){1,4} (?:swapped|reversed|transposed)|swapped with)\b"
)
_KEY = pattern(r"(?:primary key|unique (?:identifier|id))\b")
_NEAR = (
    "name title label called",
    "price cost amount charge fee value rate much",
    "description note comment remark text detail summary synopsis",
    "id key number code reference identifies pk",
    "quantity count number unit many",
    "type category kind class classification genre format form",
    "status state stage lifecycle progress",
    "title role position job",
    "title summary headline subject",
    "gender sex",
    "manager mngr supervisor report boss head chief",
    "department dept division unit",
    "salary pay wage",
    "date time timestamp day at on when",
    "total sum amount cost",
    "length duration long runtime minute second millisecond ms",
    "size byte",
    "stock inventory warehouse hand",
    "discount reduction off",
    "buy purchase",
    "population inhabitant people resident",
    "composer author writer wrote written",
    "freight ship carrier via",
    "country nation",
    "phone extension",
    "address street",
    "address email url ip",
)
# Within a line, what is one thing is not another.
_CONTRASTS = (
    "first given forename | last family surname | middle",
    "city town | country nation | state province region territory county district | postal postcode"
    " | street address | phone mobile cell call | fax facsimile | email mail"
    " | url website homepage link",
    "start begin from effective hire open joined | end finish to until expiry expiration close"
    " termination stop | birth dob | death died",
    "create add insert register signup join placed | update modified change edit"
    " | due required expected deadline need must | ship send sent dispatch | return back",
    "minimum lowest smallest | maximum highest largest",
    "latitude | longitude",
    "height | width | weight",
    "customer client buyer | employee staff salesperson rep clerk | supplier vendor manufacturer"
    " | store shop branch | product item article",
)
_OPPOSED = [[frozenset(terms(group)) for group in line.split("|")] for line in _CONTRASTS]
_GROUPS = [*(frozenset(terms(group)) for group in _NEAR), *chain.from_iterable(_OPPOSED)]
AKIN = {
    word: frozenset().union(*(group for group in _GROUPS if word in group))
    for word in chain.from_iterable(_GROUPS)
}
_GENERIC = frozenset({"id", "number", "key", "code", "reference", "date", "name"})
_MOST_SIBLINGS = 40
_PLAINLY = 0.55
_SORTS = pattern(r"(string|varchar|char)|(\w*int|decimal|double|float)|(date|timestamp)")
_SAME = {
    "surname": ("last", "name"),
    "family": ("last",),
    "given": ("first",),
    "timestamp": ("date", "time"),
}
_SMALL = frozenset({"at", "on", "is", "of", "the", "to", "in", "by", "has"})
_PHRASE_WORDS = 12


def subject_claims(reading: Reading) -> Iterator[Stated]:
    if not reading.column or not reading.sentences:
        return
    span = reading.sentences[0]
    opening = reading.text[span[0] : min(span[1], span[0] + OPENING)]
    about = {"column": reading.column, "span": span}
    if reading.mentions(_MISNAMED):  # Then it is meant to fit another column's name.
        yield from content_claims(reading, *phrase_of(_DESPITE.sub("", opening)))
        return
    called = _CALLED.search(opening)
    named = called and reading.columns.exactly(called["name"].strip(QUOTES))
    if named and named != reading.column and not _mentions(reading.text, _own(reading, named)):
        yield Describes(words=opening, sibling=named, sure="yes", **about)
        return
    phrase, head = phrase_of(opening)
    yield from content_claims(reading, phrase, head)
    columns = reading.columns
    is_prose = columns.terms[reading.column][-1:] in (("name",), ("description",), ("title",))
    key = columns.exactly(f"{columns.table_key} id") or columns.exactly("id")
    if (
        key
        and is_prose
        and _KEY.match(phrase)
        and not _mentions(phrase, {columns.terms[reading.column][-1]})
    ):
        yield Describes(words=opening, sibling=key, sure="unless described", **about)
    elif found := _sibling(reading, phrase, head) or _likelier(reading, phrase, head):
        yield Describes(words=opening, sibling=found[0], sure=found[1], **about)  # pyright: ignore[reportArgumentType]
    elif is_description(phrase, head):
        yield Describes(words=opening, sibling="", sure="if swapped", **about)


def _own(reading: Reading, sibling: str) -> set[str]:
    """The words of the column's name that tell it from the sibling."""
    columns = reading.columns
    own = set(columns.terms[reading.column or ""]) - set(columns.terms[sibling])
    return own - columns.table_terms - _SMALL


def _mentions(text: str, words: set[str]) -> bool:
    return any(_says(text[:OPENING], word) for word in words)


@lru_cache(maxsize=16_384)
def _says(text: str, word: str) -> bool:
    """Generously: by a near synonym, a stem, an abbreviation, initials or a run-together name."""
    said = terms(text)
    if word in said or not AKIN.get(word, frozenset()).isdisjoint(said):
        return True
    is_short = 1 < len(word) < 5
    return (is_short and word in "".join(each[0] for each in said)) or any(
        each[:4] == word[:4]
        or (len(each) > 3 and each in word)
        or (is_short and each[0] == word[0] and len(each) < 20 and _has_in_order(each, word))
        for each in said
    )


def _has_in_order(word: str, letters: str) -> bool:
    rest = iter(word)
    return all(letter in rest for letter in letters)


def names_alike(name: str, other: str) -> bool:
    """Whether a name points to another by more than a word such as "id"."""
    ours, theirs = (set(terms(each)) - _GENERIC - _SMALL for each in (name, other))
    return bool(ours and theirs) and (
        _mentions(" ".join(terms(other)), ours) or _mentions(" ".join(sorted(ours)), theirs)
    )


def telling_words(text: str) -> set[str]:
    """Those that a column's name would have if the comment were about it."""
    return {each for word in _heard(text)[2] for each in (word, *AKIN.get(word, ()))} - _SMALL


def describes_itself(text: str, column: str, other: str, table: str) -> bool:
    """Whether a comment has the words that tell its column from the other."""
    words = set(terms(column)) - set(terms(other)) - _SMALL
    telling = {word for word in words if word not in table.lower()}
    return _mentions(text, telling or words or set(terms(column)))


def _said(words: str) -> list[str]:
    return [
        same
        for word in terms(words.replace("e-mail", "email").replace("E-mail", "email"))
        for same in _SAME.get(word, (word,))
    ]


def _sibling(reading: Reading, phrase: str, head: str) -> tuple[str, str] | None:
    columns, column = reading.columns, reading.column or ""
    said = set(_said(re.split(r"[,;(]", phrase)[0])[:_PHRASE_WORDS])
    in_head = [word for word in _said(head) if word != "s"]
    if not in_head or not is_description(phrase, head):
        return None
    fits: list[tuple[int, str]] = []
    near = {name for word in said for name in columns.having.get(word, ())[:_MOST_SIBLINGS]}
    for name in sorted(near - {column}):
        words = set(columns.terms[name])
        if words & {"at", "on"} and said & {"date", "time"}:
            words.add("date")
        words -= _SMALL
        heads = in_head[-1] in words or (
            in_head[-1] in ("address", "number", "time", "name", "amount") and words & set(in_head)
        )
        spare = set(in_head) - words - columns.table_terms
        if heads and len(spare) <= 2 and (words - columns.table_terms or words) <= said:
            fits.append((len(words & said), name))
    if not fits:
        return None
    sibling = max(fits)[1]
    own, theirs = _own(reading, sibling), set(columns.terms[sibling])
    if _mentions(reading.text, own):
        return None
    # A key is fairly described by what it points to, and a part of a name by the whole.
    is_part = theirs - _SMALL <= set(columns.terms[column])
    if not own or is_part or theirs - columns.table_terms <= _GENERIC:
        return sibling, "if swapped"
    return sibling, _sureness(
        reading, sibling, theirs & set(in_head) - _GENERIC - columns.table_terms
    )


def _are_opposed(own: set[str], said: set[str]) -> bool:
    return any(
        any(own & group for group in line)
        and any(said & group and not own & group for group in line)
        for line in _OPPOSED[:-1]
    )


@lru_cache(maxsize=4096)
def _heard(text: str) -> tuple[str, set[str], set[str]]:
    phrase, head = phrase_of(re.split(r"\. |;", text[:OPENING])[0])
    if not is_description(phrase, head):
        return "", set(), set()
    phrase = re.split(r", | \(|: ", phrase)[0]
    return phrase, set(_said(head)), set(_said(phrase)[: 2 * _PHRASE_WORDS])


def lean(text: str, column: str, other: str, columns: Columns) -> float:
    """How much better a comment fits the other column than its own, from -1 to 1."""
    phrase, head, said = _heard(text)
    if not phrase:
        return 0
    initials = "".join(word[0] for word in terms(phrase) if word != "s")

    def fit(name: str, rival: str) -> float:
        words = set(columns.terms[name]) - set(columns.terms[rival]) - _SMALL
        if words and words <= columns.table_terms and not words & head:
            # Any comment may mention what the table is about.
            return 0.4 * any(AKIN.get(word, {word}) & said for word in words)
        words = words - columns.table_terms or words
        weights = [0.4 if word in _GENERIC else 1 for word in words]
        scores = [
            max(
                1 if word in head else 0.7 * (word in said),
                0.8 if head & (akin := AKIN.get(word, set())) else 0.5 * bool(said & akin),
                (0.8 if len(word) > 2 and word in initials else 0.4) * _mentions(phrase, {word}),
            )
            for word in words
        ]
        weighed = sum(weight * score for weight, score in zip(weights, scores, strict=True))
        return weighed / max(sum(weights), 0.7) if words else 0.3

    return fit(other, column) - fit(column, other)


def _likelier(reading: Reading, phrase: str, head: str) -> tuple[str, str] | None:
    """The sibling that the words plainly lean to, in other words than its name."""
    columns, column, in_head = reading.columns, reading.column or "", _said(head)
    if not is_description(phrase, head):
        return None
    akin = dict.fromkeys(each for word in in_head for each in (word, *sorted(AKIN.get(word, ()))))
    near = (name for word in akin for name in columns.having.get(word, ())[:_MOST_SIBLINGS])
    others = [name for name in dict.fromkeys(near) if name != column][:_MOST_SIBLINGS]
    by, sibling = max(
        ((lean(reading.text, column, n, columns), n) for n in others), default=(0, "")
    )
    if by < _PLAINLY:
        return None
    own, theirs = _own(reading, sibling) - _GENERIC, set(columns.terms[sibling]) - _GENERIC
    named = {word for word in theirs - columns.table_terms if _mentions(in_head[-1], {word})}
    is_verb = in_head[-1].endswith("ed") or re.match(" (?:when|if|to(?! wh))", phrase[len(head) :])
    if not (named and own) or is_verb or _mentions(reading.text, own):
        return None
    sure = _sureness(reading, sibling, named)
    # A name whose meaning is not known may well mean the same.
    return sibling, sure if sure == "yes" or own <= AKIN.keys() else "if swapped"


def _sureness(reading: Reading, sibling: str, named: set[str]) -> str:
    """The words alone are enough where the two columns cannot be the same sort of thing."""
    pair = (reading.column or "", sibling)
    sorts = {found.lastindex for name in pair if (found := _SORTS.match(reading.type_of(name)))}
    unlike = len(sorts) == 2 and not any(map(is_key, pair))
    return (
        "yes"
        if named and (unlike or _are_opposed(_own(reading, sibling), named))
        else "unless described"
    )
