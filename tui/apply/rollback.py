"""A rollback's preview."""

from rich.text import Text

from ...core.apply.policy import start_rollback
from ...core.apply.rollback import Rollback
from ...core.plan.outline import rollback_outline
from ..text.safe import lines, safe
from .changes import ChangeScreen


class RollbackScreen(ChangeScreen[int]):
    """Closes with the id of the run that it started."""

    HINTS = {
        "confirm": "roll back",
        "switch_pane": "SQL",
        "open": "in full",
        "back": "cancel",
        "help": "help",
    }

    def __init__(self, rollback: Rollback) -> None:
        super().__init__()
        self.rollback = rollback

    async def start(self) -> None:
        rollback, where = self.rollback, self.bench.require_address().label
        self.heading.show(Text.assemble((" rollback", "key"), " on ", safe(where, "bold")))
        self.present(await self.work("Reading", lambda _: rollback_outline(self.review, rollback)))
        self.summarise()

    def summarise(self) -> None:
        self.summary.show(lines([safe(self.outline.headline), *self.notes()]))

    async def do_confirm(self) -> None:
        self.close(
            await self.work(
                "Starting",
                lambda progress: start_rollback(self.bench, self.rollback, progress=progress),
            )
        )
