"""Where a spec and the files that it names are: here, in a volume or in the workspace."""

import os
import posixpath
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from ..errors import LakevetError
from ..warehouse.address import Address
from ..warehouse.volumes import read_remote

MAX_BYTES = 50_000_000
VOLUME = "uc_volume_path"
PLACEHOLDERS = (VOLUME, "uc_catalog_name", "bronze_schema", "silver_schema")
_REMOTE = ("/Volumes/", "/Workspace/", "/Users/", "/Shared/", "/Repos/")
_PLACEHOLDER = re.compile(r"\{(\w+)\}")


def is_remote(path: str) -> bool:
    return path.startswith(_REMOTE) and not os.path.exists(path)


@dataclass
class Place:
    """A spec's path, and the values of its placeholders."""

    path: str
    address: Callable[[], Address]
    values: Mapping[str, str] = field(default_factory=dict)
    encoding: str | None = None
    unfilled: set[str] = field(default_factory=set)

    def __post_init__(self) -> None:
        self.path = os.path.expanduser(self.path.removeprefix("dbfs:"))
        for name, value in self.values.items():
            if not re.fullmatch(r"\w+", name) or re.search(r"""^$|["'\\\x00-\x1f]""", value):
                raise LakevetError(
                    f"A placeholder takes NAME=VALUE, with no quote, backslash or line break in "
                    f"the value. {f'{name}={value}'[:80]!r} is not that."
                )

    def filled(self, text: str, *, stand_ins: bool = True) -> str:
        """One of SDP-META's own that has no value stands for itself, so the rest can be checked."""

        def value(found: re.Match[str]) -> str:
            if (name := found[1]) in self.values:
                return self.values[name].rstrip("/") if name == VOLUME else self.values[name]
            if name not in PLACEHOLDERS:
                return found[0]
            self.unfilled.add(name)
            return stand_in(name) if stand_ins else found[0]

        return _PLACEHOLDER.sub(value, text)

    def text(self, path: str) -> str:
        if is_remote(path):
            data = read_remote(self.address(), path, MAX_BYTES + 1)
        elif not os.path.isfile(path):
            raise LakevetError(f"There is no file {path[:300]}.")
        else:
            try:
                with open(path, "rb") as file:
                    data = file.read(MAX_BYTES + 1)
            except OSError as error:
                raise LakevetError(f"Cannot read {path}: {error.strerror}.") from error
        if len(data) > MAX_BYTES:
            raise LakevetError(f"{path} is larger than {MAX_BYTES:,} bytes, which is the limit.")
        try:
            text = data.decode(self.encoding or "utf-8")
        except (UnicodeError, LookupError) as error:
            raise LakevetError(
                f"{path} is not {self.encoding or 'UTF-8'} text. Name its encoding with --encoding."
            ) from error
        return re.sub("\r\n?", "\n", text.removeprefix("\ufeff"))

    def find(self, named: str) -> str:
        """A local spec's files are looked for around it first, as they lie before an upload."""
        named = named.removeprefix("file:").removeprefix("dbfs:")
        if is_remote(self.path):
            folder, below = posixpath.dirname(self.path), named.removeprefix(f"{stand_in(VOLUME)}/")
            if below != named:  # it may start with a folder that the spec itself is in
                folder = f"{folder}/".rpartition(f"/{below.partition('/')[0]}/")[0] or folder
            path = posixpath.normpath(posixpath.join(folder, below))
            if not is_remote(path):
                raise LakevetError(f"{named[:300]} is not in a volume or the workspace.")
            return path
        around = [os.path.normpath(each) for each in self._around(named)]
        elsewhere = named if is_remote(named) and stand_in(VOLUME) not in named else None
        return next(filter(os.path.isfile, around), elsewhere or around[0])

    def _around(self, named: str) -> Iterator[Path]:
        volume = self.values.get(VOLUME, stand_in(VOLUME)).rstrip("/").removeprefix("dbfs:")
        below = named.removeprefix(f"{volume}/")
        yield from (Path(self.path).parent / up / below for up in (".", "..", "../.."))
        yield Path(named)


def stand_in(name: str) -> str:
    return f"/Volumes/__{name}__" if name == VOLUME else f"__{name}__"
