"""Mending a row where there is one obvious way to."""

from ..errors import LakevetError
from ..kinds import KINDS
from ..kinds.base import Fix
from ..model.flags import BLOCKING, Flag, Status
from ..model.row import Row
from ..model.suggestion import Value
from ..review.assess import judge_edit
from ..review.file import Review
from ..review.log import Action
from ..review.revise import revise
from .verdicts import APPLIED, CHANGED


def obvious_fix(row: Row) -> Fix | None:
    if row.status is Status.APPLIED or Flag.MISSING in row.flags:
        return None
    from_ddl = Fix("take the ddl's value", row.ddl_value) if Flag.MISMATCH in row.flags else None
    return KINDS[row.kind].fix(row) or from_ddl


def fixed_value(row: Row) -> Value:
    if (fix := obvious_fix(row)) is None:
        raise LakevetError(f"Row {row.id} has no obvious fix.")
    return fix.value


def record_as_tag(review: Review, key: Row, who: str) -> int:
    """Reject a row and accept tags that say the same, as one action.

    Returns how many of the tags wait as pending instead, because they would replace something.
    """
    if not (tags := KINDS[key.kind].as_tags(key)):
        raise LakevetError(f"A {KINDS[key.kind].noun} cannot be turned into a tag.")
    waiting = 0
    action = Action(review, who, "edit", f"recorded as the tag {', '.join(tags[0].value)}")
    with revise(action) as revision, revision.rows(key.object_id) as rows:
        current = rows.by_id[key.id]
        if current.stamp > key.stamp or current.status is Status.APPLIED:
            raise LakevetError(f"Row {key.id} {CHANGED if current.stamp > key.stamp else APPLIED}.")
        for tag in tags:
            row = rows.derive(tag, "lakevet key as tag")
            flags, reason = judge_edit(rows, row, row.value)
            if flags & BLOCKING:
                raise LakevetError(f"It cannot be a tag either: {reason}")
            if flags & (Flag.OVERWRITES | Flag.REVISIT):
                rows.move(row, Status.PENDING)
                waiting += 1
            elif row.status is not Status.APPLIED:
                rows.decide(row, Status.ACCEPTED)
        rows.decide(current, Status.REJECTED)
    return waiting
