"""Masks for sensitive columns."""

from ..core.suggest.report import SuggestReport
from ..core.suggest.run import suggest
from ..core.workbench import Workbench
from .frames import Incomplete


def suggest_masks(bench: Workbench, pattern: str) -> SuggestReport:
    report = suggest(bench, "masks", pattern)
    if not report.complete:
        raise Incomplete(" ".join(report.complaints()[:3]), report)
    return report
