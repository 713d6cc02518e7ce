"""What a user names after `import`, as streams of suggestions."""

import os
from collections.abc import Iterator
from pathlib import Path

from ...errors import LakevetError
from ...model.names import table_name
from ...model.source import Source
from ...progress import Progress, silent
from .files import InputFile
from .folders import folder_sources
from .formats import SUFFIXES, file_source
from .onboarding import onboarding_source
from .options import ReadOptions, Remote
from .targets import Tables

__all__ = ["Remote", "open_sources"]

_OTHER_FILE_TYPES = (".db", ".duckdb", ".gz", ".zip", ".parquet")


def open_sources(
    spec: str, options: ReadOptions, remote: Remote | None = None, progress: Progress = silent
) -> Iterator[Source]:
    """A file, a folder, a `/Volumes/...` path, or a table's three-part name.

    Raises `LakevetError` if there is no such thing. One file of a folder that cannot be read
    raises from its own `items`, so that the others still load. Use each source up before asking
    for the next. `progress` reports on downloads.
    """
    path = Path(os.path.expanduser(spec))
    volume_path = spec.removeprefix("dbfs:")
    try:
        is_folder, exists = path.is_dir(), path.exists()
    except OSError as error:
        raise LakevetError(f"Cannot read {spec[:300]}: {error.strerror}.") from error
    if spec and is_folder:
        yield from folder_sources(path, options, remote)
    elif spec and exists:
        yield file_source(InputFile(path, options.encoding), options, remote)
    elif remote and volume_path.startswith("/Volumes/"):
        from .volume import volume_sources

        yield from volume_sources(volume_path, options, remote, progress)
    elif remote and spec.startswith("/Workspace/"):
        yield onboarding_source(spec, path.name, options, remote)
    elif remote and _is_table_name(spec):
        from .delta import table_source

        try:
            warehouse = remote.warehouse()
        except LakevetError as error:
            message = f"There is no file {spec}, and no table of that name can be read. {error}"
            raise LakevetError(message) from error
        name = table_name(spec)
        yield table_source(name, warehouse, Tables(name, options, remote))
    else:
        raise LakevetError(f"There is no file or folder {spec[:300]!r}.")


def _is_table_name(spec: str) -> bool:
    try:
        return not table_name(spec).endswith((*SUFFIXES, *_OTHER_FILE_TYPES))
    except LakevetError:
        return False
