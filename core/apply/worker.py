"""The detached process that carries out one run. It inherits the apply lock."""

import errno
import signal
import sqlite3
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from ..errors import Cancelled, LakevetError
from ..model.run import RunState
from ..progress import Progress
from ..review.crash_log import drop_empty_log, report_crash
from ..review.file import Review, cause_of
from ..review.locks import leave_last_words, let_go
from ..review.policy import guard
from ..review.runs import Run, close_run, get_run, is_stop_requested, request_stop, show_activity
from ..settings.load import load_settings
from ..warehouse.address import Address
from ..warehouse.base import Warehouse
from ..warehouse.connect import connect
from .adhoc import Ending, Scripts
from .pace import Pace
from .receipting import NoReceipt, keep_receipts
from .rounds import GAVE_UP, Rounds

Opener = Callable[[Address, Progress], Warehouse]


def work(
    review: Review,
    run_id: int,
    jobs: int,
    open_warehouse: Opener = connect,
    pace: Pace | None = None,
) -> None:
    """However it ends, short of a kill, the run says how."""

    remarks: list[str] = []

    def in_rounds(warehouse: Warehouse, run: Run) -> Ending:
        state, error = Rounds(review, warehouse, run, jobs, pace or Pace()).carry_out()
        try:
            if error != GAVE_UP and (remark := keep_receipts(review, warehouse, run)):
                remarks.append(remark)
        except NoReceipt as failure:
            error = f"{error or ''} {failure}".strip()
        return state, error

    _see_through(review, run_id, open_warehouse, in_rounds, remarks)


def _see_through(
    review: Review,
    run_id: int,
    open_warehouse: Opener,
    carry_out: Callable[[Warehouse, Run], Ending],
    remarks: Sequence[str] = (),
) -> None:
    """`carry_out` can add to `remarks` what is worth saying, and is no failure."""
    connected = threading.Event()

    def progress(label: str, done: int, total: int | None) -> None:
        # Once connected, the run must still read back what it sent, so a stop is its own affair.
        if not connected.is_set() and is_stop_requested(review, run_id):
            raise Cancelled
        with suppress(sqlite3.OperationalError):  # it must not fail the statement that waits
            show_activity(review, run_id, label)

    try:
        guard(review)
        run = get_run(review, run_id)
        with open_warehouse(run.address, progress) as warehouse:
            connected.set()
            review.remember("address", run.address)
            ending = carry_out(warehouse, run)
    except Cancelled:
        ending = RunState.STOPPED, None
    except LakevetError as error:
        ending = RunState.ABORTED, str(error)
    except Exception as error:
        if (trouble := _disk_trouble(error)) is None:
            _end(review, run_id, (RunState.ABORTED, report_crash(review.path, run_id, error)))
            raise
        ending = RunState.ABORTED, trouble
    # Only now, as whoever follows the run may want a local catalog's file next.
    _end(review, run_id, ending, " ".join(remarks) or None)


def _disk_trouble(error: Exception) -> str | None:
    if isinstance(error, sqlite3.OperationalError):
        name = getattr(error, "sqlite_errorname", "")
        if name.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
            return f"The review could not be written: {cause_of(error)}."
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return f"A file could not be written: {error.strerror}."
    return None


def _end(review: Review, run_id: int, ending: Ending, remark: str | None = None) -> None:
    try:
        close_run(review, run_id, *ending, remark)
    except sqlite3.OperationalError as error:
        if (trouble := _disk_trouble(error)) is None:
            raise
        leave_last_words(review.path, run_id, ending[1] or trouble)


def main(path: Path, run_id: int, lock: str, jobs: str, config: str | None = None) -> None:
    review = Review(path, load_settings(Path(config) if config else None))

    def ask_to_stop(who: str) -> None:
        with suppress(sqlite3.OperationalError):  # then the run is about to end for that reason
            request_stop(review, run_id, who)

    def stop(number: int, frame: object) -> None:
        # On a thread of its own, as the signal may have interrupted a transaction.
        threading.Thread(target=ask_to_stop, args=[signal.Signals(number).name]).start()

    signal.signal(signal.SIGHUP, signal.SIG_IGN)
    signal.signal(signal.SIGINT, stop)
    signal.signal(signal.SIGTERM, stop)
    run = get_run(review, run_id)
    scripts = Scripts(review, int(jobs)) if run.kind == "sql" else None
    try:
        if scripts:
            _see_through(review, run_id, connect, scripts.carry_out)
        else:
            # A local catalog takes one statement at a time, so more threads only cost time.
            work(review, run_id, 1 if run.address.local else int(jobs))
        drop_empty_log(path, run_id)
        review.close()
        let_go(int(lock))  # the next run need not wait for the answers, nor for Python to exit
    finally:
        if scripts:
            scripts.answer()
