"""Writing an export, such as the auditor's report."""

from pathlib import Path

from ..core.export.formats import ExportReport, export
from ..core.review.query import parse_query
from ..core.workbench import Workbench
from .frames import Incomplete


def write_export(
    bench: Workbench,
    format: str,
    query: str,
    path: str | Path | None,
    *,
    unchecked: bool,
    force: bool,
) -> ExportReport:
    report = export(bench, format, parse_query(query), path, unchecked=unchecked, force=force)
    if not report.complete:
        raise Incomplete(" ".join(report.lines()), report)
    return report
