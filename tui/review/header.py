"""The top line: where this is, how fresh, and how far along."""

from dataclasses import dataclass, field

from rich.text import Text

from ...core.clock import age
from ...core.review.inbox import FOLDED, Waiting, summary, to_decide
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
    inbox: list[Waiting] = field(default_factory=list)

    def _inbox(self, room: int) -> str:
        """The fullest form that fits."""
        asking = [each for each in self.inbox if each.group.name != FOLDED]
        forms = [summary(self.inbox), summary(asking), f"{to_decide(asking):,}" if asking else ""]
        forms = [f" inbox: {form}  " for form in forms if form] or [""]
        return next((form for form in forms if len(form) <= room), forms[-1])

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
        right = safe(self._inbox(width - right.cell_len - chip.cell_len - 1), "accent") + right
        name = " lakevet  " if chip.cell_len + right.cell_len + 10 <= width else " "
        return spread(Text.assemble((name, "key"), chip), right, width)
