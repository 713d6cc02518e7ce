"""A table as the search for keys sees it."""

from copy import copy
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice

from ...model.live import ObjectState
from ...model.names import short_name
from ...profile import ColumnProfile, Family, TableProfile, family_of
from ...prose.words import shared_prefix, words_of
from .lexicon import CALENDARS, COUNTERS, DESCRIPTIONS, LABELS, LINKING, NATURAL_KEYS, PERIODS
from .names import (
    SHORTEST_ABBREVIATION,
    KeyName,
    Words,
    abbreviates,
    is_quantity,
    key_name,
    spellings,
    subject_of,
)
from .plurals import plain

KEY_FAMILIES = ("integer", "text", "binary", "date", "timestamp")
_LONGEST_KEY = 80


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    family: Family
    key_name: KeyName
    counts: ColumnProfile

    @property
    def can_be_key(self) -> bool:
        return self.family in KEY_FAMILIES and (self.counts.mean_length or 0) <= _LONGEST_KEY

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

    @property
    def is_quantity(self) -> bool:
        return self.family == "integer" and not self.key_name.marker and is_quantity(self.name)

    @property
    def is_description(self) -> bool:
        return not self.key_name.marker and not DESCRIPTIONS.isdisjoint(self.key_name.stem[-1:])

    @property
    def spelling(self) -> str:
        """Its whole name, whatever the style."""
        return "".join(words_of(self.name))

    @property
    def root(self) -> str:
        """Its stem, to compare with a table's `spellings`."""
        return "".join(plain(word) for word in self.key_name.stem if word not in LINKING)

    @property
    def length(self) -> float | None:
        """The mean length of the text that is not blank."""
        counts = self.counts
        if counts.mean_length is None or not counts.written:
            return None
        return counts.mean_length * counts.filled / counts.written


def as_long(column: Column, key: Column) -> bool:
    """Whether the column's text is about as long as the key's, if both have any."""
    ours, theirs = column.length, key.length
    return ours is None or theirs is None or abs(ours - theirs) <= 0.25 * theirs


@dataclass(eq=False)
class Table:
    state: ObjectState
    profile: TableProfile
    key: list[Column] = field(default_factory=list)
    """The primary key, declared or found."""
    is_alternate: bool = False
    """Whether `key` is some other unique column instead."""

    def keyed_by(self, column: Column) -> "Table":
        """The table as the parent of references to another of its unique columns."""
        other = copy(self)
        other.key, other.is_alternate = [column], True
        return other

    @property
    def name(self) -> str:
        return self.state.name

    @cached_property
    def subject(self) -> Words:
        return subject_of(short_name(self.name))

    @cached_property
    def topic(self) -> str:
        return "".join(self.subject)

    @cached_property
    def spellings(self) -> set[str]:
        return spellings(short_name(self.name))

    @property
    def is_calendar(self) -> bool:
        return self.topic.removeprefix("dim") in CALENDARS or "calendar" in self.subject

    @cached_property
    def prefix(self) -> str | None:
        return shared_prefix([column.name for column in self.state.columns.values()])

    @cached_property
    def columns(self) -> dict[str, Column]:
        """By lowercase name, in the table's order."""
        return {
            key: Column(each.name, family_of(each.type), self._key_name(each.name), counts)
            for key, each in self.state.columns.items()
            if (counts := self.profile.columns.get(key)) is not None
        }

    @cached_property
    def counter(self) -> str | None:
        """The first column, if it is called something like `row_id`."""
        for column in islice(self.state.columns.values(), 1):
            name = key_name(column.name, self.prefix)
            if name.marker and name.joined in COUNTERS:
                return column.name
        return None

    def _key_name(self, column: str) -> KeyName:
        name = key_name(column, self.prefix)
        return name._replace(stem=()) if column == self.counter else name

    @cached_property
    def other_names(self) -> set[tuple[KeyName, Family]]:
        return {
            (each.key_name, each.family) for each in self.columns.values() if each not in self.key
        }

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
        initials = "".join(word[0] for word in self.subject)
        shortened = abbreviates(stem, topic) and not self._only_opens_with(column.key_name.stem)
        ending = topic.endswith(stem) or (self.subject[1:] and abbreviates(stem, self.subject[-1]))
        return bool(ending) or stem == initials or shortened or abbreviates(topic, stem)

    def joins(self, *columns: Column) -> bool:
        """Whether it is called after each of the columns, as `film_actor` and `partsupp` are."""
        rest = self.topic
        for stem in sorted((column.key_name.joined for column in columns), key=len, reverse=True):
            if len(stem) < SHORTEST_ABBREVIATION or stem not in rest:
                return False
            rest = rest.replace(stem, " ", 1)
        return True

    def _only_opens_with(self, stem: Words) -> bool:
        """`order_id` does not name `order_lines` or `orderlines`, though it is short for them."""
        joined = "".join(stem)
        if len(self.subject) > 1:
            return abbreviates(joined, "".join(self.subject[:-1]) + " ")
        return self.topic.startswith(joined) and len(joined) > 4
