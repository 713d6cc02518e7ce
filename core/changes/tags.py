"""Tags on tables and columns; `pii`, `domain` and `tag` are labels on the same thing."""

from collections.abc import Hashable

import msgspec

from ..errors import LakevetError
from ..model import sensitivity
from ..model.flags import NO_FLAGS, Flag
from ..model.live import VIEW_TYPES, TableState
from ..model.names import catalog_of
from ..model.suggestion import Kind, Proposal, Tags, Value
from ..settings import TagSettings
from ..sql.text import identifier, identifier_problem, literal, qualified
from .base import Change, Finding, Lookup, Operation, invalid

MAX_KEY_LENGTH = 255
MAX_VALUE_LENGTH = 256
MAX_TAGS_PER_OBJECT = 50
MAX_COLUMN_TAGS_PER_TABLE = 1000
FORBIDDEN_IN_KEY = ".="
DOUBTFUL_IN_KEY = ",-/:"
"""Documented as forbidden, yet allowed in a governed tag's key or reported in use."""
SYSTEM_PREFIXES = ("class.", "system.", "sap.")


def tag_problem(key: str, value: str) -> str | None:
    """Why Unity Catalog would refuse to set this tag."""
    if not 0 < len(key) <= MAX_KEY_LENGTH:
        return f"A tag key has 1 to {MAX_KEY_LENGTH} characters."
    if len(value) > MAX_VALUE_LENGTH:
        return f"The value of tag {key!r} is longer than {MAX_VALUE_LENGTH} characters."
    if key != key.strip() or value != value.strip():
        return f"Tag {key!r} has a space at one end of its key or value."
    if not key.startswith(SYSTEM_PREFIXES) and any(char in FORBIDDEN_IN_KEY for char in key):
        return f"Tag key {key!r} holds one of {' '.join(FORBIDDEN_IN_KEY)}, which are not allowed."
    return None


def tag_caution(key: str) -> str | None:
    """Why Unity Catalog may refuse a key that `tag_problem` lets through."""
    doubtful = [char for char in DOUBTFUL_IN_KEY if char in key]
    if not doubtful or key.startswith(SYSTEM_PREFIXES):
        return None
    return f"Tag key {key!r} holds {' '.join(doubtful)}, which some workspaces refuse."


def tag_count_problem(state: TableState) -> str | None:
    """Why Unity Catalog would refuse to leave a table with this many tags."""
    counts = [len(column.tags) for column in state.columns.values()]
    if max([len(state.tags), *counts]) > MAX_TAGS_PER_OBJECT:
        return f"A table or column takes at most {MAX_TAGS_PER_OBJECT} tags."
    if sum(counts) > MAX_COLUMN_TAGS_PER_TABLE:
        return f"A table's columns take at most {MAX_COLUMN_TAGS_PER_TABLE:,} tags together."
    return None


def _tags(state: TableState, column: str | None) -> dict[str, str]:
    target = state.target(column)
    return target.tags if target else {}


def alter_keyword(table_type: str, column: str | None) -> str:
    """What follows ALTER to change the tags of such an object, or of its column."""
    if table_type in ("MATERIALIZED_VIEW", "STREAMING_TABLE"):
        return table_type.replace("_", " ")
    return "VIEW" if table_type in VIEW_TYPES and column is None else "TABLE"


class _TagOperation(Operation):
    column: str | None

    def _alter(self, keyword: str) -> str:
        column = "" if self.column is None else f" ALTER COLUMN {identifier(self.column)}"
        return f"ALTER {keyword} {qualified(self.table)}{column}"

    def _on(self) -> str:
        if self.column is None:
            return f"TAG ON TABLE {qualified(self.table)}"
        return f"TAG ON COLUMN {qualified(self.table)}.{identifier(self.column)}"

    def wanted(self) -> Tags:
        raise NotImplementedError

    def done(self, state: TableState) -> bool:
        target = state.target(self.column)
        return target is not None and all(
            target.tags.get(key) == value for key, value in self.wanted().items()
        )

    def inverse(self, before: TableState) -> list[Operation]:
        after = before.copy()
        self.simulate(after)
        old = _tags(before, self.column)
        return tag_operations(after, self.column, {key: old.get(key) for key in self.wanted()})

    def simulate(self, state: TableState) -> None:
        tags = _tags(state, self.column)
        state.forget_counts()
        for key, value in self.wanted().items():
            if value is None:
                tags.pop(key, None)
            else:
                tags[key] = value


class SetTags(_TagOperation):
    tags: dict[str, str]
    keyword: str | None = "TABLE"
    """What follows ALTER; None for `SET TAG ON`, which takes one pair and needs the key unset."""

    def sql(self) -> str:
        if self.keyword is None:
            [(key, value)] = self.tags.items()
            return f"SET {self._on()} {identifier(key)}{f' = {identifier(value)}' if value else ''}"
        pairs = ", ".join(f"{literal(key)} = {literal(value)}" for key, value in self.tags.items())
        return f"{self._alter(self.keyword)} SET TAGS ({pairs})"

    def wanted(self) -> Tags:
        return dict(self.tags)


class UnsetTags(_TagOperation):
    keys: list[str]
    keyword: str | None = "TABLE"
    """What follows ALTER; None for `UNSET TAG ON`, which takes one key."""

    def sql(self) -> str:
        if self.keyword is None:
            [key] = self.keys
            return f"UNSET {self._on()} {identifier(key)}"
        return f"{self._alter(self.keyword)} UNSET TAGS ({', '.join(map(literal, self.keys))})"

    def wanted(self) -> Tags:
        return dict.fromkeys(self.keys)


def tag_operations(state: TableState, column: str | None, wanted: Tags) -> list[Operation]:
    """The fewest statements that give a target these tags, leaving its others alone."""
    held = _tags(state, column)
    column = column and state.spelling(column)
    changed = {key: value for key, value in wanted.items() if held.get(key) != value}
    to_set = {key: value for key, value in changed.items() if value is not None}
    if state.type == "FOREIGN":
        return [
            *(UnsetTags(state.name, column, [key], None) for key in changed if key in held),
            *(SetTags(state.name, column, {key: value}, None) for key, value in to_set.items()),
        ]
    keyword = alter_keyword(state.type, column)
    to_unset = [key for key in changed if key not in to_set]
    operations: list[Operation] = []
    # Set before unset: a run that stops in between leaves more protection, not less.
    if to_set:
        operations.append(SetTags(state.name, column, to_set, keyword))
    if to_unset:
        operations.append(UnsetTags(state.name, column, to_unset, keyword))
    return operations


def _meaning(kind: Kind, value: str | None) -> str | None:
    """dbxmetagen tags clean columns with the text None, which means no tag."""
    return None if kind == "pii" and sensitivity.is_clean(value) else value


def _outstanding(proposal: Proposal, held: dict[str, str]) -> Tags:
    return {
        key: value
        for key, value in proposal.value.items()
        if value not in (held.get(key), _meaning(proposal.kind, held.get(key)))
    }


class TagChange(Change):
    def normalise(self, value: object) -> Value:
        try:
            tags = msgspec.convert(value, Tags)
        except msgspec.ValidationError:
            tags = None
        if not tags:
            raise LakevetError('Tags are an object of key to text or null, as in {"team": "crm"}.')
        return tags

    def slots(self, value: Value) -> dict[Hashable, Hashable]:
        return {("tag", key): wanted for key, wanted in value.items()}

    def live(self, proposal: Proposal, state: TableState) -> Value:
        held = _tags(state, proposal.column)
        return {key: held[key] for key in proposal.value if key in held} or None

    def holds(self, proposal: Proposal, live: Value) -> bool:
        return not _outstanding(proposal, live or {})

    def unchanged(self, kind: Kind, seen: Value, live: Value) -> bool:
        seen, live = seen or {}, live or {}
        return all(
            _meaning(kind, seen.get(key)) == _meaning(kind, live.get(key)) for key in {*seen, *live}
        )

    def refusal(self, proposal: Proposal) -> str | None:
        if catalog_of(proposal.table) == "hive_metastore":
            return "hive_metastore has no tags."
        wanted = [(key, value) for key, value in proposal.value.items() if value is not None]
        return next(filter(None, (tag_problem(key, value) for key, value in wanted)), None)

    def check(
        self, proposal: Proposal, state: TableState, lookup: Lookup, tags: TagSettings
    ) -> Finding:
        held = _tags(state, proposal.column)
        changed = _outstanding(proposal, held)
        if problem := self._limit_problem(proposal, state, held, changed):
            return invalid(problem)
        renamed = sensitivity.own_keys(proposal.kind, proposal.value)
        flags = Flag.LOWERS if sensitivity.lowers(held, changed, tags, renamed) else NO_FLAGS
        for key, value in changed.items():
            old = held.get(key)
            is_label = key in renamed or sensitivity.is_sensitivity_key(key, tags)
            if is_label and sensitivity.is_clean(old):
                continue
            if old or (old == "" and value is None):
                flags |= Flag.OVERWRITES
        return Finding(flags)

    def _limit_problem(
        self, proposal: Proposal, state: TableState, held: dict[str, str], changed: Tags
    ) -> str | None:
        if state.type == "FOREIGN":
            names = filter(None, [*changed, *changed.values()])
            if problem := next(filter(None, map(identifier_problem, names)), None):
                return problem
        added = sum(value is not None and key not in held for key, value in changed.items())
        if added and len(held) + added > MAX_TAGS_PER_OBJECT:
            return f"A table or column takes at most {MAX_TAGS_PER_OBJECT} tags."
        on_column = added and proposal.column is not None
        if on_column and state.column_tag_count + added > MAX_COLUMN_TAGS_PER_TABLE:
            return f"A table's columns take at most {MAX_COLUMN_TAGS_PER_TABLE:,} tags together."
        return None

    def operations(
        self, proposal: Proposal, state: TableState | None, lookup: Lookup
    ) -> list[Operation]:
        state = state or TableState(proposal.table)
        wanted = _outstanding(proposal, _tags(state, proposal.column))
        return tag_operations(state, proposal.column, wanted)

    def summary(self, kind: Kind, value: Value) -> str:
        if kind == "pii" and all(map(sensitivity.denies, value.values())):
            return "not sensitive"
        if kind != "tag" and any(value.values()):
            return " · ".join(filter(None, value.values()))
        return ", ".join(
            f"remove {key}" if wanted is None else f"{key}={wanted}" if wanted else key
            for key, wanted in value.items()
        )
