"""Carrying out a run, in rounds: read many tables, weigh their rows, send what is missing.

The next round's read is the last one's read-back. A retry is only a row that is weighed again, and
recovery is only a first round that finds open writes in the journal.
"""

import time
from collections import Counter, deque
from functools import partial
from itertools import chain

from ..display import counted
from ..errors import Cancelled
from ..model.live import Live, TableState, Unread
from ..model.suggestion import KINDS
from ..plan.statements import statements_for
from ..review.file import Review, to_json
from ..review.log import Action
from ..review.revise import Revision, revise
from ..warehouse.base import Refused, Unavailable, Uncertain, Warehouse
from ..warehouse.connect import identity_of
from .applying import Applying
from .job import Visit, open_items
from .journal import Journal, entries, unsettled_tables
from .outcomes import Conclusion, Fate, Outcome, RunState
from .pace import Pace
from .reading import parts_for, read_live
from .recording import record_conclusions, record_visit
from .reverting import Reverting
from .runs import Run, is_stop_requested, note
from .sender import Lane, Sender
from .settle import is_unseen
from .stopping import Patience

MAX_TABLES_PER_ROUND = 500
MAX_ROWS_PER_ROUND = 20_000
TABLES_PER_TRANSACTION = 50
MAX_LOOKS = 4
"""At a table that cannot be read, or that does not yet show a write: the tag views can lag."""
MAX_FRUITLESS_ROUNDS = 6
GAVE_UP = (
    "The warehouse did not answer in time, so what was in flight was cancelled. "
    "The next apply or rollback finds out what took effect."
)


class Rounds:
    def __init__(
        self, review: Review, warehouse: Warehouse, run: Run, jobs: int, pace: Pace
    ) -> None:
        self.review, self.warehouse, self.run, self.pace = review, warehouse, run, pace
        self.sender = Sender(
            warehouse,
            Journal(review, run.id),
            jobs,
            pace,
            partial(is_stop_requested, review, run.id),
        )
        self._patience = Patience(warehouse, self._is_ending, pace.patience_seconds)
        job = Reverting if run.kind == "rollback" else Applying
        self.job = job(review, run.id, self.sender.failures)
        self.counts = Counter(run.counts)
        sql = "SELECT DISTINCT table_id FROM run_rows WHERE run = ? AND outcome IS NULL"
        planned = [table_id for (table_id,) in review.db.execute(sql, (run.id,))]
        self.queue = deque(dict.fromkeys([*unsettled_tables(review), *planned]))
        self.revisit: list[int] = []
        """Tables that were written to, or must be looked at again."""
        self.deferred: list[int] = []
        """Tables with a row that waits for another table."""
        self._looks: Counter[int] = Counter()
        self._read_at = 0.0
        self._fruitless = 0
        self._abandoned = False
        self._trouble: str | None = None

    def carry_out(self) -> tuple[RunState, str | None]:
        """How the run ended, and any error."""
        gave_up = False
        try:
            with self._patience:
                self.sender.identity = identity_of(self.warehouse)
                note(self.review, self.run.id, identity=self.sender.identity)
                self._loop()
        except Cancelled:
            gave_up = True
        except Unavailable as error:
            self.sender.fatal = self.sender.fatal or str(error)
        finally:
            self.sender.close()
        if self.sender.fatal:
            return RunState.ABORTED, self.sender.fatal
        if gave_up or self._abandoned:
            return RunState.STOPPED, GAVE_UP
        unfinished = self.queue or self.deferred
        return RunState.STOPPED if unfinished else RunState.FINISHED, self._left_behind()

    def _loop(self) -> None:
        while self.revisit or self.sender.running or self._has_more():
            achieved, self._trouble, lanes = self._achieved(), None, []
            if visits := self._next_visits():
                self._patience.renew()
                self._read(visits)
                lanes = self._record(visits)
            ended = self._send(lanes)
            progressed = self._achieved() > achieved or any(lane.answered for lane in ended)
            self._pause_after_trouble(progressed)

    def _has_more(self) -> bool:
        return bool(self.queue or self.deferred) and not self._is_ending()

    def _achieved(self) -> int:
        return self.counts.total() - self.counts[Outcome.FAILED] - self.counts[Outcome.UNREAD]

    def _is_ending(self) -> bool:
        return bool(self.sender.fatal) or is_stop_requested(self.review, self.run.id)

    def _next_visits(self) -> list[Visit]:
        visits, self.revisit = list(map(self._visit, self.revisit)), []
        if visits or not self.sender.running:
            self.queue += self.deferred
            self.deferred = []
        is_full = len(self.sender.running) >= self.sender.jobs
        room = 0 if is_full or self._is_ending() else MAX_TABLES_PER_ROUND
        rows = 0
        while self.queue and room and rows < MAX_ROWS_PER_ROUND:
            visits.append(self._visit(self.queue.popleft()))
            room, rows = room - 1, rows + len(visits[-1].items)
        return visits

    def _visit(self, table_id: int) -> Visit:
        review = self.review
        name = review.scalar("SELECT name FROM tables WHERE id = ?", table_id)
        unconfirmed = entries(review, table_id, (Fate.OPEN, Fate.MISSED, Fate.LOOSE))
        return Visit(table_id, name, open_items(review, self.run.id, table_id), unconfirmed)

    def _read(self, visits: list[Visit]) -> None:
        review, job = self.review, self.job
        note(review, self.run.id, activity=f"Reading {counted(len(visits), 'table')}")
        sql = "SELECT DISTINCT kind FROM states WHERE id IN (SELECT value FROM json_each(?))"
        ids = to_json([item.id for visit in visits for item in visit.items])
        kinds = [KINDS[code] for (code,) in review.db.execute(sql, (ids,))]
        sorts = (entry.write.what for visit in visits for entry in visit.unconfirmed)
        names = sorted({visit.name for visit in visits} | job.related_tables(visits))
        self._read_at = self.pace.clock()
        job.states = read_live(review, self.warehouse, names, parts_for(chain(kinds, sorts)))
        try:
            job.look_further(self.warehouse, visits)
        except (Refused, Uncertain) as error:
            job.states = {name: Unread(name, str(error)) for name in names}

    def _record(self, visits: list[Visit]) -> list[Lane]:
        review, run, states = self.review, self.run, self.job.states
        lanes = []
        for start in range(0, len(visits), TABLES_PER_TRANSACTION):
            with revise(Action(review, run.who, run.kind, detail={"run": run.id})) as revision:
                for visit in visits[start : start + TABLES_PER_TRANSACTION]:
                    lanes += self._record_visit(revision, visit, states[visit.name])
                    self.counts.update(each.outcome for each in visit.conclusions.values())
                note(review, run.id, counts=to_json(dict(self.counts)))
        parents = states.keys() - {visit.name for visit in visits}
        if parents:
            with revise(Action(review, run.who, run.kind, detail={"run": run.id})) as revision:
                for name in sorted(parents):
                    revision.observe(states[name])
        return lanes

    def _record_visit(self, revision: Revision, visit: Visit, live: Live) -> list[Lane]:
        if self._look_again(visit, live):
            return []
        if isinstance(live, Unread):
            revision.observe(live)
            conclusion = Conclusion(Outcome.UNREAD, f"Its table could not be read: {live.error}")
            visit.conclusions = {item.id: conclusion for item in visit.items}
            record_conclusions(revision, self.run.id, visit, set())
            return []
        record_visit(revision, self.job, visit, live)
        if visit.writes and isinstance(live, TableState):
            statements = statements_for(live.name, live.type, visit.writes)
            return [Lane(visit.table_id, statements, self._read_at, visit.tests)]
        if visit.deferred:
            self.deferred.append(visit.table_id)
        return []

    def _look_again(self, visit: Visit, live: Live) -> bool:
        if isinstance(live, Unread):
            doubt, limit = live.error or "The catalog could not be read.", 2
        elif any(e.fate is Fate.OPEN and is_unseen(e, live) for e in visit.unconfirmed):
            doubt, limit = "The catalog does not show what was written.", MAX_LOOKS
        else:
            doubt, limit = None, 0
        self._trouble = doubt or self._trouble
        self._looks[visit.table_id] += 1
        if self._looks[visit.table_id] < limit:
            self.revisit.append(visit.table_id)
            return True
        del self._looks[visit.table_id]
        return False

    def _send(self, lanes: list[Lane]) -> list[Lane]:
        """Returns the lanes that have ended."""
        if not (lanes or self.sender.running):
            return []
        note(self.review, self.run.id, activity="Writing")
        ended = self.sender.send(lanes, more_to_do=bool(self.revisit or self.queue))
        # An abandoned write may land after any read-back, so it stays open for the next run.
        self._abandoned |= any(lane.abandoned for lane in ended)
        ended.sort(key=lambda lane: lane.table_id)
        self.revisit += (lane.table_id for lane in ended if lane.started and not lane.abandoned)
        self.queue.extendleft(lane.table_id for lane in reversed(ended) if not lane.started)
        if any(lane.stumbled for lane in ended):
            self._trouble = self.sender.last_error
        return ended

    def _pause_after_trouble(self, progressed: bool) -> None:
        self._fruitless = 0 if progressed or not self._trouble else self._fruitless + 1
        if self._fruitless == MAX_FRUITLESS_ROUNDS:
            self.sender.fatal = f"The warehouse keeps failing, so the run ended. {self._trouble}"
        elif self._trouble and not self.sender.fatal and (self.revisit or self.queue):
            note(self.review, self.run.id, activity=f"Trying again shortly. {self._trouble}")
            until = time.monotonic() + self.pace.backoff_seconds * 2**self._fruitless
            while (left := until - time.monotonic()) > 0:
                time.sleep(min(left, 0.1))
                if left > 1 and self._is_ending():
                    break

    def _left_behind(self) -> str | None:
        if self.run.kind == "apply":
            for task, (outcome, why) in self.sender.failures.items():
                if task.backwards and outcome is Outcome.FAILED:
                    return f"The NOT NULL for row {task.row} could not be taken off again: {why}"
        return None
