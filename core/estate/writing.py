"""Statements that may write. The detached worker runs them, and this process gets the results."""

import pickle
import subprocess
import sys
import threading
from collections import Counter
from contextlib import suppress
from typing import IO, NamedTuple

from ..apply.adhoc import Answers, Order
from ..apply.launch import start_worker
from ..apply.policy import connected, see_through
from ..display import counted
from ..parallel import JOBS
from ..progress import Progress, silent
from ..review.journal import all_statements
from ..review.runs import Run, note, open_run
from ..workbench import Workbench
from .failure import Failure
from .masking import Masker
from .sql import Sweep, results
from .union import Union, union

_NOT_SENT = "The statement was not sent, since the run had ended."


class Written(NamedTuple):
    finished: int
    """Tables whose statements all ran. The others join the job's failures."""
    rows: Union
    """What each table's last statement gave."""


class Handover:
    """An order on its way to the worker, and the answers on their way back."""

    def __init__(self, bench: Workbench, jobs: int) -> None:
        self._bench, self._jobs = bench, jobs
        self._tables: list[str] = []
        self._answers: Answers = {}
        self._listener: threading.Thread | None = None

    def start(self, order: Order, title: str, progress: Progress) -> int:
        """The run's id, once the worker has the statements and needs this process no more."""
        bench, packed = self._bench, pickle.dumps(order)
        self._tables = [table for table, _ in order.scripts]
        planned = sum(len(statements) for _, statements in order.scripts)

        def freeze() -> int:
            with bench.review.transaction():
                address = bench.require_address()
                run = open_run(bench.review, "sql", bench.user, address, title, planned)
                note(bench.review, run, rows=planned)
            return run

        run, worker = start_worker(bench, freeze, self._jobs, progress, subprocess.PIPE)
        assert worker.stdin and worker.stdout
        self._listener = threading.Thread(target=self._listen, args=[worker.stdout], daemon=True)
        self._listener.start()
        with suppress(BrokenPipeError), worker.stdin:  # the run says why its worker is gone
            worker.stdin.write(packed)
        return run

    def _listen(self, pipe: IO[bytes]) -> None:
        with suppress(EOFError, pickle.UnpicklingError), pipe:
            self._answers = pickle.load(pipe)

    def answers(self, run: Run) -> Answers:
        """One for every table. Call it once the run has ended."""
        assert self._listener
        self._listener.join()
        connected(run)
        sent = Counter(each.target for each in all_statements(self._bench.review, run.id))
        return {t: self._answers.get(t) or _unanswered(sent[t]) for t in self._tables}


class Writing:
    def __init__(self, bench: Workbench, job: Sweep, jobs: int = JOBS) -> None:
        self._job, self._handover = job, Handover(bench, jobs)

    def start(self, progress: Progress = silent) -> int:
        job, masker = self._job, Masker(self._job.template)
        scripts = []
        for table, statements in job.scripts:
            progress("Preparing", len(scripts), len(job.scripts))
            scripts.append((table, [(sql, masker.mask(sql, table)) for sql in statements]))
        return self._handover.start(Order(scripts, job.max_rows + 1), masker.template, progress)

    def outcome(self, run: Run) -> Written:
        """Call it once the run has ended."""
        job = self._job
        ends = (
            Failure(table, answer) if isinstance(answer, str) else job.kept(table, answer)
            for table, answer in self._handover.answers(run).items()
        )
        finished = list(results(ends, job))
        # No limit: these rows are held already, and refusing now would look as if nothing had run.
        return Written(len(finished), union(finished, most=sys.maxsize))


def _unanswered(sent: int) -> str:
    if not sent:
        return _NOT_SENT
    return (
        f"The worker ended without an answer, after sending {counted(sent, 'statement')}. "
        f"`lakevet log` shows which ran."
    )


def run_writes(bench: Workbench, job: Sweep, jobs: int = JOBS) -> tuple[Run, Written]:
    """Start the run and wait for it. An interrupt asks it to stop."""
    writing = Writing(bench, job, jobs)
    run = see_through(bench, writing.start())
    return run, writing.outcome(run)
