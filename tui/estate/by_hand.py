"""The review's editors, opened on a table or column that has no suggestion."""

from typing import Any

from ...core import kinds
from ...core.estate import browse
from ...core.estate.by_hand import unwritten, write_by_hand
from ...core.kinds import KINDS, full_text
from ...core.model import sensitivity
from ...core.model.flags import Flag
from ...core.model.live import Live, ObjectState
from ...core.model.names import catalog_of
from ...core.model.suggestion import Proposal, Tags, Value
from ...core.model.target import Target
from ...core.review.snapshots import known_state
from ...core.warehouse.find import find_tables
from ..dialogs.form import matching
from ..dialogs.pick import Finder, Menu
from ..editors import Subject, editor_for
from ..view import View
from ..widgets.choices import Choice


async def _write(view: View[Any], start: Proposal, state: ObjectState, *others: Live) -> None:
    read = {live.target: live for live in (*others, state)}

    def lookup(target: Target) -> Live:
        return read.get(target.whole) or known_state(view.review, target)

    def judge(value: Value) -> tuple[Flag, str | None]:
        proposal = start.with_value(value)
        flags, reason = kinds.check(proposal, lookup, view.bench.settings)
        return flags | KINDS[start.kind].own_flags(proposal), reason

    value = await view.ask(
        editor_for(view.review, Subject(start, lookup, judge, lambda: [each.name for each in read]))
    )
    if value is not None:
        await view.work(
            "Saving",
            lambda _: write_by_hand(view.bench, start.with_value(value), shown=state),
            remote=True,
        )
        name = start.target.label
        view.tell(f"Accepted a {start.kind} for {name}. It is written with the next apply.", "good")


def _accepted(view: View[Any], state: ObjectState, column: str | None, *kinds: str) -> list[Value]:
    """An editor starts from these, or saving it unchanged would take them back."""
    return [
        row.value for row in unwritten(view.review, Target(state.name, column)) if row.kind in kinds
    ]


async def comment(view: View[Any], state: ObjectState, column: str | None) -> None:
    target = state.at(column)
    texts = [(target and target.comment) or "", *_accepted(view, state, column, "comment")]
    await _write(view, Proposal("comment", Target(state.name, column), texts[-1]), state)


async def tag(view: View[Any], state: ObjectState, column: str | None) -> None:
    tags, target = view.bench.settings.tags, state.at(column)
    held: Tags = dict(target.tags) if target else {}
    for value in _accepted(view, state, column, "pii", "domain", "tag"):
        held |= value
    domain = {key: held[key] for key in (tags.domain, tags.subdomain) if key in held}
    type_ = held.get(tags.type) or sensitivity.NOT_SENSITIVE
    level = held.get(tags.classification) or sensitivity.PROTECTED
    choices = [
        Choice("sensitivity", "", ("pii", sensitivity.tags_for(type_, tags, level=level))),
        Choice("domain", "", ("domain", {tags.domain: ""} | domain)),
        Choice("any other tag", "", ("tag", {})),
        *(
            Choice(full_text("tag", value), "accepted", ("tag", value))
            for value in _accepted(view, state, column, "tag")
        ),
    ]
    if choice := await view.ask(Menu("which tag?", choices)):
        kind, value = choice.value
        await _write(view, Proposal(kind, Target(state.name, column), value), state)


async def key(view: View[Any], state: ObjectState, column: str | None) -> None:
    columns = [column] if column else []
    choice = await view.ask(
        Menu("which key?", [Choice("primary key", "", "pk"), Choice("foreign key", "", "fk")])
    )
    if choice and choice.value == "pk":
        keys = [{"columns": columns}, *_accepted(view, state, None, "pk")]
        await _write(view, Proposal("pk", Target(state.name), keys[-1]), state)
    elif choice and (parent := await _parent(view, state)):
        referenced = parent.primary_key.columns if parent.primary_key else []
        value = {"columns": columns, "ref_table": parent.name, "ref_columns": referenced}
        for earlier in _accepted(view, state, None, "fk"):
            if earlier["ref_table"] == parent.name and set(columns) <= set(earlier["columns"]):
                value = earlier
        await _write(view, Proposal("fk", Target(state.name), value), state, parent)


async def _parent(view: View[Any], child: ObjectState) -> ObjectState | None:
    warehouse = view.bench.warehouse
    pattern = f"{catalog_of(child.name)}.*.*"
    names = await view.work(
        "Listing tables", lambda _: find_tables(warehouse(), pattern), remote=True
    )
    finder = Finder(
        "its parent table", lambda typed: [Choice(name) for name in matching(names, typed)]
    )
    if (choice := await view.ask(finder)) is None:
        return None
    return browse.require(
        await view.work("Reading", lambda _: browse.table(warehouse(), choice.label), remote=True)
    )
