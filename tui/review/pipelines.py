"""From the review to the pipelines, and back to check a pipeline's tables."""

from ...core.errors import LakevetError
from .commands import do_drift
from .view import ReviewView


async def do_pipelines(screen: ReviewView) -> None:
    from ..pipelines.screen import PipelinesScreen

    if screen.bench.require_address().local:
        raise LakevetError("A local catalog has no pipelines. Open a workspace with --profile.")
    if rows := await screen.ask(PipelinesScreen()):
        await do_drift(screen, rows)
