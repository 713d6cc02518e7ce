"""A template that may write. The detached worker runs it, and this process gets the results."""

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
from .union import TableResult, Union, union

_NOT_SENT = "The statement was not sent, since the run had ended."


class Written(NamedTuple):
    finished: int
    """Tables whose statements all ran. The others join the job's failures."""
    rows: Union
    """What each table's last statement gave."""


class Writing:
    def __init__(self, bench: Workbench, job: Sweep, jobs: int = JOBS) -> None:
        self._bench, self._job, self._jobs = bench, job, jobs
        self._answers: Answers | None = None
        self._listener: threading.Thread | None = None

    def start(self, progress: Progress = silent) -> int:
        """The run's id, once the worker has the statements and needs this process no more."""
        bench, job, masker = self._bench, self._job, Masker(self._job.template)
        scripts = []
        for table, statements in job.scripts:
            progress("Preparing", len(scripts), len(job.scripts))
            scripts.append((table, [(sql, masker.mask(sql, table)) for sql in statements]))
        order = pickle.dumps(Order(scripts, job.max_rows + 1))

        def freeze() -> int:
            review, address, planned = bench.review, bench.require_address(), len(job.statements)
            with review.transaction():
                run = open_run(review, "sql", bench.user, address, masker.template, planned)
                note(review, run, rows=planned)
            return run

        run, worker = start_worker(bench, freeze, self._jobs, progress, subprocess.PIPE)
        assert worker.stdin and worker.stdout
        self._listener = threading.Thread(target=self._listen, args=[worker.stdout], daemon=True)
        self._listener.start()
        with suppress(BrokenPipeError), worker.stdin:  # the run says why its worker is gone
            worker.stdin.write(order)
        return run

    def _listen(self, pipe: IO[bytes]) -> None:
        with suppress(EOFError, pickle.UnpicklingError), pipe:
            self._answers = pickle.load(pipe)

    def outcome(self, run: Run) -> Written:
        """Call it once the run has ended."""
        assert self._listener
        self._listener.join()
        connected(run)
        job, answers = self._job, self._answers or {}
        sent = Counter(each.target for each in all_statements(self._bench.review, run.id))

        def end(table: str) -> TableResult | Failure:
            answer = answers.get(table)
            if answer is None:
                return Failure(table, _unanswered(run, sent[table]))
            return Failure(table, answer) if isinstance(answer, str) else job.kept(table, answer)

        finished = list(results((end(table) for table, _ in job.scripts), job))
        # No limit: these rows are held already, and refusing now would look as if nothing had run.
        return Written(len(finished), union(finished, most=sys.maxsize))


def _unanswered(run: Run, sent: int) -> str:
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
