"""Which column a comment means by a few words."""

import re
from functools import cached_property, lru_cache

from ...model.live import ObjectState
from ...model.names import short_name
from ..subjects import singulars
from ..words import is_common, shared_prefix, singular, words_of

_ALIKE = (
    "quantity qty", "amount amt", "number num no nbr nr nummer numero",
    "id identifier identification",
    "description desc descr", "date dt", "percent pct percentage", "phone telephone tel",
    "address addr", "customer cust", "average avg", "minimum min", "maximum max", "count cnt",
    "department dept", "employee emp", "code cd", "ship shipping shipped shipment",
    "create created creation", "update updated", "modified modification", "hire hired",
    "birth born", "latitude lat", "longitude lon lng", "postal zip", "deliver delivery delivered",
    "start started starting", "end ended ending", "order ordered", "pay paid payment",
    "return returned", "arrival arr", "departure dep", "receipt received", "need needed",
)  # fmt: skip
_CANON = {word: group.split()[0] for group in _ALIKE for word in group.split()}
_SAME_THINGS = (
    "movie/film customer/client/buyer/shopper vendor/supplier employee/staff/worker "
    "product/article store/shop invoice/bill booking/reservation student/pupil track/song "
    "author/writer team/club game/match doctor/physician car/vehicle company/firm country/nation "
    "teacher/instructor city/town patient/subject offender/criminal"
)
_THINGS = [group.split("/") for group in _SAME_THINGS.split()]
_NATURAL_KEYS = {"book": ("isbn",), "product": ("sku",), "vehicle": ("vin",)}
_TABLE_MARKS = frozenset({"dim", "fact", "fct", "stg", "tbl", "raw", "vw", "t", "v"})
_PLAIN_NAME = re.compile(r"[^\W_]_[^\W_]|[a-z][A-Z]")
_HEAD_FIRST = re.compile(r"(?:id|cod|codigo|codice) (\w+)")
_COGNATE = 6
QUOTES = "`'\"‘’“”"


@lru_cache(maxsize=16_384)
def terms(name: str) -> tuple[str, ...]:
    """Its words, with one spelling for each: `order_qty` and "ordered quantities" are alike."""
    return tuple(
        _CANON.get(word) or _CANON.get(one := singular(word), one) for word in words_of(name)
    )


@lru_cache(maxsize=16_384)
def table_key(name: str) -> str:
    """The same for `dim_order_lines`, `OrderLine` and "order lines"."""
    key = singular("".join(singular(w) for w in words_of(name) if w not in _TABLE_MARKS))
    return key.removeprefix("tbl")  # A catalog keeps `tblOrders` in lowercase.


def is_plain_name(text: str) -> bool:
    """Written as only a name is: in backticks, snake case or camel case."""
    return text.startswith("`") or bool(_PLAIN_NAME.search(text))


class Columns:
    """A table's columns, by what a comment may call them."""

    def __init__(self, state: ObjectState) -> None:
        table, names = short_name(state.name), [each.name for each in state.columns.values()]
        prefix = shared_prefix(names)
        self.table_terms = frozenset(terms(table))
        self.table_key = table_key(table)
        self._head = table_key("".join(words_of(table)[-1:]))
        # As in `hr_staff`, where the rest only says whose table it is.
        self._is_marked = all(len(w) <= 3 and not is_common(w) for w in words_of(table)[:-1])
        self.terms = {
            name: terms(name)[words_of(name)[:1] == (prefix,) :] or terms(name) for name in names
        }
        self._spelled = {"".join(words): name for name, words in self.terms.items()}
        self._spelled |= {"".join(words_of(name)): name for name in names}
        self.having: dict[str, list[str]] = {}
        for name, words in self.terms.items():
            for word in dict.fromkeys(words):
                self.having.setdefault(word, []).append(name)
        self.dated = [c for c in state.columns.values() if c.type.startswith(("date", "timestamp"))]
        self.names = {singulars(name) for name in (table, *names)}
        self._fits: dict[frozenset[str], tuple[list[str], list[str]]] = {}
        self._by_stem: dict[str, list[str]] = {}
        self._by_start: dict[str, list[str]] = {}
        for name in names:
            own = "_".join(words_of(name)[words_of(name)[:1] == (prefix,) :])
            for stem in dict.fromkeys((key_stem(name), key_stem(own))):
                self._by_stem.setdefault(stem, []).append(name)
            if found := _HEAD_FIRST.fullmatch(" ".join(words_of(name))):
                self._by_start.setdefault(found[1][:_COGNATE], []).append(name)

    @cached_property
    def are_english(self) -> bool:
        words = self.having.keys() - {"id"}
        is_english = all(map(is_common, self.table_terms))
        return is_english or sum(map(is_common, words)) >= 0.3 * len(words)

    def exactly(self, words: str) -> str | None:
        if not (plain := "".join(words_of(words))):
            return None
        return self._spelled.get(plain) or self._spelled.get("".join(terms(words)))

    def meant(self, words: str, besides: str | None = None) -> str | None:
        """Also the only column with all of those words, as `unit_price` is for "price"."""
        if found := self.exactly(words):
            return found
        wanted = frozenset(terms(words)) - {"the", "of", "its", "column", "field"}
        for each in (wanted, wanted - self.table_terms):
            for fitting in self._fitting(each):
                if len(fits := [name for name in fitting[:3] if name != besides]) == 1:
                    return fits[0]
        return None

    def _fitting(self, words: frozenset[str]) -> tuple[list[str], list[str]]:
        """The columns with all of those words, and those with no others."""
        if words not in self._fits:
            near = min((self.having.get(word, ()) for word in words), key=len, default=())
            fits = [name for name in near if words.issubset(self.terms[name])]
            self._fits[words] = fits, [name for name in fits if words.issuperset(self.terms[name])]
        return self._fits[words]

    def identifying(self, thing: str) -> str | None:
        """The column that stands for a thing, as `customer_id` does for "customer"."""
        spellings = (f"{thing} {end}" for end in ("id", "", "key", "number", "code"))
        natural = _NATURAL_KEYS.get(thing, ())
        return next(filter(None, map(self.exactly, (*spellings, *natural))), None)

    def standing_for(self, thing: str) -> str | None:
        """Also by a synonym, or cut short as in `custid` and `usr_id`."""
        thing = thing.lower()
        if found := next(filter(None, map(self.identifying, (thing, *synonyms(thing)))), None):
            return found
        stems = (thing[:end] for end in range(3, len(thing) + 1) if " " not in thing)
        fits = [name for stem in stems for name in self._by_stem.get(stem, ())]
        fits = fits or self._by_stem.get(thing[:1] + re.sub("[aeiou]", "", thing[1:]) or "?", [])
        # A name in another language, as `id_departamento` is for "department".
        fits = fits or (self._by_start.get(thing[:_COGNATE], []) if " " not in thing else [])
        fits = fits or self._cut_short(terms(thing))
        return fits[0] if len(fits) == 1 else None

    def _cut_short(self, words: tuple[str, ...]) -> list[str]:
        """As `purch_order` is for "purchase order"."""
        near = self.having.get(words[-1], ()) if len(words) == 2 else ()
        pairs = ((name, self.terms[name]) for name in near)
        return [
            name
            for name, (first, *rest) in pairs
            if rest == [words[1]] and len(first) > 2 and words[0].startswith(first)
        ]

    def is_row(self, thing: str) -> bool:
        """Whether one word says what the table has a row for, as "room" does in `class_rooms`."""
        keys = {table_key(each) for each in (thing, *synonyms(thing))}
        is_head = self._head in keys and (self._is_marked or not self.standing_for(thing))
        is_cognate = len(thing) > 4 and self.table_key[:-1] in keys and self.table_key[-1] in "aeo"
        return self.table_key in keys or is_head or is_cognate

    def has_none_for(self, thing: str) -> bool:
        """Whether no column is about a thing, so that only the row can stand for it."""
        words = set(terms(thing)) - self.table_terms
        return not any(word in self.having or self.standing_for(word) for word in words)


def synonyms(word: str) -> list[str]:
    one = singular(word.lower())
    return [each for group in _THINGS if one in group for each in group]


def key_stem(column: str) -> str:
    """What a key's name has before "id" or the like; empty for any other column."""
    found = re.fullmatch(r"(.+?)(?:id|key|code|number|num|no|nr)", "".join(words_of(column)))
    return found[1] if found else ""


def columns_of(state: ObjectState) -> Columns:
    """Kept on the state, which is never changed, as each comment on the table asks again."""
    kept = vars(state)
    return kept.get(__name__) or kept.setdefault(__name__, Columns(state))
