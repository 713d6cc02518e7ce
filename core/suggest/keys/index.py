"""Finding a column's possible parents by name, in time that does not grow with the estate."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from typing import NamedTuple

from ...model.names import catalog_of, schema_of
from .lexicon import ACTORS, AGENTS, HIERARCHY, SUPERIORS
from .names import SHORTEST_ABBREVIATION, abbreviates, openings
from .table import Column, Table

MAX_PER_ENTRY = 24
"""A name that more keys than this share says little, and only the first of them are kept."""
_SHORTEST_RUN_IN = 4


class Lead(NamedTuple):
    """A reason to test a parent. `strength` is how far the reason alone can be trusted."""

    parent: Table
    strength: float
    reason: str


class Shelves:
    """Tables under hashable entries. A search stays in the child's schema if it finds any there."""

    def __init__(self) -> None:
        self._shelves: dict[tuple[str, Hashable], list[Table]] = defaultdict(list)

    def put(self, table: Table, entries: Iterable[Hashable]) -> None:
        for entry in set(entries):
            for scope in _scopes(table):
                if len(shelf := self._shelves[scope, entry]) < MAX_PER_ENTRY:
                    shelf.append(table)

    def near(self, child: Table, entry: Hashable, *, anywhere: bool = True) -> list[Table]:
        for scope in _scopes(child)[: None if anywhere else 1]:
            if (shelf := self._shelves.get((scope, entry))) and shelf != [child]:
                return shelf
        return self._shelves.get((schema_of(child.name), entry), [])


def _scopes(table: Table) -> tuple[str, ...]:
    return schema_of(table.name), catalog_of(table.name), ""


def aliases(table: Table) -> set[str]:
    """What a column that refers to the table may call it."""
    stem = table.key[0].key_name.joined
    marked = stem and (table.prefix or "")[:1] + stem
    # `singular` leaves a word such as `taxis` alone, since it could be one like `basis`.
    return {table.topic, table.topic.removesuffix("s"), stem, marked} - {""}


class NameIndex:
    """Over the tables that have a key of one column."""

    def __init__(self, tables: Iterable[Table]) -> None:
        self._shelves = Shelves()
        parents = [table for table in tables if len(table.key) == 1]
        for table in sorted(parents, key=lambda each: not each.is_named_by(each.key[0])):
            self._shelves.put(table, self._entries(table))

    def _entries(self, table: Table) -> Iterator[Hashable]:
        for alias in aliases(table):
            yield "alias", alias
            yield "short", alias[:SHORTEST_ABBREVIATION]
            yield from (("long", opening) for opening in openings(alias))
        subject, topic = table.subject, table.topic
        yield from (("part", word) for word in subject)
        yield from (("part", topic[n:]) for n in range(2, len(topic) - _SHORTEST_RUN_IN + 1))
        if len(subject) > 1:
            yield "initials", "".join(word[0] for word in subject)
        if subject and subject[-1] in ACTORS:
            yield "actor", ""

    def called(self, near: Table, name: str) -> list[Table]:
        return self._shelves.near(near, ("alias", name), anywhere=False)

    def leads(self, child: Table, column: Column) -> Iterator[Lead]:
        stem, marker = column.key_name
        joined = column.key_name.joined

        def under(kind: str, name: str, *, anywhere: bool = False) -> list[Table]:
            return self._shelves.near(child, (kind, name), anywhere=anywhere)

        named = [each for each in under("alias", joined, anywhere=True) if each is not child]
        for parent in named:
            same = marker or parent.key[0].key_name == column.key_name
            yield Lead(parent, 1.0 if same else 0.75, "its name matches the parent's")
        if column.is_time or not stem:
            return
        for start in range(len(child.subject)):
            for parent in under("alias", "".join(child.subject[: start + 1]) + joined):
                if parent is not child:
                    yield Lead(parent, 0.95 if marker else 0.7, "its name matches the parent's")
        if marker and named:
            return
        yield from self._by_role(child, column)
        for tail in _tails(column):
            strength = (0.8 if marker else 0.55) + min(len(tail), 20) / 200
            for parent in under("alias", tail, anywhere=True):
                yield Lead(parent, strength, "its name ends with the parent's")
        for end in range(1, len(stem)):
            for parent in under("alias", "".join(stem[:end])):
                strength = (0.6 if marker else 0.5) + end / 100
                yield Lead(parent, strength, "its name starts with the parent's")
        # Of equal words, the later entry counts.
        shorts = {stem[0]: 0.5, stem[-1]: 0.7, joined: 0.8} if marker else {stem[0]: 0.5}
        # A table's own key is short for many a longer name: `order_id` for `order_line_id`.
        for short, strength in shorts.items() if child.key != [column] else ():
            for parent in self._loosely(child, short):
                # A table that has this very column refers to the thing too, and is not it.
                if parent is not child and column.key_name not in parent.other_names:
                    yield Lead(
                        parent, strength, "its name is short for the parent's, or part of it"
                    )

    def _loosely(self, child: Table, name: str) -> Iterator[Table]:
        def under(kind: str, entry: str) -> list[Table]:
            return self._shelves.near(child, (kind, entry), anywhere=False)

        yield from under("part", name)
        yield from under("initials", name)
        # A role is a whole word: `author` is not short for `auth_group_permissions`.
        for parent in under("long", name[:SHORTEST_ABBREVIATION]) if name not in AGENTS else ():
            if any(abbreviates(name, alias) for alias in aliases(parent)):
                yield parent
        for opening in sorted(openings(name)):
            for parent in under("short", opening):
                if any(len(each) <= 5 and abbreviates(each, name) for each in aliases(parent)):
                    yield parent

    def _by_role(self, child: Table, column: Column) -> Iterator[Lead]:
        stem, marker = column.key_name
        words = {stem[-1], column.key_name.joined.removesuffix("sto").removesuffix("to")}
        if len(child.key) == 1:
            points = marker or len(stem) == 1 or stem[-1] in ("by", "to", "parent")
            if points and HIERARCHY & {*stem}:
                yield Lead(child, 0.8, "its name points to another row of the table")
            elif SUPERIORS & words:
                is_actor = child.subject[-1] in ACTORS
                yield Lead(child, 0.85 if is_actor else 0.5, "its name is that of a superior")
        if AGENTS & words or stem[-1].endswith("edby"):
            for parent in self._shelves.near(child, ("actor", "")):
                yield Lead(parent, 0.8, "its name is a person's role")


def _tails(column: Column) -> list[str]:
    """The ends of a name that could follow a role: `address` in `ship_to_address`."""
    stem, marker = column.key_name
    tails = ["".join(stem[start:]) for start in range(1, len(stem))]
    if marker and len(stem) == 1:
        tails += [stem[0][n:] for n in range(3, len(stem[0]) - _SHORTEST_RUN_IN + 1)]
    return tails
