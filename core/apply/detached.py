"""Where the worker's process begins, so that even a failing import leaves a log and an error."""

import faulthandler
import sqlite3
import sys
from contextlib import closing, suppress
from pathlib import Path

from ..clock import now
from ..errors import LakevetError
from .crash import open_log, report_crash
from .outcomes import RunState


def main(path: str, run: str, *rest: str) -> int:
    review, run_id = Path(path), int(run)
    with suppress(OSError):
        faulthandler.enable(open_log(review, run_id))  # it writes places, and no values
    try:
        from . import worker

        worker.main(review, run_id, *rest)
    except BaseException as error:
        reason = report_crash(review, run_id, error)
        _abort(review, run_id, f"{error} {reason}" if isinstance(error, LakevetError) else reason)
        return 1
    return 0


def _abort(review: Path, run: int, reason: str) -> None:
    """By hand, as it may be the review's own code that failed."""
    with closing(sqlite3.connect(f"{review.as_uri()}?mode=rw", 120, uri=True)) as db:
        with db:
            db.execute(
                "UPDATE runs SET state = ?, error = ?, ended_at = ?, activity = NULL"
                " WHERE id = ? AND state = ?",
                (RunState.ABORTED, reason, now(), run, RunState.RUNNING),
            )
        db.execute("PRAGMA wal_checkpoint")


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
