"""Foreign keys of several columns, and telling a parent from a sibling that has the same ones."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from ...prose.words import words_of
from .index import Lead, NameIndex, Shelves
from .lexicon import AGENTS, CODE_MARKERS, HIERARCHY, LABELS, LINES, QUALIFIERS, SUPERIORS
from .table import Column, Table

OWN_PART = 0.9
"""The strength of a lead to a parent whose key has a part of its own, as a line's number is."""
_NAMED_PART = 0.92
"""To one whose own part is called after it."""
_PAIRING = 0.85
"""To one that only combines other tables' keys."""
LISTED = 0.84
"""To one that only lists pairs. The child's columns still refer to each of the two."""
_ROLES_PER_PARENT = 3
_MOST_ALIKE = 12
_UPWARD = HIERARCHY | SUPERIORS


class Composites:
    def __init__(self, tables: Sequence[Table], index: NameIndex) -> None:
        self._index, self._shelves = index, Shelves()
        for table in tables:
            if len(table.key) > 1:
                self._shelves.put(table, _names(table, table.key[-1]))

    def leads(
        self, child: Table, columns: Sequence[Column]
    ) -> Iterator[tuple[tuple[Column, ...], Lead]]:
        """Each with the child's columns, in the order of the parent's key."""
        called: dict[str, list[Column]] = defaultdict(list)
        for column in columns:
            for name in _readings(column):
                called[name].append(column)
        parents = dict.fromkeys(t for name in called for t in self._shelves.near(child, name))
        for parent in parents:
            options = [
                _fitting(key, [c for name in _names(parent, key) for c in called.get(name, ())])
                for key in parent.key
            ]
            for paired in _pairings(parent.key, options):
                if strength := self._strength(child, paired, parent):
                    yield paired, Lead(parent, strength, "the parent's key has these names")

    def _strength(self, child: Table, columns: tuple[Column, ...], parent: Table) -> float:
        """0 for a sibling: two tables of facts about the same things have the same columns."""
        names, own = {column.name for column in columns}, {column.name for column in child.key}
        if child is parent:
            roles = (_role(c, key) for c, key in zip(columns, parent.key, strict=True))
            return OWN_PART if any(role & _UPWARD for role in roles) else 0
        # The key that was found for a few rows can be too short.
        is_lesser = 0 < child.profile.rows < parent.profile.rows
        is_short = bool(own) and own < names
        if child.columns.keys() == parent.columns.keys() or (is_short and not child.is_small):
            return 0
        if child.topic != parent.topic and child.topic.startswith(parent.topic):
            # A history or an archive repeats the table's columns, and outlives its rows.
            repeats = parent.columns.keys() <= child.columns.keys()
            return 0 if repeats and len(parent.columns) > len(parent.key) + 1 else OWN_PART
        borrowed = [key for key in parent.key if self._index.owners(parent, key)]
        rest = [key for key in parent.key if key not in borrowed]
        if any(map(parent.is_named_by, rest)):
            return _NAMED_PART
        is_dated = any(key.is_period for key in parent.key)
        if names == own or is_short:
            # A kind of the parent shares its key, which then is nobody else's.
            is_own = not borrowed or (
                child.is_small and any(key.key_name.marker in CODE_MARKERS for key in rest)
            )
            return OWN_PART if is_lesser and is_own and not is_dated else 0
        if not child.profile.rows:
            return 0
        if is_dated:
            # Not a history or a yearly figure, but `teams` with a `team_id` for each year.
            return _PAIRING if any(map(parent.is_named_by, parent.key)) else 0
        if rest and (len(borrowed) < 2 or any(key.key_name.marker for key in rest)):
            return OWN_PART
        is_detail = names < own and not any(column.is_time for column in child.key)
        has_more = len(parent.columns) > len(parent.key)
        if is_detail or _are_lines(parent) or (has_more and parent.joins(*parent.key)):
            return _PAIRING
        # Facts about a pair are seldom a parent, but a list of the pairs that are allowed is.
        has_facts = any(column.is_quantity or column.family == "number" for column in parent.order)
        return 0 if has_facts else LISTED


def _are_lines(table: Table) -> bool:
    """Whether it is called the lines of a document: `order_items`, `detalle_pedido`."""
    before, document, after = table.topic.partition(table.key[0].key_name.joined or " ")
    return bool(document) and (before or after.removeprefix("s")).startswith(LINES)


def _names(table: Table, key: Column) -> list[str]:
    """What a child may call a part: the `name` or `code` of `provinces` is its `province`."""
    stem, own = key.key_name.joined, [table.topic, *filter(None, [table.prefix])]
    if not stem or stem in LABELS:
        bare = [key.spelling] if stem or key.key_name.marker in CODE_MARKERS else []
        return [*own, *sorted(table.spellings), *bare]
    return [stem, table.topic] if table.is_named_by(key) else [stem]


def _readings(column: Column) -> list[str]:
    """Its name, with and without a role: `from_depot`, `depot_id_from`."""
    stem, marker = column.key_name
    names = ["".join(stem[start:]) for start in range(len(stem))]
    for end in range(1, len(stem)):
        if marker or stem[-1] in QUALIFIERS or stem[-1] in AGENTS:
            names.append("".join(stem[:end]))
    return list(dict.fromkeys([*names, column.root or column.spelling]))


def _role(column: Column, key: Column) -> set[str]:
    return {*words_of(column.name)} - {*words_of(key.name), column.key_name.marker}


def _fitting(key: Column, columns: list[Column]) -> list[Column]:
    """The likest first."""
    alike = dict.fromkeys(column for column in columns if column.family == key.family)
    ranked = sorted(alike, key=lambda c: (c.spelling != key.spelling, len(c.key_name.stem)))
    return ranked[:_MOST_ALIKE]


def _pairings(key: list[Column], options: list[list[Column]]) -> list[tuple[Column, ...]]:
    """The plainest columns, and those of each role that some part has, such as `from` and `to`."""
    roles = [_role(c, part) for part, each in zip(key, options, strict=True) for c in each]
    found = []
    for role in (set(), *roles) if all(options) else ():
        paired = tuple(
            min(each, key=lambda c, part=part: not role or _role(c, part) != role)
            for part, each in zip(key, options, strict=True)
        )
        is_reference = not found or all(
            c in found[0] or c.key_name.marker == part.key_name.marker
            for c, part in zip(paired, key, strict=True)
        )
        if is_reference and len({*paired}) == len(key) and paired not in found:
            found.append(paired)
    return found[:_ROLES_PER_PARENT]
