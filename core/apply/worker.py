"""The detached process that carries out one run. It inherits the apply lock."""

import os
import signal
import sys
import threading
from collections.abc import Callable
from pathlib import Path

from ..errors import Cancelled, LakevetError
from ..progress import Progress
from ..review.file import Review
from ..settings.load import load_settings
from ..warehouse.address import Address
from ..warehouse.base import Warehouse
from ..warehouse.connect import connect
from .launch import close_run
from .outcomes import RunState
from .rounds import Pace, Rounds
from .runs import get_run, is_stop_requested, note, request_stop


def work(
    review: Review,
    run_id: int,
    jobs: int,
    open_warehouse: Callable[[Address, Progress], Warehouse] = connect,
    pace: Pace | None = None,
) -> None:
    """However it ends, short of a kill, the run says how."""
    run, shown = get_run(review, run_id), ""

    def connecting(label: str, done: int, total: int | None) -> None:
        nonlocal shown
        if is_stop_requested(review, run_id):
            raise Cancelled
        if label != shown:
            note(review, run_id, activity=(shown := label))

    try:
        with open_warehouse(run.address, connecting) as warehouse:
            review.remember("address", run.address)
            ending = Rounds(review, warehouse, run, jobs, pace or Pace()).carry_out()
    except Cancelled:
        ending = RunState.STOPPED, None
    except LakevetError as error:
        ending = RunState.ABORTED, str(error)
    except Exception as error:
        close_run(review, run_id, RunState.ABORTED, f"lakevet failed: {error!r}"[:1000])
        raise
    # Only now, as whoever follows the run may want a local catalog's file next.
    close_run(review, run_id, *ending)


def main(path: str, run: str, lock: str, jobs: str, config: str | None = None) -> None:
    review = Review(Path(path), load_settings(Path(config) if config else None))

    def stop(number: int, frame: object) -> None:
        # On a thread of its own, as the signal may have interrupted a transaction.
        who = signal.Signals(number).name
        threading.Thread(target=request_stop, args=(review, int(run), who)).start()

    signal.signal(signal.SIGHUP, signal.SIG_IGN)
    signal.signal(signal.SIGINT, stop)
    signal.signal(signal.SIGTERM, stop)
    work(review, int(run), int(jobs))
    os.close(int(lock))  # Python takes a while to exit, and the next run need not wait
    review.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
