"""Freezing a plan as a run, and starting the worker that outlives the terminal."""

import os
import signal
import sqlite3
import subprocess
import sys
import threading
from collections.abc import Callable, Iterable
from contextlib import closing, suppress

from ..clock import now
from ..errors import LakevetError
from ..plan.build import Plan
from ..progress import Progress, silent
from ..review.file import Review, to_json
from ..review.log import record
from ..warehouse.address import Address
from ..workbench import Workbench
from .crash import drop_empty_log, report_crash
from .lock import apply_lock, ending_of_dead, forget_last_words, leave_last_words, name_holder
from .outcomes import Outcome, RunState
from .runs import Run, RunKind

DEFAULT_JOBS = 16
MAX_JOBS = 64

FrozenRow = tuple[int, int, int | None, str | None, Outcome | None, str | None]
"""The columns of `run_rows`, after the run."""


def start_apply(
    bench: Workbench, plan: Plan, jobs: int = DEFAULT_JOBS, progress: Progress = silent
) -> int:
    """The run's id, at once; follow it with the functions in `runs`."""
    address = bench.require_address()
    return launch(
        bench, lambda: freeze_apply(bench.review, plan, bench.user, address), jobs, progress
    )


def freeze_apply(review: Review, plan: Plan, who: str, address: Address) -> int:
    """Call it holding the apply lock."""
    numbers = iter(plan.members)
    members = zip(numbers, numbers, numbers, strict=True)
    with review.transaction():
        run = open_run(
            review, "apply", who, address, plan.query.text, len(plan.statements), plan.digest
        )
        add_rows(review, run, ((*member, None, None, None) for member in members))
        waiting = [(w.table_id, w.id, None, None, Outcome.WAITING, w.why) for w in plan.waiting]
        add_rows(review, run, waiting)
        counts = {Outcome.WAITING: len(waiting)} if waiting else {}
        review.db.execute("UPDATE runs SET counts = ? WHERE id = ?", (to_json(counts), run))
    return run


def open_run(
    review: Review,
    kind: RunKind,
    who: str,
    address: Address,
    query: str,
    planned: int,
    digest: str | None = None,
    reverts: int | None = None,
) -> int:
    """Call it holding the apply lock, which proves that any run still open has died."""
    with review.transaction() as db:
        unended = db.execute("SELECT id FROM runs WHERE state = ?", (RunState.RUNNING,))
        for (dead,) in unended.fetchall():
            ending = ending_of_dead(review, dead)
            db.execute("UPDATE runs SET state = ?, error = ? WHERE id = ?", (*ending, dead))
        run = review.insert(
            "INSERT INTO runs (kind, who, query, digest, reverts, address, started_at, activity,"
            " rows, planned) VALUES (?, ?, ?, ?, ?, ?, ?, 'Starting', 0, ?)",
            *(kind, who, query, digest, reverts, to_json(address), now(), planned),
        )
        record(review, who, "run", run=run)
    return run


def explained(review: Review, run: Run) -> Run:
    """With the cause, if it only looks killed."""
    if run.state is RunState.KILLED and run.error is None:
        run.state, run.error = ending_of_dead(review, run.id)
    return run


def add_rows(review: Review, run: int, rows: Iterable[FrozenRow]) -> None:
    sql = f"INSERT INTO run_rows VALUES ({run:d}, ?, ?, ?, ?, ?, ?, NULL)"
    added = review.db.executemany(sql, rows).rowcount
    review.db.execute("UPDATE runs SET rows = rows + ? WHERE id = ?", (max(added, 0), run))


def close_run(review: Review, run: int, state: RunState, error: str | None = None) -> None:
    with review.transaction() as db:
        sql = "UPDATE runs SET state = ?, error = ?, ended_at = ?, activity = NULL WHERE id = ?"
        db.execute(sql, (state, error, now(), run))


def launch(bench: Workbench, freeze: Callable[[], int], jobs: int, progress: Progress) -> int:
    return start_worker(bench, freeze, jobs, progress, subprocess.DEVNULL)[0]


def start_worker(
    bench: Workbench, freeze: Callable[[], int], jobs: int, progress: Progress, streams: int
) -> tuple[int, "subprocess.Popen[bytes]"]:
    """The run and its worker, whose standard input and output are `streams`."""
    if not 1 <= jobs <= MAX_JOBS:
        raise LakevetError(f"The number of jobs is from 1 to {MAX_JOBS}.")
    review = bench.review
    progress("Freezing the plan", 0, None)
    # Connecting is left to the worker: a warehouse can take minutes to start, and the terminal may
    # be gone by then.
    with apply_lock(review) as lock:
        run = freeze()
        forget_last_words(lock)
        # -P keeps the working directory off the import path. Secrets travel in the environment.
        command = [sys.executable, "-P", "-m", f"{__package__}.detached", str(review.path)]
        command += map(str, (run, lock, jobs, *([bench.config] if bench.config else [])))
        try:
            worker = subprocess.Popen(
                command,
                stdin=streams,
                stdout=streams,
                stderr=subprocess.DEVNULL,  # what libraries print can hold a token or a row
                pass_fds=[lock],
                start_new_session=True,
            )
        except OSError as error:
            reason = f"The worker could not be started: {error.strerror}."
            close_run(review, run, RunState.ABORTED, reason)
            raise LakevetError(reason) from error
        name_holder(lock, worker.pid)
        threading.Thread(
            target=_reap, args=(review, run, worker, os.dup(lock)), daemon=True
        ).start()
    return run, worker


def _reap(review: Review, run: int, worker: "subprocess.Popen[bytes]", lock: int) -> None:
    """Sharing the lock, it can say why a worker died before anybody sees that it has."""
    try:
        status = worker.wait()
        if status in (0, -signal.SIGKILL, -signal.SIGTERM, -signal.SIGINT):
            drop_empty_log(review.path, run)
            return
        with suppress(sqlite3.Error), closing(review):
            if review.scalar("SELECT state FROM runs WHERE id = ?", run) == RunState.RUNNING:
                how = signal.strsignal(-status) if status < 0 else f"exit status {status}"
                reason = report_crash(review.path, run, f"its worker ended with {how}")
                leave_last_words(review, run, reason)
                close_run(review, run, RunState.ABORTED, reason)
    finally:
        os.close(lock)
