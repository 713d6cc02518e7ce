"""`doctor`: whether a plan is likely to go through. It can warn; only the warehouse can refuse."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ..display import counted, some
from ..model.flags import Status
from ..model.live import Live, TableState, Unread
from ..model.names import catalog_of, schema_of
from ..plan.build import Plan
from ..progress import Progress, silent
from ..review.file import Review
from ..warehouse.address import Address
from ..warehouse.base import Refused, Uncertain, Warehouse
from ..warehouse.connect import UNKNOWN_IDENTITY, describe
from ..warehouse.live import Parts, read_tables
from ..warehouse.volumes import allowed_tag_values
from ..workbench import Workbench
from .grants import Grants
from .privileges import ASK_FOR, grant, needs

NAMES_SHOWN = 5
_CAUTIONS = {
    "FOREIGN": "Foreign tables may refuse comments and tags",
    "MATERIALIZED_VIEW": "A pipeline refresh can undo comments on",
    "STREAMING_TABLE": "A pipeline refresh can undo comments on",
}


class Check(NamedTuple):
    level: Literal["ok", "warning", "problem"]
    topic: str
    text: str
    grants: tuple[str, ...] = ()
    """The SQL that an owner or admin can run to cure it."""


@dataclass
class _Demands:
    privileges: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    """By table."""
    tag_values: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))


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
    checks += (Check("warning", "keys", text) for text in plan.untested_keys())
    checks += (Check("warning", "tags", text) for text in plan.cautions)
    demands = _demands(plan, progress)
    states = list(read_tables(warehouse, sorted(demands.privileges), Parts(0), progress))
    checks += _objects(plan, states)
    tables = {each.name: each for each in states if isinstance(each, TableState)}
    if tables:
        progress("Checking privileges", 0, None)
        checks += _privileges(warehouse, found.identity or "", tables, demands)
    checks += _refused_before(bench.review, plan)
    checks += _governed_tags(address, demands, progress)
    return checks


def passed(checks: list[Check]) -> bool:
    return all(check.level != "problem" for check in checks)


def _demands(plan: Plan, progress: Progress) -> _Demands:
    demands = _Demands()
    for index, statement in enumerate(plan.statements):
        if index % 5000 == 0:
            progress("Going through the plan", index, len(plan.statements))
        demands.privileges[statement.table].update(needs(statement))
        for write in statement.writes:
            if write.what == "tag" and isinstance(write.after, str):
                demands.tag_values[write.name or ""].add(write.after)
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
        elif not isinstance(live, TableState):
            problems["Not in the catalog, or hidden from you"].add(live.name)
        elif live.type in _CAUTIONS:
            warnings[_CAUTIONS[live.type]].add(live.name)
    for text, names in problems.items():
        yield Check("problem", "objects", f"{text}: {_some(names)}.")
    for text, names in warnings.items():
        yield Check("warning", "objects", f"{text}: {_some(names)}.")


def _privileges(
    warehouse: Warehouse, identity: str, tables: dict[str, TableState], demands: _Demands
) -> Iterator[Check]:
    if identity == UNKNOWN_IDENTITY:
        yield Check("warning", "privileges", "The warehouse does not say who is signed in.")
        return
    try:
        held = Grants(warehouse, identity, tables)
    except (Refused, Uncertain) as error:
        yield Check("warning", "privileges", f"They could not be read: {error}")
        return
    needed = defaultdict(set)
    for name in tables:
        if not held.above_unread:
            needed["USE CATALOG"].add(catalog_of(name))
            needed["USE SCHEMA"].add(schema_of(name))
        for privilege in sorted(demands.privileges[name]):
            needed[privilege].add(name)
    lacking = {
        privilege: missing
        for privilege, names in needed.items()
        if (missing := sorted(name for name in names if not held.allow(privilege, name)))
    }
    for privilege, names in lacking.items():
        types = (tables[name].type if name in tables else "" for name in names)
        grants = tuple(
            grant(privilege, name, identity, type_)
            for name, type_ in zip(names, types, strict=True)
        )
        text = f"No {privilege} on {_some(names)}"
        if held.groups_unread:
            text += f", unless through a group; those could not be read: {held.groups_unread}"
            yield Check("warning", "privileges", text, grants)
        else:
            yield Check("problem", "privileges", f"{text}.", grants)
    if held.above_unread:
        text = f"USE CATALOG and USE SCHEMA were not checked: {held.above_unread}"
        yield Check("warning", "privileges", text)
    if not lacking:
        yield Check("ok", "privileges", f"Enough for {counted(len(tables), 'table')}.")


def _refused_before(review: Review, plan: Plan) -> Iterator[Check]:
    """The privilege views can be incomplete, so what the warehouse last said counts too."""
    source, parameters = plan.query.having_status(Status.FAILED).sql()
    errors = review.db.execute(f"SELECT DISTINCT st.error {source}", parameters)
    grants = {error.rpartition(ASK_FOR)[2] for (error,) in errors if ASK_FOR in (error or "")}
    if grants:
        text = "The last apply was denied a privilege, which may still be missing."
        yield Check("warning", "privileges", text, tuple(sorted(grants)))


def _governed_tags(address: Address, demands: _Demands, progress: Progress) -> Iterator[Check]:
    for done, (key, values) in enumerate(sorted(demands.tag_values.items())):
        progress("Checking governed tags", done, len(demands.tag_values))
        try:
            allowed = allowed_tag_values(address, key)
        except (Refused, Uncertain) as error:
            yield Check("warning", "tags", str(error))
            return
        if allowed is None:
            continue
        if refused := {repr(value) for value in values - set(allowed or [""])}:
            takes = _some(allowed) if allowed else "no value"
            text = f"The governed tag {key} takes {takes}, not {_some(refused)}."
            yield Check("problem", "tags", text)
        else:
            text = (
                f"{key} is governed: it needs ASSIGN, which was not checked, "
                "and may switch column masking on or off."
            )
            yield Check("warning", "tags", text)
