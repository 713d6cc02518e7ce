"""The review's editors, opened on a target that has no suggestion."""

from typing import Any

from ...core import kinds
from ...core.errors import LakevetError
from ...core.estate.by_hand import kinds_for, unwritten, with_parts, write_by_hand
from ...core.kinds import KINDS
from ...core.model.flags import Flag
from ...core.model.live import Live, ObjectState
from ...core.model.suggestion import Proposal, Value
from ...core.model.target import Target
from ...core.review.snapshots import known_state
from ..dialogs.pick import Menu
from ..editors import editor_class
from ..editors.base import Spot, Subject
from ..view import View

_NOUNS = {"edit": "comment", "add_tag": "tag"}
"""These actions offer only the kinds whose editors name them. Any other offers every kind."""


async def write(view: View[Any], action: str, at: Target, state: ObjectState) -> None:
    """Offer the kinds that fit the target at the cursor, and accept what is written."""
    fitting = kinds_for(at)
    offered = {kind: on for kind, on in fitting.items() if action == editor_class(kind).ACTION}
    offered |= {} if action in _NOUNS else fitting
    noun = _NOUNS.get(action, "value")
    if not offered:
        raise LakevetError(f"A {'nested field' if at.field else at.object} takes no {noun}.")
    state = await view.work(
        "Reading", lambda _: with_parts(view.bench, state, offered), remote=True
    )
    accepted = {on: unwritten(view.review, on) for on in set(offered.values())}
    choices = []
    for kind, on in offered.items():
        spot = Spot(kind, on, at.column, state, accepted[on], view.bench.settings)
        offers = editor_class(kind).offers(spot)
        choices += [offer._replace(value=(spot, offer.value)) for offer in offers]
    choice = choices[0] if len(choices) == 1 else await view.ask(Menu(f"which {noun}?", choices))
    if choice:
        await _edit(view, *choice.value)


async def _edit(view: View[Any], spot: Spot, value: Value) -> None:
    editor = editor_class(spot.kind)
    if (prepared := await editor.prepare(view, spot, value)) is None:
        return
    start = Proposal(spot.kind, spot.target, prepared[0])
    read = {state.target: state for state in (*prepared[1], spot.state)}

    def lookup(target: Target) -> Live:
        return read.get(target.whole) or known_state(view.review, target)

    def judge(value: Value) -> tuple[Flag, str | None]:
        proposal = start.with_value(value)
        flags, reason = kinds.check(proposal, lookup, view.bench.settings)
        return flags | KINDS[start.kind].own_flags(proposal), reason

    subject = Subject(start, lookup, judge, lambda: [each.name for each in read])
    if (value := await view.ask(editor(subject))) is not None:
        await view.work(
            "Saving",
            lambda _: write_by_hand(view.bench, start.with_value(value), shown=spot.state),
            remote=True,
        )
        what = f"{KINDS[start.kind].noun} for {start.target.label}"
        view.tell(f"Accepted a {what}. It is written with the next apply.", "good")
