"""Letting a group share a review: the files beside it follow its group and its mode."""

import os
import stat
from contextlib import suppress
from glob import escape
from pathlib import Path


def share_side_files(review: Path) -> None:
    """They are made with their maker's group and umask, which would lock the others out."""
    with suppress(OSError):
        wanted = review.stat()
        if os.name != "posix" or not wanted.st_mode & stat.S_IWGRP:
            return
        locks = review.parent.glob(f"{escape(review.name)}-*.lock")
        for path in (Path(f"{review}-wal"), Path(f"{review}-shm"), *locks):
            # By name: closing a descriptor would drop SQLite's locks on the file.
            with suppress(OSError):
                found = path.lstat()
                is_plain = stat.S_ISREG(found.st_mode) and found.st_nlink == 1
                if is_plain and found.st_uid == os.geteuid():
                    if found.st_gid != wanted.st_gid:
                        os.chown(path, -1, wanted.st_gid, follow_symlinks=False)
                    if found.st_mode != wanted.st_mode:
                        path.chmod(stat.S_IMODE(wanted.st_mode))
