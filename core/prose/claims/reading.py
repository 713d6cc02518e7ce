"""A comment being read: whether words are said firmly, and of which column."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from ...model.live import ObjectState
from .. import patterns
from ..sentences import sentences
from .cues import cues_in, cues_of
from .naming import columns_of, terms

REACH = 240
"""How far around a claim its qualifications are looked for. This keeps reading linear."""
NAME = r"[`'\"]?[^\W\d]\w{0,80}+[`'\"]?"
NUMBER = r"[-−+]?[$€£]?(?:\d{1,3}(?:,\d{3}){1,5}(?!\d)|\d{1,18}+)(?:\.\d{1,12}+)?+"


def pattern(source: str) -> re.Pattern[str]:
    return patterns.pattern(source, re.IGNORECASE)


_HEDGES = (
    r"typical(?:ly)?|usual(?:ly)?|general(?:ly)?|normally|mostly|most(?! recent)(?<!at most)"
    r"(?<!at the most)|often|common(?:ly)?|mainly|largely|primarily|predominantly|sometimes"
    r"|occasionally|rarely|almost"
    r"|nearly|approx\w{0,8}|roughly|likely|probably|possibly|perhaps|presumably|potentially"
    r"|ideally|appears?(?= to\b| that\b)|seems?|suggest(?:s|ing)?|in practice|majority"
)
HEDGED = pattern(
    rf"\b(?:{_HEDGES}|may(?! (?:not|never) (?:exceed|precede))|might|could|some|(?<!least as )many"
    r"|few|e\.g|eg|such as|like|examples?"
    r"|for instance|sampled?s?|around|formerly|previously|originally|used to|no longer|defaults"
    r"|(?<=by )default|default(?= value| is| of|:| ?[=\d'\"]|\W*$))\b"
)
_NEGATED = pattern(
    r"(?:\b(?:not|never|no|non|neither|nor|without|than|instead of|nicht|keine?|niet|pas|não)"
    r"|n['’]t)\b[^,;:(]{0,30}$"
)
_CONDITIONAL = pattern(
    r"^\W{0,3}(?:if|when|where|once|unless|for|within|among|after|before|until|since|except)\b"
    r"|\b(?:if|unless|otherwise|except|only when)\b"
)
_QUALIFIED = pattern(
    # When a value is written is no condition on it.
    r"^(?! (?:generated|assigned|issued) when | when (?:the|an?|each) (?:row|record) is (?:created"
    r"|inserted|added|written)\b|, (?:the|an?) \w{1,30} where\b)"
    r"[\s,(]{0,3}(?:\w{1,20} ){0,2}?(?:if|(?<!of )when(?:ever)?|where|once|while|until"
    r"|provided|as long as"
    r"|(?:only )?(?:for|on|in|among) (?!(?:all|every|each|any) (?:the )?\w{1,30}\s?(?:[.,;)]|$"
    r"|in th))"
    r"(?:\w{1,30} ){0,2}?\w{0,30}(?:ed|ive|ing|ew|ent|en|id|ic|al|er|ne) \w{1,30}s\b"
    r"|for \w{1,30} (?:that|who|which|with)\b)\b"
)
_SUBGROUP = pattern(
    r"(?:^|[,;] )(?:the |an? )?(?:(?:low|high|large|small|big|late|early|bulk|senior|premium"
    r"|special"
    r"|new|old|active|open|closed) \w{1,20}|target|goal|aim|threshold)(?::| \(| is| are)? ?$"
    r"|\b(?:reliable|accurate|changed) $"
    r"|\b(?:(?:old|new|earli|lat)er|legacy|recent|other) (?:rows|records|ones|entries|values)"
    r"\b[^,]*$"
)
_IF_PRESENT = pattern(
    r"\b(?:if|when|where) (?:it is )?(?:present|set|populated|provided|known|available|not null)"
)
_EXCEPTED = pattern(
    r"\b(?:except\w{0,4}|unless|apart from|other than|aside from|barring|although|though|however"
    r"|otherwise|outliers?|but (?:some|a few|may|can|not|for)|in (?:most|many|some) "
    r"|but (?:(?!no )\w{1,12} ){1,4}(?:duplicates|repeats|nulls|exceptions)"
    r"|or (?:an? |the )?(?:-?\d|(?:an)?other|more|higher|longer|similar))|\belsewhere\b"
)
_AFTERTHOUGHT = pattern(rf"^[\s,(]{{1,3}}(?:{_HEDGES})\W{{0,2}}$")
_SUBJECT = pattern(
    r"(?:^|[,(:] ?|\b(?:and|but|where|whose|while) )\s{0,3}(?:the |each |every |its )?"
    rf"(?P<name>{NAME})"
    r"(?: column| field| values?)?(?:(?: (?:is|are|must|be|has|holds|contains|will|always|an?))"
    r"{1,4})? \(?$"
)
_REASON = pattern(
    r",? (?:because|weil|(?<!such )(?<!same )(?<!long )(?:since|as)(?= (?:all|every|each|no"
    r"|they) \w+ \w"
    r"| it \w+s\b(?<! was)(?<! is)"
    r"| \w{2,20}s (?:are|have|last|never|always|only|cannot)\b)) "
)
_SMALL = frozenset(terms("the a an and is are all always so"))
_WHOLE = terms(
    "it they this these we there value data dataset table record row entry history coverage series"
    " column field amount figure company firm business werte wert"
)


def number(text: str) -> float:
    return float(re.sub(r"[$€£,+]", "", text).replace("−", "-"))


class Said(NamedTuple):
    """Words that match a pattern, with what is around them in their clause."""

    match: re.Match[str]
    before: str
    after: str
    column: str | None
    """What they are about."""

    def __call__(self, group: str) -> str:
        return self.match[group] or ""

    @property
    def negated(self) -> bool:
        return bool(_NEGATED.search(self.before[-45:]))

    @property
    def hedged(self) -> bool:
        # A hedge reaches no further than its part of the sentence, but examples run on.
        near = re.split(r", (?:and |but )?(?=always|never|must)", f"{self.before}{self.match[0]}")[
            -1
        ]
        near = near[: max(0, len(near) - len(self.match[0]))]
        return bool(HEDGED.search(near) or _AFTERTHOUGHT.match(self.after))

    @property
    def conditional(self) -> bool:
        before, after = (_IF_PRESENT.sub("", each) for each in (self.before, self.after))
        return bool(
            _CONDITIONAL.search(before)
            or _SUBGROUP.search(before[-70:])
            or _QUALIFIED.match(after)
            or _EXCEPTED.search(after)
        )

    def about(self, loose: bool = False) -> dict[str, Any]:
        """The fields that every claim has."""
        loose = loose or self.hedged or self.conditional
        return {"column": self.column, "span": self.match.span(), "loose": loose}


class Reading:
    def __init__(self, text: str, state: ObjectState, column: str | None) -> None:
        self.text, self.state = text, state
        self.column = column and state.spelling(column)
        self.columns = columns_of(state)
        self.sentences = list(sentences(text))
        self.statements = list(self._statements())
        self._cues = cues_in(text)
        self._mentions: dict[re.Pattern[str], bool] = {}

    def _statements(self) -> Iterator[tuple[int, int]]:
        """The sentences, cut where a reason begins: it does not weaken what it explains."""
        for start, end in self.sentences:
            for reason in _REASON.finditer(self.text, start, end):
                yield start, reason.start()
                start = reason.end()
            yield start, end

    def _may_match(self, words: re.Pattern[str]) -> bool:
        cues = cues_of(words)
        return not (cues and self._cues and cues.isdisjoint(self._cues))

    def mentions(self, words: re.Pattern[str]) -> bool:
        if words not in self._mentions:
            self._mentions[words] = self._may_match(words) and bool(words.search(self.text))
        return self._mentions[words]

    def is_of_another(self, said: "Said") -> bool:
        """Whether a later clause has its own subject, as in "Season; sprints begin in 2021"."""
        start = said.match.start() - len(said.before)
        words = set(terms(said.before.rpartition(",")[2])) - _SMALL
        own = {*terms(self.column or ""), *self.columns.table_terms, *_WHOLE}
        return start > 0 and "," not in said.before and bool(words) and own.isdisjoint(words)

    def type_of(self, column: str | None) -> str:
        found = self.state.column(column or "")
        return found.type if found else ""

    def said(self, words: re.Pattern[str], of_table: bool = False) -> Iterator[Said]:
        """Each match that is not negated and, unless `of_table`, is about a column."""
        if not self._may_match(words):
            return
        for start, end in self.statements:
            for match in words.finditer(self.text, start, end):
                said = self.around(match, start, end)
                if not said.negated and (said.column or of_table):
                    yield said

    def around(self, match: re.Match[str], start: int, end: int) -> Said:
        before = self.text[max(start, match.start() - REACH) : match.start()].rpartition(";")[2]
        # An aside that has closed qualifies nothing after it.
        before = re.sub(r" ?\([^()]*+\)", "", before)
        after = self.text[match.end() : min(end, match.end() + REACH)]
        subject = _SUBJECT.search(before[-110:])
        named = subject and self.columns.exactly(subject["name"])
        if subject and named and self.column and not _is_subject(subject):
            named = None
        return Said(match, before, after, named or self.column)


def _is_subject(subject: re.Match[str]) -> bool:
    """In "Price (never null)", the first word is what the column holds, and not a sibling."""
    return bool(subject.string[subject.end("name") :].strip(" (")) and (
        subject.start() > 0 or bool(re.search(r"[`_]|[a-z][A-Z]", subject["name"]))
    )
