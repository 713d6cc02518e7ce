"""A template that may write, on record as a run that cannot be rolled back."""

import sys
import threading
from functools import partial
from typing import NamedTuple

from ..apply.adhoc import AdhocRun, adhoc_run
from ..progress import Progress, silent
from ..warehouse.base import Refused, Result, Unavailable, WarehouseError
from ..workbench import Workbench
from .failure import Failure
from .fan_out import JOBS, fan_out, require_jobs
from .sql import Job, Script, results
from .union import TableResult, Union, union

_NOT_SENT = "The statement was not sent, since the run had ended."


class Written(NamedTuple):
    run: int
    finished: int
    """Tables whose statements all ran. The others join the job's failures."""
    rows: Union
    """What each table's last statement gave."""


def run_writes(
    bench: Workbench, job: Job, jobs: int = JOBS, progress: Progress = silent
) -> Written:
    """A table's statements go in order, each at most once, until one of them fails."""
    require_jobs(jobs)
    outcomes: dict[str, TableResult | Failure] = {}
    halted, run = threading.Event(), None

    def write(run: AdhocRun, script: Script) -> None:
        result = Result([], [])
        for number, sql in enumerate(script.statements):
            after = f" It came after {number} that ran." if number else ""
            if halted.is_set():
                outcomes[script.table] = Failure(script.table, f"{_NOT_SENT}{after}")
                return
            try:
                result = run.execute(script.table, sql)
            except WarehouseError as error:
                doubt = "" if isinstance(error, Refused) else " It may have run."
                outcomes[script.table] = Failure(script.table, f"{error}{doubt}{after}")
                if isinstance(error, Unavailable):
                    halted.set()
                    raise
                return
        outcomes[script.table] = job.kept(script.table, result)

    try:
        with adhoc_run(bench, job.template.text, len(job.statements)) as run:
            each = partial(write, run)
            for _ in fan_out(each, job.scripts, jobs, "Writing", progress, halted.set):
                pass
    except Unavailable:
        if run is None:
            raise
    finally:
        halted.set()
    ends = (outcomes.get(table) or Failure(table, _NOT_SENT) for table, _ in job.scripts)
    finished = list(results(ends, job))
    # No limit: these rows are held already, and refusing now would look as if nothing had run.
    return Written(run.id, len(finished), union(finished, most=sys.maxsize))
