"""What masks a table's columns: masks set on them, and policies that their tags switch on."""

from collections.abc import Mapping
from typing import Any

import msgspec

from ..model.live import ObjectState
from ..model.masks import call_in
from ..model.names import catalog_of, schema_of
from ..model.target import Target
from ..progress import Progress, silent
from ..warehouse.base import Refused, Uncertain, Warehouse
from ..warehouse.policies import GOVERNED, Governed, Policies, PolicyListing, list_policies
from ..warehouse.restrictions import records
from . import OBJECT_TYPES
from .base import Part, States
from .read import COLUMN_TAGS, COLUMNS, TAGS
from .table import in_unity_catalog


def _read_masks(warehouse: Warehouse, states: States) -> None:
    found: dict[str, dict[str, Any]] = {name: {} for name in states}
    for table, said in records(warehouse, "column_masks", in_unity_catalog(states)):
        found[table][said["column_name"].lower()] = call_in(said, "mask", states[table])
    for name, state in states.items():
        state.more[MASKS.name] = found[name]


def masks_of(state: ObjectState) -> dict[str, Any]:
    """By lowercase column name, each as a `mask` value."""
    return state.more.get(MASKS.name, {})


def read_policies(
    warehouse: Warehouse, states: States, most: int | None = None, progress: Progress = silent
) -> None:
    tables = [state.target for state in states.values()]
    keep_policies(warehouse, states, list_policies(warehouse.policies, tables, most, progress))


def keep_policies(
    warehouse: Warehouse, states: States, listed: Mapping[Target, PolicyListing]
) -> None:
    asking = {t.name for t, each in listed.items() if any(p.when for p in each.policies)}
    asking &= states.keys()
    tags: dict[str, dict[str, str]] = {}
    for object_, name_of in (("catalog", catalog_of), ("schema", schema_of)):
        above = {name: ObjectState(name, object=object_) for name in map(name_of, asking)}
        OBJECT_TYPES[object_].read_tags(warehouse, above)
        tags |= {name: state.tags for name, state in above.items()}
    for name, state in states.items():
        parents = (catalog_of(name), schema_of(name)) if name in asking else ()
        policies, unknown, _ = listed[state.target]
        found = Governed(policies, unknown, {each: dict(tags[each]) for each in parents})
        state.more[POLICIES.name] = msgspec.to_builtins(found)


MASKS = Part("masks", _read_masks, needs=(COLUMNS,))
POLICIES = Part(GOVERNED, read_policies, needs=(COLUMNS, TAGS, COLUMN_TAGS))


def read_masking(
    warehouse: Warehouse, states: States, most: int | None, progress: Progress
) -> None:
    """Add both parts to states that have their tags. What cannot be read is kept as unknown."""
    try:
        _read_masks(warehouse, states)
        read_policies(warehouse, states, most, progress)
    except (Refused, Uncertain) as error:
        for state in states.values():
            state.more[POLICIES.name] = {"unknown": str(error)}


def unmasked(state: ObjectState, columns: list[str]) -> dict[str, str | None]:
    """Those that are not known to be masked, each with why a mask may be there after all."""
    policies, masks = Policies(state), masks_of(state)
    return {
        name: policies.doubt(name)
        for name in columns
        if name.lower() not in masks and not policies.certainly_masking(name)
    }
