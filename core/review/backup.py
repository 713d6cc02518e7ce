"""The copy of a review that is kept from before a migration."""

import filecmp
import os
import sqlite3
import stat
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from ..progress import Progress

_PAGES_PER_STEP = 1_000


def back_up(path: Path, format_: int, progress: Progress) -> Path:
    """Call it holding the write lock. The backup has its name only once it is whole."""

    def report(status: int, left: int, total: int) -> None:
        progress("Backing up the review", total - left, total)

    draft = Path(f"{path}-backup.part")
    draft.unlink(missing_ok=True)  # left by a kill
    os.close(os.open(draft, os.O_CREAT | os.O_EXCL, 0o600))
    try:
        with closing(sqlite3.connect(path)) as original, closing(sqlite3.connect(draft)) as copy:
            copy.execute("PRAGMA journal_mode = OFF")
            original.backup(copy, pages=_PAGES_PER_STEP, progress=report)
        _share_like(draft, path.stat())
        return _keep(draft, f"{path}.format{format_}")
    finally:
        draft.unlink(missing_ok=True)


def _share_like(draft: Path, review: os.stat_result) -> None:
    """Where it cannot have the review's group, it stays its maker's alone."""
    if os.name == "posix":
        with suppress(OSError):
            os.chown(draft, review.st_uid if os.geteuid() == 0 else -1, review.st_gid)
            draft.chmod(stat.S_IMODE(review.st_mode))


def _keep(draft: Path, name: str) -> Path:
    """Nothing is replaced: an earlier backup may be all that is left of another review."""
    backup, numbers = Path(name), count(2)
    while os.path.lexists(backup):
        with suppress(OSError):
            if not backup.is_symlink() and filecmp.cmp(backup, draft, shallow=False):
                return backup  # from an attempt that was killed, or that failed
        backup = Path(f"{name}-{next(numbers)}")
    draft.rename(backup)
    with suppress(OSError):  # not every system can sync a folder
        folder = os.open(backup.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
    return backup
