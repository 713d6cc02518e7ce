"""Files are written aside and moved into place together, so a failed export changes nothing."""

import hashlib
import json
import os
import re
import shutil
import stat
import tempfile
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple, Self, TextIO

import msgspec

from ..display import some
from ..errors import LakevetError
from .provenance import Provenance, digest_of

_DATABASE_HEADER = re.compile(rb"SQLite format 3|.{8}DUCK", re.DOTALL)
_DATABASE_COMPANION = re.compile(r"(.+)(-wal|-shm|-journal|\.wal|-\w+\.lock)")


class InTheWay(LakevetError):
    """Files that only `force` replaces."""

    def __init__(self, why: str) -> None:
        super().__init__(f"{why} Export to another path, or add --force.")
        self.why = why


class Guard(NamedTuple):
    """What an export must not replace, or show."""

    in_use: list[Path]
    """The review, the catalog and the settings."""
    provenance: Provenance
    force: bool
    as_private_as: Path | None


class Output:
    """Paths are kept as text, since an export can have half a million files."""

    def __init__(self, path: Path, folder: Path, guard: Guard) -> None:
        self.path, self.guard = path, guard
        self._in_use = [file for file in guard.in_use if file.exists()]
        self.written: list[str] = []
        self._inside = "" if folder == Path() else os.path.join(folder, "")
        self._drafts: dict[str, str] = {}
        self._digests: dict[str, str] = {}

    def draft(self, name: str | None = None) -> Path:
        """Where to write the file of this name in the folder, or with None the one file."""
        return Path(self._claim(name))

    def open(self, name: str | None = None, encoding: str = "utf-8") -> TextIO:
        return self.draft(name).open("w", encoding=encoding, newline="")

    def write(self, name: str | None, text: str | bytes) -> None:
        content = text.encode() if isinstance(text, str) else text
        with open(draft := self._claim(name), "wb") as file:
            file.write(content)
        self._digests[draft] = hashlib.sha256(content).hexdigest()

    def digest(self, name: str) -> str:
        """Of a file that has been written."""
        return self._digest(self._drafts[self._inside + name])

    def _digest(self, draft: str) -> str:
        return self._digests.get(draft) or digest_of(Path(draft))

    def _claim(self, name: str | None) -> str:
        target = str(self.path) if name is None else self._inside + name
        self._check(target)
        self.written.append(target)
        self._digests.pop(draft := self._draft_for(target), None)
        return draft

    def _draft_for(self, target: str) -> str:
        return self._drafts.setdefault(target, f"{self._scratch}{os.sep}{len(self._drafts)}")

    def _check(self, name: str) -> None:
        if not (os.path.lexists(name) or _DATABASE_COMPANION.fullmatch(os.path.basename(name))):
            return
        if self._is_protected((target := Path(name)).resolve()):
            raise LakevetError(
                f"{target} belongs to a review, a catalog or the settings. Export to another path."
            )
        if target.exists() and not target.is_file():
            raise LakevetError(f"{target} is not a plain file. Export to another path.")

    def _is_protected(self, path: Path) -> bool:
        companion = _DATABASE_COMPANION.fullmatch(path.name)
        if companion and self._is_protected(path.with_name(companion[1])):
            return True
        if not path.is_file():
            return False
        # Not by reading: closing any handle on an open database drops this process's locks on it.
        if any(map(path.samefile, self._in_use)):
            return True
        with path.open("rb") as file:
            return _DATABASE_HEADER.match(file.read(16)) is not None

    def __enter__(self) -> Self:
        try:
            # On the same disk as the target, so that moving is only renaming; and private.
            target = self.path.resolve()
            home = next(folder for folder in (target, *target.parents) if folder.is_dir())
            self._scratch = Path(tempfile.mkdtemp(prefix=".lakevet-", dir=home))
        except OSError as error:
            raise self._unwritable(error) from error
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        try:
            if error is None:
                self._commit()
        except OSError as failure:
            error = failure
        finally:
            shutil.rmtree(self._scratch, ignore_errors=True)
        if isinstance(error, OSError):
            raise self._unwritable(error) from error

    def _unwritable(self, error: OSError) -> LakevetError:
        return LakevetError(f"Cannot write {self.path}: {error.strerror or error}.")

    def _commit(self) -> None:
        raise NotImplementedError

    def _is_export(self, target: str, digest: str) -> bool:
        return self.guard.provenance.is_export(Path(target), digest)

    def _cleared_drafts(self) -> dict[str, str]:
        """Each target's new digest, if what is there now may be replaced."""
        digests = {target: self._digest(draft) for target, draft in self._drafts.items()}
        foreign, imported = [], []
        for target in filter(os.path.exists, digests):
            if (found := digest_of(Path(target))) == digests[target]:
                continue
            if found in self.guard.provenance.imported:
                imported.append(target)
            elif not self._is_export(target, found):
                foreign.append(target)
        if foreign and not self.guard.force:
            it = "it, or it has" if len(foreign) == 1 else "them, or they have"
            is_sheet = foreign[0].endswith((".xlsx", ".tsv"))
            raise InTheWay(
                f"{some(foreign)} would be replaced, and no export wrote {it} been changed since."
                + (" Import it first if it holds an owner's answers." if is_sheet else "")
            )
        if imported and not self.guard.force:
            raise InTheWay(f"{some(imported)} would be replaced, and this review imported that.")
        return digests

    def _swap(self, obsolete: list[Path]) -> None:
        with ExitStack() as undo:
            for number, target in enumerate(obsolete):
                kept = target.rename(self._scratch / f"obsolete-{number}")
                undo.callback(kept.rename, target)
            for folder in dict.fromkeys(map(os.path.dirname, self._drafts)):
                if not os.path.isdir(folder or "."):
                    _make_folder(os.path.realpath(folder), undo)
            for target, draft in self._drafts.items():
                _move_in(draft, target, undo, self.guard.as_private_as)
            undo.pop_all()


class FileOutput(Output):
    """One file, perhaps with others beside it."""

    def __init__(self, path: Path, guard: Guard) -> None:
        super().__init__(path, path.parent, guard)

    def _commit(self) -> None:
        digests = self._cleared_drafts()
        self.guard.provenance.record({Path(self._drafts[f]): digests[f] for f in digests})
        self._swap(obsolete=[])


class FolderOutput(Output):
    """A folder that may hold other things. A hidden list tells which files an export wrote."""

    def __init__(self, path: Path, guard: Guard, format: str) -> None:
        super().__init__(path, path, guard)
        if path.exists() and not path.is_dir():
            raise LakevetError(f"{path} is a file, and {format} writes a folder. Name a folder.")
        self._list = f"{self._inside}.lakevet-{format}.json"
        self._earlier: dict[str, str] = {}
        with suppress(OSError, msgspec.DecodeError):
            hashes = msgspec.json.decode(Path(self._list).read_bytes(), type=dict[str, str])
            self._earlier = {self._inside + name: digest for name, digest in hashes.items()}

    def _obsolete(self) -> list[Path]:
        """What an earlier export wrote and this one does not, unless someone has changed it."""
        inside = self.path.resolve()
        return [
            file
            for name, digest in self._earlier.items()
            if name not in self._drafts
            and (file := Path(name)).is_file()
            and file.resolve().is_relative_to(inside)
            and digest_of(file) == digest
            and digest not in self.guard.provenance.imported
        ]

    def _is_export(self, target: str, digest: str) -> bool:
        return self._earlier.get(target) == digest

    def _commit(self) -> None:
        hashes = self._cleared_drafts()
        self._check(self._list)
        listed = {file.removeprefix(self._inside): hash_ for file, hash_ in hashes.items()}
        Path(self._draft_for(self._list)).write_text(json.dumps(listed, indent=1) + "\n")
        self._swap_and_tidy(self._obsolete())

    def _swap_and_tidy(self, obsolete: list[Path]) -> None:
        self._swap(obsolete)
        emptied = {folder for file in obsolete for folder in file.relative_to(self.path).parents}
        for folder in sorted(emptied, reverse=True):
            with suppress(OSError):
                (self.path / folder).rmdir()


class SharedFolderOutput(FolderOutput):
    """It has no list, on which two branches would clash. The format reads what it replaces."""

    def __init__(self, path: Path, guard: Guard, format: str) -> None:
        super().__init__(path, guard, format)
        self.obsolete: list[Path] = []

    def keep(self, name: str) -> None:
        """The file stays as it is."""
        self.written.append(self._inside + name)

    def _commit(self) -> None:
        for file in self.obsolete:
            self._check(str(file))
        self._swap_and_tidy(self.obsolete)


def _make_folder(path: str, undo: ExitStack) -> None:
    if not os.path.exists(parent := os.path.dirname(path)):
        _make_folder(parent, undo)
    os.mkdir(path)
    undo.callback(os.rmdir, path)
    # In a folder that a group shares, a colleague has to be able to export again.
    shared = stat.S_ISGID | stat.S_IWGRP
    if (
        os.stat(parent).st_mode & shared == shared
        and (mode := os.stat(path).st_mode) & stat.S_IRGRP
    ):
        os.chmod(path, stat.S_IMODE(mode) | stat.S_IWGRP)


def _move_in(draft: str, target: str, undo: ExitStack, as_private_as: Path | None) -> None:
    replaces = os.path.lexists(target)
    if replaces and os.path.islink(target):
        replaces = os.path.exists(target := os.path.realpath(target))
        if not os.path.exists(folder := os.path.dirname(target)):
            _make_folder(folder, undo)
    if replaces:
        shutil.copymode(target, draft)
    if as_private_as:
        _keep_as_private(Path(draft), as_private_as)
    if replaces:
        kept = shutil.copy2(target, f"{draft}.old")
        os.replace(draft, target)
        undo.callback(os.replace, kept, target)
    else:
        os.replace(draft, target)
        undo.callback(os.unlink, target)


def _keep_as_private(draft: Path, model: Path) -> None:
    """Nobody else gets a permission that `model` does not give them."""
    own, theirs = draft.stat(), model.stat()
    mode = stat.S_IMODE(own.st_mode) & (theirs.st_mode | stat.S_IRWXU)
    if mode & stat.S_IRWXG and own.st_gid != theirs.st_gid:
        try:
            os.chown(draft, -1, theirs.st_gid)
        except OSError:
            mode &= ~stat.S_IRWXG
    draft.chmod(mode)
