"""Suggesting Genie spaces and dashboards from Python."""

from ..core.suggest.options import SuggestOptions, What
from ..core.suggest.report import SuggestReport
from ..core.suggest.run import suggest
from ..core.workbench import Workbench
from .frames import Incomplete


class AssetMethods:
    _bench: Workbench

    def suggest_genie(
        self,
        pattern: str = "*.*.*",
        *,
        domain: str | None = None,
        title: str | None = None,
        folder: str | None = None,
    ) -> SuggestReport:
        """Offer a Genie space for the matching tables, or additions to the one of that title."""
        return self._suggest_asset(
            "genie", pattern, SuggestOptions(domain=domain, title=title, folder=folder)
        )

    def suggest_dashboards(
        self,
        pattern: str = "*.*.*",
        *,
        domain: str | None = None,
        title: str | None = None,
        folder: str | None = None,
    ) -> SuggestReport:
        """Offer a dashboard for the matching tables, or additions to the one of that title."""
        options = SuggestOptions(domain=domain, title=title, folder=folder)
        return self._suggest_asset("dashboards", pattern, options)

    def _suggest_asset(self, what: What, pattern: str, options: SuggestOptions) -> SuggestReport:
        report = suggest(self._bench, what, pattern, options)
        if not report.complete:
            raise Incomplete(" ".join(report.complaints()[:3]), report)
        return report
