"""Saying how a long job went."""

from typing import Any, Protocol

from .view import View

LINES_SHOWN = 3


class Report(Protocol):
    def lines(self) -> list[str]: ...
    def complaints(self) -> list[str]: ...


def tell_report(view: View[Any], report: Report) -> None:
    """The gist, on whichever screen is showing by now."""
    complaints = report.complaints()
    message = [*report.lines()[-1 if complaints else -LINES_SHOWN :], *complaints[:LINES_SHOWN]]
    if left_out := complaints[LINES_SHOWN:]:
        message.append(f"And {len(left_out):,} more.")
    view.host.view.tell("\n".join(message), "warning" if complaints else "good")
