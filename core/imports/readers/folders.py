"""The files of a folder and of those below it, in the order of their paths."""

import os
from collections.abc import Iterator
from pathlib import Path

from ...errors import LakevetError
from ...model.source import Item, Source
from .files import DBT_PROJECT_FILE, UMF_TABLE_FILE, InputFile, Unrecognised
from .formats import DOCUMENT_SUFFIXES, SUFFIXES, file_source
from .limits import MAX_FOLDER_FILES
from .options import ReadOptions, Remote

_OFTEN_SOMETHING_ELSE = (".txt", ".py", *DOCUMENT_SUFFIXES)
_NOT_A_DBT_PROJECTS_OWN = ("target", "dbt_packages", "logs")


def is_hidden(name: str) -> bool:
    """Also the lock file that Excel keeps beside an open workbook."""
    return name.startswith((".", "~$"))


def folder_sources(
    folder: Path, options: ReadOptions, remote: Remote | None, shown_as: str | None = None
) -> Iterator[Source]:
    found = False
    for path in _files(folder):
        try:
            source = file_source(InputFile(path, options.encoding), options, remote)
        except LakevetError as error:
            if isinstance(error, Unrecognised) and path.suffix.lower() in _OFTEN_SOMETHING_ELSE:
                continue
            source = Source(path.name, "", _failing(error))
        found = True
        yield source
    if not found:
        raise LakevetError(
            f"{shown_as or folder} holds no file that lakevet reads: "
            "TSV, CSV, xlsx, SQL, a dbt schema file or UMF."
        )


def _failing(error: LakevetError) -> Iterator[Item]:
    yield from ()
    raise error


def _files(top: Path) -> list[Path]:
    def refuse(error: OSError) -> None:
        raise LakevetError(f"Cannot read {error.filename}: {error.strerror}.")

    # A dbt project's .sql and .csv files are its models and seeds.
    is_dbt = any((folder / DBT_PROJECT_FILE).is_file() for folder in [top, *top.resolve().parents])
    suffixes = (".yml", ".yaml") if is_dbt else SUFFIXES
    left_out = _NOT_A_DBT_PROJECTS_OWN if is_dbt else ()
    paths: list[Path] = []
    for folder, below, names in os.walk(top, onerror=refuse):
        below[:] = [name for name in below if not is_hidden(name) and name not in left_out]
        if UMF_TABLE_FILE in names and "columns" in below:
            below.remove("columns")
        wanted = (name for name in names if name.lower().endswith(suffixes) and not is_hidden(name))
        paths += filter(Path.is_file, (Path(folder, name) for name in wanted))
        if len(paths) > MAX_FOLDER_FILES:
            raise LakevetError(
                f"{top} holds more than {MAX_FOLDER_FILES:,} files. Name a folder inside it."
            )
    return sorted(paths)
