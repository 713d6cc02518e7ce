"""The few foreign keys worth testing for each table, chosen before any is queried."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...model.names import schema_of
from .history import Joins
from .index import Lead, NameIndex, Shelves
from .lexicon import CODE_MARKERS, SURROGATE_MARKERS
from .table import Column, Table

PARENTS_PER_COLUMN = 6
COMPOSITES_PER_TABLE = 6
JOINED = 1.05
"""What people do outranks what a name suggests."""
CERTAIN = 0.95
STRONG = 0.78
"""A lead this strong needs only to be borne out by containment."""
EXTENDS = 0.3
"""At this strength or less, the values have to carry the link alone."""
UNNAMED = 0.2
_MARGIN = 0.25
"""A lead this much weaker than a strong one is not worth a query."""
_UNNAMED_INTEGER_PARENTS = 3
_FEWEST_VALUES_UNNAMED = {"text": 3, "binary": 3, "integer": 20}


class Candidate(NamedTuple):
    child: Table
    columns: tuple[Column, ...]
    """Paired with the parent's key."""
    parent: Table
    strength: float
    reason: str

    @property
    def needs_range(self) -> bool:
        """Small integers fit in every key, so without a telling name their range is measured."""
        return self.strength < CERTAIN and [c.family for c in self.columns] == ["integer"]


class Pruner:
    def __init__(self, tables: Sequence[Table], joins: Joins) -> None:
        self._index, self._joins = NameIndex(tables), joins
        self._tables = {table.name: table for table in tables}
        self._composite = Shelves()
        self._by_size: dict[tuple[str, str], list[Table]] = defaultdict(list)
        for table in sorted(tables, key=lambda each: each.profile.rows):
            if len(table.key) == 1:
                self._by_size[schema_of(table.name), table.key[0].family].append(table)
            elif table.key:
                self._composite.put(table, _key_stems(table)[-1:])
        self._mentions = Counter(
            column.key_name.joined
            for table in tables
            for column in table.columns.values()
            if column.key_name.marker
        )

    def candidates(self, child: Table) -> list[Candidate]:
        declared = {name.lower() for key in child.state.foreign_keys for name in key.columns}
        columns = [c for key, c in child.columns.items() if c.can_be_key and key not in declared]
        found = list(self._composites(child, columns))[:COMPOSITES_PER_TABLE]
        for column in columns:
            found += [Candidate(child, (column,), *lead) for lead in self._leads(child, column)]
        return found

    def seniority(self, table: Table) -> tuple[object, ...]:
        """Of two tables that share their key's values, the senior one is the parent."""
        owns = len(table.key) == 1 and table.is_named_by(table.key[0])
        size = (table.profile.rows, self.is_entity(table), -len(table.topic))
        return (owns, *size, len(table.columns), table.name)

    def is_entity(self, table: Table) -> bool:
        """Whether some key column, anywhere, is named after it."""
        return self._mentions[table.topic] > 0

    def _leads(self, child: Table, column: Column) -> list[Lead]:
        is_own_key = child.key == [column]
        if is_own_key and child.is_named_by(column):
            leads = [*self._joined(child, column), *self._extended(child)]
        else:
            leads = [*self._joined(child, column), *self._index.leads(child, column)]
        leads = [_discounted(column, lead) for lead in leads if self._fits(child, column, lead)]
        if not any(lead.strength >= STRONG for lead in leads):
            unnamed = self._by_values(child, column)
            leads += [lead for lead in unnamed if self._fits(child, column, lead)]
        best: dict[Table, Lead] = {}
        for lead in sorted(leads, key=lambda lead: self._rank(child, lead), reverse=True):
            best.setdefault(lead.parent, lead)
        top = max((lead.strength for lead in leads), default=0)
        rivals = [lead for lead in best.values() if top < STRONG or lead.strength > top - _MARGIN]
        return rivals[:PARENTS_PER_COLUMN]

    def _rank(self, child: Table, lead: Lead) -> tuple[object, ...]:
        parent = lead.parent
        owns = parent.is_named_by(parent.key[0])
        return (lead.strength, owns, parent.topic in child.topic, self.is_entity(parent))

    def _fits(self, child: Table, column: Column, lead: Lead) -> bool:
        """What the profiles alone can tell."""
        parent, [key] = lead.parent, lead.parent.key
        if key is column or key.family != column.family:
            return False
        if child.key == [column] and (
            self.seniority(parent) < self.seniority(child)
            or child.columns.keys() == parent.columns.keys()  # a copy
        ):
            return False
        if not column.counts.filled:
            return lead.strength >= STRONG
        orphans = 1 + (column.counts.filled // 10 if lead.strength >= STRONG else 0)
        return parent.profile.rows >= max(1, column.counts.distinct - orphans)

    def _joined(self, child: Table, column: Column) -> Iterator[Lead]:
        for (name, key), times in self._joins.get((child.name, column.name.lower()), {}).items():
            parent = self._tables.get(name)
            if parent and [each.name.lower() for each in parent.key] == [key]:
                queries = "1 past query joins" if times == 1 else f"{times:,} past queries join"
                yield Lead(parent, JOINED if times > 1 else 0.8, f"{queries} them")

    def _extended(self, child: Table) -> Iterator[Lead]:
        """`user_profiles` and `premium_users` may share the key of `users`, if the values agree."""
        name = child.key[0].key_name
        for parent in self._index.called(child, name.joined):
            if parent.topic == name.joined != child.topic and parent.key[0].key_name == name:
                yield Lead(parent, 0.65, "it has the parent's key as its own")
        for end in range(1, len(child.subject)):
            for parent in self._index.called(child, "".join(child.subject[:end])):
                yield Lead(parent, EXTENDS, "its table is named after the parent")

    def _by_values(self, child: Table, column: Column) -> list[Lead]:
        """With no name to go by: the smallest keys in the schema that could hold its values."""
        counts, marker = column.counts, column.key_name.marker
        enough = counts.distinct >= _FEWEST_VALUES_UNNAMED.get(column.family, float("inf"))
        if not enough or (column.family == "integer" and marker not in SURROGATE_MARKERS):
            return []
        tables = self._by_size[schema_of(child.name), column.family]
        start = bisect_left(tables, counts.distinct, key=lambda table: table.profile.rows)
        alike = [
            table
            for table in tables[start : start + 8 * PARENTS_PER_COLUMN]
            if table is not child and _as_long(counts.mean_length, table.key[0].counts.mean_length)
        ]
        alike = alike[: _UNNAMED_INTEGER_PARENTS if column.family == "integer" else None]
        return [Lead(parent, UNNAMED, "no name links them") for parent in alike]

    def _composites(self, child: Table, columns: list[Column]) -> Iterator[Candidate]:
        by_ending: dict[str, list[Column]] = defaultdict(list)
        for column in columns:
            stem = column.key_name.stem
            for start in range(len(stem)):
                by_ending["".join(stem[start:])].append(column)
        for ending in list(by_ending):
            for parent in self._composite.near(child, ending):
                parts = tuple(
                    _closest(by_ending.get(stem, []), key)
                    for stem, key in zip(_key_stems(parent), parent.key, strict=True)
                )
                paired = tuple(part for part in parts if part)
                if parent is child or len({c.name for c in paired}) < len(parts):
                    continue
                if self._may_descend(child, paired, parent):
                    yield Candidate(child, paired, parent, 0.9, "the parent's key has these names")

    def _may_descend(self, child: Table, columns: tuple[Column, ...], parent: Table) -> bool:
        if not child.profile.rows or child.columns.keys() == parent.columns.keys():
            return False
        names, own = {column.name for column in columns}, {column.name for column in child.key}
        if names == own:
            # Two histories of one thing are siblings, though they change on the same days.
            is_history = any(column.is_time for column in columns)
            return not is_history and self.seniority(parent) > self.seniority(child)
        return not (own and own < names)


def _key_stems(table: Table) -> list[str]:
    return [column.key_name.joined or table.topic for column in table.key]


def _closest(columns: list[Column], key: Column) -> Column | None:
    fitting = [column for column in columns if column.family == key.family]
    return min(fitting, key=lambda column: len(column.key_name.stem), default=None)


def _as_long(one: float | None, other: float | None) -> bool:
    return one is None or other is None or abs(one - other) <= 0.25 * other


def _discounted(column: Column, lead: Lead) -> Lead:
    """An `order_number` is not an `order_id`, though small ones fit."""
    theirs = lead.parent.key[0].key_name.marker
    differs = column.key_name.marker in CODE_MARKERS and theirs in SURROGATE_MARKERS
    if differs and column.family == "integer" and lead.strength < JOINED:
        return lead._replace(strength=0.6 * lead.strength)
    return lead
