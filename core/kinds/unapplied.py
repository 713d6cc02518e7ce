"""What kinds share that are reviewed and exported, and that the catalog has no place for."""

from ..model.live import Lookup, ObjectState
from ..model.suggestion import Proposal, Value
from ..model.target import Target
from ..model.write import Write
from ..targets.base import Part
from ..targets.read import COLUMNS, HEADING
from .base import Kind


class UnappliedKind(Kind):
    """An accepted row stays accepted: no plan or run takes it on."""

    is_applied = False

    def reads(self, target: Target) -> tuple[Part, ...]:
        return (HEADING,) if target.column is None else (HEADING, COLUMNS)

    def live(self, proposal: Proposal, state: ObjectState) -> Value:
        return None

    def writes(
        self, row: int, proposal: Proposal, state: ObjectState, lookup: Lookup
    ) -> list[Write]:
        return []
