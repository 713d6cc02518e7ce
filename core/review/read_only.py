"""Reading a review that this user may not write to, without leaving anything beside it."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from weakref import WeakSet

from ..errors import LakevetError

_ATTEMPTS = 3
_folders: WeakSet[TemporaryDirectory[str]] = WeakSet()


def scratch_folder() -> TemporaryDirectory[str]:
    """It is private, and goes with the object, or at `remove_copies`."""
    _folders.add(folder := TemporaryDirectory(prefix="lakevet-"))
    return folder


def remove_copies() -> None:
    for folder in list(_folders):
        folder.cleanup()


def why_read_only(path: Path) -> str | None:
    """SQLite writes to the file, to two beside it, and to the folder to make those."""
    for each in (path, Path(f"{path}-wal"), Path(f"{path}-shm"), path.parent):
        if not os.access(each, os.W_OK) and each.exists():
            return f"{'the folder ' if each == path.parent else ''}{each} is read-only"
    return None


def readable(path: Path, scratch: Path) -> Path:
    """The file itself while somebody has it open; else a copy in `scratch`, with its -wal.

    To read it in place, SQLite would have to make a -shm file, or else ignore the -wal and be
    unaware of an owner who starts to write.
    """
    copy = scratch / "review.db"
    for _ in range(_ATTEMPTS):
        before = _versions(path)
        if before.keys() == {"", "-wal", "-shm"}:
            return path
        Path(f"{copy}-wal").unlink(missing_ok=True)
        for suffix in before.keys() - {"-shm"}:
            shutil.copyfile(f"{path}{suffix}", f"{copy}{suffix}")
        if _versions(path) == before:
            return copy
    raise LakevetError(f"{path} kept changing while it was read. Try again.")


def _versions(path: Path) -> dict[str, tuple[int, int]]:
    files = {suffix: Path(f"{path}{suffix}") for suffix in ("", "-wal", "-shm")}
    found = {suffix: file.stat() for suffix, file in files.items() if file.exists()}
    return {suffix: (stat.st_size, stat.st_mtime_ns) for suffix, stat in found.items()}


def copy_review(path: Path, copy: Path) -> None:
    path = path.resolve()
    # With no log beside it nobody has it open, and even `mode=ro` would leave one there.
    mode = "mode=ro" if Path(f"{path}-wal").exists() else "immutable=1"
    try:
        original = sqlite3.connect(f"{path.as_uri()}?{mode}", uri=True)
        with closing(original), closing(sqlite3.connect(copy)) as target:
            original.backup(target)
            if target.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise sqlite3.DatabaseError("it is damaged")
    except sqlite3.DatabaseError as error:
        raise LakevetError(f"Cannot read the review {path}: {error}.") from error
