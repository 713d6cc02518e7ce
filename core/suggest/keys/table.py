"""A table as the search for keys sees it."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, islice
from math import isclose

from ...model.live import ColumnState, ObjectState
from ...model.names import catalog_of, schema_of, short_name
from ...profile import ColumnProfile, Family, TableProfile, family_of
from ...prose.words import words_of
from .habits import Habits, habits_of
from .lexicon import (
    CALENDARS,
    COUNTERS,
    DESCRIPTIONS,
    LABELS,
    LINKING,
    NATURAL_KEYS,
    PERIODS,
    SURROGATE_MARKERS,
)
from .names import (
    SHORTEST_ABBREVIATION,
    KeyName,
    Words,
    abbreviates,
    inflects,
    is_form_of,
    is_quantity,
    key_name,
    spellings,
    subject_of,
)
from .plurals import plain

KEY_FAMILIES = ("integer", "text", "binary", "date", "timestamp")
_LONGEST_KEY = 80
_FEW_VALUES = 10
_FEW_ROWS = 30
_PLAIN_NUMBERS = 4
_SELECTORS = ("type", "kind", "table", "class", "model")
_PERSONAL_NAMES = re.compile(
    "(first|last|sur|given|family|vor|nach|^[fl])name|prenom|cognome|sobrenome|apellido"
    "|(voor|achter)naam|nazwisko|prijmeni|soyad"
)
_NAMES = re.compile(f"name|naam|^nom|nazw|{_PERSONAL_NAMES.pattern}")


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    type: str
    family: Family
    key_name: KeyName
    counts: ColumnProfile

    @property
    def can_be_key(self) -> bool:
        is_short = (self.counts.mean_length or 0) <= _LONGEST_KEY
        is_flag = not self.key_name.marker and words_of(self.name)[:1] in (("is",), ("has",))
        return self.family in KEY_FAMILIES and is_short and not is_flag

    @property
    def is_time(self) -> bool:
        return self.family in ("date", "timestamp")

    @property
    def is_period(self) -> bool:
        """A time, or something like `year_id`."""
        return self.is_time or not PERIODS.isdisjoint(self.key_name.stem[-1:])

    @property
    def is_identifier(self) -> bool:
        """Whether its name says that it is one, as `cust_no` and `isbn` do."""
        return bool(self.key_name.marker or NATURAL_KEYS.intersection(self.key_name.stem))

    @cached_property
    def is_quantity(self) -> bool:
        return self.family == "integer" and not self.key_name.marker and is_quantity(self.name)

    @property
    def is_label(self) -> bool:
        return not LABELS.isdisjoint(self.key_name.stem[-1:])

    @property
    def is_description(self) -> bool:
        return not self.key_name.marker and not DESCRIPTIONS.isdisjoint(self.key_name.stem[-1:])

    @cached_property
    def spelling(self) -> str:
        """Its whole name, whatever the style."""
        return "".join(words_of(self.name))

    @cached_property
    def root(self) -> str:
        """Its stem, to compare with a table's `spellings`."""
        return "".join(plain(word) for word in self.key_name.stem if word not in LINKING)

    @cached_property
    def length(self) -> float | None:
        """The mean length of the text that is not blank."""
        counts = self.counts
        if counts.mean_length is None or not counts.written:
            return None
        return counts.mean_length * counts.filled / counts.written


def as_long(column: Column, key: Column) -> bool:
    """Whether the column's text is about as long as the key's, if both have any."""
    ours, theirs = column.length, key.length
    leeway = 0.5 if column.counts.distinct < _FEW_VALUES else 0.25
    return ours is None or theirs is None or abs(ours - theirs) <= leeway * theirs


@dataclass(eq=False)
class Table:
    state: ObjectState
    profile: TableProfile
    key: list[Column] = field(default_factory=list)
    """The primary key, declared or found."""
    is_alternate: bool = False
    """Whether `key` is some other unique column instead."""
    habits: Habits = field(default_factory=Habits)
    peers: "Peers" = field(default_factory=lambda: Peers(()))

    def keyed_by(self, column: Column) -> "Table":
        """The table as the parent of references to another of its unique columns."""
        other = copy(self)
        other.key, other.is_alternate = [column], True
        return other

    @property
    def name(self) -> str:
        return self.state.name

    @cached_property
    def scopes(self) -> tuple[str, ...]:
        """Where a parent is looked for: its schema, its catalog, and anywhere."""
        return schema_of(self.name), catalog_of(self.name), ""

    @cached_property
    def subject(self) -> Words:
        return subject_of(self.habits.table_name(short_name(self.name)))

    @cached_property
    def topic(self) -> str:
        return "".join(self.subject)

    @cached_property
    def spellings(self) -> set[str]:
        return spellings(self.habits.table_name(short_name(self.name)))

    @cached_property
    def nicknames(self) -> list[str]:
        """What most of its columns say: `guest`, in `guest_name` and `guest_phone`."""
        stems = [c.key_name.stem for c in self.columns.values() if not c.key_name.marker]
        ends = Counter(word for stem in stems if stem[1:] for word in {stem[0], stem[-1]})
        return [word for word, times in ends.items() if times > max(1, len(stems) / 2)]

    @property
    def is_calendar(self) -> bool:
        says_so = re.search("[ck]alend[aer]", self.topic)
        return bool(says_so) or self.topic.removeprefix("dim") in CALENDARS

    @property
    def is_small(self) -> bool:
        """In so few rows, a part of a key may well not repeat."""
        return self.profile.rows <= _FEW_ROWS

    @cached_property
    def has_names(self) -> bool:
        texts = [column for column in self.order if not column.key_name.marker]
        return any(
            c.is_label or c.root in self.spellings or _NAMES.search(c.spelling) for c in texts
        )

    @cached_property
    def has_people(self) -> bool:
        """Whether its rows have a given name or a family name."""
        return any(_PERSONAL_NAMES.search(column.spelling) for column in self.order)

    @cached_property
    def is_link(self) -> bool:
        """Whether it has two or three columns, which all refer to other tables."""
        columns = self.columns.values()
        return 1 < len(columns) <= 3 and all(map(self.borrows, columns))

    @cached_property
    def prefix(self) -> str | None:
        return self.habits.column_prefix([column.name for column in self.state.columns.values()])

    @cached_property
    def columns(self) -> dict[str, Column]:
        """By lowercase name, in the table's order."""
        return {
            key: self._column(each, counts)
            for key, each in self.state.columns.items()
            if (counts := self.profile.columns.get(key)) is not None
        }

    @cached_property
    def order(self) -> tuple[Column, ...]:
        return tuple(self.columns.values())

    @cached_property
    def counter(self) -> str | None:
        """The first column, if it is called something like `row_id`."""
        for column in islice(self.state.columns.values(), 1):
            name = self._read(column.name)
            if name.marker and name.joined in COUNTERS:
                return column.name
        return None

    def _read(self, column: str) -> KeyName:
        return key_name(self.habits.column_name(column, self.prefix), self.prefix)

    def _column(self, state: ColumnState, counts: ColumnProfile) -> Column:
        name = self._read(state.name)
        name = name._replace(stem=()) if state.name == self.counter else name
        # An id that was Oracle's NUMBER arrives as decimal(38,10).
        is_id = name.marker and state.type.startswith("decimal(38,")
        family = "integer" if is_id else family_of(state.type)
        return Column(state.name, state.type, family, name, counts)

    @cached_property
    def other_names(self) -> set[tuple[KeyName, Family]]:
        return {
            (each.key_name, each.family) for each in self.columns.values() if each not in self.key
        }

    @cached_property
    def selected(self) -> set[Words]:
        """The stems of ids whose table another column gives: `owner`, if it has an `owner_type`."""
        stems = (column.key_name.stem for column in self.order)
        return {stem[:-1] for stem in stems if stem[1:] and stem[-1] in _SELECTORS}

    @cached_property
    def plain_numbers(self) -> list[Column]:
        """The first few integers that are not called an id, a quantity or a period."""
        integers = (each for each in self.columns.values() if each.family == "integer")
        plain = (c for c in integers if not (c.key_name.marker or c.is_quantity or c.is_period))
        return list(islice(plain, _PLAIN_NUMBERS))

    def has_root(self, column: Column) -> bool:
        """Whether the column is filled as a tree's is: it repeats, and one row alone has none."""
        lacking = self._lacking_one
        stands_out = bool(column.key_name.marker) or len(lacking) <= 2
        return column.counts.commonest > 1 and stands_out and column in lacking

    @cached_property
    def _lacking_one(self) -> list[Column]:
        alike = (c for c in self.columns.values() if [c.family] == [k.family for k in self.key])
        return [each for each in alike if each.counts.filled == self.profile.sampled - 1]

    def named(self, names: list[str]) -> list[Column]:
        """None of them if one could not be read."""
        found = [self.columns[name.lower()] for name in names if name.lower() in self.columns]
        return found if len(found) == len(names) else []

    def is_named_by(self, column: Column) -> bool:
        """Whether the column is called after this table, as `id` and `cust_no` are in customers."""
        stem, topic = column.key_name.joined, self.topic
        if not stem:
            return column.key_name.marker is not None
        if stem in LABELS or column.root in self.spellings or stem == topic[:1]:
            return True
        if is_form_of(column.key_name.stem, self.subject) or stem == f"n{topic}":
            return True
        initials = "".join(word[0] for word in self.subject)
        shortened = abbreviates(stem, topic) and not self._only_opens_with(column.key_name.stem)
        ending = topic.endswith(stem) or (self.subject[1:] and abbreviates(stem, self.subject[-1]))
        return bool(ending) or stem == initials or shortened or abbreviates(topic, stem)

    def refers_by(self, column: Column) -> bool:
        """Whether the column is called the id of something, and is not this table's key."""
        stem, marker = column.key_name
        return bool(stem) and marker in SURROGATE_MARKERS and self.key != [column]

    def borrows(self, column: Column) -> bool:
        """Whether the column is called after another table of the schema, or after its id."""
        stem = column.key_name.stem
        roots = {column.root, *(plain(word) for word in stem[-1:] if column.key_name.marker)}
        named = (table for root in roots for table in self.peers.called.get(root, ()))
        lenders = self.peers.opened_by.get(column.spelling, ()) if stem else ()
        return any(table.topic != self.topic for table in chain(named, lenders))

    def shared_name(self, column: Column) -> tuple[str, KeyName, Family]:
        """Equal for the columns of a schema that are called alike."""
        return self.scopes[0], column.key_name, column.family

    def extends(self, other: "Table") -> bool:
        """Whether it is called after the other, and has about as many rows: `user_passwords`."""
        is_named = other.topic != self.topic and other.topic in self.topic
        return is_named and isclose(self.profile.rows, other.profile.rows, rel_tol=0.1)

    def joins(self, *columns: Column) -> bool:
        """Whether it is called after each of the columns, as `film_actor` and `partsupp` are."""
        rest = self.topic
        for stem in sorted((column.key_name.joined for column in columns), key=len, reverse=True):
            forms = (stem, *(word for word in self.subject if inflects(stem, word)))
            form = next((each for each in forms if each in rest), "")
            if len(form) < SHORTEST_ABBREVIATION:
                return False
            rest = rest.replace(form, " ", 1)
        return True

    def _only_opens_with(self, stem: Words) -> bool:
        """`order_id` does not name `order_lines` or `orderlines`, though it is short for them."""
        joined = "".join(stem)
        if len(self.subject) > 1:
            opening = self.subject[:-1]
            return abbreviates(joined, "".join(opening) + " ") or is_form_of(stem, opening)
        return self.topic.startswith(joined) and len(joined) > 4


class Peers:
    """The tables of one schema, by what they and their columns are called."""

    def __init__(self, tables: Sequence[Table]) -> None:
        self.called: dict[str, list[Table]] = defaultdict(list)
        self.opened_by: dict[str, list[Table]] = defaultdict(list)
        """By the spelling of a first column that is the table's own id."""
        self.having: dict[str, list[tuple[Table, int]]] = defaultdict(list)
        """By a column's spelling, with its place."""
        for table in tables:
            for name in table.spellings:
                self.called[name].append(table)
            for place, column in enumerate(table.columns.values()):
                self.having[column.spelling].append((table, place))
                if not place and column.is_identifier and table.is_named_by(column):
                    self.opened_by[column.spelling].append(table)


def learn_habits(tables: Sequence[Table]) -> None:
    """Before any of their names is read."""
    schemas: dict[str, list[Table]] = defaultdict(list)
    for table in tables:
        schemas[schema_of(table.name)].append(table)
    for alike in schemas.values():
        habits = habits_of([table.state for table in alike])
        for table in alike:
            table.habits = habits
        peers = Peers(alike)
        for table in alike:
            table.peers = peers
