"""Previewing and starting a rollback of one apply, or of the rows in it that a query matches."""

from array import array
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from ..display import counted
from ..errors import LakevetError
from ..model.flags import Status
from ..model.live import Live, TableState, Unread
from ..model.names import target_name
from ..plan.script import script_lines
from ..plan.spool import Statements
from ..plan.statements import statements_for
from ..plan.writes import Write
from ..progress import Progress, silent
from ..review.file import Review, to_json
from ..review.query import EVERYTHING, Query
from ..review.rows import KIND_CODES
from ..warehouse.address import Address
from ..warehouse.base import Refused, Uncertain, Warehouse
from ..workbench import Workbench
from .journal import Entry, entries
from .launch import DEFAULT_JOBS, FrozenRow, add_rows, launch, open_run
from .outcomes import Conclusion, Fate, Outcome
from .reading import dependants, parts_for, read_live
from .reverting import REVERSIBLE, full_name, held_up, is_primary, later_writes, reversal
from .runs import RowResult, Run, parts_of, reversible_runs
from .settle import settle

TABLES_PER_READ = 500


@dataclass
class Rollback:
    runs: list[Run]
    """The apply, or the parts of one that was interrupted; newest first."""
    query: Query
    statements: Statements = field(default_factory=Statements)
    restores: int = 0
    """Rows that go back to pending."""
    left_alone: list[RowResult] = field(default_factory=list)
    dependants: array = field(default_factory=partial(array, "I"))
    """Our foreign keys from outside the selection, which must go before its primary keys."""
    members: list[FrozenRow] = field(default_factory=list)
    unconfirmed: bool = False
    """The run was killed with writes in its journal, which the rollback settles."""
    begun_by: list[int] = field(default_factory=list)
    """Earlier applies that did part of the same job, and are not taken back with it."""

    @property
    def run(self) -> Run:
        return self.runs[0]

    @property
    def has_work(self) -> bool:
        return bool(self.members or self.unconfirmed)

    def headline(self) -> str:
        if not self.members:
            scope = "" if self.query.text == "all" else f" that matches {self.query.text}"
            return f"Run {self.run.id} has nothing left to roll back{scope}."
        ids = " and ".join(str(run.id) for run in reversed(self.runs))
        return (
            f"Rolling back run{'s' * (len(self.runs) > 1)} {ids} takes "
            f"{counted(len(self.statements), 'statement')}, "
            f"and returns {counted(self.restores, 'row')} to pending."
        )

    def callouts(self) -> list[str]:
        counts = {
            "Foreign keys of ours that must be dropped first": len(self.dependants),
            "Left alone": len(self.left_alone),
        }
        lines = [f"{label}: {counted(count, 'row')}." for label, count in counts.items() if count]
        return [*lines, *self.way_to_the_start()]

    def way_to_the_start(self) -> list[str]:
        """A sentence, if this rollback alone does not get there."""
        if not self.begun_by:
            return []
        commands = ", then ".join(f"`lakevet rollback {id_}`" for id_ in self.begun_by)
        return [
            f"Run {self.run.id} took up an apply that was left unfinished. To take back the "
            f"earlier part too, follow this with {commands}."
        ]

    def script(self) -> Iterator[str]:
        left = (f"Row {each.id}, {each.name}, stays: {each.note}" for each in self.left_alone)
        remarks = [self.headline(), *self.callouts(), *left]
        return script_lines(remarks, (each.sql for each in self.statements))

    def as_json(self) -> dict[str, Any]:
        return {
            "reverts": self.run.id,
            "runs": [run.id for run in self.runs],
            "statements": len(self.statements),
            "restores": self.restores,
            "begun_by": self.begun_by,
            "left_alone": [each._asdict() for each in self.left_alone],
        }


def build_rollback(
    bench: Workbench, runs: list[Run], query: Query = EVERYTHING, progress: Progress = silent
) -> Rollback:
    """Reads the catalog, and changes nothing. `runs_to_roll_back` gives the runs."""
    return preview(bench.review, bench.warehouse(progress), runs, query, progress)


def start_rollback(
    bench: Workbench, rollback: Rollback, jobs: int = DEFAULT_JOBS, progress: Progress = silent
) -> int:
    address = bench.require_address()
    freeze = partial(freeze_rollback, bench.review, rollback, bench.user, address)
    return launch(bench, freeze, jobs, progress)


def freeze_rollback(review: Review, rollback: Rollback, who: str, address: Address) -> int:
    """Call it holding the apply lock."""
    text, planned = rollback.query.text, len(rollback.statements)
    with review.transaction():
        run = open_run(review, "rollback", who, address, text, planned, reverts=rollback.run.id)
        add_rows(review, run, rollback.members)
    return run


def preview(
    review: Review, warehouse: Warehouse, runs: list[Run], query: Query, progress: Progress = silent
) -> Rollback:
    for run in runs:
        if run.kind != "apply":
            raise LakevetError(f"Run {run.id} is not an apply, so it cannot be rolled back.")
        if run.alive:
            raise LakevetError(
                f"Run {run.id} is still running. Stop it first: `lakevet runs --stop`."
            )
    ids, sql = [run.id for run in runs], "SELECT 1 FROM writes WHERE fate = ? AND run = ?"
    unconfirmed = any(review.scalar(sql, Fate.OPEN, id_) for id_ in ids)
    left = set(reversible_runs(review)) - set(ids)
    begun_by = [id_ for id_ in parts_of(review, ids[0]) if id_ < ids[0] and id_ in left]
    rollback = Rollback(runs, query, unconfirmed=unconfirmed, begun_by=begun_by)
    builder = _Builder(review, warehouse, rollback)
    chosen = _chosen_rows(review, ids, query)
    tables, done = iter(chosen.items()), 0
    while batch := dict(islice(tables, TABLES_PER_READ)):
        progress("Comparing with the catalog", done, len(chosen))
        builder.add(batch)
        done += len(batch)
    builder.add_keys()
    return rollback


def _chosen_rows(review: Review, runs: list[int], query: Query) -> dict[int, dict[int, int]]:
    """By table, each row's last decision in those runs. A superseded row's write is still there."""
    source, parameters = query.with_superseded().sql()
    sql = f"""SELECT r.table_id, r.id, r.decision FROM run_rows r
        WHERE r.run IN ({", ".join(map(str, runs))}) AND +r.id IN (SELECT st.id {source})
            AND (r.outcome = ?
            OR EXISTS (SELECT 1 FROM writes w WHERE w.table_id = r.table_id AND w.row = r.id))
        ORDER BY r.run"""
    chosen = defaultdict(dict)
    for table_id, id_, decision in review.db.execute(sql, (*parameters, Outcome.APPLIED)):
        chosen[table_id][id_] = decision
    return chosen


class _Candidate(NamedTuple):
    table_id: int
    live: Live
    row: int
    decision: int | None
    own: list[Entry]
    found: list[Write] | Conclusion


class _Builder:
    def __init__(self, review: Review, warehouse: Warehouse, rollback: Rollback) -> None:
        self.review, self.warehouse, self.rollback = review, warehouse, rollback
        self._keys: list[_Candidate] = []
        """Kept to the end, where foreign keys can go before the primary keys they rest on."""

    def add(self, chosen: dict[int, dict[int, int]]) -> None:
        for table_id, live, standing in self._read(list(chosen)):
            rows, by_run = chosen[table_id], defaultdict(list)
            for candidate in self._candidates(table_id, live, standing, rows):
                if any(entry.write.what in ("key", "nullable") for entry in candidate.own):
                    self._keys.append(candidate)
                else:
                    by_run[_last_run(candidate.own)] += self._take(candidate)
            for run in sorted(by_run, reverse=True):
                self._render(live, by_run[run])

    def _read(self, table_ids: list[int]) -> Iterator[tuple[int, Live, list[Entry]]]:
        """Each table, with its writes that are in effect once a killed run's are settled."""
        review = self.review
        names = {i: review.scalar("SELECT name FROM tables WHERE id = ?", i) for i in table_ids}
        journal = {i: entries(review, i, (Fate.OPEN, *REVERSIBLE)) for i in table_ids}
        parts = parts_for(entry.write.what for each in journal.values() for entry in each)
        states = read_live(review, self.warehouse, list(names.values()), parts)
        for table_id, name in names.items():
            live, known = states[name], journal[table_id]
            settled = [] if isinstance(live, Unread) else settle(known, live, ())
            fates = {entry.id: entry for entry in settled}
            current = (fates.get(entry.id, entry) for entry in known if not entry.write.reverts)
            yield table_id, live, [e for e in current if e.fate in (Fate.OPEN, *REVERSIBLE)]

    def _candidates(
        self, table_id: int, live: Live, standing: list[Entry], rows: dict[int, int]
    ) -> Iterator[_Candidate]:
        by_row, by_slot = defaultdict(list), defaultdict(list)
        for entry in standing:
            by_row[entry.write.row].append(entry)
            by_slot[entry.write.slot].append(entry)
        runs = {run.id for run in self.rollback.runs}
        owned = {row: [entry for entry in by_row[row] if entry.run in runs] for row in rows}
        going: set[int] = set()
        for row in sorted(rows, key=lambda row: -_last_run(owned[row])):
            own, decision = owned[row], rows[row]
            rivals = [other for entry in own for other in by_slot[entry.write.slot]]
            own_runs = {entry.run for entry in own}
            sharing = [e.write.row for e in rivals if e.run in own_runs and e.write.row not in rows]
            if not own and (by_row[row] or not self._is_applied(row, decision)):
                continue
            if not own:
                found = []
            elif isinstance(live, Unread):
                found = Conclusion(Outcome.UNREAD, f"Its table could not be read: {live.error}")
            elif sharing:
                found = Conclusion(Outcome.BLOCKED, f"Row {sharing[0]} wrote the same value.")
            else:
                found = reversal(own, later_writes(own, rivals), live, going)
            if not isinstance(found, Conclusion):
                going.update(entry.id for entry in own)
            yield _Candidate(table_id, live, row, decision, own, found)

    def _is_applied(self, row: int, decision: int) -> bool:
        sql = f"SELECT decision = ? AND {Status.APPLIED:d} IN (status, resumes) FROM states"
        return bool(self.review.scalar(f"{sql} WHERE id = ?", decision, row))

    def _take(self, candidate: _Candidate) -> list[Write]:
        table_id, live, row, decision, own, found = candidate
        note = None
        if isinstance(found, Conclusion):
            column = self.review.scalar("SELECT column FROM suggestions WHERE id = ?", row)
            self.rollback.left_alone.append(RowResult(row, target_name(live.name, column), *found))
            note, found = found.note, []
        else:
            self.rollback.restores += 1
        reverts = to_json([entry.id for entry in own])
        self.rollback.members.append((table_id, row, decision, reverts, None, note))
        return found

    def _render(self, live: Live, writes: list[Write]) -> None:
        if isinstance(live, TableState):
            self.rollback.statements.extend(statements_for(live.name, live.type, writes))

    def add_keys(self) -> None:
        chosen = {name: each for each in self._keys for name in _drops(each)}
        primary = {name for name, each in chosen.items() if _drops_primary_key(each)}
        try:
            resting = dependants(self.warehouse, primary)
        except (Refused, Uncertain) as error:
            unread = Conclusion(Outcome.UNREAD, f"What references it could not be read: {error}")
            resting, obstacles = {}, {chosen[name].row: unread for name in primary}
        else:
            obstacles = {}
        others = self._other_foreign_keys(set().union(*resting.values()) - chosen.keys())
        brought = {}
        for name, children in resting.items():
            if obstacle := held_up(children, lambda child: child in chosen or child in others):
                obstacles[chosen[name].row] = obstacle
            else:
                brought |= {others[child].row: others[child] for child in children & others.keys()}
        self.rollback.dependants.extend(sorted(brought))
        keys = [*(each for each in self._keys if each.row not in brought), *brought.values()]
        for each in sorted(keys, key=_drops_primary_key):
            self._render(
                each.live, self._take(each._replace(found=obstacles.get(each.row, each.found)))
            )

    def _other_foreign_keys(self, names: set[str]) -> dict[str, _Candidate]:
        """Those among them that an apply of this review added, and that can be dropped."""
        if not names:
            return {}
        sql = f"""SELECT DISTINCT w.table_id FROM writes w JOIN states st ON st.id = w.row
            WHERE st.id IN (SELECT id FROM states WHERE kind = {KIND_CODES["fk"]})"""
        found = {}
        for table_id, live, standing in self._read([i for (i,) in self.review.db.execute(sql)]):
            for entry in standing:
                if entry.write.key and full_name(live.name, entry.write) in names:
                    row = entry.write.row
                    sql = "SELECT decision FROM run_rows WHERE run = ? AND table_id = ? AND id = ?"
                    decision = self.review.scalar(sql, entry.run, table_id, row)
                    writes = reversal([entry], [], live)
                    candidate = _Candidate(table_id, live, row, decision, [entry], writes)
                    found |= dict.fromkeys(_drops(candidate), candidate)
        return found


def _last_run(own: list[Entry]) -> int:
    return own[-1].run if own else 0


def _drops(candidate: _Candidate) -> list[str]:
    writes = [] if isinstance(candidate.found, Conclusion) else candidate.found
    return [full_name(candidate.live.name, write) for write in writes if write.key]


def _drops_primary_key(candidate: _Candidate) -> bool:
    return not isinstance(candidate.found, Conclusion) and any(map(is_primary, candidate.found))
