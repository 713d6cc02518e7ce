"""Results as DataFrames, and results that are only a part of what was asked for."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from ..core.errors import LakevetError
from ..core.estate.failure import Failure, complaints

if TYPE_CHECKING:
    from pandas import DataFrame

T = TypeVar("T")


class Incomplete(LakevetError):
    """Part of the work did not happen, where a command would exit 1. The rest of it did."""

    def __init__(self, message: str, result: Any, failures: Iterable[Failure] = ()) -> None:
        super().__init__(message)
        self.result = result
        """What the call would have returned."""
        self.failures = dict(failures)
        """Table to reason, for work across tables."""


def complete(result: T, failures: Sequence[Failure]) -> T:
    """So that a partial answer is never taken for the whole."""
    if failures:
        raise Incomplete(" ".join(complaints(failures, "Not complete")[:3]), result, failures)
    return result


def frame(columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> "DataFrame":
    """With nullable types, so that a NULL does not turn whole numbers into floats."""
    import pandas

    cells = pandas.DataFrame(rows, columns=list(columns), dtype=object)
    for place in range(len(columns) if rows else 0):
        cells.isetitem(place, pandas.array(cells.iloc[:, place].to_numpy()))
    return cells


def records(columns: Sequence[str], found: Iterable[dict[str, Any]]) -> "DataFrame":
    return frame(columns, [tuple(map(record.get, columns)) for record in found])


def names(given: str | Iterable[str]) -> list[str]:
    """One name is not a list of its letters."""
    return [given] if isinstance(given, str) else list(given)
