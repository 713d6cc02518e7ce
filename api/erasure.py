"""One person's rows: giving them, and deleting them."""

from contextlib import closing
from typing import TYPE_CHECKING

from ..core.errors import LakevetError
from ..core.estate.erasing import Erasing
from ..core.estate.erasure import Erasure
from ..core.estate.search import Search
from ..core.estate.selection import Selection
from ..core.estate.union import MAX_ROWS_PER_TABLE, union
from ..core.parallel import JOBS
from ..core.workbench import Workbench
from .frames import complete, frame

if TYPE_CHECKING:
    from pandas import DataFrame


class ErasureMethods:
    _bench: Workbench
    _selection: Selection

    def search_rows(
        self,
        text: str,
        *,
        class_: str | None = None,
        jobs: int = JOBS,
        max_rows: int = MAX_ROWS_PER_TABLE,
    ) -> "DataFrame":
        """The rows that hold the text, after `table`, `match` and `matched_in`."""
        search = Search(self._bench, self._selection, text, class_)
        with closing(search.rows(max_rows, jobs)) as arriving:
            rows = frame(*union(arriving))
        rows.attrs["gaps"] = search.gaps
        return complete(rows, search.failures)

    def count_erasure(self, text: str, *, class_: str, jobs: int = JOBS) -> Erasure:
        """What `erase` would delete. It changes nothing."""
        erasure = Erasing(self._bench, self._selection, text, class_, jobs).erasure
        return complete(erasure, erasure.failures)

    def erase(
        self, text: str, *, class_: str, rows: int | None = None, jobs: int = JOBS
    ) -> Erasure:
        """Delete the exact matches, with no rollback; given `rows`, only if they are that many."""
        erasing = Erasing(self._bench, self._selection, text, class_, jobs)
        if rows not in (None, erasing.erasure.rows):
            raise LakevetError(
                f"The number of rows to delete is {erasing.erasure.rows:,}, not {rows}. "
                "Nothing was changed."
            )
        erasure = erasing.see_through()
        return complete(erasure, erasure.failures)
