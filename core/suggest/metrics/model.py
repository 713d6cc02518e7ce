"""What is approved or live about the tables, and which of their columns a metric view may use."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ...kinds.entity import ROLE_TAG, ROLES
from ...kinds.metric_exposure import Exposure
from ...metric.definition import METRIC_VIEW, Path
from ...model.live import (
    DERIVED_TYPES,
    PLAIN_TABLE_TYPES,
    ColumnState,
    Key,
    Live,
    ObjectState,
    Unread,
    column_set,
    state_or_blank,
)
from ...model.names import short_name
from ...model.target import TABLE, Target
from ...personal import pii_probes, scanned_tables, sensitive_looking
from ...personal.marks import marks_of
from ...profile import TableProfile
from ...prose.words import words_of
from ...review.file import Review
from ...review.refresh import store_live
from ...review.rows import rows_on
from ...review.standing import as_accepted
from ...sql.text import identifier_problem
from ...targets.read import ALL_TAGS, read_objects, read_tables
from ..survey import Survey

DEPTH, MAX_JOINS = 2, 16
SOURCE_TYPES = PLAIN_TABLE_TYPES | {"MATERIALIZED_VIEW", "STREAMING_TABLE", "FOREIGN"}


class Table:
    def __init__(self, review: Review | None, state: ObjectState) -> None:
        self.state, self.name = state, state.name
        accepted = as_accepted(review, state)
        keys = accepted.foreign_keys
        self.keys = list({(k.ref_table, column_set(k.columns)): k for k in keys}.values())
        self.key_columns = column_set(
            name for key in (accepted.primary_key, *keys) if key for name in key.columns
        )
        self.description = accepted.comment
        self.comments = {key: column.comment for key, column in accepted.columns.items()}
        roles = {key: column.tags.get(ROLE_TAG) for key, column in accepted.columns.items()}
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
        self._read: dict[Target, Live] = {}
        self.exposure = Exposure(self.lookup, self._marked, survey.bench.settings.tags)

    def lookup(self, target: Target) -> Live:
        if table := self.by_name.get(target.name):
            if target.object == TABLE:
                return table.state
            if table.state.type not in DERIVED_TYPES:
                return Unread(target)  # nothing lies beneath it
        self._read_all([target])
        return self._read[target]

    def _read_all(self, targets: Iterable[Target]) -> None:
        wanted = dict.fromkeys((each for each in targets if each not in self._read), ALL_TAGS)
        self._read |= {live.target: live for live in read_objects(self._survey.warehouse, wanted)}

    def _marked(self, table: str) -> set[str]:
        survey, state = self._survey, state_or_blank(self.lookup(Target(table)))
        rows = rows_on(survey.review, state.target) if survey.review else []
        marks = marks_of(state, rows, survey.bench.settings.tags)
        # A sensitive table that does not say in which columns is so in all.
        return set(state.columns) if list(marks) == [None] else set(filter(None, marks))

    def _add(self, states: Iterable[ObjectState]) -> list[Table]:
        added = [Table(self._survey.review, each) for each in states if each.type in SOURCE_TYPES]
        self.by_name.update((table.name, table) for table in added)
        return added

    def profile(self, facts: list[Table]) -> None:
        """These, and all that they are joined to."""
        survey, settings = self._survey, self._survey.bench.settings
        states = {each.table.name: each.table.state for fact in facts for each in self.star(fact)}
        scans = scanned_tables(survey.review) if survey.review else {}
        views = (name for name, state in states.items() if state.type in DERIVED_TYPES)
        self._read_all(Target(name, object=METRIC_VIEW) for name in views)
        for state, profile in survey.profiles(list(states.values()), pii_probes(settings)):
            table = self.by_name[state.name]
            table.profile, scan = profile, scans.get(state.name)
            marked = self.exposure.columns(state.name).keys() | profile.restriction.masked
            marked |= sensitive_looking(settings, state, state.columns, profile)
            for key, column in state.columns.items():
                if key in marked or (scan and scan.columns.get(key)):
                    self.left_out[state.name].append(column.name)
                elif not identifier_problem(column.name):
                    table.columns.append(column)

    def star(self, fact: Table) -> list[Joined]:
        """The fact, then the parents that it reaches, the nearest first."""
        found = [Joined((), fact, None)]
        for child in found:
            if len(child.path) < DEPTH and len(found) <= MAX_JOINS:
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
