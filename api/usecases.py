"""Use cases."""

from ..core.suggest.options import CASES, SuggestOptions
from ..core.suggest.report import SuggestReport
from ..core.suggest.run import suggest
from ..core.workbench import Workbench
from .frames import Incomplete


class UseCaseMethods:
    _bench: Workbench

    def suggest_usecases(
        self,
        pattern: str,
        *,
        model: str | None = None,
        language: str | None = None,
        cases: int = CASES,
        taxonomy: str | None = None,
        force: bool = False,
    ) -> SuggestReport:
        """Have a model propose use cases, and run their SQL. A second call resumes."""
        options = SuggestOptions(
            model=model, language=language, cases=cases, taxonomy=taxonomy, force=force
        )
        report = suggest(self._bench, "usecases", pattern, options)
        if not report.complete:
            raise Incomplete(" ".join(report.complaints()[:3]), report)
        return report
