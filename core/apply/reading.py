"""Reading live state during a run: many tables a query, and only the views that are needed."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from ..model.live import Live, TableState
from ..review.file import Review
from ..review.snapshots import known_state
from ..warehouse.base import Warehouse
from ..warehouse.information_schema import CONSTRAINT_NAME, PARENT_CONSTRAINT_NAME, select
from ..warehouse.live import ALL_PARTS, COLUMNS, KEYS, TAGS, Parts, read_tables

_PARTS = {"comment": COLUMNS} | dict.fromkeys(("pk", "fk", "key", "nullable"), KEYS)


def parts_for(sorts: Iterable[str]) -> Parts:
    """For these kinds of row, or sorts of write."""
    parts = COLUMNS
    for sort in set(sorts):
        parts |= _PARTS.get(sort, TAGS)
    return parts


def read_live(
    review: Review, warehouse: Warehouse, names: Collection[str], parts: Parts
) -> dict[str, Live]:
    """Whole states: what was not asked for is carried over from the review's last read."""
    if not all(isinstance(known_state(review, name), TableState) for name in names):
        parts = ALL_PARTS
    found = {live.name: live for live in read_tables(warehouse, names, parts)}
    for name, live in found.items():
        if isinstance(live, TableState) and isinstance(
            old := known_state(review, name), TableState
        ):
            _carry_over(old, live, parts)
    return found


def _carry_over(old: TableState, new: TableState, parts: Parts) -> None:
    if TAGS not in parts:
        new.tags = old.tags
        for name, column in new.columns.items():
            column.tags = old.columns[name].tags if name in old.columns else {}
    if KEYS not in parts:
        new.primary_key, new.unique_keys = old.primary_key, old.unique_keys
        new.foreign_keys = old.foreign_keys


def dependants(warehouse: Warehouse, primary_keys: Collection[str]) -> dict[str, set[str]]:
    """The foreign keys that rest on each. All are named `catalog.schema.constraint`."""
    found = defaultdict(set)
    view = "referential_constraints"
    for key, *child in select(
        warehouse, view, PARENT_CONSTRAINT_NAME, primary_keys, *CONSTRAINT_NAME
    ):
        found[key].add(".".join(part or "?" for part in child))
    return dict(found)
