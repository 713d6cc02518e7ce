"""Which column a comment means by a few words."""

import re
from functools import lru_cache

from ...model.live import ObjectState
from ...model.names import short_name
from ..words import shared_prefix, singular, words_of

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
    "teacher/instructor city/town"
)
_THINGS = [group.split("/") for group in _SAME_THINGS.split()]
_TABLE_MARKS = frozenset({"dim", "fact", "fct", "stg", "tbl", "raw", "vw", "t", "v"})
_PLAIN_NAME = re.compile(r"[^\W_]_[^\W_]|[a-z][A-Z]")
QUOTES = "`'\"‘’“”"


@lru_cache(maxsize=16_384)
def terms(name: str) -> tuple[str, ...]:
    """Its words, with one spelling for each: `order_qty` and "ordered quantities" are alike."""
    return tuple(
        _CANON.get(word) or _CANON.get(one := singular(word), one) for word in words_of(name)
    )


def table_key(name: str) -> str:
    """The same for `dim_order_lines`, `OrderLine` and "order lines"."""
    return singular("".join(singular(w) for w in words_of(name) if w not in _TABLE_MARKS))


def is_plain_name(text: str) -> bool:
    """Written as only a name is: in backticks, snake case or camel case."""
    return text.startswith("`") or bool(_PLAIN_NAME.search(text))


class Columns:
    """A table's columns, by what a comment may call them."""

    def __init__(self, table: str, names: tuple[str, ...]) -> None:
        prefix = shared_prefix(names)
        self.table_terms = frozenset(terms(table))
        self.table_key = table_key(table)
        self._head = table_key("".join(words_of(table)[-1:]))
        self.terms = {
            name: terms(name)[words_of(name)[:1] == (prefix,) :] or terms(name) for name in names
        }
        self._spelled = {"".join(words): name for name, words in self.terms.items()}
        self._spelled |= {"".join(words_of(name)): name for name in names}
        self.having: dict[str, list[str]] = {}
        for name, words in self.terms.items():
            for word in dict.fromkeys(words):
                self.having.setdefault(word, []).append(name)

    def exactly(self, words: str) -> str | None:
        if not (plain := "".join(words_of(words))):
            return None
        return self._spelled.get(plain) or self._spelled.get("".join(terms(words)))

    def meant(self, words: str, besides: str | None = None) -> str | None:
        """Also the only column with all of those words, as `unit_price` is for "price"."""
        if found := self.exactly(words):
            return found
        wanted = set(terms(words)) - {"the", "of", "its", "column", "field"}
        for each in (wanted, wanted - self.table_terms):
            near = self.having.get(min(each), ()) if each else ()
            fits = [name for name in near if name != besides and each <= set(self.terms[name])]
            if len(fits) > 1:
                fits = [name for name in fits if each == set(self.terms[name])]
            if len(fits) == 1:
                return fits[0]
        return None

    def identifying(self, thing: str) -> str | None:
        """The column that stands for a thing, as `customer_id` does for "customer"."""
        spellings = (f"{thing} {end}" for end in ("id", "", "key", "number", "code"))
        return next(filter(None, map(self.exactly, spellings)), None)

    def standing_for(self, thing: str) -> str | None:
        """Also by a synonym, or cut short as in `custid`."""
        thing = thing.lower()
        if found := next(filter(None, map(self.identifying, (thing, *synonyms(thing)))), None):
            return found
        stems = ((key_stem(name), name) for name in self.terms if " " not in thing)
        fits = [name for stem, name in stems if len(stem) > 2 and thing.startswith(stem)]
        return fits[0] if len(fits) == 1 else None

    def is_row(self, thing: str) -> bool:
        """Whether one word says what the table has a row for, as "room" does in `class_rooms`."""
        keys = {table_key(each) for each in (thing, *synonyms(thing))}
        return self.table_key in keys or (self._head in keys and not self.standing_for(thing))


def synonyms(word: str) -> list[str]:
    one = singular(word.lower())
    return [each for group in _THINGS if one in group for each in group]


def key_stem(column: str) -> str:
    """What a key's name has before "id" or the like; empty for any other column."""
    found = re.fullmatch(r"(.+?)(?:id|key|code|number|num|no|nr)", "".join(words_of(column)))
    return found[1] if found else ""


def columns_of(state: ObjectState) -> Columns:
    return _columns(short_name(state.name), tuple(each.name for each in state.columns.values()))


_columns = lru_cache(maxsize=64)(Columns)
