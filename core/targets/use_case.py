"""Use cases, which exist only in a review."""

from ..model.use_case import USE_CASE
from ..warehouse.base import Warehouse
from .base import Lost, ObjectType, States


class UseCaseType(ObjectType):
    in_catalog = False

    def __init__(self) -> None:
        super().__init__(USE_CASE, "", (), ())

    def read_headings(self, warehouse: Warehouse, states: States) -> Lost:
        for state in states.values():
            state.type = self.keyword

    def read_tags(self, warehouse: Warehouse, states: States) -> None:
        """It takes none."""
