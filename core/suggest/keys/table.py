"""A table as the search for keys sees it."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice

from ...model.live import ObjectState
from ...model.names import short_name
from ...profile import ColumnProfile, Family, TableProfile, family_of
from ...prose.words import shared_prefix
from .lexicon import COUNTERS
from .names import KeyName, Words, abbreviates, key_name, subject_of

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


@dataclass(eq=False)
class Table:
    state: ObjectState
    profile: TableProfile
    key: list[Column] = field(default_factory=list)
    """The primary key, declared or found."""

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
    def other_names(self) -> set[KeyName]:
        return {column.key_name for column in self.columns.values() if column not in self.key}

    def named(self, names: list[str]) -> list[Column]:
        """None of them if one could not be read."""
        found = [self.columns[name.lower()] for name in names if name.lower() in self.columns]
        return found if len(found) == len(names) else []

    def is_named_by(self, column: Column) -> bool:
        """Whether the column is called after this table, as `id` and `cust_no` are in customers."""
        stem, topic = column.key_name.joined, self.topic
        if not stem:
            return column.key_name.marker is not None
        initials = "".join(word[0] for word in self.subject)
        shortened = abbreviates(stem, topic) and not self._only_opens_with(column.key_name.stem)
        ending = topic.endswith(stem) or (self.subject[1:] and abbreviates(stem, self.subject[-1]))
        return bool(ending) or stem == initials or shortened or abbreviates(topic, stem)

    def _only_opens_with(self, stem: Words) -> bool:
        """`order_id` does not name `order_lines` or `orderlines`, though it is short for them."""
        joined = "".join(stem)
        if len(self.subject) > 1:
            return abbreviates(joined, "".join(self.subject[:-1]) + " ")
        return self.topic.startswith(joined) and len(joined) > 4
