"""Files, sizes and maintenance."""

from typing import TYPE_CHECKING

from ..core.estate.housekeeping import FIELDS, survey_files
from ..core.estate.selection import Selection
from ..core.parallel import JOBS
from ..core.workbench import Workbench
from .frames import complete, records

if TYPE_CHECKING:
    from pandas import DataFrame


class HousekeepingMethods:
    _bench: Workbench
    _selection: Selection

    def housekeeping(self, *, jobs: int = JOBS) -> "DataFrame":
        """A row for each table. `attrs["notes"]` says what has no files to advise on."""
        found = survey_files(self._bench, self._selection, jobs)
        tables = records(FIELDS, found.tables)
        tables.attrs["notes"] = found.notes
        return complete(tables, found.failures)
