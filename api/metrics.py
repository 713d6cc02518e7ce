"""Suggesting metric views from Python."""

from ..core.suggest.options import SuggestOptions
from ..core.suggest.report import SuggestReport
from ..core.suggest.run import suggest
from ..core.workbench import Workbench
from .frames import Incomplete


def suggest_metrics(
    bench: Workbench, pattern: str, question: str | None, model: str | None
) -> SuggestReport:
    report = suggest(bench, "metrics", pattern, SuggestOptions(question=question, model=model))
    if not report.complete:
        raise Incomplete(" ".join(report.complaints()[:3]), report)
    return report
