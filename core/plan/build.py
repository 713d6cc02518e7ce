"""The plan: accepted decisions, minus the live state that the review last read."""

from array import array
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace

from ..apply.half_done import wrongly_stale
from ..apply.journal import unsettled_tables
from ..changes.keys import referenced_key
from ..changes.tags import MAX_COLUMN_TAGS_PER_TABLE, MAX_TAGS_PER_OBJECT, tag_caution
from ..display import counted
from ..errors import LakevetError
from ..model.flags import BLOCKING, Flag, Status
from ..model.live import Key, Live, TableState
from ..model.names import target_name
from ..model.suggestion import KINDS, Kind, Proposal
from ..progress import Progress, silent
from ..review.file import Review
from ..review.query import EVERYTHING, Query
from ..review.rows import VALUE, decode_value, encode_value
from ..review.snapshots import known_state
from .script import script_lines
from .spool import Statements
from .statements import UNKNOWN_TYPE, statements_for
from .writes import Write, writes_for

WRITABLE = (Status.ACCEPTED, Status.FAILED)
_BLOCKING = BLOCKING.value
_CALLOUTS = (Flag.OVERWRITES.value, Flag.LOWERS.value, Flag.UNREAD.value)
_CALLED_OUT = sum(_CALLOUTS)
_KEY_NAMES = {"pk": "primary key", "fk": "foreign key"}
_ids = partial(array, "I")


class Waiting(NamedTuple):
    """An accepted row that cannot be written yet."""

    id: int
    name: str
    why: str
    table_id: int


@dataclass
class Plan:
    query: Query
    statements: Statements = field(default_factory=Statements)
    kinds: Counter[Kind] = field(default_factory=Counter)
    """The rows that need a statement."""
    same: int = 0
    """Rows whose value the catalog holds already; a run only confirms them."""
    stale: int = 0
    """Rows that match the query but must be decided again."""
    unsettled: int = 0
    """Tables where an earlier run left something unconfirmed, which any apply settles."""
    waiting: list[Waiting] = field(default_factory=list)
    overwrites: array = field(default_factory=_ids)
    lowers: array = field(default_factory=_ids)
    not_null: array = field(default_factory=_ids)
    unread: array = field(default_factory=_ids)
    """Like the three above, row ids."""
    untested: Counter[Kind] = field(default_factory=Counter)
    """The keys that `check` has not tested against the data."""
    cautions: dict[str, None] = field(default_factory=dict)
    review: Path | None = None
    """The review whose rows these are."""
    tables: list[int] = field(default_factory=list)
    """The ids of the tables that have statements."""
    members: array = field(default_factory=_ids)
    """Table id, row id and decision, three numbers for each row that a run would take on."""

    @property
    def digest(self) -> str:
        return self.statements.digest

    @property
    def rows(self) -> int:
        return len(self.members) // 3

    @property
    def has_work(self) -> bool:
        return bool(self.members or self.unsettled)

    def headline(self) -> str:
        same = f" Already in the catalog: {counted(self.same, 'row')}." if self.same else ""
        if not self.statements:
            return f"Nothing to write.{same}"
        kinds = ", ".join(f"{self.kinds[kind]:,} {kind}" for kind in KINDS if self.kinds[kind])
        return (
            f"{counted(len(self.statements), 'statement')} on "
            f"{counted(len(self.tables), 'table')}, for {counted(self.kinds.total(), 'row')}: "
            f"{kinds}.{same}"
        )

    def callouts(self) -> list[str]:
        """What a person should know before saying yes."""
        counts = {
            "Overwrites a value in the catalog": len(self.overwrites),
            "Lowers sensitivity": len(self.lowers),
            "Needs SET NOT NULL, which is enforced on future writes": len(self.not_null),
            "Not compared with the catalog yet": len(self.unread),
            "Waiting, so left out": len(self.waiting),
            "Stale, so left out until decided again": self.stale,
        }
        lines = [f"{label}: {counted(count, 'row')}." for label, count in counts.items() if count]
        lines += [*self.untested_keys(), *self.cautions]
        if self.unsettled:
            lines.append(f"An earlier run left {counted(self.unsettled, 'table')} to settle.")
        return lines

    def untested_keys(self) -> list[str]:
        keys = ", ".join(counted(n, _KEY_NAMES[kind]) for kind, n in sorted(self.untested.items()))
        return [f"Untested against the data: {keys}. An apply tests each first."] if keys else []

    def require_checked(self) -> None:
        """A script cannot compare with the catalog as it runs, so that must have been done."""
        if self.unread:
            raise LakevetError(
                f"The live state of {counted(len(self.unread), 'accepted row')} has not been "
                "read, so a script could overwrite values unseen. Run `lakevet refresh`, or add "
                "--unchecked."
            )

    def script(self, *, unchecked: bool = False) -> Iterator[str]:
        if not unchecked:
            self.require_checked()
        waits = (f"Row {each.id}, {each.name}, waits: {each.why}" for each in self.waiting)
        remarks = [f"lakevet plan, digest {self.digest}", self.headline(), *self.callouts(), *waits]
        return script_lines(remarks, (each.sql for each in self.statements))

    def rollback_script(self, *, unchecked: bool = False) -> Iterator[str]:
        if not unchecked:
            self.require_checked()
        remarks = [f"Takes back the lakevet plan with digest {self.digest}"]
        if self.unread:
            remarks.append("Where live state was not read, it is taken to have been empty.")
        inverses = (sql for each in reversed(self.statements) for sql in each.inverse)
        return script_lines(remarks, inverses)

    def as_json(self) -> dict[str, Any]:
        return {
            "digest": self.digest,
            "statements": len(self.statements),
            "tables": len(self.tables),
            "kinds": dict(self.kinds),
            "same": self.same,
            "stale": self.stale,
            "overwrites": len(self.overwrites),
            "lowers": len(self.lowers),
            "not_null": len(self.not_null),
            "unread": len(self.unread),
            "untested": dict(self.untested),
            "waiting": [{"id": w.id, "name": w.name, "why": w.why} for w in self.waiting],
        }


def awaits_parent_key(parent: str, columns: list[str]) -> str:
    return f"{parent} has no primary key on ({', '.join(columns)}). Accept and apply that first."


class _Approved(Proposal, gc=False):
    id: int
    flags: int
    decision: int
    note: str | None


def build_plan(review: Review, query: Query = EVERYTHING, progress: Progress = silent) -> Plan:
    """Reads the review only. Foreign keys come last, after every parent's primary key."""
    planner = _Planner(review, Plan(query, review=review.path))
    with review.consistent():
        resumed = f"st.id IN ({', '.join(map(str, wrongly_stale(review)))})"
        writable = f"st.status IN ({Status.ACCEPTED:d}, {Status.FAILED:d}) OR +{resumed}"
        source, parameters = query.having_status(Status.STALE).where(f"NOT {resumed}").sql()
        planner.plan.stale = review.scalar(f"SELECT count(*) {source}", *parameters)
        planner.plan.unsettled = len(unsettled_tables(review))
        total = review.scalar("SELECT max(id) FROM tables")
        foreign_keys = []
        for table_id, rows in _approved_by_table(review, query.where(writable)):
            progress("Planning", table_id, total)
            if keys := [row for row in rows if row.kind == "fk"]:
                foreign_keys.append((table_id, keys))
            if others := [row for row in rows if row.kind != "fk"]:
                planner.add(table_id, others)
        for table_id, keys in foreign_keys:
            planner.add(table_id, keys)
    planner.plan.tables = list(dict.fromkeys(planner.plan.tables))
    return planner.plan


def _approved_by_table(review: Review, query: Query) -> Iterator[tuple[int, list[_Approved]]]:
    source, parameters = query.sql(joined=True)
    records = review.db.execute(
        f"""SELECT st.table_id, st.kind, s.column, {VALUE},
            st.id, st.flags, coalesce(st.decision, 0), st.note
        {source} ORDER BY st.table_id, st.position, st.kind, st.id""",
        parameters,
    )
    for table_id, group in groupby(records, itemgetter(0)):
        table = review.scalar("SELECT name FROM tables WHERE id = ?", table_id)
        rows = [
            _Approved(KINDS[code], table, column, decode_value(KINDS[code], value), *rest)
            for _, code, column, value, *rest in group
        ]
        yield table_id, rows


class _TagRoom:
    """How many more tags a table takes, as the plan's rows use them up."""

    def __init__(self, state: TableState) -> None:
        self._state = state
        self._added: dict[str | None, set[str | None]] = {}
        self._on_columns = 0

    def take(self, writes: list[Write]) -> str | None:
        """Why there is no room for one row's writes."""
        if not writes:
            return None
        column, target = writes[0].column, self._state.target(writes[0].column)
        held, added = target.tags if target else {}, self._added.setdefault(column, set())
        new = {w.name for w in writes if w.after is not None and w.name not in held} - added
        if new and len(held) + len(added) + len(new) > MAX_TAGS_PER_OBJECT:
            return f"With the plan's other tags it would pass {MAX_TAGS_PER_OBJECT} tags."
        if column is not None:
            total = self._state.column_tag_count + self._on_columns + len(new)
            if new and total > MAX_COLUMN_TAGS_PER_TABLE:
                return (
                    "With the plan's other tags, the table's columns would pass their limit of "
                    f"{MAX_COLUMN_TAGS_PER_TABLE:,} tags."
                )
            self._on_columns += len(new)
        added |= new
        return None


class _Planner:
    def __init__(self, review: Review, plan: Plan) -> None:
        self.review, self.plan = review, plan
        self._primary_keys: dict[str, Key] = {}
        """Those that the plan adds, by table."""

    def add(self, table_id: int, rows: list[_Approved]) -> None:
        plan, name = self.plan, rows[0].table
        live = self._once_keyed(name)
        state = live if isinstance(live, TableState) else TableState(name, UNKNOWN_TYPE)

        def lookup(table: str) -> Live:
            return live if table == name else self._once_keyed(table)

        writes, idle, room = [], [], _TagRoom(state)
        for row in rows:
            if (row.flags & _BLOCKING or row.kind == "fk") and (why := self._obstacle(row)):
                plan.waiting.append(Waiting(row.id, target_name(name, row.column), why, table_id))
                continue
            own = writes_for(row.id, row, state, lookup)
            if row.kind in ("pii", "domain", "tag") and (why := room.take(own)):
                plan.waiting.append(Waiting(row.id, target_name(name, row.column), why, table_id))
                continue
            plan.members.extend((table_id, row.id, row.decision))
            keys = (w.name or "" for w in own if w.what == "tag" and w.after is not None)
            plan.cautions |= dict.fromkeys(filter(None, map(tag_caution, keys)))
            if own and row.kind in _KEY_NAMES and not self._is_tested(row):
                plan.untested[row.kind] += 1
            writes += own
            if own:
                plan.kinds[row.kind] += 1
            else:
                idle.append((row.id, row.value))
                plan.same += live is state
            if row.flags & _CALLED_OUT:
                self._call_out(row)
            if row.kind == "pk":
                self._primary_keys.update((name, write.key) for write in own if write.key)
                if any(write.what == "nullable" for write in own):
                    plan.not_null.append(row.id)
        if idle:  # a run writes these too, should the catalog go back to what the reviewer saw
            plan.statements.cover(idle)
        if writes:
            plan.tables.append(table_id)
            plan.statements.extend(statements_for(name, state.type, writes))

    def _is_tested(self, row: _Approved) -> bool:
        sql = "SELECT 1 FROM findings WHERE id = ? AND topic = 'key check' AND value = ?"
        return bool(self.review.scalar(sql, row.id, encode_value(row.kind, row.value)))

    def _once_keyed(self, name: str) -> Live:
        """With the primary key planned for it, whose order a foreign key's columns will follow."""
        live, key = known_state(self.review, name), self._primary_keys.get(name)
        return replace(live, primary_key=key) if key and isinstance(live, TableState) else live

    def _obstacle(self, row: _Approved) -> str | None:
        if row.flags & _BLOCKING:
            return row.note or "Unity Catalog would refuse it."
        name, columns = row.value["ref_table"], row.value["ref_columns"]
        parent = self._once_keyed(name)
        if row.flags & Flag.SAME or not isinstance(parent, TableState):
            return None
        return None if referenced_key(parent, columns) else awaits_parent_key(name, columns)

    def _call_out(self, row: _Approved) -> None:
        plan = self.plan
        lists = (plan.overwrites, plan.lowers, plan.unread)
        for flag, ids in zip(_CALLOUTS, lists, strict=True):
            if row.flags & flag:
                ids.append(row.id)
