"""The top line: where this is, how fresh, and how far along."""

from dataclasses import dataclass

from rich.text import Text

from ...core.clock import age
from ..text.safe import safe, spread


@dataclass
class Header:
    workspace: str | None = None
    warehouse: str | None = None
    identity: str | None = None
    warehouse_state: str | None = None
    read_at: str | None = None
    activity: str = ""
    """A job or an apply that is under way."""
    done: int = 0
    total: int = 0

    def line(self, width: int) -> Text:
        """On a narrow screen the name gives way first, and the counts last."""
        counts = f"{self.done:,} of {self.total:,} decided " if self.total else ""
        right = Text.assemble(
            safe(f" {self.activity}  ", "accent") if self.activity else " ", counts
        )
        facts = []
        if self.warehouse_state:
            running = self.warehouse_state == "running"
            facts.append(
                safe(
                    f"{'●' if running else '○'} {self.warehouse_state}",
                    "good" if running else "warning",
                )
            )
        facts.append(
            safe(f"read {age(self.read_at)} ago", "faint")
            if self.read_at
            else safe("unread", "warning")
        )
        facts += [safe(each, "faint") for each in (self.identity, self.warehouse) if each]
        chip = Text(" · ").join([safe(self.workspace or "no warehouse"), *facts])
        name = " lakevet  " if chip.cell_len + right.cell_len + 10 <= width else " "
        return spread(Text.assemble((name, "key"), chip), right, width)
