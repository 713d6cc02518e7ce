"""Choosing tables: by a pattern of names, by the columns they have, and by their tags."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from fnmatch import translate
from typing import NamedTuple

from ..errors import LakevetError
from ..model.live import ObjectState, Unread
from ..progress import Progress, silent
from ..targets.base import Part
from ..targets.read import COLUMNS, TAGS, read_tables
from ..warehouse.base import Warehouse
from ..warehouse.find import find_tables
from .failure import Failure


def glob_matcher(glob: str) -> Callable[[str], object]:
    """Matches whole names in any case. Only `*` is special, since a column can hold `?` or `[`."""
    return re.compile(translate(re.sub(r"[?[]", r"[\g<0>]", glob)), re.IGNORECASE).match


@dataclass(frozen=True)
class Selection:
    pattern: str
    having_columns: Sequence[str] = ()
    """Globs, each of which must match a column."""
    having_tags: Sequence[str] = ()
    """`KEY` or `KEY=VALUE`, each of which the table itself must carry."""

    def __post_init__(self) -> None:
        if not all(self.having_columns) or not all(t.partition("=")[0] for t in self.having_tags):
            raise LakevetError("A column or a tag to select by needs a name.")

    def admits(self, state: ObjectState) -> bool:
        tags = (tag.partition("=") for tag in self.having_tags)
        return all(
            any(map(glob_matcher(glob), state.columns)) for glob in self.having_columns
        ) and all(
            key in state.tags and (not equals or state.tags[key] == value)
            for key, equals, value in tags
        )


class Selected(NamedTuple):
    tables: list[ObjectState]
    failures: list[Failure]
    """These could not be read. They match the pattern, and may or may not pass the rest."""


def matching_names(warehouse: Warehouse, selection: Selection, progress: Progress) -> list[str]:
    """By the pattern alone. Selecting nothing is an error, since it is most often a misspelling."""
    progress("Finding tables", 0, None)
    if not (names := find_tables(warehouse, selection.pattern)):
        raise LakevetError(f"No table that you can see matches {selection.pattern}.")
    return names


def stream_tables(
    warehouse: Warehouse,
    selection: Selection,
    names: list[str],
    parts: Collection[Part],
    progress: Progress,
) -> Iterator[ObjectState | Unread]:
    """Those of its `matching_names` that the selection admits, in order."""
    if selection.having_columns:
        parts = (*parts, COLUMNS)
    if selection.having_tags:
        parts = (*parts, TAGS)
    empty = True
    for live in read_tables(warehouse, names, parts, progress):
        if isinstance(live, Unread) or (isinstance(live, ObjectState) and selection.admits(live)):
            empty = False
            yield live
    if empty:
        raise LakevetError(
            f"No table that matches {selection.pattern} has the columns and tags asked for."
        )


def select_tables(
    warehouse: Warehouse, selection: Selection, parts: Collection[Part], progress: Progress = silent
) -> Selected:
    selected, names = Selected([], []), matching_names(warehouse, selection, progress)
    for live in stream_tables(warehouse, selection, names, parts, progress):
        if isinstance(live, ObjectState):
            selected.tables.append(live)
        else:
            selected.failures.append(Failure.of(live))
    return selected
