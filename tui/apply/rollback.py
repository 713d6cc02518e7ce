"""A rollback's preview."""

from rich.text import Text

from ...core.apply.policy import start_rollback
from ...core.apply.rollback import Rollback
from ..text.ddl import statement_text
from ..text.safe import fit, lines, safe
from .statements import StatementScreen, brief


class RollbackScreen(StatementScreen[int]):
    """Closes with the id of the run that it started."""

    CONTEXT = "plan"
    HINTS = {"confirm": "roll back", "open": "in full", "back": "cancel", "help": "help"}

    def __init__(self, rollback: Rollback) -> None:
        super().__init__()
        self.rollback = rollback

    def line(self, index: int, width: int) -> Text:
        if index < len(left := self.rollback.left_alone):
            return safe(fit(f" stays: {left[index].name}: {left[index].note}", width), "warning")
        statement = self.rollback.statements[index - len(left)]
        return Text(f" {brief(str(statement.request), statement.target.name, width - 1)}")

    def whole(self, index: int) -> Text:
        if index < len(left := self.rollback.left_alone):
            return safe(left[index].sentence())
        return statement_text(self.rollback.statements[index - len(left)].request)

    async def start(self) -> None:
        rollback, where = self.rollback, self.bench.require_address().label
        self.heading.show(Text.assemble((" rollback", "key"), " on ", safe(where, "bold")))
        callouts = (safe(f"! {each}", "warning") for each in rollback.callouts())
        self.summary.show(lines([safe(rollback.headline()), *callouts]))
        self.statements.set_count(len(rollback.left_alone) + len(rollback.statements))
        self.show_detail()

    async def do_confirm(self) -> None:
        self.close(
            await self.work(
                "Starting",
                lambda progress: start_rollback(self.bench, self.rollback, progress=progress),
            )
        )

    def do_decline(self) -> None:
        self.close()
