"""The few foreign keys worth testing for each table, chosen before any is queried."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from ...model.names import schema_of
from .alternates import Alternates
from .composites import Composites
from .history import Joins
from .index import ROLE, Lead, NameIndex, is_actor
from .lexicon import AGENTS, CODE_MARKERS, OUTSIDE, PEOPLE, SUPERTYPES, SURROGATE_MARKERS, USERS
from .mismatch import names_another
from .table import Column, Table, as_long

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
FEWEST_CODES = 5
"""With no name to go by, fewer values than this say nothing of a second unique column."""
MOSTLY = 0.9
"""The share of a namesake column's values that a parent must have."""
_MARGIN = 0.25
"""A lead this much weaker than a strong one is not worth a query."""
_SMALLEST = 3
_HUBS = 3
_UNCLAIMED = 2
_PEOPLE = 2
_FOR_PLAIN_NUMBERS = 3
_FEWEST_VALUES_UNNAMED = 2
_FEWEST_OWN_KEYS_UNNAMED = 20
_LONGEST_SMALL_NUMBER = 12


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
        column, *others = self.columns
        if self.strength >= CERTAIN or others:
            return False
        may_be_digits = column.family == "text" and (column.length or 0) <= _LONGEST_SMALL_NUMBER
        return column.family == "integer" or may_be_digits


class Pruner:
    def __init__(self, tables: Sequence[Table], joins: Joins) -> None:
        self._index, self._joins = NameIndex(tables), joins
        self._tables = {table.name: table for table in tables}
        self._named_by: dict[Table, set[str]] = {}
        self._alternates = Alternates(tables, self._index)
        self._composites = Composites(tables, self._index)
        self._mentions = Counter(
            column.key_name.joined
            for table in tables
            for column in table.columns.values()
            if column.key_name.marker
        )
        self._most_values: dict[Hashable, int] = defaultdict(int)
        for table in tables:
            for column in (each for each in table.order if table.key != [each]):
                name = table.shared_name(column)
                self._most_values[name] = max(self._most_values[name], column.counts.distinct)
                if table.refers_by(column) and not self._index.owners(table, column):
                    self._mentions.update(t.topic for t in self._index.inflected(table, column))
        self._by_size: dict[tuple[str, str], list[Table]] = defaultdict(list)
        for table in sorted(tables, key=lambda each: each.profile.rows):
            coded = [each for each in self._alternates.of(table) if _is_code(each.key[0])]
            for parent in [table] * (len(table.key) == 1) + coded:
                self._by_size[schema_of(table.name), parent.key[0].family].append(parent)
        self._hubs: dict[tuple[str, str], list[Table]] = {}
        self._people: dict[tuple[str, str], list[Table]] = {}
        self._unclaimed: dict[tuple[str, str], list[Table]] = {}
        for place, alike in self._by_size.items():
            self._unclaimed[place] = [*filter(self._is_unclaimed, alike)]
            ranked = sorted(alike, key=self._mentioned)[::-1]
            self._hubs[place] = [*filter(self.is_entity, ranked)][:_HUBS]
            self._people[place] = [*filter(is_actor, ranked)][:_PEOPLE]

    def candidates(self, child: Table) -> list[Candidate]:
        declared = {name.lower() for key in child.state.foreign_keys for name in key.columns}
        columns = [c for key, c in child.columns.items() if c.can_be_key and key not in declared]
        wide = sorted(self._composites.leads(child, columns), key=lambda each: -each[1].strength)
        found = [Candidate(child, paired, *lead) for paired, lead in wide[:COMPOSITES_PER_TABLE]]
        named = {c: self._named(child, c) for c in columns if not _is_own_number(child, c)}
        reached = {e.parent.name for leads in named.values() for e in leads if e.strength >= STRONG}
        unreached = [each for each in self._index.in_name(child) if each.name not in reached]
        taken = {
            lead.parent
            for column, leads in named.items()
            for lead in leads
            if lead.strength >= CERTAIN and child.key != [column]
        }
        for column, leads in named.items():
            if child.key == [column]:  # A cut name yields to another column's exact one.
                leads = [e for e in leads if e.strength >= STRONG or e.parent not in taken]
            elif column.root in child.spellings:  # `sale_item_id`, beside an `item_id`
                leads = [e for e in leads if e.strength >= CERTAIN or e.parent not in taken]
            if not any(lead.strength >= STRONG for lead in leads):
                leads += self._unnamed(child, column, unreached)
            found += [Candidate(child, (column,), *lead) for lead in self._best(child, leads)]
        return found

    def named_by(self, child: Table) -> set[str]:
        """The tables that its columns are plainly called after, whatever their keys' types."""
        if child not in self._named_by:
            owners = (self._index.owners(child, column) for column in child.order)
            self._named_by[child] = {table.name for each in owners for table in each}
        return self._named_by[child]

    def seniority(self, table: Table) -> tuple[object, ...]:
        """Of two tables that share their key's values, the senior one is the parent."""
        owns = len(table.key) == 1 and table.is_named_by(table.key[0])
        size = (table.profile.rows, self.is_entity(table), table.has_names, -len(table.topic))
        return (owns, *size, len(table.columns), table.name)

    def is_entity(self, table: Table) -> bool:
        """Whether some key column, anywhere, is named after it."""
        return self._mentioned(table) > 0

    def _is_unclaimed(self, table: Table) -> bool:
        """Its key is a bare `id`, it refers to nothing, and no column is called after it."""
        if self.is_entity(table) or table.key[0].key_name.stem:
            return False
        if any(map(table.refers_by, table.columns.values())):
            return False
        named = (each for word in table.subject for each in self._index.called(table, word))
        return not any(map(table.extends, named))

    def _mentioned(self, table: Table) -> int:
        return self._mentions[table.topic]

    def _named(self, child: Table, column: Column) -> list[Lead]:
        if child.key == [column] and child.is_named_by(column):
            leads = list(self._extended(child))
        else:
            leads = list(self._index.leads(child, column))
            leads += self._alternates.leads(child, column, leads)
        if child.key == [column] and not any(lead.strength >= STRONG for lead in leads):
            leads += self._general(child)
        leads += self._joined(child, column)
        # A `creator` that is 1 in every table is as likely an account as the first of all persons.
        if not column.key_name.marker and self._most_values[child.shared_name(column)] <= 2:
            leads = [e for e in leads if e.reason != ROLE or e.parent.topic not in SUPERTYPES]
        return [_discounted(column, lead) for lead in leads if self._fits(child, column, lead)]

    def _unnamed(self, child: Table, column: Column, unreached: list[Table]) -> list[Lead]:
        """`unreached` are in the child's name, though none of its columns is called after them."""
        leads = self._by_values(child, column)
        is_part = column in child.key and not (column.is_period or column.is_quantity)
        is_reference = child.refers_by(column) and OUTSIDE.isdisjoint(column.key_name.stem)
        if child.key != [column] and (is_reference or is_part):
            leads += [Lead(each, 0.55, "its table is named after the parent") for each in unreached]
        return [lead for lead in leads if self._fits(child, column, lead)]

    def _best(self, child: Table, leads: list[Lead]) -> list[Lead]:
        best: dict[Table, Lead] = {}
        for lead in sorted(leads, key=lambda lead: self._rank(child, lead), reverse=True):
            best.setdefault(lead.parent, lead)
        top = max((lead.strength for lead in leads), default=0)
        rivals = [lead for lead in best.values() if top < STRONG or lead.strength > top - _MARGIN]
        return rivals[:PARENTS_PER_COLUMN]

    def _rank(self, child: Table, lead: Lead) -> tuple[object, ...]:
        parent = lead.parent
        if lead.strength == UNNAMED:
            return (UNNAMED,)
        owns = parent.is_named_by(parent.key[0])
        return (lead.strength, owns, parent.topic in child.topic, self.is_entity(parent))

    def _fits(self, child: Table, column: Column, lead: Lead) -> bool:
        """What the profiles alone can tell."""
        parent, [key] = lead.parent, lead.parent.key
        if key is column or key.family != column.family:
            return False
        if lead.strength < CERTAIN and names_another(child, column, parent):
            return False
        # A second id for every row is a copy of the first, and no tree.
        is_copy = 1 < column.counts.distinct == child.profile.sampled and lead.strength < STRONG
        if parent.name == child.name and (column.is_description or is_copy):
            return False
        if child.key == [column] and (
            self.seniority(parent) < self.seniority(child)
            or child.columns.keys() == parent.columns.keys()  # a copy
            or (not parent.is_alternate and (column.key_name, column.family) in parent.other_names)
        ):
            return False
        if not column.counts.filled:
            return lead.strength >= STRONG
        orphans = 1 + (column.counts.filled // 10 if lead.strength >= STRONG else 0)
        return parent.profile.rows >= max(1, column.counts.distinct - orphans)

    def _joined(self, child: Table, column: Column) -> Iterator[Lead]:
        for (name, key), times in self._joins.get((child.name, column.name.lower()), {}).items():
            table = self._tables.get(name)
            for parent in (table, *self._alternates.of(table)) if table else ():
                if [each.name.lower() for each in parent.key] == [key]:
                    queries = "1 past query joins" if times == 1 else f"{times:,} past queries join"
                    yield Lead(parent, JOINED if times > 1 else 0.8, f"{queries} them")

    def _extended(self, child: Table) -> Iterator[Lead]:
        """`user_profiles` and `premium_users` may share the key of `users`, if the values agree."""
        name = child.key[0].key_name
        for parent in self._index.called(child, name.joined):
            is_source = parent.topic == name.joined or child.topic.startswith(parent.topic)
            theirs = parent.key[0].key_name
            is_same = theirs == name or (parent.topic == name.joined and not theirs.stem)
            if is_source and parent.topic != child.topic and is_same:
                yield Lead(parent, 0.65, "it has the parent's key as its own")
        for end in range(1, len(child.subject)):
            for parent in self._index.called(child, "".join(child.subject[:end])):
                yield Lead(parent, EXTENDS, "its table is named after the parent")
        for parent in self._index.called(child, name.joined.removeprefix(child.topic)):
            if name.joined != child.topic and name.joined.startswith(child.topic):
                yield Lead(parent, 0.65, "its name ends with the parent's")

    def _general(self, child: Table) -> Iterator[Lead]:
        """`pilots` that have no names are among the `employees` that do."""
        if not child.has_names and child.topic in PEOPLE and child.order[1:]:
            for parent in filter(is_actor, self._index.people(child)):
                may_be = child.topic in AGENTS or parent.topic in SUPERTYPES | USERS
                if may_be and not any(parent in self._index.owners(child, c) for c in child.order):
                    yield Lead(parent, STRONG, "its rows are people whom only the parent names")

    def _by_values(self, child: Table, column: Column) -> list[Lead]:
        """With no name to go by: the schema's keys that could hold its values, likeliest first."""
        fewest = _FEWEST_VALUES_UNNAMED + (not column.key_name.marker)
        if column.counts.distinct < fewest or column.name == child.counter:
            return []
        if column.is_time or column.is_quantity:
            return []
        parents = self._holders(child, column)
        if child.key == [column]:  # Its own key is not taken from a table that refers to it.
            parents = [each for each in parents if child.name not in self.named_by(each)]
        return [Lead(parent, UNNAMED, "no name links them") for parent in parents]

    def _holders(self, child: Table, column: Column) -> list[Table]:
        counts, marker = column.counts, column.key_name.marker
        place = schema_of(child.name), column.family
        tables = self._by_size[place]
        start = bisect_left(tables, counts.distinct, key=lambda table: table.profile.rows)
        smallest = [
            table
            for table in tables[start : start + 8 * PARENTS_PER_COLUMN]
            if table.name != child.name and as_long(column, table.key[0])
        ]
        itself = self._as_own_parent(child, column)
        if column.family != "integer":
            is_few = not marker and counts.distinct < FEWEST_CODES
            # Tables that each generate a code of their own often generate the same ones.
            is_own = bool(marker) and column.root in child.spellings
            others = [each for each in smallest if not ((is_few or is_own) and each.is_alternate)]
            return [*itself, *sorted(others, key=lambda each: each.is_alternate)]
        people = self._people.get(place, [])
        if child.key == [column] or OUTSIDE.intersection(column.key_name.stem):
            kinds = [table for table in people if table.topic in SUPERTYPES]
            few = counts.distinct < _FEWEST_OWN_KEYS_UNNAMED
            return (
                kinds + ([] if few else smallest[:_SMALLEST]) if marker in SURROGATE_MARKERS else []
            )
        popular = [each for each in (*people, *self._hubs.get(place, ())) if each is not child]
        if marker:
            # The parent must also hold the values that this name has in other tables.
            most, free = (
                self._most_values[child.shared_name(column)],
                self._unclaimed.get(place, []),
            )
            start = bisect_left(free, most * MOSTLY, key=lambda table: table.profile.rows)
            free = [each for each in free[start : start + _UNCLAIMED] if each is not child]
            first = [*itself, *smallest[: _SMALLEST - 1], *popular[:1], *free]
            return [*first, *popular, *smallest[:_SMALLEST]]
        if column not in child.plain_numbers:
            return []
        others = list(dict.fromkeys([*popular, *smallest]))[:_FOR_PLAIN_NUMBERS]
        return [*itself, *others] if child.has_root(column) else others

    def _as_own_parent(self, child: Table, column: Column) -> list[Table]:
        """A tree has rows with no parent. A second id for each row is often a copy of the first."""
        counts, rows = column.counts, child.profile.sampled
        is_second_id = counts.distinct > rows / 2 and counts.commonest == 1
        if len(child.key) != 1 or counts.filled == rows or is_second_id:
            return []
        coded = [each for each in self._alternates.of(child) if _is_code(each.key[0])]
        return [each for each in (child, *coded) if as_long(column, each.key[0])]


def _is_own_number(table: Table, column: Column) -> bool:
    """As `room_no` is in a key of `rooms` that has other parts."""
    is_part = len(table.key) > 1 and column in table.key and column.root in table.spellings
    name, marker = column.key_name.joined, column.key_name.marker
    # The `friend_id` of `friends` is a person, but an `orderline_id` follows its `order_id`.
    others = (each.key_name.joined for each in table.key if each is not column)
    follows = marker and any(each and name.startswith(each) for each in others)
    return is_part and bool(marker in CODE_MARKERS or follows) and not table.borrows(column)


def _is_code(column: Column) -> bool:
    return column.family == "text" and column.is_identifier


def _discounted(column: Column, lead: Lead) -> Lead:
    """An `order_number` is not an `order_id`, though small ones fit."""
    theirs = lead.parent.key[0].key_name.marker
    differs = column.key_name.marker in CODE_MARKERS and theirs in SURROGATE_MARKERS
    if differs and column.family == "integer" and lead.strength < JOINED:
        return lead._replace(strength=0.6 * lead.strength)
    return lead
