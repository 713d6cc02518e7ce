"""Sensitivity, as a pair of tags. A table's is the union over its columns, and follows them."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from itertools import product
from typing import NamedTuple

from ..errors import LakevetError
from ..model import sensitivity
from ..model.claim import Claim
from ..model.flags import APPROVED, STANDING, UNDECIDED, Flag, Status
from ..model.live import ObjectState
from ..model.row import Row
from ..model.suggestion import Proposal, Value
from ..settings import Settings, TagSettings
from .base import Fix, Gist, Rows
from .tag import TagKind, broader_first

ROLL_UP = "lakevet roll-up"
NOT_SENSITIVE = "not sensitive"
CHOICES = [NOT_SENSITIVE, *(name for name, reveals in sensitivity.TYPES.items() if reveals)]


class NotSensitive(Claim, frozen=True, kw_only=True):
    """The column holds nothing personal."""

    type_key: str


def type_found(key: str, type_: str) -> str:
    """How a result that disproves it ends. `fix`, which has no settings, reads the tag back."""
    return f" ({type_})" if key == TagSettings().type else f" ({key}: {type_})"


class _Stance(NamedTuple):
    """How one of a table's own rows stands."""

    decision: int | None
    status: Status
    successor: int | None
    status_if_restored: int | None
    error: str | None


class _Excursion(NamedTuple):
    """A table's own rows while nothing but decisions on its columns has moved them."""

    start: dict[int, _Stance]
    by_type: dict[str, dict[int, _Stance]]


def _stances(rows: list[Row]) -> dict[int, _Stance]:
    """By id, but for undecided rows that are withdrawn, which is as good as never suggested."""
    found = {
        row.id: _Stance(row.decision, row.status, row.successor, row.status_if_restored, row.error)
        for row in rows
    }
    return {id_: stance for id_, stance in found.items() if stance != _WITHDRAWN}


def _outline(stances: dict[int, _Stance]) -> dict[int, _Stance]:
    """An accept that is put back is judged afterwards, and may then turn out to be stale."""
    return {
        id_: stance._replace(status=Status.ACCEPTED, error=None)
        if stance.status in (Status.STALE, Status.FAILED)
        else stance
        for id_, stance in stances.items()
    }


def _live_types(state: ObjectState | None, keys: tuple[str, str]) -> dict[str, str]:
    """Of the columns that the catalog calls sensitive."""
    return {
        name: type_
        for name, column in (state.columns if state else {}).items()
        if column.tags and not sensitivity.is_clean(type_ := sensitivity.type_of(column.tags, keys))
    }


_WITHDRAWN = _Stance(None, Status.SUPERSEDED, None, None, None)


class PiiKind(TagKind):
    name, code, noun = "pii", 1, "sensitivity"
    guide = (
        "How sensitive the data is: not sensitive; pii (identifies a person); pci (payment cards); "
        "medical_information (health, with no identifiers); phi (health, with them); "
        "all (health and cards)."
    )
    stands_alone = False
    has_choices = makes_claims = counts_pending = True

    def normalise(self, value: object) -> Value:
        return broader_first(super().normalise(value))

    def decode(self, stored: str) -> Value:
        return broader_first(super().decode(stored))  # format 1 kept the order that was typed

    def sensitivity_keys(self, value: Value) -> Collection[str]:
        return value

    def effective(self, held: str | None) -> str | None:
        """dbxmetagen tags clean columns with the text None, which means no tag."""
        return None if sensitivity.is_clean(held) else held

    def summary(self, value: Value) -> str:
        if all(map(sensitivity.denies, value.values())):
            return NOT_SENSITIVE
        return " · ".join(filter(None, broader_first(value).values())) or super().summary(value)

    def meaning(self, value: Value) -> str | None:
        return None if any(value.values()) else NOT_SENSITIVE

    def to_words(self, value: Value, settings: Settings) -> str:
        type_ = sensitivity.type_of(value, sensitivity.tag_keys(value, settings.tags))
        return NOT_SENSITIVE if sensitivity.is_clean(type_) else type_

    def from_words(self, words: str, like: Value, settings: Settings) -> Value:
        keys = sensitivity.tag_keys(like, settings.tags)
        level, own = like.get(keys[0]), sensitivity.type_of(like, keys)
        known = {name.lower(): name for name in (*sensitivity.TYPES, own)}
        type_ = (known | {NOT_SENSITIVE: sensitivity.NOT_SENSITIVE}).get(words.lower())
        if type_ is None:
            choices = ", ".join(CHOICES)
            raise LakevetError(f"{words[:40]!r} is not a sensitivity. Choose from {choices}.")
        if not level or sensitivity.is_clean(level):
            level = sensitivity.PROTECTED
        return self.normalise(sensitivity.tags_for(type_, settings.tags, keys, level))

    def choices(self, used: set[str]) -> list[str]:
        return CHOICES

    def claims(self, proposal: Proposal, state: ObjectState, settings: Settings) -> list[Claim]:
        column = proposal.target.column
        if column and state.column(column) and self.summary(proposal.value) == NOT_SENSITIVE:
            _, type_key = sensitivity.tag_keys(proposal.value, settings.tags)
            return [NotSensitive(column=column, type_key=type_key)]
        return []

    def fix(self, row: Row) -> Fix | None:
        disproved = [result.found for result in row.claims or () if result.holds is False]
        for key, type_ in product(row.value, sensitivity.TYPES):
            if any(found.endswith(type_found(key, type_)) for found in disproved):
                value = dict.fromkeys(row.value, sensitivity.PROTECTED) | {key: type_}
                return Fix(f"mark it as {type_}", value)
        return super().fix(row)

    def follows(self, row: Row) -> bool:
        return row.kind in (self.name, TagKind.name) and row.target.column is not None

    def follow(self, rows: Rows, *, regardless: bool = False) -> None:
        """If a decision changed the table's type, or `regardless`, suggest the type it has now.

        Each change is answered from where the table's rows stood before the first, so a type that
        it only passes through leaves no trace, and one decision does what several would.
        """
        if not (rows.decided or regardless) or not any(map(self.follows, rows.rows)):
            return
        labelled = [row for row in rows.rows if row.kind == self.name]
        keys = sensitivity.tag_keys(labelled[0].value, rows.settings.tags)
        others, live = rows.elsewhere((self.name, TagKind.name)), _live_types(rows.state, keys)
        type_ = self._table_type(rows.rows, others, live, keys)
        was = self._table_type(rows.before.values(), others, live, keys)
        regardless = regardless or self._ends_a_dispute(rows, keys)
        if type_ == was and not regardless:
            return
        now = _stances(self._on_table(rows))
        excursion = rows.recall(self.name, _Excursion)
        left = excursion and excursion.by_type.get(was)
        if left is None or _outline(left) != _outline(now):
            excursion = _Excursion(now, {})
        start, by_type = excursion
        by_type[was] = now
        if regardless:
            by_type.clear()
        for row in self._on_table(rows):
            stance = by_type.get(type_, start).get(row.id, _WITHDRAWN)
            rows.move(row, stance.status)
            row.successor, row.status_if_restored, row.error = stance[2:]
        if type_ not in by_type:
            self._suggest(rows, type_, keys)
            by_type[type_] = _stances(self._on_table(rows))
        rows.remember(self.name, excursion)

    def _on_table(self, rows: Rows) -> list[Row]:
        """The table's own sensitivity rows, and the tags that may be their rivals."""
        kinds = (self.name, TagKind.name)
        return [row for row in rows.rows if row.kind in kinds and row.target.column is None]

    def _ends_a_dispute(self, rows: Rows, keys: tuple[str, str]) -> bool:
        """Whether a decision was on a column whose pending rows state different types."""
        stating = [row for row in rows.before.values() if self._states_type(row, keys)]
        waiting = defaultdict(set)
        for row in stating:
            if row.status in UNDECIDED:
                waiting[row.target.place].add(sensitivity.type_of(row.value, keys))
        now = {row.id: row.status for row in rows.rows}
        return any(
            row.id in rows.decided
            and row.status in UNDECIDED
            and now[row.id] not in UNDECIDED
            and len(waiting[row.target.place]) > 1
            for row in stating
        )

    def _states_type(self, row: Row, keys: tuple[str, str]) -> bool:
        return self.follows(row) and keys[1] in row.value

    def _table_type(
        self, among: Iterable[Row], others: list[Gist], live: dict[str, str], keys: tuple[str, str]
    ) -> str:
        """The union of each column's accepted type, else its live one, else its pending ones."""
        loaded = (
            Gist(row.value, row.status, [row.target.place])
            for row in among
            if self.follows(row) and Flag.MISSING not in row.flags
        )
        accepted, pending = defaultdict(set), defaultdict(set)
        for value, status, places in (*loaded, *others):
            if keys[1] in value and status in (*APPROVED, *UNDECIDED):
                by_type = accepted if status in APPROVED else pending
                by_type[sensitivity.type_of(value, keys)].update(places)
        decided = set().union(*accepted.values())
        held = (type_ for place, type_ in live.items() if place not in decided)
        suggested = (type_ for type_, places in pending.items() if places.difference(decided, live))
        return sensitivity.union({*accepted, *held, *suggested})

    def _own(self, rows: Rows) -> list[Row]:
        return [row for row in rows.rows if row.kind == self.name and row.target.column is None]

    def _suggest(self, rows: Rows, type_: str, keys: tuple[str, str]) -> None:
        own = self._own(rows)
        standing = [row for row in own if row.status in STANDING]
        outdated = [row for row in standing if sensitivity.type_of(row.value, keys) != type_]
        if len(outdated) == len(standing):
            value = sensitivity.tags_for(type_, rows.settings.tags, keys)
            proposal = Proposal(self.name, rows.target, value)
            if not standing and self.holds(
                proposal, rows.state and self.live(proposal, rows.state)
            ):
                return
            row = rows.derive(proposal, ROLL_UP, f"Its columns now add up to {type_}.")
            if row.status is Status.SUPERSEDED:
                rows.move(row, Status.PENDING)
                for beaten in rows.rows:  # what it once replaced is outdated, and must not return
                    if beaten.successor == row.id and beaten.status_if_restored != Status.APPLIED:
                        rows.move(beaten, Status.SUPERSEDED)
        # An accept gives way only to a row that takes its place; what is applied stays until then.
        replaced = any(row.status in STANDING and row not in outdated for row in self._own(rows))
        yielding = set(STANDING) - {Status.APPLIED} if replaced else {Status.PENDING}
        for row in outdated:
            # A type that a person wrote together with the columns' is meant as it is.
            is_written_now = row.id in rows.decided and row.edit != rows.before[row.id].edit
            if row.status in yielding and not is_written_now:
                rows.move(row, Status.SUPERSEDED)
                for beaten in own:
                    if beaten.successor == row.id and beaten.status_if_restored == Status.APPLIED:
                        rows.move(beaten, Status.APPLIED)
