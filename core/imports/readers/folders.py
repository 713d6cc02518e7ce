"""The files of a folder and of those below it, in the order of their paths."""

import os
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from ...errors import LakevetError
from ...model.source import Item, Remark, Source
from .files import DBT_PROJECT_FILE, UMF_TABLE_FILE, InputFile, Unrecognised, dbt_root
from .formats import DOCUMENT_SUFFIXES, SUFFIXES, file_source
from .limits import MAX_FOLDER_FILES
from .options import ReadOptions, Remote

_OFTEN_SOMETHING_ELSE = (".txt", ".py", *DOCUMENT_SUFFIXES)
_NOT_A_DBT_PROJECTS_OWN = ("target", "dbt_packages", "dbt_modules", "dbt_internal_packages", "logs")


def is_hidden(name: str) -> bool:
    """Also the lock file that Excel keeps beside an open workbook."""
    return name.startswith((".", "~$"))


def folder_sources(
    folder: Path, options: ReadOptions, remote: Remote | None, shown_as: str | None = None
) -> Iterator[Source]:
    found = False
    for file, remark in _files(folder, options):
        path = file.path
        try:
            source = file_source(file, options, remote)
            source.items = chain(source.items, [Remark(remark)] if remark else [])
            if path.name == DBT_PROJECT_FILE:  # which mostly adds nothing to its schema files
                source.items = list(source.items)
                if not source.items:
                    continue
        except LakevetError as error:
            if isinstance(error, Unrecognised) and path.suffix.lower() in _OFTEN_SOMETHING_ELSE:
                continue
            source = Source(path.name, "", _failing(error))
        found = True
        yield source
    if not found:
        raise Unrecognised(
            f"{shown_as or folder} holds no file that lakevet reads: "
            "TSV, CSV, xlsx, SQL, a dbt schema file or UMF."
        )


def _failing(error: LakevetError) -> Iterator[Item]:
    yield from ()
    raise error


def _files(top: Path, options: ReadOptions) -> Iterator[tuple[InputFile, str | None]]:
    """Each with what the summary is to say of it."""
    projects = {}
    for path, root in _paths(top):
        if root is None:
            yield InputFile(path, options.encoding), None
            continue
        from .dbt.listing import Listing

        if root not in projects:
            projects[root] = Listing(root, options, whole=root.is_relative_to(top.resolve()))
        yield from projects[root].stands_for(path)


def _paths(top: Path) -> list[tuple[Path, Path | None]]:
    """Each with the folder of its dbt project, whose .sql and .csv files are models and seeds."""

    def refuse(error: OSError) -> None:
        raise LakevetError(f"Cannot read {error.filename}: {error.strerror}.")

    roots = {top: dbt_root(top)}
    paths: list[tuple[Path, Path | None]] = []
    for name, below, names in os.walk(top, onerror=refuse):
        folder, is_root = Path(name), DBT_PROJECT_FILE in names
        if folder != top:
            roots[folder] = folder.resolve() if is_root else roots[folder.parent]
        root = roots[folder]
        left_out = _NOT_A_DBT_PROJECTS_OWN if is_root else ()
        below[:] = [name for name in below if not is_hidden(name) and name not in left_out]
        if "pyvenv.cfg" in names:  # Python's packages, with dbt's sample project among them
            below.clear()
        if UMF_TABLE_FILE in names and "columns" in below:
            below.remove("columns")
        suffixes = (".yml", ".yaml") if root else SUFFIXES
        suffixes += ("manifest.json",) if folder == top else ()
        wanted = (name for name in names if name.lower().endswith(suffixes) and not is_hidden(name))
        paths += ((path, root) for name in wanted if (path := folder / name).is_file())
        if len(paths) > MAX_FOLDER_FILES:
            raise LakevetError(
                f"{top} holds more than {MAX_FOLDER_FILES:,} files. Name a folder inside it."
            )
    return sorted(paths)
