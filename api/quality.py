"""Quality scores."""

from typing import TYPE_CHECKING

from ..core.estate.quality import measure_quality
from ..core.estate.selection import Selection
from ..core.profile.options import PROFILE_JOBS, SAMPLE_ROWS, ProfileOptions
from ..core.quality.freshness import FRESH_DAYS
from ..core.quality.score import FIELDS
from ..core.workbench import Workbench
from .frames import complete, records

if TYPE_CHECKING:
    from pandas import DataFrame


class QualityMethods:
    _bench: Workbench
    _selection: Selection

    def quality(
        self,
        *,
        fresh_days: int = FRESH_DAYS,
        sample_rows: int = SAMPLE_ROWS,
        jobs: int = PROFILE_JOBS,
        force: bool = False,
    ) -> "DataFrame":
        """A row for each table, with a missing value for each score that is unknown."""
        options = ProfileOptions(sample_rows=sample_rows, jobs=jobs, force=force)
        tables, failures = measure_quality(self._bench, self._selection, options, fresh_days)
        return complete(records(FIELDS, (table.as_json() for table in tables)), failures)
