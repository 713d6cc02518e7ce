"""Files in a Unity Catalog volume, read from a private copy that is then deleted."""

import tempfile
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from ...errors import LakevetError
from ...model.source import Source
from ...progress import Progress
from ...warehouse.volumes import download, list_volume
from .files import InputFile
from .folders import folder_sources, is_hidden
from .formats import SUFFIXES, file_source
from .onboarding import is_onboarding, onboarding_source
from .options import ReadOptions, Remote


def volume_sources(
    spec: str, options: ReadOptions, remote: Remote, progress: Progress
) -> Iterator[Source]:
    address, top = remote.require_address(), PurePosixPath(spec)
    if address.local:
        raise LakevetError(f"{spec} is not on this machine, and a local warehouse has no volumes.")
    paths = [PurePosixPath(path) for path in list_volume(address, str(top))]
    with tempfile.TemporaryDirectory(prefix="lakevet-") as scratch:
        copy = Path(scratch, top.name.strip(".") or "volume")
        if paths == [top]:
            download(address, str(top), copy, progress)
            if is_onboarding(file := InputFile(copy, options.encoding)):
                yield onboarding_source(spec, file.name, options, remote)  # with what lies by it
            else:
                yield file_source(file, options, remote)
            return
        copy.mkdir()
        for path in paths:
            parts = path.parts[len(top.parts) :]
            is_read = path.suffix.lower() in (*SUFFIXES, ".ddl")
            if is_read and parts and not any(map(is_hidden, parts)):
                copy.joinpath(*parts[:-1]).mkdir(parents=True, exist_ok=True)
                download(address, str(path), copy.joinpath(*parts), progress)
        yield from folder_sources(copy, options, remote, shown_as=spec)
