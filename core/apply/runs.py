"""Following a run, from any process, and asking it to stop."""

import time
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Literal, NamedTuple

import msgspec

from ..display import counted
from ..errors import LakevetError
from ..model.names import target_name
from ..review.file import Review
from ..review.log import record
from ..warehouse.address import Address
from .lock import holder
from .outcomes import UNREMARKABLE, Fate, Outcome, RunState, StatementState

RunKind = Literal["apply", "rollback", "sql"]
POLL_SECONDS = 0.1
_PHRASES = {Outcome.CHANGED: "left alone", Outcome.BLOCKED: "held up"}


class Run(msgspec.Struct):
    id: int
    kind: RunKind
    who: str
    query: str
    digest: str | None
    reverts: int | None
    address: Address
    identity: str | None
    started_at: str
    ended_at: str | None
    state: RunState
    activity: str | None
    error: str | None
    stopped_by: str | None
    rows: int
    planned: int
    """Statements; retries and split batches can make `sent` larger."""
    sent: int
    counts: dict[Outcome, int]
    pid: int | None = None
    """Its worker's, while that is alive."""

    @property
    def alive(self) -> bool:
        return self.state is RunState.RUNNING

    @property
    def never_connected(self) -> bool:
        """The host, sign-in or warehouse was wrong, so nothing was read or written."""
        return self.state is RunState.ABORTED and self.identity is None

    @property
    def concluded(self) -> int:
        return sum(self.counts.values())

    @property
    def succeeded(self) -> bool:
        """Whether it ran to its end, and everything asked of it happened."""
        clean = self.error is None and all(outcome in UNREMARKABLE for outcome in self.counts)
        return self.state is RunState.FINISHED and clean

    def tally(self) -> str:
        parts = [f"{n:,} {_PHRASES.get(each, each)}" for each, n in self.counts.items()]
        if left := self.rows - self.concluded:
            parts.append(f"{left:,} {'to go' if self.alive else 'not finished'}")
        return ", ".join(parts) or "no rows"

    def sentence(self) -> str:
        state = {RunState.RUNNING: "is running", RunState.KILLED: "was killed"}.get(
            self.state, self.state
        )
        sent = counted(self.sent, "statement")
        return f"Run {self.id} {state}: {self.tally()}; {sent} sent. {self.error or ''}".strip()

    def as_json(self) -> dict[str, Any]:
        fields = msgspec.to_builtins(self)
        del fields["address"], fields["counts"]
        counts = {outcome.value: self.counts.get(outcome, 0) for outcome in Outcome}
        return fields | {"workspace": self.address.label} | counts


class SentStatement(msgspec.Struct):
    run: int
    number: int
    target: str
    sql: str
    inverse: list[str] | None
    """None where it cannot be rolled back."""
    sent_at: str
    stamp: int
    state: StatementState
    query_id: str | None
    error: str | None

    def as_json(self) -> dict[str, Any]:
        return {key: value for key, value in msgspec.to_builtins(self).items() if key != "stamp"}


class RowResult(NamedTuple):
    id: int
    name: str
    outcome: Outcome
    note: str | None

    def sentence(self) -> str:
        outcome = _PHRASES.get(self.outcome, self.outcome)
        return f"Row {self.id}, {self.name}, {outcome}: {self.note}"


def _load(review: Review, shape: Any, source: str, parameters: Sequence[Any]) -> list[Any]:
    names = [name for name in shape.__struct_fields__ if name != "pid"]
    found = []
    for values in review.db.execute(f"SELECT {', '.join(names)} FROM {source}", parameters):
        fields = dict(zip(names, values, strict=True))
        for name in fields.keys() & {"address", "counts", "inverse"}:
            fields[name] = fields[name] and msgspec.json.decode(fields[name])
        found.append(msgspec.convert(fields, shape))
    return found


def _runs(review: Review, condition: str, *parameters: Any) -> list[Run]:
    source = f"runs WHERE {condition} ORDER BY id DESC"
    runs: list[Run] = _load(review, Run, source, parameters)
    unended = {run.id for run in runs if run.alive}
    if not unended:
        return runs
    if (pid := holder(review)) is None:
        runs = _load(review, Run, source, parameters)  # it may have ended in between
    for run in runs:
        if run.alive and run.id in unended:
            run.pid, run.state = pid, RunState.KILLED if pid is None else run.state
    return runs


def list_runs(review: Review) -> list[Run]:
    """Newest first."""
    return _runs(review, "1")


def get_run(review: Review, run_id: int) -> Run:
    if not (found := _runs(review, "id = ?", run_id)):
        raise LakevetError(f"There is no run {run_id}. `lakevet runs` lists them.")
    return found[0]


def active_run(review: Review) -> Run | None:
    newest = newest_run(review)
    return newest if newest and newest.alive else None


def reversible_runs(review: Review) -> list[int]:
    """The applies that have not been rolled back, newest first."""
    fates = f"{Fate.OPEN:d}, {Fate.LANDED:d}, {Fate.LOOSE:d}"
    sql = f"""SELECT id FROM runs WHERE kind = 'apply'
        AND EXISTS (SELECT 1 FROM writes WHERE fate IN ({fates}) AND run = runs.id)
        ORDER BY id DESC"""
    return [id_ for (id_,) in review.db.execute(sql)]


def _share_rows(review: Review, one: int, other: int) -> bool:
    sql = """SELECT 1 FROM run_rows a JOIN run_rows b
        ON b.run = ? AND b.table_id = a.table_id AND b.id = a.id WHERE a.run = ? LIMIT 1"""
    return bool(review.scalar(sql, one, other))


def parts_of(review: Review, run_id: int) -> list[int]:
    """The applies that did one job with this one, newest first.

    One that was stopped, aborted or killed goes with those that next took up its unfinished rows.
    """
    sql = """SELECT DISTINCT a.run, (
            SELECT min(r.id) FROM runs r CROSS JOIN run_rows b
                ON b.run = r.id AND b.table_id = a.table_id AND b.id = a.id
            WHERE r.id > a.run AND r.kind = 'apply')
        FROM runs CROSS JOIN run_rows a ON a.run = runs.id
        WHERE runs.kind = 'apply' AND runs.state != ? AND a.outcome IS NULL"""
    links = [set(link) for link in review.db.execute(sql, (RunState.FINISHED,)) if link[1]]
    parts = {run_id}
    while more := {id_ for link in links if link & parts for id_ in link} - parts:
        parts |= more
    return sorted(parts, reverse=True)


def runs_to_roll_back(review: Review, name: str | int) -> list[Run]:
    """An id names one run. `last` is the newest apply not yet rolled back, with its other parts."""
    run = find_run(review, name)
    return [get_run(review, id_) for id_ in parts_of(review, run.id)] if name == "last" else [run]


def newest_run(review: Review) -> Run | None:
    return next(iter(_runs(review, "id = (SELECT max(id) FROM runs)")), None)


def _refuse_to_pass_over(review: Review, candidate: int) -> None:
    """Whoever takes back an apply that has just failed does not mean the good one before it."""
    newest = newest_run(review)
    if not newest or newest.id == candidate or newest.kind != "apply" or newest.never_connected:
        return
    if newest.rows and not _share_rows(review, candidate, newest.id):
        raise LakevetError(
            f"The newest apply, run {newest.id}, has written nothing to roll back. To take back "
            f"an earlier one, name it: `lakevet rollback {candidate}`."
        )


def find_run(review: Review, name: str | int) -> Run:
    """By its id, or `last`: the newest apply not yet rolled back."""
    if name == "last":
        if not (candidates := reversible_runs(review)):
            raise LakevetError("No apply is left to roll back. `lakevet runs` lists the past ones.")
        _refuse_to_pass_over(review, candidates[0])
        return get_run(review, candidates[0])
    if not str(name).isdecimal() or len(str(name)) > 18:
        raise LakevetError(f"{name!r} is not a run. Give an id from `lakevet runs`, or `last`.")
    return get_run(review, int(name))


def request_stop(review: Review, run_id: int, who: str) -> None:
    """The worker finishes the statements in flight, reads them back, and ends."""
    with review.transaction() as db:
        sql = "UPDATE runs SET stopped_by = ? WHERE id = ? AND state = ? AND stopped_by IS NULL"
        if db.execute(sql, (who, run_id, RunState.RUNNING)).rowcount:
            record(review, who, "stop", run=run_id)


def note(review: Review, run: int, **columns: str | int) -> None:
    """For the worker to tell followers how it is going."""
    with review.transaction() as db:
        for name, value in columns.items():
            db.execute(f"UPDATE runs SET {name} = ? WHERE id = ?", (value, run))


def is_stop_requested(review: Review, run: int) -> bool:
    return review.scalar("SELECT stopped_by FROM runs WHERE id = ?", run) is not None


def wait_for(review: Review, run_id: int, watch: Callable[[Run], object] = lambda run: None) -> Run:
    """Until its worker has ended. Whatever `watch` raises ends the wait, but not the run."""
    while (run := get_run(review, run_id)).alive:
        watch(run)
        time.sleep(POLL_SECONDS)
    return run


def statements_page(review: Review, run_id: int, start: int, count: int) -> list[SentStatement]:
    """In the order sent, from index `start` of `Run.sent`."""
    source = "statements WHERE run = ? AND number > ? ORDER BY number LIMIT ?"
    return _load(review, SentStatement, source, (run_id, start, count))


def all_statements(review: Review, run_id: int) -> Iterator[SentStatement]:
    start = 0
    while page := statements_page(review, run_id, start, 1000):
        yield from page
        start = page[-1].number


def statements_since(review: Review, run_id: int, cursor: int) -> tuple[list[SentStatement], int]:
    """Those that were sent or changed state after `cursor` (0 at first), and the next cursor."""
    source = "statements WHERE run = ? AND stamp > ? ORDER BY stamp, number"
    found: list[SentStatement] = _load(review, SentStatement, source, (run_id, cursor))
    return found, found[-1].stamp if found else cursor


def statement_by_id(review: Review, id_: int) -> SentStatement:
    return _load(review, SentStatement, "statements WHERE id = ?", (id_,))[0]


def exceptions(review: Review, run_id: int, limit: int = -1) -> Iterator[RowResult]:
    """The rows that the run did not apply or restore, with the reason."""
    sql = """SELECT r.id, t.name, s.column, r.outcome, r.note FROM run_rows r
        JOIN tables t ON t.id = r.table_id JOIN suggestions s ON s.id = r.id
        WHERE r.run = ? AND r.outcome NOT IN (?, ?) ORDER BY r.table_id, r.id LIMIT ?"""
    records = review.db.execute(sql, (run_id, Outcome.APPLIED, Outcome.RESTORED, limit))
    for id_, table, column, outcome, note in records:
        yield RowResult(id_, target_name(table, column), Outcome(outcome), note)
