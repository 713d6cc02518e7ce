"""What is approved or live about the tables, and which of their columns a metric view may use."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ...kinds.entity import ROLE_TAG, ROLES
from ...metric.definition import Path
from ...model.flags import APPROVED, BLOCKING
from ...model.live import PLAIN_TABLE_TYPES, ColumnState, Key, ObjectState, column_set
from ...model.names import short_name
from ...model.row import Row
from ...model.target import Target
from ...personal import looks_sensitive, pii_probes, scanned_tables
from ...personal.marks import marks_of
from ...profile import TableProfile
from ...prose.words import words_of
from ...review.refresh import store_live
from ...review.rows import rows_on
from ...sql.text import identifier_problem
from ...targets.read import read_tables
from ..survey import Survey

DEPTH, MAX_JOINS = 2, 16
SOURCE_TYPES = PLAIN_TABLE_TYPES | {"MATERIALIZED_VIEW", "STREAMING_TABLE", "FOREIGN"}


class Table:
    def __init__(self, state: ObjectState, rows: list[Row]) -> None:
        self.state, self.name, self.rows = state, state.name, rows
        approved = [row for row in rows if row.status in APPROVED and not row.flags & BLOCKING]
        keys = [*state.foreign_keys, *(Key("", **r.value) for r in approved if r.kind == "fk")]
        self.keys = list({(k.ref_table, column_set(k.columns)): k for k in keys}.values())
        primary = [row.value["columns"] for row in approved if row.kind == "pk"]
        primary += [state.primary_key.columns] if state.primary_key else []
        self.key_columns = frozenset().union(
            *map(column_set, [*primary, *(k.columns for k in keys)])
        )
        self.comments = {key: column.comment for key, column in state.columns.items()}
        self.comments |= {r.target.place or "": r.value for r in approved if r.kind == "comment"}
        roles = {key: column.tags.get(ROLE_TAG) for key, column in state.columns.items()}
        tagged = (r for r in approved if r.kind in ("entity", "tag") and ROLE_TAG in r.value)
        roles |= {r.target.place or "": r.value[ROLE_TAG] for r in tagged}
        self.roles = {key: role for key, role in roles.items() if role in ROLES}
        self.profile = TableProfile(0, 0, {})
        self.columns: list[ColumnState] = []
        """Those that may be used: none until it has been profiled."""


class Joined(NamedTuple):
    path: Path
    table: Table
    key: Key | None


class Tables:
    """Those of the pattern, and the parents that their keys lead to."""

    def __init__(self, survey: Survey, states: Iterable[ObjectState]) -> None:
        self._survey, self.by_name = survey, {}
        self.chosen = newest = self._add(states)
        for _ in range(DEPTH):
            names = {key.ref_table or "" for table in newest for key in table.keys}
            read = read_tables(survey.warehouse, sorted(names - self.by_name.keys()))
            found = [each for each in read if isinstance(each, ObjectState)]
            if found and not survey.options.dry_run:
                store_live(survey.bench.review, found)
            newest = self._add(found)
        self.referenced = {
            key.ref_table
            for t in self.by_name.values()
            for key in t.keys
            if key.ref_table != t.name
        }
        self.left_out: dict[str, list[str]] = defaultdict(list)
        """The sensitive columns of each table that was profiled."""

    def _add(self, states: Iterable[ObjectState]) -> list[Table]:
        review = self._survey.review
        added = [
            Table(state, rows_on(review, Target(state.name)) if review else [])
            for state in states
            if state.type in SOURCE_TYPES
        ]
        self.by_name.update((table.name, table) for table in added)
        return added

    def profile(self, facts: list[Table]) -> None:
        """These, and all that they are joined to."""
        survey, settings = self._survey, self._survey.bench.settings
        states = {each.table.name: each.table.state for fact in facts for each in self.star(fact)}
        scans = scanned_tables(survey.review) if survey.review else {}
        for state, profile in survey.profiles(list(states.values()), pii_probes(settings)):
            table = self.by_name[state.name]
            table.profile, scan = profile, scans.get(state.name)
            marks = marks_of(state, table.rows, settings.tags)
            for key, column in state.columns.items():
                # A sensitive table that does not say in which columns is so in all.
                is_marked = key in marks or list(marks) == [None]
                is_marked |= key in profile.restriction.masked or bool(
                    scan and scan.columns.get(key)
                )
                if is_marked or looks_sensitive(settings, state, key, profile):
                    self.left_out[state.name].append(column.name)
                elif not identifier_problem(column.name):
                    table.columns.append(column)

    def star(self, fact: Table) -> list[Joined]:
        """The fact, then the parents that it reaches, the nearest first."""
        found = [Joined((), fact, None)]
        for child in found:
            if len(child.path) < DEPTH:
                found += self._parents(child, found)
        return found[: MAX_JOINS + 1]

    def _parents(self, child: Joined, found: list[Joined]) -> list[Joined]:
        taken = {"source", *found[0].table.state.columns, *(n for e in found for n in e.path)}
        near = {each.table.name for each in found} if child.path else ()
        parents = []
        for key in child.table.keys:
            parent = self.by_name.get(key.ref_table)
            if parent and parent.name not in near and _is_sound(child.table, key, parent):
                name = next(each for each in _aliases(child.table, key) if each not in taken)
                taken.add(name)
                parents.append(Joined((*child.path, name), parent, key))
        return parents


def _is_sound(child: Table, key: Key, parent: Table) -> bool:
    """Unity Catalog does not enforce a key, so the parent's profile has a say."""
    sides = ((child, key.columns), (parent, key.ref_columns))
    if not all(table.state.column(name) for table, names in sides for name in names):
        return False
    counts = parent.profile.columns.get(key.ref_columns[0].lower())
    return bool(key.ref_columns[1:]) or not counts or counts.distinct == counts.filled


def _aliases(child: Table, key: Key) -> Iterator[str]:
    """The parent's name, or where that does not tell which it is, the key's role."""
    parent = "_".join(words_of(short_name(key.ref_table or ""))) or "parent"
    role = "_".join(w for w in words_of(key.columns[0]) if w not in ("id", "key", "sk", "fk"))
    is_ambiguous = sum(each.ref_table == key.ref_table for each in child.keys) > 1
    first = role if role and (is_ambiguous or key.ref_table == child.name) else parent
    yield first
    yield from (f"{first}_{n}" for n in range(2, 1_000_000))
