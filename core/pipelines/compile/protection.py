"""The masks and row filters over the tables, which a pipeline's copies must not shed."""

from collections.abc import Collection
from typing import Any, NamedTuple

from ...errors import LakevetError
from ...export.contents import Contents
from ...export.described import Described
from ...model.live import ObjectState, state_or_blank
from ...model.masks import call_in, is_constant
from ...model.target import Target
from ...review.snapshots import known_state
from ...sql.text import identifier, qualified
from ...targets.masks import MASKS, masks_of
from ...targets.view_restrictions import restrictions_on
from ...warehouse.restrictions import Restriction, policy_gaps, records

Call = dict[str, Any]
"""A function and its further arguments, as in a `mask` row."""
_UNCHECKED = "The catalog's masks and row filters were not read, so only the review's are carried"


class Protection(NamedTuple):
    masks: dict[str, Call]
    """By lowercase column: the catalog's, with the approved ones over them."""
    row_filter: Call | None
    unapplied: frozenset[str]
    """The columns whose approved mask the catalog does not have yet."""
    is_opaque: bool
    """Whether there is more, such as a policy's mask, that no definition can repeat."""

    def __bool__(self) -> bool:
        return bool(self.masks or self.row_filter or self.is_opaque)

    def hides(self, columns: Collection[str]) -> bool:
        is_masked = any(name.lower() in self.masks for name in columns)
        return bool(self.row_filter or self.is_opaque or is_masked)

    def is_decided_by(self, key: Collection[str]) -> bool:
        """Whether a reader who sees one row's key sees it in every row that has that key."""
        names = {name.lower() for name in key}
        calls = [self.row_filter, *(self.masks.get(name) for name in names)]
        using = (each for call in calls if call for each in call.get("using", ()))
        return all(each.lower() in names for each in using if isinstance(each, str))

    def mask_clause(self, column: str) -> str:
        if not (mask := self.masks.get(column.lower())):
            return ""
        using = f" USING COLUMNS ({', '.join(_arguments(mask))})" if mask.get("using") else ""
        return f" MASK {qualified(mask['function'])}{using}"

    def filter_clauses(self, verb: str = "WITH") -> list[str]:
        if not (call := self.row_filter):
            return []
        on = ", ".join(_arguments(call))
        return [f"{verb} ROW FILTER {qualified(call['function'])} ON ({on})"]

    def shown(self, column: str) -> str:
        """The expression for what a reader gets of the column."""
        mask = self.masks.get(column.lower())
        return _called(mask, identifier(column)) if mask else identifier(column)

    def passes(self) -> str | None:
        """The condition on which a reader gets a row."""
        return _called(self.row_filter) if self.row_filter else None


def _arguments(call: Call) -> list[str]:
    using = call.get("using", ())
    return [identifier(each) if isinstance(each, str) else each["constant"] for each in using]


def _called(call: Call, *first: str) -> str:
    return f"{qualified(call['function'])}({', '.join([*first, *_arguments(call)])})"


def _can_be_written(call: Call) -> bool:
    try:
        _called(call)
    except LakevetError:
        return False
    constants = (each["constant"] for each in call.get("using", ()) if isinstance(each, dict))
    return call["function"].count(".") == 2 and all(map(is_constant, constants))


def read_restricted(contents: Contents, names: Collection[str]) -> dict[str, Restriction]:
    """As the catalog has them now, since a review reads only the masks of tables with mask rows."""
    known, warehouse = contents.restrictions, contents.warehouse
    if warehouse is None and contents.catalog and not contents.unchecked:
        raise _refusal(contents, contents.unreachable)
    if warehouse is None:
        contents.report.note(_UNCHECKED)
        states = (_stored(contents, name) for name in names)
        return {each.name: Restriction(masked=frozenset(masks_of(each))) for each in states}
    if unread := [_stored(contents, name) for name in names if name not in known]:
        known |= restrictions_on(warehouse, unread, contents.progress, most_listings=None)
    found = {name: known.get(name, Restriction()) for name in names}
    if why := next(filter(None, (each.unknown for each in found.values())), None):
        raise _refusal(contents, why)
    for gap in policy_gaps({name: each for name, each in found.items() if each.may_hide_policies}):
        contents.report.fall_short(gap.removesuffix("."))
    return found


def _stored(contents: Contents, name: str) -> ObjectState:
    return state_or_blank(known_state(contents.review, Target(name)))


def _refusal(contents: Contents, why: str) -> LakevetError:
    return LakevetError(
        f"A pipeline has to keep the masks and row filters of {contents.catalog}, and they could "
        f"not be read. {why.removesuffix('.')}. --unchecked carries only those in the review."
    )


def protections(contents: Contents, tables: list[Described]) -> dict[str, Protection]:
    restricted = read_restricted(contents, [each.state.name for each in tables])
    states = {
        name: _stored(contents, name).copy()
        for name, each in restricted.items()
        if each.masked or each.filtered
    }
    filters = {}
    if contents.warehouse and states:
        MASKS.read(contents.warehouse, states)
        found = records(contents.warehouse, "row_filters", states)
        filters = {name: call_in(said, "filter", states[name]) for name, said in found}
    protected = {}
    for state, approved in tables:
        name = state.name
        live = masks_of(states[name]) if name in states else {}
        # A removal counts once it is applied, as the catalog still hides the column until then.
        masks = live | {
            (row.target.column or "").lower(): row.value
            for row in approved
            if row.kind == "mask" and row.value["function"]
        }
        calls, own = [*masks.values(), *filter(None, [filters.get(name)])], restricted[name]
        is_by_policy = bool(own.masked - live.keys()) or (own.filtered and name not in filters)
        is_opaque = is_by_policy or not all(map(_can_be_written, calls))
        unapplied = frozenset(key for key in masks if masks[key] != live.get(key))
        protected[name] = Protection(masks, filters.get(name), unapplied, is_opaque)
    return protected
