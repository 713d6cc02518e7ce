"""What a user names after `import`, as streams of suggestions."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Protocol

from ..errors import LakevetError
from ..model.source import Item, Source
from ..warehouse.address import Address
from ..warehouse.base import Warehouse
from .files import InputFile, Unrecognised
from .grid import header_names, read_sheets
from .layouts import layout_of
from .options import ReadOptions
from .rows import is_header, sheet_items
from .targets import Tables


class Remote(Protocol):
    """The way to a workspace, used only if the source is there."""

    def warehouse(self) -> Warehouse: ...

    def require_address(self) -> Address: ...


def open_sources(spec: str, options: ReadOptions, remote: Remote | None = None) -> Iterator[Source]:
    path = Path(spec).expanduser()
    if not path.exists():
        raise LakevetError(f"There is no file or folder {spec}.")
    for found in sorted(path.glob("*.[tc]sv")) if path.is_dir() else [path]:
        file = InputFile(found, options.encoding)
        sheet = next(read_sheets(file, is_header))
        layout = layout_of(header_names(sheet.header))
        if layout is None:
            raise Unrecognised(f"{file.name} has no header that lakevet knows.")
        items: Iterator[Item] = chain(
            sheet_items(sheet, Tables(file.name, options)), file.remarks()
        )
        yield Source(file.name, layout.generator, items, file.sha256, lambda f=file: f.fraction)
