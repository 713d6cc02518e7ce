"""Metric views. They share their names with tables and plain views, which they never replace."""

from collections.abc import Collection, Mapping
from functools import partial

from ..errors import LakevetError
from ..metric.definition import METRIC_VIEW, from_yaml
from ..model.live import UNKNOWN_TYPE, Unread
from ..model.target import Target
from ..parallel import in_parallel
from ..progress import silent
from ..warehouse.base import Refused, Uncertain, Warehouse
from ..warehouse.describe import describe_table
from ..warehouse.information_schema import TABLE_NAME, select
from .base import Lost, States
from .defined import DEFINED, Defined, DefinedType
from .table import DESCRIBED_AT_ONCE

TABLE_TYPE = "METRIC_VIEW"


class MetricViewType(DefinedType):
    def __init__(self) -> None:
        super().__init__(METRIC_VIEW)

    @property
    def keyword(self) -> str:
        return "VIEW"

    def find(self, warehouse: Warehouse, names: Collection[str]) -> Mapping[str, Defined | Unread]:
        read = partial(_read, warehouse)
        return dict(in_parallel(read, list(names), DESCRIBED_AT_ONCE, "", silent, warehouse.cancel))

    def read_headings(self, warehouse: Warehouse, states: States) -> Lost:
        """A state's type is that of whatever has the name, and unknown if nothing does."""
        named = [name for name in states if name.count(".") == 2]
        rows = list(select(warehouse, "tables", TABLE_NAME, named, "table_type", "table_owner"))
        found = self.find(warehouse, [name for name, type_, _ in rows if type_ == TABLE_TYPE])
        headings = {name: rest for name, *rest in rows}
        for name, state in states.items():
            if not isinstance(defined := found.get(name), Unread):
                state.type, state.owner = headings.get(name, (UNKNOWN_TYPE, None))
                state.more[DEFINED] = defined
        return [each for each in found.values() if isinstance(each, Unread)]


def _read(warehouse: Warehouse, name: str) -> tuple[str, Defined | Unread]:
    target = Target(name, object=METRIC_VIEW)
    try:
        text = describe_table(warehouse, name).view_text
    except (Refused, Uncertain) as error:
        return name, Unread(target, str(error))
    try:
        return name, Defined(definition=from_yaml(text or ""), handle={})
    except LakevetError as error:
        return name, Unread(target, f"The definition of {name} cannot be read. {error}")
