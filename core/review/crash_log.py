"""The private log of a worker that crashed. It needs nothing but the standard library."""

import os
import sqlite3
import sys
import traceback
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

from ..clock import now
from ..model.run import RunState


def log_path(review: Path, run: int) -> Path:
    return Path(f"{review}-run{run}.log")


def open_log(review: Path, run: int) -> int:
    flags = os.O_WRONLY | os.O_CREAT | os.O_APPEND | os.O_NOFOLLOW
    descriptor = os.open(log_path(review, run), flags, 0o600)
    os.fchmod(descriptor, 0o600)
    return descriptor


def drop_empty_log(review: Path, run: int) -> None:
    with suppress(OSError):
        if not (path := log_path(review, run)).stat().st_size:
            path.unlink()


def report_crash(review: Path, run: int, cause: BaseException | str) -> str:
    """Write the log, and give the run's error."""
    what = cause if isinstance(cause, str) else _kind(cause)
    places = [] if isinstance(cause, str) else _places(cause)
    lines = [f"Run {run} crashed under Python {sys.version.split()[0]}: {what}", *places]
    try:
        with open(open_log(review, run), "w", encoding="utf-8", errors="replace") as log:
            if not isinstance(cause, str):
                log.truncate(0)  # each caller that it passes on its way up tells more of it
            log.writelines(f"{line}\n" for line in lines)
    except OSError as error:
        return f"lakevet failed: {what}. Its log could not be written: {error.strerror}."
    return f"lakevet failed: {what}. The details are in {log_path(review, run)}."


def _kind(error: BaseException) -> str:
    """Never its message, which can quote a token or a row."""
    detail = None
    if isinstance(error, ImportError):
        detail = error.name
    elif isinstance(error, sqlite3.Error):
        detail = getattr(error, "sqlite_errorname", None)
    elif isinstance(error, OSError) and isinstance(error.errno, int):
        detail = os.strerror(error.errno)
    return f"{type(error).__name__} ({detail})" if detail else type(error).__name__


def _places(error: BaseException | None) -> Iterator[str]:
    seen = set()
    while error is not None and id(error) not in seen:
        yield f"{'Caused by ' if seen else ''}{_kind(error)}, most recent call last:"
        seen.add(id(error))
        for frame, line in traceback.walk_tb(error.__traceback__):
            yield f'  File "{frame.f_code.co_filename}", line {line}, in {frame.f_code.co_name}'
        error = error.__cause__ or error.__context__


def abort_run(review: Path, run: int, reason: str) -> None:
    """By hand, as it may be the review's own code that failed."""
    with closing(sqlite3.connect(f"{review.as_uri()}?mode=rw", 120, uri=True)) as db:
        with db:
            db.execute(
                "UPDATE runs SET state = ?, error = ?, ended_at = ?, activity = NULL"
                " WHERE id = ? AND state = ?",
                (RunState.ABORTED, reason, now(), run, RunState.RUNNING),
            )
        db.execute("PRAGMA wal_checkpoint")
