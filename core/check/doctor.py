"""`doctor`: whether a plan is likely to go through. It can warn; only the warehouse can refuse."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator
from dataclasses import dataclass, field

from ..display import counted, some
from ..kinds import FACETS
from ..kinds.base import Check
from ..kinds.privileges import ASK_FOR, grant, needs, needs_elsewhere, usage
from ..model.flags import Status
from ..model.live import Live, ObjectState, Unread
from ..model.names import is_hive
from ..model.target import Target
from ..plan.plan import Plan
from ..progress import Progress, silent
from ..review.file import Review
from ..review.select import distinct_errors
from ..targets.read import read_objects
from ..warehouse.base import Refused, Uncertain, Warehouse
from ..warehouse.connect import UNKNOWN_IDENTITY, describe
from ..workbench import Workbench
from .grants import Grants

NAMES_SHOWN = 5
_CAUTIONS = {
    "FOREIGN": "Foreign tables may refuse comments and tags",
    "MATERIALIZED_VIEW": "A pipeline refresh can undo comments on",
    "STREAMING_TABLE": "A pipeline refresh can undo comments on",
}


@dataclass
class _Demands:
    privileges: dict[Target, set[str]] = field(default_factory=lambda: defaultdict(set))
    of_facets: dict[str, set[Hashable]] = field(default_factory=lambda: defaultdict(set))


def preflight(bench: Workbench, plan: Plan | None, progress: Progress = silent) -> list[Check]:
    """Raises if the warehouse cannot be reached at all. With no plan, checks only that."""
    warehouse, address = bench.warehouse(progress), bench.require_address()
    found = describe(address, warehouse)
    checks = [
        Check("ok", "sign-in", f"{found.identity} on {found.workspace}"),
        Check("ok", "warehouse", f"{found.warehouse} is {found.state}"),
    ]
    if plan is None:
        return checks
    checks.append(Check("ok", "plan", plan.headline()))
    checks += (Check("warning", "keys", text) for text in plan.untested_callout())
    checks += (Check("warning", "tags", text) for text in plan.cautions)
    demands = _demands(plan, progress)
    states = list(read_objects(warehouse, dict.fromkeys(demands.privileges, ()), progress))
    checks += _objects(plan, states)
    present = [each for each in states if isinstance(each, ObjectState)]
    if hive := [each.name for each in present if is_hive(each.name)]:
        text = f"Not checked, as hive_metastore has no information_schema: {_some(hive)}."
        checks.append(Check("warning", "privileges", text))
    if present := [each for each in present if not is_hive(each.name)]:
        progress("Checking privileges", 0, None)
        checks += _privileges(warehouse, found.identity or "", present, demands)
    checks += _refused_before(bench.review, plan)
    for facet, demanded in demands.of_facets.items():
        checks += FACETS[facet].inspect(demanded - {None}, address, progress)
    return checks


def passed(checks: list[Check]) -> bool:
    return all(check.level != "problem" for check in checks)


def _demands(plan: Plan, progress: Progress) -> _Demands:
    demands = _Demands()
    for index, statement in enumerate(plan.statements):
        if index % 5000 == 0:
            progress("Going through the plan", index, len(plan.statements))
        demands.privileges[statement.target].update(needs(statement))
        for privilege, other in needs_elsewhere(statement):
            demands.privileges[other].add(privilege)
        facet = statement.facet
        demands.of_facets[facet.name].update(map(facet.demand, statement.writes))
    return demands


def _some(names: Collection[str]) -> str:
    return some(sorted(names), NAMES_SHOWN)


def _objects(plan: Plan, states: list[Live]) -> Iterator[Check]:
    problems, warnings = defaultdict(set), defaultdict(set)
    for waiting in plan.waiting:
        problems[f"{waiting.why} Waiting"].add(waiting.name)
    for live in states:
        if isinstance(live, Unread):
            problems[f"{live.error} Unread"].add(live.name)
        elif not isinstance(live, ObjectState):
            problems["Not in the catalog, or hidden from you"].add(live.name)
        elif live.type in _CAUTIONS:
            warnings[_CAUTIONS[live.type]].add(live.name)
    for text, names in problems.items():
        yield Check("problem", "objects", f"{text}: {_some(names)}.")
    for text, names in warnings.items():
        yield Check("warning", "objects", f"{text}: {_some(names)}.")


def _privileges(
    warehouse: Warehouse, identity: str, states: list[ObjectState], demands: _Demands
) -> Iterator[Check]:
    if identity == UNKNOWN_IDENTITY:
        yield Check("warning", "privileges", "The warehouse does not say who is signed in.")
        return
    try:
        held = Grants(warehouse, identity, states)
    except (Refused, Uncertain) as error:
        yield Check("warning", "privileges", f"They could not be read: {error}")
        return
    needed: dict[str, set[Target]] = defaultdict(set)
    for state in states:
        for privilege, above in {} if held.above_unread else usage(state.target).items():
            needed[privilege].add(above)
        for privilege in sorted(demands.privileges[state.target]):
            needed[privilege].add(state.target)
    types = {state.target: state.type for state in states}
    lacking = {
        privilege: sorted(missing, key=lambda target: target.name)
        for privilege, targets in needed.items()
        if (missing := [target for target in targets if not held.allow(privilege, target)])
    }
    for privilege, targets in lacking.items():
        grants = (grant(privilege, each, identity, types.get(each, "")) for each in targets)
        grants = tuple(dict.fromkeys(grants))
        text = f"No {privilege} on {_some([each.name for each in targets])}"
        if held.groups_unread:
            text += f", unless through a group; those could not be read: {held.groups_unread}"
            yield Check("warning", "privileges", text, grants)
        else:
            yield Check("problem", "privileges", f"{text}.", grants)
    if held.above_unread:
        text = f"USE CATALOG and USE SCHEMA were not checked: {held.above_unread}"
        yield Check("warning", "privileges", text)
    if not lacking:
        yield Check("ok", "privileges", f"Enough for {counted(len(states), 'object')}.")


def _refused_before(review: Review, plan: Plan) -> Iterator[Check]:
    """The privilege views can be incomplete, so what the warehouse last said counts too."""
    errors = distinct_errors(review, plan.query.having_status(Status.FAILED))
    grants = {error.rpartition(ASK_FOR)[2] for error in errors if ASK_FOR in error}
    if grants:
        text = "The last apply was denied a privilege, which may still be missing."
        yield Check("warning", "privileges", text, tuple(sorted(grants)))
