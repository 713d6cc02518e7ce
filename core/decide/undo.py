"""Undo and redo, each person's own. Neither touches the catalog, and both are logged."""

from typing import NamedTuple

from ..display import counted
from ..model.flags import Status
from ..review.approvals import approval_behind, reverse_approval
from ..review.file import Review
from ..review.in_sql import changed_since, restore
from ..review.log import Action, actions_of, consequence, require_own
from ..review.notes import reverse_notes
from ..review.owners import reverse_assignment
from ..review.pins import reverse_pins
from ..review.revise import revise
from ..review.rows import rows_by_id

DECISIONS = ("accept", "reject", "reset", "edit", "merge", "approve", "pin", "unpin")
DECISIONS += ("assign", "note")
"""The kinds of action that can be undone."""
NAMES_SHOWN = 10


class Reversal(NamedTuple):
    verb: str
    rows: int
    first_id: int | None
    skipped: int
    skipped_names: list[str]

    def sentence(self) -> str:
        done = f"{'Undid' if self.verb == 'undo' else 'Redid'} {counted(self.rows, 'row')}."
        if not self.skipped:
            return done
        more = ", …" if self.skipped > len(self.skipped_names) else ""
        return f"{done} Left {self.skipped:,} alone: {', '.join(self.skipped_names)}{more}."


def undo(review: Review, who: str) -> Reversal | None:
    """Take back this person's last action; None if there is none."""
    return _reverse(review, who, "undo")


def redo(review: Review, who: str) -> Reversal | None:
    return _reverse(review, who, "redo")


def _target(review: Review, who: str, verb: str) -> int | None:
    """Walk back through the person's actions to the last that can still be reversed this way."""
    reversible = (*DECISIONS, "redo") if verb == "undo" else ("undo",)
    reversed_already = set()
    for id_, kind, reverts, own in actions_of(review, who):
        if own and kind in reversible and id_ not in reversed_already:
            return id_
        if kind == verb:
            reversed_already.add(reverts)
        elif verb == "redo" and kind in DECISIONS:
            break
    return None


def _reverse(review: Review, who: str, verb: str) -> Reversal | None:
    identity = review.identify() if review.settings.policy else None
    with revise(consequence(review)) as revision:
        target = _target(review, who, verb)
        if target is None:
            return None
        action = Action(review, who, verb, reverts=target)
        action.identity = identity
        approval = approval_behind(review, target)
        if approval or review.settings.policy:
            require_own(review, target, identity)
        if pins := reverse_pins(action):
            return Reversal(verb, *pins, 0, [])
        noted, is_all = reverse_notes(action)
        if is_all:
            return Reversal(verb, len(noted), noted[0], 0, [])
        if both := reverse_approval(action, approval) if approval else reverse_assignment(action):
            done, left = both
            count, first = len(done), min(done, default=None)
        else:
            left = changed_since(review, target)
            action.detail["skipped"] = len(left)
            count, first = restore(revision, action, left)
    names = [
        f"{row.name} ({'applied' if row.status is Status.APPLIED else 'changed since'})"
        for row in rows_by_id(review, left[:NAMES_SHOWN])
    ]
    return Reversal(verb, count, first, len(left), names)
