"""Lineage, and what is inherited along it."""

from typing import TYPE_CHECKING

from ..core.estate.failure import Failure
from ..core.suggest.options import SuggestOptions
from ..core.suggest.report import SuggestReport
from ..core.suggest.run import suggest
from ..core.workbench import Workbench
from .frames import Incomplete, complete, records

if TYPE_CHECKING:
    from pandas import DataFrame


def lineage_frame(bench: Workbench, name: str, all_views: bool) -> "DataFrame":
    from ..core.estate.lineage import FIELDS, follow, split_name

    followed = follow(bench, *split_name(name), all_views=all_views)
    found = records(FIELDS, followed.records())
    found.attrs["gaps"] = followed.known.gaps
    return complete(found, [Failure(*gap) for gap in followed.known.failures.items()])


def suggest_inherited(bench: Workbench, pattern: str, all_views: bool) -> SuggestReport:
    report = suggest(bench, "inherited", pattern, SuggestOptions(all_views=all_views))
    if not report.complete:
        raise Incomplete(" ".join(report.complaints()[:3]), report)
    return report
