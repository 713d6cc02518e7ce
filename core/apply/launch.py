"""Starting the worker that outlives the terminal."""

import os
import signal
import sqlite3
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import closing, suppress

from ..errors import LakevetError
from ..model.run import RunState
from ..parallel import require_jobs
from ..progress import Progress
from ..review.crash_log import drop_empty_log, report_crash
from ..review.file import Review
from ..review.locks import apply_lock, forget_last_words, leave_last_words, name_holder
from ..review.runs import close_run, is_unended
from ..workbench import Workbench


def start_worker(
    bench: Workbench,
    freeze: Callable[[], int],
    jobs: int,
    progress: Progress,
    streams: int = subprocess.DEVNULL,
) -> tuple[int, "subprocess.Popen[bytes]"]:
    """Freeze a run under the apply lock. Its worker's standard input and output are `streams`."""
    require_jobs(jobs)
    review = bench.review
    review.require_writable()
    progress("Freezing the plan", 0, None)
    # Connecting is left to the worker: a warehouse can take minutes to start, and the terminal may
    # be gone by then.
    with apply_lock(review.path) as lock:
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
            if is_unended(review, run):
                how = signal.strsignal(-status) if status < 0 else f"exit status {status}"
                reason = report_crash(review.path, run, f"its worker ended with {how}")
                leave_last_words(review.path, run, reason)
                close_run(review, run, RunState.ABORTED, reason)
    finally:
        os.close(lock)
