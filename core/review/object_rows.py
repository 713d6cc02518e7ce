"""One object's rows in memory, changed together and written back with their log entries."""

import copy
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from functools import cached_property
from typing import Any, NamedTuple

import msgspec

from ..kinds import KINDS, KINDS_BY_CODE
from ..kinds.base import Gist
from ..model.flags import APPROVED, NO_FLAGS, UNDECIDED, Flag, Status
from ..model.live import Live, ObjectState
from ..model.row import Row
from ..model.suggestion import Proposal, Value
from ..model.target import STEP, Target
from ..targets.read import USUAL_PARTS
from .file import Review, among, to_json
from .log import SYSTEM, Action
from .rows import VALUE, arranged, rows_by_id, rows_where, show_live
from .snapshots import known_state

Claims = dict[tuple[Flag, Hashable], Counter[Hashable]]
"""For the flag that a rival gives, and a slot: how many rows want each value there."""


class StoredFinding(NamedTuple):
    text: str
    flags: Flag
    value: str | None
    reopens: bool = True
    """Whether the finding reopens an accept. Those of format 1, which have no detail, do not."""

    def counts_for(self, row: Row, value: Value) -> bool:
        """Whether the finding still says something about the row with this value."""
        kind = KINDS[row.kind]
        if self.value is None or (found := kind.decode(self.value)) == value:
            return True
        if Flag.ENCODING not in self.flags:
            return False
        # A guessed character is in doubt for as long as it is there, whatever is edited around it.
        guessed = self.value
        if found == row.suggested:
            guessed += row.target.label + str(row.ddl_value)
        kept = set(guessed) & set(kind.encode(value) + row.target.label)
        return not all(map(str.isascii, kept))


def rival_flag(row: Row) -> Flag:
    """What the row's rivals are flagged with because of it."""
    if row.status in UNDECIDED:
        return Flag.CONFLICT
    return Flag.REVISIT if row.status in APPROVED else NO_FLAGS


class ObjectRows:
    """All the rows of one object, with its live state, as one action finds and leaves them."""

    def __init__(self, review: Review, object_id: int, action: Action, only: str = "1") -> None:
        self.review, self.id, self.action = review, object_id, action
        self.settings, self._only = review.settings, only
        sql = "SELECT name, object, snapshot FROM objects WHERE id = ?"
        name, object_, self.snapshot = review.db.execute(sql, (object_id,)).fetchone()
        self.target = Target(name, object=object_)
        self.live: Live = known_state(review, self.target)
        self.rows = rows_where(review, f"st.object_id = ? AND {only}", (object_id,))
        self.by_id = {row.id: row for row in self.rows}
        self.before = {row.id: copy.copy(row) for row in self.rows}
        self.decided: set[int] = set()
        self.accepted: set[int] = set()
        """The rows that this action accepted, whether or not they still stand."""
        self.mentioned: set[int] = set()
        """Rows to log under this action though only their flags change, as by a pin."""
        self._credits: dict[int, tuple[str | None, str | None]] = {}
        self._claims: dict[Hashable, Claims] = {}
        self.decided_before: dict[Hashable, Row | None] = {}
        """What `earlier` has looked up since a row last moved."""

    @classmethod
    def beside(cls, review: Review, row: Row, action: Action) -> "ObjectRows":
        """Only those on the row's own target, where its rivals are."""
        return cls(review, row.object_id, action, f"st.position = {row.position}")

    @property
    def state(self) -> ObjectState | None:
        return self.live if isinstance(self.live, ObjectState) else None

    def lookup(self, target: Target) -> Live:
        is_own = target.name == self.target.name and target.object == self.target.object
        return self.live if is_own else known_state(self.review, target)

    @cached_property
    def findings(self) -> dict[int, list[StoredFinding]]:
        found = defaultdict(list)
        sql = f"""SELECT f.id, f.text, f.flags, f.value, f.detail IS NOT NULL
            FROM states st JOIN findings f ON f.id = st.id
            WHERE st.object_id = ? AND {self._only}"""
        for id_, text, flags, value, reopens in self.review.db.execute(sql, (self.id,)):
            found[id_].append(StoredFinding(text, Flag(flags), value, reopens))
        return dict(found)

    @cached_property
    def pins(self) -> set[tuple[int, str]]:
        """The pinned targets, by position and kind."""
        sql = "SELECT position, kind, pinned FROM pins WHERE object_id = ? ORDER BY +action"
        latest = {
            (at, code): pinned for at, code, pinned in self.review.db.execute(sql, (self.id,))
        }
        return {(at, KINDS_BY_CODE[code].name) for (at, code), pinned in latest.items() if pinned}

    @cached_property
    def imports(self) -> dict[int, tuple[int, int | None]]:
        """By row, its source's id and entry in the log. Two runs' files can share a name."""
        sql = f"""SELECT st.id, src.id, src.action FROM states st JOIN suggestions s ON s.id = st.id
            JOIN sources src ON src.id = s.source WHERE st.object_id = ? AND {self._only}"""
        return {id_: (*rest,) for id_, *rest in self.review.db.execute(sql, (self.id,))}

    def _places(self) -> list[str]:
        places = self.review.scalar("SELECT places FROM objects WHERE id = ?", self.id)
        return msgspec.json.decode(places)

    @cached_property
    def _positions(self) -> dict[str, int]:
        return {place: n for n, place in enumerate(self._places(), 1)}

    def elsewhere(self, kinds: Iterable[str]) -> list[Gist]:
        """The rows of these kinds that were not loaded, on columns that are not missing."""
        sql = f"""SELECT st.kind, {VALUE}, st.status, json_group_array(st.position)
            FROM states st CROSS JOIN suggestions s ON s.id = st.id
            WHERE st.object_id = ? AND st.kind IN {among(KINDS[name].code for name in kinds)}
                AND st.position AND NOT ({self._only}) AND NOT st.flags & {Flag.MISSING:d}
            GROUP BY 1, 2, 3"""
        found = self.review.db.execute(sql, (self.id,)).fetchall()
        places = [None, *self._places()] if found else []
        return [
            Gist(
                KINDS_BY_CODE[code].decode(stored),
                Status(status),
                [places[position] for position in msgspec.json.decode(positions)],
            )
            for code, stored, status, positions in found
        ]

    @cached_property
    def arenas(self) -> dict[Hashable, list[Row]]:
        """The rows in groups; rivals are always in the same one."""
        arenas = defaultdict(list)
        for row in self.rows:
            arenas[KINDS[row.kind].arena(row)].append(row)
        return arenas

    @cached_property
    def _by_target(self) -> dict[tuple[str, str | None], list[Row]]:
        found = defaultdict(list)
        for row in self.rows:
            found[row.kind, row.target.place].append(row)
        return found

    def in_place_of(self, proposal: Proposal) -> list[Row]:
        """The rows of its kind on its target."""
        return self._by_target[proposal.kind, proposal.target.place]

    def claims(self, arena: Hashable) -> Claims:
        """What the standing rows of an arena want. Counted once, as a target can have thousands."""
        if (claims := self._claims.get(arena)) is None:
            claims = self._claims[arena] = defaultdict(Counter)
            for row in self.arenas.get(arena, ()):
                for slot, wanted in KINDS[row.kind].slots(row.value).items():
                    claims[rival_flag(row), slot][wanted] += 1
        return claims

    def recall(self, topic: str, shape: Any) -> Any:
        """What a kind had the review `remember` about this object, or None."""
        return self.review.recall(f"{topic} {self.id}", shape)

    def remember(self, topic: str, value: object) -> None:
        self.review.remember(f"{topic} {self.id}", value)

    def move(self, row: Row, status: Status, error: str | None = None) -> None:
        """Change a row's status, leaving its decision as it is."""
        row.status, row.error, row.successor, row.status_if_restored = status, error, None, None
        self._claims.clear()
        self.decided_before.clear()

    def decide(
        self,
        row: Row,
        status: Status,
        value: Value = None,
        *,
        author: str | None = None,
        reason: str | None = None,
    ) -> None:
        """Record a person's decision against the live state; `value` None keeps the row's."""
        if value is not None and value != row.value:
            kind, sql = KINDS[row.kind], "INSERT INTO edits (value) VALUES (?)"
            if kind.arena(row) != kind.arena(row.with_value(value)):
                vars(self).pop("arenas", None)
            is_edit = value != row.suggested
            row.value = arranged(kind, value, row.suggested) if is_edit else row.suggested
            row.edit = self.review.insert(sql, kind.encode(row.value)) if is_edit else None
            show_live(row, self.state)
        self.move(row, status)
        row.decision, row.seen = self.action.id, self.snapshot
        self.decided.add(row.id)
        if status is Status.ACCEPTED:
            self.accepted.add(row.id)
        self._credits[row.id] = (author, reason)

    def derive(self, proposal: Proposal, source: str, evidence: str | None = None) -> Row:
        """The row that suggested just this, else a new one."""
        slots = KINDS[proposal.kind].slots
        for row in self.in_place_of(proposal):
            if slots(row.suggested) == slots(proposal.value):
                return row
        return self.add(proposal, source, evidence)

    def add(self, proposal: Proposal, source: str, evidence: str | None = None) -> Row:
        """A row of lakevet's own. It starts superseded, which is where undo leaves it."""
        review, kind, target = self.review, KINDS[proposal.kind], proposal.target
        sql = "SELECT id FROM sources WHERE name = ? AND generator = ?"
        source_id = review.scalar(sql, source, SYSTEM) or review.insert(
            "INSERT INTO sources (name, generator) VALUES (?, ?)", source, SYSTEM
        )
        id_ = review.insert(
            "INSERT INTO suggestions (column, field, value, source, evidence) VALUES (?,?,?,?,?)",
            *(target.column, STEP.join(target.field) or None, kind.encode(proposal.value)),
            *(source_id, evidence),
        )
        review.insert(
            "INSERT INTO states (id, object_id, position, kind, flags, stamp, status, snapshot)"
            " VALUES (?, ?, ?, ?, 0, 0, ?, ?)",
            *(id_, self.id, self._position(target), kind.code, Status.SUPERSEDED, self.snapshot),
        )
        note_parts(review, self.id, [proposal])
        [row] = rows_by_id(review, [id_])
        self.arenas[kind.arena(row)].append(row)
        self.in_place_of(row).append(row)
        self.rows.append(row)
        if "imports" in vars(self):
            self.imports[id_] = source_id, None
        self.by_id[id_], self.before[id_] = row, copy.copy(row)
        return row

    def _position(self, target: Target) -> int:
        if (place := target.place) is None:
            return 0
        return self._positions.setdefault(place, len(self._positions) + 1)

    def save(self, touched: frozenset[int] = frozenset()) -> None:
        """Write what changed. `touched` rows count as changed for whoever is looking at them."""
        if "_positions" in vars(self):
            sql = "UPDATE objects SET places = ? WHERE id = ?"
            self.review.db.execute(sql, (to_json(list(self._positions)), self.id))
        changed = [row for row in self.rows if row != self.before[row.id] or row.id in touched]
        if not changed:
            return
        db, stamp = self.review.db, self.review.clock()
        db.executemany(
            f"""UPDATE states SET status = ?, decision = ?, edit = ?, seen = ?, successor = ?,
                status_if_restored = ?, flags = ?, affects_other_rows = ?, rolled_back = ?,
                note = ?, error = ?, stamp = {stamp:d} WHERE id = ?""",
            [(*_logged(row), *_derived(row), row.id) for row in changed],
        )
        db.execute("UPDATE objects SET stamp = ? WHERE id = ?", (stamp, self.id))
        moved = [
            row
            for row in changed
            if _logged(row) != _logged(self.before[row.id]) or row.id in self.mentioned
        ]
        db.executemany(
            f"INSERT INTO transitions VALUES ({', '.join('?' * 15)})",
            [self._transition(row) for row in moved],
        )

    def _transition(self, row: Row) -> tuple[object, ...]:
        was, rivalry = self.before[row.id], Flag.CONFLICT | Flag.REVISIT | Flag.REWORDED
        # A decision is logged with the rivals that it was made against, not those that follow it.
        flags = (
            row.flags & ~rivalry if row.id in self.decided else row.flags
        ) | was.flags & rivalry
        credit = self._credits.get(row.id, (None, row.error))
        return (self.action.id, row.id, flags.value, *_logged(was), *_logged(row)[:4], *credit)


def note_parts(review: Review, object_id: int, proposals: Iterable[Proposal]) -> None:
    """Have a refresh read whatever these need of their object beyond the usual."""
    needed = {part for each in proposals for part in KINDS[each.kind].reads(each.target)}
    if names := {part.name for part in needed.difference(USUAL_PARTS)}:
        stored = review.scalar("SELECT parts FROM objects WHERE id = ?", object_id)
        parts = to_json(sorted(names.union(msgspec.json.decode(stored))))
        review.db.execute("UPDATE objects SET parts = ? WHERE id = ?", (parts, object_id))


def _logged(row: Row) -> tuple[int | None, ...]:
    return row.status.value, row.decision, row.edit, row.seen, row.successor, row.status_if_restored


def _derived(row: Row) -> tuple[object, ...]:
    return row.flags.value, row.affects_other_rows, row.rolled_back, row.note, row.error
