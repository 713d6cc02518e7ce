"""Following an import while its first rows are already being reviewed."""

from typing import TYPE_CHECKING, Any, Protocol

from ...core.import_process import ImportProcess
from ..view import View

if TYPE_CHECKING:
    from .screen import ReviewScreen

COMPLAINTS_SHOWN = 3


class Report(Protocol):
    def lines(self) -> list[str]: ...
    def complaints(self) -> list[str]: ...


def tell_report(view: View[Any], report: Report) -> None:
    """The gist, on whichever screen is showing by now."""
    complaints, said = report.complaints(), report.lines()
    more = (
        [f"And {len(complaints) - COMPLAINTS_SHOWN:,} more."]
        if complaints[COMPLAINTS_SHOWN:]
        else []
    )
    message = [*complaints[:COMPLAINTS_SHOWN], *more] if complaints else said[-COMPLAINTS_SHOWN:]
    view.host.view.tell("\n".join(message), "warning" if complaints else "good")


def follow_import(screen: "ReviewScreen", process: ImportProcess) -> None:
    def finished(report: Report) -> None:
        screen.watcher.start_over()
        tell_report(screen, report)

    screen.host.in_background(lambda: screen.host.job("Importing", process.follow), finished)
