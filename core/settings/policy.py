"""The `policy` section: which rows need more than one person, or a reason."""

from typing import Annotated, Literal

import msgspec

from ..display import counted


class Requirement(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    query: str
    approvals: Annotated[int, msgspec.Meta(ge=1, le=100)] = 2
    """Different people, the one who accepted included."""
    reason: Literal["required", "optional"] = "optional"

    def covers(self, other: "Requirement") -> bool:
        """Whether it is sure to ask for all that the other does."""
        return (
            self.query.strip() in (other.query.strip(), "all")
            and self.approvals >= other.approvals
            and self.reason in (other.reason, "required")
        )

    def __str__(self) -> str:
        reason = " and a reason" if self.reason == "required" else ""
        return f"{counted(self.approvals, 'approval')}{reason} for `{self.query}`"


def not_covered(wanted: list[Requirement], policy: list[Requirement]) -> list[Requirement]:
    return [each for each in wanted if not any(other.covers(each) for other in policy)]
