"""Which file a review's local catalog is, after its folder was moved or copied."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from ..errors import LakevetError
from .address import Address


def named_file(file: str, near: Path) -> Address:
    path = Path(os.path.abspath(os.path.expanduser(file)))
    if not path.is_file():
        raise LakevetError(f"There is no DuckDB file at {path}. Check the path after --local.")
    if re.search(r"[\s.]|\$\{", path.stem):
        raise LakevetError(
            f"{path.name} names the catalog {path.stem!r}, but a catalog's name has no dot or "
            "space. Rename the file."
        )
    return _address(path, near)


def remembered_file(remembered: Address, near: Path) -> Address | None:
    """For a review in the folder `near`. None if there is no telling which file is its own."""
    file, folder = Path(os.path.abspath(remembered.local or "")), near.resolve()
    if remembered.relative:
        own = _by_relative_path(file, remembered.relative, folder)
    else:
        own = _by_likeness(file, folder)
    return own and _address(own, near)


def _address(file: Path, near: Path) -> Address:
    return Address(local=str(file), relative=os.path.relpath(_real(file), near.resolve()))


def _real(file: Path) -> Path:
    """A link to the file itself is kept, as its name is the catalog's."""
    return file.parent.resolve() / file.name


def _by_relative_path(file: Path, relative: str, folder: Path) -> Path:
    twin = Path(os.path.normpath(folder / relative))
    if twin.is_file():
        return file if twin == _real(file) else twin
    if not file.is_file():
        return next(_namesakes(file, folder), twin)
    if relative.startswith(f"..{os.sep}") or _real(file).is_relative_to(folder):
        return file
    # It lay in the review's folder and did not come along, so it is the original's.
    return twin


def _by_likeness(file: Path, folder: Path) -> Path | None:
    """Reviews from before `relative` hold only the absolute path."""
    if not file.is_file():
        return next(_namesakes(file, folder), file)
    reviews = [path.name for path in folder.glob("*.db")]
    for top in (folder, *folder.parents):
        for old_top in file.parents:
            twin, original = top / file.relative_to(old_top), old_top / folder.relative_to(top)
            if _is_another(twin, file) and any(
                _is_another(original / name, folder / name) for name in reviews
            ):
                return twin
    if _real(file).is_relative_to(folder):
        return file
    has_namesake = any(_is_another(each, file) for each in _namesakes(file, folder))
    may_be_copy = any(_is_another(file.parent / name, folder / name) for name in reviews)
    return None if has_namesake or may_be_copy else file


def _namesakes(file: Path, folder: Path) -> Iterator[Path]:
    """The files in the folder whose paths end as this one's does, the longest first."""
    tails = (folder / file.relative_to(top) for top in reversed(file.parents))
    return filter(os.path.isfile, tails)


def _is_another(path: Path, file: Path) -> bool:
    return os.path.isfile(path) and not path.samefile(file)
