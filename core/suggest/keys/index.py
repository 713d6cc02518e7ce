"""Finding a column's possible parents by name, in time that does not grow with the estate."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple

from ...model.names import short_name
from ...prose.words import is_common, words_of
from .lexicon import (
    ACTIONS,
    ACTORS,
    AGENTS,
    AUDITS,
    HIERARCHY,
    KINDRED,
    LABELS,
    LOGINS,
    MARKERS,
    NATURAL_KEYS,
    POINTERS,
    QUALIFIERS,
    SUPERIORS,
    SUPERTYPES,
    USERS,
)
from .names import (
    SHORTEST_ABBREVIATION,
    Words,
    abbreviates,
    inflects,
    is_akin,
    is_form_of,
    openings,
    shared_start,
    subject_of,
)
from .plurals import plain
from .table import Column, Table

MAX_PER_ENTRY = 24
"""A name that more keys than this share says little, and only the first of them are kept."""
_SHORTEST_RUN_IN = 4
_SAYS_NOTHING = LABELS | {"id", "key", "code", "no", "number", "pk", "uuid", "guid", "rowid"}
_PLAIN_ACTORS = frozenset(map(plain, ACTORS))
_POINTS = POINTERS | AGENTS | QUALIFIERS
_SHORTEST_KEY_NAME = 5
_LONG_START = 7
"""Names that agree this far differ by a slip, or by a word that one of them leaves out."""
ROLE = "its name is a person's role"
_MATCHES = "its name matches the parent's"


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
            for scope in table.scopes:
                if len(shelf := self._shelves[scope, entry]) < MAX_PER_ENTRY:
                    shelf.append(table)

    def near(self, child: Table, entry: Hashable, *, anywhere: bool = True) -> list[Table]:
        for scope in child.scopes[: None if anywhere else 1]:
            if (shelf := self._shelves.get((scope, entry))) and shelf != [child]:
                return shelf
        return self._shelves.get((child.scopes[0], entry), [])


def aliases(table: Table) -> set[str]:
    """What a column that refers to the table may call it."""
    stem = table.key[0].key_name.joined
    marked = stem and (table.prefix or "")[:1] + stem
    # Where every column starts with `emp`, other tables call its `emp_num` so too.
    prefixed = table.prefix + stem if table.prefix and (len(table.prefix) > 1 or not stem) else ""
    # `singular` leaves a word such as `taxis` alone, since it could be one like `basis`.
    bare = "user" if table.topic in LOGINS else table.topic.removesuffix("s")
    return {table.topic, bare, stem, marked, prefixed} - {"", *LABELS}


class NameIndex:
    """Over the tables that have a key of one column."""

    def __init__(self, tables: Sequence[Table]) -> None:
        self._shelves = Shelves()
        for table in tables:
            self._shelves.put(table, (("namesake", each) for each in table.spellings))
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
        yield from (("long", opening) for word in subject[1:][-1:] for opening in openings(word))
        yield from (("part", topic[n:]) for n in range(2, len(topic) - _SHORTEST_RUN_IN + 1))
        if len(subject) > 1:
            yield "initials", "".join(word[0] for word in subject)
        yield from (("spelling", each) for each in table.spellings)
        yield "spelling", plain("".join(subject_of(short_name(table.name))))  # with its prefix
        yield from (("nickname", word) for word in table.nicknames)
        yield "letter", topic[:1]
        if table.key[0].spelling not in _SAYS_NOTHING | table.habits.markers:
            yield "column", table.key[0].spelling
        if table.key[0].key_name.joined in NATURAL_KEYS:
            yield "natural", table.key[0].key_name.joined
        if is_actor(table):
            yield "actor", ""
        if table.has_people or table.topic in SUPERTYPES:
            yield "people", ""
        if table.is_calendar:
            yield "calendar", ""

    def called(self, near: Table, name: str) -> list[Table]:
        return self._shelves.near(near, ("alias", name), anywhere=False)

    def owners(self, table: Table, column: Column) -> list[Table]:
        """The other tables whose key this column is plainly called after."""
        entries = [("alias", column.key_name.joined), ("namesake", column.root)]
        found = [each for entry in entries for each in self._shelves.near(table, entry)]
        return [each for each in found if each.name != table.name]

    def inflected(self, child: Table, column: Column) -> list[Table]:
        """The other tables whose name the column has with another ending."""
        entry = "short", column.key_name.joined[:SHORTEST_ABBREVIATION]
        alike = self._shelves.near(child, entry, anywhere=False)
        return [t for t in alike if t is not child and is_form_of(column.key_name.stem, t.subject)]

    def people(self, near: Table) -> list[Table]:
        return self._shelves.near(near, ("people", ""), anywhere=False)

    def in_name(self, child: Table) -> list[Table]:
        """The tables that it is called after, as `book_authors` is after two."""
        topic = child.topic
        parts = [*child.subject, *_heads((topic,)), *(topic[n:] for n in range(3, len(topic) - 3))]
        entries = [("spelling", plain(part)) for part in parts]
        found = (t for entry in entries for t in self._shelves.near(child, entry, anywhere=False))
        return [table for table in dict.fromkeys(found) if table.topic != topic]

    def leads(self, child: Table, column: Column) -> Iterator[Lead]:
        stem, marker = column.key_name
        joined = column.key_name.joined

        def under(kind: str, name: str, *, anywhere: bool = False) -> list[Table]:
            return self._shelves.near(child, (kind, name), anywhere=anywhere)

        if column.is_time:
            for parent in under("calendar", ""):
                yield Lead(parent, 0.8, "it is a date, and the parent is a calendar")
            for parent in under("column", column.spelling):
                if parent is not child and stem[1:] and parent.subject[: len(stem)] == stem:
                    yield Lead(parent, 0.8, "it has the name of the parent's key")
            return
        named = [each for each in under("alias", joined, anywhere=True) if each is not child]
        has_namesake = any(each is not child for each in under("namesake", column.root))
        for parent in named:
            yield Lead(parent, _match(column, parent, has_namesake), _MATCHES)
        for parent in under("column", column.spelling):
            if parent is not child and parent not in named and column.is_identifier:
                named.append(parent)
                yield Lead(parent, 0.95, "it has the name of the parent's key")
        if not stem or column.is_quantity:
            return
        for start in range(len(child.subject)):
            for parent in under("alias", "".join(child.subject[: start + 1]) + joined):
                if parent is not child:
                    yield Lead(parent, 0.95 if marker else 0.78, _MATCHES)
        # German joins words with an `n` or `en`: `kunden_id` for `kunde`.
        roots = {column.root.removesuffix(link) for link in ("", "n", "en")}
        for root in sorted({*roots, plain(column.spelling)}):
            for parent in under("spelling", root):
                if parent is not child and parent not in named:
                    named.append(parent)
                    yield Lead(
                        parent, 0.95 if marker else 0.78, "its name is the parent's singular"
                    )
        # A table that only has the name as its key does not hide the one that is called so.
        for parent in self.inflected(child, column) if not any(map(_has_own_key, named)) else ():
            if parent not in named:
                yield Lead(parent, 0.85 if marker else 0.6, "its name is a form of the parent's")
        if len(child.key) == 1 and column.root in child.spellings and column.counts.commonest > 1:
            yield Lead(child, 0.6, "it repeats, and is called after its own table")
        if marker and any(map(_has_own_key, named)):
            return
        for parent in under("nickname", joined) if marker and not has_namesake else ():
            if parent is not child and (column.key_name, column.family) not in parent.other_names:
                yield Lead(parent, 0.8, "the parent's columns are called after it")
        yield from self._by_role(child, column)
        stem = tuple(word for word in stem if not word.isdigit()) or stem
        is_plain = False
        for tail in _tails(column, stem):
            points = marker or any(joined.endswith(word + tail) for word in stem if word in _POINTS)
            # The `coach_grade` of `coaches` says no less than `grade` would.
            points = points or (column.family == "text" and joined == child.topic + tail)
            # A tree's roots have no parent, whatever the language calls one.
            is_tree = tail in child.spellings and 0 < column.counts.filled < child.profile.sampled
            points = points or (is_tree and _is_foreign(joined.removesuffix(tail)))
            strength = (0.8 if points else 0.55) + min(len(tail), 20) / 200
            for parent in (*under("alias", tail, anywhere=True), *under("spelling", plain(tail))):
                is_plain |= bool(marker and stem[1:] and tail in parent.spellings)
                yield Lead(parent, strength, "its name ends with the parent's")
        for part in () if column.root in child.spellings else _ends(column.spelling):
            for parent in under("column", part):
                if all(parent.key[0].key_name) and _has_own_key(parent):
                    strength = 0.75 if parent is child else 0.8
                    yield Lead(parent, strength, "its name includes that of the parent's key")
        words = words_of(column.name)
        for parent in under("column", words[-1]) if words[1:] else ():
            if parent.key[0].is_identifier and words[-1] not in MARKERS:
                yield Lead(parent, 0.82, "its name ends with that of the parent's key")
        for start in range(1, len(stem[-1]) - 2):
            for parent in under("natural", stem[-1][start:]):
                yield Lead(parent, 0.8, "its name ends with that of the parent's key")
        for word in stem[1:-1] if marker else ():
            for parent in under("alias", word):
                yield Lead(parent, 0.55, "its name includes the parent's")
        if marker and child.key != [column] and len(stem[-1]) < SHORTEST_ABBREVIATION:
            for parent in under("letter", stem[-1][0]):
                if parent is not child and stem[-1][1:] in parent.topic[1:]:
                    yield Lead(parent, 0.6, "its name has the parent's initial")
        is_closed_by_own = words[0] == marker and child.key != [column]
        for head in _heads(stem):
            rest = joined.removeprefix(head)
            # In `user_id_payer` the id is plainly a user's, unless it copies the table's own.
            is_closed = f"{head}{marker}{rest}" in column.spelling and head not in child.spellings
            is_role = rest in _POINTS or bool(marker and (is_closed or rest.startswith(ACTIONS)))
            strength = (0.5 if not marker else 0.78 if is_role else 0.6) + min(len(head), 14) / 500
            # Some schemas end each name with its table's: `id_client_invoice` in `invoice`.
            if is_closed_by_own and rest in child.spellings:
                strength = 0.9
            for parent in (*under("alias", head), *under("spelling", plain(head))):
                # The `coach_level` of `coaches` is one of its own attributes.
                if parent is not child or marker or is_role:
                    yield Lead(parent, strength, "its name starts with the parent's")
        # Of equal words, the later entry counts.
        shorts = {stem[0]: 0.5, stem[-1]: 0.7, joined: 0.6 if is_plain else 0.8}
        shorts = shorts if marker else dict.fromkeys(shorts, 0.5)
        # A table's own key is short for many a longer name: `order_id` for `order_line_id`.
        is_own = child.key == [column]
        for short, strength in ({joined: 0.65} if is_own else shorts).items():
            for parent in self._loosely(child, short):
                if is_own and (parent.subject[1:] or not marker):
                    continue
                if short == joined and _parts_from(stem, parent.topic):
                    continue
                if not marker and short != stem[0] and short in parent.topic:
                    continue  # The `type` of `tax_type` is part of many a name.
                # A table that has this very column refers to the thing too, and is not it.
                alike = (column.key_name, column.key_name._replace(stem=(short,)))
                has_it = any((name, column.family) in parent.other_names for name in alike)
                if parent is not child and not has_it:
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
            if any(abbreviates(name, alias) for alias in (*aliases(parent), *parent.subject[-1:])):
                yield parent
        for parent in under("short", name[:SHORTEST_ABBREVIATION]):
            is_long = len(shared_start(name, parent.topic)) >= _LONG_START
            if inflects(name, parent.topic) or (is_long and name != f"{parent.topic}ee"):
                yield parent
        for opening in sorted(openings(name)):
            for parent in under("short", opening):
                shorts = (each for each in aliases(parent) if len(each) <= 5 * len(parent.subject))
                if any(abbreviates(each, name) for each in shorts):
                    yield parent

    def _by_role(self, child: Table, column: Column) -> Iterator[Lead]:
        stem, marker = column.key_name
        words = {stem[-1], column.key_name.joined.removesuffix("sto").removesuffix("to")}
        # The role comes first in `creador_del_evento` and `owner_of_event`.
        if stem[1:] and stem[-1] in child.subject:
            words.add(stem[0])
        if len(child.key) == 1:
            points = marker or len(stem) == 1 or stem[-1] in ("by", "to", "parent")
            if points and HIERARCHY & {*stem}:
                strength = 0.82 if marker and len(stem) == 1 else 0.8
                yield Lead(child, strength, "its name points to another row of the table")
            elif stem[0] in HIERARCHY and column.family == "integer" and not SUPERIORS & words:
                yield Lead(child, 0.5, "its name points to another row of the table")
            elif SUPERIORS & words:
                yield Lead(
                    child, 0.85 if is_actor(child) else 0.5, "its name is that of a superior"
                )
        if AGENTS & words or stem[-1].endswith("edby"):
            actors = self._shelves.near(child, ("actor", ""))
            for parent in () if actors or child.key == [column] else self.people(child):
                yield Lead(parent, 0.64, ROLE)
            is_audit = column.key_name.joined.startswith(AUDITS)
            for parent in (is_audit and [t for t in actors if t.topic in USERS]) or actors:
                strength = 0.8 if parent.subject[-1] in ACTORS or len(parent.subject) == 1 else 0.6
                yield Lead(parent, strength, ROLE)
        run_in = [stem[0][n:] for n in range(3, len(stem[0]) - 2)] if len(stem) == 1 else []
        last = [stem[-1], *run_in]
        for word in dict.fromkeys([*last, stem[0]] if marker else last):
            for kin in sorted(KINDRED.get(word, ())):
                for parent in self._shelves.near(child, ("spelling", plain(kin)), anywhere=False):
                    if parent is not child and child.key != [column]:
                        strength = 0.7 if word in last else 0.45
                        yield Lead(parent, strength, f"`{word}` can stand for `{kin}`")


def _is_foreign(word: str) -> bool:
    return len(word) > _SHORTEST_RUN_IN and not is_common(word)


def _has_own_key(table: Table) -> bool:
    return table.is_named_by(table.key[0])


def _parts_from(stem: Words, topic: str) -> bool:
    """Whether the names share a first word, and then the stem goes its own way: `email_format`."""
    ours, theirs = "".join(stem[1:]), topic.removeprefix(stem[0])
    return bool(ours) and theirs != topic and not (theirs and is_akin(ours, theirs))


def _match(column: Column, parent: Table, has_namesake: bool) -> float:
    """How far to trust a name that is the parent's, or its key's."""
    key, is_text = parent.key[0], column.family == "text"
    if column.key_name.marker:
        return 1.0
    if column.is_quantity:
        return 0.35
    if key.key_name == column.key_name:
        if parent.is_named_by(key) or (is_text and not has_namesake):
            return 1.0
        # A `country` is the key of `economy` too, and in some table a `rank` happens not to repeat.
        return 0.5 if has_namesake else 0.7
    if not parent.is_named_by(key):
        return 0.8 if is_text else 0.75
    return 0.9 if is_text else 0.8


def is_actor(table: Table) -> bool:
    """`auth_user`, `empleados` and `user_accounts`, but not `user_roles`."""
    subject = table.subject
    if subject[1:] and subject[-1] in ("account", "profile", "info"):
        subject = subject[:-1]
    names = {*subject[-1:], *(key.key_name.joined for key in table.key if table.is_named_by(key))}
    return bool(ACTORS & names or _PLAIN_ACTORS & table.spellings)


def _tails(column: Column, stem: Words) -> list[str]:
    """The ends of a name that could follow a role: `address` in `ship_to_address`."""
    numbered = stem != column.key_name.stem
    tails = ["".join(stem[start:]) for start in range(0 if numbered else 1, len(stem))]
    if len(stem) == 1:
        # Numbers fit anywhere, but text that fits bears out even three letters.
        shortest = SHORTEST_ABBREVIATION if column.family == "text" else _SHORTEST_RUN_IN
        tails += [stem[0][n:] for n in range(2, len(stem[0]) - shortest + 1)]
    # One stray letter, as a type's or a table's initial is, leaves a long name plain.
    return tails + ["".join(stem)[1:]] * (len(stem[0]) > _SHORTEST_KEY_NAME + 1)


def _ends(spelling: str) -> Iterator[str]:
    """Where a key's whole name could stand beside a role: `deptno` in `deptnoabove`."""
    for size in range(_SHORTEST_KEY_NAME, len(spelling)):
        yield from (spelling[:size], spelling[-size:])


def _heads(stem: Words) -> list[str]:
    """The starts of a name that a role could follow: `depot` in `depot_used` and `depotused`."""
    if len(stem) == 1:
        return [stem[0][:n] for n in range(_SHORTEST_RUN_IN, len(stem[0]) - 1)]
    return ["".join(stem[:end]) for end in range(1, len(stem))]
