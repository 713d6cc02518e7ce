"""Making suggestions, and the lineage that some of them follow."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..core.estate.failure import Failure
from ..core.suggest.options import SuggestOptions
from ..core.suggest.report import SuggestReport
from ..core.suggest.run import suggest
from .frames import Incomplete, complete, records
from .opened import Opened

if TYPE_CHECKING:
    from pandas import DataFrame


class SuggestMethods(Opened):
    def suggest(self, what: str, pattern: str = "*.*.*", **options: Any) -> SuggestReport:
        """Add pending suggestions. `what` and `options` are those of `lakevet suggest`."""
        given = options.pop("ontology", ())
        ontology = tuple(map(str, [given] if isinstance(given, str | Path) else given))
        report = suggest(self._bench, what, pattern, SuggestOptions(**options, ontology=ontology))
        if not report.complete:
            raise Incomplete(" ".join(report.complaints()[:3]), report)
        return report

    def lineage(self, name: str, *, all_views: bool = False) -> "DataFrame":
        """The edges above and below a table or a column. `attrs["gaps"]` has what was not read."""
        from ..core.estate.lineage import FIELDS, follow, split_name

        followed = follow(self._bench, *split_name(name), all_views=all_views)
        found = records(FIELDS, followed.records())
        found.attrs["gaps"] = followed.known.gaps
        return complete(found, [Failure(*gap) for gap in followed.known.failures.items()])
