"""A table that is being scored."""

from collections.abc import Mapping
from typing import NamedTuple

from ..model.live import ColumnState, ObjectState
from ..profile import TableProfile, family_of
from ..profile.queries import Sample
from ..warehouse.base import Warehouse
from ..warehouse.restrictions import Restriction


class Subject(NamedTuple):
    warehouse: Warehouse
    state: ObjectState
    profile: TableProfile
    sample: Sample
    restrictions: Mapping[str, Restriction]
    """Those of the tables that its keys refer to."""
    has_history: bool

    def columns(self, *families: str) -> list[ColumnState]:
        """The profiled ones; with no family, all of them."""
        return [
            column
            for name, column in self.state.columns.items()
            if name in self.profile.columns and (not families or family_of(column.type) in families)
        ]

    def counts(self, sql: str) -> list[list[int]]:
        return [[int(number or 0) for number in row] for row in self.warehouse.query(sql).rows]

    def of_sample(self, number: int) -> str:
        rows = "rows" if self.profile.whole else "sampled rows"
        return f"{number:,} of {self.profile.sampled:,} {rows}"
