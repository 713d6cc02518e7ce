"""Previewing a rollback of an apply, or of the rows in it that a query matches."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple

from ..display import counted
from ..errors import LakevetError
from ..kinds import FACETS, KINDS
from ..kinds.statements import statements_for
from ..model.live import Live, ObjectState, Unread
from ..model.run import Conclusion, Fate, RowOutcome, RowResult
from ..model.write import Write
from ..plan.plan import script_lines
from ..plan.read_back import read_back
from ..plan.spool import Statements
from ..progress import Progress, silent
from ..review.file import Review, to_json
from ..review.journal import JournalEntry, entries, has_open_writes, objects_written
from ..review.query import Query
from ..review.rows import get_row
from ..review.run_rows import FrozenRow, decision_in, is_applied, rows_touched
from ..review.runs import Run, parts_of, reversible_runs
from ..warehouse.base import Refused, Uncertain, Warehouse
from .direction import parts_showing, read_live
from .reverting import REVERSIBLE, Handle, Standing, handles, held_up, resting_on, reversal

OBJECTS_PER_READ = 500


@dataclass
class Rollback:
    runs: list[Run]
    """The apply, or the parts of one that was interrupted; newest first."""
    query: Query
    statements: Statements = field(default_factory=Statements)
    restores: int = 0
    """Rows that go back to pending."""
    left_alone: list[RowResult] = field(default_factory=list)
    dependants: int = 0
    """Our rows from outside the selection that rest on rows in it, and must go first."""
    members: list[FrozenRow] = field(default_factory=list)
    cautions: dict[str, None] = field(default_factory=dict)
    unconfirmed: bool = False
    """The run was killed with open writes in its journal, which the rollback reads back."""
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
            "Foreign keys of ours that must be dropped first": self.dependants,
            "Left alone": len(self.left_alone),
        }
        lines = [f"{label}: {counted(count, 'row')}." for label, count in counts.items() if count]
        return [*lines, *self.cautions, *self.way_to_the_start()]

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
        return script_lines(remarks, (each.request for each in self.statements))

    def as_json(self) -> dict[str, Any]:
        return {
            "reverts": self.run.id,
            "runs": [run.id for run in self.runs],
            "statements": len(self.statements),
            "restores": self.restores,
            "begun_by": self.begun_by,
            "cautions": list(self.cautions),
            "left_alone": [each._asdict() for each in self.left_alone],
        }


def preview(
    review: Review, warehouse: Warehouse, runs: list[Run], query: Query, progress: Progress = silent
) -> Rollback:
    """Reads the catalog, and changes nothing."""
    for run in runs:
        if run.kind != "apply":
            raise LakevetError(f"Run {run.id} is not an apply, so it cannot be rolled back.")
        if run.alive:
            raise LakevetError(
                f"Run {run.id} is still running. Stop it first: `lakevet runs --stop`."
            )
    ids = [run.id for run in runs]
    left = set(reversible_runs(review)) - set(ids)
    begun_by = [id_ for id_ in parts_of(review, ids[0]) if id_ < ids[0] and id_ in left]
    rollback = Rollback(runs, query, unconfirmed=has_open_writes(review, ids), begun_by=begun_by)
    builder, chosen = _Builder(review, warehouse, rollback), rows_touched(review, ids, query)
    objects, done = iter(chosen.items()), 0
    while batch := dict(islice(objects, OBJECTS_PER_READ)):
        progress("Comparing with the catalog", done, len(chosen))
        builder.add(batch)
        done += len(batch)
    builder.add_linked()
    return rollback


class _Candidate(NamedTuple):
    object_id: int
    live: Live
    row: int
    decision: int | None
    own: list[JournalEntry]
    found: list[Write] | Conclusion

    def handles(self, *, carriers: bool = False) -> list[Handle]:
        writes = [] if isinstance(self.found, Conclusion) else self.found
        return handles(self.live.target, writes, carriers=carriers)


class _Builder:
    def __init__(self, review: Review, warehouse: Warehouse, rollback: Rollback) -> None:
        self.review, self.warehouse, self.rollback = review, warehouse, rollback
        self._linked: list[_Candidate] = []
        """Rows with handles are kept to the end, where each can go before what it rests on."""

    def add(self, chosen: dict[int, dict[int, int]]) -> None:
        for object_id, live, standing in self._read(list(chosen)):
            by_run = defaultdict(list)
            for candidate in self._candidates(object_id, live, standing, chosen[object_id]):
                if candidate.handles():
                    self._linked.append(candidate)
                else:
                    by_run[_last_run(candidate.own)] += self._take(candidate)
            for run in sorted(by_run, reverse=True):
                self._render(live, by_run[run])

    def _read(self, object_ids: list[int]) -> Iterator[tuple[int, Live, Standing]]:
        """Each object, with its writes that are in effect once a killed run's are read back."""
        review = self.review
        targets = {id_: review.object_at(id_) for id_ in object_ids}
        journal = {id_: entries(review, id_, (Fate.OPEN, *REVERSIBLE)) for id_ in object_ids}
        needs = {target: parts_showing(target, journal[id_]) for id_, target in targets.items()}
        states = read_live(review, self.warehouse, needs)
        for object_id, target in targets.items():
            live, known = states[target], journal[object_id]
            decided = [] if isinstance(live, Unread) else read_back(known, live, ())
            fates = {entry.id: entry for entry in decided}
            now = (fates.get(entry.id, entry) for entry in known if not entry.write.reverts)
            yield object_id, live, Standing(e for e in now if e.fate in (Fate.OPEN, *REVERSIBLE))

    def _candidates(
        self, object_id: int, live: Live, standing: Standing, rows: dict[int, int]
    ) -> Iterator[_Candidate]:
        by_row, runs = defaultdict(list), {run.id for run in self.rollback.runs}
        for entry in standing.by_id.values():
            by_row[entry.write.row].append(entry)
        owned = {row: [entry for entry in by_row[row] if entry.run in runs] for row in rows}
        going: set[int] = set()
        for row in sorted(rows, key=lambda row: -_last_run(owned[row])):
            own, decision = owned[row], rows[row]
            own_runs, beside = {entry.run for entry in own}, standing.beside(own)
            sharing = [e.write.row for e in beside if e.run in own_runs and e.write.row not in rows]
            if not own and (by_row[row] or not is_applied(self.review, row, decision)):
                continue
            if not own:
                found = []
            elif isinstance(live, Unread):
                found = Conclusion(RowOutcome.UNREAD, f"It could not be read: {live.error}")
            elif sharing:
                found = Conclusion(RowOutcome.BLOCKED, f"Row {sharing[0]} wrote the same value.")
            else:
                found = reversal(own, standing.over(own), live, going)
            if not isinstance(found, Conclusion):
                going.update(entry.id for entry in own)
            yield _Candidate(object_id, live, row, decision, own, found)

    def _take(self, candidate: _Candidate) -> list[Write]:
        object_id, _, row, decision, own, found = candidate
        note = None
        if isinstance(found, Conclusion):
            self.rollback.left_alone.append(RowResult(row, get_row(self.review, row).name, *found))
            note, found = found.note, []
        else:
            self.rollback.restores += 1
        reverts = to_json([entry.id for entry in own])
        self.rollback.members.append((object_id, row, decision, reverts, None, note))
        return found

    def _render(self, live: Live, writes: list[Write]) -> None:
        if isinstance(live, ObjectState):
            self.rollback.statements.extend(statements_for(live, writes))
            cautions = (FACETS[write.facet].caution(write) for write in writes)
            self.rollback.cautions |= dict.fromkeys(filter(None, cautions))

    def add_linked(self) -> None:
        chosen = {handle: each for each in self._linked for handle in each.handles()}
        carriers = {handle for each in self._linked for handle in each.handles(carriers=True)}
        try:
            resting, obstacles = resting_on(self.warehouse, carriers), {}
        except (Refused, Uncertain) as error:
            unread = Conclusion(RowOutcome.UNREAD, f"What references it could not be read: {error}")
            resting, obstacles = {}, {chosen[handle].row: unread for handle in carriers}
        others = self._ours_among(set().union(*resting.values()) - chosen.keys())
        brought = {}
        for handle, above in resting.items():
            if obstacle := held_up(above, lambda each: each in chosen or each in others):
                obstacles[chosen[handle].row] = obstacle
            else:
                brought |= {others[each].row: others[each] for each in above & others.keys()}
        self.rollback.dependants = len(brought)
        linked = [*(each for each in self._linked if each.row not in brought), *brought.values()]
        for each in sorted(linked, key=lambda each: bool(each.handles(carriers=True))):
            writes = self._take(each._replace(found=obstacles.get(each.row, each.found)))
            self._render(each.live, writes)

    def _ours_among(self, wanted: set[Handle]) -> dict[Handle, _Candidate]:
        """Those that an apply of this review made, and that can be taken back."""
        if not wanted:
            return {}
        facets, found = {handle.facet for handle in wanted}, {}
        codes = [k.code for k in KINDS.values() if any(each.name in facets for each in k.facets)]
        for object_id, live, standing in self._read(objects_written(self.review, codes)):
            for entry in standing.by_id.values():
                if wanted.intersection(handles(live.target, [entry.write])):
                    row = entry.write.row
                    decision = decision_in(self.review, entry.run, object_id, row)
                    writes = reversal([entry], [], live)
                    candidate = _Candidate(object_id, live, row, decision, [entry], writes)
                    found |= dict.fromkeys(candidate.handles(), candidate)
        return found


def _last_run(own: list[JournalEntry]) -> int:
    return own[-1].run if own else 0
