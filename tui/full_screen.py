"""What a screen has that a dialog has not: help, the palette, the theme and background jobs."""

from typing import Protocol, TypeVar

from ..core.errors import LakevetError
from .view import View

T = TypeVar("T")
REPORT_LINES_SHOWN = 3


class Report(Protocol):
    def lines(self) -> list[str]: ...
    def complaints(self) -> list[str]: ...


class FullScreen(View[T]):
    def tell_report(self, report: Report) -> None:
        """Say how a long job went, on whichever screen is showing by now."""
        complaints, most = report.complaints(), REPORT_LINES_SHOWN
        message = [*report.lines()[-1 if complaints else -most :], *complaints[:most]]
        if left_out := complaints[most:]:
            message.append(f"And {len(left_out):,} more.")
        self.host.view.tell("\n".join(message), "warning" if complaints else "good")

    def do_stop(self) -> object:
        if self.host.background is None:
            raise LakevetError("No job is running.")
        self.host.background.cancel()

    async def do_theme(self) -> None:
        name = "light" if self.app.theme == "dark" else "dark"
        self.host.use_theme(name)
        await self.work(
            "Saving", lambda _: self.review.remember(f"theme of {self.bench.user}", name)
        )

    async def do_help(self) -> None:
        from .dialogs.help import help_page

        await self.ask(help_page(self))

    async def do_palette(self) -> None:
        from .dialogs.help import palette

        if choice := await self.ask(palette(self)):
            await self.perform(choice.value)
