"""Listing the policies that tags switch on. That is a REST call, and starts no warehouse."""

from collections.abc import Callable, Collection
from typing import Any, NamedTuple

import msgspec

from ..errors import LakevetError
from ..model.names import is_hive, schema_of
from ..model.target import TABLE, Target
from ..parallel import in_parallel
from ..progress import Progress, silent
from .base import Refused

LISTED_AT_ONCE = 8
Lister = Callable[[Target], list[dict[str, Any]]]
"""Gives the policies on an object and on those above it, as the REST API words them."""


class Policy(msgspec.Struct, omit_defaults=True):
    name: str
    on: str
    when: str | None = None
    """A condition on the table's tags, with those that it inherits."""
    columns: list[str] = []
    """Conditions on a column's own tags. Each must be met by some column."""
    masks: str | None = None
    """The condition of the columns that it masks; None for a row filter, a grant or a denial."""
    function: str | None = None

    @property
    def label(self) -> str:
        return f"{self.name} on {self.on}"


class Listed(NamedTuple):
    policies: list[Policy]
    unknown: str | None = None
    """Why there may be others."""


def _policy(said: dict[str, Any]) -> Policy:
    matches, mask = said.get("match_columns") or [], said.get("column_mask")
    on = said.get("on_securable_fullname") or "the metastore"
    conditions = [each.get("condition") or "" for each in matches]
    policy = Policy(said.get("name") or "", on, said.get("when_condition") or None, conditions)
    if mask:
        aliases = {(each.get("alias") or "").lower(): each.get("condition") for each in matches}
        policy.masks = aliases.get((mask.get("on_column") or "").lower()) or ""
        policy.function = (mask.get("function_name") or "").replace("`", "").lower()
    return policy


def list_policies(
    lister: Lister, objects: Collection[Target], most: int | None, progress: Progress = silent
) -> dict[Target, Listed]:
    """In at most `most` listings. With more objects than that, schemas stand in for tables."""
    asked = {each: each for each in objects if not is_hive(each.name)}
    if most is not None and len(asked) > most:
        asked |= {t: Target(schema_of(t.name), object="schema") for t in asked if t.object == TABLE}
    trouble: list[str] = []

    def one(target: Target) -> Listed:
        try:
            said = [] if trouble else lister(target)
        except Refused as error:
            return Listed([], str(error))
        except LakevetError as error:  # the workspace does not answer, so it is not asked again
            trouble.append(str(error))
            said = []
        found = [_policy(p) for p in said if p.get("for_securable_type", "TABLE") == "TABLE"]
        return Listed(found, trouble[0] if trouble and not said else None)

    turns = list(dict.fromkeys(asked.values()))[:most]
    answers = in_parallel(one, turns, LISTED_AT_ONCE, "Reading policies", progress, lambda: None)
    listed = dict(zip(turns, answers, strict=True))
    too_many = f"Those of at most {most} objects are read, so narrow the selection."
    found = dict.fromkeys(objects, Listed([]))
    for target, stand_in in asked.items():
        policies, unknown = listed.get(stand_in) or Listed([], too_many)
        found[target] = Listed(policies, unknown or (None if stand_in == target else too_many))
    return found
