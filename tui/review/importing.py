"""Following an import while its first rows are already being reviewed."""

from ...core.imports.process import ImportProcess
from ..jobs import Job
from ..reports import Report, tell_report
from .screen import ReviewScreen


def follow_import(screen: ReviewScreen, process: ImportProcess) -> None:
    def finished(report: Report) -> None:
        if report.complaints():
            screen.watcher.start_over()
        tell_report(screen, report)

    screen.host.in_background(
        lambda: Job(screen.review, "Importing", process.follow, process.interrupt), finished
    )
