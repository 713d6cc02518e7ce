"""A stream of suggestions, from a file, a table or one of lakevet's own generators."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from .suggestion import Suggestion


class Problem(NamedTuple):
    """A row that could not be read; the rest of its source still loads."""

    place: str
    """`run1.tsv:17`, or a table's name."""
    message: str


class Skipped(NamedTuple):
    """A row that rightly suggests nothing. The import counts these by reason."""

    reason: str


class Remark(NamedTuple):
    """Something about the whole source for the summary, such as its encoding."""

    text: str


Item = Suggestion | Problem | Skipped | Remark


@dataclass
class Source:
    name: str
    generator: str
    """Whose work it is (`dbxmetagen`, `lakevet`, `dbt`): newer comments replace only its own."""
    items: Iterable[Item]
    """Lazy. Raising `LakevetError` means the source cannot be read, and it then adds nothing."""
    sha256: Callable[[], str | None] = lambda: None
    """The file's hash for the log; called once the items are used up."""
    fraction: Callable[[], float | None] = lambda: None
    """How much has been read, from 0 to 1."""
    guessed_encoding: Callable[[], str | None] = lambda: None
    """The code page of the items so far, if nobody named it."""
    later_wins: bool = False
    """Whether its format says that the later of two texts for one target counts."""
